"""Connecting, testing and disconnecting X, Instagram and the notices."""

import secrets
from datetime import date, datetime, time, timedelta

from connectors.platforms import x_login
from connectors.platforms.instagram_login import HOSTS, is_facebook
from connectors.platforms.tokens import LoneToken
from core.contracts.base import Platform
from core.messages import Message, WartaError, msg
from core.text.typed_values import read_key
from pipeline import notices
from pipeline.accounts import probes
from pipeline.accounts.probes import Result
from pipeline.desk import settings
from pipeline.desk.settings_fields import tidy
from pipeline.monitoring.connections import Connection, connections
from pipeline.newsroom import Newsroom
from pipeline.platforms import card_server, instagram_tokens, records, x_tokens
from pipeline.publishing import switching
from pipeline.store import accounts, identities
from pipeline.store.accounts import FROM_PAGE, Account, XLogin
from pipeline.store.database import lock

__all__ = ["Connection", "Result", "connections", "is_facebook"]

X_CALLBACK_PATH = "/oauth/x/callback"
LOGIN_LIFE = timedelta(hours=1)
INSTAGRAM_LIFE = timedelta(days=60)
_LOGIN_USED = msg("That sign-in at X has been used already, so nothing has changed.")
_LOGIN_LAPSED = msg("The sign-in at X was not finished in time. Connect X again.")


def x_callback_url(room: Newsroom) -> str:
    return room.environment.desk_url.rstrip("/") + X_CALLBACK_PATH


def x_login_url(room: Newsroom, by: str) -> str | None:
    """Where the owner agrees at X. None until the X app's client ID is known."""
    settings.require_owner(room, by)
    app, now, callback = room.connections(), room.now(), x_callback_url(room)
    if not app.x_client_id:
        return None
    with room.db.write() as session:
        accounts.drop_logins(session, now - LOGIN_LIFE)
        login = accounts.open_login(session, by, callback, since=now - LOGIN_LIFE / 2)
        if login and not room.vault.opens(login.verifier or ""):
            session.delete(login)
            login = None
        if login is None:
            login = XLogin(
                state=secrets.token_urlsafe(32),
                verifier=room.vault.seal(secrets.token_urlsafe(64)),
                redirect_uri=callback,
                started_by=by,
                started_at=now,
            )
            session.add(login)
    return x_login.authorize_url(app, callback, login.state, room.vault.open(login.verifier or ""))


def finish_x_login(room: Newsroom, state: str, code: str | None) -> None:
    """Called when X sends the browser back. `x_login_error` tells how it went."""
    with room.db.write() as session:
        lock(session, "x-login")
        login = accounts.login(session, state)
        if login is None:
            return
        if login.verifier is None:
            login.error = _LOGIN_USED
            return
        verifier, login.verifier, login.error = login.verifier, None, _LOGIN_LAPSED
    error = None
    try:
        settings.require_owner(room, login.started_by)
        if room.now() - login.started_at > LOGIN_LIFE:
            raise WartaError(_LOGIN_LAPSED)
        if code is None:
            raise WartaError(msg("Access was not granted on X, so nothing has changed."))
        grant = x_login.redeem(
            room.connections(), code, login.redirect_uri, room.vault.open(verifier)
        )
    except x_login.SignInEnded:
        error = _LOGIN_LAPSED
    except WartaError as failure:
        error = failure.message
    else:
        x_tokens.store(room, grant, user_id=None, username=None)
        probes.account(room, Platform.X)  # an app with no credit yet is connected all the same
        _after_connecting(room, Platform.X)
    with room.db.write() as session:
        if login := accounts.login(session, state):
            login.error = error


def x_login_error(room: Newsroom, state: str) -> Message | None:
    """Success is told once: the account may be another by the time that an address is reopened."""
    with room.db.write() as session:
        login = accounts.login(session, state)
        if login is None or login.verifier:
            return _LOGIN_LAPSED
        error, login.error = login.error, login.error or _LOGIN_USED
    return error


def card_port_address(room: Newsroom) -> str:
    given = room.environment
    return card_server.address(room) or f"http://{given.card_host}:{given.card_port}"


def instagram_hosts(room: Newsroom) -> tuple[str, ...]:
    given = room.environment
    return (given.instagram_api_url,) if "instagram_api_url" in given.model_fields_set else HOSTS


def connect_instagram(
    room: Newsroom, by: str, token: str, user_id: str, host: str, expires: date | None = None
) -> None:
    """Keeps the token only once Instagram has accepted it. An empty `user_id` is looked up."""
    settings.require_owner(room, by)
    token = read_key(tidy(token))
    user_id = tidy(user_id) or room.environment.instagram_user_id or ""
    if room.environment.instagram_access_token:
        raise WartaError(msg("This is set in the environment. Change it there."))
    if not token:
        raise WartaError(msg("Paste the access token."))
    if user_id and not (user_id.isascii() and user_id.isdigit()):
        raise WartaError(
            msg("The account ID is a long number, not the handle. Leave it empty to look it up.")
        )
    if host not in instagram_hosts(room):
        raise WartaError(msg("Choose one of the listed hosts."))
    expiry = expires and datetime.combine(expires, time(), room.preferences().zone)
    if expiry and expiry <= room.now():
        raise WartaError(msg("That expiry date has passed. Generate a new token."))
    refused = msg("Instagram refused this token. Check that it is whole, and made for this host.")
    pasted = LoneToken(token, refused)
    user_id = user_id or instagram_tokens.client_at(room, host, "", pasted).find_account()
    username = instagram_tokens.client_at(room, host, user_id, pasted).username()
    now = room.now()
    account = Account(
        platform=Platform.INSTAGRAM,
        origin=FROM_PAGE,
        access_token=room.vault.seal(token),
        user_id=user_id,
        username=username,
        api_url=host,
        issued_at=now,
        expires_at=expiry or (None if is_facebook(host) else now + INSTAGRAM_LIFE),
    )
    with room.db.write() as session:
        accounts.forget(session, Platform.INSTAGRAM)
        session.add(account)
    _after_connecting(room, Platform.INSTAGRAM)


def disconnect(room: Newsroom, by: str, platform: Platform) -> None:
    """Later approvals go to the outbox. Earlier ones wait for their account."""
    settings.require_owner(room, by)
    with room.db.write() as session:
        accounts.forget(session, platform)
    switching.follow(room, platform)


def check_connection(room: Newsroom, by: str, platform: Platform) -> list[Result]:
    """Reads the account, and for Instagram downloads a test card. It posts nothing."""
    settings.require_owner(room, by)
    results = probes.account(room, platform)
    _after_connecting(room, platform)  # the platform may only now have named the account
    return results


def check_notices(room: Newsroom, by: str) -> list[Result]:
    """Sends a test notice to each destination."""
    settings.require_owner(room, by)
    if not notices.destinations(room):
        raise WartaError(msg("Save a notice address first."))
    return probes.destinations(room)


def _after_connecting(room: Newsroom, platform: Platform) -> None:
    account = records.connected(room, platform)
    if account and account.username:
        with room.db.write() as session:
            identities.keep(session, account)
            known = identities.usernames(session, platform)
        settings.adopt_handle(room, f"{platform}_handle", account.username, known)
    switching.follow(room, platform)
