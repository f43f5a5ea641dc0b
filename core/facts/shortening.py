"""Shorter forms of a statement that are still whole and still true."""

import re
from collections.abc import Iterator

from core.facts.hedges import DENIAL, NEGATOR, SOFTENERS, Doubt, find_hedges
from core.facts.status import status_of
from core.facts.words import QUOTATION, plain

_SHORTEST_CLAUSE = 5  # words

_STATUS_PREFIX = re.compile(r"^(?:RUMOU?R|REPORT|LAPORAN|DENIED|DIBANTAH): +", re.IGNORECASE)
_TEASER = re.compile(r"""^["'“‘].+?["'”’](?::| [–—-]) (?=\w)|: ["'“‘][^:]+["'”’]$""")
_CLAUSE_BREAK = re.compile(
    r"(?P<aside>, (?=which |where |with |yang |dengan |[a-z]{3,}ing ))"
    r"|(?P<joint>, (?=and |plus |dan ))|, (?=as |so |sekaligus |sehingga )|; | [–—-] |(?<=\w)—"
    r"|(?:,| and) (?=(?:adds|includes|gives|ends|brings|promises|teases|shows|gets|makes) )"
    r"|(?P<detail> (?=about |where |in which ))|,? (?=despite |amid |so (?:that )?\w+ can )"
    r"|(?P<reason>,? (?=(?:after|ahead of|thanks to|because|due to|setelah|usai|karena|berkat) ))",
    re.IGNORECASE,
)
_LIST = re.compile(
    r"(?i)(?:with|dengan|including|featuring|adding|bringing) .*, [^,]*\b(?:and|dan) [^,]+"
)
_LIMIT = re.compile(
    r"\b(?:but|though|although|however|yet|unless|except|only|if|until|false|fake|leak\w*"
    r"|tapi|tetapi|namun|meski\w*|walau\w*|kecuali|hanya|jika|kalau|bocor\w*)\b"
    r"|, (?:insists?|argues?|reckons?|warns?|believes?)\b",
    re.IGNORECASE,
)
# These reach into what follows: "not cancelled because of sales", "the biggest game after Tetris".
_FOCUS = re.compile(
    r"\b(?:only|hanya|cuma)\b|\b(?:most|best|worst|biggest|largest)(?:[ -]\S+){1,2}$", re.IGNORECASE
)
# "X is a fishing game" is whole without its "where you...". "A fishing game where..." is not.
_DEFINITION = re.compile(r" is an? \S+ [^,]+$", re.IGNORECASE)
_SUBORDINATE = re.compile(
    r"(?:\w+: )?(?:after|as|although|if|when|while|with|despite|according|following|in|on|for|from"
    r"|setelah|usai|meski\w*|jika|kalau|saat|ketika|menurut|dalam|lewat)\b",
    re.IGNORECASE,
)
_DANGLING = re.compile(
    r"\b(?:is|are|was|be|the|an?|and|but|because|until|in|of|(?<!after )all|even|just|right"
    r"|soon|shortly|long|partly|mostly|largely|this time|named|go(?:es|ing)?|went|look(?:s|ing)?"
    r"|(?:moment|minute|hour|day|week|month|year)s?|hari|minggu|pekan|bulan|tahun|tepat)$",
    re.IGNORECASE,
)


def shorter_forms(sentence: str) -> Iterator[str]:
    """The sentence, then its leading clauses from the longest."""
    sentence = re.sub(r"(?: +#\w+)+$", "", sentence).removesuffix(".")
    forms = [sentence]
    # A quotation before or after the news only colours it.
    news = _TEASER.sub("", sentence)
    if news != sentence and len(news.split()) >= _SHORTEST_CLAUSE and not _leaves_open(news):
        forms.append(sentence := news[0].upper() + news[1:] if news.split()[0].islower() else news)
    for form in [*forms, *leading_clauses(sentence)]:
        # The badge says it already, but the prefix stays where it is the only hedge.
        if _qualifies(bare := _STATUS_PREFIX.sub("", form)) and status_of(bare) == status_of(form):
            yield bare
        yield form


def leading_clauses(sentence: str) -> list[str]:
    """Those that stay true without the rest, the longest first."""
    breaks = reversed(list(_CLAUSE_BREAK.finditer(sentence)))
    return [sentence[: cut.start()] for cut in breaks if _can_end(sentence, cut)]


def _can_end(sentence: str, cut: re.Match[str]) -> bool:
    head, tail = sentence[: cut.start()], sentence[cut.end() :]
    inside_a_list = cut["joint"] and ", " in re.sub(r"\d, \d", "", head)
    inside_an_aside = (cut["aside"] and "," in tail and not _LIST.fullmatch(tail)) or any(
        dash in cut[0] and dash in tail + head for dash in "–—"
    )
    needs_its_reason = cut["reason"] and (NEGATOR.search(plain(head)) or _FOCUS.search(head))
    return not (
        len(head.split()) < _SHORTEST_CLAUSE
        or inside_a_list
        or inside_an_aside
        or needs_its_reason
        or (cut["detail"] and not _DEFINITION.search(head))
        or QUOTATION.fullmatch(plain(head))  # its speaker is in the tail
        or _leaves_open(head)
        or _qualifies(tail)
        or _DANGLING.search(head)
        or tail.endswith("?")
        or (_SUBORDINATE.match(head) and "," not in head)
    )


def _qualifies(text: str) -> bool:
    """Whether the words limit, doubt or reverse a statement, rather than only add to it."""
    text = plain(text)
    signs = (_LIMIT, DENIAL, NEGATOR, SOFTENERS[Doubt.HEARSAY])
    return any(sign.search(text) for sign in signs) or bool(find_hedges(text))


def _leaves_open(text: str) -> bool:
    """Whether a quotation or a bracket has begun and not ended."""
    opened = len(re.findall(r"""(?:^|\s)["'“‘]|[(\[]""", text))
    return opened > len(re.findall(r"""["'”’](?:$|[\s,.:])|[)\]]""", text))
