"""Tells what a download or saved file is, by its content, and reads it."""

import json
import re
from datetime import datetime
from urllib.parse import urlsplit

from connectors.http import Transfer
from connectors.sources import (
    article_page,
    articles,
    feeds,
    json_feeds,
    markup,
    reddit,
    steam,
    x_posts,
)
from connectors.sources.entries import Feed, read_feed
from connectors.sources.loose_feeds import parse_loosely
from core.contracts.items import FetchResult, Target
from core.messages import WartaError, msg

_FEED_PATH = re.compile(r"[/.](xml|rss|atom|rdf|json|feeds?)/?$", re.IGNORECASE)
_UNKNOWN = msg(
    "This is not a feed, an article, or news from Steam, Reddit or X. Check the address."
)


def read_document(
    data: bytes,
    url: str,
    target: Target,
    now: datetime,
    content_type: str | None = None,
    transfer: Transfer | None = None,
) -> FetchResult:
    """`url` is where the data came from in the end. A saved file has none, and no `transfer`."""
    text = markup.decoded(data, content_type)
    if not text.strip():
        raise WartaError(msg("The source is empty. Check the address."))
    if text.lstrip().startswith(("{", "[")):
        return _read_json(text, url, target, now)
    root = markup.well_formed_xml(text)
    name = markup.root_name(text) if root is None else markup.local_name(root)
    if name == "opml":
        raise WartaError(msg("This is a list of feeds (OPML). Import it on the Sources page."))
    if name not in ("rss", "feed", "rdf", "rdf:rdf"):
        return _read_page(text, url, target, now, transfer)
    feed = parse_loosely(text, url) if root is None else feeds.parse_feed(root, url)
    if root is None and markup.is_cut_short(text):
        del feed.entries[-1:]  # half of the last entry could say the opposite of the whole
        error = msg("The feed is cut short, so some news is missing. Fetch or save it again.")
        return read_feed(feed, url, now).model_copy(update={"error": error})
    return _read_feed(feed, url, target, now)


def _read_feed(feed: Feed, url: str, target: Target, now: datetime) -> FetchResult:
    reading = read_feed(feed, url, now)
    if target.expect != "article":
        return reading
    error = msg(
        "This is a feed and not one article, so its items are listed by their own dates. "
        "To follow it, add it as a source."
    )
    return reading.model_copy(update={"error": error})


def _read_page(
    text: str, url: str, target: Target, now: datetime, transfer: Transfer | None
) -> FetchResult:
    page = article_page.load_page(text)
    if target.expect != "article":
        if page is None:
            raise WartaError(_UNKNOWN)
        meant_as_feed = target.expect == "feed" or _FEED_PATH.search(urlsplit(target.address).path)
        if meant_as_feed or not article_page.is_marked_as_article(page):
            error = msg(
                "This is a web page and not a feed, so the site may be blocking Warta. "
                "Check the address in a browser."
            )
            return FetchResult(error=error, announced_feed=article_page.announced_feed(page, url))
    try:
        article = articles.article_of(page, url, now, transfer)
    except articles.PartlyRead as partly:
        return FetchResult(items=[partly.item], title=partly.item.outlet, error=partly.message)
    return FetchResult(items=[article], title=article.outlet)


def _read_json(text: str, url: str, target: Target, now: datetime) -> FetchResult:
    try:
        reply = json.loads(text, strict=False)  # a control character must not cost every item
    except (ValueError, RecursionError):
        raise WartaError(msg("This JSON is broken or cut short. Fetch or save it again.")) from None
    if isinstance(reply, dict):
        if json_feeds.is_json_feed(reply):
            return _read_feed(json_feeds.parse_json_feed(reply, url), url, target, now)
        if "appnews" in reply:
            return steam.read_news(reply["appnews"], now)
        if reply.get("kind") == "Listing":
            return reddit.read_listing(reply, now)
        if "data" in reply or "meta" in reply:
            return x_posts.read_posts(reply, now)
    raise WartaError(_UNKNOWN)
