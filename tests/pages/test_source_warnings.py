from datetime import UTC, datetime

from playwright.sync_api import expect

from tests.pages.drafting import box
from tests.scenes.editor import panel
from tests.standins.sites import article, entry, rss
from tests.support.browser import button, overflowing, press

TEXT = "Studio Kabut announced that Ashen Tide launches in February on PC and PS5. " * 3


def test_a_private_address_is_asked_about_and_old_news_is_called_old(sites, start_app, visit):
    page = visit(start_app(), "/sources", phone=True)
    press(page.get_by_text("Import or export OPML"))
    feed = sites.serve("/feed", rss(entry("Frostline patched", "")))
    opml = f'<opml><body><outline text="Office" xmlUrl="{feed}"/></body></opml>'
    file = {"name": "feeds.opml", "mimeType": "text/xml", "buffer": opml.encode()}
    page.locator('input[type="file"]').set_input_files(file)
    expect(panel(page, "Office")).to_contain_text("on a private network")
    assert overflowing(page) == [] and sites.requests == []
    press(button(page, "Trust this address"))
    expect(panel(page, "Office")).to_contain_text("1 new")

    old = article("Ashen Tide dated", TEXT, published=datetime(2019, 3, 4, 5, tzinfo=UTC))
    press(button(page, "Paste a link"))
    box(page, "Article link").fill(sites.serve("/old", old).removeprefix("http://"))
    press(button(page, "Read the article"))
    expect(page.get_by_text("Published 4 Mar 2019")).to_be_visible()
