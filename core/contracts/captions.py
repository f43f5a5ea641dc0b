"""Captions, and the editor agent's opinion of them."""

from typing import Literal

from core.contracts.base import Contract


class CaptionX(Contract):
    news_ref_title: str
    caption_long: str


class CaptionIG(Contract):
    news_ref_title: str
    caption_short: str


class Scores(Contract):
    accuracy: int
    attribution: int
    hook: int
    natural_language: int
    platform_fit: int


class TaggedSpan(Contract):
    tag: Literal["fact", "source", "status", "style", "spoiler"]
    text: str
    note: str


class EditorReport(Contract):
    """About one caption."""

    scores: Scores
    spans: list[TaggedSpan]
    verdict: Literal["PASS", "REWORK", "FAIL"]
    feedback: str
