"""A caption's consoles, systems and shops must be the source's."""

from collections.abc import Iterator

from core.checks.claim import Claim, Ruling
from core.messages import msg

_MAKERS = {"PlayStation": "sony", "Xbox": "microsoft"}


def check_platforms(claim: Claim) -> Iterator[Ruling]:
    source = claim.source
    named = {model for _, system in source.systems for model in system.vouches_for}
    named |= {model for model, maker in _MAKERS.items() if maker in source.words}
    for system in claim.sentence.figures.systems:
        if not named.issuperset(system.models):
            message = msg("The source does not mention {words}.", words=claim.words(system))
            among = (passage for passage, _ in source.systems)
            # "PC" may be fair for a game on Steam Deck, but a console's number is a figure.
            exact = any(map(str.isdigit, claim.words(system)))
            yield claim.fault(system, "unsupported_platform", message, among, exact=exact)
