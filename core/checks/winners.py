"""A result may not give the match to the side that lost it."""

import re
from collections.abc import Iterator

from core.checks.claim import Claim, Ruling
from core.contracts.images import Match
from core.messages import msg
from core.slides.matches import results_in

_COLON = re.compile(r"(?<=\d) ?: ?(?=\d)")


def check_winners(claim: Claim) -> Iterator[Ruling]:
    for match in results_in(_COLON.sub("-", claim.sentence.text)):
        stated = claim.source.results
        if any(_same(match, other) for _, other in stated):
            continue
        if against := [passage for passage, other in stated if _same(_reversed(match), other)]:
            place = claim.sentence.whole
            message = msg("“{words}” goes against the source.", words=claim.words(place))
            yield claim.fault(place, "reversed", message, against)


def _reversed(match: Match) -> Match:
    return Match(home=match.away, away=match.home, result=match.result)


def _same(one: Match, other: Match) -> bool:
    """Each side has the same score in both, whichever is named first."""
    return all(
        any(score == theirs and (team <= name or name <= team) for name, theirs in _sides(other))
        for team, score in _sides(one)
    )


def _sides(match: Match) -> list[tuple[set[str], str]]:
    """A team is its words, since a report shortens the name once it has given it."""
    teams = (set(name.casefold().split()) for name in (match.home, match.away))
    return list(zip(teams, match.result.split("-"), strict=True))
