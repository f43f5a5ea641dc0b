"""Drafts as scripts read them."""

from collections.abc import Sequence

from pydantic import ConfigDict
from sqlalchemy import select

from core.contracts.base import PLATFORM_OF, Contract, Platform
from core.contracts.drafts import DraftState
from core.contracts.publishing import DeliveryState
from pipeline.desk import published
from pipeline.newsroom import Newsroom
from pipeline.store import blobs, drafts
from pipeline.store.atomic_files import write_atomically
from pipeline.store.drafts import Draft


class DeliveryRecord(Contract):
    platform: Platform
    state: DeliveryState
    post_url: str | None
    error: str | None


class DraftRecord(Contract):
    """Its keys are public: add, but never rename or remove."""

    model_config = ConfigDict(extra="allow")  # a further platform's caption

    id: int
    revision: int
    state: DraftState
    title: str
    caption_x: str
    caption_ig: str
    image_path: str | None  # the first of `image_paths`
    image_paths: list[str]
    deliveries: list[DeliveryRecord]
    to_do: list[str]  # corrections, notices and deletions that wait for a person


def records(room: Newsroom, draft_ids: Sequence[int]) -> list[DraftRecord]:
    return [_record(room, draft_id) for draft_id in draft_ids]


def every_record(room: Newsroom) -> list[DraftRecord]:
    with room.db.read() as session:
        ids = list(session.scalars(select(Draft.id).order_by(Draft.id)))
    return records(room, ids)


def _record(room: Newsroom, draft_id: int) -> DraftRecord:
    entry = published.entry(room, draft_id)
    with room.db.read() as session:
        draft = drafts.get(session, draft_id)
        content, paths = drafts.content(session, draft), []
        for card in content.pictures:
            path = room.home / "cards" / f"{card.jpeg}.jpg"
            if not path.exists():
                write_atomically(path, blobs.get(session, card.jpeg))
            paths.append(str(path))
        return DraftRecord(
            id=draft.id,
            revision=draft.revision,
            state=draft.state,
            title=draft.title,
            **{part.value: content.caption(platform) for part, platform in PLATFORM_OF.items()},
            image_path=paths[0] if paths else None,
            image_paths=paths,
            deliveries=[
                DeliveryRecord(
                    platform=sent.platform,
                    state=sent.state,
                    post_url=sent.post_url,
                    error=str(sent.note) if sent.note else None,
                )
                for sent in entry.posts
            ],
            to_do=[str(message) for message in entry.other_loose_ends],
        )
