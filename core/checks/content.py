"""The content layer: sets each sentence of a caption against the sources."""

import re
from collections.abc import Iterator

from core.checks.claim import Caption, Claim, Verdict
from core.checks.context import CheckContext
from core.checks.doubts import check_hedges
from core.checks.moments import check_moments
from core.checks.naming import QUOTATION, check_names, check_platforms, check_quotations
from core.checks.numbers import check_numbers
from core.checks.reversals import check_reversals
from core.checks.standing import CREDIT, check_brief, check_denial, check_topic
from core.contracts.base import Platform, Status
from core.contracts.checks import Evidence, Finding
from core.facts.hedges import DENIAL
from core.facts.reading import Sentence, read
from core.facts.words import Mention, bare, plain

Results = tuple[list[Finding], list[Evidence]]

_LABEL = re.compile(r"^(?:[A-Z]{4,}: *)+")


def check_content(caption: str, platform: Platform, context: CheckContext) -> Results:
    sentences = read(_without_credit(caption))
    findings, evidence = check_facts(caption, sentences, context)
    brief, source = context.brief, context.source
    if brief:
        denied = brief.status is Status.DENIED
        findings += check_brief(caption, platform, sentences, brief)
    else:
        denied = any(DENIAL.search(passage.sentence.prose) for passage in source.prose[:1])
    findings += [*check_denial(caption, sentences, denied), *check_topic(sentences, source)]
    return findings, evidence


def _without_credit(caption: str) -> str:
    """The credit names outlets, which an article's own text seldom does."""

    def hidden(credit: re.Match[str]) -> str:
        names = read(credit[0])[0].text
        return " " * len(names) + credit[0][len(names) :]

    return CREDIT.sub(hidden, caption)


def check_facts(caption: str, sentences: tuple[Sentence, ...], context: CheckContext) -> Results:
    quotations = list(QUOTATION.finditer(plain(caption)))
    whole = Caption(sentences)
    findings: list[Finding] = []
    evidence: list[Evidence] = []
    for sentence in sentences:
        claim = Claim(sentence, whole, context.source, context.preferences.zone)
        quoted = [
            (
                Mention(found.start() - sentence.start, found.end() - sentence.start),
                found[1] or found[2],
            )
            for found in quotations
            if 0 <= found.start() - sentence.start < len(sentence.text)
        ]
        for verdict in _verdicts(claim, quoted):
            if verdict.finding:
                findings.append(verdict.finding)
            evidence.append(_evidence(verdict, sentence))
    return findings, _apart(evidence)


def _verdicts(claim: Claim, quotations: list[tuple[Mention, str]]) -> Iterator[Verdict]:
    facts = [
        *check_numbers(claim),
        *check_moments(claim),
        *check_platforms(claim),
        *check_names(claim),
        *check_quotations(claim, quotations),
    ]
    # The source's own sentence, word for word, cannot be wrong about the source.
    text = _LABEL.sub("", claim.sentence.prose)
    copied = claim.source.verbatim.get(bare(text))
    if copied and _signs(text) == _signs(copied.sentence.prose):
        yield from (Verdict(verdict.place, copied) for verdict in facts)
    else:
        yield from (*facts, *check_hedges(claim), *check_reversals(claim))


def _signs(text: str) -> list[str]:
    """The marks that change a figure."""
    return re.findall(r"[$£€¥%]|(?<=\d)[.,](?=\d)", text)


def _evidence(verdict: Verdict, sentence: Sentence) -> Evidence:
    support = verdict.support
    return Evidence(
        start=sentence.start + verdict.place.start,
        end=sentence.start + verdict.place.end,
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
