"""Decides which requests reach the desk. Everything is closed unless it is listed here."""

import re
import secrets
from functools import partial
from urllib.parse import urlencode

from sqlalchemy.exc import OperationalError
from starlette.concurrency import run_in_threadpool
from starlette.datastructures import MutableHeaders
from starlette.requests import HTTPConnection
from starlette.responses import PlainTextResponse, RedirectResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send
from starlette.websockets import WebSocketClose

from core.messages import msg
from core.settings import Environment
from core.sign_in import origin, uses_tls
from core.text.urls import is_loopback
from pages.kit.current_user import BROWSER_COOKIE
from pipeline import newsroom
from pipeline.desk import address_check, sign_ins
from warta.web import sign_in, sign_in_page
from warta.web.sockets import accept_and_close, serve_while

# What a visitor needs in order to sign in, and what is meant for programs or holds no desk data.
OPEN_PATHS = frozenset({
    *(route.path for route in sign_in.ROUTES),
    "/favicon.png", "/manifest.webmanifest", "/_stcore/health", "/_stcore/host-config",
    "/healthz", "/metrics", "/robots.txt",
})  # fmt: skip
OPEN_FOLDERS = ("/static/", "/icons/")
CARD = re.compile(r"/cards/[^/]+\.jpg")  # its route serves only approved ones, by a secret name
PROXY_HEADERS = (
    "forwarded", "x-forwarded-", "x-original-", "x-real-ip", "true-client-ip", "via", "cdn-loop",
    "cf-", "tailscale-",
)  # fmt: skip
# Typing that a browser still holds finds its post by this name, even after the browser was closed.
_KEPT_LONG = f"Max-Age={365 * 24 * 3600}; Path=/; HttpOnly; SameSite=Lax"


class Guard:
    def __init__(self, app: ASGIApp, environment: Environment) -> None:
        self.app, self.environment = app, environment

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            await self.app(scope, receive, send)
            return

        async def send_hardened(message: Message) -> None:
            if message["type"] == "http.response.start":
                self._harden(request, MutableHeaders(scope=message))
            await send(message)

        request = HTTPConnection(scope)
        answer: ASGIApp
        if proof := await _own_question(scope["path"]):
            answer = accept_and_close if scope["type"] == "websocket" else PlainTextResponse(proof)
        elif self.environment.has_sign_in:
            answer = await self._with_sign_in(request)
        else:
            answer = self.app if _is_local(request) else _local_only()
        if scope["type"] == "websocket" and isinstance(answer, Response):
            answer = WebSocketClose()
        await answer(scope, receive, send_hardened)

    async def _with_sign_in(self, request: HTTPConnection) -> ASGIApp:
        is_socket = request.scope["type"] == "websocket"
        only_reads = not is_socket and request.scope["method"] in ("GET", "HEAD")
        if not (only_reads or self._is_from_own_page(request)):
            url = self.environment.desk_url
            refusal = msg("Nothing was done. Open the desk at {url} and try there.", url=url)
            return sign_in_page.render(request, refusal, status=403)
        if not is_socket and _is_open(request.scope["path"]):
            return self.app
        room = newsroom.current()
        admitted = partial(sign_ins.admit, room, sign_ins.named_in(room, request.cookies))
        try:
            member = await run_in_threadpool(admitted)
        except OperationalError:
            return PlainTextResponse("The desk's database does not answer.", 503)
        if member is None:
            return _to_sign_in(request)
        if not is_socket:
            return self.app
        # Streamlit would compare it with Host, which many tunnels rewrite.
        del MutableHeaders(scope=request.scope)["origin"]
        return partial(serve_while, admitted, self.app)

    def _is_from_own_page(self, request: HTTPConnection) -> bool:
        """A browser names the page behind every form, script and socket. No page can forge that."""
        if named := request.headers.get("origin"):
            return named == origin(self.environment.desk_url)
        return request.headers.get("sec-fetch-site") in (None, "same-origin")

    def _harden(self, request: HTTPConnection, headers: MutableHeaders) -> None:
        # Another site could otherwise frame the desk and lure a tap onto Approve.
        headers["X-Frame-Options"] = "DENY"
        headers["Referrer-Policy"] = "same-origin"
        is_page = headers.get("content-type", "").startswith("text/html")
        if is_page and BROWSER_COOKIE not in request.cookies:
            headers.append("set-cookie", f"{BROWSER_COOKIE}={secrets.token_hex(8)}; {_KEPT_LONG}")
        if not self.environment.has_sign_in:
            return
        if not request.scope["path"].startswith(OPEN_FOLDERS):
            # A tunnel's cache would otherwise hand a member's picture to anyone.
            unstored = is_page or headers.get("cache-control") == "no-store"
            headers["Cache-Control"] = "no-store" if unstored else "private, no-cache"
        if uses_tls(self.environment.desk_url):  # the app cannot tell that a proxy has added TLS
            cookies = headers.getlist("set-cookie")
            del headers["set-cookie"]
            for cookie in cookies:
                headers.append("set-cookie", f"{cookie}; Secure")


async def _own_question(path: str) -> str | None:
    """Settings tests an address before sign-in is on, while the desk is closed to all else."""
    if not path.startswith(address_check.PATH):
        return None
    question = path.removeprefix(address_check.PATH)
    return await run_in_threadpool(address_check.answer, newsroom.current(), question)


def _is_open(path: str) -> bool:
    in_open_folder = path.startswith(OPEN_FOLDERS) and ".." not in path
    return path in OPEN_PATHS or in_open_folder or CARD.fullmatch(path) is not None


def _is_local(request: HTTPConnection) -> bool:
    """With no sign-in, only this machine's own browser on the desk's own pages gets in."""
    host = request.headers.get("host", "")
    name = re.sub(r":\d+$", "", host).strip("[]").lower()
    return (
        is_loopback(request.client.host if request.client else None)
        and is_loopback(name)
        and request.headers.get("origin") in (None, f"http://{host}", f"https://{host}")
        and not any(header.startswith(PROXY_HEADERS) for header in request.headers)
        # Unless it is told otherwise, nginx adds no header, and forwards in a version this old.
        and request.scope.get("http_version") != "1.0"
    )


def _local_only() -> Response:
    return PlainTextResponse(
        "This desk has no sign-in, so it only opens on the machine that runs it. To reach it from"
        " elsewhere, set up sign-in (docs/phone.md).",
        status_code=403,
    )


def _to_sign_in(request: HTTPConnection) -> Response:
    path = request.scope["path"]
    if path != "/" and "text/html" not in request.headers.get("accept", ""):
        return PlainTextResponse("Sign in first.", status_code=401)
    wanted = f"{path}?{request.scope['query_string'].decode('latin-1')}".rstrip("?")
    return RedirectResponse(f"{sign_in_page.PATH}?{urlencode({'next': wanted})}", 303)
