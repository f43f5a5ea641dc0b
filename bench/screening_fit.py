"""Refits core/stories/fitted/ on the tuning windows. Nothing near a held-out window is used.

`--cross-validate` scores each window by a fit that left out its fold, and writes nothing.
`--other-outlets` scores the last month by a fit that saw none of it, and writes nothing.
"""

import json
import math
import random
import sys
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import asdict
from functools import cache
from itertools import pairwise
from pathlib import Path

import numpy as np
from scipy import sparse
from sklearn.feature_extraction import DictVectorizer
from sklearn.linear_model import LogisticRegression

from bench.screening import BASELINES, baseline
from bench.screening_data import (
    KINDS_ONLY,
    NEWSY,
    TUNING,
    Scores,
    embed,
    fitting_corpus,
    report_of,
    window,
)
from core.contracts.stories import Kind
from core.stories import fitted, kind, words
from core.stories.features import features, neighbours
from core.stories.field import Field
from core.stories.meaning import PROBES, Meaning
from core.stories.news_item import NewsItem
from core.text.sentences import split_sentences
from pipeline.news.screen_file import screen_items

MODES = ("words", "meaning")
FOLDS = [TUNING[first::5] for first in range(5)]
# Nine of this month's fifteen outlets are in no other window.
LAST_MONTH = "2026-08"
CAPITALISED = {"plain": (0, 0.25), "either": (0.25, 0.7)}  # share of a word's uses
GIST_SCALE = 2.5
# For each pair head, the inverse of its regularisation.
PAIR_C = {"many": 0.02, "few": 0.05}
SMALL_FIELDS = 300  # drawn from each window
THIN_SHARE, THIN_CHARS = 0.65, 100


def fit_lexicon(rows: Sequence[dict]) -> dict:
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
    return lexicon | fit_capitals(rows)


def fit_capitals(rows: Sequence[dict]) -> dict[str, str]:
    """The words that are seldom capitalised within a sentence, those that often are, and the pairs
    that are capitalised together though one of them seldom is."""
    lower, upper, pairs = Counter(), Counter(), Counter()
    for row in rows:
        for sentence in (row["title"], *split_sentences(words.clean(row["summary"]))):
            text = words.tokens(sentence)
            within = [] if words.is_title_case(text) else text[1:]
            for token in within:
                (lower if token[0].islower() else upper)[words.stem(token)] += 1
            for one, other in pairwise(within):
                if one.istitle() and other.istitle():
                    pairs[words.stem(one), words.stem(other)] += 1
    shares = {term: upper[term] / (upper[term] + count) for term, count in lower.items() if term}
    parts = {
        part: {term for term, share in shares.items() if least <= share < most}
        for part, (least, most) in CAPITALISED.items()
    }
    parts["paired"] = {
        "-".join(pair)
        for pair, count in pairs.items()
        if count >= 3 and all(pair) and parts["plain"].intersection(pair)
    }
    return {part: " ".join(sorted(terms)) for part, terms in parts.items()}


def embedded(found: list[NewsItem], mode: str) -> list[NewsItem]:
    if mode == "meaning":
        for report, vector in zip(found, embed([each.gist for each in found]), strict=True):
            report.vector = vector
    return found


@cache
def reports(name: str, mode: str) -> list[NewsItem]:
    found = [report_of(index, row) for index, row in enumerate(window(name))]
    return embedded(found, mode)


@cache
def cues(name: str) -> list[dict]:
    return [kind.cues(report) for report in reports(name, "words")]


def fit_kind(names: Sequence[str], mode: str) -> dict:
    names = [*names, KINDS_ONLY]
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
    model = LogisticRegression(C=0.2, max_iter=300).fit(table, labels)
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


def use_kind(head: dict, mode: str, names: Sequence[str]) -> None:
    fitted.fitted("kind")[mode] = head
    kind.gist_weights.cache_clear()
    for name in names:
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


def retold(name: str, mode: str, changes: dict[int, dict]) -> list[NewsItem]:
    found = [report_of(index, window(name)[index] | change) for index, change in changes.items()]
    for report in found:
        report.kinds = reports(name, mode)[report.id].kinds
    return embedded(found, mode)


@cache
def headlines(name: str, mode: str) -> list[NewsItem]:
    """The same reports with nothing but their titles, as many feeds and posts give them."""
    bare = {
        index: {"summary": "", "url": "https://feed.example/"} for index in range(len(window(name)))
    }
    return retold(name, mode, bare)


@cache
def thinned(name: str, mode: str) -> list[NewsItem]:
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
    for size, c in PAIR_C.items():
        rows = [example for each in sets for example in each[size]]
        table, labels, weights = map(np.array, zip(*rows, strict=True))
        mean, spread = table.mean(axis=0), table.std(axis=0) + 1e-6
        model = LogisticRegression(C=c, max_iter=300)
        model.fit((table - mean) / spread, labels, sample_weight=weights)
        slopes = model.coef_[0] / spread
        heads[size] = [
            round(float(each), 3) for each in (model.intercept_[0] - slopes @ mean, *slopes)
        ]
    return heads


def save(name: str, value: dict) -> None:
    text = json.dumps(value, separators=(",", ":"), ensure_ascii=False)
    (Path(fitted.__file__).parent / f"{name}.json").write_text(text + "\n", encoding="utf-8")
    fitted.fitted.cache_clear()


def outside(fold: Sequence[str]) -> list[str]:
    return [name for name in TUNING if name not in fold]


def validate(name: str, mode: str) -> None:
    items = [report.raw for report in reports(name, mode)]
    listed = screen_items(items, Meaning(embed) if mode == "meaning" else None)
    scores = Scores(window(name), [asdict(story) for story in listed])
    best = max(baseline(method, name, "stories").f1 for method in BASELINES)
    print(f"{mode:8}{name:12}{scores.pairs}; baseline {best:.3f}; {scores.kinds()}", flush=True)


def fit(mode: str, *, validating: bool) -> tuple[dict, dict]:
    """The kind head and the pair heads."""
    without = {fold: fit_kind(outside(fold), mode) for fold in FOLDS}
    for fold in FOLDS:  # pairs learn from kinds as uncertain as they will be on new items
        use_kind(without[fold], mode, fold)
    sets = {name: pair_examples(name, mode) for name in TUNING}
    for fold in FOLDS if validating else ():
        use_kind(without[fold], mode, fold)
        fitted.fitted("pairs")[mode] = fit_pairs([sets[name] for name in outside(fold)])
        for name in fold:
            validate(name, mode)
    return fit_kind(TUNING, mode), fit_pairs(list(sets.values()))


def validate_on_other_outlets() -> None:
    earlier = [row for row in fitting_corpus() if row["published"] < LAST_MONTH]
    fitted.fitted("lexicon").update(fit_lexicon(earlier))
    later = [name for name in TUNING if window(name)[0]["published"] > LAST_MONTH]
    for mode in MODES:
        use_kind(fit_kind(outside(later), mode), mode, outside(later))
        sets = [pair_examples(name, mode) for name in outside(later)]
        fitted.fitted("pairs")[mode] = fit_pairs(sets)
        for name in later:
            validate(name, mode)


def main() -> None:
    if "--other-outlets" in sys.argv:
        validate_on_other_outlets()
        return
    if "--cross-validate" in sys.argv:
        for mode in MODES:
            fit(mode, validating=True)
        return
    save("lexicon", fit_lexicon(fitting_corpus()))
    kinds, pairs = {"probe": embed(PROBES)[0].astype(float).round(3).tolist()}, {}
    for mode in MODES:
        kinds[mode], pairs[mode] = fit(mode, validating=False)
    save("kind", kinds)
    save("pairs", pairs)


if __name__ == "__main__":
    main()
