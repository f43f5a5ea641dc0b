"""A language model's parts in screening: close pairs, later reports and the shortlist."""

from collections.abc import Collection, Iterable

from agents.shared.asking import LANGUAGE_NAMES, Fault, ask
from core.briefing.quotations import find_quotation
from core.contracts.base import Contract
from core.contracts.changes import Judgement, JudgeRequest
from core.contracts.items import Tier
from core.contracts.models import AttemptLog, Writer
from core.contracts.research import Article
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


class Judgements(Contract):
    """How each later report stands to our story."""

    judgements: list[Judgement]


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


def judge(request: JudgeRequest, writer: Writer, on_attempt: AttemptLog) -> list[Judgement]:
    """Only those whose quotation is in the later report, widened to its whole sentences."""
    later = {case: each for one in request.comparisons for case, each in one.later.items()}
    answer = ask(
        writer,
        on_attempt,
        agent="screening",
        prompt="screening_changes",
        reply=Judgements,
        material={"comparisons": request.comparisons},
        variables={},
        overrides=request.prompts,
        max_tokens=2000 + 200 * len(later),
    )
    found = []
    for judgement in answer.value.judgements:
        if report := later.get(judgement.case):
            words = report.model_dump(exclude={"published"})
            article = Article(**words, url="", tier=Tier.PRESS)
            if quotation := find_quotation(judgement.quote, [article]):
                found.append(judgement.model_copy(update={"quote": quotation.text}))
    return found


def _left_out(asked: Collection[int], answered: Iterable[int]) -> list[Fault]:
    missing = ", ".join(map(str, sorted(set(asked) - set(answered))))
    fault = Fault("content", msg("The reply left out these numbers: {missing}.", missing=missing))
    return [fault] if missing else []
