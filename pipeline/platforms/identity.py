"""Who each platform's token posts as. An account is its user id, whichever token opens it."""

from sqlalchemy.orm import Session

from connectors.platforms.tokens import TokenUnavailable
from core.contracts.base import Platform
from core.messages import Message, msg
from pipeline.newsroom import Newsroom
from pipeline.store import accounts, identities
from pipeline.store.accounts import FROM_PAGE, Account
from pipeline.store.identities import Identity


def current(room: Newsroom, session: Session, platform: Platform) -> Identity | None:
    """None where this process has no token for the platform."""
    if given := identities.in_environment(room.environment, platform):
        return identities.find(session, platform, given.credential) or given
    account = accounts.find(session, platform, FROM_PAGE)
    if account is None:
        return None
    return Identity(
        platform=platform,
        credential=account.credential,
        user_id=account.user_id,
        username=account.username,
    )


def require_unchanged(platform: Platform, account: Account | None, credential: str | None) -> None:
    """For the very row that a token is read from, so that no switch can come between the two."""
    if credential and (account is None or account.credential != credential):
        raise TokenUnavailable(
            msg("The connection to {platform} has just been changed.", platform=platform.label)
        )


def missing(room: Newsroom, session: Session, platform: Platform) -> Message | None:
    """Set where the desk posts with a token from the environment, and this process lacks it."""
    if current(room, session, platform) or not identities.any_expected(session, platform):
        return None
    return msg(
        "This desk posts to {platform}, but Warta was started without {variable}. Start it in the"
        " folder that holds your .env. To use the outbox instead, press Disconnect in Settings or"
        " add --outbox to warta approve.",
        platform=platform.label,
        variable=f"WARTA_{platform.upper()}_ACCESS_TOKEN",
    )


def name_of(identity: Identity | None) -> str | Message:
    if identity and identity.username:
        return f"@{identity.username}"
    if identity and identity.user_id:
        return msg("account {id}", id=identity.user_id)
    return msg("an account whose name is not known")
