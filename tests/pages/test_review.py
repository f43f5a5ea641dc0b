from datetime import datetime, time, timedelta

from playwright.sync_api import expect

from core.contracts.base import Part, Platform
from pipeline.desk import approvals, draft_edits, drafts
from tests.pages.drafting import INSTAGRAM, X, box, confirm_if_asked, researched, saved, type_first
from tests.support.browser import button, press, settle
from tests.support.rooms import wait_for

HOSTILE = (
    "<img src=http://outside.test/a.png> ![i](http://outside.test/b.png) **bold** :smile: $x$"
    " :material/home: a -> b www.outside.test :red[c]"
)


def wait_for_a_poll(page):
    page.get_by_test_id("stApp").evaluate(
        "app => new Promise(done => new MutationObserver(() => done()).observe(app, "
        "{attributeFilter: ['data-test-script-state']}))"
    )
    settle(page)


def test_every_answer_at_the_gate_by_button_and_by_key(room, start_app, visit):
    first, second = researched(room), researched(room, HOSTILE)
    app = start_app()
    page = visit(app, f"/review?draft={first}")
    bar, title = page.locator(".st-key-action-bar"), page.get_by_role("heading", level=1)

    page.keyboard.press("j")
    expect(title).to_have_text(HOSTILE)
    settle(page)
    press(button(page, "2 of 2"))
    expect(page.locator(".st-key-queue")).to_contain_text(HOSTILE)
    expect(page.locator(".st-key-queue").locator("a, img, strong")).to_have_count(0)
    page.keyboard.press("Escape")
    press(button(page, "More"))
    press(button(page, "Discard draft"))
    expect(button(page, "1 waiting")).to_be_visible()
    press(button(page, "Bring back"))
    expect(button(page, "2 of 2")).to_be_visible()
    settle(page)
    page.keyboard.press("k")
    expect(page).to_have_url(f"{app.url}/review?draft={first}")
    expect(page.locator(f"#text-caption-{first}-x")).to_have_value(X)
    settle(page)

    box(page, "X caption").fill(X.replace("US$29,99", "US$19,99"))
    expect(bar).to_contain_text("US$19,99")
    expect(button(page, "Approve & publish")).to_be_disabled()
    press(button(bar, "Override"))
    expect(bar).to_contain_text("Overridden by editor.")
    press(button(page, "More"))
    press(button(page, "Publish on X only"))
    confirm_if_asked(page, "Confirm & publish", bar.get_by_text("In outbox"))
    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    with page.expect_download():
        press(bar.get_by_role("button", name="Copy and download"))
    expect(bar).to_contain_text("The caption is copied")
    assert "US$19,99" in page.evaluate("navigator.clipboard.readText()")
    assert [sent.platform for sent in drafts.view(room, first).deliveries] == [Platform.X]
    press(button(page, "Publish on Instagram"))
    expect(bar.get_by_text("In outbox")).to_have_count(2)
    press(button(page.locator(".st-key-result-x"), "I posted it"))
    press(button(bar, "Undo the mark"))
    expect(bar.get_by_text("In outbox")).to_have_count(2)
    settle(page)

    page.keyboard.press("n")
    expect(title).to_have_text(HOSTILE)
    settle(page)
    before = saved(room, second)
    page.keyboard.press("t")
    page.get_by_role("textbox", name="What is wrong?").fill("The hook is flat.")
    press(button(page, "Send back"))
    expect(page.get_by_text("Choose the parts to redo.")).to_be_visible()
    press(page.get_by_role("dialog").get_by_text("X caption"))
    press(button(page, "Send back"))
    expect(page.get_by_text("Sent back with the note: The hook is flat.")).to_be_visible()
    expect(box(page, "X caption")).not_to_have_value(X)
    wait_for(lambda: not drafts.view(room, second).busy)
    assert (saved(room, second).caption(Platform.INSTAGRAM), saved(room, second).image) == (
        INSTAGRAM,
        before.image,
    )

    # A colleague's edit lands behind the open dialog, after this editor last saw the preview.
    press(button(page, "Schedule"))
    due_at = datetime.combine(room.now() + timedelta(days=3), time(8, 45), room.preferences().zone)
    page.get_by_role("spinbutton", name="day").first.press_sequentially(f"{due_at:%d%m%Y}")
    press(page.get_by_role("spinbutton", name="hour"))
    page.keyboard.type("0845")
    revision = drafts.view(room, second).revision
    draft_edits.save_caption(room, second, Platform.X, f"Wah! {X}", revision, "a colleague")
    wait_for_a_poll(page)  # which must leave the dialog alone
    press(button(page, "Schedule for this time"))
    press(button(page, "Confirm & schedule"))
    expect(bar.get_by_text("Scheduled")).to_have_count(2)
    assert [sent.due_at for sent in drafts.view(room, second).deliveries] == [due_at] * 2
    assert approvals.plan(room, second)[Platform.X].parcel.text == f"Wah! {X}"

    press(button(page, "Done"))
    expect(page.get_by_text("All clear")).to_be_visible()
    expect(page.get_by_text("Next to go out")).to_contain_text(HOSTILE)
    page.go_back()
    type_first(page, "X caption", "Akhirnya! ")
    expect(bar).to_contain_text("its approval was withdrawn")
    expect(button(page, "Approve & publish")).to_be_enabled()
    page.keyboard.press("Control+Enter")
    expect(button(page, "Confirm & publish")).to_be_visible()
    assert page.get_by_test_id("stMain").evaluate("main => main.scrollWidth <= main.clientWidth")
    assert Part.CAPTION_X in saved(room, second).hand_edited
    assert "page_failed" not in app.log()
