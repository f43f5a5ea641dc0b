"""Which accounts are set up, and whether they can be used. Nothing here calls a platform.

A token in the environment comes before an account that was connected in Settings.
"""

from datetime import UTC, datetime, timedelta

from connectors.platforms.tokens import TokenProvider
from core.contracts.base import Platform
from core.messages import Message, WartaError, msg
from core.text.urls import host_of, is_loopback
from pipeline.accounts import card_hosting, identity, instagram, x_account
from pipeline.accounts.instagram import InstagramAccount, InstagramTokens
from pipeline.newsroom import Newsroom
from pipeline.store import accounts
from pipeline.store.accounts import FROM_PAGE, Account

WARN_BEFORE = timedelta(days=14)
EXPIRED = msg("Instagram's token has expired. Replace it with a new one.")
_STARTED = datetime.now(UTC)


def origin(room: Newsroom, platform: Platform) -> str:
    given = room.environment
    return accounts.origin_of(
        given.x_access_token if platform is Platform.X else given.instagram_access_token
    )


def record(room: Newsroom, platform: Platform) -> Account | None:
    with room.db.read() as session:
        return accounts.find(session, platform, origin(room, platform))


def is_set_up(room: Newsroom, platform: Platform) -> bool:
    """Also where the desk has a token in the environment that this process was not given."""
    return bool(connected(room, platform) or _missing(room, platform))


def connected(room: Newsroom, platform: Platform) -> identity.Identity | None:
    with room.db.read() as session:
        return identity.current(room, session, platform)


def time_scale(room: Newsroom, platform: Platform) -> float:
    """Only a stand-in on this machine is hurried. A real platform needs its quiet minutes."""
    given = room.environment
    if given.publishing_time_scale == 1:
        return 1
    hosts = {Platform.X: given.x_api_url, Platform.INSTAGRAM: given.instagram_api_url}
    account = record(room, platform)
    url = (account and account.api_url) or hosts[platform]
    return given.publishing_time_scale if is_loopback(host_of(url)) else 1


def x_tokens(room: Newsroom, credential: str | None = None) -> TokenProvider | None:
    """None only where X is not set up: a broken account raises when its token is asked for."""
    if room.environment.x_access_token:
        return x_account.FixedToken(room)
    return (
        x_account.StoredTokens(room, credential) if credential or record(room, Platform.X) else None
    )


def instagram_account(room: Newsroom, credential: str | None = None) -> InstagramAccount | None:
    """None only where Instagram is not set up."""
    given, source = room.environment, origin(room, Platform.INSTAGRAM)
    if source != FROM_PAGE:
        user_id, api_url = given.instagram_user_id, given.instagram_api_url
    else:
        account = record(room, Platform.INSTAGRAM)
        identity.require_unchanged(Platform.INSTAGRAM, account, credential)
        if account is None:
            return None
        user_id, api_url = account.user_id, account.api_url or given.instagram_api_url
        credential = account.credential
    if user_id is None:
        raise WartaError(
            msg("Instagram has a token but no account ID. Set WARTA_INSTAGRAM_USER_ID.")
        )
    return InstagramAccount(user_id, api_url, InstagramTokens(room, source, credential))


def instagram_host(room: Newsroom) -> str:
    account = instagram_account(room)
    return account.api_url if account else room.environment.instagram_api_url


def problem(room: Newsroom, platform: Platform) -> Message | None:
    """Why an account that is set up cannot publish."""
    try:
        if fault := _missing(room, platform) or token_problem(room, platform):
            return fault
        if platform is Platform.INSTAGRAM and (account := instagram_account(room)):
            return card_hosting.problem(room, account.api_url)
    except WartaError as error:
        return error.message
    return None


def token_problem(room: Newsroom, platform: Platform) -> Message | None:
    """Raises WrongKey."""
    account = record(room, platform)
    if account is None:
        return None
    # A token in the environment may have no page to clear it on, so a restart tries it again.
    if account.refused_at and (account.origin == FROM_PAGE or account.refused_at > _STARTED):
        return refusal(account)
    if platform is Platform.INSTAGRAM:
        instagram.current_token(room, account)
        if account.expires_at and account.expires_at <= room.now():
            return EXPIRED
    elif account.access_token:
        room.vault.open(account.access_token)
    return None


def warning(room: Newsroom, account: Account) -> Message | None:
    """What will stop an account that still works."""
    if account.renewal_error:
        return msg(
            "{platform}'s token could not be renewed; Warta will try again. {cause}",
            platform=account.platform.label,
            cause=account.renewal_error,
        )
    expiry = account.expires_at if account.platform is Platform.INSTAGRAM else None
    if expiry and expiry - room.now() < WARN_BEFORE:
        return msg(
            "Instagram's token expires on {date}. Replace it before then.",
            date=expiry.astimezone(room.preferences().zone).date().isoformat(),
        )
    return None


def refusal(account: Account) -> Message:
    explain = x_account.refusal if account.platform is Platform.X else instagram.refusal
    return explain(account.origin)


def _missing(room: Newsroom, platform: Platform) -> Message | None:
    with room.db.read() as session:
        return identity.missing(room, session, platform)


def note(room: Newsroom, platform: Platform, **columns: object) -> None:
    with room.db.write() as session:
        if account := accounts.locked(session, platform, origin(room, platform), room.now()):
            for name, value in columns.items():
                setattr(account, name, value)
