import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta
from urllib.parse import parse_qsl, urlsplit

import httpx
import pytest
from sqlalchemy.exc import OperationalError

from connectors.platforms.tokens import TokenUnavailable
from connectors.platforms.x_login import Grant
from core.contracts.base import Platform
from core.messages import WartaError
from pipeline.accounts import account_status, renewals
from pipeline.desk import connecting
from pipeline.platforms import records, x_tokens
from pipeline.store import key_values
from tests.standins.x import problem
from tests.support.rooms import on_both_databases, wait_for
from tests.support.shared import ROOT

WORKER = """
import sys
from concurrent.futures import ThreadPoolExecutor
from core.settings import Connections, Environment
from pipeline.newsroom import Newsroom
from pipeline.platforms import x_tokens

room = Newsroom(Environment(), Connections()).migrated()
print("ready", flush=True)
sys.stdin.readline()
with ThreadPoolExecutor(3) as pool:
    print(*set(pool.map(lambda _: x_tokens.provider(room).token(), range(3))))
"""


@pytest.fixture
def room(make_room, x):
    return make_room(x_api_url=x.url, x_authorize_url=x.authorize_url, x_client_id="app")


def sign_in(room, x, expires_in=7200):
    pair = x.issue_tokens()
    grant = Grant(pair["access_token"], pair["refresh_token"], expires_in)
    x_tokens.store(room, grant, user_id=x.user_id, username=x.username)
    return grant.access_token


def agree(room):
    """What X hands the callback."""
    back = httpx.get(connecting.x_login_url(room, "editor"), trust_env=False).headers["Location"]
    assert back.startswith("http://127.0.0.1:8501/oauth/x/callback?")
    return dict(parse_qsl(urlsplit(back).query))


def held_grant(x):
    """X answers the next token request only once the returned event is set."""
    release, serve = threading.Event(), x.token_grant

    def slow(request):
        x.token_grant = serve
        release.wait(60)
        return serve(request)

    x.token_grant = slow
    return release


@on_both_databases
def test_an_owner_connects_by_pkce_and_the_answer_works_once(room, x):
    answer = agree(room)
    connecting.finish_x_login(room, answer["state"], answer["code"])
    assert connecting.x_login_error(room, answer["state"]) is None
    connecting.finish_x_login(room, answer["state"], answer["code"])

    assert "used already" in str(connecting.x_login_error(room, answer["state"]))
    assert x.calls["token_grant"] == 1
    assert x_tokens.provider(room).token() in x.access_tokens
    assert room.preferences().x_handle == x.username
    stored = vars(records.record(room, Platform.X))
    assert not any(secret in str(stored) for secret in x.issued)


def test_a_client_secret_goes_as_basic_auth(make_room, x):
    room = make_room(
        x_api_url=x.url, x_authorize_url=x.authorize_url, x_client_id="app", x_client_secret="s"
    )
    answer = agree(room)
    connecting.finish_x_login(room, answer["state"], answer["code"])
    [request] = [each for each in x.requests if each.path == "/2/oauth2/token"]
    assert request.headers["Authorization"] == "Basic YXBwOnM="


@on_both_databases
def test_a_refused_stale_or_unknown_sign_in_leaves_the_account_alone(room, x, clock):
    token = sign_in(room, x)
    denied = agree(room)["state"]
    connecting.finish_x_login(room, denied, None)
    assert "not granted" in str(connecting.x_login_error(room, denied))
    late = agree(room)
    clock.advance(minutes=61)
    for state in (late["state"], "unknown", "nul\0"):
        connecting.finish_x_login(room, state, late["code"])
        assert "Connect X again" in str(connecting.x_login_error(room, state))
    assert x_tokens.provider(room).token() == token


@on_both_databases
def test_two_processes_refresh_once_and_hold_no_database_lock_meanwhile(room, x, database_url):
    stale = sign_in(room, x, expires_in=0)
    release = held_grant(x)
    environment = {
        "PYTHONPATH": str(ROOT),
        "WARTA_HOME": str(room.home),
        "WARTA_DATABASE_URL": database_url or "",
        "WARTA_X_API_URL": x.url,
        "WARTA_X_CLIENT_ID": "app",
    }
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True, "env": environment}
    with (
        subprocess.Popen([sys.executable, "-c", WORKER], **pipes) as one,
        subprocess.Popen([sys.executable, "-c", WORKER], **pipes) as two,
    ):
        try:
            assert [worker.stdout.readline() for worker in (one, two)] == ["ready\n"] * 2
            for worker in (one, two):
                worker.stdin.close()
            wait_for(lambda: x.calls["token_grant"])
            with room.db.write() as session:
                key_values.put(session, "written during the call", True)
            assert x.refreshes == 0
            release.wait(0.5)  # a second refresh, were there one, would arrive now
        finally:
            release.set()
        used = {word for worker in (one, two) for word in worker.stdout.read().split()}

    assert x.calls["token_grant"] == 1
    assert used == {x_tokens.provider(room).token()} != {stale}
    assert x_tokens.provider(room).refresh(used.pop()) in x.access_tokens


def test_a_token_is_refreshed_shortly_before_it_expires(room, x, clock):
    first, tokens = sign_in(room, x), x_tokens.provider(room)
    assert tokens.token() == first
    clock.advance(minutes=117)
    x.fail("token_grant", problem(503))
    assert tokens.token() == first
    assert tokens.token() != first


@pytest.mark.parametrize("status", [429, 503])
def test_a_passing_fault_spends_nothing_and_blocks_nothing(room, x, status):
    first, tokens = sign_in(room, x), x_tokens.provider(room)
    x.fail("token_grant", problem(status))
    with pytest.raises(TokenUnavailable):
        tokens.refresh(first)
    assert account_status.problem(room, Platform.X) is None
    assert tokens.refresh(first) in x.access_tokens


def test_the_new_token_is_saved_though_the_database_is_briefly_away(room, x, monkeypatch):
    first, write = sign_in(room, x), room.db.write
    failures = [OperationalError("", None, Exception())] * 2

    def flaky():
        if x.refreshes and failures:
            raise failures.pop()
        return write()

    monkeypatch.setattr(room.db, "write", flaky)
    assert x_tokens.provider(room).refresh(first) == x_tokens.provider(room).token() != first
    assert not failures


def test_a_dead_workers_lease_runs_out(room, x, clock):
    first = sign_in(room, x)
    records.note(room, Platform.X, refreshing_until=clock() + timedelta(minutes=1))
    with ThreadPoolExecutor(1) as pool:
        waiting = pool.submit(x_tokens.provider(room).refresh, first)
        clock.advance(minutes=2)
        assert waiting.result() != first


def test_a_refresh_does_not_undo_a_new_sign_in(room, x):
    first, release = sign_in(room, x), held_grant(x)
    with ThreadPoolExecutor(1) as pool:
        refreshing = pool.submit(x_tokens.provider(room).refresh, first)
        wait_for(lambda: x.calls["token_grant"])
        newer = sign_in(room, x)
        release.set()
        assert refreshing.result() == x_tokens.provider(room).token() == newer


def test_a_revoked_sign_in_blocks_until_it_is_made_again(room, x):
    first = sign_in(room, x)
    x.refresh_tokens.clear()
    x.expire_tokens()
    with pytest.raises(WartaError, match="Connect X again"):
        x_tokens.provider(room).refresh(first)
    [result] = connecting.check_connection(room, "editor", Platform.X)

    assert not result.passed
    assert "Connect X again" in str(account_status.problem(room, Platform.X))
    sign_in(room, x)
    assert account_status.problem(room, Platform.X) is None


def test_a_refused_token_in_the_environment_blocks_until_a_test_passes(make_room, x):
    room = make_room(**x.settings)
    with pytest.raises(WartaError, match="WARTA_X_ACCESS_TOKEN"):
        x_tokens.provider(room).refresh(x.token)
    assert account_status.problem(room, Platform.X)
    assert account_status.problem(make_room(x_access_token="another"), Platform.X) is None

    assert connecting.check_connection(room, "editor", Platform.X)[0].passed
    assert account_status.problem(room, Platform.X) is None
    assert not x.posts


def test_another_key_is_a_blocker_and_not_the_outbox(room, x, make_room):
    sign_in(room, x)
    moved = make_room(secret_key="not the one in secret.key")
    assert x_tokens.provider(moved) is not None
    assert "another key" in str(account_status.problem(moved, Platform.X))


def test_an_idle_sign_in_is_kept_alive(room, x, clock):
    sign_in(room, x)
    renewals.renew_tokens(room)
    assert x.refreshes == 0
    clock.advance(days=8)
    renewals.renew_tokens(room)
    renewals.renew_tokens(room)
    assert x.refreshes == 1


def test_the_test_finds_premium_switched_on_for_an_account_without_it(make_room, x):
    room = make_room(**x.settings)
    with room.db.write() as session:
        key_values.put(session, "preferences", {"x_premium": True})
    records.note(room, Platform.X, refused_at=room.now())
    [result] = connecting.check_connection(room, "editor", Platform.X)
    assert account_status.problem(room, Platform.X) is None  # the token itself works
    assert not result.passed
    assert "no Premium" in str(result.message)
