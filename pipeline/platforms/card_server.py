"""A port of its own for approved cards, so that a tunnel to it exposes nothing of the desk."""

import io
import re
import socket
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache

import stamina
import structlog
import uvicorn
from filelock import FileLock, Timeout
from PIL import Image
from sqlalchemy.exc import OperationalError
from starlette.applications import Starlette
from starlette.requests import Request
from starlette.responses import PlainTextResponse, Response
from starlette.routing import Route

from core.messages import Message, msg
from pipeline.newsroom import Newsroom
from pipeline.store import deliveries, key_values

TEST_NAME = "test"
RETRY_SECONDS = 2
OUTAGE_SECONDS = 15
CARD_NAME = re.compile(r"[A-Za-z0-9_-]{1,200}")
HEADERS = {"Cache-Control": "no-store", "X-Content-Type-Options": "nosniff"}

log = structlog.get_logger()
_addresses: dict[Newsroom, str] = {}


@contextmanager
def serving(room: Newsroom) -> Iterator[None]:
    """A busy port stops nothing: it is reported, and taken as soon as it is free."""
    port = _Port(room)
    thread = threading.Thread(target=port.run, args=(port.bind(),), name="card-port", daemon=True)
    thread.start()
    try:
        yield
    finally:
        port.stop()
        thread.join()
        _addresses.pop(room, None)


def address(room: Newsroom) -> str | None:
    """Where this machine serves cards, while this process is a worker."""
    return _addresses.get(room)


def problem(room: Newsroom) -> Message | None:
    with room.db.read() as session:
        stored = key_values.get(session, _problem_option())
    return Message.model_validate(stored) if stored else None


@cache
def sample_image() -> bytes:
    file = io.BytesIO()
    Image.new("RGB", (1080, 1350), "grey").save(file, "JPEG")
    return file.getvalue()


class _Port:
    def __init__(self, room: Newsroom) -> None:
        self.room = room
        self.host, self.number = room.environment.card_host, room.environment.card_port
        self.stopping = threading.Event()
        # Tells a worker that shares our data folder, and serves the same cards, from a stranger.
        self.turn = FileLock(room.home / f"card-port-{self.number}.lock", thread_local=False)
        self.server = uvicorn.Server(
            uvicorn.Config(
                _app(room),
                lifespan="off",
                ws="none",
                log_config=None,
                access_log=False,
                server_header=False,
                timeout_graceful_shutdown=5,
            )
        )

    def bind(self) -> socket.socket | None:
        family = socket.AF_INET6 if ":" in self.host else socket.AF_INET
        try:
            if self.number:
                self.turn.acquire(blocking=False)
            listener = socket.create_server((self.host, self.number), family=family)
        except Timeout:
            self._announce(self.number)
            return None
        except OSError:
            self.turn.release()
            self._report(
                msg(
                    "The card port, {host}:{port}, cannot be opened, so Instagram cannot download"
                    " cards from it. Free it, or set another WARTA_CARD_PORT.",
                    host=self.host,
                    port=self.number,
                )
            )
            return None
        self._announce(listener.getsockname()[1])
        return listener

    def run(self, listener: socket.socket | None) -> None:
        while listener is None:
            if self.stopping.wait(RETRY_SECONDS):
                return
            try:
                listener = self.bind()
            except Exception:  # the database may be away; the port is still wanted afterwards
                log.exception("card_port_retry_failed")
        try:
            with listener:
                self.server.run(sockets=[listener])
        finally:
            self.turn.release(force=True)

    def stop(self) -> None:
        self.stopping.set()
        self.server.should_exit = True

    def _announce(self, number: int) -> None:
        host = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(self.host, self.host)
        _addresses[self.room] = f"http://{f'[{host}]' if ':' in host else host}:{number}"
        self._report(None)

    def _report(self, fault: Message | None) -> None:
        if fault:
            _addresses.pop(self.room, None)
        if fault == problem(self.room):
            return
        if fault:
            log.warning("card_port_busy", cause=str(fault))
        with self.room.db.write() as session:
            key_values.put(session, _problem_option(), fault and fault.model_dump(mode="json"))


def _problem_option() -> str:
    return f"card_port_problem:{socket.gethostname()}"


def _app(room: Newsroom) -> Starlette:
    app = Starlette(routes=routes(lambda: room))
    app.router.redirect_slashes = False
    return app


def _approved_card(room: Newsroom, name: str) -> bytes | None:
    """Instagram asks once and then fails the post, so a restart of the database is waited out."""
    jpeg = None
    # As a decorator, stamina would log the name, which is all that guards the card.
    for attempt in stamina.retry_context(
        on=OperationalError, attempts=20, timeout=OUTAGE_SECONDS, wait_max=1
    ):
        with attempt, room.db.read() as session:
            jpeg = deliveries.approved_card(session, name)
    return jpeg


def routes(room: Callable[[], Newsroom]) -> list[Route]:
    """The desk's own address has these too."""

    def card(request: Request) -> Response:
        name, jpeg = request.path_params["name"], None
        if name == TEST_NAME:
            jpeg = sample_image()
        elif CARD_NAME.fullmatch(name):
            jpeg = _approved_card(room(), name)
        if jpeg is None:
            return PlainTextResponse("Not Found", 404, HEADERS)
        return Response(jpeg, media_type="image/jpeg", headers=HEADERS)

    def robots(_: Request) -> Response:  # Meta obeys it when it downloads
        return PlainTextResponse("User-agent: *\nAllow: /\n")

    return [Route("/cards/{name}.jpg", card), Route("/robots.txt", robots)]
