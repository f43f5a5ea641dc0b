"""Sound captions must not be stopped, and each allowance must not let its fault through."""

import pytest

from tests.core.checks.stories import against_text, errors

SOURCE = (
    "Ashen Tide, a Lovecraftian game in a Victorian town with Mexican songs, is out in October "
    "on PS5, Rina Wulandari told Senja Daily. Wulandari made its maps: Reef, Cove and Bay."
)


@pytest.mark.parametrize(
    "words",
    [
        "Kreatif banget!",
        "Hmm, menarik.",
        "Backlog bertambah lagi.",
        "Dompet bakal menipis.",
        "Siap-siap, Trainer!",
        "Kangen Hollow Knight?",
        "Semoga Neptune menyertaimu.",
        "Lawannya si Gurita Merah.",
        "Temanya soal Kebebasan di laut.",
        "Latarnya di Kerajaan Buih.",
        "Gayanya ala Lovecraft di kota Victoria dengan lagu Meksiko.",
        "Ada tiga map: Reef, Cove, dan Bay.",
        "Minggu yang padat!",
        "Rilisnya musim gugur.",
    ],
)
def test_a_turn_of_phrase_is_no_error(words):
    assert errors(against_text(f"Ashen Tide hadir di PS5. {words}", SOURCE)) == []


@pytest.mark.parametrize(
    ("words", "code"),
    [
        ("Terima kasih, Capcom!", "unsupported_name"),
        ("Sutradaranya Hideo Kojima.", "unsupported_name"),
        ("Begitu kata Sinta Wulandari.", "unsupported_name"),
        ("Begitu kata Wulandaru tadi.", "unsupported_name"),
        ("Quixel juga membantu.", "unsupported_name"),
        ("Lagunya dari Jerman.", "unsupported_name"),
        ("Ada lima map: Reef, Cove, dan Bay.", "unsupported_number"),
        ("Rilisnya hari Minggu.", "unsupported_date"),
        ("Rilisnya musim semi.", "unsupported_date"),
    ],
)
def test_an_invented_fact_still_is(words, code):
    assert errors(against_text(f"Ashen Tide hadir di PS5. {words}", SOURCE)) == [code]


def test_a_doubtful_name_warns():
    result = against_text("Ashen Tide hadir di PS5. Kangen Hollow Knight?", SOURCE)
    assert [(f.code, f.severity) for f in result.findings] == [("unsupported_name", "warning")]


@pytest.mark.parametrize(
    ("source", "right", "wrong"),
    [
        ("has a one-minute advert", "punya iklan 60 detik", "punya iklan 90 detik"),
        ("is a full decade old", "berumur sepuluh tahun", "berumur sembilan tahun"),
        ("is a 'billion dollar' series", "bernilai US$1 miliar", "bernilai US$2 miliar"),
        ("marks the Tide 25th anniversary", "merayakan 25 tahun", "merayakan 20 tahun"),
        ("is just under 3 months old", "belum genap 3 bulan", "berumur 3 bulan"),
        ("is big in the UK", "laris di Britania Raya", "laris di Belanda"),
        ("is big in Prague", "laris di Praha", "laris di Wina"),
        ("is not coming for another two months", "datang dua bulan lagi", "datang tiga bulan lagi"),
        ("is to end development in May", "disetop Mei", "dilanjutkan Mei"),
        ("leak shows 4 maps", "punya 4 map di bocorannya", "punya 4 map"),
    ],
)
def test_another_way_to_say_it(source, right, wrong):
    source = f"The game Ashen Tide {source}."
    assert errors(against_text(f"Game Ashen Tide itu {right}.", source)) == []
    assert errors(against_text(f"Game Ashen Tide itu {wrong}.", source))


@pytest.mark.parametrize(
    ("source", "caption"),
    [
        ("An unknown group shared Ashen Tide.", "Grup tak dikenal membagikan Ashen Tide."),
        ("Ashen Tide adds a pad for long play.", "Ashen Tide punya pad supaya tak main lama."),
        ("Ashen Tide sheds PS5 exclusivity.", "Ashen Tide tak lagi eksklusif PS5."),
        ("Ashen Tide, shown early this year, is out.", "Ashen Tide akhirnya rilis."),
        ("Kabut isn't giving up on Ashen Tide.", "Kabut setia pada Ashen Tide."),
        ("Fans may not wait long, as Ashen Tide adds 4 maps.", "Ashen Tide menambah 4 map."),
        ("Ashen Tide's purported $90 price is high.", "Kalau benar US$90, Ashen Tide mahal."),
    ],
)
def test_a_soft_negation_or_a_hedge_on_something_else(source, caption):
    assert errors(against_text(caption, source)) == []
