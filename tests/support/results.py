"""Posts that are live, and their results, made without publishing or reading them."""

import random
from datetime import timedelta

from core.contracts.base import Platform
from core.contracts.drafts import DraftContent, DraftKind, DraftState
from core.contracts.publishing import DeliveryState, Parcel, Picture, Progress
from core.contracts.results import Age
from pipeline.results import following
from pipeline.store.delivery_tables import Approval, Delivery
from pipeline.store.drafts import Draft, Revision
from pipeline.store.post_results import Reading

GAMES = ("Ashen Tide", "Mobile Legends", "GTA 6", "Minecraft", "Elden Ring", "Fortnite")
NEWS = ("gets a new patch", "tournament begins", "shows a new trailer", "map has leaked", "wins")
READ_AFTER = {Age.HOUR: (1, 0.2), Age.DAY: (24, 0.8), Age.THREE_DAYS: (72, 1)}


def add_live(session, at, title, post_ids, credential="account", pictures=1):
    """One draft. `post_ids` has a list for each platform that it went to."""
    draft = Draft(
        kind=DraftKind.STORY, run_id="results", title=title, state=DraftState.PUBLISHED,
        created_at=at, updated_at=at,
    )  # fmt: skip
    session.add(draft)
    session.flush()
    own = {"draft_id": draft.id, "created_at": at}
    session.add(Revision(**own, number=1, author="test", by_hand=False, content=DraftContent()))
    approval = Approval(**own, revision=1, approver="Ana")
    made = [
        Delivery(
            **own, **dict.fromkeys(("decided_at", "due_at", "changed_at", "settled_at"), at),
            approval=approval, platform=platform, state=DeliveryState.POSTED, to_outbox=False,
            parcel=Parcel(parts=[title] * len(ids), pictures=[Picture(jpeg="")] * pictures),
            credential=credential, search_text="", progress=Progress(post_ids=ids),
        )
        for platform, ids in post_ids.items()
    ]  # fmt: skip
    session.add_all(made)
    session.flush()
    return made


def add_history(room, days):
    """A post in each slot of each day. Ashen Tide and the 19.00 slot get three times the views."""
    luck, preferences, readings = random.Random(1), room.preferences(), []
    today = room.now().astimezone(preferences.zone)
    with room.db.write() as session:
        for back in range(days, 0, -1):
            for slot in preferences.slots:
                at = today.replace(hour=slot.hour, minute=0) - timedelta(days=back)
                game, pictures = luck.choice(GAMES), luck.choice((1, 1, 4))
                ids = {platform: [str(luck.getrandbits(60))] for platform in Platform}
                usual = 900 * 3 ** ((game == GAMES[0]) + (slot.hour == 19))
                title = f"{game} {luck.choice(NEWS)}"
                for post in add_live(session, at, title, ids, pictures=pictures):
                    readings += _readings(post, usual * luck.lognormvariate(0, 0.4), room.now())
    following.catch_up(room)
    with room.db.write() as session:
        session.add_all(readings)


def _readings(post, views, now):
    return [
        Reading(
            delivery_id=post.id, age=age, age_seconds=hours * 3600, read_at=read_at,
            views=round(views * share), likes=round(views * share / 30), comments=0, shares=None,
        )
        for age, (hours, share) in READ_AFTER.items()
        if (read_at := post.settled_at + timedelta(hours=hours)) <= now
    ]  # fmt: skip
