"""The figures of the outlet's own posts on X."""

from connectors.platforms.x import XClient, reading_reply
from core.contracts.results import Counted, Figures, OwnPost


def count(client: XClient, post: OwnPost) -> Counted | None:
    """None for a post that the account does not show.

    The account's own timeline is the cheapest way to a post, but X bills every post that it
    returns. So the ids on either side close it in on this one.
    """
    query = {
        "since_id": str(int(post.id) - 1),
        "until_id": str(int(post.id) + 1),
        "max_results": "5",  # the least that X allows
        "post.fields": "created_at,public_metrics",
    }
    with reading_reply():
        found = next((p for p in client.own_post(post.user_id, query) if p["id"] == post.id), None)
        if found is None:
            return None
        metrics = found.get("public_metrics", {})
        replies = metrics.get("reply_count")
        reposts = metrics.get("repost_count", metrics.get("retweet_count"))
        figures = Figures(
            views=metrics.get("impression_count"),
            likes=metrics.get("like_count"),
            comments=None if replies is None else max(replies - post.own_replies, 0),
            shares=None if reposts is None else reposts + metrics.get("quote_count", 0),
        )
        return Counted(figures=figures, posted_at=client.our_time(found["created_at"]))
