"""Sums up the reports of one story."""

from collections import Counter
from collections.abc import Sequence
from datetime import datetime

import numpy as np

from core.contracts.base import Status
from core.contracts.items import Tier
from core.contracts.stories import Kind, Profile
from core.stories.kind import is_routine, kind_of
from core.stories.news_item import NewsItem, Vectors

FULL_TEXT_CHARS = 1500
OFFICIAL_ODDS = 3


def in_order(reports: Sequence[NewsItem]) -> list[NewsItem]:
    """The one to write from comes first: an editor's, trusted, full, and then the latest."""
    return sorted(
        reports,
        key=lambda report: (
            not (report.pasted or report.edited),
            not report.lede,
            report.raw.tier,
            -min(len(report.raw.content), FULL_TEXT_CHARS),
            -report.id,
        ),
    )


def profile_of(reports: Sequence[NewsItem]) -> Profile:
    ordered = in_order(reports)
    raws = [report.raw for report in ordered]
    outlets, status = _independent(ordered), _status(ordered)
    chances = _kind_chances(reports, len(outlets))
    kind = kind_of(chances)
    return Profile(
        source=raws[0].source,
        url=raws[0].url,
        image_url=next((url for raw in raws for url in raw.image_urls), None),
        outlets=outlets,
        tier=min(raw.tier for raw in raws),
        engagement=sum(raw.engagement for raw in raws),
        kind=Kind.RUMOUR if kind is Kind.NEWS and status is Status.RUMOUR else kind,
        newsiness=round(float(chances[0]), 3),
        status=Status.REPORT if kind is Kind.REVIEW and status is Status.OFFICIAL else status,
        routine=all(is_routine(report.title) for report in reports),
        adult=all(raw.adult for raw in raws),
        pinned=all(raw.pinned for raw in raws),
        pasted=any(report.pasted for report in reports),
    )


def story_time(reports: Sequence[NewsItem]) -> datetime:
    """When its middle report came, so that one straggler does not make old news fresh."""
    pasted = [report.at for report in reports if report.pasted]
    return max(pasted) if pasted else sorted(report.at for report in reports)[len(reports) // 2]


def _kind_chances(reports: Sequence[NewsItem], outlets: int) -> Vectors:
    """What several outlets take up, or a maker announces, is more often news than it sounds."""
    chances: Vectors = np.array([report.kinds for report in reports], np.float32).mean(axis=0)
    chances[0] *= outlets
    if any(report.raw.tier is Tier.OFFICIAL for report in reports):
        chances[0] *= OFFICIAL_ODDS
    chances /= chances.sum()
    return chances


def _independent(reports: Sequence[NewsItem]) -> list[str]:
    """A post that only links to another report, or copies its text, is no second source."""
    addresses = {report.address for report in reports}
    outlets: dict[str, str] = {}
    texts = set()
    for report in reports:
        relayed = report.raw.tier is Tier.COMMUNITY and report.links & addresses
        if not relayed and (report.title, report.lede) not in texts:
            outlets.setdefault(report.outlet, report.raw.outlet)
        texts.add((report.title, report.lede))
    return list(outlets.values()) or [reports[0].raw.outlet]


def _status(reports: Sequence[NewsItem]) -> Status:
    """Ten outlets repeating one leak remain a rumour; the maker's own word outweighs them."""
    official = [report for report in reports if report.raw.tier is Tier.OFFICIAL]
    votes = Counter(report.status for report in official or reports)
    if max(reports, key=lambda report: report.at).status is Status.DENIED:
        return Status.DENIED
    if votes[Status.RUMOUR] * 3 >= votes.total() and votes[Status.RUMOUR] >= votes[Status.OFFICIAL]:
        return Status.RUMOUR
    return max((Status.REPORT, Status.OFFICIAL, Status.DENIED), key=votes.__getitem__)
