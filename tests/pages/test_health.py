from playwright.sync_api import expect

from tests.standins.model import HANG
from tests.support.browser import button, go, overflowing, press
from tests.support.line import begin
from tests.support.rooms import wait_for


def test_a_hung_model_shows_on_health_and_its_run_is_controlled_there(
    room, sites, claude, start_app, visit
):
    claude.script("research", HANG)
    app = start_app(**claude.env, WARTA_STALL_MINUTES=0.01)
    page = visit(app, "/health", phone=True)
    verdict, run = page.locator(".w-verdict"), page.locator('[class*="st-key-row-run-"]')
    expect(verdict).to_contain_text("nothing to judge")

    begin(room, sites)
    wait_for(lambda: claude.calls("research"))
    go(page, "health")
    expect(verdict).to_contain_text("Research has had work but given nothing")
    expect(page.locator(".w-table tr", has_text="Stuck")).to_contain_text("Research")
    expect(page.get_by_test_id("stVegaLiteChart")).to_have_count(3)
    assert overflowing(page) == []

    for action, state in (("Pause", "Paused"), ("Resume", "Running"), ("Abort", "Aborted")):
        press(button(run, action))
        expect(run).to_contain_text(state)
    press(button(run, "Retry"))
    expect(run).to_contain_text("Done")
    expect(verdict).to_have_text("All is normal.")
