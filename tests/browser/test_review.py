from datetime import timedelta

import pytest
from playwright.sync_api import expect

from core.contracts.base import Platform
from core.contracts.drafts import Part
from pipeline.desk import approvals, drafts, editing
from tests.browser.drafting import INSTAGRAM, X, box, researched, saved, type_first
from tests.publishing.seeding import SINGLE, seed
from tests.standins.instagram import InstagramStandIn
from tests.standins.x import XStandIn
from tests.support.app import free_port
from tests.support.browser import approve, button, go, overflowing, press
from tests.support.rooms import wait_for
from tests.writers.stories import PRICE

HOSTILE = (
    "<img src=http://outside.test/a.png> ![i](http://outside.test/b.png) **bold** :smile: $x$"
    " :material/home: a -> b www.outside.test :red[c]"
)


@pytest.fixture
def platforms():
    with XStandIn() as x, InstagramStandIn() as instagram:
        yield x, instagram


def tap_twice(page, locator):
    locator.tap(trial=True)
    place = locator.bounding_box()
    for _ in range(2):
        page.touchscreen.tap(place["x"] + place["width"] / 2, place["y"] + place["height"] / 2)


def test_a_tap_that_carries_typing_is_confirmed_and_then_published_once(
    room, platforms, start_app, visit
):
    x, instagram = platforms
    first, second = researched(room), seed(room, title=HOSTILE)
    given = {f"WARTA_{name.upper()}": v for name, v in (x.settings | instagram.settings).items()}
    port = free_port()
    app = start_app(
        WARTA_CARD_PORT=port,
        WARTA_PUBLIC_URL=f"http://127.0.0.1:{port}",
        WARTA_PUBLISHING_TIME_SCALE=0.01,
        **given,
    )
    page = visit(app, f"/review?draft={first}", phone=True)
    on_x, on_instagram = (page.locator(f".st-key-preview-{name}") for name in Platform)
    expect(button(page, "Approve & publish")).to_be_in_viewport(ratio=1)
    assert on_instagram.bounding_box()["y"] > on_x.bounding_box()["y"] + 200
    assert overflowing(page) == []
    for target in page.locator(".st-key-action-bar button:visible, .st-key-bar a").all():
        assert min(target.bounding_box()[side] for side in ("width", "height")) >= 43.5
    press(on_x.get_by_role("button", name="US$29,99"))
    expect(page.locator(".w-evidence")).to_contain_text(PRICE)

    # With no save at a pause, only the tap itself can carry the typing.
    page.evaluate("window.wartaEdits.constructor.PAUSE = 1e9")
    type_first(page, "X caption", "Akhirnya! ")
    press(button(page, "Approve & publish"))
    expect(button(page, "Confirm & publish")).to_be_visible()
    expect(on_x).to_contain_text("Akhirnya! Ashen Tide")
    assert drafts.view(room, first).deliveries == []
    tap_twice(page, button(page, "Confirm & publish"))
    expect(page.get_by_role("link", name="View post")).to_have_count(2)
    assert "\n\n".join(x.texts) == f"Akhirnya! {X}"
    assert instagram.texts == [INSTAGRAM]
    shown = page.request.get(on_instagram.locator("img").get_attribute("src")).body()
    assert shown == instagram.posts[0].image
    expect(box(page, "X caption")).not_to_be_editable()

    press(button(page, "Next story"))
    expect(page).to_have_url(f"{app.url}/review?draft={second}")
    expect(page.get_by_role("heading", level=1)).to_have_text(HOSTILE)
    press(button(page, "1 of 1"))
    expect(page.locator(".st-key-queue")).to_contain_text(HOSTILE)
    expect(page.locator(".st-key-queue").locator("a, img, strong")).to_have_count(0)
    page.keyboard.press("Escape")
    press(button(page, "More"))
    press(button(page, "Publish on X only"))
    expect(page.get_by_role("link", name="View post")).to_have_count(1)
    expect(button(page, "Publish on Instagram")).to_be_enabled()
    assert (x.texts[2:], instagram.texts[1:]) == ([SINGLE], [])
    assert overflowing(page) == []
    assert "page_failed" not in app.log()


def test_blockers_overrides_schedule_rejection_and_the_outbox(room, start_app, visit):
    first, second = researched(room), researched(room, "A second story")
    app = start_app()
    page = visit(app, f"/review?draft={first}")
    bar = page.locator(".st-key-action-bar")
    on_x, on_instagram = (page.locator(f".st-key-preview-{name}") for name in Platform)
    expect(on_instagram).to_be_visible()
    assert on_x.bounding_box()["y"] == on_instagram.bounding_box()["y"]

    box(page, "X caption").fill(X.replace("US$29,99", "US$19,99"))
    expect(bar).to_contain_text("US$19,99")
    expect(button(page, "Approve & publish")).to_be_disabled()
    press(button(bar, "Override"))
    expect(bar).to_contain_text("Overridden by editor.")
    approve(page)
    with page.expect_download() as download:
        press(button(page.locator(".st-key-result-x"), "Caption"))
    assert "US$19,99" in download.value.path().read_text()
    expect(bar.get_by_text("In outbox")).to_have_count(2)

    page.keyboard.press("n")
    expect(page.get_by_role("heading", level=1)).to_have_text("A second story")
    before = saved(room, second)
    press(button(page, "Reject"))
    page.get_by_role("textbox", name="What is wrong?").fill("The hook is flat.")
    press(button(page, "Send back"))
    expect(page.get_by_text("Choose the parts to redo.")).to_be_visible()
    press(page.get_by_role("dialog").get_by_text("X caption"))
    press(button(page, "Send back"))
    expect(page.get_by_text("Sent back with the note: The hook is flat.")).to_be_visible()
    expect(box(page, "X caption")).not_to_have_value(X)
    wait_for(lambda: not drafts.view(room, second).busy)
    assert (saved(room, second).caption_ig, saved(room, second).image) == (INSTAGRAM, before.image)

    # A colleague's edit lands behind the open dialog, after this editor last saw the preview.
    press(button(page, "Schedule"))
    slot = page.get_by_role("button", name="Next free slot")
    expect(slot).to_be_visible()
    revision = drafts.view(room, second).revision
    editing.save_caption(room, second, Platform.X, X, revision, "a colleague")
    press(slot)
    press(button(page, "Confirm & schedule"))
    expect(bar.get_by_text("Scheduled")).to_have_count(2)
    due_at = drafts.view(room, second).deliveries[0].due_at
    assert due_at.astimezone(room.preferences().zone).time() in room.preferences().slots
    assert due_at < room.now() + timedelta(days=1)
    assert approvals.plan(room, second)[Platform.X].parcel.text == X

    press(button(page, "Done"))
    expect(page.get_by_text("All clear")).to_be_visible()
    expect(page.get_by_text("Next to go out")).to_contain_text("A second story")
    page.go_back()
    type_first(page, "X caption", "Akhirnya! ")
    expect(bar).to_contain_text("its approval was withdrawn")
    expect(button(page, "Approve & publish")).to_be_enabled()
    page.keyboard.press("Control+Enter")
    expect(button(page, "Confirm & publish")).to_be_visible()
    assert page.get_by_test_id("stMain").evaluate("main => main.scrollWidth <= main.clientWidth")
    assert Part.CAPTION_X in saved(room, second).hand_edited
    go(page, "captions")
    expect(page).to_have_url(f"{app.url}/captions?draft={second}")
    assert "page_failed" not in app.log()
