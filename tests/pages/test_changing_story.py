"""A tap that lands while one story replaces another never acts on the one that is not shown."""

from playwright.sync_api import expect

from pipeline.desk import drafts
from tests.pages.drafting import researched
from tests.support.browser import button, press, settle
from tests.support.rooms import wait_for


class Relay:
    """Stands between a page and the app. It can rewrite requests, and keep back the answers."""

    def __init__(self, page):
        self.page, self.rewrite, self.kept = page, lambda request: request, None
        page.route_web_socket("**/_stcore/stream", self._connect)  # from the next load on

    def _connect(self, browser):
        app = browser.connect_to_server()
        browser.on_message(lambda request: app.send(self.rewrite(request)))
        app.on_message(lambda m: browser.send(m) if self.kept is None else self.kept.append(m))

    def keep_back_the_page_after(self, tap):
        def drawn():
            self.page.wait_for_timeout(50)  # Playwright relays only while it is being called
            return any(b"decisions" in answer for answer in self.kept)

        self.kept = []
        tap()
        wait_for(drawn)


def standing(room, *ids):
    views = [drafts.view(room, draft_id) for draft_id in ids]
    return [(view.state, view.revision, view.deliveries) for view in views]


CONTROLS = [
    ("review", ["More", "Discard draft"]),
    ("review", ["Approve & publish"]),
    ("captions", ["Rerun X caption"]),
    ("image", ["Poster"]),
]


def test_a_control_left_over_from_the_last_story_is_refused(room, start_app, visit):
    first, second = researched(room), researched(room, "Another story")
    before = standing(room, first, second)
    page = visit(start_app(), "/review")
    relay = Relay(page)
    # As when the next story's drawing is cut short: the address has moved, the controls have not.
    moved = b"draft=%d" % first, b"draft=%d" % second
    for path, taps in CONTROLS:
        relay.rewrite = lambda request: request
        page.goto(f"/{path}?draft={first}")
        *opening, last = (page.get_by_text(tap, exact=True).locator("visible=true") for tap in taps)
        for control in opening:
            press(control)
        expect(last).to_be_visible()
        settle(page)

        relay.rewrite = lambda request: request.replace(*moved)
        press(last)

        expect(page.get_by_text("The page was changing to another story")).to_be_visible()
        assert standing(room, first, second) == before, taps


def test_a_tap_never_reaches_a_story_that_is_still_on_its_way(room, start_app, visit):
    first, second = researched(room), researched(room, "Another story")
    page = visit(start_app(), f"/review?draft={first}")
    relay = Relay(page)
    page.reload()
    settle(page)
    press(button(page, "More"))

    relay.keep_back_the_page_after(lambda: page.keyboard.press("j"))
    relay.keep_back_the_page_after(lambda: press(button(page, "Discard draft")))

    assert not drafts.view(room, second).discarded
