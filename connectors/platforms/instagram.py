"""The Instagram Graph API, for the outlet's own account."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime, timedelta
from functools import partial
from typing import Any

import httpx

from connectors.platforms import transport
from connectors.platforms.failures import (
    Gone,
    Limited,
    NotPermitted,
    Postponed,
    Refused,
    Spoilt,
    Unsure,
)
from connectors.platforms.tokens import TokenProvider
from core.contracts.base import Platform
from core.contracts.publishing import LivePost
from core.messages import WartaError, msg

MEDIA_PAGES = 100  # the list holds an account's latest 10,000 posts and no more

DEAD_TOKEN = 190
NO_PERMISSION = (10, *range(200, 300))
THROTTLED = (4, 17, 32, 613)
PASSING_FAULT = (-1, 1, 2)
# Subcodes
IMAGE_UNREACHABLE = 2207052
DOWNLOAD_TIMED_OUT = 2207003
NOT_READY = (2207027, 2207008)
EXPIRED = 2207020
NO_SUCH_OBJECT = 33
QUOTA_SPENT = 2207042
RESTRICTED = 2207050
SUSPECTED_SPAM = 2207051

SLOW_DOWNLOAD = msg("Instagram's download of the card took too long.")
UPLOAD_EXPIRED = msg("The upload expired at Instagram.")

reading_reply = partial(transport.reading_reply, Platform.INSTAGRAM)


@dataclass(frozen=True)
class Quota:
    used: int
    total: int


@dataclass(frozen=True)
class ContainerStatus:
    code: str  # IN_PROGRESS, FINISHED, ERROR, EXPIRED or PUBLISHED
    detail: str


class InstagramClient:
    def __init__(
        self,
        api_url: str,
        version: str,
        user_id: str,
        tokens: TokenProvider,
        timeout: float,
        now: Callable[[], datetime],
    ) -> None:
        self._root = f"{api_url.rstrip('/')}/{version}"
        self._user_id = user_id
        self._tokens = tokens
        self._timeout = timeout
        self._now = now
        self._clock_lead = timedelta()

    def username(self) -> str:
        with reading_reply():
            return str(self._account(self._user_id, "username")["username"])

    def find_account(self) -> str:
        """The id of the account that the token belongs to."""
        with reading_reply():
            try:
                return str(self._account("me", "user_id,username")["user_id"])
            except (Refused, KeyError):  # under Facebook Login, `me` is a person with Pages
                pages = self._call("GET", "me/accounts", fields="instagram_business_account")
            linked = [page.get("instagram_business_account") for page in pages["data"]]
            ids = [str(account["id"]) for account in linked if account]
        if len(ids) != 1:
            raise Refused(
                msg(
                    "This token reaches {count} Instagram accounts. Enter the account id.",
                    count=len(ids),
                )
            )
        return ids[0]

    def quota(self) -> Quota:
        path = f"{self._user_id}/content_publishing_limit"
        with reading_reply():
            limit = self._call("GET", path, fields="quota_usage,config")["data"][0]
            return Quota(int(limit["quota_usage"]), int(limit["config"]["quota_total"]))

    def create_container(
        self, image_url: str, caption: str, *, alt_text: str = "", ai_generated: bool = False
    ) -> str:
        return self._create(ai_generated, image_url=image_url, caption=caption, alt_text=alt_text)

    def create_slide(self, image_url: str, alt_text: str) -> str:
        """The caption and the AI label belong to its carousel."""
        return self._create(False, image_url=image_url, alt_text=alt_text, is_carousel_item="true")

    def create_carousel(self, slides: list[str], caption: str, *, ai_generated: bool) -> str:
        children = ",".join(slides)
        return self._create(ai_generated, media_type="CAROUSEL", children=children, caption=caption)

    def create_story(self, image_url: str, *, ai_generated: bool) -> str:
        return self._create(ai_generated, media_type="STORIES", image_url=image_url)

    def container_status(self, container_id: str) -> ContainerStatus:
        with reading_reply():
            body = self._call("GET", container_id, fields="status_code,status")
            detail = transport.quotable(body.get("status", ""), self._tokens.token())
            return ContainerStatus(body["status_code"], detail)

    def publish(self, container_id: str) -> str:
        path = f"{self._user_id}/media_publish"
        with reading_reply():
            return str(self._call("POST", path, creation_id=container_id)["id"])

    def permalink(self, media_id: str) -> str:
        with reading_reply():
            return str(self._call("GET", media_id, fields="permalink")["permalink"])

    def posted_at(self, media_id: str) -> datetime:
        with reading_reply():
            theirs = self._call("GET", media_id, fields="timestamp")["timestamp"]
            return datetime.fromisoformat(theirs) - self._clock_lead

    def insights(self, media_id: str, metrics: list[str]) -> list[dict[str, Any]]:
        """Empty until Instagram has counted."""
        with reading_reply():
            return list(self._call("GET", f"{media_id}/insights", metric=",".join(metrics))["data"])

    def delete(self, media_id: str) -> None:
        """Meta allows this under Facebook Login only."""
        if not self._call("DELETE", media_id).get("success"):
            raise Refused(msg("Instagram did not delete the post."))

    def posts_since(self, since: datetime) -> list[LivePost]:
        """Every post from about then on. A read that is not complete raises."""
        return self._listed("media", since)

    def stories_since(self, since: datetime) -> list[LivePost]:
        """Only those of the past 24 hours are listed."""
        return self._listed("stories", since)

    def _listed(self, edge: str, since: datetime) -> list[LivePost]:
        fields = {"fields": "id,caption,timestamp,permalink", "limit": "100"}
        posts: list[LivePost] = []
        for _ in range(MEDIA_PAGES):
            with reading_reply():
                page = self._call("GET", f"{self._user_id}/{edge}", **fields)
                posts += [self._live_post(media) for media in page["data"]]
                # Only the feed is known to be listed newest first.
                far_enough = edge == "media" and posts and posts[-1].created_at < since
                if "next" not in page.get("paging", {}) or far_enough:
                    return [post for post in posts if post.created_at >= since]
                fields["after"] = page["paging"]["cursors"]["after"]
        raise Refused(msg("Instagram's list of posts does not reach back that far."))

    def _create(self, ai_generated: bool, **fields: str) -> str:
        given = {name: value for name, value in fields.items() if value}
        if ai_generated:
            given["is_ai_generated"] = "true"
        with reading_reply():
            return str(self._call("POST", f"{self._user_id}/media", **given)["id"])

    def _account(self, path: str, fields: str) -> dict[str, Any]:
        """Meta's documents show it both flat and wrapped in a list."""
        body = self._call("GET", path, fields=fields)
        return dict(body["data"][0]) if body.get("data") else body

    def _live_post(self, media: dict[str, str]) -> LivePost:
        return LivePost(
            id=media["id"],
            text=media.get("caption", ""),
            created_at=datetime.fromisoformat(media["timestamp"]) - self._clock_lead,
            url=media.get("permalink"),
        )

    def _call(self, method: str, path: str, **fields: str) -> dict[str, Any]:
        def call(token: str) -> httpx.Response:
            options = {"data" if method == "POST" else "params": {**fields, "access_token": token}}
            url = f"{self._root}/{path}"
            return transport.send(Platform.INSTAGRAM, method, url, self._timeout, **options)

        response, token = transport.with_token(
            self._tokens, call, lambda reply: _error_in(reply).get("code") == DEAD_TOKEN
        )
        self._clock_lead = transport.clock_lead(response, self._now())
        if not response.is_success or _error_in(response):
            raise _failure(response, token, fields.get("image_url", ""))
        return transport.body_of(response)


def _error_in(response: httpx.Response) -> dict[str, Any]:
    error = transport.body_of(response).get("error")
    return error if isinstance(error, dict) else {}


def _failure(response: httpx.Response, token: str, image_url: str) -> WartaError:
    # Never by `type`: unrelated errors also say OAuthException.
    error = _error_in(response)
    code, subcode = error.get("code"), error.get("error_subcode")
    said = error.get("error_user_msg") or error.get("message") or response.reason_phrase
    detail = transport.quotable(said, token)
    if subcode == SUSPECTED_SPAM:  # it also arrives when the post is live
        problem = msg("Instagram suspects spam. Open the Instagram app to clear that, then retry.")
        return Unsure(problem, resendable=False)
    if code == DEAD_TOKEN:
        return Refused(msg("Instagram rejected the access token. Enter a new one in Settings."))
    if subcode == DOWNLOAD_TIMED_OUT:
        return Spoilt(SLOW_DOWNLOAD)
    if subcode == IMAGE_UNREACHABLE:
        return Refused(
            msg(
                "Instagram could not download the card from {address}. Make that address"
                " reachable from the internet, then retry.",
                address=image_url.partition("?")[0],
            )
        )
    if subcode == QUOTA_SPENT:
        return Limited(msg("Instagram's daily quota of posts is spent."))
    if code in THROTTLED or response.status_code == 429:
        return Limited(msg("Instagram's rate limit is reached."))
    if subcode in NOT_READY:
        return Postponed(msg("Instagram is still processing the card."))
    if subcode == EXPIRED:
        return Spoilt(UPLOAD_EXPIRED)
    if subcode == NO_SUCH_OBJECT:
        return Gone(msg("Instagram cannot find it: {detail}", detail=detail))
    if subcode == RESTRICTED:
        return Refused(msg("Instagram has restricted the account. Open the Instagram app."))
    if code in PASSING_FAULT or error.get("is_transient"):
        return Unsure(msg("Instagram had a fault: {detail}", detail=detail))
    return (NotPermitted if code in NO_PERMISSION else Refused)(
        msg(
            "Instagram refused the request ({code}): {detail}",
            code=str(subcode or code or response.status_code),
            detail=detail,
        )
    )
