"""The editor agent's stage. It can send a caption back to its writer; it never approves."""

from functools import partial

from sqlalchemy.orm import Session

from agents import editor
from core.checks import CheckContext, check_caption
from core.contracts.captions import EditorReport, EditorRequest
from core.contracts.drafts import PLATFORM_OF
from core.contracts.work import Stage
from core.messages import WartaError
from core.text.hashing import digest
from pipeline.stages import scheduling
from pipeline.stages.work import DraftWork, Outcome
from pipeline.store.reviews import Report
from pipeline.store.tasks import Task

MAX_DRAFTS = 3


def perform(work: DraftWork) -> Outcome:
    part, brief = work.order.caption, work.brief
    assert part and brief, "a caption stage starts this one, and names its part"
    platform = PLATFORM_OF[part]
    caption = work.content.caption(platform)
    check = check_caption(caption, platform, CheckContext.of_brief(brief, work.preferences))
    request = EditorRequest.of_brief(platform, caption, brief, work.preferences, check.findings)
    try:
        if (writer := work.writer("editor")) is None:  # switched off since the caption was written
            return Outcome(None, work.carry_on)
        report = work.once(
            request, writer, EditorReport, lambda: editor.run(request, writer, work.log_attempt)
        )
    except WartaError as error:
        # The caption stands without a report, and the card need not wait for one.
        return Outcome(None, partial(_carry_on_once, work), error)

    def save(session: Session) -> None:
        draft = work.locked(session)
        session.merge(
            Report(draft_id=draft.id, part=part, caption_hash=digest(caption), report=report)
        )
        taken_over = work.is_taken_over(session, draft, part)
        if report.verdict != "REWORK" or work.order.round >= MAX_DRAFTS or taken_over:
            work.carry_on(session)
            return
        again = {"caption": None, "feedback": report.feedback, "round": work.order.round + 1}
        order = work.order.model_copy(update=again)
        scheduling.add(work.room, session, work.task.run_id, Stage(part), order, draft)

    return Outcome(report, save)


def _carry_on_once(work: DraftWork, session: Session) -> None:
    work.carry_on(session)
    # A retry of this task must not make the card again.
    session.get_one(Task, work.task.id).order = work.order.model_copy(update={"then": frozenset()})
