"""What stands between a draft and its approval."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass, replace

from sqlalchemy.orm import Session

from core.card.labels import lacks_ai_label
from core.checks import CheckContext, check_caption, check_headline
from core.contracts.base import Platform, Status
from core.contracts.checks import CheckResult
from core.contracts.drafts import CAPTION_OF, PLATFORM_OF, DraftContent, Part
from core.contracts.work import Stage
from core.draft_rules import value_of
from core.messages import Message, msg
from core.text.hashing import digest
from pipeline.drafts.revisions import brief_of
from pipeline.news import screening
from pipeline.newsroom import Newsroom
from pipeline.store import drafts, reviews
from pipeline.store.drafts import Draft


@dataclass(frozen=True)
class Blocker:
    key: str
    part: Part | None
    message: Message
    overridable: bool = False
    overridden_by: str | None = None


def check_context(room: Newsroom, session: Session, draft: Draft) -> CheckContext:
    if brief := brief_of(session, drafts.content(session, draft)):
        return CheckContext.of_brief(brief, room.preferences())
    # Research failed and the editor writes by hand: the feeds' own text is the source.
    articles = screening.material(session, draft.story_id).articles
    source = "\n\n".join(f"{a.title}\n\n{a.text}\n\n{a.outlet}" for a in articles)
    return CheckContext.of_text(source, room.preferences())


def check_parts(content: DraftContent, context: CheckContext) -> dict[Part, CheckResult]:
    results = {
        part: check_caption(content.caption(platform), platform, context)
        for part, platform in PLATFORM_OF.items()
        if content.caption(platform)
    }
    if content.image:
        results[Part.IMAGE] = check_headline(content.image.spec.headline, context)
    return results


def review(
    room: Newsroom, session: Session, draft: Draft, platforms: Collection[Platform]
) -> list[Blocker]:
    """Every blocker for these platforms, the overridden ones too."""
    if draft.discarded:
        return [Blocker("discarded", None, msg("This draft is discarded. Bring it back first."))]
    parts = [CAPTION_OF[platform] for platform in Platform if platform in platforms]
    if Platform.INSTAGRAM in platforms or (platforms and room.preferences().x_attach_card):
        parts.append(Part.IMAGE)
    content = drafts.content(session, draft)
    checks = check_parts(content, check_context(room, session, draft))
    overriders = reviews.overriders(session, draft.id, draft.revision)
    brief = brief_of(session, content)
    found = {
        blocker.key: blocker
        for part in parts
        for blocker in _of_part(part, content, checks.get(part), brief.status if brief else None)
    }
    researched_at = drafts.last_made(session, draft.id, Part.RESEARCH)
    change = screening.superseded(session, draft.story_id, draft.created_at, researched_at)
    if change and platforms:
        message = msg("The story has changed since it was drafted: {change}", change=change)
        key = f"superseded:{digest(change)[:16]}"
        found[key] = Blocker(key, None, message, overridable=True)
    return [replace(blocker, overridden_by=overriders.get(key)) for key, blocker in found.items()]


def blockers(
    room: Newsroom, session: Session, draft: Draft, platforms: Collection[Platform]
) -> list[Blocker]:
    return [b for b in review(room, session, draft, platforms) if b.overridden_by is None]


def _of_part(
    part: Part, content: DraftContent, check: CheckResult | None, status: Status | None
) -> Iterator[Blocker]:
    def blocker(key: str, problem: Message, overridable: bool = False) -> Blocker:
        message = msg("{part}: {problem}", part=Stage(part).label, problem=problem)
        return Blocker(f"{part}:{key}", part, message, overridable)

    if check is None or not value_of(content, part):
        yield blocker("missing", msg("It is not made yet."))
        return
    if part in content.outdated:
        problem = msg("It is outdated, because what it was made from has changed.")
        yield blocker("outdated", problem, overridable=True)
    spec = content.image.spec if content.image else None
    if spec and part is Part.IMAGE and status not in (None, spec.status):
        problem = msg("Its badge no longer matches the story's status.")
        yield blocker("status", problem, overridable=True)
    if (
        spec
        and spec.ai_art
        and part in PLATFORM_OF
        and lacks_ai_label(str(value_of(content, part)))
    ):
        yield blocker("ai_label", msg("It must say that the art is an AI illustration."))
    for finding in check.errors:
        yield blocker(finding.key, finding.message, finding.overridable)
