"""Made-up news, so that the whole desk can be tried offline."""

import tomllib
from datetime import datetime, timedelta
from pathlib import Path

from core.contracts.items import RawItem, SourceKind, Tier


def sample_items(now: datetime) -> list[RawItem]:
    entries = tomllib.loads(Path(__file__).with_suffix(".toml").read_text("utf-8"))["item"]
    return [
        RawItem(
            source=SourceKind(entry.get("kind", "gaming_news")),
            title=entry["title"],
            content=entry["text"].strip(),
            url=entry["url"],
            published=now - timedelta(hours=entry["hours_old"]),
            scraped_at=now,
            outlet=entry["outlet"],
            tier=Tier[entry.get("tier", "press").upper()],
            image_urls=[f"sample-art:{name}" for name in entry.get("art", "").split()],
            links=entry.get("links", []),
            engagement=entry.get("engagement", 0),
            sample=True,
            whole=True,
        )
        for entry in entries
    ]
