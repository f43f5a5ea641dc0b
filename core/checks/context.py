"""What a caption is checked against."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import date
from decimal import Decimal
from functools import cached_property
from typing import Self, get_args

from core.briefing.planted import without_planted_text
from core.checks.source import Document, Source, source_of
from core.contracts.base import Language
from core.contracts.checks import Judgement
from core.contracts.research import ResearchBrief
from core.preferences import Preferences
from core.prices import official
from core.prices.rupiah import RUPIAH, dollars_among
from core.text.hashing import digest

# A saved text is often wrapped, and a line's end would then cut a date or a hedge in two. A full
# line runs on, unless it is the title or a list's item follows.
_WRAP = re.compile(r"(?<=\S) ?\n(?=[a-z\d$])|(?<=.{50})(?<=[\s\S]{101})\n(?=[^\s*•–-])")


@dataclass(frozen=True)
class CheckContext:
    documents: tuple[Document, ...]
    preferences: Preferences
    brief: ResearchBrief | None = None
    judgements: Mapping[str, Judgement] = field(default_factory=dict)  # by statement
    guesses: bool = True  # False where a model will read the caption next
    format_only: bool = False  # the outlet's own words need no source
    today: date | None = None  # without it, no price may be converted

    @classmethod
    def of_text(cls, source: str, preferences: Preferences) -> Self:
        ours = Document(preferences.outlet_name, given=True)
        return cls((Document(without_planted_text(_WRAP.sub(" ", source))), ours), preferences)

    @classmethod
    def of_brief(cls, brief: ResearchBrief, preferences: Preferences) -> Self:
        outlets = {article.url: article.outlet for article in brief.sources}
        names = [brief.originator, brief.via, preferences.outlet_name, *outlets.values()]
        documents = (
            *(
                Document(f"{article.title}\n\n{article.text}", article.outlet, article.published)
                for article in brief.sources
            ),
            *(
                Document(official.sentence(brief.price, language), official.STORE)
                for language in get_args(Language)
                if brief.price
            ),
            # A value is the source's, or converted by code, or an editor's correction.
            *(Document(point.value, given=True) for point in brief.data_points),
            *(Document(name, name, given=True) for name in dict.fromkeys(names) if name),
        )
        return cls(documents, preferences, brief)

    @property
    def articles(self) -> list[Document]:
        return [document for document in self.documents if not document.given]

    @cached_property
    def rate(self) -> Decimal | None:
        """The exchange rate, where the sources have a dollar price and none in rupiah."""
        if not (rate := self.preferences.rate_on(self.today)):
            return None
        amounts = [amount for _, amount in self.source.amounts]
        has_rupiah = any(amount.currency == RUPIAH for amount in amounts)
        return rate if dollars_among(amounts) and not has_rupiah else None

    @cached_property
    def source_hash(self) -> str:
        """Of all that a model's verdict rests on."""
        return digest(self.articles, self.preferences.timezone, *filter(None, [self.rate]))

    @property
    def source(self) -> Source:
        return source_of(self.documents)
