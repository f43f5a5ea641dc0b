import socket
from datetime import timedelta
from urllib.robotparser import RobotFileParser

import httpx
import pytest

from core.contracts.base import Platform
from core.messages import WartaError
from pipeline.accounts import account_status
from pipeline.desk import address_check, approvals, delivery_actions
from pipeline.platforms import card_hosting
from pipeline.store import deliveries
from tests.support.door import BY_INVITATION, DESK, OWNER
from tests.support.seeding import jpeg, seed


def test_the_desk_serves_a_card_to_anyone_while_its_approval_stands(
    make_room, instagram, browser_at
):
    room = make_room(**BY_INVITATION, **instagram.settings)
    meta, draft_id = browser_at(room), seed(room)
    later = room.now() + timedelta(hours=1)
    approvals.approve(room, draft_id, 1, OWNER, [Platform.INSTAGRAM], later)
    with room.db.read() as session:
        [delivery] = deliveries.current(session, draft_id)
    url = card_hosting.card_url(room, delivery.card_name, b"")
    assert url.startswith(f"{DESK}/")
    assert meta.get(url).content == jpeg()
    robots = RobotFileParser()
    robots.parse(meta.get("/robots.txt").text.splitlines())
    assert robots.can_fetch("facebookexternalhit", url)
    delivery_actions.cancel(room, delivery.id, OWNER)
    assert meta.get(url).status_code == 404


def test_the_desks_address_is_enough_for_instagram_and_a_public_url_wins(make_room):
    meta = {"instagram_access_token": "token", "instagram_user_id": "1"}
    assert account_status.problem(make_room(**BY_INVITATION, **meta), Platform.INSTAGRAM) is None
    assert account_status.problem(make_room(desk_url=DESK, **meta), Platform.INSTAGRAM)
    room = make_room(**BY_INVITATION, public_url="https://cards.example.test")
    assert card_hosting.card_url(room, "a", b"") == "https://cards.example.test/cards/a.jpg"


def unknown_name(request):
    raise httpx.ConnectError("") from socket.gaierror()


def refused(request):
    raise httpx.ConnectError("") from ConnectionRefusedError()


def answering(monkeypatch, answer):
    transport = httpx.MockTransport(answer)
    monkeypatch.setattr(
        address_check, "client", lambda **options: httpx.Client(transport=transport, **options)
    )


@pytest.mark.parametrize(
    ("answer", "cause"),
    [
        (unknown_name, "DNS record"),
        (refused, "Nothing answers"),
        (lambda _: httpx.Response(502), "does not reach the desk"),
        (lambda _: httpx.Response(200, text="Welcome"), "something other than this desk"),
        (lambda _: httpx.Response(302), "no sign-in or warning page"),
    ],
)
def test_the_test_names_why_an_address_fails(room, monkeypatch, answer, cause):
    answering(monkeypatch, answer)
    [result] = address_check.run(room, "desk.example.test", "editor")
    assert not result.passed
    assert cause in str(result.message)


def test_the_test_tells_this_desk_from_another_and_leaves_it_closed(
    room, make_room, browser_at, monkeypatch, tmp_path
):
    asked = []

    def through_a_proxy_without_websockets(desk):
        def forward(request):
            asked.append(request.url.path)
            answer = browser_at(desk, Via="1.1 proxy").get(request.url.path)
            return httpx.Response(answer.status_code, content=answer.content)

        answering(monkeypatch, forward)
        return address_check.run(room, DESK, "editor")

    [other] = through_a_proxy_without_websockets(make_room(home=tmp_path / "other"))
    assert "something other than this desk" in str(other.message)
    reached, sockets = through_a_proxy_without_websockets(room)
    assert (reached.passed, sockets.passed) == (True, False)
    assert "WebSockets" in str(sockets.message)
    for path in (asked[-1], "/cards/test.jpg", "/robots.txt", "/invitation", "/healthz"):
        assert browser_at(room, Via="1.1 proxy").get(path).status_code == 403

    [plain] = address_check.run(room, "http://desk.example.test", "editor")
    assert "no TLS" in str(plain.message)
    for typed in ("", "my desk", "ftp://desk.example.test", "desk.example.test:port"):
        with pytest.raises(WartaError, match="Enter an address"):
            address_check.run(room, typed, "editor")
