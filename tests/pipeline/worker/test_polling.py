import pytest

from core.contracts.base import Stage
from core.contracts.drafts import DraftState
from core.contracts.items import FetchOrder
from pipeline.desk import drafts, health, review, runs, sources
from pipeline.worker import polling
from tests.support.line import begin, drain, feed_of, prefer, step
from tests.support.rooms import on_both_databases, wait_for

pytestmark = on_both_databases


@pytest.fixture
def room(make_room, sites):
    room = make_room(poll_minutes=15, chore_seconds=1, queue_limit=2)
    sources.add(room, feed_of(sites, 4), "editor")
    return room


def test_with_no_browser_open_the_top_stories_reach_the_gate_and_no_further(room, workers, clock):
    prefer(room, draft_ahead=2)
    clock.advance(minutes=16)
    workers(room)
    wait_for(lambda: [line.state for line in drafts.queue(room)] == [DraftState.READY] * 2)
    assert all(drafts.view(room, line.id).deliveries == [] for line in drafts.queue(room))


def test_a_source_is_polled_once_an_interval(room, clock):
    for expected in ([Stage.SCRAPE, Stage.SCREEN], []):
        clock.advance(minutes=16 if expected else 5)
        polling.poll_sources(room)
        polling.poll_sources(room)
        assert drain(room) == expected


def test_drafting_ahead_yields_to_a_full_pile_and_resumes_by_itself(room):
    prefer(room, draft_ahead=3, review_limit=1)
    runs.fetch(room, FetchOrder(), "editor")
    drain(room)
    for expected in (1, 2, 3):
        polling.draft_ahead(room)
        drain(room)
        polling.draft_ahead(room)
        assert len(drafts.recent(room)) == expected
        assert "waiting for review" in str(health.assess(room).held_back)
        review.discard(room, drafts.queue(room)[0].id, "editor")


def test_polling_yields_to_a_full_queue_and_resumes_by_itself(room, sites, clock):
    for number in (10, 11):
        begin(room, sites, first=number, path=f"/other-{number}")
        step(room, Stage.SCRAPE)
    clock.advance(minutes=16)
    polling.poll_sources(room)
    assert Stage.SCRAPE not in drain(room)
    polling.poll_sources(room)
    assert Stage.SCRAPE in drain(room)


def test_dead_feeds_that_are_polled_alone_are_no_outage(room, sites):
    for path in ("/a", "/b"):
        sources.add(room, feed_of(sites, 1, path=path), "editor")
        sites.fail(path)
    run_id = runs.fetch(room, FetchOrder(source_ids=[2, 3]), "editor")
    drain(room)
    assert (runs.state(room, run_id).state, len(runs.harvest(room, run_id).failures)) == ("done", 2)
