"""Slides for a patch's lines and a list's entries. No line is ever cut or reworded."""

import re
from collections.abc import Iterator, Sequence
from itertools import islice
from math import ceil

from core.builtin_writer.promises import BULLET, MAX_ITEMS, Listing
from core.builtin_writer.prose import leans_on_the_last, speaks_for_its_author, whole_sentences
from core.contracts.images import CardSpec
from core.slides.fixed_words import CHANGES
from core.slides.making import ROOM, Maker
from core.slides.sections import Section, is_heading, lines_of

_MOST_LINES = 5  # on one slide: more would fit, but nobody would read them
_LONGEST_LINE = 150  # characters
_LABEL = re.compile(r"[^:]{2,30}(?=: )")


def patch_slides(maker: Maker, sections: Sequence[Section], room: int) -> list[CardSpec]:
    """Each section gets its first slide before any gets a second, the longest section first."""
    pages = [
        list(islice(_pages(maker, each.heading or CHANGES[maker.language], each.lines), room))
        for each in sections
    ]
    turns = sorted(
        (turn, -len(sections[place].lines), place)
        for place, each in enumerate(pages)
        for turn in range(len(each))
    )
    chosen = [place for *_, place in turns[:room]]
    return [spec for place, each in enumerate(pages) for spec in each[: chosen.count(place)]]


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
        if len(group) <= _MOST_LINES
        and not any(len(line) > _LONGEST_LINE or speaks_for_its_author(line) for line in group)
    ]
    count = sum(map(len, groups))
    even = ceil(count / ceil(count / _MOST_LINES)) if count else 0  # six make three and three
    filling: CardSpec | None = None
    for group in groups:
        together = [*filling.items, *group] if filling else group
        if (
            filling
            and len(together) <= even
            and (fuller := maker.slide("list", heading, items=together))
        ):
            filling = fuller
        elif fresh := maker.slide("list", heading, items=group):
            yield from filter(None, [filling])
            filling = fresh
    yield from filter(None, [filling])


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
    name, sentences = re.sub(r"^#?\d{1,2}[.)] |^[-•*·–] ", "", lines[place]), []
    for sentence in whole_sentences("".join(lines[place + 1 : place + 2]))[:2]:
        if sentence is None or speaks_for_its_author(sentence):
            break
        sentences.append(sentence)
    bodies = (" ".join(sentences[:count]) for count in range(len(sentences), 0, -1))
    return next(filter(None, (maker.slide("point", name, body=body) for body in bodies)), None)
