"""What the publishing benchmarks share: a newsroom, both stand-ins and made-up drafts."""

import random
import socket
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from pathlib import Path

import structlog

from core.settings import Connections, Environment
from pipeline.newsroom import Newsroom
from tests import NO_STORE
from tests.standins.instagram import InstagramStandIn
from tests.standins.x import XStandIn
from tests.support.seeding import CREDIT

SYLLABLES = [consonant + vowel for consonant in "bdgklmnprst" for vowel in "aiuo"]
# What platforms rewrite: entities, bare domains, emoji and accents.
SPICE = ["&", "itch.io", "<baru>", "🎮", "pokémon", "&amp;"]


@dataclass
class Rig:
    room: Newsroom
    x: XStandIn
    instagram: InstagramStandIn
    environment: dict[str, str]  # for a worker process


@contextmanager
def rig(*, tokens: bool = True, **settings: object) -> Iterator[Rig]:
    """Without `tokens` in the environment, the accounts are left to be connected in Settings."""
    with (
        tempfile.TemporaryDirectory() as home,
        XStandIn() as x,
        InstagramStandIn() as instagram,
    ):
        values = {
            "home": Path(home),
            "poll_minutes": 0,
            "embedding_model": "none",
            "card_port": _free_port(),
            "steam_store_url": NO_STORE,
            "x_api_url": x.url,
            "x_authorize_url": x.authorize_url,
            "x_client_id": "bench",
            "instagram_api_url": instagram.url,
            **(x.settings | instagram.settings if tokens else {}),
            **{name: value for name, value in settings.items() if value is not None},
        }
        environment = {f"WARTA_{name.upper()}": str(value) for name, value in values.items()}
        with closing(
            Newsroom(
                Environment(_env_file=None, **values), Connections(_env_file=None, **values)
            ).migrated()
        ) as room:
            yield Rig(room, x, instagram, environment)


def caption(dice: random.Random, paragraphs: int, *, spice: bool = False) -> str:
    """Each paragraph fills most of a post, and no two are alike."""

    def paragraph() -> str:
        words = ["".join(dice.choices(SYLLABLES, k=4)) for _ in range(18)]
        if spice:
            words.insert(9, dice.choice(SPICE))
        return " ".join(words).capitalize() + "."

    return "\n\n".join(paragraph() for _ in range(paragraphs)) + f" {CREDIT}"


def quiet_logs() -> None:
    structlog.configure(wrapper_class=structlog.make_filtering_bound_logger("warning"))


def _free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return int(listener.getsockname()[1])
