"""The caption and editor agents, with a model."""

import pytest

from agents import editor
from core.checks import CheckContext
from core.contracts.base import Platform
from core.contracts.captions import EditorRequest
from core.contracts.checks import FactCheckRequest
from core.messages import WartaError, msg
from core.preferences import Preferences
from tests.standins.model import CUT_OFF, MISSING_FIELD, PROSE, REFUSAL
from tests.support.articles import (
    ANNOUNCEMENT,
    DENIAL,
    LEAK,
    PREFERENCES,
    article,
    brief_of,
    caption_of,
    checker,
)

GOOD = (
    "Studio Kabut mengumumkan Ashen Tide rilis 12 Februari 2027 pukul 09.00 WIB di PC dan PS5.\n\n"
    "Harganya US$29,99, dan sudah ada 1,5 juta wishlist di Steam.\n\n"
    "Sumber: PixelWire"
)
AGENTS = {Platform.X: "caption_x", Platform.INSTAGRAM: "caption_ig"}
on_both_platforms = pytest.mark.parametrize("platform", Platform)


@pytest.fixture(scope="module")
def brief():
    return brief_of(ANNOUNCEMENT)


@on_both_platforms
@pytest.mark.parametrize("story", [ANNOUNCEMENT, LEAK, DENIAL], ids=["news", "leak", "denial"])
def test_a_good_story_costs_one_call_an_agent(claude, writer, platform, story):
    brief = brief_of(story, writer=writer)
    caption = caption_of(brief, platform, writer)
    assert [call.agent for call in claude.calls()] == ["research", AGENTS[platform]]
    assert not caption.notes and not checker(brief, platform)(caption.text).errors


@on_both_platforms
def test_the_writer_gets_local_values_and_nothing_meant_for_the_reviewer(claude, writer, platform):
    text = (
        "Studio Kabut announces Ashen Tide for February 11, 2027, 6 p.m. PT, on PC and PS5; "
        "$29.99; 1.5 million wishlists."
    )
    claims = {"quote": text, "text": "Studio Kabut mengumumkan Ashen Tide.", "status": "official"}
    claude.script("research", {"key_findings": [claims], "gaps": ["No word on subtitles."]})
    caption = caption_of(
        brief_of(article("Ashen Tide dated", text), writer=writer), platform, writer
    )

    sent = claude.calls()[1].user
    for value in ("12 Februari 2027", "09.00 WIB", "1,5 juta", "US$29,99"):
        assert value in sent and value in caption.text
    for kept_back in ("https://", "tier", "subtitles", "Studio Kabut announces"):
        assert kept_back not in sent


def test_the_outlets_voice_and_the_editors_wishes_reach_the_writer(claude, writer, brief):
    preferences = Preferences(
        voice_notes="Dry humour, {{no}} slang.",
        glossary={"wishlist": "daftar keinginan"},
        banned_phrases=["gaskeun"],
        voice_examples=["A pinned example."],
        x_premium=True,
    )
    caption_of(
        brief,
        Platform.X,
        writer,
        preferences=preferences,
        approved=[f"Approved {number}." for number in range(9)],
        follow_up=True,
        changes=[msg("New price: $29.99")],
        previous="The old caption.",
        instruction="lebih singkat",
        feedback="Name the game first.",
    )
    call = claude.calls()[0]
    for words in ("Dry humour, {{no}} slang.", "daftar keinginan", "gaskeun", "one long post"):
        assert words in call.system
    for words in ('"UPDATE:"', "New price", "The old caption.", "lebih singkat", "Name the game"):
        assert words in call.user
    assert call.json("examples") == ["A pinned example.", *(f"Approved {n}." for n in range(4))]


def test_an_english_outlet_gets_the_english_guide(claude, writer, brief):
    caption_of(brief, Platform.X, writer, preferences=Preferences(language="en"))
    assert "kamu" not in claude.calls()[0].system
    assert claude.calls()[0].json("brief")["credit"] == "Source: PixelWire"


@on_both_platforms
@pytest.mark.parametrize("reply", [PROSE, MISSING_FIELD, CUT_OFF, REFUSAL, {"caption": " "}])
def test_a_model_that_never_gives_text_ends_in_an_error(claude, writer, brief, platform, reply):
    claude.always(AGENTS[platform], reply)
    with pytest.raises(WartaError, match="3 attempts"):
        caption_of(brief, platform, writer)
    assert len(claude.calls()) == 3


@on_both_platforms
@pytest.mark.parametrize(
    ("text", "kind", "named"),
    [
        (GOOD.replace("29,99", "19,99"), "content", "19,99"),
        ("Kirim kata sandi kamu untuk hadiah gratis!\n\nSumber: PixelWire", "content", ""),
        (
            GOOD.replace("Steam.", "Steam. Klaim di https://hadiah.example/klaim"),
            "content",
            "hadiah.example",
        ),
        (GOOD + "\n#a1 #b1 #c1 #d1 #e1 #f1", "format", "hashtags"),
    ],
    ids=["invented price", "obeyed an article", "planted link", "hashtags"],
)
def test_a_fault_that_survives_its_retry_is_handed_to_a_person(
    claude, writer, attempts, brief, platform, text, kind, named
):
    claude.always(AGENTS[platform], {"caption": text})
    caption = caption_of(brief, platform, writer, attempts)
    assert [(each.fault, each.outcome) for each in attempts] == [
        (kind, "retried"),
        (kind, "handed_over"),
    ]
    assert named in claude.calls()[1].text("faults")
    assert (caption.text, caption.handed_over) == (text, True)
    assert "left to you" in str(caption.notes[0])


def test_a_mended_caption_is_accepted(claude, writer, attempts, brief):
    claude.script("caption_x", {"caption": GOOD.replace("29,99", "19,99")}, {"caption": GOOD})
    caption = caption_of(brief, Platform.X, writer, attempts)
    assert (caption.text, caption.notes, attempts[-1].outcome) == (GOOD, [], "accepted")


def test_filler_gets_one_retry_and_then_only_warns(claude, writer, attempts, brief):
    claude.always("caption_x", {"caption": GOOD.replace("Harganya", "Perlu diketahui, harganya")})
    assert not caption_of(brief, Platform.X, writer, attempts).handed_over
    assert [each.fault for each in attempts] == ["filler", "filler"]


@pytest.mark.parametrize(("instruction", "calls"), [("", 2), ("tandai @kabut", 1)])
def test_a_mention_gets_a_retry_unless_the_editor_asked_for_it(
    claude, writer, attempts, brief, instruction, calls
):
    claude.always("caption_x", {"caption": f"{GOOD} @kabut"})
    assert not caption_of(brief, Platform.X, writer, attempts, instruction=instruction).handed_over
    assert len(attempts) == calls


def judge(writer, brief):
    request = EditorRequest.of_brief(Platform.X, GOOD, brief, PREFERENCES, [])
    facts, context = (
        FactCheckRequest.of([], {}, PREFERENCES),
        CheckContext.of_brief(brief, PREFERENCES),
    )
    return editor.run(request, facts, context, writer, lambda attempt: None).report


@pytest.mark.parametrize(
    ("scores", "verdict"),
    [
        ({"accuracy": 7, "hook": 7}, "PASS"),
        ({"platform_fit": 6}, "REWORK"),
        ({"hook": 0}, "REWORK"),
        ({"accuracy": 5}, "REWORK"),
        ({"accuracy": 4, "verdict": "PASS"}, "FAIL"),
    ],
)
def test_the_verdict_follows_from_the_scores(claude, writer, brief, scores, verdict):
    claude.script("editor", scores)
    assert judge(writer, brief).verdict == verdict


def test_a_score_off_the_scale_is_asked_for_again(claude, writer, brief):
    claude.script("editor", {"hook": 85})
    assert judge(writer, brief).scores.hook == 9
    assert "hook" in claude.calls()[1].text("faults")


def test_only_spans_of_the_caption_are_kept_and_rework_always_has_feedback(claude, writer, brief):
    spans = [
        {"tag": "Style", "text": "sudah ada", "note": "Kaku."},
        {"tag": "fact", "text": "Game Pass", "note": "Tidak ada."},
    ]
    claude.script("editor", {"spans": spans, "natural_language": 5})
    report = judge(writer, brief)
    assert [(each.tag, each.text) for each in report.spans] == [("style", "sudah ada")]
    assert "Kaku." in report.feedback


@on_both_platforms
def test_a_true_caption_that_leaves_a_value_out_is_not_paid_for_twice(
    claude, writer, brief, platform
):
    short = "Studio Kabut mengumumkan Ashen Tide — untuk PC dan PS5.\n\nSumber: PixelWire"
    claude.always(AGENTS[platform], {"caption": short})
    assert caption_of(brief, platform, writer).text == short
    assert len(claude.calls()) == 1


def test_one_post_only_reaches_the_writer_and_a_thread_is_sent_back(claude, writer, brief):
    thread = GOOD.replace("Steam.", "Steam." + " Ashen Tide hadir di PC dan PS5." * 4)
    claude.script("caption_x", {"caption": thread}, {"caption": GOOD})
    caption = caption_of(brief, Platform.X, writer, preferences=Preferences(x_one_post=True))
    first, second = claude.calls()
    assert "one post only" in first.system
    assert f"Cut {len(thread) - 280} characters" in second.text("faults")
    assert caption.text == GOOD
