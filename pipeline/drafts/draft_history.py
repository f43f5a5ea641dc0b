"""A draft's revisions and kept texts, as a list in which every typed word can be found."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime
from functools import cache

from sqlalchemy.orm import Session

from core.contracts.base import PLATFORM_OF, Part, Status
from core.contracts.drafts import DraftContent
from core.contracts.research import ResearchBrief
from core.text.erasures import SLIP, erased
from pipeline.drafts.revisions import brief_of
from pipeline.store import drafts, reviews
from pipeline.store.drafts import Revision

Fields = Sequence[str]  # the texts that make up a part


@dataclass(frozen=True)
class RevisionView:
    number: int  # for a kept text, the revision that it was typed over
    part: Part
    author: str
    by_hand: bool
    at: datetime
    before: str  # the part's text; for facts and the card, a readable form of it
    after: str
    card: str | None = None  # the blob of the card's JPEG
    status: Status | None = None  # of the facts
    kept_id: int | None = None  # set for a text that never went into the draft


def rows(session: Session, draft_id: int) -> list[RevisionView]:
    """Newest first."""
    revisions = drafts.history(session, draft_id)

    @cache
    def brief(research: str | None) -> ResearchBrief | None:
        return brief_of(session, DraftContent(research=research))

    def fields(content: DraftContent, part: Part) -> Fields:
        if part is Part.RESEARCH:
            return _facts(brief(content.research))
        return _card(content) if part is Part.IMAGE else [content.caption(PLATFORM_OF[part])]

    views, before = [], DraftContent()
    for run in _runs(revisions):
        if (part := run[0].part) is None:
            before = run[0].content
            continue
        for place in _worth_showing(fields(before, part), [fields(r.content, part) for r in run]):
            revision, card = run[place], run[place].content.image
            facts = brief(revision.content.research) if part is Part.RESEARCH else None
            views.append(
                RevisionView(
                    number=revision.number,
                    part=part,
                    author=revision.author,
                    by_hand=revision.by_hand,
                    at=revision.created_at,
                    before="\n".join(filter(None, fields(before, part))),
                    after="\n".join(filter(None, fields(revision.content, part))),
                    card=card.jpeg if card and part is Part.IMAGE else None,
                    status=facts.status if facts else None,
                )
            )
            before = revision.content
    views += [
        RevisionView(
            number=kept.base or 0,
            part=kept.part,
            author=kept.author,
            by_hand=kept.base is not None,
            at=kept.at,
            before="",
            after=kept.text,
            kept_id=kept.id,
        )
        for kept in reviews.unused_texts(session, draft_id)
        if kept.text.strip()
    ]
    return sorted(views, key=lambda view: view.at)[::-1]


def _runs(revisions: Sequence[Revision]) -> list[list[Revision]]:
    """One person's unbroken typing makes one run. Any other revision is a run of its own."""
    runs: list[list[Revision]] = []
    for revision in revisions:
        if runs and revision.continues(runs[-1][-1]):
            runs[-1].append(revision)
        else:
            runs.append([revision])
    return runs


def _worth_showing(shown: Fields, run: Sequence[Fields]) -> Iterator[int]:
    """The last of a run, and each fullest text from which typed words were then erased."""
    fullest = 0
    for place, fields in enumerate(run):
        if _erased(run[fullest], fields) > SLIP:
            if _erased(run[fullest], shown):
                yield fullest
                shown = run[fullest]
            fullest = place
        elif _erased(fields, run[fullest]):
            fullest = place
    yield len(run) - 1


def _erased(before: Fields, after: Fields) -> int:
    return max(map(erased, before, after), default=0)


def _card(content: DraftContent) -> Fields:
    if content.image is None:
        return []
    spec = content.image.spec
    return [spec.category, spec.headline, spec.credit, spec.alt_text, spec.layout]


def _facts(brief: ResearchBrief | None) -> Fields:
    if brief is None:
        return []
    return [
        brief.topic_summary,
        brief.originator,
        brief.via or "",
        *(finding.text for finding in brief.key_findings),
        *(f"{point.claim}: {point.value}" for point in brief.data_points),
    ]
