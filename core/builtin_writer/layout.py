"""Sets chosen sentences out as a caption, with its label, local times, credit and hashtags."""

import re
from dataclasses import dataclass
from functools import cached_property

from core.builtin_writer.hashtags import hashtags
from core.builtin_writer.local_times import reworded
from core.builtin_writer.promises import is_item
from core.builtin_writer.prose import attributed, leans_on_the_last
from core.contracts.base import Language, Platform, Status
from core.contracts.captions import CaptionRequest
from core.credit import credit_line
from core.facts.hedges import find_clauses, is_denial, is_hearsay
from core.facts.words import plain, stems
from core.platforms.mentions import without_mentions
from core.platforms.table import RULES
from core.prices import official
from core.prices.rupiah import conversions

LABELS: dict[Language, dict[Status, str]] = {
    "en": {Status.RUMOUR: "RUMOR: ", Status.REPORT: "REPORT: ", Status.DENIED: "DENIED: "},
    "id": {Status.RUMOUR: "RUMOR: ", Status.REPORT: "LAPORAN: ", Status.DENIED: "DIBANTAH: "},
}
LOCAL_TIME: dict[Language, str] = {"en": "Local time", "id": "Waktu lokal"}
IN_RUPIAH: dict[Language, str] = {"en": "In rupiah", "id": "Dalam rupiah"}
AND_MORE: dict[Language, str] = {"en": "And more.", "id": "Dan lainnya."}
NEWS_TAG: dict[Language, str] = {"en": "#GamingNews", "id": "#BeritaGame"}
UNCONFIRMED: dict[Language, str] = {
    "en": "This has not been officially confirmed.",
    "id": "Kabar ini belum dikonfirmasi.",
}
_SAYS_UNCONFIRMED = re.compile(r"(?i)(?:\b(?:not|none|belum)|n't) (?:\w+ ){0,4}\w*[ck]onfirm")
_OWN_LABEL = re.compile(r"(?i)^\[?(?:rumou?r|report|laporan|leak|bocoran)[:\]] ")
_OWN_UPDATE = re.compile(r"(?i)^\[?update[:\]] ")
_CLOCK = re.compile(r"\d[.:]\d\d (?P<zone>[A-Z]{3,4})\b")


@dataclass(frozen=True)
class Layout:
    platform: Platform
    request: CaptionRequest
    language: Language

    def opening(self, hook: str) -> str:
        request, label = self.request, self._label(hook)
        if label:
            hook = _OWN_LABEL.sub("", hook)
        if request.follow_up:
            label, hook = f"UPDATE: {label}", _OWN_UPDATE.sub("", hook)
        return label + attributed(hook, request.via or request.originator)

    def _label(self, hook: str) -> str:
        request = self.request
        if request.status is Status.REPORT and not self._is_second_hand:
            return ""  # plain news from the press: the credit says whose
        if request.status is Status.DENIED and is_denial(hook):
            return ""  # it already says who denied what
        return LABELS[self.language].get(request.status, "")

    @cached_property
    def _is_second_hand(self) -> bool:
        """Whether the news itself is hearsay. "It seems to be working", in passing, is not."""
        summary = self.request.summary
        return is_hearsay(summary) or any(
            is_hearsay(clause) and stems(clause) & stems(summary)
            for finding in self.request.findings
            for clause in (each.of(finding.text) for each in find_clauses(finding.text))
        )

    @cached_property
    def _tags(self) -> list[str]:
        request, rules = self.request, RULES[self.platform]
        tags = hashtags(request.summary, [each.text for each in request.findings], request.game)
        general = [NEWS_TAG[self.language]] if rules.takes_news_tag else []
        return tags[: rules.builtin_hashtags] + general

    @cached_property
    def store_price(self) -> str:
        request = self.request
        story = " ".join([request.summary, *(each.text for each in request.findings)])
        wanted = request.game or official.is_about_buying(story)
        return official.sentence(request.price, self.language) if request.price and wanted else ""

    def caption(self, hook: str, details: list[str], price: str = "") -> str:
        request = self.request
        paragraphs = [self._localised(self.opening(hook))]
        for place, sentence in enumerate(map(self._localised, details)):
            if is_item(sentence):
                follows_item = is_item(paragraphs[-1])
                paragraphs.append(f"{paragraphs.pop()}\n{sentence}" if follows_item else sentence)
            elif place and (leans_on_the_last(sentence) or len(paragraphs[-1] + sentence) < 200):
                paragraphs[-1] += f" {sentence}"
            else:
                paragraphs.append(sentence)
        items = sum(is_item(each.text) for each in request.findings)
        if 0 < sum(is_item(each) for each in details) < items:
            paragraphs[-1] += f"\n{AND_MORE[self.language]}"
        body = without_mentions("\n\n".join(filter(None, [*paragraphs, price])))
        if request.status is Status.RUMOUR and not _SAYS_UNCONFIRMED.search(plain(body)):
            body += f"\n\n{UNCONFIRMED[self.language]}"
        credit = credit_line(request.originator, request.via, self.language)
        return f"{body}\n\n{credit}\n{' '.join(self._tags)}".strip()

    def _localised(self, sentence: str) -> str:
        prices = conversions(sentence, self.request.rate, self.language).values()
        sentence = self._with_local_times(sentence)
        return (
            f"{sentence} {IN_RUPIAH[self.language]}: {'; '.join(prices)}." if prices else sentence
        )

    def _with_local_times(self, sentence: str) -> str:
        """A data point that code made has the source's words as its claim."""
        times = [
            reworded(point.value, self.request.voice.language, self.language)
            for point in self.request.data_points
            if (clock := _CLOCK.search(point.value))
            and point.claim in sentence
            and clock["zone"] not in sentence
        ]
        return f"{sentence} {LOCAL_TIME[self.language]}: {'; '.join(times)}." if times else sentence
