"""Keeps a tap from being dropped by the message that follows it.

Streamlit ends a run at any use of session state once another run is wanted. That includes the
callbacks, and the next run does not repeat them. Here, a run ends only where it draws.
"""

from collections.abc import Callable

from streamlit.runtime.scriptrunner import script_runner
from streamlit.runtime.state import SafeSessionState, SessionState


def _unbroken(state: SessionState, yield_callback: Callable[[], None]) -> SafeSessionState:
    return SafeSessionState(state, yield_callback=lambda: None)


def let_callbacks_finish() -> None:
    """Safe only with `runner.fastReruns` off, as then no two runs share a session's state."""
    script_runner.SafeSessionState = _unbroken  # type: ignore[attr-defined, assignment]
