"""What the checks and the editor agent make of a part."""

from collections.abc import Sequence

from markupsafe import Markup

from core.checks import card_texts
from core.contracts.base import Part
from core.contracts.captions import EditorReport
from core.contracts.checks import Finding, Statement
from core.contracts.images import CardSpec
from core.slides.words import FIELD_NAMES, TextField, statements_of, text_in
from pages import kit
from pages.kit import _
from pages.shared.draft.previews import marked
from pipeline.desk import review
from pipeline.desk.drafts import DraftView


def of_part(view: DraftView, part: Part) -> None:
    check, report = view.checks.get(part), view.reports.get(part)
    if check is None:
        return
    rows = [_finding(each) for each in sorted(check.findings, key=lambda f: f.severity)]
    rows += [_row("plain", "", note) for note in view.content.notes.get(part, [])]
    if check.unchecked:
        rows.append(_row("plain", "", _why_unchecked()))
    claims = [each for each in check.statements if each.verdict != "no_claim"]
    tally = _(
        "Statements supported by the source: {count} of {total}",
        count=sum(each.verdict == "supported" for each in claims),
        total=len(claims),
    )
    kit.html(
        '<div class="w-verdicts"><div class="w-byline"><b>{title}</b>{verdict}{outdated}'
        "<span>{tally}</span></div><ul>{rows}</ul>{report}</div>",
        title=_("Card") if part is Part.IMAGE else _("Checks"),
        verdict=_verdict(check.verdict),
        outdated=kit.badge(_("Outdated"), "warn") if part in view.content.outdated else "",
        tally=tally if claims else "",
        rows=Markup().join(rows),
        report=_report(report) if report else "",
    )


def card_words(view: DraftView) -> None:
    """All that the pictures say, the alt text too, which they do not show."""
    pictures = view.content.pictures
    if not pictures:
        return
    statements = view.checks[Part.IMAGE].statements
    cover, *slides = (_words_of(card.spec, statements) for card in pictures)
    folded = kit.markup(
        "<details><summary class='w-byline'><b>{title}</b></summary>{slides}</details>",
        title=_("The words on slides 2 to {count}", count=len(pictures)),
        slides=Markup().join(
            kit.markup("<b>{name}</b>{words}", name=_("Slide {number}", number=n), words=words)
            for n, words in enumerate(slides, 2)
        ),
    )
    kit.html("{cover}{slides}", cover=cover, slides=folded if slides else "")


def _words_of(spec: CardSpec, statements: Sequence[Statement]) -> Markup:
    shown: dict[TextField, str] = {field: text_in(spec, field) for field in FIELD_NAMES}
    shown["credit"] = ""
    if spec.kind == "quotation":
        shown |= {"body": " ".join(statements_of(spec)), "speaker": ""}

    def marks(text: str) -> Markup:
        found = {
            start: each.model_copy(update={"start": start, "end": start + len(words)})
            for each in statements
            for words in (each.text, each.text.replace("…", spec.headline))
            if each.verdict != "no_claim" and each.text in own and (start := text.find(words)) >= 0
        }
        return marked(text, 0, [found[start] for start in sorted(found)], None, [])

    own = "\n".join(card_texts(spec))
    rows = (
        kit.markup("<dt>{name}</dt><dd>{words}</dd>", name=FIELD_NAMES[field], words=marks(text))
        for field, text in shown.items()
        if text
    )
    return kit.markup('<dl class="w-card-words">{rows}</dl>', rows=Markup().join(rows))


def source_quote(quote: str) -> Markup:
    template = '<span class="w-source-says">{label} “{quote}”</span>' if quote else ""
    return kit.markup(template, label=_("The source:"), quote=quote)


def _why_unchecked() -> str:
    if review.has_fact_checker(kit.room()):
        return _("Dotted statements are checked after a pause in typing, and before approval.")
    return _("With no model, dotted statements are not checked. Tap one to see the source.")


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
        return _row("bad", _("Error"), message, finding.quote)
    return _row("warn", _("Warning"), message)


def _row(tone: kit.Tone, label: str, text: kit.Text, quote: str = "") -> Markup:
    return kit.markup(
        '<li class="w-{tone}"><b>{label}</b> {text}{quote}</li>',
        tone=tone,
        label=label,
        text=text,
        quote=source_quote(quote),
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
