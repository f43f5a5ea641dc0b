"""What a headline is about: its games, companies and other names, and its broad themes.

Only the headline is read. A story has one before anyone picks it, and no model rewrites it.
"""

import re
from functools import lru_cache

from core.contracts.results import Edge, Lessons
from core.messages import Message, msg
from core.stories.aliases import GAMES, spell_out
from core.stories.indonesian import spell_out_local
from core.stories.naming import Name, named_in
from core.stories.words import stem, tokens, words_of

NAME_WORDS = 2  # outlets cut a long title short, and add the subtitle or not
MOST_NAMES = 3
_MOBILE_GAMES = ("Mobile Legends", "Free Fire", "PUBG Mobile", "Honor of Kings", "Clash of Clans")
# A theme's key is in small letters, which no name is.
_THEMES = {
    "esports": (
        msg("Esports"),
        r"e-?sports?|tournaments?|turnamen|playoffs?|grand finals?|juara|klasemen|roster"
        r"|(?-i:MPL|MSC|MDL|VCT|PMGC|PMSL|PMPL|FFWS|EWC|LCK|LEC|IEM|The International)",
    ),
    "mobile": (msg("Mobile games"), "|".join(("mobile|android|ios|iphone|gacha", *_MOBILE_GAMES))),
    "hardware": (
        msg("Hardware"),
        r"gpus?|cpus?|rtx|geforce|radeon|ryzen|graphics cards?|handhelds?|controllers?|laptops?"
        r"|monitors?|headsets?|keyboards?|ssds?|hardware",
    ),
    "industry": (
        msg("Games industry"),
        r"layoffs?|la(?:ys?|id) off|job cuts|phk|acqui(?:res?|red|sition)|akuisisi|lawsuits?"
        r"|sue[sd]|gugat\w*|unions?|ceo|revenue|earnings|studio closures?",
    ),
    "screen": (
        msg("Films and TV"),
        r"movies?|films?|anime|netflix|hbo|tv (?:show|series)|live-action|box office|bioskop",
    ),
    "free": (
        msg("Free games and discounts"),
        r"free(?! fire|-to-play)|gratis|giveaway|discount\w*|diskon|on sale|redeem",
    ),
    "leaks": (
        msg("Leaks and rumours"),
        r"leak\w*|rumou?r\w*|reportedly|datamin\w*|bocor\w*|kabarnya|dikabarkan",
    ),
    "updates": (
        msg("Patches and updates"),
        r"patch(?:es)?|updates?|hotfix|nerf\w*|buffs?|dlc|expansion|pembaruan",
    ),
    "releases": (
        msg("Release dates"),
        r"release date|(?:launch|releas)es (?:on|in)|delay(?:s|ed)?|out now|(?:di)?rilis|ditunda",
    ),
}
_MACHINES = {
    "PlayStation": "playstation|sony",
    "Xbox": "xbox|game pass",
    "Nintendo": "nintendo|switch (?:2|online)",
    "Steam": "steam|valve",
}
_PATTERNS = {
    topic: re.compile(rf"(?<!\w)(?:{words})(?!\w)", re.IGNORECASE)
    for topic, words in ({key: words for key, (_, words) in _THEMES.items()} | _MACHINES).items()
}
_SERIES = sorted(
    name
    for name in {*GAMES, *_MOBILE_GAMES} - {"Pokemon"}  # it is there with its accent too
    if not name.startswith("PlayStation")
)


def topics_of(headline: str) -> list[str]:
    """Its names come first."""
    text = _spelt_out(headline)
    series = [name for name in _SERIES if is_about(headline, name)]
    broad = [topic for topic in _PATTERNS if is_about(headline, topic)]
    known = {stem(word) for name in (*series, *broad) for word in tokens(name)}
    found = named_in(headline, "", "", words_of(headline, "", "")).own
    others = [_as_spelt(name, tokens(text)) for name in found if known.isdisjoint(name)]
    names = [name for name in dict.fromkeys([*series, *others]) if name != name.lower()]
    return list(dict.fromkeys([*names[:MOST_NAMES], *broad]))


def is_about(headline: str, topic: str) -> bool:
    """Much quicker than `topics_of`, so a whole list of stories can be asked."""
    if topic in _PATTERNS:
        return bool(_PATTERNS[topic].search(_spelt_out(headline)))
    name, words = _in_words(topic), _in_words(_spelt_out(headline))
    # Only its capital tells a name of one word, such as "Control", from the plain word.
    return name in words if name.count(" ") == 2 else name.casefold() in words.casefold()


def doing_well(headline: str, lessons: Lessons) -> tuple[str, Edge] | None:
    """The best of its topics. A story is lifted once, however many it has."""
    return next((each for each in lessons.topics.items() if is_about(headline, each[0])), None)


def label(topic: str) -> str | Message:
    return _THEMES[topic][0] if topic in _THEMES else topic


@lru_cache(maxsize=2048)
def _spelt_out(headline: str) -> str:
    local = words_of(headline, "", "").indonesian
    return spell_out(spell_out_local(headline) if local else headline)


@lru_cache(maxsize=2048)
def _in_words(text: str) -> str:
    return f" {' '.join(tokens(text))} "


def _as_spelt(name: Name, words: list[str]) -> str:
    """Empty where the name was found only in the headline's translation."""
    stems, (first, *rest) = list(map(stem, words)), name[:NAME_WORDS]
    if first not in stems:
        return ""
    start = stems.index(first)
    end = stems.index(rest[0], start) if rest and rest[0] in stems[start:] else start
    return " ".join(words[start : end + 1]).replace(" s ", "'s ")
