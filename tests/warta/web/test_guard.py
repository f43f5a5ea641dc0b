import asyncio

import pytest
from starlette.responses import PlainTextResponse

from core.messages import WartaError
from core.settings import Environment
from pipeline import newsroom
from warta.web import guard, server, sign_in
from warta.web.guard import Guard

SIGN_IN = {
    "oidc_issuer": "https://id.example.test",
    "oidc_client_id": "warta",
    "oidc_client_secret": "secret",
    "owners": "owner@example.test",
}


def ask(settings, headers, *, path="/", kind="http", client="127.0.0.1"):
    """Calls the guard as a function, and returns the first message that it sends."""
    sent = []

    async def send(message):
        sent.append(message)

    scope = {
        "type": kind,
        "path": path,
        "query_string": b"",
        "client": (client, 50000),
        "headers": [
            (name.encode(), value.encode())
            for name, value in {"host": "127.0.0.1:8501", **headers}.items()
        ],
    }
    desk = PlainTextResponse("the desk", headers={"Set-Cookie": "a=b"})
    asyncio.run(Guard(desk, settings)(scope, None, send))
    return sent[0]


@pytest.fixture
def locked(make_room):
    room = make_room(**SIGN_IN, desk_url="https://desk.example.test")
    newsroom.serve(room)
    yield room.environment
    newsroom.serve(None)


@pytest.mark.parametrize("host", ["127.0.0.1:8501", "localhost:8501", "[::1]:8501", "127.0.0.1"])
def test_the_machines_own_browser_gets_in_and_cannot_be_framed(host):
    answer = ask(Environment(), {"host": host, "origin": f"http://{host}"})
    assert answer["status"] == 200
    assert (b"x-frame-options", b"DENY") in answer["headers"]


@pytest.mark.parametrize(
    "headers",
    [
        {"host": "tunnel.example.test"},
        {"host": "localhost.example.test:8501"},
        {"host": ""},
        {"origin": "https://example.test"},
        {"origin": "http://127.0.0.1:9999"},
        {"origin": "null"},
        {"x-forwarded-for": "127.0.0.1"},
        {"x-forwarded-proto": "https"},
        {"forwarded": "for=192.0.2.1"},
        {"via": "1.1 proxy"},
    ],
    ids=str,
)
def test_with_no_sign_in_any_other_host_origin_or_forwarded_request_is_refused(headers):
    assert ask(Environment(), headers)["status"] == 403
    assert ask(Environment(), headers, kind="websocket")["type"] == "websocket.close"


def test_with_no_sign_in_another_machine_is_refused_whatever_host_it_names():
    assert ask(Environment(), {}, client="192.0.2.1")["status"] == 403


def test_with_no_sign_in_the_desk_will_not_listen_beyond_loopback(monkeypatch):
    monkeypatch.setattr(server.st, "App", None)  # nothing may listen, even if the refusal is broken
    with pytest.raises(WartaError, match="WARTA_OIDC_ISSUER"):
        server.serve(8501, "192.0.2.1")


def test_with_sign_in_a_proxy_may_forward_and_cookies_need_tls(locked):
    answer = ask(locked, {"host": "desk.example.test", "x-forwarded-for": "192.0.2.1"})
    assert answer["status"] == 200
    assert (b"set-cookie", b"a=b; Secure") in answer["headers"]


@pytest.mark.parametrize(
    ("path", "status"),
    [("/healthz", 200), ("/metrics", 200), ("/healthz/x", 401), ("/a-later-route", 401)],
)
def test_with_sign_in_a_route_is_closed_unless_it_is_listed(locked, path, status):
    assert ask(locked, {}, path=path)["status"] == status


@pytest.mark.parametrize("wanted", ["//example.test", "/%5Cexample.test", "https://example.test"])
def test_the_return_after_sign_in_never_leaves_the_desk(locked, monkeypatch, wanted):
    monkeypatch.setattr(guard, "sign_in_claims", lambda cookies: {"email": "owner@example.test"})
    location = dict(ask(locked, {"cookie": f"warta_return={wanted}"})["headers"])[b"location"]
    assert location in (b"/example.test", b"/https://example.test")


@pytest.mark.parametrize("left_out", SIGN_IN)
def test_a_half_done_set_up_names_what_is_missing(left_out):
    given = {name: value for name, value in SIGN_IN.items() if name != left_out}
    with pytest.raises(WartaError, match=f"Set WARTA_{left_out.upper()} as well"):
        sign_in.streamlit_secrets(Environment(**given))


@pytest.mark.parametrize("ending", ["", "/", "/.well-known/openid-configuration"])
def test_the_issuer_may_be_written_as_providers_show_it(ending):
    settings = Environment(**SIGN_IN | {"oidc_issuer": f"https://id.example.test{ending}"})
    found = sign_in.streamlit_secrets(settings)["auth"]["server_metadata_url"]
    assert found == "https://id.example.test/.well-known/openid-configuration"
