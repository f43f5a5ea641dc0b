"""The quality layer: how a caption reads. It only warns."""

import re
from collections import Counter
from collections.abc import Iterator

from core.checks.source import Source
from core.contracts.checks import Finding
from core.facts.names import find_names
from core.facts.words import QUOTATION, WORD, Mention, bare, blank, plain
from core.messages import Message, msg
from core.platforms.x_text import EMOJI
from core.preferences import Preferences
from core.text.sentences import split_sentences

_LONGEST_SENTENCE = 40  # words
_MOST_EMOJI = 2
_GAP = r"[^.!?\n]{1,80}?"
_FILLER = re.compile(
    rf"""\b(?:di\ era\ digital | dalam\ dunia\ \w+\ yang\ terus\ berkembang
    | (?:tidak|tak)\ (?:dapat|bisa)\ di[pm]ungkiri | penting\ untuk\ dicatat | perlu\ diketahui
    | (?:tidak|tak|bukan)\ hanya{_GAP}(?:te)?tapi\ juga | bukan\ sek[ae]dar | mari\ kita\ selami
    | bersiaplah | kabar\ gembira\ (?:bagi|untuk|buat)\ para\ gamer
    | pengalaman\ (?:yang\ )?tak\ terlupakan | memanjakan\ mata | menjadi\ bukti\ nyata
    | simak\ selengkapnya | secara\ keseluruhan | kesimpulannya | tunggu\ apa\ lagi
    | bagaimana\ menurutmu | bisa\ dibilang | berikut\ (?:ini\ |adalah\ )?caption
    | delv(?:e[sd]?|ing) | div(?:es?|ing)\ into | game[-\ ]changer | ever-evolving | testament\ to
    | tapestry | it(?:'s|\ is)\ worth\ noting | not\ just{_GAP}but | buckle\ up | get\ ready
    | immersive\ experience | next[-\ ]level | stay\ tuned | in\ conclusion | arguably
    | here(?:'s|\ is)\ (?:a|the|your)\ caption)\b""",
    re.IGNORECASE | re.VERBOSE,
)
_PRAISE = (
    "(?:seru|epik|memukau|menegangkan|menakjubkan|indah|keren|imersif|mendebarkan|menantang|menarik"
    "|spektakuler|megah|intens|emosional|adiktif|fun|epic|stunning|thrilling|immersive|bold|fresh"
    "|exciting|gorgeous|beautiful|breathtaking|intense|addictive|unforgettable|captivating)"
)
# A list of platforms or features is information. Three words, most of them praise, are not.
_TRICOLON = re.compile(r"\b([a-z]+), ([a-z]+),? (?:dan|and) ([a-z]+)\b")
_MARKDOWN = re.compile(
    r"\*\*[^*\n]+\*\*|__[^_\n]+__|`[^`\n]*`|^#{1,6} |\[[^\[\]\n]+\]\(http", re.MULTILINE
)
_VAGUE_DAY = re.compile(r"\b(?:besok|lusa)\b", re.IGNORECASE)


def check_quality(caption: str, source: Source, preferences: Preferences) -> Iterator[Finding]:
    text = _our_own_words(caption, source)
    for found in _FILLER.finditer(text):
        words = caption[found.start() : found.end()]
        yield _warning("filler", msg("“{words}” sounds machine-written.", words=words), words)
    for phrase in filter(None, map(str.strip, preferences.banned_phrases)):
        pattern = r"\s+".join(map(re.escape, plain(phrase).split()))
        if banned := re.search(rf"(?<!\w){pattern}(?!\w)", text, re.IGNORECASE):
            words = caption[banned.start() : banned.end()]
            yield _warning(
                "banned_phrase", msg("“{words}” is a banned phrase.", words=words), words
            )
    for found in _TRICOLON.finditer(text):
        if sum(bool(re.fullmatch(_PRAISE, word)) for word in found.groups()) >= 2:
            message = msg("“{words}” is three words of praise. Give a fact.", words=found[0])
            yield _warning("tricolon", message, found[0])
    if "—" in text:
        yield _warning("em_dash", msg("Use a comma or a full stop in place of “—”."), "—")
    if marks := _MARKDOWN.search(caption):
        message = msg("Markdown is posted as plain signs: {words}", words=marks[0])
        yield _warning("markdown", message, marks[0])
    if vague := _VAGUE_DAY.search(text):
        message = msg("“{words}” goes stale. Give the date.", words=vague[0])
        yield _warning("vague_day", message, vague[0])
    if len(EMOJI.findall(caption)) > _MOST_EMOJI:
        yield _warning("emoji", msg("Use {limit} emoji at most.", limit=_MOST_EMOJI))
    yield from _readability(split_sentences(caption))


def _our_own_words(caption: str, source: Source) -> str:
    """Leaves out quotations, and titles that the source has too."""
    text = plain(caption)
    quoted = [Mention(*found.span()) for found in QUOTATION.finditer(text)]
    names = [
        Mention(first.start, name.end)
        for name in find_names(text)
        for first in name.words[:2]  # the first may only be opening a sentence
        if first != name.words[-1] or re.search(r"[\w,] $", text[: first.start][-2:])
    ]
    return blank(text, [*quoted, *(name for name in names if bare(name.of(text)) in source.bare)])


def _readability(sentences: list[str]) -> Iterator[Finding]:
    openers: Counter[str] = Counter()
    for sentence in sentences:
        words = WORD.findall(sentence)
        if len(words) > _LONGEST_SENTENCE:
            start = " ".join(sentence.split()[:5])
            message = msg(
                "The sentence “{words}…” has {count} words. Split it.",
                words=start,
                count=len(words),
            )
            yield _warning("long_sentence", message, start)
        if words and not re.match(r"#|\W*(?:\w+ )?\d", sentence):  # hashtags, or a dated list
            openers[words[0]] += 1
    for opener, count in openers.items():
        if count >= 3:
            message = msg("{count} sentences start with “{words}”.", count=count, words=opener)
            yield _warning("repeated_opener", message, opener)


def _warning(code: str, message: Message, words: str = "") -> Finding:
    return Finding(layer="quality", severity="warning", code=code, message=message, words=words)
