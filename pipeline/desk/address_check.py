"""Tests that an address leads to this very desk, the way that a phone and Instagram need it to."""

import base64
import secrets
import socket
import ssl
from collections.abc import Iterator

import httpx

from connectors.http import client
from core.messages import Message, WartaError, msg
from core.sign_in import origin, uses_tls
from core.text.hashing import digest
from core.text.urls import host_of
from pipeline.accounts.probes import Result
from pipeline.desk.settings import require_owner
from pipeline.newsroom import Newsroom
from pipeline.platforms import card_hosting, instagram_tokens
from pipeline.store import key_values

PATH = "/address-check/"
SECONDS = 10
_ASKED = "address_check"


def read_address(typed: str) -> str:
    """As WARTA_DESK_URL needs it, from however a tunnel or a browser shows it."""
    typed = typed.strip()
    address = origin(typed if "://" in typed else f"https://{typed}")
    if address is None or not typed.isprintable() or " " in typed:
        raise WartaError(msg("Enter an address such as https://desk.example.com."))
    return address


def run(room: Newsroom, address: str, by: str) -> list[Result]:
    """Stops at the first fault, since the later steps would only repeat it."""
    require_owner(room, by)
    address, question = read_address(address), secrets.token_hex(24)
    results = []
    _note(room, digest(question))
    try:
        for passed in _steps(room, address, question):
            results.append(Result(True, passed))
    except WartaError as fault:
        results.append(Result(False, fault.message))
    finally:
        _note(room, None)
    return results


def answer(room: Newsroom, question: str) -> str | None:
    """The desk answers only the question that it is asking itself at this moment."""
    with room.db.read() as session:
        return digest(question) if key_values.get(session, _ASKED) == digest(question) else None


def _note(room: Newsroom, expected: str | None) -> None:
    with room.db.write() as session:
        key_values.put(session, _ASKED, expected)


def _steps(room: Newsroom, address: str, question: str) -> Iterator[Message]:
    if not uses_tls(address):
        raise WartaError(msg("{url} has no TLS. A phone needs an https:// address.", url=address))
    status, body = _ask(address, question, {})
    if body != digest(question).encode():
        raise WartaError(_someone_else(address, status))
    yield msg("{url} reaches this desk, over TLS.", url=address)
    upgrade = {
        "Connection": "Upgrade",
        "Upgrade": "websocket",
        "Sec-WebSocket-Version": "13",
        "Sec-WebSocket-Key": base64.b64encode(secrets.token_bytes(16)).decode(),
    }
    if _ask(address, question, upgrade)[0] != 101:
        raise WartaError(
            msg("The proxy or tunnel drops WebSockets, so no page would load. Turn them on there.")
        )
    yield msg("WebSockets get through, so pages can load.")
    if room.environment.has_sign_in:
        url = card_hosting.check(room, instagram_tokens.host(room))
        yield msg("A test card was downloaded from {url}.", url=url)


def _ask(address: str, question: str, headers: dict[str, str]) -> tuple[int, bytes]:
    try:
        with (
            client(timeout=SECONDS, headers=headers) as http,
            http.stream("GET", address + PATH + question) as response,
        ):
            body = next(response.iter_bytes(100), b"") if response.status_code == 200 else b""
            return response.status_code, body
    except (httpx.HTTPError, httpx.InvalidURL) as error:
        raise WartaError(_unreached(address, error)) from None


def _unreached(address: str, error: BaseException) -> Message:
    while cause := error.__cause__ or error.__context__:
        error = cause
    if isinstance(error, ssl.SSLCertVerificationError):
        return msg(
            "The certificate of {url} cannot be trusted: {cause}. Give the proxy a minute to get"
            " one, then look at its log.",
            url=address,
            cause=error.verify_message.rstrip("."),
        )
    if isinstance(error, ssl.SSLError):
        return msg(
            "Something answers at {url}, but it has no certificate for that name. Check that the"
            " proxy is set up for exactly this address.",
            url=address,
        )
    if isinstance(error, socket.gaierror):
        return msg(
            "The name {host} is not known. Check its spelling and its DNS record.",
            host=host_of(address),
        )
    return msg("Nothing answers at {url}. Check the address and any tunnel to it.", url=address)


def _someone_else(address: str, status: int) -> Message:
    if status >= 500:
        return msg(
            "A proxy or tunnel answers at {url}, but does not reach the desk (HTTP {status})."
            " Point it at the desk's port.",
            url=address,
            status=status,
        )
    return msg(
        "{url} is answered by something other than this desk (HTTP {status}). Point it at the"
        " desk's port, with no sign-in or warning page in front of it.",
        url=address,
        status=status,
    )
