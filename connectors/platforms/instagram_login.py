"""Looks up and renews an Instagram token. Nothing here posts."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any
from urllib.parse import urlsplit

import httpx

from connectors.http import client
from core.messages import WartaError, msg
from core.settings import Settings

INSTAGRAM_LOGIN = "https://graph.instagram.com"
FACEBOOK_LOGIN = "https://graph.facebook.com"
DEAD_TOKEN = 190


class Refused(WartaError):
    """The token has expired or was revoked."""


def is_meta(api_url: str) -> bool:
    return (urlsplit(api_url).hostname or "").endswith((".instagram.com", ".facebook.com"))


def is_facebook(api_url: str) -> bool:
    return (urlsplit(api_url).hostname or "").endswith(".facebook.com")


@dataclass(frozen=True, repr=False)
class Graph:
    settings: Settings
    api_url: str
    token: str

    def own_user_id(self) -> str:
        """The professional account that the token belongs to."""
        with _expected_shape():
            if not is_facebook(self.api_url):
                return str(self._read("me", "user_id,username")["user_id"])
            pages = self._read("me/accounts", "instagram_business_account")["data"]
            linked = [page.get("instagram_business_account") for page in pages]
            found = [str(account["id"]) for account in linked if account]
        if len(found) != 1:
            raise WartaError(
                msg(
                    "This token reaches {count} Instagram accounts. Enter the account ID.",
                    count=len(found),
                )
            )
        return found[0]

    def username(self, user_id: str) -> str:
        with _expected_shape():
            return str(self._read(user_id, "username")["username"])

    def quota(self, user_id: str) -> tuple[int, int]:
        """Posts used and allowed in 24 hours. Only a token that may publish can read it."""
        with _expected_shape():
            limit = self._read(f"{user_id}/content_publishing_limit", "quota_usage,config")
            first = limit["data"][0]
            return int(first["quota_usage"]), int(first["config"]["quota_total"])

    def renew(self) -> tuple[str, int]:
        """A new token and its life in seconds. Instagram Login only, once a day old."""
        with _expected_shape():
            reply = self._get("refresh_access_token", grant_type="ig_refresh_token")
            return str(reply["access_token"]), int(reply["expires_in"])

    def _read(self, path: str, fields: str) -> Any:
        return self._get(f"{self.settings.instagram_api_version}/{path}", fields=fields)

    def _get(self, path: str, **query: str) -> Any:
        try:
            response = client().get(
                f"{self.api_url.rstrip('/')}/{path}",
                params={**query, "access_token": self.token},
                timeout=self.settings.platform_timeout_seconds,
            )
        except (httpx.HTTPError, httpx.InvalidURL):  # their text holds the URL, and so the token
            raise WartaError(
                msg("Instagram could not be reached. Try again in a minute.")
            ) from None
        reply = response.json()
        if response.is_success:
            return reply
        if reply["error"].get("code") == DEAD_TOKEN:
            raise Refused(msg("Instagram refused the token. Paste a new one in Settings."))
        reason = str(reply["error"]["message"]).replace(self.token, "…")
        raise WartaError(msg("Instagram answered: {reason}", reason=reason[:300]))


@contextmanager
def _expected_shape() -> Iterator[None]:
    try:
        yield
    except (ValueError, LookupError, TypeError, AttributeError):
        raise WartaError(
            msg("Instagram gave no usable answer. Check the host and the account ID.")
        ) from None
