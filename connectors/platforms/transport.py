"""One request to a platform: never repeated, and never showing its token."""

import logging
import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import UTC, datetime, timedelta
from email.utils import parsedate_to_datetime
from typing import Any

import httpx

from connectors.http import certificates
from connectors.platforms.failures import Postponed, Refused, Unanswered, Unsure
from connectors.platforms.tokens import TokenProvider, TokenUnavailable
from core.contracts.base import Platform
from core.messages import msg

MAX_DETAIL = 300


def _hide_tokens(record: logging.LogRecord) -> bool:
    """httpx logs each URL, and Instagram takes its token in the query."""
    record.msg = re.sub(r"(access_token=)[^&\s]+", r"\1***", record.getMessage())
    record.args = None
    return True


logging.getLogger("httpx").addFilter(_hide_tokens)


def send(
    platform: Platform, method: str, url: str, timeout: float, **options: Any
) -> httpx.Response:
    """Each call opens its own connection: a pooled one that had gone dead would look like a
    request that got no answer, and cost ten minutes of doubt."""
    name = platform.label
    try:
        response = httpx.request(method, url, timeout=timeout, verify=certificates(), **options)
    # These errors can quote the request, so none is chained or put into words.
    except (httpx.ConnectError, httpx.ConnectTimeout, httpx.ProxyError):
        raise Postponed(msg("{platform} could not be reached.", platform=name)) from None
    except (httpx.InvalidURL, httpx.UnsupportedProtocol, httpx.LocalProtocolError, UnicodeError):
        problem = msg(
            "The address or token for {platform} is malformed. Check it in Settings.", platform=name
        )
        raise Refused(problem) from None
    except httpx.TimeoutException:
        problem = msg("{platform} did not answer in time.", platform=name)
        raise Unanswered(problem) from None
    except httpx.HTTPError:
        problem = msg("The connection to {platform} broke.", platform=name)
        raise Unanswered(problem) from None
    if response.is_server_error or response.status_code == httpx.codes.REQUEST_TIMEOUT:
        problem = msg(
            "{platform} answered with server error {status}.",
            platform=name,
            status=response.status_code,
        )
        raise Unsure(problem)
    return response


def with_token(
    tokens: TokenProvider,
    call: Callable[[str], httpx.Response],
    rejected: Callable[[httpx.Response], bool],
) -> tuple[httpx.Response, str]:
    """A request whose token was rejected did nothing, so it alone may be sent again."""
    try:
        token = tokens.token()
        response = call(token)
        if rejected(response) and (renewed := tokens.refresh(token)) != token:
            token, response = renewed, call(renewed)
    except TokenUnavailable as error:
        raise Postponed(error.message) from None
    return response, token


def body_of(response: httpx.Response) -> dict[str, Any]:
    try:
        body = response.json()
    except ValueError:
        return {}
    return body if isinstance(body, dict) else {}


def quotable(detail: object, token: str) -> str:
    """A service's own words, fit to show and store."""
    words = str(detail).replace(token, "***") if token else str(detail)
    words = re.sub(r"[\x00-\x1f\ud800-\udfff]", " ", words)
    # A bucket's signed address carries its credentials in the query.
    return re.sub(r"(https?://[^\s?]+)\?\S+", r"\1", words)[:MAX_DETAIL]


def clock_lead(response: httpx.Response, now: datetime) -> timedelta:
    """How far the platform's clock is ahead of ours, at least."""
    try:
        return parsedate_to_datetime(response.headers["Date"]).astimezone(UTC) - now
    except (KeyError, ValueError):
        return timedelta()


@contextmanager
def reading_reply(platform: Platform) -> Iterator[None]:
    """A success of the wrong shape proves nothing either way."""
    try:
        yield
    except (LookupError, TypeError, ValueError, AttributeError):
        problem = msg("{platform} sent an answer that could not be read.", platform=platform.label)
        raise Unsure(problem) from None
