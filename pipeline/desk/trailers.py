"""Carrying a story's trailer on a platform that plays it."""

from core.contracts.base import CAPTION_OF, Platform
from core.publishing.parcels import pack
from pipeline.drafts.revisions import revise
from pipeline.newsroom import Newsroom
from pipeline.publishing.parcels import price_of
from pipeline.store import drafts


def set_link(room: Newsroom, draft_id: int, platform: Platform, link: str, by: str) -> None:
    """The post ends with `link`, or with none if that is empty. Any approval is withdrawn."""
    with room.db.write() as session:
        draft = drafts.get(session, draft_id, lock=True)
        content = drafts.content(session, draft)
        if content.links.get(platform, "") != link:
            linked = content.model_copy(update={"links": {**content.links, platform: link}})
            part = CAPTION_OF[platform]
            revise(room, session, draft, part, linked, author=by, by_hand=True, beside=True)


def extra_price(room: Newsroom, draft_id: int, platform: Platform, link: str) -> float:
    """What the link adds to the post's price, in US dollars."""
    with room.db.read() as session:
        content = drafts.content(session, drafts.get(session, draft_id))
    preferences = room.preferences()
    # Only whether there is a source's link matters to the price, and not where it leads.
    source = f"{link}#source"
    without, linked = (
        price_of(room, platform, pack(platform, version, preferences, source))
        for version in (
            content.model_copy(update={"links": {platform: each}}) for each in ("", link)
        )
    )
    return linked - without
