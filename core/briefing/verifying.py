"""Turns what a model claims into a brief, keeping only what the articles bear out."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

from pydantic import BaseModel

from core.briefing.data_points import conversions, distinct, points_in, points_worth_adding
from core.briefing.firmness import claim_ceiling, is_no_comment, least_firm, story_ceiling
from core.briefing.quotations import find_quotation, find_words
from core.checks import CheckContext, check_headline
from core.contracts.base import Status
from core.contracts.research import Article, DataPoint, KeyFinding, ResearchBrief, ResearchRequest
from core.facts.words import is_small_word
from core.messages import Message, msg
from core.preferences import Preferences

MAX_FINDINGS = 8
MAX_POINTS = 12
_SHOWN_CHARACTERS = 300


# Each quotation comes before its claim, so that the model writes the claim with it in view.
class ClaimedFinding(BaseModel):
    quote: str
    text: str
    status: Status


class ClaimedPoint(BaseModel):
    quote: str
    claim: str
    value: str
    status: Status


class Claims(BaseModel):
    key_findings: list[ClaimedFinding]
    data_points: list[ClaimedPoint]
    topic_summary: str
    status: Status
    originator: str
    gaps: list[str]


@dataclass(frozen=True)
class Verified:
    brief: ResearchBrief | None  # None: no finding was borne out
    dropped: list[Message]
    lost_its_lead: bool = True


def verify(claims: Claims, articles: Sequence[Article], request: ResearchRequest) -> Verified:
    ceiling = story_ceiling(articles)
    quoted, dropped = [], []
    for claimed in claims.key_findings[:MAX_FINDINGS]:
        if finding := _finding(claimed, articles, ceiling):
            quoted.append(finding)
        else:
            fact = claimed.text[:_SHOWN_CHARACTERS]
            dropped.append(msg("Left out, as its quotation is in no source: {fact}", fact=fact))

    context = _context(articles, points_in(quoted, articles, request), request)
    findings = []
    for finding in quoted:
        if fault := _unsupported(finding.text, context):
            fact = finding.text[:_SHOWN_CHARACTERS]
            dropped.append(msg("Left out: {fact} {fault}", fact=fact, fault=fault))
        else:
            findings.append(finding)
    if not findings:
        return Verified(None, dropped)

    named = [_point(each, articles, request, ceiling) for each in claims.data_points[:MAX_POINTS]]
    added = points_worth_adding(findings, articles, request)
    summary = claims.topic_summary.strip()
    if not summary or _unsupported(summary, context):
        summary = findings[0].text
    lead = next(article for article in articles if article.url == findings[0].source)
    originator = _as_spelled(claims.originator, articles) or lead.outlet
    brief = ResearchBrief(
        topic_summary=summary,
        status=least_firm(claims.status, ceiling),
        key_findings=findings,
        data_points=distinct([*filter(None, named), *added]),
        sources=[lead, *(article for article in articles if article is not lead)],
        originator=originator,
        via=None if originator in {article.outlet for article in articles} else lead.outlet,
        gaps=claims.gaps,
        notes=dropped,
    )
    first = _finding(claims.key_findings[0], articles, ceiling)
    return Verified(brief, dropped, lost_its_lead=first != findings[0])


def _finding(
    claimed: ClaimedFinding, articles: Sequence[Article], story: Status
) -> KeyFinding | None:
    if not (found := find_quotation(claimed.quote, articles)):
        return None
    text = claimed.text.strip() or found.text
    ceiling = (
        Status.OFFICIAL if is_no_comment(text, found.text) else claim_ceiling(found.text, story)
    )
    return KeyFinding(
        text=text,
        quote=found.text,
        source=found.article.url,
        status=least_firm(claimed.status, ceiling),
    )


def _context(
    articles: Sequence[Article], points: list[DataPoint], request: ResearchRequest
) -> CheckContext:
    """The articles and what code made of them, with nothing of the model's."""
    sources = ResearchBrief(
        topic_summary="",
        status=Status.REPORT,
        key_findings=[],
        data_points=distinct(points),
        sources=list(articles),
        originator="",
    )
    preferences = Preferences.model_construct(language=request.language, timezone=request.timezone)
    # A guess would lose a true fact unseen. The caption's check judges what code is unsure of.
    return replace(CheckContext.of_brief(sources, preferences), guesses=False)


def _unsupported(text: str, context: CheckContext) -> Message | None:
    """A true quotation beside an invented price must not make the price a fact."""
    # A name may be translated or shortened.
    errors = [e for e in check_headline(text, context).errors if e.code != "unsupported_name"]
    return next((each.message for each in errors if each.code.startswith("unsupported")), None)


def _point(
    claimed: ClaimedPoint, articles: Sequence[Article], request: ResearchRequest, story: Status
) -> DataPoint | None:
    """The model says what a value means. The value itself is the source's, or code's."""
    found = find_quotation(claimed.quote, articles)
    if not found:
        return None
    value = _value(claimed.value, found.text, found.article, request)
    if value is None:
        return None
    return DataPoint(
        claim=claimed.claim,
        value=value,
        quote=found.text,
        source=found.article.url,
        status=least_firm(claimed.status, claim_ceiling(found.text, story)),
    )


def _value(claimed: str, quote: str, article: Article, request: ResearchRequest) -> str | None:
    """Code's value where that is the whole of it. "From $70 to $50" stays as the source has it."""
    converted = conversions(quote, article, request)
    if claimed in converted.values():
        return claimed
    if not (span := find_words(claimed, quote)):
        return None
    start, end = span
    for words, ours in converted.items():
        first, last = find_words(words, quote) or (0, 0)
        if (
            first < end
            and start < last
            and not re.search(r"\d", quote[start:first] + quote[last:end])
        ):
            # A time near a date may be another event's, so it is added only where it moves the day.
            alone = conversions(quote[start:end], article, request).values()
            return next((day for day in alone if ours.startswith(f"{day} ")), ours)
    glued_unit = re.split(r"[^\w%]", quote[end:], maxsplit=1)[0]  # the "m" of 60m
    return quote[start:end] + glued_unit


def _as_spelled(name: str, articles: Sequence[Article]) -> str | None:
    if len(name) > 60 or is_small_word(name):
        return None
    for article in articles:
        if name.strip().casefold() == article.outlet.casefold():
            return article.outlet
    for article in articles:
        for text in (article.text, article.title):
            if span := find_words(name, text):
                return text[span[0] : span[1]]
    return None
