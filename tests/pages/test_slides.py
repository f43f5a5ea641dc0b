from playwright.sync_api import expect

from pipeline.desk import card_edits, drafts, slide_edits
from tests.pages.drafting import box, stop_saving_at_pauses
from tests.pipeline.stages.test_image import WIDE
from tests.support.browser import button, go, overflowing, press, see_post, settle
from tests.support.card_story import drafted
from tests.support.rooms import wait_for

PATCH = (
    "Patch 2.1 for Ashen Tide is out now, and the download is 620 MB on both PC and PS5.",
    "Ships",
    "- Ferry speed increased from 10 to 12",
    "- Ferry armour reduced from 50 to 40",
    "- Fixed a crash at the harbour",
)


def test_on_a_phone_a_patch_becomes_a_carousel_whose_slides_are_edited_in_place(
    room, sites, start_app, visit
):
    story = drafted(room, sites, WIDE, title="Ashen Tide patch 2.1 changes the ferry", text=PATCH)

    def kinds():
        return [card.spec.kind for card in story.content.pictures]

    page = visit(start_app(), f"/review?draft={story.id}", phone=True)
    see_post(page, "Instagram")
    expect(page.get_by_text("Suggested for a patch")).to_be_visible()
    press(button(page, "Make a carousel"))
    expect(button(page, "Use a single card")).to_be_enabled()
    assert kinds() == ["cover", "point", "list", "closing"]

    approve = button(page, "Approve & publish")
    press(button(page, "See X"))  # which has gained pictures
    for number in (2, 3, 4):
        expect(approve).to_be_hidden()
        press(button(page, f"See slide {number} of 4"))
        expect(page.locator(".w-strip img").nth(number - 1)).to_be_in_viewport(ratio=0.5)
    expect(approve).to_be_visible()
    slide_id = story.content.pictures[2].id
    revision = drafts.view(room, story.id).revision
    card_edits.save_text(
        room, story.id, "headline", "Ferry", revision, "a colleague", slide=slide_id
    )
    press(button(page, "See X"))
    press(button(page, "See slide 3 of 4"))
    expect(approve).to_be_visible()

    go(page, "image")
    press(page.locator(".st-key-slide-strip button").nth(2))
    expect(page.get_by_text("Slide 3 of 4")).to_be_visible()
    settle(page)
    listed = story.content.pictures[2]
    stop_saving_at_pauses(page)
    box(page, "Items").fill("Ferry speed increased from 10 to 12\nFixed a crash at the harbour")
    slide_edits.move(room, story.id, listed.id, 1, "a colleague")
    expect(page.get_by_text("Slide 2 of 4")).to_be_visible()
    press(button(page, "Move later"))
    expect(page.get_by_text("Slide 3 of 4")).to_be_visible()
    assert [len(card.spec.items) for card in story.content.pictures] == [0, 0, 2, 0]

    press(button(page, "Add a slide"))
    press(button(page, "Quotation"))
    expect(page.get_by_text("Slide 4: It is empty")).to_be_visible()
    expect(box(page, "Who said it")).to_have_value("")
    assert not overflowing(page)
    press(button(page, "Remove slide"))
    wait_for(lambda: kinds() == ["cover", "point", "list", "closing"])

    expect(page.get_by_text("Slide 3 of 4")).to_be_visible()
    settle(page)
    box(page, "Items").fill("Ferry armour reduced from 50 to 40")
    slide_edits.remove(room, story.id, listed.id, "a colleague")
    expect(page.locator(".w-choice").last).to_contain_text("Ferry armour reduced from 50 to 40")
    press(button(page, "Discard this text"))
    expect(page.locator(".w-choice")).to_have_count(0)
