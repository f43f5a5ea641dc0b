"""Slides for a patch's lines and a list's entries. No line is ever cut or reworded."""

import re
from collections.abc import Iterator, Sequence
from itertools import islice

from core.builtin_writer.promises import BULLET, MAX_ITEMS, Listing
from core.builtin_writer.prose import leans_on_the_last, speaks_for_its_author, whole_sentences
from core.contracts.images import CardSpec
from core.slides.fixed_words import CHANGES
from core.slides.making import ROOM, Maker
from core.slides.sections import Section, is_heading, lines_of

_MOST_LINES = 5  # on one slide: more would fit, but nobody would read them
_MOST_CHARACTERS = 340  # on one slide: with more, the letters are too small for a phone
_LABEL = re.compile(r"[^:]{2,30}(?=: )")


def patch_slides(maker: Maker, sections: Sequence[Section], room: int) -> list[CardSpec]:
    """Each section gets its first slide before any gets a second, the longest section first."""
    is_minor = [each.nested or len(each.lines) == 1 for each in sections]  # these wait a turn
    pages = [list(islice(_section_pages(maker, each), room)) for each in sections]
    turns = sorted(
        (turn + is_minor[place], -len(sections[place].lines), place)
        for place, each in enumerate(pages)
        for turn in range(len(each))
    )
    chosen = [place for *_, place in turns[:room]]
    return [spec for place, each in enumerate(pages) for spec in each[: chosen.count(place)]]


def _section_pages(maker: Maker, section: Section) -> Iterator[CardSpec]:
    line, *others = section.lines
    if not (others or speaks_for_its_author(line)):
        large = None if section.heading else maker.slide("point", line)
        return filter(None, [large or maker.slide("point", section.heading, body=line)])
    return _pages(maker, section.heading or CHANGES[maker.language], section.lines)


def entry_slides(maker: Maker, listing: Listing, text: str) -> tuple[list[CardSpec], bool]:
    """A slide for each entry if each is described, or else their names. True if some are cut."""
    lines, names = lines_of(text), list(listing.items)
    places = [next(n for n, line in enumerate(lines) if _is_entry(line, name)) for name in names]
    described = [_entry(maker, lines, place) for place in places if place + 1 not in places]
    if len(entries := list(filter(None, described))) == len(names) <= ROOM:
        # Such as "Leaving soon", after the games that are coming.
        later = (n for n in range(places[-1] + 1, len(lines)) if is_heading(lines[n]))
        return [*entries, *filter(None, (_entry(maker, lines, n) for n in later))][:ROOM], False
    lead_in = listing.items[names[0]].partition(BULLET)[0].strip()
    heading = lead_in.rstrip(":") if maker.slide("point", lead_in) else ""
    # A lead-in that is too long for a heading still has to say what the list is of.
    opening = maker.slide("point", body=lead_in) if lead_in and not heading else None
    pages = [*filter(None, [opening]), *islice(_pages(maker, heading, names), ROOM)][:ROOM]
    return pages, sum(len(page.items) for page in pages) < len(names) or len(names) == MAX_ITEMS


def _pages(maker: Maker, heading: str, lines: Sequence[str]) -> Iterator[CardSpec]:
    groups = [
        group
        for group in _groups(lines)
        if _is_readable(group) and not any(map(speaks_for_its_author, group))
    ]
    # As few slides as can be, filled evenly: six lines make three and three.
    for page in min((_packed(groups, most) for most in range(1, _MOST_LINES + 1)), key=len):
        if whole := maker.slide("list", heading, items=[line for each in page for line in each]):
            yield whole
        else:  # such as a line that the font cannot draw
            kept = [each for each in page if maker.slide("list", heading, items=each)]
            items = [line for each in kept for line in each]
            yield from filter(None, [items and maker.slide("list", heading, items=items)])


def _packed(groups: Sequence[list[str]], most: int) -> list[list[list[str]]]:
    pages: list[list[list[str]]] = []
    for group in groups:
        together = [line for each in [*pages[-1], group] for line in each] if pages else []
        if together and len(together) <= most and _is_readable(together):
            pages[-1].append(group)
        else:
            pages.append([group])
    return pages


def _is_readable(lines: Sequence[str]) -> bool:
    return len(lines) <= _MOST_LINES and sum(map(len, lines)) <= _MOST_CHARACTERS


def _groups(lines: Sequence[str]) -> list[list[str]]:
    """The changes to one thing stay together: half of them could pass a buff off as a nerf."""
    groups: list[list[str]] = []
    for line in lines:
        label = _LABEL.match(line)
        if groups and (
            leans_on_the_last(line) or (label and groups[-1][0].startswith(f"{label[0]}:"))
        ):
            groups[-1].append(line)
        else:
            groups.append([line])
    return groups


def _is_entry(line: str, name: str) -> bool:
    return line.endswith(name) and len(line) <= len(name) + len("#10. ")


def _entry(maker: Maker, lines: Sequence[str], place: int) -> CardSpec | None:
    """The line as a heading, over as many of the next paragraph's first sentences as fit."""
    name, sentences = re.sub(r"^#?\d{1,2}[.)] |^[-•◦*·–] ", "", lines[place]), []
    for sentence in whole_sentences("".join(lines[place + 1 : place + 2]))[:2]:
        if sentence is None or speaks_for_its_author(sentence):
            break
        sentences.append(sentence)
    bodies = (" ".join(sentences[:count]) for count in range(len(sentences), 0, -1))
    return next(filter(None, (maker.slide("point", name, body=body) for body in bodies)), None)
