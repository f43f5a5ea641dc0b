"""A card that is made again, while people go on working or because they sent it back."""

import pytest

from core.contracts.base import Part, Platform
from pipeline.desk import approvals, card_edits, draft_edits, late_results, review
from tests.pipeline.stages.test_image import WIDE
from tests.standins.painter import KEY
from tests.support.art import AWKWARD, opened, saved
from tests.support.card_story import drafted
from tests.support.line import drain
from tests.support.rooms import on_both_databases

NEW = {"headline": "Ashen Tide Diumumkan", "category": "Rilis"}


@pytest.fixture
def paid(make_room, sites, claude, painter):
    room = make_room(**claude.settings, image_api_url=painter.url, image_api_key=KEY)
    return drafted(room, sites, WIDE, AWKWARD["white"]())


def rerun_while(story, claude, act, part=Part.IMAGE, reply=NEW, **order):
    def act_then_answer(call):
        act()
        return reply

    claude.script(part.value, act_then_answer)
    draft_edits.rerun(story.room, story.id, part, "editor", replace_edits=True, **order)
    drain(story.room)


def late(story):
    return late_results.unused(story.room, story.id)


def use(story, result):
    draft_edits.restore(story.room, story.id, result.number, result.part, "ana")


def send_back(story, note):
    review.reject(story.room, story.id, [Part.IMAGE], note, "ana")
    drain(story.room)


def test_layout_and_art_changed_during_a_rerun_meet_the_new_words(paid, claude):
    def edit():
        card_edits.arrange(paid.room, paid.id, "ana", layout="poster")
        card_edits.upload_art(paid.room, paid.id, AWKWARD["tall"](), "Studio", "ana")

    rerun_while(paid, claude, edit)
    spec = paid.spec
    assert (spec.headline, spec.layout, spec.credit) == (NEW["headline"], "poster", "Studio")
    assert not late(paid)
    revision = paid.view.revision
    assert card_edits.arrange(paid.room, paid.id, "ana") == revision  # the file shows all of it


@on_both_databases
def test_a_headline_typed_during_a_rerun_stays_and_the_models_can_be_used(paid, claude):
    what = paid.room, paid.id, "headline", "Ashen Tide Tiba", paid.view.revision, "ana"
    rerun_while(paid, claude, lambda: card_edits.save_text(*what))
    assert (paid.spec.headline, paid.spec.category) == ("Ashen Tide Tiba", "Rilis")
    assert "Ashen Tide Tiba" in paid.spec.alt_text and Part.IMAGE in paid.content.hand_edited
    use(paid, *late(paid))
    assert paid.spec.headline == NEW["headline"] and not late(paid)


def test_art_that_arrives_after_an_approval_leaves_it_standing_and_can_be_used(paid, claude):
    revision = paid.view.revision
    what = paid.room, paid.id, revision, "ana", list(Platform)
    rerun_while(paid, claude, lambda: approvals.approve(*what), generate_art=True)
    assert paid.view.revision == revision and not paid.spec.ai_art
    assert "cancelled" not in {delivery.state for delivery in paid.view.deliveries}
    use(paid, *late(paid))
    assert paid.spec.ai_art


@pytest.mark.parametrize("part", [Part.IMAGE, Part.CAPTION_X, Part.RESEARCH])
def test_a_result_whose_task_was_aborted_is_kept(paid, claude, part):
    replies = {Part.IMAGE: NEW, Part.RESEARCH: {"topic_summary": "Ashen Tide diumumkan."}}
    before, discard = paid.content, lambda: review.discard(paid.room, paid.id, "ana")
    rerun_while(paid, claude, discard, part, replies.get(part), instruction="santai")
    assert paid.content == before
    assert [result.part for result in late(paid)] == [part]


def test_research_that_meets_an_edited_fact_is_kept(paid, claude):
    what = paid.room, paid.id, "topic_summary", 0, "Punyaku.", paid.view.revision, "ana"
    reply = {"topic_summary": "Ashen Tide diumumkan."}
    rerun_while(paid, claude, lambda: draft_edits.save_fact(*what), Part.RESEARCH, reply)
    assert paid.view.brief.topic_summary == "Punyaku."
    use(paid, *late(paid))
    assert paid.view.brief.topic_summary == reply["topic_summary"]


def test_a_note_brings_other_art_until_there_is_none_and_leaves_the_words(room, sites):
    story = drafted(room, sites, WIDE, AWKWARD["white"]())
    card_edits.save_text(room, story.id, "headline", "Ashen Tide Tiba", story.view.revision, "ana")
    send_back(story, "ganti gambar")
    assert story.spec.art_origin.endswith("/art/1.JPG") and not story.notes
    send_back(story, "Wrong picture")
    assert story.content.image.art is None and "no other picture" in story.notes
    assert story.spec.headline == "Ashen Tide Tiba"


def test_the_same_picture_at_another_address_is_no_other_art(room, sites):
    story = drafted(room, sites, WIDE, saved(opened(WIDE).resize((960, 540)), "WEBP"))
    send_back(story, "ganti gambar")
    assert story.content.image.art is None and "no other picture" in story.notes


@pytest.mark.parametrize(
    ("note", "understood", "picture"),
    [
        ("ganti gambar", False, 1),
        ("ganti judul dan fotonya", False, 1),
        ("itu kapal dari game lain", True, 1),
        ("judulnya kepanjangan", False, 0),
    ],
)
def test_with_a_model_either_it_or_the_rules_can_read_the_note(
    paid, claude, painter, note, understood, picture
):
    claude.script("image", {"other_art": understood})
    send_back(paid, note)
    assert paid.spec.art_origin.endswith(f"/art/{picture}.JPG") and not painter.requests
