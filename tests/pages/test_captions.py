import re

from playwright.sync_api import expect

from core.contracts.base import Platform
from pipeline.desk import drafts
from tests.pages.drafting import X, box, researched, saved, stop_saving_at_pauses, type_first
from tests.support.browser import button, go, overflowing, press
from tests.support.rooms import wait_for

SAVED = re.compile(r"Saved \d\d\.\d\d")


def status(page):
    return page.locator(".st-key-panel-x .w-box-status")


def test_no_word_is_lost(room, start_app, visit):
    draft_id = researched(room)
    app = start_app()
    page = visit(app, "/captions", phone=True)
    expect(page).to_have_url(f"{app.url}/captions?draft={draft_id}")
    expect(box(page, "Summary")).to_be_visible()
    assert overflowing(page) == []

    def is_stored(words):
        wait_for(lambda: page.title() and saved(room, draft_id).caption(Platform.X) == words + X)

    # A tap on a button, and on a link to a page that has no such box.
    stop_saving_at_pauses(page)
    type_first(page, "X caption", "satu 🎮 ")
    expect(page.locator(".st-key-panel-x .w-box-counter")).to_have_text(f"{len(X) + 8} / 560")
    press(button(page, "Go to Review"))
    expect(page.locator(".st-key-preview-x")).to_contain_text("satu 🎮 Ashen Tide")
    type_first(page, "X caption", "dua ")
    go(page, "sources")
    is_stored("dua satu 🎮 ")

    # A reload before anything was sent: only the browser's own storage has the word.
    go(page, "captions")
    page.evaluate("window.wartaEdits.send = () => {}")
    type_first(page, "X caption", "tiga ")
    page.reload()
    is_stored("tiga dua satu 🎮 ")
    expect(status(page)).to_have_text(SAVED)

    # Typing goes on while the server is down.
    box(page, "X caption").focus()
    app.stop()
    type_first(page, "X caption", "empat ")
    expect(status(page)).to_have_text("Not saved yet. Kept on this device.")
    app.start()
    is_stored("empat tiga dua satu 🎮 ")
    expect(status(page)).to_have_text(SAVED)
    assert drafts.view(room, draft_id).conflicts == []
    assert page.evaluate("Object.keys(localStorage).filter(key => key.startsWith('warta/'))") == []
