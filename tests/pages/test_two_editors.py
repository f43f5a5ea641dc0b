"""Two people at one draft, each in a browser of their own."""

from datetime import timedelta

from playwright.sync_api import expect

from core.contracts.base import Platform
from pipeline.desk import approvals, delivery_actions, draft_edits, drafts
from tests.pages.drafting import (
    X,
    box,
    open_box,
    researched,
    saved,
    stop_saving_at_pauses,
    type_first,
)
from tests.support.browser import button, go, overflowing, press, see_both_posts, settle
from tests.support.rooms import wait_for


def bar(page):
    return page.locator(".st-key-action-bar")


def history_row(page, words):
    return page.locator('[class*="st-key-revision-"]').filter(has_text=words)


def colleague_saves(room, draft_id, text):
    revision = drafts.view(room, draft_id).revision
    draft_edits.save_caption(room, draft_id, Platform.X, text, revision, "a colleague")


def test_a_text_is_given_up_only_by_its_author_and_can_be_restored(room, start_app, visit):
    draft_id = researched(room)
    app = start_app()
    ana, budi = (visit(app, f"/review?draft={draft_id}", phone=phone) for phone in (False, True))

    # Budi pauses in the middle, and a save changes the text on both sides of his caret.
    open_box(budi, "X caption").focus()
    budi.keyboard.press("Control+Home")
    for _ in "Ashen Tide ":
        budi.keyboard.press("ArrowRight")
    colleague_saves(room, draft_id, f"Wah! {X} #PS5")
    expect(box(budi, "X caption")).to_have_value(f"Wah! {X} #PS5")
    stop_saving_at_pauses(budi)
    budi.keyboard.type("akhirnya ")
    his = f"Wah! {X} #PS5".replace("Tide ", "Tide akhirnya ")
    expect(box(budi, "X caption")).to_have_value(his)

    # They collide, and Ana keeps her text.
    expect(box(ana, "X caption")).to_have_value(f"Wah! {X} #PS5")
    box(ana, "X caption").fill(f"Hore! {X}")
    expect(budi.locator(".st-key-preview-x")).to_contain_text("Hore!")
    press(budi.get_by_role("heading", level=1))
    expect(bar(ana)).to_contain_text("An edit by editor was refused")
    expect(button(ana, "Approve & publish")).to_be_disabled()
    press(button(ana, "Keep the saved text"))
    expect(button(ana, "Approve & publish")).to_be_enabled()
    expect(budi.get_by_text("editor chose the saved text.")).to_be_visible()
    expect(box(budi, "X caption")).to_have_value(his)
    expect(bar(budi)).to_contain_text("Choose a version")
    expect(button(budi, "Approve & publish")).to_be_disabled()
    press(button(budi, "Keep the saved text"))
    expect(box(budi, "X caption")).to_have_value(f"Hore! {X}")

    # A sentence is typed and wiped before any of it has been sent.
    type_first(budi, "X caption", "Kabar gembira. ")
    budi.keyboard.press("Control+A")
    budi.keyboard.type("z")
    press(budi.get_by_text("History", exact=True))
    press(button(history_row(budi, "Not used"), "Restore"))
    expect(box(budi, "X caption")).to_have_value(his)
    sentence = next(r for r in drafts.history(room, draft_id) if "Kabar gembira." in r.after)
    press(button(budi.locator(f".st-key-revision-{sentence.number}"), "Restore"))
    expect(box(budi, "X caption")).to_have_value(f"Kabar gembira. Hore! {X}")
    expect(history_row(budi, "Built-in rules").locator("img")).to_be_visible()
    assert overflowing(budi) == []

    # Another text goes out over Budi's open conflict. His must not be shown as the one sent.
    type_first(budi, "X caption", "Asyik! ")
    colleague_saves(room, draft_id, X)
    press(budi.get_by_role("heading", level=1))
    expect(ana.locator(".st-key-preview-x")).not_to_contain_text("Hore!")
    expect(bar(ana)).to_contain_text("An edit by editor was refused")
    settle(ana)
    press(button(bar(ana), "Override"))
    expect(bar(ana)).to_contain_text("Overridden by editor.")
    approvals.approve(room, draft_id, drafts.view(room, draft_id).revision, "ana", [Platform.X])
    wait_for(lambda: approvals.settled(room, draft_id))
    delivery_actions.mark_live(room, drafts.view(room, draft_id).deliveries[0].id, "ana")
    expect(budi.get_by_text("This text has gone out")).to_be_visible()
    expect(box(budi, "X caption")).to_have_value(X)
    expect(budi.locator('[class*="st-key-conflict-"]')).to_contain_text("Asyik!")


def test_nothing_unsettled_is_approved_and_nothing_is_undone_unannounced(room, start_app, visit):
    draft_id = researched(room)
    app = start_app()
    page = visit(app, f"/image?draft={draft_id}", phone=True)
    headline, dialog = box(page, "Headline"), page.get_by_role("dialog")
    fitting, too_long = saved(room, draft_id).image.spec.headline, "Ashen Tide " * 12

    # A refused headline is given up in its box, and another on Review.
    headline.fill(too_long)
    press(page.get_by_role("button", name="Discard my changes"))
    expect(headline).to_have_value(fitting)
    wait_for(lambda: page.title() and not drafts.view(room, draft_id).conflicts)
    headline.fill(too_long)
    press(button(page, "Go to Review"))
    expect(bar(page)).to_contain_text("Your edit was refused")
    expect(button(page, "Approve & publish")).to_be_disabled()
    expect(page.locator('[class*="st-key-conflict-"]')).to_contain_text("Shorten it")
    press(button(page, "Keep the saved text"))
    see_both_posts(page)
    expect(button(page, "Approve & publish")).to_be_enabled()
    go(page, "image")
    expect(headline).to_have_value(fitting)
    go(page, "review")

    # A colleague edits the caption while Reject is open.
    press(button(page, "Reject"))
    press(dialog.get_by_text("X caption"))
    box(page, "What is wrong?").fill("Flat.")
    colleague_saves(room, draft_id, f"Wah! {X}")
    press(button(page, "Send back"))
    expect(dialog).to_contain_text("a colleague has changed it since you opened this")
    expect(dialog.locator("ins")).to_have_text("Wah!")
    assert saved(room, draft_id).caption(Platform.X) == f"Wah! {X}"
    press(button(page, "Send back"))
    expect(page.get_by_text("Sent back with the note: Flat.")).to_be_visible()
    wait_for(lambda: not drafts.view(room, draft_id).busy)
    colleague_saves(room, draft_id, f"Wah! {X}")
    expect(bar(page)).to_contain_text("editor rejected this version")
    expect(button(page, "Approve & publish")).to_be_disabled()

    colleague_saves(room, draft_id, X)
    revision, later = drafts.view(room, draft_id).revision, room.now() + timedelta(days=1)
    approvals.approve(room, draft_id, revision, "a colleague", list(Platform), later)
    expect(page.get_by_text("Any change cancels what is scheduled")).to_be_visible()
    settle(page)
    press(page.locator(".w-card-fold summary"))
    press(button(page, "Rerun card"))
    expect(dialog).to_contain_text("This cancels what is scheduled: X (")
    assert "page_failed" not in app.log()
