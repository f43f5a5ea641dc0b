"""Hashtags for a story: its subject first, then its platforms. None is better than a wrong one."""

import re
from collections.abc import Iterator

from core.facts.words import bare, fold, is_small_word

LONGEST_TAG = 26

_PLATFORMS = {
    "PS5": r"PS5|PlayStation 5",
    "Xbox": r"Xbox|XBOX",
    "NintendoSwitch2": r"Switch 2",
    "NintendoSwitch": r"Nintendo Switch(?! 2)",
    "PCGaming": r"PC(?! Gamer)|Steam",
    "MobileGaming": r"Android|iOS",
}
_PLATFORM = re.compile(rf"\b(?:{'|'.join(_PLATFORMS.values())}|PS\d|Switch|PlayStation)\b")
_WORD = r"(?:[A-ZÀ-ÞŌ][\w-]*+(?:['’]s(?= [A-Z]))?|\d[A-Z]{3,}\b)"
_SEQUEL = r"(?: \d{1,2}(?![\w%]|[.,:]\d))?"
_NAME = re.compile(rf"(?<![\w'’$-]){_WORD}(?: (?:(?:of the|of) )?{_WORD})*{_SEQUEL}")
# What can be told even in Title Case: GTA 6, a quoted title, an opening possessive.
_PLAIN_NAME = re.compile(
    r"\b([A-Z]{2,4} \d{1,2})(?![\w.])|^['‘]([A-Z]\w+(?: \w+){0,2} \d|\w{4,})['’](?![\w:])"
    r"|^([A-ZÀ-ÞŌ]\w+(?: \d)?)['’]s "
)
_NOT_A_SUBJECT = re.compile(
    r"(?:jan|febr)uar[yi]|mar(?:ch|et)|april|may|mei|ju[nl][eyi]|august|agustus|\w+[mo]ber|\w+day"
    r"|dlc|rpg|ceo|fps|tv|ai|uk|ip|wib|[pec][sd]?t|developer|publisher|edition|update|vs|[ivx]+-\w+"
)


def hashtags(headline: str, sentences: list[str]) -> list[str]:
    text = " ".join([headline, *sentences])
    platforms = [tag for tag, name in _PLATFORMS.items() if re.search(rf"\b(?:{name})\b", text)]
    subjects = [_tag(name) for name in _subjects(headline, sentences)[:2]]
    return [f"#{tag}" for tag in dict.fromkeys([*subjects, *platforms])]


def _subjects(headline: str, sentences: list[str]) -> list[str]:
    """The headline's names. Title Case hides them, so there the body's spelling decides."""
    title_case = all(is_small_word(word) for word in headline.split() if word.islower())
    body = [sentence for sentence in sentences if bare(sentence) != bare(headline)]
    names = [name for sentence in body for name in _names(sentence)]
    if not title_case:
        # One capitalised word is too little to go on, unless it has a shape of its own.
        names += [name for name in _names(headline) if not re.fullmatch(r"[A-Z][a-z]+", name)]
    names += ["".join(groups) for groups in _PLAIN_NAME.findall(headline)]
    places = {
        name: bare(headline).find(bare(name))
        for name in names
        if bare(name) in bare(headline)
        and 2 < len(_tag(name)) <= LONGEST_TAG
        and not (is_small_word(name) or _PLATFORM.search(name) or _is_half(name, headline))
    }
    whole = [
        name for name in places if not any(name != other and name in other for other in places)
    ]
    return sorted(whole, key=lambda name: (" " not in name, places[name]))


def _is_half(name: str, headline: str) -> bool:
    return " " not in name and bool(
        re.search(rf"{re.escape(name)} (?:&|and|[Oo]n|Vs\.?) [A-Z]", headline)
    )


def _names(sentence: str) -> Iterator[str]:
    for found in _NAME.finditer(sentence):
        # Amazon's God of War has an owner. Baldur's Gate 3 and Assassin's Creed do not.
        name = re.sub(r"^.*['’]s (?=\w+ \w+ \w)", "", found[0])
        words = re.sub(r"\b(?:Season|Chapter|Episode|Act|Patch)\b.*", "", name).split()
        opens_sentence = not re.search(r"[\w,] ['\"‘“]?$", sentence[: found.start()])
        is_subject = re.match(r" (?:has|is) ", sentence[found.end() :])
        if opens_sentence and len(words) == 1 and name[1:].islower() and not is_subject:
            continue  # any word has a capital there
        if words and words[-1].endswith("day"):
            continue  # Black Friday, Easter Monday
        while words and (is_small_word(words[0]) or _NOT_A_SUBJECT.fullmatch(words[0].lower())):
            words.pop(0)
        while words and _NOT_A_SUBJECT.fullmatch(words[-1].lower()):
            words.pop()
        if words and not words[0].isdigit():
            yield " ".join(words)


def _tag(name: str) -> str:
    words = re.findall(r"[^\W_]+", re.sub("['’]", "", name))
    spelled = "".join(word[0].upper() + word[1:] for word in words)
    # People search for #Pokemon, without the accent.
    return "".join(fold(letter).upper() if letter.isupper() else fold(letter) for letter in spelled)
