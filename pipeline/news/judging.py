"""Has a language model say, in one call, how later reports stand to our stories."""

from collections import defaultdict
from collections.abc import Sequence

from agents import screening
from core.contracts.changes import Comparison, Excerpt, JudgeRequest
from core.contracts.models import AttemptLog, Writer
from core.stories.cases import Case
from core.stories.news_item import NewsItem

MOST_CASES = 60
OUR_REPORTS = 3
TEXT_CHARS = 1500


def judge(
    cases: Sequence[Case], prompts: dict[str, str], writer: Writer, on_attempt: AttemptLog
) -> None:
    """A case that gets no judgement keeps what its wording suggested."""
    of_story: defaultdict[int, dict[int, Case]] = defaultdict(dict)
    for number, case in enumerate(cases[:MOST_CASES]):
        of_story[case.story][number] = case
    comparisons = [
        Comparison(
            ours=[_excerpt(report) for report in cases[min(its)].ours[:OUR_REPORTS]],
            later={number: _excerpt(case.later) for number, case in its.items()},
        )
        for its in of_story.values()
    ]
    request = JudgeRequest(comparisons=comparisons, prompts=prompts)
    for judgement in screening.judge(request, writer, on_attempt):
        cases[judgement.case].settle(judgement)


def _excerpt(report: NewsItem) -> Excerpt:
    text = report.raw.content[:TEXT_CHARS]
    return Excerpt(
        title=report.title, text=text, outlet=report.raw.outlet, published=report.at.date()
    )
