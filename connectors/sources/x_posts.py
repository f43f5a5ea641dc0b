"""Items from a reply of X's API."""

import html
import re
from collections.abc import Mapping
from datetime import datetime

from connectors.platforms import x_replies
from connectors.platforms.x_replies import Json, referenced
from connectors.sources.dates import read_date
from connectors.sources.text import one_line, opening, outside_links, paragraphs, picture_urls
from core.contracts.items import FetchResult, RawItem, SourceKind, Tier
from core.messages import WartaError, msg

# X's guides and its specification name the same things differently, so both are read.
_METRICS = ("like_count", "retweet_count", "repost_count", "quote_count")


def read_posts(reply: Json, now: datetime, handle: str = "") -> FetchResult:
    """`handle` is the author where the reply names none."""
    reply = x_replies.without_nulls(reply)
    posts = reply.get("data", [])
    posts = [posts] if isinstance(posts, Mapping) else posts
    if not posts and reply.get("errors"):
        raise WartaError(msg("X has no such account or post, or hides it. Check the address."))
    includes = reply.get("includes", {})
    included = {post["id"]: post for post in x_replies.included_posts(reply)}
    handles = {user["id"]: user["username"] for user in includes.get("users", [])}
    media = {entry["media_key"]: entry for entry in includes.get("media", [])}
    items = {}
    for post in posts:
        # A repost's own text is cut short, and what is cut may be the denial.
        reposted = referenced(post, "retweeted", "reposted")
        original = included.get(reposted) if reposted else post
        if original is None:
            continue
        author = handles.get(original.get("author_id")) or (
            _named_in(post, reposted) if reposted else handle
        )
        item = _item(original, one_line(author), media, now)
        if quoted := included.get(referenced(original, "quoted")):
            quoted_author = handles.get(quoted.get("author_id")) or _named_in(
                original, quoted["id"]
            )
            other = _item(quoted, one_line(quoted_author), media, now)
            text = f"{item.content}\n\n{other.outlet}: “{other.content}”"
            item = item.model_copy(update={"content": text, "links": [*item.links, other.url]})
        items[item.url] = item
    return FetchResult(items=list(items.values()), title="X")


def _named_in(post: Json, other_id: str) -> str:
    """X does not expand the author of a post referred to, but a repost or quote names them."""
    if reposted := re.match(r"RT @(\w+):", post.get("text", "")):
        return reposted[1]
    links = " ".join(link.get("expanded_url", "") for link in x_replies.links_in(post))
    quoted = re.search(rf"//(?:x|twitter)\.com/(\w{{2,}})/status/{re.escape(other_id)}\b", links)
    return quoted[1] if quoted else ""


def _item(post: Json, author: str, media: Json, now: datetime) -> RawItem:
    text, links = html.unescape(x_replies.long_form(post)["text"]), []
    for link in x_replies.links_in(post):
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
