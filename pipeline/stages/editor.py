"""The editor agent's stage, which checks facts too. It can send a part back; it never approves.

A new card is made before its caption is read, so that one call covers both.
"""

from dataclasses import replace
from functools import partial

from sqlalchemy.orm import Session

from agents import editor, fact_check
from core.checks import card_texts
from core.contracts.base import PLATFORM_OF, Part, Stage
from core.contracts.captions import EditorReading, EditorRequest
from core.contracts.checks import FactCheckRequest
from core.contracts.drafts import DraftContent
from core.contracts.models import Writer
from core.draft_rules import MADE_FROM
from core.messages import WartaError
from core.text.hashing import digest
from pipeline.drafts import fact_checks
from pipeline.drafts.checks import check_parts, has_fact_checker
from pipeline.drafts.fact_checks import CheckedDraft
from pipeline.stages import scheduling
from pipeline.stages.work import DraftWork, Outcome
from pipeline.store import drafts, reviews, tasks
from pipeline.store.reviews import EditorReportRow

MAX_DRAFTS = 3


def follow_caption(work: DraftWork, session: Session, part: Part) -> None:
    if Part.IMAGE not in work.order.then:
        _start(work, session, Stage.EDITOR, caption=part, together=work.order.together)
    else:
        _start(work, session, Stage.IMAGE, together=True, generate_art=None)


def follow_card(work: DraftWork, session: Session) -> None:
    """Its caption is read even if the card failed."""
    if work.is_approved(session) or not has_fact_checker(work.room):
        return
    part, draft = MADE_FROM[Part.IMAGE], work.locked(session)
    busy = {task.part for task in tasks.still_open(session, draft.id)}
    was_read = reviews.report_on(session, draft.id, part, work.content.caption(PLATFORM_OF[part]))
    taken_over = part in busy or work.is_taken_over(session, part)
    if work.order.together and not (was_read or taken_over):
        _start(work, session, Stage.EDITOR, caption=part)
    elif _has_new_words(work, drafts.content(session, draft)):
        _start(work, session, Stage.EDITOR, caption=Part.IMAGE)


def _has_new_words(work: DraftWork, content: DraftContent) -> bool:
    before, after = (
        [card_texts(c.spec) for c in each.pictures] for each in (work.content, content)
    )
    return before != after and Part.IMAGE not in content.hand_edited


def perform(work: DraftWork) -> Outcome:
    part = work.order.caption
    assert part, "the stage that starts this one names its part"
    if (writer := work.writer("editor")) is None:  # switched off since the part was written
        return Outcome(None, work.carry_on)
    parts = {part, Part.IMAGE} if work.order.together else {part}
    reading = fact_checks.read(work.room, work.draft.id)
    # A fault that the writer has kept is asked about again: the words around it have changed.
    request = reading.request([s for s in reading.statements(parts) if s.is_fault or not s.settled])
    with work.room.db.write() as session:
        reading.mark_asked(session, request.statements)
    try:
        said = _read(work, part, reading, request, writer)
    except WartaError as error:
        cause = error.message

        def give_up(session: Session) -> None:
            reading.record_failure(session, request.statements, cause)
            work.carry_on(session)

        return Outcome(None, give_up, error)
    context = replace(reading.context, judgements={**reading.context.judgements, **said.judgements})
    faults = {
        each: [f"{error.message} {error.quote}" for error in result.errors if error.overridable]
        for each, result in check_parts(reading.content, context).items()
        if each in parts
    }

    def save(session: Session) -> None:
        reading.record(session, said.judgements)
        if report := said.report:
            caption_hash = digest(reading.content.caption(PLATFORM_OF[part]))
            session.merge(
                EditorReportRow(
                    draft_id=work.draft.id, part=part, caption_hash=caption_hash, report=report
                )
            )
            if report.verdict == "REWORK":
                faults.setdefault(part, []).append(report.feedback)
        _send_back(work, session, {each: notes for each, notes in faults.items() if notes})

    return Outcome(said.report, save, set_aside=partial(reading.record, said=said.judgements))


def _read(
    work: DraftWork, part: Part, reading: CheckedDraft, facts: FactCheckRequest, writer: Writer
) -> EditorReading:
    context, log = reading.context, work.log_attempt
    if part not in PLATFORM_OF or part not in reading.results or not work.brief:
        judgements = fact_check.run(facts, context, writer, log) if facts.statements else {}
        return EditorReading(judgements=judgements)
    platform = PLATFORM_OF[part]
    # The rules' guesses at meaning would only sway a reader who has the articles.
    checks = [each for each in reading.results[part].findings if each.layer != "content"]
    caption = reading.content.caption(platform)
    request = EditorRequest.of_brief(
        platform, caption, work.brief, work.preferences, checks, work.today
    )
    others = {name: text for name, text in facts.posts.items() if text != caption}
    facts = facts.model_copy(update={"posts": others})
    return work.once(
        (request, facts, context.source_hash),
        writer,
        EditorReading,
        lambda: editor.run(request, facts, context, writer, log),
    )


def _send_back(work: DraftWork, session: Session, faults: dict[Part, list[str]]) -> None:
    draft = work.locked(session)
    busy = {task.part for task in tasks.still_open(session, draft.id)}
    parts = [p for p in faults if p not in busy and not work.is_taken_over(session, p)]
    if not parts or work.order.round >= MAX_DRAFTS:
        work.carry_on(session)
        return
    first, *rest = sorted(parts, key=list(Part).index)  # a faulty card waits for its new caption
    again = {
        "feedback": "\n".join(faults[first]),
        "round": work.order.round + 1,
        "base_revision": draft.revision,
    }
    _start(work, session, Stage(first), then=work.order.then.union(rest), together=False, **again)


def _start(work: DraftWork, session: Session, stage: Stage, **changes: object) -> None:
    waiting = work.order.then - {stage.value}
    order = work.order.model_copy(
        update={"caption": None, "feedback": "", "then": waiting} | changes
    )
    scheduling.add(work.room, session, work.task.run_id, stage, order, work.locked(session))
