"""An editor's word on a report that may change our story, on a phone."""

from playwright.sync_api import expect

from tests.pages.test_screening import story, tap
from tests.support.browser import overflowing
from tests.support.news import DENIAL, LEAK, draft, item, screen


def test_an_editor_settles_a_doubt_and_changes_their_mind(room, start_app, visit):
    (posted,) = screen(room, item(room, *LEAK, hours_old=9, whole=True))
    draft(room, posted)
    (denial,) = screen(room, item(room, *DENIAL, whole=True))
    page = visit(start_app(), "/screening", phone=True)
    card = story(page, denial)

    expect(card).to_contain_text(f"A report may contradict the story: “{DENIAL[0]}”")
    assert overflowing(page) == []
    tap(card, "It is the same news")
    expect(card).to_contain_text("Duplicate")
    tap(card, "Details")
    tap(card, "It changes our story")
    expect(card).to_contain_text(f"Changed: “{DENIAL[0]}”")
    assert overflowing(page) == []
