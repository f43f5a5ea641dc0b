"""Knows a review by its headline."""

import re

REVIEW = re.compile(
    r"(?:^|[:|–—-] )(?:mini[ -])?(?:review|ulasan)\b(?! (?:bomb|score|cop|embargo))"
    r"|(?<!under )\breview(?: in progress| thread| round-?up)?(?: *[:|(–—-](?!bomb)|\.?$)",
    re.IGNORECASE,
)
