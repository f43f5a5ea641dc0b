from datetime import datetime, time, timedelta

from playwright.sync_api import expect

from core.contracts.base import Platform
from pipeline.desk import approvals, calendar, drafts
from tests.support.browser import DESKTOP, button, overflowing, press
from tests.support.seeding import CAPTION, SINGLE, prefer, seed


def test_an_editor_moves_a_post_to_a_free_slot_on_a_phone(room, start_app, visit):
    prefer(room, slots=[time(7), time(19)])
    today = calendar.today(room)
    monday = today + timedelta(days=14 - today.weekday())

    def at(day, hour):
        return datetime.combine(monday + timedelta(days=day), time(hour), room.preferences().zone)

    def schedule(word, when):
        draft = seed(room, f"{word}! {SINGLE}", f"{word}! {CAPTION}")
        approvals.approve(room, draft, drafts.view(room, draft).revision, "Bo", Platform, when)

    schedule("wah", at(0, 19))
    page = visit(start_app(), "/published", phone=True)
    press(page.get_by_text("Calendar"))
    days, dialog = page.locator('[class*="st-key-panel-week-"]'), page.get_by_role("dialog")
    expect(days.filter(has_text="Today")).to_have_count(1)
    for weeks in (1, 0):
        press(button(page, "Later"))
        page.locator(f".st-key-panel-week-{monday - timedelta(weeks=weeks)}").wait_for()
    expect(days).to_have_count(7)
    expect(days.first.locator(".w-byline")).to_have_text("Free slots: 07.00")
    assert not overflowing(page)

    press(days.first.get_by_role("button"))
    expect(button(dialog, "07.00")).to_be_visible()
    schedule("nah", at(0, 7))  # a colleague is quicker
    press(button(dialog, "07.00"))
    expect(dialog).to_contain_text("Another post has taken that time.")
    dialog.get_by_role("spinbutton", name="hour").press_sequentially("2015")
    press(button(dialog, "Move to this time"))
    expect(dialog).to_have_count(0)
    expect(days.first.locator("button strong")).to_have_text(["07.00", "20.15"])
    expect(days.first.locator(".w-byline")).to_have_text("Free slots: 19.00")

    press(days.first.get_by_role("button").last)
    press(dialog.get_by_text("Tue"))
    press(button(dialog, "07.00"))
    expect(days.nth(1).locator("button strong")).to_have_text(["07.00"])
    page.set_viewport_size(DESKTOP["viewport"])
    assert not overflowing(page)
