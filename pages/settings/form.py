"""A group of settings with one Save button, whose errors stand under their fields."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any

import streamlit as st

from core.messages import Message
from core.text.typed_values import write_number
from pages import kit
from pages.kit import _
from pages.kit.i18n import language
from pages.kit.streamlit_internals import Container
from pipeline.desk import settings
from pipeline.desk.settings import Invalid, SettingsView, Value

MASK = "•" * 12


@dataclass
class _Memory:
    shown: dict[str, Value] = field(default_factory=dict)  # what each widget started from
    errors: dict[str, Message] = field(default_factory=dict)
    saved_at: str = ""


class Form:
    def __init__(
        self, name: str, view: SettingsView, after_save: Callable[[], None] | None = None
    ) -> None:
        self.view, self.after_save = view, after_save
        self.memory: _Memory = st.session_state.setdefault(f"form-{name}", _Memory())

    def text(self, name: str, label: str, hint: str = "", example: str = "") -> None:
        self._field(st.text_input, name, label, hint, placeholder=example, autocomplete="off")

    def lines(
        self, name: str, label: str, hint: str = "", example: str = "", height: int = 120
    ) -> None:
        self._field(st.text_area, name, label, hint, placeholder=example, height=height)

    def number(self, name: str, label: str, hint: str = "") -> None:
        """In a text box, since the browser's number box drops the comma of 7,5."""
        self.text(name, label, hint)

    def switch(self, name: str, label: str, hint: str = "") -> None:
        self._field(st.toggle, name, label, hint)

    def colour(self, name: str, label: str) -> None:
        self._field(st.color_picker, name, label, "")

    def choice(
        self, name: str, label: str, choices: Mapping[str, str], hint: str = "", **options: Any
    ) -> None:
        stored = str(self.view.values[name])
        choices = {**choices, stored: choices.get(stored, stored)}
        self._field(
            st.selectbox,
            name,
            label,
            hint,
            options=list(choices),
            format_func=lambda value: choices.get(value, value),
            **options,
        )

    def secret(self, name: str, label: str, hint: str = "") -> None:
        """The stored value never reaches the browser."""
        self._field(
            st.text_input,
            name,
            label,
            hint,
            type="password",
            placeholder=MASK if name in self.view.secrets_set else "",
            autocomplete="new-password",
        )

    def typed(self) -> dict[str, Value]:
        """A field that was left alone gives the value that it started from."""
        return {
            name: shown if (typed := st.session_state[_key(name)]) == _written(shown) else typed
            for name, shown in self.memory.shown.items()
        }

    def outcome(self) -> None:
        if self.memory.errors:
            kit.byline(kit.badge(_("Not saved"), "bad"), _("Mend what is marked above."))
        elif self.memory.saved_at:
            kit.byline(_("Saved {time}", time=self.memory.saved_at))

    def save(self) -> None:
        room, memory = kit.room(), self.memory
        entered = {
            name: None if value == "" and st.session_state.get(f"remove-{name}") else value
            for name, value in self.typed().items()
        }
        try:
            settings.save(room, kit.who(), entered, memory.shown)
        except Invalid as invalid:
            memory.errors = invalid.errors
            memory.shown |= invalid.current  # the owner has now seen these
            return
        stored = settings.view(room, kit.who()).values
        for name in memory.shown:
            self._show(name, stored[name])
            if name in settings.SECRETS:
                st.session_state[f"remove-{name}"] = False
        memory.errors, memory.saved_at = {}, kit.clock(room.now())
        if self.after_save:
            self.after_save()

    def _show(self, name: str, value: Value) -> None:
        st.session_state[_key(name)], self.memory.shown[name] = _written(value), value

    def _field(
        self, widget: Callable[..., object], name: str, label: str, hint: str, **options: Any
    ) -> None:
        if _key(name) not in st.session_state:
            self._show(name, self.view.values[name])
            self.memory.errors.pop(name, None)
            self.memory.saved_at = ""
        fixed = name in self.view.fixed
        with st.container(gap="xxsmall"):
            widget(kit.plain(label), key=_key(name), disabled=fixed, **options)
            if error := self.memory.errors.get(name):
                kit.note(error, "bad")
            elif name in self.view.unreadable:
                kit.note(_("This was encrypted with another key."), "bad")
            elif fixed:
                kit.byline(_("Fixed by {variable}.", variable=settings.variable(name)))
            elif hint:
                kit.byline(hint)
            if name in self.view.secrets_set and not fixed:
                st.checkbox(_("Remove the saved value"), key=f"remove-{name}")


@contextmanager
def group(name: str, view: SettingsView, title: str, lead: str = "") -> Iterator[Form]:
    with kit.panel(name):
        kit.heading(title)
        if lead:
            kit.byline(lead)
        with fields(name, view) as form:
            yield form


@contextmanager
def fields(
    name: str, view: SettingsView, after_save: Callable[[], None] | None = None
) -> Iterator[Form]:
    form = Form(name, view, after_save)
    with st.form(f"fields-{name}", border=False):
        yield form
        with st.container(horizontal=True, vertical_alignment="center"):
            kit.submit(_("Save"), form.save, key=f"save-{name}")
            form.outcome()


def side_by_side() -> Container:
    """Two fields a row, where there is room."""
    return st.grid(2, min_column_width=260)


def _written(value: Value) -> Value:
    if isinstance(value, str | bool):
        return value
    return write_number(value, "," if language() == "id" else ".")


def _key(name: str) -> str:
    return f"setting-{name}"
