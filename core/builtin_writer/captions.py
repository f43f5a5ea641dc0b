"""Assembles a caption from a brief's sentences."""

import re
from collections.abc import Callable
from dataclasses import dataclass

from core.briefing.firmness import is_hearsay
from core.builtin_writer.hashtags import hashtags
from core.builtin_writer.prose import closed, leans_on_the_last, speaks_for_its_author
from core.builtin_writer.wording import (
    LABELS,
    LOCAL_TIME,
    UNCONFIRMED,
    credit_line,
    source_language,
    stems,
)
from core.contracts.base import Language, Platform, Status
from core.contracts.captions import CaptionRequest
from core.contracts.checks import CheckResult
from core.messages import Message, msg

# Characters for the hook and the details. The credit and hashtags come on top.
ROOM = {Platform.X: 680, Platform.INSTAGRAM: 410}
PREMIUM_ROOM = 900
OPENING = {Platform.X: 240, Platform.INSTAGRAM: 125}
HASHTAGS = {Platform.X: 1, Platform.INSTAGRAM: 4}

_SHORTER = re.compile(
    r"short|brief|concise|trim|too long|singkat|pendek|ringkas|kepanjangan|terlalu panjang"
)
_LONGER = re.compile(
    r"longer|more detail|too short|lebih (?:panjang|lengkap|detail)|panjangkan"
    r"|terlalu (?:pendek|singkat)"
)
_TEASES = re.compile(r"\?|\b[Hh]ere(?:['’]s| [Aa]re)\b")
_CLOCK = re.compile(r"\d[.:]\d\d (?P<zone>[A-Z]{3,4})\b")


def write_caption(
    platform: Platform, request: CaptionRequest, check: Callable[[str], CheckResult]
) -> tuple[str, list[Message]]:
    language = source_language(
        " ".join([request.summary, *(each.text for each in request.findings)])
    )
    layout = _Layout(platform, request, language)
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


@dataclass(frozen=True)
class _Layout:
    platform: Platform
    request: CaptionRequest
    language: Language

    def opening(self, hook: str) -> str:
        label = self._label()
        if label:
            hook = re.sub(r"(?i)^(?:rumou?r|report|laporan|leak|bocoran): ", "", hook)
        if self.request.follow_up:
            return "UPDATE: " + label + re.sub(r"(?i)^update: ", "", hook)
        return label + hook

    def _label(self) -> str:
        request = self.request
        texts = [request.summary, *(each.text for each in request.findings)]
        if request.status is Status.REPORT and not any(map(is_hearsay, texts)):
            return ""  # plain news from the press: the credit says whose
        return LABELS[self.language].get(request.status, "")

    def caption(self, hook: str, details: list[str]) -> str:
        request = self.request
        paragraphs = [self._with_local_times(self.opening(hook))]
        for place, sentence in enumerate(map(self._with_local_times, details)):
            if place and (leans_on_the_last(sentence) or len(paragraphs[-1] + sentence) < 200):
                paragraphs[-1] += f" {sentence}"
            else:
                paragraphs.append(sentence)
        body = "\n\n".join(paragraphs)
        if request.status is Status.RUMOUR:
            body += f"\n\n{UNCONFIRMED[self.language]}"
        tags = hashtags(request.summary, [each.text for each in request.findings])
        if self.platform is Platform.INSTAGRAM:
            tags = [
                *tags[: HASHTAGS[self.platform]],
                "#BeritaGame" if request.voice.language == "id" else "#GamingNews",
            ]
        else:
            tags = tags[: HASHTAGS[self.platform]]
        credit = credit_line(request.originator, request.via, self.language)
        return f"{body}\n\n{credit}\n{' '.join(tags)}".strip()

    def _with_local_times(self, sentence: str) -> str:
        """A data point that code made has the source's words as its claim."""
        times = [
            point.value
            for point in self.request.data_points
            if (clock := _CLOCK.search(point.value))
            and point.claim in sentence
            and clock["zone"] not in sentence
        ]
        return f"{sentence} {LOCAL_TIME[self.language]}: {'; '.join(times)}." if times else sentence


def _acceptable(layout: _Layout, check: Callable[[str], CheckResult]) -> list[str]:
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
        if not orphaned and not any(words in sentence.casefold() for words in disliked):
            kept.append(sentence)
    return kept


def _takes(layout: _Layout, sentences: list[str], room: int) -> list[str]:
    """Every caption worth offering, best first: each hook at full length, then shorter ones."""
    hooks = _hooks(layout, sentences)
    takes = [
        layout.caption(hook, _details(hook, sentences, int(room * share) - len(hook)))
        for share in (1, 0.7, 0.45, 0)
        for hook in hooks
    ]
    return list(dict.fromkeys(takes))


def _hooks(layout: _Layout, sentences: list[str]) -> list[str]:
    """The headline, and any sentence that tells the same news."""
    headline = closed(layout.request.summary.strip())
    subject = stems(headline)
    ledes = [
        sentence
        for sentence in sentences[:3]
        if len(stems(sentence) & subject) >= max(2, 0.4 * len(subject))
        and not leans_on_the_last(sentence)
        and len(layout.opening(sentence)) <= OPENING[Platform.X]
    ]
    return sorted(
        dict.fromkeys([headline, *ledes]),
        key=lambda hook: (
            speaks_for_its_author(hook) or bool(_TEASES.search(hook)),
            len(layout.opening(hook)) > OPENING[layout.platform],
        ),
    )


def _details(hook: str, sentences: list[str], room: int) -> list[str]:
    said, details = stems(hook), []
    last = hook
    for before, sentence in zip([hook, *sentences], sentences, strict=False):
        news = stems(sentence) - said
        repeats = len(news) < 2 and not any(word.isdigit() for word in news)
        orphaned = leans_on_the_last(sentence) and before != last
        if not (repeats or orphaned or len(sentence) > room):
            details.append(sentence)
            said |= news
            room -= len(sentence)
            last = sentence
    return details
