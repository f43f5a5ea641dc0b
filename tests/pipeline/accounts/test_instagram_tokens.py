from datetime import timedelta

import pytest
from sqlalchemy import select
from streamlit.testing.v1 import AppTest

from core.contracts.base import Platform
from core.messages import WartaError
from pipeline import newsroom
from pipeline.accounts import account_status
from pipeline.accounts.renewals import renew_tokens
from pipeline.desk import connecting
from pipeline.platforms import card_server, instagram_tokens, records
from pipeline.store.notice_log import Notice
from tests.standins.instagram import graph_error
from tests.support.rooms import on_both_databases


@pytest.fixture
def room(make_room, instagram):
    return make_room(instagram_api_url=instagram.url)


def connect(room, instagram, **changes):
    entered = {"token": instagram.token, "user_id": "", "host": instagram.url} | changes
    connecting.connect_instagram(room, "editor", **entered)


def state(room):
    return next(each for each in connecting.connections(room) if each.name == "instagram")


def told(room):
    with room.db.read() as session:
        return [str(notice.message) for notice in session.scalars(select(Notice))]


@pytest.mark.parametrize("facebook", [False, True])
def test_a_pasted_token_finds_its_account(room, instagram, facebook):
    instagram.facebook_login = facebook
    connect(room, instagram, token=f' "{instagram.token}"\n')
    account = instagram_tokens.account(room)
    assert (account.user_id, account.tokens.token()) == (instagram.user_id, instagram.token)
    assert instagram.token not in str(vars(records.record(room, Platform.INSTAGRAM)))


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"token": ""}, "Paste the access token"),
        ({"token": "half-a-token"}, "refused this token"),
        ({"token": "two words"}, "space"),
        ({"user_id": "@warta"}, "long number"),
        ({"user_id": "123"}, "does not exist"),
    ],
)
def test_bad_input_keeps_the_working_account(room, instagram, changes, cause):
    connect(room, instagram)
    with pytest.raises(WartaError, match=cause) as error:
        connect(room, instagram, **changes)
    assert "half-a-token" not in str(error.value)
    assert instagram_tokens.account(room).tokens.token() == instagram.token
    assert account_status.problem(room, Platform.INSTAGRAM) is None


def test_the_test_reads_the_quota_and_the_image_and_posts_nothing(room, instagram):
    connect(room, instagram)
    with card_server.serving(room):
        results = connecting.check_connection(room, "editor", Platform.INSTAGRAM)
    assert [result.passed for result in results] == [True, True]
    assert {request.method for request in instagram.requests} == {"GET"}
    calls = len(instagram.requests)
    assert (state(room).state, state(room).quota) == ("ok", (0, instagram.quota_total))
    assert len(instagram.requests) == calls


@on_both_databases
def test_a_renewal_that_fails_on_day_50_is_tried_daily_with_a_warning(room, instagram, clock):
    connect(room, instagram)
    renew_tokens(room)
    assert instagram.calls["refresh"] == 0
    instagram.fail("refresh", graph_error(100, message=f"No: {instagram.token}"), times=2)
    clock.advance(days=50)
    for day in (1, 2):
        renew_tokens(room)
        renew_tokens(room)
        assert instagram.calls["refresh"] == len(told(room)) == day
        assert state(room).state == "warning"
        assert account_status.problem(room, Platform.INSTAGRAM) is None
        clock.advance(days=1)
    assert "could not be renewed" in told(room)[0]
    assert instagram.token not in told(room)[0]

    renew_tokens(room)
    assert instagram_tokens.account(room).tokens.token() == instagram.issued[-1]
    assert state(room).state == "ok"
    assert state(room).expires_at - clock() > timedelta(days=59)


def test_a_token_in_the_environment_is_renewed_until_it_is_replaced(make_room, instagram, clock):
    room = make_room(**instagram.settings)
    renew_tokens(room)
    assert not instagram.requests
    clock.advance(days=1, minutes=1)
    renew_tokens(room)
    tokens = instagram_tokens.account(room).tokens
    assert tokens.token() == tokens.refresh(instagram.token) == instagram.issued[1]

    replaced = make_room(**instagram.settings | {"instagram_access_token": "new"})
    assert instagram_tokens.account(replaced).tokens.token() == "new"


def test_a_token_that_cannot_be_renewed_warns_and_then_blocks(room, instagram, clock, monkeypatch):
    monkeypatch.setattr("pipeline.platforms.instagram.is_facebook", lambda host: True)
    expires = (clock() + timedelta(days=30)).date()
    connect(room, instagram, expires=expires)
    clock.advance(days=20)
    renew_tokens(room)
    assert state(room).state == "warning"
    assert f"expires on {expires}" in told(room)[0]
    clock.advance(days=11)
    renew_tokens(room)
    assert "has expired" in str(account_status.problem(room, Platform.INSTAGRAM))
    assert "has expired" in told(room)[-1]
    assert instagram.calls["refresh"] == 0


def test_a_revoked_token_blocks_and_is_told_once(room, instagram, clock):
    connect(room, instagram)
    instagram.expire_tokens()
    for _ in range(2):
        clock.advance(days=2)
        renew_tokens(room)
    assert state(room).state == "broken"
    assert told(room) == ["Instagram refused the token. Paste a new one in Settings."]


def test_the_quota_is_read_once_an_hour(room, instagram, clock):
    connect(room, instagram)
    instagram.store("Posted from the app")
    clock.set((clock() + timedelta(hours=2)).replace(minute=0))
    renew_tokens(room)
    renew_tokens(room)
    assert instagram.calls["quota"] == 1
    assert state(room).quota == (1, instagram.quota_total)


def test_a_token_without_an_account_id_is_a_blocker(make_room, instagram):
    room = make_room(instagram_access_token="token", instagram_api_url=instagram.url)
    assert "WARTA_INSTAGRAM_USER_ID" in str(account_status.problem(room, Platform.INSTAGRAM))


def test_disconnecting_returns_to_the_outbox(room, instagram):
    connect(room, instagram)
    tokens = instagram_tokens.account(room).tokens
    connecting.disconnect(room, "editor", Platform.INSTAGRAM)
    assert instagram_tokens.account(room) is None
    with pytest.raises(WartaError, match="has just been changed"):
        tokens.token()


def test_the_test_button_states_the_quota_once(room, instagram, monkeypatch):
    connect(room, instagram)
    instagram.quota_total = 87
    monkeypatch.setattr(newsroom, "_serving", room)
    script = "from pages import kit, settings; kit.times.read_zone(); settings.render()"
    page = AppTest.from_string(script, default_timeout=120).run()
    with card_server.serving(room):
        page.button(key="test-instagram").click().run()
    assert sum(each.proto.body.count("0 of 87") for each in page.get("html")) == 1
