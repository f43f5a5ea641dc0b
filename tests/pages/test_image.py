import pytest
from playwright.sync_api import expect

from pipeline.desk import drafts
from tests.pipeline.stages.test_image import WIDE
from tests.standins.painter import KEY, REFUSAL, PainterStandIn
from tests.support.art import landscape, saved
from tests.support.browser import button, go, overflowing, press, settle
from tests.support.card_story import drafted
from tests.support.rooms import wait_for


@pytest.fixture
def story(room, sites):
    return drafted(room, sites, WIDE, saved(landscape(1100, 1100)))


@pytest.fixture
def painter():
    with PainterStandIn() as painter:
        yield painter


def shown_card(page):
    address = page.locator(".st-key-card-preview img").evaluate("image => image.src")
    return page.request.get(address).body()


def stored_card(story):
    return drafts.file(story.room, story.content.image.jpeg)


def test_on_a_phone_an_edit_reaches_review_and_a_rerun_redoes_the_card_alone(
    story, painter, start_app, visit
):
    before = story.content
    app = start_app(WARTA_IMAGE_API_URL=painter.url, WARTA_IMAGE_API_KEY=KEY)
    page = visit(app, f"/image?draft={story.id}", phone=True)
    headline = page.get_by_label("Headline")

    headline.fill("Ashen Tide " * 12)
    expect(page.get_by_text("Shorten it to about 60")).to_be_visible()
    assert shown_card(page) == drafts.file(story.room, before.image.jpeg)

    press(page.get_by_text("Poster", exact=True))
    wait_for(lambda: story.spec.layout == "poster")
    press(button(page, "Use this"))
    wait_for(lambda: story.spec.art_origin.endswith("/art/1.JPG"))
    settle(page)
    press(page.get_by_text("Crop the art to fill the card"))
    page.get_by_role("slider", name="Focal point, left to right").press("ArrowLeft")
    wait_for(lambda: story.spec.focal_x == 0.45)
    assert not overflowing(page)

    headline.fill("Ashen Tide <b>Hadir</b> di PS5")
    press(button(page, "Go to Review"))
    in_review = page.locator('.st-key-preview-instagram img[alt*="<b>Hadir</b> di PS5"]')
    expect(in_review).to_be_visible()
    assert page.request.get(in_review.evaluate("i => i.src")).body() == stored_card(story)

    go(page, "image")
    press(button(page, "Rerun card"))
    expect(page.get_by_role("dialog")).to_contain_text("would replace edits made by hand")
    press(button(page, "Replace the edits"))
    expect(headline).to_have_value(before.image.spec.headline)
    after = story.content
    assert (after.research, after.caption_x, after.caption_ig) == (
        before.research,
        before.caption_x,
        before.caption_ig,
    )
    assert (story.spec.layout, story.spec.focal_x) == ("poster", 0.45)
    wait_for(lambda: shown_card(page) == stored_card(story))

    generate = button(page, "Generate AI art (US$0.05)")
    painter.script.append(REFUSAL)
    press(generate)
    expect(page.get_by_text("safety rules refused")).to_be_visible()
    press(generate)
    expect(page.get_by_text("AI illustration", exact=True)).to_be_visible()
    assert "Ilustrasi AI" in story.content.caption_x
