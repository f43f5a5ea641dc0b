"""A brief's facts, one by one, as an editor reads and changes them."""

from core.contracts.base import Status
from core.contracts.research import ResearchBrief
from core.messages import WartaError, msg

_EDITABLE_IN_ROW = {"key_findings": "text", "data_points": "value"}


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
