"""Pick two stories, edit a caption, rerun a stage and approve: on the sample, and on real news."""

import json
import re
import threading

import pytest
from playwright.sync_api import expect

from core.contracts.base import Part, Platform
from pipeline.desk import drafts, items, sources, today
from tests.pages.drafting import box, saved, type_first
from tests.scenes.conftest import as_environment
from tests.scenes.editor import as_sent, expect_posted, finished, make_drafts, rerun
from tests.standins.reddit import Reddit
from tests.standins.server import Reply
from tests.support.art import landscape, opened
from tests.support.art import saved as encoded
from tests.support.browser import approve, button, go, press
from tests.support.rooms import wait_for
from tests.support.shared import shared

ADDRESS = re.compile(rb'(xmlns(?::\w+)?="[^"]*")|https?://')
VIDEO_ID = re.compile(rb"<yt:videoId>.*?</yt:videoId>")  # Warta makes a real address of it


def pick_edit_and_rerun(page, room):
    """Returns the draft that is then on Review."""
    stories = page.locator('[class*="st-key-panel-story-"]:has(.w-thumbnail)')
    expect(stories.nth(1)).to_be_visible()
    expect(button(page, "Screen again")).to_be_enabled()
    first = make_drafts(page, room, stories.nth(0), stories.nth(1))
    type_first(page, "Instagram caption", "Akhirnya! ")
    rerun(page, "X caption")
    wait_for(lambda: [r.part for r in drafts.history(room, first.id)].count(Part.CAPTION_X) == 2)
    draft = wait_for(lambda: finished(room, first.id))
    assert (
        draft.content.caption(Platform.INSTAGRAM)
        == f"Akhirnya! {first.content.caption(Platform.INSTAGRAM)}"
    )
    assert draft.content.image == first.content.image
    expect(box(page, "X caption")).to_have_value(draft.content.caption(Platform.X))
    return draft


def test_a_new_user_with_no_keys_gets_a_post_into_the_outbox(room, app, visit):
    page = visit(app.start())
    press(button(page, "Try it with sample news"))
    draft = pick_edit_and_rerun(page, room)
    approve(page)
    expect(page.locator(".st-key-action-bar").get_by_text("In outbox")).to_have_count(2)

    assert today.day(room).in_outbox == 1
    outbox = room.home / "outbox"
    [on_x], [on_instagram] = outbox.glob("*-x.txt"), outbox.glob("*-instagram.txt")
    assert on_x.read_text("utf-8").split() == draft.content.caption(Platform.X).split()
    assert on_instagram.read_text("utf-8") == draft.content.caption(Platform.INSTAGRAM)
    card = on_instagram.with_suffix(".jpg").read_bytes()
    assert card == drafts.file(room, draft.content.image.jpeg)
    assert opened(card).size == (1080, 1350)

    press(button(page, "Next story"))
    [second] = drafts.queue(room)
    expect(page.get_by_role("heading", level=1)).to_have_text(second.title)
    expect(button(page, "Approve & publish")).to_be_enabled()

    go(page, "published")
    newest = page.locator(f".st-key-panel-history-{draft.id}")
    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    press(newest.locator(".w-copy", has_text="Akhirnya!").get_by_role("button"))
    expect(newest).to_contain_text("Copied")
    assert page.evaluate("navigator.clipboard.readText()") == draft.content.caption(
        Platform.INSTAGRAM
    )
    expect(newest).not_to_contain_text("Posted")
    with page.expect_download() as download:
        press(button(newest, "Download the card"))
    assert download.value.path().read_bytes() == card


@pytest.fixture
def reddit():
    with Reddit() as reddit:
        yield reddit


@pytest.fixture
def captures(sites, reddit, x):
    """The addresses of all the captures, whose links and pictures now lead to `sites`."""

    def local(file):
        here = f"{sites.url}/".encode()
        return ADDRESS.sub(lambda found: found[1] or here, VIDEO_ID.sub(b"", file.read_bytes()))

    folder, art = shared("captures"), Reply(encoded(landscape(1280, 720), "JPEG"))
    served = sites.answer
    sites.answer = lambda request: (
        art if request.headers.get("Accept", "").startswith("image/") else served(request)
    )
    for name in ("worldnews", "search"):
        reddit.load(name, json.loads(local(folder / f"reddit-{name}.json")))
    for path, body in {
        "/2/tweets/search/recent": json.loads(local(folder / "x-search.json")),
        "/2/users/77/tweets": json.loads(local(folder / "x-timeline.json")),
        "/2/users/by/username/kabut": {"data": {"id": "77", "name": "K", "username": "kabut"}},
    }.items():
        x.routes["GET", path] = lambda _, body=body: Reply(body)
    files = sorted([*folder.glob("*.xml"), *folder.glob("steam-*.json")])
    feeds = [sites.serve(f"/{file.name}", local(file)) for file in files]
    return [*feeds, "r/worldnews", "r/search", "x:games", "@kabut"]


def test_captured_news_reaches_both_platforms_once_and_at_the_same_time(
    make_room, captures, reddit, x, instagram, accounts, app, visit
):
    room = make_room(**reddit.settings | x.settings)
    for address in captures:
        sources.add(room, address, "editor")
    page = visit(app.start(**accounts, **as_environment(reddit.settings)), "/sources")
    press(button(page, "Fetch news"))
    press(page.get_by_role("link", name="Pick stories"))
    for source in sources.listed(room):
        assert source.error is None and items.latest(room, 1, "", source.id), source.name
    draft = pick_edit_and_rerun(page, room)

    # Each platform holds its first upload until the other's has arrived.
    both = threading.Barrier(2, timeout=20)
    for platform, first_route in ((x, "upload"), (instagram, "container")):
        serve = getattr(platform, first_route)
        setattr(
            platform, first_route, lambda request, serve=serve: (both.wait(), serve(request))[1]
        )
    approve(page)
    expect_posted(page)
    assert not both.broken
    assert saved(room, draft.id) == draft.content
    assert as_sent(x.texts) == draft.content.caption(Platform.X).split()
    assert instagram.texts == [draft.content.caption(Platform.INSTAGRAM)]
    card = drafts.file(room, draft.content.image.jpeg)
    assert draft.content.image.art and x.posts[0].image == instagram.posts[0].image == card
