"""Whatever was typed can be found and restored, and nothing unsettled is approved."""

import pytest

from core.contracts.base import Part, Platform
from core.contracts.images import Art
from core.messages import WartaError
from pipeline.desk import approvals, card_edits, draft_edits, drafts, review
from tests.pipeline.stages.test_image import WIDE
from tests.support.card_story import drafted
from tests.support.line import drain
from tests.support.rooms import on_both_databases

X, IG, BOTH = Platform.X, Platform.INSTAGRAM, list(Platform)
TOO_LONG = "Ashen Tide " * 12


@pytest.fixture
def story(room, sites):
    return drafted(room, sites, WIDE)


def blocked(story, by="ana", platforms=BOTH):
    found = review.blockers_of(story.room, story.id, platforms, by)
    return [blocker for blocker in found if not blocker.overridden_by]


def approve(story, by):
    return approvals.approve(story.room, story.id, story.view.revision, by, BOTH)


def write(story, text, by="ana", base=None, platform=X):
    base = base or story.view.revision
    return draft_edits.save_caption(story.room, story.id, platform, text, base, by)


def fact(story, field, text, by="ana", base=None):
    draft_edits.save_fact(story.room, story.id, field, 0, text, base or story.view.revision, by)


def history(story):
    return drafts.history(story.room, story.id)


def test_a_rejected_part_is_blocked_whenever_it_is_the_rejected_version(room, story):
    before = story.view
    review.reject(room, story.id, [Part.CAPTION_X], "Flat.", "ana")
    with pytest.raises(WartaError, match="X caption: ana rejected this version: “Flat"):
        approve(story, "budi")
    assert blocked(story, platforms=[IG]) == []

    write(story, before.content.caption(Platform.X) + " ")
    assert blocked(story)
    write(story, "Wah! " + before.content.caption(Platform.X))
    assert blocked(story) == []

    draft_edits.restore(room, story.id, before.revision, Part.CAPTION_X, "budi")
    [blocker] = blocked(story)
    review.override(room, story.id, story.view.revision, blocker.key, "budi")
    review.reject(room, story.id, [Part.CAPTION_X], "Still flat.", "ana")
    [blocker] = blocked(story)
    review.override(room, story.id, story.view.revision, blocker.key, "budi")
    assert approve(story, "budi") == BOTH


def test_rejected_facts_block_every_platform(room, story):
    review.reject(room, story.id, [Part.RESEARCH], "Wrong game.", "ana")
    assert all(blocked(story, platforms=[platform]) for platform in Platform)


def test_a_redo_is_refused_over_an_edit_or_an_approval_that_the_editor_has_not_seen(room, story):
    seen = story.view.seen
    write(story, "Wah! " + story.content.caption(Platform.X), "budi")
    with pytest.raises(WartaError, match="budi has changed it"):
        review.reject(room, story.id, [Part.CAPTION_X], "Flat.", "ana", seen=seen)
    assert blocked(story) == []

    approve(story, "budi")
    with pytest.raises(WartaError, match="has been approved"):
        draft_edits.rerun(room, story.id, Part.CAPTION_IG, "ana", seen=seen)
    assert len(story.view.unsent) == 2


@on_both_databases
def test_only_its_author_gives_up_a_text_and_a_colleague_need_not_wait(room, story):
    base, caption = story.view.revision, story.content.caption(Platform.X)
    write(story, f"Wah! {caption}", "ana", base)
    write(story, f"Hore! {caption}", "budi", base)
    [conflict], [blocker] = story.view.conflicts, blocked(story)
    with pytest.raises(WartaError, match="An edit by budi was refused"):
        approve(story, "ana")
    with pytest.raises(WartaError, match="cannot be overridden"):
        review.override(room, story.id, story.view.revision, blocker.key, "budi")

    draft_edits.resolve_conflict(room, conflict.id, "ana", use_kept=False)
    assert [each.text for each in story.view.conflicts] == [f"Hore! {caption}"]
    assert blocked(story, "ana") == []
    with pytest.raises(WartaError, match="Choose a version"):
        approve(story, "budi")

    draft_edits.resolve_conflict(room, conflict.id, "budi", use_kept=False)
    assert story.view.conflicts == blocked(story, "budi") == []
    [given_up] = [row for row in history(story) if row.kept_id]
    draft_edits.resolve_conflict(room, given_up.kept_id, "ana", use_kept=True)
    assert story.content.caption(Platform.X) == f"Hore! {caption}"


def test_people_who_share_a_name_keep_their_own_texts(room, story):
    base = story.view.revision
    for typist, text in (("a", "One."), ("b", "Two."), ("c", "Three"), ("c", "Three."), ("c", "x")):
        draft_edits.save_caption(room, story.id, X, text, base, "editor", typist)
    assert [each.text for each in story.view.conflicts] == ["Two.", "x"]
    assert {row.after for row in history(story) if row.kept_id} == {"Two.", "Three.", "x"}


def test_a_refused_headline_blocks_until_it_is_mended_or_given_up(room, story):
    def type_headline(text):
        card_edits.save_text(room, story.id, "headline", text, story.view.revision, "ana")

    for settled in ("Ashen Tide Datang", "Ashen Tide Datang"):  # the second changes nothing
        with pytest.raises(WartaError, match="Shorten"):
            type_headline(TOO_LONG)
        with pytest.raises(WartaError, match="was refused"):
            approve(story, "ana")
        [conflict] = story.view.conflicts
        with pytest.raises(WartaError, match="Shorten"):
            draft_edits.resolve_conflict(room, conflict.id, "budi", use_kept=True)
        assert story.view.conflicts == [conflict]
        type_headline(settled)
        assert blocked(story) == []
    assert TOO_LONG in [row.after for row in history(story)]


def test_a_fact_or_a_cards_word_that_lost_a_race_can_be_used(room, story):
    base = story.view.revision
    fact(story, "key_findings", "Satu.", "ana", base)
    card_edits.save_text(room, story.id, "category", "Rilis", base, "ana")
    with pytest.raises(WartaError, match="ana"):
        fact(story, "key_findings", "Dua.", "budi", base)
    with pytest.raises(WartaError, match="ana"):
        card_edits.save_text(room, story.id, "category", "Kabar", base, "budi")
    conflicts = story.view.conflicts
    assert [(each.saved, each.text) for each in conflicts] == [
        ("Satu.", "Dua."),
        ("Rilis", "Kabar"),
    ]
    for conflict in conflicts:
        draft_edits.resolve_conflict(room, conflict.id, "budi", use_kept=True)
    assert (story.view.brief.key_findings[0].text, story.spec.category) == ("Dua.", "Kabar")
    assert story.view.conflicts == []


@pytest.mark.parametrize(
    ("saves", "rows"),
    [
        (["Ha", "Harga naik", "Harga naki", "Harga naik lagi."], ["Harga naik lagi."]),
        (["Harga", "Harga naik.", "x", "xy"], ["xy", "Harga naik."]),
        (["Harga naik."[:end] for end in range(11, 1, -1)], ["Ha", "Harga naik."]),
        (["Harga naik.", "", "Harga turun.", "Tetap."], ["Tetap.", "Harga turun.", "Harga naik."]),
    ],
)
def test_history_keeps_what_was_typed_and_then_erased(story, saves, rows):
    for text in saves:
        write(story, text)
    assert [row.after for row in history(story) if row.by_hand] == rows


def test_a_headline_that_is_retyped_with_pauses_is_one_row(room, story, clock):
    for text in ("K", "Kabut", "Kabut Datang", "Kabut Datang ke PS5"):
        card_edits.save_text(room, story.id, "headline", text, story.view.revision, "ana")
        clock.advance(seconds=20)
    [row] = [row for row in history(story) if row.by_hand]
    assert row.card == story.content.image.jpeg


def test_a_fact_that_is_typed_over_can_be_restored(room, story):
    for text in ("Kabar", "Kabar Kabut", "x"):
        fact(story, "originator", text)
    _, erased = [row for row in history(story) if row.by_hand]
    assert "Kabar Kabut" in erased.after
    draft_edits.restore(room, story.id, erased.number, Part.RESEARCH, "ana")
    assert story.view.brief.originator == "Kabar Kabut"


@pytest.mark.parametrize(("field", "other"), [("status", "rumour"), ("via", "Kabar Kabut")])
def test_a_fact_that_is_changed_back_outdates_nothing(story, field, other):
    original = getattr(story.view.brief, field) or ""
    fact(story, field, other)
    assert story.content.outdated == {Part.CAPTION_X, Part.CAPTION_IG}
    fact(story, field, original)
    assert blocked(story) == []


def test_a_restored_part_is_outdated_if_what_it_was_made_from_has_changed(room, story):
    def outdated_after_restoring(part):
        draft_edits.restore(room, story.id, first, part, "ana")
        return part in story.content.outdated

    first = story.view.revision
    card_edits.save_text(room, story.id, "headline", "Ashen Tide Datang", first, "ana")
    write(story, "Wah! " + story.content.caption(Platform.INSTAGRAM), platform=IG)
    assert not outdated_after_restoring(Part.IMAGE)  # touching up a caption dates no card

    fact(story, "originator", "Kabar Kabut")
    for part in (Part.CAPTION_X, Part.CAPTION_IG):
        draft_edits.rerun(room, story.id, part, "ana", replace_edits=True)
    drain(room)
    card_edits.save_text(room, story.id, "headline", "Ashen Tide Tiba", story.view.revision, "ana")
    assert story.content.outdated == set()
    assert outdated_after_restoring(Part.IMAGE)
    assert outdated_after_restoring(Part.CAPTION_X)


def test_a_restored_caption_declares_the_art_that_the_card_has_now(room, story):
    plain, caption = story.view.revision, story.content.caption(Platform.X)
    card_edits.use_art(room, story.id, Art(picture=WIDE, origin="a model", generated=True), "ana")
    declared = write(story, "Wah! " + story.content.caption(Platform.X)).revision
    draft_edits.restore(room, story.id, plain, Part.CAPTION_X, "ana")
    assert story.content.caption(Platform.X).count("Ilustrasi AI") == 1 and blocked(story) == []
    write(story, caption)
    assert "Add the line “Ilustrasi AI”" in str(blocked(story)[0].message)

    card_edits.remove_art(room, story.id, "ana")
    draft_edits.restore(room, story.id, declared, Part.CAPTION_X, "ana")
    assert story.content.caption(Platform.X) == f"Wah! {caption}"
    write(story, f"{caption}\nIlustrasi AI")
    assert "Warta did not generate it" in str(blocked(story)[0].message)
