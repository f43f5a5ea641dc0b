"""A caption may not say the opposite of its source."""

import re
from collections.abc import Iterator
from itertools import takewhile
from typing import NamedTuple

from core.checks.claim import Claim, Ruling
from core.checks.source import Passage
from core.facts.hedges import DENIAL, NEGATOR
from core.facts.reading import FIGURE_WEIGHT, WORD_WEIGHT, Feature, Sentence
from core.facts.terms import Term
from core.facts.words import Mention, spanning
from core.messages import msg

_SHORT_SOURCE = 8  # sentences, all of which speak of the one piece of news
_HEAD = 2  # a negation bears hardest on the first things after it
# "Not yet" agrees with a source that speaks of the future, and "none" governs no verb.
_WEAK_NO = re.compile("belum|yet|not yet|tanpa|without|none|nothing", re.IGNORECASE)
_NO_LONGER = re.compile("(?:tak|tidak|bukan) lagi|no longer", re.IGNORECASE)
_PAUSE = re.compile("[,:] ")
_SUPPOSING = re.compile(
    r"\b(?:sebelum|kalau|jika|jangan|semoga|supaya|agar|khawatir|mungkin|before|if|hope|unless)\b",
    re.IGNORECASE,
)


class Clash(NamedTuple):
    place: Mention
    passage: Passage
    sure: bool


def check_reversals(claim: Claim) -> Iterator[Ruling]:
    if claim.sentence.is_question:
        return
    clashes = [*_opposites(claim), *_negations_lost(claim), *_negations_added(claim)]
    if not clashes:
        return
    place, passage, sure = max(clashes, key=lambda clash: clash.sure)
    words, stated = claim.words(place), passage.sentence.text
    if sure:
        message = msg("“{words}” goes against the source.", words=words)
        yield claim.fault(place, "reversed", message, [passage])
    else:
        message = msg(
            "“{words}” may go against the source, which says: “{sentence}”",
            words=words,
            sentence=stated,
        )
        yield claim.caution(place, "reversed", message)


def _nearest(claim: Claim, share: float) -> list[Passage]:
    best = claim.likeness.most_common(6)
    return [passage for passage, score in best if score >= share * best[0][1]]


def _negated(sentence: Sentence, mention: Mention) -> bool:
    return any(scope.holds(mention) for scope in sentence.negations)


def _asserted(sentence: Sentence, term: Term) -> bool:
    """Not so in "sebelum harganya naik", which is advice."""
    return not _negated(sentence, term) and not _supposed(sentence, term)


def _supposed(sentence: Sentence, words: Mention) -> bool:
    start = max(sentence.clause_of(words).start, words.start - 30)
    return bool(_SUPPOSING.search(sentence.prose, start, words.start))


def _contrasting(sentence: Sentence) -> list[Term]:
    return [
        term
        for term in sentence.terms
        if term.meaning and term.meaning.contrast is not None and not sentence.in_name(term)
    ]


def _opposites(claim: Claim) -> Iterator[Clash]:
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
                    shared = passage.sentence.shares(sentence.weights(sentence.clause_of(term)))
                    yield Clash(term, passage, sure=shared >= WORD_WEIGHT)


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
    weights = claim.sentence.weights(claim.sentence.clause_of(term))
    if _is_short(claim):  # the headline may name what a later sentence speaks of
        return any(key in claim.source.features for key in weights)
    return sentence.shares(weights, sentence.clause_of(other)) >= FIGURE_WEIGHT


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
            if (weighty or direct) and not _says_no(sentence, clause):
                yield Clash(spanning(*denied), passage, sure=weighty or not claim.caption.negates)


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
    retold = _nearest(claim, 0.2 if _is_short(claim) else 0.8)
    if any(p.sentence.negations or DENIAL.search(p.sentence.prose) for p in retold):
        return
    theirs = {term.key for passage in _around(claim) for term in passage.sentence.terms}
    scopes = [
        scope
        for scope in sentence.negations
        if not _WEAK_NO.match(sentence.prose, scope.start) and not _supposed(sentence, scope)
    ]
    scopes += [
        _to_the_next_pause(sentence, term)
        for term in _contrasting(sentence)
        if term.meaning and term.meaning.undoes and term.key not in theirs
        if _asserted(sentence, term)
    ]
    least = 0 if _is_short(claim) else FIGURE_WEIGHT
    nearest = [p for p in _nearest(claim, 0.5) if claim.likeness[p] > least]
    for scope in scopes:
        if clash := _against_the_source(claim, scope, nearest):
            yield clash


def _against_the_source(claim: Claim, scope: Mention, nearest: list[Passage]) -> Clash | None:
    sentence = claim.sentence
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
        return None
    first, passage = next(iter(affirmed.items()))
    direct = first is governed[0] or sum(feature.weight for feature in affirmed) >= FIGURE_WEIGHT
    # Bad news has many wordings: "leaves" may be retold as "tak lagi ada". But "tidak ditunda"
    # is none of them.
    bad_news = not _is_negative(sentence, governed[0]) and any(
        _says_no(each.sentence, each.sentence.whole) for each in _nearest(claim, 0.8)
    )
    sure = direct and not (bad_news or _NO_LONGER.match(sentence.prose, scope.start))
    return Clash(Mention(scope.start, first.end), passage, sure)


def _to_the_next_pause(sentence: Sentence, word: Mention) -> Mention:
    end = sentence.clause_of(word).end
    pause = _PAUSE.search(sentence.prose, word.end, end)
    return Mention(word.start, pause.start() if pause else end)


def _plainly_affirmed(sentence: Sentence, feature: Feature) -> bool:
    clause = sentence.clause_of(feature)
    rest = (Mention(clause.start, feature.start), Mention(feature.end, clause.end))
    return not sentence.is_question and not any(_says_no(sentence, part) for part in rest)
