"""X's API v2, for the outlet's own account.

Not through tweepy, which has no time-out, media upload or AI label, and logs its token.
"""

import html
import re
from collections.abc import Callable
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from functools import partial
from typing import Any

import httpx

from connectors.billing import XMeter, XUse
from connectors.platforms import transport, x_replies
from connectors.platforms.failures import (
    DuplicateText,
    Gone,
    Limited,
    NotPermitted,
    Refused,
    Spoilt,
)
from connectors.platforms.tokens import TokenProvider
from connectors.platforms.x_replies import Json
from core.contracts.base import Platform
from core.contracts.publishing import LivePost
from core.messages import WartaError, msg

TIMELINE_FIELDS = {"post.fields": "created_at,entities,note_post", "expansions": "referenced_posts"}
PAGE_SIZE = 10  # small, because a page that is lost on the way counts as a full one
TIMELINE_PAGES = 3200 // PAGE_SIZE  # X serves an account's latest 3,200 posts and no more
_UNKNOWN_MEDIA = re.compile(r"media.?ids?\b.*\b(invalid|expired)|invalid media.?id", re.IGNORECASE)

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
        meter: XMeter,
    ) -> None:
        self._api_url = api_url.rstrip("/")
        self._tokens = tokens
        self._timeout = timeout
        self._now = now
        self._meter = meter
        self._clock_lead = timedelta()

    def me(self) -> XUser:
        with self._meter(XUse(users_read=1)):
            response = self._call("GET", "/2/users/me", params={"user.fields": "subscription_type"})
        with reading_reply():
            user = x_replies.without_nulls(response.json()["data"])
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
        with self._meter(XUse(alt_texts=1)):
            self._call("POST", "/2/media/metadata", json=body)

    def post(
        self, text: str, *, reply_to: str | None, media_ids: list[str], made_with_ai: bool
    ) -> str:
        body: dict[str, Any] = {"text": text}
        if reply_to:
            body["reply"] = {"in_reply_to_tweet_id": reply_to}
        if media_ids:
            body["media"] = {"media_ids": media_ids}
            if made_with_ai:
                body["made_with_ai"] = True
        response = self._call("POST", "/2/tweets", json=body)
        with reading_reply():
            return str(response.json()["data"]["id"])

    def delete(self, post_id: str) -> None:
        with self._meter(XUse(deletions=1)):
            response = self._call("DELETE", f"/2/tweets/{post_id}")
        with reading_reply():
            response.json()["data"]["deleted"]  # false for a post that had already gone

    def posts_since(self, since: datetime) -> list[LivePost]:
        """Every post from about then on. A read that is not complete raises."""
        path = f"/2/users/{self.me().id}/tweets"
        start = (since + self._clock_lead).astimezone(UTC)
        query = {
            "start_time": f"{start:%Y-%m-%dT%H:%M:%SZ}",
            "max_results": str(PAGE_SIZE),
            **TIMELINE_FIELDS,
        }
        posts: list[LivePost] = []
        for _ in range(TIMELINE_PAGES):
            with reading_reply():
                with self._meter(x_replies.most_use(PAGE_SIZE, authors=0)) as use:
                    page = x_replies.without_nulls(self._call("GET", path, params=query).json())
                    x_replies.note_use(use, page)
                if not _is_complete(page):
                    raise ValueError("the page is not complete")
                posts += [self._live_post(post) for post in page.get("data", [])]
                if (cursor := page["meta"].get("next_token")) is None:
                    return posts
                query["pagination_token"] = cursor
        raise Refused(msg("X's timeline does not reach back that far."))

    def own_post(self, user_id: str, query: dict[str, str]) -> list[Json]:
        """The account's timeline, for a query that at most one post fits."""
        with self._meter(XUse(own_posts_read=1)) as use:
            response = self._call("GET", f"/2/users/{user_id}/tweets", params=query)
            page = x_replies.without_nulls(response.json())
            posts: list[Json] = page.get("data", [])
            use.own_posts_read = len(posts)
        if not posts and page.get("errors"):  # which is not to say that the post has gone
            raise ValueError("errors in place of posts")
        return posts

    def our_time(self, theirs: str) -> datetime:
        return datetime.fromisoformat(theirs) - self._clock_lead

    def _live_post(self, post: Json) -> LivePost:
        text = html.unescape(x_replies.long_form(post)["text"])
        for link in x_replies.links_in(post):
            text = text.replace(link["url"], _as_written(link, post["id"]))
        return LivePost(
            id=post["id"],
            text=text.strip(),
            created_at=self.our_time(post["created_at"]),
            url=post_url(post["id"]),
            parent=x_replies.referenced(post, "replied_to"),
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
        if block := x_replies.billing_block(status, response.content):
            return Refused(block)
        if status == 429:
            reset = response.headers.get("x-rate-limit-reset", "")
            x_now = (self._now() + self._clock_lead).timestamp()
            seconds = max(int(reset) - x_now, 0) if reset.isdecimal() else None
            return Limited(msg("X's rate limit is reached."), seconds)
        if "duplicate content" in detail.lower():
            return DuplicateText(msg("X already has a post with this text. Check the account."))
        if status == 400 and _UNKNOWN_MEDIA.search(detail):
            return Spoilt(msg("X has dropped an uploaded picture."))
        sent_text = response.request.url.path.endswith("/2/tweets")
        if sent_text and ("not permitted" in detail.lower() or "too long" in detail.lower()):
            return Refused(
                msg(
                    "X refused the post: {detail} Check its length, and the X Premium setting.",
                    detail=detail,
                )
            )
        problem = msg("X refused the request ({status}): {detail}", status=status, detail=detail)
        return {403: NotPermitted, 404: Gone}.get(status, Refused)(problem)


def _is_complete(page: Json) -> bool:
    """A 200 can carry errors in place of posts. Those about a post referred to take none away."""
    posts = page.get("data", [])
    referred_to = {entry["id"] for post in posts for entry in x_replies.references(post)}
    errors = [e for e in page.get("errors", []) if e.get("resource_id") not in referred_to]
    return not errors and len(posts) == page["meta"].get("result_count", len(posts) or None)


def _as_written(link: Json, post_id: str) -> str:
    """X appends a link of its own for attached media."""
    address: str = link.get("expanded_url", link["url"])
    return "" if "media_key" in link or f"/status/{post_id}/" in address else address


def _detail(response: httpx.Response) -> str:
    body = transport.body_of(response)
    errors = body.get("errors")
    first = errors[0] if isinstance(errors, list) and errors else None
    summary = body.get("detail") or body.get("message")
    said = [summary, first.get("message") if isinstance(first, dict) else None]
    return " ".join(str(words) for words in said if words) or response.reason_phrase
