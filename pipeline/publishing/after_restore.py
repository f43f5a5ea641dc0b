"""After a restore, the accounts know things that the backup does not. This asks them."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime, timedelta

from sqlalchemy import select
from sqlalchemy.orm import Session

from core.contracts.base import Platform
from core.contracts.publishing import (
    DeliveryKind,
    DeliveryState,
    LivePost,
    Parcel,
    Progress,
)
from core.messages import Message, WartaError, msg
from core.publishing import matching
from pipeline.accounts import account_status, probes
from pipeline.drafts import draft_state
from pipeline.newsroom import Newsroom
from pipeline.platforms import identity, records
from pipeline.platforms.table import EFFECTS
from pipeline.publishing import belonging, dispatch, restored_stories
from pipeline.publishing.outcomes import Outcomes
from pipeline.publishing.parcels import parcel_of
from pipeline.publishing.pause_reasons import RESTORE
from pipeline.store import deliveries, drafts, identities, pause_switch
from pipeline.store.delivery_tables import OPEN, Approval, Delivery
from pipeline.store.drafts import Draft
from pipeline.store.identities import Identity

TRY_EVERY = timedelta(minutes=5)
IN_USE = timedelta(days=30)
# For requests that were on their way when the backup was made.
OVERLAP = timedelta(days=1)


@dataclass(frozen=True)
class Comparison:
    live: list[int]  # drafts that were found on an account, and are now recorded as posted
    unsure: list[int]  # drafts that resemble a live post; an editor decides


def compare_after_restore(room: Newsroom) -> None:
    """A periodic job."""
    with room.db.read() as session:
        row = pause_switch.get(session)
    if row is None or not row.awaits_comparison:
        return
    wait = TRY_EVERY * min(account_status.time_scale(room, platform) for platform in Platform)
    if row.compared_at is None or room.now() >= row.compared_at + wait:
        with suppress(WartaError):  # it is on record, and Health shows it
            compare_with_accounts(room)


def compare_with_accounts(room: Newsroom) -> Comparison:
    """Raises WartaError where an account cannot be read, and then the pause cannot be lifted."""
    try:
        comparison = _compare(room)
    except WartaError as error:
        _note(room, error.message)
        raise
    _note(room, None)
    return comparison


def _note(room: Newsroom, error: Message | None) -> None:
    with room.db.write() as session:
        if (row := pause_switch.get(session)) and row.awaits_comparison:
            row.compared_at, row.comparison_error = room.now(), error
            row.awaits_comparison = error is not None


def _in_use(room: Newsroom, platform: Platform) -> bool:
    """An account that was posted to lately counts even before it is connected on this machine."""
    with room.db.read() as session:
        lately = deliveries.post_ids_since(session, platform, room.now() - IN_USE)
    return bool(lately) or records.connected(room, platform) is not None


def _compare(room: Newsroom) -> Comparison:
    live: set[int] = set()
    unsure: set[int] = set()
    with room.db.write() as session:
        identities.enrol(session, room.environment)
    for platform in Platform:
        if not _in_use(room, platform):
            continue
        with room.db.read() as session:
            unposted = _unposted(session, platform)
            if not unposted:
                continue
            since = min(unposted.values()) - matching.READ_MARGIN
            # X bills each post that is read, and serves only the latest few thousand.
            if (row := pause_switch.get(session)) and row.known_until:
                since = max(since, row.known_until - OVERLAP)
            taken = deliveries.post_ids_since(session, platform, since)
        account = probes.identify(room, platform)
        if account is None:
            raise records.disconnected(room, platform)
        posts = EFFECTS[platform].posts_since(room, account.credential, since)
        unexplained = [post for post in posts if post.id not in taken]
        unsure |= {id for id in unposted if _doubt_elsewhere(room, id, account)}
        unsure |= restored_stories.doubt(room, account)
        # Exact matches first, so that a likeness never claims another draft's post.
        claimed: list[LivePost] = []
        for draft_id in unposted:
            if found := _record_matches(room, draft_id, account, unexplained):
                live.add(draft_id)
                claimed += [post for post in unexplained if post.id in found]
                unexplained = [post for post in unexplained if post.id not in found]
        unsure |= {
            id for id in unposted if _record_likeness(room, id, account, unexplained, claimed)
        }
    return Comparison(sorted(live), sorted(unsure))


def _unposted(session: Session, platform: Platform) -> dict[int, datetime]:
    """Each draft that could still send something here, and the time from which it could have.

    Approved ones come first: of a draft and its copy, that is the likelier to have gone out.
    """
    here = select(Delivery.draft_id).where(Delivery.platform == platform)
    posted = here.where(Delivery.kind == DeliveryKind.POST, Delivery.state == DeliveryState.POSTED)
    unfinished = here.where(Delivery.state.in_((*OPEN, DeliveryState.FAILED)))
    query = select(Draft.id, Draft.created_at).where(
        ~Draft.sample, Draft.id.not_in(posted) | Draft.id.in_(unfinished)
    )
    query = query.order_by(Draft.id.not_in(unfinished), Draft.id)
    return {row.id: row.created_at for row in session.execute(query)}


def _doubt_elsewhere(room: Newsroom, draft_id: int, account: Identity) -> bool:
    """What was approved for another account may have gone out there, where Warta cannot look."""
    with room.db.write() as session:
        draft, now = drafts.get(session, draft_id, lock=True), room.now()
        elsewhere = [
            delivery
            for delivery in deliveries.of_draft(session, draft_id)
            if delivery.platform is account.platform
            and delivery.state in (*OPEN, DeliveryState.FAILED)
            and not delivery.retracted_by
            and belonging.mismatch(session, delivery, account)
        ]
        for delivery in elsewhere:
            cause = msg(
                "It may have gone out after the backup was made. Look at {own}, then say whether"
                " it is live.",
                own=identity.name_of(belonging.account_of(session, delivery)),
            )
            delivery.hand_over_doubt(now, cause)
            delivery.awaits_account = True
            draft_state.refresh(room, session, draft)
    return bool(elsewhere)


def _record_matches(
    room: Newsroom, draft_id: int, account: Identity, posts: list[LivePost]
) -> set[str | None]:
    found: set[str | None] = set()
    if not posts:
        return found
    with room.db.write() as session:
        draft = drafts.get(session, draft_id, lock=True)
        for delivery, parcel in _could_have_sent(room, session, draft, account):
            progress = delivery.progress if delivery else Progress()
            if thread := _follow(parcel, progress, draft.created_at, posts):
                delivery = delivery or _unapproved(room, session, draft, account, parcel)
                identities.keep(session, account)
                delivery.to_outbox, delivery.credential = False, account.credential
                ids = [*progress.post_ids, *(post.id for post in thread)]
                url = delivery.post_url or thread[0].url
                outcomes = Outcomes(room, session, draft, delivery)
                outcomes.posted(Progress(post_ids=ids), url)
                if delivery.partly_posted:
                    outcomes.hold(msg("The account shows only the start of this thread."))
                found.update(ids)
        if found:
            draft_state.refresh(room, session, draft)
    return found


def _record_likeness(
    room: Newsroom, draft_id: int, account: Identity, posts: list[LivePost], claimed: list[LivePost]
) -> bool:
    """The draft may have been edited after the backup, and then posted. Or a post that another
    draft has `claimed` may be this one's, since a copy has the same text."""
    if not (posts or claimed):
        return False
    with room.db.write() as session:
        draft, now = drafts.get(session, draft_id, lock=True), room.now()
        for delivery, parcel in _could_have_sent(room, session, draft, account):
            if delivery and (delivery.live or delivery.kind is not DeliveryKind.POST):
                continue
            possible = posts + [p for p in claimed if matching.same_text(parcel.parts[0], p.text)]
            for post in matching.candidates(possible, None, draft.created_at, ()):
                whole = " ".join(part.text for part in _thread_from(post, posts + claimed))
                if matching.recalls(parcel.text, whole):
                    delivery = delivery or _unapproved(room, session, draft, account, parcel)
                    cause = msg(
                        "The account has a post that is much like it: {link}",
                        link=post.url or post.id,
                    )
                    delivery.hand_over_doubt(now, cause)
                    draft_state.refresh(room, session, draft)
                    return True
    return False


def _could_have_sent(
    room: Newsroom, session: Session, draft: Draft, account: Identity
) -> list[tuple[Delivery | None, Parcel]]:
    """What was approved and is unfinished, or else what the draft would send as it stands."""
    platform = account.platform
    own = [
        d
        for d in deliveries.of_draft(session, draft.id)
        if d.platform is platform and d.kind is not DeliveryKind.STORY  # that has no text
    ]
    unfinished = [d for d in own if d.state in (*OPEN, DeliveryState.FAILED, DeliveryState.OUTBOX)]
    options: list[tuple[Delivery | None, Parcel]] = [
        (d, d.parcel) for d in unfinished if not belonging.mismatch(session, d, account)
    ]
    occupied = any(d.kind is DeliveryKind.POST and (d.live or d in unfinished) for d in own)
    if not occupied and drafts.content(session, draft).caption(platform).strip():
        options.append((None, parcel_of(room, session, draft, platform)))
    return options


def _follow(
    parcel: Parcel, progress: Progress, since: datetime, posts: Iterable[LivePost]
) -> list[LivePost]:
    """The parts after those on record, for as far as the account shows them."""
    thread = []
    parent = progress.post_ids[-1] if progress.post_ids else parcel.reply_to
    for part in parcel.parts[len(progress.post_ids) :]:
        possible = matching.candidates(posts, parent, since, ())
        post = next((p for p in possible if matching.same_text(part, p.text)), None)
        if post is None:
            break
        thread.append(post)
        parent = post.id
    return thread


def _thread_from(first: LivePost, posts: list[LivePost]) -> list[LivePost]:
    thread = [first]
    known_replies = [post for post in posts if post.parent]
    while replies := matching.candidates(known_replies, thread[-1].id, first.created_at, ()):
        thread.append(replies[0])
    return thread


def _unapproved(
    room: Newsroom, session: Session, draft: Draft, account: Identity, parcel: Parcel
) -> Delivery:
    """For a post whose approval was made after the backup. It is a record, and sends nothing."""
    approval = Approval(
        draft_id=draft.id, revision=draft.revision, approver=RESTORE, created_at=room.now()
    )
    delivery = dispatch.add(session, draft, approval, account.platform, parcel, account=account)
    delivery.withdrawn = True
    return delivery
