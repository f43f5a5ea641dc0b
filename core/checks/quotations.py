"""Words that a caption quotes must be the source's."""

import re
from collections.abc import Iterator

from core.checks.claim import Claim, Ruling, content_warning
from core.facts.figures import prose
from core.facts.words import Mention, bare, language_of
from core.messages import msg

_SHORTEST_QUOTATION = 4  # words; fewer are a nickname or a raised eyebrow


def check_quotations(claim: Claim) -> Iterator[Ruling]:
    """Those that start in this sentence. They may run on past it."""
    source, sentence = claim.source, claim.sentence
    for found in claim.caption.quotations:
        place = Mention(found.start() - sentence.start, found.end() - sentence.start)
        if not sentence.whole.holds(place):
            continue
        text = found[1] or found[2]
        parts = [bare(prose(part)) for part in re.split(r"\.\.\.|…|\[[^\]]*\]", text)]
        found_there = all(part in source.bare for part in parts)
        if not found_there and len(bare(prose(text)).split()) >= _SHORTEST_QUOTATION:
            yield _unfound(claim, place, text)


def _unfound(claim: Claim, place: Mention, text: str) -> Ruling:
    language = language_of(text.lower(), usual=claim.sentence.language)
    speech = [p for p in claim.source.prose if re.search(r"""["]|(?<!\w)'\w""", p.sentence.prose)]
    if speech and speech[0].sentence.language != language:
        message = msg("Warta cannot check a translated quotation: “{words}”.", words=text)
        return Ruling(content_warning("translated_quotation", message, text))
    message = msg("The quotation “{words}” is not in the source.", words=text)
    return claim.fault(place, "unsupported_quotation", message, speech)
