"""What a source only suspects, a caption may not state."""

from collections.abc import Iterator

from core.checks.claim import Claim, Ruling
from core.checks.source import Passage
from core.facts.hedges import CERTAINTY, DENIAL, SOFTENERS, Doubt, Hedge
from core.facts.reading import FIGURE_WEIGHT, WORD_WEIGHT, Sentence
from core.facts.words import Mention
from core.messages import msg


def check_hedges(claim: Claim) -> Iterator[Ruling]:
    for clause in () if claim.sentence.is_question else claim.sentence.clauses:
        certain = bool(_certainty(claim.sentence, clause))
        for passage, hedge in _governing(claim, clause, eager=certain):
            if not _kept(claim, clause, passage, hedge, certain):
                message = msg(
                    "The source says “{hedge}”, but the caption states: “{words}”",
                    hedge=hedge.of(passage.sentence.text),
                    words=claim.words(clause),
                )
                yield claim.fault(clause, "lost_hedge", message, [passage])
                break


def _certainty(sentence: Sentence, clause: Mention) -> Mention | None:
    """A word such as "resmi" that no hedge or negation takes back."""
    doubted = [*sentence.negations, *sentence.hedges, *(h.scope for h in sentence.hedges)]
    for found in CERTAINTY.finditer(sentence.prose, clause.start, clause.end):
        word = Mention(*found.span())
        if not any(stretch.holds(word) for stretch in doubted):
            return word
    return None


def _governing(claim: Claim, clause: Mention, *, eager: bool) -> Iterator[tuple[Passage, Hedge]]:
    """The source's hedges that bear on what this clause says. Most in an article do not."""
    ours = claim.sentence.weights(clause)
    source = claim.source
    nearest = source.likeness(ours).most_common(8)
    # "Resmi" needs little proof against it, and a caption that does hedge needs more.
    needed = FIGURE_WEIGHT * (0.5 if eager else 1.5 if claim.caption.hedged else 1)
    for passage, score in nearest:
        near = score * (2 if source.is_short else 1.5) >= nearest[0][1]
        for hedge in passage.sentence.hedges:
            # A whole article is full of plans, most of which it also tells as news.
            mere_plan = hedge.doubt is Doubt.PLAN and not source.is_short
            if mere_plan or not hedge.binding or _confirmed(passage, hedge):
                continue
            shared = passage.sentence.weights(hedge.scope).keys() & ours.keys()
            doubted = [key for key in shared if not source.states_firmly(key)]
            retold = near and sum(ours[key] for key in doubted) >= needed
            console = any(key.startswith("on ") for key in doubted)
            if retold or (console and hedge.doubt is Doubt.HEARSAY):
                yield passage, hedge


def _confirmed(passage: Passage, hedge: Hedge) -> bool:
    """As in "confirms the rumoured sequel"."""
    certain = _certainty(passage.sentence, Mention(max(0, hedge.start - 30), hedge.start))
    return bool(certain) and hedge.of(passage.sentence.prose).lower().startswith("rumo")


def _kept(claim: Claim, clause: Mention, passage: Passage, hedge: Hedge, certain: bool) -> bool:
    sentence = claim.sentence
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
