"""An own post, from Home to the platforms, on a phone."""

from playwright.sync_api import expect

from pipeline.desk import drafts
from tests.pages.drafting import box
from tests.support.art import landscape, saved
from tests.support.browser import approve, button, go, overflowing, press
from tests.support.rooms import wait_for

WORDS = "Giveaway! Menangkan 3 kode Ashen Tide. Tulis jawabanmu di komentar."


def test_a_sponsored_giveaway_goes_from_a_blank_composer_to_x_and_the_outbox(
    start_app, visit, room, x
):
    app = start_app(**{f"WARTA_{name.upper()}": value for name, value in x.settings.items()})
    page = visit(app, phone=True)
    press(page.get_by_role("link", name="Write your own post"))
    box(page, "X caption").focus()
    assert drafts.recent(room) == []

    page.keyboard.type(WORDS[:9])
    page.wait_for_url("**/compose?draft=*")
    page.keyboard.type(WORDS[9:-9])  # the box has kept its focus
    page.evaluate("window.wartaEdits.constructor.PAUSE = 1e9")
    page.keyboard.type(WORDS[-9:])
    page.reload()
    expect(box(page, "X caption")).to_have_value(WORDS)
    press(button(page, "Copy to Instagram"))
    expect(box(page, "Instagram caption")).to_have_value(WORDS)
    press(page.get_by_text("Sponsored", exact=True))
    expect(box(page, "X caption")).to_have_value(f"[Bersponsor] {WORDS}")
    files = [
        {"name": name, "mimeType": "image/png", "buffer": saved(landscape(*size), kind)}
        for name, size, kind in [("a.jpg", (1080, 1350), "JPEG"), ("b.png", (1600, 400), "PNG")]
    ]
    page.locator(".st-key-panel-own-pictures input[type=file]").set_input_files(files)
    expect(page.get_by_text("Slide 2: The picture was fitted")).to_be_visible()
    page.get_by_label("Or a headline").fill("Menangkan 3 Kode Ashen Tide")
    press(button(page, "Draw a card"))
    expect(page.get_by_text("3 of 10")).to_be_visible()
    assert not overflowing(page)

    press(button(page, "Go to Review"))
    page.locator(".st-key-page-review").wait_for()
    expect(page.get_by_text("Slide 2: The picture was fitted")).to_be_visible()
    expect(page.get_by_text("does not yet say what it shows")).to_be_visible()
    approve(page)
    wait_for(lambda: x.texts == [f"[Bersponsor] {WORDS}"])

    go(page, "published")
    press(button(page, "Use as a start"))
    expect(box(page, "Instagram caption")).to_have_value(f"[Bersponsor] {WORDS}")
    expect(page.get_by_text("3 of 10")).to_be_visible()
    assert len(drafts.recent(room)) == 2
