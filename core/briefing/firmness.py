"""How firm a story is by its own words, which a model may lower but never raise."""

import re
from collections.abc import Sequence

from core.contracts.base import Status
from core.contracts.items import Tier
from core.contracts.research import Article
from core.facts.hedges import is_denial, is_hearsay
from core.facts.status import confirms, status_of
from core.facts.words import plain
from core.text.reviews import REVIEW
from core.text.sentences import split_sentences

_MOST_FIRM_FIRST = (Status.OFFICIAL, Status.REPORT, Status.RUMOUR, Status.DENIED)
_SHORT_POST = 800  # characters
_NO_COMMENT = re.compile(
    r"(?:\b(?:declined|refused|not|no|never|menolak|enggan|tidak|tak|belum)|n['’]t) (?:\w+ ){0,2}"
    r"(?:comment|(?:ber|meng?)?k?omentar)[^,.;]*",
    re.IGNORECASE,
)


def least_firm(*statuses: Status) -> Status:
    return max(statuses, key=_MOST_FIRM_FIRST.index)


def opening(article: Article) -> str:
    """The headline and the lede. Further down, an article drifts to other claims."""
    return "\n".join([article.title, *split_sentences(article.text[:800])[:2]])


def story_ceiling(articles: Sequence[Article]) -> Status:
    """The maker's own word settles it. Otherwise, repeating a leak does not confirm it."""
    makers = [_article_ceiling(each) for each in articles if each.tier is Tier.OFFICIAL]
    if makers:
        return Status.DENIED if Status.DENIED in makers else Status.OFFICIAL
    return least_firm(*(_article_ceiling(each) for each in articles))


def claim_ceiling(quote: str, story: Status) -> Status:
    own = _ceiling(quote)
    if story is Status.RUMOUR and own is not Status.DENIED and not confirms(plain(quote)):
        return Status.RUMOUR  # having said "leak" once, writers go on in the plain indicative
    return own


def is_no_comment(finding: str, quote: str) -> bool:
    """A refusal to comment on a rumour is on the record, unless the finding retells the rumour."""
    rest = _NO_COMMENT.sub("", finding)
    return rest != finding and bool(_NO_COMMENT.search(quote)) and not is_hearsay(rest)


def detail_status(sentence: str, story: Status) -> Status:
    """For a sentence that no model has judged."""
    # A denial's other sentences are not denied: they are the outlet's account of it.
    general = Status.REPORT if story is Status.DENIED else story
    return least_firm(general, claim_ceiling(sentence, story))


def _article_ceiling(article: Article) -> Status:
    # A short post often states the claim first and ends by denying it.
    if len(article.text) <= _SHORT_POST and any(map(is_denial, split_sentences(article.text)[-1:])):
        return Status.DENIED
    ceiling = _ceiling(opening(article))
    # A review is the outlet's verdict, not the maker's word.
    return least_firm(ceiling, Status.REPORT) if REVIEW.search(plain(article.title)) else ceiling


def _ceiling(text: str) -> Status:
    """`status_of` also says "report" of text that takes no stand, which rules nothing out."""
    status = status_of(text)
    return Status.OFFICIAL if status is Status.REPORT and not is_hearsay(text) else status
