"""The lines of an article that stand in lists, under their headings."""

import re
from dataclasses import dataclass, field

from core.builtin_writer.prose import before_spoilers, is_furniture

_BULLET = re.compile(r"^[-•*·–]\s+")
_BRACKETED = re.compile(r"\[[^\[\]]+\]")
_DECORATION = "[]#=*: "
_LONGEST_HEADING = 40  # characters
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


def lines_of(text: str) -> list[str]:
    return [" ".join(line.split()) for line in before_spoilers(text).splitlines() if line.strip()]


def sections_of(text: str) -> list[Section]:
    """Empty unless the text has a few such lines."""
    lines = lines_of(text)
    bulleted = sum(bool(_BULLET.match(line)) for line in lines) >= _FEWEST_LINES
    # Under "[ Heroes ]", a line such as "Other details:" is no section of its own.
    bracketed = any(map(_BRACKETED.fullmatch, lines))
    sections, listed = [Section("")], False
    for line in lines:
        words = line.strip(_DECORATION)
        runs_on = listed and not (is_heading(words) or line.endswith((".", "!", ":")))
        listed = bool(_BULLET.match(line)) if bulleted else _is_change(line) or runs_on
        if listed:
            if not is_furniture(item := _BULLET.sub("", line)):
                sections[-1].lines.append(item)
        elif is_heading(words) and (not bracketed or _BRACKETED.fullmatch(line)):
            sections.append(Section(words))
        elif line.endswith(":") and not bracketed:  # another list begins, under no heading
            sections.append(Section(""))
    found = [section for section in sections if section.lines]
    return found if sum(len(section.lines) for section in found) >= _FEWEST_LINES else []


def _is_change(line: str) -> bool:
    return bool(_CHANGE.match(line) or _LABELLED_CHANGE.match(line))


def is_heading(words: str) -> bool:
    is_sentence = words.endswith((".", "!", "?", ",", '"', "”"))
    return 0 < len(words) <= _LONGEST_HEADING and not (is_sentence or is_furniture(words))
