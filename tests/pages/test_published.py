import csv
import io
from datetime import timedelta

from playwright.sync_api import expect

from core.contracts.base import Platform
from pipeline.desk import approvals, drafts, published
from tests.standins.x import problem
from tests.support.browser import DESKTOP, button, go, overflowing, press
from tests.support.rooms import wait_for
from tests.support.seeding import CAPTION, SINGLE, seed


def approve(room, draft_id, when=None):
    revision = drafts.view(room, draft_id).revision
    approvals.approve(room, draft_id, revision, "editor", list(Platform), when)
    wait_for(lambda: approvals.settled(room, draft_id))


def entry(page, section, draft_id):
    return page.locator(f".st-key-panel-{section}-{draft_id}")


def posts(page, draft_id):
    """In whichever list the story stands."""
    lists = (
        f'[class*="st-key-delivery-{name}-{draft_id}-"]'
        for name in ("problems", "coming", "history")
    )
    return page.locator(", ".join(lists))


def states(page, draft_id):
    return posts(page, draft_id).locator(".w-delivery .w-badge")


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

    press(button(entry(page, "coming", later), "Reschedule").first)
    dialog.get_by_role("spinbutton", name="hour").press_sequentially("0845")
    press(dialog.get_by_text("Move Instagram too"))
    press(button(dialog, "Schedule"))
    expect(dialog).to_have_count(0)
    on_x, on_instagram = posts(page, later).first, posts(page, later).last
    for post in (on_x, on_instagram):
        expect(post.locator(".w-delivery")).to_contain_text("08.45 WIB")

    press(button(on_x, "Mark as posted"))
    dialog.get_by_role("textbox").fill("https://x.com/warta/status/123")
    press(button(dialog, "Yes, it is live"))
    expect(states(page, later)).to_have_text(["Posted", "Scheduled"])
    press(button(on_x, "Undo the mark"))
    expect(states(page, later)).to_have_text(["Scheduled", "Scheduled"])
    press(button(on_x, "Cancel"))
    expect(states(page, later)).to_have_text(["Cancelled", "Scheduled"])
    press(button(on_instagram, "Cancel"))
    expect(entry(page, "history", later)).to_be_visible()
    expect(states(page, later)).to_have_text(["Cancelled", "Cancelled"])
    press(on_x.get_by_text("History of this post"))
    expect(on_x.locator("li b")).to_have_text(
        ["Approved", "Scheduled", "Scheduled", "Marked as posted", "Mark undone", "Scheduled",
         "Cancelled"]
    )  # fmt: skip
    expect(on_x.locator("li").last).to_be_visible()
    assert not overflowing(page)

    page.get_by_label("Search the history").fill("WAH")
    press(button(page, "Search"))
    expect(entry(page, "history", unsure)).to_have_count(0)
    with page.expect_download() as export:
        press(button(page, "Export CSV"))
    rows = csv.DictReader(io.StringIO(export.value.path().read_text("utf-8-sig")))
    assert [row["draft"] for row in rows] == [str(live)] * 2

    instagram.facebook_login = True
    x.fail("delete", problem(403))
    press(button(entry(page, "history", live), "Take down"))
    dialog.get_by_label("Reason").fill("The studio denied it")
    press(button(dialog, "Take it down"))
    expect(dialog).to_contain_text("Tick the box")
    press(dialog.get_by_text("This cannot be undone"))
    press(button(dialog, "Take it down"))
    refused = entry(page, "problems", live)
    expect(refused).to_contain_text("The post is still live on X. Warta could not delete")
    expect(refused.locator(".w-delivery .w-badge")).to_have_text(["Still live", "Retracted"])
    expect(refused.get_by_text("Taken down by")).to_have_count(1)
    expect(button(refused, "Correct")).to_have_count(0)
    assert not overflowing(page)
    press(refused.get_by_role("link", name="Open the draft"))
    expect(page.locator(".st-key-result-x")).to_contain_text("Still live")
    page.goto("/health")
    expect(page.get_by_text("The post is still live on X").first).to_be_visible()
    go(page, "published")
    press(button(refused, "Retry"))
    expect(refused).to_have_count(0)
    expect(states(page, live)).to_have_text(["Retracted", "Retracted"])
    assert x.texts == published.entry(room, unsure).deliveries[0].parcel.parts
    assert len(instagram.live) == 1

    page.set_viewport_size(DESKTOP["viewport"])
    by_hand = seed(room, sample=True)
    approve(room, by_hand)
    page.goto("/published")
    press(button(posts(page, by_hand).first, "Mark as posted"))
    press(button(dialog, "Yes, it is live"))
    owed = entry(page, "problems", by_hand)
    expect(owed).to_contain_text("Partly published")
    expect(owed.get_by_text("#AshenTide")).to_be_visible()
    expect(button(owed, "Download the card")).to_be_visible()
    expect(owed.get_by_role("button", name="Copy and download")).to_be_visible()
