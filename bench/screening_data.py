"""The labelled windows, and how a grouping of one is scored."""

import csv
import gzip
import hashlib
import json
import tempfile
from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from datetime import datetime
from functools import cache
from itertools import combinations
from pathlib import Path

import diskcache
import numpy as np

from connectors.embeddings import load_encoder
from core.contracts.items import RawItem, SourceKind
from core.settings import Settings
from core.stories.report import Report

DATA = Path(__file__).resolve().parents[2] / "shared" / "data"
LABELS = Path(__file__).parent / "labels"
TUNING = (
    "stories", "2023-11-08", "2026-01-01", "2026-01-05", "2026-01-07", "2026-01-09",
    "2026-08-14", "2026-08-18", "2026-08-20",
)  # fmt: skip
HELD_OUT = "2023-12-18"
NEWSY = ("news", "rumour")


@cache
def corpus() -> list[dict]:
    with gzip.open(DATA / "corpus.jsonl.gz", "rt", encoding="utf-8") as lines:
        return [json.loads(line) for line in lines]


def url_hash(row: dict) -> str:
    return hashlib.sha256(row["url"].encode()).hexdigest()[:16]


@cache
def window(name: str) -> list[dict]:
    """Items with their `story` and `kind`, oldest first."""
    if name == "stories":
        with (DATA / "stories.jsonl").open(encoding="utf-8") as lines:
            rows = [json.loads(line) for line in lines]
    else:
        with (LABELS / f"{name}.tsv").open(encoding="utf-8") as lines:
            labels = {row.pop("url_sha256"): row for row in csv.DictReader(lines, delimiter="\t")}
        rows = [row | labels[url_hash(row)] for row in corpus() if url_hash(row) in labels]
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


def report_of(index: int, row: dict) -> Report:
    at = datetime.fromisoformat(row["published"])
    raw = RawItem(
        source=SourceKind.GAMING_NEWS, title=row["title"], content=row["summary"], url=row["url"],
        outlet=row["outlet"], published=at, scraped_at=at,
    )  # fmt: skip
    return Report(index, raw, at)


def embed(texts: Sequence[str]) -> np.ndarray:
    """The default model's vectors, kept in the temporary folder between runs."""
    with diskcache.Cache(Path(tempfile.gettempdir()) / "warta-bench-vectors") as kept:
        if missing := [text for text in texts if text not in kept]:
            encode = load_encoder(Settings.model_fields["embedding_model"].default)
            for text, vector in zip(missing, encode(missing), strict=True):
                kept[text] = vector.tobytes()
        return np.array([np.frombuffer(kept[text], np.float32) for text in texts])


def kind_rates(rows: Sequence[dict], kinds: Sequence[str]) -> str:
    def share(labels: Sequence[str]) -> str:
        found = [kind for row, kind in zip(rows, kinds, strict=True) if row["kind"] in labels]
        count = sum(kind not in NEWSY for kind in found)
        return f"{count}/{len(found)} ({count / len(found):.1%})"

    caught = share(("guide", "deal", "offtopic"))
    return f"guides, deals, off-topic caught {caught}, news lost {share(NEWSY)}"
