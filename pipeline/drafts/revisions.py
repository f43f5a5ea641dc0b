"""The only way to change a draft."""

from sqlalchemy.orm import Session

from core.briefing.editing import FactBox, fact_of
from core.contracts.base import PLATFORM_OF, Part, Stage
from core.contracts.drafts import DraftContent, DraftKind
from core.contracts.research import ResearchBrief
from core.draft_rules import MADE_FROM, SENT_TO, marked, stood_together, value_of, with_value
from core.messages import WartaError, msg
from core.slides.words import named_box, text_in
from pipeline.drafts import draft_state, withdrawal
from pipeline.newsroom import Newsroom
from pipeline.store import blobs, deliveries, drafts
from pipeline.store.drafts import Draft, Revision

TYPING_PAUSE_SECONDS = 2


def changes_since(session: Session, draft: Draft, part: Part, base: int) -> list[Revision]:
    """The revisions after `base` that touched `part`. Changes to other parts are no conflict."""
    before = drafts.content(session, draft, base)
    changes = []
    for revision in drafts.history(session, draft.id, after=base):
        if value_of(revision.content, part) != value_of(before, part):
            changes.append(revision)
        before = revision.content
    return changes


def require_current(session: Session, draft: Draft, part: Part, base: int) -> None:
    if changes := changes_since(session, draft, part, base):
        raise WartaError(
            msg("{author} changed this first. Look at their version.", author=changes[-1].author)
        )


def revise(
    room: Newsroom,
    session: Session,
    draft: Draft,
    part: Part,
    content: DraftContent,
    *,
    author: str,
    by_hand: bool,
    typed: bool = False,
    remade: bool = False,
    outdated: bool = False,
    beside: bool = False,
) -> int:
    """Adds `content`, the locked draft's current content with `part` changed, as a revision.

    Withdraws any approval. Raises while the draft is being sent, or where the part is posted.
    `remade` dates the parts made from this one; `outdated` says that it is itself behind.
    `beside` changes only what is sent with the part, such as a link, and so marks nothing.
    """
    withdrawal.before_edit(
        session, draft.id, SENT_TO[part], room.now(), by=author if by_hand else None
    )
    if not beside:
        # Nothing in an own post is made from anything else.
        remade = remade and draft.kind is not DraftKind.OWN
        content = marked(content, part, by_hand=by_hand, remade=remade)
    behind = content.outdated
    dated = {later for later in behind if MADE_FROM[later] is part}
    if dated and by_hand and not beside:  # a person may have put back what those were made from
        past = [revision.content for revision in drafts.history(session, draft.id)]
        behind -= {later for later in dated if stood_together(later, content, past)}
    content = content.model_copy(update={"outdated": behind | {part} if outdated else behind})
    draft.revision += 1
    session.add(
        Revision(
            draft_id=draft.id,
            number=draft.revision,
            part=part,
            author=author,
            by_hand=by_hand,
            typed=typed,
            created_at=room.now(),
            content=content,
        )
    )
    session.flush()
    draft_state.refresh(room, session, draft)
    if by_hand:
        queue_fact_check(room, session, draft)
    return draft.revision


def queue_fact_check(room: Newsroom, session: Session, draft: Draft) -> None:
    room.jobs.enqueue(
        session,
        "check_facts",
        draft.id,
        draft.revision,
        queue=Stage.EDITOR.value,
        key=f"facts-{draft.id}-{draft.revision}",
        delay_seconds=TYPING_PAUSE_SECONDS,
    )


def is_behind(session: Session, draft: Draft, part: Part, number: int, now: DraftContent) -> bool:
    """Whether the part, brought back from that revision, was made from something else."""
    if (source := MADE_FROM.get(part)) is None or draft.kind is DraftKind.OWN:
        return False
    revisions = drafts.history(session, draft.id)
    if stood_together(part, now, [revision.content for revision in revisions]):
        return False
    since = [each for each in revisions if each.number > number and each.part is source]
    only_touched_up = source is not Part.RESEARCH and all(each.typed for each in since)
    return part in drafts.content(session, draft, number).outdated or not only_touched_up


def unsent_posts(session: Session, draft: Draft) -> frozenset[int]:
    """The deliveries whose approval any change to the draft would withdraw."""
    return frozenset(d.id for d in deliveries.current(session, draft.id) if d.stands and not d.live)


def text_of(session: Session, content: DraftContent, part: Part, field: str) -> str:
    """What one box holds. `field` is as in `KeptText`."""
    if part in PLATFORM_OF:
        return content.caption(PLATFORM_OF[part])
    if part is Part.IMAGE:
        box, slide = named_box(field)
        return text_in(card.spec, box) if (card := content.slide(slide)) else ""
    name, index, story_id = FactBox.named(field)
    brief = brief_of(session, content, story_id)
    return (fact_of(brief, name, index) if brief else None) or ""


def brief_of(
    session: Session, content: DraftContent, story_id: int | None = None
) -> ResearchBrief | None:
    """A round-up has no brief of its own, only one for each `story_id`."""
    research = content.research
    blob = research.get(story_id or 0) if isinstance(research, dict) else research
    return ResearchBrief.model_validate_json(blobs.get(session, blob)) if blob else None


def with_brief(
    room: Newsroom,
    session: Session,
    content: DraftContent,
    brief: ResearchBrief,
    story_id: int | None,
) -> DraftContent:
    blob = store_brief(room, session, brief)
    research = content.briefs | {story_id or 0: blob} if content.is_round_up else blob
    return with_value(content, Part.RESEARCH, research)


def store_brief(room: Newsroom, session: Session, brief: ResearchBrief) -> str:
    return blobs.put(session, brief.model_dump_json().encode(), room.now())
