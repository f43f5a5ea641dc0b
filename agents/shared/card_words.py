"""A card's headline, category, alt text and art prompt, with a model or without."""

from collections.abc import Sequence

from pydantic import BaseModel, ConfigDict, Field

from agents.shared.asking import LANGUAGE_NAMES, Fault, ask
from core.card import headlines
from core.card.labels import without_ai_label
from core.card.lettering import lettered, set_headline
from core.card.reviewer_notes import asks_only_for_other_art
from core.card.wording import set_category
from core.contracts.base import Language
from core.contracts.checks import Check
from core.contracts.images import ImageRequest
from core.contracts.models import AttemptLog, Writer
from core.facts.words import language_of
from core.messages import Message, WartaError, msg
from core.text.sentences import split_sentences

_LONGEST_ALT_TEXT = 600


class Words(BaseModel):
    model_config = ConfigDict(str_strip_whitespace=True)

    headline: str = Field(min_length=1)
    category: str = Field(min_length=1)
    alt_text: str = Field(min_length=1)
    image_prompt: str = Field(min_length=1)
    other_art: bool = Field(
        False, description="True only if the editor asks for a different picture on the card."
    )


def write_words(
    request: ImageRequest,
    language: Language,
    check: Check,
    writer: Writer | None,
    on_attempt: AttemptLog,
) -> tuple[Words, list[Message]]:
    if writer is None:
        words, notes = built_in_words(request, language, check)
        if request.instruction and not asks_only_for_other_art(request.instruction):
            notes.append(
                msg("With no model, the card's words cannot follow a note. Edit them by hand.")
            )
        return words, notes
    material = {"caption": without_ai_label(request.caption), "status": request.status.value}
    directions = "Prepare the card."
    if request.previous:
        material["previous headline"] = request.previous.headline
    if request.feedback:
        material["fact-checker's feedback"] = request.feedback
        directions += " Mend what the fact-checker found in the previous one."
    if request.instruction:
        directions += f" The editor asks for this, within the facts: {request.instruction}"
    answer = ask(
        writer,
        on_attempt,
        agent="image",
        reply=Words,
        material=material,
        variables={"language": LANGUAGE_NAMES[language]},
        overrides=request.prompts,
        directions=directions,
        review=lambda words: [] if request.keep_words else _faults(words, check),
        max_tokens=1500,
    )
    if not answer.faults:
        words = answer.value
        # Alt text is easily approved unread, so a doubtful one is replaced rather than flagged.
        rest = words.alt_text.replace(words.headline, "…")
        if len(words.alt_text) > _LONGEST_ALT_TEXT or check(rest).errors:
            plain = headlines.describe(words.headline, language)
            words = words.model_copy(update={"alt_text": plain})
        return words, []
    words, notes = built_in_words(request, language, check)
    note = msg(
        "The model's headline was set aside, and this one was chosen without it. {fault}",
        fault=answer.faults[0].message,
    )
    on_art = answer.value.model_dump(include={"image_prompt", "other_art"})
    return words.model_copy(update=on_art), [note, *notes]


def _faults(words: Words, check: Check) -> list[Fault]:
    faults = [Fault("content", finding.message) for finding in check(words.headline).errors]
    for measure, text in ((set_headline, words.headline), (set_category, words.category)):
        try:
            measure(text)
        except WartaError as error:
            faults.append(Fault("format", error.message))
    return faults


def built_in_words(
    request: ImageRequest, language: Language, check: Check
) -> tuple[Words, list[Message]]:
    caption, title, notes = request.caption, request.news_ref_title, []
    written_in = language_of(without_ai_label(caption) or title, usual=language)
    titles = [title, *request.other_titles]
    headline = headlines.pick_headline(caption, titles, check)
    if headline and _opens_with_a_lede(caption, titles, check):
        headline = min(headlines.pick_headline("", titles, check) or headline, headline, key=len)
    if headline and request.previous and not headlines.pick_headline(caption, [], check):
        notes.append(msg("The caption's first sentence makes no headline, so this is a source's."))
    if headline is None:
        headline = lettered(
            headlines.stand_in_headline(caption, title, request.originator, written_in)
        )
        notes.append(
            msg(
                "Neither the caption's first sentence nor the title fits the card, so it has a "
                "general headline. Write one of about 60 characters."
            )
        )
    news = " ".join(without_ai_label(caption).split()) or title
    words = Words(
        headline=headline,
        category=headlines.pick_category(f"{headline} {title}", language),
        alt_text=headlines.describe(headline, written_in),
        image_prompt=f"The setting and mood of this gaming news: {news[:600]}",
    )
    return words, notes


def _opens_with_a_lede(caption: str, titles: Sequence[str], check: Check) -> bool:
    """A source's own sentence was not written for a card, and is no editor's choice of words."""
    opening = "".join(split_sentences(caption)[:1])
    copied = any(each.verdict == "supported" for each in check(opening).statements)
    return copied and not any(title in opening for title in titles)
