"""Invitations, and the devices that are signed in."""

import segno
import streamlit as st

from pages import kit
from pages.kit import _, current_user
from pipeline.desk import access
from pipeline.desk.access import Access, Link
from pipeline.desk.settings import SettingsView


def render(_view: SettingsView) -> None:
    room, by = kit.room(), kit.who()
    if not room.environment.has_sign_in:
        return
    seen = access.view(room, by)
    _invitations(seen)
    _devices(seen)
    if seen.accounts:
        _bound_accounts(seen)
    kit.watch(
        lambda: len(access.view(room, by).invitations),
        busy="invitation" in st.session_state,
        seconds=3,
        seen=len(seen.invitations),
    )


def _invitations(seen: Access) -> None:
    with kit.panel("invitations"):
        kit.heading(_("Invite a device"))
        kit.byline(_("A link works once, and signs one device in for 30 days."))
        with st.form("invite", border=False):
            own = seen.members.index(kit.who())
            st.selectbox(_("Who it is for"), seen.members, own, key="invitee")
            kit.submit(_("Make an invitation"), _invite)
        link: Link | None = st.session_state.get("invitation")
        if link and any(each.hash == link.hash for each in seen.invitations):
            _link(link)
        else:
            st.session_state.pop("invitation", None)
        for each in seen.invitations:
            until = _("Unused, expires {time}", time=kit.moment(each.expires_at))
            _row(each.hash, each.email, until)


def _invite() -> None:
    st.session_state["invitation"] = access.invite(
        kit.room(), st.session_state["invitee"], kit.who()
    )


def _link(link: Link) -> None:
    kit.note(
        _(
            "Scan this on the device, or send the link privately: whoever uses it first is signed"
            " in as {email}. Warta cannot show it again later.",
            email=link.email,
        )
    )
    # Drawn into the page itself, since a file would be served to any member who knew its name.
    kit.html(
        '<img class="w-qr" src="{image}" alt="{alt}">',
        image=segno.make_qr(link.url).png_data_uri(scale=6),
        alt=_("The invitation as a QR code"),
    )
    kit.copy_box(link.url, "invitation")


def _devices(seen: Access) -> None:
    with kit.panel("devices"):
        kit.heading(_("Signed-in devices"))
        for each in seen.devices:
            is_this = each.hash == current_user.sign_in()
            _row(
                each.hash,
                each.email,
                kit.badge(_("This device"), "info") if is_this else "",
                each.browser or _("Unknown browser"),
                _("Last seen {time}", time=kit.ago(each.seen_at)),
            )


def _bound_accounts(seen: Access) -> None:
    with kit.panel("bound-accounts"):
        kit.heading(_("Accounts let in by an invitation"))
        kit.byline(
            _(
                "These sign in through the provider even without a verified address. Revoking one"
                " also signs that person out everywhere."
            )
        )
        for each in seen.accounts:
            _row(each.hash, each.email, kit.moment(each.bound_at))


def _row(name: str, email: str, *facts: kit.Text) -> None:
    with st.container(
        key=f"access-{name}", horizontal=True, vertical_alignment="center", wrap=False
    ):
        with st.container(gap=None):
            kit.paragraph(email)
            kit.byline(*facts)
        with st.popover(_("Revoke"), key=f"revoking-{name}"):
            kit.paragraph(_("This takes effect at once, and cannot be undone."))
            kit.desk_button(_("Revoke now"), access.revoke, name, key=f"revoke-{name}")
