"""How many wrong captions `warta check` stops on whole articles, and how many true ones.

python -m bench.statements [SET...] [--meaning] [--show]

--meaning asks the model that the desk is set to use. It works in a scratch desk, so the spending
caps do not apply. "tuning" and "held-out" are in claims/, model-written and model-labelled.
"held-out" and "qags" (labelled by people) are only for measuring, so they run only when named.
"""

import argparse
import tempfile
from collections import Counter
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from datetime import UTC, datetime
from functools import cache
from pathlib import Path
from typing import NamedTuple

from bench.checks import DATA, rows
from connectors.sources.documents import read_document
from core.contracts.base import Platform
from core.contracts.checks import CheckResult
from core.contracts.items import Target
from core.settings import Connections, Environment
from pipeline.desk import text_checks
from pipeline.newsroom import Newsroom
from pipeline.store import key_values
from warta.bootstrap import desk_exists, opened

OURS = Path(__file__).parent / "claims"
SETS = {
    "tuning": OURS / "tuning.jsonl",
    "claims": DATA / "claims.jsonl",
    "faithful": DATA / "faithful.jsonl",
    "captions": DATA / "captions.jsonl",
    "held-out": OURS / "held_out.jsonl",
    "qags": DATA / "qags.jsonl",
}
AT_ONCE = 128


class Case(NamedTuple):
    caption: str
    source: str
    fault: str | None


@cache
def article_text(name: str, title: str | None) -> str:
    """A capture is read as Warta reads it from the web. `title` picks a feed's item."""
    if name.endswith(".txt"):
        return (OURS / "articles" / name).read_text("utf-8")
    data, url, now = (DATA / name).read_bytes(), "https://news.example/", datetime.now(UTC)
    items = read_document(data, url, Target(address=url), now).items
    item = next(item for item in items if len(items) == 1 or item.title == title)
    return f"{item.title}\n\n{item.content}"


def cases(name: str) -> Iterator[Case]:
    stories = {row["url"]: row for row in rows(DATA / "stories.jsonl")} if DATA.exists() else {}
    for row in rows(SETS[name]):
        if name == "qags":
            for each in row["sentences"]:
                yield Case(each["text"], row["article"], None if each["supported"] else "wrong")
        elif name == "captions":
            story = stories[row["url"]]
            yield Case(row["caption"], f"{story['title']}\n\n{story['summary']}", row["fault"])
        elif row["article"].endswith(".txt") or DATA.exists():
            source = article_text(row["article"], row.get("title"))
            for key in sorted(row.keys() & {"caption", "caption_x", "caption_ig"}):
                yield Case(row[key], source, row.get("fault"))


@contextmanager
def scratch_desk() -> Iterator[Newsroom]:
    environment, connections, preferences = Environment(), Connections(), {}
    if desk_exists(environment):
        with opened() as real:
            connections, preferences = (
                real.connections(),
                real.preferences().model_dump(mode="json"),
            )
    with tempfile.TemporaryDirectory() as home:
        scratch = environment.model_copy(update={"home": Path(home), "database_url": None})
        with closing(Newsroom(scratch, connections).migrated()) as room:
            with room.db.write() as session:
                no_caps = {"daily_cap": 10_000, "monthly_cap": 10_000}
                key_values.put(session, "preferences", preferences | no_caps)
            yield room


def report(name: str, results: list[tuple[Case, CheckResult]], show: bool) -> None:
    total: Counter[str] = Counter()
    stopped: Counter[str] = Counter()
    all_supported = 0
    for case, result in results:
        errors = [each for each in result.errors if each.layer == "content"]
        for kind in {"wrong", case.fault} if case.fault else {"true"}:
            total[kind] += 1
            stopped[kind] += bool(errors)
        verdicts = {each.verdict for each in result.statements}
        all_supported += bool(case.fault) and verdicts <= {"supported", "no_claim"}
        if show and bool(errors) != bool(case.fault):
            print(f"- {case.fault or 'true'}: {case.caption!r}")
            for each in errors:
                print(f"    {each.code}: {each.message} > {each.quote[:300]}")
    print(f"{name}: captions stopped")
    for kind in sorted(total, key=lambda kind: (kind not in ("wrong", "true"), kind)):
        print(f"  {kind:10} {stopped[kind]:3}/{total[kind]:<3} {stopped[kind] / total[kind]:6.1%}")
    print(f"  wrong, with every statement supported: {all_supported}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sets", nargs="*", metavar="SET", help=", ".join(SETS))
    parser.add_argument("--meaning", action="store_true", help="ask the configured model")
    parser.add_argument("--show", action="store_true", help="print each wrong answer")
    arguments = parser.parse_args()
    names = arguments.sets or [name for name in list(SETS)[:4] if SETS[name].exists()]
    with scratch_desk() as room, ThreadPoolExecutor(AT_ONCE if arguments.meaning else 1) as pool:

        def check(case: Case) -> tuple[Case, CheckResult]:
            return case, text_checks.check(
                room, case.caption, Platform.X, case.source, meaning=arguments.meaning
            )

        started = {name: pool.map(check, cases(name)) for name in names}
        for name, results in started.items():
            report(name, list(results), arguments.show)


if __name__ == "__main__":
    main()
