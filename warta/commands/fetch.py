"""`warta fetch`"""

from typing import Annotated

import typer

from warta.commands.output import JsonFlag, emit

_KEYS = ("source", "title", "content", "url", "published")


def fetch(
    source: Annotated[
        str, typer.Argument(help="A URL, a saved file, r/NAME, @HANDLE, x:QUERY or steam:APP_ID.")
    ],
    as_json: JsonFlag = False,
) -> None:
    """Read one source and print its items. Nothing is stored."""
    from datetime import UTC, datetime

    from connectors.sources.addresses import address_or_file
    from connectors.sources.reading import Reader
    from connectors.sources.x import SettingsToken
    from core.contracts.items import Target
    from core.messages import WartaError
    from core.settings import Settings
    from core.urls import host_of

    address, settings = address_or_file(source), Settings()
    tokens = SettingsToken(settings.x_access_token) if settings.x_access_token else None
    reader = Reader(settings, {host_of(address)}, tokens, datetime.now(UTC))
    reading = reader.read(Target(address=address))
    if reading.items or not reading.error:
        rows = [item.model_dump(mode="json", include=set(_KEYS)) for item in reading.items]
        lines = (
            f"{row['published'] or '-':20}  {row['title']}\n{'':22}{row['url']}" for row in rows
        )
        emit(as_json, rows, lines)
    if reading.error:
        raise WartaError(reading.error)
