from playwright.sync_api import expect

from core.contracts.base import Platform
from pipeline.results import following, lessons
from tests.support.browser import button, go, overflowing, press, see_both_posts
from tests.support.results import add_history, add_live
from tests.support.seeding import seed


def test_results_go_from_none_to_plots_and_a_better_slot(room, start_app, visit):
    page = visit(start_app(), "/results", phone=True)
    expect(page.get_by_text("No results yet")).to_be_visible()

    with room.db.write() as session:
        add_live(session, room.now(), "<b>Unread</b> *post*", {Platform.X: ["1"]})
    following.catch_up(room)
    page.reload()
    expect(page.locator(".w-results")).to_contain_text("<b>Unread</b> *post*")
    expect(page.locator(".w-results")).to_contain_text("No figures yet")
    expect(page.get_by_test_id("stVegaLiteChart")).to_have_count(0)

    add_history(room, days=20)
    lessons.learn(room)
    page.reload()
    expect(page.get_by_test_id("stVegaLiteChart")).to_have_count(2)
    expect(page.locator(".w-typical")).to_contain_text("views for a typical post, after 1 day")
    expect(page.locator(".st-key-panel-by-topic li").first).to_contain_text("Ashen Tide")
    expect(page.locator(".st-key-panel-posts-best dd").nth(2)).to_have_text("0")
    expect(page.locator(".st-key-panel-posts-best dd").nth(3)).to_have_text("unknown")
    expect(page.locator(".st-key-panel-lessons")).to_contain_text("The 19.00 slot")
    assert overflowing(page) == []
    press(page.get_by_role("radio", name="3 days"))
    expect(page.locator(".w-typical")).to_contain_text("after 3 days")
    press(page.get_by_role("radio", name="Shares"))
    expect(page.get_by_text("No post has this figure")).to_be_visible()

    seed(room)
    go(page, "review")
    see_both_posts(page)
    press(button(page, "Schedule"))
    expect(page.get_by_text("Your posts at 19.00 get about")).to_be_visible()
    press(page.get_by_role("dialog").get_by_role("button", name="19.00 WIB"))
    expect(page.locator('[class*="st-key-result-"]').first).to_contain_text("19.00")
