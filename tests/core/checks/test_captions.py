import re
import textwrap

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bench.checks import content_errors, rows
from core.checks import CheckContext, check_headline
from core.contracts.base import Platform, Status
from core.contracts.research import DataPoint
from core.preferences import Preferences
from tests.core.checks.stories import ARTICLE, URL, against_brief, against_text, brief, errors
from tests.support.shared import shared

CREDIT = "\n\nSumber: Studio Kabut via Kabar Konsol"
CAPTION = (
    "Catat, Ashen Tide resmi meluncur 12 Februari 2027 pukul 09.00 WIB untuk PC dan PS5. "
    "Banderolnya US$29,99, dengan 1,5 juta wishlist.\n\n"
    "Menunggu di Switch 2? Kata PixelWire, versinya kabarnya masih direncanakan."
    f"{CREDIT}\nIlustrasi AI\n#AshenTide #PS5"
)


def codes(result):
    return [finding.code for finding in result.findings]


@pytest.mark.parametrize("platform", Platform)
def test_a_faithful_caption_has_no_findings(platform):
    assert against_brief(CAPTION, platform=platform).findings == []
    assert against_text(CAPTION, platform=platform).findings == []


@pytest.mark.parametrize(
    ("told", "reversed_"),
    [
        ("Elang Timur 3-1 Night Owls", False),
        ("Night Owls 1-3 Elang Timur", False),
        ("Elang mengalahkan Night Owls 3-1.", False),
        ("Night Owls 2-0 Elang Timur", False),
        ("Elang Timur 1-3 Night Owls", True),
        ("Night Owls 3:1 Elang", True),
        ("Night Owls mengalahkan Elang Timur dengan skor 3-1.", True),
        ("Elang Timur beat Night Owls 2-0.", True),
    ],
)
def test_a_result_keeps_its_winner(told, reversed_):
    source = (
        "Elang Timur beat Night Owls 3-1 in the final. On Friday, Night Owls beat Elang 2-0. "
        + "The crowd stayed late. " * 10
    )
    assert ("reversed" in errors(against_text(told, source))) is reversed_


def test_a_wrapped_source_reads_as_a_clean_one():
    unhedged = CAPTION.replace("Kata PixelWire, versinya kabarnya masih", "Versi Switch 2 sudah")
    for width in range(65, 100, 2):
        source = f"Ashen Tide gets a date\n\n{textwrap.fill(ARTICLE, width)}"
        assert against_text(CAPTION, source).findings == []
        assert errors(against_text(unhedged, source)) == errors(against_text(unhedged))


def test_a_wrong_figure_comes_with_the_sentence_that_has_the_right_one():
    [error] = against_brief(CAPTION.replace("29,99", "39,99")).errors
    assert error.quote.startswith("It costs $29.99")


@pytest.mark.parametrize(
    ("caption", "platform", "code"),
    [
        (" \n", Platform.X, "empty"),
        ("Ashen Tide. " * 184, Platform.INSTAGRAM, "too_long"),
        ("Ashen Tide. " * 240, Platform.X, "too_long"),
        ("Ashen Tide #a #b #c", Platform.X, "too_many_hashtags"),
        ("Ashen Tide #a #b #c #d #e#f", Platform.INSTAGRAM, "too_many_hashtags"),
        ("Ashen Tide" + " @a" * 21, Platform.INSTAGRAM, "too_many_mentions"),
        ("Ashen Tide\ufffe", Platform.X, "unsendable_character"),
        ("Ashen Tide\x1b", Platform.X, "unsendable_character"),
    ],
    ids=lambda value: value[:20],
)
def test_format_errors_cannot_be_overridden(caption, platform, code):
    [error] = against_text(caption, platform=platform).errors
    assert (error.layer, error.code, error.overridable) == ("format", code, False)


def test_a_long_x_caption_is_a_thread_or_a_premium_post():
    assert errors(against_text("Ashen Tide. " * 60)) == []
    assert errors(against_text("Ashen Tide. " * 240, x_premium=True)) == []
    assert errors(against_text("Ashen Tide. " * 2100, x_premium=True)) == ["too_long"]


def test_an_accidental_link_warns():
    assert codes(against_text("Ashen Tide siap rilis.Game ini seru.")) == ["link"]


@pytest.mark.parametrize("platform", Platform)
@pytest.mark.parametrize(
    ("words", "warns"), [("@kabut", True), ("(＠kabut)", True), ("@ rumah", False), ("a@b", False)]
)
def test_a_mention_warns(platform, words, warns):
    result = against_text(f"Ashen Tide siap rilis {words}", platform=platform)
    assert ("mention" in codes(result)) is warns and not result.errors


def test_only_a_second_cashtag_in_one_x_post_is_an_error():
    assert "cashtag" in [error.code for error in against_text("Ashen Tide: $ea dan $ttwo").errors]
    assert "cashtag" not in codes(against_text("Ashen Tide: $ea, $29.99 dan US$29,99"))
    assert "cashtag" not in codes(against_text("$ea. " + "Ashen Tide. " * 30 + "$ttwo."))


@pytest.mark.parametrize("credit", ["", " Sumber: PixelWire", " Studio Kabut hebat. Sumber:"])
def test_the_originator_must_be_credited(credit):
    [error] = against_brief(f"Ashen Tide hadir di PS5.{credit}").errors
    assert (error.code, error.overridable) == ("missing_attribution", False)


@pytest.mark.parametrize("rest", [", harganya US$99.", " bilang ada 7 pulau", " (US$99)", ", Rp99"])
def test_a_claim_in_the_credit_is_checked_but_its_names_are_not(rest):
    credited = "Ashen Tide hadir di PS5. Sumber: Studio Kabut via Kabar 24 dan r/Games"
    assert errors(against_brief(credited)) == []
    assert len(errors(against_brief(credited + rest))) == 1


def test_a_claim_after_the_credit_is_still_checked():
    caption = "Ashen Tide hadir. source: studio kabut. Harganya US$5."
    assert errors(against_brief(caption)) == ["unsupported_price"]


def test_a_rumour_says_so_before_the_fold():
    story = brief(status=Status.RUMOUR)
    late = "Ashen Tide hadir di PS5, dan kami senang. " * 4 + f"Ini belum dikonfirmasi.{CREDIT}"
    assert errors(against_brief(late, story, Platform.INSTAGRAM)) == ["lost_status"]
    assert errors(against_brief(late, story, Platform.X)) == []
    assert errors(against_brief(f"RUMOR: {late}", story, Platform.INSTAGRAM)) == []
    assert errors(against_brief(f"Ashen Tide hadir di PS5.{CREDIT}", story)) == ["lost_status"]


def test_a_denial_survives():
    story = brief("The studio is fine.", "Studio Kabut denies closure", status=Status.DENIED)
    assert errors(against_brief(f"Studio Kabut membantah bakal tutup.{CREDIT}", story)) == []
    assert errors(against_brief(f"Studio Kabut bakal tutup.{CREDIT}", story)) == ["lost_denial"]


def test_an_editors_corrected_value_is_no_error():
    point = DataPoint(
        claim="Price", value="Rp249.000", quote="It costs", source=URL, status=Status.OFFICIAL
    )
    story = brief(data_points=[point])
    assert codes(against_brief(f"Ashen Tide dijual Rp249.000.{CREDIT}", story)) == []


def test_with_no_outlet_to_credit_the_editor_is_asked_for_one():
    [error] = against_brief("Ashen Tide hadir di PS5.", brief(originator="")).errors
    assert "Name the outlet" in str(error.message)


def test_an_unopened_article_warns():
    result = against_brief(CAPTION, brief(resolved=False))
    assert (codes(result), errors(result)) == (["unresolved_source"], [])


def test_off_topic():
    assert errors(against_text("Cuaca cerah, yuk piknik.")) == ["off_topic"]


@pytest.mark.parametrize(
    ("headline", "expected"),
    [
        ("Ashen Tide Rilis 12 Februari 2027", []),
        ("Kabar Terbaru dari Kabar Konsol", []),
        ("The Latest in Gaming", []),
        ("Ashen Tide Kabarnya Menuju Switch 2", []),
        ("Ashen Tide Menuju Switch 2", ["lost_hedge"]),
        ("Ashen Tide Rilis 13 Februari", ["unsupported_date"]),
        ("Capcom Umumkan Ashen Tide", ["unsupported_name"]),
    ],
)
def test_headlines(headline, expected):
    context = CheckContext.of_brief(brief(), Preferences())
    assert errors(check_headline(headline, context)) == expected


@pytest.mark.parametrize(
    ("words", "code"),
    [
        ("Tunggu apa lagi?", "filler"),
        ("It’s worth noting that it is fun.", "filler"),
        ("Tidak hanya seru, tetapi juga ramai.", "filler"),
        ("Gaskeun, kawan.", "banned_phrase"),
        ("Gamenya seru, epik, dan memukau.", "tricolon"),
        ("Seru — katanya.", "em_dash"),
        ("Ini **seru**.", "markdown"),
        ("🎮🎮🎮", "emoji"),
        ("Ini seru. Ini ramai. Ini asyik.", "repeated_opener"),
        ("Ini " + "seru " * 45, "long_sentence"),
    ],
)
def test_style_only_warns(words, code):
    source = f"{ARTICLE} It’s worth noting."
    result = against_text(f"Ashen Tide hadir. {words}", source, banned_phrases=["gaskeun", " "])
    assert [(f.layer, f.severity, f.code) for f in result.findings] == [
        ("quality", "warning", code)
    ]


def test_titles_quotations_and_factual_lists_are_not_style():
    source = 'Next Level Games adds maps, modes and skins. "Stay tuned," it said.'
    caption = 'Kata Next Level Games, "stay tuned". Ada map, mode, dan skin.'
    assert against_text(caption, source).findings == []


BITS = re.split(
    ",",
    "Ashen Tide,PS5,$,Rp,1,2027,0,99,1.5,12.500, juta, million,Februari,May,30/2/2027,pukul ,24.00,"
    "6pm, PT, WIB,UTC+14,tidak ,not ,reportedly ,kabarnya ,RUMOR:,Sumber:,dua ,puluh ,a ,hundred,"
    " but ,—,İ,ſ,K,ß,²,٣,Ⅳ,\u0301,\",',.,\n, , ,-,?,#,%,hingga ,fall,Friday ,V",
)
ODD_TEXT = st.lists(st.sampled_from(BITS) | st.text(max_size=3), max_size=30).map("".join)


@given(ODD_TEXT, ODD_TEXT)
def test_any_text_gives_statements_that_a_page_can_mark(caption, source):
    result = against_brief(caption, brief(source))
    edges = [edge for span in result.statements for edge in (span.start, span.end)]
    assert edges == sorted(edges)
    assert all(0 <= span.start < span.end <= len(caption) for span in result.statements)
    assert all(str(finding.message) for finding in result.findings)


def test_accuracy_on_the_shared_captions():
    sources = {s["url"]: f"{s['title']}\n\n{s['summary']}" for s in rows(shared("stories.jsonl"))}
    stopped = {True: [], False: []}
    for row in rows(shared("captions.jsonl")):
        stopped[bool(row["fault"])].append(
            bool(content_errors(row["caption"], sources[row["url"]]))
        )
    assert sum(stopped[True]) >= 0.85 * len(stopped[True])
    assert sum(stopped[False]) <= 0.05 * len(stopped[False])
