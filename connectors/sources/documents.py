"""Tells what a download or saved file is, by its content, and reads it."""

import json
import re
from datetime import datetime
from urllib.parse import urlsplit

from connectors.sources import articles, feeds, reddit, steam, x_posts
from connectors.sources.lenient_xml import local_name, parse_xml
from core.contracts.items import Reading, Target
from core.messages import WartaError, msg

_FEED_PATH = re.compile(r"[/.](xml|rss|atom|rdf|json|feeds?)/?$", re.IGNORECASE)


def read_document(data: bytes, url: str, target: Target, now: datetime) -> Reading:
    """`url` is where the data came from in the end, or empty for a saved file."""
    if not data.strip():
        raise WartaError(msg("The source is empty. Check the address."))
    if (reply := _json(data)) is not None:
        return _read_reply(reply, now)
    root, cut_short = parse_xml(data)
    if root is not None and feeds.is_feed(root):
        reading = feeds.read_feed(root, url, now)
        if cut_short:  # half of the last entry could say the opposite of the whole
            error = msg("The feed is cut short, so some news is missing. Fetch or save it again.")
            return Reading(items=reading.items[:-1], title=reading.title, error=error)
        return reading
    if root is not None and local_name(root) == "opml":
        raise WartaError(msg("This is a list of feeds (OPML). Import it on the Sources page."))
    page = articles.load_page(data)
    if target.expect != "article":
        if page is None:
            raise _unknown()
        meant_as_feed = target.expect == "feed" or _FEED_PATH.search(urlsplit(target.address).path)
        if meant_as_feed or not articles.is_marked_as_article(page):
            error = msg(
                "This is a web page and not a feed, so the site may be blocking Warta. "
                "Check the address in a browser."
            )
            return Reading(error=error, announced_feed=articles.announced_feed(page, url))
    article = articles.article_of(page, url, now)
    return Reading(items=[article], title=article.outlet)


def _json(data: bytes) -> object:
    """None for a document that does not even start as JSON."""
    try:
        return json.loads(data, strict=False)  # a control character must not cost every item
    except (ValueError, RecursionError):
        if not data.lstrip().startswith((b"{", b"[")):
            return None
        raise WartaError(msg("This JSON is broken or cut short. Fetch or save it again.")) from None


def _read_reply(reply: object, now: datetime) -> Reading:
    if isinstance(reply, dict):
        if "appnews" in reply:
            return steam.read_news(reply["appnews"], now)
        if reply.get("kind") == "Listing":
            return reddit.read_listing(reply, now)
        if "data" in reply or "meta" in reply:
            return x_posts.read_posts(reply, now)
    raise _unknown()


def _unknown() -> WartaError:
    return WartaError(
        msg("This is not a feed, an article, or news from Steam, Reddit or X. Check the address.")
    )
