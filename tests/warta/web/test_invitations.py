from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import pytest
from starlette.websockets import WebSocketDisconnect

from core.messages import WartaError
from pipeline.desk import access, settings, sign_ins
from pipeline.desk.sign_ins import Device, ProviderAccount
from pipeline.store import backups
from pipeline.upkeep import restoring
from tests.support.door import BY_INVITATION, BY_PROVIDER, DESK, EDITOR, OWNER, accept, is_in
from tests.support.rooms import on_both_databases
from warta.web import sockets

STREAM = "wss://desk.example.test/_stcore/stream"
PHONE = (
    "Mozilla/5.0 (Linux; Android 10; K) AppleWebKit/537.36 (KHTML, like Gecko) Chrome/140.0.0.0"
    " Mobile Safari/537.36"
)
CLOSED = (
    "/review", "/media/a.jpg", "/_stcore/upload_file/a/b", "/_stcore/bidi-components/a/b.js",
    "/component/a/b.js", "/_stcore/metrics", "/oauth/x/callback", "/metrics", "/signed-in",
    "/healthz/x", "/cards/", "/address-check/guess", "/a-later-route",
)  # fmt: skip


def list_people(room, editors=EDITOR, owners=""):
    settings.save(room, OWNER, {"members.owner": owners, "members.editor": editors}, {})


@pytest.fixture
def room(make_room):
    room = make_room(**BY_INVITATION)
    list_people(room)
    return room


@pytest.fixture
def editor(room, browser_at):
    browser = browser_at(room, **{"User-Agent": PHONE})
    accept(browser, access.invite(room, EDITOR, OWNER).url)
    return browser


def test_a_link_is_spent_by_one_tap_and_never_by_looking(room, browser_at):
    link = access.invite(room, " Editor@Example.test ", OWNER)
    preview, phone, latecomer = (browser_at(room) for _ in range(3))
    assert preview.get(link.url).status_code == preview.head(link.url).status_code == 200
    assert not is_in(preview)

    answer = accept(phone, f" {link.url}\n", next="/published?day=1")
    assert answer.headers["location"] == "/published?day=1"
    cookie = answer.headers["set-cookie"]
    assert cookie.startswith("__Host-")
    assert {"HttpOnly", "Secure", "SameSite=lax", "Max-Age=2592000"} <= set(cookie.split("; "))
    assert is_in(phone)
    assert phone.get("/media/a.jpg").headers["cache-control"].startswith("private")

    assert "has been used" in accept(latecomer, link.url).text
    assert not is_in(latecomer)
    stored = b"".join(file.read_bytes() for file in room.home.glob("warta.db*"))
    for token in (link.url.partition("#")[2], *phone.cookies.values()):
        assert token.encode() not in stored


@on_both_databases
def test_of_many_taps_at_once_one_signs_in(room):
    link = access.invite(room, EDITOR, OWNER)

    def tap(_):
        with suppress(WartaError):
            return sign_ins.by_invitation(room, link.hash, Device(""))

    with ThreadPoolExecutor(8) as taps:
        assert sum(map(bool, taps.map(tap, range(8)))) == 1
    assert len(access.view(room, OWNER).devices) == 1


def test_an_altered_revoked_or_expired_link_signs_nobody_in(room, browser_at, clock):
    browser = browser_at(room)
    kept, revoked = (access.invite(room, EDITOR, OWNER) for _ in range(2))
    access.revoke(room, revoked.hash, OWNER)
    for link in (kept.url[:-1], kept.url + "0", kept.hash, revoked.url, "", "#\0é"):
        assert accept(browser, link).is_client_error
    clock.advance(hours=24)
    assert accept(browser, kept.url).is_client_error
    assert not is_in(browser)
    assert access.view(room, OWNER).invitations == []


def test_guessing_is_limited_but_never_locks_a_real_link_out(room, browser_at):
    link, browser = access.invite(room, EDITOR, OWNER), browser_at(room)
    assert 429 in [accept(browser, f"{link.url}{guess}").status_code for guess in range(25)]
    accept(browser, link.url)
    assert is_in(browser)


@pytest.mark.parametrize(
    "headers",
    [
        {"Origin": "https://example.test"},
        {"Origin": "https://other.desk.example.test"},
        {"Origin": "null"},
        {"Sec-Fetch-Site": "cross-site"},
    ],
    ids=str,
)
def test_another_site_can_neither_spend_a_link_nor_use_a_sign_in(room, editor, headers):
    link = access.invite(room, OWNER, OWNER)
    assert editor.post("/invitation", data={"link": link.url}, headers=headers).status_code == 403
    assert len(access.view(room, OWNER).invitations) == 1
    assert editor.put("/_stcore/upload_file/a/b", headers=headers).status_code == 403
    with pytest.raises(WebSocketDisconnect), editor.websocket_connect(STREAM, headers=headers):
        pass


@pytest.mark.parametrize("wanted", ["//example.test", "/\\example.test", "/\t/example.test"])
def test_the_return_after_sign_in_never_leaves_the_desk(editor, wanted):
    location = editor.get("/sign-in", params={"next": wanted}).headers["location"]
    assert location in ("/example.test", "/")


def test_only_an_owner_invites_and_only_someone_who_is_listed(room, make_room):
    with pytest.raises(WartaError, match="neither an owner nor a listed editor"):
        access.invite(room, "stranger@example.test", OWNER)
    link = access.invite(room, OWNER, None)
    with pytest.raises(WartaError, match="Only an owner"):
        access.invite(room, EDITOR, EDITOR)
    with pytest.raises(WartaError, match="Only an owner"):
        access.revoke(room, link.hash, EDITOR)
    with pytest.raises(WartaError, match="WARTA_SIGN_IN"):
        access.invite(make_room(), OWNER, None)


def revoke(room, clock):
    access.revoke(room, access.view(room, OWNER).devices[0].hash, OWNER)


def expire(room, clock):
    clock.advance(days=30)


def remove_and_list_again(room, clock):
    list_people(room, "")
    list_people(room)


@pytest.mark.parametrize("end", [revoke, expire, remove_and_list_again])
def test_an_ended_sign_in_gets_nothing_even_on_an_open_socket(room, clock, editor, end):
    with editor.websocket_connect(STREAM, headers={"Origin": DESK}) as tab:
        tab.send_text("a tap")
        assert tab.receive_text() == "a tap"
        end(room, clock)
        tab.send_text("another")
        with pytest.raises(WebSocketDisconnect):
            tab.receive_text()
    assert {path: editor.get(path).status_code for path in CLOSED} == dict.fromkeys(CLOSED, 401)
    with pytest.raises(WebSocketDisconnect), editor.websocket_connect(STREAM):
        pass
    assert "You are signed out" in editor.get("/", follow_redirects=True).text


def test_a_tab_that_nobody_touches_loses_its_socket_too(room, clock, editor, monkeypatch):
    monkeypatch.setattr(sockets, "IDLE_SECONDS", 0.01)
    with editor.websocket_connect(STREAM) as tab:
        revoke(room, clock)
        with pytest.raises(WebSocketDisconnect):
            tab.receive_text()


def test_an_altered_cookie_or_its_stored_hash_is_no_sign_in(room, editor, browser_at):
    name = sign_ins.cookie_name(room)
    token = editor.cookies[name]
    for value in (token[:-1], token + "0", access.view(room, OWNER).devices[0].hash, ""):
        assert not is_in(browser_at(room, Cookie=f"{name}={value}"))
    assert is_in(browser_at(room, Cookie=f"{name}={token}"))


def test_settings_knows_each_devices_browser_and_last_use(room, clock, editor):
    clock.advance(days=29)
    before = clock()
    assert is_in(editor)
    accept(editor, access.invite(room, EDITOR, OWNER).url + "spoilt")
    [device] = access.view(room, OWNER).devices
    assert (device.email, device.browser) == (EDITOR, "Chrome Mobile, Android")
    assert device.seen_at >= before
    accept(editor, access.invite(room, OWNER, OWNER).url)
    assert [each.email for each in access.view(room, OWNER).devices] == [OWNER]


def test_a_former_owners_invitations_end_with_the_role(room):
    list_people(room, "", owners=EDITOR)
    access.invite(room, OWNER, EDITOR)
    from_the_command_line = access.invite(room, OWNER, None)
    list_people(room)
    assert [each.hash for each in access.view(room, OWNER).invitations] == [
        from_the_command_line.hash
    ]


@on_both_databases
def test_a_restore_revives_no_sign_in_and_no_invitation(room, clock, editor, browser_at, tmp_path):
    link = access.invite(room, EDITOR, OWNER)
    backup = backups.save(room.db, tmp_path / "before.db", room.now())
    revoke(room, clock)
    accept(browser_at(room), link.url)
    restoring.restore(room, backup, replace=True)
    assert not is_in(editor)
    assert accept(editor, link.url).is_client_error
    accept(editor, access.invite(room, EDITOR, None).url)
    assert is_in(editor)


def test_a_restore_lists_no_removed_person_again_but_fills_a_new_desk(room, make_room, tmp_path):
    backup = backups.save(room.db, tmp_path / "before.db", room.now())
    list_people(room, "")
    new = make_room(**BY_INVITATION, home=tmp_path / "new")
    for desk, people in ((room, [OWNER]), (new, [EDITOR, OWNER])):
        restoring.restore(desk, backup, replace=True)
        assert access.view(desk, OWNER).members == people


def test_a_restart_keeps_sign_ins_unless_the_secret_or_the_owners_change(make_room):
    def devices_after_start(**changes):
        room = make_room(**BY_PROVIDER | changes)
        sign_ins.follow_the_environment(room)
        found = len(access.view(make_room(**BY_PROVIDER), OWNER).devices)
        with suppress(WartaError):
            sign_ins.by_provider(room, ProviderAccount("id", "1", OWNER, True), Device(""))
        return found

    assert [devices_after_start(), devices_after_start()] == [0, 1]
    assert devices_after_start(owners="next@example.test") == 0
    assert [devices_after_start(), devices_after_start(oidc_client_secret="new")] == [0, 0]


def test_an_invitation_binds_one_unverified_account_until_it_is_revoked(make_room):
    room = make_room(**BY_PROVIDER)
    own, impostor = (ProviderAccount("id", subject, OWNER, False) for subject in "12")
    link = access.invite(room, OWNER, None)
    with pytest.raises(WartaError, match="not for other@"):
        sign_ins.by_provider(
            room, ProviderAccount("id", "3", "other@x", True), Device(""), link.hash
        )
    sign_ins.by_provider(room, own, Device(""), link.hash)
    sign_ins.by_provider(room, own, Device(""))
    for account in (impostor, ProviderAccount("another id", "1", OWNER, False)):
        with pytest.raises(WartaError, match="verified"):
            sign_ins.by_provider(room, account, Device(""))
    with pytest.raises(WartaError, match="has been used"):
        sign_ins.by_provider(room, impostor, Device(""), link.hash)

    access.revoke(room, access.view(room, OWNER).accounts[0].hash, OWNER)
    assert access.view(room, OWNER).devices == []
    with pytest.raises(WartaError, match="verified"):
        sign_ins.by_provider(room, own, Device(""))


def test_the_page_follows_the_browsers_language_and_keeps_an_address_as_text(room, browser_at):
    browser = browser_at(room, **{"Accept-Language": "id-ID,id;q=0.9,en;q=0.8"})
    page = browser.get(
        '/review?draft="><b>', headers={"Accept": "text/html"}, follow_redirects=True
    )
    assert "Masuk ke Warta" in page.text
    assert "<b>" not in browser.get("/sign-in", params={"next": '"><b>'}).text


def test_the_command_prints_a_link_or_says_what_is_missing(warta, room, browser_at):
    given = {f"WARTA_{name.upper()}": value for name, value in BY_INVITATION.items()}
    made, browser = warta.json("invite", EDITOR, **given), browser_at(room)
    assert made.keys() == {"url", "expires_at"}
    assert warta("invite", OWNER, **given).stdout.startswith(f"{DESK}/invitation#")
    accept(browser, made["url"])
    assert is_in(browser)
    for name, wrong in (("WARTA_DESK_URL", ""), ("WARTA_OWNERS", "me"), ("WARTA_SIGN_IN", "yes")):
        refused = warta("invite", OWNER, **given | {name: wrong})
        assert refused.returncode
        assert name in refused.stderr
