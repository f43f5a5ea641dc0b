"""The way from a desk on a laptop to one that phones and Instagram can reach."""

import shlex
from urllib.parse import urlsplit

import streamlit as st

from core.text.typed_values import read_emails
from pages import kit
from pages.kit import _
from pipeline.desk import address_check
from pipeline.desk.settings import SettingsView


def render(_view: SettingsView) -> None:
    if kit.room().environment.has_sign_in:
        _with_sign_in()
    else:
        _get_an_address()
        _turn_on_sign_in()


def _with_sign_in() -> None:
    address = kit.room().environment.desk_url
    with kit.panel("address"):
        kit.heading(_("The desk's address"))
        kit.byline(
            _(
                "Editors open the desk here. Instagram downloads approved cards from it too, unless"
                " a public URL or a bucket is set under Accounts."
            )
        )
        kit.copy_box(address, "desk-address")
        kit.button(_("Test the address"), _test, address, key="test-address")
        _results()
        kit.byline(_("To sign a phone in, make an invitation under People."))


def _get_an_address() -> None:
    with kit.panel("address"):
        kit.heading(_("1. Give the desk an address"))
        kit.paragraph(
            _(
                "A phone needs an https:// address. Point a tunnel, or a proxy such as Caddy, at"
                " {address}. docs/phone.md shows both. The desk stays closed to other machines"
                " until sign-in is on.",
                address=urlsplit(st.context.url or "").netloc,
            )
        )
        with st.form("address", border=False):
            st.text_input(_("The address"), key="address", placeholder="https://desk.example.com")
            st.text_input(_("Your e-mail address"), key="owner", placeholder="you@example.com")
            kit.submit(_("Test the address"), _plan)
        _results()


def _turn_on_sign_in() -> None:
    address, owner = st.session_state.get(
        "planned", ("https://desk.example.com", "you@example.com")
    )
    with kit.panel("sign-in"):
        kit.heading(_("2. Turn on sign-in"))
        kit.paragraph(_("Add these lines to the file .env, and restart Warta."))
        lines = f"WARTA_SIGN_IN=invitation\nWARTA_DESK_URL={address}\nWARTA_OWNERS={owner}"
        kit.copy_box(lines, "environment")
    with kit.panel("first-invitation"):
        kit.heading(_("3. Sign your phone in"))
        kit.paragraph(
            _(
                "Run this in the same folder, and scan its QR code with the phone. Run it again for"
                " this computer, which needs a sign-in too."
            )
        )
        kit.copy_box(f"warta invite {shlex.quote(owner)}", "command")


def _plan() -> None:
    address = address_check.read_address(st.session_state["address"])
    owners = read_emails(st.session_state["owner"]) or ["you@example.com"]
    st.session_state["planned"] = address, owners[0]
    _test(address)


def _test(address: str) -> None:
    st.session_state["results"] = {"address": address_check.run(kit.room(), address, kit.who())}


def _results() -> None:
    for result in st.session_state.get("results", {}).get("address", []):
        kit.note(result.message, "good" if result.passed else "bad")
