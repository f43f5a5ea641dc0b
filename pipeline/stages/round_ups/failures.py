"""Says which of a round-up's stories a stage failed on."""

from collections.abc import Mapping
from functools import reduce

from core.messages import Outage, WartaError, msg
from core.round_ups.checking import about
from pipeline.stages.work import DraftWork
from pipeline.store import stories


def named(work: DraftWork, failures: Mapping[int, WartaError]) -> WartaError | None:
    """One cause that struck every story, such as a service that is down, is told once."""
    if not failures:
        return None
    first, *others = failures.values()
    if len(failures) == len(work.story_ids) and all(e.message == first.message for e in others):
        return first
    with work.room.db.read() as session:
        told = [about(stories.get(session, id_).title, e.message) for id_, e in failures.items()]
    kind = Outage if any(isinstance(each, Outage) for each in failures.values()) else WartaError
    return kind(reduce(lambda a, b: msg("{first} {second}", first=a, second=b), told))
