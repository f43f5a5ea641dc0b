"""Tells news from reviews, guides, deals, opinion and off-topic items."""

import re
from functools import cache

import numpy as np

from core.contracts.stories import Kind
from core.stories.aliases import GAMES
from core.stories.fitted import fitted
from core.stories.news_item import NewsItem, Vectors
from core.stories.words import STOP_WORDS, path_of, stem
from core.text.reviews import REVIEW

# Rumour is news whose status is unconfirmed, which its wording tells better than a classifier.
KINDS = (Kind.NEWS, Kind.REVIEW, Kind.GUIDE, Kind.DEAL, Kind.OPINION, Kind.OFFTOPIC)
NEWS_FROM = 0.67
# Much news is written in a columnist's voice, so that voice counts little against it.
COLUMN_DISCOUNT = 0.9
# Enough to filter a lone item, and little enough for one English report beside it to outvote.
UNPLACED_INDONESIAN = {Kind.NEWS: 0.45, Kind.OFFTOPIC: 0.55}

_TITLE_CUES = {
    "review": REVIEW.pattern + r"|\breviewed\b",
    "how": r"^(?:how|where) to\b|: how to\b|^(?:cara|panduan|tips)\b|\bways to\b|\bhow long\b",
    "guide": r"\b(?:guides?|walkthrough|tier list|locations|tips|loadouts?"
    r"|builds?\b.* in|kode redeem)\b",
    "all": r"(?:^|[:–—-] )(?:all|every|best|how to|everything)\b",
    "list": r"^(?:the )?(?:\d+ )?(?:best|top|all|every)\b|^(?:the )?\d+\+? \w+|\branked\b"
    r"|^(?:daftar|rekomendasi)\b",
    "schedule": r"\bcodes\b|\b(?:start|release|unlock) times?\b|\bwhat time\b"
    r"|^when (?:does|is|will)\b"
    r"|\bcountdown\b|\beverything (?:we|you|new)\b|\bexplained\b",
    "deal": r"\bdeals\b|\d% off\b|\$\d+ off\b|\bdiscount\w*|\b(?:lowest|best|low) price|\bon sale\b"
    r"|\b(?:record|all-time) lows?\b|\bsave (?:over |up to |big|[$£\d])|\bclearance\b|\bdiskon\b"
    r"|\b(?:just|only|to|under|for|below) [$£]\d|\bblack friday\b|\bprime day\b",
    "shop": r"\b(?:deal|sale|bundles?|cheap\w*|pre-?orders?|amazon|walmart|best buy|restock\w*"
    r"|free (?:to (?:claim|keep)|on|at|games))\b",
    "personal": r"(?<!['‘\"“])\b(?:i|my|me|we|our)\b(?![^'‘\"“]*[’'\"”](?:\W|$))",
    "column": r"^(?:opinion|feature|poll|talking point|preview|soapbox|gallery|why|what)\b"
    r"|\b(?:preview|hands-on|impressions|interview|discussion|needs? to|should)\b|\?$",
    "event": r"\b(?:announc\w+|confirm\w*|reveal\w*|delay\w*|launch\w*|says?|den(?:y|ies|ied)"
    r"|clos(?:es|ing|ure)|shut\w*|lay\w* ?offs?|cancel\w*|sue[sd]|lawsuit|acqui\w+|patch\w*"
    r"|update\w*|leak\w*|report\w*|rumou?r\w*|sells|sold|releases|adds|coming|pushed back"
    r"|umumkan|resmi|rilis|ditunda|bantah)\b",
}
_TEXT_CUES = {
    "screen": r"\b(?:movies?|films?|netflix|hbo|disney|hulu|anime|manga|tv|episodes?|box office"
    r"|act(?:or|ress)|streaming|sitcom|comics?|books?|novels?|theat(?:er|re)s?|thriller|hollywood"
    r"|finale|showrunner|cinemas?|crunchyroll|peacock|paramount|prime video|pixar|oscars?|cast)\b",
    "franchise": r"\b(?:avengers|mcu|dcu|marvel studios|star trek|star wars|game of thrones"
    r"|stranger things|doctor who|x-men|superman|one piece|naruto|dragon ball|jujutsu kaisen)\b",
    "table": r"\b(?:mtg|magic: the gathering|magic[’']s|d&d|dungeons & dragons|tabletop|ttrpg"
    r"|board games?|lego|critical role|wizards of the coast|games workshop)\b",
    "tech": r"\b(?:openai|chatgpt|copilot|grok|apple|google|meta|iphone|macbook|windows 1\d"
    r"|robots?|chatbots?|elon musk|data cent\w+|kernel|smartwatch|earbuds|charger|usb)\b",
    "price": r"[$£€]\d|\b(?:amazon|walmart|best buy|discount\w*|deals?|save|sale|limited time)\b",
    "advice": r"\b(?:you[’']ll|you can|your|here[’']s (?:how|where|what|when|every)|how to|where to"
    r"|need to know|unlock|list)\b",
    "play": r"\b(?:games?(?! of thrones| workshop)|gaming|gameplay|players?|steam|xbox|playstation"
    r"|ps\d|nintendo|switch|pc|dlc|rpg|devs?|developers?|consoles?|patch|multiplayer|mods?"
    r"|e-?sports?|fps|shooter|mmo\w*)\b",
    "series": r"\b(?:" + "|".join(map(re.escape, sorted(GAMES))) + r")\b",
}
_TITLE_PATTERNS = {name: re.compile(cue, re.IGNORECASE) for name, cue in _TITLE_CUES.items()}
_TEXT_PATTERNS = {name: re.compile(cue, re.IGNORECASE) for name, cue in _TEXT_CUES.items()}
_INDONESIAN_PLAY = re.compile(
    r"\b(?:game\w*|gim|konsol|(?:di)?rilis|update|trailer|karakter|hero|skin|gacha|redeem)\b",
    re.IGNORECASE,
)
_INDONESIAN_GAMING = re.compile(
    r"\b(?:game\w*|gim|e-?sports?|mabar|pro player|roamer|jungler|(?:mid|gold|exp) ?laner"
    r"|pra-?registrasi|battle pass|(?-i:MPL|MDL|MSC|PMGC|PMSL|FFWS|VCT|ML|FF))\b",
    re.IGNORECASE,
)
_CLOSING = re.compile(r"(?:tutup|nutup|henti|dimatikan|berakhir|shut ?down)", re.IGNORECASE)
_OF_PLAYERS = re.compile(r"\bserver|\blayanan.*\b(?:pemain|top.?up)|\bpemain.*\blayanan", re.I)
_ON_SCREEN = re.compile(r"\b(?:movie|film|(?:tv|netflix|anime) (?:series|show)|adaptation)\b", re.I)
_FROM_A_GAME = re.compile(
    r"\bvideo ?game\b|\b(?:based on|adapt\w+ (?:of|from)|adapts) (?:[\w'’-]+ ){1,6}"
    r"(?-i:(?<!board )(?<!card )games?|RPG|shooter)\b",
    re.IGNORECASE,
)
_WORD_OR_MARK = re.compile(r"[a-z]+|[?:!$%|]")
_DAILY = re.compile(
    r"\b(?:today'?’?s?|daily|hari ini|#\d+|(?:mon|tues|wednes|thurs|fri|satur|sun)day"
    r"|(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\.? \d{1,2})\b|#\d+",
    re.IGNORECASE,
)
_PUZZLE = re.compile(
    r"\b(?:hints?|clues?|answers?|solutions?|jawaban)\b(?: and| &|,| for| today| hari| *[:(#–—-]|$)"
    r"|\b(?:hints?|clues?|answers?|solutions?) (?:of|to) the day"
    r"|^daily\b.*\b(?:discussion|thread)\b"
    r"|\bkunci jawaban\b|\b(?:wordle|strands|connections|crossword)\b.*\b(?:hint|answer|solution)",
    re.IGNORECASE,
)


def is_routine(title: str) -> bool:
    """Puzzle answers and daily threads: the same headline every day, and never news."""
    return bool(_PUZZLE.search(title) and _DAILY.search(title))


def is_review(title: str) -> bool:
    return bool(_TITLE_PATTERNS["review"].search(title))


def cues(report: NewsItem) -> dict[str, float]:
    words, text = report.words, f"{report.gist} {' '.join(report.words.slug)}"
    found = {
        f"cue:{name}": 2.0 for name, cue in _TITLE_PATTERNS.items() if cue.search(report.title)
    }
    for name, cue in _TEXT_PATTERNS.items():
        found[f"cue:{name}"] = min(len(cue.findall(text)), 3) * 0.6
    elsewhere = any(found[f"cue:{name}"] for name in ("screen", "franchise", "table", "tech"))
    if not found["cue:play"] and not found["cue:series"]:
        found["cue:elsewhere" if elsewhere else "cue:unplaced"] = 1.5
    for section in re.split("[/-]", path_of(report.raw.url).lower().strip("/").rpartition("/")[0]):
        if section.isalpha():
            found[f"in:{section.removesuffix('s')}"] = 1.5
    # Names date quickly: this month's film is next year's game.
    for terms, weight in ((words.lede, 0.4), (words.slug, 0.5), (words.title, 0.8)):
        found |= {term: weight for term in terms if term in fitted("lexicon")["ordinary"]}
    return found | _voice(report)


def _voice(report: NewsItem) -> dict[str, float]:
    """The small words that grouping drops are the ones that tell a column from a report."""
    title, lede = (_WORD_OR_MARK.findall(text.lower()) for text in (report.title, report.lede))
    found = {
        f"{part}:{word}": weight
        for part, words, weight in (("title", title, 0.8), ("lede", lede, 0.4))
        for word in words
        if word in STOP_WORDS or not word.isalpha()
    }
    if title and (title[0] in STOP_WORDS or stem(title[0]) in fitted("lexicon")["ordinary"]):
        found[f"opens:{title[0]}"] = 0.8
    return found


def _speaks_of_games(report: NewsItem) -> bool:
    """Short names are not spelt out: in Indonesian news, MK is a court and KH a cleric."""
    text = f"{report.title} {report.lede} {path_of(report.raw.url)}"
    patterns = _INDONESIAN_PLAY, _TEXT_PATTERNS["play"], _TEXT_PATTERNS["series"]
    return any(pattern.search(text) for pattern in patterns)


def _surely_about_games(report: NewsItem) -> bool:
    """Gaming news in words that the weights take for something else."""
    text = f"{report.title} {report.lede}"
    if report.words.indonesian:
        closes = _CLOSING.search(text) and _OF_PLAYERS.search(text)
        return bool(closes or _INDONESIAN_GAMING.search(text))
    of_a_game = _TEXT_PATTERNS["series"].search(report.title) or _FROM_A_GAME.search(text)
    return bool(of_a_game and _ON_SCREEN.search(report.title))


def kind_chances(report: NewsItem, gist: Vectors | None) -> Vectors:
    """One chance for each of KINDS. `gist` must come from the model that the head was fitted on."""
    if is_routine(report.title):
        return np.array([kind is Kind.GUIDE for kind in KINDS], np.float32)
    on_topic = _surely_about_games(report)
    if report.words.indonesian:
        # The weights know only English, and would take anything that they cannot read for news.
        if not on_topic and not _speaks_of_games(report):
            return np.array([UNPLACED_INDONESIAN.get(kind, 0) for kind in KINDS], np.float32)
        gist = None
    head = fitted("kind")["words" if gist is None else "meaning"]
    logits = np.array(head["bias"])
    for name, value in cues(report).items():
        if name in head["cues"]:
            logits += np.multiply(head["cues"][name], value)
    if gist is not None:
        logits += gist @ gist_weights()
    odds = np.exp(logits - logits.max())
    if on_topic:
        elsewhere = KINDS.index(Kind.OFFTOPIC)
        odds[0], odds[elsewhere] = odds[0] + odds[elsewhere], 0
    return np.asarray(odds / odds.sum(), np.float32)


@cache
def gist_weights() -> Vectors:
    return np.array(fitted("kind")["meaning"]["gist"], np.float32)


def kind_of(chances: Vectors) -> Kind:
    against = 1 - COLUMN_DISCOUNT * chances[KINDS.index(Kind.OPINION)]
    return Kind.NEWS if chances[0] / against >= NEWS_FROM else KINDS[1 + int(chances[1:].argmax())]
