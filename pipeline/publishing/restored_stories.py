"""After a restore: a Story has no text to be found by, and leaves no trace after a day."""

from core.contracts.publishing import DeliveryKind, DeliveryState
from core.messages import msg
from core.publishing import instagram_story
from core.publishing.matching import TIME_SLACK
from pipeline.drafts import draft_state
from pipeline.newsroom import Newsroom
from pipeline.platforms.table import EFFECTS
from pipeline.publishing import belonging
from pipeline.store import deliveries, pause_switch
from pipeline.store.delivery_tables import OPEN
from pipeline.store.identities import Identity

_CAUSE = msg(
    "It may have gone out after the backup was made. Look at the account's Stories and their"
    " archive, then say whether it is live."
)


def doubt(room: Newsroom, account: Identity) -> set[int]:
    """Puts each unfinished Story to a person, unless the account shows that it cannot have gone
    out. Returns their drafts."""
    oldest_listed = room.now() - instagram_story.LIFE
    with room.db.read() as session:
        unfinished = [
            story
            for story in deliveries.in_state(session, *OPEN, DeliveryState.FAILED)
            if story.kind is DeliveryKind.STORY and belonging.belongs(session, story, account)
        ]
        pause = pause_switch.get(session)
        known_until = pause.known_until if pause else None
        taken = deliveries.post_ids_since(session, account.platform, oldest_listed)
    if not unfinished:
        return set()
    if known_until and known_until > oldest_listed:
        listed = EFFECTS[account.platform].stories_since(room, account.credential, oldest_listed)
        times = [each.created_at + TIME_SLACK for each in listed if each.id not in taken]
        unfinished = [story for story in unfinished if any(at >= story.created_at for at in times)]
    for story in unfinished:
        with room.db.write() as session:
            draft, delivery = deliveries.locked(session, story.id)
            if delivery.state in (*OPEN, DeliveryState.FAILED):
                delivery.hand_over_doubt(room.now(), _CAUSE)
                draft_state.refresh(room, session, draft)
    return {story.draft_id for story in unfinished}
