import asyncio

import pytest
from starlette.responses import PlainTextResponse

from core.messages import WartaError
from core.settings import Environment
from core.sign_in import require_sound
from tests.support.door import BY_INVITATION, BY_PROVIDER, DESK
from warta.web import server
from warta.web.guard import Guard


def ask(settings, headers, *, path="/", kind="http", client="127.0.0.1", version="1.1"):
    """Calls the guard as a function, and returns the first message that it sends."""
    sent = []

    async def send(message):
        sent.append(message)

    scope = {
        "type": kind,
        "method": "GET",
        "http_version": version,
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
        {"cf-ray": "1"},
    ],
    ids=str,
)
def test_with_no_sign_in_any_other_host_origin_or_forwarded_request_is_refused(headers):
    assert ask(Environment(), headers)["status"] == 403
    assert ask(Environment(), headers, kind="websocket")["type"] == "websocket.close"


def test_with_no_sign_in_another_machine_is_refused_whatever_host_it_names():
    assert ask(Environment(), {}, client="192.0.2.1")["status"] == 403


def test_with_no_sign_in_a_proxy_that_adds_no_header_is_known_by_its_old_protocol():
    assert ask(Environment(), {}, version="1.0")["status"] == 403


def test_with_no_sign_in_the_desk_will_not_listen_beyond_loopback(monkeypatch):
    monkeypatch.setattr(server.st, "App", None)  # nothing may listen, even if the refusal is broken
    with pytest.raises(WartaError, match="WARTA_OIDC_ISSUER"):
        server.serve(8501, "192.0.2.1")


@pytest.mark.parametrize(
    "path", ["/healthz", "/metrics", "/manifest.webmanifest", "/icons/icon-192.png", "/robots.txt"]
)
def test_with_sign_in_a_proxy_may_forward_to_what_is_open_and_cookies_need_tls(path):
    forwarded = {"host": "desk.example.test", "x-forwarded-for": "192.0.2.1"}
    answer = ask(Environment(**BY_INVITATION), forwarded, path=path)
    assert answer["status"] == 200
    assert (b"set-cookie", b"a=b; Secure") in answer["headers"]


@pytest.mark.parametrize(
    ("whole", "left_out"),
    [
        *((BY_PROVIDER, name) for name in BY_PROVIDER),
        (BY_INVITATION, "desk_url"),
        (BY_INVITATION, "owners"),
    ],
)
def test_a_half_done_set_up_names_what_is_missing(whole, left_out):
    given = {name: value for name, value in whole.items() if name != left_out}
    with pytest.raises(WartaError, match=f"Set WARTA_{left_out.upper()} as well"):
        server.app_options(Environment(**given))


@pytest.mark.parametrize("set_up", [BY_PROVIDER, BY_INVITATION])
def test_sign_in_needs_tls_anywhere_but_on_this_machine(set_up):
    for url in ("http://desk.example.test", "http://192.168.1.5:8501", "desk", f"{DESK}/warta"):
        with pytest.raises(WartaError, match="WARTA_DESK_URL must be"):
            require_sound(Environment(**set_up | {"desk_url": url}))
    for url in ("http://localhost:8501", "http://[::1]:8501/", "https://Desk.example.test:443/"):
        require_sound(Environment(**set_up | {"desk_url": url}))
