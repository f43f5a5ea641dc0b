"""What later reports say that ours did not: a denial, a confirmation, a new date or price."""

import re
from collections.abc import Iterator, Sequence

from core.contracts.base import Status
from core.contracts.items import Tier
from core.facts.reading import read
from core.messages import Message, msg
from core.stories.report import Report

READ_CHARS = 4000
_CONFIRMS = re.compile(r"\b(?:confirm|official|announce|resmi|\w*umumkan|\w*konfirmasi)", re.I)
_DELAYS = re.compile(r"\b(?:delay|postpon|push(?:e[sd])? .{0,40}back|\w*tunda|diundur)", re.I)
_CANCELS = re.compile(r"\b(?:cancel|scrapped|\w*batal)", re.I)

Stated = dict[tuple[object, ...], str]  # what a figure means, and how it was written


def changes(ours: Sequence[Report], theirs: Sequence[Report]) -> list[Message]:
    """Empty where they only repeat us."""
    since = min(report.at for report in ours)
    later = [report for report in theirs if report.at >= since]
    known = "\n".join(f"{report.title}.\n{report.raw.content[:READ_CHARS]}" for report in ours)
    one_of_each: dict[str, Message] = {}
    for change in (*denials(ours, theirs), *_turns(ours, known, later), *_figures(known, later)):
        one_of_each.setdefault(change.template, change)
    return list(one_of_each.values())


def denials(ours: Sequence[Report], theirs: Sequence[Report]) -> list[Message]:
    if any(report.status is Status.DENIED for report in ours):
        return []
    return [denial(report) for report in theirs if report.status is Status.DENIED][:1]


def denial(report: Report) -> Message:
    return msg("Denied: {headline}", headline=report.title)


def _turns(ours: Sequence[Report], known: str, later: Sequence[Report]) -> Iterator[Message]:
    unconfirmed = not any(
        report.status is Status.OFFICIAL or report.raw.tier is Tier.OFFICIAL for report in ours
    ) and any(report.status is Status.RUMOUR or report.is_hearsay for report in ours)
    for report in later:
        if report.status is Status.DENIED:
            continue
        official = report.status is Status.OFFICIAL and _CONFIRMS.search(report.gist)
        if unconfirmed and (official or report.raw.tier is Tier.OFFICIAL):
            yield msg("Confirmed: {headline}", headline=report.title)
        if _DELAYS.search(report.title) and not _DELAYS.search(known):
            yield msg("Delayed: {headline}", headline=report.title)
        if _CANCELS.search(report.title) and not _CANCELS.search(known):
            yield msg("Cancelled: {headline}", headline=report.title)


def _figures(known: str, later: Sequence[Report]) -> Iterator[Message]:
    if not later:
        return
    our_dates, our_prices = _stated(known)
    old_date, old_price = (next(iter(each.values()), "") for each in (our_dates, our_prices))
    for report in later:
        headline_dates, headline_prices = _stated(report.title)
        dates, prices = _stated(f"{report.title}.\n{report.lede}")
        if date := _new(our_dates, headline_dates, dates):
            yield (
                msg("New date: {new} (we had {old})", new=date, old=old_date)
                if old_date
                else msg("New date: {new}", new=date)
            )
        if price := _new(our_prices, headline_prices, prices):
            yield (
                msg("New price: {new} (we had {old})", new=price, old=old_price)
                if old_price
                else msg("New price: {new}", new=price)
            )


def _new(ours: Stated, headline: Stated, whole: Stated) -> str | None:
    """Any new figure in a headline counts. Beneath it, only one that takes the place of ours."""

    def unknown(stated: Stated) -> list[str]:
        return [text for key, text in stated.items() if not any(_agree(key, old) for old in ours)]

    replaced = ours and len(unknown(whole)) == len(whole)
    return next(iter(unknown(headline) or (unknown(whole) if replaced else [])), None)


def _agree(a: tuple[object, ...], b: tuple[object, ...]) -> bool:
    """A month alone agrees with any day in it."""
    return all(one == other or None in (one, other) for one, other in zip(a, b, strict=True))


def _stated(text: str) -> tuple[Stated, Stated]:
    dates: Stated = {}
    prices: Stated = {}
    for sentence in read(text):
        for day in sentence.figures.days:
            if day.month:
                dates.setdefault((day.year, day.month, day.day), day.of(sentence.text))
        for amount in sentence.figures.amounts:
            if amount.currency and not isinstance(amount.value, str):
                # Headlines write $29.99 as $30.
                prices.setdefault((round(amount.value),), amount.of(sentence.text))
    return dates, prices
