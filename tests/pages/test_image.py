import pytest
from playwright.sync_api import expect

from core.contracts.base import Platform
from pipeline.desk import drafts
from tests.pipeline.stages.test_image import WIDE
from tests.standins.painter import KEY, REFUSAL, PainterStandIn
from tests.support.art import landscape, saved
from tests.support.browser import button, go, overflowing, press, see_post, settle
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
    headline = page.get_by_label("Headline", exact=True)

    headline.fill("Ashen Tide " * 12)
    reason = page.get_by_text("Shorten it to about 60")
    expect(reason).to_be_visible()
    place, bar = reason.bounding_box(), page.locator(".st-key-action-bar").bounding_box()
    assert place["y"] + place["height"] <= bar["y"]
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
    see_post(page, "Instagram")
    in_review = page.locator('.st-key-preview-instagram img[alt*="<b>Hadir</b> di PS5"]')
    expect(in_review).to_be_visible()
    assert page.request.get(in_review.evaluate("i => i.src")).body() == stored_card(story)

    go(page, "image")
    press(button(page, "Rerun card"))
    expect(page.get_by_role("dialog")).to_contain_text("would replace edits made by hand")
    press(button(page, "Replace the edits"))
    expect(headline).to_have_value(before.image.spec.headline)
    after = story.content
    assert (after.research, after.caption(Platform.X), after.caption(Platform.INSTAGRAM)) == (
        before.research,
        before.caption(Platform.X),
        before.caption(Platform.INSTAGRAM),
    )
    assert (story.spec.layout, story.spec.focal_x) == ("poster", 0.45)
    wait_for(lambda: shown_card(page) == stored_card(story))

    generate = button(page, "Generate AI art (US$0.05)")
    painter.script.append(REFUSAL)
    press(generate)
    expect(page.get_by_text("safety rules refused")).to_be_in_viewport(ratio=1)
    press(generate)
    expect(page.get_by_text("AI illustration", exact=True)).to_be_visible()
    assert "Ilustrasi AI" in story.content.caption(Platform.X)


def test_download_alt_text_and_a_rerun_keep_up_with_the_editor(
    make_room, sites, claude, start_app, visit
):
    claude.script("image", {"headline": "judul lama", "alt_text": "A card that reads judul lama"})
    story = drafted(make_room(**claude.settings), sites, WIDE)
    app = start_app(**{f"WARTA_{name.upper()}": str(v) for name, v in claude.settings.items()})
    page = visit(app, f"/image?draft={story.id}")
    headline = page.get_by_label("Headline", exact=True)

    for typed in ("A", "Ashen Tide", "Ashen Tide Tiba"):
        headline.fill(typed)
        wait_for(lambda typed=typed: story.spec.headline == typed)
    expect(page.get_by_label("Alt text")).to_have_value("A card that reads Ashen Tide Tiba")

    for typed in ("Ashen Tide Tiba di PS5", "Ashen Tide Tiba di PS5 dan PC"):
        with page.expect_download() as download:
            headline.fill(typed)
            press(button(page, "Download"))
        assert story.spec.headline == typed
        assert download.value.path().read_bytes() == stored_card(story)

    go(page, "review")
    press(page.get_by_text("History", exact=True))
    typed_row = page.locator('[class*="st-key-revision-"]').filter(has_text="by hand")
    expect(typed_row).to_have_count(1)
    expect(typed_row.locator("img")).to_be_visible()
    go(page, "image")

    def answer_after_the_edits(call):
        wait_for(lambda: (story.spec.layout, story.spec.category) == ("poster", "Kabar"))
        return {"headline": "Ashen Tide Diumumkan", "category": "Rilis"}

    claude.script("image", answer_after_the_edits)
    press(button(page, "Rerun card"))
    press(button(page, "Replace the edits"))
    expect(page.get_by_role("dialog")).to_have_count(0)
    press(page.get_by_text("Poster", exact=True))
    page.get_by_label("Category").fill("Kabar")
    expect(headline).to_have_value("Ashen Tide Diumumkan")
    assert (story.spec.layout, story.spec.category) == ("poster", "Kabar")

    press(page.get_by_text("Results that were set aside (1)"))
    press(button(page.locator(".st-key-notices"), "Use this"))
    expect(page.get_by_label("Category")).to_have_value("Rilis")
    expect(page.get_by_text("Results that were set aside")).to_have_count(0)
