"""What a later report may have changed. Wording cannot prove it, so nothing here is established."""

import re

from core.contracts.base import Status
from core.contracts.changes import Change, Relation
from core.contracts.items import Tier
from core.facts.hedges import Doubt
from core.facts.reading import Sentence
from core.facts.status import confirms
from core.facts.words import Mention
from core.stories.changed_figures import changed_figure, repeats_our_date
from core.stories.contradictions import contradiction, denies, restates
from core.stories.telling import Telling, is_negated, signs
from core.stories.words import stem, tokens

MAX_WORDS_CHARS = 400
# These two upset any post about something that is to come.
_DELAYS = signs(r"""
    delay(?:s|ed)?; postpon\w+; push(?:e[sd])? (?:\S+ ){0,5}back; (?:di|ter)?tunda; menunda
    (?:di)?undur; molor
""")
_CANCELS = signs(r"""
    cancel+(?:s|ed)?; scrap(?:s|ped); call(?:s|ed) off; axe[sd]; shelve[sd]; pull(?:s|ed) the plug
    (?:di|mem)?batal(?:kan)?; urung
""")
_TURNS = signs(r"""
    revers(?:es|ed|al); u-turn; back(?:s|ed) down; overturn\w*; reinstat\w+; after all(?!,| th)
    relocat\w+; resched\w+; renam\w+; mov(?:es|ed) (?:\w+ ){0,3}to
    will no longer (?:be )?(?:com|launch|releas)\w+
    ha(?:s|ve) (?:been |now )?(?:lifted|lowered|withdrawn|stripped|revised)
    stopped work; disqualif\w+; (?:di|meng)anulir; (?:di|men)cabut; (?:di)?pindah(?:kan)? ke
    (?:di|meng)ganti(?:kan)?; (?:di|ber|meng)ubah; (?:di|meng|ber)geser; (?:tidak|tak) (?:lagi|jadi)
    (?:di|men)diskualifikasi; (?:di|me)revisi; dicoret; dimajukan
""")
_IN_THE_PAST = re.compile(
    r"\b(?:after|despite|following|long|much|oft|once|twice|previously|setelah|usai|sempat|meski)"
    r"\b[\w -]{0,20}$",
    re.IGNORECASE,
)
_UNOFFICIAL = re.compile(r"leak|insider|datamin|listing|rating|bocor|rumo", re.IGNORECASE)


def suspected(ours: Telling, later: Telling, *, close: bool) -> Change | None:
    """`close` says that the two read as one story. Otherwise they only share a subject."""
    if found := disagreement(ours, later, close=close):
        return found
    if close and _is_later(ours, later) and (words := _confirmation(ours, later)):
        return _change(Relation.CONFIRMATION, words)
    return None


def disagreement(ours: Telling, later: Telling, *, close: bool) -> Change | None:
    if words := contradiction(ours, later, close=close):
        return _change(Relation.DENIAL, words)
    if not _is_later(ours, later):
        return None
    words = _upset(ours, later, close)
    if close:
        words = words or changed_figure(ours, later)
    return _change(Relation.CHANGED_FACT, words) if words else None


def adds_nothing(ours: Telling, later: Telling) -> bool:
    """Whether its headline speaks of nothing that ours did not."""
    return later.keys(later.headlines) <= ours.keys(ours.whole)


def _change(relation: Relation, words: Sentence) -> Change:
    return Change(relation=relation, words=words.text[:MAX_WORDS_CHARS])


def _is_later(ours: Telling, later: Telling) -> bool:
    return later.reports[0].at >= min(report.at for report in ours.reports)


def _upset(ours: Telling, later: Telling, close: bool) -> Sentence | None:
    """A delay, a cancellation or a reversal that ours does not tell of."""
    claim = ours.keys(ours.headlines)
    # Beneath a headline that says what ours does, such words are background.
    for sentence in later.lead if close and not restates(ours, later) else later.headlines:
        for kind in (_DELAYS, _CANCELS, _TURNS) if close else (_DELAYS, _CANCELS):
            news = [word for word in _happens(kind, sentence) if _of_ours(ours, sentence, word)]
            if not news or _tells_of(ours, kind):
                continue
            to_come = any(each.figures.days for each in ours.lead)
            on_topic = close or to_come or claim & later.keys(later.lead)
            if on_topic and not denies(later) and not repeats_our_date(ours, later):
                return sentence
    return None


def _tells_of(ours: Telling, kind: re.Pattern[str]) -> bool:
    """Something that was stopped is often said to be cancelled, and a delay to be a move."""
    meanings = {_DELAYS: {"=delay"}, _CANCELS: {"=stop", "=close"}, _TURNS: {"=delay"}}[kind]
    return any(
        _happens(kind, each, ever=True)
        or any(term.key in meanings and not is_negated(each, term) for term in each.terms)
        for each in ours.lead
    )


def _happens(kind: re.Pattern[str], sentence: Sentence, *, ever: bool = False) -> list[Mention]:
    return [
        word
        for word in (Mention(*found.span()) for found in kind.finditer(sentence.prose))
        if not (sentence.is_question or is_negated(sentence, word) or sentence.in_name(word))
        and (ever or not _IN_THE_PAST.search(sentence.prose, 0, word.start))
    ]


def _of_ours(ours: Telling, sentence: Sentence, word: Mention) -> bool:
    """Whether the stretch between commas that holds the word speaks of anything in our story."""
    start = sentence.prose.rfind(",", 0, word.start) + 1
    stretch = sentence.prose[start:].partition(", ")[0]
    known = {term for report in ours.reports for term in report.words.title}
    return not known.isdisjoint(map(stem, tokens(stretch)))


def _confirmation(ours: Telling, later: Telling) -> Sentence | None:
    """A rumour is confirmed by its maker, and never by another leak."""
    report = later.reports[0]
    firm = any(r.status is Status.OFFICIAL or r.raw.tier is Tier.OFFICIAL for r in ours.reports)
    if firm or not any(each.status is Status.RUMOUR or each.is_hearsay for each in ours.reports):
        return None
    if report.raw.tier is Tier.OFFICIAL:
        return next(iter(later.headlines), None)
    hedged = any(hedge.doubt > Doubt.PLAN for each in later.headlines for hedge in each.hedges)
    if hedged and report.status is not Status.OFFICIAL:
        return None
    for sentence in later.lead[: len(later.headlines) + 1]:
        before = re.split(r"(?i)confirm|konfirmasi|announce|umumkan|resmi|official", sentence.prose)
        if _UNOFFICIAL.search(before[0]) and not _IN_THE_PAST.search(before[0].split(",")[0]):
            return None
        if confirms(sentence.prose) and not sentence.negations and not sentence.is_question:
            return sentence
    return None
