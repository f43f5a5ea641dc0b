"""The editor agent's stage, which checks facts too. It can send a part back; it never approves.

A new card is made before its caption is read, so that one call covers both.
"""

from collections.abc import Collection, Mapping

from sqlalchemy.orm import Session

from agents import editor, fact_check
from core.checks import card_texts
from core.contracts.base import PLATFORM_OF, Part, Stage
from core.contracts.captions import EditorReading, EditorReport, EditorRequest
from core.contracts.checks import FactCheckRequest
from core.contracts.drafts import DraftContent
from core.contracts.models import Writer
from core.draft_rules import MADE_FROM
from core.text.hashing import digest
from pipeline.drafts import fact_checks
from pipeline.drafts.checks import check_parts, has_fact_checker, with_judgements
from pipeline.drafts.fact_checks import CheckedDraft
from pipeline.drafts.side_by_side import side_by_side
from pipeline.stages import scheduling
from pipeline.stages.work import DraftWork, Outcome
from pipeline.store import drafts, reviews, tasks
from pipeline.store.reviews import EditorReportRow

MAX_DRAFTS = 3

_Faults = dict[
    Part, dict[int | None, list[str]]
]  # by story in a round-up, and otherwise under None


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
    whole = fact_checks.read(work.room, work.draft.id)
    wanted = (None, *work.wanted_stories)
    shares = {id_: share for id_, share in whole.by_source().items() if id_ in wanted}
    # A fault that the writer has kept is asked about again: the words around it have changed.
    requests = {
        id_: share.request([s for s in share.statements(parts) if s.is_fault or not s.settled])
        for id_, share in shares.items()
    }
    with work.room.db.write() as session:
        for id_, share in shares.items():
            share.mark_asked(session, requests[id_].statements)
    said, failures = side_by_side(
        lambda id_: _read(work, part, shares[id_], requests[id_], writer), shares
    )
    reports = {id_: each.report for id_, each in said.items() if each.report}
    report = EditorReport.lowest(reports.values()) if reports and not failures else None

    def record(session: Session) -> None:
        for id_, each in said.items():
            shares[id_].record(session, each.judgements)
        for id_, error in failures.items():
            shares[id_].record_failure(session, requests[id_].statements, error.message)

    if failures:

        def give_up(session: Session) -> None:
            record(session)
            work.carry_on(session)

        return Outcome(None, give_up, next(iter(failures.values())), set_aside=record)
    faults = _faults(whole, said, parts)
    for id_, each in reports.items():
        if each.verdict == "REWORK":
            faults.setdefault(part, {}).setdefault(id_, []).append(each.feedback)

    def save(session: Session) -> None:
        record(session)
        if report:
            caption_hash = digest(whole.content.caption(PLATFORM_OF[part]))
            session.merge(
                EditorReportRow(
                    draft_id=work.draft.id, part=part, caption_hash=caption_hash, report=report
                )
            )
        _send_back(work, session, faults)

    return Outcome(report, save, set_aside=record)


def _faults(
    whole: CheckedDraft, said: Mapping[int | None, EditorReading], parts: Collection[Part]
) -> _Faults:
    """What the checks find once these verdicts are in, and a writer could mend."""
    context = with_judgements(whole.context, {id_: each.judgements for id_, each in said.items()})
    faults: _Faults = {}
    for part, result in check_parts(whole.content, context).items():
        for error in result.errors if part in parts else ():
            # No writer made a round-up's opener.
            if error.overridable and (error.story_id or not whole.content.is_round_up):
                notes = faults.setdefault(part, {}).setdefault(error.story_id, [])
                notes.append(f"{error.message} {error.quote}")
    return faults


def _read(
    work: DraftWork, part: Part, reading: CheckedDraft, facts: FactCheckRequest, writer: Writer
) -> EditorReading:
    context, log = reading.context, work.log_attempt
    caption = reading.content.caption(PLATFORM_OF[part]) if part in PLATFORM_OF else ""
    if not (caption and context.brief):
        judgements = fact_check.run(facts, context, writer, log) if facts.statements else {}
        return EditorReading(judgements=judgements)
    platform = PLATFORM_OF[part]
    # The rules' guesses at meaning would only sway a reader who has the articles.
    checks = [each for each in reading.results[part].findings if each.layer != "content"]
    request = EditorRequest.of_brief(
        platform, caption, context.brief, work.preferences, checks, work.today
    ).model_copy(update={"in_round_up": work.content.is_round_up})
    others = {name: text for name, text in facts.posts.items() if text != caption}
    facts = facts.model_copy(update={"posts": others})
    return work.once(
        (request, facts, context.source_hash),
        writer,
        EditorReading,
        lambda: editor.run(request, facts, context, writer, log),
    )


def _send_back(work: DraftWork, session: Session, faults: _Faults) -> None:
    draft = work.locked(session)
    busy = {task.part for task in tasks.still_open(session, draft.id)}
    parts = [p for p in faults if p not in busy and not work.is_taken_over(session, p)]
    if not parts or work.order.round >= MAX_DRAFTS:
        work.carry_on(session)
        return
    first, *rest = sorted(parts, key=list(Part).index)  # a faulty card waits for its new caption
    feedback = {id_: "\n".join(notes) for id_, notes in faults[first].items()}
    faulty = {id_: feedback.get(id_, "") for part in parts for id_ in faults[part] if id_}
    again = {
        "feedback": feedback.get(None, ""),
        "only": faulty or None,
        "round": work.order.round + 1,
        "base_revision": draft.revision,
    }
    _start(work, session, Stage(first), then=work.order.then.union(rest), together=False, **again)


def _start(work: DraftWork, session: Session, stage: Stage, **changes: object) -> None:
    waiting = work.order.then - {stage.value}
    only = work.order.only and dict.fromkeys(work.order.only, "")
    order = work.order.model_copy(
        update={"caption": None, "feedback": "", "only": only, "then": waiting} | changes
    )
    scheduling.add(work.room, session, work.task.run_id, stage, order, work.locked(session))
