"""The Health page's three charts: throughput, queue depth and error rate over the past day."""

from collections.abc import Sequence

import pandas as pd
import streamlit as st

from core.monitoring.health import Hour, StageHealth
from pages import kit
from pages.kit import _

BAR_COLOUR = "#17847A"  # clear on the light theme and the dark


def draw(stages: Sequence[StageHealth]) -> None:
    if not (busy := {s.stage.value: s for s in stages if s.has_data or s.depth}):
        return
    with kit.panel("charts"):
        kit.heading(_("Past 24 hours"))
        _charts(_choose(busy).hours)


def _choose(busy: dict[str, StageHealth]) -> StageHealth:
    names, asked = list(busy), st.query_params.get("stage")  # a notice links to its stage
    labels = {name: kit.say(stage.stage.label) for name, stage in busy.items()}
    chosen = st.selectbox(
        _("Stage"),
        names,
        index=names.index(asked) if asked in busy else 0,
        format_func=labels.__getitem__,
        label_visibility="collapsed",
        filter_mode=None,
        width=320,
    )
    return busy[chosen]


def _charts(hours: Sequence[Hour]) -> None:
    table = pd.DataFrame(
        {
            "hour": [kit.clock(hour.end) for hour in hours],
            "produced": [hour.produced for hour in hours],
            "deepest": [hour.deepest for hour in hours],
            "errors": [100 * (hour.error_rate or 0) for hour in hours],
        }
    )
    charts = {
        "produced": _("Throughput, per hour"),
        "deepest": _("Queue depth, at its peak"),
        "errors": _("Error rate, %"),
    }
    for column, (field, title) in zip(st.columns(3), charts.items(), strict=True):
        ticks = {"values": list(table["hour"][3::5]), "labelAngle": 0}
        top = 100 if field == "errors" else max(int(table[field].max()), 4)
        spec = {
            "mark": {"type": "bar", "tooltip": True, "color": BAR_COLOUR},
            "background": "transparent",
            "height": 160,
            "encoding": {
                "x": {
                    "field": "hour",
                    "type": "ordinal",
                    "sort": None,
                    "title": None,
                    "axis": ticks,
                },
                "y": {
                    "field": field,
                    "type": "quantitative",
                    "title": None,
                    "scale": {"domain": [0, top]},
                    "axis": {"tickMinStep": 1, "tickCount": 4},
                },
            },
        }
        with column:
            kit.byline(title)
            st.vega_lite_chart(table, spec)
