"""Grouping and kind through `warta screen`, beside four baselines.

    python -m bench.screening [WINDOW ...]

Each baseline's threshold is tuned on "stories", and also, for its best case, on the window itself.
"""

import json
import re
import subprocess
import sys
import tempfile
from collections.abc import Callable
from functools import cache
from pathlib import Path

import numpy as np
from scipy.cluster.hierarchy import fcluster, linkage
from scipy.sparse.csgraph import connected_components
from scipy.spatial.distance import squareform
from sklearn.feature_extraction.text import ENGLISH_STOP_WORDS, TfidfVectorizer

from bench.screening_data import HELD_OUT, PairScore, Scores, embed, pair_score, window

THRESHOLDS = np.arange(0.1, 0.9, 0.01)
FIELDS = ("url", "title", "summary", "outlet", "published")


def texts(name: str) -> list[str]:
    return [f"{row['title']}. {row['summary']}" for row in window(name)]


@cache
def tfidf(name: str) -> np.ndarray:
    vectors = TfidfVectorizer(stop_words="english", sublinear_tf=True).fit_transform(texts(name))
    return (vectors @ vectors.T).toarray()


@cache
def minilm(name: str) -> np.ndarray:
    vectors = embed(texts(name))
    return vectors @ vectors.T


@cache
def shared_title_words(name: str) -> np.ndarray:
    """The share of the shorter title's words that the other has too."""
    titles = [
        set(re.findall(r"\w+", r["title"].lower())) - ENGLISH_STOP_WORDS for r in window(name)
    ]
    return np.array([[len(a & b) / max(min(len(a), len(b)), 4) for b in titles] for a in titles])


def average_linkage(similarity: Callable[[str], np.ndarray]) -> Callable[[str, float], np.ndarray]:
    @cache
    def tree(name: str) -> np.ndarray:
        return linkage(squareform(np.clip(1 - similarity(name), 0, 2), checks=False), "average")

    return lambda name, least: fcluster(tree(name), 1 - least, "distance")


BASELINES = {
    "Shared title words": lambda name, least: connected_components(
        shared_title_words(name) >= least
    )[1],
    "TF-IDF": average_linkage(tfidf),
    "MiniLM": average_linkage(minilm),
    "Mean of the two": average_linkage(lambda name: (tfidf(name) + minilm(name)) / 2),
}


@cache
def baseline(method: str, name: str, tuned_on: str) -> PairScore:
    def score(on: str, least: float) -> PairScore:
        return pair_score(window(on), BASELINES[method](on, least).tolist())

    return score(name, max(THRESHOLDS, key=lambda least: score(tuned_on, least).f1))


def warta(rows: list[dict]) -> list[dict]:
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "items.jsonl"
        path.write_text("".join(json.dumps({f: row[f] for f in FIELDS}) + "\n" for row in rows))
        command = [Path(sys.executable).with_name("warta"), "screen", path, "--json"]
        return json.loads(subprocess.run(command, check=True, stdout=subprocess.PIPE).stdout)


def main() -> None:
    for name in sys.argv[1:] or ("stories", *HELD_OUT):
        rows = window(name)
        scores = Scores(rows, warta(rows))
        print(f"{name}: {len(rows)} items, {'held out' if name in HELD_OUT else 'fitted on'}")
        print(f"  {'Warta':20}{scores.pairs}")
        for method in BASELINES:
            best = baseline(method, name, name).f1
            print(f"  {method:20}{baseline(method, name, 'stories')}; at its best here {best:.3f}")
        print(f"  {scores.kinds()}")


if __name__ == "__main__":
    main()
