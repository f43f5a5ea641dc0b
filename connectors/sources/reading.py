"""Reads any one source."""

from collections.abc import Collection
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from datetime import datetime
from functools import partial
from pathlib import Path

import structlog

from connectors.billing import XMeter
from connectors.http import Transfer
from connectors.platforms.tokens import TokenProvider
from connectors.sources import reddit, x
from connectors.sources.addresses import kind_of, short_name
from connectors.sources.documents import read_document
from connectors.sources.failures import failed, http_status
from core.contracts.items import FetchResult, RawItem, SourceKind, Target, Tier
from core.messages import WartaError, msg
from core.settings import Connections
from core.text.credentials import cleared, credentials_of
from core.text.urls import web_url

MAX_BYTES = 10 * 2**20

_ACCEPT = (
    "application/rss+xml, application/atom+xml, application/feed+json;q=0.9, "
    "application/xml;q=0.9, */*;q=0.8"
)
_VALIDATORS = {"etag": "If-None-Match", "last-modified": "If-Modified-Since"}
# Feeds that are parsed side by side only fight over the interpreter, and take half as long again.
_feed_parser = ThreadPoolExecutor(1, thread_name_prefix="feed-parser")

log = structlog.get_logger()


@dataclass(frozen=True)
class Reader:
    connections: Connections
    trusted_hosts: Collection[str]
    x_tokens: TokenProvider | None
    x_meter: XMeter
    now: datetime

    def read(self, target: Target) -> FetchResult:
        """Never raises, so that one source cannot stop the others."""
        try:
            reading = self._read(target)
        except WartaError as error:
            if target.expect == "article" and http_status(error) in (401, 402, 403, 451):
                return FetchResult(error=msg("The site keeps Warta out. Paste the article's text."))
            return failed(error, self.now)
        except Exception as error:
            # A reply of a shape that nobody foresaw. Its text may hold anything, so it stays out.
            log.warning(
                "source unreadable", source=short_name(target.address), kind=type(error).__name__
            )
            return FetchResult(
                error=msg("The source's answer could not be read. Check the address.")
            )
        items = [credited(item, target, reading.title) for item in reading.items]
        # Relative links take on the address's password, and some feeds repeat its key in each.
        secret = credentials_of(target.address)
        if target.expect == "article":  # its query may be all that names the page
            secret = [part for part in secret if part.startswith("://")]
        if secret:
            items = [
                RawItem.model_validate_json(cleared(item.model_dump_json(), secret))
                for item in items
            ]
        return reading.model_copy(update={"items": items})

    def _read(self, target: Target) -> FetchResult:
        if web_url(target.address) is None:
            return read_document(_read_file(Path(target.address)), "", target, self.now)
        match kind_of(target.address):
            case SourceKind.REDDIT:
                return reddit.read_subreddit(target.address, self.connections, self.now)
            case SourceKind.TWITTER:
                return x.read_x(target, self.connections, self.x_tokens, self.x_meter, self.now)
        return self._download(target)

    def _download(self, target: Target) -> FetchResult:
        known = {
            ask: target.cursor[name] for name, ask in _VALIDATORS.items() if name in target.cursor
        }
        transfer = Transfer(MAX_BYTES, self.connections.source_deadline_seconds, self.trusted_hosts)
        headers = known if target.expect == "article" else {"Accept": _ACCEPT, **known}
        answer = transfer.get(target.address, headers)
        if answer.status == 304 and known:
            return FetchResult(unchanged=True, cursor=target.cursor)
        cursor = {name: answer.headers[name] for name in _VALIDATORS if name in answer.headers}
        content_type = answer.headers.get("content-type")
        parse = partial(
            read_document, answer.body, answer.url, target, self.now, content_type, transfer
        )
        reading = _feed_parser.submit(parse).result() if target.expect == "feed" else parse()
        return reading if reading.error else reading.model_copy(update={"cursor": cursor})


def _read_file(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            data = file.read(MAX_BYTES + 1)
    except OSError:
        raise WartaError(msg("Could not open {path}. Check the path.", path=str(path))) from None
    if len(data) > MAX_BYTES:
        raise WartaError(msg("The file is over the limit of {limit} MB.", limit=MAX_BYTES // 2**20))
    return data


def credited(item: RawItem, target: Target, own_name: str) -> RawItem:
    """Gives an item its saved source's name and tier, unless the source only passed it on."""
    if item.source is SourceKind.STEAM and item.tier is Tier.PRESS:
        return item
    if item.source is SourceKind.TWITTER:
        is_search = not short_name(target.address).startswith("@")
        is_own = is_search or item.outlet.lower() == short_name(target.address).lower()
        return item.model_copy(update={"tier": target.tier}) if target.tier and is_own else item
    if item.source is SourceKind.GAMING_NEWS and own_name and item.outlet != own_name:
        # An aggregator's tier can lower the trust in what it lists, but cannot make it official.
        return item.model_copy(update={"tier": max(item.tier, target.tier or item.tier)})
    outlet = item.outlet if item.source is SourceKind.REDDIT else target.name or item.outlet
    return item.model_copy(update={"outlet": outlet, "tier": target.tier or item.tier})
