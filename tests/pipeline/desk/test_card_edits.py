import pytest

from core.contracts.base import Part, Platform
from core.messages import WartaError
from pipeline.desk import art, card_edits, draft_edits, drafts
from tests.pipeline.stages.test_image import WIDE, rerun
from tests.support.art import AWKWARD, landscape, opened, saved
from tests.support.card_story import drafted
from tests.support.line import prefer
from tests.support.rooms import on_both_databases


@pytest.fixture
def story(room, sites):
    return drafted(room, sites, WIDE, saved(landscape(1100, 1100)))


@on_both_databases
def test_editors_of_different_fields_both_win_and_of_one_field_see_both_texts(room, story):
    base = story.view.revision
    card_edits.save_text(room, story.id, "headline", "Ashen Tide Datang", base, "ana")
    card_edits.save_text(room, story.id, "category", "Rilis", base, "budi")
    with pytest.raises(WartaError, match="ana has changed this to “Ashen Tide Datang”"):
        card_edits.save_text(room, story.id, "headline", "Ashen Tide Tiba", base, "budi")
    assert (story.spec.headline, story.spec.category) == ("Ashen Tide Datang", "Rilis")
    assert "“Ashen Tide Datang”" in story.spec.alt_text


@pytest.mark.parametrize(
    ("field", "text", "cause"),
    [
        ("headline", "Ashen Tide " * 12, "Shorten"),
        ("credit", " ", "needs a credit"),
        ("alt_text", "a" * 1001, "over 1000"),
    ],
)
def test_a_refused_edit_changes_nothing(room, story, field, text, cause):
    revision = story.view.revision
    with pytest.raises(WartaError, match=cause):
        card_edits.save_text(room, story.id, field, text, revision, "ana")
    assert story.view.revision == revision


def test_only_a_real_change_adds_a_revision_and_a_new_brand_is_one(room, story):
    revision = story.view.revision
    assert card_edits.arrange(room, story.id, "ana", layout=story.spec.layout) == revision
    prefer(room, accent_colour="#00AA88")
    assert card_edits.arrange(room, story.id, "ana") == revision + 1


def test_an_outdated_card_stays_so_until_its_headline_is_attended_to(room, story):
    rerun(story, Part.CAPTION_IG)
    card_edits.arrange(room, story.id, "ana", layout="panel")
    assert Part.IMAGE in story.content.outdated
    card_edits.save_text(
        room, story.id, "headline", "Ashen Tide Datang", story.view.revision, "ana"
    )
    assert Part.IMAGE not in story.content.outdated


def test_an_invented_figure_in_an_edited_headline_is_an_error(room, story):
    card_edits.save_text(
        room, story.id, "headline", "Ashen Tide Punya 900 Quest", story.view.revision, "a"
    )
    assert [finding.words for finding in story.view.checks[Part.IMAGE].errors] == ["900"]


def test_the_badge_follows_the_brief(room, story):
    draft_edits.save_fact(room, story.id, "status", 0, "rumour", story.view.revision, "ana")
    card_edits.arrange(room, story.id, "ana")
    assert story.spec.status == "rumour"


def test_an_upload_needs_a_credit_warns_when_small_and_stays_among_the_choices(room, story):
    with pytest.raises(WartaError, match="needs a credit"):
        card_edits.upload_art(room, story.id, WIDE, "", "ana")
    card_edits.upload_art(room, story.id, AWKWARD["tall"](), "Studio Kabut", "ana")
    preview = card_edits.preview(room, story.content.image)
    assert "600 px" in str(preview.warning)
    assert preview.jpeg == drafts.file(room, story.content.image.jpeg)

    choices = art.choices(room, story.id)
    assert [choice.in_use for choice in choices] == [False, False, True]
    assert {opened(choice.thumbnail.jpeg).size for choice in choices} == {(400, 250)}
    art.choose(room, story.id, choices[1].key, "ana")
    assert (story.spec.art_origin, story.spec.credit) == (choices[1].key, "PixelWire")
    assert [choice.in_use for choice in art.choices(room, story.id)] == [False, True, False]


def test_a_dead_picture_is_explained_once_and_only_the_storys_own_can_be_chosen(room, story, sites):
    sites.routes.clear()
    for _ in range(2):
        sites.requests.clear()
        assert "404" in str(art.choices(room, story.id)[1].thumbnail.problem)
    with pytest.raises(WartaError, match="no longer among"):
        art.choose(room, story.id, f"{sites.url}/other.jpg", "ana")
    assert not sites.requests


def test_a_caption_edit_is_no_conflict_for_the_card(room, story):
    base = story.view.revision
    draft_edits.save_caption(
        room, story.id, Platform.X, "Ashen Tide. Sumber: PixelWire", base, "ana"
    )
    card_edits.save_text(room, story.id, "category", "Rilis", base, "budi")
    assert story.content.caption(Platform.X) == "Ashen Tide. Sumber: PixelWire"


def retype(story, *headlines):
    for text in headlines:
        card_edits.save_text(story.room, story.id, "headline", text, story.view.revision, "ana")


@pytest.mark.parametrize(
    ("written", "followed"),
    [
        ("Kartu berita bertuliskan: judul lama", "Kartu berita bertuliskan: Ashen Tide Tiba"),
        ("Kartu “Ashen Tide”: “JUDUL LAMA”.", "Kartu “Ashen Tide”: “Ashen Tide Tiba”."),
        ("Kartu tentang kabar itu.", "Kartu berita dengan judul “Ashen Tide Tiba”."),
    ],
)
def test_a_models_alt_text_follows_a_headline_typed_with_pauses(
    make_room, sites, claude, written, followed
):
    claude.script("image", {"headline": "judul lama", "alt_text": written})
    story = drafted(make_room(**claude.settings), sites)
    assert story.spec.alt_text == written
    retype(story, "Kartu", "Ashen Tide", "Ashen Tide Tiba")
    assert story.spec.alt_text == followed


def test_an_editors_alt_text_changes_only_where_it_quotes_the_headline(room, story):
    def describe(text):
        card_edits.save_text(room, story.id, "alt_text", text, story.view.revision, "ana")

    describe("Kapal Ashen Tide di laut.")
    retype(story, "Ashen Tide", "Ashen Tide Tiba")
    assert story.spec.alt_text == "Kapal Ashen Tide di laut."
    describe("Kapal di laut, di bawah judul Ashen Tide Tiba.")
    retype(story, "Kapal", "Kapal Ashen Tide")
    assert story.spec.alt_text == "Kapal di laut, di bawah judul Kapal Ashen Tide."
