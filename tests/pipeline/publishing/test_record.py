"""The record only grows, and nothing that is live is shown as gone."""

import csv
import io
from datetime import timedelta

import pytest

from core.messages import WartaError
from pipeline.desk import corrections, delivery_actions, exports, published, published_csv
from pipeline.monitoring import health
from tests.pipeline.publishing.conftest import IG, X
from tests.standins.platform import DROP
from tests.standins.x import problem
from tests.support.rooms import on_both_databases
from tests.support.seeding import CAPTION, FIRST, SECOND, SINGLE, THREAD, seed

RALAT = "RALAT: harganya keliru."


def post(desk, draft, platform=X):
    return next(p for p in published.entry(desk.room, draft).posts if p.platform is platform)


def history(desk, draft, platform=X):
    return [(event.kind, event.person) for event in post(desk, draft, platform).history]


def open_tasks(desk, draft):
    return [task for task in published.entry(desk.room, draft).tasks if not task.done_by]


def alerts(desk):
    about_posts = (c for c in health.assess(desk.room).concerns if c.page == "published")
    return " ".join(str(concern.message) for concern in about_posts if concern.level == "alert")


def scheduled(desk, **draft):
    draft_id = seed(desk.room, **draft)
    desk.approve(draft_id, when=desk.clock() + timedelta(hours=1))
    return draft_id


def an_hour_passes(desk):
    desk.clock.advance(hours=1)
    desk.work()


def unsure_on(desk, platform, standin, *, stored):
    """The other platform has posted, and this one's answer was lost."""
    draft = desk.publish(IG if platform is X else X)
    standin.fail("post" if platform is X else "publish", DROP, stored=stored)
    desk.approve(draft, platform)
    desk.work(until=lambda: desk.sent(draft, platform).state == "unknown")
    return draft


def test_a_mark_is_for_one_platform(desk, x, ig):
    draft = scheduled(desk)
    with pytest.raises(WartaError, match="not a link"):
        delivery_actions.mark_live(
            desk.room, desk.sent(draft, IG).id, "Bo", "https://x.com/w/status/1"
        )
    delivery_actions.mark_live(desk.room, desk.sent(draft).id, "Bo", "https://x.com/w/status/1")
    an_hour_passes(desk)
    assert (x.texts, ig.texts, desk.draft(draft).state) == ([], [CAPTION], "published")


@on_both_databases
def test_an_undone_mark_keeps_its_schedule_and_its_history(desk, x):
    draft = scheduled(desk)
    delivery_actions.mark_live(desk.room, desk.sent(draft).id, "Bo", "https://x.com/w/status/1")
    delivery_actions.unmark(desk.room, desk.sent(draft).id, "Cy")
    assert (desk.sent(draft).state, desk.sent(draft).post_url) == ("scheduled", None)
    an_hour_passes(desk)
    assert x.texts == [SINGLE]
    named = [each for each in history(desk, draft) if each[0] != "scheduled"]
    assert named == [("approved", "Ana"), ("marked", "Bo"), ("unmarked", "Cy"), ("posted", None)]
    with pytest.raises(WartaError, match="moved on"):
        delivery_actions.unmark(desk.room, desk.sent(draft).id, "Cy")


@pytest.mark.parametrize(("meanwhile", "state"), [("time", "held"), ("edit", "cancelled")])
def test_undoing_a_mark_sends_nothing_late_or_withdrawn(desk, x, meanwhile, state):
    draft = scheduled(desk)
    delivery_actions.mark_live(desk.room, desk.sent(draft).id, "Bo")
    if meanwhile == "edit":
        desk.edit(draft, IG, CAPTION + " #Baru")
    else:
        an_hour_passes(desk)
    delivery_actions.unmark(desk.room, desk.sent(draft).id, "Bo")
    an_hour_passes(desk)
    assert (desk.sent(draft).state, x.texts) == (state, [])


def test_undoing_it_is_live_looks_at_the_account_again(desk, x):
    draft = unsure_on(desk, X, x, stored=True)
    delivery_actions.mark_live(desk.room, desk.sent(draft).id, "Bo")
    delivery_actions.unmark(desk.room, desk.sent(draft).id, "Bo")
    desk.work()
    assert (desk.sent(draft).progress.post_ids, x.texts) == ([x.posts[0].id], [SINGLE])


def test_two_posts_are_moved_together_or_not_at_all(desk):
    draft = scheduled(desk)
    on_x, on_instagram = desk.sent(draft), desk.sent(draft, IG)
    delivery_actions.cancel(desk.room, on_instagram.id, "Bo")
    with pytest.raises(WartaError, match="Instagram has moved on"):
        later = desk.clock() + timedelta(days=1)
        delivery_actions.reschedule(desk.room, on_x.id, later, "Cy", also=[on_instagram.id])
    assert desk.sent(draft).due_at == on_x.due_at


def test_approving_again_keeps_the_earlier_history(desk):
    draft = scheduled(desk)
    delivery_actions.cancel(desk.room, desk.sent(draft).id, "Bo")
    desk.approve(draft, X)
    desk.work()
    kinds = ["approved", "scheduled", "cancelled", "approved", "posted"]
    assert [kind for kind, _ in history(desk, draft)] == kinds


def test_a_refused_takedown_is_live_everywhere_until_a_retry_works(desk, x):
    draft = desk.publish(X, x=THREAD)
    x.fail("delete", problem(403, "You are not permitted to perform this action."), after=1)
    corrections.retract(desk.room, draft, "Hoaks", "Bo")
    desk.work()
    [record] = exports.records(desk.room, [draft])
    for told in (alerts(desk), desk.notices()[-1], record.deliveries[0].error):
        assert "Part of the thread is live on X: 1 of 2" in told
        assert "not permitted" in told and "length" not in told
    assert (record.state, [task.text for task in open_tasks(desk, draft)]) == ("published", [FIRST])

    delivery_actions.delete_again(desk.room, desk.sent(draft).id, "Cy")
    desk.work()
    assert (x.texts, alerts(desk), published.problems(desk.room)) == ([], "", [])
    assert published.entry(desk.room, draft).tasks == []
    assert history(desk, draft)[-4:] == [
        ("takedown_asked", "Bo"),
        ("takedown_refused", None),
        ("takedown_asked", "Cy"),
        ("taken_down", None),
    ]


def test_a_failed_correction_is_an_alert_until_a_retry_works(desk, x):
    draft = desk.publish(X)
    x.fail("post", problem(402))
    corrections.correct(desk.room, draft, RALAT, "Bo")
    desk.work()
    [to_do] = exports.records(desk.room, [draft])[0].to_do
    for told in (alerts(desk), desk.notices()[-1], to_do):
        assert "live on X, and needs its correction" in told
    delivery_actions.send(desk.room, published.entry(desk.room, draft).deliveries[-1].id, "Cy")
    desk.work()
    assert (x.texts, alerts(desk)) == ([SINGLE, RALAT], "")
    assert history(desk, draft)[-2:] == [("correction_approved", "Bo"), ("corrected", "Bo")]


@on_both_databases
def test_a_takedown_adds_to_the_export_and_the_search_and_overwrites_nothing(desk):
    def rows():
        return list(
            csv.DictReader(io.StringIO(published_csv.export(desk.room).decode("utf-8-sig")))
        )

    draft = desk.publish(IG)
    [before] = rows()
    desk.clock.advance(hours=1)
    corrections.correct(desk.room, draft, RALAT, "Bo")
    corrections.finish_task(desk.room, open_tasks(desk, draft)[0].id, "Citra")
    corrections.retract(desk.room, draft, "=Dibantah studio", "Dewi")
    desk.work()
    assert "still live on Instagram" in alerts(desk)
    assert (rows()[0]["live_parts"], rows()[0]["taken_down_at"]) == ("1", "")
    corrections.finish_task(desk.room, open_tasks(desk, draft)[0].id, "Eko")

    [after] = rows()
    assert list(after)[:13] == [
        "draft", "title", "platform", "kind", "state", "revision", "approver", "approved_at",
        "due_at", "settled_at", "post_url", "text", "error",
    ]  # fmt: skip
    assert after["posted_at"] == after["settled_at"] == before["settled_at"]
    assert after["taken_down_at"] > after["posted_at"]
    assert (after["takedown_by"], after["takedown_reason"]) == ("Dewi", "'=Dibantah studio")
    assert after["corrections"].endswith(f"Citra | {RALAT}")
    assert after["history"].startswith(before["history"])
    desk.publish(X, title="Lain", x="Kabar lain. Sumber: Studio Kabut")
    for words in ("dibantah", "dewi", "eko", "citra keliru"):
        assert [each.draft_id for each in published.history(desk.room, words).entries] == [draft]


@pytest.mark.parametrize("posted_first", [0, 1])
def test_cancelling_what_failed_clears_the_story(desk, x, posted_first):
    x.fail("post", problem(402), after=posted_first)
    draft = desk.publish(x=THREAD)
    assert published.problems(desk.room)
    delivery_actions.cancel(desk.room, desk.sent(draft).id, "Bo")
    assert (published.problems(desk.room), desk.draft(draft).state) == ([], "published")
    assert post(desk, draft).parts_live == posted_first
    assert desk.approve(draft) == [X]
    desk.work()
    assert x.texts == [FIRST, SECOND]


def test_a_post_that_an_edit_cancelled_is_owed_until_it_is_left_out(desk):
    draft = desk.publish(X)
    desk.approve(draft, IG, when=desk.clock() + timedelta(hours=1))
    desk.edit(draft, IG, CAPTION + " #Baru")
    assert published.problems(desk.room) and history(desk, draft, IG)[-1] == ("cancelled", "Bo")
    delivery_actions.leave_out(desk.room, desk.sent(draft, IG).id, "Bo")
    assert published.problems(desk.room) == []


def test_a_post_that_was_approved_again_is_not_left_out_from_an_old_page(desk):
    draft, later = desk.publish(X), desk.clock() + timedelta(hours=1)
    desk.approve(draft, IG, when=later)
    desk.edit(draft, IG, CAPTION + " #Baru")
    cancelled = desk.sent(draft, IG)
    desk.approve(draft, IG, when=later)
    with pytest.raises(WartaError, match="has moved on"):
        delivery_actions.leave_out(desk.room, cancelled.id, "Bo")


def test_asking_for_a_takedown_closes_its_correction_tasks(desk):
    draft = desk.publish()
    corrections.correct(desk.room, draft, RALAT, "Bo")
    corrections.retract(desk.room, draft, "Hoaks", "Bo")
    assert open_tasks(desk, draft) == []
    desk.work()
    [deletion] = open_tasks(desk, draft)
    assert "still live on Instagram" in alerts(desk) and "its correction" not in alerts(desk)
    corrections.finish_task(desk.room, deletion.id, "Bo")
    assert published.problems(desk.room) == []
    assert "corrected" not in dict(history(desk, draft, IG))


@on_both_databases
def test_the_story_that_went_out_last_comes_first(desk, monkeypatch):
    monkeypatch.setattr(published, "PAGE_SIZE", 2)
    oldest = scheduled(desk)
    second, third = (desk.publish(X, x=f"{word}! {SINGLE}") for word in ("wah", "nah"))
    an_hour_passes(desk)
    corrections.correct(desk.room, second, RALAT, "Bo")
    first_page = published.history(desk.room)
    last_page = published.history(desk.room, before=first_page.older)
    listed = [entry.draft_id for entry in first_page.entries + last_page.entries]
    assert (listed, last_page.older) == ([oldest, third, second], None)


def test_a_correction_during_a_takedown_is_explained(desk):
    draft = desk.publish()
    corrections.retract(desk.room, draft, "Hoaks", "Bo", platforms=[IG])
    assert corrections.correct(desk.room, draft, RALAT, "Cy") == [IG]
    corrections.retract(desk.room, draft, "Hoaks", "Bo")
    assert published.entry(desk.room, draft).live_on == []
    with pytest.raises(WartaError, match="being taken down"):
        corrections.correct(desk.room, draft, "RALAT: lagi.", "Cy")


def test_a_thread_marked_by_hand_loses_its_linked_post_and_the_task_says_what_is_left(desk, x):
    draft = scheduled(desk, x=THREAD)
    first = x.store(FIRST)
    x.store(SECOND, parent=first.id)
    delivery_actions.mark_live(
        desk.room, desk.sent(draft).id, "Bo", f"https://x.com/w/status/{first.id}"
    )
    corrections.retract(desk.room, draft, "Hoaks", "Bo")
    desk.work()
    [task] = open_tasks(desk, draft)
    assert (x.texts, task.text, post(desk, draft).actions) == ([SECOND], SECOND, set())
    assert desk.draft(draft).state == "published"
    corrections.finish_task(desk.room, task.id, "Bo")
    assert desk.draft(draft).state == "retracted"


def test_a_thread_that_is_held_part_way_says_that_part_is_live(desk, x):
    draft = seed(desk.room, x=THREAD)
    desk.approve(draft, X)
    desk.work(until=lambda: x.texts)
    an_hour_passes(desk)
    [notice] = desk.notices()
    assert notice.startswith("Held on X") and "is live on X: 1 of 2" in notice


def test_what_is_left_in_the_outbox_is_still_to_do(desk):
    draft = desk.publish(sample=True)
    delivery_actions.mark_live(desk.room, desk.sent(draft).id, "Bo")
    assert [entry.state for entry in published.problems(desk.room)] == ["partly_published"]
    delivery_actions.unmark(desk.room, desk.sent(draft).id, "Bo")
    assert desk.draft(draft).state == "outbox"
    for platform in (X, IG):
        delivery_actions.mark_live(desk.room, desk.sent(draft, platform).id, "Bo")
    assert (published.problems(desk.room), desk.draft(draft).state) == ([], "published")


def test_a_post_in_doubt_is_not_resent_after_a_correction(desk, ig):
    draft = unsure_on(desk, IG, ig, stored=False)
    corrections.correct(desk.room, draft, RALAT, "Bo")
    desk.work()
    assert (ig.texts, desk.sent(draft, IG).state, open_tasks(desk, draft)) == ([], "cancelled", [])
    assert "was corrected" in str(desk.sent(draft, IG).error)


def test_a_caption_in_doubt_that_proves_live_gets_the_corrections_task(desk, ig):
    draft = unsure_on(desk, IG, ig, stored=True)
    for _ in range(2):
        corrections.correct(desk.room, draft, RALAT, "Bo")
    desk.work()
    assert [(task.platform, task.text) for task in open_tasks(desk, draft)] == [(IG, RALAT)]
    assert ig.texts == [CAPTION] and "without its correction" in desk.notices()[-1]


def test_a_correction_between_send_it_and_the_sending_looks_at_the_account_instead(desk, ig):
    draft = unsure_on(desk, IG, ig, stored=True)
    delivery_actions.send(desk.room, desk.sent(draft, IG).id, "Cy")
    assert "may be live on Instagram" in str(post(desk, draft, IG).note)
    corrections.correct(desk.room, draft, RALAT, "Bo")
    desk.work()
    assert (ig.texts, [task.text for task in open_tasks(desk, draft)]) == ([CAPTION], [RALAT])


def test_a_post_on_x_in_doubt_that_proves_live_gets_the_reply(desk, x):
    draft = unsure_on(desk, X, x, stored=True)
    corrections.correct(desk.room, draft, RALAT, "Bo")
    desk.work()
    assert (x.texts, x.posts[1].parent) == ([SINGLE, RALAT], x.posts[0].id)
