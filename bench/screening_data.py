"""The labelled windows, and how a grouping of one is scored."""

import csv
import gzip
import hashlib
import json
import tempfile
from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from datetime import UTC, date, datetime, timedelta
from functools import cache
from itertools import combinations
from pathlib import Path

import diskcache
import numpy as np

from connectors.embeddings import load_encoder
from core.settings import Environment
from core.stories.news_item import NewsItem
from pipeline.news.screen_file import item_of

DATA = Path(__file__).resolve().parents[2] / "shared" / "data"
LABELS = Path(__file__).parent / "labels"
KINDS_ONLY = "kinds"  # scattered items, labelled with a kind and no story
HELD_OUT = ("2023-11-13", "2023-12-11")  # a window is named by its first day
HELD_OUT_DAYS = range(-2, 7)  # its five, and two on each side for the stories that spill over
TUNING = ("stories", *sorted(f.stem for f in LABELS.glob("2*.tsv") if f.stem not in HELD_OUT))
TOPS = (20, 30)
NEWSY = ("news", "rumour")


@cache
def corpus() -> list[dict]:
    with gzip.open(DATA / "corpus.jsonl.gz", "rt", encoding="utf-8") as lines:
        return [json.loads(line) for line in lines]


@cache
def fitting_corpus() -> list[dict]:
    """All that a fit may see."""
    starts = map(date.fromisoformat, HELD_OUT)
    barred = {str(start + timedelta(days)) for start in starts for days in HELD_OUT_DAYS}
    return [row for row in corpus() if row["published"][:10] not in barred]


def url_hash(row: dict) -> str:
    return hashlib.sha256(row["url"].encode()).hexdigest()[:16]


@cache
def window(name: str) -> list[dict]:
    """Items with their labels, oldest first."""
    if name == "stories":
        with (DATA / "stories.jsonl").open(encoding="utf-8") as lines:
            rows = [json.loads(line) for line in lines]
    else:
        with (LABELS / f"{name}.tsv").open(encoding="utf-8") as lines:
            labels = {row.pop("url_sha256"): row for row in csv.DictReader(lines, delimiter="\t")}
        among = corpus() if name in HELD_OUT else fitting_corpus()
        rows = [row | labels[url_hash(row)] for row in among if url_hash(row) in labels]
    return sorted(rows, key=lambda row: (row["published"], row["url"]))


@dataclass(frozen=True)
class PairScore:
    precision: float
    recall: float

    @property
    def f1(self) -> float:
        return 2 * self.precision * self.recall / (self.precision + self.recall or 1)

    def __str__(self) -> str:
        return f"F1 {self.f1:.3f} (P {self.precision:.2f}, R {self.recall:.2f})"


def pair_score(rows: Sequence[dict], groups: Sequence[Hashable]) -> PairScore:
    """Over pairs in which at least one item is labelled news or rumour."""

    def pairs(labels: Sequence[Hashable]) -> set[tuple[int, int]]:
        members: dict[Hashable, list[int]] = {}
        for index, label in enumerate(labels):
            members.setdefault(label, []).append(index)
        return {
            (a, b)
            for group in members.values()
            for a, b in combinations(group, 2)
            if rows[a]["kind"] in NEWSY or rows[b]["kind"] in NEWSY
        }

    true, found = pairs([row["story"] for row in rows]), pairs(groups)
    right = len(true & found)
    return PairScore(right / (len(found) or 1), right / (len(true) or 1))


def report_of(index: int, row: dict) -> NewsItem:
    raw = item_of(row, datetime.now(UTC))
    return NewsItem(index, raw, raw.published)


def embed(texts: Sequence[str]) -> np.ndarray:
    """The default model's vectors, kept in the temporary folder between runs."""
    with diskcache.Cache(Path(tempfile.gettempdir()) / "warta-bench-vectors") as kept:
        if missing := [text for text in texts if text not in kept]:
            encode = load_encoder(Environment.model_fields["embedding_model"].default)
            for text, vector in zip(missing, encode(missing), strict=True):
                kept[text] = vector.tobytes()
        return np.array([np.frombuffer(kept[text], np.float32) for text in texts])


@dataclass(frozen=True)
class Share:
    count: int
    of: int

    @property
    def rate(self) -> float:
        return self.count / (self.of or 1)

    def __str__(self) -> str:
        return f"{self.count}/{self.of} ({self.rate:.1%})"


class Scores:
    """Of stories as `warta screen` lists them, against the labels of their items."""

    def __init__(self, rows: Sequence[dict], listed: Sequence[dict]) -> None:
        place = {url: number for number, story in enumerate(listed) for url in story["urls"]}
        newsy = {row["url"] for row in rows if row["kind"] in NEWSY}

        def not_called_news(labels: Sequence[str]) -> Share:
            found = [listed[place[row["url"]]]["kind"] for row in rows if row["kind"] in labels]
            return Share(sum(kind not in NEWSY for kind in found), len(found))

        self.pairs = pair_score(rows, [place[row["url"]] for row in rows])
        self.caught = not_called_news(("guide", "deal", "offtopic"))
        self.lost = not_called_news(NEWSY)
        # A story is news if most of its items are.
        is_news = [2 * len(newsy & {*story["urls"]}) > len(story["urls"]) for story in listed]
        self.top = {count: sum(is_news[:count]) for count in TOPS}

    def kinds(self) -> str:
        tops = ", ".join(f"{found} of the top {count}" for count, found in self.top.items())
        return (
            f"guides, deals, off-topic caught {self.caught}; news lost {self.lost}; news in {tops}"
        )
