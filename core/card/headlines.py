"""A card's words without a model: a whole statement from the caption or the title, never cut."""

import re
from collections.abc import Callable, Iterator
from contextlib import suppress

from core.card.lettering import lettered, set_headline
from core.contracts.base import Language
from core.contracts.checks import CheckResult
from core.facts.hedges import DENIAL, NEGATOR, SOFTENERS, Doubt, find_clauses, find_hedges
from core.facts.status import status_of
from core.messages import WartaError
from core.sentences import split_sentences

Check = Callable[[str], CheckResult]

_COMFORTABLE_SIZE = 72
_SHORTEST_CLAUSE = 5  # words
_SHORTEST_SENTENCE = 3

_STATUS_PREFIX = re.compile(r"^(?:RUMOU?R|REPORT|LAPORAN|DENIED|DIBANTAH): +", re.IGNORECASE)
_CLAUSE_BREAK = re.compile(
    r"(?P<aside>, (?=which |where |with |yang |dengan |[a-z]{3,}ing ))"
    r"|, (?=and |as |so |plus |dan |sekaligus |sehingga )|; | [–—-] |(?<=\w)—"
    r"|,? (?=after |ahead of |thanks to |because |setelah |usai |karena |berkat )",
    re.IGNORECASE,
)
_LIMIT = re.compile(
    r"\b(?:but|though|although|however|yet|unless|except|only|if|until|false|fake|leak\w*"
    r"|tapi|tetapi|namun|meski\w*|walau\w*|kecuali|hanya|jika|kalau|bocor\w*)\b",
    re.IGNORECASE,
)
_SUBORDINATE = re.compile(
    r"(?:\w+: )?(?:after|as|although|if|when|while|with|despite|according|following|in|on|for|from"
    r"|setelah|usai|meski\w*|jika|kalau|saat|ketika|menurut|dalam|lewat)\b",
    re.IGNORECASE,
)
_DANGLING = re.compile(
    r"\b(?:is|are|was|be|the|an?|and|just|right|soon|shortly|named|(?:hour|day|week|month|year)s?"
    r"|hari|minggu|pekan|bulan|tahun|tepat)$",
    re.IGNORECASE,
)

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


def pick_headline(caption: str, title: str, check: Check) -> str | None:
    """The caption comes first, so that an editor's change to it shows on the card."""
    for text in (caption, title):
        if not (sentences := split_sentences(text)):
            continue
        # A title of two sentences often turns on its second, so it is shortened as one.
        whole = sentences[0] if text is caption else " ".join(sentences)
        if whole.endswith(("…", "...")) or len(whole.split()) < _SHORTEST_SENTENCE:
            continue
        sizes = {form: size for form in _forms(whole) if (size := _size(form))}
        known = _faults(whole, check) if sizes else set()
        for form in sorted(sizes, key=lambda form: sizes[form] < _COMFORTABLE_SIZE):
            if _faults(form, check) <= known:
                return lettered(form)
    return None


def stand_in_headline(caption: str, title: str, originator: str, language: Language) -> str:
    """Claims nothing, and names the subject where a hashtag spells it."""
    subjects = (
        re.search(r"\b" + r"\W{0,2}".join(tag) + r"\b", title, re.IGNORECASE)
        for tag in re.findall(r"#(\w{3,40})", caption)[:1]
    )
    lines = [_LATEST_ON[language].format(subject[0]) for subject in subjects if subject]
    if originator:
        lines.append(_LATEST_FROM[language].format(originator))
    return next(filter(_size, lines), _LATEST[language])


def pick_category(headline: str, language: Language) -> str:
    for indonesian, english, signs in _CATEGORIES:
        if re.search(rf"\b(?:{signs})\b", headline.removeprefix("UPDATE:"), re.IGNORECASE):
            return indonesian if language == "id" else english
    return _NEWS[language]


def describe(headline: str, language: Language) -> str:
    return _ALT_TEXT[language].format(headline)


def _forms(sentence: str) -> Iterator[str]:
    """The sentence, then its leading clauses from the longest."""
    sentence = re.sub(r"(?: +#\w+)+$", "", sentence).removesuffix(".")
    breaks = reversed(list(_CLAUSE_BREAK.finditer(sentence)))
    for form in (sentence, *(sentence[: cut.start()] for cut in breaks if _can_end(sentence, cut))):
        # The badge says it already, but the prefix stays where it is the only hedge.
        if _qualifies(bare := _STATUS_PREFIX.sub("", form)) and status_of(bare) == status_of(form):
            yield bare
        yield form


def _can_end(sentence: str, cut: re.Match[str]) -> bool:
    head, tail = sentence[: cut.start()], sentence[cut.end() :]
    inside_a_list = "," in " ".join(head.split()[-4:])
    inside_an_aside = (cut["aside"] and "," in tail) or any(
        dash in cut[0] and dash in tail + head for dash in "–—"
    )
    return not (
        len(head.split()) < _SHORTEST_CLAUSE
        or inside_a_list
        or inside_an_aside
        or _leaves_open(head)
        or _qualifies(tail)
        or _DANGLING.search(head)
        or tail.endswith("?")
        or (_SUBORDINATE.match(head) and "," not in head)
    )


def _qualifies(text: str) -> bool:
    """Whether the words limit, doubt or reverse a statement, rather than only add to it."""
    text = text.replace("’", "'")
    signs = (_LIMIT, DENIAL, NEGATOR, SOFTENERS[Doubt.HEARSAY])
    return any(sign.search(text) for sign in signs) or bool(find_hedges(text, find_clauses(text)))


def _leaves_open(text: str) -> bool:
    """Whether a quotation or a bracket has begun and not ended."""
    opened = len(re.findall(r"""(?:^|\s)["'“‘]|[(\[]""", text))
    return opened > len(re.findall(r"""["'”’](?:$|[\s,.:])|[)\]]""", text))


def _size(headline: str) -> int | None:
    with suppress(WartaError):
        return set_headline(headline).size
    return None


def _faults(headline: str, check: Check) -> set[str]:
    return {finding.key for finding in check(headline).errors if finding.layer == "content"}
