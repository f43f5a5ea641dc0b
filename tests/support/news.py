"""Made-up news, and short ways to put it through screening."""

from datetime import timedelta
from itertools import count

import pytest

from core.contracts.drafts import DraftState
from core.contracts.items import RawItem, SourceKind
from pipeline.desk import runs, stories
from pipeline.news import screening
from pipeline.store import drafts, items

MODEL = "Xenova/all-MiniLM-L6-v2"
_numbers = count(1)

ASHEN = [
    (
        "Ashen Tide launches February 11 on PC and PS5",
        "Studio Kabut has announced that Ashen Tide arrives on February 11, 2027 for $29.99.",
    ),
    (
        "Studio Kabut dates Ashen Tide for February",
        "The sailing RPG Ashen Tide is out on February 11, 2027 on PS5 and PC, priced at $29.99.",
    ),
    (
        "Ashen Tide finally has a release date",
        "Studio Kabut says its RPG will launch for PC and PS5 on February 11.",
    ),
]
REWRITE = (
    "Ashen Tide akan hadir awal tahun depan",
    "Kabar ini datang dari Studio Kabut, yang juga sudah menyebut harga untuk para pemain.",
)
LEAK = (
    "Leak: Starwake 2 allegedly in development with four-player co-op",
    "An anonymous post claims that Nimbus Works is making Starwake 2, with co-op for four.",
)
REHASH = (
    "Starwake 2 rumoured to be in the works, with co-op",
    "A leak suggests that Nimbus Works is developing Starwake 2 with four-player co-op.",
)
DENIAL = (
    "Nimbus Works denies Starwake 2 leak",
    "The studio says that it is not making a sequel and that the post was fabricated.",
)


def item(room, title, content="", *, hours_old=0, **fields):
    number = next(_numbers)
    given = {
        "source": SourceKind.GAMING_NEWS,
        "url": f"https://outlet{number}.example/{number}",
        "outlet": f"Outlet {number}",
        "published": room.now() - timedelta(hours=hours_old),
        "scraped_at": room.now(),
    }
    return RawItem(title=title, content=content, **given | fields)


def store(room, *raws):
    with room.db.write() as session:
        return items.save(session, raws, "https://feed.example/", room.now()).ids


def screen(room, *raws, writer=None, again=False):
    """The story of each item, in the order given."""
    ids = store(room, *raws)
    screening.screen_new(room, writer, lambda attempt: None, again=again)
    return stories_of(room, ids)


def stories_of(room, item_ids):
    with room.db.read() as session:
        return [session.get(items.Item, item_id).story_id for item_id in item_ids]


def draft(room, story_id, state=DraftState.PUBLISHED):
    (draft_id,) = runs.draft_stories(room, [story_id], "editor")
    with room.db.write() as session:
        drafts.get(session, draft_id).state = state
    return draft_id


def card(room, story_id):
    cards = [
        card
        for listed_under in stories.StoryFilter
        for card in stories.board(room, listed_under, limit=999).cards
    ]
    return next(card for card in cards if card.id == story_id)


def material(room, story_id):
    with room.db.read() as session:
        return screening.material(session, story_id)


@pytest.fixture(params=["none", MODEL], ids=["words", "meaning"])
def either_room(request, make_room):
    """A newsroom without the embedding model, and one with it."""
    return make_room(embedding_model=request.param)
