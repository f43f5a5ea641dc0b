"""Hashtags for a story: its subject first, then its platforms. None is better than a wrong one."""

import re
from collections.abc import Iterator

from core.facts.names import Name, find_names, is_common, is_company, is_title_case
from core.facts.reading import Sentence, read
from core.facts.words import BLANK, QUOTATION, bare, blank, fold, plain

LONGEST_TAG = 26

_PLATFORM_TAGS = {
    "PS5": "PS5",
    "Xbox": "Xbox",
    "Switch 2": "NintendoSwitch2",
    "Switch": "NintendoSwitch",
    "PC": "PCGaming",
    "mobile": "MobileGaming",
}
# Amazon's God of War has an owner. Baldur's Gate 3 and Assassin's Creed do not.
_OWNER = re.compile(r"^.*'s (?=\w+ \w+ \w)")
_PART = re.compile(r" ?\b(?:Season|Chapter|Episode|Act|Patch|Edition|Update|DLC|CEO)\b.*")
_SEQUEL = re.compile(r" ?\d{1,4}(?![\w%]|[.,:-]\w)")
_JOINED = re.compile(r"[A-Z]\w+ (?:and|on|vs\.?) $")
_JOINS = re.compile(r" (?:and|&) [A-Z]")
_NUMERAL_RANGE = re.compile(r" [IVX]+-[IVX]+\b.*")  # I-III would be spelt IIII
# What can be told even in Title Case: GTA 6, a quoted title, an opening possessive.
_PLAIN_NAME = re.compile(
    r"\b([A-Z]{2,4} \d{1,2})(?![\w.])|^'([A-Z]\w+(?: \w+){0,2} \d|\w{4,})'(?![\w:])"
    r"|^(?!Today|Here|There|What|That)([A-ZÀ-ÞŌ]\w{2,}(?: \d)?)'s "
)
_MAKER = r"\b(?:Studios?|Games|Interactive|Entertainment)\b"
_SPEAKS = r",? (?:has |have )?(?:announced|confirmed|revealed|denied|said|says)\b"


def hashtags(headline: str, sentences: list[str], game: str = "") -> list[str]:
    headline = QUOTATION.sub(_unless_speech, plain(headline))
    title, body = read(headline, headline=True), read("\n".join(sentences))
    body = tuple(sentence for sentence in body if sentence.bare not in bare(headline))
    systems = {
        name
        for sentence in (*title, *body)
        for system in sentence.figures.systems
        for name in system.vouches_for
    }
    # Title Case hides a headline's names, so there the body's spelling decides.
    spelt = [*(sentence for sentence in title if not sentence.title_case), *body]
    names = [name for sentence in spelt for name in _names(sentence)]
    names += ["".join(groups) for groups in _PLAIN_NAME.findall(headline)]
    subjects = [game] if game else _subjects(names, headline, plain(" ".join(sentences)))[:2]
    platforms = [tag for name, tag in _PLATFORM_TAGS.items() if name in systems]
    return [f"#{tag}" for tag in dict.fromkeys([*map(_tag, subjects), *platforms])]


def _unless_speech(quotation: re.Match[str]) -> str:
    """Whoever is named in a quoted remark is not the story's subject. A quoted title is."""
    return quotation[0] if is_title_case(quotation[0], 0) else ""


def _subjects(names: list[str], headline: str, body: str) -> list[str]:
    """The headline's names, each in its fullest form. People look for a game before its maker."""
    places = {
        name: bare(headline).find(bare(name))
        for name in names
        if bare(name) in bare(headline) and 2 < len(_tag(name)) <= LONGEST_TAG
    }
    whole = [name for name in places if sum(bare(name) in bare(other) for other in places) == 1]
    return sorted(whole, key=lambda name: (_is_a_maker(name, body), " " not in name, places[name]))


def _is_a_maker(name: str, body: str) -> bool:
    said = rf"(?:[Dd]eveloper|[Pp]ublisher|studio) {re.escape(name)}|{re.escape(name)}{_SPEAKS}"
    return is_company(name) or bool(re.search(_MAKER, name) or re.search(said, body))


def _names(sentence: Sentence) -> Iterator[str]:
    figures = sentence.figures
    text = blank(sentence.prose, [*figures.systems, *figures.days, *figures.clocks])
    for name in find_names(text):
        sequel = _SEQUEL.match(text, name.end)
        spelt = text[name.start : sequel.end() if sequel else name.end]
        words = _NUMERAL_RANGE.sub("", _PART.sub("", _OWNER.sub("", spelt))).split()
        while name.opens and words and _only_opens(words[0].partition("'")[0]):
            words.pop(0)
        if all(is_common(word.removesuffix("s")) or word.isdigit() for word in words):
            continue
        if len(words) > 1 or _stands_alone(words[0], name, text, sentence.headline):
            yield " ".join(words)


def _only_opens(word: str) -> bool:
    return is_common(word) and not re.fullmatch(_MAKER, word)


def _stands_alone(word: str, name: Name, text: str, in_headline: bool) -> bool:
    """One capitalised word is little to go on."""
    if is_company(word) or re.search(r"[a-z][A-Z]|\d", word):
        return True
    if name.opens:
        return text.startswith((" has ", " is "), name.end)
    # It may be half a name: Black Friday, Nintendo Direct, Blood and Brine.
    half = BLANK in text[name.start - 2 : name.end + 2] or _JOINED.search(text, 0, name.start)
    half = half or _JOINS.match(text, name.end)
    return not (half or word.isupper() or in_headline)


def _tag(name: str) -> str:
    words = re.findall(r"[^\W_]+", name.replace("'", ""))
    spelled = "".join(word[0].upper() + word[1:] for word in words)
    # People search for #Pokemon, without the accent.
    return "".join(fold(letter).upper() if letter.isupper() else fold(letter) for letter in spelled)
