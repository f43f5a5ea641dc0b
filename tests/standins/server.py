"""A loopback HTTP server for stand-ins to build on."""

import json
import threading
import time
from dataclasses import dataclass, field
from email.message import Message
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl, urlsplit


@dataclass
class Request:
    method: str
    path: str
    query: dict
    headers: Message
    body: bytes
    started: float = field(default_factory=time.monotonic)
    finished: float | None = None

    def json(self):
        return json.loads(self.body)

    def form(self):
        return dict(parse_qsl(self.body.decode()))


@dataclass
class Reply:
    """`body` is bytes, a JSON value, or a generator of bytes that are sent as they come."""

    body: object = b""
    status: int = 200
    headers: dict = field(default_factory=dict)


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def serve(self):
        address = urlsplit(self.path)
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        query = dict(parse_qsl(address.query))
        request = Request(self.command, address.path, query, self.headers, body)
        self.server.standin.requests.append(request)
        reply = self.server.standin.answer(request)
        request.finished = time.monotonic()
        if reply is None:
            self.close_connection = True
        else:
            self.send(reply)

    do_GET = do_POST = do_PUT = do_DELETE = serve

    def send(self, reply):
        body, headers = reply.body, dict(reply.headers)
        if isinstance(body, dict | list):
            body = json.dumps(body).encode()
            headers.setdefault("Content-Type", "application/json")
        if isinstance(body, bytes):
            headers["Content-Length"], body = len(body), [body]
        else:
            headers["Connection"] = "close"
        self.send_response(reply.status)
        for name, value in headers.items():
            self.send_header(name, str(value))
        self.end_headers()
        for chunk in body:
            self.wfile.write(chunk)

    def log_message(self, *_):
        pass


class _Server(ThreadingHTTPServer):
    request_queue_size = 128

    def process_request_thread(self, request, address):
        try:
            self.finish_request(request, address)
        except ConnectionError:  # clients time out and get killed on purpose
            pass
        finally:
            self.shutdown_request(request)


class StandIn:
    """Subclass it, write `answer`, and use it with `with`."""

    def __init__(self):
        self.requests = []
        self.closing = threading.Event()  # wait on this to hang without outliving the test
        self._server = _Server(("127.0.0.1", 0), _Handler)
        self._server.standin = self
        self.url = f"http://127.0.0.1:{self._server.server_port}"

    def answer(self, request):
        """Returns a Reply, or None to drop the connection."""
        raise NotImplementedError

    def __enter__(self):
        threading.Thread(target=self._server.serve_forever, args=(0.02,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self.closing.set()
        self._server.shutdown()
        self._server.server_close()
