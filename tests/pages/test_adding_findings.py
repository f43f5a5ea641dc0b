from playwright.sync_api import expect

from core.contracts.base import Part
from pipeline.desk import drafts
from tests.pages.drafting import box, researched
from tests.support.articles import PORT
from tests.support.browser import button, overflowing, press

QUOTE = "The source's sentence, or a few words of it"


def test_an_editor_adds_a_finding_that_the_source_bears_out(room, start_app, visit):
    draft_id = researched(room)
    count = len(drafts.view(room, draft_id).brief.key_findings)
    page = visit(start_app(), "/captions", phone=True)
    press(page.get_by_text("Add a finding"))
    box(page, QUOTE).fill("It is coming to Game Pass")
    box(page, "In your words (optional)").fill(words := "Versi Switch 2 kabarnya direncanakan.")
    press(button(page, "Add to the facts"))
    expect(page.get_by_text("No source of this story has those words")).to_be_visible()

    expect(box(page, "In your words (optional)")).to_have_value(words)
    box(page, QUOTE).fill("a switch 2 version")
    press(button(page, "Add to the facts"))
    expect(box(page, f"Finding {count + 1}")).to_have_value(words)
    expect(box(page, QUOTE)).to_have_value("")
    assert overflowing(page) == []

    view = drafts.view(room, draft_id)
    added = view.brief.key_findings[-1]
    assert (added.quote, added.status) == (PORT, "report")
    assert {Part.CAPTION_X, Part.CAPTION_IG} <= view.content.outdated
