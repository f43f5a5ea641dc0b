"""Posts our half of each pair on a full desk, screens the later half, and scores where it went.

The desk is a temporary one that holds `stories.jsonl`, and nothing leaves it.
"""

import argparse
import json
from collections import Counter
from collections.abc import Iterator, Sequence
from datetime import datetime, timedelta
from pathlib import Path
from typing import NamedTuple

from bench.publishing_rig import quiet_logs
from bench.screening_data import DATA
from bench.statements import scratch_desk
from core.contracts.items import RawItem
from core.contracts.stories import Novelty
from core.messages import WartaError
from core.stories.words import words_of
from pipeline.desk import stories, story_edits
from pipeline.news import screening
from pipeline.news.screen_file import item_of, read_items
from pipeline.newsroom import Newsroom
from pipeline.spending.metered_writer import writer_for
from tests.support import news

PAIRS = Path(__file__).parent / "pairs"
RIGHT = {"denial": "follow-up", "change": "follow-up", "rehash": "repeat", "other": "apart"}
OUTCOMES = ("follow-up", "repeat", "apart", "astray")  # astray: tied to another story of ours


class Result(NamedTuple):
    pair: dict
    outcome: str
    shown: str  # what the card says has changed
    established: bool


def desks(pairs: Sequence[dict], most: int) -> list[list[dict]]:
    """As few as can be, with no two stories of ours on one desk whose headlines share two names."""

    def clash(a: dict, b: dict) -> bool:
        one, other = (words_of(each["ours"]["title"], "", "") for each in (a, b))
        return a["ours"] != b["ours"] and len(one.names & other.names) > 1

    found: list[list[dict]] = []
    for pair in pairs:
        free = (d for d in found if len(d) < most and not any(clash(pair, each) for each in d))
        if (desk := next(free, None)) is None:
            found.append(desk := [])
        desk.append(pair)
    return found


def _item(report: dict, url: str, at: datetime) -> RawItem:
    row = report | {"summary": report["text"], "url": url, "published": at.isoformat()}
    return item_of(row, at)


def _post(room: Newsroom, items: Sequence[RawItem]) -> list[int]:
    """Each as a story of its own."""
    item_ids = news.store(room, *items)
    news.screen(room)
    story_ids = []
    for item_id in item_ids:
        [story_id] = news.stories_of(room, [item_id])
        if len(stories.reports(room, story_id)) > 1:
            story_id = story_edits.split(room, story_id, item_id, "bench")
        news.draft(room, story_id)
        story_ids.append(story_id)
    return story_ids


def run(pairs: Sequence[dict], model: bool) -> Iterator[Result]:
    with scratch_desk() as room:
        others = read_items(DATA / "stories.jsonl", room.now())
        # A fixed time makes the same requests in every run, so that replies can be kept.
        now = max(item.published for item in others)
        room.now = lambda: now
        ours = {
            pair["ours"]["title"]: _item(
                pair["ours"],
                f"https://ours.example/{number}",
                now - timedelta(hours=pair["hours_later"]),
            )
            for number, pair in enumerate(pairs)
        }
        news.store(room, *others)
        posted = dict(zip(ours, _post(room, list(ours.values())), strict=True))
        later = [_item(p["later"], f"https://later.example/{n}", now) for n, p in enumerate(pairs)]
        item_ids = news.store(room, *later)
        writer = writer_for(room, "screening") if model else None
        if model and not writer:
            raise SystemExit("No model is connected.")
        if error := screening.screen_new(room, writer, lambda attempt: None).error:
            raise WartaError(error)
        for pair, item_id in zip(pairs, item_ids, strict=True):
            [card] = stories.carrying(room, [item_id])
            our_id = posted[pair["ours"]["title"]]
            related = card.earlier and card.earlier.id == news.card(room, our_id).draft.id
            follows = related and card.novelty is Novelty.FOLLOW_UP
            repeats = related or card.id == our_id
            apart = "astray" if card.earlier or card.draft else "apart"
            outcome = "follow-up" if follows else "repeat" if repeats else apart
            shown = " ".join(map(str, card.changes))
            yield Result(pair, outcome, shown, card.established)


def report(name: str, results: Sequence[Result], show: bool) -> None:
    counts = Counter((each.pair["kind"], each.outcome) for each in results)
    wrong = [each for each in results if each.outcome != RIGHT[each.pair["kind"]]]
    print(f"{name:12}", *(f"{outcome:>10}" for outcome in OUTCOMES))
    for kind in RIGHT:
        print(f"  {kind:10}", *(f"{counts[kind, outcome]:10}" for outcome in OUTCOMES))
    right = len(results) - len(wrong)
    print(f"  right: {right}/{len(results)} ({right / len(results):.0%})")
    print(f"  wrongly established: {sum(each.established for each in wrong)}")
    for pair, outcome, shown, _ in wrong if show else ():
        print(f"- {pair['kind']}, found {outcome}. {shown}")
        for side in ("ours", "later"):
            print(f"    {side}: {pair[side]['title']} | {pair[side]['text'][:400]}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sets", nargs="+", choices=sorted(f.stem for f in PAIRS.glob("*.jsonl")))
    parser.add_argument("--model", action="store_true", help="ask the configured model")
    parser.add_argument("--show", action="store_true", help="print each wrong answer")
    parser.add_argument("--at-once", type=int, default=40, help="the most pairs on one desk")
    asked = parser.parse_args()
    quiet_logs()
    for name in asked.sets:
        pairs = list(map(json.loads, (PAIRS / f"{name}.jsonl").read_text("utf-8").splitlines()))
        results = [each for desk in desks(pairs, asked.at_once) for each in run(desk, asked.model)]
        report(name, results, asked.show)


if __name__ == "__main__":
    main()
