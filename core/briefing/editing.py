"""A brief's facts, one by one, as an editor reads and changes them."""

from typing import NamedTuple

from core.contracts.base import Status
from core.contracts.research import ResearchBrief
from core.messages import WartaError, msg

_EDITABLE_IN_ROW = {"key_findings": "text", "data_points": "value"}


class FactBox(NamedTuple):
    field: str
    row: int
    story_id: int | None = None  # in a round-up

    @property
    def name(self) -> str:
        """As a kept text records it."""
        return ":".join(str(each) for each in self if each is not None)

    @classmethod
    def named(cls, name: str) -> "FactBox":
        field, *numbers = name.split(":")
        return cls(field, *map(int, numbers))


def fact_of(brief: ResearchBrief, field: str, index: int) -> str | None:
    """None where the brief has no such row."""
    value = getattr(brief, field)
    if field not in _EDITABLE_IN_ROW:
        return str(value or "")
    return str(getattr(value[index], _EDITABLE_IN_ROW[field])) if index < len(value) else None


def with_fact(brief: ResearchBrief, field: str, index: int, text: str) -> ResearchBrief:
    if fact_of(brief, field, index) is None:
        raise WartaError(msg("That fact is not in the research any more."))
    value: object = text
    if field == "status":
        value = Status(text)
    elif field == "via":
        value = text or None
    elif field in _EDITABLE_IN_ROW:
        value = rows = list(getattr(brief, field))
        rows[index] = rows[index].model_copy(update={_EDITABLE_IN_ROW[field]: text})
    return brief.model_copy(update={field: value})
