"""A made-up story, and short ways to check a caption against it or any other text."""

from datetime import UTC, datetime

from core.checks import CheckContext, check_caption
from core.contracts.base import Platform, Status
from core.contracts.items import Tier
from core.contracts.research import Article, KeyFinding, ResearchBrief
from core.preferences import Preferences

URL = "https://pixelwire.example/ashen-tide"
ARTICLE = (
    "Studio Kabut has announced that Ashen Tide launches on February 11, 2027 at 6 p.m. PT "
    "for PC and PlayStation 5. It costs $29.99 and has passed 1.5 million wishlists. "
    "A Switch 2 version is reportedly planned, PixelWire says."
)


def brief(text=ARTICLE, title="Ashen Tide gets a date", resolved=True, **fields):
    article = Article(
        title=title,
        url=URL,
        outlet="Kabar Konsol",
        tier=Tier.PRESS,
        text=text,
        published=datetime(2026, 12, 20, 17, tzinfo=UTC),
        resolved=resolved,
    )
    finding = KeyFinding(text=title, quote=title, source=URL, status=Status.OFFICIAL)
    defaults = {"status": Status.OFFICIAL, "originator": "Studio Kabut"}
    return ResearchBrief(
        topic_summary=title, key_findings=[finding], sources=[article], **defaults | fields
    )


def against_brief(caption, story=None, platform=Platform.X, **preferences):
    context = CheckContext.of_brief(story or brief(), Preferences(**preferences))
    return check_caption(caption, platform, context)


def against_text(caption, source=ARTICLE, platform=Platform.X, **preferences):
    return check_caption(
        caption, platform, CheckContext.of_text(source, Preferences(**preferences))
    )


def errors(result):
    return [finding.code for finding in result.errors]
