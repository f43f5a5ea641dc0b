"""The bytes behind one of an item's `image_urls`."""

import re
from collections.abc import Collection
from pathlib import Path

from connectors.http import download
from core.messages import WartaError, msg

MAX_BYTES = 15 * 2**20
DEADLINE_SECONDS = 15
SAMPLE_ART = Path(__file__).with_name("sample_art")

_SAMPLE = re.compile(r"sample-art:([a-z0-9-]+)")


def sample_picture(url: str) -> bytes | None:
    found = _SAMPLE.fullmatch(url)
    path = found and SAMPLE_ART / f"{found[1]}.webp"
    return path.read_bytes() if path and path.is_file() else None


def fetch_picture(url: str, trusted_hosts: Collection[str]) -> bytes:
    """Raises WartaError. Whoever decodes the bytes must still expect a broken picture."""
    if bundled := sample_picture(url):
        return bundled
    answer = download(
        url,
        max_bytes=MAX_BYTES,
        deadline_seconds=DEADLINE_SECONDS,
        trusted_hosts=trusted_hosts,
        headers={"Accept": "image/jpeg,image/png,image/webp,image/*;q=0.5"},
    )
    if not answer.body or answer.body.lstrip().startswith(b"<"):
        raise WartaError(msg("That address holds no picture. Choose other art."))
    return answer.body
