"""The words of each kind of slide, as large as there is room for."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace

from core.card import labels
from core.card.brand import Brand
from core.card.canvas import Canvas
from core.card.colours import Palette, fill_and_ink
from core.card.column import Column, write
from core.card.geometry import COLUMN, MARGIN, Box
from core.card.lettering import fits, lettered, set_headline
from core.card.lines import LINE_WIDTH, MAX_CHARACTERS, Text, set_text
from core.card.phrases import figures_in, key_words
from core.card.typeface import Face, Weight
from core.card.wording import handle_of
from core.contracts.images import CardSpec, Match, SlideKind
from core.messages import Message, WartaError, msg

# What is left between the masthead and the footer, with tags and a standing footer drawn.
_ROOM = 820
_ROOM_UNDER_ART = 440  # leaves wide art its full width
_SIZES = (64, 58, 52, 47, 43, 40, 37, 34)  # of running text; everything else follows from it
_SIZES_UNDER_ART = _SIZES[2:6]
_LEAST_HEADLINE = 56
_MOST_PARTS = 12  # paragraphs, items or matches; more cannot fit, and are not measured
_RESULT_WIDTH, _TEAM_WIDTH = 250, 300


class _TooLong(Exception):
    """At this size."""


@dataclass(frozen=True)
class _Setter:
    spec: CardSpec
    brand: Brand
    size: int

    def text(self, words: str, weight: Weight, scale: float = 1, width: int = LINE_WIDTH) -> Text:
        own = self.brand.font if weight == "Bold" else None
        face = Face(weight, round(self.size * scale), own)
        text = len(words) <= MAX_CHARACTERS and set_text(lettered(words), [face], 16, width)
        if not text:
            raise _TooLong
        return text


def set_column(spec: CardSpec, brand: Brand, has_art: bool) -> Column:
    """Raises WartaError, naming the words that do not fit. Nothing is ever cut."""
    if spec.kind == "cover":
        headline = set_headline(spec.headline, brand.font)
        column = Column(centred=spec.layout == "poster")
        column.add_text(headline, 0, key_words(headline.words))
        return column
    least = check_slide(spec, brand)
    tries = [(_SIZES_UNDER_ART, _ROOM_UNDER_ART), (_SIZES[5:], _ROOM)] if has_art else []
    for sizes, room in tries or [(_SIZES, _ROOM)]:
        for column in _columns(spec, brand, sizes, room):
            if least.breaks_a_name or not column.breaks_a_name:
                return column
    return least


def check_slide(spec: CardSpec, brand: Brand) -> Column:
    """The built-in font at its smallest decides what fits, so that no setting spoils a draft."""
    kind = _KINDS[spec.kind]
    if not (_is_unwritten(spec) or any(map(lettered, kind.needs(spec)))):
        raise WartaError(kind.empty)
    if column := next(_columns(spec, replace(brand, font=None), _SIZES[-1:], _ROOM), None):
        return column
    raise WartaError(kind.too_long)


def _is_unwritten(spec: CardSpec) -> bool:
    """A slide that was just added is drawn bare. The checks keep it from being approved."""
    return not "".join(_KINDS[spec.kind].needs(spec)).strip()


def _columns(spec: CardSpec, brand: Brand, sizes: tuple[int, ...], room: int) -> Iterator[Column]:
    for size in sizes:
        column = Column()
        if lettered(spec.headline):
            largest = _LEAST_HEADLINE + (size - _SIZES[-1]) // 3 * 6
            steps = (*range(largest, _LEAST_HEADLINE, -6), _LEAST_HEADLINE)
            headline = set_headline(spec.headline, brand.font, steps)
            tells_a_story = spec.story_id is not None
            column.add_text(headline, 0, key_words(headline.words, guess=tells_a_story))
        try:
            if not _is_unwritten(spec):
                _KINDS[spec.kind].add(column, _Setter(spec, brand, size))
        except _TooLong:
            continue
        if column.height <= room:
            yield column


def _parts(texts: list[str]) -> list[str]:
    if len(parts := [text for text in texts if lettered(text)]) > _MOST_PARTS:
        raise _TooLong
    return parts


def _point(column: Column, setter: _Setter) -> None:
    for place, paragraph in enumerate(_parts(setter.spec.body.splitlines())):
        text = setter.text(paragraph, "Medium")
        gap = round(setter.size * (0.8 if place else 1.15))
        column.add_text(text, gap, figures_in(text.words))


def _list(column: Column, setter: _Setter) -> None:
    indent = setter.size
    for place, item in enumerate(_parts(setter.spec.items)):
        text = setter.text(item, "Medium", width=LINE_WIDTH - indent)
        column.add(_bullet(text.face.cap_height), 0, round(setter.size * (1.12 if place else 1.35)))
        column.add_text(text, 0, figures_in(text.words), indent)


def _bullet(height: int) -> Callable[[Canvas, Palette, int], None]:
    """The slash of the wordmark."""
    lean, stroke = round(height * 0.34), round(height * 0.4)

    def piece(canvas: Canvas, palette: Palette, top: int) -> None:
        upper = [(MARGIN + lean, top), (MARGIN + lean + stroke, top)]
        lower = [(MARGIN + stroke, top + height), (MARGIN, top + height)]
        canvas.polygon(upper + lower, palette.accent)

    return piece


def _quotation(column: Column, setter: _Setter) -> None:
    mark = Face("Bold", setter.size * 5)

    def open_quotation(canvas: Canvas, palette: Palette, top: int) -> None:
        canvas.write("“", mark, palette.accent, MARGIN, top + mark.cap_height)

    column.add(open_quotation, round(mark.size * 0.28), round(setter.size * 1.2))
    words = setter.spec.body.strip()
    if len(words) > 2 and words[0] in '“"' and words[-1] in '”"' and not {*'“"'} & {*words[1:-1]}:
        words = words[1:-1]
    column.add_text(setter.text(words, "Bold", 1.35), round(setter.size * 0.7))
    if lettered(setter.spec.speaker):
        speaker = setter.text(f"— {setter.spec.speaker}", "Medium", max(0.75, 34 / setter.size))
        column.add_text(speaker, round(setter.size * 1.1), range(len(speaker.words)))


def _score(column: Column, setter: _Setter) -> None:
    if len(setter.spec.matches) > _MOST_PARTS:
        raise _TooLong
    for place, match in enumerate(setter.spec.matches):
        _match(column, setter, match, gap=14 if place else round(setter.size * 1.1))


def _match(column: Column, setter: _Setter, match: Match, gap: int) -> None:
    if not (lettered(match.home) and lettered(match.away)):
        raise WartaError(msg("A match needs both of its teams. Write them."))
    home, away = (setter.text(team, "Bold", 1, _TEAM_WIDTH) for team in (match.home, match.away))
    said = lettered(match.result) or "VS"
    scale = 1.7 if len(said) <= len("10 - 10") else max(0.7, 30 / setter.size)
    result = setter.text(said, "Bold", scale, _RESULT_WIDTH - 30)
    if scale > 1 and len(result.spans) > 1:
        result = setter.text(said, "Bold", 1.2, _RESULT_WIDTH - 30)
    padding = round(setter.size * (1.1 if len(setter.spec.matches) > 2 else 1.9))
    height = max(text.height for text in (home, away, result)) + padding

    def piece(canvas: Canvas, palette: Palette, top: int) -> None:
        row = Box(MARGIN, top, MARGIN + COLUMN, top + height)
        side = (COLUMN - _RESULT_WIDTH) // 2
        plate = Box(row.left + side, top, row.right - side, row.bottom)
        fill, ink = fill_and_ink(palette.plate)
        canvas.fill(row, palette.row, radius=12)
        canvas.fill(plate, fill)
        write(canvas, home, row._replace(right=plate.left), palette, (), 0.5)
        write(canvas, result, plate, replace(palette, ink=ink), (), 0.5)
        write(canvas, away, row._replace(left=plate.right), palette, (), 0.5)

    column.add(piece, height, gap)


def _closing(column: Column, setter: _Setter) -> None:
    _point(column, setter)
    face, handle = Face("Bold", setter.size), handle_of(setter.brand)
    call = f"{labels.FOLLOW[setter.brand.language]} {handle}"
    height = setter.size * 2

    def piece(canvas: Canvas, palette: Palette, top: int) -> None:
        if handle and fits(call, face, COLUMN - height):
            fill, ink = fill_and_ink(palette.plate)
            right = MARGIN + round(face.width(call)) + height
            canvas.fill(Box(MARGIN, top, right, top + height), fill, radius=12)
            baseline = top + (height + face.cap_height) // 2
            canvas.write(call, face, ink, MARGIN + height // 2, baseline)

    column.add(piece, height, round(setter.size * 1.2))


@dataclass(frozen=True)
class _Kind:
    add: Callable[[Column, _Setter], None]
    needs: Callable[[CardSpec], list[str]]  # at least one of these
    empty: Message
    too_long: Message


_NO_WORDS = msg("The slide has no words. Write some, or remove the slide.")
_TEXT_TOO_LONG = msg("The slide's text does not fit. Shorten it, or move some to another slide.")
_KINDS: dict[SlideKind, _Kind] = {
    "point": _Kind(_point, lambda spec: [spec.headline, spec.body], _NO_WORDS, _TEXT_TOO_LONG),
    "closing": _Kind(_closing, lambda spec: [spec.headline, spec.body], _NO_WORDS, _TEXT_TOO_LONG),
    "list": _Kind(
        _list,
        lambda spec: spec.items,
        msg("The list has no items. Write one, or remove the slide."),
        msg("The list does not fit the slide. Shorten its items, or move some to another slide."),
    ),
    "quotation": _Kind(
        _quotation,
        lambda spec: [spec.body],
        _NO_WORDS,
        msg("The quotation does not fit the slide. Choose a shorter part of it."),
    ),
    "score": _Kind(
        _score,
        lambda spec: [match.home + match.away for match in spec.matches],
        msg("The slide has no matches. Write one, or remove the slide."),
        msg("The matches do not fit the slide. Shorten the names, or move some to another slide."),
    ),
}
