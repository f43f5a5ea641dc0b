"""Chromium, driven as an editor would drive it.

app = start_app()
page = visit(app, "/review", phone=True)
press(button(page, "Reject"))
expect(page.get_by_text("Rejected")).to_be_visible()
"""

import re
import shutil
from contextlib import ExitStack

import pytest
from playwright.sync_api import expect, sync_playwright

PATIENCE = 60_000  # milliseconds; only a failing test waits this long
PHONE = {"viewport": {"width": 360, "height": 740}, "has_touch": True, "is_mobile": True}
DESKTOP = {"viewport": {"width": 1280, "height": 900}}
OUTSIDE = re.compile(r"^https?://(?!(127\.0\.0\.1|localhost)[:/])")
PROGRAMS = ("chromium-headless-shell", "chromium", "chromium-browser")  # the lightest first
FLAGS = [
    # Nothing but loopback can be reached. Intercepting requests would turn off the cache.
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost",
    "--no-proxy-server",
    "--disable-gpu",
    "--disable-software-rasterizer",
    # Even headless, Chromium spends a second drawing its address bar's pop-up for each visit.
    "--disable-features=WebUIOmniboxPopup,WebUIOmniboxAimPopup",
]
EXPANDERS_AT_REST = """async () => {
  const sliding = () => [...document.querySelectorAll("details")].flatMap(e => e.getAnimations())
  while (sliding().length) await Promise.allSettled(sliding().map(slide => slide.finished))
}"""

expect.set_options(timeout=PATIENCE)


# Not for the whole session: Playwright keeps an event loop running, and DBOS refuses to start
# inside one.
@pytest.fixture(scope="module")
def chromium():
    path = next(filter(None, map(shutil.which, PROGRAMS)), None)
    if path is None:
        pytest.skip("Chromium is not on PATH")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=path, args=FLAGS)
        yield browser
        browser.close()


@pytest.fixture
def visit(chromium):
    """Each visit is a browser of its own. A request to any other machine fails the test."""
    outside = []

    def note(request):
        if OUTSIDE.match(request.url):
            outside.append(request.url)

    with ExitStack() as contexts:

        def open_page(app, path="/", *, phone=False, dark=False, locale="en-GB"):
            context = chromium.new_context(
                **(PHONE if phone else DESKTOP),
                color_scheme="dark" if dark else "light",
                locale=locale,
                base_url=app.url,
                reduced_motion="reduce",
            )
            contexts.callback(context.close)
            context.set_default_timeout(PATIENCE)
            context.on("request", note)
            page = context.new_page()
            page.goto(path)
            settle(page)
            return page

        yield open_page
    assert not outside


def settle(page):
    """Waits until the page is drawn and no run is under way."""
    page.locator(".st-key-bar").wait_for()
    page.locator('[data-testid="stApp"][data-test-script-state="notRunning"]').wait_for()
    expect(page.get_by_test_id("stSkeleton")).to_have_count(0)


def button(within, name):
    """By its label, whatever icon or shortcut stands beside it."""
    label = re.compile(rf"^\s*{re.escape(name)}\s*$".replace("/", r"\/"))
    page = getattr(within, "page", within)
    return within.get_by_role("button").filter(has=page.get_by_text(label))


def press(locator):
    """Taps on a phone and clicks elsewhere."""
    # While an expander slides, a button can move away between the touch and its click.
    locator.evaluate(EXPANDERS_AT_REST)
    if locator.page.viewport_size == PHONE["viewport"]:
        locator.tap()
    else:
        locator.click()


def go(page, name):
    """Follows the bar's link to pages/NAME.py."""
    press(page.locator(f'.st-key-bar [class*="st-key-tab-{name}"] a'))
    page.locator(f".st-key-page-{name}").wait_for(state="attached")
    settle(page)


def see_post(page, platform):
    """On a phone, Review has a tab for each platform."""
    if page.viewport_size == PHONE["viewport"]:
        press(page.locator(".w-tabs").get_by_role("tab", name=re.compile(f"^{platform}")))


def see_both_posts(page):
    """Follows Review's main button to each unseen post, until it offers the decision."""
    way = page.locator("[data-see]:visible")
    decision = page.locator('.st-key-decisions [kind="primary"]:visible:enabled')
    expect(page.locator(".w-tabs")).to_be_attached()
    expect(way.or_(decision).first).to_be_visible()
    while way.is_visible():
        press(way)


def approve(page):
    """Approves on Review, confirming if the draft changed a moment ago."""
    see_both_posts(page)
    press(page.locator('[class*="st-key-decide-all"] button:visible'))
    confirm, result = button(page, "Confirm & publish"), page.locator('[class*="st-key-result-"]')
    standing = result.filter(has_not_text="Cancelled").first
    expect(confirm.or_(standing).first).to_be_visible()
    if confirm.is_visible():
        press(confirm)
    expect(standing).to_be_visible()


def overflowing(page):
    """The text of whatever sticks out sideways. Empty on a page that fits."""
    return page.evaluate(
        """() => [...document.querySelectorAll('[data-testid="stMain"] *')]
            .filter(e => !e.children.length && e.checkVisibility({visibilityProperty: true}))
            .filter(e => e.parentElement.clientWidth !== 1)  // a label for screen readers alone
            .filter(e => !e.closest(".w-strip"))  // slides wait beside the one that is shown
            .filter(e => e.getBoundingClientRect().right > document.body.clientWidth + 1)
            .map(e => e.textContent || e.tagName)"""
    )


def screenshot(page, path):
    """The whole page. Streamlit scrolls inside a frame, which `full_page` does not unroll."""
    size = page.viewport_size
    height = page.get_by_test_id("stMain").evaluate("main => main.scrollHeight")
    page.set_viewport_size({**size, "height": height})
    page.screenshot(path=path)
    page.set_viewport_size(size)
