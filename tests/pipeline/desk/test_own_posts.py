"""Own posts, from the blank composer or a copy to the platforms."""

from io import BytesIO

import pytest
from PIL import Image

from core.contracts.base import Part, Platform
from core.contracts.images import Art
from core.contracts.items import FetchOrder
from core.messages import WartaError
from core.own_posts.fitting import notes_on
from pipeline.desk import (
    approvals,
    card_edits,
    draft_edits,
    drafts,
    own_posts,
    review,
    runs,
    slide_edits,
)
from pipeline.drafts import fact_checks
from pipeline.store.approved_captions import approved_captions
from tests.support.line import drain, prefer

X, INSTAGRAM = Platform
GIVEAWAY = "Giveaway! 3 kode Ashen Tide senilai Rp249.000. Ditutup besok pukul 21.00 WIB."


def picture(size=(1080, 1350), kind="JPEG", mode="RGB", colour="teal"):
    Image.new(mode, size, colour).save(file := BytesIO(), kind)
    return f"picture.{kind.lower()}", file.getvalue()


def blocking(room, draft_id, *platforms):
    return [each.key for each in review.blockers_of(room, draft_id, platforms or list(Platform))]


def approve(room, draft_id, *platforms):
    revision = drafts.view(room, draft_id).revision
    return approvals.approve(room, draft_id, revision, "ana", platforms or list(Platform))


def test_only_its_format_is_checked_and_no_model_reads_or_learns_it(make_room, claude):
    room = make_room(**claude.settings)
    draft_id = own_posts.compose(room, GIVEAWAY, [picture()], "ana")
    own_posts.add_card(room, lambda: draft_id, "Menangkan 3 Kode Game", False, "ana")
    view = drafts.view(room, draft_id)
    fact_checks.check_after_pause(room, draft_id, view.revision)
    assert (view.state, view.title[:16]) == ("ready", "Giveaway! 3 kode")
    assert [check.verdict for check in view.checks.values()] == ["PASS"] * 3
    with pytest.raises(WartaError, match="No agent"):
        draft_edits.rerun(room, draft_id, Part.CAPTION_X, "ana", replace_edits=True)

    draft_edits.save_caption(room, draft_id, X, "Ayo #a #b #c", view.revision, "ana")
    assert blocking(room, draft_id) == ["caption_x:too_many_hashtags:#c"]
    for part in (Part.CAPTION_X, Part.CAPTION_IG):
        draft_edits.restore(room, draft_id, view.revision, part, "ana")
    assert approve(room, draft_id) == [X, INSTAGRAM]
    with room.db.read() as session:
        assert approved_captions(session, X, 5) == []
    assert claude.calls() == [] and drain(room) == []


def test_with_no_picture_it_goes_to_x_alone(room):
    draft_id = own_posts.compose(room, "Main apa akhir pekan ini?", [picture()], "ana")
    slide_edits.remove(room, draft_id, drafts.view(room, draft_id).content.image.id, "ana")
    assert blocking(room, draft_id, INSTAGRAM) == ["image:missing"]
    assert approve(room, draft_id, X) == [X]


def test_a_blank_composer_has_one_draft_and_a_refusal_makes_none(room):
    def post():
        return own_posts.begin(room, "phone", 0, "ana")

    with pytest.raises(WartaError, match=r"notes\.txt: The file is damaged"):
        own_posts.add_pictures(room, post, [picture(), ("notes.txt", b"hello")], "ana")
    with pytest.raises(WartaError, match="10 pictures at most"):
        own_posts.add_pictures(room, post, [picture()] * 11, "ana")
    assert drafts.recent(room) == []
    assert post() == post() != own_posts.begin(room, "laptop", 0, "budi")


def test_a_picture_that_instagram_would_refuse_is_fitted_and_says_so(room):
    files = [picture(), picture((2400, 600)), picture((800, 1000), "PNG", "RGBA", (0, 0, 0, 0))]
    draft_id = own_posts.compose(room, GIVEAWAY, files, "ana")
    pictures = drafts.view(room, draft_id).content.pictures
    card_edits.put_text(room, draft_id, "alt_text", "Tiga kode.", 4, "ana", pictures[1].id)
    pictures = drafts.view(room, draft_id).content.pictures
    sent = [Image.open(BytesIO(drafts.file(room, card.jpeg))) for card in pictures]
    assert {(each.format, each.size) for each in sent} == {("JPEG", (1080, 1350))}
    wide, clear = map(str, notes_on(pictures))
    assert wide.startswith("Slide 2") and "not 4:5" in wide
    assert all(word in clear for word in ("Slide 3", "PNG", "transparent", "resized"))


def test_a_sponsored_post_cannot_go_without_its_label(room):
    draft_id = own_posts.compose(room, GIVEAWAY, [], "ana")
    own_posts.add_card(room, lambda: draft_id, "Menangkan 3 Kode Game", False, "ana")
    for _ in range(2):
        own_posts.set_sponsored(room, draft_id, True, "ana")
    view = drafts.view(room, draft_id)
    assert set(view.content.captions.values()) == {f"[Bersponsor] {GIVEAWAY}"}
    assert view.content.image.spec.category == "BERSPONSOR" and not blocking(room, draft_id)

    draft_edits.save_caption(room, draft_id, X, f"{GIVEAWAY} [Bersponsor]", view.revision, "ana")
    card_edits.put_text(
        room, draft_id, "category", "KUIS", view.revision, "ana", view.content.image.id
    )
    assert blocking(room, draft_id) == ["caption_x:sponsored", "image:sponsored"]
    with pytest.raises(approvals.Blocked):
        approve(room, draft_id)
    copy = own_posts.copy(room, draft_id, "ana")
    assert blocking(room, copy) == blocking(room, draft_id)
    own_posts.set_sponsored(room, draft_id, False, "ana")
    assert drafts.view(room, draft_id).content.caption(INSTAGRAM) == GIVEAWAY
    assert not blocking(room, draft_id)


def test_a_copy_keeps_the_marks_of_a_sample_and_of_generated_art(room):
    run_id = runs.fetch(room, FetchOrder(sample=True), "ana", draft_top=1)
    drain(room)
    [original] = runs.drafted(room, run_id)
    card_edits.use_art(room, original, Art(picture=picture()[1], generated=True), "ana")
    copy = drafts.view(room, own_posts.copy(room, original, "ana"))
    assert copy.sample and copy.story_ids == [] and not blocking(room, copy.id)
    assert copy.content.captions == drafts.view(room, original).content.captions
    draft_edits.save_caption(room, copy.id, X, "Tanpa label.", copy.revision, "ana")
    assert blocking(room, copy.id) == ["caption_x:ai_label"]


def test_a_text_that_x_would_refuse_as_a_repeat_is_named_before_approval(make_room, x):
    room = make_room(**x.settings)
    original = own_posts.compose(room, GIVEAWAY, [picture()], "ana")
    approve(room, original, X)
    copy = drafts.view(room, own_posts.copy(room, original, "ana"))
    assert blocking(room, copy.id) == ["caption_x:repeat"]
    draft_edits.save_caption(room, copy.id, X, f"Ingat! {GIVEAWAY}", copy.revision, "ana")
    assert not blocking(room, copy.id)


def test_copying_a_caption_never_replaces_a_colleagues_unseen_words(room):
    prefer(room, fixed_hashtags=["#Warta"])
    view = drafts.view(room, own_posts.compose(room, "Halo #Kuis", [], "ana"))
    assert view.content.caption(X) == "Halo #Kuis #Warta"
    latest = draft_edits.save_caption(room, view.id, INSTAGRAM, "Punya Budi", view.revision, "budi")
    with pytest.raises(WartaError, match="budi changed this first"):
        own_posts.copy_caption(room, view.id, X, INSTAGRAM, view.revision, "ana")
    own_posts.copy_caption(room, view.id, X, INSTAGRAM, latest.revision, "ana")
    assert drafts.view(room, view.id).content.caption(INSTAGRAM) == "Halo #Kuis #Warta"
