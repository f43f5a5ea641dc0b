"""The state of each outside connection, from what is stored. Nothing here uses the network."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime
from functools import partial
from typing import Literal

from connectors import notices as chat
from core.contracts.base import Platform
from core.contracts.models import AGENTS
from core.messages import Message, WartaError, msg
from core.text.credentials import without_password
from pipeline import notices
from pipeline.accounts import card_hosting, card_server
from pipeline.accounts import status as accounts
from pipeline.newsroom import Newsroom
from pipeline.spending import metered_writer
from pipeline.store import notices as notice_store
from pipeline.store.accounts import FROM_PAGE
from pipeline.store.vault import require_readable

State = Literal["off", "ok", "warning", "broken"]


@dataclass(frozen=True)
class Connection:
    name: str  # writer, x, instagram, hosting or notices
    title: Message
    state: State
    detail: Message
    from_environment: bool = False
    expires_at: datetime | None = None  # X's is left out: it is renewed at each use
    tested_at: datetime | None = None
    quota: tuple[int, int] | None = None  # Instagram's posts in 24 hours: used, allowed
    quota_read_at: datetime | None = None


def connections(room: Newsroom) -> list[Connection]:
    return [
        _plain("writer", msg("Writer"), partial(_writer, room)),
        _account(room, Platform.X),
        _account(room, Platform.INSTAGRAM),
        _plain("hosting", msg("Card hosting"), partial(_hosting, room)),
        _plain("notices", msg("Notices"), partial(_notices, room)),
    ]


def _plain(name: str, title: Message, judge: Callable[[], tuple[State, Message]]) -> Connection:
    try:
        return Connection(name, title, *judge())
    except WartaError as error:
        return Connection(name, title, "broken", error.message)


def _account(room: Newsroom, platform: Platform) -> Connection:
    title = msg("X") if platform is Platform.X else msg("Instagram")
    if not accounts.is_set_up(room, platform):
        return Connection(platform, title, "off", msg("Approved posts go to the outbox."))
    account, given = accounts.record(room, platform), accounts.origin(room, platform) != FROM_PAGE
    state: State = "ok"
    detail = msg("Posts go to the account that the token belongs to.")
    if fault := accounts.problem(room, platform):
        state, detail = "broken", fault
    elif account and account.refused_at:
        state, detail = "warning", accounts.refusal(account)
    elif account and (caution := accounts.warning(room, account)):
        state, detail = "warning", caution
    elif account and account.username:
        detail = msg("Posts go to @{name}.", name=account.username)
    if account is None:
        return Connection(platform, title, state, detail, given)
    used, total = account.quota_used, account.quota_total
    return Connection(
        platform,
        title,
        state,
        detail,
        given,
        expires_at=account.expires_at if platform is Platform.INSTAGRAM else None,
        tested_at=account.tested_at,
        quota=None if used is None or total is None else (used, total),
        quota_read_at=account.quota_read_at,
    )


def _writer(room: Newsroom) -> tuple[State, Message]:
    settings, preferences = room.settings(), room.preferences()
    choices = {metered_writer.choice_for(agent, settings, preferences) for agent in AGENTS}
    for agent in AGENTS:
        metered_writer.writer_for(room, agent)  # raises where the chosen model is not connected
    if names := sorted(choice.partition(":")[2] for choice in choices - {"builtin"}):
        return "ok", msg("The agents use {models}.", models=", ".join(names))
    return "off", msg("The built-in writer uses the source's own sentences, untranslated.")


def _hosting(room: Newsroom) -> tuple[State, Message]:
    settings, instagram = room.settings(), accounts.instagram_account(room)
    bucket = card_hosting.uses_bucket(settings)
    if not (instagram or bucket or settings.public_url):
        return "off", card_server.problem(room) or msg("Only Instagram needs this.")
    if fault := card_hosting.problem(room, accounts.instagram_host(room)):
        return "broken" if instagram else "warning", fault
    if bucket:
        require_readable(settings.s3_access_key, settings.s3_secret_key)
        return "ok", msg("Cards go to the bucket {bucket}.", bucket=settings.s3_bucket or "")
    if fault := card_server.problem(room):
        return "warning", fault  # the public URL may lead to another machine
    if settings.public_url:
        return "ok", msg("Cards are served at {url}.", url=without_password(settings.public_url))
    return "ok", msg("Cards are served on the card port.")


def _notices(room: Newsroom) -> tuple[State, Message]:
    urls = notices.destinations(room)
    if not urls:
        return "off", msg("Nobody is told when a draft is ready or a post fails.")
    services = ", ".join(dict.fromkeys(map(chat.service_name, urls)))
    with room.db.read() as session:
        last = notice_store.last_tried(session)
    if last and last.error:
        return "warning", last.error
    return "ok", msg("Notices go to {services}.", services=services)
