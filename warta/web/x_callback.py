"""Where X sends the owner's browser after they agree."""

from urllib.parse import urlencode

from starlette.requests import Request
from starlette.responses import RedirectResponse, Response
from starlette.routing import Route

from pipeline import newsroom
from pipeline.desk import connecting


def _finish(request: Request) -> Response:
    # X's code lives 30 seconds, so it is redeemed here and not after the page has loaded.
    state = request.query_params.get("state", "")
    connecting.finish_x_login(newsroom.current(), state, request.query_params.get("code"))
    return RedirectResponse(f"/settings?{urlencode({'x_login': state})}", 303)


X_CALLBACK = Route(connecting.X_CALLBACK_PATH, _finish)
