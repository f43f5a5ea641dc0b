"""A desk that was stopped in the middle of its day carries on after an upgrade."""

import json
import sqlite3
from contextlib import closing
from datetime import datetime, timedelta

from core.contracts.base import Platform
from tests.pipeline.publishing.conftest import Desk
from tests.pipeline.store.test_formats import FOLDER, unpack
from tests.standins.instagram import Container
from tests.standins.platform import Post

KEPT = json.loads((FOLDER / "0001-busy.json").read_text())


def as_it_was(standin, kept):
    standin.access_tokens.add(kept["token"])
    for post in kept["posts"]:
        at = datetime.fromisoformat(post["created_at"])
        standin.posts.append(
            Post(post["id"], post["text"], at, at, post["parent"], user_id=standin.user_id)
        )
    while standin.new_id() < "1900000000000000100":  # past every id that the desk has stored
        pass
    return standin.texts


def test_secrets_scheduled_posts_and_unsettled_ones_outlive_the_upgrade(
    make_room, clock, x, ig, card_host, tmp_path
):
    with closing(sqlite3.connect(unpack("0001-busy", tmp_path / "home" / "warta.db"))) as old, old:
        old.execute("UPDATE accounts SET api_url = ? WHERE platform = 'instagram'", [ig.url])
    before = {x: as_it_was(x, KEPT["x"]), ig: as_it_was(ig, KEPT["instagram"])}
    x._media |= {
        upload: {"image": b"kept", "user_id": x.user_id} for upload in KEPT["x"]["uploads"]
    }
    for name, status in KEPT["instagram"]["containers"].items():
        ig.containers[name] = Container("", {"user_id": ig.user_id}, 0, status)
    clock.set(datetime.fromisoformat(KEPT["saved_at"]) + timedelta(minutes=1))
    card_host.room = make_room(secret_key="0001", x_api_url=x.url, public_url=card_host.url)
    desk = Desk(card_host.room, clock)

    connections = desk.room.connections()
    assert connections.anthropic_api_key.get_secret_value() == "kept-claude-key"
    assert connections.x_client_secret.get_secret_value() == "kept-client-secret"

    desk.work()
    clock.advance(minutes=20)
    desk.work()
    drafts = {draft["title"]: draft for draft in KEPT["drafts"]}
    scheduled, lost, stored = (drafts[t] for t in ("Neon Ojek", "Iron Monsoon", "Paper Kites"))
    assert x.texts == [*before[x], lost["caption_x"], scheduled["caption_x"]]
    assert ig.texts == [*before[ig], scheduled["caption_ig"]]
    assert {desk.sent(stored["id"], platform).state for platform in Platform} == {"posted"}
