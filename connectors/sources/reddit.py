"""Subreddits, through praw."""

import html
import re
from collections.abc import Mapping
from datetime import datetime
from importlib.metadata import version
from typing import Any

from connectors.sources.addresses import path_of
from connectors.sources.dates import from_epoch
from connectors.sources.failures import failed, http_status
from connectors.sources.text import headline, one_line, outside_links, paragraphs, picture_urls
from core.contracts.items import FetchResult, RawItem, SourceKind, Tier
from core.messages import WartaError, msg
from core.settings import Connections

PAGE_SIZE = 25
PAGES = 2

_SITE = "https://www.reddit.com"
_MARKDOWN_LINK = re.compile(r"\[([^\[\]]*)\]\((https?://[^\s()]+)\)")
_BARE_LINK = re.compile(r"https?://[^\s()\[\]]+")
_STRUCK = re.compile(r"~~[^\n~][^\n]*?~~ ?")


def is_connected(connections: Connections) -> bool:
    return bool(connections.reddit_client_id and connections.reddit_client_secret)


def read_subreddit(address: str, connections: Connections, now: datetime) -> FetchResult:
    import prawcore

    path = path_of(address)
    if len(path) != 2 or path[0] != "r":
        raise WartaError(msg("Warta reads whole subreddits. For one post, paste its text."))
    subreddit = _client(connections).subreddit(path[1])
    items: list[RawItem] = []
    params: dict[str, str] = {}
    outcome = FetchResult()
    try:
        for _ in range(PAGES):
            # vars(): reading an attribute that a post lacks would fire another request.
            page = [vars(post) for post in subreddit.hot(limit=PAGE_SIZE, params=params)]
            items += [_item(post, now) for post in page]
            if len(page) < PAGE_SIZE:
                break
            params = {"after": f"t3_{page[-1]['id']}"}
    except prawcore.PrawcoreException as error:
        outcome = failed(_explained(error, path[1]), now)
    unique = list({item.url: item for item in items}.values())
    return outcome.model_copy(update={"items": unique, "title": f"r/{path[1]}"})


def read_listing(listing: Mapping[str, Any], now: datetime) -> FetchResult:
    """A listing that was saved to a file."""
    posts = [child["data"] for child in listing["data"]["children"] if child["kind"] == "t3"]
    return FetchResult(items=[_item(post, now) for post in posts], title="Reddit")


def _client(connections: Connections) -> Any:
    import praw  # slow to import, and most desks have no Reddit

    from connectors.sources.sdk_session import sdk_session

    if not (connections.reddit_client_id and connections.reddit_client_secret):
        raise WartaError(msg("Reddit is not connected. Add its client ID and secret in Settings."))
    login, api = connections.reddit_url.rstrip("/"), connections.reddit_oauth_url.rstrip("/")
    session = sdk_session(connections.source_deadline_seconds, {login: login, api: api})
    return praw.Reddit(
        client_id=connections.reddit_client_id,
        client_secret=connections.reddit_client_secret.get_secret_value(),
        user_agent=_user_agent(connections.reddit_username),
        reddit_url=login,
        oauth_url=api,
        check_for_updates=False,
        check_for_async=False,
        requestor_kwargs={"session": session},
    )


def _user_agent(owner: str | None) -> str:
    """In the form that Reddit's rules ask for."""
    app = f"python:warta:v{version('warta')}"
    names = re.findall(r"[\w-]+", owner or "", re.ASCII)  # it may be typed as u/name
    return f"{app} (by /u/{names[-1]})" if names else app


def _explained(error: Exception, name: str) -> WartaError:
    cause = getattr(error, "original_exception", None)
    if not isinstance(cause, WartaError):
        return WartaError(msg("Reddit's answer could not be read. Try again later."))
    if http_status(cause) == 401:
        return WartaError(msg("Reddit refused the client ID and secret. Check them in Settings."))
    if http_status(cause) in (302, 403, 404):  # for an unknown name, Reddit redirects to its search
        return WartaError(
            msg("r/{name} is private, missing or closed to this app. Check the name.", name=name)
        )
    return cause


def _item(post: Mapping[str, Any], now: datetime) -> RawItem:
    url = _SITE + one_line(post["permalink"])
    # Without raw_json=1, as in a saved listing, Reddit escapes every string.
    text = _STRUCK.sub("", html.unescape(post.get("selftext") or ""))
    target = html.unescape(post.get("url") or "")
    previews = (post.get("preview") or {}).get("images", [])
    pictures = [html.unescape(image["source"]["url"]) for image in previews]
    return RawItem(
        source=SourceKind.REDDIT,
        title=headline(post["title"]),
        content=paragraphs(_MARKDOWN_LINK.sub(r"\1", text).replace("**", "")),
        url=url,
        published=from_epoch(post.get("created_utc")),
        scraped_at=now,
        outlet=one_line(f"r/{post['subreddit']}"),
        tier=Tier.COMMUNITY,
        guid=f"t3_{post['id']}",
        image_urls=picture_urls(pictures),
        links=outside_links([target, *_BARE_LINK.findall(text)], url),
        engagement=max(post.get("score") or 0, 0),
        adult=bool(post.get("over_18")),
        pinned=bool(post.get("stickied")),
        whole=True,
    )
