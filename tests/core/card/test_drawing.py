import json
import struct
import zlib
from contextlib import suppress
from functools import cache, partial

import numpy as np
import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st
from PIL import Image, ImageChops, ImageCms, ImageDraw, ImageFilter

from core.card import Brand, render_card
from core.card.editing import with_art
from core.card.layouts import LAYOUTS
from core.card.lettering import lettered, set_headline
from core.card.pictures import clean_art, clean_logo, grid_crop, thumbnail
from core.card.render import compose
from core.card.typeface import font
from core.contracts.base import Status
from core.contracts.images import Art, CardSpec
from core.messages import WartaError
from core.preferences import Preferences
from tests.support.art import AWKWARD, SUBJECT, busy, cut_out, landscape, opened, saved
from tests.support.shared import shared

HEADLINE = "Ashen Tide Rilis 12 Februari 2027"
BRAND = Brand.of(Preferences())


def spec(**changes):
    return CardSpec(**{"headline": HEADLINE, "category": "Rilis", "status": "official", **changes})


def texts(card, brand=BRAND):
    return [words.text for words in compose(card, brand, None).words]


@cache
def stored(name):
    return (data := AWKWARD[name]()) and clean_art(data)


def luminance(pixels):
    levels = np.asarray(pixels) / 255
    linear = np.where(levels <= 0.04045, levels / 12.92, ((levels + 0.055) / 1.055) ** 2.4)
    return linear @ [0.2126, 0.7152, 0.0722]


def ratios(ink, pixels):
    one, other = luminance(ink) + 0.05, luminance(pixels) + 0.05
    return np.maximum(one / other, other / one)


colours = st.sampled_from(["#FFFFFF", "#000000", "#777777", "#FF0000", "#FFD400"]) | st.binary(
    min_size=3, max_size=3
).map(lambda code: f"#{code.hex()}")
phrases = st.lists(st.text("WjgÉŌfy1!Ml", min_size=1, max_size=12), min_size=1, max_size=12).map(
    " ".join
)
specs = st.builds(
    CardSpec,
    headline=phrases,
    category=st.sampled_from(["", "Rilis", "Turnamen Esports Nasional"]),
    credit=st.sampled_from(["", "jg Studio", "Studio Kabut dan kawan-kawannya " * 2]),
    layout=st.sampled_from(list(LAYOUTS)),
    crop=st.booleans(),
    ai_art=st.booleans(),
    focal_x=st.floats(0, 1),
    focal_y=st.floats(0, 1),
)
brands = st.builds(
    Brand.of,
    st.builds(
        Preferences,
        outlet_name=st.sampled_from(["Warta", "Ōkami Jaya", "W" * 40, "Kabar Gim " * 4]),
        accent_colour=colours,
        base_colour=colours,
    ),
    st.sampled_from([None, None, saved(cut_out("black", 90, 90)), saved(landscape(900, 40))]),
)


@settings(max_examples=36)
@given(specs, brands, st.sampled_from(list(AWKWARD)))
def test_words_are_legible_and_inside_the_margins_on_any_art_and_colours(card, brand, art):
    try:
        canvas = compose(card, brand, stored(art))
    except WartaError as error:
        assume("headline" not in str(error))
        raise
    left, top, right, bottom = ImageChops.difference(canvas.finished(), canvas.ground).getbbox()
    assert min(left, top, 1080 - right, 1350 - bottom) >= 90

    sent = opened(render_card(card, brand, stored(art)))
    letters = ImageChops.difference(canvas.finished(), canvas.ground).convert("L")
    for words in canvas.words:
        assert ratios(words.ink, canvas.ground.crop(words.box)).min() >= 4.5, words.text
        # In the JPEG itself: every pixel around the letters, their own soft edges aside.
        near = letters.crop(words.box).point(lambda v: 255 * (v > 0))
        around = np.asarray(near.filter(ImageFilter.MaxFilter(3))) == 0
        assert ratios(words.ink, sent.crop(words.box))[around].min(initial=21) >= 4.5, words.text


@pytest.mark.parametrize("layout", LAYOUTS)
def test_white_art_stays_whole_and_round(layout):
    card = with_art(spec(layout=layout), Art(picture=stored("white"), credit="A"), "id")
    drawn = render_card(card, BRAND, stored("white"))
    subject = np.abs(np.asarray(opened(drawn)).astype(int) - SUBJECT).max(axis=2) < 30
    rows, columns = np.nonzero(subject)
    height, width = np.ptp(rows) + 1, np.ptp(columns) + 1
    assert opened(grid_crop(drawn)).size == (1012, 1350)
    assert width > 220 and abs(width - height) <= 3
    assert subject.sum() == pytest.approx(np.pi * width * height / 4, rel=0.03)


def test_the_focal_point_decides_what_a_crop_keeps():
    def subject_pixels(focal_x):
        card = opened(render_card(spec(crop=True, focal_x=focal_x), BRAND, stored("white")))
        return (np.abs(np.asarray(card).astype(int) - SUBJECT).max(axis=2) < 30).sum()

    assert subject_pixels(0.1) > 50_000
    assert subject_pixels(0.9) == 0


@pytest.mark.parametrize("size", [(600, 900), (1920, 620), (1, 1), (3000, 2), (2, 3000)])
@pytest.mark.parametrize("crop", [False, True])
def test_art_of_any_shape_gives_a_valid_card(size, crop):
    card = opened(render_card(spec(crop=crop), BRAND, saved(Image.new("RGB", size, "teal"))))
    assert (card.format, card.size, card.mode) == ("JPEG", (1080, 1350), "RGB")
    assert b"sRGB" in card.info["icc_profile"].replace(b"\0", b"")


def test_pure_noise_stays_under_five_megabytes():
    noise = np.random.default_rng(1).integers(0, 256, (1350, 1080, 3), dtype=np.uint8)
    assert len(render_card(spec(crop=True), BRAND, saved(Image.fromarray(noise)))) < 5 * 10**6


def test_layouts_differ_in_structure():
    def headline_start(layout):
        return next(
            w.box for w in compose(spec(layout=layout), BRAND, None).words if "Ash" in w.text
        )

    assert headline_start("poster").top < 400 < 900 < headline_start("classic").top
    assert headline_start("poster").left > headline_start("classic").left
    art = saved(Image.new("RGB", (1080, 1350), "blue"))
    foot = {
        layout: opened(render_card(spec(layout=layout, crop=True), BRAND, art)).getpixel((20, 1000))
        for layout in LAYOUTS
    }
    assert min(foot["panel"]) > 230 and foot["classic"][2] < 120 < foot["poster"][2]


@pytest.mark.parametrize(
    ("language", "status", "badge"),
    [("id", "rumour", "RUMOR"), ("id", "report", "LAPORAN"), ("en", "denied", "DENIED")],
)
def test_a_status_short_of_official_is_worded(language, status, badge):
    assert badge in texts(spec(status=status), Brand.of(Preferences(language=language)))
    assert badge not in texts(spec(status=Status.OFFICIAL))


def test_labels_follow_the_caption_language():
    card = spec(credit="Studio Kabut", ai_art=True)
    assert {"WARTA", "@warta", "Gambar: Studio Kabut", "Ilustrasi AI"} <= set(texts(card))
    english = Brand.of(Preferences(language="en"))
    assert {"Image: Studio Kabut", "AI illustration"} <= set(texts(card, english))


def test_a_logo_takes_the_wordmarks_place_and_shows_on_its_own_colour():
    brand = Brand.of(Preferences(base_colour="#000000"), clean_logo(saved(cut_out("black"))))
    assert "WARTA" not in texts(spec(), brand)
    corner = opened(render_card(spec(), brand, None)).crop((96, 96, 150, 160)).convert("L")
    darkest, lightest = corner.getextrema()
    assert darkest < 20 and lightest > 235


def test_a_name_that_the_font_lacks_gives_way_to_the_handle():
    brand = Brand.of(Preferences(outlet_name="ゲーム新聞", instagram_handle="gim"))
    assert "GIM" in texts(spec(), brand)


def test_real_headlines_are_set_whole_or_refused():
    lines = shared("stories.jsonl").read_text("utf-8").splitlines()
    for title in [json.loads(line)["title"] for line in lines[::3]]:
        try:
            headline = set_headline(title)
        except WartaError as error:
            assert len(title) > 75 and "Shorten" in str(error)
            continue
        assert " ".join(headline.lines) == lettered(title)
        assert len(headline.lines) <= 3 and headline.face.size >= 64
        assert len(title) > 60 or headline.face.size >= 72


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"headline": "kata " * 30}, "Shorten it to about 60"),
        ({"headline": "W" * 30}, "Shorten it to about 60"),
        ({"headline": "a " * 10**6}, "Shorten it to about 60"),
        ({"headline": " 🎮 "}, "needs a headline"),
        ({"headline": "原神 Rilis Besok"}, "cannot draw “原神”"),
        ({"category": "kategori " * 6}, "category does not fit"),
        ({"credit": "Studio Kabut " * 9}, "credit does not fit"),
    ],
)
def test_words_that_cannot_be_drawn_are_refused_by_name(changes, cause):
    with pytest.raises(WartaError, match=cause):
        render_card(spec(**changes), BRAND, None)


def test_dates_and_sequel_numbers_are_not_split_across_lines():
    lines = set_headline("Ashen Tide launches February 11, 2027 on PC and PS5").lines
    assert set_headline(HEADLINE).lines == ["Ashen Tide Rilis", "12 Februari 2027"]
    assert any("February 11, 2027" in line for line in lines)
    assert any("Switch 2" in line for line in set_headline("Nintendo Umumkan Switch 2 Lite").lines)


@pytest.mark.parametrize(
    ("typed", "drawn"),
    [
        ("Pokémon’s Ōkami™ — €5", "Pokémon’s Ōkami™ — €5"),
        ("Poke\u0301mon", "Pokémon"),
        ("Final Fantasy Ⅶ 🔥👍🏽 Rebirth ❤️", "Final Fantasy VII Rebirth"),
        ("Half-Life\u200b\n\t３", "Half-Life 3"),
    ],
)
def test_text_is_spelled_in_letters_that_the_font_has(typed, drawn):
    assert lettered(typed) == drawn


@given(st.text(max_size=6))
def test_no_character_is_drawn_as_a_box(text):
    def drawn(character):
        picture = Image.new("L", (90, 60))
        ImageDraw.Draw(picture).text((10, 5), character, 255, font("Medium", 40))
        return picture.tobytes()

    with suppress(WartaError):
        assert drawn("原") not in map(drawn, lettered(text).replace(" ", ""))


def test_a_sideways_photo_is_turned_upright_and_loses_its_metadata():
    art = opened(data := stored("rotated"))
    sky, hills = art.convert("L").getpixel((5, 500)), art.convert("L").getpixel((5, 1190))
    assert art.size == (1600, 1200) and sky > hills + 40
    assert not art.getexif() and b"A phone" not in data and b"taken at home" not in data


@pytest.mark.parametrize(
    ("mode", "kind"),
    [("CMYK", "JPEG"), ("L", "JPEG"), ("P", "PNG"), ("LA", "PNG"), ("RGBA", "WEBP"), ("P", "GIF")],
)
def test_every_colour_mode_keeps_its_tone(mode, kind):
    grey = Image.new("RGB", (64, 64), (102, 102, 102)).convert(mode)
    assert opened(clean_art(saved(grey, kind))).getpixel((9, 9)) == pytest.approx((102,) * 3, abs=3)


def test_sixteen_bit_grey_is_not_clipped_to_white():
    art = clean_art(saved(Image.new("I;16", (64, 64), 102 * 257)))
    assert opened(art).getpixel((9, 9)) == pytest.approx((102,) * 3, abs=3)


def test_another_colour_space_is_converted_and_a_broken_profile_is_ignored():
    srgb = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    swapped = srgb.replace(b"rXYZ", b"temp").replace(b"bXYZ", b"rXYZ").replace(b"temp", b"bXYZ")
    red = Image.new("RGB", (64, 64), "red")
    for profile, expected in ((swapped, (0, 0, 255)), (b"nonsense", (255, 0, 0))):
        art = opened(clean_art(saved(red, icc_profile=profile)))
        assert art.getpixel((9, 9)) == pytest.approx(expected, abs=4)


@pytest.mark.parametrize("colour", ["black", "white"])
def test_a_cut_out_gets_a_ground_that_it_shows_on(colour):
    darkest, lightest = opened(clean_art(saved(cut_out(colour)))).convert("L").getextrema()
    assert lightest - darkest > 200


def claiming_to_be(width, height):
    """A small transparent PNG under the header of a large one."""
    small = saved(Image.new("RGBA", (8, 8)))
    header = b"IHDR" + struct.pack(">II", width, height) + small[24:29]
    return small[:12] + header + struct.pack(">I", zlib.crc32(header)) + small[33:]


@pytest.mark.parametrize(
    "read", [clean_art, clean_logo, partial(thumbnail, size=(40, 25))], ids=["art", "logo", "small"]
)
@pytest.mark.parametrize(
    ("size", "cause"),
    [
        ((4_001, 4_000), "over 16 megapixels"),
        ((8_000, 8_000), "over 16 megapixels"),
        ((100_000, 100_000), "megapixels"),
        ((70_000, 100), "too long and thin: 70000×100 px"),
        ((1, 5_000), "too long and thin: 1×5000 px"),
    ],
)
def test_a_huge_or_thin_picture_is_refused_from_its_header(read, size, cause):
    with pytest.raises(WartaError, match=cause):
        read(claiming_to_be(*size))


def test_a_photo_may_be_larger_than_a_kind_that_is_held_whole():
    photo = Image.new("L", (5200, 5000))
    assert opened(clean_art(saved(photo, "JPEG"))).size == (1404, 1350)
    with pytest.raises(WartaError, match="over 25 megapixels"):
        clean_art(saved(photo, "JPEG", progressive=True))
    with pytest.raises(WartaError, match="over 9 megapixels"):
        clean_art(saved(Image.new("RGB", (3001, 3000)), "WEBP", method=0))


def test_the_longest_panorama_makes_a_card():
    art = clean_art(saved(landscape(6000, 300), "JPEG"))
    assert opened(art).size == (4000, 200)
    assert opened(render_card(spec(crop=True), BRAND, art)).size == (1080, 1350)


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "WEBP"])
@given(st.data())
def test_a_damaged_file_is_read_or_refused_but_never_crashes(kind, data):
    file = bytearray(saved(busy(48, 48), kind))
    file[data.draw(st.integers(0, len(file) - 1))] = data.draw(st.integers(0, 255))
    with suppress(WartaError):
        assert opened(clean_art(bytes(file[: data.draw(st.integers(0, 2 * len(file)))]))).width


@pytest.mark.parametrize(
    ("file", "cause"),
    [(b"", "not a JPEG"), (b"<svg/>", "not a JPEG"), (bytes(21 * 2**20), "over 20 MB")],
    ids=["empty", "svg", "huge"],
)
def test_other_files_are_refused(file, cause):
    with pytest.raises(WartaError, match=cause):
        clean_art(file)
