from playwright.sync_api import expect

from connectors.sources.opml import read_opml
from pipeline.desk import drafts, items, runs, sources
from tests.standins.sites import BLOCK_PAGE, article, entry, rss
from tests.support.browser import button, go, overflowing, press, settle
from tests.support.rooms import wait_for

TEXT = (
    "Studio Kabut announced that Ashen Tide launches on February 11, 2027 on PC and PS5. "
    "The game will cost $39.99 on both platforms."
)


def panel(page, text):
    return page.locator('[class*="st-key-panel-"]').filter(has_text=text)


def field(page, label):
    return page.get_by_role("textbox", name=label, exact=True)


def test_an_edited_item_is_what_gets_drafted_and_outlasts_a_rerun(room, sites, start_app, visit):
    link = sites.serve("/story", article("Ashen Tide dated", TEXT))
    feed = sites.serve("/feed", rss(entry("Ashen Tide dated", link, TEXT)))
    page = visit(start_app(), "/sources")
    expect(page.get_by_text("No sources yet")).to_be_visible()

    field(page, "Address").fill(feed)
    press(button(page, "Test and add"))
    expect(panel(page, "PixelWire")).to_contain_text("1 new")
    expect(page.get_by_role("link", name="Pick stories")).to_be_visible()

    press(page.get_by_role("tab", name="Fetched items"))
    press(button(panel(page, "Ashen Tide dated"), "Edit"))
    field(page, "Headline").fill("Ashen Tide launches in February")
    field(page, "Text").fill(TEXT.replace("$39.99", "$29.99"))
    press(button(page, "Done"))
    expect(panel(page, "launches in February")).to_contain_text("$29.99")

    press(button(page, "Rerun"))
    expect(page.get_by_text("0 new")).to_be_visible()
    assert "If-None-Match" not in sites.hits("/feed")[-1].headers
    expect(panel(page, "launches in February")).to_contain_text("Edited")
    assert len(sites.hits("/feed")) == 3 and drafts.recent(room) == []

    go(page, "screening")
    press(button(panel(page, "Ashen Tide"), "Pick"))
    press(page.get_by_role("button", name="Make drafts"))
    [draft] = wait_for(lambda: drafts.recent(room))
    caption = wait_for(lambda: drafts.view(room, draft.id).content.caption_x)
    assert "29" in caption and "39" not in caption


def test_a_morning_on_a_phone(room, sites, start_app, visit, tmp_path):
    hostile = "![x](https://outside.example/x.png) <b>Frostline</b> & *more*"
    good = sites.serve("/good", rss(entry(hostile, f"{sites.url}/a", TEXT)))
    outlines = {"Good": good, "Flaky": sites.fail("/flaky", 503)}
    listed = "".join(f'<outline text="{name}" xmlUrl="{url}"/>' for name, url in outlines.items())
    (tmp_path / "feeds.opml").write_text(f"<opml><body>{listed}</body></opml>")
    page = visit(start_app(), "/sources", phone=True)

    press(page.get_by_text("Import or export OPML"))
    with page.expect_response(lambda response: "upload_file" in response.url):
        page.locator('input[type="file"]').set_input_files(tmp_path / "feeds.opml")
    expect(page.get_by_text("feeds.opml")).to_be_visible()
    settle(page)
    press(button(page, "Import"))
    press(button(page, "Fetch news"))
    expect(panel(page, "Flaky")).to_contain_text("HTTP 503")
    expect(panel(page, "Good")).to_contain_text("Working")
    settle(page)
    assert overflowing(page) == []

    sites.serve("/flaky", rss())
    press(button(panel(page, "Flaky"), "Retry"))
    expect(panel(page, "Flaky")).to_contain_text("Working")
    assert len(sites.hits("/good")) == 1
    expect(page.get_by_text("Last fetch")).to_be_visible()
    settle(page)

    press(panel(page, "Flaky").get_by_text("On", exact=True))
    expect(page.get_by_text("1 of 2 are on.")).to_be_visible()
    press(button(panel(page, "Good"), "Edit"))
    field(page, "Name").fill("Studio Kabut")
    press(page.get_by_text("Official", exact=True))
    press(button(page, "Save"))
    expect(panel(page, "Studio Kabut")).to_contain_text("Official")
    expect(button(page, "Save")).to_be_hidden()
    settle(page)
    with page.expect_download() as download:
        press(button(page, "Export"))
    exported = read_opml(download.value.path().read_bytes()).sources
    assert [(s.name, s.enabled) for s in exported] == [("Studio Kabut", True), ("Flaky", False)]
    press(button(panel(page, "Flaky"), "Edit"))
    press(button(page, "Remove this source"))
    wait_for(lambda: len(sources.listed(room)) == 1)

    press(button(page, "Paste a link"))
    field(page, "Article link").fill(wall := sites.serve("/wall", BLOCK_PAGE))
    press(button(page, "Read the article"))
    expect(page.get_by_role("alert").filter(has_text="Paste its text instead")).to_be_visible()
    press(page.get_by_text("Page cannot be read?"))
    field(page, "Article text").fill(f"Dustcaller delayed\n{TEXT}")
    press(button(page, "Add the text"))
    [pasted] = wait_for(lambda: items.latest(room, 5, "Dustcaller"))
    assert pasted.raw.url == wall

    wait_for(lambda: not runs.activity(room))
    press(page.get_by_role("tab", name="Fetched items"))
    expect(page.get_by_role("heading", name="![x](https://outside.example/x.png)")).to_be_visible()
    assert overflowing(page) == []
