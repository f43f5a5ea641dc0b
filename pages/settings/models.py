"""Keys, each agent's model, and the prompts."""

import streamlit as st

from pages import kit
from pages.kit import _
from pages.settings.accounts import connection_panel
from pages.settings.form import fields, side_by_side
from pages.shared.agent_names import agent_name
from pipeline.desk import health, settings
from pipeline.desk.settings import SettingsView


def writer(view: SettingsView) -> None:
    with connection_panel("writer"), fields("writer", view, after_save=_test_new_writers) as form:
        with side_by_side():
            form.secret("anthropic_api_key", _("Claude API key"))
            form.text("claude_model", _("Claude model"))
            form.text(
                "local_model_url",
                _("Local model address"),
                _("Ollama or llama.cpp."),
                "http://127.0.0.1:11434",
            )
            form.text("local_model", _("Local model name"))
        chosen = any(view.values[f"models.{agent}"] for agent in settings.AGENTS)
        with st.expander(_("A model for each agent"), chosen or bool(form.memory.errors)):
            kit.byline(_("For another model, type claude:NAME or local:NAME."))
            choices = {"": _("Whatever is connected"), "builtin": _("Built-in rules")}
            choices |= {choice: choice for choice in view.model_choices}
            for agent in settings.AGENTS:
                form.choice(f"models.{agent}", agent_name(agent), choices, accept_new_options=True)


def images(view: SettingsView) -> None:
    lead = _("OpenAI, or a stable-diffusion.cpp server. Its pictures are labelled as AI art.")
    with connection_panel("art"), fields("images", view) as form:
        kit.byline(lead)
        with side_by_side():
            form.secret("image_api_key", _("Image API key"))
            form.text("image_model", _("Image model"))
        form.text("image_api_url", _("Image API address"), _("Leave it empty for OpenAI."))


def prompts(view: SettingsView) -> None:
    with kit.panel("prompts"):
        kit.heading(_("Prompts"))
        kit.byline(
            _("Keep the words in double braces. To get Warta's own prompt back, save an empty one.")
        )
        for name in view.values:
            kind, _dot, prompt = name.partition(".")
            if kind == "prompts":
                with st.expander(kit.plain(agent_name(prompt))), fields(name, view) as form:
                    edited = _("This prompt has been edited.") if prompt in view.own_prompts else ""
                    form.lines(name, _("Prompt"), edited, height=420)


def _test_new_writers() -> None:
    with st.spinner(_("Testing the model…")):
        health.test_new_writers(kit.room(), kit.who())
