"""Every use of tweepy's undocumented parts. pyproject.toml pins its minor version for them."""

import logging
from typing import Any

import tweepy

from connectors.platforms.x_replies import Json
from connectors.sources.sdk_session import sdk_session
from core.settings import Connections

_HOSTS = ("https://api.twitter.com", "https://api.x.com")

logging.getLogger("tweepy").setLevel(logging.INFO)  # its debug log prints the token


class XClient:
    def __init__(self, connections: Connections) -> None:
        self._client = tweepy.Client()
        # tweepy has no time-out and a fixed host; the session supplies both.
        hosts = dict.fromkeys(_HOSTS, connections.x_api_url)
        self._client.session = sdk_session(connections.source_deadline_seconds, hosts)

    def get(self, route: str, query: Json, token: str) -> Any:
        """tweepy's documented methods know only the older names of the fields."""
        self._client.bearer_token = token
        return self._client.request("GET", route, params=query).json()
