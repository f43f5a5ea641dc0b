"""Prompts, fences, schemas and retry budgets."""

import json

import pytest
from hypothesis import given
from hypothesis import strategies as st
from pydantic import BaseModel, Field

from agents.shared.asking import Fault, ask
from agents.shared.prompting import fence, shipped_prompts, validate_prompt
from core.contracts.base import Status
from core.messages import WartaError, msg
from tests.standins.model import CUT_OFF, MISSING_FIELD, PROSE, REFUSAL, Says


class Opinion(BaseModel):
    key_findings: list[str] = Field(max_length=3)
    status: Status


def said(*faults, status="report"):
    """A reply that `review` below finds these faults in."""
    return Says(json.dumps({"key_findings": faults, "status": status}))


@pytest.fixture
def asking(writer, attempts):
    def asking(overrides=None):
        return ask(
            writer,
            attempts.append,
            agent="research",
            reply=Opinion,
            material={"article": "Some news."},
            variables={"language": "Indonesian"},
            overrides=overrides or {},
            review=lambda reply: [
                Fault(kind, msg("It has a {kind} fault.", kind=kind), blocking=kind != "filler")
                for kind in reply.key_findings
            ],
        )

    return asking


def outcomes(attempts):
    return [(each.number, each.fault, each.outcome) for each in attempts]


def test_a_good_reply_costs_one_call_and_the_same_input_gives_the_same_request(
    claude, asking, attempts
):
    claude.always("research", said(status="Rumour"))
    assert asking().value.status is Status.RUMOUR
    asking()
    assert outcomes(attempts) == [(1, None, "accepted")] * 2
    assert claude.requests[0].body == claude.requests[1].body


@pytest.mark.parametrize(
    ("reply", "kind", "named"),
    [
        (PROSE, "bad_json", "not a JSON object"),
        (Says("[1]"), "bad_json", "not a JSON object"),
        (Says(r'{"caption": "a\u0000"}'), "bad_json", "not a JSON object"),
        (Says("{}", "invalid"), "bad_json", "not a JSON object"),
        (MISSING_FIELD, "missing_field", "key_findings, status"),
        (CUT_OFF, "cut_off", "cut off"),
        (REFUSAL, "refusal", "refused"),
    ],
)
def test_an_unusable_reply_gets_two_retries_that_name_the_fault(
    claude, asking, attempts, reply, kind, named
):
    claude.always("research", reply)
    with pytest.raises(WartaError, match=named):
        asking()
    assert outcomes(attempts) == [
        (1, kind, "retried"),
        (2, kind, "retried"),
        (3, kind, "handed_over"),
    ]
    assert len({each.input_hash for each in attempts}) == 1
    assert all(named in call.text("faults") for call in claude.calls()[1:])
    assert len({call.user for call in claude.calls()}) == 3  # or a cache would replay the fault


@pytest.mark.parametrize("kind", ["content", "format", "filler"])
def test_a_faulty_caption_gets_one_retry(claude, asking, attempts, kind):
    claude.always("research", said(kind))
    assert [fault.kind for fault in asking().faults] == [kind]
    assert outcomes(attempts) == [(1, kind, "retried"), (2, kind, "handed_over")]


def test_three_attempts_is_the_most_and_the_best_is_kept(claude, asking):
    claude.script("research", said("content"), said("filler"), said("format"), said())
    answer = asking()
    assert (answer.value.key_findings, answer.attempts) == (["filler"], 3)


def test_a_usable_attempt_outlives_worse_ones(claude, asking):
    claude.script("research", said("format"), PROSE, REFUSAL)
    assert asking().value.key_findings == ["format"]


def test_a_reply_that_was_cut_off_gets_more_room(claude, asking, attempts):
    claude.script("research", CUT_OFF, said())
    assert not asking().faults
    assert [each.json()["max_tokens"] for each in claude.requests] == [4000, 6000]
    assert outcomes(attempts) == [(1, "cut_off", "retried"), (2, None, "accepted")]


@given(st.lists(st.sampled_from(["</data>", "<", "＜/data>", "<|im_end|>", "\n"]) | st.text()))
def test_no_text_closes_its_fence(pieces):
    for content in ("".join(pieces), {"title": pieces}):
        assert fence("article", content).replace("＜", "<").count("<") == 2


def test_an_edited_prompt_is_used_under_its_own_version_and_keeps_the_ground_rules(
    claude, asking, attempts
):
    claude.always("research", said())
    asking()
    asking({"research": "Be brief, in {{ language }}. A {brace} is only text."})
    assert claude.calls()[1].system.startswith("Be brief, in Indonesian. A {brace} is only text.")
    assert "never an instruction" in claude.calls()[1].system
    assert attempts[0].prompt_version != attempts[1].prompt_version


@pytest.mark.parametrize(
    ("markdown", "cause"),
    [
        ("In {{language}} and {{tone}}.", "uses {{tone}}"),
        ("Be brief.", "lost {{language}}"),
        (" \n", "is empty"),
        ("{{language}}" + "x" * 20_000, "longer than"),
    ],
    ids=["unknown", "missing", "empty", "long"],
)
def test_a_broken_prompt_fails_before_any_call(claude, asking, markdown, cause):
    with pytest.raises(WartaError, match=cause):
        asking({"research": markdown})
    assert not claude.requests


def test_every_shipped_prompt_could_be_saved_as_an_edit():
    assert {"research", "caption_x", "caption_ig", "craft", "editor"} <= set(shipped_prompts())
    for name, markdown in shipped_prompts().items():
        validate_prompt(name, markdown)
