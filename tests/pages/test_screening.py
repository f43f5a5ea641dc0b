"""The Screening page, on a phone."""

from playwright.sync_api import expect

from core.contracts.base import Stage
from pipeline.desk import drafts, runs
from tests.support.browser import button, overflowing, press, settle
from tests.support.news import ASHEN, DENIAL, LEAK, REHASH, draft, item, material, screen, store
from tests.support.rooms import wait_for

HOSTILE = "Dustcaller <b>delayed</b> ![x](https://tracker.example/x.png) by its *developer*"


def story(page, story_id):
    return page.locator(f".st-key-panel-story-{story_id}")


def cards(page):
    return page.locator('[class*="st-key-panel-story-"]')


def tap(within, name):
    press(button(within, name).first)


def test_an_editor_sorts_the_morning_and_makes_drafts(room, start_app, visit):
    (posted,) = screen(room, item(room, *LEAK, hours_old=9, whole=True))
    draft(room, posted)
    texts = [*ASHEN, REHASH, DENIAL, (HOSTILE, ""), ("Moonlit Orchard is 60% off", "Save big.")]
    ashen, _, _, rehash, denial, delay, deal = screen(
        room, *(item(room, *each, whole=True) for each in texts)
    )
    page = visit(start_app(), "/screening", phone=True)

    expect(cards(page)).to_have_count(4)
    expect(story(page, delay)).to_contain_text(HOSTILE)
    expect(story(page, denial)).to_contain_text(f"Ours: {LEAK[0]}")
    assert overflowing(page) == []

    tap(story(page, delay), "Skip")
    expect(story(page, delay)).to_have_count(0)
    tap(page, "Undo skip")
    expect(story(page, delay)).to_be_visible()

    expect(story(page, rehash)).to_contain_text("Duplicate")
    tap(story(page, rehash), "Details")
    tap(story(page, rehash), "Treat as a new story")
    expect(story(page, rehash)).not_to_contain_text("Duplicate")

    search = page.get_by_placeholder("Search stories")
    search.fill("moonlit")
    search.press("Enter")
    expect(cards(page)).to_have_count(1)
    expect(story(page, deal)).to_contain_text("A shopping post")
    tap(story(page, deal), "Bring back")
    tap(page, "Clear the search")
    expect(cards(page)).to_have_count(5)

    tap(story(page, ashen), "Details")
    tap(story(page, ashen), "Split off")
    expect(cards(page)).to_have_count(6)
    settle(page)
    assert overflowing(page) == []
    press(story(page, ashen).get_by_role("combobox"))
    press(page.get_by_role("option").filter(has_text="Ashen Tide"))
    tap(story(page, ashen), "Merge")
    expect(cards(page)).to_have_count(5)
    expect(page.get_by_text("3 independent outlets")).to_be_visible()

    store(room, item(room, "Frostline patch 1.2 announced", whole=True))
    tap(page, "Screen again")
    expect(cards(page)).to_have_count(6)
    assert runs.last_ended(room, Stage.SCRAPE) is None

    (merged,) = screen(room, item(room, *ASHEN[0], whole=True))
    tap(story(page, merged), "Details")
    story(page, merged).get_by_label("Title").fill("Ashen Tide berlayar Februari")
    story(page, merged).get_by_label("Summary").fill("Ashen Tide rilis di PC dan PS5.")
    tap(story(page, merged), "Pick")
    tap(page, "Make drafts (1)")
    page.wait_for_url("**/review?draft=*")

    draft_id = int(page.url.rpartition("=")[2])
    assert material(room, merged).title == drafts.view(room, draft_id).title
    assert material(room, merged).title == "Ashen Tide berlayar Februari"
    brief = wait_for(lambda: drafts.view(room, draft_id).brief)
    assert brief.topic_summary == "Ashen Tide rilis di PC dan PS5."
