"""The figures of the outlet's own posts and Stories on Instagram."""

from connectors.platforms.failures import Gone, NotPermitted
from connectors.platforms.instagram import InstagramClient, reading_reply
from core.contracts.results import Counted, Figures, OwnPost

# Instagram's name for each figure. It refuses the whole request over one that does not apply.
_OF_A_POST = {"views": "views", "likes": "likes", "comments": "comments", "shares": "shares"}
_OF_A_STORY = {"views": "views", "replies": "comments", "shares": "shares"}


def count(client: InstagramClient, post: OwnPost) -> Counted | None:
    """None for a post that has gone, or whose figures Instagram keeps back."""
    names = _OF_A_STORY if post.is_story else _OF_A_POST
    try:
        posted_at, metrics = client.posted_at(post.id), client.insights(post.id, list(names))
    except Gone:
        return None
    except NotPermitted:
        if post.is_story:  # the same error means that too few have seen it
            return None
        raise
    with reading_reply():
        known = {
            names[metric["name"]]: metric["values"][0].get("value")
            for metric in metrics
            if metric["name"] in names and metric.get("values")
        }
        return Counted(figures=Figures(**known), posted_at=posted_at)
