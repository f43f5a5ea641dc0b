"""The lines of an article that stand in lists, under their headings."""

import re
from dataclasses import dataclass, field
from itertools import pairwise, takewhile

from core.builtin_writer.prose import before_spoilers, is_furniture
from core.text.sentences import SUB_ITEM

_BULLET = re.compile(r"^[-•*·–]\s+")
_BRACKETED = re.compile(r"\[[^\[\]]+\]")
_ARROW = re.compile(r"[-=]+>|→")  # between a figure before and after, and no stray markup
_DECORATION = "[]#=*: "
_LONGEST_HEADING = 40  # characters
_LONGEST_TITLE = 4  # words, of a heading that stands among lines with no bullets
_FEWEST_LINES = 3
# Markup's bullets do not survive as text. A patch's lines show by how they open.
_CHANGE = re.compile(
    r"(?:Fix|Add|Updat|Remov|Reduc|Increas|Decreas|Improv|Adjust|Chang|Resolv|Rework|Renam|Address"
    r"|Correct|Lower|Rais|Buff|Nerf|Tweak|Optimi[sz]|Replac|Restor|Disabl|Enabl|Revert)e?[ds]\b"
    r"|(?:Memperbaiki|Menambah(?:kan)?|Mengurangi|Meningkatkan|Menghapus|Perbaikan|Penyesuaian)\b"
)
_LABELLED_CHANGE = re.compile(
    r"[^:.]{2,30}: \S.*\b(?:from \S+.* to|dari \S+.* (?:menjadi|ke)|now) "
)


@dataclass
class Section:
    heading: str
    lines: list[str] = field(default_factory=list)
    nested: bool = False  # the heading is itself a line of the list


def lines_of(text: str) -> list[str]:
    return [" ".join(line.split()) for line in before_spoilers(text).splitlines() if line.strip()]


def sections_of(text: str) -> list[Section]:
    """Empty unless the text has a few such lines."""
    lines = lines_of(text)
    bulleted = sum(bool(_BULLET.match(line)) for line in lines) >= _FEWEST_LINES
    # Under "[ Heroes ]", a line such as "Other details:" is no section of its own.
    bracketed = any(map(_BRACKETED.fullmatch, lines))
    sections, listed = [current := Section("")], False
    for line, following in pairwise([*lines, ""]):
        words = line.strip(_DECORATION)
        if line.startswith(SUB_ITEM):
            sections[-1].lines.append(line.removeprefix(SUB_ITEM))
            continue
        if following.startswith(SUB_ITEM):  # its sub-items make no sense without it
            sections.append(Section(_BULLET.sub("", words), nested=True))
            continue
        is_title = is_heading(words) and following and len(words.split()) <= _LONGEST_TITLE
        runs_on = listed and not (is_title or line.endswith((".", "!", ":")))
        listed = bool(_BULLET.match(line)) if bulleted else _is_change(line) or runs_on
        if listed:
            if not is_furniture(_ARROW.sub(" ", line)):
                current.lines.append(_BULLET.sub("", line))
        elif is_heading(words) and (not bracketed or _BRACKETED.fullmatch(line)):
            sections.append(current := Section(words))
        elif line.endswith(":") and not bracketed:  # another list begins, under no heading
            sections.append(current := Section(""))
    found = [section for section in sections if section.lines]
    return found if sum(len(section.lines) for section in found) >= _FEWEST_LINES else []


def introduced_lists(text: str) -> list[Section]:
    """In running text: a heading with a colon, over lines that are no paragraphs."""
    lines, found = lines_of(text), []
    for place, line in enumerate(lines):
        if line.endswith(":") and is_heading(heading := line.strip(_DECORATION)):
            below = takewhile(_is_item, lines[place + 1 :])
            found.append(Section(heading, [_BULLET.sub("", each) for each in below]))
    return [section for section in found if len(section.lines) >= _FEWEST_LINES]


def _is_item(line: str) -> bool:
    is_bare = not line.endswith((".", "!", "?", ":", '"', "”")) and not line.startswith(SUB_ITEM)
    return (is_bare or bool(_BULLET.match(line))) and not is_furniture(line)


def _is_change(line: str) -> bool:
    return bool(_CHANGE.match(line) or _LABELLED_CHANGE.match(line) or _ARROW.search(line))


def is_heading(words: str) -> bool:
    is_sentence = words.endswith((".", "!", "?", ",", '"', "”"))
    return 0 < len(words) <= _LONGEST_HEADING and not (is_sentence or is_furniture(words))
