"""What stands between a draft and its approval."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from functools import partial
from itertools import chain

from sqlalchemy.orm import Session

from core.card.labels import AI_ART, lacks_ai_label
from core.contracts.base import CAPTION_OF, PLATFORM_OF, Language, Part, Platform, Stage, Status
from core.contracts.checks import CheckResult
from core.contracts.drafts import DraftContent, DraftKind
from core.draft_rules import is_unchanged, value_of
from core.messages import Message, msg
from core.platforms.table import RULES
from core.preferences import Preferences
from core.publishing.parcels import link_overrun
from core.round_ups.checking import about
from core.slides.words import on_slide
from core.text.hashing import digest
from pipeline.drafts import own_blockers, repeats
from pipeline.drafts.checks import check_context, check_parts, has_fact_checker
from pipeline.drafts.revisions import brief_of
from pipeline.news import screening
from pipeline.newsroom import Newsroom
from pipeline.store import drafts, reviews, stories
from pipeline.store.drafts import Draft

UNCHECKED = "unchecked"  # the key of the blocker for a check that could not be made
_EVER = datetime.fromtimestamp(0, UTC)


@dataclass(frozen=True)
class Blocker:
    key: str
    part: Part | None
    message: Message
    overridable: bool = False
    overridden_by: str | None = None
    quote: str = ""  # the source's sentence


def review(
    room: Newsroom,
    session: Session,
    draft: Draft,
    platforms: Collection[Platform],
    typist: str = "",
) -> list[Blocker]:
    """Every blocker for these platforms, the overridden ones too. `typist` would approve."""
    if draft.discarded:
        return [Blocker("discarded", None, msg("This draft is discarded. Bring it back first."))]
    preferences = room.preferences()
    parts = [CAPTION_OF[platform] for platform in Platform if platform in platforms]
    content, own = drafts.content(session, draft), draft.kind is DraftKind.OWN
    may_be_text = own and not content.pictures
    if any(
        rules.takes_pictures(preferences) and not (may_be_text and rules.takes_text_posts)
        for rules in map(RULES.__getitem__, platforms)
    ):
        parts.append(Part.IMAGE)
    checks = check_parts(content, check_context(room, session, draft))
    overriders = reviews.overriders(session, draft.id, draft.revision)
    brief = brief_of(session, content)
    status, language = brief.status if brief else None, preferences.language
    concerned = [Part.RESEARCH, *parts] if parts else []
    found = {
        blocker.key: blocker
        for blocker in chain(
            _rejections(session, draft, concerned),
            _unsaved_texts(session, draft, concerned, typist),
            *(_of_part(part, content, checks.get(part), status, language) for part in parts),
            (
                _blocker(part, *problem)
                for part in (() if draft.kind is DraftKind.STORY else parts)
                for problem in (own_blockers if own else repeats).problems(
                    session, draft, part, content, preferences
                )
            ),
            _unfitting_links(platforms, content, preferences, brief.link if brief else None),
        )
    }
    unchecked = [each for part in parts if part in checks for each in checks[part].unchecked]
    cause = next((each.failure for each in unchecked if each.failure), None)
    if cause and has_fact_checker(room):
        message = msg(
            "Some facts could not be checked. {cause} Confirm that you have checked them yourself.",
            cause=cause,
        )
        found[UNCHECKED] = Blocker(UNCHECKED, None, message, overridable=True)
    for change, message in _changes(session, draft) if platforms else ():
        key = f"superseded:{digest(change)[:16]}"
        found[key] = Blocker(key, None, message, overridable=True)
    return [
        replace(blocker, overridden_by=overriders[key])
        if blocker.overridable and key in overriders
        else blocker
        for key, blocker in found.items()
    ]


def _changes(session: Session, draft: Draft) -> Iterator[tuple[Message, Message]]:
    """What has overtaken each of the draft's stories, and the way to say so."""
    round_up = draft.kind is DraftKind.ROUND_UP
    # A round-up may look back over a week, so what came before it was drafted counts too.
    since = _EVER if round_up else draft.created_at
    for story_id in drafts.story_ids(session, draft):
        read_at = drafts.last_researched(session, draft, story_id) or draft.created_at
        if not (change := screening.superseded(session, story_id, since, read_at)):
            continue
        message = msg("The story has changed since it was drafted: {change}", change=change)
        yield change, about(stories.get(session, story_id).title, change) if round_up else message


def _blocker(part: Part, key: str, problem: Message, overridable: bool = False) -> Blocker:
    message = msg("{part}: {problem}", part=Stage(part).label, problem=problem)
    return Blocker(f"{part}:{key}", part, message, overridable)


def _unfitting_links(
    platforms: Collection[Platform],
    content: DraftContent,
    preferences: Preferences,
    source_url: str | None,
) -> Iterator[Blocker]:
    for platform in platforms:
        if why := link_overrun(platform, content, preferences, source_url):
            problem = msg("The trailer's link does not fit. {problem}", problem=why)
            yield _blocker(CAPTION_OF[platform], "link", problem)


def _rejections(session: Session, draft: Draft, parts: Collection[Part]) -> Iterator[Blocker]:
    content = drafts.content(session, draft)
    standing = {
        each.part: each
        for each in reviews.rejections(session, draft.id)
        if each.part in parts
        and value_of(content, each.part)
        and is_unchanged(each.part, content, drafts.content(session, draft, each.revision))
    }
    for part, rejection in standing.items():
        problem = msg(
            "{name} rejected this version: “{note}”", name=rejection.by, note=rejection.note
        )
        yield _blocker(part, f"rejected:{rejection.id}", problem, overridable=True)


def _unsaved_texts(
    session: Session, draft: Draft, parts: Collection[Part], typist: str
) -> Iterator[Blocker]:
    """Its author must choose a version. A colleague need not wait for an author who has left."""
    for kept in reviews.kept_texts(session, draft.id):
        if kept.part not in parts or kept.typist is None:
            continue
        key = f"unsaved:{kept.id}:{digest(kept.text)[:16]}"
        if typist and kept.typist == typist:
            problem = msg("Your edit was refused, so it is not in the preview. Choose a version.")
            yield _blocker(kept.part, key, problem)
        else:
            problem = msg(
                "An edit by {name} was refused, so it is not in the preview.", name=kept.author
            )
            blocker = _blocker(kept.part, key, problem, overridable=True)
            yield replace(blocker, overridden_by=kept.passed_over_by)


def _of_part(
    part: Part,
    content: DraftContent,
    check: CheckResult | None,
    status: Status | None,
    language: Language,
) -> Iterator[Blocker]:
    blocker = partial(_blocker, part)
    if check is None or not value_of(content, part):
        yield blocker("missing", msg("It is not made yet."))
        return
    if part in content.outdated:
        problem = msg("It is outdated, because what it was made from has changed.")
        yield blocker("outdated", problem, overridable=True)
    for place, card in enumerate(content.pictures if part is Part.IMAGE else ()):
        if card.spec.kind != "picture" and status not in (None, card.spec.status):
            problem = msg("Its badge no longer matches the story's status.")
            yield blocker("status", on_slide(problem, place, len(content.pictures)), True)
            break
    if content.pictures and part in PLATFORM_OF:
        declared = not lacks_ai_label(content.caption(PLATFORM_OF[part]))
        if content.ai_art and not declared:
            problem = msg("The art is generated. Add the line “{label}”.", label=AI_ART[language])
            yield blocker("ai_label", problem)
        elif declared and not content.ai_art:  # an upload may have been generated elsewhere
            problem = msg("It calls the art an AI illustration, but Warta did not generate it.")
            yield blocker("false_ai_label", problem, overridable=True)
    for finding in check.errors:
        yield replace(
            blocker(finding.key, finding.message, finding.overridable), quote=finding.quote
        )
