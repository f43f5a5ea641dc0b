"""The words that Warta itself puts on slides. They claim nothing, so nothing checks them."""

from core.contracts.base import Language
from core.contracts.images import CardSpec
from core.contracts.research import ResearchBrief
from core.credit import credit_line

CHANGES: dict[Language, str] = {"id": "Perubahan", "en": "Changes"}
RESULTS: dict[Language, str] = {"id": "Hasil", "en": "Results"}
FIXTURES: dict[Language, str] = {"id": "Berikutnya", "en": "Up Next"}
OFFERS: dict[Language, str] = {"id": "Penawaran", "en": "Deals"}
_CLOSING: dict[Language, str] = {"id": "Baca Selengkapnya", "en": "Read the Full Story"}
_MORE: dict[Language, str] = {"id": "Daftar Lengkap Ada di Sumber", "en": "Full List at the Source"}
HEADINGS = {
    words
    for each in (CHANGES, RESULTS, FIXTURES, OFFERS, _CLOSING, _MORE)
    for words in each.values()
}


def closing_slide(brief: ResearchBrief, language: Language, *, partial: bool) -> CardSpec:
    """`partial`: the slides show some of the source's list, and must not pass for all of it."""
    return CardSpec(
        kind="closing",
        headline=(_MORE if partial else _CLOSING)[language],
        body=credit_line(brief.originator, brief.via, language),
        category="",
        status=brief.status,
    )
