"""Picks the sentences of an article that carry its news."""

import re

from core.builtin_writer.promises import promised_sentence
from core.builtin_writer.prose import leans_on_the_last, speaks_for_its_author, whole_sentences
from core.facts.hedges import is_denial
from core.facts.words import QUOTATION, language_of, plain, stems

MAX_FINDINGS = 6
LONGEST_SENTENCE = 300
# News is written most important first. Further down come background and related stories.
SENTENCES_READ = 16

_HARD_FACT = re.compile(r"\d|\b(?:PC|PlayStation|Xbox|Switch|Steam|Android|iOS|free|gratis)\b")
_NEWS_VERB = re.compile(
    r"\b(?:announc|confirm|reveal|launch|releas|delay|den[iy]|report|says?\b|said|will\b"
    r"|according|costs?\b|mengumumkan|rilis|membantah|menurut)",
    re.IGNORECASE,
)
_FINITE_VERB = re.compile(
    r" (?:is|are|was|were|has|have|had|will|won't|can|could|may)\b|[A-Z\d]\w* [a-z]+(?:s|ed)\b"
    r"|^The \w+ [a-z]+(?:s|ed) |^[A-Z]\w+ed |[$€£]\d"
)
_IN_EVERY_STORY = stems("game games gaming player developer")
_NAME = re.compile(r"\s[\"“']?[A-Z]")


def key_sentences(headline: str, text: str, *, first_hand: bool = False) -> list[str]:
    """In the article's order. One that leans on the sentence before comes only with it.

    In a `first_hand` text, such as a studio's own post, "we" is news and not a writer's aside.
    """
    subject = stems(headline) - _IN_EVERY_STORY
    sentences = whole_sentences(text)
    promised = promised_sentence(headline, [each for each in sentences if each])
    usable: dict[int, str] = {}
    for place, sentence in enumerate(sentences):
        unread = place >= SENTENCES_READ and sentence != promised
        if not sentence or unread or sentence in usable.values():
            continue
        follows = place - 1 in usable
        aside = speaks_for_its_author(sentence) and not first_hand
        orphaned = leans_on_the_last(sentence) and not follows
        informs = sentence == promised or _informs(sentence, subject, follows)
        if is_denial(sentence) or (informs and not (aside or orphaned)):
            usable[place] = sentence

    chosen: set[int] = set()
    by_worth = sorted(usable, key=lambda place: -_worth(usable[place], subject, place))
    for place in sorted(by_worth, key=lambda place: usable[place] != promised):
        run = {place}
        while leans_on_the_last(usable[min(run)]) and min(run) - 1 in usable:
            run.add(min(run) - 1)
        if len(chosen | run) <= MAX_FINDINGS:
            chosen |= run
    return [usable[place] for place in sorted(chosen)]


def _informs(sentence: str, subject: set[str], follows_news: bool) -> bool:
    if len(sentence) > LONGEST_SENTENCE:
        return False
    if re.fullmatch(r"[\"“'‘][^\"“”]*[\"”'’]\.?", sentence):  # nobody is named as saying it
        return False
    signs = sum(bool(sign.search(sentence)) for sign in (_HARD_FACT, _NEWS_VERB, _NAME))
    signs += bool(stems(sentence) & subject)
    # A short line is usually a teaser, so it must show more.
    words = len(sentence.split())
    if words >= 10:
        return signs >= 1 or (follows_news and not QUOTATION.match(plain(sentence)))
    has_verb = language_of(sentence, usual="en") != "en" or bool(_FINITE_VERB.search(sentence))
    return words >= 3 and signs + (follows_news and words >= 6) >= 2 and has_verb


def _worth(sentence: str, subject: set[str], place: int) -> float:
    return (
        min(len(stems(sentence) & subject), 4)
        + 1.5 * min(len(_HARD_FACT.findall(sentence)), 2)
        + bool(_NEWS_VERB.search(sentence))
        + 10 * is_denial(sentence)
        - 0.4 * place
    )
