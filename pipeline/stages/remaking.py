"""Sends parts of a draft back to their agents."""

from collections.abc import Collection
from dataclasses import dataclass

from sqlalchemy.orm import Session

from core.contracts.base import Part, Stage
from core.contracts.drafts import DraftKind
from core.contracts.work import TaskOrder
from core.draft_rules import SENT_TO
from core.messages import WartaError, msg
from core.text.typed_values import read_text
from pipeline.drafts import withdrawal
from pipeline.drafts.revisions import changes_since, unsent_posts
from pipeline.newsroom import Newsroom
from pipeline.stages import scheduling
from pipeline.store.drafts import Draft

MAX_INSTRUCTION_CHARACTERS = 2_000


class Overtaken(WartaError):
    """The draft is not as the editor saw it. Show it to them, and let them ask again."""


@dataclass(frozen=True)
class Seen:
    """What the editor had been told when they asked."""

    revision: int
    unsent: frozenset[int]  # the deliveries that they knew would be withdrawn


def remake(
    room: Newsroom,
    session: Session,
    draft: Draft,
    parts: Collection[Part],
    instruction: str,
    generate_art: bool | None = None,
    *,
    by: str | None = None,
    slide: int = 0,
    carousel: bool = False,
    only: dict[int, str] | None = None,
) -> None:
    if draft.kind is DraftKind.OWN:
        raise WartaError(msg("No agent writes an own post. Edit it, or discard it."))
    platforms = {platform for part in parts for platform in SENT_TO[part]}
    withdrawal.before_edit(session, draft.id, platforms, room.now(), by=by)
    order = TaskOrder(
        salt=scheduling.new_salt(),
        asked_at=room.now(),
        base_revision=draft.revision,
        instruction=read_text(instruction, MAX_INSTRUCTION_CHARACTERS).strip(),
        generate_art=generate_art,
        slide=slide,
        carousel=carousel,
        only=only,
    )
    scheduling.make_parts(room, session, draft, parts, order)


def require_as_seen(session: Session, draft: Draft, parts: Collection[Part], seen: Seen) -> None:
    for part in parts:
        if changes := changes_since(session, draft, part, seen.revision):
            raise Overtaken(
                msg(
                    "{part}: {author} has changed it since you opened this. Nothing was done yet.",
                    part=Stage(part).label,
                    author=changes[-1].author,
                )
            )
    if unsent_posts(session, draft) - seen.unsent:
        raise Overtaken(msg("It has been approved since you opened this. Nothing was done yet."))
