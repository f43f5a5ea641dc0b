"""Awkward headlines, followed from the feed to wherever they end up."""

import csv
import html
import io

import pytest
from playwright.sync_api import expect

from core.card.lettering import lettered
from core.contracts.base import Platform
from core.contracts.items import FetchOrder
from pipeline.desk import approvals, drafts, items, runs, source_edits, sources, stories
from tests.scenes.editor import ASHEN_TIDE, feed, make_drafts, story
from tests.standins.instagram import graph_error
from tests.standins.sites import article, entry, rss
from tests.support.browser import approve, button, go, press
from tests.support.line import drain, prefer
from tests.support.news import card, stories_of
from tests.support.rooms import wait_for


def top_draft(room, address):
    run_id = runs.fetch(room, FetchOrder(addresses=[address]), "editor", draft_top=1)
    drain(room)
    [draft_id] = runs.drafted(room, run_id)
    return drafts.view(room, draft_id)


@pytest.mark.parametrize("with_claude", [False, True])
def test_accents_and_curly_quotes_need_no_content_type(make_room, sites, claude, with_claude):
    room = make_room(**claude.settings if with_claude else {})
    title = "Pokémon’s new expansion launches in March"
    text = "Pokémon’s new expansion launches on March 3, 2027, its publisher has announced."
    link = sites.serve("/story", article(title, text, "The expansion costs $19.99 on Switch 2."))
    undeclared = rss(entry(title, link, text, published=room.now())).partition(b"?>")[2]

    draft = top_draft(room, sites.serve("/feed", undeclared))
    content = draft.content
    assert card(room, *draft.story_ids).title == title
    assert "$19.99" in draft.brief.sources[0].text
    for words in (
        content.caption(Platform.X),
        content.caption(Platform.INSTAGRAM),
        lettered(content.image.spec.headline),
    ):
        assert "Pokémon’s" in words


def test_a_headline_and_link_that_change_after_posting_give_no_second_draft(
    make_room, sites, x, instagram, workers
):
    room = make_room(**x.settings | instagram.settings, publishing_time_scale=0.01)
    title, *paragraphs = ASHEN_TIDE

    def published_as(headline, path):
        link = sites.serve(path, article(headline, *paragraphs))
        return sites.serve("/feed", rss(entry(headline, link, paragraphs[0], published=room.now())))

    draft = top_draft(room, published_as(title, "/ashen-tide-release-date"))
    workers(room)
    approvals.approve(room, draft.id, draft.revision, "editor", list(Platform))
    wait_for(lambda: drafts.view(room, draft.id).state == "published")

    address = published_as("Studio Kabut's sailing RPG is out in February", "/sailing-rpg")
    run_id = runs.fetch(room, FetchOrder(addresses=[address]), "editor", draft_top=5)
    wait_for(lambda: runs.is_idle(room))
    assert stories_of(room, runs.harvest(room, run_id).seen_ids) == draft.story_ids
    assert [each.id for each in drafts.recent(room)] == [draft.id]
    assert stories.board(room).cards == []


def test_markup_in_a_headline_stays_text_everywhere(
    room, sites, instagram, chat, accounts, app, visit
):
    lure = f"{sites.url}/lure"
    headline = f"=1+1 Ashen Tide announced <img src={lure}> <b>loud</b> **loud** ![i]({lure})"
    address = feed(sites, "PixelWire", (html.escape(headline), *ASHEN_TIDE[1:]))
    name, outlet = f"<b>loud</b> ![i]({lure})", f"<img src={lure}>"
    sources.add(room, address, "editor")
    source_edits.change(
        room, sources.add(room, feed(sites, "Quiet"), "editor").id, "editor", name=name
    )
    prefer(room, outlet_name=outlet, voice_examples=[headline])
    runs.fetch(room, FetchOrder(), "editor")
    page = visit(app.start(**accounts, WARTA_NOTICE_URLS=chat.address()), "/sources")

    def visible(text):
        return text.replace("\u200b", "")

    def shown_as_text(text=headline):
        wait_for(lambda: text in visible(page.get_by_test_id("stMain").text_content()))
        expect(page.locator('img[src*="lure"], a[href*="lure"]')).to_have_count(0)
        expect(page.locator('b:text-is("loud"), strong:text-is("loud")')).to_have_count(0)

    assert wait_for(lambda: items.latest(room, 1))[0].raw.title == headline
    shown_as_text(name)
    press(page.get_by_role("tab", name="Fetched items"))
    shown_as_text()
    go(page, "screening")
    press(button(story(page, "Ashen Tide"), "Details"))
    expect(page.get_by_label("Summary")).to_be_visible()
    shown_as_text()
    draft = make_drafts(page, room, story(page, "Ashen Tide"))
    for each in ("captions", "image", "review"):
        go(page, each)
        shown_as_text()
    shown_as_text(outlet)

    # A failure puts it on the remaining pages, and in a second notice.
    instagram.fail("container", graph_error(9004, 2207052))
    approve(page)
    expect(page.locator(".st-key-draft-state")).to_have_text("Partly published")
    press(page.locator(".st-key-brand a"))
    expect(page.get_by_text("Posts that need attention: 1")).to_be_visible()
    shown_as_text()
    go(page, "settings")
    for section, label, text in (
        ("Outlet", "Name", outlet),
        ("Voice", "Example captions", headline),
    ):
        press(page.get_by_role("tab", name=section))
        expect(page.get_by_label(label, exact=True)).to_have_value(text)
    shown_as_text("Example captions")
    for each in ("health", "published"):
        go(page, each)
        shown_as_text()

    with page.expect_download() as export:
        press(button(page, "Export CSV"))
    rows = csv.DictReader(io.StringIO(export.value.path().read_text("utf-8-sig")))
    assert [row["title"] for row in rows] == [f"'{headline}"] * 2
    wait_for(lambda: len(chat.messages()) == 2)
    for notice in chat.messages():
        assert headline in visible(notice) and lure not in notice
        assert notice.endswith(f"{app.url}/review?draft={draft.id}")
    assert sites.hits("/lure") == []
