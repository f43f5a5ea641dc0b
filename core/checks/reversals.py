"""A caption may not say the opposite of its source."""

import re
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
# "Not yet" agrees with a source that speaks of the future, and "none" governs no verb.
_WEAK_NO = re.compile("belum|yet|not yet|tanpa|without|none|nothing", re.IGNORECASE)
_SUPPOSING = re.compile(
    r"\b(?:sebelum|kalau|jika|jangan|semoga|supaya|agar|khawatir|mungkin|before|if|hope|unless)\b",
    re.IGNORECASE,
)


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


def _asserted(sentence: Sentence, term: Term) -> bool:
    """Not so in "sebelum harganya naik", which is advice."""
    start = max(sentence.clause_of(term).start, term.start - 30)
    return not _negated(sentence, term) and not _SUPPOSING.search(sentence.prose, start, term.start)


def _contrasting(sentence: Sentence) -> list[Term]:
    return [
        term
        for term in sentence.terms
        if term.meaning and term.meaning.contrast is not None and not sentence.in_name(term)
    ]


def _opposites(claim: Claim) -> Iterator[tuple[Mention, Passage]]:
    """One of a pair, where the source has the other and not this one."""
    sentence = claim.sentence
    theirs = {term.key for passage in _around(claim) for term in passage.sentence.terms}
    for term in _contrasting(sentence):
        if term.key in theirs or not _asserted(sentence, term):
            continue
        for passage in _around(claim) if _is_short(claim) else _nearest(claim, 0.8):
            for other in _contrasting(passage.sentence):
                if other.key not in claim.caption.terms and _exclude(
                    claim, term, passage.sentence, other
                ):
                    yield term, passage


def _is_short(claim: Claim) -> bool:
    return len(claim.source.prose) <= _SHORT_SOURCE


def _around(claim: Claim) -> list[Passage]:
    return claim.source.prose if _is_short(claim) else _nearest(claim, 0.4)


def _exclude(claim: Claim, term: Term, sentence: Sentence, other: Term) -> bool:
    ours, theirs = term.meaning, other.meaning
    if not ours or not theirs or ours.contrast != theirs.contrast or _negated(sentence, other):
        return False
    # "Berhenti" may stand for a "will not" that no list of words covers.
    may_negate = ours.undoes and any(p.sentence.negations for p in _nearest(claim, 0.8))
    if may_negate or ours.commonplace or theirs.commonplace:
        return not _next_to(claim.sentence, term).isdisjoint(_next_to(sentence, other))
    clause = claim.sentence.clause_of(term)
    if _is_short(claim):  # the headline may name what a later sentence speaks of
        return any(f.key in claim.source.features for f in features_in(claim.sentence, clause))
    return _shared(claim, clause, sentence, sentence.clause_of(other)) >= _ENOUGH


def _next_to(sentence: Sentence, word: Mention) -> set[str]:
    clause = features_in(sentence, sentence.clause_of(word))
    return {feature.key for feature in [f for f in clause if f.start >= word.end][:2]}


def _shared(claim: Claim, ours: Mention, sentence: Sentence, theirs: Mention) -> float:
    keys = weights(features_in(sentence, theirs))
    return sum(w for key, w in weights(features_in(claim.sentence, ours)).items() if key in keys)


def _says_no(sentence: Sentence, stretch: Mention) -> bool:
    """In any way at all."""
    text = stretch.of(sentence.prose)
    negative = (t for t in sentence.terms if t.meaning and t.meaning.negative and stretch.holds(t))
    return bool(NEGATOR.search(text) or DENIAL.search(text) or any(negative))


def _negations_lost(claim: Claim) -> Iterator[tuple[Mention, Passage]]:
    """The caption affirms what the source has only under a "not"."""
    sentence = claim.sentence
    if NEGATOR.search(sentence.prose):
        return
    ours = {feature.key: feature for feature in sentence.features}
    for passage in _nearest(claim, 0.5):
        for scope in passage.sentence.negations:
            governed = _governed(passage.sentence, scope)
            denied = [ours[f.key] for f in governed if f.key in ours and _always_negated(claim, f)]
            if not denied or denied[0].key not in weights(governed[:_HEAD]):
                continue
            clause = sentence.clause_of(denied[0])
            shared = _shared(
                claim, sentence.whole, passage.sentence, passage.sentence.clause_of(scope)
            )
            sure = sum(feature.weight for feature in denied) >= _ENOUGH or (
                denied[0].key == governed[0].key and shared >= _ENOUGH
            )
            if sure and not _says_no(sentence, clause):
                yield Mention(min(f.start for f in denied), max(f.end for f in denied)), passage


def _governed(sentence: Sentence, negation: Mention) -> list[Feature]:
    return [f for f in features_in(sentence, negation) if f.start > negation.start]


def _always_negated(claim: Claim, feature: Feature) -> bool:
    return all(
        _negated(passage.sentence, other) or passage.sentence.is_question
        for passage, other in claim.source.features[feature.key]
        if claim.is_near(passage)
    )


def _negations_added(claim: Claim) -> Iterator[tuple[Mention, Passage]]:
    """The caption puts a "not" or a "cancelled" before what the source plainly affirms."""
    sentence = claim.sentence
    retold = _nearest(claim, 0.2 if _is_short(claim) else 0.8)
    if any(p.sentence.negations or DENIAL.search(p.sentence.prose) for p in retold):
        return
    theirs = {term.key for passage in _around(claim) for term in passage.sentence.terms}
    scopes = [s for s in sentence.negations if not _WEAK_NO.match(sentence.prose, s.start)]
    scopes += [
        Mention(term.start, sentence.clause_of(term).end)
        for term in _contrasting(sentence)
        if term.meaning and term.meaning.undoes and term.key not in theirs
        if _asserted(sentence, term)
    ]
    least = 0 if _is_short(claim) else 100 * _ENOUGH
    nearest = [p for p in _nearest(claim, 0.5) if claim.likeness[p] > least]
    for scope in scopes:
        # In "penantian berakhir 24 Agustus" the date is not what ends.
        figures = {figure.start for figure in (*sentence.figures.days, *sentence.figures.amounts)}
        for feature in _governed(sentence, scope)[:_HEAD]:
            if feature.start in figures and not NEGATOR.match(sentence.prose, scope.start):
                break
            for passage, other in claim.source.features.get(feature.key, ()):
                if passage in nearest and _plainly_affirmed(passage.sentence, other):
                    yield Mention(scope.start, feature.end), passage


def _plainly_affirmed(sentence: Sentence, feature: Feature) -> bool:
    clause = sentence.clause_of(feature)
    rest = (Mention(clause.start, feature.start), Mention(feature.end, clause.end))
    return not sentence.is_question and not any(_says_no(sentence, part) for part in rest)
