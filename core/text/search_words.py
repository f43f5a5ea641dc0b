"""Turns stored and typed text into the same plain words: no accents, capitals or signs.

The index holds what `indexed` once returned, so a change here needs a migration to refill it.
"""

import re
import unicodedata

MAX_TYPED_CHARACTERS = 200
MAX_TYPED_WORDS = 12
# Postgres refuses a word of 2 kB, and a text of 1 MB.
LONGEST_WORD = 40
LONGEST_TEXT = 150_000

# Letters that Unicode does not take apart, signs that it would spell out, and apostrophes.
_PLAINER = str.maketrans(
    {"ø": "o", "ł": "l", "đ": "d", "ð": "d", "\u0131": "i", "æ": "ae", "œ": "oe", "þ": "th"}
    | dict.fromkeys("™℠№", " ")
    | dict.fromkeys("\u2018\u2019\u02bb\u02bc\u2032\u00b4`", "'")
)
_UNSPACED = "\u3040-\u30ff\u3400-\u9fff"  # in Japanese and Chinese, a word may start anywhere
_WORD = re.compile(rf"[{_UNSPACED}]|[^\W_{_UNSPACED}]+")
_WITHIN_A_WORD = re.compile(r"'|(?<=\d)[.,](?=\d)")
_JOINING = re.compile(r"['.,\-\u2010]")


def typed(search: str) -> list[str]:
    """Only letters and digits are left, so nothing in them can be a query's syntax."""
    plain = _WITHIN_A_WORD.sub("", _plain(search[:MAX_TYPED_CHARACTERS]))
    words = dict.fromkeys(word[:LONGEST_WORD] for word in _WORD.findall(plain))
    return list(words)[:MAX_TYPED_WORDS]


def indexed(*texts: str) -> str:
    """Each word once. "Spider-Man" is there as two words and as one."""
    words = []
    for piece in dict.fromkeys(" ".join(texts).casefold().split()):
        if piece.isascii() and piece.isalnum():  # as most are
            words.append(piece)
        else:
            plain = _plain(piece)
            forms = plain, _WITHIN_A_WORD.sub("", plain), _JOINING.sub("", plain)
            words += _WORD.findall(" ".join(forms))
    return " ".join(dict.fromkeys(word[:LONGEST_WORD] for word in words))[:LONGEST_TEXT].rstrip()


def _plain(text: str) -> str:
    if text.isascii():
        return text.lower().replace("`", "'")
    apart = unicodedata.normalize("NFKD", text.casefold().translate(_PLAINER)).casefold()
    return "".join(c for c in apart if unicodedata.category(c) not in ("Mn", "Mc", "Cf"))
