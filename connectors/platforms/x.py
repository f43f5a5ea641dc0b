"""X's API v2, for the outlet's own account."""

import html
from collections.abc import Callable
from contextlib import AbstractContextManager, closing
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from functools import partial
from typing import Any
from urllib.parse import urlsplit

import httpx
import tweepy

from connectors.platforms import transport
from connectors.platforms.failures import DuplicateText, Gone, Limited, Refused
from connectors.platforms.tokens import TokenProvider
from core.contracts.base import Platform
from core.contracts.publishing import LivePost
from core.messages import WartaError, msg

TIMELINE_FIELDS = ["created_at", "entities", "note_tweet", "referenced_tweets"]
TIMELINE_PAGES = 32  # X serves an account's latest 3,200 posts and no more

reading_reply = partial(transport.reading_reply, Platform.X)


@dataclass(frozen=True)
class XUser:
    id: str
    username: str
    premium: bool


def post_url(post_id: str) -> str:
    return f"https://x.com/i/status/{post_id}"


class _TweepySession:
    """Takes tweepy's requests. It would send them to a fixed host with no time-out, and write
    the token to its debug log, so it is never given one."""

    def __init__(self, call: Callable[..., httpx.Response]) -> None:
        self._call = call

    def request(
        self, method: str, url: str, params: dict[str, str], json: Any, **_unused: Any
    ) -> AbstractContextManager[httpx.Response]:
        response = self._call(method, urlsplit(url).path, params=params, json=json)
        response.reason = response.reason_phrase  # type: ignore[attr-defined]
        return closing(response)


class XClient:
    def __init__(
        self,
        api_url: str,
        tokens: TokenProvider,
        timeout: float,
        now: Callable[[], datetime] = transport.utc_now,
    ) -> None:
        self._api_url = api_url.rstrip("/")
        self._tokens = tokens
        self._timeout = timeout
        self._now = now
        self._clock_lead = timedelta()
        self._tweepy = tweepy.Client(return_type=dict)
        self._tweepy.session = _TweepySession(self._call)

    def me(self) -> XUser:
        with reading_reply():
            user = self._tweepy.get_me(user_fields=["subscription_type"], user_auth=False)["data"]
            premium = user.get("subscription_type", "None") != "None"
            return XUser(user["id"], user["username"], premium)

    def upload_image(self, jpeg: bytes) -> str:
        response = self._call(
            "POST",
            "/2/media/upload",
            files={"media": ("card.jpg", jpeg, "image/jpeg")},
            data={"media_category": "tweet_image"},
        )
        with reading_reply():
            return str(response.json()["data"]["id"])

    def set_alt_text(self, media_id: str, text: str) -> None:
        body = {"id": media_id, "metadata": {"alt_text": {"text": text}}}
        self._call("POST", "/2/media/metadata", json=body)

    def post(
        self, text: str, *, reply_to: str | None, media_id: str | None, made_with_ai: bool
    ) -> str:
        """Not through tweepy, which cannot set the AI label."""
        body: dict[str, Any] = {"text": text}
        if reply_to:
            body["reply"] = {"in_reply_to_tweet_id": reply_to}
        if media_id:
            body["media"] = {"media_ids": [media_id]}
            if made_with_ai:
                body["made_with_ai"] = True
        response = self._call("POST", "/2/tweets", json=body)
        with reading_reply():
            return str(response.json()["data"]["id"])

    def delete(self, post_id: str) -> None:
        with reading_reply():
            self._tweepy.delete_tweet(post_id, user_auth=False)["data"]["deleted"]

    def posts_since(self, since: datetime) -> list[LivePost]:
        """Every post from about then on. A read that is not complete raises."""
        user = self.me()
        start = (since + self._clock_lead).astimezone(UTC).replace(microsecond=0)
        posts: list[LivePost] = []
        cursor = None
        for _ in range(TIMELINE_PAGES):
            with reading_reply():
                page = self._tweepy.get_users_tweets(
                    user.id,
                    start_time=start,
                    max_results=100,
                    tweet_fields=TIMELINE_FIELDS,
                    pagination_token=cursor,
                )
                # A 200 can carry errors in place of some or all of the posts.
                if page.get("errors") or page["meta"]["result_count"] != len(page.get("data", [])):
                    raise ValueError("the page is not complete")
                posts += [self._live_post(post) for post in page.get("data", [])]
                cursor = page["meta"].get("next_token")
            if cursor is None:
                return posts
        raise Refused(msg("X's timeline does not reach back that far."))

    def _live_post(self, post: dict[str, Any]) -> LivePost:
        # The guides say "tweet" where the specification says "post".
        whole = post.get("note_tweet") or post.get("note_post") or post
        references = post.get("referenced_tweets") or post.get("referenced_posts") or []
        text = html.unescape(whole["text"])
        for link in whole.get("entities", {}).get("urls", []):
            text = text.replace(link["url"], _as_written(link, post["id"]))
        return LivePost(
            id=post["id"],
            text=text.strip(),
            created_at=datetime.fromisoformat(post["created_at"]) - self._clock_lead,
            url=post_url(post["id"]),
            parent=next((r["id"] for r in references if r["type"] == "replied_to"), None),
        )

    def _call(self, method: str, path: str, **options: Any) -> httpx.Response:
        def call(token: str) -> httpx.Response:
            headers = {"Authorization": f"Bearer {token}"}
            url = self._api_url + path
            return transport.send(
                Platform.X, method, url, self._timeout, headers=headers, **options
            )

        response, token = transport.with_token(self._tokens, call, lambda r: r.status_code == 401)
        self._clock_lead = transport.clock_lead(response, self._now())
        if not response.is_success:
            raise self._failure(response, token)
        return response

    def _failure(self, response: httpx.Response, token: str) -> WartaError:
        status = response.status_code
        detail = transport.quotable(_detail(response), token)
        if status == 401:
            return Refused(msg("X rejected the access token. Connect X again in Settings."))
        if status == 402:
            return Refused(
                msg("The X account has no credit. Buy some in X's developer console, then retry.")
            )
        if status == 429:
            reset = response.headers.get("x-rate-limit-reset", "")
            x_now = (self._now() + self._clock_lead).timestamp()
            seconds = max(int(reset) - x_now, 0) if reset.isdecimal() else None
            return Limited(msg("X's rate limit is reached."), seconds)
        if "duplicate content" in detail.lower():
            return DuplicateText(msg("X already has a post with this text. Check the account."))
        if "not permitted" in detail.lower() or "too long" in detail.lower():
            return Refused(
                msg(
                    "X refused the post: {detail} Check its length, and the X Premium setting.",
                    detail=detail,
                )
            )
        problem = msg("X refused the request ({status}): {detail}", status=status, detail=detail)
        return Gone(problem) if status == 404 else Refused(problem)


def _as_written(link: dict[str, str], post_id: str) -> str:
    """X appends a link of its own for attached media."""
    address = link.get("expanded_url", link["url"])
    return "" if "media_key" in link or f"/status/{post_id}/" in address else address


def _detail(response: httpx.Response) -> str:
    body = transport.body_of(response)
    errors = body.get("errors")
    first = errors[0] if isinstance(errors, list) and errors else None
    said = [body.get("detail"), first.get("message") if isinstance(first, dict) else None]
    return " ".join(str(words) for words in said if words) or response.reason_phrase
