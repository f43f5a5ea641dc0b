"""Draws a sheet of cards to look at, and prints what a card costs.

    python -m bench.contact_sheet docs/images/cards.jpg
    python -m bench.contact_sheet docs/images/slides.jpg --slides short
    python -m bench.contact_sheet /tmp/real.jpg --headlines ../shared/data/stories.jsonl

The first shows the sample news, and the second every kind of slide in every layout. The third sets
real headlines of every length. The other options change how any of these is drawn.
"""

import argparse
import json
import time
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from datetime import UTC, datetime
from io import BytesIO
from itertools import cycle, islice
from math import ceil
from pathlib import Path
from statistics import median

from PIL import Image, ImageOps

from connectors.sources.pictures import fetch_picture
from connectors.sources.sample import sample_items
from core.card import Brand, render_card, render_story
from core.card.editing import with_art
from core.card.geometry import CARD
from core.card.headlines import pick_category
from core.card.layouts import LAYOUTS
from core.card.lettering import set_headline
from core.card.pictures import clean_art, encode_jpeg
from core.contracts.images import Art, CardSpec, Match
from core.facts.status import status_of
from core.messages import WartaError
from core.preferences import Preferences
from tests.support.art import AWKWARD, cut_out, saved

COUNT, ACROSS = 30, 6
CELL_WIDTH, GAP = 324, 12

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


WARTA = brand("Warta", Preferences().accent_colour, Preferences().base_colour)
OTHER_BRANDS = [
    brand("Kabar Gim", "#FFD400", "#FFF8E7"),
    brand("Layar", "#2B3AE0", "#0B1240", saved(cut_out("#101010"))),
    brand("Sinyal Gamer Nusantara", "#35E0A1", "#1B0F2E"),
]
CHANGES = [
    "Tidecaller's harpoon deals 12% less damage to shields and reloads faster",
    "Ranked matches open at level 15, and a party may span two ranks",
    "The Sunken Market map returns, with a second route to the tower",
    "Stamina comes back 20% faster while you are out of combat",
    "Crossplay between PS5, Xbox Series X and PC is on by default",
    "Controller players can set a dead zone for each stick",
]
TEAMS = ["Garuda Nova", "Kraken", "Bintang Timur Esports", "Volt", "Rimba Raya", "Team Monsoon"]


def sample_art() -> list[bytes]:
    urls = {url: None for item in sample_items(datetime.now(UTC)) for url in item.image_urls[:1]}
    return [fetch_picture(url, ()) for url in urls]


def layout_of(number: int) -> str:
    return list(LAYOUTS)[(number + number // ACROSS) % len(LAYOUTS)]


def sample_jobs() -> Iterator[Job]:
    """Where the sample runs out, its stories come round again in other layouts."""
    items = [item for item in sample_items(datetime.now(UTC)) if fits(item.title)]
    items = [item for start in range(3) for item in items[start::3]]
    for number, item in enumerate(islice(cycle(items), COUNT)):
        art = fetch_picture(item.image_urls[0], ()) if item.image_urls else None
        spec, outlet, art = job(item.title, layout_of(number), WARTA, art, item.outlet)
        yield spec.model_copy(update={"crop": number % 4 == 3}), outlet, art


def real_jobs(file: Path) -> Iterator[Job]:
    rows = [json.loads(line) for line in file.read_text("utf-8").splitlines()]
    rows = sorted((row for row in rows if fits(row["title"])), key=lambda row: len(row["title"]))
    for number, art in enumerate(islice(cycle(sample_art()), COUNT)):
        row = rows[number * (len(rows) - 1) // (COUNT - 1)]
        yield job(row["title"], layout_of(number), WARTA, art, row["outlet"])


def slide_jobs(long: bool) -> Iterator[Job]:
    """One carousel in each layout, with the fewest words or the most."""
    pairs = list(zip(TEAMS, TEAMS[1:], ["3–1", "0–2", "Sat 19.00 WIB", "2–2", ""], strict=False))
    matches = [Match(home=home, away=away, result=result) for home, away, result in pairs]
    text = ". ".join(CHANGES[: 3 if long else 1]) + "."
    headline = (
        "Everything That Changes in Skybound Arena on 12 February" if long else "What changes"
    )
    first, second = sample_art()[:2]
    slides: list[tuple[dict[str, object], bytes | None]] = [
        ({"headline": "Skybound Arena Patch 2.4 Arrives on 12 February"}, first),
        ({"kind": "point", "body": text}, second),
        ({"kind": "list", "items": CHANGES if long else CHANGES[3:]}, None),
        ({"kind": "quotation", "headline": "", "body": text, "speaker": "Ayu Lestari"}, None),
        ({"kind": "score", "headline": "Results", "matches": matches[: 5 if long else 1]}, None),
        (
            {"kind": "closing", "headline": "Sources", "body": text if long else "Lantern Works"},
            None,
        ),
    ]
    for layout in LAYOUTS:
        for words, art in slides:
            spec, outlet, art = job(headline, layout, WARTA, art, "Lantern Works")
            yield spec.model_copy(update={"category": "Update"} | words), outlet, art


def made_awkward(jobs: Iterable[Job]) -> Iterator[Job]:
    for (spec, _, _), outlet, draw in zip(jobs, cycle(OTHER_BRANDS), cycle(AWKWARD.values())):
        art = Art(picture=clean_art(drawn), credit=spec.credit) if (drawn := draw()) else Art()
        yield with_art(spec, art, outlet.language), outlet, art.picture


def bare_crop(art: bytes) -> bytes:
    """The least that any card maker does: decode, crop to size, encode."""
    return encode_jpeg(ImageOps.fit(Image.open(BytesIO(art)), CARD.size))


def sheet_of(cards: list[bytes]) -> Image.Image:
    width, height = Image.open(BytesIO(cards[0])).size
    cell = CELL_WIDTH, CELL_WIDTH * height // width
    across, down = (side + GAP for side in cell)
    size = ACROSS * across + GAP, ceil(len(cards) / ACROSS) * down + GAP
    sheet = Image.new("RGB", size, "#8b8d93")
    for number, card in enumerate(cards):
        small = Image.open(BytesIO(card)).resize(cell, Image.Resampling.LANCZOS)
        sheet.paste(small, (GAP + number % ACROSS * across, GAP + number // ACROSS * down))
    return sheet


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sheet", type=Path, nargs="?", help="where to save the sheet")
    parser.add_argument("--headlines", type=Path, help="JSON Lines with title and outlet")
    parser.add_argument("--slides", choices=["short", "long"], help="carousels with such words")
    parser.add_argument("--layout", choices=list(LAYOUTS), help="this layout alone")
    parser.add_argument("--awkward", action="store_true", help="awkward art and other colours")
    parser.add_argument("--stories", action="store_true", help="as Instagram Stories")
    parser.add_argument("--font", type=Path, help="an outlet's own font")
    parser.add_argument("--footer", default="", help="a standing footer")
    given = parser.parse_args()
    jobs = real_jobs(given.headlines) if given.headlines else sample_jobs()
    if given.slides:
        jobs = slide_jobs(given.slides == "long")
    render = render_story if given.stories else render_card
    own = {"font": given.font and given.font.read_bytes(), "footer": given.footer}
    cards, seconds, ratios = [], [], []
    for spec, outlet, art in made_awkward(jobs) if given.awkward else jobs:
        laid_out = spec.model_copy(update={"layout": given.layout or spec.layout})
        start = time.process_time()
        cards.append(render(laid_out, replace(outlet, **own), art))
        drawn = time.process_time()
        seconds.append(drawn - start)
        if art:
            bare_crop(art)
            ratios.append(seconds[-1] / (time.process_time() - drawn))
    if given.sheet:
        sheet_of(cards).save(given.sheet, quality=84)
    print(f"CPU a card: median {median(seconds):.3f} s, most {max(seconds):.3f} s")
    print(f"Against a bare crop and encode of the same art: {median(ratios):.1f}×")
    print(f"Largest file: {max(map(len, cards)) / 1024:.0f} KB")


if __name__ == "__main__":
    main()
