"""Starts a fetch, and shows how far it and the screening after it have come."""

from core.contracts.base import Stage
from core.contracts.items import FetchOrder
from pages import kit
from pages.kit import _
from pipeline.desk import runs
from pipeline.desk.runs import Activity


def start(order: FetchOrder, then: str | None = None) -> None:
    """For a button. `then` is the page to open."""
    if kit.attempt(lambda: runs.fetch(kit.room(), order, kit.who())) and then:
        kit.go(then)


def under_way() -> list[Activity]:
    stages = (Stage.SCRAPE, Stage.SCREEN)
    return [task for task in runs.activity(kit.room()) if task.stage in stages]


def progress(task: Activity) -> None:
    if task.stage is Stage.SCREEN:
        kit.progress(_("Grouping the news into stories…"))
    elif task.total:
        label = _("Sources {done}/{total}", done=task.done, total=task.total)
        kit.progress(label, task.done, task.total)
    else:
        kit.progress(_("Starting…"))
