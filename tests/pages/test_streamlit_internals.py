from streamlit.runtime.scriptrunner import script_runner
from streamlit.testing.v1 import AppTest

from core.settings import Environment
from warta.web import server


def page_with_a_message_behind_each_tap():
    import streamlit as st
    from streamlit.runtime.scriptrunner import RerunData, get_script_run_ctx

    def act():
        get_script_run_ctx().script_requests.request_rerun(RerunData())
        st.session_state["taps"] += 1

    st.session_state.setdefault("taps", 0)
    st.button("Retry", on_click=act)


def test_a_tap_acts_once_though_another_message_is_right_behind_it(monkeypatch):
    monkeypatch.setattr(script_runner, "SafeSessionState", script_runner.SafeSessionState)
    server.app_options(Environment())
    page = AppTest.from_function(page_with_a_message_behind_each_tap, default_timeout=60).run()
    page.button[0].click().run()
    assert page.session_state["taps"] == 1
