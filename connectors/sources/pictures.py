"""The bytes behind one of an item's `image_urls`."""

import re
from collections.abc import Collection
from pathlib import Path

from connectors.http import Transfer
from core.messages import WartaError, msg

MAX_BYTES = 15 * 2**20
DEADLINE_SECONDS = 15
SAMPLE_ART = Path(__file__).with_name("sample_art")

_SAMPLE = re.compile(r"sample-art:([a-z0-9-]+)")


def fetch_picture(url: str, trusted_hosts: Collection[str]) -> bytes:
    """Raises WartaError. Whoever decodes the bytes must still expect a broken picture."""
    if (sample := _SAMPLE.fullmatch(url)) and (path := SAMPLE_ART / f"{sample[1]}.webp").is_file():
        return path.read_bytes()
    headers = {"Accept": "image/jpeg,image/png,image/webp,image/*;q=0.5"}
    answer = Transfer(MAX_BYTES, DEADLINE_SECONDS, trusted_hosts).get(url, headers)
    if not answer.body or answer.body.lstrip().startswith(b"<"):
        raise WartaError(msg("That address holds no picture. Choose other art."))
    return answer.body
