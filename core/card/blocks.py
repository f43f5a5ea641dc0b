"""The blocks that every layout arranges: masthead, tags with headline, and footer."""

from contextlib import suppress

from PIL import Image, ImageStat

from core.card.brand import Brand
from core.card.canvas import Canvas
from core.card.colours import INK, PAPER, WHITE, Colour, contrast, fill_and_ink
from core.card.geometry import COLUMN, HEIGHT, MARGIN, WIDTH, Box
from core.card.lettering import fits, font, lettered
from core.card.pictures import open_logo
from core.card.wording import CREDIT_SIZE, TAG_SIZE, Wording
from core.contracts.base import Status
from core.messages import WartaError

MASTHEAD = Box(MARGIN, MARGIN, WIDTH - MARGIN, MARGIN + 72)
FOOTER = Box(MARGIN, HEIGHT - MARGIN - 34, WIDTH - MARGIN, HEIGHT - MARGIN)
TAG_HEIGHT = 56

_CAP_HEIGHT = 0.7  # of the font's size
_TAG_PADDING, _TAG_GAP, _BELOW_TAGS = 20, 12, 38
_NAME_WIDTH = 600  # leaves room for the AI label
_LOGO_WIDTH = 360
_BADGE_COLOUR: dict[Status, Colour] = {
    Status.REPORT: (168, 216, 255),
    Status.RUMOUR: (255, 208, 41),
    Status.DENIED: (226, 228, 234),
}


def draw_masthead(canvas: Canvas, brand: Brand, wording: Wording, ink: Colour) -> None:
    if brand.logo:
        _place_logo(canvas, open_logo(brand.logo))
    else:
        _write_wordmark(canvas, brand, ink)
    if wording.ai_label:
        left = MASTHEAD.right - _tag_width(wording.ai_label)
        fill = INK if ink == INK else PAPER
        _draw_tag(canvas, wording.ai_label, fill, left, MASTHEAD.top + 8)


def story_height(wording: Wording) -> int:
    """From the top of the tags to the headline's last baseline."""
    headline = wording.headline
    lines = round(headline.size * _CAP_HEIGHT) + headline.leading * (len(headline.lines) - 1)
    return TAG_HEIGHT + _BELOW_TAGS + lines


def draw_story(
    canvas: Canvas, wording: Wording, top: int, ink: Colour, tag: Colour, *, centred: bool = False
) -> None:
    def start(width: float) -> int:
        return MARGIN + (round(COLUMN - width) // 2 if centred else 0)

    tags = [(wording.category, tag), (wording.badge, _BADGE_COLOUR.get(wording.status, tag))]
    tags = [(text, colour) for text, colour in tags if text]
    left = start(sum(_tag_width(text) + _TAG_GAP for text, _ in tags) - _TAG_GAP)
    for text, colour in tags:
        _draw_tag(canvas, text, colour, left, top, outlined=centred)
        left += _tag_width(text) + _TAG_GAP

    headline = wording.headline
    face = font("Bold", headline.size)
    baseline = top + TAG_HEIGHT + _BELOW_TAGS + round(headline.size * _CAP_HEIGHT)
    for line in headline.lines:
        canvas.write(line, face, ink, start(face.getlength(line)), baseline)
        baseline += headline.leading


def draw_footer(canvas: Canvas, wording: Wording, ink: Colour) -> None:
    baseline = FOOTER.bottom - 9
    if wording.credit:
        canvas.write(wording.credit, font("Medium", CREDIT_SIZE), ink, MARGIN, baseline)
    if wording.handle:
        face = font("Bold", CREDIT_SIZE)
        right_aligned = FOOTER.right - int(face.getbbox(wording.handle)[2]) - 1
        canvas.write(
            wording.handle, face, ink, right_aligned if wording.credit else MARGIN, baseline
        )


def _tag_width(text: str) -> int:
    return round(font("Bold", TAG_SIZE).getlength(text)) + 2 * _TAG_PADDING


def _draw_tag(
    canvas: Canvas, text: str, colour: Colour, left: int, top: int, outlined: bool = False
) -> None:
    """`outlined` keeps a tag from melting into a flat ground of nearly its own colour."""
    fill, ink = fill_and_ink(colour)
    box = Box(left, top, left + _tag_width(text), top + TAG_HEIGHT)
    if outlined and contrast(fill, _mean(canvas.ground.crop(box))) < 1.25:
        canvas.fill(box, ink, radius=6)
        box = box.grown(-3)
    canvas.fill(box, fill, radius=6)
    baseline = top + round(TAG_HEIGHT + TAG_SIZE * _CAP_HEIGHT) // 2
    canvas.write(text, font("Bold", TAG_SIZE), ink, left + _TAG_PADDING, baseline)


def _write_wordmark(canvas: Canvas, brand: Brand, ink: Colour) -> None:
    middle = MASTHEAD.top + MASTHEAD.height // 2
    visible = contrast(brand.accent, _mean(canvas.ground.crop(MASTHEAD))) > 1.6
    for left, colour in ((MARGIN, brand.accent if visible else ink), (MARGIN + 24, ink)):
        upper, lower = middle - 21, middle + 21
        slash = [(left + 14, upper), (left + 29, upper), (left + 15, lower), (left, lower)]
        canvas.polygon(slash, colour)
    # A name in a script that the font lacks gives way to the handle.
    for name in (brand.name, brand.handle):
        with suppress(WartaError):
            text = lettered(name.upper())
            for size in range(58, 25, -2):
                if text and fits(text, face := font("Bold", size), _NAME_WIDTH):
                    baseline = middle + round(size * _CAP_HEIGHT / 2)
                    canvas.write(text, face, ink, MARGIN + 68, baseline)
                    return


def _place_logo(canvas: Canvas, logo: Image.Image) -> None:
    """A logo that would vanish into the ground gets a plate."""
    colour = _mean(logo.convert("RGB"), logo.getchannel("A"))
    plated = contrast(colour, _mean(canvas.ground.crop(MASTHEAD))) < 2.6
    padding = 12 if plated else 0
    height = MASTHEAD.height + 8 - 2 * padding
    scale = min(_LOGO_WIDTH / logo.width, height / logo.height)
    size = max(1, round(logo.width * scale)), max(1, round(logo.height * scale))
    left, top = MARGIN + padding, MARGIN + padding + (height - size[1]) // 2
    box = Box(left, top, left + size[0], top + size[1])
    if plated:
        plate = max(WHITE, INK, key=lambda plate: contrast(plate, colour))
        canvas.fill(box.grown(padding), plate, radius=10)
    canvas.logo = logo.resize(size, Image.Resampling.LANCZOS), box


def _mean(picture: Image.Image, mask: Image.Image | None = None) -> Colour:
    red, green, blue = map(round, ImageStat.Stat(picture, mask).mean)
    return red, green, blue
