"""The interface's language, which follows the browser."""

import re
from collections.abc import Mapping

import streamlit as st
from babel.numbers import format_decimal

from core.contracts.base import Language
from core.messages import Message
from core.translation import translate

# Values with these names are amounts. Any other number may be a code, a year or a quotation.
_FIGURES = frozenset({"count", "limit", "score", "price", "link_price", "dollars", "spent", "cap"})
_FIGURE = re.compile(r"[0-9]+(\.[0-9]+)?")


def language() -> Language:
    return language_of(st.context.locale or "")


def language_of(locale: str) -> Language:
    # "in" is Indonesian's former code, which older Android devices still send.
    return "id" if locale.lower().split("-")[0] in ("id", "in") else "en"


def _(template: str, /, **values: str | int | Message) -> str:
    """`template` must be a literal: the translation catalogue is extracted from these calls."""
    return _fill(template, values)


def say(text: str | Message) -> str:
    return _fill(text.template, text.values) if isinstance(text, Message) else text


def number(figure: int | str) -> str:
    """12,500.25 in English and 12.500,25 in Indonesian."""
    places = len(str(figure).partition(".")[2])
    return format_decimal(figure, "#,##0." + "0" * places, language())


def dollars(amount: float) -> str:
    return f"US${number(f'{amount:.2f}')}"


def _fill(template: str, values: Mapping[str, str | int | Message]) -> str:
    def said(name: str, value: str | int | Message) -> str | int:
        if isinstance(value, Message):
            return say(value)
        return number(value) if name in _FIGURES and _FIGURE.fullmatch(str(value)) else value

    worded = translate(language(), template, values)
    return worded.format(**{n: said(n, v) for n, v in values.items()})
