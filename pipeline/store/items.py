"""Every item that a source has yielded."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import datetime

from sqlalchemy import ForeignKey, insert, select
from sqlalchemy.orm import Mapped, Session, mapped_column

from core.contracts.items import RawItem
from core.messages import WartaError, msg
from core.text import search_words
from core.text.hashing import digest
from core.text.urls import canonical_url
from pipeline.store import search_index
from pipeline.store.base import Table, Validated
from pipeline.store.batches import having
from pipeline.store.database import lock

PASTED = "pasted"  # in place of an address


class Item(Table):
    __tablename__ = "items"
    __table_args__ = ({"sqlite_autoincrement": True},)

    id: Mapped[int] = mapped_column(primary_key=True)
    key: Mapped[str] = mapped_column(unique=True)  # hash of the canonical URL
    raw: Mapped[RawItem] = mapped_column(Validated(RawItem))
    first_seen: Mapped[datetime] = mapped_column(index=True)
    # None until screening has placed it.
    story_id: Mapped[int | None] = mapped_column(ForeignKey("stories.id"), index=True)
    origin: Mapped[str] = mapped_column(default="")  # hash of the address that it was read from
    guid_key: Mapped[str | None] = mapped_column(index=True)  # of that address and the GUID
    changed_at: Mapped[datetime | None] = mapped_column(index=True)  # of its title or text
    # Counted apart, so that a change to one does not refuse an edit of the other.
    title_version: Mapped[int] = mapped_column(default=0)
    content_version: Mapped[int] = mapped_column(default=0)
    # Set while `raw` holds an editor's words. Fetches then update this, and leave those alone.
    unedited: Mapped[RawItem | None] = mapped_column(Validated(RawItem))
    search_text: Mapped[str] = mapped_column(default="", deferred=True)

    def rewrite(self, raw: RawItem, now: datetime) -> None:
        if raw.title != self.raw.title:
            self.title_version, self.changed_at = self.title_version + 1, now
        if raw.content != self.raw.content:
            self.content_version, self.changed_at = self.content_version + 1, now
        self.raw, self.search_text = raw, _search_text(raw)

    def edit(self, now: datetime, **changes: object) -> None:
        self.unedited = self.unedited or self.raw
        self.rewrite(self.raw.model_copy(update=changes), now)


@dataclass(frozen=True)
class Saved:
    ids: list[int]
    new_ids: list[int]


def save(session: Session, raws: Sequence[RawItem], address: str, now: datetime) -> Saved:
    """Adds or updates what one source carries."""
    lock(session, "items")
    origin, keyed = digest(address), _keyed(raws)
    # Some feeds give every entry the same GUID, which then identifies none of them.
    uses = Counter(raw.guid for raw in keyed.values())
    guid_keys = {
        key: digest(address, raw.guid)
        for key, raw in keyed.items()
        if raw.guid and uses[raw.guid] == 1
    }
    stored = {item.key: item for item in having(session, select(Item), Item.key, keyed)}
    unknown = [guid_key for key, guid_key in guid_keys.items() if key not in stored]
    by_guid = having(session, select(Item), Item.guid_key, unknown)
    departed = {item.guid_key: item for item in by_guid if item.key not in keyed}
    known_ids, rows = [], []
    for key, raw in keyed.items():
        item, guid_key = stored.get(key), guid_keys.get(key)
        earlier = None if item else departed.get(guid_key or "")
        if earlier and _is_retitled(earlier.unedited or earlier.raw, raw):
            item, earlier.key = earlier, key
        if item is None:
            rows.append(
                {"key": key, "raw": raw, "first_seen": now, "origin": origin, "guid_key": guid_key}
            )
            continue
        known_ids.append(item.id)
        if address != PASTED or item.origin == origin:
            _update(item, raw, origin, now)
        else:  # the text of a page that a feed only teased
            item.edit(now, content=raw.content, whole=True)
    # Through the connection, since the ORM would send one statement for each row.
    adding = insert(Item).returning(Item.id)
    new_ids = list(session.connection().scalars(adding, rows)) if rows else []
    return Saved(known_ids + new_ids, new_ids)


def index(session: Session, ids: Iterable[int]) -> None:
    """Makes new items searchable. It takes as long as fetching them, so screening does it."""
    lock(session, "items")
    for item in having(session, select(Item), Item.id, ids):
        item.search_text = _search_text(item.raw)


def latest(session: Session, count: int, search: str, address: str | None) -> list[Item]:
    query = select(Item).order_by(Item.first_seen.desc(), Item.id).limit(count)
    if search.strip():
        found = search_index.matching(session, Item, search_words.typed(search))
        query = query.where(Item.id.in_(found.limit(count) if address is None else found))
    if address is not None:
        query = query.where(Item.origin == digest(address))
    return list(session.scalars(query))


def locked(session: Session, item_id: int) -> Item:
    lock(session, "items")
    if (item := session.get(Item, item_id)) is None:
        raise WartaError(msg("This item is no longer kept. Fetch the news again."))
    return item


def existing(session: Session, ids: Iterable[int]) -> list[int]:
    return having(session, select(Item.id), Item.id, ids)


def _search_text(raw: RawItem) -> str:
    return search_words.indexed(raw.title, raw.outlet, raw.content)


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


def _update(item: Item, raw: RawItem, origin: str, now: datetime) -> None:
    old = item.unedited or item.raw
    if origin == item.origin and (raw.whole or not old.whole):
        # Some feeds stamp every entry with the time of the request.
        kept = {"scraped_at": old.scraped_at, "published": old.published or raw.published}
        latest = raw.model_copy(update=kept)
    elif len(raw.content) > len(old.content):
        # Two sources that carry one page must not take turns rewriting it: the fuller text stays.
        item.origin, pictures = origin, old.image_urls or raw.image_urls
        latest = old.model_copy(
            update={"content": raw.content, "whole": raw.whole, "image_urls": pictures}
        )
    else:
        return
    if item.unedited:
        item.unedited = latest
    elif latest != old:
        item.rewrite(latest, now)
