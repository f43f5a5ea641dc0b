"""One platform's caption: an opener, then a paragraph from each story's own writer.

A writer is shown one story's brief, so it has no other story's facts to mix in.
"""

from dataclasses import replace
from functools import partial

import agents.caption
from core.card.labels import without_ai_label
from core.contracts.base import Platform
from core.contracts.captions import Caption
from core.contracts.checks import CheckResult
from core.contracts.models import Writer
from core.messages import WartaError, msg
from core.platforms.table import RULES
from core.round_ups import composing
from core.round_ups.checking import about, check_item
from core.round_ups.context import RoundUpContext
from core.round_ups.wording import one_paragraph
from pipeline.drafts.checks import round_up_context
from pipeline.drafts.side_by_side import side_by_side
from pipeline.stages import captions
from pipeline.stages.round_ups.failures import named
from pipeline.stages.work import DraftWork, Outcome


def perform(work: DraftWork) -> Outcome:
    return captions.perform(work, _write)


def _write(work: DraftWork, platform: Platform, writer: Writer | None, is_read: bool) -> Caption:
    with work.room.db.read() as session:
        context = round_up_context(work.room, session, work.draft, work.content)
    stories = {
        id_: replace(c, judgements={}, guesses=not is_read) for id_, c in context.stories.items()
    }
    context = replace(context, stories=stories)
    previous = without_ai_label(work.content.caption(platform))
    write = partial(_paragraph, work, platform, writer, context, previous)
    kept = {id_: context.told_in(previous, id_, credited=True) for id_ in context.stories}
    wanted = [id_ for id_ in kept if id_ in work.wanted_stories or not kept[id_]]
    written, failures = side_by_side(write, wanted)
    if error := named(work, failures):
        raise error
    paragraphs = kept | {id_: each.text for id_, each in written.items()}
    notes = {
        str(note): note if not each.handed_over else about(context.subjects[id_].title, note)
        for id_, each in written.items()
        for note in each.notes
    }
    return RULES[platform].caption_contract(
        news_ref_title=work.draft.title,
        text=composing.caption(
            list(paragraphs.values()), platform, work.preferences, work.draft.created_at
        ),
        notes=list(notes.values()),
    )


def _paragraph(
    work: DraftWork,
    platform: Platform,
    writer: Writer | None,
    context: RoundUpContext,
    previous: str,
    story_id: int,
) -> Caption:
    story = context.stories[story_id]
    if story.brief is None:
        raise WartaError(msg("There are no researched facts to write from. Rerun Research."))
    rules = RULES[platform]
    room = rules.story_room(len(context.stories), work.preferences)
    request = captions.request_for(work, platform, story.brief, story.rate, story_id).model_copy(
        update={
            "story_room": room,
            "examples": [],  # whole captions would teach it the wrong shape
            "previous": context.told_in(previous, story_id, credited=True),
            "feedback": (work.order.only or {}).get(story_id, ""),
        }
    )

    def check(text: str) -> CheckResult:
        return check_item(one_paragraph(text), platform, context, story_id, room)

    write = partial(
        agents.caption.run, platform, request, check, writer, work.log_attempt, one_paragraph
    )
    return work.once(request, writer, rules.caption_contract, write)
