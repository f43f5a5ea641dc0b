"""Finds the words in which a later report may be saying that a story is not true.

People deny things in any words at all. So one plain sign is enough, and so are two faint ones.
"""

import re
from collections.abc import Iterable, Iterator

from core.facts.hedges import DENIAL, Doubt
from core.facts.reading import Sentence
from core.facts.status import confirms
from core.facts.words import Mention
from core.stories.telling import Telling, is_negated, signs

PLAIN, FAINT = 2, 1

_TALK = r"(?:\w+ ){0,5}(?:rumou?rs?|reports?|claims?|speculation|talk|leaks?)"
# These go against a denial as much as against any other story.
_TAKES_BACK = signs(r"""
    misquot\w+; mistranslat\w+; misspoke; out of context; retract\w*; (?:walk|row)\w* back
    backtrack\w*; salah (?:kutip|terjemah\w*|ucap); (?:me|di)?ralat
""")
_DISOWNS = signs(rf"""
    {DENIAL.pattern}; {_TAKES_BACK.pattern}
    misunderst\w+; misreport\w+; misinterpret\w+; miscommun\w+
    fabricat\w+; made[ -](?:it )?up(?! of| for); hoax
    baseless; unfounded; groundless
    (?:is|are|was|were|calls? [\w' ]{{1,40}}?) ['"]?(?:an? |all |\w+ly )?(?:faked?|false|forgery)
    (?:was|were|calls? [\w' ]{{1,40}}?) ['"]?(?:an? |all |\w+ly )?(?:wrong|mistake|error|joke|typo)
    no basis; in error; by mistake; news to (?:me|him|her|them|us); record straight
    cold water; rule[sd] out
    (?:push\w* back (?:on|against)|(?:laugh|brush|shrug|play)\w* (?:off|down)|squash\w*) {_TALK}
    salah (?:paham|kaprah|ketik|tafsir|unggah); kesalahpahaman; miskomunikasi
    (?:ke)?keliru(?:an)?; palsu; (?:ke)?bohong(?:an)?; rekayasa; isapan jempol; (?:me)?luruskan
    (?:tidak|tak) (?:berdasar|akurat); (?:meny|s)anggah; tepis; tampik; sangkal
    (?:hanya|cuma|sekadar) (?:rumor|gosip|candaan|bercanda|lelucon)
""")
_FAINT_SIGNS = (
    # Something was amiss.
    signs(r"""
        wrong\w*; incorrect\w*; inaccura\w+; mistake\w*; erroneous\w*; error; fake[ds]?; false; typo
        bogus; nonsense; fiction; joke; joking; prank; placeholder; template; outdated; mix-up
        mock-?up; fan[ -](?:made|art|project); doctored; exaggerat\w+; accident\w*; misleading
        (?:ke)?salah(?:an)?; editan; karangan; buatan (?:penggemar|fans); \w*canda\w*; ngawur
    """),
    # It is otherwise.
    signs(r"""
        ^(?:no|nope|tidak|bukan)(?=[,!]); after all(?!,| th); actually; in fact; turns out
        contrary to; despite (?:\w+ ){0,2}(?:reports?|rumou?rs?|claims?); ternyata; rupanya
        sebenarnya; nyatanya; justru
    """),
    # Somebody answers it.
    signs(r"""
        respond(?:s|ed|ing)?; address(?:es|ed) (?:\w+ ){0,4}(?:rumou?rs?|reports?); clarif\w+
        insist\w*; (?:re)?assur(?:es|ed); clears? up; breaks? silence; speaks? out; hits? back
        correct(?:s|ed|ion); \w*klarifikasi; (?:buka suara|angkat bicara); (?:men|t)anggapi
        (?:men|t)egaskan
    """),
)
_GOES_ON = signs(r"""
    still; remain\w*; stay\w*; sticking; continu\w+; as (?:usual|normal|planned)
    on (?:track|schedule); alive; intact; unchanged; safe; tetap; masih; bertahan; aman
    seperti biasa; sesuai jadwal
""")
_LIMITS = signs(r"only; just; merely; simply; hanya(?:lah)?; cuma; sekadar")
_SOMEONE_SAYS = signs(r"""
    sa(?:ys?|id); t(?:ells?|old); insist\w*; clarif\w+; stat(?:es|ed|ement); confirm\w*; respond\w*
    stress\w+; (?:re)?assur\w+; wrote; repli\w+; spokes\w+; explain\w*; according to
    (?:meny|s)ebut\w*; mengatakan; kata; menyatakan; (?:mem|p)astikan; mengaku; bilang; ujar\w*
    (?:men)?jelaskan; (?:men|t)egas\w*; juru bicara; menurut\w*
""")
_NOBODY = signs(r"(?:nobody|no one) (?:has|had|is|was|will)(?: \w+){1,4}")
# What has not happened yet, or is not known, goes against nothing.
_OPEN = signs(r"""
    yet; belum(?! pernah); without; tanpa; no longer; any ?more
    (?:not|\w+n't) (?:\w+ ){0,2}(?:confirm|verif)\w*; not (?:quite|un\w+ed)
    no (?:\w+ )?(?:word|details?|news|date|price)
    \w*(?:not|n't) (?:\w+ )?(?:comment|respond|know|clear|say|said|specif|reveal|share|disclos)\w*
    \w*(?:not|n't) (?:been )?(?:announced|named|given|set)
    (?:tidak|tak) (?:\w*komentar|\w*sebut\w*|\w*ungkap\w*|diketahui|merinci)
""")
# A guess, a wish, an aside or an explanation denies nothing.
_ASIDE = re.compile(
    r"\b(?:(?:might|may|would|could|should|please|you|fans|to|if|or) (?:\w+ )?$|why|kenapa|alasan)",
    re.IGNORECASE,
)
_CANNOT = re.compile(r"can'?(?:no)?t|[wc]ouldn't|shouldn't", re.IGNORECASE)
# Bad turns, by their meanings in the lexicon. Those of one group stand in for each other.
_SETBACKS = (
    {"=delay"},
    {"=stop", "=close", "=leave", "=remove", "=withdraw"},
    {"=rise", "=paid", "=dear"},
    {"=change"},
)
_ANY_SETBACK = set().union(*_SETBACKS)


def contradiction(ours: Telling, later: Telling, *, close: bool) -> Sentence | None:
    """Unless the two read as one story (`close`), it must also take up the words of our claim."""
    if denies(ours):
        return _overturning(ours, later) if close else None
    if any(_reassures(ours, each) for each in later.headlines):
        return None
    heard = [each for each in later.lead if not each.is_question and not _reassures(ours, each)]
    found = {each: dict(_signs(ours, later, each)) for each in heard}
    kinds = {kind for its in found.values() for kind in its}
    weight = sum(max(its.get(kind, 0) for its in found.values()) for kind in kinds)
    if weight < PLAIN:
        return None
    claim, spoken = ours.keys(ours.headlines), later.keys(later.lead)
    # Beneath a headline that calmly says what ours does, doubts are about something else.
    calm = not any(found.get(each) for each in later.headlines)
    if calm and restates(ours, later) and weight < 2 * PLAIN:
        return None
    if not (close or claim & spoken or len(ours.keys(ours.lead) & spoken) > 2):
        return None
    return max(heard, key=lambda each: max(found[each].values(), default=0))


def _overturning(ours: Telling, later: Telling) -> Sentence | None:
    """Our story is a denial. Is it taken back, or is the thing announced with no "not" about it?"""
    for sentence in later.lead:
        if any(not ours.uses(each.of(sentence.prose)) for each in _found(_TAKES_BACK, sentence)):
            return sentence
    if denies(later) or any(each.negations for each in later.lead):
        return None
    announced = (each for each in later.headlines if confirms(each.prose))
    return next((each for each in announced if not _found(_GOES_ON, each)), None)


def restates(ours: Telling, later: Telling) -> bool:
    """Whether its headline takes up half of what one of ours says."""
    spoken = later.keys(later.headlines)
    claims = (ours.keys([headline]) for headline in ours.headlines)
    return any(claim and 2 * len(claim & spoken) >= len(claim) for claim in claims)


def denies(telling: Telling) -> bool:
    """Whether its own news is that something is not so."""
    denying = sum(
        bool(_found(_DISOWNS, each) or (_negations(each) and _SOMEONE_SAYS.search(each.prose)))
        for each in telling.headlines
    )
    return denying > 0 and 2 * denying >= len(telling.texts)


def _signs(ours: Telling, later: Telling, sentence: Sentence) -> Iterator[tuple[object, int]]:
    """Each kind of sign that the sentence has and our own story lacks, with its weight."""

    def has(kind: re.Pattern[str]) -> bool:
        words = (each.of(sentence.prose) for each in _found(kind, sentence))
        return any(not ours.uses(each) for each in words)

    said = bool(_SOMEONE_SAYS.search(sentence.prose))
    if has(_DISOWNS):
        yield _DISOWNS, PLAIN if sentence.headline or _is_quoting(later) else FAINT
    # Without anybody's word behind it, the rest is how writers write.
    if sentence.headline or _is_quoting(later):
        yield from ((kind, FAINT) for kind in _FAINT_SIGNS if has(kind))
    claim = _affirmed(ours, ours.headlines)
    unconfirmed = _is_hearsay(ours.lead) and not _is_hearsay([*later.headlines, sentence])
    # Where our own news is that something is not so, a "not" most likely agrees.
    ours_too = {key for each in ours.whole for key in _keys(each, each.negations)}
    for scope in [] if any(each.negations for each in ours.headlines) else _negations(sentence):
        first = [t.key for t in sentence.terms if scope.holds(t) and not later.is_name(sentence, t)]
        if claim.intersection(first[:2]) - ours_too:
            yield "of our claim", PLAIN if sentence.headline or said else FAINT
        elif ours_too.isdisjoint(first) and (said or sentence.headline):
            answers = unconfirmed or (sentence.headline and _names(ours, sentence, scope))
            yield "negation", PLAIN if said and answers else FAINT
    setback = claim & _ANY_SETBACK
    if (setback or unconfirmed) and (said or sentence.headline):
        if has(_GOES_ON) and not setback & later.keys([sentence]):
            yield _GOES_ON, FAINT
        if has(_LIMITS):
            yield _LIMITS, FAINT


def _is_quoting(later: Telling) -> bool:
    return any(_SOMEONE_SAYS.search(each.prose) for each in later.lead)


def _names(ours: Telling, sentence: Sentence, scope: Mention) -> bool:
    """Whether what is negated is a thing that our headline names."""
    named = {term.key for each in ours.headlines for term in each.terms}
    return not named.isdisjoint(_keys(sentence, [scope]))


def _found(kind: re.Pattern[str], sentence: Sentence) -> list[Mention]:
    """Not in a name, and not as in "did not deny"."""
    return [
        word
        for word in (Mention(*each.span()) for each in kind.finditer(sentence.prose))
        if not any(0 < word.start - scope.start < 14 for scope in sentence.negations)
        and not sentence.in_name(word)
    ]


def _negations(sentence: Sentence) -> list[Mention]:
    nobody = (Mention(*found.span()) for found in _NOBODY.finditer(sentence.prose))
    scopes = (*sentence.negations, *nobody)
    return [
        scope
        for scope in scopes
        if not _OPEN.search(scope.of(sentence.prose))
        and not _CANNOT.match(sentence.prose, scope.start)
        and not _ASIDE.search(sentence.prose, 0, scope.start)
    ]


def _is_hearsay(sentences: Iterable[Sentence]) -> bool:
    return any(hedge.doubt is Doubt.HEARSAY for each in sentences for hedge in each.hedges)


def _keys(sentence: Sentence, scopes: Iterable[Mention]) -> set[str]:
    return {term.key for scope in scopes for term in sentence.terms if scope.holds(term)}


def _affirmed(ours: Telling, sentences: list[Sentence]) -> set[str]:
    keys = {
        term.key
        for sentence in sentences
        for term in sentence.terms
        if not is_negated(sentence, term) and not ours.is_name(sentence, term)
    }
    return keys.union(*(group for group in _SETBACKS if group & keys))


def _reassures(ours: Telling, sentence: Sentence) -> bool:
    """As "it will not be delayed" does, where we reported no delay."""
    starts = [doubt.start for doubt in (*_found(_DISOWNS, sentence), *_negations(sentence))]
    if not starts:
        return False
    after = [term for term in sentence.terms if term.start > min(starts)]
    denied = {term.key for term in [t for t in after if not ours.is_name(sentence, t)][:2]}
    denied &= _ANY_SETBACK
    return bool(denied) and not denied & _affirmed(ours, ours.lead)
