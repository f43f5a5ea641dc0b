"""What posting and collecting share in reading X's answers.

X's specification says "post" where its guides say "tweet". Warta asks as the specification does,
and reads both.
"""

from collections.abc import Mapping
from typing import Any

from connectors.billing import XUse
from core.messages import Message, msg

Json = Mapping[str, Any]


def without_nulls(value: Any) -> Any:
    """X may give null for a field in place of leaving it out."""
    if isinstance(value, dict):
        return {key: without_nulls(inner) for key, inner in value.items() if inner is not None}
    return [without_nulls(inner) for inner in value] if isinstance(value, list) else value


def long_form(post: Json) -> Json:
    """A long post's own text is cut short."""
    whole: Json = post.get("note_post") or post.get("note_tweet") or post
    return whole


def links_in(post: Json) -> list[Json]:
    return [link for link in long_form(post).get("entities", {}).get("urls", []) if "url" in link]


def references(post: Json) -> list[Json]:
    return post.get("referenced_posts") or post.get("referenced_tweets") or []


def referenced(post: Json, *kinds: str) -> str | None:
    return next((entry["id"] for entry in references(post) if entry["type"] in kinds), None)


def included_posts(reply: Json) -> list[Json]:
    includes = reply.get("includes", {})
    return includes.get("posts") or includes.get("tweets") or []


def most_use(posts: int, *, authors: int) -> XUse:
    """Each post can bring one that it answers and one that it quotes."""
    return XUse(posts_read=3 * posts, users_read=authors)


def note_use(use: XUse, reply: Json) -> None:
    use.posts_read = len(reply.get("data", [])) + len(included_posts(reply))
    use.users_read = len(reply.get("includes", {}).get("users", []))


def billing_block(status: int, body: bytes) -> Message | None:
    """These can come as a 403 or a 429, but waiting does not lift them."""
    words = body.lower().replace(b"-", b"").replace(b" ", b"")
    if status == 402 or b"creditsdepleted" in words:
        return msg("The X account has no credit. Buy some in X's developer console, then retry.")
    if b"spendcap" in words:
        return msg("The X app has reached its spending limit. Raise it in X's developer console.")
    if b"usagecap" in words:
        return msg("The X app has used up its reads for this month. See X's developer console.")
    return None
