"""One item, as the rules of screening see it."""

import re
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from core.contracts.base import Status
from core.contracts.items import RawItem
from core.facts.hedges import Doubt
from core.facts.reading import read
from core.facts.status import status_of
from core.stories.aliases import spell_out
from core.stories.naming import Named, named_in
from core.stories.words import Words, clean, path_of, words_of
from core.text.urls import canonical_url

Vectors = NDArray[np.float32]

MAX_LINKS = 20
_URL = re.compile(r"https?://[^\s<>\"')\]]*[\w/]")


@dataclass(eq=False)
class NewsItem:
    id: int
    raw: RawItem
    at: datetime
    story: int | None = None  # where it already lies; None while it is to be placed
    remembered: bool = False  # we drafted its story, so it is matched however old it is
    pasted: bool = False
    edited: bool = False
    vector: Vectors | None = None  # of `gist`
    kinds: Vectors | None = None  # see kind.py

    @cached_property
    def title(self) -> str:
        return clean(self.raw.title) or self.raw.title[:100]

    @cached_property
    def lede(self) -> str:
        return clean(self.raw.content)

    @cached_property
    def gist(self) -> str:
        """The text that is embedded."""
        return spell_out(f"{self.title}. {self.lede}")

    @cached_property
    def words(self) -> Words:
        return words_of(self.title, self.lede, self.raw.url)

    @cached_property
    def named(self) -> Named:
        return named_in(self.title, self.lede, self.raw.game, self.words)

    @cached_property
    def terms(self) -> dict[str, float]:
        """Each stem, weighted by where it stands."""
        words = self.words
        terms = dict.fromkeys(words.lede, 1.0) | dict.fromkeys(words.slug, 1.0)
        return terms | dict.fromkeys(words.title, 2.0)

    @cached_property
    def phrases(self) -> set[tuple[str, str]]:
        return {*pairwise(self.words.title), *pairwise(self.words.lede)}

    @cached_property
    def outlet(self) -> str:
        return self.raw.outlet.strip().casefold()

    @cached_property
    def status(self) -> Status:
        return status_of(f"{self.title}.\n{self.lede}")

    @cached_property
    def is_hearsay(self) -> bool:
        hedges = (hedge for sentence in read(self.gist) for hedge in sentence.hedges)
        return any(hedge.doubt is Doubt.HEARSAY for hedge in hedges)

    @cached_property
    def address(self) -> str:
        return canonical_url(self.raw.url)

    @cached_property
    def links(self) -> set[str]:
        """The pages that it points at. A site's front page says nothing."""
        links = [*self.raw.links, *_URL.findall(self.raw.content[:5000])][:MAX_LINKS]
        pages = {canonical_url(link) for link in links}
        return {page for page in pages if path_of(page)} - {self.address}


def news_time(published: datetime | None, first_seen: datetime) -> datetime:
    """A missing date, or one in the future, counts from first sight."""
    return min(published or first_seen, first_seen)
