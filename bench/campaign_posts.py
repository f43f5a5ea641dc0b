"""The fault campaign's posts, in every format, and what each account should come to hold."""

import random
from dataclasses import dataclass
from itertools import count, cycle, islice

from bench.publishing_rig import caption
from core.contracts.base import Platform
from core.contracts.images import MAX_SLIDES
from core.contracts.publishing import DeliveryKind
from pipeline.desk import approvals, card_edits, draft_edits, drafts, own_posts, round_ups
from pipeline.newsroom import Newsroom
from tests.support import line, news
from tests.support.seeding import jpeg, seed

FORMATS = ("carousel", "card", "own post", "card", "round-up", "card", "carousel", "card")
STORY_EVERY = 3  # drafts; it shares no factor with the formats' eight, so each gets Stories
X_PICTURES = 4

Destination = tuple[Platform, DeliveryKind]
X, FEED = ((platform, DeliveryKind.POST) for platform in (Platform.X, Platform.INSTAGRAM))
STORY = Platform.INSTAGRAM, DeliveryKind.STORY


@dataclass(frozen=True)
class Preview:
    parts: list[str]
    files: tuple[bytes, ...]  # of the first part
    alt_texts: tuple[str, ...]


@dataclass(frozen=True)
class Ready:
    draft_id: int
    revision: int
    format: str
    previews: dict[Destination, Preview]
    story: bool


def prepare(room: Newsroom, dice: random.Random, drafts_wanted: int) -> list[Ready]:
    """Call it before a worker starts. No two drafts have the same pictures."""
    numbers = count()

    def picture() -> bytes:
        return jpeg(tuple(dice.randrange(256) for _ in range(3)))

    def seeded(pictures: int) -> int:
        x, ig = caption(dice, dice.randint(1, 3), spice=True), caption(dice, 2)
        slides = [picture() for _ in range(pictures - 1)]
        return seed(room, x, ig, card=picture(), slides=slides, headline=ig.split()[0])

    def own_post() -> int:
        files = [("picture.jpg", picture()) for _ in range(dice.randint(1, 3))]
        return own_posts.compose(room, caption(dice, 2), files, "bench")

    def round_up() -> int:
        told = [line.made_up_story(number) for number in islice(numbers, dice.randint(2, 4))]
        items = [news.item(room, title, " ".join(text), whole=True) for title, text in told]
        draft_id = round_ups.make(room, news.screen(room, *items), "bench")
        line.drain(room)
        # Round-ups that are made in one minute share an opener, which Review would block.
        view = drafts.view(room, draft_id)
        flourish = "".join(dice.choices("🎮🔥👾🎯🚀🎲", k=10))
        reworded = flourish + " " + view.content.caption(Platform.X)
        draft_edits.save_caption(room, draft_id, Platform.X, reworded, view.revision, "bench")
        card_edits.upload_art(room, draft_id, picture(), "Studio Kabut", "bench")
        return draft_id

    makers = {
        "card": lambda: seeded(1),
        "carousel": lambda: seeded(dice.randint(2, MAX_SLIDES)),
        "own post": own_post,
        "round-up": round_up,
    }
    return [
        _previewed(room, makers[format](), format, story=number % STORY_EVERY == 0)
        for number, format in enumerate(islice(cycle(FORMATS), drafts_wanted))
    ]


def _previewed(room: Newsroom, draft_id: int, format: str, *, story: bool) -> Ready:
    """From the draft as its editor sees it, and not from the parcels that Warta packs."""
    view = drafts.view(room, draft_id)
    content = view.content
    files = tuple(drafts.file(room, card.jpeg) for card in content.pictures)
    alt_texts = tuple(card.spec.alt_text for card in content.pictures)
    thread = content.caption(Platform.X).split("\n\n")
    previews = {
        X: Preview(thread, files[:X_PICTURES], alt_texts[:X_PICTURES]),
        FEED: Preview([content.caption(Platform.INSTAGRAM)], files, alt_texts),
    }
    return Ready(draft_id, view.revision, format, previews, story)


def look_at_story(room: Newsroom, draft: Ready) -> None:
    """Just before approving, as an editor does: a Story bears the connected account's handle."""
    plan = approvals.story_plan(room, draft.draft_id)
    assert plan and plan.jpeg
    draft.previews[STORY] = Preview([""], (plan.jpeg,), ("",))
