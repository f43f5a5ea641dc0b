import csv
import io
from datetime import timedelta

from playwright.sync_api import expect

from core.contracts.base import Platform
from pipeline.desk import approvals, drafts, published
from tests.standins.x import problem
from tests.support.browser import button, go, overflowing, press
from tests.support.rooms import wait_for
from tests.support.seeding import CAPTION, SINGLE, seed


def approve(room, draft_id, when=None):
    revision = drafts.view(room, draft_id).revision
    approvals.approve(room, draft_id, revision, "editor", list(Platform), when)
    wait_for(lambda: approvals.settled(room, draft_id))


def entry(page, section, draft_id):
    return page.locator(f".st-key-panel-{section}-{draft_id}")


def test_an_editor_settles_moves_finds_and_takes_down_on_a_phone(
    make_room, x, instagram, start_app, visit
):
    given = x.settings | instagram.settings
    room = make_room(**given)
    live, unsure, later = (
        seed(room, f"{word}! {SINGLE}", f"{word}! {CAPTION}") for word in ("wah", "nah", "hore")
    )
    app = start_app(
        WARTA_PUBLISHING_TIME_SCALE=0.01, **{f"WARTA_{k.upper()}": v for k, v in given.items()}
    )
    approve(room, live)
    x.fail("post", problem(504))
    x.fail("timeline", problem(403), times=100)
    approve(room, unsure)
    x.mend()
    approve(room, later, room.now() + timedelta(days=2))
    page = visit(app, phone=True)
    expect(page.get_by_text("Posts that need attention: 1")).to_be_visible()
    assert not overflowing(page)
    go(page, "published")
    assert not overflowing(page)
    dialog = page.get_by_role("dialog")

    press(button(entry(page, "problems", unsure), "It is live"))
    dialog.get_by_role("textbox").fill("not a link")
    press(button(dialog, "Yes, it is live"))
    expect(dialog).to_contain_text("That is not a link")
    page.keyboard.press("Escape")
    press(button(entry(page, "problems", unsure), "Send it"))
    expect(entry(page, "history", unsure).get_by_role("link", name="View post")).to_have_count(2)

    press(button(entry(page, "coming", later), "Reschedule"))
    dialog.get_by_role("spinbutton", name="hour").press_sequentially("0845")
    press(button(dialog, "Schedule"))
    expect(entry(page, "coming", later).get_by_text("08.45 WIB")).to_have_count(2)
    press(button(entry(page, "coming", later), "Cancel"))
    expect(entry(page, "history", later).get_by_text("Cancelled", exact=True)).to_have_count(2)

    page.get_by_label("Search the history").fill("WAH")
    press(button(page, "Search"))
    expect(entry(page, "history", unsure)).to_have_count(0)
    with page.expect_download() as export:
        press(button(page, "Export CSV"))
    rows = csv.DictReader(io.StringIO(export.value.path().read_text("utf-8-sig")))
    assert [row["draft"] for row in rows] == [str(live)] * 2

    instagram.facebook_login = True
    press(button(entry(page, "history", live), "Take down"))
    dialog.get_by_label("Reason").fill("The studio denied it")
    press(button(dialog, "Take it down"))
    expect(dialog).to_contain_text("Tick the box")
    press(dialog.get_by_text("This cannot be undone"))
    press(button(dialog, "Take it down"))
    expect(entry(page, "history", live).get_by_text("Retracted", exact=True)).to_have_count(3)
    assert x.texts == published.entry(room, unsure).deliveries[0].parcel.parts
    assert len(instagram.live) == 1
