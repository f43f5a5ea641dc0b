"""What every layout has around its words: the masthead, the tags and the footer."""

from contextlib import suppress

from PIL import Image, ImageStat

from core.card.brand import Brand
from core.card.canvas import Canvas
from core.card.colours import INK, PAPER, WHITE, Colour, Palette, contrast, fill_and_ink
from core.card.geometry import COLUMN, MARGIN, Box, Sheet
from core.card.lettering import fits, lettered
from core.card.pictures import open_logo
from core.card.typeface import Face
from core.card.wording import CREDIT_FACE, FOOTER_FACE, TAG_FACE, Wording
from core.contracts.base import Status
from core.messages import WartaError

TAG_HEIGHT = 56

_MASTHEAD_HEIGHT, _FOOTER_LINE = 72, 42
_TAG_PADDING, _TAG_GAP = 20, 12
_NAME_WIDTH = 560  # leaves room for the AI label
_LOGO_WIDTH = 360
_BADGE_COLOUR: dict[Status, Colour] = {
    Status.REPORT: (168, 216, 255),
    Status.RUMOUR: (255, 208, 41),
    Status.DENIED: (226, 228, 234),
}


def masthead_on(sheet: Sheet) -> Box:
    return sheet.safe._replace(bottom=sheet.safe.top + _MASTHEAD_HEIGHT)


def footer_on(sheet: Sheet, wording: Wording) -> Box:
    lines = 2 if wording.credit and wording.footer else 1
    return sheet.safe._replace(top=sheet.safe.bottom - lines * _FOOTER_LINE + 8)


def draw_masthead(canvas: Canvas, box: Box, brand: Brand, wording: Wording, ink: Colour) -> None:
    if brand.logo:
        _place_logo(canvas, open_logo(brand.logo), box)
    else:
        _write_wordmark(canvas, brand, ink, box)
    if wording.ai_label:
        left = box.right - tag_width(wording.ai_label)
        draw_tag(canvas, wording.ai_label, INK if ink == INK else PAPER, left, box.top + 8)


def draw_tags(canvas: Canvas, wording: Wording, top: int, palette: Palette, centred: bool) -> None:
    badge_colour = _BADGE_COLOUR.get(wording.status, palette.plate)
    tags = [(wording.category, palette.plate), (wording.badge, badge_colour)]
    tags = [(text, colour) for text, colour in tags if text]
    width = sum(tag_width(text) + _TAG_GAP for text, _ in tags) - _TAG_GAP
    left = MARGIN + ((COLUMN - width) // 2 if centred else 0)
    for text, colour in tags:
        draw_tag(canvas, text, colour, left, top, outlined=palette.marked)
        left += tag_width(text) + _TAG_GAP


def draw_footer(canvas: Canvas, box: Box, wording: Wording, ink: Colour) -> None:
    """The last line has the standing footer or else the credit, and the handle at its end."""
    baseline = box.bottom - 9
    if wording.footer:
        canvas.write(wording.footer, FOOTER_FACE, ink, MARGIN, baseline)
    if wording.credit:
        raised = _FOOTER_LINE if wording.footer else 0
        canvas.write(wording.credit, CREDIT_FACE, ink, MARGIN, baseline - raised)
    if wording.handle:
        right_aligned = box.right - round(FOOTER_FACE.width(wording.handle)) - 4
        left = right_aligned if wording.credit or wording.footer else MARGIN
        canvas.write(wording.handle, FOOTER_FACE, ink, left, baseline)


def tag_width(text: str, face: Face = TAG_FACE) -> int:
    return round(face.width(text)) + 2 * _TAG_PADDING


def draw_tag(
    canvas: Canvas,
    text: str,
    colour: Colour,
    left: int,
    top: int,
    *,
    outlined: bool = False,
    face: Face = TAG_FACE,
) -> None:
    """`outlined` keeps a tag from melting into a flat ground of nearly its own colour."""
    fill, ink = fill_and_ink(colour)
    box = Box(left, top, left + tag_width(text, face), top + TAG_HEIGHT)
    if outlined and contrast(fill, _mean(canvas.ground.crop(box))) < 1.25:
        canvas.fill(box, ink, radius=6)
        box = box.grown(-3)
    canvas.fill(box, fill, radius=6)
    canvas.write(text, face, ink, left + _TAG_PADDING, top + (TAG_HEIGHT + face.cap_height) // 2)


def _write_wordmark(canvas: Canvas, brand: Brand, ink: Colour, masthead: Box) -> None:
    middle = masthead.top + masthead.height // 2
    visible = contrast(brand.accent, _mean(canvas.ground.crop(masthead))) > 1.6
    for left, colour in ((MARGIN, brand.accent if visible else ink), (MARGIN + 24, ink)):
        upper, lower = middle - 21, middle + 21
        slash = [(left + 14, upper), (left + 29, upper), (left + 15, lower), (left, lower)]
        canvas.polygon(slash, colour)
    # A name in a script that the font lacks gives way to the handle.
    for name in (brand.name, brand.handle):
        with suppress(WartaError):
            text = lettered(name.upper())
            for size in range(58, 25, -4):
                if text and fits(text, face := Face("Bold", size, brand.font), _NAME_WIDTH):
                    canvas.write(text, face, ink, MARGIN + 68, middle + face.cap_height // 2)
                    return


def _place_logo(canvas: Canvas, logo: Image.Image, masthead: Box) -> None:
    """A logo that would vanish into the ground gets a plate."""
    colour = _mean(logo.convert("RGB"), logo.getchannel("A"))
    plated = contrast(colour, _mean(canvas.ground.crop(masthead))) < 2.6
    padding = 12 if plated else 0
    height = masthead.height + 8 - 2 * padding
    scale = min(_LOGO_WIDTH / logo.width, height / logo.height)
    size = max(1, round(logo.width * scale)), max(1, round(logo.height * scale))
    left, top = MARGIN + padding, masthead.top + padding + (height - size[1]) // 2
    box = Box(left, top, left + size[0], top + size[1])
    if plated:
        plate = max(WHITE, INK, key=lambda plate: contrast(plate, colour))
        canvas.fill(box.grown(padding), plate, radius=10)
    canvas.logo = logo.resize(size, Image.Resampling.LANCZOS), box


def _mean(picture: Image.Image, mask: Image.Image | None = None) -> Colour:
    red, green, blue = map(round, ImageStat.Stat(picture, mask).mean)
    return red, green, blue
