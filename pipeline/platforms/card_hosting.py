"""Gives a card an address from which Instagram can download it."""

from urllib.parse import urlsplit

import httpx

from connectors import bucket
from connectors.http import client
from connectors.platforms.instagram_login import is_meta
from connectors.public_ip import is_public
from core.messages import Message, WartaError, msg
from core.settings import Connections
from core.text.urls import host_of, web_url
from pipeline.newsroom import Newsroom
from pipeline.platforms import card_server

JPEG_START = b"\xff\xd8\xff"
_NO_ADDRESS = msg(
    "Instagram downloads the card from a public address. Set a public URL or a bucket in Settings,"
    " or give the desk an address under Settings → Phone."
)


def card_url(room: Newsroom, name: str, jpeg: bytes) -> str:
    """A bucket comes first, then the public address, then the card port's own address."""
    connections = room.connections()
    if uses_bucket(connections):
        if fault := _bucket_problem(connections):
            raise WartaError(fault)
        return bucket.upload(connections, f"cards/{name}.jpg", jpeg)
    base = public_address(room, connections) or card_server.address(room)
    if base is None:
        raise WartaError(card_server.problem(room) or _NO_ADDRESS)
    return f"{base.rstrip('/')}/cards/{name}.jpg"


def public_address(room: Newsroom, connections: Connections) -> str | None:
    """The public URL if one is set. Otherwise the desk's own, which sign-in makes safe to share."""
    desk = room.environment
    return connections.public_url or (desk.desk_url if desk.has_sign_in else None)


def uses_bucket(connections: Connections) -> bool:
    return bool(connections.s3_bucket or connections.s3_endpoint_url)


def problem(room: Newsroom, api_url: str) -> Message | None:
    """Why the Instagram host at `api_url` could not download a card, as far as settings tell."""
    connections = room.connections()
    if uses_bucket(connections):
        if fault := _bucket_problem(connections):
            return fault
        base = connections.s3_public_url or connections.s3_endpoint_url
    else:
        base = public_address(room, connections)
        if base is None:
            return _NO_ADDRESS if is_meta(api_url) else card_server.problem(room)
    if base and web_url(base) is None:
        return msg("The card address {url} must start with https://.", url=base)
    if base and _is_local(host_of(base)) and is_meta(api_url):
        return msg(
            "Instagram cannot reach {url}, which is a local address. Set a public URL or a"
            " bucket in Settings.",
            url=base,
        )
    return None


def check(room: Newsroom, api_url: str) -> str:
    """Downloads the test image as Instagram would, and returns its address."""
    if fault := problem(room, api_url):
        raise WartaError(fault)
    connections = room.connections()
    url = card_url(room, card_server.TEST_NAME, card_server.sample_image())
    shown = urlsplit(url)._replace(query="").geturl()  # a signed address is a credential
    try:
        with (
            client(timeout=connections.platform_timeout_seconds) as http,
            http.stream("GET", url) as response,
        ):
            status, start = response.status_code, next(response.iter_bytes(16), b"")
    except (httpx.HTTPError, httpx.InvalidURL):
        raise WartaError(
            msg("Nothing answers at {url}. Check the address and any tunnel to it.", url=shown)
        ) from None
    if status == 200 and start.startswith(JPEG_START):
        return shown
    if uses_bucket(connections):
        raise WartaError(
            msg(
                "{url} did not return the test image (HTTP {status}). Check the bucket's public"
                " URL.",
                url=shown,
                status=status,
            )
        )
    if room.environment.has_sign_in and not connections.public_url:
        raise WartaError(
            msg(
                "{url} did not return the test image (HTTP {status}). Check that the desk is"
                " running, and that the proxy or tunnel lets /cards/ through to it.",
                url=shown,
                status=status,
            )
        )
    raise WartaError(
        msg(
            "{url} did not return the test image (HTTP {status}). Point the public URL at the"
            " card port, {port}, with no sign-in in front of it.",
            url=shown,
            status=status,
            port=room.environment.card_port,
        )
    )


def _is_local(host: str) -> bool:
    try:
        return not is_public(host)
    except ValueError:  # a name, not a number
        return "." not in host or host.endswith((".localhost", ".local", ".internal"))


def _bucket_problem(connections: Connections) -> Message | None:
    # Without both keys, boto3 would look for credentials elsewhere on the machine.
    if not (connections.s3_bucket and connections.s3_access_key and connections.s3_secret_key):
        return msg("The bucket needs a name, an access key and a secret key. Add them in Settings.")
    if connections.s3_endpoint_url is None and connections.s3_region == "auto":
        return msg("The bucket needs an endpoint or an Amazon region. Add one in Settings.")
    return None
