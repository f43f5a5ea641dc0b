"""A draft's parts, set against its sources and the verdicts that are in."""

from dataclasses import replace

from sqlalchemy.orm import Session

from core.checks import CheckContext, check_caption, check_pictures
from core.contracts.base import PLATFORM_OF, Part
from core.contracts.checks import CheckResult
from core.contracts.drafts import DraftContent, DraftKind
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
    if brief := brief_of(session, drafts.content(session, draft)):
        context = CheckContext.of_brief(brief, room.preferences())
    else:  # research failed and the editor writes by hand: the feeds' own text is the source
        articles = screening.articles_of(session, draft)
        source = "\n\n".join(f"{a.title}\n\n{a.text}\n\n{a.outlet}" for a in articles)
        context = CheckContext.of_text(source, room.preferences())
    context = replace(context, today=room.today(context.preferences))
    return replace(context, judgements=verdicts.judgements(session, draft.id, context.source_hash))


def check_parts(content: DraftContent, context: CheckContext) -> dict[Part, CheckResult]:
    results = {
        part: check_caption(content.caption(platform), platform, context)
        for part, platform in PLATFORM_OF.items()
        if content.caption(platform)
    }
    if specs := [card.spec for card in content.pictures]:
        results[Part.IMAGE] = check_pictures(specs, lambda _: context)
    return results
