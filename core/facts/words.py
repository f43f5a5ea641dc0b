"""Words, and the small tools that every reader of facts shares."""

import re
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass

from core.contracts.base import Language

WORD = re.compile(r"[^\W\d_]++(?:[\u0300-\u036f]++[^\W\d_]*+)*+")
BLANK = "\0"
# In `plain` text. An apostrophe inside a word neither opens nor closes one.
QUOTATION = re.compile(r""""([^"]{2,})"|(?<![\w'])'((?:[^']|(?<=\w)'(?=\w)){2,})'(?!\w)""")

_PLAIN = str.maketrans("‘’ʼ“”„‐‑‒–−\xa0\u2009\u202f\t™®", "'''\"\"\"-----      ")


def _word_set(words: str) -> frozenset[str]:
    return frozenset(words.split())


ENGLISH = _word_set("""
    a about after again against all already also am an and another any are around as at be because
    been before being between both but by can could d did do does during each even ever every few
    for from get gets getting got had has have having he her here him his how however i if in into
    is it its just like ll m many may me might more most much must my new no nor not now of off on
    once one only onto or other our out over own quite rather re really s same she should since so
    some still such t than that the their them then there these they this those though through to
    too under until up upon us ve very via was we well were what when where whether which while
    who whom whose why will with within without would yet you your don doesn didn isn aren wasn
    won
""")
INDONESIAN = _word_set("""
    ada adalah agar akan aku anda antara apa apakah atas atau bagaimana bagi bahkan bahwa bakal
    banget banyak baru begitu belum berapa bersama bisa buat bukan cuma dalam dan dapat dari deh
    demi dengan di dia dong gimana hanya harus hingga ia ini itu jadi jika juga justru kalau
    kalian kami kamu kan kapan karena ke kembali kepada ketika kini kita lagi lain lalu lebih
    lewat maka makin malah mana masih mau melalui memang menjadi menurut mereka meski namun nggak
    nih nya oleh pada paling para pukul pun punya saat saja sama sampai sangat sebagai sebelum
    sebuah secara sedang sedangkan segera sehingga sejak sekarang sekitar selama sementara semua
    sendiri seperti serta setelah siapa sih soal sudah supaya tak tanpa tapi telah tentang
    terhadap termasuk tersebut tetapi tidak udah untuk ya yaitu yakni yang yuk
""")
FUNCTION_WORDS = ENGLISH | INDONESIAN


@dataclass(frozen=True)
class Mention:
    """A stretch of a sentence."""

    start: int
    end: int

    def holds(self, other: "Mention") -> bool:
        return self.start <= other.start < self.end

    def gap_to(self, other: "Mention") -> int:
        """Negative where they overlap."""
        return max(other.start - self.end, self.start - other.end)

    def of(self, text: str) -> str:
        return text[self.start : self.end]


def spanning(*mentions: Mention) -> Mention:
    return Mention(min(each.start for each in mentions), max(each.end for each in mentions))


def plain(text: str) -> str:
    """Straight quotes, hyphens and spaces. Every character keeps its place."""
    return text.translate(_PLAIN)


def fold(text: str) -> str:
    """For comparing: no letter case and no accents."""
    if text.isascii():
        return text.lower()
    letters = unicodedata.normalize("NFKD", plain(text).casefold())
    return "".join(letter for letter in letters if not unicodedata.combining(letter))


def bare(text: str) -> str:
    """Only the words and digits, with a space on either side of each."""
    return " ".join(["", *re.findall(r"[^_\W]+", fold(text)), ""])


def blank(text: str, mentions: Iterable[Mention]) -> str:
    """Hides what one reader has understood from the next."""
    for mention in mentions:
        text = text[: mention.start] + BLANK * (mention.end - mention.start) + text[mention.end :]
    return text


def is_small_word(word: str) -> bool:
    return word.casefold() in FUNCTION_WORDS


def stems(text: str) -> set[str]:
    """The words that carry meaning, cut so that "announces" meets "announced"."""
    return {word[:5] for word in bare(text).split() if word not in FUNCTION_WORDS}


def language_of(text: str, usual: Language = "id") -> Language:
    """`usual` holds unless the text shows otherwise, as a headline may have no telling word."""
    words = [word for word in WORD.findall(text[:5000]) if len(word) > 1]
    indonesian = sum(word.lower() in INDONESIAN for word in words)
    # Indonesian captions are full of English titles, so there a capitalised word says nothing.
    english = sum((word if usual == "id" else word.lower()) in ENGLISH for word in words)
    return usual if english == indonesian else "en" if english > indonesian else "id"


def any_of(words: Iterable[str]) -> str:
    """A pattern for these literal words, the longest first."""
    return "|".join(map(re.escape, sorted(words, key=lambda word: (-len(word), word))))


def by_spelling(table: dict[str, str]) -> dict[str, str]:
    """Turns {meaning: "spelling, spelling"} round."""
    return {word.strip(): key for key, words in table.items() for word in words.split(",")}
