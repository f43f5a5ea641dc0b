import socket
from datetime import timedelta

import httpx
import pytest
from sqlalchemy import event
from sqlalchemy.exc import OperationalError

from core.contracts.base import Platform
from core.messages import WartaError
from pipeline.accounts import account_status
from pipeline.desk import approvals, connecting, delivery_actions
from pipeline.platforms import card_hosting, card_server
from pipeline.store import deliveries
from tests.support.app import free_port
from tests.support.rooms import wait_for
from tests.support.seeding import jpeg, seed

META = {"instagram_access_token": "token", "instagram_user_id": "1"}
BUCKET = {"s3_bucket": "b", "s3_access_key": "a", "s3_secret_key": "s"}


def get(url):
    return httpx.get(url, trust_env=False)


def test_it_serves_a_test_image_and_robots_and_nothing_else(room):
    with card_server.serving(room):
        base = card_server.address(room)
        assert get(f"{base}/cards/test.jpg").headers["Content-Type"] == "image/jpeg"
        assert "Allow: /" in get(f"{base}/robots.txt").text
        others = ("", "cards", "cards/", "cards/1.jpg", "cards/%00.jpg", "settings", "metrics")
        assert {get(f"{base}/{path}").status_code for path in others} == {404}
        assert httpx.post(f"{base}/cards/test.jpg", trust_env=False).status_code == 405
    assert card_server.address(room) is None


def test_a_card_is_served_only_while_its_approval_stands(make_room, instagram):
    room = make_room(**instagram.settings)
    draft_id = seed(room)
    later = room.now() + timedelta(hours=1)
    approvals.approve(room, draft_id, 1, "editor", [Platform.INSTAGRAM], later)
    with room.db.read() as session:
        [delivery] = deliveries.current(session, draft_id)
    with card_server.serving(room):
        url = card_hosting.card_url(room, delivery.card_name, b"")
        assert get(url).content == jpeg()
        outage = [OperationalError("SELECT", None, OSError("connection refused"))] * 3

        @event.listens_for(room.db.engine, "before_execute")
        def restarting(*_):
            if outage:
                raise outage.pop()

        assert (get(url).content, outage) == (jpeg(), [])
        assert get(card_hosting.card_url(room, delivery.parcel.card, b"")).status_code == 404
        delivery_actions.cancel(room, delivery.id, "editor")
        assert get(url).status_code == 404


def test_a_busy_port_is_reported_and_taken_once_it_is_free(make_room, instagram, monkeypatch):
    monkeypatch.setattr(card_server, "RETRY_SECONDS", 0.05)
    with socket.create_server(("127.0.0.1", 0)) as other:
        number = other.getsockname()[1]
        room = make_room(card_port=number, **instagram.settings)
        with card_server.serving(room):
            assert str(number) in str(account_status.problem(room, Platform.INSTAGRAM))
            with pytest.raises(WartaError, match="WARTA_CARD_PORT"):
                card_hosting.card_url(room, "test", b"")
            other.close()
            wait_for(lambda: card_server.problem(room) is None)
            assert get(card_hosting.card_url(room, "test", b"")).is_success


def test_workers_that_share_a_data_folder_share_the_port(make_room, monkeypatch):
    monkeypatch.setattr(card_server, "RETRY_SECONDS", 0.05)
    number = free_port()
    first, second = make_room(card_port=number), make_room(card_port=number)
    leaving = card_server.serving(first)
    leaving.__enter__()
    with card_server.serving(second):
        assert card_server.problem(second) is None
        assert card_server.address(second) == card_server.address(first)
        leaving.__exit__(None, None, None)

        def taken_over():
            try:
                return get(card_hosting.card_url(second, "test", b"")).is_success
            except httpx.TransportError:
                return False

        wait_for(taken_over)


@pytest.mark.parametrize(
    ("hosting", "cause"),
    [
        ({}, "public address"),
        ({"public_url": "http://127.0.0.1:8502"}, "local address"),
        ({"public_url": "http://LOCALHOST:8502"}, "local address"),
        ({"public_url": "http://[::1]"}, "local address"),
        ({"public_url": "http://192.168.1.4"}, "local address"),
        ({"public_url": "cards.example.org"}, "must start with"),
        ({"s3_bucket": "b"}, "access key"),
        (BUCKET, "endpoint"),
        (BUCKET | {"s3_endpoint_url": "http://localhost:8333"}, "local address"),
    ],
)
def test_hosting_that_meta_cannot_reach_is_a_blocker(make_room, hosting, cause):
    assert cause in str(account_status.problem(make_room(**META, **hosting), Platform.INSTAGRAM))


def test_a_public_url_serves_meta_and_a_loopback_one_serves_a_stand_in(make_room, instagram):
    public = make_room(**META, public_url="https://cards.example.org/")
    assert account_status.problem(public, Platform.INSTAGRAM) is None
    assert card_hosting.card_url(public, "n", b"") == "https://cards.example.org/cards/n.jpg"
    local = make_room(**instagram.settings, public_url="http://127.0.0.1:8502")
    assert account_status.problem(local, Platform.INSTAGRAM) is None


def test_the_connection_test_finds_a_public_url_that_leads_elsewhere(make_room, instagram, chat):
    room = make_room(**instagram.settings, public_url=chat.url)
    account, hosting = connecting.check_connection(room, "editor", Platform.INSTAGRAM)
    assert account.passed
    assert not hosting.passed
    assert f"{chat.url}/cards/test.jpg did not return the test image" in str(hosting.message)
