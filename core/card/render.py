"""From a spec to the file that is previewed and sent."""

from PIL import Image

from core.card.brand import Brand
from core.card.canvas import Canvas
from core.card.geometry import CARD
from core.card.layouts import LAYOUTS, Material
from core.card.pictures import encode_jpeg, open_art
from core.card.wording import set_wording
from core.contracts.images import CardSpec


def render_card(spec: CardSpec, brand: Brand, art: bytes | None) -> bytes:
    """Raises WartaError where words do not fit or the art cannot be read."""
    return encode_jpeg(compose(spec, brand, art).finished())


def compose(spec: CardSpec, brand: Brand, art: bytes | None) -> Canvas:
    wording = set_wording(spec, brand)
    canvas = Canvas(Image.new("RGB", CARD.size))
    LAYOUTS[spec.layout](
        canvas, Material(spec, brand, wording, None if art is None else open_art(art))
    )
    return canvas
