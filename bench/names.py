"""How often a card breaks a name across lines.

    python -m bench.names items.jsonl.gz --without tuned.jsonl

Each line has a `title` and a `summary`. A name is two to five capitalised words that stand inside a
sentence of the summary, and also in the title. The card's own word lists have no part in that.
"""

import argparse
import gzip
import json
import re
from pathlib import Path

from core.card.lettering import set_headline
from core.messages import WartaError

_NAME = re.compile(r"(?<=[a-z,] )[A-Z][\w'-]+(?: (?:of |the )*[A-Z\d][\w'-]*){1,4}")


def rows_of(file: Path) -> list[dict[str, str]]:
    data = gzip.decompress(file.read_bytes()) if file.suffix == ".gz" else file.read_bytes()
    return [json.loads(line) for line in data.splitlines()]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("items", type=Path)
    parser.add_argument("--without", type=Path, help="items that the rules were written on")
    given = parser.parse_args()
    seen = {row["title"] for row in rows_of(given.without)} if given.without else set()
    summaries = {row["title"]: row["summary"] for row in rows_of(given.items)}
    named = broken = 0
    for title in summaries.keys() - seen:
        found = _NAME.findall((summaries[title] or "").replace("’", "'"))
        if not (names := [name for name in found if name in title.replace("’", "'")]):
            continue
        try:
            lines = "\n".join(set_headline(title).lines).replace("’", "'")
        except WartaError:
            continue
        named += 1
        broken += any(name not in lines for name in names)
    print(f"{broken} of {named} headlines with a name break one: {broken / named:.1%}")


if __name__ == "__main__":
    main()
