"""Posts as X shows them: rewritten, and with only the fields that a request asks for."""

import hashlib
import html
import re

LINK = re.compile(r"https?://[^\s]*[^\s.,!?)]|\b[\w-]+\.(?:com|net|io|gg|id)\b(?:/\S*[^\s.,!?)])?")
_EXPANDED = {"author_id", "referenced_posts"}


def asked_for(query):
    expansions = _EXPANDED.intersection(query.get("expansions", "").split(","))
    return {"id", "text", *query.get("post.fields", "").split(","), *expansions}


def shown(post, username, nulls=False):
    """X shortens links, escapes entities, cuts a long post and appends a link to the media.

    With `nulls`, what the specification allows to be null is null.
    """
    urls = []

    def shorten(address, start):
        short = f"https://t.co/{hashlib.sha256(address.encode()).hexdigest()[:10]}"
        whole = None if nulls else address if "://" in address else f"http://{address}"
        urls.append({"url": short, "expanded_url": whole, "start": start, "end": start + 23})
        return short

    text = LINK.sub(lambda link: shorten(link[0], link.start()), post.text.strip())
    text = html.escape(text, quote=False)
    view = {
        "id": post.id,
        "author_id": post.user_id,
        "created_at": post.created_at.strftime("%Y-%m-%dT%H:%M:%S.000Z"),
    }
    page = f"https://x.com/{username}/status/{post.id}"
    if len(html.unescape(text)) > 280:
        view["note_post"] = {"text": text, "entities": None if nulls else {"urls": list(urls)}}
        text = f"{text[:270]}… {shorten(page, 272)}"
    if post.image:
        text += f" {shorten(f'{page}/photo/1', len(text) + 1)}"
        urls[-1]["media_key"] = None if nulls else f"3_{post.id}"
    if urls or nulls:
        view["entities"] = {"urls": urls or None}
    if post.parent:
        view["referenced_posts"] = [{"type": "replied_to", "id": post.parent}]
    return view | {"text": text}


def metrics(post, own_replies):
    """X counts the account's own replies with the readers'."""
    names = ("impression", "like", "reply", "repost", "quote", "bookmark")
    counts = {f"{name}_count": 0 for name in names} | (post.figures or {})
    return counts | {"reply_count": counts["reply_count"] + own_replies}


def not_found(post_id):
    return {
        "type": "https://api.x.com/2/problems/resource-not-found",
        "title": "Not Found Error",
        "detail": f"Could not find the post {post_id}.",
        "resource_type": "post",
        "resource_id": post_id,
    }
