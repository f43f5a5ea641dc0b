"""Whether two reports are about different games, companies, teams or events."""

from core.stories.report import Report
from core.stories.words import rarity

UNUSUAL = 6.0


def subjects_differ(a: Report, b: Report) -> bool:
    """Each headline names something unusual, and neither report mentions the other's."""
    ours, theirs = (
        {name for name in report.words.names & set(report.words.title) if rarity(name) > UNUSUAL}
        for report in (a, b)
    )
    return bool(ours and theirs) and not ours & b.terms.keys() and not theirs & a.terms.keys()
