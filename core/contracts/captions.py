"""Captions, what their writers are given, and the editor agent's opinion of them."""

from collections.abc import Collection, Sequence
from datetime import date
from decimal import Decimal
from typing import Literal, Self

from pydantic import ConfigDict, Field

from core.contracts.base import Contract, Language, Platform, Status
from core.contracts.checks import Finding, Judgement, Verdict
from core.contracts.research import ResearchBrief, StorePrice
from core.messages import Message
from core.preferences import Preferences

MAX_EXAMPLES = 4
PASS_MARK = 7
FAIL_BELOW = 5


class Voice(Contract):
    """How the outlet wants to sound."""

    language: Language = "id"
    notes: str = ""
    glossary: dict[str, str] = {}
    banned_phrases: list[str] = []
    prompts: dict[str, str] = {}

    @classmethod
    def of(cls, preferences: Preferences) -> Self:
        return cls(
            language=preferences.language,
            notes=preferences.voice_notes,
            glossary=preferences.glossary,
            banned_phrases=preferences.banned_phrases,
            prompts=preferences.prompts,
        )


class Fact(Contract):
    text: str
    status: Status


class Figure(Contract):
    claim: str
    value: str
    converted: bool = True  # False: the source's own words, in its language
    status: Status


class CaptionRequest(Contract):
    """All that a writer sees. Links, tiers, gaps and the articles themselves stay behind."""

    title: str
    summary: str
    status: Status
    findings: list[Fact]
    data_points: list[Figure] = []
    price: StorePrice | None = None
    rate: Decimal | None = None  # rupiah for a dollar, where its prices may be converted
    originator: str
    via: str | None = None
    game: str = ""  # where the news is from that game's own page
    headline: str = ""  # the main article's, which names the subject
    published: date | None = None  # the main article's
    today: date | None = None
    voice: Voice = Voice()
    examples: list[str] = []
    premium: bool = False
    one_post_limit: int | None = None  # characters, where X is to get no thread
    story_room: int | None = None  # characters, where it is one paragraph of a round-up
    follow_up: bool = False  # opens with "UPDATE:"
    changes: list[str] = []  # since the post that it follows
    previous: str = ""  # the caption that this one replaces
    instruction: str = ""  # typed by an editor on a rerun, or a reviewer's note
    feedback: str = ""  # the editor agent's

    @classmethod
    def of_brief(
        cls,
        title: str,
        brief: ResearchBrief,
        preferences: Preferences,
        *,
        approved: Sequence[str] = (),
        follow_up: bool = False,
        changes: Sequence[Message] = (),
        previous: str = "",
        instruction: str = "",
        feedback: str = "",
        today: date | None = None,
        rate: Decimal | None = None,
    ) -> Self:
        """`approved` holds this platform's approved captions, newest first."""
        pinned = preferences.voice_examples[:MAX_EXAMPLES]
        limit = preferences.x_one_post_limit  # the fixed hashtags are added afterwards
        lead = next(iter(brief.sources), None)
        return cls(
            title=title,
            summary=brief.topic_summary,
            status=brief.status,
            findings=[Fact(text=each.text, status=each.status) for each in brief.key_findings],
            data_points=[
                Figure(
                    claim=each.claim,
                    value=each.value,
                    converted=each.value not in each.quote,
                    status=each.status,
                )
                for each in brief.data_points
            ],
            price=brief.price,
            rate=rate,
            originator=brief.originator,
            via=brief.via,
            game=lead.game if lead else "",
            headline=lead.title if lead else "",
            published=lead.published.date() if lead and lead.published else None,
            today=today,
            voice=Voice.of(preferences),
            examples=list(dict.fromkeys([*pinned, *approved[:MAX_EXAMPLES]])),
            premium=preferences.x_premium,
            one_post_limit=limit and limit - len(" ".join(preferences.fixed_hashtags[:2])),
            follow_up=follow_up,
            changes=[str(change) for change in changes],
            previous=previous,
            instruction=instruction,
            feedback=feedback,
        )


class Caption(Contract):
    model_config = ConfigDict(validate_by_name=True, serialize_by_alias=True)

    news_ref_title: str
    notes: list[Message] = []
    handed_over: bool = False  # the retries ran out, and this is the best attempt
    text: str


class CaptionX(Caption):
    text: str = Field(alias="caption_long")


class CaptionIG(Caption):
    text: str = Field(alias="caption_short")


class EditorRequest(Contract):
    platform: Platform
    caption: str
    status: Status
    originator: str
    via: str | None = None
    checks: list[Finding] = []  # what the automatic checks found in the caption
    voice: Voice = Voice()
    premium: bool = False
    in_round_up: bool = False  # the caption is one story's paragraph
    today: date | None = None

    @classmethod
    def of_brief(
        cls,
        platform: Platform,
        caption: str,
        brief: ResearchBrief,
        preferences: Preferences,
        checks: Sequence[Finding],
        today: date | None = None,
    ) -> Self:
        return cls(
            platform=platform,
            caption=caption,
            status=brief.status,
            originator=brief.originator,
            via=brief.via,
            checks=list(checks),
            today=today,
            voice=Voice.of(preferences),
            premium=preferences.x_premium,
        )


class Scores(Contract):
    accuracy: int
    attribution: int
    hook: int
    natural_language: int
    platform_fit: int

    @property
    def verdict(self) -> Verdict:
        if self.accuracy < FAIL_BELOW:
            return "FAIL"
        return "PASS" if min(self.model_dump().values()) >= PASS_MARK else "REWORK"


class TaggedSpan(Contract):
    tag: Literal["fact", "source", "status", "style", "spoiler"]
    text: str
    note: str


class EditorReport(Contract):
    """About one caption."""

    scores: Scores
    spans: list[TaggedSpan]
    verdict: Verdict
    feedback: str

    @classmethod
    def lowest(cls, reports: Collection[Self]) -> Self:
        """A round-up's caption is as good as its weakest paragraph."""
        lows = {name: min(getattr(r.scores, name) for r in reports) for name in Scores.model_fields}
        return cls(
            scores=(scores := Scores(**lows)),
            spans=[span for report in reports for span in report.spans],
            verdict=scores.verdict,
            feedback=" ".join(filter(None, (report.feedback for report in reports))),
        )


class EditorReading(Contract):
    report: EditorReport | None = None  # None where only the card was read
    judgements: dict[str, Judgement]  # by statement
