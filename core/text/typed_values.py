"""Reads text, lists, glossaries, times and addresses as people type them, and writes them back."""

import re
from collections.abc import Iterable, Mapping
from contextlib import suppress
from datetime import date, time
from decimal import Decimal
from urllib.parse import urlsplit

from core.facts.dates import find_days
from core.messages import WartaError, msg
from core.text.urls import web_url

MAX_FIXED_HASHTAGS = 5  # Instagram takes no more
_LOWEST_RATE, _HIGHEST_RATE = 1_000, 100_000  # beyond these, a digit has slipped

_BULLET = re.compile(r"^(?:[-*•–]|\d{1,2}[.)])\s+")
_QUOTES = {'"': '"', "'": "'", "“": "”", "‘": "’"}
# A comma between digits belongs to its number, as in "Warhammer 40,000".
_LIST_ITEM = re.compile(r'(?:"[^"]*"|“[^”]*”|(?<=\d),(?=\d)|[^,;\t])+')
# Strongest first, so that "Honkai: Star Rail = HSR" splits at its equals sign.
_PAIR_MARKS = (r"=>|->|→|=|\t", r"\s[-–—]\s", r":", r"[;|]", r",")
_TIME = re.compile(r"(\d{1,2})(?:[:.]?(\d\d))?(?::00)?\s*(?:([ap])\.?m\.?)?", re.IGNORECASE)
_EMAIL = re.compile(r"[^@\s,;<>]+@[^@\s,;<>]+\.[^@\s,;<>]+")
_GROUPED = re.compile(
    r"[1-9]\d{0,2}(?P<mark>[.,])\d{3}(?:(?P=mark)\d{3})*(?P<fraction>(?!(?P=mark))[.,]\d+)?"
)
_PLAIN_NUMBER = re.compile(r"-?(?:\d{1,9}|\d{0,9}[.,]\d+)")
_DOLLARS = r"(?:US)?\$?\s*(\d+(?:[.,]\d+)?)"
_PRICE_LINE = re.compile(rf"([^\s:=,;]+)[\s:=,;]+{_DOLLARS}(?:\s*[/;|]\s*|,?\s+){_DOLLARS}")


def read_text(text: str, limit: int) -> str:
    """Free text, less the one character that Postgres cannot store."""
    if len(text) > limit:
        raise WartaError(msg("The text is over {limit} characters. Shorten it.", limit=limit))
    return text.replace("\r\n", "\n").replace("\0", "")


def read_list(text: str) -> list[str]:
    """One a line or separated by commas. Quotation marks keep a comma inside an entry."""
    entries = (_bare(entry) for line in _lines(text) for entry in _LIST_ITEM.findall(line))
    unique: dict[str, str] = {}
    for entry in filter(None, entries):
        unique.setdefault(entry.casefold(), entry)
    return list(unique.values())


def write_list(entries: Iterable[str]) -> str:
    return "\n".join(entry if read_list(entry) == [entry] else f'"{entry}"' for entry in entries)


def read_examples(text: str) -> list[str]:
    """Captions have paragraphs of their own, so a line of dashes comes between two."""
    examples = re.split(r"^\s*(?:[-=_*]{3,}|[—–]+-*)\s*$", text.replace("\r\n", "\n"), flags=re.M)
    return [example.strip() for example in examples if example.strip()]


def write_examples(examples: Iterable[str]) -> str:
    return "\n\n---\n\n".join(examples)


def read_glossary(text: str) -> dict[str, str]:
    glossary: dict[str, str] = {}
    for line in _lines(text):
        pieces = next((p for mark in _PAIR_MARKS if len(p := re.split(mark, line)) > 1), [])
        if len(pieces) != 2 or not all(map(_bare, pieces)):
            raise WartaError(
                msg("Write “{line}” as one term and its wording: season = musim.", line=line)
            )
        term, wording = map(_bare, pieces)
        known = next((known for known in glossary if known.casefold() == term.casefold()), term)
        if glossary.setdefault(known, wording) != wording:
            raise WartaError(msg("“{term}” has two wordings. Keep one.", term=term))
    return glossary


def write_glossary(glossary: Mapping[str, str]) -> str:
    return "\n".join(f"{term} = {wording}" for term, wording in glossary.items())


def read_times(text: str) -> list[time]:
    """07:00, 07.00, 7, 7 pm. A zone is refused, since it might not be the outlet's."""
    times = set()
    joined = re.sub(r"\s+(?=[ap]\.?m\b)", "", " ".join(_lines(text)), flags=re.IGNORECASE)
    for word in filter(None, re.split(r"[\s,;]+", joined)):
        fault = msg("“{word}” is not a time of day. Write times like 07:00, 19:30.", word=word)
        found = _TIME.fullmatch(word)
        if found is None:
            raise WartaError(fault)
        hour, minute, half = int(found[1]), int(found[2] or 0), (found[3] or "").lower()
        if hour > (12 if half else 23) or minute > 59:
            raise WartaError(fault)
        times.add(time(hour % 12 + 12 * (half == "p") if half else hour, minute))
    return sorted(times)


def write_times(times: Iterable[time]) -> str:
    return ", ".join(f"{moment:%H:%M}" for moment in times)


def read_number(text: str, *, whole: bool = False) -> float:
    """7,5 and 7.5 are the same, and so are 1.000,50 and 1,000.50. A lone 1.000 is not guessed."""
    figure = re.sub(r"^(?:US)?\$\s*", "", text.strip(), flags=re.IGNORECASE)
    if grouped := _GROUPED.fullmatch(figure):
        if not (whole or grouped["fraction"] or figure.count(grouped["mark"]) > 1):
            raise WartaError(
                msg(
                    "“{word}” can be read in two ways. Write {large} or {small}.",
                    word=figure,
                    large=figure.replace(grouped["mark"], ""),
                    small=write_number(float(figure.replace(",", ".")), grouped["mark"]),
                )
            )
        figure = figure.replace(grouped["mark"], "")
    if not _PLAIN_NUMBER.fullmatch(figure):
        raise WartaError(msg("Enter a number, in digits."))
    number = float(figure.replace(",", "."))
    if whole and not number.is_integer():
        raise WartaError(msg("Enter a whole number."))
    return number


def write_number(number: float, mark: str = ".", places: int = 2) -> str:
    """In a form that `read_number` takes back. An int has no decimals."""
    exact = f"{Decimal(str(number)).normalize():f}"
    if isinstance(number, float) and len(exact.partition(".")[2]) < places:
        exact = f"{number:.{places}f}"
    return (f"{exact}0" if _GROUPED.fullmatch(exact) else exact).replace(".", mark)


def read_prices(text: str) -> dict[str, tuple[float, float]]:
    prices = {}
    for line in _lines(text):
        found = _PRICE_LINE.fullmatch(line)
        if found is None:
            raise WartaError(
                msg("Write “{line}” as a model and its two prices: name = 2 / 10.", line=line)
            )
        prices[found[1]] = read_number(found[2]), read_number(found[3])
    return prices


def write_prices(prices: Mapping[str, tuple[float, float]]) -> str:
    return "\n".join(
        f"{name} = {' / '.join(write_number(price, places=0) for price in both)}"
        for name, both in prices.items()
    )


def read_rate(text: str) -> Decimal | None:
    """Rupiah for a dollar: 16.250, 16,250, Rp16.250,50 or 16250. No rate is near 16."""
    figure = re.sub(r"^(?:Rp\.?|IDR)|[.,]-$|\s", "", text, flags=re.IGNORECASE)
    if not figure:
        return None
    if grouped := _GROUPED.fullmatch(figure):
        figure = figure.replace(grouped["mark"], "")
    rate = Decimal(figure.replace(",", ".")) if _PLAIN_NUMBER.fullmatch(figure) else Decimal()
    if not _LOWEST_RATE <= rate <= _HIGHEST_RATE:
        raise WartaError(msg("Enter how many rupiah one US dollar buys, such as 16.250."))
    return rate


def write_rate(rate: Decimal | None) -> str:
    return f"{rate:,f}".translate(str.maketrans(",.", ".,")) if rate else ""


def read_date(text: str) -> date | None:
    """2027-01-31, 31 Januari 2027, or 31/01/2027 with the day first."""
    if not text:
        return None
    with suppress(ValueError):
        if found := re.fullmatch(r"(\d\d?)[-/.](\d\d?)[-/.](\d{4})", text):
            return date(int(found[3]), int(found[2]), int(found[1]))
        return date.fromisoformat(text)
    for day in find_days(text, "id"):
        if day.year and (named := day.in_year(day.year)):
            return named
    raise WartaError(msg("Write the date like 2027-01-31."))


def read_hashtags(text: str) -> list[str]:
    """With or without the #, and with spaces, commas or lines between them."""
    tags: dict[str, str] = {}
    for word in re.findall(r"[^\s,;#＃]+", " ".join(_lines(text))):
        if not re.fullmatch(r"\w{1,50}", word) or word.isdigit():
            raise WartaError(
                msg("“{word}” cannot be a hashtag. Use only letters, digits and _.", word=word)
            )
        tags.setdefault(word.casefold(), f"#{word}")
    if len(tags) > MAX_FIXED_HASHTAGS:
        raise WartaError(msg("Keep {limit} hashtags at most.", limit=MAX_FIXED_HASHTAGS))
    return list(tags.values())


def read_handle(text: str) -> str:
    """A name, an @name or the address of the profile."""
    handle = text.strip().partition("?")[0].rstrip("/").rpartition("/")[2].removeprefix("@")
    if not re.fullmatch(r"[A-Za-z0-9._]*", handle):
        raise WartaError(msg("A handle has only letters, digits, dots and underscores."))
    return handle


def read_address(text: str) -> str:
    url = text.strip().rstrip("/")
    if url and (web_url(url) is None or re.search(r"[\s?#]", url)):
        raise WartaError(msg("Enter a plain web address that starts with https:// or http://."))
    if "@" in urlsplit(url).netloc:
        raise WartaError(msg("Leave the user name and password out of the address."))
    return url


def read_key(text: str) -> str:
    """A key as it is copied from a console or a `.env` file. An error never repeats it."""
    key = _bare(text).removeprefix("Bearer ")
    if not re.fullmatch(r"[!-~]*", key):
        raise WartaError(msg("This has a space or an odd character in it. Copy it again."))
    return key


def read_emails(text: str) -> list[str]:
    """Also as a mail program writes them: Name <name@example.org>."""
    emails = []
    for entry in read_list(text):
        for word in re.findall(r"<([^<>]*)>", entry) or entry.split():
            if not _EMAIL.fullmatch(word):
                raise WartaError(msg("“{word}” is not an e-mail address.", word=word))
            emails.append(word.lower())
    return list(dict.fromkeys(emails))


def _lines(text: str) -> list[str]:
    return [line for raw in text.splitlines() if (line := _BULLET.sub("", raw.strip()))]


def _bare(entry: str) -> str:
    entry = entry.strip()
    quoted = len(entry) > 1 and _QUOTES.get(entry[0]) == entry[-1]
    return entry[1:-1].strip() if quoted else entry
