"""What pressing Approve would do. Review shows it, and the approval is bound to it."""

from dataclasses import dataclass, field, replace
from datetime import datetime
from functools import lru_cache

from sqlalchemy.orm import Session

from core.card import Brand, render_story
from core.contracts.base import CAPTION_OF, Platform
from core.contracts.images import CardSpec
from core.contracts.publishing import DeliveryKind, DeliveryState, Parcel, Picture
from core.messages import Message, WartaError, msg
from core.publishing import instagram_story
from core.publishing.events import announced_event
from core.text.hashing import digest
from pipeline.accounts import account_status
from pipeline.drafts import blockers, cards
from pipeline.newsroom import Newsroom
from pipeline.platforms import identity
from pipeline.publishing import belonging
from pipeline.publishing.parcels import parcel_of, price_of
from pipeline.spending import caps
from pipeline.store import blobs, deliveries, drafts
from pipeline.store.delivery_tables import TAKEN_BACK, Delivery
from pipeline.store.drafts import Draft
from pipeline.store.identities import Identity


@dataclass(frozen=True)
class Plan:
    """What pressing Approve would do on one platform, or for the Story."""

    platform: Platform
    revision: int
    parcel: Parcel  # where it is already on its way or live, what was approved then
    sends: bool  # False: it is already on its way, live or in the outbox
    to_outbox: bool
    account: Identity | None  # None for the outbox, and where the desk's token is missing
    price: float  # US dollars
    problem: Message | None  # of the account or the spending cap; it blocks approval
    event_at: datetime | None  # scheduled for after this, the post would be held
    kind: DeliveryKind = DeliveryKind.POST
    jpeg: bytes | None = field(default=None, repr=False)  # a Story's, stored only once approved

    @property
    def fingerprint(self) -> str:
        """Of all that Review shows of it: text, link, picture, price and where it goes."""
        return digest(
            self.parcel, self.price, self.to_outbox, self.account and self.account.credential
        )

    @property
    def name(self) -> str | Message:
        return instagram_story.NAME if self.kind is DeliveryKind.STORY else self.platform.label

    @property
    def account_name(self) -> str | Message:
        return identity.name_of(self.account)


def of_post(
    room: Newsroom, session: Session, draft: Draft, platform: Platform, *, outbox: bool = False
) -> Plan:
    latest = next(
        (d for d in deliveries.current(session, draft.id) if d.platform is platform), None
    )
    parcel = parcel_of(room, session, draft, platform)
    return _plan(room, session, draft, platform, parcel, latest, outbox=outbox)


def of_story(
    room: Newsroom, session: Session, draft: Draft, *, outbox: bool = False
) -> Plan | None:
    """None where the draft has no picture to draw it from."""
    if (card := drafts.content(session, draft).image) is None:
        return None
    jpeg, problem, pictures = None, None, []
    try:
        art = cards.art_of(session, card).picture
        jpeg = _drawn(card.spec.model_dump_json(), cards.brand_of(room, session), art)
        pictures = [Picture(jpeg=blobs.name_of(jpeg), ai_art=card.spec.ai_art)]
    except WartaError as error:
        problem = error.message
    parcel = Parcel(parts=[""], pictures=pictures)
    latest = deliveries.current_story(session, draft.id)
    plan = _plan(room, session, draft, instagram_story.PLATFORM, parcel, latest, outbox=outbox)
    if not plan.sends:
        return replace(
            plan, kind=DeliveryKind.STORY, jpeg=blobs.get(session, str(plan.parcel.card))
        )
    # It tells the feed post's news, so it is taken down and goes stale with that post.
    post = of_post(room, session, draft, plan.platform, outbox=outbox)
    posts = [d for d in deliveries.current(session, draft.id) if d.platform is plan.platform]
    return replace(
        plan,
        kind=DeliveryKind.STORY,
        jpeg=jpeg,
        problem=problem or _taken_down(draft, next(iter(posts), None)) or plan.problem,
        event_at=post.event_at,
    )


def story_blockers(
    room: Newsroom, session: Session, draft: Draft, typist: str
) -> list[blockers.Blocker]:
    """Those of the feed post, except its caption's."""
    found = blockers.review(room, session, draft, [instagram_story.PLATFORM], typist)
    return [each for each in found if each.part is not CAPTION_OF[instagram_story.PLATFORM]]


@lru_cache(maxsize=8)
def _drawn(spec: str, brand: Brand, art: bytes | None) -> bytes:
    """Review asks on every run, and the approval asks again."""
    return render_story(CardSpec.model_validate_json(spec), brand, art)


def _plan(
    room: Newsroom,
    session: Session,
    draft: Draft,
    platform: Platform,
    parcel: Parcel,
    latest: Delivery | None,
    *,
    outbox: bool,
) -> Plan:
    account, missing = identity.current(room, session, platform), None
    if outbox or draft.sample:
        account = None
    elif account is None:
        missing = identity.missing(room, session, platform)
    to_outbox = account is None and missing is None
    sends = latest is None or _open_to_approval(latest, to_outbox)
    if latest and (latest.live or not sends):
        parcel, to_outbox = latest.parcel, latest.to_outbox
        account = belonging.account_of(session, latest)
    price = 0 if to_outbox else price_of(room, platform, parcel)
    problem = None
    if sends and (taken_down := _taken_down(draft, latest)):
        problem = taken_down
    elif sends and latest and latest.live and (away := belonging.obstacle(room, session, latest)):
        problem = away
    elif sends and not to_outbox:
        unpaid = 0 if latest and latest.charge_id else price
        problem = (
            missing or account_status.problem(room, platform) or caps.refusal(room, session, unpaid)
        )
    event_at = announced_event(parcel.text, room.now(), room.preferences().zone)
    return Plan(
        platform, draft.revision, parcel, sends, to_outbox, account, price, problem, event_at
    )


def _open_to_approval(latest: Delivery, to_outbox: bool) -> bool:
    if latest.state is DeliveryState.OUTBOX:
        return not to_outbox  # an account has been connected since
    if latest.live and latest.retracted_by:
        return False
    return latest.state in (DeliveryState.FAILED, DeliveryState.HELD, *TAKEN_BACK)


def _taken_down(draft: Draft, latest: Delivery | None) -> Message | None:
    if latest and latest.retracted_by and draft.revision == latest.approval.revision:
        return msg(
            "This version was taken down from {platform}. Edit it before it goes out again.",
            platform=latest.destination,
        )
    return None
