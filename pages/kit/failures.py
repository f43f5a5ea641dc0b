"""What an editor is told about an exception."""

import secrets

import structlog

from core.messages import WartaError
from pages.kit.i18n import _, say
from pipeline.desk.health import storage_trouble

log = structlog.get_logger()


def explain(error: Exception) -> str:
    """An unexpected error's own text may hold a secret, so it goes to the log alone."""
    if isinstance(error, WartaError):
        return say(error.message)
    if trouble := storage_trouble(error):
        return say(trouble)
    reference = secrets.token_hex(3)
    log.error("page_failed", reference=reference, exc_info=error)
    return _(
        "Something went wrong in Warta. Try again; if it repeats, look for {reference} in the log.",
        reference=reference,
    )
