"""The content layer: sets each statement of a caption against the sources."""

import re
from collections.abc import Iterator
from textwrap import shorten

from core.card.labels import AI_ART
from core.checks.claim import Caption, Claim, Ruling, content_error
from core.checks.consoles import check_platforms
from core.checks.context import CheckContext
from core.checks.doubts import check_hedges
from core.checks.moments import check_moments
from core.checks.naming import check_names
from core.checks.numbers import check_numbers
from core.checks.quotations import check_quotations
from core.checks.reversals import check_reversals
from core.checks.source import Passage
from core.checks.winners import check_winners
from core.contracts.checks import Finding, Judgement, Statement
from core.credit import CREDIT
from core.facts.hedges import is_denial
from core.facts.reading import Sentence, read
from core.facts.words import bare
from core.messages import msg

# A price, or a small word that joins no names, shows that the credit has run on into a claim.
_AFTER_THE_NAMES = re.compile(r"(?<= )(?:(?!(?:via|dan|and|of|the) )[a-z]+ |\S*[$€£¥]|Rp ?\d)")
_SHOWN_CHARACTERS = 80
_LABEL = re.compile(r"^(?:(?:RUMOU?R|UPDATE|LAPORAN|REPORT): *)+")
_SIGNS = re.compile(r"[$£€¥%?]|(?<=\d)[.,](?=\d)|(?<!\w)[-+](?=\d)")
_LIST_NUMBER = re.compile(
    r"(?m)(?:^|(?<=[:;,.] ))[^\w\n]{0,3}?(\d\d?)(?:[.):]| -|\ufe0f?\u20e3|(?<=#\d))(?= +\S)"
)


def sentences_of(caption: str, *, headline: bool = False) -> tuple[Sentence, ...]:
    """Without the numbers of a list, which count up or down by one and state nothing."""
    marks = list(_LIST_NUMBER.finditer(caption))
    numbers = {int(mark[1]) for mark in marks}
    for mark in marks if 1 in numbers else ():
        if numbers >= set(range(1, max(int(mark[1]), 2) + 1)):
            caption = caption[: mark.start()] + " " * len(mark[0]) + caption[mark.end() :]
    return read(caption, headline=headline)


def check_statements(
    caption: str, sentences: tuple[Sentence, ...], context: CheckContext
) -> tuple[list[Finding], list[Statement]]:
    claims = [_without_credit(sentence) for sentence in sentences]
    # A bare text seldom names its own outlet, so there the caption's credit is taken on trust.
    credited = "" if context.brief else " ".join(CREDIT.findall(caption))
    whole = Caption(caption, tuple(claims), credited)
    findings, statements = [], []
    for sentence, rest in zip(sentences, claims, strict=True):
        claim = Claim(rest, whole, context.source, context.preferences.zone, context.rate)
        statement, faults = _judge(sentence, claim, context)
        statements.append(statement)
        findings += faults
    return findings, statements


def _without_credit(sentence: Sentence) -> Sentence:
    """The credit names outlets, which an article's own text seldom does."""

    def hidden(credit: re.Match[str]) -> str:
        names = _AFTER_THE_NAMES.split(credit[0], maxsplit=1)[0]
        return " " * len(names) + credit[0][len(names) :]

    text = CREDIT.sub(hidden, sentence.text)
    return Sentence(sentence.start, text, sentence.language, sentence.headline)


def _judge(
    sentence: Sentence, claim: Claim, context: CheckContext
) -> tuple[Statement, list[Finding]]:
    text, copied = sentence.text, _copied(claim)
    model = context.judgements.get(text)
    closest = copied or claim.closest
    judgement = Judgement(
        verdict="supported" if copied else "unchecked",
        quote=closest.sentence.text if closest else "",
        outlet=closest.document.outlet if closest else "",
        failure=model.failure if model else None,
    )
    settled = bool(model and not model.failure)
    if model and settled:
        shown = {"quote", "outlet"} if model.is_fault and not model.quote else set()
        judgement = model.model_copy(update=judgement.model_dump(include=shown))
    elif not copied and _claims_nothing(sentence, claim):
        judgement, settled = Judgement(verdict="no_claim"), "#" not in text  # a hashtag may

    if judgement.is_fault:
        findings = [_fault(text, judgement)]
    else:
        guessing = context.guesses and judgement.verdict != "supported"
        rulings = [] if copied else _rulings(claim, guessing)
        findings = [each.finding for each in rulings if guessing or each.exact]
        errors = [finding for finding in findings if finding.severity == "error"]
        if errors and judgement.verdict != "unchecked":  # code has the last word on its own ground
            judgement = Judgement(verdict="unsupported", quote=errors[0].quote)
    end = sentence.start + len(text)
    place = {"text": text, "start": sentence.start, "end": end, "settled": settled}
    place["has_error"] = any(finding.severity == "error" for finding in findings)
    return Statement.model_validate(dict(judgement) | place), findings


def _rulings(claim: Claim, guessing: bool) -> Iterator[Ruling]:
    rules = [check_numbers, check_moments, check_platforms, check_names, check_quotations]
    for rule in [*rules, check_hedges, check_reversals, check_winners] if guessing else rules:
        yield from rule(claim)


def _copied(claim: Claim) -> Passage | None:
    """The source's own sentence, word for word and with the marks that change its sense."""
    text = _LABEL.sub("", claim.sentence.prose)
    label, _, rest = text.partition(": ")
    if passage := claim.source.verbatim.get(bare(rest)):
        denied = label in ("DENIED", "DIBANTAH") and is_denial(rest)
        text = rest if denied or label == passage.document.outlet else text
    passage = claim.source.verbatim.get(bare(text)) if bare(text).strip() else None
    same = passage and _SIGNS.findall(text) == _SIGNS.findall(passage.sentence.prose)
    return passage if same else None


def _claims_nothing(sentence: Sentence, claim: Claim) -> bool:
    """Hashtags, emoji, links, the label on generated art, or a credit to the story's outlets."""
    words = bare(CREDIT.sub(r"\1", sentence.prose)).split()
    known = all(word == "via" or word in claim.source.words for word in words)
    return sentence.text in AI_ART.values() or (known and not claim.sentence.bare.strip())


def _fault(text: str, judgement: Judgement) -> Finding:
    words, problem = shorten(text, _SHOWN_CHARACTERS, placeholder="…"), judgement.problem
    if judgement.verdict == "contradicted":
        message = msg("“{words}” goes against the source. {problem}", words=words, problem=problem)
    else:
        message = msg("The source does not say “{words}” {problem}", words=words, problem=problem)
    return content_error(judgement.verdict, message, text, judgement.quote)
