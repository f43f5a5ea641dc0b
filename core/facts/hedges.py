"""Words that weaken, deny or negate a claim, and how far each reaches."""

import re
from dataclasses import dataclass
from enum import IntEnum
from itertools import pairwise

from core.facts.words import Mention, plain
from core.text.sentences import split_sentences


def _phrases(text: str) -> re.Pattern[str]:
    """One or more patterns a line, separated by semicolons."""
    patterns = (part.strip() for part in re.split(r"[;\n]", text))
    return re.compile(rf"\b(?:{'|'.join(filter(None, patterns))})(?!\w)", re.IGNORECASE)


class Doubt(IntEnum):
    """A hedge can stand in for any weaker one."""

    PLAN = 1
    POSSIBLE = 2
    HEARSAY = 3


_SAY = r"(?:said|told|(?:say|claim|suggest|indicate|point|hint|reveal|show|allege|tell)s?)"
RUMOUR = _phrases(rf"""
    rumou?r(?:s|ed|nya)?; dirumorkan; unconfirmed; unverified; datamin(?:e[ds]?|ers?|ing)
    (?:leaks?|leakers?|insiders?|tipsters?) (?:\w+ )?{_SAY}(?! off); ^leak(?=:); ^bocoran(?=:)
    (?:according to|per|if) (?:\w+ ){{0,3}}(?:leaks?|leakers?|insiders?|tipsters?)
    (?:not|n't|yet to) (?:yet )?(?:been |be )?(?:officially )?confirm(?:ed)?
    (?:belum|tidak|tak) (?:ada |bisa |dapat )?\w{{0,4}}(?:konfirmasi|verifikasi|pastikan)
    belum (?:ada \w+ )?resmi
    (?:menurut|berdasarkan|kata|dari) (?:\w+ )?(?:bocoran|leaker|pembocor|insider|orang dalam)
    bocoran (?:\w+ )?(?:menyebut|mengklaim|mengungkap|menunjukkan)\w*; konon; isunya; gosip\w*
    desas-desus; kabar burung
""")
_HEARSAY = _phrases(rf"""
    reportedly; alleged(?:ly)?; apparent(?:ly)?; supposedly; purported(?:ly)?; seemingly; suspected
    (?:appears?|appeared|seems?|seemed) (?:to|that|like|as)
    it (?:seems|appears|looks like|sounds like)
    (?<!he )(?<!she )(?:said|believed|thought|understood|reported|tipped) to (?:be|have)
    accus(?:ed|es?); alleg(?:es?|ing)
    (?<!despite )claim(?:s|ed|ing)(?! (?:its|their|his|her|the top|a spot))
    (?:reports?|sources?) (?:\w+ )?{_SAY}; ^report(?=:); report(?=$)
    according to (?:an? |new |multiple |several |\w+'s ){{0,2}}(?:reports?|sources?|people)
    kabarnya; dikabarkan; dilaporkan; (?:di|men)duga; dugaan; disinyalir; ditengarai; disebut-sebut
    (?:di|men)(?:t?uding|t?uduh); (?:di|meng)klaim
    (?:tampak|nampak|seperti|kelihatan|kayak|agak|kata)nya
    menurut (?:laporan|sumber|kabar); ^laporan(?=:)
""")
_POSSIBLE = _phrases(r"""
    (?-i:may)|(?<=\w )(?-i:May)(?= (?:Be|Have|Not|Get|Come|Never|Finally|Soon|Launch|Release))
    might; could(?!n't| not); (?:un)?likely; (?<!n't )possibly
    potentially; probably; perhaps; maybe
    (?:expected|predicted|projected|forecast|estimated|poised|looks? set) (?:to|for|in|at|that)
    mungkin; (?:ber)?kemungkinan; barangkali; (?:bisa|boleh) (?:jadi|saja); berpotensi; berpeluang
    diperkirakan; diprediksi; ditaksir; diproyeksikan; digadang(?:-gadang)?
""")
_PLAN = _phrases(r"""
    (?:plans?|planning|aims?|aiming|hopes?|hoping|intends?) (?:to|on); planned; considering
    berencana; (?:di|me)rencanakan; rencananya; (?:di|men)t?argetkan; mempertimbangkan; berniat
""")
# Too loose to demand of a caption, but enough to show that it kept a hedge.
SOFTENERS = {
    Doubt.HEARSAY: _phrases(r"""
        according to; per; reports?; reported; claims?; says?; said; suggests?; allegations?
        accusations?; seems?; appears?; looks? (?:like|to); word is; hints?; speculat\w+
        menurut(?! (?:kamu|kalian|lo|anda)); (?:di|meny)s?ebut\w*
        (?:me)?lapor(?:an|kan); kabar beredar
        (?:kalau|jika) (?:\w+ ){0,6}benar; if true; leak\w*; (?:pem)?bocor\w*; rupanya
        beredar kabar; dilansir; klaim\w*; tu(?:ding|duh)an; kata
        ujar\w*; bilang; mengatakan; mengaku
        berdalih; (?:ter)?indikasi\w*; mengindikasikan; tampak
        terlihat; spekulasi; \w*isyarat\w*; isu
    """),
    Doubt.POSSIBLE: _phrases(r"""
        can; would; if; possible; potential; chance; expect\w*
        estimate\w*; set to; should; on track
        bisa; dapat; jika; kalau; peluang; potensi; calon; \w*perkira\w+; (?:mem)?prediksi; estimasi
        diharapkan; diyakini; terancam; berisiko; siap; bersiap
    """),
    Doubt.PLAN: _phrases(r"""
        plans?; wants?; scheduled; slated; due; target\w*; aim\w*; will; 'll
        rencana; (?:di|men)jadwalkan; ingin; mau; hendak; berharap; akan; bakal; \w+iapkan
    """),
}
CERTAINTY = _phrases(r"""
    official(?:ly)?; formally; confirm(?:s|ed)?; definitely; certainly; proven; for sure; guaranteed
    resmi; (?:di|mem)p?astikan; pasti; terbukti; (?:di|ter|meng)konfirmasi; fix; positif
""")
# To deny players access is to keep it from them.
_WITHHELD = r"(?:(?:\w+ ){0,2}(?:access|entry|refunds?|visas?)|of service|a rating)"
DENIAL = _phrases(rf"""
    (?<!no )(?<!n't )(?<!not )den(?:y|ies|ied|ying|ial)(?! {_WITHHELD})
    debunk\w*; refut(?:e[sd]?|ing); (?:not|n't) true; untrue; no truth
    (?:shoots?|shot|shuts?) down (?:\w+ ){{0,4}}(?:rumou?rs?|reports?|claims?|speculation)
    (?:dismiss|reject|disput|quash)\w+ (?:\w+ ){{0,4}}(?:rumou?rs?|reports?|claims?|speculation)
    (?:rumou?rs?|reports?|claims?) (?:\w+ ){{0,4}}(?:false|fake|inaccurate)
    (?:mem|di|ter)?bantah\w*; (?:meny|dis)angkal
    (?:men|dit)(?:epis|ampik); (?:tidak|tak) benar; hoaks
""")
NEGATOR = _phrases(r"""
    not; \w+n't; cannot; never; no; neither; nor; none; nothing; without; yet to
    tidak; tak; bukan; belum; nggak; enggak; gak; ga; tanpa; tiada
""")
_IDIOM = _phrases(r"""
    not (?:only|just|even|least|to mention|sure|long|too|that|all)
    \w+n't (?:only|just|even|wait|help)
    (?:not|\w+n't) (?:\w+ ){1,4}(?:until|for another|for \w+ (?:years|months|weeks|days))
    (?:not|\w+n't|never|no longer) (?:giv(?:e|en|ing) up|done with|forg[eo]t\w*|struggl\w+)
    no (?:doubt|wonder|surprise|secret|matter|less|more than|stranger|one); without a doubt
    (?:tidak|tak|bukan|nggak|gak) (?:hanya|cuma|sekadar|sabar|heran|lama|sampai)
    (?:tidak|tak|nggak|gak) (?:mau )?kalah; bukan main
    (?<=paling )tidak; (?<=mau )(?:tak|tidak) mau
    (?:tidak|tak|nggak|gak) (?:ayal|pelak|sedikit|kurang|lain|jarang|segan|luput|ketinggalan)
    (?:tidak|tak|nggak|gak) (?:usah|(?:\w+ )?semua|melulu|terasa|main-main|tanggung|masalah|salah)
    (?:tidak|tak) (?:di|ter)?(?:kenal|duga|sangka|sengaja|lupakan|kecuali|hindarkan)
""")
# "You might think" and "I could be wrong" are manners, not news.
_SPEAKER = re.compile(
    r"\b(?:you|i|we|one|kamu|kalian|kita|if)\b(?:'\w+)?(?: \w+)? $", re.IGNORECASE
)
_ADJECTIVE = re.compile(
    r"(?:alleged|apparent|purported|suspected|rumou?red|planned)", re.IGNORECASE
)
_NOUN_AHEAD = re.compile(r" (?!to\b|for\b|that\b|in\b)\S+(?: \S+)?")
_CLAUSE_BREAK = re.compile(
    r"[;—]| - |,(?= (?:and|as|so|yet|which|who|with|dan|jadi|plus|lalu)\b)"
    r"| (?=that (?:is|are|was|were) |and (?:will|is|it|may|might|could|would) )|,(?= since )"
    r"| (?=(?:but|while|because|after|despite|although|though|whereas|as (?:it|they|he|she)"
    r"|tapi|tetapi|namun|sedangkan|sementara|karena|setelah|meski|meskipun|walau|padahal) )",
    re.IGNORECASE,
)
# A guess reaches no further than its own phrase: "will likely be glad that it is out".
_PHRASE_END = re.compile(r",(?= [a-z])|: |(?<=\w) that ")
_EDITION = re.compile(r"\b(?:versi(?:on)?|port|edi(?:si|tion))\b", re.IGNORECASE)
_FEW_WORDS = re.compile(r"(?: [^\s,]+){0,7}")


@dataclass(frozen=True)
class Hedge(Mention):
    doubt: Doubt
    scope: Mention  # the words that it puts in doubt
    binding: bool  # False for manners, which a caption need not keep


def find_clauses(text: str) -> list[Mention]:
    cuts = [0, *(found.start() for found in _CLAUSE_BREAK.finditer(text)), len(text)]
    return [Mention(a, b) for a, b in pairwise(cuts) if b > a]


def find_hedges(text: str) -> list[Hedge]:
    hedges = []
    for doubt, pattern in (
        (Doubt.HEARSAY, RUMOUR),
        (Doubt.HEARSAY, _HEARSAY),
        (Doubt.POSSIBLE, _POSSIBLE),
        (Doubt.PLAN, _PLAN),
    ):
        for found in pattern.finditer(text):
            manners = doubt < Doubt.HEARSAY and _SPEAKER.search(text[: found.start()][-24:])
            hedges.append(Hedge(*found.span(), doubt, _scope(text, found, doubt), not manners))
    return hedges


def is_denial(text: str) -> bool:
    return bool(DENIAL.search(plain(text)))


def is_hearsay(text: str) -> bool:
    sentences = split_sentences(plain(text))
    return any(sign.search(sentence) for sentence in sentences for sign in (RUMOUR, _HEARSAY))


def _scope(text: str, found: re.Match[str], doubt: Doubt) -> Mention:
    clause = next(clause for clause in find_clauses(text) if clause.end > found.start())
    rest = text[found.end() : clause.end]
    if rest.startswith(":") or (found.start() == 0 and found[0].lower().startswith("accord")):
        return Mention(0, len(text))
    if _ADJECTIVE.fullmatch(found[0]) and (noun := _NOUN_AHEAD.match(text, found.end())):
        return Mention(found.start(), noun.end())
    if text[: found.start()].endswith(", ") and found[0].lower().startswith("accord"):
        return Mention(0, clause.end)
    if doubt is Doubt.POSSIBLE and (end := _PHRASE_END.search(rest)):
        return Mention(found.start(), found.end() + end.start())
    # With little after it, it speaks of its subject: "a Switch 2 port is reportedly planned".
    of_subject = len(rest.split()) <= 3 or _EDITION.search(text, clause.start, found.start())
    return clause if of_subject else Mention(found.start(), clause.end)


def find_negations(text: str, hedges: list[Hedge]) -> list[Mention]:
    """Each negating word together with the few words that it governs."""
    scopes = []
    for found in NEGATOR.finditer(text):
        word = Mention(*found.span())
        if _IDIOM.match(text, word.start) or any(word.gap_to(hedge) < 0 for hedge in hedges):
            continue
        clause = next(clause for clause in find_clauses(text) if clause.end > word.start)
        reach = _FEW_WORDS.match(text, word.end, max(clause.end, word.end))
        scopes.append(Mention(word.start, reach.end() if reach else word.end))
    return scopes
