"""A draft's revisions and kept texts, as a list in which every typed word can be found."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime
from functools import cache

from sqlalchemy.orm import Session

from core.contracts.base import PLATFORM_OF, Part, Status
from core.contracts.drafts import Card, DraftContent
from core.contracts.research import ResearchBrief
from core.draft_rules import with_value
from core.slides.words import has_plain_alt_text, text_in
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
    def brief(research: str) -> ResearchBrief | None:
        return brief_of(session, DraftContent(research=research))

    def fields(content: DraftContent, part: Part) -> Fields:
        if part is Part.RESEARCH:
            return [fact for blob in _brief_blobs(content) for fact in _facts(brief(blob))]
        if part is Part.IMAGE:
            return [text for card in content.pictures for text in _card(card)]
        return [content.caption(PLATFORM_OF[part]), content.links.get(PLATFORM_OF[part], "")]

    views, before = [], DraftContent()
    for run in _runs(revisions):
        if (part := run[0].part) is None:
            before = run[0].content
            continue
        for place in _worth_showing(fields(before, part), [fields(r.content, part) for r in run]):
            revision = run[place]
            was, now = _changed_pictures(before, revision.content)
            research = revision.content.research
            facts = brief(research) if part is Part.RESEARCH and isinstance(research, str) else None
            views.append(
                RevisionView(
                    number=revision.number,
                    part=part,
                    author=revision.author,
                    by_hand=revision.by_hand,
                    at=revision.created_at,
                    before="\n".join(filter(None, fields(was, part))),
                    after="\n".join(filter(None, fields(now, part))),
                    card=now.image.jpeg if now.image and part is Part.IMAGE else None,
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


def _changed_pictures(before: DraftContent, after: DraftContent) -> list[DraftContent]:
    """Where only some slides were rewritten, the two versions without the others."""
    same_order = [card.id for card in before.pictures] == [card.id for card in after.pictures]
    if not same_order or before.pictures == after.pictures:
        return [before, after]
    return [
        with_value(one, Part.IMAGE, [card for card in one.pictures if card not in other.pictures])
        for one, other in ((before, after), (after, before))
    ]


def _card(card: Card) -> Fields:
    spec = card.spec
    below = [text_in(spec, "items"), text_in(spec, "matches"), spec.body, spec.speaker]
    # A later slide's own alt text would only say its words again.
    alt_text = "" if spec.kind != "cover" and has_plain_alt_text(spec) else spec.alt_text
    return [spec.category, spec.headline, *below, spec.credit, alt_text, spec.layout]


def _brief_blobs(content: DraftContent) -> list[str]:
    return [content.research] if isinstance(content.research, str) else [*content.briefs.values()]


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
