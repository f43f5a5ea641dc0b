"""A language model's two parts in screening: settling close pairs, and rating the shortlist."""

from collections.abc import Collection, Iterable

from agents.shared.asking import LANGUAGE_NAMES, Fault, ask
from core.contracts.base import Contract
from core.contracts.models import AttemptLog, Writer
from core.contracts.stories import RateRequest, Rating, SettleRequest
from core.messages import msg

NO_LINE = "The outlet has written none."


class Verdict(Contract):
    pair: int
    same: bool


class Verdicts(Contract):
    """Whether each pair of reports is one story."""

    verdicts: list[Verdict]


class Ratings(Contract):
    """One rating for each story of the shortlist."""

    ratings: list[Rating]


def run(request: RateRequest, writer: Writer, on_attempt: AttemptLog) -> list[Rating]:
    """A story that the model passes over gets no rating."""
    stories = [{"story": number, **dict(blurb)} for number, blurb in request.stories.items()]
    answer = ask(
        writer,
        on_attempt,
        agent="screening",
        reply=Ratings,
        material={"stories": stories},
        variables={
            "editorial_line": request.editorial_line.strip() or NO_LINE,
            "language": LANGUAGE_NAMES[request.language],
        },
        overrides=request.prompts,
        review=lambda reply: _left_out(request.stories, (each.story for each in reply.ratings)),
        max_tokens=2000 + 200 * len(stories),
    )
    return [rating for rating in answer.value.ratings if rating.story in request.stories]


def settle(request: SettleRequest, writer: Writer, on_attempt: AttemptLog) -> dict[int, bool]:
    """By each pair's place in the request."""
    places = range(len(request.pairs))
    pairs = [{"pair": place, "a": a, "b": b} for place, (a, b) in enumerate(request.pairs)]
    answer = ask(
        writer,
        on_attempt,
        agent="screening",
        prompt="screening_pairs",
        reply=Verdicts,
        material={"pairs": pairs},
        variables={},
        overrides=request.prompts,
        review=lambda reply: _left_out(places, (each.pair for each in reply.verdicts)),
    )
    return {each.pair: each.same for each in answer.value.verdicts if each.pair in places}


def _left_out(asked: Collection[int], answered: Iterable[int]) -> list[Fault]:
    missing = ", ".join(map(str, sorted(set(asked) - set(answered))))
    fault = Fault("content", msg("The reply left out these numbers: {missing}.", missing=missing))
    return [fault] if missing else []
