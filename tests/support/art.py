"""Awkward art, drawn here so that none of it is anyone else's."""

from io import BytesIO
from random import Random

from PIL import ExifTags, Image, ImageDraw, ImageOps

SUBJECT = (220, 30, 160)


def saved(picture, kind="PNG", **options):
    picture.save(file := BytesIO(), kind, **options)
    return file.getvalue()


def opened(data):
    return Image.open(BytesIO(data))


def landscape(width, height):
    """A sun over hills: it shows at a glance whether art is upright and unstretched."""
    sky = Image.linear_gradient("L").resize((width, height))
    picture = ImageOps.colorize(sky, "#27408b", "#ffe2a8", "#f2836b")
    pen = ImageDraw.Draw(picture)
    pen.circle((width * 0.6, height * 0.36), min(width, height) * 0.17, "#fff6dc")
    chance = Random(width)
    for level, colour in ((0.52, "#8a4f7d"), (0.66, "#523a6b"), (0.82, "#262449")):
        ridge = [(width * x / 9, height * (level + chance.uniform(-0.07, 0.07))) for x in range(10)]
        pen.polygon([*ridge, (width, height), (0, height)], colour)
    return picture


def busy(width, height):
    size = width // 24, height // 24
    noise = Image.frombytes("RGB", size, Random(1).randbytes(3 * size[0] * size[1]))
    return ImageOps.posterize(noise, 1).point(lambda v: v * 2).resize((width, height), 0)


def subject_far_left(width=1920, height=1080):
    picture = Image.new("RGB", (width, height), "white")
    ImageDraw.Draw(picture).circle((height // 4, height // 2), height // 4, SUBJECT)
    return picture


def cut_out(colour, width=900, height=900):
    picture = Image.new("RGBA", (width, height))
    pen = ImageDraw.Draw(picture)
    pen.regular_polygon((width / 2, height / 2, min(width, height) * 0.42), 6, fill=colour)
    pen.circle((width / 2, height / 2), min(width, height) * 0.18, (0, 0, 0, 0))
    return picture


def photographed_sideways(picture):
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation] = 6
    exif[ExifTags.Base.Make] = "A phone"
    return saved(picture.rotate(90, expand=True), "JPEG", exif=exif, comment="taken at home")


AWKWARD = {
    "wide": lambda: saved(landscape(1920, 1080), "JPEG"),
    "white": lambda: saved(subject_far_left()),
    "white tall": lambda: saved(Image.new("RGB", (1080, 1350), "white")),
    "black": lambda: saved(Image.new("RGB", (1600, 900))),
    "busy": lambda: saved(busy(1080, 1350)),
    "tall": lambda: saved(landscape(600, 900), "WEBP"),
    "banner": lambda: saved(landscape(1920, 620), "JPEG"),
    "tiny": lambda: saved(landscape(160, 90)),
    "transparent": lambda: saved(cut_out("#20222b")),
    "rotated": lambda: photographed_sideways(landscape(1600, 1200)),
    "missing": lambda: None,
}
