"""The interface's language, which follows the browser."""

import streamlit as st

from core.contracts.base import Language
from core.messages import Message
from core.translation import translator


def language() -> Language:
    # "in" is Indonesian's former code, which older Android devices still send.
    return "id" if (st.context.locale or "").lower().split("-")[0] in ("id", "in") else "en"


def _(template: str, /, **values: object) -> str:
    """`template` must be a literal: the translation catalogue is extracted from these calls."""
    said = {name: say(v) if isinstance(v, Message) else v for name, v in values.items()}
    return translator(language())(template).format(**said)


def say(text: str | Message) -> str:
    return text.render(translator(language())) if isinstance(text, Message) else text
