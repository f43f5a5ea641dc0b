"""X's API v2, for the outlet's own account.

Not through tweepy, which has no time-out, media upload or AI label, and logs its token.
"""

import html
from collections.abc import Callable
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from functools import partial
from typing import Any

import httpx

from connectors.platforms import transport
from connectors.platforms.failures import DuplicateText, Gone, Limited, Refused
from connectors.platforms.tokens import TokenProvider
from core.contracts.base import Platform
from core.contracts.publishing import LivePost
from core.messages import WartaError, msg

TIMELINE_FIELDS = "created_at,entities,note_tweet,referenced_tweets"
TIMELINE_PAGES = 32  # X serves an account's latest 3,200 posts and no more

reading_reply = partial(transport.reading_reply, Platform.X)


@dataclass(frozen=True)
class XUser:
    id: str
    username: str
    premium: bool


def post_url(post_id: str) -> str:
    return f"https://x.com/i/status/{post_id}"


class XClient:
    def __init__(
        self,
        api_url: str,
        tokens: TokenProvider,
        timeout: float,
        now: Callable[[], datetime],
    ) -> None:
        self._api_url = api_url.rstrip("/")
        self._tokens = tokens
        self._timeout = timeout
        self._now = now
        self._clock_lead = timedelta()

    def me(self) -> XUser:
        response = self._call("GET", "/2/users/me", params={"user.fields": "subscription_type"})
        with reading_reply():
            user = response.json()["data"]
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
        response = self._call("DELETE", f"/2/tweets/{post_id}")
        with reading_reply():
            response.json()["data"]["deleted"]  # false for a post that had already gone

    def posts_since(self, since: datetime) -> list[LivePost]:
        """Every post from about then on. A read that is not complete raises."""
        path = f"/2/users/{self.me().id}/tweets"
        start = (since + self._clock_lead).astimezone(UTC)
        query = {
            "start_time": f"{start:%Y-%m-%dT%H:%M:%SZ}",
            "max_results": "100",
            "tweet.fields": TIMELINE_FIELDS,
        }
        posts: list[LivePost] = []
        for _ in range(TIMELINE_PAGES):
            with reading_reply():
                page = self._call("GET", path, params=query).json()
                # A 200 can carry errors in place of some or all of the posts.
                if page.get("errors") or page["meta"]["result_count"] != len(page.get("data", [])):
                    raise ValueError("the page is not complete")
                posts += [self._live_post(post) for post in page.get("data", [])]
                if (cursor := page["meta"].get("next_token")) is None:
                    return posts
                query["pagination_token"] = cursor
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
