import pytest

from core.contracts.base import Part, Platform
from core.contracts.drafts import DraftState
from pipeline.desk import card_edits, draft_edits, drafts
from tests.standins.model import REFUSAL
from tests.support.art import AWKWARD, landscape, opened, saved
from tests.support.card_story import TEXT, drafted
from tests.support.line import drain

WIDE = saved(landscape(1200, 675), "JPEG")


def rerun(story, part=Part.IMAGE, **order):
    draft_edits.rerun(story.room, story.id, part, "editor", replace_edits=True, **order)
    drain(story.room)


def test_a_draft_gets_a_card_with_the_articles_art_and_credit(room, sites):
    story = drafted(room, sites, AWKWARD["tall"]())
    assert story.view.state is DraftState.READY
    assert (story.spec.credit, story.spec.art_origin) == ("PixelWire", f"{sites.url}/art/0.JPG")
    assert story.spec.headline == story.view.title
    assert story.spec.headline in story.spec.alt_text
    assert opened(drafts.file(room, story.content.image.jpeg)).size == (1080, 1350)


def test_a_thumbnail_gives_way_to_sharper_art(room, sites):
    story = drafted(room, sites, saved(landscape(400, 225)), WIDE)
    assert story.spec.art_origin.endswith("/art/1.JPG")


@pytest.mark.parametrize(
    ("pictures", "why"),
    [
        ((), "no picture"),
        ((WIDE[:900],), "damaged"),
        ((AWKWARD["tiny"](),), "too small"),
        ((saved(landscape(70_000, 10)),), "too long and thin"),
    ],
    ids=["missing", "broken", "tiny", "thin"],
)
def test_without_usable_art_the_card_is_typographic_and_says_why(room, sites, pictures, why):
    story = drafted(room, sites, *pictures)
    assert story.view.state is DraftState.READY and story.content.image.art is None
    assert why in story.notes and story.spec.credit == ""


def test_a_rerun_looks_again_for_art_that_was_broken_but_not_for_art_that_was_removed(room, sites):
    story = drafted(room, sites, b"broken")
    sites.serve("/art/0.JPG", WIDE, "image/jpeg")
    rerun(story)
    assert story.content.image.art and not story.notes
    card_edits.remove_art(room, story.id, "editor")
    rerun(story)
    assert story.content.image.art is None


def test_a_rerun_shows_the_edited_caption_and_keeps_art_layout_and_focus(room, sites):
    story = drafted(room, sites, WIDE)
    card_edits.upload_art(room, story.id, AWKWARD["white"](), "Studio Kabut", "editor")
    card_edits.arrange(room, story.id, "editor", layout="poster", crop=True, focal_x=0.1)
    before = story.content
    caption = "Ashen Tide punya 200 quest.\n\nSumber: PixelWire"
    draft_edits.save_caption(
        room, story.id, Platform.INSTAGRAM, caption, story.view.revision, "editor"
    )
    rerun(story)
    spec, card = story.spec, story.content.image
    assert spec.headline == "Ashen Tide punya 200 quest"
    assert (spec.layout, spec.crop, spec.focal_x, spec.credit) == (
        "poster",
        True,
        0.1,
        "Studio Kabut",
    )
    assert card.art == before.image.art and card.jpeg != before.image.jpeg
    assert (story.content.caption(Platform.X), story.content.caption(Platform.INSTAGRAM)) == (
        before.caption(Platform.X),
        caption,
    )


def test_where_nothing_fits_the_editor_is_asked_for_a_headline(room, sites):
    long = "Ashen Tide gets a large new region full of bosses for everyone who owns the base game "
    title = f"{long}on any platform in any country of the world"
    story = drafted(room, sites, WIDE, title=title, text=(f"{title}.", *TEXT[1:]))
    assert story.spec.headline.startswith("The Latest") and "Write one" in story.notes
    assert not story.view.checks[Part.IMAGE].errors
    card_edits.save_text(
        room, story.id, "headline", "Ashen Tide Diperluas", story.view.revision, "ana"
    )
    assert not story.notes


def test_one_model_call_gives_the_cards_words(make_room, sites, claude):
    words = {"headline": "Ashen Tide Hadir di PS5", "category": "Rilis", "alt_text": "Kartu."}
    claude.script("image", {**words, "image_prompt": "A ferry on a volcanic sea."})
    story = drafted(make_room(**claude.settings), sites, WIDE)
    (call,) = claude.calls("image")
    assert call.text("caption") == story.content.caption(Platform.INSTAGRAM)
    assert story.spec.model_dump(include=set(words)) == words
    assert story.content.image.image_prompt.startswith("A ferry on a volcanic sea.")


@pytest.mark.parametrize(
    ("headline", "fault"), [("Ashen Tide Dijual US$9,99", "9,99"), ("Ashen Tide " * 12, "Shorten")]
)
def test_a_false_or_overlong_headline_is_retried_and_then_set_aside(
    make_room, sites, claude, headline, fault
):
    claude.always("image", {"headline": headline})
    story = drafted(make_room(**claude.settings), sites)
    assert fault in claude.calls("image")[1].text("faults")
    assert story.spec.headline != headline.strip() and "set aside" in story.notes
    assert not story.view.checks[Part.IMAGE].errors


def test_alt_text_with_an_invented_fact_is_replaced(make_room, sites, claude):
    claude.script("image", {"alt_text": "Ashen Tide dijual seharga US$9,99."})
    story = drafted(make_room(**claude.settings), sites)
    assert story.spec.alt_text == f"Kartu berita dengan judul “{story.spec.headline}”."


def test_a_failing_model_is_an_error_but_leaves_a_card(make_room, sites, claude):
    claude.always("image", REFUSAL)
    story = drafted(make_room(**claude.settings), sites, WIDE)
    assert story.content.image.art and "made without the model" in story.error
    revision = story.view.revision
    rerun(story)
    assert story.view.revision == revision and "unchanged" in story.error
