"""An Instagram Story is a delivery of its own, and follows the feed post."""

import csv
import io
from datetime import timedelta

import pytest
from sqlalchemy.exc import IntegrityError

from core.contracts.publishing import DeliveryKind
from core.messages import WartaError
from pipeline.desk import approvals, corrections, delivery_actions, pause, published, published_csv
from pipeline.publishing import dispatch, lapsed_stories
from pipeline.publishing.pause_reasons import pause_after_restore
from pipeline.store import deliveries
from tests.pipeline.publishing.conftest import IG, X
from tests.standins.instagram import graph_error
from tests.standins.platform import DROP
from tests.support.rooms import on_both_databases
from tests.support.seeding import CAPTION, SINGLE, jpeg, prefer, seed

REFUSAL = graph_error(100, message="Only business accounts can post Stories.")


def add_story(desk, draft, when=None, **more):
    revision = desk.draft(draft).revision
    return approvals.approve(desk.room, draft, revision, "Ana", (), when, story=True, **more)


def stranger(ig):
    """A Story that a colleague posts in the app."""
    return ig.store("", into=ig.stories)


def test_the_previewed_file_goes_out_after_the_feed_post_and_only_if_asked_for(desk, ig):
    desk.publish(ig=f"Lain. {CAPTION}")
    assert ig.stories == []
    draft = seed(desk.room)
    preview = approvals.story_plan(desk.room, draft)
    ig.slow_polls = 2
    assert desk.approve(draft, story=True) == [X, IG, IG]
    assert desk.approve(draft, story=True) == []
    desk.work()
    [story] = ig.stories
    assert (story.images, story.text, story.alt_text) == ((preview.jpeg,), "", "")
    assert story.id > ig.posts[1].id
    entry = published.entry(desk.room, draft)
    assert (entry.state, entry.story.state) == ("published", "posted")
    assert entry.story.live_url.endswith(f"/stories/warta_test/{story.id}/")
    rows = csv.DictReader(io.StringIO(published_csv.export(desk.room).decode("utf-8-sig")))
    assert [row["kind"] for row in rows if row["draft"] == str(draft)] == ["post", "post", "story"]


@on_both_databases
def test_it_can_be_added_to_a_published_draft_once(desk, ig):
    draft = desk.publish()
    assert (add_story(desk, draft), add_story(desk, draft)) == ([IG], [])
    desk.work()
    desk.clock.advance(days=2)
    assert add_story(desk, draft) == []
    assert (len(ig.posts), len(ig.stories)) == (1, 1)
    with pytest.raises(IntegrityError), desk.room.db.write() as session:
        row, first = deliveries.locked(session, desk.story(draft).id)
        kind = DeliveryKind.STORY
        dispatch.add(session, row, first.approval, IG, first.parcel, kind=kind, account=None)


def test_a_story_that_is_not_the_previewed_one_is_not_approved(desk):
    draft = seed(desk.room)
    seen = approvals.story_plan(desk.room, draft).fingerprint
    posts = {p: plan.fingerprint for p, plan in approvals.plan(desk.room, draft).items()}
    with pytest.raises(approvals.StaleApproval):
        approvals.approve(desk.room, draft, 1, "Ana", [IG], shown=posts, story=True)
    prefer(desk.room, accent_colour="#00aa55")
    with pytest.raises(approvals.StaleApproval):
        add_story(desk, draft, shown_story=seen)
    assert published.entry(desk.room, draft).deliveries == []


def test_a_scheduled_story_keeps_its_approved_file_through_a_pause_and_a_new_brand(desk, ig):
    draft = seed(desk.room)
    preview = approvals.story_plan(desk.room, draft).jpeg
    desk.approve(draft, when=desk.clock() + timedelta(hours=2), story=True)
    prefer(desk.room, accent_colour="#00aa55")
    pause.pause(desk.room, "Ana")
    desk.clock.advance(hours=2)
    desk.work()
    assert (desk.story(draft).state, ig.stories) == ("held", [])
    pause.resume(desk.room, "Ana")
    desk.work()
    assert [story.image for story in ig.stories] == [preview]


def test_its_failure_is_named_and_a_retry_leaves_the_feed_post_alone(desk, ig):
    ig.fail("container", REFUSAL, after=1)
    draft = desk.publish(story=True)
    [entry] = published.problems(desk.room)
    assert (entry.story.state, ig.texts) == ("failed", [CAPTION])
    assert desk.notices()[0].startswith("Failed on Instagram Story")
    delivery_actions.send(desk.room, entry.story.id, "Ana")
    desk.work()
    assert (ig.texts, len(ig.stories), desk.draft(draft).state) == ([CAPTION], 1, "published")


@pytest.mark.parametrize("retried", ["post", "story"])
def test_it_is_held_when_the_feed_post_fails_and_follows_it_or_goes_alone(desk, ig, retried):
    ig.fail("container", REFUSAL)
    draft = desk.publish(story=True)
    assert (desk.story(draft).state, ig.stories) == ("held", [])
    chosen = desk.sent(draft, IG) if retried == "post" else desk.story(draft)
    delivery_actions.send(desk.room, chosen.id, "Ana")
    desk.work()
    assert (len(ig.posts), len(ig.stories)) == (retried == "post", 1)


def test_a_live_story_does_not_keep_the_feed_post_from_being_mended(desk, ig):
    draft = seed(desk.room)
    add_story(desk, draft)
    desk.work()
    assert [entry.draft_id for entry in published.history(desk.room).entries] == [draft]
    desk.change_card(draft, jpeg("red"))
    assert desk.approve(draft, IG, story=True) == [IG]
    desk.work()
    assert (ig.posts[0].image, len(ig.stories)) == (jpeg("red"), 1)


@pytest.mark.parametrize("stop", ["edit", "correction", "takedown", "cancel"])
def test_a_waiting_story_is_stopped_as_a_post_would_be(desk, ig, stop):
    draft = desk.publish(IG)
    add_story(desk, draft, desk.clock() + timedelta(hours=1))
    {
        "edit": lambda: desk.edit(draft, X, f"Baru: {SINGLE}"),
        "correction": lambda: corrections.correct(desk.room, draft, "RALAT", "Ana"),
        "takedown": lambda: corrections.retract(desk.room, draft, "Salah", "Ana", story=False),
        "cancel": lambda: delivery_actions.cancel(desk.room, desk.story(draft).id, "Ana"),
    }[stop]()
    desk.clock.advance(hours=1)
    desk.work()
    assert (desk.story(draft).state, ig.stories) == ("cancelled", [])
    if stop == "takedown":
        with pytest.raises(WartaError, match="taken down"):
            add_story(desk, draft)


@pytest.mark.parametrize("stored", [True, False])
def test_a_lost_answer_is_settled_by_the_container(desk, ig, stored):
    ig.fail("publish", DROP, stored=stored, after=1)
    ig.lag = lambda: 300
    draft = desk.publish(IG, story=True)
    desk.clock.advance(minutes=11)
    desk.work()
    [story] = ig.stories
    assert (desk.story(draft).state, desk.story(draft).progress.post_ids) == ("posted", [story.id])


@pytest.mark.parametrize(("stored", "state"), [(True, "posted"), (False, "unknown")])
def test_a_colleagues_story_is_never_taken_for_ours(desk, ig, stored, state):
    ig.fail("publish", lambda: stranger(ig) and DROP, stored=stored, after=1)
    draft = desk.publish(IG, story=True)
    desk.clock.advance(minutes=11)
    desk.work()
    sent = desk.story(draft)
    assert (sent.state, any(sent.progress.post_ids), ig.calls["publish"]) == (state, False, 2)


def test_it_is_taken_down_alone_or_with_the_feed_post_until_it_has_lapsed(desk, ig):
    ig.facebook_login = True
    alone, both, old = (desk.publish(IG, story=True, ig=f"{a}. {CAPTION}") for a in "ABC")
    corrections.retract(desk.room, alone, "Salah", "Ana", platforms=(), story=True)
    corrections.retract(desk.room, both, "Salah", "Ana")
    desk.work()
    assert [story.deleted for story in ig.stories] == [True, True, False]
    desk.clock.advance(days=1)
    corrections.retract(desk.room, old, "Salah", "Ana")
    desk.work()
    assert (ig.texts, published.problems(desk.room)) == ([f"A. {CAPTION}"], [])


def test_a_correction_leaves_a_task_for_a_story_that_is_still_up(desk):
    draft = desk.publish(IG, story=True)
    corrections.correct(desk.room, draft, "RALAT satu", "Ana")
    desk.clock.advance(days=1)
    corrections.correct(desk.room, draft, "RALAT dua", "Ana")
    tasks = published.entry(desk.room, draft).tasks
    assert [task.text for task in tasks if "Story" in str(task.instruction)] == ["RALAT satu"]


def test_only_a_link_to_a_story_marks_it(desk):
    draft = seed(desk.room)
    add_story(desk, draft, desk.clock() + timedelta(hours=1))
    story, link = desk.story(draft).id, "https://instagram.com/stories/warta_test/123"
    with pytest.raises(WartaError, match="not a link"):
        delivery_actions.mark_live(desk.room, story, "Ana", "https://instagram.com/p/abc")
    delivery_actions.mark_live(desk.room, story, "Ana", f"{link}?igsh=1")
    assert desk.story(draft).post_url == link


@pytest.mark.parametrize(
    ("went_out", "hours", "state"),
    [(False, 1, "scheduled"), (True, 1, "unknown"), (True, 30, "unknown")],
)
def test_after_a_restore_one_that_may_have_gone_out_is_put_to_a_person(
    desk, ig, went_out, hours, state
):
    draft = desk.publish(IG)
    add_story(desk, draft, desk.clock() + timedelta(days=2))
    ig.store("")  # a post with no caption is not it
    if went_out:
        stranger(ig)
    desk.clock.advance(hours=hours)
    with desk.room.db.write() as session:
        pause_after_restore(session, desk.clock())
    pause.compare_with_accounts(desk.room)
    assert (desk.story(draft).state, desk.sent(draft, IG).state) == (state, "posted")


@pytest.mark.parametrize("ours_is_deleted", [False, True])
def test_a_story_posted_after_ours_was_known_to_be_live_is_not_ours(desk, ig, ours_is_deleted):
    ig.fail("publish", DROP, stored=True, after=1)
    draft = desk.publish(IG, story=True)
    [ours] = ig.stories
    ours.deleted = ours_is_deleted
    desk.clock.advance(minutes=5)
    stranger(ig)
    desk.clock.advance(minutes=6)
    desk.work()
    assert desk.story(draft).progress.post_ids == [None if ours_is_deleted else ours.id]


def test_once_it_has_lapsed_nobody_is_asked_to_delete_or_correct_it(desk):
    unwanted, wrong = (desk.publish(IG, story=True, ig=f"{a}. {CAPTION}") for a in "AB")
    corrections.retract(desk.room, unwanted, "Salah", "Ana", platforms=(), story=True)
    corrections.correct(desk.room, wrong, "RALAT", "Ana")
    desk.work()
    for hours, tasks in ((23, [1, 2]), (1, [0, 1])):  # the feed post's correction stays
        desk.clock.advance(hours=hours)
        lapsed_stories.close_tasks(desk.room)
        assert [len(published.entry(desk.room, d).tasks) for d in (unwanted, wrong)] == tasks
    assert (desk.story(unwanted).state, desk.story(wrong).state) == ("retracted", "posted")
