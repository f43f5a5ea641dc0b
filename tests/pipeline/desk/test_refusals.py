"""What the desk says of a text that cannot go out as it is."""

import pytest
from streamlit.testing.v1 import AppTest

from core.contracts.base import Part
from pipeline import newsroom
from pipeline.desk import card_edits, drafts, review
from pipeline.drafts.kept_texts import Kept
from tests.support.line import drafted

TWO_VERSIONS = """
from pages import kit
from pages.shared.draft.conflicts import two_versions
from pipeline.desk import drafts
kit.times.read_zone()
view = drafts.view(kit.room(), {draft})
for conflict in sorted(view.conflicts, key=lambda each: each.id):
    two_versions(view, conflict)
"""


def test_a_kept_headline_is_offered_only_if_it_fits(room, sites, monkeypatch):
    [draft] = drafted(room, sites)
    base, long = drafts.view(room, draft).revision, "Ashen Tide gets a date " * 30
    revision = card_edits.save_text(room, draft, "headline", "Dated at last", base, "Ana")
    with pytest.raises(Kept):
        card_edits.save_text(room, draft, "headline", "A date is set", base, "Bo")
    with pytest.raises(Kept):
        card_edits.save_text(room, draft, "headline", long, revision, "Cy")
    monkeypatch.setattr(newsroom, "_serving", room)
    page = AppTest.from_string(TWO_VERSIONS.format(draft=draft), default_timeout=120).run()
    keep = "Keep the saved text"
    assert not page.exception
    assert [each.label for each in page.button] == [keep, "Use this text", keep]
    assert drafts.view(room, draft).revision == revision


def test_the_command_does_not_approve_a_rejected_caption(room, sites, warta):
    [draft] = drafted(room, sites)
    review.reject(room, draft, [Part.CAPTION_X], "Too breathless.", "Ana")
    approve = ("approve", draft, "--revision", drafts.view(room, draft).revision)
    for extra in ((), ("--unchecked",)):
        refused = warta(*approve, *extra)
        assert (refused.returncode, "Too breathless." in refused.stderr) == (1, True)
    assert warta.json("drafts")[0]["deliveries"] == []
