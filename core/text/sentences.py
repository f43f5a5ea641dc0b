"""Splits English and Indonesian text into sentences."""

import re

SUB_ITEM = "◦ "  # opens a line of a list that stands inside another list's item

Span = tuple[int, int]

_BREAK = re.compile(r"""(?<![.!?…])[.!?…]++["'”’)\]]*+(?=\s)|[。！？]++|\n""")
_PARAGRAPH = re.compile(r"\S++(?:[^\S\n]*+\n?[^\S\n]*+\S++)*+")
_NEXT = re.compile(r"\s*+(\S)(\w*)")
_LAST_WORD = re.compile(r"[\w.]+$")
_ALWAYS_GO_ON = re.compile(r"mr|mrs|ms|dr|prof|st|mt|vs|vol|ver|feat|approx|e\.g|i\.e|jl|bros|lt")
_BEFORE_NUMBER = re.compile(r"no|rp|ep|pt|pkl|jan|feb|mar|apr|jun|jul|aug|sept?|o[ck]t|nov|de[cs]")
_MAY_END = re.compile(r"inc|ltd|co|corp|jr|sr|etc|dll|dkk|(?:[a-z]\.)+[a-z]")
_OPENERS = re.compile(
    r"The|This|That|These|It|Its|He|She|They|We|You|An?|But|And|In|If|There|However"
    r"|Ini|Itu|Game\w*|Kamu|Namun|Tapi|Menurut|Sumber|Source"
)
_WORDLIKE = re.compile(r"""[\w"'“‘(\[#@$£€¥]""")


def split_sentences(text: str) -> list[str]:
    return [text[start:end] for start, end in sentence_spans(text)]


def sentence_spans(text: str) -> list[Span]:
    """Where each sentence stands. Together they hold everything but white space."""
    ends = [_end(text, mark) for mark in _BREAK.finditer(text) if _ends_sentence(text, mark)]
    spans = []
    start = 0
    for end in [*ends, len(text)]:
        piece = text[start:end]
        if sentence := piece.strip():
            first = start + len(piece) - len(piece.lstrip())
            spans.append((first, first + len(sentence)))
        start = max(start, end)
    return spans


def _end(text: str, mark: re.Match[str]) -> int:
    """An emoji after the full stop belongs to the sentence before it."""
    trailing = text[mark.end() : mark.end() + 24].split("\n")[0].split(" ")
    if mark[0] == "\n" or len(trailing) < 2 or trailing[0]:
        return mark.end()
    symbols = trailing[1]
    if symbols and min(symbols) > "\u2000" and len(symbols) < 20 and not _WORDLIKE.search(symbols):
        return mark.end() + 1 + len(symbols)
    return mark.end()


def _ends_sentence(text: str, mark: re.Match[str]) -> bool:
    if mark[0][0] in "\n。！？":
        return True
    following = _NEXT.match(text, mark.end())
    if not following:
        return True
    if following[1].islower() and following[2] == following[2].lower():
        return False
    before = _LAST_WORD.search(text[max(0, mark.start() - 16) : mark.start()])
    if mark[0] != "." or not before:
        return True
    word = before[0].lower()
    if _ALWAYS_GO_ON.fullmatch(word):
        return False
    if _BEFORE_NUMBER.fullmatch(word):
        return not following[1].isdigit()
    # A lone capital is an initial, but not those that close names such as Series X or GTA V.
    initial = len(word) == 1 and before[0].isupper() and word not in "xsviuz"
    if initial or _MAY_END.fullmatch(word):
        return bool(_OPENERS.fullmatch(following[1] + following[2]))
    return True


def paragraph_spans(text: str) -> list[Span]:
    """A blank line ends a paragraph."""
    return [found.span() for found in _PARAGRAPH.finditer(text)]
