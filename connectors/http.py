"""The one HTTP client, and downloads that are bounded in time, size and reach."""

import socket
import ssl
import threading
import time
import zlib
from collections.abc import Collection, Mapping
from concurrent.futures import Future
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from typing import Any
from urllib.parse import urljoin
from urllib.request import getproxies

import httpx
import stamina

from connectors import public_ip
from core.messages import Message, WartaError, msg
from core.text.urls import host_of, web_url

USER_AGENT = "Mozilla/5.0 (compatible; Warta news desk)"
MAX_REDIRECTS = 8
CONNECT_SECONDS = 8
_REDIRECTS = (301, 302, 303, 307, 308)
_tls_lock = threading.Lock()


class DownloadError(WartaError):
    """Its message names the host and never the whole address, which may hold a key."""

    def __init__(self, message: Message, answer: "Download | None" = None) -> None:
        super().__init__(message)
        self.answer = answer  # where the server did answer, with an error status


class Unreached(DownloadError):
    """No connection was made, which is all that a machine sees while it is offline."""


class _Dropped(DownloadError):
    """The connection broke part-way, which a second try often mends."""


@dataclass(frozen=True)
class Download:
    url: str  # after redirects
    status: int
    headers: httpx.Headers
    body: bytes


@cache
def _tls() -> ssl.SSLContext:
    return httpx.create_ssl_context()


def certificates() -> ssl.SSLContext:
    with _tls_lock:  # loading them takes longer than most requests
        return _tls()


@cache
def _has_proxy() -> bool:
    """httpx would search the whole environment anew for each download."""
    return bool(getproxies())


def client(*, timeout: float | httpx.Timeout = 30, **options: Any) -> httpx.Client:
    """For hosts that the owner configured. Scraped addresses go through a `Transfer`."""
    headers = {"User-Agent": USER_AGENT, **options.pop("headers", {})}
    return httpx.Client(verify=certificates(), timeout=timeout, headers=headers, **options)


def refusal(answer: Download) -> DownloadError:
    host, status = host_of(answer.url), answer.status
    if status == 429:
        message = msg("{host} asks for fewer requests. Try again later.", host=host)
    elif status in (404, 410):
        message = msg(
            "{host} has nothing at this address (HTTP {status}). Check the address.",
            host=host,
            status=status,
        )
    elif status >= 500:
        message = msg(
            "{host} has a fault of its own (HTTP {status}). Try again later.",
            host=host,
            status=status,
        )
    else:
        message = msg(
            "{host} turned Warta away (HTTP {status}). Check that the address is open to all.",
            host=host,
            status=status,
        )
    return DownloadError(message, answer)


class Transfer:
    """Requests, one after another, that share one deadline. Only trusted hosts may be private."""

    def __init__(
        self,
        max_bytes: int,
        deadline_seconds: float,
        trusted_hosts: Collection[str],
        *,
        read_errors: bool = False,
    ) -> None:
        self.connected = False  # whether the latest request got as far as its server
        self._read_errors = read_errors
        self._max_bytes = max_bytes
        self._downloaded = 0
        self._seconds = deadline_seconds
        self._deadline = time.monotonic() + deadline_seconds
        self._trusted_hosts = trusted_hosts
        self._sockets: list[socket.socket] = []

    def get(self, url: str, headers: Mapping[str, str] | None = None) -> Download:
        """Follows redirects, all within one size limit. Any status but 2xx and 304 is an error."""
        for _ in range(MAX_REDIRECTS + 1):
            for attempt in stamina.retry_context(on=_Dropped, attempts=2, wait_jitter=0.2):
                with attempt:
                    answer = self.send("GET", url, headers or {})
            if answer.status not in _REDIRECTS or "location" not in answer.headers:
                if answer.status >= 300 and answer.status != 304:
                    raise refusal(answer)
                self._downloaded += len(answer.body)
                return answer
            with suppress(ValueError):
                url = urljoin(url, answer.headers["location"])
        host = host_of(url)
        raise DownloadError(msg("{host} redirects without end. Check the address.", host=host))

    def send(
        self, method: str, url: str, headers: Mapping[str, str], body: bytes | None = None
    ) -> Download:
        # httpx times each read alone, so a server that drips never trips it, and a name lookup has
        # no time-out at all. So the request gets a thread, and its socket is cut at the deadline.
        outcome: Future[Download] = Future()
        self.connected = False

        def work() -> None:
            try:
                outcome.set_result(self._exchange(method, url, headers, body))
            except Exception as error:
                outcome.set_exception(error)
            finally:
                while self._sockets:
                    self._sockets.pop().close()

        if web_url(url) is None:
            raise DownloadError(msg("Only http and https addresses can be fetched."))
        host = host_of(url)
        worker = threading.Thread(target=work, daemon=True)
        try:
            worker.start()
            worker.join(self._seconds_left())
            return outcome.result(0)
        except (TimeoutError, httpx.TimeoutException):
            for open_socket in list(self._sockets):
                with suppress(OSError):
                    open_socket.shutdown(socket.SHUT_RDWR)
            raise (DownloadError if self.connected else Unreached)(
                msg(
                    "{host} did not finish answering within {seconds} seconds. Try again later.",
                    host=host,
                    seconds=f"{self._seconds:g}",
                )
            ) from None
        except (httpx.HTTPError, httpx.InvalidURL, OSError, ValueError, zlib.error) as error:
            raise _explained(error, host) from None

    def _seconds_left(self) -> float:
        if (left := self._deadline - time.monotonic()) <= 0:
            raise TimeoutError
        return left

    def _exchange(
        self, method: str, url: str, headers: Mapping[str, str], body: bytes | None
    ) -> Download:
        target = httpx.URL(url)
        name = target.raw_host.decode()
        # By httpx's reading of the address, since that is the one that it connects to.
        trusted = name in self._trusted_hosts or target.host in self._trusted_hosts
        # Connecting to the very address that was checked leaves no second lookup to differ.
        peers = [name] if trusted else _public_addresses(name)
        sent = httpx.Headers(headers, encoding="latin-1")
        sent.update({"Host": target.netloc.decode(), "Accept-Encoding": "gzip"})
        # A proxy would look an untrusted name up again.
        with client(trust_env=trusted and _has_proxy()) as http:
            while True:
                left = self._seconds_left()
                connect = min(left, CONNECT_SECONDS) if len(peers) > 1 else left
                try:
                    with http.stream(
                        method,
                        target.copy_with(host=peers.pop(0)),
                        headers=sent,
                        content=body,
                        timeout=httpx.Timeout(left, connect=connect),
                        extensions={"trace": self._watch}
                        | ({} if trusted else {"sni_hostname": name}),
                    ) as response:
                        response.headers.encoding = "latin-1"
                        content = self._read(response, host_of(url))
                        return Download(url, response.status_code, response.headers, content)
                except (httpx.ConnectError, httpx.ConnectTimeout):
                    if not peers:
                        raise

    def _watch(self, event: str, details: dict[str, Any]) -> None:
        if event == "connection.connect_tcp.complete":
            self.connected = True
            # A copy, because starting TLS detaches the original.
            self._sockets.append(details["return_value"].get_extra_info("socket").dup())

    def _read(self, response: httpx.Response, host: str) -> bytes:
        if response.status_code >= 300 and not self._read_errors:
            return b""
        # httpx would inflate a whole chunk, which can be a thousand times its size, unchecked.
        packed = response.headers.get("content-encoding", "").lower() in ("gzip", "deflate")
        inflater = zlib.decompressobj(zlib.MAX_WBITS | 32)
        announced = int(response.headers.get("content-length", 0))
        body, received = bytearray(), 0
        for chunk in response.iter_raw():
            self._seconds_left()
            received += len(chunk)
            body += inflater.decompress(chunk, self._max_bytes + 1 - len(body)) if packed else chunk
            if max(announced, received, len(body)) > self._max_bytes - self._downloaded:
                raise DownloadError(
                    msg(
                        "{host} sent more than the limit of {limit} MB. Use another address.",
                        host=host,
                        limit=f"{self._max_bytes / 2**20:.3g}",
                    )
                )
        if packed and received and not inflater.eof:
            raise zlib.error("cut short")
        return bytes(body)


def _public_addresses(host: str) -> list[str]:
    found = public_ip.resolve(host)
    if not all(map(public_ip.is_public, found)):
        raise DownloadError(private_address(host))
    return found


def private_address(host: str) -> Message:
    return msg("{host} is a private address. Add it as a source if you trust it.", host=host)


def _explained(error: Exception, host: str) -> DownloadError:
    if isinstance(error, httpx.InvalidURL | ValueError):
        return DownloadError(msg("This is not a valid web address. Check it for typing errors."))
    if "CERTIFICATE_VERIFY_FAILED" in str(error):
        return DownloadError(
            msg("The certificate of {host} cannot be trusted. Check the address.", host=host)
        )
    if isinstance(error, httpx.ConnectError | httpx.ProxyError | OSError):
        return Unreached(
            msg("Could not reach {host}. Check the address and your connection.", host=host)
        )
    return _Dropped(msg("The answer from {host} was cut short. Try again.", host=host))
