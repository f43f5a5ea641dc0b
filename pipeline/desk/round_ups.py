"""Making a round-up, and changing which stories it tells."""

from collections.abc import Sequence
from dataclasses import dataclass

import structlog
from sqlalchemy import delete
from sqlalchemy.orm import Session

from core.card import render_card
from core.card.editing import with_art
from core.contracts.base import PLATFORM_OF, Part, Stage
from core.contracts.drafts import Card, DraftKind
from core.contracts.images import NO_ART, Art
from core.contracts.research import ResearchBrief
from core.contracts.stories import Choice
from core.contracts.work import OPEN_STATES, TaskState
from core.draft_rules import value_of, with_value
from core.messages import WartaError, msg
from core.round_ups import composing
from core.round_ups.context import RoundUpContext
from core.round_ups.wording import FEWEST_STORIES, recounted
from core.slides.words import described, has_plain_alt_text
from pipeline.desk.stories import board
from pipeline.drafts import cards
from pipeline.drafts.checks import round_up_context
from pipeline.drafts.revisions import brief_of, revise
from pipeline.newsroom import Newsroom
from pipeline.stages.remaking import remake
from pipeline.stages.round_ups.starting import draft_round_up, title_of
from pipeline.store import drafts, stories, tasks
from pipeline.store.drafts import Draft, RoundUpStory

log = structlog.get_logger()


@dataclass(frozen=True)
class ToldStory:
    id: int
    title: str
    brief: ResearchBrief | None  # None until its research has worked


def stories_of(room: Newsroom, draft_id: int) -> list[ToldStory]:
    with room.db.read() as session:
        draft = drafts.get(session, draft_id)
        content = drafts.content(session, draft)
        return [
            ToldStory(each, stories.get(session, each).title, brief_of(session, content, each))
            for each in drafts.story_ids(session, draft)
        ]


def make(room: Newsroom, story_ids: Sequence[int], by: str) -> int:
    """Returns the draft's id. The stories are no longer picked afterwards."""
    with room.db.write() as session:
        draft = draft_round_up(room, session, story_ids, by)
        for story in stories.with_ids(session, story_ids):
            if story.choice is Choice.PICKED:
                story.choice = Choice.OPEN
        return draft.id


def make_of_picked(room: Newsroom, by: str) -> int:
    return make(room, board(room, limit=0).picked, by)


def research_again(room: Newsroom, draft_id: int, story_id: int, by: str) -> None:
    """Researches this story, and any other that has no facts. What was never made follows on."""
    with room.db.write() as session:
        draft = drafts.get(session, draft_id, lock=True)
        if story_id not in drafts.story_ids(session, draft):
            raise WartaError(msg("That story is no longer in this round-up."))
        if _research_state(session, draft) not in OPEN_STATES:
            _make_the_rest(room, session, draft, by, research=[story_id])


def remove_story(room: Newsroom, draft_id: int, story_id: int, by: str) -> None:
    """Its facts, paragraphs and slides go, and the count follows. All other edits stay."""
    with room.db.write() as session:
        draft = drafts.get(session, draft_id, lock=True)
        story_ids = drafts.story_ids(session, draft)
        if draft.kind is not DraftKind.ROUND_UP or story_id not in story_ids:
            return  # a second tap, or a colleague was first
        if len(story_ids) <= FEWEST_STORIES:
            raise WartaError(
                msg("A round-up needs two stories. Discard it, and draft the other story alone.")
            )
        _take_out(room, session, draft, story_id, by)
        session.execute(delete(RoundUpStory).filter_by(draft_id=draft_id, story_id=story_id))
        story_ids.remove(story_id)
        draft.title = title_of(room, [stories.get(session, each).title for each in story_ids])
        if (state := _research_state(session, draft)) not in OPEN_STATES:
            _make_the_rest(
                room, session, draft, by, research=[] if state is TaskState.FAILED else None
            )
    log.info("story left out", run_id=draft.run_id, draft_id=draft_id, story_id=story_id, by=by)


def _research_state(session: Session, draft: Draft) -> TaskState | None:
    latest = tasks.of_draft(session, draft.id)
    return next((task.state for task in latest if task.stage is Stage.RESEARCH), None)


def _make_the_rest(
    room: Newsroom, session: Session, draft: Draft, by: str, research: list[int] | None
) -> None:
    content = drafts.content(session, draft)
    lacking = [each for each in drafts.story_ids(session, draft) if each not in content.briefs]
    parts = {part for part in Part if not value_of(content, part)}
    if lacking or research is not None:
        only = dict.fromkeys([*lacking, *(research or ())], "")
        remake(room, session, draft, parts | {Part.RESEARCH}, "", by=by, only=only)
    elif parts:
        remake(room, session, draft, parts, "", by=by)


def _take_out(room: Newsroom, session: Session, draft: Draft, story_id: int, by: str) -> None:
    """A revision for each part, which stays as up to date as it was."""
    before = drafts.content(session, draft)
    context = round_up_context(room, session, draft, before)

    def put(part: Part, value: object) -> None:
        content = with_value(drafts.content(session, draft), part, value)
        if part is Part.IMAGE:
            content = cards.with_pictures(
                room, session, draft, drafts.content(session, draft), content.pictures
            )
        content = content.model_copy(update={"notes": {**content.notes, part: []}})
        revise(
            room,
            session,
            draft,
            part,
            content,
            author=by,
            by_hand=True,
            outdated=part in before.outdated,
        )

    put(Part.RESEARCH, {id_: blob for id_, blob in before.briefs.items() if id_ != story_id})
    for part, platform in PLATFORM_OF.items():
        if caption := before.caption(platform):
            put(part, composing.without_story(caption, story_id, context))
    if before.pictures:
        put(Part.IMAGE, _slides_without(room, session, before.pictures, story_id, context))


def _slides_without(
    room: Newsroom, session: Session, pictures: list[Card], story_id: int, context: RoundUpContext
) -> list[Card]:
    gone = [c for c in pictures if c.spec.kind != "cover" and context.story_on(c.spec) == story_id]
    kept = [card for card in pictures if card not in gone]
    count, brand = len(context.stories), cards.brand_of(room, session)
    others = [story for id_, story in context.stories.items() if id_ != story_id]
    outlets = composing.credited_outlets(context.stories.values())

    def mended(card: Card) -> Card:
        spec, art = card.spec, cards.art_of(session, card)
        texts = {
            name: recounted(getattr(spec, name), count, count - 1)
            for name in ("headline", "body", "alt_text")
        }
        if spec.body == outlets:
            texts["body"] = composing.credited_outlets(others)
        spec = spec.model_copy(update=texts)
        if spec.kind == "closing" and has_plain_alt_text(card.spec):
            spec = described(spec, brand.language)
        if card.art and card.art in (each.art for each in gone):  # the cover had borrowed it
            lenders = (c for c in reversed(kept) if c.art and c.spec.story_id)
            art = next((cards.art_of(session, each) for each in lenders), Art(origin=NO_ART))
            spec = with_art(spec, art, brand.language)
        if spec == card.spec:
            return card
        jpeg = render_card(spec, brand, art.picture)
        return cards.store_card(room, session, spec, jpeg, art, card.image_prompt, card.id)

    return [card if card.spec.story_id else mended(card) for card in kept]
