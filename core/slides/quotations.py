"""A person's words, where the paragraph says plainly who spoke them."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from core.builtin_writer.prose import leans_on_the_last

_NAME = r"[A-Z][\w.'’-]*\w(?: (?:[\"“][\w ]+[\"”] )?[A-Z][\w'’-]*\w){1,3}"
_SPEAKER = rf"(?:(?:[A-Z]\w+ ){{0,3}}(?:[a-z]+ ){{1,3}}(?:(?:[A-Z]\w+ ){{0,2}}[A-Z]\w+, )?)?{_NAME}"
_QUOTED = re.compile(
    r"(?:^|(?<=[.!?] ))[\"“](?P<first>[A-Z][^\"“”]+?)(?P<mark>[,.!?])[\"”] "
    rf"(?:(?:said|says|wrote|kata|ujar|ucap|tulis) (?P<after>{_SPEAKER})"
    rf"|(?P<before>{_SPEAKER}) (?:said|says|wrote|told \w+))"
    r"(?:,? (?:in|during|at|on|dalam|saat|di|(?:announc|speak|confirm)ing) [^.\"“”]+)?\."
    r"(?: [\"“](?P<rest>[^\"“”]+)[\"”]|(?! [\"“]))"
)
_FEWEST_WORDS = 7


@dataclass(frozen=True)
class Quotation:
    words: str  # all that the speaker says there, since the rest may turn the start around
    speaker: str


def quotations_in(paragraph: str) -> Iterator[Quotation]:
    for found in _QUOTED.finditer(paragraph):
        words = f"{found['first']}{found['mark'].replace(',', '.')} {found['rest'] or ''}".strip()
        speaker = found["after"] or found["before"]
        if len(words.split()) >= _FEWEST_WORDS and not leans_on_the_last(words):
            yield Quotation(words, speaker[0].upper() + speaker[1:])
