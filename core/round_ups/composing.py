"""Sets a round-up's paragraphs and slides out as one post, and takes a story out of one."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from datetime import datetime
from functools import partial
from itertools import chain

from core.builtin_writer.layout import AND_MORE, NEWS_TAG
from core.builtin_writer.promises import is_item
from core.builtin_writer.prose import leans_on_the_last
from core.card import Brand, check_fit
from core.card.headlines import pick_headline
from core.checks import CheckContext, check_headline, check_sentences
from core.checks.fixed_hashtags import with_fixed_hashtags
from core.contracts.base import Language, Platform, Status
from core.contracts.images import CardSpec, Layout
from core.credit import CREDIT, credit_line
from core.facts.words import language_of, stems
from core.messages import WartaError
from core.platforms.table import RULES
from core.preferences import Preferences
from core.round_ups import wording
from core.round_ups.context import RoundUpContext
from core.round_ups.ties import without_labels
from core.slides.words import described
from core.text.sentences import split_sentences

_NEW_WORDS = 4  # with fewer, a sentence only says its headline again


def caption(
    paragraphs: Sequence[str], platform: Platform, preferences: Preferences, made_at: datetime
) -> str:
    """Where the platform cannot hold every story, it gets those that fit."""
    rules, count = RULES[platform], len(paragraphs)
    language = language_of("\n".join(paragraphs), usual=preferences.language)
    if rules.holds_every_story(preferences):
        told = [wording.OPENER[language].format(count), *paragraphs]
        if rules.split_round_up(wording.joined(told), preferences)[1:]:
            told[0] = wording.dated(told[0], made_at.astimezone(preferences.zone), language)
    else:
        told = [wording.PARTIAL_OPENER[language].format(count)]
        for paragraph in paragraphs:
            text = wording.joined([*told, paragraph])
            if not rules.overrun(text, rules.length(text), preferences):
                told.append(paragraph)
        told += [] if told[1:] else paragraphs[:1]  # too long, which the checks will say
    tag = NEWS_TAG[language] if rules.takes_news_tag else ""
    return with_fixed_hashtags(wording.joined([*told, tag]), platform, preferences)


def without_story(text: str, story_id: int, context: RoundUpContext) -> str:
    """Everything else stays as its editor left it, except the count."""
    count, kept = len(context.stories), []
    for place, paragraph in enumerate(context.paragraphs(text)):
        told = CREDIT.search(paragraph.text)
        if paragraph.story_id == story_id and (place or told):
            kept.append(wording.hashtag_lines(paragraph.text))
        else:
            kept.append(
                paragraph.text if told else wording.recounted(paragraph.text, count, count - 1)
            )
    return wording.joined(kept)


def cover(count: int, layout: Layout, language: Language) -> CardSpec:
    spec = CardSpec(
        headline=wording.COVER[language].format(count),
        category=wording.CATEGORY[language],
        status=Status.OFFICIAL,  # which has no badge: each story's slide carries its own
        layout=layout,
    )
    return described(spec, language)


def closing(stories: Iterable[CheckContext], layout: Layout, language: Language) -> CardSpec:
    spec = CardSpec(
        kind="closing",
        headline=wording.SOURCES[language],
        body=credited_outlets(stories),
        category="",
        status=Status.OFFICIAL,
        layout=layout,
    )
    return described(spec, language)


def credited_outlets(stories: Iterable[CheckContext]) -> str:
    return "\n".join(dict.fromkeys(each.brief.originator for each in stories if each.brief))


def story_slide(
    card: CardSpec,
    story_id: int,
    paragraph: str,
    story: CheckContext,
    brand: Brand,
) -> CardSpec:
    """The story's own card as a slide, with the first detail that fits and the story's credit."""
    brief, language = story.brief, brand.language
    credit = credit_line(brief.originator, brief.via, language) if brief else ""
    slide = card.model_copy(update={"kind": "point", "story_id": story_id, "body": credit})
    findings = [each.text for each in brief.key_findings] if brief else []
    sentences = [*split_sentences(CREDIT.sub("", paragraph)), *findings]
    for detail in chain(_listed(paragraph), _details(card.headline, sentences)):
        headline = card.headline
        if detail.startswith(headline) and brief:  # or the slide would say the same words twice
            titles = [each.title for each in brief.sources]
            check = partial(check_headline, context=story)
            title = pick_headline("", titles, check)
            headline = title if title and not check(title).errors else headline
        body = f"{detail}\n{credit}".strip()
        fuller = slide.model_copy(update={"headline": headline, "body": body})
        with suppress(WartaError):
            check_fit(fuller, brand)
            if not check_sentences(detail, story).errors:
                return described(fuller, language)
    return described(slide, language)


def _listed(paragraph: str) -> list[str]:
    """A list goes on the slide as the caption has it, or not at all."""
    lines = [line for line in paragraph.splitlines() if is_item(line) or line in AND_MORE.values()]
    return ["\n".join(lines)] if lines else []


def _details(headline: str, sentences: Iterable[str]) -> Iterator[str]:
    for sentence in (without_labels(each).strip() for each in sentences):
        stands_alone = not (
            leans_on_the_last(sentence) or wording.is_aside(sentence) or is_item(sentence)
        )
        if stands_alone and len(stems(sentence) - stems(headline)) >= _NEW_WORDS:
            yield sentence
