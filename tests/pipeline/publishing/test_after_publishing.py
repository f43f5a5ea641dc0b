import csv
import io
from datetime import UTC, datetime, timedelta

import pytest

from core.messages import WartaError
from pipeline.desk import corrections, published, published_csv
from tests.pipeline.publishing.conftest import IG, X
from tests.standins.platform import DROP
from tests.standins.x import problem
from tests.support.rooms import on_both_databases
from tests.support.seeding import CAPTION, FIRST, SECOND, THREAD, jpeg, seed

pytestmark = on_both_databases


def test_a_correction_is_one_reply_on_x_and_a_task_for_instagram(desk, x):
    desk.clock.set(datetime(2027, 2, 12, 2, tzinfo=UTC))
    draft = desk.publish(x=THREAD)
    text = corrections.word_correction(desk.room, "Kami menulis PS4", "PS5").text
    assert text == "RALAT (12/02/2027 09.00 WIB): Kami menulis PS4. Yang benar: PS5."
    x.fail("post", DROP, stored=True)
    for _ in range(2):
        corrections.correct(desk.room, draft, text, "Bo")
    desk.work()
    assert (x.texts, x.posts[2].parent) == ([FIRST, SECOND, text], x.posts[0].id)
    [entry] = published.problems(desk.room)
    assert [sent.approver for sent in entry.deliveries] == ["Ana", "Ana", "Bo"]
    [task] = entry.tasks
    assert (task.platform, task.text) == (IG, text)
    corrections.finish_task(desk.room, task.id, "Bo")
    assert published.problems(desk.room) == []


def test_a_correction_stops_the_same_mistake_on_the_other_platform(desk, x, ig):
    draft = desk.publish(X)
    desk.approve(draft, IG, when=desk.clock() + timedelta(hours=1))
    corrections.correct(desk.room, draft, "RALAT: salah.", "Bo")
    desk.work()
    desk.clock.advance(hours=1)
    desk.work()
    assert (len(x.texts), ig.texts, desk.draft(draft).state) == (2, [], "partly_published")
    assert "was corrected" in str(desk.sent(draft, IG).error)


def test_a_takedown_deletes_everything_posts_the_notice_and_keeps_the_record(desk, x, ig):
    ig.facebook_login = True
    draft = desk.publish(x=THREAD)
    corrections.correct(desk.room, draft, "RALAT: salah.", "Bo")
    desk.work()
    with pytest.raises(WartaError, match="Say why"):
        corrections.retract(desk.room, draft, " ", "Bo")
    x.fail("delete", problem(503), stored=True)
    for _ in range(2):
        corrections.retract(desk.room, draft, "Hoaks", "Bo", notice="Kabar itu kami tarik.")
    desk.work()
    assert (x.texts, ig.texts) == (["Kabar itu kami tarik."], [])
    entry = published.entry(desk.room, draft)
    assert entry.state == "retracted"
    assert (entry.deliveries[0].parcel.text, entry.deliveries[0].retraction_reason) == (
        THREAD,
        "Hoaks",
    )
    with pytest.raises(WartaError, match="taken down"):
        desk.approve(draft)

    desk.edit(draft, X, FIRST + " Sumber: Studio Kabut")
    desk.approve(draft, X)
    desk.work()
    corrections.retract(desk.room, draft, "Hoaks lagi", "Bo", notice="Kabar itu kami tarik.")
    desk.work()
    assert x.texts == ["Kabar itu kami tarik."] * 2


def test_a_wrong_card_is_deleted_by_hand_and_posted_again(desk, x, ig):
    draft = desk.publish()
    corrections.retract(desk.room, draft, "Salah gambar", "Bo", platforms=[IG])
    desk.work()
    [task] = published.problems(desk.room)[0].tasks
    assert (desk.sent(draft, IG).state, task.post_url) == ("posted", desk.sent(draft, IG).post_url)
    ig.posts[0].deleted = True
    corrections.finish_task(desk.room, task.id, "Bo")
    desk.change_card(draft, jpeg("red"))
    assert desk.approve(draft) == [IG]
    desk.work()
    assert [(post.text, post.image) for post in ig.live] == [(CAPTION, jpeg("red"))]
    assert len(x.live) == 1


def test_half_a_thread_can_be_taken_down_and_the_rest_is_cancelled(desk, x, ig):
    x.fail("post", problem(402), after=1)
    draft = desk.publish(X, x=THREAD)
    desk.approve(draft, IG, when=desk.clock() + timedelta(hours=1))
    corrections.retract(desk.room, draft, "Hoaks", "Bo")
    assert desk.approve(draft, X) == []
    desk.clock.advance(hours=1)
    desk.work()
    assert (x.texts, ig.texts, desk.draft(draft).state) == ([], [], "retracted")


def test_history_is_paged_searched_and_exported_as_text(desk, monkeypatch):
    monkeypatch.setattr(published, "PAGE_SIZE", 2)
    titles = ['=HYPERLINK("x")', "POKÉMON 100% baru", " @SUM(A1)"]
    drafts = [seed(desk.room, title=title) for title in titles]
    for hours, draft in zip((3, 1, 2), drafts, strict=True):
        desk.approve(draft, X, when=desk.clock() + timedelta(hours=hours))

    def found(*asked):
        return [entry.title for entry in published.history(desk.room, *asked).entries]

    assert found() + found("", published.history(desk.room).older) == titles[::-1]
    assert found("pokémon ana") == found("100%") == [titles[1]]
    assert found("_\0") == []
    assert [entry.title for entry in published.scheduled(desk.room)] == [*titles[1:], titles[0]]
    rows = csv.DictReader(io.StringIO(published_csv.export(desk.room).decode("utf-8-sig")))
    assert [row["title"] for row in rows] == [f"'{titles[2]}", titles[1], f"'{titles[0]}"]
