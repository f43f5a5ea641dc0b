import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.card.lettering import set_headline
from core.card.phrases import break_costs, figures_in, key_words


@pytest.mark.parametrize(
    ("headline", "whole"),
    [
        ("Capcom Akhirnya Umumkan Resident Evil Baru untuk PC", "Resident Evil"),
        ("Studio Kabut menunda lagi Ashen Tide hingga tahun depan", "Ashen Tide"),
        ("Harga Ashen Tide Turun Menjadi Rp 499.000 Pekan Ini", "Rp 499.000"),
        ("Sony confirms a third season of The Last of Us for 2027", "The Last of Us"),
        ("All fishes in How to Fish and how to catch them", "How to Fish"),
        ("Eight Questions With the 'Brand New Day' Cast", "'Brand New Day'"),
    ],
)
def test_a_name_or_figure_stays_on_one_line(headline, whole):
    assert any(whole in line for line in set_headline(headline).lines)


@pytest.mark.parametrize(
    ("headline", "accented"),
    [
        ("Capcom Umumkan Resident Evil Requiem untuk PC", "Resident Evil Requiem"),
        ("Ashen Tide Dijual Rp 499.000 di PS5 dan PC", "Ashen Tide Rp 499.000"),
        ("Kabar Terbaru Ashen Tide", "Ashen Tide"),
        ("GTA 6 Leaker Insists He Did Nothing Wrong", "GTA 6"),
        ("The best ways to farm Gloom in Mortal Shell 2", "Mortal Shell 2"),
        ("Forget 'Hot Spot,' This Is the Thriller to Watch", "'Hot Spot,'"),
        ("What are we all playing this weekend?", ""),
        ("Resident Evil", ""),
        ("All FC 26 1 of 3 player pick rewards", "FC 26"),
    ],
)
def test_the_subject_and_its_figure_take_the_accent(headline, accented):
    words = tuple(headline.split())
    assert " ".join(words[at] for at in sorted(key_words(words))) == accented


@pytest.mark.parametrize("heading", ["Primary details", "Baca Selengkapnya", "Minor changes"])
def test_an_ordinary_heading_takes_no_accent(heading):
    assert not key_words(tuple(heading.split()), guess=False)


def test_every_number_of_an_item_takes_the_accent_unless_it_is_in_a_name():
    words = ("Cooldown", "7s", "to", "5s,", "+75", "health", "and", "14%", "on", "Switch", "2")
    assert [words[at] for at in sorted(figures_in(words))] == ["7s", "5s,", "+75", "14%"]


PIECES = "The the of Halo: GTA 6 II ' 's 'A B' ‘ Rp 12 Mei : How to - Ōkami's ( PS5, &"


@given(st.lists(st.sampled_from(PIECES.split()), min_size=1, max_size=9).map(tuple))
def test_any_words_can_be_broken_and_are_never_all_accented(words):
    assert len(break_costs(words)) == len(words)
    assert key_words(words) < set(range(len(words)))
