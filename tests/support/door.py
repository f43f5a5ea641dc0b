"""Visitors at the desk's door: to its guard and routes in this process, or to the real app."""

from contextlib import ExitStack

import pytest
from starlette.applications import Starlette
from starlette.middleware import Middleware
from starlette.middleware.sessions import SessionMiddleware
from starlette.responses import PlainTextResponse
from starlette.routing import Route, WebSocketRoute
from starlette.testclient import TestClient

from core.sign_in import origin
from pipeline import newsroom
from tests.support.browser import DESKTOP, PATIENCE, PHONE
from warta.web.guard import Guard
from warta.web.routes import ROUTES

DESK = "https://desk.example.test"
OWNER, EDITOR = "owner@example.test", "editor@example.test"
BY_INVITATION = {"sign_in": "invitation", "desk_url": DESK, "owners": OWNER}
BY_PROVIDER = {
    "oidc_issuer": "https://id.example.test",
    "oidc_client_id": "warta",
    "oidc_client_secret": "secret",
    "owners": OWNER,
}


async def _echo(socket):
    await socket.accept()
    async for text in socket.iter_text():
        await socket.send_text(text)


def guarded(room):
    pages = Route("/{path:path}", lambda _: PlainTextResponse("the desk"), methods=["GET", "PUT"])
    return Starlette(
        routes=[*ROUTES, WebSocketRoute("/_stcore/stream", _echo), pages],
        middleware=[Middleware(Guard, room.environment), Middleware(SessionMiddleware, "key")],
    )


@pytest.fixture
def browser_at():
    """`browser_at(room)` is a new browser, with cookies of its own."""

    def open_browser(room, **headers):
        newsroom.serve(room)
        address = room.environment.desk_url
        return TestClient(guarded(room), address, headers=headers, follow_redirects=False)

    yield open_browser
    newsroom.serve(None)


def accept(browser, link, **fields):
    return browser.post("/invitation", data={"link": link, **fields}, headers={"Origin": DESK})


def is_in(browser):
    return browser.get("/review").text == "the desk"


@pytest.fixture
def arrive(chromium):
    """Opens an address in a new Chromium that is not signed in, and that trusts any proxy."""
    with ExitStack() as contexts:

        def open_page(url, *, phone=False):
            context = chromium.new_context(
                **(PHONE if phone else DESKTOP),
                base_url=origin(url),
                ignore_https_errors=True,
                reduced_motion="reduce",
            )
            contexts.enter_context(context).set_default_timeout(PATIENCE)
            page = context.new_page()
            page.goto(url)
            return page

        yield open_page
