"""Health: one sentence, then the stages, spend, connections, charts, runs and agents."""

from dataclasses import dataclass
from datetime import date

import streamlit as st
from markupsafe import Markup

from core.monitoring.health import Level, StageHealth
from core.monitoring.remedies import remedy
from pages import kit
from pages.health import charts, runs
from pages.kit import _, times
from pages.shared.agent_names import agent_name
from pages.shared.connection_state import connections_panel
from pipeline.desk.health import AgentRecord, Health, Totals, agent_records, assess, week_spend

WORKING_SECONDS, IDLE_SECONDS = 3, 10
_TONES: dict[Level, kit.Tone] = {
    "ok": "good",
    "no_data": "plain",
    "warning": "warn",
    "alert": "bad",
}


@dataclass(frozen=True)
class _Row:
    title: kit.Text
    badge: Markup
    facts: dict[str, str]
    remark: kit.Text = ""


def render() -> None:
    room = kit.room()
    health = assess(room)
    kit.stylesheet("health.css")
    kit.header(_("Health"))
    _verdict(health)
    with kit.panel("stages"):
        kit.heading(_("Stages"))
        _table([_stage(stage) for stage in health.stages])
    with kit.panel("spend"):
        _spend(health)
    connections_panel(_("What is connected"), health.connections)
    charts.draw(health.stages)
    runs.draw()
    if records := agent_records(room):
        with kit.panel("agents"):
            kit.heading(_("Agents, past seven days"))
            _table([_agent(record) for record in records])
    seconds = WORKING_SECONDS if any(stage.depth for stage in health.stages) else IDLE_SECONDS
    kit.watch(lambda: _gist(assess(room)), busy=True, seconds=seconds, seen=_gist(health))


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
    if health.held_back:
        kit.note(_("Automatic work is paused, and resumes by itself. {why}", why=health.held_back))
    if others := health.concerns[1:]:
        row = '<li class="w-{tone}">{text}</li>'
        rows = (kit.markup(row, tone=_TONES[each.level], text=each.message) for each in others)
        kit.html('<ul class="w-concerns">{rows}</ul>', rows=Markup().join(rows))
    if pages := dict.fromkeys(concern.page for concern in health.concerns if concern.page):
        with st.container(horizontal=True, gap="xsmall"):
            for page in pages:
                kit.link(page, icon=":material/arrow_forward:")
    kit.byline(
        _("Workers running: {count}", count=health.workers),
        _("Last heartbeat: {when}", when=kit.ago(health.heartbeat)) if health.heartbeat else "",
        _("Waiting for review: {count}", count=health.awaiting_review),
    )


def _stage(stage: StageHealth) -> _Row:
    hour = stage.last_hour
    facts = {
        _("Out, past hour"): kit.number(hour.produced),
        _("In queue"): kit.number(stage.depth),
        _("Errors"): "–" if hour.error_rate is None else f"{hour.error_rate:.0%}",
        _("Last output"): kit.ago(stage.last_output) if stage.last_output else _("never"),
    }
    advice = remedy(stage.stage) if stage.level in ("warning", "alert") else ""
    return _Row(stage.stage.label, _badge(stage.level), facts, advice)


def _agent(record: AgentRecord) -> _Row:
    facts = {
        _("Attempts"): kit.number(record.attempts),
        _("Faults"): kit.number(sum(record.faults.values())),
        _("Mended by a retry"): f"{record.rescued}/{record.retried}" if record.retried else "–",
    }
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
    return _Row(agent_name(record.agent), version, facts, kinds)


def _spend(health: Health) -> None:
    kit.heading(_("Spend"))
    for budget in health.budgets:
        cap = max(round(budget.cap * 100), 1)
        kit.progress(budget.summary, min(round(budget.spent * 100), cap), cap)
    if days := week_spend(kit.room()):
        _table([_day(day, spent) for day, spent in days.items()])


def _day(day: date, spent: Totals) -> _Row:
    facts = {
        _("Calls"): kit.number(spent.calls),
        _("Tokens in"): kit.number(spent.input_tokens),
        _("Tokens out"): kit.number(spent.output_tokens),
    }
    return _Row(times.day(day), kit.badge(kit.dollars(spent.dollars)), facts)


def _table(rows: list[_Row]) -> None:
    """On a phone each row folds, and its cells name their own columns."""

    def drawn(row: _Row) -> Markup:
        cell = '<td data-name="{name}">{value}</td>'
        return kit.markup(
            '<tr><th scope="row"><div>{title}{badge}</div><p>{remark}</p></th>{cells}</tr>',
            title=row.title,
            badge=row.badge,
            remark=row.remark,
            cells=Markup().join(kit.markup(cell, name=n, value=v) for n, v in row.facts.items()),
        )

    kit.html(
        '<table class="w-table"><thead><tr><td></td>{names}</tr></thead>{rows}</table>',
        names=Markup().join(kit.markup("<th>{name}</th>", name=name) for name in rows[0].facts),
        rows=Markup().join(map(drawn, rows)),
    )
