"""A caption may not say the opposite of its source."""

from collections.abc import Iterator

from core.checks.claim import Claim, Verdict
from core.checks.source import Passage, features_in, weights
from core.facts.hedges import DENIAL, NEGATOR
from core.facts.reading import Feature, Sentence
from core.facts.terms import Term
from core.facts.words import Mention
from core.messages import msg

_SHORT_SOURCE = 8  # sentences, all of which speak of the one piece of news
_ENOUGH = 1.0  # a figure, or two words
_HEAD = 2  # a negation bears hardest on the first things after it


def check_reversals(claim: Claim) -> Iterator[Verdict]:
    if claim.sentence.is_question:
        return
    for place, passage in (*_opposites(claim), *_negations_lost(claim), *_negations_added(claim)):
        message = msg(
            "“{words}” goes against the source, which says: “{sentence}”",
            words=claim.words(place),
            sentence=passage.sentence.text,
        )
        yield claim.fault(place, "reversed", message)
        return


def _nearest(claim: Claim, share: float) -> list[Passage]:
    best = claim.likeness.most_common(6)
    return [passage for passage, score in best if score >= share * best[0][1]]


def _negated(sentence: Sentence, mention: Mention) -> bool:
    return any(scope.holds(mention) for scope in sentence.negations)


def _contrasting(sentence: Sentence) -> list[Term]:
    return [
        term
        for term in sentence.terms
        if term.meaning and term.meaning.contrast is not None and not sentence.in_name(term)
    ]


def _opposites(claim: Claim) -> Iterator[tuple[Mention, Passage]]:
    """One of a pair, where the source has the other and not this one."""
    short = len(claim.source.prose) <= _SHORT_SOURCE
    around = claim.source.prose if short else _nearest(claim, 0.4)
    theirs = {term.key for passage in around for term in passage.sentence.terms}
    ours = {term.key for sentence in claim.caption for term in _contrasting(sentence)}
    for term in _contrasting(claim.sentence):
        if term.key in theirs or _negated(claim.sentence, term):
            continue
        for passage in around if short else _nearest(claim, 0.8):
            for other in _contrasting(passage.sentence):
                if (
                    term.meaning
                    and other.meaning
                    and other.meaning.contrast == term.meaning.contrast
                    and other.key not in ours
                    and not _negated(passage.sentence, other)
                    and (short or _same_neighbours(claim.sentence, term, passage.sentence, other))
                ):
                    yield term, passage


def _same_neighbours(ours: Sentence, term: Term, theirs: Sentence, other: Term) -> bool:
    def neighbours(sentence: Sentence, word: Term) -> dict[str, float]:
        return weights(features_in(sentence, next(c for c in sentence.clauses if c.holds(word))))

    near = neighbours(theirs, other)
    return sum(weight for key, weight in neighbours(ours, term).items() if key in near) >= _ENOUGH


def _is_negative(sentence: Sentence) -> bool:
    """Whether it says no in any way at all."""
    return bool(
        NEGATOR.search(sentence.prose)
        or DENIAL.search(sentence.prose)
        or any(term.meaning and term.meaning.negative for term in sentence.terms)
    )


def _negations_lost(claim: Claim) -> Iterator[tuple[Mention, Passage]]:
    """The caption affirms what the source has only under a "not"."""
    if _is_negative(claim.sentence):
        return
    ours = weights(claim.sentence.features)
    for passage in _nearest(claim, 0.5):
        for scope in passage.sentence.negations:
            governed = features_in(passage.sentence, scope)
            denied = {f.key for f in governed if f.key in ours and _always_negated(claim, f)}
            head = any(feature.key in denied for feature in governed[:_HEAD])
            if head and sum(ours[key] for key in denied) >= _ENOUGH:
                places = [f for f in claim.sentence.features if f.key in denied]
                yield Mention(places[0].start, places[-1].end), passage


def _always_negated(claim: Claim, feature: Feature) -> bool:
    return all(
        _negated(passage.sentence, other) or passage.sentence.is_question
        for passage, other in claim.source.features[feature.key]
        if 2 * claim.likeness[passage] >= max(claim.likeness.values())
    )


def _negations_added(claim: Claim) -> Iterator[tuple[Mention, Passage]]:
    """The caption puts a "not" before what the source plainly affirms."""
    sentence = claim.sentence
    nearest = _nearest(claim, 0.5)
    if any(NEGATOR.search(p.sentence.prose) or DENIAL.search(p.sentence.prose) for p in nearest):
        return
    for scope in sentence.negations:
        # "Not yet" agrees with a source that speaks of the future.
        if (
            scope.of(sentence.prose)
            .lower()
            .startswith(("belum", "yet", "not yet", "tanpa", "without"))
        ):
            continue
        for feature in features_in(sentence, scope)[:_HEAD]:
            for passage, other in claim.source.features.get(feature.key, ()):
                if passage in nearest and _plainly_affirmed(passage.sentence, other):
                    yield Mention(scope.start, feature.end), passage


def _plainly_affirmed(sentence: Sentence, feature: Feature) -> bool:
    return not sentence.is_question and not any(
        term.meaning and term.meaning.negative and term.start != feature.start
        for term in sentence.terms
    )
