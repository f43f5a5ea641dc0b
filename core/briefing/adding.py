"""An editor's own finding, which needs a source's sentence as a model's does."""

from core.briefing.data_points import points_in
from core.briefing.firmness import detail_status
from core.briefing.quotations import FEWEST_WORDS, find_quotation
from core.contracts.research import KeyFinding, ResearchBrief, ResearchRequest
from core.messages import WartaError, msg
from core.preferences import Preferences


def with_finding(
    brief: ResearchBrief, quote: str, text: str, preferences: Preferences
) -> ResearchBrief:
    if not (found := find_quotation(quote, brief.sources)):
        raise WartaError(
            msg(
                "No source of this story has those words. Copy at least {count} words in a row.",
                count=FEWEST_WORDS,
            )
        )
    finding = KeyFinding(
        text=text or found.text,
        quote=found.text,
        source=found.article.url,
        status=detail_status(found.text, brief.status),
    )
    if any((each.text, each.quote) == (finding.text, finding.quote) for each in brief.key_findings):
        raise WartaError(msg("That finding is already among the facts."))
    request = ResearchRequest.of("", brief.sources, preferences)
    known = {point.value for point in brief.data_points}
    points = [p for p in points_in([finding], brief.sources, request) if p.value not in known]
    return brief.model_copy(
        update={
            "key_findings": [*brief.key_findings, finding],
            "data_points": [*brief.data_points, *points],
        }
    )
