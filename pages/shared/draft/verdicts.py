"""What the checks and the editor agent make of a part."""

from markupsafe import Markup

from core.contracts.captions import EditorReport
from core.contracts.checks import Finding
from core.contracts.drafts import Part
from pages import kit
from pages.kit import _
from pipeline.desk.drafts import DraftView


def of_part(view: DraftView, part: Part) -> None:
    check, report = view.checks.get(part), view.reports.get(part)
    if check is None:
        return
    checked = sum(each.verdict == "supported" for each in check.statements)
    rows = [_finding(each) for each in sorted(check.findings, key=lambda f: f.severity)]
    rows += [_row("plain", "", note) for note in view.content.notes.get(part, [])]
    kit.html(
        '<div class="w-verdicts"><div class="w-byline"><b>{title}</b>{verdict}{outdated}'
        "<span>{facts}</span></div><ul>{rows}</ul>{report}</div>",
        title=_("Card headline") if part is Part.IMAGE else _("Checks"),
        verdict=_verdict(check.verdict),
        outdated=kit.badge(_("Outdated"), "warn") if part in view.content.outdated else "",
        facts=_("Facts found in the source: {count}", count=checked) if checked else "",
        rows=Markup().join(rows),
        report=_report(report) if report else "",
    )


def _verdict(verdict: str) -> Markup:
    return {
        "PASS": kit.badge(_("Pass"), "good"),
        "REWORK": kit.badge(_("Needs revision"), "warn"),
        "UNCHECKED": kit.badge(_("Not checked"), "plain"),
        "FAIL": kit.badge(_("Fail"), "bad"),
    }[verdict]


def _finding(finding: Finding) -> Markup:
    message = kit.say(finding.message)
    if finding.words not in message:
        message = f"{message} “{finding.words}”"
    if finding.severity == "error":
        return _row("bad", _("Error"), message)
    return _row("warn", _("Warning"), message)


def _row(tone: kit.Tone, label: str, text: kit.Text) -> Markup:
    return kit.markup(
        '<li class="w-{tone}"><b>{label}</b> {text}</li>', tone=tone, label=label, text=text
    )


def _report(report: EditorReport) -> Markup:
    scores = {
        _("Accuracy"): report.scores.accuracy,
        _("Attribution"): report.scores.attribution,
        _("Hook"): report.scores.hook,
        _("Natural language"): report.scores.natural_language,
        _("Platform fit"): report.scores.platform_fit,
    }
    tags = {
        "fact": _("Fact"),
        "source": _("Source"),
        "status": _("Status"),
        "style": _("Style"),
        "spoiler": _("Spoiler"),
    }
    return kit.markup(
        '<details><summary class="w-byline"><b>{title}</b>{verdict}</summary>'
        '<dl class="w-scores">{scores}</dl><p>{feedback}</p><ul>{spans}</ul></details>',
        title=_("Editor agent"),
        verdict=_verdict(report.verdict),
        scores=Markup().join(
            kit.markup("<div><dt>{name}</dt><dd>{score}/10</dd></div>", name=name, score=score)
            for name, score in scores.items()
        ),
        feedback=report.feedback,
        spans=Markup().join(
            _row("warn", tags[span.tag], f"“{span.text}” {span.note}") for span in report.spans
        ),
    )
