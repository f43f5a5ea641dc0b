"""What had to change for an uploaded picture to be posted, told before approval."""

from collections.abc import Iterator, Sequence
from io import BytesIO

from PIL import Image

from core.card.geometry import HEIGHT, WIDTH
from core.card.pictures import clean_art, size_of
from core.contracts.drafts import Card
from core.contracts.images import UPLOADED, Art
from core.messages import Message, msg
from core.slides.words import on_slide

_SAME_SHAPE = 0.01


def uploaded_art(file: bytes, credit: str = "") -> Art:
    stored = clean_art(file)
    return Art(picture=stored, origin=UPLOADED, credit=credit, fitted=_changes(file, stored))


def _changes(file: bytes, stored: bytes) -> list[Message]:
    original, changes = Image.open(BytesIO(file)), []
    if original.format not in ("JPEG", "MPO") or original.mode == "CMYK":
        was = "CMYK" if original.mode == "CMYK" else original.format or ""
        changes.append(msg("It was {format}, and is now a JPEG in screen colours.", format=was))
    if original.has_transparency_data:
        changes.append(msg("Anything transparent now has a plain ground."))
    width, height = size_of(stored)
    if abs(width / height - WIDTH / HEIGHT) > _SAME_SHAPE:
        changes.append(msg("It was not 4:5, so it is fitted to that shape as shown."))
    elif sorted(original.size) != [WIDTH, HEIGHT]:
        changes.append(msg("It is resized to {width}×{height} px.", width=WIDTH, height=HEIGHT))
    return changes


def notes_on(pictures: Sequence[Card]) -> Iterator[Message]:
    """A drawn card is plainly not the file that was uploaded, so it needs none."""
    for place, card in enumerate(pictures):
        if card.fitted and card.spec.kind == "picture":
            note = msg("The picture was fitted for Instagram.")
            for change in card.fitted:
                note = msg("{first} {second}", first=note, second=change)
            yield on_slide(note, place, len(pictures))
