"""A typical post's figure in each group. A group with no reading has no mark, and a 0 has a dot."""

from collections.abc import Iterable
from datetime import date, timedelta

import pandas as pd
import streamlit as st
from babel.dates import format_date
from markupsafe import Markup

from core.contracts.results import Metric
from core.results.summary import Typical
from pages import kit
from pages.kit import _
from pages.kit.i18n import language
from pages.results.words import METRICS

COLOUR = "#17847A"  # clear on the light theme and the dark
FEWEST_DAYS = 7
TICKS = 5
SHORT = "format(datum.value, '~s')"  # 0, 500, 1k
TALLEST = 4  # times the middle column. One viral post would make all the others look like 0.


def by_day(groups: dict[date, Typical], metric: Metric) -> None:
    last = max(groups)
    span = max((last - min(groups)).days + 1, FEWEST_DAYS)
    days = [last - timedelta(days=back) for back in reversed(range(span))]
    _columns({format_date(d, "d MMM", locale=language()): groups.get(d) for d in days}, metric)


def by_hour(groups: dict[int, Typical], metric: Metric) -> None:
    _columns({f"{hour:02}.00": groups.get(hour) for hour in range(24)}, metric)


def bars(groups: Iterable[tuple[kit.Text, Typical]]) -> None:
    """Lying down, so that a long name has room on a phone."""
    listed = list(groups)
    most = max((typical.median for _name, typical in listed), default=0) or 1
    rows = (
        kit.markup(
            "<li><span>{name} <small>{posts}</small></span><b>{figure}</b>"
            '<i style="width:{percent}%"></i></li>',
            name=name,
            posts=_("{count} posts", count=typical.posts),
            figure=kit.number(round(typical.median)),
            percent=round(100 * typical.median / most),
        )
        for name, typical in listed
    )
    kit.html('<ol class="w-bars">{rows}</ol>', rows=Markup().join(rows))


def _columns(groups: dict[str, Typical | None], metric: Metric) -> None:
    known = [(name, *each) for name, each in groups.items() if each]
    table = pd.DataFrame(known, columns=["when", "median", "posts"])
    table["said"] = [kit.number(round(median)) for median in table["median"]]
    tallest = TALLEST * table["median"][table["median"] > 0].median()
    table["height"] = table["median"].clip(upper=tallest)
    table["beyond"] = table["said"].where(table["median"] > tallest, "")
    names = list(groups)
    step = len(names) // TICKS + 1
    spec = {
        "background": "transparent",
        "height": 180,
        "layer": [
            {"mark": {"type": "bar", "color": COLOUR, "opacity": 0.55}},
            {"mark": {"type": "circle", "color": COLOUR, "opacity": 1}},
            {
                "mark": {"type": "text", "color": COLOUR, "dy": -9, "fontWeight": "bold"},
                "encoding": {"text": {"field": "beyond"}},
            },
        ],
        "encoding": {
            "x": {
                "field": "when",
                "type": "ordinal",
                "title": None,
                "scale": {"domain": names},
                "axis": {"values": names[step // 2 :: step], "labelAngle": 0},
            },
            "y": {
                "field": "height",
                "type": "quantitative",
                "title": None,
                "scale": {"domain": [0, max(float(table["height"].max()), 4)], "nice": True},
                "axis": {"tickMinStep": 1, "tickCount": 4, "labelExpr": SHORT},
            },
            "tooltip": [
                {"field": "when", "title": " "},
                {"field": "said", "title": kit.say(METRICS[metric])},
                {"field": "posts", "title": _("Posts")},
            ],
        },
    }
    st.vega_lite_chart(table, spec)
