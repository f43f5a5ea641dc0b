"""From a spec to the file that is previewed and sent."""

from PIL import Image

from core.card.brand import Brand
from core.card.canvas import Canvas
from core.card.column import Column
from core.card.geometry import FEED, STORY, Sheet
from core.card.layouts import LAYOUTS, Material
from core.card.lettering import set_headline
from core.card.picture_slide import draw_picture
from core.card.pictures import encode_jpeg, open_art
from core.card.slides import check_slide, set_column
from core.card.wording import set_wording
from core.contracts.images import CardSpec


def render_card(spec: CardSpec, brand: Brand, art: bytes | None) -> bytes:
    """A card or slide. Raises WartaError where words do not fit or the art cannot be read."""
    return encode_jpeg(compose(spec, brand, art).finished())


def render_story(spec: CardSpec, brand: Brand, art: bytes | None) -> bytes:
    """The same as an Instagram Story. What fits a card fits a Story."""
    return encode_jpeg(compose(spec, brand, art, STORY).finished())


def check_fit(spec: CardSpec, brand: Brand) -> None:
    """Raises the WartaError that drawing these words would, whatever the art, layout and font."""
    set_wording(spec, brand)
    if spec.kind == "cover":
        set_headline(spec.headline)
    elif spec.kind != "picture":
        check_slide(spec, brand)


def compose(spec: CardSpec, brand: Brand, art: bytes | None, sheet: Sheet = FEED) -> Canvas:
    wording = set_wording(spec, brand)
    canvas = Canvas(Image.new("RGB", sheet.whole.size))
    picture = None if art is None else open_art(art)
    if spec.kind != "picture":
        column = set_column(spec, brand, has_art=picture is not None)
        LAYOUTS[spec.layout](canvas, Material(spec, brand, sheet, wording, column, picture))
    elif picture:
        draw_picture(canvas, spec, picture, sheet, wording)
    else:
        LAYOUTS[spec.layout](canvas, Material(spec, brand, sheet, wording, Column(), None))
    return canvas
