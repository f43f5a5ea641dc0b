"""News sites: feeds, pages and pictures, and the ways in which real ones fail."""

import hashlib
from email.utils import format_datetime
from xml.sax.saxutils import escape, quoteattr

from tests.standins.server import Reply, StandIn

BLOCK_PAGE = b"""<!DOCTYPE html><html><head><title>Just a moment...</title></head><body>
<h1>Checking your browser</h1><p>This site needs to review the security of your connection before
it lets you in. Enable JavaScript and cookies to continue. This takes a few seconds.</p>
</body></html>"""


class Sites(StandIn):
    """`routes` maps a path to a Reply, or to a function from the request to one."""

    def __init__(self, delay=0):
        super().__init__()
        self.routes = {}
        self.delay = delay

    def answer(self, request):
        self.closing.wait(self.delay)
        route = self.routes.get(request.path, Reply(status=404))
        return route(request) if callable(route) else route

    def route(self, path, reply):
        self.routes[path] = reply
        return self.url + path

    def serve(self, path, body, content_type=None):
        """Serves `body` with an ETag that it honours. Returns the URL, as the others do."""
        body = body.encode() if isinstance(body, str) else body
        headers = {"ETag": f'"{hashlib.sha256(body).hexdigest()[:16]}"'}
        if content_type:
            headers["Content-Type"] = content_type

        def reply(request):
            if request.headers.get("If-None-Match") == headers["ETag"]:
                return Reply(status=304, headers=headers)
            return Reply(body, headers=headers)

        return self.route(path, reply)

    def serve_file(self, file):
        return self.serve(f"/{file.name}", file.read_bytes())

    def fail(self, path, status=500, headers=None):
        return self.route(path, Reply(status=status, headers=headers or {}))

    def redirect(self, path, location):
        return self.fail(path, 302, {"Location": location})

    def hang(self, path):
        return self.route(path, lambda _: self.closing.wait() and None)

    def drip(self, path, pause=0.05):
        def body():
            while not self.closing.wait(pause):
                yield b" "

        return self.route(path, lambda _: Reply(body()))

    def hits(self, path):
        return [request for request in self.requests if request.path == path]


def entry(title, link, text="", *, published=None, guid=None, image=None):
    """One RSS item. `published` is a datetime, or a string that is written as it is."""
    if published and not isinstance(published, str):
        published = format_datetime(published)
    fields = {"title": title, "link": link, "description": text, "pubDate": published, "guid": guid}
    tags = "".join(f"<{name}>{escape(value)}</{name}>" for name, value in fields.items() if value)
    enclosure = f'<enclosure url={quoteattr(image)} type="image/jpeg"/>' if image else ""
    return f"<item>{tags}{enclosure}</item>"


def rss(*entries, title="PixelWire"):
    channel = f"<channel><title>{escape(title)}</title>{''.join(entries)}</channel>"
    return f'<?xml version="1.0" encoding="UTF-8"?><rss version="2.0">{channel}</rss>'.encode()


def article(title, *paragraphs, outlet="PixelWire", image=None, published=None):
    meta = {"og:title": title, "og:site_name": outlet, "og:image": image}
    meta["article:published_time"] = published and published.isoformat()
    head = "".join(f'<meta property="{k}" content={quoteattr(v)}>' for k, v in meta.items() if v)
    text = "".join(f"<p>{escape(paragraph)}</p>" for paragraph in paragraphs)
    return (
        f"<!DOCTYPE html><html><head><title>{escape(title)}</title>{head}</head><body>"
        f'<nav><a href="/">Home</a></nav><article><h1>{escape(title)}</h1>{text}</article>'
        "</body></html>"
    ).encode()
