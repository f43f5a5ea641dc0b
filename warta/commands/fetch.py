"""`warta fetch`"""

from contextlib import nullcontext
from datetime import UTC, datetime
from typing import TYPE_CHECKING, Annotated

import typer

from core.messages import WartaError, msg
from core.settings import Connections, read_environment
from warta.bootstrap import desk_exists, opened
from warta.commands.output import JsonFlag, emit

if TYPE_CHECKING:
    from core.contracts.items import FetchResult

_KEYS = ("source", "title", "content", "url", "published")


def fetch(
    source: Annotated[
        str, typer.Argument(help="A URL, a saved file, r/NAME, @HANDLE, x:QUERY or steam:APP_ID.")
    ],
    as_json: JsonFlag = False,
) -> None:
    """Reads one source and prints its items, without storing them."""
    reading = _read(source)
    if reading.items or not reading.error:
        rows = [item.model_dump(mode="json", include=set(_KEYS)) for item in reading.items]
        lines = (
            f"{row['published'] or '-':20}  {row['title']}\n{'':22}{row['url']}" for row in rows
        )
        emit(as_json, rows, lines)
    if reading.error:
        raise WartaError(reading.error)


def _read(source: str) -> "FetchResult":
    from connectors.platforms.tokens import LoneToken
    from connectors.sources.addresses import address_or_file, kind_of
    from connectors.sources.reading import Reader
    from core.contracts.items import SourceKind, Target
    from core.text.urls import host_of

    target, settings = Target(address=address_or_file(source)), read_environment()
    needs_keys = kind_of(target.address) in (SourceKind.REDDIT, SourceKind.TWITTER)
    if needs_keys and desk_exists(settings):
        from pipeline.news import collecting

        with opened() as room:
            return collecting.reader(room).read(target)
    refused = msg("X refused the token. Set a new one in WARTA_X_ACCESS_TOKEN.")
    token = settings.x_access_token
    tokens = LoneToken(token.get_secret_value(), refused) if token else None
    uncounted = nullcontext  # with no desk, there are no caps
    hosts = {host_of(target.address)}
    return Reader(Connections(), hosts, tokens, uncounted, datetime.now(UTC)).read(target)
