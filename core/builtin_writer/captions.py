"""Assembles a caption from a brief's sentences."""

import re
from collections.abc import Callable

from core.builtin_writer.layout import Layout
from core.builtin_writer.prose import closed, leans_on_the_last, speaks_for_its_author
from core.contracts.base import Platform, Status
from core.contracts.captions import CaptionRequest
from core.contracts.checks import CheckResult
from core.facts.hedges import is_denial
from core.facts.words import language_of, stems
from core.messages import Message, msg

# Characters for the hook and the details. The credit and hashtags come on top.
ROOM = {Platform.X: 680, Platform.INSTAGRAM: 410}
PREMIUM_ROOM = 900
OPENING = {Platform.X: 240, Platform.INSTAGRAM: 125}

_SHORTER = re.compile(
    r"short|brief|concise|trim|too long|singkat|pendek|ringkas|kepanjangan|terlalu panjang"
)
_LONGER = re.compile(
    r"longer|more detail|too short|lebih (?:panjang|lengkap|detail)|panjangkan"
    r"|terlalu (?:pendek|singkat)"
)
_TEASES = re.compile(r"\?|\b[Hh]ere(?:['’]s| [Aa]re)\b")


def write_caption(
    platform: Platform, request: CaptionRequest, check: Callable[[str], CheckResult]
) -> tuple[str, list[Message]]:
    language = language_of(
        " ".join([request.summary, *(each.text for each in request.findings)]), usual="en"
    )
    layout = Layout(platform, request, language)
    sentences = _acceptable(layout, check)
    room = PREMIUM_ROOM if request.premium and platform is Platform.X else ROOM[platform]
    instruction = request.instruction.casefold()
    longer = bool(_LONGER.search(instruction))
    takes = _takes(layout, sentences, 2 * room if longer else room)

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


def _acceptable(layout: Layout, check: Callable[[str], CheckResult]) -> list[str]:
    """The findings, less those with a phrase that the outlet bans or the checks dislike."""
    sentences = [closed(each.text.strip()) for each in layout.request.findings]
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
    hooks = _hooks(layout, sentences)
    takes = [
        layout.caption(hook, _details(hook, sentences, int(room * share) - len(hook)))
        for share in (1, 0.7, 0.45, 0)
        for hook in hooks
    ]
    return list(dict.fromkeys(takes))


def _hooks(layout: Layout, sentences: list[str]) -> list[str]:
    """The headline, and any sentence that tells the same news."""
    headline = closed(layout.request.summary.strip())
    subject = stems(headline)
    ledes = [
        sentence
        for sentence in sentences[:3]
        if len(stems(sentence) & subject) >= max(2, 0.4 * len(subject))
        and not leans_on_the_last(sentence)
        and ": “" not in sentence  # a quotation needs its story told first
        and len(layout.opening(sentence)) <= OPENING[Platform.X]
    ]
    return sorted(
        dict.fromkeys([headline, *ledes]),
        key=lambda hook: (
            layout.request.status is Status.DENIED and not is_denial(hook),
            speaks_for_its_author(hook) or bool(_TEASES.search(hook)),
            len(layout.opening(hook)) > OPENING[layout.platform],
        ),
    )


def _details(hook: str, sentences: list[str], room: int) -> list[str]:
    said = stems(hook)
    details: list[str] = []
    last = hook
    for before, sentence in zip([hook, *sentences], sentences, strict=False):
        news = stems(sentence) - said
        repeats = len(news) < 2 and not any(word.isdigit() for word in news)
        orphaned = leans_on_the_last(sentence) and before != last
        vital = is_denial(sentence) and not any(map(is_denial, [hook, *details]))
        if vital or not (repeats or orphaned or len(sentence) > room):
            details.append(sentence)
            said |= news
            room -= len(sentence)
            last = sentence
    return details
