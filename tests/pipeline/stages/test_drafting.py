import json
import shutil
from datetime import timedelta

import pytest

from cache.results import ResultCache
from core.contracts.base import Part, Platform, Stage
from core.contracts.drafts import DraftState
from core.contracts.research import ResearchBrief
from core.messages import WartaError
from pipeline.desk import approvals, draft_edits, drafts, review, runs
from pipeline.stages import work
from tests.standins import model
from tests.standins.claude import error
from tests.support.line import begin, drafted, drain, prefer, step
from tests.support.rooms import on_both_databases

REWORK = {"hook": 5, "feedback": "Lead with the price."}


@pytest.fixture
def room(make_room, claude):
    return make_room(**claude.settings)


def agents_called(claude, after=0):
    return sorted(call.agent for call in claude.calls()[after:] if call.agent != "screening")


def decisions(room, draft):
    file = room.home / "runs" / drafts.view(room, draft).run_id / "review.json"
    return [tuple(row["output"].values()) for row in json.loads(file.read_text())]


def errors(view):
    return {each.stage: str(each.error) for each in view.work if each.error}


@on_both_databases
def test_a_good_story_costs_one_call_an_agent_and_stops_at_the_gate(room, sites, claude):
    [draft] = drafted(room, sites)
    view = drafts.view(room, draft)
    assert (view.state, view.deliveries) == (DraftState.READY, [])
    assert review.blockers_of(room, draft, list(Platform)) == []
    assert {report.verdict for report in view.reports.values()} == {"PASS"}
    assert agents_called(claude) == [
        "caption_ig", "caption_x", "editor", "editor", "image", "research",
    ]  # fmt: skip


@on_both_databases
def test_a_story_is_drafted_once(room, sites, claude):
    [draft] = drafted(room, sites)
    calls = len(claude.calls())
    assert runs.draft_stories(room, drafts.view(room, draft).story_ids * 2, "editor") == [draft]
    assert drafted(room, sites) == [draft]
    assert agents_called(claude, calls) == []


@on_both_databases
def test_one_caption_failing_leaves_the_other_and_never_swaps_in_the_built_in(room, sites, claude):
    claude.always("caption_x", error(401))
    [draft] = drafted(room, sites)
    view = drafts.view(room, draft)
    assert (view.content.caption(Platform.X), list(errors(view))) == ("", [Stage.CAPTION_X])
    assert view.content.caption(Platform.INSTAGRAM) and view.content.image
    with pytest.raises(WartaError, match="X caption"):
        approvals.approve(room, draft, view.revision, "editor", list(Platform))


def test_rework_returns_to_the_writer_for_three_drafts_at_most(room, sites, claude):
    claude.always("editor", REWORK)
    [draft] = drafted(room, sites)
    calls = claude.calls("caption_x")
    assert ["Lead with the price." in call.user for call in calls] == [False, True, True]
    view = drafts.view(room, draft)
    assert (view.state, view.reports[Part.CAPTION_X].verdict) == (DraftState.READY, "REWORK")
    assert (len(claude.calls("image")), view.content.outdated) == (1, set())


def test_the_card_is_made_even_if_the_editor_agent_is_down(room, sites, claude):
    claude.always("editor", error(401))
    view = drafts.view(room, *drafted(room, sites))
    assert (view.state, list(errors(view))) == (DraftState.READY, [Stage.EDITOR])


def test_a_rerun_redoes_one_stage_past_the_cache_and_dates_what_follows(room, sites, claude):
    [draft] = drafted(room, sites)
    before, calls = drafts.view(room, draft), len(claude.calls())
    draft_edits.rerun(room, draft, Part.CAPTION_IG, "editor", instruction="lebih singkat")
    drain(room)
    after = drafts.view(room, draft).content
    assert agents_called(claude, calls) == ["caption_ig", "editor"]
    assert "lebih singkat" in claude.calls("caption_ig")[-1].user
    assert (after.caption(Platform.X), after.image) == (
        before.content.caption(Platform.X),
        before.content.image,
    )
    assert after.outdated == {Part.IMAGE}


def test_reject_sends_back_only_the_parts_at_fault_with_the_note(room, sites, claude):
    [draft] = drafted(room, sites)
    calls = len(claude.calls())
    review.reject(room, draft, [Part.CAPTION_X], "The hook is flat.", "editor")
    assert drafts.view(room, draft).state is DraftState.REJECTED
    assert decisions(room, draft) == [(False, True, True, "REJECT", "The hook is flat.")]
    drain(room)
    assert agents_called(claude, calls) == ["caption_x", "editor"]
    assert "The hook is flat." in claude.calls("caption_x")[-1].user
    view = drafts.view(room, draft)
    assert (view.state, decisions(room, draft)) == (DraftState.READY, [])
    approvals.approve(room, draft, view.revision, "editor", [Platform.X])
    assert decisions(room, draft) == [(True, False, True, "ACC", "")]


def test_a_late_result_replaces_neither_typing_nor_an_approval(room, sites, claude):
    typed, approved = drafted(room, sites, 2)
    for draft in (typed, approved):
        draft_edits.rerun(room, draft, Part.CAPTION_X, "editor", instruction="shorter")
    draft_edits.save_caption(
        room, typed, Platform.X, "Mine.", drafts.view(room, typed).revision, "a"
    )
    revision = drafts.view(room, approved).revision
    approvals.approve(room, approved, revision, "editor", list(Platform))
    drain(room)
    view = drafts.view(room, typed)
    assert view.content.caption(Platform.X) == "Mine."
    assert [conflict.author for conflict in view.conflicts] == ["claude-sonnet-5-6"]
    assert drafts.view(room, approved).revision == revision


def test_approved_captions_become_examples_as_the_editor_left_them(room, sites, claude):
    [draft] = drafted(room, sites)
    view = drafts.view(room, draft)
    text = "Wah, seru! " + view.content.caption(Platform.X)
    saved = draft_edits.save_caption(room, draft, Platform.X, text, view.revision, "editor")
    approvals.approve(room, draft, saved.revision, "editor", list(Platform))
    drafted(room, sites, first=1, path="/later")
    assert claude.calls("caption_x")[-1].json("examples") == [text]


@pytest.mark.parametrize(
    ("reply", "calls"),
    [
        (model.PROSE, 3),
        (model.MISSING_FIELD, 3),
        (model.REFUSAL, 3),
        (model.CUT_OFF, 3),
        ({"caption": "Harganya US$1,23 di PC. Sumber: PixelWire"}, 2),
    ],
)
def test_a_bad_model_ends_at_a_person_never_at_a_platform(room, sites, claude, reply, calls):
    claude.always("caption_x", reply)
    [draft] = drafted(room, sites)
    assert len(claude.calls("caption_x")) == calls
    with pytest.raises(WartaError, match="X caption"):
        approvals.approve(room, draft, drafts.view(room, draft).revision, "e", list(Platform))
    assert drafts.view(room, draft).deliveries == []


def test_a_payload_past_the_limit_is_refused_before_any_call(room, sites, claude, monkeypatch):
    run_id = begin(room, sites)
    step(room), step(room)
    monkeypatch.setattr(work, "PAYLOAD_LIMIT_BYTES", 100)
    drain(room)
    assert "a stage takes at most" in str(runs.state(room, run_id).last_error)
    assert agents_called(claude) == []


def test_the_cap_stops_paid_work_but_not_editing(room, sites, claude):
    [draft] = drafted(room, sites)
    view, calls = drafts.view(room, draft), len(claude.calls())
    assert 0 < view.dollars < 0.1
    prefer(room, daily_cap=view.dollars)
    draft_edits.rerun(room, draft, Part.CAPTION_X, "editor")
    drain(room)
    assert "daily cap" in errors(drafts.view(room, draft))[Stage.CAPTION_X]
    assert len(claude.calls()) == calls
    assert (
        draft_edits.save_caption(room, draft, Platform.X, "Hi.", view.revision, "e").refusal is None
    )


def test_a_deleted_cache_loses_nothing(room, sites):
    [draft] = drafted(room, sites)
    before = drafts.view(room, draft)
    shutil.rmtree(room.cache.folder)
    assert drafts.view(room, draft) == before
    assert drafts.file(room, before.content.image.jpeg).startswith(b"\xff\xd8")
    draft_edits.rerun(room, draft, Part.CAPTION_X, "editor")
    drain(room)
    assert errors(drafts.view(room, draft)) == {}

    shutil.rmtree(room.cache.folder)
    ResultCache(room.cache.folder).put("by another process", before.brief, 1)
    assert room.cache.get("by another process", ResearchBrief) == before.brief


def test_a_run_is_paused_resumed_aborted_and_retried_from_where_it_was(room, sites, claude):
    run_id = begin(room, sites)
    folder = room.home / "runs" / run_id
    step(room), step(room)
    runs.control(room, run_id, "pause", "editor")
    assert (drain(room), runs.state(room, run_id).state) == ([], "paused")
    assert "Resume or abort" in (folder / "STATE.md").read_text()

    runs.control(room, run_id, "resume", "editor")
    assert step(room) is Stage.RESEARCH
    runs.control(room, run_id, "abort", "editor")
    assert (drain(room), runs.state(room, run_id).state) == ([], "aborted")

    runs.control(room, run_id, "retry", "editor")
    assert Stage.RESEARCH not in drain(room)
    checkpoint = json.loads((folder / "checkpoint.json").read_text())
    assert (checkpoint["state"], checkpoint["pending_actions"]) == ("done", ["Review draft 1."])
    [written] = json.loads((folder / "caption_x.json").read_text())
    assert written["output"]["caption_long"] == drafts.view(room, 1).content.caption(Platform.X)
    with pytest.raises(WartaError, match="no work"):
        runs.control(room, run_id, "pause", "editor")


def test_retrying_a_failed_run_asks_the_model_again(room, sites, claude):
    claude.script("research", *[model.PROSE] * 3)
    run_id = begin(room, sites)
    drain(room)
    assert runs.state(room, run_id).state == "failed"
    runs.control(room, run_id, "retry", "editor")
    drain(room)
    assert drafts.view(room, 1).state is DraftState.READY


def test_what_is_typed_while_research_runs_is_not_replaced(room, sites):
    begin(room, sites)
    step(room), step(room)
    draft_edits.save_caption(room, 1, Platform.X, "Mine.", 1, "editor")
    drain(room)
    view = drafts.view(room, 1)
    assert (view.content.caption(Platform.X), len(view.conflicts)) == ("Mine.", 1)
    assert view.content.caption(Platform.INSTAGRAM) and view.content.image


@pytest.mark.parametrize("aborted_and_retried", [False, True])
def test_nothing_asked_for_before_an_approval_undoes_it(room, sites, clock, aborted_and_retried):
    view = drafts.view(room, *drafted(room, sites))
    review.reject(room, view.id, [Part.CAPTION_IG, Part.IMAGE], "Flat.", "editor")
    if aborted_and_retried:
        runs.control(room, view.run_id, "abort", "editor")
    for blocker in review.blockers_of(room, view.id, list(Platform)):
        review.override(room, view.id, view.revision, blocker.key, "editor")
    when = clock() + timedelta(hours=1)
    approvals.approve(room, view.id, view.revision, "editor", list(Platform), when)
    if aborted_and_retried:
        runs.control(room, view.run_id, "retry", "editor")
    drain(room)
    after = drafts.view(room, view.id)
    assert (after.revision, after.state) == (view.revision, DraftState.SCHEDULED)


def test_a_persons_rerun_replaces_the_editor_agents_turn(room, sites, claude):
    claude.script("editor", REWORK)
    run_id = begin(room, sites)
    while step(room) is not Stage.IMAGE:
        pass
    draft_edits.rerun(room, 1, Part.CAPTION_IG, "editor", instruction="lebih singkat")
    drain(room)
    assert "lebih singkat" in claude.calls("caption_ig")[-1].user
    assert (len(claude.calls("image")), runs.state(room, run_id).state) == (1, "done")


def test_a_retry_pays_for_nothing_discarded_or_already_made(room, sites, claude):
    claude.always("editor", error(401))
    kept, discarded = drafted(room, sites, 2)
    review.discard(room, discarded, "editor")
    claude.always("editor", None)
    calls = len(claude.calls())
    runs.control(room, drafts.view(room, kept).run_id, "retry", "editor")
    drain(room)
    assert agents_called(claude, calls) == ["editor", "editor"]


def test_a_pause_does_not_outlive_its_run(room, sites, claude):
    run_id = begin(room, sites)
    claude.script("editor", None, lambda _: runs.control(room, run_id, "pause", "editor"))
    drain(room)
    draft_edits.rerun(room, 1, Part.CAPTION_X, "editor")
    assert step(room) is Stage.CAPTION_X


def test_a_pause_does_not_outlive_its_only_draft(room, sites):
    run_id = begin(room, sites)
    step(room), step(room)
    runs.control(room, run_id, "pause", "editor")
    review.discard(room, 1, "editor")
    review.discard(room, 1, "editor", undo=True)
    draft_edits.rerun(room, 1, Part.RESEARCH, "editor")
    assert step(room) is Stage.RESEARCH
