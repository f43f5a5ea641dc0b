"""A caption may not say the opposite of a short source.

A whole article says most things somewhere, and their opposites too, so only a reader can tell.
"""

import re
from collections.abc import Iterator
from itertools import chain, islice, product, takewhile

from core.checks.claim import Claim, Ruling
from core.checks.source import Passage
from core.facts.hedges import DENIAL, NEGATOR
from core.facts.reading import FIGURE_WEIGHT, WORD_WEIGHT, Feature, Sentence
from core.facts.terms import Meaning, Term
from core.facts.words import Mention, spanning
from core.messages import msg

_HEAD = 2  # a negation bears hardest on the first things after it
# "Not yet" agrees with a source about the future, "no longer" with a change, and "bukan X" sets
# one thing against another.
_WEAK_NO = re.compile(
    r"belum|yet|not yet|tanpa|without|none|nothing|bukan|\w+ lagi|no longer", re.IGNORECASE
)
_PAUSE = re.compile("[,:] ")
_SUPPOSING = re.compile(
    r"\b(?:sebelum|kalau|jika|jangan|semoga|supaya|agar|khawatir|mungkin|before|if|hope|unless)\b",
    re.IGNORECASE,
)


Clash = tuple[Mention, Passage]


def check_reversals(claim: Claim) -> Iterator[Ruling]:
    if claim.source.is_short and not claim.sentence.is_question:
        clashes = chain(_opposites(claim), _negations_lost(claim), _negations_added(claim))
        for place, passage in islice(clashes, 1):
            message = msg("“{words}” goes against the source.", words=claim.words(place))
            yield claim.fault(place, "reversed", message, [passage])


def _nearest(claim: Claim, share: float) -> list[Passage]:
    best = claim.likeness.most_common(6)
    return [passage for passage, score in best if score >= share * best[0][1]]


def _negated(sentence: Sentence, mention: Mention) -> bool:
    return any(scope.holds(mention) for scope in sentence.negations)


def _supposed(sentence: Sentence, words: Mention) -> bool:
    """As in "sebelum harganya naik", which is advice."""
    start = max(sentence.clause_of(words).start, words.start - 30)
    return bool(_SUPPOSING.search(sentence.prose, start, words.start))


def _contrasting(sentence: Sentence) -> list[tuple[Term, Meaning]]:
    return [
        (term, term.meaning)
        for term in sentence.terms
        if term.meaning and term.meaning.contrast is not None and not sentence.in_name(term)
    ]


def _asserted_anew(claim: Claim) -> list[tuple[Term, Meaning]]:
    """Words with an opposite that the caption asserts and the source lacks."""
    sentence = claim.sentence
    return [
        (term, meaning)
        for term, meaning in _contrasting(sentence)
        if not (term.key in claim.source.features or _negated(sentence, term))
        if not _supposed(sentence, term)
    ]


def _opposites(claim: Claim) -> Iterator[Clash]:
    """One of a pair, where the source has the other and not this one."""
    sentence = claim.sentence
    negates = any(passage.sentence.negations for passage in _nearest(claim, 0.8))
    for (term, ours), passage in product(_asserted_anew(claim), claim.source.prose):
        if passage.sentence.shares(sentence.weights(sentence.clause_of(term))) < WORD_WEIGHT:
            continue
        for other, theirs in _contrasting(passage.sentence):
            is_ours = other.key in claim.caption.terms or _negated(passage.sentence, other)
            # "Berhenti" may stand for a "will not" that no list of words covers.
            loose = (ours.undoes and negates) or ours.commonplace or theirs.commonplace
            apart = _next_to(sentence, term).isdisjoint(_next_to(passage.sentence, other))
            if ours.contrast == theirs.contrast and not is_ours and not (loose and apart):
                yield term, passage


def _next_to(sentence: Sentence, word: Mention) -> set[str]:
    clause = sentence.features_in(sentence.clause_of(word))
    return {feature.key for feature in [f for f in clause if f.start >= word.end][:2]}


def _says_no(sentence: Sentence, stretch: Mention) -> bool:
    """In any way at all."""
    text = stretch.of(sentence.prose)
    return bool(NEGATOR.search(text) or DENIAL.search(text)) or _is_negative(sentence, stretch)


def _is_negative(sentence: Sentence, stretch: Mention) -> bool:
    return any(t.meaning and t.meaning.negative and stretch.holds(t) for t in sentence.terms)


def _negations_lost(claim: Claim) -> Iterator[Clash]:
    """The caption affirms what the source has only under a "not"."""
    sentence = claim.sentence
    if NEGATOR.search(sentence.prose):
        return
    ours = {feature.key: feature for feature in sentence.features}
    for passage in _nearest(claim, 0.5):
        for scope in passage.sentence.negations:
            governed = _governed(passage.sentence, scope)
            denied = [ours[f.key] for f in governed if f.key in ours and _always_negated(claim, f)]
            if not denied or denied[0].key not in [head.key for head in governed[:_HEAD]]:
                continue
            clause = sentence.clause_of(denied[0])
            shared = passage.sentence.shares(sentence.weights(), passage.sentence.clause_of(scope))
            weighty = sum(feature.weight for feature in denied) >= FIGURE_WEIGHT
            direct = denied[0].key == governed[0].key and shared >= FIGURE_WEIGHT
            sure = weighty or (direct and not claim.caption.negates)
            if sure and not _says_no(sentence, clause):
                yield spanning(*denied), passage


def _governed(sentence: Sentence, negation: Mention) -> list[Feature]:
    return [f for f in sentence.features_in(negation) if f.start > negation.start]


def _always_negated(claim: Claim, feature: Feature) -> bool:
    return all(
        _negated(passage.sentence, other) or passage.sentence.is_question
        for passage, other in claim.source.features[feature.key]
        if claim.is_near(passage)
    )


def _negations_added(claim: Claim) -> Iterator[Clash]:
    """The caption puts a "not" or a "cancelled" before what the source plainly affirms."""
    sentence = claim.sentence
    if any(p.sentence.negations or DENIAL.search(p.sentence.prose) for p in _nearest(claim, 0.2)):
        return
    undoing = [_to_the_next_pause(sentence, t) for t, m in _asserted_anew(claim) if m.undoes]
    for scope in (*sentence.negations, *undoing):
        if not _WEAK_NO.match(sentence.prose, scope.start) and not _supposed(sentence, scope):
            yield from _against_the_source(claim, scope)


def _against_the_source(claim: Claim, scope: Mention) -> Iterator[Clash]:
    sentence, nearest = claim.sentence, _nearest(claim, 0.5)
    governed = _governed(sentence, scope)
    if not NEGATOR.match(sentence.prose, scope.start):
        # In "penantian berakhir 24 Agustus" the date is not what ends.
        figures = {figure.start for figure in (*sentence.figures.days, *sentence.figures.amounts)}
        governed = list(takewhile(lambda feature: feature.start not in figures, governed[:_HEAD]))
    affirmed = {
        feature: passage
        for feature in governed
        for passage, other in claim.source.features.get(feature.key, ())
        if passage in nearest and _plainly_affirmed(passage.sentence, other)
    }
    if affirmed.keys().isdisjoint(governed[:_HEAD]):
        return
    first, passage = next(iter(affirmed.items()))
    direct = first is governed[0] or sum(feature.weight for feature in affirmed) >= FIGURE_WEIGHT
    # Bad news has many wordings: "leaves" may be retold as "tak ada". But "tidak ditunda" is
    # none of them.
    bad_news = any(_says_no(each.sentence, each.sentence.whole) for each in _nearest(claim, 0.8))
    if direct and (_is_negative(sentence, governed[0]) or not bad_news):
        yield Mention(scope.start, first.end), passage


def _to_the_next_pause(sentence: Sentence, word: Mention) -> Mention:
    end = sentence.clause_of(word).end
    pause = _PAUSE.search(sentence.prose, word.end, end)
    return Mention(word.start, pause.start() if pause else end)


def _plainly_affirmed(sentence: Sentence, feature: Feature) -> bool:
    clause = sentence.clause_of(feature)
    rest = (Mention(clause.start, feature.start), Mention(feature.end, clause.end))
    return not sentence.is_question and not any(_says_no(sentence, part) for part in rest)
