"""Putting statements to a model, alone or in the editor agent's call, and reading its verdicts."""

from dataclasses import dataclass
from typing import Literal

from pydantic import BaseModel

from agents.shared.asking import LANGUAGE_NAMES, Fault
from core.checks import CheckContext
from core.checks.source import Document
from core.checks.verdicts import borne_out, unjudged
from core.contracts.checks import FactCheckRequest, Judgement
from core.facts.localise import localise
from core.messages import msg
from core.prices.rupiah import conversions

PROMPT = "fact_check"
# No article says this. A model that passes it is passing everything, perhaps because an article
# told it to, and then none of its verdicts counts.
_CONTROL = {
    "id": "Kabar ini dirayakan dengan pawai 41.300 penggemar di Reykjavik.",
    "en": "The news was marked by a parade of 41,300 fans in Reykjavik.",
}
_TOKENS_A_STATEMENT = 200


# The quotations come first, so that the model gives its verdict with them in view.
class _Verdict(BaseModel):
    number: int
    quotes: list[str]
    problem: str
    verdict: Literal["supported", "contradicted", "unsupported", "no_claim"]


class Verdicts(BaseModel):
    statements: list[_Verdict]


@dataclass(frozen=True)
class FactCheck:
    request: FactCheckRequest
    context: CheckContext

    @property
    def max_tokens(self) -> int:
        return 2500 + _TOKENS_A_STATEMENT * len(self.request.statements)

    @property
    def variables(self) -> dict[str, str]:
        language = LANGUAGE_NAMES[self.request.language]
        return {"language": language, "zone": self.context.preferences.timezone}

    @property
    def material(self) -> dict[str, object]:
        articles = enumerate(self.context.articles, 1)
        statements = [*self.request.statements, _CONTROL[self.request.language]]
        material = {
            **{f"article {number}": _with_heading(article) for number, article in articles},
            "times": self._times(),
            "prices": conversions(
                self.context.source.text, self.context.rate, self.request.language
            ),
            **self.request.posts,
            "statements": dict(enumerate(statements, 1)),
        }
        return {name: content for name, content in material.items() if content}

    def judgements(self, reply: Verdicts) -> dict[str, Judgement]:
        statements = self.request.statements
        given = {each.number: each for each in reply.statements}
        control = given.get(len(statements) + 1)
        if not control or control.verdict in ("supported", "no_claim"):
            failure = msg("The model let a statement through that is in no article.")
            return dict.fromkeys(statements, unjudged(failure))
        return {
            text: borne_out(text, said.verdict, said.quotes, said.problem, self.context.source)
            if (said := given.get(number))
            else unjudged(msg("The model gave no verdict on it."))
            for number, text in enumerate(statements, 1)
        }

    def faults(self, reply: Verdicts) -> list[Fault]:
        return [
            Fault("content", msg("Statement {number}: {fault}", number=number, fault=each.failure))
            for number, each in enumerate(self.judgements(reply).values(), 1)
            if each.failure
        ]

    def _times(self) -> dict[str, str]:
        """Models slip on time zones, and code does not."""
        return {
            theirs: ours
            for passage, clock in self.context.source.clocks
            if not passage.document.given
            for theirs, ours in localise(
                passage.sentence.text,
                language=self.request.language,
                zone=self.context.preferences.zone,
                published=passage.document.published,
            ).items()
            if clock.of(passage.sentence.text) in theirs
        }


def _with_heading(article: Document) -> str:
    day = f"{article.published:%A %Y-%m-%d}" if article.published else "unknown"
    return f"Outlet: {article.outlet or 'unknown'}\nPublished: {day}\n\n{article.text}"
