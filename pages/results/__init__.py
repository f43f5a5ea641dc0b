"""Results: what came of the outlet's posts, compared at the same age."""

from collections.abc import Mapping
from typing import TypeVar

import streamlit as st

from core.contracts.base import Platform
from core.contracts.results import Lessons, Metric
from core.results import topics
from pages import kit
from pages.kit import _
from pages.results import plots, posts
from pages.results.words import AGES, FORMATS, METRICS
from pipeline.desk import results
from pipeline.desk.results import ResultsView

Option = TypeVar("Option")


def render() -> None:
    kit.stylesheet("results.css")
    overview = results.overview(kit.room())
    kit.header(_("Results"), _("The past 30 days, with every post compared at the same age."))
    for problem in overview.problems:
        kit.note(problem, "warn")
    if not overview.platforms:
        hint = _(
            "Warta reads each post that it sends after an hour, a day and three days. It cannot"
            " read what goes to the outbox."
        )
        with kit.empty(_("No results yet"), hint):
            kit.link("review")
        return
    has_learnt = overview.lessons not in (None, Lessons())
    if has_learnt:
        _lessons(overview.lessons)
    view, metric = _choose(overview.platforms)
    _summary(view, metric)
    if view.best:
        left, right = st.columns(2)
        with left:
            posts.draw("best", _("Best posts"), view.best, metric)
        with right:
            posts.draw("worst", _("Weakest posts"), view.worst, metric)
    posts.draw("latest", _("Latest posts"), view.latest, metric)
    if not has_learnt:
        _lessons(overview.lessons)


def _choose(platforms: list[Platform]) -> tuple[ResultsView, Metric]:
    with st.container(key="results-choices", horizontal=True):
        platform = _choice(_("Platform"), {p: p.label for p in platforms}, platforms[0], "platform")
        metric = _choice(_("Figure"), METRICS, Metric.VIEWS, "metric")
        view = results.view(kit.room(), platform, metric, st.session_state.get("results-age"))
        _choice(_("Age"), AGES, view.age, "age")
    return view, metric


def _choice(label: str, options: Mapping[Option, kit.Text], first: Option, key: str) -> Option:
    labels = {option: kit.say(words) for option, words in options.items()}
    chosen = st.segmented_control(
        label,
        list(options),
        default=first,
        required=True,
        format_func=labels.__getitem__,
        key=f"results-{key}",
        label_visibility="collapsed",
    )
    return chosen or first


def _summary(view: ResultsView, metric: Metric) -> None:
    summary = view.summary
    if summary.overall is None:
        kit.note(_("No post has this figure at this age yet."))
        return
    with kit.panel("typical"):
        kit.html(
            '<p class="w-typical"><b>{figure}</b> {words}</p>',
            figure=kit.number(round(summary.overall)),
            words=_(
                "{metric} for a typical post, after {age}",
                metric=kit.say(METRICS[metric]).lower(),
                age=AGES[view.age],
            ),
        )
        kit.byline(
            _("Posts counted: {count}", count=summary.known),
            _("Left out, as unknown at this age: {count}", count=summary.unknown)
            if summary.unknown
            else None,
        )
    left, right = st.columns(2)
    with left, kit.panel("by-day"):
        kit.heading(_("By day"))
        plots.by_day(summary.by_day, metric)
    with right, kit.panel("by-hour"):
        kit.heading(_("By hour of posting"))
        plots.by_hour(summary.by_hour, metric)
    left, right = st.columns(2)
    with left, kit.panel("by-topic"):
        kit.heading(_("By topic"))
        plots.bars((topics.label(topic), each) for topic, each in summary.by_topic.items())
        if not summary.by_topic:
            kit.byline(_("No two of these posts share a topic yet."))
    with right, kit.panel("by-format"):
        kit.heading(_("By format"))
        plots.bars((FORMATS[form], each) for form, each in summary.by_format.items())


def _lessons(lessons: Lessons | None) -> None:
    with kit.panel("lessons"):
        kit.heading(_("What does better"))
        if lessons is None:
            kit.byline(_("An owner has turned off ranking and scheduling by results."))
            return
        if lessons == Lessons():
            kit.byline(
                _(
                    "No topic or slot stands out by more than luck would explain. Once one does,"
                    " Screening ranks it higher or Schedule suggests it."
                )
            )
        for topic, edge in lessons.topics.items():
            kit.paragraph(
                _(
                    "{topic}: about {percent}% more views over {count} posts. Screening ranks it"
                    " higher.",
                    topic=topics.label(topic),
                    percent=edge.percent,
                    count=edge.posts,
                )
            )
        for slot, edge in lessons.slots.items():
            kit.paragraph(
                _(
                    "The {time} slot: about {percent}% more views over {count} posts. Schedule"
                    " suggests it.",
                    time=f"{slot:%H.%M}",
                    percent=edge.percent,
                    count=edge.posts,
                )
            )
