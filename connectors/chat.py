"""Sends plain text to a chat service through Apprise."""

import logging
import re
from typing import TYPE_CHECKING

from core.messages import WartaError, msg

if TYPE_CHECKING:
    from apprise import NotifyBase

# These draw Markdown even in what Apprise sends them as text.
ALWAYS_MARKDOWN = {"Discord", "Guilded", "Mattermost", "Revolt", "Zulip"}
# A zero-width space after these stops a mention, a Slack command, a bot command or a link.
LIVE_TEXT = re.compile(r"@|<(?=[!@#])|:(?=//)|\](?=\()|\bwww(?=\.)", re.IGNORECASE)
MARKDOWN_MARKS = re.compile(r"[\\`*_~|\[\]<>#]")

# Apprise logs destinations, and a destination is its own password.
logging.getLogger("apprise").disabled = True


def destinations(urls: str) -> list[str]:
    """Splits on white space, or on a comma or semicolon that comes before another address."""
    parts = re.split(r"\s+|[,;](?=[a-z][a-z0-9+]*://)", urls, flags=re.IGNORECASE)
    return list(dict.fromkeys(filter(None, (part.strip(",;") for part in parts))))


def service_name(url: str) -> str:
    return str(_service(url).service_name)


def send(url: str, text: str, link: str | None) -> None:
    from apprise import Apprise, NotifyFormat

    service = _service(url)
    body = LIVE_TEXT.sub("\\g<0>\u200b", text)
    unconverted = service.resolve_format(NotifyFormat.TEXT) == NotifyFormat.TEXT
    if unconverted and str(service.service_name) in ALWAYS_MARKDOWN:
        body = MARKDOWN_MARKS.sub(r"\\\g<0>", body)
    if link:
        body += f"\n{link}"
    if not Apprise(service).notify(body, body_format=NotifyFormat.TEXT):
        raise WartaError(
            msg(
                "{service} did not take the notice. Check its address in Settings.",
                service=str(service.service_name),
            )
        )


def _service(url: str) -> "NotifyBase":
    from apprise import Apprise  # slow to load, and only notices need it

    service = Apprise.instantiate(url)
    if service is None:
        raise WartaError(
            msg("A notice address is not one that Apprise knows. Check it in Settings.")
        )
    return service
