"""A model's word on a statement counts only as far as code can bear it out."""

import re
from collections.abc import Sequence

from core.checks.source import Passage, Source
from core.contracts.checks import Judgement, StatementVerdict
from core.credit import CREDIT
from core.facts.reading import FIGURE_WEIGHT, WORD_WEIGHT, read
from core.facts.words import stems
from core.messages import Message, msg

_FEWEST_WORDS = 3
_RETELLING = 3 * WORD_WEIGHT  # so much in common with a source is no accident


def borne_out(
    statement: str, verdict: StatementVerdict, quotes: Sequence[str], problem: str, source: Source
) -> Judgement:
    found = [_quoted(part, source) for quote in quotes for part in re.split(r"\.\.\.|…", quote)]
    passages = list(dict.fromkeys(passage for each in found for passage in each or ()))
    known = {
        key: weight
        for sentence in read(CREDIT.sub("", statement))
        for key, weight in sentence.weights().items()
        if key in source.features
    }
    if verdict == "supported":
        if not passages or None in found:
            return unjudged(msg("Its quotation is too short, or is not in the source."))
        # Plain words prove nothing here: a paraphrase or a translation may share none.
        hard = sum(weight for weight in known.values() if weight != WORD_WEIGHT)
        if hard >= _RETELLING and not any(each.sentence.shares(known) for each in passages):
            return unjudged(msg("Its quotation is about something else."))
    if verdict == "no_claim" and _states_a_fact(statement, known, source):
        return unjudged(msg("It states a fact, so it needs a verdict with a quotation."))
    if verdict == "contradicted" and not passages:
        verdict = "unsupported"
    return Judgement(
        verdict=verdict,
        quote=" ".join(passage.sentence.text for passage in passages),
        outlet=", ".join(dict.fromkeys(passage.document.outlet for passage in passages)),
        problem=problem.strip() if verdict in ("contradicted", "unsupported") else "",
    )


def unjudged(failure: Message) -> Judgement:
    return Judgement(verdict="unchecked", failure=failure)


def _quoted(quote: str, source: Source) -> list[Passage] | None:
    """The whole sentences, so that no hedge or "not" is trimmed away. None if it is invented."""
    if not stems(quote):
        return []
    passages = source.holding(quote)
    telling = len(quote.split()) >= _FEWEST_WORDS and len(stems(quote)) > 1
    if passages and not telling:  # but a list's item may be as short as a name
        return [p for p in source.prose if stems(p.sentence.text) == stems(quote)][:1]
    return passages or None


def _states_a_fact(statement: str, known: dict[str, int], source: Source) -> bool:
    """A question may name the game, a console or a month, but a figure is a claim anywhere."""
    dated = any(day.day for sentence in read(statement) for day in sentence.figures.days)
    if dated or any(key[0] == "#" and weight == FIGURE_WEIGHT for key, weight in known.items()):
        return True
    return "?" not in statement and max(source.likeness(known).values(), default=0) > _RETELLING
