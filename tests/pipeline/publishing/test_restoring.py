from datetime import timedelta

import pytest

from core.messages import WartaError
from pipeline.desk import delivery_actions, pause
from pipeline.publishing.after_restore import compare_after_restore
from pipeline.publishing.pause_reasons import pause_after_restore
from tests.pipeline.publishing.conftest import IG, X
from tests.standins.x import problem
from tests.support.rooms import on_both_databases
from tests.support.seeding import CAPTION, CREDIT, FIRST, SECOND, SINGLE, THREAD, seed

pytestmark = on_both_databases


def restore(room):
    with room.db.write() as session:
        pause_after_restore(session, room.now())


def test_what_went_out_after_the_backup_does_not_go_out_again(desk, x, ig):
    approved, unapproved = seed(desk.room, THREAD, f"Lain lagi. {CREDIT}"), seed(desk.room)
    unsent = seed(
        desk.room,
        f"Turnamen dibuka untuk umum. {CREDIT}",
        f"Belum terbit sama sekali di mana pun. {CREDIT}",
    )
    for draft in (approved, unsent):
        desk.approve(draft, X)
    x.store(SECOND, parent=x.store(FIRST).id)
    x.store(SINGLE)
    ig.store(CAPTION)
    restore(desk.room)
    desk.work()
    with pytest.raises(WartaError, match="Compare them"):
        pause.resume(desk.room, "Ana")
    comparison = pause.compare_with_accounts(desk.room)
    assert (comparison.live, comparison.unsure) == ([approved, unapproved], [])
    pause.resume(desk.room, "Ana")
    assert desk.approve(unapproved) == []
    desk.work()
    assert (len(x.posts), x.duplicates, len(ig.posts)) == (4, 0, 1)
    assert desk.draft(unapproved).state == "published"


def test_half_a_thread_is_held_and_then_finished(desk, x):
    draft = seed(desk.room, THREAD)
    x.store(FIRST)
    restore(desk.room)
    compare_after_restore(desk.room)
    pause.resume(desk.room, "Ana")
    desk.work()
    assert (x.texts, desk.draft(draft).state) == ([FIRST], "partly_published")
    desk.approve(draft, X)
    desk.work()
    assert [(p.text, p.parent) for p in x.posts] == [(FIRST, None), (SECOND, x.posts[0].id)]


def test_a_draft_that_was_edited_and_then_posted_is_left_to_the_editor(desk, x, ig):
    draft = seed(desk.room)
    x.store(SINGLE.replace("mengumumkan", "akhirnya memamerkan"))
    ig.store(CAPTION.replace("mengumumkan", "akhirnya memamerkan"))
    restore(desk.room)
    assert pause.compare_with_accounts(desk.room).unsure == [draft]
    pause.resume(desk.room, "Ana")
    assert desk.approve(draft) == []
    delivery_actions.mark_live(desk.room, desk.sent(draft).id, "Ana")
    delivery_actions.send(desk.room, desk.sent(draft, IG).id, "Ana")
    desk.work()
    assert (desk.sent(draft).state, desk.sent(draft, IG).state) == ("posted", "cancelled")
    assert len(x.posts) == len(ig.posts) == 1


def test_an_old_unposted_draft_does_not_make_it_read_the_whole_timeline(desk, x):
    seed(desk.room, THREAD)
    for number in range(40):
        x.store(f"Kabar lama {number}")
    desk.clock.advance(days=60)
    desk.publish(X)
    restore(desk.room)
    x.page_size = 1
    assert pause.compare_with_accounts(desk.room).live == []
    assert x.calls["timeline"] == 1


def test_the_pause_stays_while_an_account_cannot_be_read(desk, x, make_room):
    desk.publish(X)
    seed(desk.room, THREAD)
    restore(desk.room)
    with pytest.raises(WartaError, match="without WARTA_X_ACCESS_TOKEN"):
        pause.compare_with_accounts(make_room())
    x.fail("timeline", problem(503))
    for still_waiting in (True, False):
        desk.clock.offset += timedelta(minutes=5)
        compare_after_restore(desk.room)
        assert pause.status(desk.room).awaits_comparison is still_waiting
