"""Screens a JSON Lines file of items, with no store."""

import json
import unicodedata
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path

from connectors.sources.dates import from_epoch, read_date
from connectors.sources.text import one_line, paragraphs
from core.contracts.items import RawItem, SourceKind, Tier
from core.contracts.stories import Kind
from core.messages import Message, WartaError, msg
from core.preferences import Preferences
from core.stories.grouping import group
from core.stories.meaning import Meaning, read
from core.stories.news_item import NewsItem, news_time
from core.stories.pairs import weigh
from core.stories.profile import in_order, profile_of, story_time
from core.stories.rank import rank
from core.text.urls import site_of

MAX_BYTES = 64_000_000
MAX_ITEMS = 50_000


@dataclass(frozen=True)
class Listed:
    title: str
    urls: list[str]
    kind: Kind
    quality_score: float
    reasons: list[str]


def read_items(path: Path, now: datetime) -> list[RawItem]:
    """A URL that comes twice is one item."""
    items: dict[str, RawItem] = {}
    for number, line in _lines(path):
        try:
            item = item_of(_object(line), now)
        except WartaError as error:
            where = msg("{name}, line {line}", name=path.name, line=number)
            raise WartaError(msg("{name}: {problem}", name=where, problem=error.message)) from None
        items.setdefault(item.url, item)
    return list(items.values())


def screen_items(items: Sequence[RawItem], meaning: Meaning | None) -> list[Listed]:
    """Best first, as of the newest item. One with no date, or a future one, counts as that new."""
    if not items:
        return []
    newest = _newest(items)
    # In an order that does not depend on the file's.
    ordered = sorted(items, key=lambda item: (news_time(item.published, newest), item.url))
    reports = [
        NewsItem(n, item, news_time(item.published, newest)) for n, item in enumerate(ordered)
    ]
    read(reports, meaning)
    stories = defaultdict(list)
    for report, story in group(reports, weigh(reports)).items():
        stories[story].append(report)
    preferences = Preferences()
    listed = [_listed(members, newest, preferences) for members in stories.values()]
    return sorted(listed, key=lambda story: -story.quality_score)


def _newest(items: Sequence[RawItem]) -> datetime:
    now = items[0].scraped_at
    dates = [item.published for item in items if item.published]
    past = [date for date in dates if date <= now]
    # A clock that is far behind the whole file says nothing about any one item.
    return max(past if len(past) * 2 > len(dates) else dates, default=now)


def _listed(reports: list[NewsItem], now: datetime, preferences: Preferences) -> Listed:
    ordered, profile = in_order(reports), profile_of(reports)
    lead = ordered[0]
    found = rank(profile, f"{lead.title}\n{lead.lede}", now - story_time(reports), preferences)
    urls = [report.raw.url for report in ordered]
    return Listed(lead.raw.title, urls, profile.kind, found.score, list(map(str, found.reasons)))


def _lines(path: Path) -> Iterator[tuple[int, str]]:
    with path.open("rb") as file:
        content = file.read(MAX_BYTES + 1)
    lines = [(n, line) for n, line in enumerate(content.splitlines(), start=1) if line.strip()]
    if len(content) > MAX_BYTES or len(lines) > MAX_ITEMS:
        raise WartaError(
            msg(
                "{name} is over the limit of {items} items or {size} MB. Split it.",
                name=path.name,
                items=MAX_ITEMS,
                size=MAX_BYTES // 1_000_000,
            )
        )
    for number, line in lines:
        try:
            if text := line.decode("utf-8-sig").strip():
                yield number, text
        except UnicodeDecodeError:
            problem = msg("{name} is not UTF-8 text. Save it as UTF-8.", name=path.name)
            raise WartaError(problem) from None


def _object(line: str) -> dict[str, object]:
    try:
        row = json.loads(line)
    except (ValueError, RecursionError):
        row = None
    if not isinstance(row, dict):
        raise WartaError(msg("This is not a JSON object. Put one whole item on each line."))
    return {name.strip().lower(): value for name, value in row.items()}


def item_of(row: dict[str, object], now: datetime) -> RawItem:
    url, title = (one_line(_text(row, name)) for name in ("url", "title"))
    if not url or not title:
        raise WartaError(_needs_text("title" if url else "url"))
    on_reddit = site_of(url) == "reddit.com"
    return RawItem(
        source=SourceKind.REDDIT if on_reddit else SourceKind.GAMING_NEWS,
        tier=Tier.COMMUNITY if on_reddit else Tier.PRESS,
        title=title,
        content=paragraphs(_text(row, "summary")),
        url=url,
        outlet=one_line(_text(row, "outlet")) or site_of(url),
        published=_time(row.get("published")),
        scraped_at=now,
    )


def _text(row: dict[str, object], name: str) -> str:
    value = row.get(name)
    if not isinstance(value, str | None):
        raise WartaError(_needs_text(name))
    # An accent saved as a character of its own would split "Pokémon" into two words.
    return unicodedata.normalize("NFC", value or "")


def _needs_text(name: str) -> Message:
    return msg('The field "{field}" must hold text.', field=name)


def _time(written: object) -> datetime | None:
    if written is None or not str(written).strip():
        return None
    found = from_epoch(written) if isinstance(written, float) else read_date(str(written))
    if found is None:
        raise WartaError(
            msg(
                '"{date}" is not a clear date. Write it like 2026-08-20T20:00:00Z.',
                date=str(written)[:60],
            )
        )
    return found
