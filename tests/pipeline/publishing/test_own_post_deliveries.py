"""An own post may be a copy, so its text does not tell it from another post."""

import csv
import io
from datetime import timedelta

from pipeline.desk import corrections, own_posts, pause, published, published_csv
from pipeline.publishing.pause_reasons import pause_after_restore
from tests.pipeline.publishing.conftest import IG, X
from tests.standins.platform import DROP
from tests.support.rooms import on_both_databases
from tests.support.seeding import CAPTION, jpeg, seed, slide_files

QUESTION = "Main apa akhir pekan ini?"


def test_of_two_with_one_caption_and_no_answer_each_is_posted_once(desk, ig):
    ig.fail("publish", DROP)
    ig.fail("publish", DROP, stored=True)
    drafts = [seed(desk.room, card=jpeg(colour)) for colour in ("red", "teal")]
    for draft in drafts:
        desk.approve(draft, IG)
    desk.work()
    assert [post.image for post in ig.posts] == [jpeg("teal"), jpeg("red")]
    assert [desk.sent(d, IG).progress.post_ids for d in drafts] == [[p.id] for p in ig.posts[::-1]]


@on_both_databases
def test_after_a_restore_a_post_is_the_approved_copys_and_its_twin_is_asked_about(desk, ig):
    original = seed(desk.room)
    copy = own_posts.copy(desk.room, original, "Ana")
    desk.approve(copy, IG, when=desk.clock() + timedelta(minutes=5))
    desk.clock.advance(minutes=6)
    ig.store(CAPTION)
    with desk.room.db.write() as session:
        pause_after_restore(session, desk.clock())
    pause.compare_with_accounts(desk.room)
    assert [desk.sent(d, IG).state for d in (original, copy)] == ["unknown", "posted"]


def test_it_is_exported_corrected_and_taken_down_like_news(desk, x, ig):
    ig.facebook_login = True
    draft = own_posts.compose(desk.room, QUESTION, [("a.jpg", f) for f in slide_files(2)], "Ana")
    desk.approve(draft, story=True)
    desk.work()
    corrections.correct(desk.room, draft, "RALAT: pekan depan.", "Ana")
    desk.work()
    assert x.texts == [QUESTION, "RALAT: pekan depan."]
    rows = csv.DictReader(io.StringIO(published_csv.export(desk.room).decode("utf-8-sig")))
    assert [(r["platform"], r["kind"], r["draft_kind"], r["pictures"]) for r in rows] == [
        (X, "post", "own", "2"),
        (IG, "post", "own", "2"),
        (IG, "story", "own", "1"),
        (X, "correction", "own", "0"),
    ]
    corrections.retract(desk.room, draft, "Batal", "Ana")
    desk.work()
    assert (x.live, ig.live, ig.live_stories, published.problems(desk.room)) == ([], [], [], [])
