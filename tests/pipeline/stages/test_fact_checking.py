"""Verdicts on a draft's statements: in the line, after hand edits, and at the gate."""

import threading

import pytest

from core.contracts.base import Part, Platform
from core.contracts.drafts import DraftState
from pipeline.desk import approvals, card_edits, draft_edits, drafts, health, review
from pipeline.drafts import fact_checks
from pipeline.worker import engine
from tests.standins.claude import error
from tests.standins.model import HANG
from tests.standins.model_replies import good_reply, judging
from tests.support.line import drafted, drain
from tests.support.rooms import wait_for

REFUND = "Pembeli lama dapat refund."
PRICE = "costs $10.99 and has 200 quests"


@pytest.fixture
def room(make_room, claude):
    return make_room(**claude.settings)


@pytest.fixture
def draft(room, sites):
    return drafted(room, sites)[0]


def with_a_refund(call):
    return {"caption": good_reply(call)["caption"].replace("\n\n", f"\n\n{REFUND} ", 1)}


def retype(room, draft, change):
    view = drafts.view(room, draft)
    text = change(view.content.caption(Platform.X))
    return draft_edits.save_caption(room, draft, Platform.X, text, view.revision, "sari").revision


def blocks(room, draft):
    return review.blockers_of(room, draft, list(Platform))


def test_both_captions_and_the_card_are_judged_in_the_editor_agents_calls(room, draft, claude):
    checks = drafts.view(room, draft).checks
    assert {part: check.verdict for part, check in checks.items()} == dict.fromkeys(checks, "PASS")
    assert all(each.settled for check in checks.values() for each in check.statements)
    assert (len(checks), claude.calls("fact_check")) == (3, [])


def test_a_fault_goes_back_to_its_writer_alone(room, sites, claude):
    claude.script("caption_ig", with_a_refund)
    claude.always("editor", judging("refund", "unsupported", problem="Tak ada soal refund."))
    [draft] = drafted(room, sites)
    assert "Tak ada soal refund." in claude.calls("caption_ig")[1].user
    assert [len(claude.calls(agent)) for agent in ("caption_x", "image")] == [1, 1]
    assert (drafts.view(room, draft).state, blocks(room, draft)) == (DraftState.READY, [])


def test_a_fault_that_stays_blocks_until_it_is_overridden_by_name(room, sites, claude):
    claude.always("caption_x", with_a_refund)
    claude.always("editor", judging("refund", "contradicted", PRICE))
    [draft] = drafted(room, sites)
    [blocker], revision = blocks(room, draft), drafts.view(room, draft).revision
    assert (len(claude.calls("caption_x")), PRICE in blocker.quote) == (3, True)
    with pytest.raises(approvals.Blocked, match="refund"):
        approvals.approve(room, draft, revision, "sari", [Platform.X])
    review.override(room, draft, revision, blocker.key, "sari")
    assert approvals.approve(room, draft, revision, "sari", [Platform.X]) == [Platform.X]


@pytest.mark.parametrize("field", ["headline", "category", "alt_text"])
def test_a_false_card_goes_back_to_its_writer(room, sites, claude, field):
    claude.script("image", {field: "Refund"})
    claude.always("editor", judging("Refund", "unsupported", problem="Tak ada soal refund."))
    [draft] = drafted(room, sites)
    assert "Tak ada soal refund." in claude.calls("image")[1].user
    assert len(claude.calls("caption_ig")) == 1
    assert drafts.view(room, draft).checks[Part.IMAGE].verdict == "PASS"


def test_a_card_that_is_rerun_is_checked(room, draft, claude):
    claude.always("image", {"headline": "Ada Refund"})
    claude.always("fact_check", judging("Refund", "unsupported"))
    draft_edits.rerun(room, draft, Part.IMAGE, "sari")
    drain(room)
    assert [each.key for each in blocks(room, draft)] == ["image:unsupported:Ada Refund"]


def test_the_caption_is_read_even_if_the_card_fails(room, sites, claude):
    claude.always("image", error(401))
    assert len(drafts.view(room, *drafted(room, sites)).reports) == 2


def test_a_changed_sentence_costs_one_call_after_a_pause_and_restoring_it_none(room, draft, claude):
    claude.always("fact_check", judging("refund", "unsupported"))
    original = drafts.view(room, draft).content.caption(Platform.X)
    retype(room, draft, lambda text: f"Pembeli lama. {original}")
    retype(room, draft, lambda text: f"{REFUND} {original}")
    with engine.running(room, watch=False):
        wait_for(lambda: blocks(room, draft))
    for text, verdict in ((original, "PASS"), (f"{REFUND} {original}", "FAIL")):
        fact_checks.check_after_pause(room, draft, retype(room, draft, lambda _, text=text: text))
        assert drafts.view(room, draft).checks[Part.CAPTION_X].verdict == verdict
    [call] = claude.calls("fact_check")
    assert call.json("statements")["1"] == REFUND
    assert len(call.json("statements")) == 2  # with the control


def test_approve_waits_for_the_check_in_flight_and_asks_no_second_time(room, draft, claude):
    def late(call):
        threading.Event().wait(0.5)
        return judging("refund", "unsupported")(call)

    claude.always("fact_check", late)
    revision = retype(room, draft, lambda text: f"{REFUND} {text}")
    threading.Thread(target=fact_checks.check_after_pause, args=(room, draft, revision)).start()
    wait_for(lambda: claude.calls("fact_check"))
    with pytest.raises(approvals.Blocked, match="refund"):
        approvals.approve(room, draft, revision, "sari", [Platform.X])
    assert len(claude.calls("fact_check")) == 1


@pytest.mark.parametrize("reply", [error(401), HANG, {"statements": []}], ids=str)
def test_a_check_that_cannot_be_made_needs_confirming(room, draft, claude, monkeypatch, reply):
    monkeypatch.setattr(fact_checks, "WAIT_SECONDS", 1)
    claude.always("fact_check", reply)
    revision = retype(room, draft, lambda text: f"{REFUND} {text}")
    with pytest.raises(approvals.Blocked, match="could not be checked"):
        approvals.approve(room, draft, revision, "sari", [Platform.X])
    assert approvals.approve(room, draft, revision, "sari", [Platform.X], unchecked=True)
    assert [each.overridden_by for each in blocks(room, draft)] == ["sari"]


def test_a_failed_check_can_be_tried_again(room, draft, claude):
    claude.script("fact_check", {"statements": []}, {"statements": []})
    revision = retype(room, draft, lambda text: f"{REFUND} {text}")
    fact_checks.check_after_pause(room, draft, revision)
    assert [each.key for each in blocks(room, draft)] == [review.UNCHECKED]
    review.check_again(room, draft, revision)
    assert blocks(room, draft) == []


def test_with_no_model_what_is_not_checked_neither_blocks_nor_passes(make_room, sites):
    room = make_room()
    [draft] = drafted(room, sites)
    revision = retype(room, draft, lambda text: f"{REFUND} {text}")
    assert drafts.view(room, draft).checks[Part.CAPTION_X].verdict == "UNCHECKED"
    assert approvals.approve(room, draft, revision, "sari", list(Platform))


@pytest.mark.parametrize("field", ["category", "alt_text"])
def test_a_false_figure_anywhere_on_the_card_blocks(make_room, sites, field):
    room = make_room()
    [draft] = drafted(room, sites)
    card_edits.save_text(room, draft, field, "US$99", drafts.view(room, draft).revision, "sari")
    [blocker] = blocks(room, draft)
    assert (blocker.part, PRICE in blocker.quote) == (Part.IMAGE, True)


def test_health_counts_the_fact_checker_apart_from_the_editor_agent(room, draft):
    review.check_again(room, draft, retype(room, draft, lambda text: f"{REFUND} {text}"))
    agents = [record.agent for record in health.agent_records(room)]
    assert (agents.count("editor"), agents.count("fact_check")) == (1, 1)


def test_the_command_approves_unchecked_facts_only_when_told_to(room, draft, claude, warta):
    claude.always("fact_check", {"statements": []})
    revision = retype(room, draft, lambda text: f"{REFUND} {text}")
    approve = ("approve", draft, "--revision", revision, "--only", "x")
    refused = warta(*approve, **claude.env)
    assert (refused.returncode, "add --unchecked" in refused.stderr) == (1, True)
    assert drafts.view(room, draft).state is DraftState.READY
    [sent] = warta.json(*approve, "--unchecked", **claude.env)["deliveries"]
    assert (sent["platform"], sent["state"]) == ("x", "outbox")
