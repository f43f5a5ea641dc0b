"""Which accounts are set up, and whether they can be used. Nothing here calls a platform."""

from datetime import UTC, datetime, timedelta

from core.contracts.base import Platform
from core.messages import Message, WartaError, msg
from core.text.urls import host_of, is_loopback
from pipeline.newsroom import Newsroom
from pipeline.platforms import card_hosting
from pipeline.platforms.records import connected, missing, record
from pipeline.platforms.table import EFFECTS
from pipeline.store.accounts import FROM_PAGE, Account

WARN_BEFORE = timedelta(days=14)
_STARTED = datetime.now(UTC)


def is_set_up(room: Newsroom, platform: Platform) -> bool:
    """Also where the desk has a token in the environment that this process was not given."""
    return bool(connected(room, platform) or missing(room, platform))


def time_scale(room: Newsroom, platform: Platform) -> float:
    """Only a stand-in on this machine is hurried. A real platform needs its quiet minutes."""
    given = room.environment
    if given.publishing_time_scale == 1:
        return 1
    account = record(room, platform)
    url = (account and account.api_url) or getattr(given, f"{platform}_api_url")
    return given.publishing_time_scale if is_loopback(host_of(url)) else 1


def problem(room: Newsroom, platform: Platform) -> Message | None:
    """Why an account that is set up cannot publish."""
    try:
        if fault := missing(room, platform) or token_problem(room, platform):
            return fault
        host = EFFECTS[platform].downloader(room) if connected(room, platform) else None
        return card_hosting.problem(room, host) if host else None
    except WartaError as error:
        return error.message


def token_problem(room: Newsroom, platform: Platform) -> Message | None:
    """Raises WrongKey."""
    account = record(room, platform)
    if account is None:
        return None
    # A token in the environment may have no page to clear it on, so a restart tries it again.
    if account.refused_at and (account.origin == FROM_PAGE or account.refused_at > _STARTED):
        return refusal(account)
    EFFECTS[platform].open_token(room, account)
    return expired(room, account)


def expiry(account: Account) -> datetime | None:
    return account.expires_at if EFFECTS[account.platform].token_lapses else None


def expired(room: Newsroom, account: Account) -> Message | None:
    if (end := expiry(account)) and end <= room.now():
        name = account.platform.label
        return msg("{platform}'s token has expired. Replace it with a new one.", platform=name)
    return None


def warning(room: Newsroom, account: Account) -> Message | None:
    """What will stop an account that still works."""
    if account.renewal_error:
        return msg(
            "{platform}'s token could not be renewed; Warta will try again. {cause}",
            platform=account.platform.label,
            cause=account.renewal_error,
        )
    if (end := expiry(account)) and end - room.now() < WARN_BEFORE:
        return msg(
            "{platform}'s token expires on {date}. Replace it before then.",
            platform=account.platform.label,
            date=end.astimezone(room.preferences().zone).date().isoformat(),
        )
    return None


def refusal(account: Account) -> Message:
    return EFFECTS[account.platform].refusal(account.origin)
