"""A caption's consoles, systems and shops must be the source's."""

from collections.abc import Iterator

from core.checks.claim import Claim, Ruling
from core.checks.source import Passage, Source
from core.messages import msg

_MAKERS = {"PlayStation": "sony", "Xbox": "microsoft"}


def check_platforms(claim: Claim) -> Iterator[Ruling]:
    for system in claim.sentence.figures.systems:
        support = [_naming(claim.source, model) for model in system.models]
        if all(support):
            yield claim.supported(system, support[0])
        else:
            message = msg("The source does not mention {words}.", words=claim.words(system))
            yield claim.fault(system, "unsupported_platform", message)


def _naming(source: Source, model: str) -> list[Passage]:
    passages = [passage for passage, system in source.systems if model in system.vouches_for]
    return passages or source.words.get(_MAKERS.get(model, ""), [])
