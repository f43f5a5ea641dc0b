"""Changing a draft by hand, and asking its agents to try again."""

from dataclasses import dataclass

import structlog
from sqlalchemy.orm import Session

from core.briefing.editing import FactBox, fact_of, with_fact
from core.card.labels import labelled
from core.contracts.base import CAPTION_OF, PLATFORM_OF, Part, Platform
from core.contracts.drafts import DraftContent
from core.draft_rules import made_after, value_of, with_value
from core.messages import Message, WartaError, msg
from core.slides.words import named_box
from core.text.typed_values import read_text
from pipeline.desk import card_edits
from pipeline.drafts import cards
from pipeline.drafts.kept_texts import MAX_TEXT_CHARACTERS, Kept, Typed, keeping
from pipeline.drafts.revisions import brief_of, is_behind, require_current, revise, with_brief
from pipeline.newsroom import Newsroom
from pipeline.stages.remaking import Seen, remake, require_as_seen
from pipeline.store import drafts
from pipeline.store.drafts import Draft
from pipeline.store.reviews import KeptText

MAX_FACT_CHARACTERS = 2_000

log = structlog.get_logger()


class WouldReplaceEdits(WartaError):
    """Ask the editor, then call again with `replace_edits=True`."""


@dataclass(frozen=True)
class Saved:
    revision: int  # the base for the next save
    refusal: Message | None = None  # the text is kept as a conflict instead


def save_caption(
    room: Newsroom,
    draft_id: int,
    platform: Platform,
    text: str,
    base: int,
    by: str,
    typist: str = "",
) -> Saved:
    """`typist` tells apart people who share a name, as all do with no sign-in."""
    text, part = read_text(text, MAX_TEXT_CHARACTERS), CAPTION_OF[platform]
    typed = Typed(draft_id, part, "", text, base, by, typist)
    try:
        with keeping(room, typed), room.db.write() as session:
            draft = drafts.get(session, draft_id, lock=True)
            if text == drafts.content(session, draft).caption(platform):
                return Saved(draft.revision)
            require_current(session, draft, part, base)
            return Saved(_put_caption(room, session, draft, part, text, by, typed=True))
    except Kept as kept:
        return Saved(base, kept.message)


def save_fact(
    room: Newsroom,
    draft_id: int,
    field: str,
    index: int,
    text: str,
    base: int,
    by: str,
    typist: str = "",
    story_id: int | None = None,
) -> int:
    """`field` is `key_findings` or `data_points` with an index, or else `topic_summary`,
    `originator`, `via` or `status`. Quotations stay as the source has them. A round-up's
    facts are kept by `story_id`.
    """
    box = FactBox(field, index, story_id)
    if field == "status":  # chosen from a list, so there are no words to keep
        return _put_fact(room, draft_id, box, text, base, by, typed=False)
    with keeping(room, Typed(draft_id, Part.RESEARCH, box.name, text, base, by, typist)):
        return _put_fact(room, draft_id, box, text, base, by, typed=True)


def resolve_conflict(
    room: Newsroom, conflict_id: int, by: str, *, use_kept: bool, typist: str = ""
) -> None:
    """Anyone can use a kept text, even one that was given up. Only its author gives it up: where
    a colleague chooses the saved text, it stops blocking them and stays open for its author.
    """
    if use_kept:
        _use_kept(room, conflict_id, by)
    with room.db.write() as session:
        kept = session.get_one(KeptText, conflict_id)
        drafts.get(session, kept.draft_id, lock=True)
        session.refresh(kept)
        if use_kept or kept.typist in (None, typist or by):
            kept.resolved, kept.used = True, kept.used or use_kept
        else:
            kept.passed_over_by = by


def restore(room: Newsroom, draft_id: int, number: int, part: Part, by: str) -> int:
    """Brings one part back from revision `number`. What was made from another version is dated."""
    with room.db.write() as session:
        draft = drafts.get(session, draft_id, lock=True)
        earlier, content = drafts.content(session, draft, number), drafts.content(session, draft)
        value = value_of(earlier, part)
        if part in PLATFORM_OF:
            value = _for_todays_art(room, str(value), earlier, content)
        elif part is Part.RESEARCH and content.is_round_up:  # a story that was left out stays out
            briefs = content.briefs | earlier.briefs
            value = {id_: briefs[id_] for id_ in drafts.story_ids(session, draft) if id_ in briefs}
        if value == value_of(content, part):
            return draft.revision
        notes = {**content.notes, part: earlier.notes.get(part, [])}
        content = content.model_copy(update={"notes": notes})
        if part is Part.IMAGE and earlier.image:
            pictures = [cards.revived(room, session, card) for card in earlier.pictures]
            content = cards.with_pictures(room, session, draft, content, pictures)
        else:
            content = with_value(content, part, value)
        old = is_behind(session, draft, part, number, content)
        return revise(
            room, session, draft, part, content, author=by, by_hand=True, remade=True, outdated=old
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
    slide: int = 0,
    seen: Seen | None = None,
) -> None:
    """Redoes one stage, past the cache. Parts that were never made follow on from it."""
    with room.db.write() as session:
        draft = drafts.get(session, draft_id, lock=True)
        content = drafts.content(session, draft)
        if seen:
            require_as_seen(session, draft, [part], seen)
        if part in content.hand_edited and not replace_edits:
            raise WouldReplaceEdits(
                msg("This would replace edits made by hand. They stay in the history.")
            )
        unmade = {later for later in made_after(part) if not value_of(content, later)}
        draft.reviewer_note = None
        remake(room, session, draft, {part, *unmade}, instruction, generate_art, by=by, slide=slide)
        log.info("rerun asked for", run_id=draft.run_id, draft_id=draft_id, part=part, by=by)


def _use_kept(room: Newsroom, kept_id: int, by: str) -> None:
    with room.db.write() as session:
        kept = session.get_one(KeptText, kept_id)
        draft = drafts.get(session, kept.draft_id, lock=True)
        session.refresh(kept)
        if kept.used:  # a second tap
            return
        if not kept.field:
            then, now = drafts.content(session, draft, kept.base), drafts.content(session, draft)
            text = _for_todays_art(room, kept.text, then, now)
            _put_caption(room, session, draft, kept.part, text, by, typed=False)
            return
    if kept.part is Part.IMAGE:
        field, slide = named_box(kept.field)
        card_edits.put_text(room, draft.id, field, kept.text, draft.revision, by, slide)
    else:
        _put_fact(
            room, draft.id, FactBox.named(kept.field), kept.text, draft.revision, by, typed=False
        )


def _put_fact(
    room: Newsroom,
    draft_id: int,
    box: FactBox,
    text: str,
    base: int,
    by: str,
    *,
    typed: bool,
) -> int:
    text, part = read_text(text, MAX_FACT_CHARACTERS), Part.RESEARCH
    field, index, story_id = box
    with room.db.write() as session:
        draft = drafts.get(session, draft_id, lock=True)
        content = drafts.content(session, draft)
        if (brief := brief_of(session, content, story_id)) is None:
            raise WartaError(msg("There are no researched facts to write from. Rerun Research."))
        if (edited := with_fact(brief, field, index, text)) == brief:
            return draft.revision
        # Each fact has its own box, so only a change to the same fact is a conflict.
        seen = brief_of(session, drafts.content(session, draft, base), story_id)
        if seen is None or fact_of(seen, field, index) != fact_of(brief, field, index):
            require_current(session, draft, part, base)
        content = with_brief(room, session, content, edited, story_id)
        return revise(room, session, draft, part, content, author=by, by_hand=True, typed=typed)


def _put_caption(
    room: Newsroom, session: Session, draft: Draft, part: Part, text: str, by: str, *, typed: bool
) -> int:
    content = with_value(drafts.content(session, draft), part, text)
    # The agent's notes were about its own text.
    content = content.model_copy(update={"notes": {**content.notes, part: []}})
    return revise(room, session, draft, part, content, author=by, by_hand=True, typed=typed)


def _for_todays_art(room: Newsroom, caption: str, then: DraftContent, now: DraftContent) -> str:
    """An earlier caption, which declares generated art only if a picture now has it."""
    language = room.preferences().language
    return labelled(caption, now.ai_art, language) if then.ai_art or now.ai_art else caption
