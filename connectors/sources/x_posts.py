"""Items from a reply of X's API."""

import html
from collections.abc import Mapping
from datetime import datetime
from typing import Any

from connectors.sources.dates import read_date
from connectors.sources.text import one_line, opening, outside_links, paragraphs, picture_urls
from core.contracts.items import RawItem, Reading, SourceKind, Tier
from core.messages import WartaError, msg

Json = Mapping[str, Any]

# X's guides and its specification name the same things differently, so both are read.
_METRICS = ("like_count", "retweet_count", "repost_count", "quote_count")


def read_posts(reply: Json, now: datetime, handle: str = "") -> Reading:
    """`handle` is the author where the reply names none."""
    posts = reply.get("data") or []
    posts = [posts] if isinstance(posts, Mapping) else posts
    if not posts and reply.get("errors"):
        raise WartaError(msg("X has no such account or post, or hides it. Check the address."))
    includes = reply.get("includes", {})
    included = {post["id"]: post for post in includes.get("tweets", includes.get("posts", []))}
    handles = {user["id"]: user["username"] for user in includes.get("users", [])}
    media = {entry["media_key"]: entry for entry in includes.get("media", [])}
    items = {}
    for post in posts:
        # A repost's own text is cut short, and what is cut may be the denial.
        reposted = _referenced(post, "retweeted", "reposted")
        original = included.get(reposted) if reposted else post
        if original is None:
            continue
        author = handles.get(original.get("author_id"), "" if reposted else handle)
        item = _item(original, one_line(author), media, now)
        if quoted := included.get(_referenced(original, "quoted")):
            quoted_author = handles.get(quoted.get("author_id"), "")
            other = _item(quoted, one_line(quoted_author), media, now)
            text = f"{item.content}\n\n{other.outlet}: “{other.content}”"
            item = item.model_copy(update={"content": text, "links": [*item.links, other.url]})
        items[item.url] = item
    return Reading(items=list(items.values()), title="X", billed_reads=len(posts) + len(included))


def _referenced(post: Json, *kinds: str) -> str | None:
    references = post.get("referenced_tweets", post.get("referenced_posts", []))
    return next((entry["id"] for entry in references if entry["type"] in kinds), None)


def _item(post: Json, author: str, media: Json, now: datetime) -> RawItem:
    long_form = post.get("note_tweet") or post.get("note_post") or post
    text, links = html.unescape(long_form["text"]), []
    for link in long_form.get("entities", {}).get("urls", []):
        target = link.get("unwound_url") or link.get("expanded_url") or link["url"]
        is_attachment = link.get("display_url", "").startswith(("pic.twitter.com", "pic.x.com"))
        text = text.replace(link["url"], "" if is_attachment else target)
        links.append(target)
    url = one_line(f"https://x.com/{author or 'i'}/status/{post['id']}")
    attached = [media.get(key, {}) for key in post.get("attachments", {}).get("media_keys", [])]
    metrics = post.get("public_metrics", {})
    return RawItem(
        source=SourceKind.TWITTER,
        title=opening(one_line(text)) or url,
        content=paragraphs(text),
        url=url,
        published=read_date(post.get("created_at", "")),
        scraped_at=now,
        outlet=f"@{author}" if author else "X",
        tier=Tier.COMMUNITY,
        guid=one_line(post["id"]),
        image_urls=picture_urls(
            entry.get("url") or entry.get("preview_image_url", "") for entry in attached
        ),
        links=outside_links(links, url),
        engagement=sum(metrics.get(name, 0) for name in _METRICS),
        adult=bool(post.get("possibly_sensitive")),
        whole=True,
    )
