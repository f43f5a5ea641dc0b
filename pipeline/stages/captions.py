"""The stage that writes one platform's caption."""

from collections.abc import Callable
from dataclasses import replace
from decimal import Decimal
from functools import partial

from sqlalchemy.orm import Session

import agents.caption
from core.card.labels import labelled, without_ai_label
from core.checks import CheckContext, check_caption
from core.checks.fixed_hashtags import with_fixed_hashtags
from core.contracts.base import PLATFORM_OF, Part, Platform
from core.contracts.captions import MAX_EXAMPLES, Caption, CaptionRequest
from core.contracts.drafts import DraftContent
from core.contracts.models import Writer
from core.contracts.research import ResearchBrief
from core.draft_rules import with_value
from core.messages import WartaError, msg
from core.platforms.table import RULES
from pipeline.drafts.checks import has_fact_checker
from pipeline.drafts.revisions import queue_fact_check
from pipeline.news import screening
from pipeline.stages import editor
from pipeline.stages.work import BUILT_IN, DraftWork, Outcome
from pipeline.store import approved_captions
from pipeline.store.reviews import KeptText

Write = Callable[[DraftWork, Platform, Writer | None, bool], Caption]


def _write(work: DraftWork, platform: Platform, writer: Writer | None, is_read: bool) -> Caption:
    if work.brief is None:
        raise WartaError(msg("There are no researched facts to write from. Rerun Research."))
    rules = RULES[platform]
    # A model is not sent back for a rule's guess where the fact-checker will read its text.
    context = CheckContext.of_brief(work.brief, work.preferences)
    context = replace(context, guesses=not is_read, today=work.today)
    request = request_for(work, platform, work.brief, context.rate, work.story_ids[0])
    check = partial(check_caption, platform=platform, context=context)
    finish = partial(with_fixed_hashtags, platform=platform, preferences=work.preferences)
    write = partial(agents.caption.run, platform, request, check, writer, work.log_attempt, finish)
    return work.once(
        (request, work.preferences.fixed_hashtags), writer, rules.caption_contract, write
    )


def perform(work: DraftWork, write: Write = _write) -> Outcome:
    part = Part(work.task.stage)
    platform = PLATFORM_OF[part]
    writer = work.writer(RULES[platform].agent)
    author = writer.model if writer else BUILT_IN
    is_read = writer is not None and has_fact_checker(work.room)
    caption = write(work, platform, writer, is_read)

    def rewritten(content: DraftContent) -> DraftContent:
        text = labelled(caption.text, content.ai_art, work.preferences.language)
        return with_value(content, part, text)

    def save(session: Session) -> None:
        if work.is_taken_over(session, part):
            kept = KeptText(
                draft_id=work.draft.id,
                part=part,
                text=caption.text,
                author=author,
                at=work.room.now(),
            )
            session.add(kept)
        else:
            work.put(session, part, rewritten, author=author, notes=caption.notes)
            if is_read and not caption.handed_over:
                editor.follow_caption(work, session, part)
                return
            if has_fact_checker(work.room):
                queue_fact_check(work.room, session, work.locked(session))
        work.carry_on(session)

    def set_aside(session: Session) -> None:
        work.set_aside(session, part, caption.text, author, caption.notes)

    return Outcome(caption, save, set_aside=set_aside)


def request_for(
    work: DraftWork, platform: Platform, brief: ResearchBrief, rate: Decimal | None, story_id: int
) -> CaptionRequest:
    with work.room.db.read() as session:
        story = screening.material(session, story_id)
        approved = approved_captions.approved_captions(session, platform, MAX_EXAMPLES)
    return CaptionRequest.of_brief(
        story.title if work.content.is_round_up else work.draft.title,
        brief,
        work.preferences,
        approved=[without_ai_label(caption) for caption in approved],
        follow_up=story.follows is not None,
        changes=story.changes,
        previous=without_ai_label(work.content.caption(platform)),
        instruction=work.order.instruction,
        feedback=work.order.feedback,
        today=work.today,
        rate=rate,
    )
