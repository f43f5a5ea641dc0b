"""Each secret is sealed on its own, and a wrong or weak key costs nothing that was stored."""

import json
import sqlite3
from base64 import b64encode
from contextlib import closing

import pytest

from core.contracts.items import FetchOrder
from core.messages import WartaError
from core.settings import Environment
from core.text.credentials import without_credentials
from core.text.hashing import digest
from pipeline.desk import connecting, health, items, runs, settings, sources
from pipeline.platforms.x_tokens import StoredTokens
from pipeline.store import backups
from pipeline.store.vault import Vault, WrongKey
from pipeline.upkeep import restoring
from tests.pipeline.accounts.test_x_tokens import sign_in
from tests.pipeline.store.test_formats import unpack
from tests.standins.server import Reply
from tests.standins.sites import entry, rss
from tests.support.line import drain, feed_of
from tests.support.rooms import on_both_databases

RIGHT, OTHER = "the right key, 0123456789", "another key, 9876543210"
PASSWORD, KEY = "hush-password", "hush-feed-key"
SAVED = {"anthropic_api_key": "hush-claude", "image_api_key": "hush-art", "local_model": "qwen"}


def private_feed(sites):
    """It needs both credentials, and its links take on one and repeat the other."""

    def reply(request):
        signed = request.headers.get("Authorization", "").removeprefix("Basic ")
        if signed != b64encode(f"me:{PASSWORD}".encode()).decode() or KEY not in str(request.query):
            return Reply(status=401)
        link = f"/story?api_key={KEY}&id=1"
        return Reply(rss(entry("Ashen Tide gets a sequel", link, "A game."), title="Members"))

    address = sites.route("/private", reply).replace("://", f"://me:{PASSWORD}@")
    return f"{address}?lang=en&api_key={KEY}"


def fetch(room, **order):
    runs.fetch(room, FetchOrder(**order), "editor")
    drain(room)
    return {source.name: source.error for source in sources.listed(room)}


def files_with_secrets(room):
    files = [path for path in room.home.rglob("*") if path.is_file()]
    return [f.name for f in files if f.parent.name != "backups" and b"hush" in f.read_bytes()]


def secret(room, name):
    return getattr(room.connections(), name).get_secret_value()


@on_both_databases
def test_saving_under_another_key_leaves_the_other_secrets(make_room):
    right, wrong = make_room(secret_key=RIGHT), make_room(secret_key=OTHER)
    settings.save(right, "editor", SAVED, {})
    assert settings.view(wrong, "editor").unreadable == {"anthropic_api_key", "image_api_key"}
    assert "ANTHROPIC_API_KEY" in str(health.assess(wrong).summary)
    assert "broken" in {each.state for each in connecting.connections(wrong)}
    settings.save(wrong, "editor", {"s3_bucket": "cards", "image_api_key": "new"}, {})
    assert (secret(wrong, "image_api_key"), wrong.connections().local_model) == ("new", "qwen")
    assert secret(right, "anthropic_api_key") == "hush-claude"


def test_a_lost_key_stops_only_what_needs_a_secret(room, sites):
    settings.save(room, "editor", {"reddit_client_id": "a", "reddit_client_secret": "b"}, {})
    sources.add(room, feed_of(sites, 1), "editor")
    sources.add(room, private_feed(sites), "editor")
    room.vault.key_file.unlink()
    errors = fetch(room)
    assert errors["PixelWire"] is None and "another key" in str(errors["Members"])
    sources.add(room, private_feed(sites), "editor")
    assert fetch(room) == {"PixelWire": None, "Members": None}


def test_an_address_with_credentials_is_read_but_never_kept_in_clear(room, sites, tmp_path):
    source = sources.add(room, private_feed(sites), "editor")
    with pytest.raises(WartaError, match="already"):
        sources.add(room, private_feed(sites), "editor")
    assert fetch(room) == {"Members": None}
    [item] = items.latest(room, 5, source_id=source.id)
    assert item.raw.url == f"{sites.url}/story?id=1"
    once = FetchOrder(addresses=[private_feed(sites)])
    assert runs.fetch(room, once, "editor") == (run_id := runs.fetch(room, once, "editor"))
    drain(room)
    assert runs.harvest(room, run_id).seen_ids == [item.id]
    exported = sources.export_opml(room)
    assert sources.import_opml(room, exported, "editor").known == 1
    assert b"hush" not in exported + backups.save(room.db, tmp_path, room.now()).read_bytes()
    assert not files_with_secrets(room)


@pytest.mark.parametrize(
    ("address", "plain"),
    [
        ("https://me:p@ss@a.test/f?apiKey=1&q=2#top", "https://a.test/f?q=2#top"),
        ("https://a.test/f?access_token=1&X-Amz-Signature=2", "https://a.test/f"),
        ("https://a.test/@me?keyword=a&author=b@c", "https://a.test/@me?keyword=a&author=b@c"),
        ("https://a.test?to=b@c", "https://a.test?to=b@c"),
    ],
)
def test_what_counts_as_a_credential(address, plain):
    assert without_credentials(address) == plain


@pytest.mark.parametrize("weak", ["k", "a" * 40])
def test_a_weak_key_seals_nothing_new_and_can_be_replaced(make_room, x, monkeypatch, weak):
    room = make_room(secret_key=weak, x_api_url=x.url, x_client_id="the-app")
    with monkeypatch.context() as earlier:
        earlier.setattr(Vault, "weakness", None)
        settings.save(room, "editor", SAVED, {})
        sign_in(room, x)
    with pytest.raises(WartaError, match="WARTA_OLD_SECRET_KEY"):
        settings.save(room, "editor", {"anthropic_api_key": "new"}, {})
    renewed = StoredTokens(room).refresh(StoredTokens(room).token())

    make_room(secret_key=RIGHT, old_secret_key=weak)
    strong = make_room(secret_key=RIGHT, x_api_url=x.url, x_client_id="the-app")
    assert secret(strong, "anthropic_api_key") == "hush-claude"
    assert StoredTokens(strong).refresh(renewed) != renewed
    with pytest.raises(WrongKey):
        secret(room, "anthropic_api_key")


def first_release(path, address):
    """A desk whose connections are sealed as one, and whose feed's address is in clear."""
    sealed = Vault(Environment(secret_key=RIGHT)).seal(json.dumps(SAVED))
    link = address.replace("/private", "/story")
    with closing(sqlite3.connect(unpack("0001", path))) as old, old:
        old.execute("UPDATE options SET value = ? WHERE name = 'settings'", [json.dumps(sealed)])
        old.execute("UPDATE sources SET address = ?", [address])
        old.execute(
            "INSERT INTO sources SELECT 2, address || '-2', 'Second', 2, 0, '{}', '[]',"
            " NULL, NULL, 0, NULL, 0, NULL FROM sources"
        )
        old.execute(
            "UPDATE items SET origin = ?, raw = json_set(raw, '$.url', ?)", [digest(address), link]
        )
        old.execute(
            """UPDATE tasks SET "order" = json_set("order", '$.fetch.addresses', json_array(?))"""
            " WHERE stage = 'scrape'",
            [address],
        )
    return path


def assert_converted(room):
    assert (secret(room, "image_api_key"), room.connections().local_model) == ("hush-art", "qwen")
    assert settings.view(room, "editor").key_problem is None
    assert len(items.latest(room, 5, source_id=1)) == 2
    assert fetch(room) == {"PixelWire": None, "Second": None}
    assert not files_with_secrets(room)
    assert b"hush" not in backups.save(room.db, room.home / "backups", room.now()).read_bytes()


@pytest.mark.parametrize("first_key", [RIGHT, OTHER, None])
def test_an_upgrade_under_any_key_gives_the_secrets_back(make_room, sites, tmp_path, first_key):
    first_release(tmp_path / "home" / "warta.db", address := private_feed(sites))
    for name in ("logs/desk.log", "runs/old/research.json"):
        (tmp_path / "home" / name).parent.mkdir(parents=True)
        (tmp_path / "home" / name).write_text(json.dumps({"url": address}))
    first = make_room(secret_key=first_key)
    settings.save(first, "editor", {"s3_bucket": "cards"}, {})
    assert b"hush" not in sources.export_opml(first)
    assert bool(settings.view(first, "editor").key_problem) == (first_key != RIGHT)
    assert_converted(room := make_room(secret_key=RIGHT))
    assert room.connections().s3_bucket == "cards"


@on_both_databases
def test_a_restore_under_another_key_gives_the_secrets_back(make_room, sites, tmp_path):
    backup = first_release(tmp_path / "backup.db", private_feed(sites))
    restoring.restore(make_room(secret_key=OTHER), backup, replace=False)
    assert_converted(make_room(secret_key=RIGHT))


def test_an_owner_whose_old_key_is_lost_can_start_afresh(make_room, sites, tmp_path):
    first_release(tmp_path / "home" / "warta.db", private_feed(sites))
    room = make_room()
    settings.give_up_old_connections(room, "editor")
    assert settings.view(room, "editor").key_problem is None
    assert fetch(room)["PixelWire"] is None and not files_with_secrets(room)
