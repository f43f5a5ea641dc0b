"""A short list of posts, each with its figures and its age when they were read."""

from babel.dates import format_timedelta
from markupsafe import Markup

from core.contracts.results import Metric
from pages import kit
from pages.kit import _
from pages.kit.i18n import language
from pages.results.words import FORMATS, METRICS
from pipeline.desk.results import PostLine


def draw(key: str, title: str, lines: list[PostLine], chosen: Metric) -> None:
    with kit.panel(f"posts-{key}"):
        kit.heading(title)
        rows = Markup().join(_row(line, chosen) for line in lines)
        kit.html('<ol class="w-results">{rows}</ol>', rows=rows)


def _row(line: PostLine, chosen: Metric) -> Markup:
    return kit.markup(
        '<li><p>{title}</p><div class="w-byline">{facts}</div>{figures}</li>',
        title=kit.outside_link(line.url or "", line.title),
        facts=kit.spans(kit.moment(line.posted_at), FORMATS[line.format], _standing(line)),
        figures=_figures(line, chosen) if line.figures.any_known else "",
    )


def _standing(line: PostLine) -> str:
    if line.read_after is not None:
        age = format_timedelta(line.read_after, threshold=2, locale=language())
        return _("Read after {age}", age=age)
    return _("No figures yet") if line.can_be_read else _("Posted by hand, so it cannot be read")


def _figures(line: PostLine, chosen: Metric) -> Markup:
    cells = (
        kit.markup(
            '<div class="{kind}"><dt>{name}</dt><dd>{figure}</dd></div>',
            kind="w-chosen" if metric is chosen else "",
            name=name,
            figure=_("unknown") if (n := getattr(line.figures, metric)) is None else kit.number(n),
        )
        for metric, name in METRICS.items()
    )
    return kit.markup("<dl>{cells}</dl>", cells=Markup().join(cells))
