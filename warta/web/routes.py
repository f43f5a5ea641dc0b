"""The desk's routes that are not pages."""

import secrets

from prometheus_client import CONTENT_TYPE_LATEST, CollectorRegistry, generate_latest
from sqlalchemy.exc import OperationalError
from starlette.requests import Request
from starlette.responses import JSONResponse, PlainTextResponse, Response
from starlette.routing import Route

from pipeline import newsroom
from pipeline.desk import health
from pipeline.platforms import card_server
from warta.web import sign_in
from warta.web.metrics import HealthCollector
from warta.web.x_callback import X_CALLBACK


def healthz(_request: Request) -> Response:
    """Says only whether the database answers and a worker is alive, since anyone may ask."""
    try:
        up = health.is_up(newsroom.current())
    except OperationalError:
        up = False
    return JSONResponse({"status": "ok" if up else "down"}, 200 if up else 503)


def metrics(request: Request) -> Response:
    room = newsroom.current()
    if token := room.environment.metrics_token:
        given = request.headers.get("authorization", "").encode()
        allowed = secrets.compare_digest(given, f"Bearer {token.get_secret_value()}".encode())
    else:
        allowed = not room.environment.has_sign_in
    if not allowed:
        return PlainTextResponse(
            "Send WARTA_METRICS_TOKEN as a bearer token.", 401, {"WWW-Authenticate": "Bearer"}
        )
    registry = CollectorRegistry()
    registry.register(HealthCollector(health.assess(room)))
    return Response(generate_latest(registry), media_type=CONTENT_TYPE_LATEST)


def signed_in(_request: Request) -> Response:
    """A tab that has lost its socket asks here. The guard answers for an ended sign-in."""
    return Response(status_code=204)


ROUTES = [
    Route("/healthz", healthz),
    Route("/metrics", metrics),
    Route("/signed-in", signed_in),
    X_CALLBACK,
    *card_server.routes(newsroom.current),
    *sign_in.ROUTES,
]
