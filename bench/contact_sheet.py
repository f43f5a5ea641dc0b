"""Draws a sheet of cards to look at, and prints what a card costs.

    python -m bench.contact_sheet docs/images/cards.jpg
    python -m bench.contact_sheet /tmp/hard.jpg --headlines ../shared/data/stories.jsonl

The first shows the sample news. The second sets real headlines of every length on awkward art.
"""

import argparse
import json
import time
from collections.abc import Iterator
from contextlib import suppress
from datetime import UTC, datetime
from io import BytesIO
from itertools import cycle, islice
from pathlib import Path
from statistics import median

from PIL import Image, ImageOps

from connectors.sources.pictures import fetch_picture
from connectors.sources.sample import sample_items
from core.card import Brand, render_card
from core.card.editing import with_art
from core.card.geometry import CARD
from core.card.headlines import pick_category
from core.card.layouts import LAYOUTS
from core.card.lettering import set_headline
from core.card.pictures import clean_art, encode_jpeg
from core.contracts.images import Art, CardSpec
from core.facts.status import status_of
from core.messages import WartaError
from core.preferences import Preferences
from tests.support.art import AWKWARD, cut_out, saved

COUNT, ACROSS = 30, 6
CELL, GAP = (324, 405), 12

Job = tuple[CardSpec, Brand, bytes | None]


def brand(name: str, accent: str, base: str, logo: bytes | None = None) -> Brand:
    handle = name.lower().replace(" ", "")
    preferences = Preferences(
        outlet_name=name, instagram_handle=handle, accent_colour=accent, base_colour=base
    )
    return Brand.of(preferences.model_copy(update={"language": "en"}), logo)


def job(headline: str, layout: str, outlet: Brand, art: bytes | None, credit: str) -> Job:
    spec = CardSpec(
        headline=headline,
        category=pick_category(headline, outlet.language),
        status=status_of(headline),
        layout=layout,
    )
    chosen = Art(picture=clean_art(art), credit=credit) if art else Art()
    return with_art(spec, chosen, outlet.language), outlet, chosen.picture


def fits(headline: str) -> bool:
    with suppress(WartaError):
        return bool(set_headline(headline))
    return False


def sample_jobs() -> Iterator[Job]:
    """Where the sample runs out, its stories come round again in other layouts."""
    items = [item for item in sample_items(datetime.now(UTC)) if fits(item.title)]
    items = [item for start in range(3) for item in items[start::3]]
    warta = brand("Warta", Preferences().accent_colour, Preferences().base_colour)
    for number, item in enumerate(islice(cycle(items), COUNT)):
        layout = list(LAYOUTS)[(number + number // ACROSS) % len(LAYOUTS)]
        art = fetch_picture(item.image_urls[0], ()) if item.image_urls else None
        spec, outlet, art = job(item.title, layout, warta, art, item.outlet)
        yield spec.model_copy(update={"crop": number % 2 == 1}), outlet, art


def hard_jobs(file: Path) -> Iterator[Job]:
    rows = [json.loads(line) for line in file.read_text("utf-8").splitlines()]
    rows = sorted((row for row in rows if fits(row["title"])), key=lambda row: len(row["title"]))
    brands = [
        brand("Warta", "#E8382F", "#12141C"),
        brand("Kabar Gim", "#FFD400", "#FFF8E7"),
        brand("Layar", "#2B3AE0", "#0B1240", saved(cut_out("#101010"))),
        brand("Sinyal Gamer Nusantara", "#35E0A1", "#1B0F2E"),
    ]
    arts = list(AWKWARD.values())
    for number in range(COUNT):
        row = rows[number * (len(rows) - 1) // (COUNT - 1)]
        layout = list(LAYOUTS)[number % len(LAYOUTS)]
        art = arts[-1 - number % len(arts)]()
        yield job(row["title"], layout, brands[(number + 1) % len(brands)], art, row["outlet"])


def bare_crop(art: bytes) -> bytes:
    """The least that any card maker does: decode, crop to size, encode."""
    return encode_jpeg(ImageOps.fit(Image.open(BytesIO(art)), CARD.size))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sheet", type=Path, nargs="?", help="where to save the sheet")
    parser.add_argument("--headlines", type=Path, help="JSON Lines with title and outlet")
    given = parser.parse_args()
    across, down = (side + GAP for side in CELL)
    sheet = Image.new("RGB", (ACROSS * across + GAP, COUNT // ACROSS * down + GAP), "#8b8d93")
    seconds, ratios, sizes = [], [], []
    jobs = hard_jobs(given.headlines) if given.headlines else sample_jobs()
    for number, (spec, outlet, art) in enumerate(jobs):
        start = time.process_time()
        card = render_card(spec, outlet, art)
        drawn = time.process_time()
        seconds.append(drawn - start)
        sizes.append(len(card))
        if art:
            bare_crop(art)
            ratios.append(seconds[-1] / (time.process_time() - drawn))
        small = Image.open(BytesIO(card)).resize(CELL, Image.Resampling.LANCZOS)
        sheet.paste(small, (GAP + number % ACROSS * across, GAP + number // ACROSS * down))
    if given.sheet:
        sheet.save(given.sheet, quality=84, optimize=True)
    print(f"CPU a card: median {median(seconds):.3f} s, most {max(seconds):.3f} s")
    print(f"Against a bare crop and encode of the same art: {median(ratios):.1f}×")
    print(f"Largest file: {max(sizes) / 1024:.0f} KB")


if __name__ == "__main__":
    main()
