"""Dates, times, prices and counts as a caption should write them, worked out in code."""

import re
from collections.abc import Sequence
from zoneinfo import ZoneInfo

from core.contracts.research import Article, DataPoint, KeyFinding, ResearchRequest
from core.facts.amounts import IN_INDONESIAN
from core.facts.localise import localise
from core.facts.reading import read
from core.facts.words import any_of, is_small_word

_BOUND = re.compile(rf"^(?:{any_of([*IN_INDONESIAN, *IN_INDONESIAN.values()])}) ")


def conversions(text: str, article: Article, request: ResearchRequest) -> dict[str, str]:
    """The source's words for each value in `text`, and the outlet's."""
    return localise(
        text,
        language=request.language,
        zone=ZoneInfo(request.timezone),
        published=article.published,
    )


def conversions_for_a_model(article: Article, request: ResearchRequest) -> dict[str, str]:
    """With no "about" or "up to": one price may stand twice in an article, once as an estimate."""
    found = conversions(f"{article.title}\n{article.text}", article, request)
    plain = {words: _BOUND.sub("", ours) for words, ours in found.items()}
    return {words: ours for words, ours in plain.items() if words != ours}


def points_in(
    findings: Sequence[KeyFinding], articles: Sequence[Article], request: ResearchRequest
) -> list[DataPoint]:
    """The values that mean something with nobody to name them: dates, times, prices and counts."""
    by_url = {article.url: article for article in articles}
    return [
        DataPoint(
            claim=_with_its_noun(words, value, each.quote),
            value=value,
            quote=each.quote,
            source=each.source,
            status=each.status,
        )
        for each in findings
        for words, value in conversions(each.quote, by_url[each.source], request).items()
        if not (value.isalpha() or value.endswith("%"))  # a bare month or share tells nothing
    ]


def points_worth_adding(
    findings: Sequence[KeyFinding], articles: Sequence[Article], request: ResearchRequest
) -> list[DataPoint]:
    """A value that needs no converting, and that its finding leaves out, would only be noise."""
    return [
        point
        for finding in findings
        for point in points_in([finding], articles, request)
        if point.value in finding.text or _BOUND.sub("", point.value) not in point.quote
    ]


def _with_its_noun(words: str, value: str, quote: str) -> str:
    """The label of a count is "120,000 people", and not the figure again."""
    figures = read(value)[0].figures
    is_count = any(not amount.currency for amount in figures.amounts)
    following = re.search(rf"{re.escape(words)} ([^\W\d]+)", quote)
    return following[0] if is_count and following and not is_small_word(following[1]) else words


def distinct(points: Sequence[DataPoint]) -> list[DataPoint]:
    first: dict[str, DataPoint] = {}
    for point in points:
        first.setdefault(point.value, point)
    return list(first.values())
