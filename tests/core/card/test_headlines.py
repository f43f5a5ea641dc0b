import pytest

from core.card.headlines import pick_category, pick_headline, stand_in_headline
from core.card.labels import labelled, lacks_ai_label
from core.checks import CheckContext, check_headline
from core.preferences import Preferences

MORE = "a large new region, six bosses and a fishing rod for everyone who owns the base game"


def pick(caption, *titles):
    context = CheckContext.of_text("\n\n".join([*titles, caption]), Preferences())
    return pick_headline(caption, titles, lambda headline: check_headline(headline, context))


@pytest.mark.parametrize(
    ("caption", "headline"),
    [
        ("Ashen Tide rilis di PC. Harganya US$29,99.\n#AshenTide", "Ashen Tide rilis di PC"),
        (
            f"Ashen Tide Deals Are Live Today, Including {MORE}, a Pad, and More",
            "Ashen Tide Deals Are Live Today",
        ),
        (
            f"Ashen Tide gets its first expansion, with {MORE}.",
            "Ashen Tide gets its first expansion",
        ),
        (
            f"Ashen Tide may get an expansion, adding {MORE}.",
            "Ashen Tide may get an expansion",
        ),
        (
            f"'We wanted {MORE}': Studio Kabut explains the Ashen Tide delay",
            "Studio Kabut explains the Ashen Tide delay",
        ),
        (f"Ashen Tide is a sailing game where you get {MORE}.", "Ashen Tide is a sailing game"),
        (f"Ashen Tide has lost players despite {MORE}.", "Ashen Tide has lost players"),
        ("RUMOR: Ashen Tide 2 sedang dibuat.", "RUMOR: Ashen Tide 2 sedang dibuat"),
        ("RUMOR: A leak says Ashen Tide 2 is coming.", "A leak says Ashen Tide 2 is coming"),
    ],
)
def test_the_captions_opening_becomes_the_headline(caption, headline):
    assert pick(caption, "Some other title of this story") == headline


@pytest.mark.parametrize(
    "opening",
    [
        f"Ashen Tide gets its first expansion, with {MORE}, according to a leak.",
        f"Ashen Tide gets its first expansion, and {MORE} is not in it.",
        f"Studio Kabut will close in March, which the studio denies while it makes {MORE}.",
        f"The new game from Studio Kabut, which has {MORE}, is out.",
        f"If Ashen Tide sells well this year, with {MORE}.",
        f"Ashen Tide comes to PC, PS5, and a new handheld that offers {MORE}.",
        f"Ashen Tide was pulled just hours after it offered {MORE}.",
        f"The Ashen Tide servers are not slow because of {MORE}.",
        f"Kabut only made Ashen Tide because fans wanted {MORE}.",
        f"Ashen Tide is the biggest sailing game after one with {MORE}.",
        f"Kabut's new sailing game where you get {MORE} is out.",
        f"“The sea will take you all”, promises a trailer for {MORE}.",
        f"PixelWire: “Ashen Tide makes me very happy: 'it has {MORE}'”",
        "Ashen Tide gets its first expansion and…",
        "Kabut: “We have finished Ashen Tide. It is out in May.”",
        "Waiting for Ashen Tide on Switch 2?",
        "原神 gets a new region",
    ],
)
def test_an_opening_that_cannot_be_shortened_truly_gives_way_to_a_title(opening):
    assert (
        pick(opening, f"Ashen Tide has {MORE} {MORE}", "Ashen Tide has news")
        == "Ashen Tide has news"
    )


def test_another_writers_i_never_becomes_the_outlets():
    assert pick("", "I love Ashen Tide", "Ashen Tide Has Me Hooked") is None


def test_the_last_resort_claims_nothing():
    title = f"Pokémon: Ashen Tide has {MORE}"
    assert stand_in_headline("x #PS5 #PokémonAshenTide", title, "IGN", "id") == (
        "Kabar Terbaru Pokémon: Ashen Tide"
    )
    assert stand_in_headline("x #FishingRod", title, "IGN", "en") == "The Latest from IGN"
    assert stand_in_headline("", title, "ファミ通", "id") == "Kabar Game Terbaru"


def test_the_category_is_in_the_captions_language():
    assert pick_category("Ashen Tide launches in May", "id") == "Rilis"
    assert pick_category("UPDATE: Studio Kabut bantah PHK", "en") == "Industry"
    assert pick_category("Ashen Tide wins a prize", "id") == "Berita"


@pytest.mark.parametrize("caption", ["Hook.\n\nSumber: IGN\n#Ashen #PS5", "Hook. Sumber: IGN"])
def test_the_ai_label_comes_and_goes_without_a_trace(caption):
    declared = labelled(caption, True, "id")
    assert "Sumber: IGN\nIlustrasi AI" in declared and not lacks_ai_label(declared)
    assert labelled(declared, True, "id") == declared
    assert labelled(declared, False, "id") == caption


def test_an_editors_own_mention_of_ai_art_stays():
    caption = "Studio itu dikritik karena Ilustrasi AI di trailernya."
    assert labelled(caption, False, "id") == caption
    assert lacks_ai_label(caption)
    assert labelled(caption, True, "id") == f"{caption}\nIlustrasi AI"
