"""What a source only suspects, a caption may not state."""

import re
from collections.abc import Iterator

from core.checks.claim import Claim, Ruling
from core.checks.source import Passage
from core.facts.hedges import CERTAINTY, DENIAL, SOFTENERS, Doubt, Hedge
from core.facts.reading import FIGURE_WEIGHT, WORD_WEIGHT, Sentence
from core.facts.words import Mention
from core.messages import msg

_CLEARLY_NEARER = 1.5
# Words that keep one kind of hedge and no other. "Rupanya" is "apparently", but as often "it turns
# out", so it cannot stand for "reportedly".
_KINDS = [
    re.compile(r"\b(?:leak|(?:pem)?bocor)", re.IGNORECASE),
    re.compile(r"\b(?:apparent|seem|appear|looks like|sounds like|rupanya)", re.IGNORECASE),
]


def check_hedges(claim: Claim) -> Iterator[Ruling]:
    sentence = claim.sentence
    if sentence.is_question:
        return
    for clause in sentence.clauses:
        certain = _certainty(sentence, clause)
        for passage, hedge in _governing(claim, clause, eager=bool(certain)):
            if not _kept(claim, clause, passage, hedge, bool(certain)):
                yield claim.fault(
                    clause,
                    "lost_hedge",
                    msg(
                        "The source says “{hedge}”, but the caption states: “{words}”",
                        hedge=hedge.of(passage.sentence.text),
                        words=claim.words(clause),
                    ),
                    [passage],
                )
                break
        else:
            if certain and _nothing_is_certain(claim):
                message = msg(
                    "The caption says “{words}”, but the source confirms nothing.",
                    words=claim.words(certain),
                )
                yield claim.fault(certain, "lost_hedge", message)


def _certainty(sentence: Sentence, clause: Mention) -> Mention | None:
    """A word such as "resmi" that no hedge or negation takes back."""
    doubted = [*sentence.negations, *sentence.hedges, *(h.scope for h in sentence.hedges)]
    for found in CERTAINTY.finditer(sentence.prose, clause.start, clause.end):
        word = Mention(*found.span())
        if not any(stretch.holds(word) for stretch in doubted):
            return word
    return None


def _nothing_is_certain(claim: Claim) -> bool:
    passages = [passage for passage, _ in claim.likeness.most_common(2)]
    hearsay = any(h.doubt is Doubt.HEARSAY for p in passages for h in p.sentence.hedges)
    return hearsay and not any(
        "=announce" in p.sentence.weights() or _certainty(p.sentence, p.sentence.whole)
        for p in claim.likeness
    )


def _governing(claim: Claim, clause: Mention, *, eager: bool) -> Iterator[tuple[Passage, Hedge]]:
    """The source's hedges that bear on what this clause says. Most in an article do not."""
    ours = claim.sentence.weights(clause)
    nearest = claim.source.likeness(ours).most_common(8)
    firm = max((_firm_share(passage, ours) for passage, _ in nearest), default=0)
    # "Resmi" needs little proof against it, and a caption that does hedge needs more.
    needed = FIGURE_WEIGHT * (0.5 if eager else 1.5 if claim.caption.hedged else 1)
    for passage, score in nearest:
        whole_story = _is_the_only_headline(claim, passage) and score >= FIGURE_WEIGHT
        for hedge in passage.sentence.hedges:
            if not hedge.binding or _confirmed(passage, hedge):
                continue
            doubted = passage.sentence.weights(hedge.scope).keys() & ours.keys()
            only_doubted = sum(ours[key] for key in doubted if not claim.source.states_firmly(key))
            if (whole_story and hedge.doubt is Doubt.HEARSAY) or (
                2 * score >= nearest[0][1] and only_doubted >= needed
            ):
                yield passage, hedge
            elif doubted and hedge.doubt is Doubt.HEARSAY:
                share = passage.sentence.shares(ours, passage.sentence.clause_of(hedge))
                if share >= max(needed, firm * (1 if eager else _CLEARLY_NEARER)):
                    yield passage, hedge


def _is_the_only_headline(claim: Claim, passage: Passage) -> bool:
    """Whether this is the headline of the only source, and the caption doubts nothing at all."""
    prose = claim.source.prose
    return (
        passage is prose[0] and passage.document is prose[-1].document and not claim.caption.hedged
    )


def _confirmed(passage: Passage, hedge: Hedge) -> bool:
    """As in "confirms the rumoured sequel"."""
    certain = _certainty(passage.sentence, Mention(max(0, hedge.start - 30), hedge.start))
    return bool(certain) and hedge.of(passage.sentence.prose).lower().startswith("rumo")


def _firm_share(passage: Passage, ours: dict[str, int]) -> int:
    sentence = passage.sentence
    firm = [
        c for c in sentence.clauses if not any(c.holds(h) and h.binding for h in sentence.hedges)
    ]
    keys = {key for clause in firm for key in sentence.weights(clause)}
    return sum(ours.get(key, 0) for key in keys)


def _kept(claim: Claim, clause: Mention, passage: Passage, hedge: Hedge, certain: bool) -> bool:
    sentence = claim.sentence
    words = hedge.of(passage.sentence.prose)
    if not certain and any(kind.search(words) and kind.search(sentence.prose) for kind in _KINDS):
        return True
    if certain and not CERTAINTY.search(passage.sentence.prose):
        # "Resmi dijadwalkan" is still only a plan.
        return _hedged(sentence, clause, hedge.doubt, loosely=hedge.doubt is Doubt.PLAN)
    if _hedged(sentence, sentence.whole, hedge.doubt, loosely=True):
        return True
    # A label covers the whole caption, and one hedge covers the retelling of one sentence.
    return claim.caption.labelled or any(
        _retells(other, passage) and _hedged(other, other.whole, hedge.doubt, loosely=True)
        for other in claim.caption.sentences
    )


def _hedged(sentence: Sentence, stretch: Mention, doubt: Doubt, *, loosely: bool) -> bool:
    if any(
        stretch.holds(hedge) and hedge.doubt >= min(doubt, Doubt.POSSIBLE)
        for hedge in sentence.hedges
    ):
        return True
    patterns = [DENIAL, *(pattern for level, pattern in SOFTENERS.items() if level >= doubt)]
    text = stretch.of(sentence.prose)
    return loosely and any(pattern.search(text) for pattern in patterns)


def _retells(other: Sentence, passage: Passage) -> bool:
    return passage.sentence.shares(other.weights()) >= WORD_WEIGHT
