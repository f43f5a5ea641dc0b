import pytest

from core.card.reviewer_notes import asks_for_other_art, asks_only_for_other_art


@pytest.mark.parametrize(
    "note",
    [
        "ganti gambar",
        "Fotonya salah game",
        "gambarnya kurang pas",
        "cari ilustrasi yang lebih bagus",
        "jangan pakai foto ini",
        "Use a different picture",
        "the image isn't good",
        "wrong screenshot!",
    ],
)
def test_a_note_about_the_art_alone(note):
    assert asks_for_other_art(note) and asks_only_for_other_art(note)


@pytest.mark.parametrize(
    "note", ["ganti judul dan gambarnya", "Headline is fine but the photo is blurry"]
)
def test_a_note_about_the_art_and_more(note):
    assert asks_for_other_art(note) and not asks_only_for_other_art(note)


@pytest.mark.parametrize(
    "note",
    [
        "",
        "judul terlalu panjang",
        "gambarnya sudah oke, ganti judul",
        "gambar jangan diganti",
        "ada typo di gambar",
        "kredit gambar salah",
        "Keep the picture and shorten the headline",
        "don't change the art",
        "the text on the image is wrong",
        "start with the article's date",
    ],
)
def test_a_note_that_leaves_the_art(note):
    assert not asks_for_other_art(note)
