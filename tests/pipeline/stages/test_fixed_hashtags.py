"""The hashtags that end every caption."""

import pytest

from core.checks.fixed_hashtags import with_fixed_hashtags
from core.checks.format import hashtags
from core.contracts.base import Part, Platform
from core.preferences import Preferences
from pipeline.desk import draft_edits, drafts, review, settings
from tests.standins.model_replies import judging
from tests.support.line import drafted, drain

X, INSTAGRAM = Platform


@pytest.mark.parametrize(
    ("platform", "caption", "tagged"),
    [
        (X, "Rilis.", "Rilis.\n#Warta #Gim"),
        (X, "Rilis.\n#Moth #PS5", "Rilis.\n#Warta #Gim"),
        (X, "#Moth rilis.", "#Moth rilis.\n#Warta"),
        (X, "#Moth dan #Orbit rilis.", "#Moth dan #Orbit rilis."),
        (X, "a" * 272, "a" * 272 + "\n#Warta"),
        (X, "a" * 280, "a" * 280),
        (INSTAGRAM, "Rilis. #a #WARTA #b #c #d", "Rilis. #a #b #Warta #Gim #Info"),
        (INSTAGRAM, "Kata #warta: rilis.", "Kata #warta: rilis.\n#Gim #Info"),
    ],
)
def test_they_stay_within_each_limit_and_are_never_doubled(platform, caption, tagged):
    preferences = Preferences(fixed_hashtags=["#Warta", "#Gim", "#Info"], x_one_post=True)
    assert with_fixed_hashtags(caption, platform, preferences) == tagged
    assert with_fixed_hashtags(tagged, platform, preferences) == tagged


@pytest.mark.parametrize("with_model", [False, True])
def test_every_new_caption_has_them_and_passes(make_room, sites, claude, with_model):
    room = make_room(**(claude.settings if with_model else {}))
    settings.save(room, "editor", {"fixed_hashtags": "GameGratis, #gamegratis"}, {})
    claude.always("editor", judging("#GameGratis", "unsupported"))
    [draft_id] = drafted(room, sites)
    first = drafts.view(room, draft_id).content.caption(X)
    draft_edits.rerun(room, draft_id, Part.CAPTION_X, "editor")
    drain(room)
    captions = drafts.view(room, draft_id).content.captions
    assert captions[X] != first
    assert [hashtags(each).count("#GameGratis") for each in captions.values()] == [1, 1]
    assert review.blockers_of(room, draft_id, list(Platform)) == []
