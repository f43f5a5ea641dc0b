"""Home, Screening and Sources on a phone, with two days of real news on the desk."""

from playwright.sync_api import expect

from pipeline.desk import sources, stories
from tests.pages.drafting import box
from tests.scenes.editor import panel
from tests.standins.sites import entry, rss
from tests.support.browser import button, go, overflowing, press, settle
from tests.support.news import ASHEN, item, screen


def test_an_editor_recovers_from_each_slip(make_full_room, sites, start_app, visit):
    room = make_full_room()
    (ashen,) = screen(room, item(room, *ASHEN[0], whole=True))
    sources.add(room, sites.serve("/feed", rss()), "editor")
    sites.fail("/feed", 404)
    page = visit(start_app(WARTA_EMBEDDING_MODEL="none"), phone=True)

    press(button(page, "Fetch real news"))
    expect(page.get_by_text("The last fetch failed. PixelWire")).to_be_visible()

    best = page.locator(f".st-key-panel-story-{stories.board(room).cards[0].id}")
    press(button(best, "Pick"))
    expect(button(best, "Picked")).to_be_visible()
    press(button(best, "Skip"))
    press(button(page, "Undo skip"))
    expect(button(best, "Picked")).to_be_visible()

    press(page.locator(".st-key-story-filter button").filter(has_text="Skipped"))
    page.wait_for_url("**shelf=skipped")
    page.reload()
    expect(page.get_by_text("No stories here")).to_be_visible()
    page.get_by_placeholder("Search stories").fill("pokemon")
    page.get_by_placeholder("Search stories").press("Enter")
    expect(page.get_by_role("heading", name="Pokémon").first).to_be_visible()

    go(page, "sources")
    mended = sites.serve("/moved", rss(entry("Frostline patched", sites.serve("/a", "a"), "Yes.")))
    press(button(panel(page, "PixelWire"), "Edit"))
    box(page, "Its address").fill(mended)
    press(button(page, "Save"))
    expect(panel(page, "PixelWire")).to_contain_text("1 new")
    press(button(panel(page, "PixelWire"), "Edit"))
    press(button(page, "Remove this source"))
    expect(button(page, "Undo")).to_be_in_viewport()
    press(button(page, "Undo"))
    expect(panel(page, "PixelWire")).to_contain_text("Working")

    press(button(page, "Paste a link"))
    press(page.get_by_text("Page cannot be read? Paste its text"))
    box(page, "Article text").fill("\n".join(ASHEN[1]))
    box(page, "Outlet to credit").fill("Joypad Ledger")
    press(button(page, "Add the text"))
    expect(button(page, "Draft it now")).to_be_in_viewport()
    assert len(stories.reports(room, ashen)) == 2 and overflowing(page) == []
    press(button(page, "It is a different story"))
    expect(button(page, "It is a different story")).to_have_count(0)
    expect(page.locator(".st-key-pasted-story h2")).to_have_text(ASHEN[1][0])
    assert len(stories.reports(room, ashen)) == 1

    press(button(page, "Load sample news"))
    go(page, "screening")
    expect(button(page, "Clear the sample")).to_be_visible()
    settle(page)
    assert overflowing(page) == []
    press(button(page, "Clear the sample"))
    expect(button(page, "Clear the sample")).to_have_count(0)
    assert not any(each.sample for each in stories.on_every_shelf(room))
