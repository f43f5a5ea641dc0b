import pytest

from core.contracts.base import Part, Platform
from core.contracts.drafts import DraftState
from core.contracts.items import FetchOrder
from core.messages import WartaError
from pipeline.desk import approvals, draft_edits, drafts, review, runs
from tests.standins.sites import entry, rss
from tests.support.line import drafted, drain
from tests.support.rooms import on_both_databases

X, BOTH = Platform.X, list(Platform)


@pytest.fixture
def draft(room, sites):
    return drafts.view(room, *drafted(room, sites))


def now(room, draft):
    return drafts.view(room, draft.id)


@on_both_databases
def test_a_stale_write_is_refused_and_both_texts_are_kept(room, draft):
    draft_edits.save_caption(room, draft.id, X, "First.", draft.revision, "one")
    for typed in ("Sec", "Second."):
        saved = draft_edits.save_caption(room, draft.id, X, typed, draft.revision, "two")
    assert "one changed this first" in str(saved.refusal)
    [conflict] = now(room, draft).conflicts
    assert (now(room, draft).content.caption(Platform.X), conflict.text) == ("First.", "Second.")

    draft_edits.resolve_conflict(room, conflict.id, "two", use_kept=True)
    assert now(room, draft).conflicts == []
    assert [each.after for each in drafts.history(room, draft.id)[:2]] == ["Second.", "First."]


def test_a_change_to_another_part_is_no_conflict(room, draft):
    draft_edits.save_caption(room, draft.id, Platform.INSTAGRAM, "Theirs.", draft.revision, "one")
    assert (
        draft_edits.save_caption(room, draft.id, X, "Mine.", draft.revision, "two").refusal is None
    )
    content = now(room, draft).content
    assert (content.caption(Platform.X), content.caption(Platform.INSTAGRAM), content.outdated) == (
        "Mine.",
        "Theirs.",
        set(),
    )


def test_a_rerun_asks_before_it_replaces_typing(room, draft):
    draft_edits.save_caption(room, draft.id, X, "Mine.", draft.revision, "one")
    with pytest.raises(draft_edits.WouldReplaceEdits):
        draft_edits.rerun(room, draft.id, Part.CAPTION_X, "one")
    draft_edits.rerun(room, draft.id, Part.CAPTION_X, "one", replace_edits=True)
    drain(room)
    latest, typed = drafts.history(room, draft.id)[:2]
    assert (latest.author, latest.before, typed.author) == ("built-in", "Mine.", "one")


def test_a_restore_dates_only_what_was_made_from_another_version(room, draft):
    def outdated_after_restoring(part):
        draft_edits.restore(room, draft.id, draft.revision, part, "one")
        return now(room, draft).content.outdated

    draft_edits.save_caption(room, draft.id, Platform.INSTAGRAM, "A slip.", draft.revision, "one")
    assert outdated_after_restoring(Part.CAPTION_IG) == set()

    draft_edits.save_fact(room, draft.id, "originator", 0, "Kabar Kabut", draft.revision, "one")
    draft_edits.rerun(room, draft.id, Part.CAPTION_X, "one")
    drain(room)
    assert outdated_after_restoring(Part.RESEARCH) == {Part.CAPTION_X}


def test_an_earlier_brief_is_restored_and_written_from(room, draft):
    draft_edits.save_fact(room, draft.id, "originator", 0, "Kabar Kabut", draft.revision, "one")
    assert now(room, draft).content.outdated == {Part.CAPTION_X, Part.CAPTION_IG}
    draft_edits.rerun(room, draft.id, Part.CAPTION_X, "one")
    drain(room)
    assert "Kabar Kabut" in now(room, draft).content.caption(Platform.X)

    draft_edits.restore(room, draft.id, draft.revision, Part.RESEARCH, "one")
    assert now(room, draft).brief == draft.brief
    draft_edits.rerun(room, draft.id, Part.CAPTION_X, "one")
    drain(room)
    assert "Kabar Kabut" not in now(room, draft).content.caption(Platform.X)


@on_both_databases
def test_an_override_covers_one_finding_on_one_revision(room, draft):
    text = "It has 9,999 levels and costs $3.50. " + draft.content.caption(Platform.X)
    revision = draft_edits.save_caption(room, draft.id, X, text, draft.revision, "one").revision
    first, second = review.blockers_of(room, draft.id, BOTH)
    review.override(room, draft.id, revision, first.key, "one")
    with pytest.raises(WartaError):
        approvals.approve(room, draft.id, revision, "one", BOTH)
    review.override(room, draft.id, revision, second.key, "two")
    assert [b.overridden_by for b in review.blockers_of(room, draft.id, BOTH)] == ["one", "two"]

    draft_edits.save_caption(room, draft.id, X, "Wow! " + text, revision, "one")
    assert [b.overridden_by for b in review.blockers_of(room, draft.id, BOTH)] == [None, None]


def test_a_format_error_cannot_be_overridden(room, draft):
    text = draft.content.caption(Platform.INSTAGRAM) + " #a #b #c #d #e #f"
    saved = draft_edits.save_caption(
        room, draft.id, Platform.INSTAGRAM, text, draft.revision, "one"
    )
    [blocker] = review.blockers_of(room, draft.id, BOTH)
    with pytest.raises(WartaError, match="cannot be overridden"):
        review.override(room, draft.id, saved.revision, blocker.key, "one")
    assert review.blockers_of(room, draft.id, [X]) == []


def test_a_discarded_draft_leaves_the_queue_and_can_come_back(room, draft):
    review.discard(room, draft.id, "one")
    assert drafts.queue(room) == []
    with pytest.raises(WartaError, match="discarded"):
        approvals.approve(room, draft.id, draft.revision, "one", BOTH)
    review.discard(room, draft.id, "one", undo=True)
    assert [line.state for line in drafts.queue(room)] == [DraftState.READY]


def test_text_past_the_limit_is_refused(room, draft):
    with pytest.raises(WartaError, match="50000 characters"):
        draft_edits.save_caption(room, draft.id, X, "a" * 50_001, draft.revision, "one")


@on_both_databases
def test_editors_see_each_other_until_one_leaves(room, draft, clock):
    drafts.visit(room, draft.id, "tab-1", "one")
    drafts.visit(room, draft.id + 1, "tab-1", "one")  # having another draft open is not leaving
    assert drafts.visit(room, draft.id, "tab-2", "two") == ["one"]
    clock.advance(minutes=1)
    assert drafts.visit(room, draft.id, "tab-2", "two") == []


@on_both_databases
def test_history_joins_typing_but_never_hides_a_replaced_text(room, draft):
    base = draft.revision
    for typed in ("Fir", "First."):
        base = draft_edits.save_caption(room, draft.id, X, typed, base, "editor").revision
    draft_edits.save_caption(room, draft.id, X, "Second.", draft.revision, "editor")
    draft_edits.resolve_conflict(room, now(room, draft).conflicts[0].id, "editor", use_kept=True)
    by_hand = [each.after for each in drafts.history(room, draft.id) if each.by_hand]
    assert by_hand == ["Second.", "First."]


def test_a_denial_that_arrives_before_approval_blocks_it(room, sites):
    def fetch(path, title, text):
        feed = rss(entry(title, f"{sites.url}{path}/story", text, published=room.now()))
        runs.fetch(room, FetchOrder(addresses=[sites.serve(path, feed)]), "one", draft_top=1)
        drain(room)

    fetch("/a", "Studio Kabut is closing", "Studio Kabut is reportedly closing its doors.")
    assert review.blockers_of(room, 1, BOTH) == []
    fetch("/b", "Studio Kabut denies closure", "Studio Kabut has denied that it is closing.")
    [blocker] = review.blockers_of(room, 1, BOTH)
    assert ("has changed" in str(blocker.message), blocker.overridable) == (True, True)
