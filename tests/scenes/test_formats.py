"""A carousel with its Story, a round-up and an own post: from nothing to the outbox, and on to the
accounts. What arrives is compared with the files that the browser was given to show."""

import re
from dataclasses import dataclass
from hashlib import sha256

import pytest
from playwright.sync_api import expect

from core.contracts.base import Platform
from core.contracts.items import FetchOrder
from pipeline.desk import connecting, runs
from tests.pages.drafting import box, confirm_if_asked
from tests.pipeline.accounts.test_x_tokens import agree
from tests.scenes.conftest import as_environment
from tests.scenes.editor import feed, make_drafts, story, under_review
from tests.support.art import landscape, opened, saved
from tests.support.browser import (
    PHONE,
    button,
    go,
    overflowing,
    press,
    see_both_posts,
    see_post,
    settle,
)
from tests.support.line import made_up_story

PATCHES = {  # for the phone, and for the desktop
    True: (
        "Ashen Tide patch 2.1 changes the ferry",
        "Patch 2.1 for Ashen Tide is out now, and the download is 620 MB on both PC and PS5.",
        *("Ships", "- Ferry speed increased from 10 to 12", "- Ferry armour reduced from 50 to 40"),
        *("Fixes", "- Fixed a crash at the harbour", "- Fixed the map in the northern fog"),
    ),
    False: (
        "Frostline update 7.4 weakens the wolves",
        "Update 7.4 for Frostline is out now, and Glacier Forge says that it needs 3 GB of space.",
        *(
            "Animals",
            "- Wolf damage reduced from 30 to 25",
            "- Bear health increased from 80 to 95",
        ),
        *("Camps", "- Tents now hold 4 players", "- Fires burn for 20 minutes"),
    ),
}
# Headless Chromium has no share sheet. This one is dismissed, as an editor might dismiss it.
SHARE_SHEET = """() => {
  navigator.canShare = () => true
  navigator.share = async ({ files }) => {
    const duringTheTap = window.event?.type === "click"
    const hash = async file =>
      new Uint8Array(await crypto.subtle.digest("SHA-256", await file.arrayBuffer())).toHex()
    window.shared = { duringTheTap, files: await Promise.all(files.map(hash)) }
    throw new DOMException("Share canceled", "AbortError")
  }
}"""


@dataclass
class Shown:
    x: list[bytes]
    instagram: list[bytes]
    story: list[bytes]


def on_phone(page):
    return page.viewport_size == PHONE["viewport"]


def shown(page):
    def files(selector):
        sources = page.locator(selector).evaluate_all("all => all.map(img => img.src)")
        return [page.request.get(source).body() for source in sources]

    settle(page)
    return Shown(files(".w-x-pictures img"), files(".w-strip img"), files(".w-story"))


def swipe_left(locator):
    place, touch = locator.bounding_box(), locator.page.context.new_cdp_session(locator.page)
    for step, kind in enumerate(["touchStart", *["touchMove"] * 6]):
        finger = {"x": place["x"] + place["width"] - 60 - 40 * step, "y": place["y"] + 80}
        touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [finger]})
    touch.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})


def carousel_with_story(page, room):
    draft = make_drafts(page, room, story(page, PATCHES[on_phone(page)][0]))
    expect(page.get_by_text("Picture from PixelWire. It needs their permission.")).to_be_visible()
    press(button(page, "Make a carousel"))
    expect(button(page, "Use a single card")).to_be_enabled()
    draft = under_review(page, room)
    count, slides = len(draft.content.pictures), page.locator(".w-slides")
    assert count > 4

    see_post(page, "Instagram")
    if on_phone(page):
        swipe_left(slides)
    else:
        press(slides.get_by_role("button", name="Next slide"))
    expect(slides.get_by_role("status")).to_have_text(f"2/{count}")
    press(slides.get_by_role("button", name="Alt text"))
    expect(slides.locator(".w-slide-alt")).to_have_text(draft.content.pictures[1].spec.alt_text)

    # The place among the slides outlasts the other tab and a redrawn page.
    see_post(page, "X")
    press(page.get_by_text("Add a Story"))
    expect(page.locator(".st-key-reasons")).to_contain_text("X, Instagram, Instagram Story")
    expect(page.locator(".w-story")).to_be_in_viewport(ratio=0.9)
    see_post(page, "Instagram")
    slides.scroll_into_view_if_needed()
    expect(slides.locator("img").nth(1)).to_be_in_viewport(ratio=0.5)
    if on_phone(page):  # which reloads a page that was in the background
        page.reload()
        expect(page.locator(".st-key-reasons")).to_contain_text("X, Instagram, Instagram Story")
        page.evaluate(SHARE_SHEET)
    return draft


def round_up(page, room):
    go(page, "screening")
    for number in (0, 1) if on_phone(page) else (2, 3):
        each = story(page, made_up_story(number)[0])
        press(button(each, "Pick"))
        expect(button(each, "Picked")).to_be_visible()
    press(button(page, "Make a round-up"))
    return under_review(page, room)


def own_post(page, room):
    press(page.locator(".st-key-brand a"))
    press(page.get_by_role("link", name="Write your own post"))
    words = f"Giveaway! Tebak angka {page.viewport_size['width']} di komentar."
    box(page, "X caption").fill(words)
    press(button(page, "Copy to Instagram"))
    expect(box(page, "Instagram caption")).to_have_value(words)
    files = [
        {"name": f"{n}.jpg", "mimeType": "image/jpeg", "buffer": saved(landscape(*size), "JPEG")}
        for n, size in enumerate([(1080, 1350), (1600, 400)])
    ]
    page.locator(".st-key-panel-own-pictures input[type=file]").set_input_files(files)
    expect(page.get_by_text("2 of 10")).to_be_visible()
    press(button(page, "Go to Review"))
    draft = under_review(page, room)
    expect(page.get_by_text("Slide 2: The picture was fitted")).to_be_visible()
    expect(page.get_by_text(re.compile("Rerun|Reject|Not checked"))).to_have_count(0)
    return draft


def publish(page, outcome, count):
    """Returns the files that Review showed beforehand."""
    before = shown(page)
    see_both_posts(page)
    assert overflowing(page) == []
    press(button(page, "Approve & publish"))
    results = page.locator('[class*="st-key-result-"]').filter(has_text=outcome)
    confirm_if_asked(page, "Confirm & publish", results)
    expect(results).to_have_count(count)
    return before


def in_outbox(room, draft, name):
    files = (room.home / "outbox").glob(f"draft-{draft.id}-*.jpg")
    named = sorted(file for file in files if re.search(rf"\d-{name}(-\d+)?$", file.stem))
    return [file.read_bytes() for file in named]


def hand_over(page, draft, files):
    """A phone has a share sheet, and a desktop downloads."""
    row, downloads = page.locator(".st-key-result-instagram"), []
    row.scroll_into_view_if_needed()
    if on_phone(page):
        press(row.get_by_role("button", name="Share"))
        hashes = [sha256(file).hexdigest() for file in files]
        shared = page.wait_for_function("window.shared").json_value()
        assert shared == {"duringTheTap": True, "files": hashes}
    else:
        page.on("download", lambda download: downloads.append(download))
        with page.expect_download(lambda each: f"-{len(files):02}." in each.suggested_filename):
            press(row.get_by_role("button", name="Copy and download"))
        assert [download.path().read_bytes() for download in downloads] == files
    expect(row).to_contain_text("Paste it in Instagram")
    caption = draft.content.caption(Platform.INSTAGRAM)
    assert page.evaluate("navigator.clipboard.readText()") == caption
    assert overflowing(page) == []


def copy_the_replies(page, draft):
    row = page.locator(".st-key-result-x")
    press(row.get_by_role("button", name="Copy post 2"))
    expect(row).to_contain_text("as a reply")
    second = draft.content.caption(Platform.X).split("\n\n")[1]
    assert page.evaluate("navigator.clipboard.readText()").startswith(second)


def has_home_screen_icons(page):
    manifest = page.context.new_cdp_session(page).send("Page.getAppManifest")
    assert manifest["errors"] == []
    icons = page.request.get(manifest["url"]).json()["icons"]
    apple = page.locator('link[rel="apple-touch-icon"]').get_attribute("href")
    for icon in [*icons, {"src": apple, "sizes": "180x180"}]:
        assert "{}x{}".format(*opened(page.request.get(icon["src"]).body()).size) == icon["sizes"]


@pytest.fixture
def addresses(x, instagram):
    """With no tokens, so that the accounts can come and go while the desk runs."""
    return {
        "x_api_url": x.url,
        "x_authorize_url": x.authorize_url,
        "x_client_id": "app",
        "instagram_api_url": instagram.url,
    }


def test_each_format_reaches_the_outbox_and_the_accounts_as_it_was_previewed(
    make_room, addresses, sites, x, instagram, app, visit
):
    room = make_room(**addresses)
    others = [(title, *text) for title, text in map(made_up_story, range(4))]
    news = feed(sites, "PixelWire", *PATCHES.values(), *others)
    runs.fetch(room, FetchOrder(addresses=[news]), "editor")
    app.start(**as_environment(addresses))
    sent = []

    for phone in (True, False):
        page = visit(app, "/screening", phone=phone)
        page.context.grant_permissions(["clipboard-read", "clipboard-write"])
        if phone:
            has_home_screen_icons(page)
        for make in (carousel_with_story, round_up, own_post):
            draft, with_story = make(page, room), make is carousel_with_story
            files = publish(page, "In outbox", 2 + with_story)
            assert len(files.instagram) == len(draft.content.pictures) > 1
            assert files.x == files.instagram[:4]
            assert [opened(file).size for file in files.story] == [(1080, 1920)] * with_story
            names = ("x", "instagram", "instagram-story")
            assert Shown(*(in_outbox(room, draft, name) for name in names)) == files
            if with_story:
                hand_over(page, draft, files.instagram)
            elif make is round_up:
                copy_the_replies(page, draft)

            # What lies in the outbox can be approved again once there are accounts.
            answer = agree(room)
            connecting.finish_x_login(room, answer["state"], answer["code"])
            connecting.connect_instagram(room, "editor", instagram.token, "", instagram.url)
            go(page, "review")
            expect(page.locator(".st-key-reasons")).to_contain_text(f"X: to @{x.username}")
            sent.append((draft, publish(page, "View post", 2 + with_story)))
            for platform in Platform:
                connecting.disconnect(room, "editor", platform)
        page.close()

    assert [list(post.images) for post in x.posts if post.images] == [f.x for _, f in sent]
    assert [list(post.images) for post in instagram.posts] == [f.instagram for _, f in sent]
    assert [post.image for post in instagram.stories] == [s for _, f in sent for s in f.story]
    assert instagram.texts == [draft.content.caption(Platform.INSTAGRAM) for draft, _ in sent]
    written = " ".join(draft.content.caption(Platform.X) for draft, _ in sent)
    assert " ".join(x.texts).split() == written.split()
