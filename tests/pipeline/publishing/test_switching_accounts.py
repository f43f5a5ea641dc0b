"""A delivery belongs to the account that it was approved for."""

import sqlite3
from contextlib import closing
from datetime import timedelta

import pytest

from core.contracts.publishing import Action
from core.messages import WartaError
from core.settings import Environment
from pipeline.desk import approvals, connecting, corrections, delivery_actions, pause
from pipeline.publishing import switching
from pipeline.store import deliveries
from pipeline.store.vault import Vault
from tests.pipeline.accounts.test_x_tokens import agree
from tests.pipeline.publishing.conftest import IG, Desk, X
from tests.pipeline.publishing.test_restoring import restore
from tests.pipeline.store.test_formats import unpack
from tests.standins.instagram import graph_error
from tests.standins.x import problem
from tests.support.rooms import on_both_databases
from tests.support.seeding import CAPTION, FIRST, SECOND, SINGLE, THREAD, seed


@pytest.fixture
def room(make_room, x, ig, card_host):
    card_host.room = make_room(
        x_api_url=x.url,
        x_authorize_url=x.authorize_url,
        x_client_id="app",
        instagram_api_url=ig.url,
        public_url=card_host.url,
    )
    return card_host.room


@pytest.fixture
def connect(room, x, ig):
    """Connects both platforms in Settings: the "first" accounts to begin with, or the "other"."""
    pairs = {"first": (None, ig), "other": (x.add_account("lain"), ig.add_account("lain"))}

    def connect(which):
        x.signing_in, instagram = pairs[which]
        answer = agree(room)
        connecting.finish_x_login(room, answer["state"], answer["code"])
        connecting.connect_instagram(room, "editor", instagram.token, "", ig.url)

    connect("first")
    return connect


def in_an_hour(desk):
    return desk.clock() + timedelta(hours=1)


def an_hour_passes(desk):
    desk.clock.advance(hours=1, seconds=1)
    desk.work()


@on_both_databases
@pytest.mark.parametrize("disconnect_first", [False, True])
def test_a_scheduled_post_waits_for_its_own_account(desk, connect, x, ig, disconnect_first):
    draft = seed(desk.room)
    desk.approve(draft, when=in_an_hour(desk))
    for platform in (X, IG) if disconnect_first else ():
        connecting.disconnect(desk.room, "editor", platform)
    connect("other")
    for platform in (X, IG):
        held = desk.sent(draft, platform)
        assert held.state == "held"
        assert "belongs to @warta_test" in str(held.error)
        with pytest.raises(WartaError, match="belongs to @warta_test"):
            delivery_actions.send(desk.room, held.id, "Ana")
    an_hour_passes(desk)
    assert x.posts == ig.posts == []
    connect("first")
    desk.work()
    assert (x.texts_of(x), ig.texts_of(ig)) == (x.texts, ig.texts) == ([SINGLE], [CAPTION])


def test_a_doubt_is_settled_by_its_own_account_alone(desk, connect, x, ig):
    x.fail("post", problem(504), stored=True)
    ig.fail("publish", graph_error(2, status=500))
    draft = seed(desk.room)
    desk.approve(draft)
    desk.work(until=lambda: x.calls["post"] and ig.calls["publish"])
    connect("other")
    desk.clock.advance(minutes=15)
    desk.work()
    for unsure in (desk.sent(draft, X), desk.sent(draft, IG)):
        assert (unsure.state, unsure.needs_person) == ("unknown", True)
        assert unsure.actions == {Action.MARK_LIVE, Action.CANCEL}
    assert (x.calls["timeline"], ig.calls["media_list"]) == (0, 0)
    connect("first")
    desk.work()
    assert (x.texts_of(x), ig.texts_of(ig)) == (x.texts, ig.texts) == ([SINGLE], [CAPTION])
    assert desk.draft(draft).state == "published"


def test_a_doubt_given_up_is_recalled_before_the_post_goes_to_the_new_account(desk, connect, x):
    x.fail("post", problem(504), stored=True)
    draft = seed(desk.room)
    desk.approve(draft, X)
    desk.work(until=lambda: x.posts)
    connect("other")
    delivery_actions.cancel(desk.room, desk.sent(draft).id, "Ana")
    desk.approve(draft, X)
    desk.work()
    assert "Look at @warta_test" in str(desk.sent(draft).error)
    assert (desk.sent(draft).state, x.texts) == ("held", [SINGLE])


def test_half_a_thread_is_finished_where_it_began(desk, connect, x):
    draft = seed(desk.room, THREAD)
    desk.approve(draft, X)
    desk.work(until=lambda: x.posts)
    connect("other")
    with pytest.raises(WartaError, match="belongs to @warta_test"):
        desk.approve(draft, X)
    desk.work()
    assert x.texts == [FIRST]
    connect("first")
    desk.work()
    assert x.texts_of(x) == [FIRST, SECOND]


def test_approving_again_moves_it_to_the_new_account_with_uploads_of_its_own(desk, connect, x, ig):
    x.fail("post", problem(403))
    ig.fail("publish", graph_error(100))
    draft = desk.publish()
    connect("other")
    delivery_actions.send(desk.room, desk.sent(draft).id, "Ana")
    desk.work()
    assert (desk.sent(draft).state, x.posts) == ("held", [])
    assert {plan.account_name for plan in approvals.plan(desk.room, draft).values()} == {"@lain"}
    desk.approve(draft)
    desk.work()
    assert (x.texts, ig.texts) == ([SINGLE], [CAPTION])
    assert x.texts_of(x) == ig.texts_of(ig) == []


def test_a_correction_and_a_takedown_wait_too(desk, connect, x):
    corrected, withdrawn = desk.publish(X), desk.publish(X, x=f"Lain: {SINGLE}")
    connect("other")
    corrections.correct(desk.room, corrected, "RALAT: tanggalnya salah.", "Ana")
    corrections.retract(desk.room, withdrawn, "Keliru.", "Ana", notice="Kami tarik.")
    desk.work()
    assert (x.calls["post"], x.calls["delete"]) == (2, 0)
    assert "belongs to @warta_test" in str(desk.sent(withdrawn).error)
    connect("first")
    desk.work()
    assert sorted(x.texts_of(x)) == sorted([SINGLE, "RALAT: tanggalnya salah.", "Kami tarik."])
    assert desk.sent(withdrawn).state == "retracted"


def test_a_switch_in_the_middle_of_a_request_lends_it_no_token(desk, connect, x):
    def switch_and_reject_the_token():
        connect("other")
        return problem(401)

    x.fail("post", switch_and_reject_the_token)
    draft = desk.publish(X)
    assert (x.calls["post"], desk.sent(draft).state) == (1, "held")


def test_a_new_token_in_the_environment_counts_by_its_account(make_room, clock, x):
    def started_with(token):
        return Desk(make_room(x_api_url=x.url, x_access_token=token), clock)

    desk = started_with(x.token)
    switching.follow_accounts(desk.room)
    draft = seed(desk.room)
    desk.approve(draft, X, when=in_an_hour(desk))
    an_hour_passes(started_with(x.add_account("lain").token))
    assert (desk.sent(draft).state, x.posts) == ("held", [])
    desk = started_with(x.issue_tokens()["access_token"])
    switching.follow_accounts(desk.room)
    desk.work()
    assert x.texts_of(x) == [SINGLE]


def test_a_restore_settles_nothing_by_reading_another_account(desk, connect, x):
    draft = seed(desk.room)
    desk.approve(draft, X, when=in_an_hour(desk))
    restore(desk.room)
    connect("other")
    x.store(SINGLE, user_id=x.signing_in.user_id)
    comparison = pause.compare_with_accounts(desk.room)
    assert (comparison.live, comparison.unsure) == ([], [draft])
    pause.resume(desk.room, "Ana")
    connect("first")
    an_hour_passes(desk)
    assert (desk.sent(draft).state, x.texts_of(x)) == ("unknown", [])


def test_the_handle_follows_the_account(room, connect):
    connecting.disconnect(room, "editor", X)
    connect("other")
    assert (room.preferences().x_handle, room.preferences().instagram_handle) == ("lain", "lain")


@pytest.mark.parametrize("in_settings", [False, True])
def test_a_post_scheduled_before_the_upgrade_goes_out(make_room, clock, x, tmp_path, in_settings):
    path = unpack("0001", tmp_path / "home" / "warta.db")
    given = {"secret_key": "0001", "x_api_url": x.url}
    if in_settings:
        connect_in_format_0001(path, x, clock)
    else:
        tokenless = make_room(**given)
        assert "without WARTA_X_ACCESS_TOKEN" in str(
            connecting.check_connection(tokenless, "e", X)[0].message
        )
        given["x_access_token"] = x.token
    desk = Desk(make_room(**given), clock)
    with desk.room.db.read() as session:
        [waiting] = [d for d in deliveries.in_state(session, "scheduled") if d.platform is X]
    clock.set(waiting.due_at + timedelta(seconds=1))
    desk.work()
    assert x.texts == waiting.parcel.parts


def connect_in_format_0001(path, x, clock):
    sealed = Vault(Environment(secret_key="0001")).seal_again(x.token)
    with closing(sqlite3.connect(path)) as database, database:
        database.execute(
            "INSERT INTO accounts (platform, origin, access_token, user_id, issued_at)"
            " VALUES ('x', 'page', ?, ?, ?)",
            (sealed, x.user_id, f"{clock():%Y-%m-%d %H:%M:%S}"),
        )


def test_the_command_never_falls_to_the_outbox_unasked(make_room, warta, x):
    room = make_room(**x.settings)
    first, second = seed(room), seed(room)
    refused = warta("approve", first, "--revision", 1)
    assert refused.returncode != 0
    assert "without WARTA_X_ACCESS_TOKEN" in refused.stderr
    assert warta.json("approve", first, "--revision", 1, "--outbox")["state"] == "outbox"
    connecting.disconnect(make_room(), "editor", X)
    assert not approvals.plan(make_room(), second)[X].problem
    assert approvals.plan(make_room(), second)[X].to_outbox
    assert x.posts == []
