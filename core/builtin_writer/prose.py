"""Tells an article's whole sentences from its boilerplate, stubs and cut-off ends."""

import re

from core.facts.shortening import leading_clauses
from core.facts.words import QUOTATION, is_small_word, plain
from core.text.sentences import SUB_ITEM, split_sentences

_CLOSERS = "\"'”’)"
_TRAILER = re.compile(
    r"(?:The post .{0,300} (?:appeared first|first appeared) on"
    r"|Artikel .{0,300} pertama kali (?:tampil|muncul) (?:di|pada)"
    r"|\b(?:Read [Mm]ore|Read the (?:full|rest)|Continue [Rr]eading|Keep reading|submitted by /?u/"
    r"|Baca [Ss]elengkapnya|Baca [Jj]uga|Selengkapnya|Table of Contents|MORE FROM)\b).*"
)
_DATELINE = re.compile(
    r"^(?:[A-Z][\w.]*,? ){0,2}(?:\([A-Z]+\)|[\w.]+\.(?:com|id|co),?(?: [A-Z]\w+)?) ?[-–—] "
    r"|^[A-Z]\w+ [-–—] (?=[A-Z])|^Summary (?=[A-Z])|^\s*[-•*·–]\s+"
)
_CUT_AT_A_FULL_STOP = re.compile(r"(?<=[a-z]{5}\.)…$")
_FURNITURE = re.compile(
    r"\b(?:Image|Photo|Graphic|Screenshot|Illustration|Foto|Gambar|Source|Sumber)s?(?: credit)?:"
    r"|^(?:Related|See also|Also read|Editor's note|Original story|Advertisement)\b"
    r"|^(?:Learn more|Find out|Follow these|Come [a-z]+|Watch the|Tune in|Join us|Head over)\b"
    r"|(?i:\b(?:click here|(?:sign up|subscribe) (?:to|for) (?:our|the channel)|newsletter"
    r"|follow (?:us|him|her|me) on|in the comments|affiliate|all rights reserved|cookie settings"
    r"|let us know|you can (?:reach|find|follow) (?:him|her|them)|check (?:it |them )?out"
    r"|(?:video|trailer|link|tweet|post|list|notes|it|them|see|seen|out) (?:below|above)"
    r"|here(?:['’]s| is| are)|read on|let['’]s|this article|promo code|stay tuned"
    r"|simak|klik di sini|berikut ini)\b)"
    r"|\bis an? [\w ]{0,30}(?:writer|editor|reporter|contributor) (?:for|at|with)\b"
    r"|https?://|www\.| \| |[<>{}©]|\[/?\w*\]|&#?\w+;|(?:^|\s)[@#][A-Za-z]"
)
# Any other tag stays: [Spoilers] and [Satire] change how a title is to be read.
_GENRE = r"(?i:round ?up|video|random|news|exclusive|psa|official|oc)"
_TAG = re.compile(rf"^(?:\[{_GENRE}\]|{_GENRE}:) ")
# Before a site's name stands a whole headline. "VALORANT | Launch Trailer" needs both halves.
_SITE_NAME = re.compile(r"^((?:\S+ ){4,})\| [^|]{2,30}$")
_STATEMENT = re.compile(r"(.{30,}?)(?:: [\"'“‘]|[.!] )")
_SPOILER_WARNING = re.compile(
    r"\bspoilers? (?:alert|warning|ahead|below|follow)|\bcontains? (?:\w+ ){0,2}spoiler"
    r"|\b(?:awas|peringatan|mengandung) spoiler",
    re.IGNORECASE,
)
# "I" is left alone in numerals (I-III) and after a name (Part I).
_AUTHOR = re.compile(
    r"(?:^|\b[a-z]+,? |[,:;] |\b(?:And|But|While|When|If|As|So|Now) )I\b(?![-–.])"
    r"|\bI'(?:m|ve|d|ll)\b|\b(?:Has|Have|Makes?|Made|Gives?|Got|Left) (?:Me|My)\b"
    r"|(?<![A-Za-z] )\b(?:We|Our|My|Kami|Saya)\b(?! [A-Z])"
    r"|\b(?:(?<!says )we|our|my|me|us|saya|kami)\b"
)
_LEANS_BACK = re.compile(
    r"(?:And|But|So|Or|Yet|Plus|Also|However|Instead|Still|Though|Meanwhile|Then|Well|Yes|No,"
    r"|Otherwise|Besides|Additionally|Likewise|Similarly|Elsewhere|Finally|Unfortunately"
    r"|In (?:fact|addition|other words|it)|As (?:a result|such|part of this)|On top of that"
    r"|Of course|For (?:example|instance)|At least|After all"
    r"|He|She|They|His|Her|Their|Its|That|Those|These|Such|Both|None|Neither|Others?"
    r"|This(?! (?:week|month|year|morning|weekend))|It(?!['’]s (?:been|official| ?almost))"
    r"|Namun|Tapi|Selain itu|Sementara itu|Saat itu|Sang|Ia|Dia|Mereka|Hal (?:ini|itu))(?!\w)"
)


def whole_sentences(text: str) -> list[str | None]:
    """The text's sentences in order, with None in the place of each that cannot be reused."""
    lines = before_spoilers(text).splitlines()
    lines = [_DATELINE.sub("", _TRAILER.sub("", line)).strip() for line in lines]
    lines = [_CUT_AT_A_FULL_STOP.sub("", " ".join(line.split())) for line in lines if line]
    found: list[str | None] = []
    for number, line in enumerate(lines, 1):
        sentences = _rejoin_quotations(split_sentences(line))
        # A list item or a standfirst has no full stop. So has a long text that a feed cut short.
        uncut = number < len(lines) or (len(lines) == 1 and len(line) < 140)
        if len(sentences) == 1 and uncut and _reads_on_its_own(line):
            sentences = [closed(line)]
        found += [each if _is_whole(each) else None for each in sentences]
    return found


def before_spoilers(text: str) -> str:
    return _SPOILER_WARNING.split(text, maxsplit=1)[0]


def is_furniture(text: str) -> bool:
    """Whether it belongs to the page and not to the story."""
    return bool(_FURNITURE.search(text) or _TRAILER.search(text))


def whole_headline(title: str) -> str:
    """The title; of one that was cut short, the part before the cut clause, or nothing."""
    title = " ".join(re.sub(r"https?://\S+", "", title).split())
    title = _SITE_NAME.sub(r"\1", _TAG.sub("", title)).strip()
    if not title.rstrip("]").endswith(("…", "...")):
        return title
    statement = _STATEMENT.match(title)
    if statement and _is_balanced(statement[1]):
        return statement[1]
    return next(iter(leading_clauses(title)), "")


def closed(sentence: str) -> str:
    ended = sentence.rstrip(_CLOSERS).endswith((".", "!", "?"))
    return sentence if ended else sentence.rstrip(",;") + "."


def speaks_for_its_author(sentence: str) -> bool:
    """On the outlet's account, another writer's "I" and "we" would become the outlet's."""
    return bool(_AUTHOR.search(QUOTATION.sub("“”", plain(sentence))))


def attributed(sentence: str, speaker: str) -> str:
    opening = f"{speaker}: “" if speaker else "“"  # an editor may have emptied the credit
    needs_one = speaks_for_its_author(sentence) and not sentence.startswith(opening)
    return f"{opening}{sentence}”" if needs_one else sentence


def leans_on_the_last(sentence: str) -> bool:
    return bool(_LEANS_BACK.match(sentence))


def _rejoin_quotations(sentences: list[str]) -> list[str]:
    joined: list[str] = []
    for sentence in sentences:
        if joined and not _is_balanced(joined[-1]) and len(joined[-1]) < 400:
            joined[-1] += f" {sentence}"
        else:
            joined.append(sentence)
    return joined


def _reads_on_its_own(line: str) -> bool:
    words = line.split()
    heading = sum(word[0].isupper() for word in words) > 0.7 * len(words)
    return not (heading or _is_cut(line) or line.endswith((":", ",")) or is_small_word(words[-1]))


def _is_whole(sentence: str) -> bool:
    return (
        sentence.rstrip(_CLOSERS).endswith((".", "!"))
        and not sentence.split()[0].islower()
        and not sentence.startswith(SUB_ITEM)
        and not _is_cut(sentence)
        and _is_balanced(sentence)
        and not _FURNITURE.search(sentence)
    )


def _is_cut(text: str) -> bool:
    return "…" in text or "..." in text


def _is_balanced(text: str) -> bool:
    quotes = sum(text.count(mark) for mark in '"“”')
    return quotes % 2 == 0 and text.count("(") == text.count(")")
