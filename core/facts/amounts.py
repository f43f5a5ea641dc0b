"""Numbers and prices, with what they count and the words that bound them."""

import re
from dataclasses import dataclass, replace
from decimal import Decimal
from functools import cached_property

from core.facts import number_words
from core.facts.number_words import SCALES
from core.facts.words import FUNCTION_WORDS, Mention, any_of, by_spelling, fold

# Each currency is known by the sign that a caption should write.
_SIGNS = by_spelling(
    {
        "US$": "us$, $, usd, usd$, $us, as$",
        "£": "£, gbp",
        "€": "€, eur",
        "¥": "¥, jpy, jp¥",
        "Rp": "rp, rp., idr",
        "A$": "a$, au$, aud, aud$, au $, aud $",
        "C$": "c$, ca$, cad, cad$, ca $, cad $",
        "S$": "s$, sg$, sgd, sgd$, sgd $",
        "NZ$": "nz$, nzd, nzd$, nz $, nzd $",
        "HK$": "hk$, hkd, hkd$, hk $, hkd $",
        "R$": "r$, brl",
        "₩": "₩, krw",
    }
)
_CURRENCIES = by_spelling(
    {
        "US$": "usd, dollar, dollars, us dollars, dolar, dolar as, bucks",
        "£": "gbp, pounds, poundsterling, pound sterling",
        "€": "€, eur, euro, euros",
        "¥": "jpy, yen",
        "Rp": "idr, rupiah",
        "A$": "aud, australian dollars, dolar australia",
        "C$": "cad, canadian dollars, dolar kanada",
        "S$": "sgd, singapore dollars, dolar singapura",
        "NZ$": "nzd",
        "HK$": "hkd",
    }
)
_UNITS = by_spelling(
    {
        "%": "%, percent, per cent, persen",
        "second": "second, seconds, detik",
        "minute": "minute, minutes, min, mins, menit",
        "hour": "hour, hours, hr, hrs, jam",
        "day": "day, days, hari",
        "week": "week, weeks, minggu, pekan",
        "month": "month, months, bulan",
        "year": "year, years, tahun",
        "decade": "decade, decades, dekade",
        "fps": "fps, frames per second, frame per detik",
        "hz": "hz",
        "mb": "mb, megabytes",
        "gb": "gb, gigabytes",
        "tb": "tb, terabytes",
        "inch": "inch, inches, inci",
        "copies": "copy, copies, unit, units, kopi, salinan",
        "players": "player, players, user, users, pemain, pengguna",
        "wishlists": "wishlist, wishlists",
        "downloads": "download, downloads, unduhan",
    }
)
_BOUND_WORDS = {  # each opens with the Indonesian that a caption should write
    "about": "sekitar, about, around, approximately, roughly, an estimated, ~, kira-kira,"
    " kurang lebih, kisaran, sekitaran",
    "nearly": "hampir, nearly, almost, close to, just under, nyaris, mendekati, belum genap,"
    " menjelang, jelang",
    "up to": "hingga, up to, as much as, as many as, as high as, at most, sampai, maksimal,"
    " maksimum, paling banyak",
    "over": "lebih dari, over, more than, upwards of, above, di atas",
    "at least": "setidaknya, at least, minimal, sedikitnya, paling sedikit, paling tidak",
    "under": "kurang dari, under, less than, fewer than, below, di bawah, tak sampai,"
    " tidak sampai, belum sampai",
}
_BOUNDS = by_spelling(_BOUND_WORDS)
IN_INDONESIAN = {bound: words.partition(",")[0] for bound, words in _BOUND_WORDS.items()}
_IN_SECONDS = {"second": 1, "minute": 60, "hour": 3600, "day": 86_400, "week": 604_800}
_IN_MONTHS = {"month": 1, "year": 12, "decade": 120}
_ROMAN = "II III IV V VI VII VIII IX X XI XII XIII XIV XV XVI XVII XVIII XIX XX".split()  # noqa: SIM905
_PERIODS = "day|week|month|year|decade|hour|hari|minggu|pekan|bulan|tahun|dekade|jam"

_NUMBER = re.compile(
    rf"(?:(?<![a-z])(?P<sign>{any_of(_SIGNS)}) ?)?(?:"
    rf"(?P<digits>[0-9]++(?:[.,][0-9]++)*+)(?:(?P<nth>st|nd|rd|th)\b"
    rf"|[ -]?(?P<scale>{any_of(SCALES)})(?:an)?\b|(?P<letter>[kmb])\b)?"
    rf"|\b(?:(?P<words>{number_words.PATTERN})|(?:an? (?:full |whole )?|se)(?P<period>{_PERIODS})\b"
    rf"|(?-i:(?P<roman>{any_of(set(_ROMAN) - {'X'})}))\b))",
    re.IGNORECASE | re.ASCII,
)
_AFTER = re.compile(
    r"(?:\+|-an)?[ -]?(?:(?:full|long|whole|more|consecutive|straight|concurrent|active) )?"
    rf"(?:(?P<currency>{any_of(_CURRENCIES)})|(?P<unit>{any_of(_UNITS)}))(?![a-z])",
    re.IGNORECASE | re.ASCII,
)
_BOUND = re.compile(rf"(?<![a-z])({any_of(_BOUNDS)})(?: an?)? ?$", re.IGNORECASE | re.ASCII)
_TITLE = re.compile(r"(?:[A-Z][\w']*:? (?:of |the )?){0,4}[A-Z][\w']*[ -]?$")
_RANGE = re.compile(r" ?- ?| (?:to|and|or|hingga|sampai|atau) ")
_THOUSANDS = re.compile(r"[1-9][0-9]{0,2}([.,])[0-9]{3}(?:\1[0-9]{3})*")
_MAX_DIGITS = 24
_CROWD = re.compile(
    r"(?i)\+? (?:\w+ )?(?:cop(?:y|ies)|units?|sales|sold|player|user|people|view|download|wishlist"
    r"|subs|follower|concurrent|fans|vote|sign|account|pemain|pengguna|kopi|orang|penonton|unduh)"
)
_REACHED = re.compile(r"(?i)\b(?:s[oe]l[dl]|ship|(?:sur)?pass|top|peak|terjual)\w* (?:\w+ ){0,2}$")
_GAMES = re.compile(r"(?i) (?:new |free |more )?(?:games|titles)\b")  # "Adds 8 Games" is no sequel


@dataclass(frozen=True)
class Amount(Mention):
    value: Decimal | str  # a string for a version such as 1.2.3
    figure: Mention  # without the unit
    currency: str = ""
    unit: str = ""
    bound: str = ""
    # The capitalised word before it and the initials that end there: {"auto", "ta", "gta"}.
    labels: frozenset[str] = frozenset()
    scale: int = 1
    spelt: bool = False
    ordinal: bool = False
    figurative: bool = False  # "one of", "kedua game", the Two of a name: it claims no count

    @cached_property
    def measure(self) -> tuple[Decimal | str, str]:
        """The same for "two weeks" and "14 hari"."""
        for base, table in (("second", _IN_SECONDS), ("month", _IN_MONTHS)):
            if self.unit in table and isinstance(self.value, Decimal):
                return self.value * table[self.unit], base
        return self.value, self.currency or self.unit


def find_amounts(text: str) -> list[Amount]:
    amounts: list[Amount] = []
    for found in _NUMBER.finditer(text):
        if amounts and found.start() < amounts[-1].end:
            continue
        amount = _amount(text, found)
        if found["roman"] == "V" and not amount.labels:
            continue
        if amounts and _RANGE.fullmatch(text, amounts[-1].end, amount.start):
            amounts[-1], amount = _as_range(amounts[-1], amount)
        amounts.append(amount)
    return amounts


def _amount(text: str, found: re.Match[str]) -> Amount:
    before = text[max(0, found.start() - 60) : found.start()]
    after = None if found["period"] or found["roman"] else _AFTER.match(text, found.end())
    currency = _SIGNS.get((found["sign"] or "").lower(), "")
    unit = _UNITS.get((found["period"] or "").lower(), "")
    if after:
        currency = _CURRENCIES.get((after["currency"] or "").lower(), currency)
        unit = _UNITS.get((after["unit"] or "").lower(), "")
    bound = _BOUND.search(before[-24:])
    words = found["words"] or ""
    value = _value(found, scale := _scale(found, currency, before))
    ordinal = bool(found["nth"]) or before.endswith("ke-") or number_words.is_ordinal(words)
    in_name = words[:1].isupper() and bool(before.strip(" \"'(")) and not unit
    roughly = text.startswith("-an", found.end()) or found[0].endswith(("jutaan", "ribuan"))
    counted = currency or bound or found["period"] or _GAMES.match(text, found.end())
    return Amount(
        start=found.start(),
        end=after.end() if after else found.end(),
        value=value,
        figure=Mention(*found.span()),
        currency=currency,
        unit="" if currency else unit,
        bound=_BOUNDS[bound[1].lower()] if bound else "about" if roughly else "",
        labels=frozenset() if counted or words.islower() else _labels(before),
        scale=scale,
        spelt=not found["digits"],
        ordinal=ordinal,
        figurative=bool(found["period"])
        or in_name
        or (bool(words) and (value == 1 or (value == 2 and ordinal)))
        or number_words.is_implied(words),
    )


def _scale(found: re.Match[str], currency: str, before: str) -> int:
    if found["scale"]:
        return SCALES[found["scale"].lower()]
    letter = (found["letter"] or "").lower()
    counts = _CROWD.match(found.string, found.end()) or _REACHED.search(before)
    # Unless they count something, 60m is a distance and 245K a processor. 4K is a resolution.
    unscaled = r"\d[kK]" if counts else r"\d[kK]|[\d.,]+m|(?:\d{4,}|\d*[1-9])K"
    if not letter or (not currency and re.fullmatch(unscaled, found[0])):
        return 1
    return {"k": 10**3, "m": 10**9 if currency == "Rp" else 10**6, "b": 10**9}[letter]


def _value(found: re.Match[str], scale: int) -> Decimal | str:
    if found["roman"]:
        return Decimal(_ROMAN.index(found["roman"]) + 2)
    if not found["digits"]:
        return number_words.value_of(found["words"]) if found["words"] else Decimal(1)
    digits: str = found["digits"]
    if len(digits) > _MAX_DIGITS:
        return digits
    # Three digits after a mark are thousands in either language, but for "1.234 million".
    decimal_mark = "." if (found["scale"] or "n").lower().endswith("n") else ","
    grouped = _THOUSANDS.fullmatch(digits)
    if grouped and not (scale > 1 and digits.count(decimal_mark) == 1):
        return Decimal(digits.replace(grouped[1], "")) * scale
    whole, fraction = (re.split(r"[.,](?=[0-9]+$)", digits) + ["0"])[:2]  # noqa: RUF005
    if not whole.isdigit() and not _THOUSANDS.fullmatch(whole):
        return digits
    return Decimal(f"{re.sub('[.,]', '', whole)}.{fraction}") * scale


def _labels(before: str) -> frozenset[str]:
    title = _TITLE.search(before)
    words = re.findall(r"[\w']+", fold(title[0])) if title else []
    if not words or words[-1] in FUNCTION_WORDS:
        return frozenset()
    initials = "".join(word[0] for word in words)
    return frozenset([words[-1], *(initials[start:] for start in range(len(words) - 1))])


def _as_range(low: Amount, high: Amount) -> tuple[Amount, Amount]:
    """In "$2 to 3 million" each end borrows what only the other states."""
    if low.unit or low.labels or low.figurative:
        return low, high
    if low.scale == 1 and isinstance(low.value, Decimal) and isinstance(high.value, Decimal):
        scaled = low.value * high.scale
        low = replace(low, value=scaled, scale=high.scale) if scaled < high.value else low
    currency = "" if high.unit else low.currency or high.currency
    return (
        replace(low, unit="" if low.currency else high.unit, currency=low.currency or currency),
        replace(high, currency=high.currency or currency, bound=""),
    )
