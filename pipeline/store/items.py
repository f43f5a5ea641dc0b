"""Every item that a source has yielded."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from sqlalchemy import ForeignKey, Index, select
from sqlalchemy.orm import InstrumentedAttribute, Mapped, Session, mapped_column

from core.contracts.items import RawItem
from core.hashing import digest
from core.urls import canonical_url
from pipeline.store.base import Table, Validated
from pipeline.store.database import lock

_BATCH = 500


class Item(Table):
    __tablename__ = "items"
    __table_args__ = (Index(None, "guid_key"), {"sqlite_autoincrement": True})

    id: Mapped[int] = mapped_column(primary_key=True)
    key: Mapped[str] = mapped_column(unique=True)  # hash of the canonical URL
    raw: Mapped[RawItem] = mapped_column(Validated(RawItem))
    first_seen: Mapped[datetime] = mapped_column(index=True)
    # None until screening has placed it.
    story_id: Mapped[int | None] = mapped_column(ForeignKey("stories.id"), index=True)
    origin: Mapped[str] = mapped_column(default="")  # hash of the address that it was read from
    guid_key: Mapped[str | None]  # hash of that address and the item's GUID
    changed_at: Mapped[datetime | None]  # when its title or text last changed
    edited_by: Mapped[str | None]  # once set, no fetch replaces the title or text

    def rewrite(self, raw: RawItem, now: datetime) -> None:
        if (raw.title, raw.content) != (self.raw.title, self.raw.content):
            self.changed_at = now
        self.raw = raw


@dataclass(frozen=True)
class Saved:
    ids: list[int]
    new_ids: list[int]


def save(
    session: Session, raws: Sequence[RawItem], address: str, now: datetime, by: str | None = None
) -> Saved:
    """Adds or updates what one source carries. `by` marks the text as an editor's own."""
    lock(session, "items")
    origin, keyed = digest(address), _keyed(raws)
    stored = {item.key: item for item in _having(session, Item.key, list(keyed))}
    # Some feeds give every entry the same GUID, which then identifies none of them.
    uses = Counter(raw.guid for raw in keyed.values())
    guid_keys = {
        key: digest(address, raw.guid)
        for key, raw in keyed.items()
        if raw.guid and uses[raw.guid] == 1
    }
    unknown = [guid_key for key, guid_key in guid_keys.items() if key not in stored]
    departed = {
        item.guid_key: item
        for item in _having(session, Item.guid_key, unknown)
        if item.key not in keyed
    }
    seen, new = [], []
    for key, raw in keyed.items():
        item, guid_key = stored.get(key), guid_keys.get(key)
        if not item and (earlier := departed.get(guid_key)) and _is_retitled(earlier.raw, raw):
            item, earlier.key = earlier, key
        if item:
            _update(item, raw, origin, now, by)
        else:
            item = Item(
                key=key, raw=raw, first_seen=now, origin=origin, guid_key=guid_key, edited_by=by
            )
            new.append(item)
        seen.append(item)
    session.add_all(new)
    session.flush()
    return Saved([item.id for item in seen], [item.id for item in new])


def existing(session: Session, ids: list[int]) -> list[int]:
    return [
        item_id
        for start in range(0, len(ids), _BATCH)
        for item_id in session.scalars(
            select(Item.id).where(Item.id.in_(ids[start : start + _BATCH]))
        )
    ]


def _having(
    session: Session, column: InstrumentedAttribute[Any], values: list[str]
) -> Iterator[Item]:
    for start in range(0, len(values), _BATCH):
        batch = values[start : start + _BATCH]
        yield from session.scalars(select(Item).where(column.in_(batch)).order_by(Item.id))


def _keyed(raws: Sequence[RawItem]) -> dict[str, RawItem]:
    """By page. Where one page has several entries, as a change log does, by title too."""
    pages: dict[str, dict[str, RawItem]] = {}
    for raw in raws:
        pages.setdefault(canonical_url(raw.url), {}).setdefault(raw.title, raw)
    return {
        digest(page) if len(entries) == 1 else digest(page, title): raw
        for page, entries in pages.items()
        for title, raw in entries.items()
    }


def _is_retitled(old: RawItem, new: RawItem) -> bool:
    """Whether a known GUID at a new URL is the same article, and not a GUID used again."""
    if old.published and old.published == new.published:
        return True
    before, after = (
        set(re.findall(r"\w+", f"{raw.title} {raw.content}".lower())) for raw in (old, new)
    )
    return len(before & after) > 0.6 * len(before | after)


def _update(item: Item, raw: RawItem, origin: str, now: datetime, by: str | None) -> None:
    old = item.raw
    if by:
        item.edited_by = by
    elif item.edited_by:
        return
    if by or origin != item.origin or (old.whole and not raw.whole):
        # Two sources that carry one page must not take turns rewriting it: the fuller text stays.
        if by or len(raw.content) > len(old.content):
            fuller = {"content": raw.content, "whole": raw.whole}
            fuller["image_urls"] = old.image_urls or raw.image_urls
            item.rewrite(old.model_copy(update=fuller | ({"title": raw.title} if by else {})), now)
        return
    # Some feeds stamp every entry with the time of the request.
    kept = {"scraped_at": old.scraped_at, "published": old.published or raw.published}
    if (raw := raw.model_copy(update=kept)) != old:
        item.rewrite(raw, now)
