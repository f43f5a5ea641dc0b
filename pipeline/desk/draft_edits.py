"""Changing a draft by hand, and asking its agents to try again."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

import structlog
from sqlalchemy.orm import Session

from core.contracts.base import Platform, Status
from core.contracts.drafts import CAPTION_OF, Part
from core.contracts.research import ResearchBrief
from core.contracts.work import TaskOrder
from core.draft_rules import SENT_TO, in_step_with, value_of
from core.messages import Message, WartaError, msg
from core.text.typed_values import read_text
from pipeline.drafts import cards
from pipeline.drafts.revisions import brief_of, require_current, revise, store_brief
from pipeline.newsroom import Newsroom
from pipeline.stages import scheduling
from pipeline.store import deliveries, drafts, reviews
from pipeline.store.drafts import Draft
from pipeline.store.reviews import KeptText

MAX_TEXT_CHARACTERS = 50_000
MAX_INSTRUCTION_CHARACTERS = 2_000

log = structlog.get_logger()


class WouldReplaceEdits(WartaError):
    """Ask the editor, then call again with `replace_edits=True`."""


@dataclass(frozen=True)
class Saved:
    revision: int  # the base for the next save
    refusal: Message | None = None  # the text is kept as a conflict instead


def save_caption(
    room: Newsroom, draft_id: int, platform: Platform, text: str, base: int, by: str
) -> Saved:
    text, part = read_text(text, MAX_TEXT_CHARACTERS), CAPTION_OF[platform]
    with room.db.write() as session:
        draft = drafts.get(session, draft_id, lock=True)
        if text == drafts.content(session, draft).caption(platform):
            return Saved(draft.revision)
        try:
            require_current(session, draft, part, base)
            return Saved(_put(room, session, draft, part, text, by))
        except WartaError as refused:  # both refuse before they change anything
            _keep(room, session, draft, part, text, base, by)
            return Saved(base, refused.message)


def resolve_conflict(room: Newsroom, conflict_id: int, by: str, *, use_kept: bool) -> None:
    """The text that is not chosen stays stored: as a revision, or as a resolved conflict."""
    with room.db.write() as session:
        kept = session.get_one(KeptText, conflict_id)
        draft = drafts.get(session, kept.draft_id, lock=True)
        session.refresh(kept)
        if use_kept and not kept.resolved:
            _put(room, session, draft, kept.part, kept.text, by, typed=False)
        kept.resolved = True


def save_fact(
    room: Newsroom, draft_id: int, field: str, index: int, text: str, base: int, by: str
) -> int:
    """`field` is `key_findings` or `data_points` with an index, or else `topic_summary`,
    `originator`, `via` or `status`. Quotations stay as the source has them.
    """
    text = read_text(text, MAX_INSTRUCTION_CHARACTERS)
    with room.db.write() as session:
        draft = drafts.get(session, draft_id, lock=True)
        if (brief := brief_of(session, drafts.content(session, draft))) is None:
            raise WartaError(msg("There are no researched facts to write from. Rerun Research."))
        # Each fact has its own box, so only a change to the same fact is a conflict.
        seen = brief_of(session, drafts.content(session, draft, base))
        if seen is None or _fact(seen, field, index) != _fact(brief, field, index):
            require_current(session, draft, Part.RESEARCH, base)
        edited = _with_fact(brief, field, index, text)
        if edited == brief:
            return draft.revision
        return _put(room, session, draft, Part.RESEARCH, store_brief(room, session, edited), by)


def restore(room: Newsroom, draft_id: int, number: int, part: Part, by: str) -> int:
    """Brings one part back from revision `number`. What was made from another version is dated."""
    with room.db.write() as session:
        draft = drafts.get(session, draft_id, lock=True)
        earlier, content = drafts.content(session, draft, number), drafts.content(session, draft)
        if value_of(earlier, part) == value_of(content, part):
            return draft.revision
        notes = {**content.notes, part: earlier.notes.get(part, [])}
        content = content.model_copy(update={"notes": notes})
        if part is Part.IMAGE and earlier.image:
            card = cards.revived(room, session, earlier.image)
            content = cards.with_card(room, session, draft, content, card)
        else:
            content = content.model_copy(update={part.value: value_of(earlier, part)})
        past = [revision.content for revision in drafts.history(session, draft.id)]
        fit = in_step_with(part, content, past)
        return revise(
            room, session, draft, part, content, author=by, by_hand=True, remade=True, in_step=fit
        )


def rerun(
    room: Newsroom,
    draft_id: int,
    part: Part,
    by: str,
    *,
    instruction: str = "",
    replace_edits: bool = False,
    generate_art: bool | None = None,
) -> None:
    """Redoes one stage, past the cache. Parts that were never made follow on from it."""
    with room.db.write() as session:
        draft = drafts.get(session, draft_id, lock=True)
        content = drafts.content(session, draft)
        if part in content.hand_edited and not replace_edits:
            raise WouldReplaceEdits(
                msg("This would replace edits made by hand. They stay in the history.")
            )
        unmade = {later for later in _DOWNSTREAM[part] if not value_of(content, later)}
        draft.reviewer_note = None
        remake(room, session, draft, {part, *unmade}, instruction, generate_art)
        log.info("rerun asked for", run_id=draft.run_id, draft_id=draft_id, part=part, by=by)


def remake(
    room: Newsroom,
    session: Session,
    draft: Draft,
    parts: Collection[Part],
    instruction: str,
    generate_art: bool | None = None,
) -> None:
    platforms = {platform for part in parts for platform in SENT_TO[part]}
    deliveries.before_edit(session, draft.id, platforms, room.now())
    order = TaskOrder(
        salt=scheduling.new_salt(),
        asked_at=room.now(),
        base_revision=draft.revision,
        instruction=read_text(instruction, MAX_INSTRUCTION_CHARACTERS).strip(),
        generate_art=generate_art,
    )
    scheduling.make_parts(room, session, draft, parts, order)


_DOWNSTREAM: dict[Part, Sequence[Part]] = {
    Part.RESEARCH: (Part.CAPTION_X, Part.CAPTION_IG, Part.IMAGE),
    Part.CAPTION_X: (),
    Part.CAPTION_IG: (Part.IMAGE,),
    Part.IMAGE: (),
}


def _put(
    room: Newsroom,
    session: Session,
    draft: Draft,
    part: Part,
    value: str,
    by: str,
    *,
    typed: bool = True,
) -> int:
    content = drafts.content(session, draft)
    # The agent's notes were about its own text.
    notes = {**content.notes, part: []} if part is not Part.RESEARCH else content.notes
    content = content.model_copy(update={part.value: value, "notes": notes})
    return revise(room, session, draft, part, content, author=by, by_hand=True, typed=typed)


def _keep(
    room: Newsroom, session: Session, draft: Draft, part: Part, text: str, base: int, by: str
) -> None:
    for kept in reviews.kept_texts(session, draft.id):
        if (kept.part, kept.author, kept.base) == (part, by, base):  # they are still typing
            kept.text, kept.at = text, room.now()
            return
    session.add(
        KeptText(draft_id=draft.id, part=part, text=text, author=by, base=base, at=room.now())
    )


_EDITABLE_IN_ROW = {"key_findings": "text", "data_points": "value"}


def _fact(brief: ResearchBrief, field: str, index: int) -> object:
    value = getattr(brief, field)
    return value[index : index + 1] if field in _EDITABLE_IN_ROW else value


def _with_fact(brief: ResearchBrief, field: str, index: int, text: str) -> ResearchBrief:
    value: object = Status(text) if field == "status" else text
    if field in _EDITABLE_IN_ROW:
        value = rows = list(getattr(brief, field))
        rows[index] = rows[index].model_copy(update={_EDITABLE_IN_ROW[field]: text})
    return brief.model_copy(update={field: value})
