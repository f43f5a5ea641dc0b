"""The outlet's own choices. They live in the database and are changed on the Settings page."""

from datetime import date, time
from decimal import Decimal
from functools import cache
from typing import Annotated, Literal
from zoneinfo import ZoneInfo, available_timezones

from pydantic import AfterValidator, BaseModel, ConfigDict, Field

from core.contracts.base import Language, ModelAgent
from core.contracts.images import Layout
from core.platforms.x_text import one_post_limit

RATE_DAYS = 7  # after which a saved exchange rate is too old to use


@cache  # preferences are read all the time, and the list of zones is read from disk
def _known_zone(name: str) -> str:
    if name not in available_timezones():
        raise ValueError("not a time zone name such as Asia/Jakarta")
    return name


Colour = Annotated[str, Field(pattern=r"^#[0-9A-Fa-f]{6}$")]
Dollars = Annotated[float, Field(ge=0, allow_inf_nan=False)]


class Preferences(BaseModel):
    model_config = ConfigDict(frozen=True)

    # The outlet
    outlet_name: str = Field("Warta", min_length=1, max_length=40)
    x_handle: str = Field("warta", max_length=30)
    instagram_handle: str = Field("warta", max_length=30)
    language: Language = "id"
    timezone: Annotated[str, AfterValidator(_known_zone)] = "Asia/Jakarta"

    # The card
    logo: str | None = None  # blob hash
    font: str | None = None  # blob hash
    card_footer: str = ""
    accent_colour: Colour = "#E8382F"
    base_colour: Colour = "#12141C"
    layout: Layout = "classic"
    default_art: Literal["article", "generated"] = "article"

    # Screening
    editorial_line: str = ""
    boosted_topics: list[str] = []
    muted_topics: list[str] = []
    learn_from_results: bool = True
    draft_ahead: int = Field(0, ge=0, le=20)
    review_limit: int = Field(30, ge=1)

    # Voice
    voice_notes: str = ""
    voice_examples: list[str] = []
    glossary: dict[str, str] = {}
    banned_phrases: list[str] = []
    fixed_hashtags: list[str] = []
    rupiah_rate: Decimal | None = None  # for one US dollar
    rupiah_rate_date: date | None = None
    prompts: dict[str, str] = {}  # by prompt name, in place of the shipped Markdown

    # Models: "builtin", "claude:NAME" or "local:NAME". An agent left out takes what is connected.
    models: dict[ModelAgent, str] = {}
    claude_model: str = "claude-sonnet-5-6"
    image_model: str = "gpt-image-2.6-flare"

    # Publishing
    x_premium: bool = False
    x_one_post: bool = False
    x_attach_card: bool = True
    x_source_link: bool = False
    slots: list[time] = [time(7), time(12), time(16), time(19), time(20), time(21)]
    late_minutes: int = Field(30, ge=1)

    # Spend
    daily_cap: Dollars = 5.0
    monthly_cap: Dollars = 100.0
    # Per million tokens, in and out.
    model_prices: dict[str, tuple[Dollars, Dollars]] = {
        "claude-sonnet-5-6": (2, 10),
        "claude-sonnet-5-5": (2, 10),
        "claude-haiku-5-5": (0.1, 0.5),
    }
    image_price: Dollars = 0.05
    x_post_price: Dollars = 0.015
    x_link_post_price: Dollars = 0.2
    x_alt_text_price: Dollars = 0.005
    x_read_price: Dollars = 0.005
    x_own_read_price: Dollars = 0.001  # where the account owns the X app
    x_user_read_price: Dollars = 0.01
    x_delete_price: Dollars = 0.01

    # People and housekeeping
    members: dict[str, Literal["owner", "editor"]] = {}  # by e-mail address
    retention_days: int = Field(90, ge=31)

    @property
    def zone(self) -> ZoneInfo:
        return ZoneInfo(self.timezone)

    def rate_on(self, today: date | None) -> Decimal | None:
        """The saved exchange rate, unless it is too old."""
        if not (today and self.rupiah_rate_date):
            return None
        return self.rupiah_rate if (today - self.rupiah_rate_date).days <= RATE_DAYS else None

    @property
    def x_one_post_limit(self) -> int | None:
        """The room for a caption, where it must fit one ordinary post."""
        wanted = self.x_one_post and not self.x_premium
        return one_post_limit(with_link=self.x_source_link) if wanted else None
