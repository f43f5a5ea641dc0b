"""Keeps a tab's socket open only for as long as its sign-in lasts.

Every tap, poll, dialog and autosave reaches Streamlit as a message on that socket, so checking
each message here covers them all, whatever a page does.
"""

import asyncio
from collections.abc import Callable
from contextlib import suppress

from sqlalchemy.exc import OperationalError
from starlette.concurrency import run_in_threadpool
from starlette.status import WS_1008_POLICY_VIOLATION
from starlette.types import ASGIApp, Message, Receive, Scope, Send
from starlette.websockets import WebSocket, WebSocketDisconnect

IDLE_SECONDS = 3  # how soon a tab that nobody touches learns that it is signed out


async def serve_while(
    admitted: Callable[[], object], app: ASGIApp, scope: Scope, receive: Receive, send: Send
) -> None:
    closed = False

    async def still_admitted() -> bool:
        try:
            return bool(await run_in_threadpool(admitted))
        except OperationalError:  # the tab connects again by itself once the database is back
            return False

    async def receive_checked() -> Message:
        nonlocal closed
        incoming = asyncio.ensure_future(receive())
        try:
            while True:
                arrived, _ = await asyncio.wait([incoming], timeout=IDLE_SECONDS)
                if arrived and incoming.result()["type"] != "websocket.receive":
                    return incoming.result()
                if not await still_admitted():
                    break
                if arrived:
                    return incoming.result()
        finally:
            incoming.cancel()
        closed = True
        return {"type": "websocket.disconnect", "code": WS_1008_POLICY_VIOLATION}

    async def send_while_open(message: Message) -> None:
        if not closed:
            await send(message)

    await app(scope, receive_checked, send_while_open)
    if closed:
        with suppress(OSError):  # the tab may have left first
            await send({"type": "websocket.close", "code": WS_1008_POLICY_VIOLATION})


async def accept_and_close(scope: Scope, receive: Receive, send: Send) -> None:
    socket = WebSocket(scope, receive, send)
    await socket.accept()
    with suppress(WebSocketDisconnect):
        await socket.close()
