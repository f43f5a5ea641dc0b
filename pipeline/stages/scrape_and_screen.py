"""The two stages that work on a whole run: scraping, then screening."""

from sqlalchemy.orm import Session

from core.contracts.base import Stage
from core.contracts.items import FetchOrder, Harvest
from core.messages import Outage, WartaError, msg
from core.round_ups.wording import FEWEST_STORIES
from pipeline.news import collecting, screening
from pipeline.stages import carousels, scheduling
from pipeline.stages.round_ups.starting import draft_round_up
from pipeline.stages.work import Outcome, Work
from pipeline.store import sealed_orders, sources


def scrape(work: Work) -> Outcome:
    fetch = sealed_orders.opened(work.order, work.room.vault).fetch or FetchOrder()
    work.admit(fetch)
    harvest = collecting.collect(work.room, fetch, work.progress)

    def save(session: Session) -> None:
        # A link that gives many items was a feed, and nobody has chosen any one of them.
        if fetch.text or (fetch.link and len(harvest.seen_ids) == 1):
            screening.mark_pasted(session, harvest.seen_ids, work.room.now())
        among = None if fetch.is_everything else harvest.seen_ids
        order = work.order.model_copy(update={"fetch": None, "salt": "", "item_ids": among})
        scheduling.add(work.room, session, work.task.run_id, Stage.SCREEN, order)

    # Failing sources back off, and so fall due in polls of their own.
    others_work = fetch.source_ids is not None and _any_source_works(work)
    failure = None if others_work else _total_failure(harvest)
    return Outcome(harvest, save, failure, produced=len(harvest.new_ids))


def _any_source_works(work: Work) -> bool:
    with work.room.db.read() as session:
        return any(source.enabled and not source.error for source in sources.every(session))


def _total_failure(harvest: Harvest) -> WartaError | None:
    """One source failing is that source's trouble; all of them failing is the stage's."""
    failures = harvest.failures
    if harvest.seen_ids or not failures or len(failures) < harvest.source_count:
        return None
    first = msg("{name}: {problem}", name=failures[0].name, problem=failures[0].message)
    if len(failures) == 1:
        return WartaError(first)
    return Outage(msg("No source could be read. {first}", first=first))


def _too_few() -> WartaError:
    return WartaError(msg("A round-up needs two stories, and these sources gave fewer."))


def screen(work: Work) -> Outcome:
    room, order = work.room, work.order
    work.admit(order)
    unconnected = None
    try:
        writer = work.writer("screening")
    except WartaError as error:
        writer, unconnected = None, error
    screened = screening.screen_new(room, writer, work.log_attempt, again=order.again)
    top = screening.top_stories(room, order.draft_top, order.item_ids) if order.draft_top else []
    too_few = _too_few() if order.round_up and len(top) < FEWEST_STORIES else None

    def save(session: Session) -> None:
        if order.round_up:
            if not too_few:
                draft_round_up(room, session, top, scheduling.AUTOMATIC, work.task.run_id)
            return
        for story_id in top:
            draft = scheduling.draft_story(
                room, session, work.task.run_id, story_id, carousel=order.carousel
            )
            if order.carousel:
                carousels.switch_if_waiting(room, session, draft.id)

    failure = too_few or (Outage(screened.error) if screened.error else unconnected)
    return Outcome({**dict(screened), "drafted": top}, save, failure, produced=screened.items)
