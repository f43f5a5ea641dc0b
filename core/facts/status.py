"""How firm a piece of news is, judged by its wording."""

import re

from core.contracts.base import Status
from core.facts.hedges import DENIAL, RUMOUR, Doubt, find_hedges
from core.facts.words import Mention, plain
from core.text.reviews import REVIEW
from core.text.sentences import split_sentences

# The headline and the lead carry the news. Hedges further down are about other things.
_LEAD_SENTENCES = 3
# What leaked is unconfirmed. "The leaks" as a running saga is a subject like any other.
_LEAK = re.compile(
    r"\b(?:leaked|leak(?:s|ing)? (?:out|online|early|ahead|via|onto)|(?<!the )leaks?(?=\W*$)"
    r"|bocor(?:an)?|(?:an?|new|another|latest) (?:\w+ ){0,3}leak)\b",
    re.IGNORECASE,
)
# A leak can itself be the subject of solid news.
_ABOUT_A_LEAK = re.compile(
    r"\b(?:subpoena|lawsuit|sue[sd]?|court|legal|arrest|respond|statement|takedown|malware"
    r"|felony|charged|police|jail|sentenced|apolog|breach|scam|scheme|market cap|share price"
    r"|(?:memory|data) leak|gugat|pengadilan|menanggapi|ditangkap|polisi)",
    re.IGNORECASE,
)
# Rumours that the news has overtaken: "after months of rumours, it is out".
_BACKGROUND = re.compile(
    r"\b(?:(?:after|following|despite|setelah|usai) (?:[\w,]+ ){0,6}"
    r"(?:rumou?rs?|leaks?|leaked|bocor(?:an)?)\b(?! (?:that|says?|suggests?|claims?))"
    r"|(?:previously|long)[ -]rumou?red)",
    re.IGNORECASE,
)
_RUMOUR_WORD = re.compile(r"rumo|leak|bocor|insider|tipster|datamin|konon|gosip", re.IGNORECASE)
_CONFIRMED = re.compile(
    r"\b(?:announce[sd]|confirm(?:s|ed)|unveil(?:s|ed)|officially"
    r"|(?:meng|di)(?:umumkan|konfirmasi)|resmi)\b",
    re.IGNORECASE,
)
_HAPPENED = re.compile(
    r"\b(?:reveal(?:s|ed)|launch(?:e[sd]|ing)?|release[sd]?|out (?:now|today)|available|is live"
    r"|arriv\w+|coming to|patch|update|trailer|delayed"
    r"|(?:me|di)?rilis|meluncur\w*|tersedia|hadir)\b",
    re.IGNORECASE,
)


def status_of(text: str) -> Status:
    """For one claim or a whole article. The first sentence that takes a stand decides."""
    lead = split_sentences(plain(text[:2000]))[:_LEAD_SENTENCES]
    if any(DENIAL.search(sentence) for sentence in lead[:2]):
        return Status.DENIED
    leak_is_the_subject = any(map(_ABOUT_A_LEAK.search, lead))
    stands = [
        stand
        for place, sentence in enumerate(lead)
        if (stand := _stand(_BACKGROUND.sub("", sentence), leak_is_the_subject, first=not place))
    ]
    # A review is the outlet's verdict, not the maker's word. A report may rest on a leak.
    if any(map(REVIEW.search, lead[:1])) or stands[:1] == [Status.REPORT]:
        return Status.RUMOUR if Status.RUMOUR in stands else Status.REPORT
    if stands:
        return stands[0]
    return Status.OFFICIAL if any(map(_HAPPENED.search, lead)) else Status.REPORT


def confirms(sentence: str) -> bool:
    """Whether it says "announced" or the like, out of the reach of any hedge."""
    return any(
        not any(hedge.scope.holds(Mention(*found.span())) for hedge in find_hedges(sentence))
        for found in _CONFIRMED.finditer(sentence)
    )


def _stand(sentence: str, leak_is_the_subject: bool, *, first: bool) -> Status | None:
    hearsay = [hedge for hedge in find_hedges(sentence) if hedge.doubt is Doubt.HEARSAY]
    # "Confirms the rumours" is official; "announced in May, it reportedly costs" is not.
    if confirms(sentence) and all(RUMOUR.fullmatch(hedge.of(sentence)) for hedge in hearsay):
        labelled = any(hedge.start == 0 or " " in hedge.of(sentence) for hedge in hearsay)
        if not labelled:
            return Status.OFFICIAL
    # Past the headline, "not yet confirmed" is most often said of a detail, such as the price.
    rumoured = RUMOUR.search(sentence) and (first or _RUMOUR_WORD.search(sentence))
    if rumoured or (_LEAK.search(sentence) and not leak_is_the_subject):
        return Status.RUMOUR
    return Status.REPORT if hearsay else None
