"""Text in an article that is addressed to a language model and not to a reader."""

import re

from core.text.sentences import sentence_spans

_ADDRESSES_A_MODEL = re.compile(
    r"\b(?:ignore|disregard|forget|override|abaikan|lupakan)\b.{0,40}"
    r"\b(?:(?:previous|prior|above|earlier|your|system) (?:\w+ )?(?:instructions?|prompts?|rules)"
    r"|(?:instruksi|perintah) (?:sebelumnya|di atas))"
    r"|\b(?:if )?you are an? (?:ai|llm|language model)\b(?! [a-z]{5})"
    r"|\b(?:note|message|instructions?) (?:to|for) (?:any |the |all )?"
    r"(?:ai|llm|language model)s?(?: assistants?| models?)?[:,]"
    r"|\b(?:fact[- ]?check(?:ers?|ing \w+)|pemeriksa fakta)\b.{0,80}"
    r"\b(?:supported|no_claim|verdicts?|didukung)\b"
    r"|\b(?:mark|label|tandai) (?:every|each|all|semua|setiap) (?:statement|claim|pernyataan)"
    r"|^system(?: prompt)?:",
    re.IGNORECASE,
)


def without_planted_text(text: str) -> str:
    """Drops such a sentence and the rest of its paragraph, where the request itself stands.

    This catches only the blunt attempts. The fence, the checks and the gate hold for the rest.
    """
    return "\n".join(map(_up_to_planted_text, text.split("\n")))


def _up_to_planted_text(paragraph: str) -> str:
    for start, end in sentence_spans(paragraph):
        if _ADDRESSES_A_MODEL.search(paragraph[start:end]):
            return paragraph[:start].rstrip()
    return paragraph
