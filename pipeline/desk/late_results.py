"""What a model made for a draft that had moved on. `draft_edits.restore` puts one to use."""

from dataclasses import dataclass
from datetime import datetime

from sqlalchemy.orm import Session

from core.contracts.base import Part
from core.contracts.drafts import DraftContent
from core.draft_rules import value_of
from core.slides.words import statements_of
from pipeline.drafts import set_aside
from pipeline.drafts.revisions import brief_of, text_of
from pipeline.newsroom import Newsroom
from pipeline.store import drafts


@dataclass(frozen=True)
class LateResult:
    number: int
    part: Part
    author: str
    at: datetime
    text: str
    card: str | None  # the blob of the card's JPEG


def unused(room: Newsroom, draft_id: int) -> list[LateResult]:
    """Newest first. One that has been used is in the history instead."""
    with room.db.read() as session:
        results = set_aside.of_draft(session, draft_id)
        past = drafts.history(session, draft_id) if results else []
        return [
            LateResult(
                number=result.number,
                part=part,
                author=result.author,
                at=result.created_at,
                text=_text(session, result.content, part),
                card=card.jpeg if part is Part.IMAGE and (card := result.content.image) else None,
            )
            for result in results
            if (part := result.part)
            and all(value_of(each.content, part) != value_of(result.content, part) for each in past)
        ]


def _text(session: Session, content: DraftContent, part: Part) -> str:
    if part is Part.IMAGE:
        specs = (card.spec for card in content.pictures)
        return "\n".join(filter(None, (t for s in specs for t in (s.headline, *statements_of(s)))))
    if part is not Part.RESEARCH:
        return text_of(session, content, part, "")
    briefs = filter(None, (brief_of(session, content, each) for each in (None, *content.briefs)))
    return "\n".join(finding.text for brief in briefs for finding in brief.key_findings)
