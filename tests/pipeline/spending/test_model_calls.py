"""Every call to a model counts, at no less than the service may bill for it."""

from contextlib import suppress

import pytest

from core.contracts.models import ModelRequest
from core.messages import WartaError
from pipeline.spending import caps, metered_painter
from pipeline.spending.metered_writer import writer_for
from tests.standins import painter as painting
from tests.standins.claude import error
from tests.standins.model import DROP, HANG, Says
from tests.support.line import prefer

GOOD = Says('{"accuracy": 9}')
REQUEST = ModelRequest(
    agent="editor",
    prompt_version="1",
    system="Judge.",
    user="A caption.",
    reply_schema={
        "type": "object",
        "properties": {"accuracy": {"type": "integer"}},
        "additionalProperties": False,
    },
    max_tokens=10_000,
)
LONGEST_REPLY = 0.1  # US dollars, from the default model


def spent(room):
    with room.db.read() as session:
        return caps.budgets(room, session)[0].spent


def test_a_model_with_no_price_counts_as_the_dearest_that_is_sold(make_room, claude):
    room = make_room(**claude.settings)
    prefer(room, claude_model="claude-haiku-4-5", daily_cap=1.2)
    claude.always("editor", Says("word" * 9_999))
    with pytest.raises(caps.CapReached):
        for salt in "abcdef":
            writer_for(room, "editor", salt).complete(REQUEST)
    assert len(claude.calls()) == 2 and spent(room) == pytest.approx(1, abs=0.001)


@pytest.mark.parametrize(
    ("replies", "lost"),
    [([HANG], 1), ([DROP, DROP, GOOD], 2), ([error(504), GOOD], 1), ([error(402)], 0)],
    ids=["time-out", "dropped", "gateway", "refused"],
)
def test_each_lost_answer_counts_in_full_and_a_refusal_not_at_all(make_room, claude, replies, lost):
    room = make_room(**claude.settings, model_timeout_seconds=1 if HANG in replies else 60)
    claude.script("editor", *replies)
    with suppress(WartaError):
        assert writer_for(room, "editor").complete(REQUEST).text == GOOD.text
    assert spent(room) == pytest.approx(lost * LONGEST_REPLY, abs=0.005)


def test_a_dropped_call_is_not_sent_again_past_the_cap(make_room, claude):
    room = make_room(**claude.settings)
    prefer(room, daily_cap=1.5 * LONGEST_REPLY)
    claude.always("editor", DROP)
    with pytest.raises(caps.CapReached):
        writer_for(room, "editor").complete(REQUEST)
    assert len(claude.requests) == 1


def test_a_call_that_never_left_is_free(make_room, claude):
    room = make_room(**claude.settings)
    claude.__exit__()
    with pytest.raises(WartaError, match="cannot be reached"):
        writer_for(room, "editor").complete(REQUEST)
    assert spent(room) == 0


def test_another_image_model_counts_as_the_dearest_until_it_has_a_price(make_room, painter):
    room = make_room(image_api_url=painter.url, image_api_key=painting.KEY)
    prefer(room, image_model="gpt-image-grand")
    metered_painter.paint(room, "A ferry", draft_id=1, salt="one")
    prefer(room, image_price=0.08)
    metered_painter.paint(room, "A ferry", draft_id=1, salt="two")
    assert spent(room) == pytest.approx(0.25 + 0.08)
