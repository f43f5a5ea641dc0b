"""Puts praw's and tweepy's requests under Warta's deadline and size limit."""

import io
from typing import Any

import requests
from requests.adapters import BaseAdapter

from connectors.billing import MaybeCharged
from connectors.http import DownloadError, Transfer, refusal
from core.text.urls import host_of

MAX_BYTES = 10 * 2**20


def sdk_session(deadline_seconds: float, hosts: dict[str, str]) -> requests.Session:
    """`hosts` maps each scheme and host that the library asks for to the one configured.

    An error status raises DownloadError, so that neither library sleeps or retries by itself.
    """
    trusted = [host_of(url) for url in hosts.values()]
    transfer = Transfer(MAX_BYTES, deadline_seconds, trusted, read_errors=True)
    session = requests.Session()
    session.trust_env = False  # or a .netrc entry would replace the bearer token
    session.adapters.clear()
    for asked, configured in hosts.items():
        session.mount(asked, _Adapter(transfer, asked, configured))
    return session


class _Adapter(BaseAdapter):
    def __init__(self, transfer: Transfer, asked: str, configured: str) -> None:
        self._transfer, self._asked, self._configured = transfer, asked, configured

    def send(self, request: Any, *_: Any, **__: Any) -> requests.Response:
        url = self._configured.rstrip("/") + request.url.removeprefix(self._asked)
        body = request.body.encode() if isinstance(request.body, str) else request.body
        try:
            answer = self._transfer.send(request.method, url, request.headers, body)
        except DownloadError as error:
            raise MaybeCharged(error.message) if self._transfer.connected else error from None
        if answer.status >= 300:
            raise refusal(answer)
        response = requests.Response()
        response.status_code, response.raw = answer.status, io.BytesIO(answer.body)
        response.request, response.url = request, request.url
        return response

    def close(self) -> None:
        """No connection outlives its request."""
