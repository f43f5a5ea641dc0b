"""Slides and Stories, in the built-in font and in an outlet's own."""

from contextlib import suppress
from dataclasses import replace
from random import Random

import pytest
from PIL import ImageChops

from core.card import Brand, check_fit, render_card, render_story
from core.card.font_file import borrowed_letters, check_font, font_name
from core.card.geometry import FEED, STORY
from core.card.layouts import LAYOUTS
from core.card.render import compose
from core.card.typeface import own_font
from core.contracts.images import Match
from core.messages import WartaError
from core.preferences import Preferences
from tests.core.card.test_drawing import BRAND, ratios, spec, stored, texts
from tests.support import fonts
from tests.support.art import AWKWARD, SUBJECT, opened

CHANGE = "Harpun Tidecaller memberi 12% lebih sedikit kerusakan pada perisai"
FOOTER = "Berita game lainnya di warta.example"
MATCH = Match(home="Bintang Timur Esports", away="Volt", result="3–1")
# For each kind, its words in a given amount.
WORDS = {
    "cover": lambda count: {"headline": " ".join(["Ashen Tide Rilis", *CHANGE.split()[:count]])},
    "point": lambda count: {"body": ". ".join([CHANGE] * count)},
    "list": lambda count: {"items": [CHANGE] * count},
    "quotation": lambda count: {"body": ". ".join([CHANGE] * count), "speaker": "Studio Kabut"},
    "score": lambda count: {"matches": [MATCH] * count},
    "closing": lambda count: {"body": "\n".join(["Studio Kabut"] * count)},
}


def slide(kind, count=1, **changes):
    return spec(kind=kind, **WORDS[kind](count) | changes)


def inked(words):
    """A font's box always reaches the baseline, which a quotation mark does not."""
    return words.box._replace(bottom=words.box.top + words.face.getmask(words.text).getbbox()[3])


def fullest(kind, **changes):
    for count in range(12, 0, -1):
        with suppress(WartaError):
            check_fit(card := slide(kind, count, **changes), BRAND)
            return card
    raise AssertionError("nothing fits")


@pytest.mark.parametrize("kind", WORDS)
@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize("sheet", [FEED, STORY], ids=["feed", "story"])
def test_words_are_legible_apart_and_inside_the_safe_area(kind, layout, sheet):
    chance = Random(f"{kind} {layout} {sheet}")

    def any_of(*choices):
        return chance.choice(choices)

    accent, base = (f"#{chance.randbytes(3).hex()}" for _ in range(2))
    brand = Brand.of(Preferences(accent_colour=accent, base_colour=base))
    looks = {"layout": layout, "crop": any_of(False, True), "credit": "Studio Kabut"}
    card = any_of(fullest, slide)(kind, status="rumour", ai_art=True, **looks)
    brand = replace(brand, font=any_of(fonts.WIDE, None), footer=any_of(FOOTER, ""))
    canvas = compose(card, brand, stored(any_of(*AWKWARD)), sheet)

    left, top, right, bottom = ImageChops.difference(canvas.finished(), canvas.ground).getbbox()
    assert left >= 90 and right <= 990
    assert (top >= 250 and bottom <= 1580) if sheet is STORY else (top >= 90 and bottom <= 1260)
    for place, words in enumerate(canvas.words):
        assert ratios(words.ink, canvas.ground.crop(words.box)).min() >= 4.5, words.text
        one = inked(words).grown(-4)
        for other in map(inked, canvas.words[:place]):
            beside = one.right <= other.left or other.right <= one.left
            assert beside or one.bottom <= other.top or other.bottom <= one.top, words.text


@pytest.mark.parametrize("kind", WORDS)
def test_the_fullest_slide_keeps_every_word_in_a_wider_font(kind):
    card = fullest(kind)
    drawn = " ".join(texts(card, replace(BRAND, font=fonts.WIDE)))
    teams = [f"{match.home} {match.result} {match.away}" for match in card.matches]
    for words in (card.headline, card.body, card.speaker, " ".join(card.items), " ".join(teams)):
        assert " ".join(words.split()) in drawn


@pytest.mark.parametrize("kind", WORDS)
@pytest.mark.parametrize("sheet", [FEED, STORY], ids=["feed", "story"])
def test_every_kind_has_the_outlets_font_and_footer(kind, sheet):
    canvas = compose(slide(kind), replace(BRAND, font=fonts.WIDE, footer=FOOTER), None, sheet)
    families = {words.text: words.face.getname()[0] for words in canvas.words}
    assert (
        families[next(t for t in families if "Ashen" in t)]
        == families["WARTA"]
        == font_name(fonts.WIDE)
    )
    assert FOOTER in families


@pytest.mark.parametrize(
    ("card", "cause"),
    [
        (slide("point", 30), "text does not fit"),
        (slide("list", 10_000), "list does not fit"),
        (slide("quotation", 9), "quotation does not fit"),
        (slide("score", 12), "matches do not fit"),
        (slide("list", items=[" ", "🎮"]), "no items"),
        (slide("score", matches=[Match(home="Volt", away="", result="")]), "both of its teams"),
        (slide("point", body="原神"), "cannot draw “原神”"),
    ],
)
def test_a_slide_that_cannot_be_drawn_is_refused_by_name(card, cause):
    with pytest.raises(WartaError, match=cause):
        render_card(card, BRAND, None)


def test_a_picture_alone_is_whole_and_carries_only_its_credit():
    card, art = spec(kind="picture", credit="Studio Kabut"), stored("white")
    brand = replace(BRAND, footer=FOOTER)
    assert [words.text for words in compose(card, brand, art).words] == ["Gambar: Studio Kabut"]
    story = opened(render_story(card, brand, art))
    assert (story.format, story.size) == ("JPEG", (1080, 1920))
    assert story.getpixel((12, 915)) == pytest.approx(SUBJECT, abs=12)


@pytest.mark.parametrize(
    ("file", "cause"),
    [
        (b"", "not a font"),
        (b"PK\x03\x04" + bytes(400), "not a font"),
        (fonts.WIDE[:3000], "not a font"),
        (fonts.CAPITALS_ONLY, "lacks “abcdef"),
        (bytes(6 * 2**20), "over 5 MB"),
    ],
    ids=["empty", "zip", "cut short", "capitals only", "huge"],
)
def test_a_file_that_cannot_set_headlines_is_refused(file, cause):
    with pytest.raises(WartaError, match=cause):
        check_font(file)


def test_a_letter_that_the_outlets_font_lacks_is_borrowed():
    check_font(fonts.WIDE)
    assert "é" in borrowed_letters(fonts.WIDE)
    canvas = compose(spec(headline="Pokémon"), replace(BRAND, font=fonts.WIDE), None)
    families = {words.text: words.face.getname()[0] for words in canvas.words}
    assert families["Pok"] == families["mon"] != families["é"]


def test_a_variable_font_is_drawn_bold():
    stem = own_font(fonts.VARIABLE, 100).getmask("I").getbbox()
    assert stem[2] - stem[0] >= 14
