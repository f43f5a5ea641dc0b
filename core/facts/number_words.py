"""Numbers that are spelt out: "twenty-five", "dua puluh lima", "third", "ketiga"."""

import re
from decimal import Decimal

from core.facts.words import any_of


def _counted(words: str, first: int, step: int = 1) -> dict[str, int]:
    return {word: first + step * place for place, word in enumerate(words.split())}


_INDONESIAN = _counted("satu dua tiga empat lima enam tujuh delapan sembilan sepuluh sebelas", 1)
_SMALL = {
    **_counted("zero one two three four five six seven eight nine ten eleven twelve", 0),
    **_counted("thirteen fourteen fifteen sixteen seventeen eighteen nineteen", 13),
    **_counted("twenty thirty forty fifty sixty seventy eighty ninety", 20, 10),
    **_INDONESIAN,
    "seratus": 100,
    "selusin": 12,
}
_ORDINALS = {
    **_counted("first second third fourth fifth sixth seventh eighth ninth tenth eleventh", 1),
    **_counted("twelfth thirteenth fourteenth fifteenth sixteenth seventeenth eighteenth", 12),
    **_counted("nineteenth twentieth", 19),
    **{f"ke{word}": value for word, value in _INDONESIAN.items()},
    "thirtieth": 30,
    "pertama": 1,
}
_TIMES = {"puluh": 10, "ratus": 100, "hundred": 100, "dozen": 12, "lusin": 12}
SCALES = {
    **dict.fromkeys(("thousand", "ribu", "rb"), 10**3),
    **dict.fromkeys(("million", "juta", "jt", "mn"), 10**6),
    **dict.fromkeys(("billion", "miliar", "milyar", "bn"), 10**9),
    **dict.fromkeys(("trillion", "triliun", "biliun"), 10**12),
}
_ONE_OF = {f"se{word}": SCALES[word] for word in ("ribu", "juta", "miliar", "triliun")}
# These imply a number without stating one.
_IMPLIED = {
    **dict.fromkeys(("both", "pair", "couple", "twice", "double", "doubled", "duo", "dual"), 2),
    **dict.fromkeys(("trio", "triple", "tripled", "trilogy"), 3),
}
_KNOWN = _SMALL | _ORDINALS | _IMPLIED

_LARGE = any_of([*_TIMES, *SCALES])
_STEP = rf"(?:{any_of([*_SMALL, *_ORDINALS, *_ONE_OF])})"
_UNITS = any_of(word for word, value in (_SMALL | _ORDINALS).items() if value < 10)
# Small numbers join only after tens or larger: "two three-hour films" holds two numbers.
PATTERN = (
    rf"(?:{_STEP}|(?:half a|a|setengah)(?= (?:{_LARGE})\b)|{any_of(_IMPLIED)}"
    r"|[mb]illion(?=[ -](?:dollar|sell)))"
    rf"(?: (?:belas|{_LARGE})\b|(?<=ty)[ -](?:{_UNITS})\b"
    rf"|(?:(?<=puluh|ratus|ndred|usand)|(?<=ribu|juta)) {_STEP}\b){{0,8}}(?:nya)?\b"
)


def value_of(phrase: str) -> Decimal:
    total = group = last = Decimal(0)
    for word in re.split("[ -]", phrase.lower().removesuffix("nya").replace("half a", "setengah")):
        if word in SCALES:
            total += (group + last or 1) * SCALES[word]
            group = last = Decimal(0)
        elif word in _ONE_OF:
            total += _ONE_OF[word]
        elif word in _TIMES:
            last *= _TIMES[word]
        elif word == "belas":
            last += 10
        else:
            group += last
            last = Decimal("0.5" if word == "setengah" else _KNOWN.get(word, 1))
    return total + group + last


def is_ordinal(phrase: str) -> bool:
    return any(word in _ORDINALS for word in re.split("[ -]", phrase.lower().removesuffix("nya")))


def is_implied(phrase: str) -> bool:
    return phrase.lower() in _IMPLIED
