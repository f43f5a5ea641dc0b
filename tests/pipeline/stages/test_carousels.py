"""A story as a carousel: making its slides, editing them, and switching."""

import pytest

from core.card import render
from core.contracts.base import Part, Platform
from core.messages import WartaError
from pipeline.desk import approvals, card_edits, draft_edits, late_results, review, slide_edits
from pipeline.desk.drafts import history
from tests.pipeline.stages.test_image import WIDE
from tests.standins.model import REFUSAL
from tests.standins.model_replies import judging
from tests.standins.painter import KEY
from tests.support.art import AWKWARD
from tests.support.card_story import drafted
from tests.support.line import drain

PRICE = {"kind": "point", "headline": "Harga", "body": "Ashen Tide dijual US$29,99."}
QUESTS = {"kind": "list", "headline": "Isi", "items": ["Ada 200 quest", "Hadir di PC dan PS5"]}


def switch(story, carousel):
    slide_edits.switch(story.room, story.id, carousel, "ana")
    drain(story.room)


def write(story, card, field, text, by="ana", base=None):
    base = base or story.view.revision
    card_edits.save_text(story.room, story.id, field, text, base, by, slide=card.id)


def blockers(story):
    found = review.blockers_of(story.room, story.id, list(Platform))
    return " ".join(str(each.message) for each in found)


def rerun(story, **order):
    draft_edits.rerun(story.room, story.id, Part.IMAGE, "ana", replace_edits=True, **order)
    drain(story.room)


@pytest.fixture
def story(room, sites):
    story = drafted(room, sites, WIDE, AWKWARD["white"]())
    switch(story, True)
    return story


@pytest.fixture
def paid(make_room, sites, claude, painter):
    room = make_room(**claude.settings, image_api_url=painter.url, image_api_key=KEY)
    claude.always("slides", {"slides": [PRICE, QUESTS]})
    return drafted(room, sites, WIDE)


def test_switching_keeps_the_cover_and_edited_slides_and_withdraws_the_approval(room, sites):
    story = drafted(room, sites, WIDE, AWKWARD["white"]())
    (single,) = story.content.pictures
    switch(story, True)
    cover, point, *_, closing = story.content.pictures
    assert cover == single and closing.spec.kind == "closing" and not blockers(story)
    assert point.spec.art_origin.endswith("/art/1.JPG") and point.spec.credit

    write(story, point, "body", "Ashen Tide has 200 quests.")
    edited = story.content.pictures
    assert edited[1].spec.alt_text == "Ashen Tide has 200 quests."
    assert (edited[0], edited[-1]) == (cover, closing)
    later = approvals.next_slot(room)
    approvals.approve(room, story.id, story.view.revision, "ana", list(Platform), later)
    switch(story, False)
    assert story.content.pictures == [single] and not story.view.unsent
    switch(story, True)
    assert story.content.pictures == edited


def test_editing_one_slide_draws_only_that_slide_and_moving_one_draws_none(story, monkeypatch):
    drawn, compose = [], render.compose
    monkeypatch.setattr(render, "compose", lambda s, *rest: drawn.append(s) or compose(s, *rest))
    cover, point, *rest = story.content.pictures
    write(story, point, "body", "Ashen Tide has 200 quests.")
    edited = story.content.slide(point.id)
    slide_edits.move(story.room, story.id, point.id, len(rest) + 1, "ana")
    drain(story.room)
    assert drawn == [edited.spec] and edited.jpeg != point.jpeg
    assert story.content.pictures == [cover, *rest, edited]


def test_an_edit_follows_its_slide_when_it_moves_and_is_kept_when_it_is_removed(story):
    room, base = story.room, story.view.revision
    cover, first, *others = story.content.pictures
    slide_edits.move(room, story.id, first.id, len(others) + 1, "budi")
    write(story, first, "body", "Ashen Tide costs $29.99.", base=base)
    assert story.content.pictures[:-1] == [cover, *others]
    assert story.content.pictures[-1].spec.body == "Ashen Tide costs $29.99."
    with pytest.raises(WartaError, match="ana has changed this"):
        write(story, first, "body", "Ashen Tide has 200 quests.", "budi", base)

    before = story.view.revision
    slide_edits.remove(room, story.id, first.id, "budi")
    added = slide_edits.add(room, story.id, "point", others[-1].id, "budi")
    with pytest.raises(WartaError, match="has been removed"):
        write(story, first, "headline", "The price", base=before)
    assert story.content.slide(added).spec.headline == ""
    assert f"Slide {len(others) + 2}: It is empty" in blockers(story)

    draft_edits.restore(room, story.id, before, Part.IMAGE, "ana")
    draft_edits.resolve_conflict(room, story.view.conflicts[-1].id, "ana", use_kept=True)
    assert story.content.slide(first.id).spec.headline == "The price"
    assert "The price" in history(room, story.id)[0].after


def test_the_cover_stays_first_and_ten_slides_are_the_most(story):
    room, (_, second, *_) = story.room, story.content.pictures
    with pytest.raises(WartaError, match="cover stays first"):
        slide_edits.move(room, story.id, second.id, 0, "ana")
    for kind in ("list", "quotation", "score", "picture", "closing", "point", "point", "point"):
        if len(story.content.pictures) < 10:
            slide_edits.add(room, story.id, kind, 0, "ana")
    with pytest.raises(WartaError, match="10 slides at most"):
        slide_edits.add(room, story.id, "point", 0, "ana")


def test_words_that_the_source_lacks_block_approval_and_name_their_slide(story):
    for kind, field, text in [
        ("point", "body", "Ashen Tide costs $59.99."),
        ("point", "alt_text", "Ashen Tide costs $59.99."),
        ("list", "items", "200 quests\n350 bosses"),
        ("score", "matches", "Studio Kabut 7-5 Ashen Tide"),
        ("quotation", "body", "We will never make another game like it."),
    ]:
        added = slide_edits.add(story.room, story.id, kind, 0, "ana")
        write(story, story.content.slide(added), field, text)
        errors = [each for each in story.view.checks[Part.IMAGE].errors if each.layer == "content"]
        assert {each.slide for each in errors} == {1}, (kind, field)
        said = str(errors[0].message)
        assert said.startswith("Slide 2: ") and said in blockers(story)
        slide_edits.remove(story.room, story.id, added, "ana")


def test_a_rejection_stands_until_any_slide_changes(story):
    review.reject(story.room, story.id, [Part.IMAGE], "dull", "budi")
    drain(story.room)
    assert story.content.is_carousel and "rejected this version" in blockers(story)
    write(story, story.content.pictures[1], "headline", "Ashen Tide")
    assert "rejected" not in blockers(story)


def test_a_model_is_asked_again_about_a_bad_slide_and_the_editor_agent_reads_them(paid, claude):
    wrong = [{**PRICE, "body": "Ashen Tide dijual US$59,99."}, {**PRICE, "body": "Seru. " * 200}]
    claude.script("slides", {"slides": wrong}, {"slides": [*wrong[:1], QUESTS]})
    claude.script("fact_check", judging("200 quest", "unsupported", problem="No such thing."))
    switch(paid, True)
    _, retry, rework = claude.calls("slides")
    assert "Slide 1" in retry.text("faults") and "Slide 2" in retry.text("faults")
    assert "Slide 2" in rework.text("fact-checker's feedback")
    assert [card.spec.kind for card in paid.content.pictures] == [
        "cover",
        "point",
        "list",
        "closing",
    ]
    verdicts = {each.text: each.verdict for each in paid.view.checks[Part.IMAGE].statements}
    assert verdicts[PRICE["body"]] == "supported"


def test_a_failing_model_gives_built_in_slides_at_first_and_later_changes_nothing(paid, claude):
    claude.always("slides", REFUSAL)
    switch(paid, True)
    pictures = paid.content.pictures
    assert len(pictures) > 2 and "without the model" in paid.error
    rerun(paid)
    assert paid.content.pictures == pictures and "unchanged" in paid.error


def test_slides_edited_during_a_rerun_stay_and_the_models_can_be_used(paid, claude):
    switch(paid, True)
    point = paid.content.pictures[1]

    def edit_then_answer(_):
        write(paid, point, "headline", "Harganya")
        return {"slides": [QUESTS]}

    claude.script("slides", edit_then_answer)
    rerun(paid)
    assert paid.content.pictures[1].spec.headline == "Harganya"
    (late,) = late_results.unused(paid.room, paid.id)
    draft_edits.restore(paid.room, paid.id, late.number, Part.IMAGE, "ana")
    assert [card.spec.kind for card in paid.content.pictures] == ["cover", "list", "closing"]


def test_generated_art_on_one_slide_is_declared_for_as_long_as_that_slide_is_there(paid):
    switch(paid, True)
    cover, point, *rest = paid.content.pictures
    rerun(paid, generate_art=True, slide=point.id)
    assert paid.content.slide(point.id).spec.ai_art
    assert paid.content.slide(point.id).spec.body == point.spec.body
    assert [card for card in paid.content.pictures if card.id != point.id] == [cover, *rest]
    assert all("Ilustrasi AI" in caption for caption in paid.content.captions.values())
    switch(paid, False)
    assert not any("Ilustrasi AI" in caption for caption in paid.content.captions.values())


def test_slides_that_come_back_after_new_facts_are_outdated(story):
    switch(story, False)
    what = story.room, story.id, "topic_summary", 0, "Ashen Tide is on its way."
    draft_edits.save_fact(*what, story.view.revision, "ana")
    rerun(story)
    switch(story, True)
    assert Part.IMAGE in story.content.outdated
