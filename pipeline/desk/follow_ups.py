"""An editor's word on whether a later report changes a story of ours."""

from sqlalchemy.orm import Session

from core.contracts.changes import Change, Relation
from core.contracts.stories import Novelty
from core.messages import WartaError, msg
from pipeline.desk.story_edits import changing
from pipeline.news import filing
from pipeline.newsroom import Newsroom
from pipeline.store.stories import Story


def establish(room: Newsroom, story_id: int, by: str) -> None:
    """Its captions will open with "UPDATE:", and a post of ours that is waiting is held."""
    with changing(room, story_id, by) as (session, story):
        _require_undecided(session, story)
        if not story.change:
            story.changed_at = room.now()
        change = story.change or Change(relation=Relation.CHANGED_FACT, words=story.title)
        story.novelty = Novelty.FOLLOW_UP
        story.change = change.model_copy(update={"established": True})


def dismiss(room: Newsroom, story_id: int, by: str) -> None:
    """It is the same news, so it stops blocking our draft."""
    with changing(room, story_id, by) as (session, story):
        _require_undecided(session, story)
        story.novelty, story.change = Novelty.DUPLICATE, None


def _require_undecided(session: Session, story: Story) -> None:
    if story.novelty is Novelty.NEW or filing.drafts_of(session, [story.id]):
        raise WartaError(msg("This story was drafted or made a new one. Reload the list."))
