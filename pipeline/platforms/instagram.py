"""What Warta does on Instagram."""

from contextlib import suppress
from datetime import datetime, timedelta

from agents import upload_ig
from connectors.platforms import instagram_results
from connectors.platforms.instagram import Quota
from connectors.platforms.instagram_login import TokenEnded, is_facebook, renew
from core.contracts.base import Platform
from core.contracts.publishing import LivePost, UploadRequest, UploadResult
from core.contracts.results import Counted, OwnPost
from core.messages import Message, WartaError, msg
from pipeline.newsroom import Newsroom
from pipeline.platforms import instagram_tokens, records
from pipeline.platforms.effects import Effects, Owner, is_renewal_due
from pipeline.store import key_values
from pipeline.store.accounts import Account, locked
from pipeline.store.identities import Identity

HOUR = timedelta(hours=1)


class InstagramEffects(Effects):
    token_lapses = True
    refusal = staticmethod(instagram_tokens.refusal)

    def owner(self, room: Newsroom, asked: Identity) -> Owner:
        return Owner(asked.user_id, instagram_tokens.client(room, asked.credential).username())

    def probe(self, room: Newsroom, owner: Owner) -> Message:
        quota = _read_quota(room)  # only a token that may publish can read it
        records.note(room, Platform.INSTAGRAM, tested_at=room.now())
        return msg(
            "Instagram answers for @{name}, with {used} of {total} daily posts used.",
            name=owner.username,
            used=quota.used,
            total=quota.total,
        )

    def renew(self, room: Newsroom) -> None:
        with suppress(WartaError):  # the quota is read all the same
            _renew_token(room)
        _read_quota_hourly(room)

    def step(
        self, room: Newsroom, request: UploadRequest, credential: str | None, draft_id: int
    ) -> UploadResult:
        return upload_ig.run(request, instagram_tokens.client(room, credential))

    def posts_since(self, room: Newsroom, credential: str, since: datetime) -> list[LivePost]:
        return instagram_tokens.client(room, credential).posts_since(since)

    def stories_since(self, room: Newsroom, credential: str, since: datetime) -> list[LivePost]:
        return instagram_tokens.client(room, credential).stories_since(since)

    def results(self, room: Newsroom, credential: str, post: OwnPost) -> Counted | None:
        return instagram_results.count(instagram_tokens.client(room, credential), post)

    def results_permission(self, room: Newsroom) -> Message:
        return msg(
            "Instagram does not let Warta read the results of your posts. That takes the"
            " permission {scope}. Add it to your Meta app, make a new token, and put that in"
            " place of the old one. Publishing is not affected.",
            scope="instagram_manage_insights + pages_read_engagement"
            if is_facebook(instagram_tokens.host(room))
            else "instagram_business_manage_insights",
        )

    def downloader(self, room: Newsroom) -> str:
        return instagram_tokens.host(room)

    def open_token(self, room: Newsroom, account: Account) -> None:
        instagram_tokens.current_token(room, account)


def _renew_token(room: Newsroom) -> None:
    instagram = instagram_tokens.account(room)
    # Renewing a Facebook Login token takes the app's secret, which Warta does not ask for.
    if instagram is None or is_facebook(instagram.api_url):
        return
    origin, known = instagram.tokens.origin, records.record(room, Platform.INSTAGRAM)
    if known and not is_renewal_due(known, room.now()):
        return
    with room.db.write() as session:
        account = locked(session, Platform.INSTAGRAM, origin, room.now())
        if account is None or not is_renewal_due(account, room.now()):
            return
        account.renewal_tried_at, issued_at = room.now(), account.issued_at
    outcome: tuple[str, int] | WartaError
    try:
        outcome = renew(
            instagram.api_url, instagram.tokens.token(), room.environment.platform_timeout_seconds
        )
    except WartaError as error:
        outcome = error
    with room.db.write() as session:
        now = room.now()
        account = locked(session, Platform.INSTAGRAM, origin, now)
        if account is None or account.issued_at != issued_at:  # an owner has replaced it
            return
        if isinstance(outcome, TokenEnded):
            account.refused_at = now
        elif isinstance(outcome, WartaError):
            account.renewal_error = outcome.message
        else:
            account.access_token = room.vault.seal_again(outcome[0])
            account.issued_at, account.expires_at = now, now + timedelta(seconds=outcome[1])
            account.renewal_error = None


def _read_quota_hourly(room: Newsroom) -> None:
    """For Health. It also finds a revoked token before a scheduled post does."""
    account, now = records.record(room, Platform.INSTAGRAM), room.now()
    if account is None or account.refused_at or now - account.issued_at < HOUR:
        return
    hour = int(now.timestamp() // HOUR.total_seconds())
    with room.db.write() as session:
        if key_values.get(session, "instagram_quota_hour") == hour:
            return
        key_values.put(session, "instagram_quota_hour", hour)
    _read_quota(room)


def _read_quota(room: Newsroom) -> Quota:
    """Asks Instagram, and remembers the answer for Health."""
    quota, now = instagram_tokens.client(room).quota(), room.now()
    records.note(
        room, Platform.INSTAGRAM, quota_used=quota.used, quota_total=quota.total, quota_read_at=now
    )
    return quota
