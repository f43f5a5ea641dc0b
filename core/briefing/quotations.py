"""Finds a quotation in the articles that it is said to come from."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from core.contracts.research import Article
from core.text.sentences import sentence_spans

FEWEST_WORDS = 3
_TOKEN = re.compile(r"\d+(?:[.,]\d+)*|[^\W\d]+|[$€£¥%]")


@dataclass(frozen=True)
class Quotation:
    text: str
    article: Article


def find_quotation(quote: str, articles: Sequence[Article]) -> Quotation | None:
    """The whole sentences that hold `quote`, so that no hedge or "not" is trimmed away."""
    if len(_TOKEN.findall(quote)) < FEWEST_WORDS:
        return None
    for article in articles:
        for text in (article.text, article.title):
            if span := find_words(quote, text):
                around = [s for s in sentence_spans(text) if s[0] < span[1] and s[1] > span[0]]
                return Quotation(text[around[0][0] : around[-1][1]], article)
    return None


def find_words(words: str, text: str) -> tuple[int, int] | None:
    """Models straighten quotation marks and dashes, so only words, figures and currencies count."""
    wanted = [token.casefold() for token in _TOKEN.findall(words)]
    tokens = list(_TOKEN.finditer(text))
    have = [token[0].casefold() for token in tokens]
    for start in range(len(have) if wanted else 0):
        if have[start] == wanted[0] and have[start : start + len(wanted)] == wanted:
            return tokens[start].start(), tokens[start + len(wanted) - 1].end()
    return None
