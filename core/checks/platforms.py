"""A caption's consoles, systems and shops must be the source's."""

from collections.abc import Iterator

from core.checks.claim import Claim, Ruling
from core.messages import msg

_MAKERS = {"PlayStation": "sony", "Xbox": "microsoft"}


def check_platforms(claim: Claim) -> Iterator[Ruling]:
    for system in claim.sentence.figures.systems:
        passages = [p for p, other in claim.source.systems if system.name in other.vouches_for]
        if passages := passages or claim.source.words.get(_MAKERS.get(system.name, ""), []):
            yield claim.supported(system, passages)
        else:
            message = msg("The source does not mention {words}.", words=claim.words(system))
            yield claim.fault(system, "unsupported_platform", message)
