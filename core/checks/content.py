"""The content layer: sets each sentence of a caption against the sources."""

import re
from collections.abc import Iterator

from core.checks.claim import Caption, Claim, Ruling
from core.checks.consoles import check_platforms
from core.checks.context import CheckContext
from core.checks.doubts import check_hedges
from core.checks.moments import check_moments
from core.checks.naming import check_names
from core.checks.numbers import check_numbers
from core.checks.quotations import check_quotations
from core.checks.reversals import check_reversals
from core.checks.standing import check_brief, check_denial, check_topic
from core.contracts.base import Platform, Status
from core.contracts.checks import Evidence, Finding
from core.credit import CREDIT
from core.facts.hedges import is_denial
from core.facts.reading import Sentence, read
from core.facts.words import bare

Results = tuple[list[Finding], list[Evidence]]

# A price, or a small word that joins no names, shows that the credit has run on into a claim.
_AFTER_THE_NAMES = re.compile(r"(?<= )(?:(?!(?:via|dan|and|of|the) )[a-z]+ |\S*[$€£¥]|Rp ?\d)")
_LABEL = re.compile(r"^(?:[A-Z]{4,}: *)+")


def check_content(caption: str, platform: Platform, context: CheckContext) -> Results:
    sentences = read(_without_credit(caption))
    findings, evidence = check_facts(caption, sentences, context)
    brief, source = context.brief, context.source
    if brief:
        denied = brief.status is Status.DENIED
        findings += check_brief(caption, platform, sentences, brief)
    else:
        denied = any(is_denial(passage.sentence.prose) for passage in source.prose[:1])
    findings += [*check_denial(caption, sentences, denied), *check_topic(sentences, source)]
    return findings, evidence


def _without_credit(caption: str) -> str:
    """The credit names outlets, which an article's own text seldom does."""

    def hidden(credit: re.Match[str]) -> str:
        names = _AFTER_THE_NAMES.split(read(credit[0])[0].text, maxsplit=1)[0]
        return " " * len(names) + credit[0][len(names) :]

    return CREDIT.sub(hidden, caption)


def check_facts(caption: str, sentences: tuple[Sentence, ...], context: CheckContext) -> Results:
    whole = Caption(caption, sentences)
    findings: list[Finding] = []
    evidence: list[Evidence] = []
    for sentence in sentences:
        claim = Claim(sentence, whole, context.source, context.preferences.zone)
        for ruling in _rulings(claim):
            if ruling.finding:
                findings.append(ruling.finding)
            evidence.append(_evidence(ruling, sentence))
    return findings, _apart(evidence)


def _rulings(claim: Claim) -> Iterator[Ruling]:
    facts = [
        *check_numbers(claim),
        *check_moments(claim),
        *check_platforms(claim),
        *check_names(claim),
        *check_quotations(claim),
    ]
    # The source's own sentence, word for word, cannot be wrong about the source.
    text = _LABEL.sub("", claim.sentence.prose)
    copied = claim.source.verbatim.get(bare(text))
    if copied and _signs(text) == _signs(copied.sentence.prose):
        yield from (Ruling(ruling.place, copied) for ruling in facts)
    else:
        yield from (*facts, *check_hedges(claim), *check_reversals(claim))


def _signs(text: str) -> list[str]:
    """The marks that change a figure."""
    return re.findall(r"[$£€¥%]|(?<=\d)[.,](?=\d)", text)


def _evidence(ruling: Ruling, sentence: Sentence) -> Evidence:
    support = ruling.support
    return Evidence(
        start=sentence.start + ruling.place.start,
        end=sentence.start + ruling.place.end,
        sentence=(support.document.shown or support.sentence.text) if support else None,
        outlet=support.document.outlet if support else "",
    )


def _apart(evidence: list[Evidence]) -> list[Evidence]:
    """A page cannot mark overlapping spans. The narrowest faults win, then the widest facts."""
    taken: set[int] = set()
    kept = []
    for span in sorted(
        evidence, key=lambda e: (1, e.start - e.end) if e.sentence else (0, e.end - e.start)
    ):
        if taken.isdisjoint(places := range(span.start, span.end)):
            taken.update(places)
            kept.append(span)
    return sorted(kept, key=lambda span: span.start)
