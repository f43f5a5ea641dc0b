"""Made-up stories, and the way from an article to a caption."""

from datetime import UTC, datetime

import pytest

from agents import caption, research
from connectors.writers.claude import ClaudeWriter
from core.checks import CheckContext, check_caption
from core.contracts.captions import CaptionRequest
from core.contracts.items import Tier
from core.contracts.research import Article, ResearchRequest
from core.messages import WartaError, msg
from core.preferences import Preferences
from tests.standins.claude import KEY

PREFERENCES = Preferences()
DATE = (
    "Studio Kabut has announced that Ashen Tide launches on February 11, 2027 at 6 p.m. PT "
    "on PC and PS5."
)
PRICE = "The game costs $29.99 and has passed 1.5 million wishlists on Steam."
PORT = "According to PixelWire, a Switch 2 version of Ashen Tide is reportedly planned."
CO_OP = "Ashen Tide will have online co-op for four players and a campaign of about 30 hours."
DEMO = "A demo with the first two islands stays on Steam until the launch, the studio said."


def article(title, text, outlet="PixelWire", tier=Tier.PRESS, resolved=True):
    return Article(
        title=title,
        text=text,
        outlet=outlet,
        tier=tier,
        url=f"https://{outlet.lower().replace(' ', '')}.example/{len(title)}",
        published=datetime(2026, 12, 20, tzinfo=UTC),
        resolved=resolved,
    )


ANNOUNCEMENT = article("Ashen Tide gets a release date", " ".join([DATE, PRICE, PORT, CO_OP, DEMO]))
LEAK = article(
    "Leak points to a Lantern Keep sequel",
    "A leaker claims that Lantern Keep 2 is in development at Studio Kabut. "
    "The sequel will launch on PS5 in 2028 with a new combat system.",
)
DENIAL = article(
    "Studio Kabut denies Lantern Keep 2 rumour",
    "Studio Kabut has denied that Lantern Keep 2 is in development. "
    "The studio said that its whole team is working on Ashen Tide.",
)


def refusing_site(url):
    raise WartaError(msg("The site turned Warta away."))


def brief_of(*articles, writer=None, log=None, read=refusing_site, preferences=PREFERENCES):
    request = ResearchRequest.of("A story", list(articles), preferences)
    return research.run(request, read, writer, ([] if log is None else log).append)


def checker(brief, platform, preferences=PREFERENCES):
    context = CheckContext.of_brief(brief, preferences)
    return lambda text: check_caption(text, platform, context)


def caption_of(brief, platform, writer=None, log=None, preferences=PREFERENCES, **wishes):
    request = CaptionRequest.of_brief("A story", brief, preferences, **wishes)
    check = checker(brief, platform, preferences)
    return caption.run(platform, request, check, writer, ([] if log is None else log).append)


@pytest.fixture
def writer(claude):
    return ClaudeWriter("claude-sonnet-5-6", api_key=KEY, base_url=claude.url)


@pytest.fixture
def attempts():
    return []
