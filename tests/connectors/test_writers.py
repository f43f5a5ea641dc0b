"""The real clients, over HTTP."""

import subprocess
import sys
import traceback

import pytest

from connectors.writers.claude import ClaudeWriter
from connectors.writers.local import LocalWriter
from core.contracts.models import ModelRequest
from core.messages import WartaError
from tests.standins import local_model
from tests.standins.claude import KEY, error
from tests.standins.model import DROP, HANG, Says
from tests.standins.server import Reply
from tests.support.shared import ROOT

SCHEMA = {
    "type": "object",
    "properties": {"accuracy": {"type": "integer"}},
    "required": ["accuracy"],
    "additionalProperties": False,
}
REQUEST = ModelRequest(
    agent="editor",
    prompt_version="1",
    system="Judge.",
    user="Pokémon",
    reply_schema=SCHEMA,
    max_tokens=100,
)
GOOD = Says('{"accuracy": 9}')


@pytest.fixture
def local():
    with local_model.LocalModelStandIn() as standin:
        yield standin


@pytest.mark.parametrize("stop", ["done", "cut_off", "refused", "invalid"])
def test_claude_gives_text_without_thinking_and_its_tokens_however_it_stops(claude, writer, stop):
    claude.script("editor", Says('{"accuracy": 9}', stop))
    reply = writer.complete(REQUEST)
    assert (reply.text, reply.stop) == ('{"accuracy": 9}', stop)
    assert (reply.input_tokens, reply.output_tokens) == (3, 4)
    (call,) = claude.calls()
    assert (call.system, call.user, call.schema) == ("Judge.", "Pokémon", SCHEMA)


@pytest.mark.parametrize(
    "failure", [error(529), error(500), error(429, headers={"retry-after": 2})]
)
def test_claude_is_asked_again_after_a_passing_failure(claude, writer, failure):
    claude.script("editor", failure, GOOD)
    assert writer.complete(REQUEST).text == GOOD.text
    assert len(claude.requests) == 2


@pytest.mark.parametrize(
    ("failure", "cause", "requests"),
    [
        (error(529), "overloaded", 3),
        (error(403, "This workspace may not use the model."), "may not use the model", 1),
        (error(402), "out of credit", 1),
        (error(429, code="enforced_spend_limit_reached"), "spend limit", 1),
        (error(429, headers={"retry-after": 49 * 86400}), "limiting", 1),
        (error(400, f"Usage limit reached for {KEY}."), "Usage limit reached", 1),
        (Reply(b"<html>Sign in to the Wi-Fi</html>"), "does not answer as Claude", 1),
        (Reply({"ok": True}), "does not answer as Claude", 1),
        (Reply(b"{", headers={"Content-Type": "application/json"}), "does not answer as Claude", 1),
    ],
)
def test_claudes_failures_name_their_cause_and_never_the_key(
    claude, writer, failure, cause, requests
):
    claude.always("editor", failure)
    with pytest.raises(WartaError, match=cause) as raised:
        writer.complete(REQUEST)
    assert len(claude.requests) == requests
    assert KEY not in "".join(traceback.format_exception(raised.value))


@pytest.mark.parametrize(
    ("model", "key", "cause"),
    [
        ("claude-sonnet-5-6", "sk-wrong", "refused the API key"),
        ("claude-sonnet-5-6", "“sk-pasted”", "refused the API key"),
        ("claude-sonnet-5-6", "sk-two\nlines", "refused the API key"),
        ("claude-gone", KEY, "no model claude-gone"),
    ],
)
def test_a_wrong_key_or_model_is_named(claude, model, key, cause):
    with pytest.raises(WartaError, match=cause):
        ClaudeWriter(model, api_key=key, base_url=claude.url).complete(REQUEST)


def test_a_call_that_timed_out_may_be_billed_so_it_is_not_sent_again(claude, local):
    for standin, writer in [
        (
            claude,
            ClaudeWriter("claude-haiku-5-5", api_key=KEY, base_url=claude.url, timeout_seconds=1),
        ),
        (local, LocalWriter(local_model.MODEL, url=local.url, timeout_seconds=1)),
    ]:
        standin.always("editor", HANG)
        with pytest.raises(WartaError, match=r"within 1 second\."):
            writer.complete(REQUEST)
        assert len(standin.requests) <= 1


def test_a_model_that_refuses_effort_is_asked_without_it(claude):
    claude.always("editor", GOOD)
    for model in ("claude-haiku-4-5", "claude-haiku-4-5", "claude-sonnet-5-6"):
        writer = ClaudeWriter(model, api_key=KEY, base_url=claude.url)
        assert writer.complete(REQUEST).text == GOOD.text
    efforts = [call.request.json()["output_config"].get("effort") for call in claude.calls()]
    assert efforts == [None, None, "low"] and len(claude.requests) <= 4


@pytest.mark.parametrize(("tokens", "kept"), [(9000, 3000), (4200, 4096), (4200, 2050)])
def test_a_prompt_that_ollama_cut_is_an_error_that_says_what_to_set(local, tokens, kept):
    local.always("editor", GOOD)
    local.context, local.kept = 4096, kept
    request = REQUEST.model_copy(update={"user": "pengembangnya berkata, " * (tokens * 4 // 23)})
    with pytest.raises(WartaError, match="OLLAMA_CONTEXT_LENGTH"):
        LocalWriter(local_model.MODEL, url=local.url).complete(request)


def test_a_whole_prompt_that_happens_to_be_as_long_as_a_context_is_answered(local):
    local.always("editor", GOOD)
    request = REQUEST.model_copy(update={"system": "", "user": "release " * 2048})
    reply = LocalWriter(local_model.MODEL, url=local.url).complete(request)
    assert (reply.text, reply.input_tokens) == (GOOD.text, 4096)


def test_the_sdk_is_not_imported_until_a_call():
    code = "import sys, connectors.writers.claude; sys.exit('anthropic' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], cwd=ROOT).returncode == 0


@pytest.mark.parametrize("ending", ["", "/", "/v1", "/v1/ "])
def test_a_local_address_works_as_either_guide_writes_it(local, ending):
    local.script("editor", GOOD)
    reply = LocalWriter(local_model.MODEL, url=local.url + ending).complete(REQUEST)
    assert (reply.text, reply.stop, reply.output_tokens) == (GOOD.text, "done", 3)
    assert local.calls()[0].schema == SCHEMA


def test_a_local_model_that_is_still_loading_is_waited_for(local):
    local.script("editor", local_model.error(503, "Loading model"), Says("{", "cut_off"))
    assert LocalWriter(local_model.MODEL, url=local.url).complete(REQUEST).stop == "cut_off"


@pytest.mark.parametrize(
    ("failure", "cause"),
    [
        (local_model.error(400, "request exceeds the available context size"), "does not fit"),
        (local_model.error(400, "the input length exceeds the context length"), "OLLAMA_CONTEXT"),
        (local_model.error(500, "out of memory"), "out of memory"),
        (local_model.error(404, "model not found"), "no model tiny-chat"),
        (Reply(b"<html>It works!</html>"), "not a model server"),
        (DROP, "cannot be reached"),
    ],
)
def test_a_local_models_failures_name_their_cause(local, failure, cause):
    local.always("editor", failure)
    with pytest.raises(WartaError, match=cause):
        LocalWriter(local_model.MODEL, url=local.url).complete(REQUEST)


def test_a_local_address_without_a_scheme_is_explained(local):
    with pytest.raises(WartaError, match="must look like"):
        LocalWriter("any", url=local.url.removeprefix("http://")).complete(REQUEST)
