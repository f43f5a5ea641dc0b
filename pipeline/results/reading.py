"""Asks the platforms for the figures of the outlet's own posts, one post at a time."""

from datetime import datetime, timedelta
from typing import Any

from sqlalchemy import Select, update
from sqlalchemy.orm import Session

from connectors.platforms.failures import Limited, NotPermitted
from core.contracts.base import Platform
from core.contracts.results import Counted, Format, OwnPost
from core.messages import Message, WartaError, msg
from core.results import ages
from pipeline.accounts import account_status, probes
from pipeline.newsroom import Newsroom
from pipeline.notices import LASTING, notify
from pipeline.platforms import records
from pipeline.platforms.table import EFFECTS
from pipeline.results import following, troubles
from pipeline.results.troubles import Trouble
from pipeline.spending.caps import CapReached
from pipeline.store import deliveries, post_results
from pipeline.store.database import lock
from pipeline.store.delivery_tables import Delivery
from pipeline.store.identities import Identity
from pipeline.store.post_results import ACCOUNT, FollowedPost, Reading

# Publishing draws on the same rate limits, so a backlog is worked off slowly.
AT_A_TURN = 10
ON_REQUEST = 100
READ_UNASKED = timedelta(days=7)
LONGEST_PAUSE = timedelta(hours=1)  # for a whole platform. One post may wait longer.
TAKEN_FOR = timedelta(minutes=10)  # after that, its worker is taken to have died


def read_due(room: Newsroom) -> None:
    """A periodic job."""
    following.catch_up(room)
    for platform in Platform:
        account = records.connected(room, platform)
        if account is None or account.user_id is None:
            continue
        with room.db.read() as session:
            trouble = troubles.of(session, account)
        if trouble is None or trouble.until <= room.now():
            due = _readable(room, account).where(
                FollowedPost.next_read_at <= room.now(),
                FollowedPost.posted_at > room.now() - READ_UNASKED,
            )
            # A post that keeps failing must not stand in the others' way.
            _read_all(room, account, due.order_by(FollowedPost.failures), AT_A_TURN)


def read_now(room: Newsroom) -> list[Message]:
    """The newest posts, whether they are due or not. Returns what stopped a platform."""
    following.catch_up(room)
    problems = []
    for platform in Platform:
        account = probes.identify(room, platform)
        if account is None:
            problems.append(records.missing(room, platform))
        elif account.user_id is None:
            unknown = msg("{platform} did not say whose the token is.", platform=platform.label)
            problems.append(account_status.problem(room, platform) or unknown)
        else:
            problems.append(_read_all(room, account, _readable(room, account), ON_REQUEST))
    return [problem for problem in problems if problem]


def _readable(room: Newsroom, account: Identity) -> Select[Any]:
    return post_results.live(FollowedPost).where(
        FollowedPost.platform == account.platform,
        FollowedPost.posted_at > room.now() - ages.FOLLOWED_FOR,
        FollowedPost.post_id.is_not(None),
        ACCOUNT.in_([account.user_id]),
    )


def _read_all(room: Newsroom, account: Identity, query: Select[Any], most: int) -> Message | None:
    """Stops at the first failure, and returns its cause."""
    with room.db.read() as session:
        posts = session.scalars(query.order_by(FollowedPost.posted_at.desc()).limit(most)).all()
    for followed in posts:
        if not _take(room, followed):
            continue
        try:
            counted = _ask(room, account, followed)
        except WartaError as error:
            return _failed(room, account, followed, error)
        _keep(room, followed, counted)
    return None


def _take(room: Newsroom, followed: FollowedPost) -> bool:
    """False where another worker is reading it, or has done so since it was listed."""
    now = room.now()
    with room.db.write() as session:
        taken = session.scalar(
            update(FollowedPost)
            .where(
                FollowedPost.delivery_id == followed.delivery_id,
                FollowedPost.next_read_at == followed.next_read_at,
                FollowedPost.taken_until.is_(None) | (FollowedPost.taken_until <= now),
            )
            .values(taken_until=now + TAKEN_FOR)
            .returning(FollowedPost.delivery_id)
        )
    return taken is not None


def _ask(room: Newsroom, account: Identity, followed: FollowedPost) -> Counted | None:
    assert followed.post_id and account.user_id
    if not ages.can_be_read(room.now() - followed.posted_at, followed.format):
        return None
    if problem := account_status.token_problem(room, account.platform):
        raise WartaError(problem)
    with room.db.read() as session:
        delivery = session.get_one(Delivery, followed.delivery_id)
        beside = deliveries.of_draft(session, delivery.draft_id)
    corrections = sum(d.live and d.parcel.reply_to == followed.post_id for d in beside)
    post = OwnPost(
        id=followed.post_id,
        user_id=account.user_id,
        is_story=followed.format is Format.STORY,
        own_replies=corrections + (delivery.parts_posted > 1),
    )
    return EFFECTS[account.platform].results(room, account.credential, post)


def _keep(room: Newsroom, asked: FollowedPost, counted: Counted | None) -> None:
    now = room.now()
    with room.db.write() as session:
        if (followed := _release(session, asked)) is None:
            return
        if counted:
            followed.posted_at = counted.posted_at
            if followed.format is not Format.STORY:
                troubles.keep(session, followed.platform, None)
        if counted and counted.figures.any_known:
            session.merge(_reading(followed, counted, now))
        followed.failures = 0
        followed.next_read_at = ages.next_reading(followed.posted_at, now, followed.format)


def _reading(followed: FollowedPost, counted: Counted, now: datetime) -> Reading:
    since_posting = max(now - followed.posted_at, timedelta())
    return Reading(
        delivery_id=followed.delivery_id,
        age=ages.age_of(since_posting, followed.format),
        age_seconds=int(since_posting.total_seconds()),
        read_at=now,
        **counted.figures.model_dump(),
    )


def _failed(room: Newsroom, account: Identity, asked: FollowedPost, error: WartaError) -> Message:
    platform, now = account.platform, room.now()
    is_forbidden = isinstance(error, NotPermitted)
    cause = (
        EFFECTS[platform].results_permission(room)
        if is_forbidden
        else msg(
            "Results from {platform} could not be read. {cause}",
            platform=platform.label,
            cause=error.message,
        )
    )
    with room.db.write() as session:
        followed, before = _release(session, asked), troubles.of(session, account)
        # A cap asks nothing of the platform, and may be raised at any moment.
        is_capped = isinstance(error, CapReached)
        failures = before.failures + 1 if before and not is_capped else 1
        wait = ages.wait_after(failures)
        if isinstance(error, Limited) and error.reset_seconds:
            wait = max(wait, timedelta(seconds=error.reset_seconds))
        until = now + min(wait, LONGEST_PAUSE)
        trouble = Trouble(
            credential=account.credential, cause=cause, failures=failures, until=until
        )
        troubles.keep(session, platform, trouble)
        if followed and not is_capped:
            followed.failures += 1
            if followed.next_read_at:
                retry = now + ages.wait_after(followed.failures)
                followed.next_read_at = max(followed.next_read_at, retry)
        if is_forbidden:
            key = f"{LASTING}results:{platform}:{account.credential}"
            notify(room, session, key, cause, link="/results")
    return cause


def _release(session: Session, asked: FollowedPost) -> FollowedPost | None:
    """None where it was taken down, or marked with another link, while it was being read."""
    lock(session, "results")
    followed = session.get(FollowedPost, asked.delivery_id)
    if followed is None or followed.post_id != asked.post_id:
        return None
    followed.taken_until = None
    return followed
