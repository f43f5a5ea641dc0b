"""A slide's words: as an editor types them, as they are checked, and as alt text tells them."""

import re
from typing import Literal, cast, get_args

from core.card.headlines import describe
from core.card.labels import labelled, without_ai_label
from core.contracts.base import Language
from core.contracts.images import MAX_ALT_TEXT, NO_ART, CardSpec, Match, SlideKind
from core.messages import Message, WartaError, msg
from core.text.sentences import split_sentences

TextField = Literal[
    "headline", "category", "body", "items", "speaker", "matches", "credit", "alt_text"
]

# What each kind shows. The first is what it cannot do without.
FIELDS: dict[SlideKind, tuple[TextField, ...]] = {
    "cover": ("headline", "category"),
    "point": ("body", "headline"),
    "list": ("items", "headline"),
    "quotation": ("body", "speaker"),
    "score": ("matches", "headline"),
    "picture": (),
    "closing": ("body", "headline"),
}
FIELD_NAMES: dict[TextField, Message] = {
    "headline": msg("Headline"),
    "category": msg("Category"),
    "body": msg("Text"),
    "items": msg("Items"),
    "matches": msg("Matches"),
    "speaker": msg("Who said it"),
    "credit": msg("Art credit"),
    "alt_text": msg("Alt text"),
}
KIND_NAMES: dict[SlideKind, Message] = {
    "cover": msg("Cover"),
    "point": msg("Point"),
    "list": msg("List"),
    "quotation": msg("Quotation"),
    "score": msg("Score or fixture"),
    "picture": msg("Picture"),
    "closing": msg("Closing slide"),
}

_SCORE = r"\d{1,3} ?[-–:] ?\d{1,3}"
_PLAYED = re.compile(rf"(?P<home>.+?) (?P<result>{_SCORE}) (?P<away>.+)")
_TO_PLAY = re.compile(r"(?P<home>.+?) vs\.? (?P<away>[^,]+),? ?(?P<result>.*)", re.IGNORECASE)
_PICTURE: dict[Language, str] = {"id": "Sebuah gambar.", "en": "A picture."}


def text_in(spec: CardSpec, field: TextField) -> str:
    """A list has one item on each line, and a score slide one match."""
    if field == "matches":
        return "\n".join(map(match_line, spec.matches))
    return "\n".join(spec.items) if field == "items" else str(getattr(spec, field))


def with_text(spec: CardSpec, field: TextField, text: str) -> CardSpec:
    lines = [" ".join(line.split()) for line in text.splitlines() if line.strip()]
    if field == "matches":
        return spec.model_copy(update={field: [_read_match(line) for line in lines]})
    return spec.model_copy(update={field: lines if field == "items" else text})


def match_line(match: Match) -> str:
    if re.fullmatch(_SCORE, match.result):
        return f"{match.home} {match.result} {match.away}"
    return f"{match.home} vs {match.away}, {match.result}".removesuffix(", ")


def _read_match(line: str) -> Match:
    if found := _TO_PLAY.fullmatch(line) or _PLAYED.fullmatch(line):
        return Match(**found.groupdict())
    raise WartaError(
        msg(
            "“{line}” is not a match. Write it as “Garuda 3-1 Elang” or as "
            "“Garuda vs Elang, 12 February”.",
            line=line,
        )
    )


def on_slide(problem: Message, place: int, count: int) -> Message:
    """Names the slide, unless it is the only picture."""
    named = msg("Slide {number}: {problem}", number=place + 1, problem=problem)
    return named if count > 1 else problem


def box_name(field: TextField, slide_id: int) -> str:
    """Names one text of one picture, as a kept text records it."""
    return f"{field}:{slide_id}" if slide_id else field


def named_box(name: str) -> tuple[TextField, int]:
    field, _, slide_id = name.partition(":")
    return cast(TextField, field), int(slide_id or 0)


def is_blank(spec: CardSpec) -> bool:
    """A point or a closing slide may make do with its heading."""
    if spec.kind == "picture":
        return spec.art_origin in ("", NO_ART)
    heading = spec.headline if spec.kind in ("point", "closing") else ""
    return not (text_in(spec, FIELDS[spec.kind][0]) or heading).strip()


def statements_of(spec: CardSpec) -> list[str]:
    """What a slide says below its heading."""
    if spec.kind == "quotation":
        opening = f"{spec.speaker}: " if spec.speaker else ""
        return [f"{opening}“{each}”" for each in split_sentences(spec.body.strip('"“”'))]
    return [each for each in (spec.body, *spec.items, *map(match_line, spec.matches)) if each]


def plain_alt_text(spec: CardSpec, language: Language) -> str:
    """Reads out the slide's words, and so claims nothing that they do not."""
    if spec.kind == "cover":
        return describe(spec.headline, language)
    room = MAX_ALT_TEXT - len(labelled(".", ai_art=True, language=language))
    told = ""
    for words in filter(None, [spec.headline, *statements_of(spec)]):
        sentence = words if words.rstrip('”"').endswith((".", "!", "?", ":")) else f"{words}."
        if len(told) + len(sentence) < room:
            told = f"{told} {sentence}".strip()
    return told or _PICTURE[language]


def has_plain_alt_text(spec: CardSpec) -> bool:
    alt_text = without_ai_label(spec.alt_text)
    return any(alt_text == plain_alt_text(spec, language) for language in get_args(Language))


def is_undescribed(spec: CardSpec) -> bool:
    return without_ai_label(spec.alt_text).strip() in ("", *_PICTURE.values())


def described(spec: CardSpec, language: Language) -> CardSpec:
    alt_text = labelled(plain_alt_text(spec, language), spec.ai_art, language)
    return spec.model_copy(update={"alt_text": alt_text})
