"""Health: one sentence, then each stage, the charts, the runs, the agents and the spend."""

from collections.abc import Iterable, Mapping

import streamlit as st
from markupsafe import Markup

from core.contracts.work import Stage
from core.health import Level, StageHealth
from core.remedies import remedy
from pages import health_charts, health_runs, kit
from pages.kit import _
from pages.kit.text import markup
from pipeline.desk import health as desk
from pipeline.desk.accounts import Connection
from pipeline.desk.health import AgentRecord, Health

REFRESH_SECONDS = 10
_TONES: dict[Level, kit.Tone] = {
    "ok": "good",
    "no_data": "plain",
    "warning": "warn",
    "alert": "bad",
}


def render() -> None:
    room = kit.room()
    health = desk.assess(room)
    kit.stylesheet("health.css")
    kit.header(_("Health"))
    _verdict(health)
    kit.heading(_("Stages"))
    _tiles(map(_stage, health.stages))
    health_charts.draw(health.stages)
    health_runs.draw(room)
    if records := desk.agent_records(room):
        kit.heading(_("Agents, past seven days"))
        _tiles(map(_agent, records))
    kit.heading(_("Connections"))
    _tiles(map(_connection, health.connections))
    _spend(health)
    kit.watch(
        lambda: _gist(desk.assess(room)), busy=True, seconds=REFRESH_SECONDS, seen=_gist(health)
    )


def _gist(health: Health) -> object:
    return health.concerns, [(stage.depth, stage.last_output) for stage in health.stages]


def _badge(level: Level) -> Markup:
    words = {
        "ok": _("Normal"),
        "no_data": _("No data"),
        "warning": _("Needs a look"),
        "alert": _("Stuck"),
    }
    return kit.badge(words[level], _TONES[level])


def _verdict(health: Health) -> None:
    kit.html(
        '<div class="w-note w-{tone} w-verdict" role="status">{summary}</div>',
        tone=_TONES[health.level],
        summary=health.summary,
    )
    for concern in health.concerns[1:]:
        kit.note(concern.message, _TONES[concern.level])
    if health.held_back:
        kit.note(_("Automatic work is paused, and resumes by itself. {why}", why=health.held_back))
    if pages := dict.fromkeys(concern.page for concern in health.concerns if concern.page):
        with st.container(horizontal=True):
            for page in pages:
                kit.link(page, icon=":material/arrow_forward:")
    kit.byline(
        _("Workers running: {count}", count=health.workers),
        _("Last heartbeat: {when}", when=kit.ago(health.heartbeat)) if health.heartbeat else "",
        _("Waiting for review: {count}", count=health.awaiting_review),
    )


def _stage(stage: StageHealth) -> Markup:
    hour = stage.last_hour
    facts = {
        _("Out, past hour"): hour.produced,
        _("In queue"): stage.depth,
        _("Errors"): "–" if hour.error_rate is None else f"{hour.error_rate:.0%}",
        _("Last output"): kit.ago(stage.last_output) if stage.last_output else _("never"),
    }
    advice = remedy(stage.stage) if stage.level in ("warning", "alert") else ""
    return _tile(stage.stage.label, _badge(stage.level), facts, advice)


def _agent(record: AgentRecord) -> Markup:
    facts = {
        _("Attempts"): record.attempts,
        _("Faults"): sum(record.faults.values()),
        _("Mended by a retry"): f"{record.rescued}/{record.retried}" if record.retried else "–",
    }
    stage = Stage.SCREEN if record.agent == "screening" else Stage(record.agent)
    version = kit.badge(_("Prompt {version}", version=record.prompt_version))
    names = {
        "bad_json": _("Not JSON"),
        "cut_off": _("Cut off"),
        "refusal": _("Refusal"),
        "missing_field": _("Missing field"),
        "content": _("Content"),
        "format": _("Format"),
        "filler": _("Filler"),
    }
    kinds = ", ".join(f"{names.get(kind, kind)} × {count}" for kind, count in record.faults.items())
    return _tile(stage.label, version, facts, kinds)


def _connection(connection: Connection) -> Markup:
    badges = {
        "off": kit.badge(_("Not connected")),
        "ok": _badge("ok"),
        "warning": _badge("warning"),
        "broken": kit.badge(_("Broken"), "bad"),
    }
    facts = {}
    if connection.expires_at:
        facts[_("Token expires")] = kit.ago(connection.expires_at)
    if connection.quota:
        facts[_("Posts in 24 hours")] = "{}/{}".format(*connection.quota)
    return _tile(connection.title, badges[connection.state], facts, connection.detail)


def _spend(health: Health) -> None:
    kit.heading(_("Spend"))
    for budget in health.budgets:
        cap = max(round(budget.cap * 100), 1)
        kit.progress(budget.summary, min(round(budget.spent * 100), cap), cap)
    _tiles(
        _tile(
            day.isoformat(),
            kit.badge(f"US${spent.dollars:.2f}"),
            {
                _("Calls"): spent.calls,
                _("Tokens in"): spent.input_tokens,
                _("Tokens out"): spent.output_tokens,
            },
        )
        for day, spent in desk.week_spend(kit.room()).items()
    )


def _tile(
    title: kit.Text, badge: Markup, facts: Mapping[str, object], text: kit.Text = ""
) -> Markup:
    fact = "<div><dt>{name}</dt><dd>{value}</dd></div>"
    return markup(
        '<section class="w-tile"><header><h3>{title}</h3>{badge}</header>'
        "<dl>{facts}</dl><p>{text}</p></section>",
        title=title,
        badge=badge,
        facts=Markup().join(markup(fact, name=name, value=value) for name, value in facts.items()),
        text=text,
    )


def _tiles(tiles: Iterable[Markup]) -> None:
    kit.html('<div class="w-tiles">{tiles}</div>', tiles=Markup().join(tiles))
