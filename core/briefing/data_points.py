"""Dates, times, prices and counts as a caption should write them, worked out in code."""

from collections.abc import Sequence
from zoneinfo import ZoneInfo

from core.contracts.research import Article, DataPoint, KeyFinding, ResearchRequest
from core.facts.localise import localise


def conversions(text: str, article: Article, request: ResearchRequest) -> dict[str, str]:
    """The source's words for each value in `text`, and the outlet's."""
    return localise(
        text,
        language=request.language,
        zone=ZoneInfo(request.timezone),
        published=article.published,
    )


def points_in(
    findings: Sequence[KeyFinding], articles: Sequence[Article], request: ResearchRequest
) -> list[DataPoint]:
    by_url = {article.url: article for article in articles}
    return [
        DataPoint(
            claim=words, value=value, quote=each.quote, source=each.source, status=each.status
        )
        for each in findings
        for words, value in conversions(each.quote, by_url[each.source], request).items()
    ]


def distinct(points: Sequence[DataPoint]) -> list[DataPoint]:
    first: dict[str, DataPoint] = {}
    for point in points:
        first.setdefault(point.value, point)
    return list(first.values())
