"""With no model: what counts as supported, and what the rules stop in short and whole texts."""

import pytest

from bench import statements
from core.contracts.base import Status
from tests.core.checks.stories import against_brief, against_text, brief, errors
from tests.support.shared import shared

OWN = "It costs $29.99 and has passed 1.5 million wishlists."
REST = " ".join(f"The team talked about {topic} on stream." for topic in "abcdefgh")
MODES = "Ashen Tide gets new modes: Raid, Duel, Siege and Hunt."
FINAL = "Elang beat Badai 4-1 in the final. They had won the semi-final 3-2."
REMAKE = "Capcom's next remake is Resident Evil Zero, and it's not Code Veronica."
PORT = "Ashen Tide rilis 3 Maret di PC. Versi PS5 kabarnya sedang dikembangkan oleh studio lain."
DATED = "Ashen Tide rilis 3 Maret di PS5."


@pytest.mark.parametrize(
    ("text", "verdict"),
    [
        (OWN, "supported"),
        (f"UPDATE: {OWN}", "supported"),
        (f"Kabar Konsol: “{OWN}”", "supported"),
        (f"DENIED: {OWN}", "unchecked"),
        (f"FAKE: {OWN}", "unchecked"),
        (OWN.replace("$", "€"), "unchecked"),
        ("It has passed 1.5 million wishlists.", "unchecked"),
        ("Sumber: Studio Kabut via Kabar Konsol", "no_claim"),
        ("Sumber: Studio Kabut Bangkrut", "unchecked"),
    ],
)
def test_only_the_sources_own_sentence_is_supported(text, verdict):
    [statement] = against_brief(text, brief(status=Status.OFFICIAL)).statements
    assert statement.verdict == verdict


@pytest.mark.parametrize("rest", ["", REST], ids=["short", "whole"])
@pytest.mark.parametrize(
    ("source", "caption", "code"),
    [
        (MODES, "Mode baru Ashen Tide:\n1. Raid\n2. Duel\n3. Siege\n4. Hunt", None),
        (MODES, "Mode baru Ashen Tide: 1) Raid, 2) Duel, 3) Siege, 4) Hunt", None),
        (MODES, "Mode baru Ashen Tide:\n#3 Raid\n2️⃣ Duel\n(1) Siege", None),
        (MODES, "Mode baru Ashen Tide:\n1. Raid\n2. Duel\n40. Siege", "unsupported_number"),
        (FINAL, "Badai kalah 1–4 dari Elang di final.", None),
        (FINAL, "Elang menang 4-3 atas Badai di final.", "unsupported_number"),
        ("Ashen Tide, which will likely be the last, launches on March 3 for PS5.", DATED, None),
        ("Ashen Tide launches on March 3 for PS5 and will likely get a sequel.", DATED, None),
        ("Fans will likely be glad that Ashen Tide launches on March 3 for PS5.", DATED, None),
        ("Ashen Tide will likely launch on March 3 for PS5.", DATED, "lost_hedge"),
        (REMAKE, "Remake berikutnya dari Capcom adalah RE0, bukan Code Veronica.", None),
        (REMAKE, "Remake berikutnya dari Capcom adalah RE5.", "unsupported_number"),
        (PORT, "Ashen Tide rilis 3 Maret di PC, dan kabarnya hadir di PS5.", None),
        (PORT, "Ashen Tide hadir di PS5.", "lost_hedge"),
        (PORT, "Ashen Tide rilis 3 Maret di PC dan hadir di PS5.", "lost_hedge"),
    ],
)
def test_what_the_rules_stop(source, caption, code, rest):
    assert errors(against_text(caption, f"{source} {rest}")) == ([code] if code else [])


def test_a_lost_hedge_comes_with_the_sentence_that_has_it():
    [error] = against_text("Ashen Tide hadir di PS5.", f"{PORT} {REST}").errors
    assert error.quote.startswith("Versi PS5 kabarnya")


@pytest.mark.parametrize(("name", "most_stopped"), [("tuning", 0.03), ("faithful", 0)])
def test_true_captions_of_whole_articles_pass_and_wrong_ones_never_do(name, most_stopped):
    shared("faithful.jsonl")
    results = [(c.fault, against_text(c.caption, c.source)) for c in statements.cases(name)]
    true = [result for fault, result in results if not fault]
    stopped = [result for result in true if any(e.layer == "content" for e in result.errors)]
    assert len(stopped) <= most_stopped * len(true)
    assert all(result.unchecked for fault, result in results if fault)


@pytest.mark.parametrize("word", ["Dua-duanya", "Satu-satunya", "Tiga-tiganya"])
def test_a_doubled_number_word_is_no_score(word):
    result = against_text(f"{word} dimenangkan Elang.", f"{FINAL} {REST}")
    assert not any("score" in str(error.message) for error in result.errors)


def test_esports_shorthand_is_no_name():
    assert not against_text("Finalnya pakai format Bo7.", "The final is a best of seven.").errors
