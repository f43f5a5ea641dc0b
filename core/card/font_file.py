"""Decides whether an uploaded file can be the outlet's font."""

from string import ascii_letters, digits

from core.card.typeface import Face, has_letter, own_font
from core.messages import WartaError, msg

MAX_FONT_MEGABYTES = 5

_NEEDED = ascii_letters + digits  # without these, most headlines would be in two fonts
_OFTEN_USED = ".,:;!?'\"‘’“”-–—()/&%+#@$€£¥éÉōŌ"
_SIZE = 100


def check_font(file: bytes) -> None:
    """Raises WartaError, naming the cause."""
    if len(file) > MAX_FONT_MEGABYTES * 2**20:
        raise WartaError(
            msg(
                "The font is over {limit} MB. Upload one with Latin letters only.",
                limit=MAX_FONT_MEGABYTES,
            )
        )
    try:
        missing = _lacking(file, _NEEDED)
        borrowed_letters(file)
        too_wide = Face("Bold", _SIZE, file).width(_NEEDED) > 2 * Face("Bold", _SIZE).width(_NEEDED)
    except (OSError, ValueError):
        raise WartaError(
            msg("That file is not a font, or it is damaged. Upload a TTF, OTF or WOFF file.")
        ) from None
    if missing:
        raise WartaError(
            msg(
                "The font lacks “{characters}”. Upload one with A–Z, a–z and 0–9.",
                characters=missing if len(missing) <= 20 else missing[:20] + "…",
            )
        )
    if too_wide:
        raise WartaError(msg("The font is too wide for a headline. Upload a narrower one."))


def font_name(file: bytes) -> str:
    return own_font(file, _SIZE).getname()[0] or "?"


def borrowed_letters(file: bytes) -> str:
    """The marks of everyday headlines that the built-in font will draw in its place."""
    return _lacking(file, _OFTEN_USED)


def _lacking(file: bytes, characters: str) -> str:
    return "".join(each for each in characters if not has_letter(own_font(file, _SIZE), each))
