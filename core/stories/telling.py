"""What one or more reports say, read only as far as a question needs."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from core.facts.reading import Sentence, read
from core.facts.terms import Term
from core.facts.words import Mention
from core.stories.news_item import NewsItem
from core.stories.words import stem, tokens

READ_CHARS = 3000
LEAD_SENTENCES = 3
MOST_REPORTS = 6


@dataclass(frozen=True)
class Text:
    headline: tuple[Sentence, ...]
    body: tuple[Sentence, ...]


class Texts(dict[NewsItem, Text]):
    """Reads each report once, however many it is compared with."""

    def __missing__(self, report: NewsItem) -> Text:
        # Together, since a headline is too short to show its language.
        sentences = read(f"{report.title}\n{report.raw.content[:READ_CHARS]}")
        headline = [replace(s, headline=True) for s in sentences if s.start < len(report.title)]
        self[report] = Text(tuple(headline), sentences[len(headline) :])
        return self[report]

    def telling(self, reports: Sequence[NewsItem]) -> "Telling":
        first = reports[:MOST_REPORTS]
        return Telling(first, [self[report] for report in first])


@dataclass(frozen=True)
class Telling:
    reports: Sequence[NewsItem]
    texts: Sequence[Text]

    @cached_property
    def headlines(self) -> list[Sentence]:
        return [sentence for text in self.texts for sentence in text.headline]

    @cached_property
    def lead(self) -> list[Sentence]:
        """Where the news is: the headlines, and then the opening sentences."""
        opening = (sentence for text in self.texts for sentence in text.body[:LEAD_SENTENCES])
        return [*self.headlines, *opening]

    @cached_property
    def whole(self) -> list[Sentence]:
        return [*self.headlines, *(sentence for text in self.texts for sentence in text.body)]

    @cached_property
    def names(self) -> set[str]:
        return {name for report in self.reports for name in report.words.names}

    def uses(self, words: str) -> bool:
        return any(words.casefold() in sentence.text.casefold() for sentence in self.whole)

    def is_name(self, sentence: Sentence, term: Term) -> bool:
        written = term.of(sentence.prose)
        return written[0].isupper() and any(stem(word) in self.names for word in tokens(written))

    def keys(self, sentences: Iterable[Sentence]) -> set[str]:
        """What these sentences speak of, names aside, in a form that both languages share."""
        return {
            term.key
            for sentence in sentences
            for term in sentence.terms
            if not self.is_name(sentence, term)
        }


def signs(text: str) -> re.Pattern[str]:
    """One or more patterns a line, separated by semicolons."""
    patterns = filter(None, (part.strip() for part in re.split(r"[;\n]", text)))
    return re.compile(rf"\b(?:{'|'.join(patterns)})(?!\w)", re.IGNORECASE)


def is_negated(sentence: Sentence, mention: Mention) -> bool:
    return any(scope.holds(mention) and scope.start < mention.start for scope in sentence.negations)
