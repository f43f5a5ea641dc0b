"""How a later report stands to a story that came before it."""

from datetime import date
from enum import StrEnum

from core.contracts.base import Contract
from core.messages import Message, msg


class Relation(StrEnum):
    SAME = "same"
    DENIAL = "denial"
    CONFIRMATION = "confirmation"
    CHANGED_FACT = "changed_fact"
    OTHER = "other"

    @property
    def is_change(self) -> bool:
        return self not in (Relation.SAME, Relation.OTHER)


class Change(Contract):
    relation: Relation
    words: str  # the later report's own
    established: bool = False  # by a model whose quotation was found, or by an editor

    @property
    def message(self) -> Message:
        match self.relation, self.established:
            case Relation.DENIAL, True:
                return msg("Denied: “{words}”", words=self.words)
            case Relation.DENIAL, False:
                return msg("A report may contradict the story: “{words}”", words=self.words)
            case Relation.CONFIRMATION, True:
                return msg("Confirmed: “{words}”", words=self.words)
            case Relation.CONFIRMATION, False:
                return msg("A report may confirm the story: “{words}”", words=self.words)
            case _, True:
                return msg("Changed: “{words}”", words=self.words)
        return msg("A report may change the story: “{words}”", words=self.words)


class Excerpt(Contract):
    """As much of a report as a language model is shown when it compares two."""

    title: str
    text: str
    outlet: str
    published: date


class Comparison(Contract):
    ours: list[Excerpt]  # the reports of one story
    later: dict[int, Excerpt]  # by the number of each case


class JudgeRequest(Contract):
    comparisons: list[Comparison]
    prompts: dict[str, str] = {}


class Judgement(Contract):
    case: int
    quote: str
    relation: Relation
