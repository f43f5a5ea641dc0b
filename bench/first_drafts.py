"""Takes articles through the real line to Review, all at once, with the configured model.

The model comes from the environment or `.env`. The desk is a temporary one, and nothing is posted.
"""

import argparse
import math
import re
import tempfile
from collections.abc import Mapping, Sequence
from contextlib import closing
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path
from statistics import mean
from typing import Any

from structlog.contextvars import merge_contextvars
from structlog.testing import capture_logs

from connectors.sources.articles import pasted_item
from connectors.sources.documents import read_document
from core.contracts.base import PLATFORM_OF, Platform
from core.contracts.items import PastedText, RawItem, Target
from core.publishing.parcels import pack
from core.settings import Connections, Environment
from pipeline.desk import drafts, runs, stories, story_edits
from pipeline.desk.drafts import DraftView
from pipeline.drafts import blockers
from pipeline.news import screening
from pipeline.newsroom import Newsroom
from pipeline.store import blobs, items, ledger, tasks
from pipeline.store.drafts import Draft
from pipeline.worker import engine
from tests.support.line import prefer
from tests.support.rooms import wait_for

_ARTICLE = re.compile(r"(?P<path>.+?)(?:#(?P<item>\d+))?(?:@(?P<outlet>[^/]+))?")
_SIGN_OFF = re.compile(
    r"(?:published by|first appeared on|diterbitkan oleh) ([^.\n]+)\.?\s*\Z", re.IGNORECASE
)
_BY = "bench"


@dataclass(frozen=True)
class Result:
    calls: list[str]  # the agent of each
    dollars: float
    sent_back: list[tuple[str, str]]  # the part, and why
    problems: list[str]  # what failed, and what still blocks approval


def main(arguments: Sequence[str] | None = None) -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="gets each article with its draft")
    parser.add_argument(
        "articles",
        nargs="+",
        metavar="FILE[#ITEM][@OUTLET]",
        help="a saved page, a saved feed (its first item, or number ITEM), "
        "or a .txt file whose first line is the headline",
    )
    parser.add_argument("--language", choices=["id", "en"], default="id")
    parser.add_argument("--one-post", action="store_true", help="no threads on X")
    asked = parser.parse_args(arguments)
    articles = dict(map(read_article, asked.articles))
    (asked.folder / "briefs").mkdir(parents=True, exist_ok=True)

    results = {}
    with tempfile.TemporaryDirectory() as home, closing(temporary_newsroom(Path(home))) as room:
        prefer(room, language=asked.language, x_one_post=asked.one_post)
        story_ids = [story_of(room, item) for item in articles.values()]
        with capture_logs([merge_contextvars]) as log, engine.running(room):
            draft_ids = runs.draft_stories(room, story_ids, _BY)
            wait_for(lambda: not runs.activity(room), math.inf)
        for (name, item), draft_id in zip(articles.items(), draft_ids, strict=True):
            view = drafts.view(room, draft_id)
            results[name] = _result(room, view, log)
            _write(room, asked.folder, name, item, view)
    report = _report(results)
    (asked.folder / "briefs" / "report.txt").write_text(report, "utf-8")
    print(report)


def read_article(argument: str) -> tuple[str, RawItem]:
    parts = _ARTICLE.fullmatch(argument)
    assert parts, "an article's name is empty"
    path, now = Path(parts["path"]), datetime.now(UTC)
    if path.suffix == ".txt":
        title, _, text = path.read_text("utf-8").partition("\n")
        signed = _SIGN_OFF.search(text)
        outlet = signed[1] if signed else "PixelWire"
        item = pasted_item(PastedText(title=title, text=text, outlet=outlet), now)
    else:
        reading = read_document(path.read_bytes(), "", Target(address=str(path)), now)
        item = reading.items[int(parts["item"] or 1) - 1]
    # As whole text with no pictures, the item leads to no request to its site.
    changes = {"whole": True, "image_urls": [], "outlet": parts["outlet"] or item.outlet}
    return "-".join(filter(None, (path.stem, parts["item"]))), item.model_copy(update=changes)


def temporary_newsroom(home: Path) -> Newsroom:
    unattended = {"poll_minutes": 0, "card_port": 0, "stall_minutes": 600}
    environment = Environment(home=home, database_url=None, embedding_model="none", **unattended)
    room = Newsroom(environment, Connections(notice_urls=None)).migrated()
    prefer(room, models={"screening": "builtin"})
    return room


def story_of(room: Newsroom, item: RawItem) -> int:
    """A story of this item alone, however like another it is."""
    with room.db.write() as session:
        [item_id] = items.save(session, [item], items.PASTED, room.now()).ids
        screening.mark_pasted(session, [item_id], room.now())
    screening.screen_new(room, None, lambda _: None)
    [story] = stories.carrying(room, [item_id])
    shared = len(stories.reports(room, story.id)) > 1
    return story_edits.split(room, story.id, item_id, _BY) if shared else story.id


def _result(room: Newsroom, view: DraftView, log: Sequence[Mapping[str, Any]]) -> Result:
    retried = [
        (line["agent"], f"by code: {line['faults']}")
        for line in log
        if line["event"] == "reply sent back" and line.get("draft_id") == view.id
    ]
    with room.db.read() as session:
        reworked = [
            (task.stage.value, f"by the editor agent: {task.order.feedback}")
            for task in tasks.of_draft(session, view.id)
            if task.order.feedback
        ]
        calls = [charge.purpose for charge in ledger.of_draft(session, view.id)]
        blocks = blockers.review(room, session, session.get_one(Draft, view.id), list(Platform))
    problems = [f"{work.stage} failed: {work.error}" for work in view.work if work.error]
    problems += [f"{block.part} is blocked: {block.message}" for block in blocks]
    return Result(calls, view.dollars, retried + reworked, problems)


def _write(room: Newsroom, folder: Path, name: str, item: RawItem, view: DraftView) -> None:
    """The reader's file holds no brief and no verdict, which would sway them."""
    sections = {"Article": f"{item.title}\n({item.outlet})\n\n{item.content}"}
    for platform in Platform:
        posts = pack(platform, view.content, room.preferences(), None).parts
        sections[platform.label] = "\n\n--- next post ---\n\n".join(posts)
    if card := view.content.image:
        words = card.spec.model_dump(include={"headline", "category", "status", "alt_text"})
        sections["Card"] = "\n".join(f"{field}: {text}" for field, text in words.items())
        with room.db.read() as session:
            (folder / f"{name}.jpg").write_bytes(blobs.get(session, card.jpeg))
    text = "\n\n".join(f"# {heading}\n\n{body}" for heading, body in sections.items())
    (folder / f"{name}.md").write_text(f"{text}\n", "utf-8")
    if view.brief:
        brief = view.brief.model_dump_json(indent=1, exclude={"sources"})
        (folder / "briefs" / f"{name}.json").write_text(brief, "utf-8")


def _report(results: Mapping[str, Result]) -> str:
    lines = []
    for name, result in results.items():
        lines.append(f"{name}: {len(result.calls)} calls, US${result.dollars:.3f}")
        lines += [f"    {part} sent back {why}" for part, why in result.sent_back]
        lines += [f"    {problem}" for problem in result.problems]
    every = results.values()
    sent_back = sum(len(PLATFORM_OF.keys() & dict(each.sent_back)) for each in every)
    calls, dollars = mean(len(each.calls) for each in every), mean(each.dollars for each in every)
    lines += [
        f"a story averages {calls:.1f} calls and US${dollars:.3f}",
        f"first captions sent back: {sent_back} of {len(PLATFORM_OF) * len(results)}",
        f"failed or blocked at Review: {sum(bool(each.problems) for each in every)} stories",
    ]
    return "\n".join(lines)


if __name__ == "__main__":
    main()
