"""Indonesian words, put into the English that the fitted weights know."""

import re
from collections.abc import Sequence

from core.facts.terms import find_terms
from core.facts.words import ENGLISH, INDONESIAN

_ALSO_ENGLISH = ENGLISH | {"demi", "dong", "mana", "para", "pun"}
SMALL_WORDS = (INDONESIAN - _ALSO_ENGLISH) | frozenset(
    """ada akan bakal baru bisa hingga jadi mulai resmi usai setelah segera lewat siap kini bagi
    para secara tersebut tahun tanggal hadir dirilis rilis umumkan begini inilah simak""".split()  # noqa: SIM905
)
# What esports and mobile news says every day, beyond the words that the caption checks know.
_GLOSSARY = {
    "win": "juara juarai menjuarai kampiun raih meraih sabet menyabet rebut merebut",
    "beat": "kalahkan mengalahkan tumbangkan menumbangkan taklukkan menaklukkan bungkam membungkam"
    " libas melibas tekuk menekuk tundukkan menundukkan bantai membantai hajar gilas",
    "qualify": "lolos melaju amankan mengamankan kualifikasi",
    "exit": "gugur tersingkir singkirkan menyingkirkan",
    "hire": "datangkan mendatangkan gaet menggaet gabung bergabung perkenalkan memperkenalkan",
    "leave": "lepas melepas berpisah pamit pensiun rehat",
    "partner": "kolaborasi berkolaborasi gandeng menggandeng",
    "register": "registrasi praregistrasi pendaftaran",
    "host": "gelar digelar menggelar",
    "match": "laga pertandingan tanding lawan melawan",
    "player": "pemain pemainnya",
    "coach": "pelatih",
    "team": "tim timnas skuad",
    "title": "trofi piala",
    "schedule": "jadwal",
    "result": "hasil klasemen skor",
    "game": "gim permainan",
    "service": "layanan layanannya",
    "update": "pembaruan",
    "new": "terbaru anyar",
    "next": "depan mendatang",
    "adaptation": "adaptasi",
    "cinema": "bioskop",
    "goodbye": "selamat tinggal",
    "bring": "hadirkan menghadirkan bawa membawa",
    "open": "buka",
    "show": "tampil tampilkan unjuk",
    "best": "terbaik",
    "first": "pertama perdana",
    "month": "bulan",
    "day": "hari",
    "week": "pekan minggu",
    "million": "juta",
    "billion": "miliar",
    "January": "januari",
    "February": "februari",
    "March": "maret",
    "May": "mei",
    "June": "juni",
    "July": "juli",
    "August": "agustus",
    "October": "oktober",
    "December": "desember",
}
_ENGLISH_OF = {word: english for english, words in _GLOSSARY.items() for word in words.split()}
_DERIVED = re.compile(r"(?:ke|pe)\w{3,}an|(?:me[mn]|ber|ter)\w{5,}|\w{3,}(?:nya|kan|lah)")
# Short names that mean another game in Indonesia. With a number, FF is Final Fantasy there too.
_ALIASES = {"FF": "Free Fire", "ML": "Mobile Legends", "PUBGM": "PUBG Mobile"}
_SHORT = re.compile(rf"\b(?:{'|'.join(_ALIASES)})\b(?! (?:\d\d?|[IVX]+)\b)")


def spell_out_local(text: str) -> str:
    return _SHORT.sub(lambda short: _ALIASES[short[0]], text)


def english_of(word: str) -> str | None:
    """None for a word that is unknown, or English already."""
    if known := _ENGLISH_OF.get(word.casefold()):
        return known
    if any(term.meaning for term in find_terms(word, "en")):
        return None
    return next((term.meaning.name for term in find_terms(word, "id") if term.meaning), None)


def is_everyday(word: str) -> bool:
    small = word.casefold()
    return small in SMALL_WORDS or bool(_DERIVED.fullmatch(small) or english_of(word))


def is_indonesian(words: Sequence[str], english_small_words: int) -> bool:
    """A headline may have no small word, and a name may look Indonesian, so others count half."""
    small = [word.casefold() for word in words]
    lead = sum(word in SMALL_WORDS for word in small) - english_small_words
    if lead > 0 or lead < -1:
        return lead > 0
    lead += sum(word in _ENGLISH_OF for word in small)
    return lead + sum(map(is_everyday, set(small) - SMALL_WORDS)) // 2 > 0
