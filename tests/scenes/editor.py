"""The news of the scenes, and the steps that several of them take."""

from datetime import UTC, datetime

from playwright.sync_api import expect

from core.contracts.base import Platform
from core.contracts.drafts import DraftState
from core.contracts.items import FetchOrder
from pipeline.desk import drafts, runs
from tests.pages.drafting import box
from tests.standins.sites import article, entry, rss
from tests.support.art import landscape, saved
from tests.support.articles import CO_OP, DATE, DEMO, PORT, PRICE
from tests.support.browser import button, press
from tests.support.rooms import wait_for

ASHEN_TIDE = ("Ashen Tide gets a release date", DATE, PRICE, PORT, CO_OP, DEMO)


def feed(sites, outlet, *stories):
    """Serves the outlet's feed and its pages. A story is a title and its paragraphs."""
    folder, now = f"/{outlet.replace(' ', '')}", datetime.now(UTC)
    entries = []
    for number, (title, *paragraphs) in enumerate(stories):
        art = sites.serve(f"{folder}/{number}.jpg", saved(landscape(1280, 720), "JPEG"))
        page = article(title, *paragraphs, outlet=outlet, image=art, published=now)
        link = sites.serve(f"{folder}/{number}", page)
        entries.append(entry(title, link, " ".join(paragraphs[:2]), published=now, image=art))
    return sites.serve(f"{folder}/feed", rss(*entries, title=outlet))


def finished(room, draft_id):
    view = drafts.view(room, draft_id)
    return view if view.state is DraftState.READY and not view.busy else None


def drafted_by_app(room, address):
    run_id = runs.fetch(room, FetchOrder(addresses=[address]), "editor", draft_top=1)
    [draft_id] = wait_for(lambda: runs.drafted(room, run_id))
    return wait_for(lambda: finished(room, draft_id))


def panel(page, text, kind=""):
    return page.locator(f'[class*="st-key-panel-{kind}"]').filter(has_text=text)


def story(page, title):
    heading = page.get_by_role("heading", name=title)
    return page.locator('[class*="st-key-panel-story-"]').filter(has=heading)


def make_drafts(page, room, *stories):
    """From Screening to Review."""
    for each in stories:
        press(button(each, "Pick"))
        expect(button(each, "Picked")).to_be_visible()
    press(button(page, f"Make drafts ({len(stories)})"))
    return under_review(page, room)


def under_review(page, room):
    """The draft that Review opens, once it is ready."""
    page.wait_for_url("**/review?draft=*")
    draft = wait_for(lambda: page.title() and finished(room, int(page.url.rpartition("=")[2])))
    expect(page.get_by_text(f"Revision {draft.revision}", exact=True)).to_be_visible()
    # The boxes are drawn later, and typing over an older text would be a conflict.
    for platform in Platform:
        shown = box(page, f"{platform.label} caption")
        expect(shown).to_have_value(draft.content.caption(platform))
    return draft


def rerun(page, name, instruction=""):
    press(button(page, f"Rerun {name}"))
    page.get_by_label("Instruction").fill(instruction)
    press(button(page.get_by_role("dialog"), "Rerun"))
    expect(page.get_by_role("dialog")).to_have_count(0)


def expect_posted(page):
    expect(page.get_by_role("link", name="View post")).to_have_count(2)
    expect(page.locator(".st-key-draft-state")).to_have_text("Published")


def as_sent(thread):
    """A thread's words, wherever it was split."""
    return " ".join(thread).split()


def tap_twice(locator):
    locator.tap(trial=True)
    place = locator.bounding_box()
    for _ in range(2):
        locator.page.touchscreen.tap(
            place["x"] + place["width"] / 2, place["y"] + place["height"] / 2
        )
