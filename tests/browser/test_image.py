import numpy as np
import pytest
from playwright.sync_api import expect

from core.contracts.drafts import Part
from pipeline.desk import drafts
from tests.cards.art import AWKWARD, SUBJECT, landscape, opened, saved
from tests.cards.story import drafted
from tests.cards.test_stage import WIDE, rerun
from tests.standins.painter import KEY, REFUSAL, PainterStandIn
from tests.support.browser import button, overflowing, press, settle
from tests.support.line import prefer
from tests.support.rooms import wait_for


@pytest.fixture
def story(room, sites):
    return drafted(room, sites, WIDE, saved(landscape(1100, 1100)))


def shown_card(page):
    address = page.locator(".st-key-card-preview img").evaluate("image => image.src")
    return page.request.get(address).body()


def stored_card(story):
    return drafts.file(story.room, story.content.image.jpeg)


def test_an_edit_is_used_in_review_and_a_rerun_redoes_the_card_alone(story, start_app, visit):
    before = story.content
    page = visit(start_app(), f"/image?draft={story.id}")
    headline = page.get_by_label("Headline")

    headline.fill("Ashen Tide " * 12)
    expect(page.get_by_text("Shorten it to about 60")).to_be_visible()
    assert shown_card(page) == drafts.file(story.room, before.image.jpeg)

    page.get_by_text("Poster", exact=True).click()
    wait_for(lambda: story.spec.layout == "poster")
    press(button(page, "Use this"))
    wait_for(lambda: story.spec.art_origin.endswith("/art/1.JPG"))
    settle(page)
    page.get_by_text("Crop the art to fill the card").click()
    page.get_by_role("slider", name="Focal point, left to right").press("ArrowLeft")
    wait_for(lambda: story.spec.focal_x == 0.45)

    headline.fill("Ashen Tide <b>Hadir</b> di PS5")
    press(button(page, "Go to Review"))
    in_review = page.locator('.st-key-preview-instagram img[alt*="<b>Hadir</b> di PS5"]')
    expect(in_review).to_be_visible()
    assert page.request.get(in_review.evaluate("i => i.src")).body() == stored_card(story)

    page.goto(f"/image?draft={story.id}")
    settle(page)
    press(button(page, "Rerun card"))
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


def test_on_a_phone_white_art_stays_whole_and_the_cap_stops_only_ai_art(story, start_app, visit):
    rerun(story, Part.CAPTION_IG)
    with PainterStandIn() as painter:
        app = start_app(WARTA_IMAGE_API_URL=painter.url, WARTA_IMAGE_API_KEY=KEY)
        page = visit(app, f"/image?draft={story.id}", phone=True)
        expect(page.get_by_text("Outdated: the Instagram caption has changed")).to_be_visible()
        generate = button(page, "Generate AI art (US$0.05)")

        painter.script.append(REFUSAL)
        press(generate)
        expect(page.get_by_text("safety rules refused")).to_be_visible()
        press(generate)
        wait_for(lambda: "Ilustrasi AI" in story.content.caption_x)
        expect(page.get_by_text("AI illustration", exact=True)).to_be_visible()

    press(page.get_by_text("Upload a picture"))
    white = {"name": "KEY ART.JPG", "mimeType": "image/jpeg", "buffer": AWKWARD["white"]()}
    with page.expect_response(lambda response: "upload_file" in response.url):
        page.locator("input[type=file]").set_input_files(white)
    press(button(page, "Put it on the card"))
    expect(page.get_by_text("Art needs a credit")).to_be_visible()
    page.get_by_label("Who made or published it").fill("Studio Kabut")
    press(button(page, "Put it on the card"))
    expect(page.get_by_label("Art credit")).to_have_value("Studio Kabut")
    assert "Ilustrasi AI" not in story.content.caption_x

    press(page.get_by_text("Profile grid crop"))
    wait_for(lambda: opened(shown_card(page)).width == 1012)
    grid = np.asarray(opened(shown_card(page))).astype(int)
    rows, columns = np.nonzero(np.abs(grid - SUBJECT).max(axis=2) < 30)
    assert np.ptp(columns) == pytest.approx(np.ptp(rows), abs=3)
    assert not overflowing(page)

    prefer(story.room, daily_cap=0.05)
    press(button(page, "Use no art"))
    expect(generate).to_be_disabled()
    expect(page.get_by_text("Raise the cap in Settings")).to_be_visible()
    settle(page)
    with page.expect_download() as download:
        press(button(page, "Download"))
    assert story.content.image.art is None
    assert download.value.path().read_bytes() == stored_card(story)
