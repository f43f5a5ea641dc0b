"""Every use of Streamlit's private Python parts. pyproject.toml pins its minor version for them."""

from collections.abc import Callable
from typing import Any

from streamlit import runtime
from streamlit.delta_generator import DeltaGenerator
from streamlit.runtime.scriptrunner import get_script_run_ctx, script_runner
from streamlit.runtime.state import SafeSessionState, SessionState
from streamlit.web.server.starlette.starlette_auth_routes import _create_streamlit_oauth_class

Container = DeltaGenerator  # what `st.container` returns, which has no public name


def let_callbacks_finish() -> None:
    """Keeps a tap from being dropped by the message that follows it.

    Streamlit ends a run at any use of session state once another run is wanted. That includes the
    callbacks, and the next run does not repeat them. Here, a run ends only where it draws.
    Safe only with `runner.fastReruns` off, as then no two runs share a session's state.
    """

    def unbroken(state: SessionState, yield_callback: Callable[[], None]) -> SafeSessionState:
        return SafeSessionState(state, yield_callback=lambda: None)

    script_runner.SafeSessionState = unbroken  # type: ignore[attr-defined, assignment]


def only_a_fragment_runs() -> bool:
    """Streamlit has no public way to tell such a run from one of the whole page."""
    context = get_script_run_ctx()
    return bool(context and context.fragment_ids_this_run)


def media_address(data: bytes, mime: str, name: str) -> str:
    """Serves a file as `st.image` does, for as long as each run of the page asks for it."""
    return runtime.get_instance().media_file_mgr.add(data, mime, coordinates=name)


def oauth_registry() -> Any:
    """Authlib's, to which Streamlit adds PKCE and the issuers of Microsoft Entra's tenants."""
    from authlib.integrations import starlette_client

    return _create_streamlit_oauth_class(starlette_client)()
