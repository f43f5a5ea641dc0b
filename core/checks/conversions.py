"""A price in rupiah that no source states must be a right conversion, and say that it is one."""

from decimal import Decimal

from core.checks.claim import Claim, Ruling
from core.facts.amounts import Amount
from core.messages import msg
from core.prices.rupiah import ABOUT, converted, dollars_among, is_conversion

_RANGE_GAP = len(" hingga ")


def check_conversion(claim: Claim, amount: Amount, rate: Decimal) -> Ruling | None:
    if claim.caption.gives_a_rate and amount.value == rate:
        return None
    stated = dollars_among(other for _, other in claim.source.amounts)
    # Beside a dollar price, it must be that price's conversion.
    dollars = dollars_among(claim.sentence.figures.amounts) or stated
    words, language, value = claim.words(amount), claim.sentence.language, Decimal(amount.value)
    if not any(is_conversion(value, each, rate) for each in dollars):
        nearest = min(dollars, key=lambda each: abs(each * rate - value))
        message = msg(
            "The price “{words}” is not in the source. At the saved rate, write “{right}”.",
            words=words,
            right=converted(nearest, rate, language),
        )
        return claim.fault(amount, "unsupported_price", message, exact=True)
    if any(
        other.bound == "about" and (other is amount or 0 <= amount.start - other.end <= _RANGE_GAP)
        for other in claim.sentence.figures.amounts
        if other.currency == amount.currency
    ):
        return None
    message = msg(
        "{words} is converted from dollars. Put “{about}” before it.",
        words=words,
        about=ABOUT[language],
    )
    return claim.fault(amount, "lost_bound", message, exact=True)
