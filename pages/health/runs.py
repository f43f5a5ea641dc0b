"""The Health page's list of runs, with pause, resume, retry and abort."""

import streamlit as st

from pages import kit
from pages.kit import _
from pipeline.desk import runs
from pipeline.desk.runs import Action, Checkpoint

SHOWN = 5
_ACTIONS: dict[str, tuple[Action, ...]] = {
    "running": ("pause", "abort"),
    "paused": ("resume", "abort"),
    "failed": ("retry",),
    "aborted": ("retry",),
}


def draw() -> None:
    if not (found := runs.recent(kit.room(), SHOWN)):
        return
    with kit.panel("runs"):
        kit.heading(_("Runs"))
        for run in found:
            with st.container(key=f"row-run-{run.run_id}", gap="xsmall"):
                _run(run)


def _run(run: Checkpoint) -> None:
    badges = {
        "running": kit.badge(_("Running"), "info"),
        "paused": kit.badge(_("Paused"), "warn"),
        "failed": kit.badge(_("Failed"), "bad"),
        "aborted": kit.badge(_("Aborted")),
        "done": kit.badge(_("Done"), "good"),
    }
    stages = run.active_stages or [row.stage for row in run.stages if row.states]
    kit.byline(badges[run.state], kit.moment(run.started_at), run.started_by, run.run_id)
    kit.byline(", ".join(kit.say(stage.label) for stage in stages))
    if run.last_error and run.state == "failed":
        kit.note(run.last_error, "bad")
    labels = {"pause": _("Pause"), "resume": _("Resume"), "retry": _("Retry"), "abort": _("Abort")}
    if actions := _ACTIONS.get(run.state):
        with st.container(horizontal=True):
            for action in actions:
                key = f"{action}-{run.run_id}"
                kit.desk_button(labels[action], runs.control, run.run_id, action, key=key)
