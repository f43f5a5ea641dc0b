"""Keeps tokens alive with nobody watching, and warns while it cannot."""

from contextlib import suppress

from core.contracts.base import Platform
from core.messages import WartaError
from pipeline.accounts import account_status
from pipeline.newsroom import Newsroom
from pipeline.notices import LASTING, notify
from pipeline.platforms import records
from pipeline.platforms.table import EFFECTS


def renew_tokens(room: Newsroom) -> None:
    for platform, effects in EFFECTS.items():
        with suppress(WartaError):  # what matters of a failure is on the account's row
            effects.renew(room)
        _tell_editors(room, platform)


def _tell_editors(room: Newsroom, platform: Platform) -> None:
    account, now = records.record(room, platform), room.now()
    if account is None:
        return
    if account.refused_at:
        occasion = f"refused:{account.issued_at.isoformat()}"
        message = account_status.refusal(account)
    elif not EFFECTS[platform].token_lapses:  # its next post tries again, and says so if it fails
        return
    elif expired := account_status.expired(room, account):
        occasion, message = f"expired:{account.issued_at.isoformat()}", expired
    elif caution := account_status.warning(room, account):
        occasion, message = f"warning:{now.astimezone(room.preferences().zone).date()}", caution
    else:
        return
    with room.db.write() as session:
        notify(room, session, f"{LASTING}{platform}:{occasion}", message, link="/settings")
