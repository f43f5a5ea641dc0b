"""What an editor on a phone sees of each statement's verdict."""

from playwright.sync_api import expect

from tests.pages.drafting import X, researched, rewrite
from tests.standins.claude import error
from tests.standins.model_replies import judging
from tests.support.articles import PRICE
from tests.support.browser import approve, button, overflowing, press, see_both_posts

SOLD = "Gamenya sudah laku keras."


def test_with_no_model_nothing_passes_that_the_source_did_not_write(room, start_app, visit):
    app = start_app()
    page = visit(app, phone=True)
    expect(page.get_by_text("Indonesian captions and checked facts need a model")).to_be_visible()
    press(page.get_by_role("link", name="Connect a model"))
    expect(page).to_have_url(f"{app.url}/settings?section=models")

    page = visit(app, f"/review?draft={researched(room)}", phone=True)
    panel, bar = page.locator(".st-key-panel-x"), page.locator(".st-key-action-bar")
    expect(panel.get_by_text("Not checked", exact=True)).to_be_visible()
    expect(panel.locator(".w-good")).to_have_count(0)
    expect(page.locator(".w-card-words")).to_contain_text("Alt text")
    press(panel.locator(".w-fact", has_text="US$29,99"))
    expect(page.locator(".w-evidence")).to_contain_text(f"The closest sentence:“{PRICE}”")
    see_both_posts(page)
    expect(button(page, "Approve & publish")).to_be_enabled()

    rewrite(page, "X caption", f"Musiknya digarap orkestra terkenal. {X}")
    press(panel.locator(".w-fact", has_text="orkestra"))
    expect(page.locator(".w-evidence").last).to_have_text(
        "Not checked.No sentence of the source is like it."
    )

    rewrite(page, "X caption", X.replace("US$29,99", "US$19,99"))
    expect(bar).to_contain_text(PRICE)
    expect(panel.locator(".w-fact.w-bad")).to_contain_text("US$19,99")
    assert overflowing(page) == []


def test_with_a_model_an_edit_is_judged_after_a_pause(room, start_app, visit, claude):
    draft = researched(room)
    claude.always("fact_check", judging("laku", "contradicted", PRICE, problem="Itu wishlist."))
    page = visit(start_app(**claude.env), f"/review?draft={draft}", phone=True)
    panel, bar = page.locator(".st-key-panel-x"), page.locator(".st-key-action-bar")

    rewrite(page, "X caption", f"{SOLD} {X}")
    expect(bar).to_contain_text(f"Itu wishlist.The source: “{PRICE}”")
    expect(panel.locator(".w-fact.w-bad")).to_have_text(SOLD)
    expect(button(page, "Approve & publish")).to_be_disabled()

    rewrite(page, "X caption", X)
    expect(panel.get_by_text("Pass", exact=True)).to_be_visible()
    assert len(claude.calls()) == 1

    claude.always("fact_check", error(401))
    rewrite(page, "X caption", f"Akhirnya! {X}")
    expect(bar).to_contain_text("could not be checked")
    assert overflowing(page) == []
    press(button(page, "I have checked"))
    expect(bar).to_contain_text("Overridden by")
    approve(page)
