import re

from playwright.sync_api import expect

from core.contracts.drafts import Part
from pipeline.desk import drafts
from pipeline.store import drafts as draft_store
from tests.browser.drafting import INSTAGRAM, X, box, researched, saved, type_first
from tests.support.browser import button, go, overflowing, press, settle
from tests.support.rooms import wait_for

SAVED = re.compile(r"Saved \d\d\.\d\d")


def status(page):
    return page.locator(".st-key-panel-x .w-box-status")


def stop_saving_at_pauses(page):
    page.evaluate("window.wartaEdits.constructor.PAUSE = 1e9")


def test_edits_reruns_and_history(room, claude, start_app, visit):
    draft_id = researched(room)
    app = start_app(**claude.env)
    page = visit(app, "/captions")
    expect(page).to_have_url(f"{app.url}/captions?draft={draft_id}")

    type_first(page, "X caption", "Akhirnya 🎮 ")
    expect(page.locator(".st-key-panel-x .w-box-counter")).to_have_text(f"{len(X) + 12} / 560")
    expect(status(page)).to_have_text(SAVED)
    box(page, "Summary").fill("Ashen Tide sets sail")
    expect(page.get_by_text("Outdated")).to_have_count(2)

    press(button(page, "Rerun Instagram caption"))
    page.get_by_role("textbox", name="Instruction").fill("lebih singkat")
    press(button(page, "Rerun"))
    expect(box(page, "Instagram caption")).not_to_have_value(INSTAGRAM)
    asked = claude.calls("caption_ig")[0].user
    assert "lebih singkat" in asked
    assert "Ashen Tide sets sail" in asked
    assert claude.calls("research") == claude.calls("caption_x") == claude.calls("image") == []
    assert saved(room, draft_id).caption_x == f"Akhirnya 🎮 {X}"
    assert Part.IMAGE in saved(room, draft_id).outdated
    press(page.locator(".st-key-panel-instagram summary"))
    expect(page.locator(".st-key-panel-instagram").get_by_text("Platform fit")).to_be_visible()

    press(button(page, "Rerun X caption"))
    expect(page.get_by_role("dialog")).to_contain_text("would replace edits made by hand")
    press(button(page, "Replace the edits"))
    expect(box(page, "X caption")).not_to_have_value(f"Akhirnya 🎮 {X}")
    wait_for(lambda: not drafts.view(room, draft_id).busy)

    press(page.get_by_text("History", exact=True))
    typed = next(r for r in drafts.history(room, draft_id) if r.after == f"Akhirnya 🎮 {X}")
    revision = page.locator(f".st-key-revision-{typed.number}")
    expect(revision.locator("ins")).to_have_text("Akhirnya 🎮")
    press(button(revision, "Restore"))
    expect(box(page, "X caption")).to_have_value(f"Akhirnya 🎮 {X}")
    assert "page_failed" not in app.log()


def test_no_word_is_lost(room, start_app, visit):
    draft_id = researched(room)
    app = start_app()
    page = visit(app, f"/captions?draft={draft_id}", phone=True)
    expect(box(page, "Summary")).to_be_visible()
    assert overflowing(page) == []

    def is_stored(words):
        wait_for(lambda: page.title() and saved(room, draft_id).caption_x == words + X)

    # A tap on a button, and on a link to a page that has no such box.
    stop_saving_at_pauses(page)
    type_first(page, "X caption", "satu ")
    press(button(page, "Go to Review"))
    expect(page.locator(".st-key-preview-x")).to_contain_text("satu Ashen Tide")
    type_first(page, "X caption", "dua ")
    go(page, "sources")
    is_stored("dua satu ")

    # A reload before anything was sent: only the browser's own storage has the word.
    go(page, "captions")
    page.evaluate("window.wartaEdits.send = () => {}")
    type_first(page, "X caption", "tiga ")
    page.reload()
    is_stored("tiga dua satu ")
    expect(status(page)).to_have_text(SAVED)

    # Typing goes on while the server is down.
    box(page, "X caption").focus()
    app.stop()
    type_first(page, "X caption", "empat ")
    expect(status(page)).to_have_text("Not saved yet. Kept on this device.")
    app.start()
    is_stored("empat tiga dua satu ")
    expect(status(page)).to_have_text(SAVED)
    assert drafts.view(room, draft_id).conflicts == []
    assert page.evaluate("Object.keys(localStorage).filter(key => key.startsWith('warta/'))") == []


def test_two_editors_see_each_other_and_a_conflict_keeps_both_texts(room, start_app, visit):
    draft_id = researched(room)
    app = start_app()
    ours, theirs = (visit(app, f"/captions?draft={draft_id}") for _ in range(2))
    expect(ours.get_by_text("Another editor is also here")).to_be_visible()

    # Their edit to the other caption redraws our page in the middle of our word.
    stop_saving_at_pauses(ours)
    type_first(ours, "X caption", "Ki")
    type_first(theirs, "Instagram caption", "Halo! ")
    expect(box(ours, "Instagram caption")).to_have_value(f"Halo! {INSTAGRAM}")
    ours.keyboard.type("ta ")
    expect(box(ours, "X caption")).to_have_value(f"Kita {X}")

    type_first(theirs, "X caption", "Mereka ")
    wait_for(lambda: theirs.title() and saved(room, draft_id).caption_x == f"Mereka {X}")
    press(ours.get_by_role("heading", level=1))
    for page in (ours, theirs):
        both = page.locator('[class*="st-key-conflict-"]')
        expect(both.locator("ins")).to_have_text(["Mereka", "Kita"])
    expect(box(ours, "X caption")).to_have_value(f"Kita {X}")
    expect(box(theirs, "X caption")).to_have_value(f"Mereka {X}")

    press(button(ours, "Use mine"))
    expect(box(theirs, "X caption")).to_have_value(f"Kita {X}")
    with room.db.read() as session:
        kept = [each.content.caption_x for each in draft_store.history(session, draft_id)]
    assert kept[-2:] == [f"Mereka {X}", f"Kita {X}"]
    settle(ours)
    expect(ours.get_by_text("Two versions")).to_have_count(0)
