import re
from datetime import UTC, datetime
from html import unescape

import pytest
import streamlit as st
from hypothesis import given
from hypothesis import strategies as some
from structlog.testing import capture_logs

from core.contracts.checks import Statement
from core.messages import WartaError, msg
from pages import kit
from pages.kit import autosave, i18n, times
from pages.kit.failures import explain
from pages.shared.draft.history import word_diff
from pages.shared.draft.previews import marked
from pipeline import newsroom

WORDS = some.text("ab <>&\"'#@{}\n🎮", max_size=200)


def shown(html):
    return unescape(re.sub(r"<[^>]*>", "", str(html)))


@pytest.fixture
def desk(room):
    newsroom.serve(room)
    times.read_zone()
    yield room
    st.session_state.clear()
    newsroom.serve(None)


@given(WORDS, some.lists(some.tuples(some.integers(0, 200), some.integers(1, 30))), WORDS)
def test_marks_and_the_fold_never_change_the_previewed_text(text, spans, sentence):
    said = {"text": "", "verdict": "supported", "quote": sentence, "settled": True}
    facts = [Statement(start=at, end=at + size, **said) for at, size in spans]
    assert shown(marked(text, 7, facts, 20, [])) == text


def test_the_fold_falls_before_the_word_that_it_would_cut():
    before, _fold = str(marked("satu dua tiga", 0, [], 11, [])).split('<span class="w-fold"')
    assert before == "satu dua "
    assert "w-fold" not in marked("satu dua tiga", 0, [], 13, [])
    assert marked("satu dua\n\ntiga", 0, [], 8, []).startswith("satu dua\n<span")


@given(WORDS, WORDS)
def test_a_word_diff_holds_both_texts(before, after):
    diff = str(word_diff(before, after))
    assert shown(re.sub(r"<del>.*?</del>", "", diff, flags=re.S)) == after
    assert shown(re.sub(r"<ins>.*?</ins>", "", diff, flags=re.S)).split() == before.split()


@pytest.mark.parametrize("url", ["javascript:alert(1)", "data:text/html,a", "sample:1", ""])
def test_only_web_addresses_become_links(url):
    assert kit.outside_link(url, "<b>") == "&lt;b&gt;"


def test_an_unexpected_error_is_logged_and_its_text_is_not_shown():
    with capture_logs() as logged:
        said = explain(RuntimeError("token=hunter2"))
    assert "hunter2" not in said
    assert logged[0]["reference"] in said
    assert explain(WartaError(msg("No {what}.", what="{x}"))) == "No {x}."


@pytest.mark.parametrize(
    ("language", "count", "price"), [("en", "184,000", "0.015"), ("id", "184.000", "0,015")]
)
def test_amounts_are_written_the_readers_way_and_codes_are_not(monkeypatch, language, count, price):
    monkeypatch.setattr(i18n, "language", lambda: language)
    inner = msg("{count} {code}", count=184000, code=2207052)
    said = kit.say(msg("{why} {price} {quote}", why=inner, price="0.015", quote="29.99"))
    assert said == f"{count} 2207052 {price} 29.99"


def test_times_are_the_outlets_and_name_the_day_unless_it_is_today(desk, clock):
    clock.set(datetime(2027, 2, 11, 18, tzinfo=UTC))  # already the 12th in Jakarta
    assert kit.moment(datetime(2027, 2, 12, 2, tzinfo=UTC)) == "09.00 WIB"
    assert kit.moment(datetime(2027, 2, 11, 12, tzinfo=UTC)) == "11 Feb, 19.00 WIB"
    assert kit.moment(datetime(2026, 12, 31, 0, 12, tzinfo=UTC)) == "31 Dec 2026, 07.12 WIB"


@pytest.fixture
def saves(desk, monkeypatch):
    """What one box is asked to save, with no browser."""
    asked = []
    monkeypatch.setattr(autosave, "mount", lambda *_: None)

    def save(text, base):
        asked.append((text, base))
        return base + 1

    kit.live_text("Caption", key="box", value="", version=3, save=save)
    return asked


def post(text, *, burst="first", session=None):
    edits = {"box": {"id": text, "text": text, "base": 3, "burst": burst, "wiped": []}}
    session = session or autosave.session_id()
    st.session_state["autosave"] = {"post": {"session": session, "edits": edits}}
    autosave.save_typing()


def test_typing_that_outruns_the_answers_builds_on_its_own_last_save(saves):
    for text in ("a", "a", "ab"):
        post(text)
    post("other", burst="second")
    assert saves == [("a", 3), ("ab", 4), ("other", 3)]


def test_a_post_that_is_replayed_from_an_earlier_session_is_not_saved_again(saves):
    post("long since answered", session="an earlier one")
    assert saves == []
