"""The web entry: the pages, the routes, and the workers that run beside them."""

import asyncio
import tomllib
from collections.abc import AsyncIterator, Iterator
from contextlib import ExitStack, asynccontextmanager
from pathlib import Path
from typing import Any

import streamlit as st
from starlette.middleware import Middleware

from core.messages import WartaError, msg
from core.settings import Environment, read_environment
from core.sign_in import require_sound
from core.text.urls import is_loopback
from pages import shell
from pages.kit import streamlit_internals
from pipeline.desk import sign_ins
from pipeline.store import data_folder
from pipeline.worker import engine
from warta.bootstrap import opened
from warta.web.guard import Guard
from warta.web.home_screen import HOME_SCREEN
from warta.web.routes import ROUTES

_IN_WHEEL = Path(__file__).parents[1] / "streamlit.toml"
_IN_CHECKOUT = Path(__file__).parents[2] / ".streamlit" / "config.toml"


def main() -> None:
    shell.render()


def app_options(environment: Environment) -> dict[str, Any]:
    require_sound(environment)
    streamlit_internals.let_callbacks_finish()

    @asynccontextmanager
    async def lifespan(_app: st.App) -> AsyncIterator[None]:
        stack = ExitStack()

        def start() -> None:
            room = stack.enter_context(opened("desk", environment))
            sign_ins.follow_the_environment(room)
            stack.enter_context(engine.running(room))

        try:
            await asyncio.to_thread(start)  # DBOS refuses to start inside an event loop
            yield
        finally:
            await asyncio.to_thread(stack.close)

    return {
        "lifespan": lifespan,
        "routes": [*ROUTES, *HOME_SCREEN],
        "middleware": [Middleware(Guard, environment)],
        "on_script_error": shell.on_error,
    }


def serve(port: int, address: str = "127.0.0.1") -> None:
    """Runs the desk until it is stopped."""
    environment = read_environment()
    require_sound(environment)  # before the default address below can pass for a given one
    if not is_loopback(address) and not environment.has_sign_in:
        raise WartaError(
            msg(
                "With no sign-in, the desk only listens on this machine, not on {address}."
                " Set WARTA_SIGN_IN or WARTA_OIDC_ISSUER as docs/sign-in.md shows.",
                address=address,
            )
        )
    if "desk_url" not in environment.model_fields_set:
        environment.desk_url = f"http://127.0.0.1:{port}"
    file = _IN_WHEEL if _IN_WHEEL.exists() else _IN_CHECKOUT
    config = dict(_dotted(tomllib.loads(file.read_text(encoding="utf-8"))))
    config |= {"server.port": port, "server.address": address}
    options = app_options(environment)
    # Tried here first, since a fault inside the server would be a traceback.
    with opened("desk", environment) as room:
        data_folder.require_room(room.home)
    st.App(main, **options).run(config=config)


def _dotted(table: dict[str, Any], prefix: str = "") -> Iterator[tuple[str, Any]]:
    for name, value in table.items():
        if isinstance(value, dict):
            yield from _dotted(value, f"{prefix}{name}.")
        else:
            yield prefix + name, value
