"""Takes articles through the real line as carousels, and draws them on a sheet.

    python -m bench.carousel_sheet /tmp/sheet.jpg bench/claims/articles/ironveil-patch.txt

It uses the configured model, if there is one. Articles from files have no art, since nothing is
fetched. `sample#26` is an item of the sample news, which brings its own.
"""

import argparse
import math
import tempfile
from collections.abc import Sequence
from contextlib import closing
from datetime import UTC, datetime
from io import BytesIO
from pathlib import Path

from PIL import Image

from bench.first_drafts import read_article, story_of, temporary_newsroom
from connectors.sources.sample import sample_items
from core.contracts.base import Part
from core.contracts.items import RawItem
from pipeline.desk import drafts, runs, slide_edits
from pipeline.worker import engine
from tests.support.rooms import wait_for

CELL, GAP, ACROSS = (324, 405), 12, 4
_BY = "bench"


def item_of(argument: str) -> RawItem:
    name, _, number = argument.partition("#")
    if name == "sample":
        return sample_items(datetime.now(UTC))[int(number) - 1]
    return read_article(argument)[1]


def sheet_of(rows: Sequence[Sequence[bytes]]) -> Image.Image:
    across, down = (side + GAP for side in CELL)
    size = max(map(len, rows)) * across + GAP, len(rows) * down + GAP
    sheet = Image.new("RGB", size, "#8b8d93")
    for row, pictures in enumerate(rows):
        for column, jpeg in enumerate(pictures):
            small = Image.open(BytesIO(jpeg)).resize(CELL, Image.Resampling.LANCZOS)
            sheet.paste(small, (GAP + column * across, GAP + row * down))
    return sheet


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sheet", type=Path, help="where to save the sheet")
    parser.add_argument("articles", nargs="+", help="as for bench.first_drafts, or sample#ITEM")
    asked = parser.parse_args()
    rows = []
    with tempfile.TemporaryDirectory() as home, closing(temporary_newsroom(Path(home))) as room:
        story_ids = [story_of(room, item_of(argument)) for argument in asked.articles]
        with engine.running(room):
            draft_ids = runs.draft_stories(room, story_ids, _BY, carousel=True)
            wait_for(lambda: not runs.activity(room), math.inf)
        for view in (drafts.view(room, draft_id) for draft_id in draft_ids):
            rows.append([drafts.file(room, card.jpeg) for card in view.content.pictures])
            print(f"{len(rows[-1]):2} slides, {slide_edits.suggestion(view.brief)}: {view.title}")
            check = view.checks.get(Part.IMAGE)
            problems = [each.message for each in check.findings] if check else []
            for problem in filter(None, [*problems, *(work.error for work in view.work)]):
                print(f"   {problem}")
    rows = [row[start : start + ACROSS] for row in rows for start in range(0, len(row), ACROSS)]
    sheet_of(rows).save(asked.sheet, quality=84, optimize=True)


if __name__ == "__main__":
    main()
