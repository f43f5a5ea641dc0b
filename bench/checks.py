"""How many planted faults the content checks catch, and how many sound captions they stop.

python -m bench.checks [SET...] [--show]

The sets are model-written and model-labelled. "shared" and "tuning" shaped the rules;
"held-out" is on other news items and is only for measuring, so it runs only when named.
"""

import argparse
import gzip
import json
import re
from collections import Counter
from pathlib import Path
from typing import Any

from core.checks import CheckContext, check_caption
from core.contracts.base import Platform
from core.preferences import Preferences

HERE = Path(__file__).parent
DATA = HERE.parents[1] / "shared" / "data"
SETS = {
    "shared": DATA / "captions.jsonl",
    "tuning": HERE / "captions_tuning.jsonl",
    "held-out": HERE / "captions_held_out.jsonl",
}


def rows(path: Path) -> list[dict[str, Any]]:
    return [json.loads(line) for line in path.read_text("utf-8").splitlines()]


def source_texts() -> dict[str, str]:
    """By address. The sets hold none of the publishers' text."""
    with gzip.open(DATA / "corpus.jsonl.gz") as corpus:
        items = [*map(json.loads, corpus), *rows(DATA / "stories.jsonl")]
    return {item["url"]: f"{item['title']}\n\n{item['summary']}" for item in items}


def content_errors(caption: str, source: str) -> list[str]:
    result = check_caption(caption, Platform.X, CheckContext.of_text(source, Preferences()))
    return [finding.key for finding in result.errors if finding.layer == "content"]


def new_digits(caption: str, source: str) -> bool:
    """The baseline: a run of digits that the source lacks."""
    return bool(set(re.findall(r"\d+", caption)) - set(re.findall(r"\d+", source)))


def measure(name: str, show: bool) -> None:
    sources = source_texts()
    total: Counter[str] = Counter()
    ours: Counter[str] = Counter()
    digits: Counter[str] = Counter()
    for row in rows(SETS[name]):
        source = sources[row["url"]]
        errors = content_errors(row["caption"], source)
        for kind in ("corrupted", row["fault"]) if row["fault"] else ("faithful",):
            total[kind] += 1
            ours[kind] += bool(errors)
            digits[kind] += new_digits(row["caption"], source)
        if show and bool(errors) != bool(row["fault"]):
            print(f"  {row['fault'] or errors}: {row['caption']}")
    print(f"{name}: captions with a content error")
    for kind in sorted(total, key=lambda kind: (kind not in ("corrupted", "faithful"), kind)):
        print(
            f"  {kind:10} {ours[kind]:3}/{total[kind]:<3} {ours[kind] / total[kind]:6.1%}"
            f"   digits alone {digits[kind] / total[kind]:6.1%}"
        )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sets", nargs="*", metavar="SET", help=", ".join(SETS))
    parser.add_argument("--show", action="store_true", help="print each wrong answer")
    arguments = parser.parse_args()
    for name in arguments.sets or ("shared", "tuning"):
        measure(name, arguments.show)
