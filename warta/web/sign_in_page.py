"""The one page that a visitor sees. It is plain HTML, so that a stranger needs no socket."""

import re
from functools import cache
from pathlib import Path

from markupsafe import Markup
from starlette.requests import HTTPConnection
from starlette.responses import HTMLResponse, Response

from core.messages import Message, msg
from pages.kit.i18n import language_of
from pages.kit.text import asset
from pipeline import newsroom
from pipeline.desk import sign_ins
from pipeline.desk.access import INVITATION_PATH

PATH = "/sign-in"

_REFUSAL = Markup('<p role="alert">{text}</p>')
_TO_DESK = Markup('<a href="/">{label}</a>')
_PROVIDER = Markup(
    '<form method="post" action="{path}" class="visitor">'
    '<input type="hidden" name="next" value="{wanted}"><button>{label}</button></form>'
)
_WORDS = {
    "lead": msg("This desk is for the outlet's editors."),
    "invited": msg("You are invited to Warta"),
    "invited_lead": msg(
        "The link works once, so use it in the browser that you will work in. This device then"
        " stays signed in for 30 days."
    ),
    "accept": msg("Sign in on this device"),
    "paste": msg("Invitation link"),
    "paste_hint": msg("Ask an owner for an invitation. Open its link, or paste it here."),
    "owner_hint": msg("An owner can also make one on the desk's own machine:"),
    "unsaved": msg("Typing that may not be saved"),
    "unsaved_lead": msg(
        "A draft's text comes back when you sign in again in this browser. Copy anything else"
        " that you need."
    ),
}


def render(
    request: HTTPConnection, refusal: Message | None = None, *, wanted: str = "/", status: int = 200
) -> Response:
    room = newsroom.current()
    language = language_of(re.split("[,;]", request.headers.get("accept-language", ""))[0])
    has_cookie = sign_ins.named_in(room, request.cookies) is not None
    ended = has_cookie and not refusal and request.scope["path"] == PATH
    words = _WORDS | {"title": msg("You are signed out") if ended else msg("Sign in to Warta")}
    another = msg("Sign in with another account") if refusal else msg("Sign in")
    provider = _PROVIDER.format(path=PATH, wanted=wanted, label=another.render(language))
    to_desk = msg("Already signed in? Open the desk").render(language)
    refused = refusal and _REFUSAL.format(text=refusal.render(language))
    page = Markup(_file("sign_in.html")).format(
        **{name: said.render(language) for name, said in words.items()},
        language=language,
        refusal=refused or "",
        provider=provider if room.environment.oidc_issuer else "",
        to_desk=_TO_DESK.format(label=to_desk) if refusal and has_cookie else "",
        wanted=wanted,
        invitation_path=INVITATION_PATH,
        mark=Markup(asset("mark.svg")),
        style=Markup(_file("sign_in.css")),
        script=Markup(_file("sign_in.js")),
    )
    return HTMLResponse(page, status)


@cache
def _file(name: str) -> str:
    return (Path(__file__).parent / "assets" / name).read_text(encoding="utf-8")
