"""Who is at the desk."""

import secrets

import streamlit as st

from core.messages import WartaError, msg
from pipeline import newsroom
from pipeline.desk import members, sign_ins

BROWSER_COOKIE = "warta_browser"  # a random name for one browser, which grants nothing


def sign_in_is_on() -> bool:
    return newsroom.current().environment.has_sign_in


def sign_in() -> str | None:
    """The sign-in that this tab was opened with. A tab never carries over to another."""
    # A run that outlasts its connection sees no cookies.
    now = sign_ins.named_in(newsroom.current(), st.context.cookies)
    first: str | None = st.session_state.setdefault("sign-in", now)
    return first if now in (first, None) else None


def sign_out() -> None:
    sign_ins.end(newsroom.current(), sign_in())


def signed_in() -> members.Member | None:
    """Looked up each time, so that someone who is removed loses a desk that is already open."""
    return sign_ins.admit(newsroom.current(), sign_in())


def who() -> str:
    """The `by` of every desk function: an e-mail address, or "editor" with no sign-in."""
    member = signed_in()
    if member is None:
        raise WartaError(msg("You no longer have access to this desk. Ask an owner."))
    return member.name


def browser() -> str:
    """Outlasts a reload, which a session does not."""
    fallback = st.session_state.setdefault("browser", secrets.token_hex(8))
    return str(st.context.cookies.get(BROWSER_COOKIE, fallback))[:64]


def typist() -> str:
    """Whose typing this is. With no sign-in all share one name, so the browser tells them apart."""
    return who() if sign_in_is_on() else browser()


def is_owner() -> bool:
    member = signed_in()
    return member is not None and member.role == "owner"
