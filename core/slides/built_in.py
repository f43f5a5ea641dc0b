"""Slides without a model: the source's own sentences, list lines, quotations and scores."""

import re
from collections.abc import Callable, Iterable, Sequence
from itertools import pairwise

from core.builtin_writer.promises import is_item
from core.builtin_writer.prose import leans_on_the_last, speaks_for_its_author, whole_sentences
from core.contracts.base import Language
from core.contracts.images import CardSpec, Match
from core.contracts.research import ResearchBrief
from core.contracts.slides import SlideWords
from core.facts.hedges import is_denial
from core.facts.shortening import leading_clauses
from core.facts.words import stems
from core.slides.fixed_words import FIXTURES, OFFERS, RESULTS
from core.slides.lists import entry_slides, patch_slides
from core.slides.making import ROOM, Fits, Maker
from core.slides.matches import fixtures_in, results_in
from core.slides.quotations import quotations_in
from core.slides.sections import Section, introduced_lists, lines_of, sections_of
from core.slides.shapes import changes_in, listing_of, offers_in, shape_of
from core.slides.words import statements_of
from core.text.sentences import split_sentences

_MOST_MATCHES = 4
_MOST_OFFER_SLIDES = 4
_FEWEST_NEW_WORDS = 4  # with fewer, a sentence only says again what another slide does
_THIN = 80  # characters: a point with fewer takes in the sentence after it
_LONGEST_QUOTATION = 260
_LONGEST_PAIR = 240  # characters, of two sentences that share a slide
_ATTRIBUTED = re.compile(r"(?P<speaker>[^:“]+): “(?P<words>[^“”]+)”")  # as a brief quotes a "we"
_UNNAMED_SPEAKER = re.compile(
    r"\b(?:he|she|they) (?:said|says|added|wrote)\b|\b(?:kata|ujar|ucap)nya\b"
)


def write_slides(brief: ResearchBrief, language: Language, fits: Fits) -> SlideWords:
    lead = brief.sources[0]
    maker = Maker(brief.status, language, fits)
    findings = [each.text for each in brief.key_findings if not is_item(each.text)]
    shape = shape_of(lead)
    if shape == "patch" and (sections := sections_of(lead.text)):
        lines = [line for section in sections for line in section.lines]
        headings = {f"{section.heading}." for section in sections}
        opening = _opening(maker, brief, [f for f in findings if f not in headings], lines[0])
        listed = patch_slides(maker, sections, ROOM - len(opening))
        partial = sum(len(spec.items) or 1 for spec in listed) < len(lines)
        return SlideWords(specs=[*opening, *listed], partial=partial)
    if shape == "list" and (listing := listing_of(lead)):
        listed, partial = entry_slides(maker, listing, lead.text)
        opening = _opening(maker, brief, findings, next(iter(listing.items)))
        return SlideWords(specs=[*opening[: ROOM - len(listed)], *listed], partial=partial)
    if shape == "list":
        offers = offers_in(lead)
        listed = patch_slides(maker, [Section(OFFERS[maker.language], offers)], _MOST_OFFER_SLIDES)
        return SlideWords(specs=listed, partial=True)
    if shape == "patch":
        findings = _with_changes(findings, lead.text)
    played, to_play = _scores(maker, lead.text) if shape == "result" else ([], [])
    asides = patch_slides(maker, introduced_lists(lead.text)[:1], 1)
    ending = [*asides, *_quotation(maker, lead.text), *to_play]
    shown = [text for spec in [*played, *ending] for text in statements_of(spec)]
    findings = [each for each in findings if not (to_play and fixtures_in(each))]
    points = _points(maker, _fresh(findings, [lead.title, *shown]), lead.text)
    return SlideWords(specs=[*played, *points[: ROOM - len(played) - len(ending)], *ending])


def _opening(
    maker: Maker, brief: ResearchBrief, findings: Sequence[str], first_line: str
) -> list[CardSpec]:
    """Before a list comes one finding that introduces it, such as when a patch arrives."""
    lead = brief.sources[0]
    text = " ".join(lead.text.split())
    later = text[text.find(first_line) :]
    before = [each for each in findings if each.rstrip(".") not in later]
    impersonal = [each for each in before if not speaks_for_its_author(each) and "“" not in each]
    return _points(maker, _fresh(impersonal, [lead.title]), lead.text)[:1]


def _fresh(sentences: Iterable[str], shown: Sequence[str]) -> list[str]:
    known = stems(" ".join(shown))

    def is_new(sentence: str) -> bool:
        words = stems(sentence)
        return is_denial(sentence) or len(words - known) >= min(_FEWEST_NEW_WORDS, len(words) / 2)

    quoted = [found[1] for text in shown if (found := re.search("“(.*).”$", text))]
    return [each for each in sentences if is_new(each) and not any(q in each for q in quoted)]


def _with_changes(findings: Sequence[str], text: str) -> list[str]:
    """The opening finding, then each change, behind the sentence that it leans on."""
    sentences, changes = whole_sentences(text), changes_in(text)
    told = list(findings[:1])
    for place, sentence in enumerate(sentences):
        if sentence in changes:
            first = place
            while first and _leans(sentences[first] or ""):
                first -= 1
            told += filter(None, sentences[first : place + 1])
    return list(dict.fromkeys(told))


def _points(maker: Maker, sentences: Iterable[str], article: str) -> list[CardSpec]:
    """A sentence that leans on the one before shares its slide, follows it, or is left out too."""
    leaned_on = {later: earlier for earlier, later in pairwise(whole_sentences(article))}
    slides: list[CardSpec] = []
    last = ""
    for sentence in sentences:
        if _leans(sentence) and (not last or leaned_on.get(sentence, last) != last):
            continue
        runs_on = last and f"{last} {sentence}" in article  # in one paragraph
        if _leans(sentence) or (runs_on and len(slides[-1].body) < _THIN):
            words = f"{slides[-1].body} {sentence}"
            is_short = slides[-1].kind == "point" and len(words) <= _LONGEST_PAIR
            if is_short and (both := maker.slide("point", body=words)):
                slides[-1], last = both, sentence
                continue
        if said := _ATTRIBUTED.fullmatch(sentence):
            slide = maker.slide("quotation", body=said["words"], speaker=said["speaker"])
            slides += filter(None, [slide])
            last = slide.body if slide else ""
            continue
        forms = [sentence, *(f"{clause}." for clause in leading_clauses(sentence))]
        slide = next(filter(None, (maker.slide("point", body=form) for form in forms)), None)
        slides += filter(None, [slide])
        last = slide.body if slide else ""
    return slides


def _leans(sentence: str) -> bool:
    return leans_on_the_last(sentence) or bool(_UNNAMED_SPEAKER.search(sentence))


def _scores(maker: Maker, text: str) -> tuple[list[CardSpec], list[CardSpec]]:
    sentences = [each for line in lines_of(text) for each in split_sentences(line)]

    def slide(heading: str, found: Callable[[str], list[Match]]) -> list[CardSpec]:
        matches = dict.fromkeys(match for each in sentences for match in found(each))
        fitting = [each for each in matches if maker.slide("score", matches=[each])]
        spec = fitting and maker.slide("score", heading, matches=fitting[:_MOST_MATCHES])
        return [spec] if spec else []

    return slide(RESULTS[maker.language], results_in), slide(FIXTURES[maker.language], fixtures_in)


def _quotation(maker: Maker, text: str) -> list[CardSpec]:
    found = (each for line in lines_of(text) for each in quotations_in(line))
    short = (each for each in found if len(each.words) <= _LONGEST_QUOTATION)
    slides = (maker.slide("quotation", body=each.words, speaker=each.speaker) for each in short)
    return list(filter(None, slides))[:1]
