"""Whether two reports are about the same game, company, team or event."""

from core.facts.names import initials
from core.stories.naming import Name, Named
from core.stories.news_item import NewsItem

LONGEST_INITIALS = 5
SAME_WORDING = 0.5


def subjects_differ(a: NewsItem, b: NewsItem) -> bool:
    """False where either headline names nothing: that is no sign of another subject."""
    if not all(report.named.own or report.named.broad for report in (a, b)):
        return False
    one_company = a.named.broad & b.named.broad and a.named.beneath and b.named.beneath
    if not one_company and not share_a_subject(a, b):
        return True
    # Two teams at one tournament, or two games of one company.
    ours, theirs = _unmentioned(a, b), _unmentioned(b, a)
    if not ours or not theirs:
        return False
    dwelt = _dwells_on(a, ours) and _dwells_on(b, theirs)
    return dwelt or only_names_differ(a, b)


def share_a_subject(a: NewsItem, b: NewsItem) -> bool:
    """One report mentions what the other's headline is about."""
    return _covers(a.named, b.named) or _covers(b.named, a.named)


def _unmentioned(report: NewsItem, other: NewsItem) -> list[Name]:
    return [name for name in report.named.own if not _mentions(other.named, name)]


def _dwells_on(report: NewsItem, names: list[Name]) -> bool:
    """A name that the text does not take up is often only the headline's flourish."""
    return any(map(report.named.beneath.issuperset, names))


def only_names_differ(a: NewsItem, b: NewsItem) -> bool:
    """The headlines say the same, but for the names that the other report lacks."""
    names = [*_unmentioned(a, b), *_unmentioned(b, a)]
    ours, theirs = (set(report.words.title).difference(*names) for report in (a, b))
    return len(ours & theirs) >= SAME_WORDING * len(ours | theirs)


def _covers(report: Named, headline: Named) -> bool:
    """A company is the subject only of a headline that names no game or team."""
    if headline.own:
        return any(_mentions(report, name) for name in headline.own)
    return not headline.broad.isdisjoint(report.stems)


def _mentions(report: Named, name: Name) -> bool:
    if report.stems.issuperset(name):
        return True
    # Outlets cut a long title at either end.
    if any(name[-2:] in (each[:2], each[-2:]) or name[:2] == each[-2:] for each in report.own):
        return True
    short = name[0]
    return len(name) == 1 and len(short) <= LONGEST_INITIALS and short in initials([*report.words])
