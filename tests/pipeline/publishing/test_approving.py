from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime, time, timedelta

import pytest
from sqlalchemy import func, select
from sqlalchemy.exc import IntegrityError

from core.contracts.changes import Change, Relation
from core.messages import WartaError
from pipeline.desk import approvals, delivery_actions, pause, published
from pipeline.monitoring import health, overtaken_posts
from pipeline.publishing import dispatch
from pipeline.store import deliveries, drafts, ledger
from pipeline.store.delivery_tables import Approval
from pipeline.store.stories import Story
from tests.pipeline.publishing.conftest import IG, Desk, X
from tests.standins.server import Reply
from tests.standins.x import problem
from tests.support.rooms import on_both_databases
from tests.support.seeding import (
    ALT_TEXT,
    CAPTION,
    CREDIT,
    FIRST,
    SECOND,
    SINGLE,
    SOURCE_URL,
    THREAD,
    jpeg,
    prefer,
    seed,
)

pytestmark = on_both_databases


def spent(room):
    with room.db.read() as session:
        return round(ledger.dollars_since(session, datetime(2000, 1, 1, tzinfo=UTC)), 3)


def deny(desk, draft):
    now = desk.clock()
    story = Story(title="Denial", summary="", updated_at=now, changed_at=now, novelty="follow_up")
    story.related_id = desk.draft(draft).story_id
    story.change = Change(relation=Relation.DENIAL, words="It was denied.")
    with desk.room.db.write() as session:
        session.add(story)


def test_the_whole_post_is_what_was_previewed_whatever_changes_later(desk, x, ig):
    prefer(desk.room, x_source_link=True)
    label = "\nIlustrasi AI"
    draft = seed(desk.room, THREAD + label, CAPTION + label, ai_art=True)
    plans = approvals.plan(desk.room, draft)
    desk.approve(draft)
    prefer(desk.room, x_source_link=False, x_attach_card=False, x_premium=True)
    desk.work()
    assert x.texts == plans[X].parcel.parts == [FIRST, f"{SECOND}{label}\n{SOURCE_URL}"]
    assert ig.texts == plans[IG].parcel.parts
    for post in (x.posts[0], ig.posts[0]):
        assert (post.image, post.alt_text, post.ai) == (jpeg(), ALT_TEXT, True)
    assert (x.posts[1].image, x.posts[1].ai, x.posts[1].parent) == (None, False, x.posts[0].id)
    assert (plans[X].price, spent(desk.room)) == (0.22, x.bill)
    assert [(d.approver, d.revision) for d in published.entry(desk.room, draft).deliveries] == [
        ("Ana", 1)
    ] * 2


def test_the_card_can_be_left_off_x(desk, x):
    prefer(desk.room, x_attach_card=False)
    desk.publish(X)
    assert (x.posts[0].image, x.calls["upload"]) == (None, 0)


def test_many_presses_at_once_and_afterwards_post_once(desk, x, ig):
    draft = seed(desk.room)
    with ThreadPoolExecutor(6) as tabs:
        started = list(tabs.map(lambda _: desk.approve(draft), range(6)))
    assert sorted(started) == [[]] * 5 + [[X, IG]]
    desk.work()
    assert desk.approve(draft) == []
    assert (x.texts, ig.texts) == ([SINGLE], [CAPTION])


def test_the_database_itself_refuses_a_second_delivery(desk, x):
    x.fail("post", problem(402), after=1)
    draft = desk.publish(X, x=THREAD)
    with pytest.raises(IntegrityError), desk.room.db.write() as session:
        [first] = deliveries.current(session, draft)
        dispatch.add(
            session, drafts.get(session, draft), first.approval, X, first.parcel, account=None
        )


def test_a_stale_or_blocked_approval_leaves_nothing_behind(desk):
    draft = seed(desk.room)
    desk.edit(draft, IG, f"{CAPTION} #a #b #c #d #e")
    with pytest.raises(approvals.StaleApproval):
        approvals.approve(desk.room, draft, 1, "Ana", [X])
    with pytest.raises(approvals.Blocked, match="hashtags"):
        desk.approve(draft)
    with pytest.raises(WartaError, match="has passed"):
        desk.approve(draft, X, when=desk.clock() - timedelta(hours=1))
    with desk.room.db.read() as session:
        assert session.scalar(select(func.count(Approval.id))) == 0
    assert desk.approve(draft, X) == [X]


def test_the_cost_is_reserved_at_approval_and_freed_if_nothing_goes_out(desk, x):
    prefer(desk.room, daily_cap=0.03)
    first, second = seed(desk.room), seed(desk.room)
    desk.approve(first, X, when=desk.clock() + timedelta(hours=1))
    with pytest.raises(approvals.Blocked, match="cap"):
        desk.approve(second, X)
    delivery_actions.cancel(desk.room, desk.sent(first).id, "Ana")
    desk.approve(second, X)
    prefer(desk.room, daily_cap=0)
    desk.work()
    assert (x.texts, spent(desk.room)) == ([SINGLE], x.bill)


def test_with_no_account_it_goes_to_the_outbox_and_can_still_be_edited(make_room, clock):
    desk = Desk(make_room(), clock)
    draft = desk.publish()
    assert desk.approve(draft) == []
    desk.edit(draft, X, f"Baru: {SINGLE}")
    assert desk.draft(draft).state == "ready"
    desk.approve(draft)
    desk.work()
    assert (desk.draft(draft).state, spent(desk.room)) == ("outbox", 0)
    outbox = desk.room.home / "outbox"
    assert (outbox / f"draft-{draft}-revision-2-x.txt").read_text() == f"Baru: {SINGLE}"
    assert (outbox / f"draft-{draft}-revision-2-instagram.jpg").read_bytes() == jpeg()
    delivery_actions.mark_live(desk.room, desk.sent(draft).id, "Ana")
    assert (desk.sent(draft).state, desk.sent(draft).marked_by) == ("posted", "Ana")


def test_sample_news_never_reaches_an_account(desk, x, ig):
    assert desk.draft(desk.publish(sample=True)).state == "outbox"
    assert x.requests == ig.requests == []


def test_a_slot_goes_out_at_nine_local_time_across_a_clock_change(desk, x):
    prefer(desk.room, timezone="Europe/Berlin", slots=[time(9)])
    desk.clock.set(datetime(2027, 3, 27, 6, tzinfo=UTC))
    for text in (SINGLE, f"Lagi: {SINGLE}"):
        desk.approve(seed(desk.room, text), X, when=approvals.next_slot(desk.room))
    for count, due in enumerate([datetime(2027, 3, 27, 8), datetime(2027, 3, 28, 7)]):  # noqa: DTZ001
        desk.clock.set(due.replace(tzinfo=UTC) - timedelta(minutes=1))
        desk.work()
        assert len(x.posts) == count
        desk.clock.advance(minutes=1)
        desk.work()
        assert len(x.posts) == count + 1


def test_an_edit_withdraws_a_schedule_and_the_card(desk, x, ig):
    draft = seed(desk.room)
    desk.approve(draft, when=desk.clock() + timedelta(hours=1))
    desk.edit(draft, X, f"Baru: {SINGLE}")
    desk.clock.advance(hours=1)
    desk.work()
    assert (desk.draft(draft).state, x.requests, ig.requests) == ("ready", [], [])
    assert "withdrawn" in str(desk.sent(draft, IG).error)
    with desk.room.db.read() as session:
        assert deliveries.approved_card(session, desk.sent(draft, IG).card_name) is None


def test_six_hours_late_is_held_until_it_is_approved_again(desk, x, ig):
    draft = seed(desk.room)
    desk.approve(draft, when=desk.clock() + timedelta(hours=1))
    desk.clock.advance(hours=7)
    desk.work()
    assert (desk.draft(draft).state, x.requests, ig.requests) == ("held", [], [])
    assert "30 minutes late" in desk.notices()[0]
    delivery_actions.reschedule(
        desk.room, desk.sent(draft, IG).id, desk.clock() + timedelta(hours=1), "Ana"
    )
    assert desk.approve(draft) == [X]
    desk.work()
    assert (x.texts, ig.texts) == ([SINGLE], [])
    desk.clock.advance(hours=1)
    desk.work()
    assert (ig.texts, spent(desk.room)) == ([CAPTION], x.bill)


def test_a_denial_of_a_scheduled_post_is_told_once_and_before_its_time(desk):
    def concerns():
        return [str(c.message) for c in health.assess(desk.room).concerns if c.page == "published"]

    denied, other = seed(desk.room), seed(desk.room, title="Mossgate")
    for draft in (denied, other):
        desk.approve(draft, when=desk.clock() + timedelta(hours=5))
    desk.clock.advance(minutes=1)
    deny(desk, denied)
    for _ in range(2):
        overtaken_posts.warn_of_holds(desk.room)
    [notice] = desk.notices()
    assert all(words in notice for words in ("Ashen Tide", "will be held", "It was denied."))
    assert concerns() == [notice]
    for platform in (X, IG):
        delivery_actions.cancel(desk.room, desk.sent(denied, platform).id, "Ana")
    assert concerns() == []


def test_a_denial_or_the_event_itself_holds_a_scheduled_post(desk, x):
    desk.clock.set(datetime(2027, 2, 12, 0, tzinfo=UTC))
    denied = seed(desk.room)
    overtaken = seed(desk.room, f"Ashen Tide rilis 12 Februari 2027 pukul 09.00 WIB. {CREDIT}")
    for draft in (denied, overtaken):
        desk.approve(draft, X, when=datetime(2027, 2, 12, 10))  # noqa: DTZ001
    deny(desk, denied)
    notes = {entry.draft_id: entry.posts[0].note for entry in published.scheduled(desk.room)}
    assert "will be held" in str(notes[denied]) and "It was denied." in str(notes[denied])
    assert notes[overtaken] is None
    desk.clock.advance(hours=3, seconds=1)
    desk.work()
    assert x.requests == []
    assert "It was denied." in str(desk.sent(denied).error)
    assert "has begun" in str(desk.sent(overtaken).error)
    for draft in (denied, overtaken):
        delivery_actions.send(desk.room, desk.sent(draft).id, "Ana")
    desk.work()
    assert len(x.posts) == 2


def test_a_retry_or_a_new_time_waves_through_no_news_that_the_editor_was_not_shown(desk, x):
    desk.clock.set(datetime(2027, 2, 12, 0, tzinfo=UTC))
    x.fail("post", problem(402))
    x.fail("post", problem(402))
    failed = desk.publish(X)
    begun = desk.publish(X, x=f"Ashen Tide rilis 12 Februari 2027 pukul 09.00 WIB. {CREDIT}")
    late, moved = seed(desk.room), seed(desk.room)
    desk.approve(late, X)
    desk.approve(moved, X, when=desk.clock() + timedelta(hours=5))
    desk.clock.advance(hours=3)
    desk.work()
    for draft in (failed, late, moved):
        deny(desk, draft)

    for draft in (failed, late, begun):
        delivery_actions.send(desk.room, desk.sent(draft).id, "Ana")
    delivery_actions.reschedule(desk.room, desk.sent(moved).id, desk.clock(), "Ana")
    desk.work()
    assert x.texts == []
    assert all("It was denied." in str(desk.sent(each).error) for each in (failed, late, moved))
    assert "has begun" in str(desk.sent(begun).error)


def test_lifting_the_pause_sends_only_what_is_still_in_time(desk, x):
    pause.pause(desk.room, "Ana")
    late = desk.publish(X, x=THREAD)
    desk.clock.advance(minutes=31)
    fresh = desk.publish(X)
    assert str(desk.sent(fresh).error) == "Publishing is paused."
    pause.resume(desk.room, "Ana")
    desk.work()
    assert (x.texts, desk.sent(late).state) == ([SINGLE], "held")


INTERRUPTIONS = {
    "edit": lambda desk, draft: desk.edit(draft, X, f"Baru: {SINGLE}"),
    "cancel": lambda desk, draft: delivery_actions.cancel(desk.room, desk.sent(draft).id, "Bo"),
    "pause": lambda desk, draft: pause.pause(desk.room, "Bo"),
}


@pytest.mark.parametrize("name", INTERRUPTIONS)
def test_whichever_lands_first_wins_visibly(desk, x, name):
    refusals = []

    def interrupt(draft, reply):
        try:
            INTERRUPTIONS[name](desk, draft)
        except WartaError as error:
            refusals.append(error)
        return reply

    early = seed(desk.room)
    x.fail("alt_text", lambda: interrupt(early, Reply({"data": {}})), stored=True)
    desk.approve(early, X)
    desk.work()
    assert (x.texts, refusals) == ([], [])
    assert desk.sent(early).state == ("held" if name == "pause" else "cancelled")

    if name == "pause":
        delivery_actions.cancel(desk.room, desk.sent(early).id, "Bo")
        pause.resume(desk.room, "Bo")
    late = seed(desk.room)
    x.fail("post", lambda: interrupt(late, Reply({"data": {"id": "7"}}, 201)), stored=True)
    desk.approve(late, X)
    desk.work()
    assert (x.texts, desk.sent(late).state) == ([SINGLE], "posted")
    assert len(refusals) == (name != "pause")


def test_the_claim_checks_owner_approval_pause_and_lateness(desk):
    draft = seed(desk.room)
    desk.approve(draft, X)

    def claims(owner="me", minutes=0, withdrawn=False):
        with desk.room.db.read() as session:  # never committed
            [delivery] = deliveries.current(session, draft)
            delivery.owner, delivery.withdrawn = owner, withdrawn
            now = desk.clock() + timedelta(minutes=minutes)
            limit = now - timedelta(minutes=30)
            return [deliveries.claim(session, delivery, "me", now, limit) for _ in range(2)]

    assert claims() == [True, False]
    assert claims(owner="you") == claims(minutes=31) == claims(withdrawn=True) == [False, False]
    pause.pause(desk.room, "Ana")
    assert claims() == [False, False]
