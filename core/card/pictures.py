"""Pictures from outside: opened within limits, turned upright, and stripped of metadata."""

from contextlib import suppress
from functools import cache
from io import BytesIO

from PIL import Image, ImageCms, ImageOps, ImageStat

from core.card.colours import INK, PAPER
from core.card.geometry import GRID_TRIM, HEIGHT, WIDTH
from core.messages import WartaError, msg

MAX_MEGABYTES = 20
MAX_MEGAPIXELS = 64
# News sites also serve AVIF and GIF under any name.
_FORMATS = ("JPEG", "PNG", "WEBP", "AVIF", "GIF")
_LOGO_SIZE = (720, 240)


def open_art(data: bytes) -> Image.Image:
    """Opaque sRGB, no larger than it takes to cover the card."""
    picture = _open(data)
    if picture.mode == "RGBA":
        ground = Image.new("RGB", picture.size, INK if _is_light(picture) else PAPER)
        ground.paste(picture, mask=picture)
        return ground
    return picture


def clean_art(data: bytes) -> bytes:
    """The art as it is stored."""
    return encode_jpeg(open_art(data))


def open_logo(data: bytes) -> Image.Image:
    logo = _open(data).convert("RGBA")
    if (visible := logo.getbbox()) is None:
        raise WartaError(msg("The logo is wholly transparent. Choose another file."))
    return logo.crop(visible)


def clean_logo(data: bytes) -> bytes:
    """The logo as it is stored: a small PNG without its empty border."""
    logo = open_logo(data)
    logo.thumbnail(_LOGO_SIZE, Image.Resampling.LANCZOS)
    logo.save(file := BytesIO(), "PNG")
    return file.getvalue()


def size_of(stored: bytes) -> tuple[int, int]:
    return Image.open(BytesIO(stored)).size


def thumbnail(data: bytes, size: tuple[int, int], *, crop: bool = False) -> bytes:
    """Exactly `size`, so that several line up: cropped to fill it, or else whole on a ground."""
    art = open_art(data)
    return encode_jpeg(ImageOps.fit(art, size) if crop else ImageOps.pad(art, size, color=INK))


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


def _open(data: bytes) -> Image.Image:
    if len(data) > MAX_MEGABYTES * 2**20:
        raise WartaError(
            msg("The picture is over {limit} MB. Use a smaller file.", limit=MAX_MEGABYTES)
        )
    try:
        picture = Image.open(BytesIO(data), formats=_FORMATS)
        if picture.width * picture.height > MAX_MEGAPIXELS * 10**6:
            raise Image.DecompressionBombError
        return _decode(picture)
    except Image.DecompressionBombError:
        raise WartaError(
            msg("The picture is over {limit} megapixels. Use a smaller one.", limit=MAX_MEGAPIXELS)
        ) from None
    except (OSError, ValueError, SyntaxError, EOFError) as error:
        raise WartaError(
            msg("The file is damaged, or is not a JPEG, PNG or WebP picture. Use another.")
        ) from error


def _decode(picture: Image.Image) -> Image.Image:
    picture.draft(None, (HEIGHT, HEIGHT))  # a JPEG can skip the detail that we would drop
    ImageOps.exif_transpose(picture, in_place=True)
    profile = picture.info.get("icc_profile")
    if picture.mode.startswith("I"):  # 16-bit grey, which `convert` would clip to white
        picture = picture.point(lambda level: level / 257)
    if picture.has_transparency_data:
        picture = picture.convert("RGBA")
    elif picture.mode not in ("RGB", "CMYK"):
        picture = picture.convert("RGB")
    scale = max(WIDTH / picture.width, HEIGHT / picture.height)
    if scale < 1:
        size = round(picture.width * scale), round(picture.height * scale)
        picture = picture.resize(size, Image.Resampling.BICUBIC, reducing_gap=2)
    mode = "RGBA" if picture.mode == "RGBA" else "RGB"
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


def _is_light(picture: Image.Image) -> bool:
    alpha = picture.getchannel("A")
    return not alpha.getbbox() or ImageStat.Stat(picture.convert("L"), alpha).mean[0] > 90
