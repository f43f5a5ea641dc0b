"""Decides which requests reach the desk. Streamlit's own sign-in covers pages, but no route."""

import re
import secrets
from urllib.parse import quote, unquote

from starlette.concurrency import run_in_threadpool
from starlette.datastructures import MutableHeaders
from starlette.requests import HTTPConnection
from starlette.responses import PlainTextResponse, RedirectResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send
from starlette.websockets import WebSocketClose

from core.settings import Environment
from core.text.urls import is_loopback
from pages.kit.current_user import BROWSER_COOKIE
from pages.kit.streamlit_internals import sign_in_claims
from pipeline import newsroom
from pipeline.desk import members

# What a visitor needs in order to sign in, and the two routes that are meant for programs.
OPEN_PATHS = frozenset({
    "/", "/favicon.png", "/_stcore/health", "/_stcore/host-config", "/_stcore/stream",
    "/auth/login", "/auth/logout", "/oauth2callback", "/healthz", "/metrics",
})  # fmt: skip
PROXY_HEADERS = ("forwarded", "x-forwarded-", "x-real-ip", "via", "cf-connecting-ip")
RETURN_COOKIE = "warta_return"


class Guard:
    def __init__(self, app: ASGIApp, environment: Environment) -> None:
        self.app = app
        self.signs_in = members.sign_in_is_on(environment)
        self.over_tls = environment.desk_url.startswith("https:")

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            await self.app(scope, receive, send)
            return

        async def send_hardened(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                _name_browser(request, headers)
                self._harden(headers)
            await send(message)

        request = HTTPConnection(scope)
        answer = await _refuse_strangers(request) if self.signs_in else _refuse_remote(request)
        if answer is None:
            await self.app(scope, receive, send_hardened)
        elif scope["type"] == "websocket":
            await WebSocketClose()(scope, receive, send)
        else:
            await answer(scope, receive, send_hardened)

    def _harden(self, headers: MutableHeaders) -> None:
        # Another site could otherwise frame the desk and lure a tap onto Approve.
        headers["X-Frame-Options"] = "DENY"
        headers["Referrer-Policy"] = "same-origin"
        if self.over_tls:  # Streamlit cannot tell that a proxy has added TLS
            cookies = headers.getlist("set-cookie")
            del headers["set-cookie"]
            for cookie in cookies:
                headers.append("set-cookie", f"{cookie}; Secure")


def _name_browser(request: HTTPConnection, headers: MutableHeaders) -> None:
    is_page = headers.get("content-type", "").startswith("text/html")
    if is_page and BROWSER_COOKIE not in request.cookies:
        cookie = f"{BROWSER_COOKIE}={secrets.token_hex(8)}; Path=/; HttpOnly; SameSite=Lax"
        headers.append("set-cookie", cookie)


def _refuse_remote(request: HTTPConnection) -> Response | None:
    """With no sign-in, only this machine's own browser on the desk's own pages gets in."""
    host = request.headers.get("host", "")
    name = re.sub(r":\d+$", "", host).strip("[]").lower()
    own_origins = (None, f"http://{host}", f"https://{host}")
    if (
        is_loopback(request.client.host if request.client else None)
        and is_loopback(name)
        and request.headers.get("origin") in own_origins
        and not any(header.startswith(PROXY_HEADERS) for header in request.headers)
    ):
        return None
    return PlainTextResponse(
        "This desk has no sign-in, so it only opens on the machine that runs it. To reach it from"
        " elsewhere, set up sign-in (docs/sign-in.md). For Instagram, tunnel the card port.",
        status_code=403,
    )


async def _refuse_strangers(request: HTTPConnection) -> Response | None:
    path = request.scope["path"]
    returning = path == "/" and RETURN_COOKIE in request.cookies
    if (path in OPEN_PATHS or path.startswith("/static/")) and not returning:
        return None
    claims = sign_in_claims(request.cookies)
    member = await run_in_threadpool(members.admit, newsroom.current(), claims)
    if returning:
        return _return_to(unquote(request.cookies[RETURN_COOKIE])) if member else None
    if member:
        return None
    if "text/html" not in request.headers.get("accept", ""):
        return PlainTextResponse("Sign in first.", status_code=401)
    # The provider always sends people back to "/", so the link that they came by is noted here.
    response = RedirectResponse("/")
    wanted = f"{path}?{request.scope['query_string'].decode('latin-1')}".rstrip("?")
    response.set_cookie(RETURN_COOKIE, quote(wanted, safe=""), max_age=900, httponly=True)
    return response


def _return_to(address: str) -> Response:
    response = RedirectResponse("/" + address.lstrip("/\\"))  # a path, never another site
    response.delete_cookie(RETURN_COOKIE)
    return response
