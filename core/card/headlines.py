"""A card's words without a model: a whole statement from the caption or the title, never cut."""

import re
from collections.abc import Iterable
from contextlib import suppress

from core.builtin_writer.prose import speaks_for_its_author
from core.card.lettering import lettered, set_headline
from core.contracts.base import Language
from core.contracts.checks import Check
from core.facts.shortening import shorter_forms
from core.messages import WartaError
from core.text.sentences import split_sentences

_SHORTEST_SENTENCE = 3  # words

# The first that the headline matches: its Indonesian name, its English name, and its signs.
_CATEGORIES = (
    ("Esports", "Esports", r"e-?sports?|tournament|championship|turnamen|juara|playoffs?"),
    ("Industri", "Industry", r"lay-?offs?|laid off|acqui\w+|lawsuit|sues|closure|phk|akuisisi"),
    ("Adaptasi", "Adaptation", r"movie|film|anime|tv series|live-action"),
    ("Update", "Update", r"patch\w*|updates?|hotfix|nerf\w*|dlc|expansion|ekspansi|season \d+"),
    ("Trailer", "Trailer", r"trailer|teaser|gameplay"),
    ("Hardware", "Hardware", r"gpu|cpu|handheld|controller|kontroler|headset|graphics card"),
    ("Rilis", "Release", r"release date|releases|launch\w*|delay\w*|\w*rilis|meluncur|ditunda"),
)
_NEWS: dict[Language, str] = {"id": "Berita", "en": "News"}
_LATEST_ON: dict[Language, str] = {"id": "Kabar Terbaru {}", "en": "The Latest on {}"}
_LATEST_FROM: dict[Language, str] = {"id": "Kabar Terbaru dari {}", "en": "The Latest from {}"}
_LATEST: dict[Language, str] = {"id": "Kabar Game Terbaru", "en": "The Latest in Gaming"}
_ALT_TEXT: dict[Language, str] = {
    "id": "Kartu berita dengan judul “{}”.",
    "en": "A news card with the headline “{}”.",
}


def pick_headline(caption: str, titles: Iterable[str], check: Check) -> str | None:
    """The caption comes first, so that an editor's change to it shows on the card."""
    ours = (_headline_from(each, check) for each in split_sentences(caption)[:1])
    theirs = filter(None, (_headline_from(each, check) for each in titles))
    impersonal = (each for each in theirs if not speaks_for_its_author(each))
    return next(filter(None, ours), None) or next(impersonal, None)


def _headline_from(statement: str, check: Check) -> str | None:
    """The longest form that fits, and that has no fault which the whole statement lacks."""
    if statement.endswith(("…", "...", "?")) or len(statement.split()) < _SHORTEST_SENTENCE:
        return None
    if re.search('“[^”"]*$', statement):  # the quotation runs on past this sentence
        return None
    forms = [form for form in shorter_forms(statement) if _fits(form)]
    known = _faults(statement, check) if forms else set()
    return next((lettered(form) for form in forms if _faults(form, check) <= known), None)


def stand_in_headline(caption: str, title: str, originator: str, language: Language) -> str:
    """Claims nothing. It names the subject where a hashtag spells how the title opens."""
    subjects = (
        re.match(r"(?:\S+ ){0,2}?(" + r"\W{0,2}".join(tag) + r")\b", title, re.IGNORECASE)
        for tag in re.findall(r"#(\w{3,40})", caption)[:5]
    )
    lines = [_LATEST_ON[language].format(subject[1]) for subject in subjects if subject]
    if originator:
        lines.append(_LATEST_FROM[language].format(originator))
    return next(filter(_fits, lines), _LATEST[language])


def pick_category(headline: str, language: Language) -> str:
    for indonesian, english, signs in _CATEGORIES:
        if re.search(rf"\b(?:{signs})\b", headline.removeprefix("UPDATE:"), re.IGNORECASE):
            return indonesian if language == "id" else english
    return _NEWS[language]


def describe(headline: str, language: Language) -> str:
    return _ALT_TEXT[language].format(headline)


def _fits(headline: str) -> bool:
    with suppress(WartaError):
        return bool(set_headline(headline))
    return False


def _faults(headline: str, check: Check) -> set[str]:
    return {finding.key for finding in check(headline).errors if finding.layer == "content"}
