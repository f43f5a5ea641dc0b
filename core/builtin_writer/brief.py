"""A research brief made of one article's own sentences."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

from core.briefing.data_points import distinct, points_in
from core.briefing.firmness import detail_status, least_firm, opening, story_ceiling
from core.builtin_writer.findings import key_sentences
from core.builtin_writer.promises import find_listing
from core.builtin_writer.prose import attributed, whole_headline
from core.contracts.base import Status
from core.contracts.items import Tier
from core.contracts.research import Article, KeyFinding, ResearchBrief, ResearchRequest
from core.facts.hedges import is_denial
from core.facts.status import status_of
from core.messages import WartaError, msg

_NAME = r"((?:The )?[A-Z][\w.&]*\w(?: [A-Z]\w+){0,3})(?![\w'’])"
_REPORTER = re.compile(
    rf"(?:[Aa]ccording to a(?: new)? report (?:from|by)|[Rr]eported by|[Mm]enurut laporan) {_NAME}"
    rf"|{_NAME} (?:reports|reported|is reporting) that"
)


@dataclass(frozen=True)
class _Telling:
    article: Article
    status: Status
    headline: str
    sentences: list[str]
    items: dict[str, str]  # of a list


def write_brief(request: ResearchRequest, articles: Sequence[Article]) -> ResearchBrief:
    """One article leads, because sentences from several would repeat or contradict each other."""
    ceiling = story_ceiling(articles)
    tellings = [each for each in map(_telling, articles) if each.headline or each.sentences]
    if not tellings:
        raise WartaError(
            msg("The sources hold no whole sentence to write from. Paste the article's text.")
        )
    lead = min(
        tellings,
        key=lambda each: (
            least_firm(each.status, ceiling) is not each.status,
            each.article.tier,
            -min(len(each.sentences) + len(each.items), 3),
        ),
    )
    source, outlet = lead.article, lead.article.outlet
    status = ceiling if source.tier is Tier.OFFICIAL else least_firm(lead.status, ceiling)
    texts = {sentence: attributed(sentence, outlet) for sentence in lead.sentences}
    texts |= lead.items
    findings = [
        KeyFinding(text=text, quote=quote, source=source.url, status=detail_status(quote, status))
        for quote, text in texts.items()
    ] or [KeyFinding(text=lead.headline, quote=lead.headline, source=source.url, status=status)]
    reporter = status is not Status.OFFICIAL and _REPORTER.search(" ".join(lead.sentences[:3]))
    originator = (reporter[1] or reporter[2]) if reporter else outlet
    return ResearchBrief(
        topic_summary=lead.headline or findings[0].text,
        status=status,
        key_findings=findings,
        data_points=distinct(points_in(findings, articles, request)),
        sources=[source, *(article for article in articles if article is not source)],
        originator=originator,
        via=None if originator == outlet else outlet,
    )


def _telling(article: Article) -> _Telling:
    sentences_of = partial(key_sentences, article.title, first_hand=article.tier is Tier.OFFICIAL)
    sentences, items = sentences_of(article.text), {}
    if listing := find_listing(article.title, article.text):
        # What stands under an item makes no sense without it.
        sentences = [*sentences_of(listing.introduction), *filter(is_denial, sentences)]
        items = listing.items
    headline = whole_headline(article.title)
    return _Telling(article, status_of(opening(article)), headline, sentences, items)
