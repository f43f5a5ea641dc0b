"""What a phone needs to put the desk on its home screen. Browsers ask for it with no cookie."""

from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Mount, Route
from starlette.staticfiles import StaticFiles

from pages.kit.text import ASSETS

MANIFEST = {
    "name": "Warta",
    "short_name": "Warta",
    "start_url": "/",
    "scope": "/",
    "display": "standalone",
    "theme_color": "#FFFFFF",
    "background_color": "#F6F5F1",
    "icons": [
        {
            "src": f"/icons/{name}-{size}.png",
            "sizes": f"{size}x{size}",
            "type": "image/png",
            "purpose": purpose,
        }
        for name, size, purpose in (
            ("icon", 192, "any"),
            ("icon", 512, "any"),
            ("maskable", 512, "maskable"),
        )
    ],
}


def manifest(_request: Request) -> Response:
    return JSONResponse(MANIFEST, media_type="application/manifest+json")


HOME_SCREEN = [
    Route("/manifest.webmanifest", manifest),
    Mount("/icons", StaticFiles(directory=ASSETS / "icons")),
]
