"""Names and titles: runs of capitalised words, and the other ways to write them."""

import re
from dataclasses import dataclass
from functools import cache

from babel import Locale

from core.contracts.base import Language
from core.facts.terms import lexicon
from core.facts.words import ENGLISH, FUNCTION_WORDS, WORD, Mention, bare, fold

# A colon ends a run: what follows may be a subtitle or a new sentence.
_JOIN = re.compile(r"(?:'s)?(?: |-| & | (?:of|the|of the|in the|and the) )?")
_OPENS = re.compile(r"""(?:^|[:!?"(\[|•—]|(?<!\w)['-])[^\w\0]*$""")
_AFFIXED = re.compile(r"(?:me[mnlr]|pe[mnlr]|ber|ter|di|ke|se)\w{3,}|\w{3,}(?:nya|kan|lah)")
# Spellings that Indonesian words do not have.
_FOREIGN = re.compile(
    r"[qx]|c[^aeiou]|[tswp]h|([bdflmprstz])\1|oo|ee|ou|(?<!r)ea(?![dmknt])|[^aeiouns]y|y$|w[^aeiou]|[aeiou][kmtvz]e$"
    r"|[cvwzj]$|[^aeiou][bdfhklmnprt]$|[^aeiouk]s$|[^n]g$"
)
# What a company, a person or a game is said to do.
_DOES = re.compile(
    r"'s (?!an?\b|the\b|not\b|\w+ing\b)"
    r"| (?:meng(?:umumkan|onfirmasi|ungkap\w*|akui)|me(?:rilis|mbantah|mastikan|nunda)"
    r"|(?:has |have )?(?:announce[sd]|confirm(?:s|ed)|reveal(?:s|ed)|denie[sd]|says|reportedly))\b"
)
_ACTS = re.compile(
    r" (?:(?:juga|sudah|telah|akan|kini|segera|sedang|kembali|masih|baru) )*"
    r"(?:(?:me(?!mang|reka|ski)|di)\w{4,}|rilis|hadir|tayang|dapat|bilang|ternyata|[0-9]|dan [A-Z])"
    r"|: (?:The )?[A-Z]\w+ [A-Z]"
)
# A name may come before these, but so may any noun: "Dompet bakal menipis".
_IS_NEWS = re.compile(r" (?:resmi|kabarnya|dilaporkan|dikabarkan|akhirnya|bakal|baru saja)\b")
_DERIVED = re.compile(r"(?:ke|pe)\w{3,}an|(?:meng|meny|ber|ter)\w{5,}|\w{3,}(?:nya|kan|lah|mu)")
_EPITHET = re.compile(r"\b(?:si|sang) $|^(?:Si|Sang) ")
_PLACES = (
    "us, usa, u s, as, amerika, america, american, united states, amerika serikat",
    "uk, u k, inggris, inggris raya, britania, britania raya, britain, british,"
    " england, english, united kingdom",
    "cina, china, tiongkok, chinese",
    "belanda, netherlands, dutch, holland",
    "eropa, europe, european, eu, ue, uni eropa",
    "korsel, korea, korean, korea selatan",
    "arab saudi, saudi",
)


@dataclass(frozen=True)
class Name(Mention):
    words: tuple[Mention, ...]
    opens: bool  # it starts a sentence, where any word takes a capital


def find_names(text: str) -> list[Name]:
    runs: list[list[Mention]] = []
    for found in WORD.finditer(text):
        if found[0] == found[0].lower():
            continue
        word = Mention(*found.span())
        if runs and _JOIN.fullmatch(text, runs[-1][-1].end, word.start):
            runs[-1].append(word)
        else:
            runs.append([word])
    return [
        Name(run[0].start, run[-1].end, tuple(run), bool(_OPENS.search(_before(text, run[0]))))
        for run in runs
    ]


def _before(text: str, word: Mention) -> str:
    return text[max(0, word.start - 12) : word.start]


def is_title_case(text: str, fewest_words: int) -> bool:
    words = re.findall(r"(?<![\w'-])[^\W\d_]{2,}", text)  # not the "fps" of "60fps"
    small = [word for word in words if word.islower() and word not in FUNCTION_WORDS]
    return len(words) >= fewest_words and not small


def initials(words: list[str]) -> dict[str, range]:
    """Each short form that some of these words may go by, and which words it stands for."""
    forms = {}
    for start in range(len(words)):
        for end in range(start + 2, min(start + 6, len(words)) + 1):
            part = words[start:end]
            forms["".join(word[0] for word in part)] = range(start, end)
            forms["".join(w[0] for w in part if w not in FUNCTION_WORDS)] = range(start, end)
    return {form: span for form, span in forms.items() if len(form) > 1}


@cache
def _common() -> frozenset[str]:
    return FUNCTION_WORDS | frozenset(" ".join(lexicon("common")).split())


def is_common(word: str) -> bool:
    return len(word) < 2 or fold(word).removesuffix("nya") in _common()


@cache
def _companies() -> frozenset[str]:
    return frozenset(bare(name) for line in lexicon("companies") for name in line.split(","))


def is_company(name: str) -> bool:
    return bare(name) in _companies()


def is_surely_a_name(word: str) -> bool:
    """For a word whose first capital proves nothing."""
    return is_company(word) or bool(re.search("[a-z][A-Z]", word))


@cache
def _openers() -> frozenset[str]:
    return frozenset(" ".join(lexicon("openers")).split())


def opens_as_a_name(word: Mention, text: str, language: Language) -> bool:
    """For the first word of a sentence, by its spelling and by what follows it."""
    spelling = fold(word.of(text))
    if {spelling, spelling.removesuffix("s")} & _openers() or spelling.endswith("nya"):
        return False
    if text.startswith((",", "!", "?", "."), word.end):
        return False
    if language == "id" and _FOREIGN.search(spelling):
        following = WORD.search(text, word.end)
        # Two English words in a row are a turn of phrase: "Plot twist".
        phrase = following and following[0].islower() and text[word.end : following.start()] == " "
        return not (following and phrase and _is_english(following[0]))
    if _AFFIXED.fullmatch(spelling) or spelling.endswith(("s", "ing")):
        return False
    return bool(_DOES.match(text, word.end) or _IS_NEWS.match(text, word.end))


def stands_as_a_subject(word: Mention, text: str) -> bool:
    """Whether it does something, alone or with another, or goes on as a title."""
    acts = _ACTS.match(text, word.end) or _IS_NEWS.match(text, word.end)
    return bool(_DOES.match(text, word.end) or (acts and not could_be_indonesian(word.of(text))))


def could_be_indonesian(word: str) -> bool:
    """By its spelling alone, which many names share."""
    return not word.isupper() and not _FOREIGN.search(fold(word))


def is_indonesian(word: str) -> bool:
    """By its affixes, as "Kebebasan" is."""
    return could_be_indonesian(word) and bool(_DERIVED.fullmatch(fold(word)))


def is_a_nickname(name: Name, text: str) -> bool:
    """As in "si Landak Biru"."""
    return bool(_EPITHET.search(_before(text, name)) or _EPITHET.match(name.of(text)))


def _is_english(word: str) -> bool:
    return word in ENGLISH or word == "nya" or bool(_FOREIGN.search(word))


@cache
def other_names() -> dict[str, frozenset[str]]:
    """Companies under their other names, and places and languages in the other language."""
    english, indonesian = Locale("en"), Locale("id")
    groups = [line.split(",") for line in (*lexicon("companies"), *_PLACES)]
    cities = {
        zone: names["city"] for zone, names in indonesian.time_zones.items() if "city" in names
    }
    groups += [[city, zone.rpartition("/")[2]] for zone, city in cities.items()]
    for here, there in (
        (indonesian.territories, english.territories),
        (indonesian.languages, english.languages),
    ):
        groups += [[name, there[code]] for code, name in here.items() if code in there]
    names: dict[str, frozenset[str]] = {}
    for group in groups:
        spellings = frozenset(map(bare, group))
        for spelling in spellings:
            names[spelling] = names.get(spelling, frozenset()) | spellings
    return names
