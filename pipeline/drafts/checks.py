"""A draft's parts, set against its sources and the verdicts that are in."""

from collections.abc import Mapping
from dataclasses import replace
from functools import partial

from sqlalchemy.orm import Session

from core.checks import CheckContext, check_caption, check_pictures
from core.contracts.base import PLATFORM_OF, Part
from core.contracts.checks import CheckResult, Judgement
from core.contracts.drafts import DraftContent, DraftKind
from core.round_ups import checking as round_ups
from core.round_ups.context import RoundUpContext
from pipeline.drafts.revisions import brief_of
from pipeline.news import screening
from pipeline.newsroom import Newsroom
from pipeline.spending import metered_writer
from pipeline.store import drafts, verdicts
from pipeline.store.drafts import Draft


def has_fact_checker(room: Newsroom) -> bool:
    return metered_writer.choice_for("editor", room.connections(), room.preferences()) != "builtin"


def check_context(room: Newsroom, session: Session, draft: Draft) -> CheckContext:
    if draft.kind is DraftKind.OWN:
        return CheckContext((), room.preferences(), format_only=True)
    content = drafts.content(session, draft)
    if content.is_round_up:
        return round_up_context(room, session, draft, content)
    return _story_context(room, session, draft, content, *drafts.story_ids(session, draft))


def round_up_context(
    room: Newsroom, session: Session, draft: Draft, content: DraftContent
) -> RoundUpContext:
    stories = {
        story_id: _story_context(room, session, draft, content, story_id)
        for story_id in drafts.story_ids(session, draft)
    }
    context = RoundUpContext.of_stories(stories, room.preferences())
    stored = verdicts.judgements(session, draft.id, context.source_hash)
    return replace(context, judgements={**stored, **context.judgements})


def _story_context(
    room: Newsroom, session: Session, draft: Draft, content: DraftContent, story_id: int
) -> CheckContext:
    if brief := brief_of(session, content, story_id):
        context = CheckContext.of_brief(brief, room.preferences())
    else:  # research failed and the editor writes by hand: the feeds' own text is the source
        articles = screening.material(session, story_id).articles
        source = "\n\n".join(f"{a.title}\n\n{a.text}\n\n{a.outlet}" for a in articles)
        context = CheckContext.of_text(source, room.preferences())
    context = replace(context, today=room.today(context.preferences))
    return replace(context, judgements=verdicts.judgements(session, draft.id, context.source_hash))


def with_judgements(
    context: CheckContext, said: Mapping[int | None, Mapping[str, Judgement]]
) -> CheckContext:
    """`said` has a round-up's verdicts by story, and any others under None."""
    if isinstance(context, RoundUpContext):
        stories = {
            id_: with_judgements(story, {None: said.get(id_, {})})
            for id_, story in context.stories.items()
        }
        context = replace(context, stories=stories)
    return replace(context, judgements={**context.judgements, **said.get(None, {})})


def check_parts(content: DraftContent, context: CheckContext) -> dict[Part, CheckResult]:
    if isinstance(context, RoundUpContext):
        of_caption = partial(round_ups.check_caption, context=context)
        of_pictures = partial(round_ups.check_slides, context=context)
    else:
        of_caption = partial(check_caption, context=context)
        of_pictures = partial(check_pictures, context_of=lambda _: context)
    results = {
        part: of_caption(content.caption(platform), platform)
        for part, platform in PLATFORM_OF.items()
        if content.caption(platform)
    }
    if specs := [card.spec for card in content.pictures]:
        results[Part.IMAGE] = of_pictures(specs)
    return results
