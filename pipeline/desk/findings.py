"""Adding a finding that research left out."""

from core.briefing.adding import with_finding
from core.contracts.base import Part
from core.messages import WartaError, msg
from core.text.typed_values import read_text
from pipeline.drafts.revisions import brief_of, revise, with_brief
from pipeline.newsroom import Newsroom
from pipeline.store import drafts

MAX_CHARACTERS = 2_000


def add(
    room: Newsroom, draft_id: int, quote: str, text: str, by: str, story_id: int | None = None
) -> None:
    """It goes last, so it replaces nobody's work and moves no box that another editor types in."""
    quote, text = read_text(quote, MAX_CHARACTERS), read_text(text, MAX_CHARACTERS).strip()
    preferences = room.preferences()
    with room.db.write() as session:
        draft = drafts.get(session, draft_id, lock=True)
        content = drafts.content(session, draft)
        if (brief := brief_of(session, content, story_id)) is None:
            raise WartaError(msg("There are no researched facts to write from. Rerun Research."))
        fuller = with_finding(brief, quote, text, preferences)
        content = with_brief(room, session, content, fuller, story_id)
        revise(room, session, draft, Part.RESEARCH, content, author=by, by_hand=True)
