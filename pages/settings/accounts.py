"""X, Instagram, where cards are hosted, and notices."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace

import streamlit as st

from core.contracts.base import Platform
from core.messages import Message, WartaError, msg
from pages import kit
from pages.kit import _
from pages.settings.form import fields
from pages.shared.connection_state import connection_facts, connection_heading
from pipeline.desk import connecting
from pipeline.desk.connecting import Connection, Result
from pipeline.desk.settings import SettingsView


def report_x_login() -> None:
    if state := st.query_params.get("x_login"):
        del st.query_params["x_login"]
        error = connecting.x_login_error(kit.room(), state)
        result = Result(error is None, error or msg("X is connected."))
        st.session_state["results"] = {Platform.X: [result]}


def x(view: SettingsView) -> None:
    room = kit.room()
    with connection_panel("x") as connection:
        login_url = None
        if not (connection.from_environment or room.vault.weakness):
            login_url = connecting.x_login_url(room, kit.who())
        with st.container(horizontal=True, vertical_alignment="center"):
            if login_url:
                kit.html(
                    '<a class="w-connect" href="{url}" rel="noreferrer">{label}</a>',
                    url=login_url,
                    label=_("Connect X") if connection.state == "off" else _("Connect again"),
                )
            _account_buttons(Platform.X, connection)
        if connection.from_environment:
            kit.byline(_("Fixed by {variable}.", variable="WARTA_X_ACCESS_TOKEN"))
            return
        with st.expander(_("Your X app"), expanded=login_url is None):
            kit.byline(
                _(
                    "In X's developer console, turn on OAuth 2.0 with read and write permission,"
                    " and add this callback address:"
                )
            )
            kit.copy_box(connecting.x_callback_url(room), "callback")
            with fields("x-app", view) as form:
                form.text("x_client_id", _("Client ID"))
                form.secret("x_client_secret", _("Client secret"), _("A native app has none."))


def instagram(_view: SettingsView) -> None:
    with connection_panel("instagram") as connection:
        with st.container(horizontal=True):
            _account_buttons(Platform.INSTAGRAM, connection)
        if connection.from_environment:
            kit.byline(_("Fixed by {variable}.", variable="WARTA_INSTAGRAM_ACCESS_TOKEN"))
        elif connection.state == "off":
            _instagram_form()
        else:
            with st.expander(_("Replace the token")):
                _instagram_form()


def hosting(view: SettingsView) -> None:
    with connection_panel("hosting"), fields("hosting", view) as form:
        form.text(
            "public_url",
            _("Public URL"),
            _(
                "A tunnel or proxy to the card port, {address}. With sign-in on, leave it empty to"
                " use the desk's own address.",
                address=connecting.card_port_address(kit.room()),
            ),
            "https://cards.example.org",
        )
        with st.expander(_("Or an S3-compatible bucket"), bool(view.values["s3_bucket"])):
            form.text("s3_endpoint_url", _("Endpoint"), _("Leave it empty for Amazon S3."))
            form.text("s3_bucket", _("Bucket"))
            form.text("s3_region", _("Region"))
            form.secret("s3_access_key", _("Access key"))
            form.secret("s3_secret_key", _("Secret key"))
            form.text(
                "s3_public_url",
                _("The bucket's public URL"),
                _("Leave it empty to give Instagram a signed address."),
            )


def notices(view: SettingsView) -> None:
    with connection_panel("notices") as connection:
        with fields("notices", view) as form:
            form.secret(
                "notice_urls",
                _("Notice addresses"),
                _(
                    "A Discord or Slack webhook, tgram://BOT_TOKEN/CHAT_ID for Telegram, or any"
                    " other Apprise address. Put a space between several; they replace the saved"
                    " ones."
                ),
            )
        kit.button(_("Send a test notice"), _test_notices, disabled=connection.state == "off")


@contextmanager
def connection_panel(name: str) -> Iterator[Connection]:
    """Opens with the connection's state, and with the results of a test that was just run."""
    connection = next(each for each in connecting.connections(kit.room()) if each.name == name)
    results: list[Result] = st.session_state.get("results", {}).pop(name, [])
    with kit.panel(name):
        with st.container(gap="xsmall"):
            connection_heading(connection)
            if connection.detail not in [result.message for result in results]:
                # A test's own answer states the quota.
                connection_facts(replace(connection, quota=None) if results else connection)
            for result in results:
                kit.note(result.message, "good" if result.passed else "bad")
        yield connection


def _account_buttons(platform: Platform, connection: Connection) -> None:
    if connection.state == "off":
        return
    kit.button(_("Test connection"), _test_account, platform, key=f"test-{platform}")
    if connection.from_environment:
        return
    with st.popover(_("Disconnect"), type="tertiary", key=f"leave-{platform}"):
        kit.paragraph(
            _(
                "Warta forgets the token, and new approvals go to the outbox. Posts that wait"
                " for this account are held until it is connected again."
            )
        )
        label = _("Disconnect {platform}", platform=platform.label)
        kit.button(label, connecting.disconnect, kit.room(), kit.who(), platform)


def _test_account(platform: Platform) -> None:
    results = connecting.check_connection(kit.room(), kit.who(), platform)
    st.session_state["results"] = {platform: results}


def _test_notices() -> None:
    st.session_state["results"] = {"notices": connecting.check_notices(kit.room(), kit.who())}


def _instagram_form() -> None:
    hosts = connecting.instagram_hosts(kit.room())
    names = {
        "https://graph.instagram.com": _("Instagram Login"),
        "https://graph.facebook.com": _("Facebook or Unified Login"),
    }
    with st.form("instagram-token", border=False):
        st.text_input(
            _("Access token"), type="password", key="ig-token", autocomplete="new-password"
        )
        left, right = st.columns(2)
        left.selectbox(
            _("Kind of token"),
            hosts,
            format_func=lambda host: names.get(host, host),
            key="ig-host",
            disabled=len(hosts) == 1,
        )
        right.text_input(_("Account ID"), key="ig-user", placeholder=_("Looked up if empty"))
        with st.container(gap="xxsmall"):
            st.date_input(_("Expires on (optional)"), None, key="ig-expiry", format="DD/MM/YYYY")
            kit.byline(
                _(
                    "Warta renews an Instagram Login token itself. For any other, give the date"
                    " to be warned in time."
                )
            )
        error: Message | None = st.session_state.pop("ig-error", None)
        if error:
            kit.note(error, "bad")
        kit.submit(_("Connect Instagram"), _connect)


def _connect() -> None:
    room, typed = kit.room(), st.session_state
    try:
        connecting.connect_instagram(
            room,
            kit.who(),
            typed["ig-token"],
            typed["ig-user"],
            typed["ig-host"],
            typed["ig-expiry"],
        )
    except WartaError as error:
        typed["ig-error"] = error.message
        return
    typed["ig-token"] = ""
    _test_account(Platform.INSTAGRAM)
