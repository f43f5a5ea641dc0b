from playwright.sync_api import expect

from connectors.sources.opml import read_opml
from core.contracts.base import Platform
from pipeline.desk import drafts, items, runs, stories
from tests.pages.drafting import box
from tests.scenes.editor import panel
from tests.standins.sites import BLOCK_PAGE, article, entry, rss
from tests.support.browser import button, overflowing, press, settle
from tests.support.rooms import wait_for

DELAY = "Ochre Kiln has delayed Dustcaller to September, it announced in a letter to its players."
TEXT = (
    "Studio Kabut announced that Ashen Tide launches on February 11, 2027 on PC and PS5. "
    "The game will cost $39.99 on both platforms."
)


def test_a_morning_on_a_phone(room, sites, start_app, visit):
    link = sites.serve("/story", article("Ashen Tide dated", TEXT))
    feed = sites.serve("/feed", rss(entry("Ashen Tide dated", link, TEXT)))
    page = visit(start_app(), "/sources", phone=True)
    expect(page.get_by_text("No sources yet")).to_be_visible()

    box(page, "Address").fill(feed)
    press(button(page, "Test and add"))
    expect(panel(page, "PixelWire")).to_contain_text("1 new")

    press(page.get_by_text("Import or export OPML"))
    opml = f'<opml><body><outline text="Flaky" xmlUrl="{sites.fail("/flaky", 503)}"/></body></opml>'
    file = {"name": "feeds.opml", "mimeType": "text/xml", "buffer": opml.encode()}
    page.locator('input[type="file"]').set_input_files(file)
    expect(panel(page, "Flaky")).to_contain_text("Not read yet")

    press(page.get_by_role("tab", name="Fetched items"))
    press(button(panel(page, "Ashen Tide dated"), "Edit"))
    box(page, "Headline").fill("Ashen Tide launches in February")
    box(page, "Text").fill(TEXT.replace("$39.99", "$29.99"))
    press(button(page, "Done"))
    expect(panel(page, "launches in February")).to_contain_text("$29.99")
    press(button(page, "Rerun"))
    expect(page.get_by_text("1 failed")).to_be_visible()
    assert "If-None-Match" not in sites.hits("/feed")[-1].headers
    expect(panel(page, "launches in February")).to_contain_text("Edited")
    assert overflowing(page) == [] and drafts.recent(room) == []
    [draft_id] = runs.draft_stories(room, [stories.board(room).cards[0].id], "editor")
    caption = wait_for(lambda: drafts.view(room, draft_id).content.caption(Platform.X))
    assert "29" in caption and "39" not in caption

    press(page.get_by_role("tab", name="Your sources"))
    expect(panel(page, "Flaky")).to_contain_text("HTTP 503")
    assert overflowing(page) == []
    sites.serve("/flaky", rss())
    press(button(panel(page, "Flaky"), "Retry"))
    expect(panel(page, "Flaky")).to_contain_text("Working")
    assert len(sites.hits("/feed")) == 3
    expect(page.get_by_text("Last fetch")).to_be_visible()
    settle(page)

    press(panel(page, "Flaky").get_by_text("On", exact=True))
    expect(page.get_by_text("1 of 2 is on.")).to_be_visible()
    press(button(panel(page, "PixelWire"), "Edit"))
    box(page, "Name").fill("Studio Kabut")
    press(page.get_by_text("Official", exact=True))
    press(button(page, "Save"))
    expect(panel(page, "Studio Kabut")).to_contain_text("Official")
    expect(button(page, "Save")).to_be_hidden()
    settle(page)
    press(page.get_by_text("Import or export OPML"))
    with page.expect_download() as download:
        press(button(page, "Export"))
    exported = read_opml(download.value.path().read_bytes()).sources
    assert [(s.name, s.enabled) for s in exported] == [("Studio Kabut", True), ("Flaky", False)]
    press(button(panel(page, "Flaky"), "Edit"))
    press(button(page, "Remove this source"))
    expect(panel(page, "Flaky")).to_have_count(0)

    press(button(page, "Paste a link"))
    box(page, "Article link").fill(wall := sites.serve("/wall", BLOCK_PAGE))
    press(button(page, "Read the article"))
    expect(page.get_by_role("alert").filter(has_text="Paste its text instead")).to_be_visible()
    press(page.get_by_text("Page cannot be read?"))
    box(page, "Article text").fill("Dustcaller delayed\n" + DELAY)
    press(button(page, "Add the text"))
    expect(page.locator(".st-key-pasted-story")).to_contain_text("Dustcaller delayed")
    assert items.latest(room, 5, "Dustcaller")[0].raw.url == wall


def test_an_edit_saved_as_its_box_closes_is_neither_kept_nor_sent_again(
    room, sites, start_app, visit
):
    feed = sites.serve("/feed", rss(entry("Ashen Tide dated", "https://example.com/a", TEXT)))
    page = visit(start_app(), "/sources", phone=True)
    box(page, "Address").fill(feed)
    press(button(page, "Test and add"))
    expect(panel(page, "PixelWire")).to_contain_text("1 new")
    press(page.get_by_role("tab", name="Fetched items"))
    press(button(panel(page, "Ashen Tide dated"), "Edit"))
    # In one go, so that the run which saves the text also takes its box away.
    box(page, "Headline").evaluate(
        """(area, done) => {
          area.value = "Ashen Tide launches in February"
          area.oninput()
          wartaEdits.flush()
          done.click()
        }""",
        button(page, "Done").element_handle(),
    )
    expect(box(page, "Headline")).to_have_count(0)
    expect(panel(page, "launches in February")).to_be_visible()
    settle(page)
    repeats, kept = page.evaluate(
        """() => {
          const posts = []
          wartaEdits.post = post => posts.push(post)
          wartaEdits.send()
          return [posts, Object.keys(localStorage).filter(key => key.startsWith("warta/"))]
        }"""
    )
    assert repeats == kept == []
