"""Review at 360 px: short, one post at a time, and nothing approved unseen."""

from playwright.sync_api import expect

from core.contracts.base import Part, Platform
from core.draft_rules import with_value
from pipeline.desk import approvals, draft_edits, drafts
from pipeline.drafts.revisions import revise
from pipeline.store import drafts as stored
from tests.pages.drafting import INSTAGRAM, X, box, researched, type_first
from tests.scenes.editor import tap_twice
from tests.support.browser import button, overflowing, press, see_post, settle

TALLEST = 1600
CREW = (
    "Pemain berlayar menyusuri pulau berkabut bersama awak kapalnya, merakit kapal sendiri, dan"
    " berdagang dengan penduduk pulau yang ditemui di sepanjang perjalanan pulang ke pelabuhan."
)
THREAD = X.replace("\n\n", f"\n\n{CREW} Ceritanya bisa dimainkan sendiri atau bersama teman.\n\n")
CAPTION = INSTAGRAM.replace("\n\n", f"\n\n{CREW} Ceritanya bisa dimainkan bersama teman.\n\n", 1)


def ordinary_draft(room):
    draft_id = researched(room, "Ashen Tide launches February 11, 2027 on PC and PS5")
    with room.db.write() as session:
        draft = stored.get(session, draft_id, lock=True)
        for part, text in {Part.CAPTION_X: THREAD, Part.CAPTION_IG: CAPTION}.items():
            content = with_value(stored.content(session, draft), part, text)
            content = content.model_copy(update={"outdated": frozenset()})
            revise(room, session, draft, part, content, author="a model", by_hand=False)
    return draft_id


def height(page):
    return page.get_by_test_id("stMain").evaluate("main => main.scrollHeight")


def test_review_is_short_and_no_post_is_approved_unseen(room, start_app, visit):
    draft_id = ordinary_draft(room)
    assert len(approvals.plan(room, draft_id)[Platform.X].parcel.parts) == 3
    assert len(CAPTION) >= 500
    app = start_app()
    for locale in ("id-ID", "en-GB"):
        page = visit(app, f"/review?draft={draft_id}", phone=True, locale=locale)
        for platform in Platform:
            see_post(page, platform.label)
            expect(page.locator(f".st-key-preview-{platform} img")).to_be_visible()
            expect(page.locator(f".st-key-panel-{platform} .w-box-counter")).to_be_visible()
            expect(page.get_by_text("merakit kapal").locator("visible=true")).to_have_count(1)
            expect(page.get_by_role("textbox")).to_have_count(0)
            assert height(page) <= TALLEST
            assert overflowing(page) == []
        if locale == "id-ID":
            page.close()

    # A colleague changes the post behind the other tab.
    approve, x_tab = button(page, "Approve & publish"), page.get_by_role("tab").first
    expect(approve).to_be_enabled()
    revision = drafts.view(room, draft_id).revision
    draft_edits.save_caption(room, draft_id, Platform.X, f"Wah! {X}", revision, "a colleague")
    expect(x_tab).to_contain_text("Not seen yet")
    expect(approve).to_be_hidden()
    settle(page)

    # Schedule is no way round, and a double tap on the way to the post confirms nothing.
    page.wait_for_timeout(1000)  # any change asks for a confirmation during its first second
    press(button(page, "Schedule"))
    press(page.locator(".st-key-schedule-slot button:visible"))
    expect(page.get_by_text("Check it, then confirm")).to_be_visible()
    expect(page.get_by_text("now up to date")).to_have_count(0)
    expect(page.get_by_role("dialog")).to_have_count(0)
    expect(button(page, "Confirm & schedule")).to_be_hidden()
    tap_twice(button(page, "See X"))
    expect(page.locator(".st-key-preview-x").get_by_text("Wah!")).to_be_in_viewport()
    expect(button(page, "Confirm & schedule")).to_be_visible()
    press(button(page, "Cancel"))
    expect(approve).to_be_visible()

    # An edit that is saved, but whose preview the box has hidden, is shown and confirmed.
    type_first(page, "Instagram caption", "Hore! ")
    expect(page.locator(".st-key-panel-instagram .w-box-status")).to_contain_text("Saved")
    expect(page.locator(".w-post:visible")).to_have_count(0)
    page.wait_for_timeout(1000)
    press(approve)
    expect(button(page, "Confirm & publish")).to_be_visible()
    expect(page.locator(".st-key-preview-instagram").get_by_text("Hore!")).to_be_in_viewport()
    expect(box(page, "Instagram caption")).to_be_hidden()
    assert drafts.view(room, draft_id).deliveries == []
    assert "page_failed" not in app.log()
