"""A failed read, as a Reading."""

from datetime import datetime

from connectors.http import DownloadError, Unreached
from connectors.sources.dates import read_date
from core.contracts.items import FetchResult
from core.messages import WartaError

DEFAULT_REST_SECONDS = 15 * 60
MAX_REST_SECONDS = 24 * 3600


def http_status(error: WartaError) -> int | None:
    return error.answer.status if isinstance(error, DownloadError) and error.answer else None


def failed(error: WartaError, now: datetime) -> FetchResult:
    rest = min(max(_rest_seconds(error, now), 0), MAX_REST_SECONDS)
    return FetchResult(
        error=error.message, rest_seconds=rest, unreached=isinstance(error, Unreached)
    )


def _rest_seconds(error: WartaError, now: datetime) -> float:
    answer = error.answer if isinstance(error, DownloadError) else None
    if answer is None or answer.status not in (429, 503):
        return 0
    # Reddit gives the seconds left, X gives the moment, and Retry-After may give either.
    for name in ("x-ratelimit-reset", "x-rate-limit-reset", "retry-after"):
        value = answer.headers.get(name, "").partition(".")[0]
        if value.isdecimal() and len(value) < 10:
            return int(value)
        if moment := read_date(value):
            return (moment - now).total_seconds()
    return DEFAULT_REST_SECONDS if answer.status == 429 else 0
