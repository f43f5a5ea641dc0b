"""The routes by which a device signs in, with an invitation or through a provider."""

from collections.abc import Awaitable, Callable

import limits
import ua_parser
from sqlalchemy.exc import OperationalError
from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import RedirectResponse, Response
from starlette.routing import Route

from core.messages import WartaError, msg
from core.text.hashing import digest
from pipeline import newsroom
from pipeline.desk import sign_ins
from pipeline.desk.access import INVITATION_PATH
from warta.web import provider, sign_in_page

Handler = Callable[[Request], Awaitable[Response]]

FAILURES = limits.parse("10/minute")
_failures = limits.strategies.FixedWindowRateLimiter(limits.storage.MemoryStorage())


def _show(request: Request) -> Response:
    """Looking spends nothing."""
    room = newsroom.current()
    wanted = _own_path(request.query_params.get("next", ""))
    is_invitation = request.url.path == INVITATION_PATH and room.environment.has_sign_in
    if not is_invitation and sign_ins.admit(room, sign_ins.named_in(room, request.cookies)):
        return RedirectResponse(wanted, 303)
    return sign_in_page.render(request, wanted=wanted)


async def _accept(request: Request) -> Response:
    room = newsroom.current()
    link = (await _read_form(request)).get("link", "")
    invitation = digest(link.rpartition("#")[2].strip())
    try:
        await run_in_threadpool(sign_ins.require_invitation, room, invitation)
    except WartaError:
        # Only failures are limited, since behind a proxy a stranger and an editor can look alike.
        if _failures.hit(FAILURES, request.client.host if request.client else ""):
            raise
        refusal = msg("Too many links that do not work were tried. Ask an owner for a new one.")
        answer = sign_in_page.render(request, refusal, wanted=request.state.wanted, status=429)
        answer.headers["Retry-After"] = str(FAILURES.get_expiry())
        return answer
    if room.environment.sign_in is None:
        return await _ask_provider(request, invitation)
    token = await run_in_threadpool(sign_ins.by_invitation, room, invitation, _device(request))
    return _enter(request, token)


async def _leave_for_provider(request: Request) -> Response:
    await _read_form(request)
    return await _ask_provider(request, None)


async def _ask_provider(request: Request, invitation: str | None) -> Response:
    request.session["signing_in"] = request.state.wanted, invitation
    return await provider.ask(request, newsroom.current().environment)


async def _return_from_provider(request: Request) -> Response:
    room = newsroom.current()
    request.state.wanted, invitation = request.session.pop("signing_in", ("/", None))
    account = await provider.answer(request, room.environment)
    device = _device(request)
    token = await run_in_threadpool(sign_ins.by_provider, room, account, device, invitation)
    return _enter(request, token)


async def _read_form(request: Request) -> dict[str, str]:
    async with request.form(max_files=0, max_fields=4, max_part_size=8192) as form:
        fields = {name: str(value) for name, value in form.items()}
    request.state.wanted = _own_path(fields.get("next", ""))
    return fields


def _own_path(address: str) -> str:
    """A path on this desk, never another site."""
    return "/" + address.lstrip("/\\") if address.isprintable() else "/"


def _device(request: Request) -> sign_ins.Device:
    agent = request.headers.get("user-agent", "")[:300]
    parts = ua_parser.parse_user_agent(agent), ua_parser.parse_os(agent)
    browser = ", ".join(part.family for part in parts if part)
    return sign_ins.Device(browser, sign_ins.named_in(newsroom.current(), request.cookies))


def _enter(request: Request, token: str) -> Response:
    response = RedirectResponse(request.state.wanted, 303)
    # Lax, so that a link in a chat and the return from X arrive signed in.
    response.set_cookie(
        sign_ins.cookie_name(newsroom.current()),
        token,
        max_age=int(sign_ins.LIFE.total_seconds()),
        httponly=True,
        samesite="lax",
    )
    return response


def _explaining(handler: Handler) -> Handler:
    async def handle(request: Request) -> Response:
        request.state.wanted = "/"
        try:
            return await handler(request)
        except WartaError as error:
            refusal, status = error.message, 403
        except OperationalError:  # its own words may name the database's host
            refusal, status = msg("The desk cannot use its database. Try again later."), 503
        return sign_in_page.render(request, refusal, wanted=request.state.wanted, status=status)

    return handle


ROUTES = [
    Route(sign_in_page.PATH, _show),
    Route(sign_in_page.PATH, _explaining(_leave_for_provider), methods=["POST"]),
    Route(provider.CALLBACK_PATH, _explaining(_return_from_provider)),
    Route(INVITATION_PATH, _show),
    Route(INVITATION_PATH, _explaining(_accept), methods=["POST"]),
]
