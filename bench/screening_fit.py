"""Refits core/stories/fitted/ on the tuning windows. The held-out window is never read as input.

`--cross-validate` leaves each window out in turn, prints its scores and writes nothing.
"""

import json
import math
import random
import sys
from collections import Counter, defaultdict
from collections.abc import Sequence
from functools import cache
from pathlib import Path

import numpy as np
from scipy import sparse
from sklearn.feature_extraction import DictVectorizer
from sklearn.linear_model import LogisticRegression

from bench.screening_data import (
    HELD_OUT,
    NEWSY,
    TUNING,
    corpus,
    embed,
    kind_rates,
    pair_score,
    report_of,
    window,
)  # fmt: skip
from core.contracts.stories import Kind
from core.stories import fitted as store
from core.stories import kind, words
from core.stories.features import features, neighbours
from core.stories.field import Field
from core.stories.grouping import group
from core.stories.meaning import PROBES
from core.stories.pairs import weigh
from core.stories.profile import story_kind
from core.stories.report import Report

MODES = ("words", "meaning")
GIST_SCALE = 3.0
SMALL_FIELDS = 300  # drawn from each window
THIN_SHARE, THIN_CHARS = 0.65, 100


def fit_lexicon() -> dict:
    held_out = {row["url"] for row in window(HELD_OUT)}
    rows = [row for row in corpus() if row["url"] not in held_out]
    years = Counter(row["published"][:4] for row in rows)
    seen: defaultdict[str, Counter] = defaultdict(Counter)
    lower, upper = Counter(), Counter()
    for row in rows:
        texts = [words.tokens(words.clean(row[part])) for part in ("title", "summary")]
        for term in {words.stem(token) for text in texts for token in text} - {""}:
            seen[term][row["published"][:4]] += 1
        for text in texts:
            for token in [] if words.is_title_case(text) else text[1:]:
                (lower if token[0].islower() else upper)[words.stem(token)] += 1
    lexicon = {"ordinary": {}, "other": {}}
    for term, counts in sorted(seen.items()):
        # A name is only common if it is so in every year: one year's hit is the next one's rarity.
        steady = min(counts[year] / years[year] for year in years)
        if lower[term] >= max(3, upper[term] / 3):
            lexicon["ordinary"][term] = round(-math.log(counts.total() / len(rows)), 1)
        elif steady > 0.002:
            lexicon["other"][term] = round(-math.log(steady), 1)
    return lexicon


@cache
def reports(name: str, mode: str) -> list[Report]:
    found = [report_of(index, row) for index, row in enumerate(window(name))]
    if mode == "meaning":
        for report, vector in zip(found, embed([each.gist for each in found]), strict=True):
            report.vector = vector
    return found


@cache
def cues(name: str) -> list[dict]:
    return [kind.cues(report) for report in reports(name, "words")]


def fit_kind(names: Sequence[str], mode: str) -> dict:
    bags = [bag for name in names for bag in cues(name)]
    counts = Counter(cue for bag in bags for cue in bag)
    vectorizer = DictVectorizer()
    table = vectorizer.fit_transform([{c: bag[c] for c in bag if counts[c] >= 4} for bag in bags])
    known = len(vectorizer.feature_names_)
    if mode == "meaning":
        gists = np.array([report.vector for name in names for report in reports(name, mode)])
        table = sparse.hstack([table, gists * GIST_SCALE]).tocsr()
    kinds = [row["kind"].replace("rumour", "news") for name in names for row in window(name)]
    labels = [kind.KINDS.index(Kind(each)) for each in kinds]
    model = LogisticRegression(C=0.3, max_iter=300).fit(table, labels)
    weights = model.coef_.T
    head = {
        "bias": model.intercept_.round(2).tolist(),
        "cues": {
            cue: row.round(2).tolist()
            for cue, row in zip(vectorizer.feature_names_, weights, strict=False)
            if abs(row).max() >= 0.08
        },
    }
    if mode == "meaning":
        head["gist"] = (weights[known:] * GIST_SCALE).round(2).tolist()
    return head


def use_kind(head: dict, mode: str, name: str) -> None:
    store.fitted("kind")[mode] = head
    kind.gist_weights.cache_clear()
    for report in reports(name, mode):
        report.kinds = kind.kind_chances(report, report.vector)


def examples(field: Field, rows: list[dict]) -> list[tuple]:
    near = neighbours(field)
    pairs = sorted({(min(a, b), max(a, b)) for a, row in enumerate(near) for b in row})
    sizes = Counter(row["story"] for row in rows)
    found = []
    for (a, b), measures in zip(pairs, features(field, near, pairs) if pairs else [], strict=True):
        one, other = rows[field.reports[a].id], rows[field.reports[b].id]
        same = one["story"] == other["story"]
        # A story of ten reports has 45 pairs, and would drown the many stories of two.
        weight = min(1, math.sqrt(3 / sizes[one["story"]])) if same else 1
        newsy = one["kind"] in NEWSY or other["kind"] in NEWSY
        found.append((measures, same, weight * (1 if newsy else 0.3)))
    return found


def retold(name: str, mode: str, changes: dict[int, dict]) -> list[Report]:
    found = [report_of(index, window(name)[index] | change) for index, change in changes.items()]
    if mode == "meaning":
        for report, vector in zip(found, embed([each.gist for each in found]), strict=True):
            report.vector = vector
    for report in found:
        report.kinds = reports(name, mode)[report.id].kinds
    return found


@cache
def headlines(name: str, mode: str) -> list[Report]:
    """The same reports with nothing but their titles, as many feeds and posts give them."""
    bare = {index: {"summary": "", "url": ""} for index in range(len(window(name)))}
    return retold(name, mode, bare)


@cache
def thinned(name: str, mode: str) -> list[Report]:
    """A quieter day, from feeds that give shorter summaries."""
    rows = window(name)
    kept = sorted(random.Random(name).sample(range(len(rows)), int(len(rows) * THIN_SHARE)))
    cut = {i: {"summary": rows[i]["summary"][:THIN_CHARS].rsplit(" ", 1)[0]} for i in kept}
    return retold(name, mode, cut)


def pair_examples(name: str, mode: str) -> dict[str, list[tuple]]:
    whole, rows, chance = Field(reports(name, mode)), window(name), random.Random(name)
    near, few = neighbours(whole), []
    for anchor in chance.choices(range(len(rows)), k=SMALL_FIELDS):
        picked = {anchor, *(other for other in near[anchor][:8] if chance.random() < 0.3)}
        picked |= set(chance.sample(range(len(rows)), chance.choice([0, 0, 3, 12])))
        source = chance.choice([whole.reports, headlines(name, mode)])
        few += examples(Field([source[index] for index in sorted(picked)]), rows)
    many = examples(whole, rows) + examples(Field(thinned(name, mode)), rows)
    return {"many": many, "few": few}


def fit_pairs(sets: Sequence[dict]) -> dict:
    heads = {}
    for size in ("many", "few"):
        rows = [example for each in sets for example in each[size]]
        table, labels, weights = map(np.array, zip(*rows, strict=True))
        mean, spread = table.mean(axis=0), table.std(axis=0) + 1e-6
        model = LogisticRegression(C=0.05, max_iter=300)
        model.fit((table - mean) / spread, labels, sample_weight=weights)
        slopes = model.coef_[0] / spread
        heads[size] = [
            round(float(each), 3) for each in (model.intercept_[0] - slopes @ mean, *slopes)
        ]
    return heads


def save(name: str, value: dict) -> None:
    text = json.dumps(value, separators=(",", ":"), ensure_ascii=False)
    (Path(store.__file__).parent / f"{name}.json").write_text(text + "\n", encoding="utf-8")
    store.fitted.cache_clear()


def others(name: str) -> list[str]:
    return [other for other in TUNING if other != name]


def main() -> None:
    validating = "--cross-validate" in sys.argv
    if not validating:
        save("lexicon", fit_lexicon())
    kinds, pairs = {"probe": embed(PROBES)[0].astype(float).round(3).tolist()}, {}
    for mode in MODES:
        for name in TUNING:  # pairs learn from kinds as uncertain as they will be on new items
            use_kind(fit_kind(others(name), mode), mode, name)
        sets = {name: pair_examples(name, mode) for name in TUNING}
        kinds[mode], pairs[mode] = fit_kind(TUNING, mode), fit_pairs(list(sets.values()))
        for name in TUNING if validating else ():
            store.fitted("pairs")[mode] = fit_pairs([sets[other] for other in others(name)])
            stories = group(reports(name, mode), weigh(reports(name, mode)))
            found = [
                story_kind([other for other in stories if stories[other] == story])[0]
                for story in stories.values()
            ]
            score = pair_score(window(name), list(stories.values()))
            print(f"{mode:8}{name:12}{score}  {kind_rates(window(name), found)}")
    if not validating:
        save("kind", kinds)
        save("pairs", pairs)


if __name__ == "__main__":
    main()
