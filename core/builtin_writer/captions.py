"""Assembles a caption from a brief's sentences."""

import re
from collections.abc import Callable
from functools import lru_cache

from core.builtin_writer.layout import Layout
from core.builtin_writer.promises import is_item, promised_sentence
from core.builtin_writer.prose import closed, leans_on_the_last, speaks_for_its_author
from core.contracts.base import Platform, Status
from core.contracts.captions import CaptionRequest
from core.contracts.checks import Check
from core.facts.dates import Day
from core.facts.hedges import is_denial, is_hearsay
from core.facts.reading import FIGURE_WEIGHT, day_key, read
from core.facts.words import language_of, stems
from core.messages import Message, msg
from core.platforms.table import RULES

_LONGEST_HOOK = 240
_SHARES = (1, 0.7, 0.45, 0)  # of the room
# Shares of a headline. Some of its words are always its own.
_BEGUN, _HALF_TOLD, _ALL_TOLD = 0.3, 0.5, 0.65

_SHORTER = re.compile(
    r"short|brief|concise|trim|too long|singkat|pendek|ringkas|kepanjangan|terlalu panjang"
)
_LONGER = re.compile(
    r"longer|more detail|too short|lebih (?:panjang|lengkap|detail)|panjangkan"
    r"|terlalu (?:pendek|singkat)"
)
_TEASES = re.compile(r"\?|\b[Hh]ere(?:['’]s| [Aa]re)\b")


def write_caption(
    platform: Platform, request: CaptionRequest, check: Check, finish: Callable[[str], str] = str
) -> tuple[str, list[Message]]:
    language = language_of(
        " ".join([request.summary, *(each.text for each in request.findings)]), usual="en"
    )
    layout = Layout(platform, request, language)
    sentences = _acceptable(layout, check)
    frame = layout.caption("", [])
    room = RULES[platform].builtin_room(request, len(frame))
    if request.story_room:
        room = request.story_room - len(finish(frame))
    instruction = request.instruction.casefold()
    longer = bool(_LONGER.search(instruction))
    takes = list(map(finish, _takes(layout, sentences, 2 * room if longer else room)))

    notes = [
        msg(
            "The built-in writer made this from the source's own sentences, in the source's "
            "language. Connect a model in Settings to have it retold in your voice."
        )
    ]
    previous = request.previous
    if longer:
        wanted = [take for take in takes if len(take) > len(previous)]
    elif _SHORTER.search(instruction):
        wanted = [take for take in takes if len(take) < 0.85 * len(previous or takes[0])]
    else:
        if instruction:
            notes.append(msg('The built-in writer understands only "shorter" and "longer".'))
        after = takes.index(previous) + 1 if previous in takes else 0
        wanted = [take for take in takes[after:] + takes[:after] if take != previous]
    clean = next((take for take in wanted if not check(take).errors), None)
    if clean is None and previous:
        notes.append(msg("The source's sentences allow no other caption of that kind."))
    return clean or (previous if previous in takes else takes[0]), notes


def _acceptable(layout: Layout, check: Check) -> list[str]:
    """The findings, less those with a phrase that the outlet bans or the checks dislike."""
    texts = (each.text.strip() for each in layout.request.findings)
    sentences = [text if is_item(text) else closed(text) for text in texts]
    result = check(layout.caption(closed(layout.request.summary), sentences))
    disliked = [
        finding.words.casefold()
        for finding in result.findings
        if finding.code in ("filler", "banned_phrase")
    ]
    kept: list[str] = []
    for before, sentence in zip(["", *sentences], sentences, strict=False):
        orphaned = leans_on_the_last(sentence) and before and before not in kept
        unwanted = orphaned or any(words in sentence.casefold() for words in disliked)
        if is_denial(sentence) or not unwanted:
            kept.append(sentence)
    return kept


def _takes(layout: Layout, sentences: list[str], room: int) -> list[str]:
    """Every caption worth offering, best first: each hook at full length, then shorter ones."""
    items = [each for each in sentences if is_item(each)]
    prose = [each for each in sentences if each not in items]
    promised = None if items else promised_sentence(layout.request.summary, prose)

    def take(hook: str, room: int) -> str:
        listed = _first_items(items, room)
        room -= len("\n".join(listed))
        price = layout.store_price if len(layout.store_price) + len(promised or "") <= room else ""
        skips = not layout.request.story_room
        details = _details(hook, prose, room - len(price), promised, skips=skips)
        return layout.caption(hook, [*details, *listed], price)

    hooks = _hooks(layout, prose)
    takes = [take(hook, int(room * share) - len(hook)) for share in _SHARES for hook in hooks]
    return sorted(dict.fromkeys(takes), key=lambda take: (promised or "") not in take)


def _first_items(items: list[str], room: int) -> list[str]:
    return [item for count, item in enumerate(items, 1) if len("\n".join(items[:count])) <= room]


def _hooks(layout: Layout, sentences: list[str]) -> list[str]:
    """The headline, and any sentence that tells the same news, best first."""
    headline = closed(layout.request.summary.strip())
    # Above a story that tells all of it, the headline would only say the same thing twice.
    redundant = _share_told(headline, sentences[:3]) >= _ALL_TOLD
    needed = _BEGUN if redundant or _is_chatty(headline) else _HALF_TOLD
    ledes = [each for each in sentences[:3] if _can_open(each, headline, layout, needed)]
    # A lede may set out from the old rumour, or come to the headline's "not" only later.
    agreeing = [lede for lede in ledes if _reservations(lede) == _reservations(headline)]
    first = sentences[:1] if redundant and sentences[0] in agreeing else []
    return sorted(
        dict.fromkeys([*first, headline, *ledes]),
        key=lambda hook: (
            layout.request.status is Status.DENIED and not is_denial(hook),
            _is_chatty(hook),
        ),
    )


def _is_chatty(hook: str) -> bool:
    return speaks_for_its_author(hook) or bool(_TEASES.search(hook))


@lru_cache(maxsize=64)
def _reservations(text: str) -> set[str]:
    negates = any(sentence.negations for sentence in read(text))
    return {kind for kind, has in (("hearsay", is_hearsay(text)), ("negation", negates)) if has}


def _can_open(sentence: str, headline: str, layout: Layout, share: float) -> bool:
    opening = layout.opening(sentence)
    names = " ".join(name.of(each.text) for each in read(sentence) for name in each.names)
    return (
        len(opening) <= _LONGEST_HOOK
        and layout.request.game.casefold() in sentence.casefold()
        and not leans_on_the_last(sentence)
        and ": “" not in sentence  # a quotation needs its story told first
        and not stems(names).isdisjoint(stems(headline))
        and (is_hearsay(sentence) or not is_hearsay(headline))
        and _share_told(headline, [opening[: RULES[layout.platform].opening]]) >= share
    )


def _share_told(headline: str, sentences: list[str]) -> float:
    """How much of the headline they say too. A title counts once, however many words it has."""
    wanted, told = _weights(headline), _weights("\n".join(sentences))
    shared = sum(told.get(key, 0) for key in wanted)
    return shared / (shared + sum(wanted[key] for key in wanted.keys() - told) or 1)


@lru_cache(maxsize=64)
def _weights(text: str) -> dict[str, int]:
    sentences = read(text)
    weights = {key: weight for each in sentences for key, weight in each.weights().items()}
    # "September 16" tells what a headline's "September" does.
    months = (Day(0, 0, month=day.month) for each in sentences for day in each.figures.days)
    return weights | {day_key(month): FIGURE_WEIGHT for month in months if month.month}


def _details(
    hook: str, sentences: list[str], room: int, promised: str | None, *, skips: bool
) -> list[str]:
    """Room is kept for the `promised` sentence, however late it comes.

    `skips` passes over a sentence that is too long. In a round-up's little room, that would leave
    only scraps from far down the article.
    """
    if promised is None or promised == hook or len(promised) > room:
        promised = ""
    room -= len(promised)
    said = stems(hook)
    details: list[str] = []
    last = hook
    for before, sentence in zip([hook, *sentences], sentences, strict=False):
        news = stems(sentence) - said
        retold = len(news) < (4 if _share_told(sentence, [hook]) >= _HALF_TOLD else 2)
        adds = any(map(str.isdigit, news)) or _reservations(sentence) - _reservations(hook)
        repeats = retold and not adds
        orphaned = leans_on_the_last(sentence) and before != last
        vital = is_denial(sentence) and not any(map(is_denial, [hook, *details]))
        if sentence == promised:
            room += len(promised)
        if vital or sentence == promised or not (repeats or orphaned or len(sentence) > room):
            details.append(sentence)
            said |= news
            room -= len(sentence)
            last = sentence
        elif not (skips or repeats):
            room = 0
    return details
