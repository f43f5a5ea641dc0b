"""Results and fixtures, read only from sentences that leave no doubt about who beat whom."""

import re

from core.contracts.images import Match
from core.facts.hedges import NEGATOR, find_hedges
from core.facts.reading import read
from core.facts.words import QUOTATION, plain

_WORD = r"(?:[A-Z]|\d+[A-Z])[\w.&-]*(?<!\.)"
_TEAM = rf"(?:\d+ )?{_WORD}(?: {_WORD}){{0,3}}(?![\w'’])"
_SCORE = r"(?P<won>\d{1,2}) ?[-–] ?(?P<lost>\d{1,2})(?![\w/–-])"
_BEAT = (
    r"(?:ha(?:s|ve) )?(?:beats?|beaten|defeat(?:s|ed)?|sweeps?|swept|edge[sd]?(?: past| out)?"
    r"|knock(?:s|ed)? out|eliminate[sd]?|overc[oa]mes?|downed|upsets?|stunned"
    r"|mengalahkan|menundukkan|menumbangkan|menaklukkan|menyingkirkan|membungkam|menekuk"
    r"|menang atas)"
)
_RANK = r"(?:(?:the )?(?:(?:defending|reigning) champions?|hosts|rivals?) |juara bertahan )?"
_BY = r"(?:dengan skor (?:\w+ )?|by )?"
# Nothing but the subject's own aside or achievement may stand between it and the verb.
_WINNER = (
    rf"(?:^|, |['’]s |\bsaw |\bas |\bwhile )(?P<home>{_TEAM})(?:, (?:who|which|yang) [^,]+,)? "
    rf"(?:(?:berhasil|sukses) "
    r"|(?:keluar sebagai|menjadi|meraih|lolos ke) [^,]+? (?:setelah|usai) )?"
)
_PLAYED = re.compile(rf"{_WINNER}{_BEAT} {_RANK}(?P<away>{_TEAM}) {_BY}{_SCORE}")
_SCORE_LINE = re.compile(rf"[-•* ]*(?P<home>{_TEAM}) {_SCORE} (?P<away>{_TEAM})\.?")
_MEET = re.compile(
    rf"(?:^|, (?:and |dan |while |sementara )?)(?P<home>{_TEAM}) (?:will |akan )?"
    r"(?:faces?|meets?|plays?|takes? on|menghadapi|melawan|bertemu) "
    rf"(?P<away>{_TEAM}) (?:on|pada) "
)
_EARLIER = re.compile(
    r"(?i)\b(?:last (?:year|season|month|time)|earlier this|previous\w*|already|had|ago|in 20\d\d"
    r"|group stage|if|would|could|should|sebelumnya|lalu|silam|pernah|sempat|fase grup"
    r"|jika|kalau)\b"
)
_NO_TEAM = re.compile(
    r"(?:The|They|It|He|She|We|Mereka|Ia|Dia|Tim|Sang|Kami|Both|Then|However|Namun|On|In|Di|Pada"
    r"|Meanwhile|Later|Finally|Yesterday|Today|Kemarin|Kini|Sementara|Adapun|\w+day)\b"
)


def results_in(sentence: str) -> list[Match]:
    if line := _SCORE_LINE.fullmatch(sentence):
        found = [line]
    else:
        beaten = _PLAYED.finditer(sentence) if _is_plain(sentence) else ()
        found = [each for each in beaten if int(each["won"]) > int(each["lost"])]
    return [
        Match(home=each["home"], away=each["away"], result=f"{each['won']}-{each['lost']}")
        for each in found
        if _names_teams(each)
    ]


def fixtures_in(sentence: str) -> list[Match]:
    """The day is given in the source's words."""
    days = {
        each.start + day.start: each.text[day.start : day.end]
        for each in read(sentence)
        for day in each.figures.days
    }
    return [
        Match(home=each["home"], away=each["away"], result=days[each.end()])
        for each in _MEET.finditer(sentence)
        if each.end() in days and _names_teams(each) and _is_plain(sentence)
    ]


def _names_teams(found: re.Match[str]) -> bool:
    return not (_NO_TEAM.match(found["home"]) or _NO_TEAM.match(found["away"]))


def _is_plain(sentence: str) -> bool:
    """Not hedged, denied, quoted, or about an earlier match."""
    text = plain(sentence)
    signs = (_EARLIER, NEGATOR, QUOTATION)
    return not (any(sign.search(text) for sign in signs) or find_hedges(text))
