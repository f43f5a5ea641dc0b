"""Pictures from outside: opened within limits, turned upright, and stripped of metadata."""

from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from functools import cache
from io import BytesIO
from math import ceil
from threading import Lock

from PIL import Image, ImageChops, ImageCms, ImageOps, ImageStat

from core.card.colours import INK, PAPER
from core.card.geometry import GRID_TRIM, HEIGHT, WIDTH
from core.messages import WartaError, msg

MAX_MEGABYTES = 20
# Each keeps reading a picture to about 170 MB of memory. A plain JPEG is shrunk while it is read,
# the rest are held whole, and WebP and AVIF several times over.
# News sites also serve AVIF and GIF under any name.
MAX_MEGAPIXELS = {"JPEG": 64, "PNG": 16, "GIF": 16, "WEBP": 9, "AVIF": 9}
_MAX_PROGRESSIVE_MEGAPIXELS = 25
_MAX_ELONGATION = 20  # the long side over the short one
_LONGEST_SIDE = 4000  # of a panorama, as it is stored
_LOGO_SIZE = (720, 240)
_NOISE = 4  # levels of 255 that resizing and compression move a colour by

_one_at_a_time = Lock()


def open_art(stored: bytes) -> Image.Image:
    """Opaque sRGB, no larger than it takes to cover the card."""
    return _opaque(_open(stored))


def clean_art(data: bytes) -> bytes:
    """The art as it is stored."""
    return encode_jpeg(_opaque(_admit(data)))


def open_logo(stored: bytes) -> Image.Image:
    return _visible(_open(stored))


def clean_logo(data: bytes) -> bytes:
    """The logo as it is stored: a small PNG without its empty border."""
    logo = _visible(_admit(data))
    _require_shape(logo)
    logo.thumbnail(_LOGO_SIZE, Image.Resampling.LANCZOS)
    logo.save(file := BytesIO(), "PNG")
    return file.getvalue()


def size_of(stored: bytes) -> tuple[int, int]:
    return Image.open(BytesIO(stored)).size


def thumbnail(data: bytes, size: tuple[int, int], *, crop: bool = False) -> bytes:
    """Exactly `size`, so that several line up: cropped to fill it, or else whole on a ground."""
    art = _opaque(_admit(data))
    return encode_jpeg(ImageOps.fit(art, size) if crop else ImageOps.pad(art, size, color=INK))


def look_alike(one: bytes, other: bytes) -> bool:
    """The same stored art, whatever its size or compression."""
    small = [open_art(each).resize((32, 32), Image.Resampling.BOX) for each in (one, other)]
    return max(ImageStat.Stat(ImageChops.difference(*small)).rms) < _NOISE


def grid_crop(card: bytes) -> bytes:
    """What the profile grid shows of a card."""
    return encode_jpeg(Image.open(BytesIO(card)).crop((GRID_TRIM, 0, WIDTH - GRID_TRIM, HEIGHT)))


def encode_jpeg(picture: Image.Image) -> bytes:
    # Without chroma subsampling, white letters on a red ground keep their edges.
    picture.save(file := BytesIO(), "JPEG", quality=92, subsampling=0, icc_profile=_srgb())
    return file.getvalue()


@cache
def _srgb() -> bytes:
    profile = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    # Bytes 24 to 36 are the time of creation, which would give one card many hashes.
    return profile[:24] + bytes.fromhex("07d000010001000000000000") + profile[36:]


def _open(stored: bytes) -> Image.Image:
    with _header_of(stored) as picture:
        return _decode(picture, longest_side=max(picture.size))


def _admit(data: bytes) -> Image.Image:
    """A picture from outside is judged by its header, before any memory is spent on it."""
    if len(data) > MAX_MEGABYTES * 2**20:
        raise WartaError(
            msg("The picture is over {limit} MB. Use a smaller file.", limit=MAX_MEGABYTES)
        )
    with _header_of(data) as picture:
        _require_shape(picture)
        limit = MAX_MEGAPIXELS.get(picture.format or "", MAX_MEGAPIXELS["JPEG"])  # or a phone's MPO
        if picture.info.get("progressive"):
            limit = _MAX_PROGRESSIVE_MEGAPIXELS
        if picture.width * picture.height > limit * 10**6:
            raise _too_large(limit)
        with _one_at_a_time:
            return _decode(picture, longest_side=_LONGEST_SIDE)


@contextmanager
def _header_of(data: bytes) -> Iterator[Image.Image]:
    try:
        yield Image.open(BytesIO(data), formats=list(MAX_MEGAPIXELS))
    except Image.DecompressionBombError:
        raise _too_large(max(MAX_MEGAPIXELS.values())) from None
    except (OSError, ValueError, SyntaxError, EOFError) as error:
        raise WartaError(
            msg("The file is damaged, or is not a JPEG, PNG or WebP picture. Use another.")
        ) from error


def _too_large(limit: int) -> WartaError:
    return WartaError(
        msg("The picture is over {limit} megapixels. Use a smaller one.", limit=limit)
    )


def _require_shape(picture: Image.Image) -> None:
    if max(picture.size) > _MAX_ELONGATION * min(picture.size):
        raise WartaError(
            msg(
                "The picture is too long and thin: {width}×{height} px. Use one whose long side "
                "is at most {times} times its short side.",
                width=picture.width,
                height=picture.height,
                times=_MAX_ELONGATION,
            )
        )


def _decode(picture: Image.Image, longest_side: int) -> Image.Image:
    enough = min(HEIGHT, ceil(longest_side * min(picture.size) / max(picture.size)))
    picture.draft(None, (enough, enough))  # a JPEG can skip the detail that we would drop
    ImageOps.exif_transpose(picture, in_place=True)
    profile = picture.info.get("icc_profile")
    if picture.mode.startswith("I"):  # 16-bit grey, which `convert` would clip to white
        picture = picture.point(lambda level: level / 257)
    mode = "RGBA" if picture.has_transparency_data else "RGB"
    if picture.mode not in (mode, "CMYK"):
        with closing(picture):  # frees the original's memory
            picture = picture.convert(mode)
    covering = max(WIDTH / picture.width, HEIGHT / picture.height)
    if (scale := min(covering, longest_side / max(picture.size))) < 1:
        size = max(1, round(picture.width * scale)), max(1, round(picture.height * scale))
        picture = picture.resize(size, Image.Resampling.BICUBIC, reducing_gap=2)
    if profile and profile != _srgb():
        with suppress(ImageCms.PyCMSError):  # a broken profile leaves the colours as they are
            srgb = BytesIO(_srgb())
            picture = (
                ImageCms.profileToProfile(picture, BytesIO(profile), srgb, outputMode=mode)
                or picture
            )
    picture = picture.convert(mode)
    picture.info = {}
    return picture


def _opaque(picture: Image.Image) -> Image.Image:
    if picture.mode != "RGBA":
        return picture
    ground = Image.new("RGB", picture.size, INK if _is_light(picture) else PAPER)
    ground.paste(picture, mask=picture)
    return ground


def _visible(picture: Image.Image) -> Image.Image:
    logo = picture.convert("RGBA")
    if (visible := logo.getbbox()) is None:
        raise WartaError(msg("The logo is wholly transparent. Choose another file."))
    return logo.crop(visible)


def _is_light(picture: Image.Image) -> bool:
    alpha = picture.getchannel("A")
    return not alpha.getbbox() or ImageStat.Stat(picture.convert("L"), alpha).mean[0] > 90
