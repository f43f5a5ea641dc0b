"""Keeps tokens alive with nobody watching, and warns while it cannot."""

from contextlib import suppress
from datetime import datetime, timedelta

from connectors.platforms.instagram_login import TokenEnded, is_facebook, renew
from core.contracts.base import Platform
from core.messages import WartaError
from pipeline.accounts import probes
from pipeline.accounts import status as accounts
from pipeline.accounts.x_account import StoredTokens
from pipeline.newsroom import Newsroom
from pipeline.notices import LASTING, notify
from pipeline.store import key_values
from pipeline.store.accounts import FROM_PAGE, Account, locked

HOUR = timedelta(hours=1)
DAY = timedelta(days=1)
RENEW_AFTER = timedelta(days=7)  # early, so that a laptop may stay shut for weeks


def renew_tokens(room: Newsroom) -> None:
    for job in (_exercise_x, _renew_instagram, _read_quota):
        with suppress(WartaError):  # what matters of a failure is on the account's row
            job(room)
    for platform in Platform:
        _tell_editors(room, platform)


def _exercise_x(room: Newsroom) -> None:
    """An unused refresh token lapses after about six months."""
    account = accounts.record(room, Platform.X)
    if account and account.origin == FROM_PAGE and _due(account, room.now()):
        StoredTokens(room).token()


def _renew_instagram(room: Newsroom) -> None:
    instagram = accounts.instagram_account(room)
    # Renewing a Facebook Login token takes the app's secret, which Warta does not ask for.
    if instagram is None or is_facebook(instagram.api_url):
        return
    origin, known = instagram.tokens.origin, accounts.record(room, Platform.INSTAGRAM)
    if known and not _due(known, room.now()):
        return
    with room.db.write() as session:
        account = locked(session, Platform.INSTAGRAM, origin, room.now())
        if account is None or not _due(account, room.now()):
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


def _read_quota(room: Newsroom) -> None:
    """For Health. It also finds a revoked token before a scheduled post does."""
    account, now = accounts.record(room, Platform.INSTAGRAM), room.now()
    if account is None or account.refused_at or now - account.issued_at < HOUR:
        return
    hour = int(now.timestamp() // HOUR.total_seconds())
    with room.db.write() as session:
        if key_values.get(session, "instagram_quota_hour") == hour:
            return
        key_values.put(session, "instagram_quota_hour", hour)
    probes.read_quota(room)


def _due(account: Account, now: datetime) -> bool:
    if account.refused_at or (account.renewal_tried_at and now - account.renewal_tried_at < DAY):
        return False
    # A pasted token is of unknown age. Instagram renews it from a day old, and says when it ends.
    unsure = account.expires_at is None or account.renewal_tried_at is None
    return now - account.issued_at >= (DAY if unsure else RENEW_AFTER)


def _tell_editors(room: Newsroom, platform: Platform) -> None:
    account, now = accounts.record(room, platform), room.now()
    if account is None:
        return
    if account.refused_at:
        occasion, message = f"refused:{account.issued_at.isoformat()}", accounts.refusal(account)
    elif platform is Platform.X:  # its next post tries again, and says so if it fails
        return
    elif account.expires_at and account.expires_at <= now:
        occasion, message = f"expired:{account.issued_at.isoformat()}", accounts.EXPIRED
    elif caution := accounts.warning(room, account):
        occasion, message = f"warning:{now.astimezone(room.preferences().zone).date()}", caution
    else:
        return
    with room.db.write() as session:
        notify(room, session, f"{LASTING}{platform}:{occasion}", message, link="/settings")
