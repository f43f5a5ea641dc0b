"""`warta invite`: a sign-in link, for when no owner is signed in to make one."""

import sys
from typing import Annotated

import typer

from core.settings import read_environment
from core.sign_in import require_sound
from warta.bootstrap import opened
from warta.commands.output import JsonFlag, emit, progress


def invite(
    email: Annotated[str, typer.Argument(help="An owner's or a listed editor's address.")],
    as_json: JsonFlag = False,
) -> None:
    """Makes a link that signs one device in."""
    import segno

    from pipeline.desk import access

    environment = read_environment()
    require_sound(environment)
    with opened(given=environment) as room:
        link = access.invite(room, email, None)
        until = link.expires_at.astimezone(room.preferences().zone)
    if not as_json:
        if sys.stderr.isatty():
            segno.make_qr(link.url).terminal(sys.stderr, compact=True)
        progress(f"This link signs one device in as {link.email}, until {until:%d %b %H:%M %Z}.")
    emit(as_json, {"url": link.url, "expires_at": link.expires_at}, [link.url])
