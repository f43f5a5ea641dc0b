"""Opens a round-up's draft."""

from collections.abc import Collection, Sequence
from textwrap import shorten

from sqlalchemy.orm import Session

from core.contracts.base import Part
from core.contracts.drafts import DraftContent, DraftKind
from core.contracts.work import TaskOrder
from core.messages import WartaError, msg
from core.round_ups.wording import CATEGORY, FEWEST_STORIES, MOST_STORIES
from pipeline.news import screening
from pipeline.newsroom import Newsroom
from pipeline.stages import scheduling
from pipeline.store import drafts, stories
from pipeline.store.drafts import Draft, RoundUpStory

_TITLE_CHARACTERS = 100


def require_count(count: int) -> None:
    if not FEWEST_STORIES <= count <= MOST_STORIES:
        raise WartaError(
            msg(
                "A round-up takes {fewest} to {most} stories, not {count}.",
                fewest=FEWEST_STORIES,
                most=MOST_STORIES,
                count=count,
            )
        )


def draft_round_up(
    room: Newsroom, session: Session, story_ids: Sequence[int], by: str, run_id: str = ""
) -> Draft:
    """The same stories have one round-up, however often it is asked for."""
    story_ids = list(dict.fromkeys(story_ids))
    require_count(len(story_ids))
    stories.lock_stories(session)
    if draft := drafts.round_up_of(session, story_ids):
        return draft
    told = [screening.material(session, story_id) for story_id in story_ids]
    draft = Draft(
        kind=DraftKind.ROUND_UP,
        run_id=run_id or scheduling.new_run(room, session, by),
        title=title_of(room, [story.title for story in told]),
        sample=any(story.sample for story in told),
    )
    score = max(story.score for story in told)
    scheduling.open_draft(room, session, draft, score, DraftContent(research={}))
    session.add_all(
        RoundUpStory(draft_id=draft.id, story_id=story_id, place=place)
        for place, story_id in enumerate(story_ids)
    )
    scheduling.make_parts(room, session, draft, list(Part), TaskOrder(asked_at=draft.created_at))
    return draft


def title_of(room: Newsroom, titles: Collection[str]) -> str:
    title = f"{CATEGORY[room.preferences().language]} ({len(titles)}): {' · '.join(titles)}"
    return shorten(title, _TITLE_CHARACTERS, placeholder="…")
