"""Steam's store, which gives a game's price in Indonesia to anyone who asks."""

from datetime import date
from urllib.parse import urlencode

from pydantic import BaseModel, TypeAdapter, ValidationError

from connectors.http import Transfer
from core.contracts.research import StorePrice
from core.prices.titles import unmarked
from core.text.urls import host_of

DEADLINE_SECONDS = 2  # for all of one story's questions: its draft waits for them
_MAX_BYTES = 2**20
_PAGE = "https://store.steampowered.com/app/{}/"


class Listing(BaseModel):
    id: int
    name: str


class _Listings(BaseModel):
    items: list[Listing] = []


class _Price(BaseModel):
    currency: str
    initial: int  # in hundredths, for rupiah too
    final: int
    discount_percent: int = 0


class _Release(BaseModel):
    coming_soon: bool = False


class _App(BaseModel):
    steam_appid: int
    name: str
    type: str = "game"
    is_free: bool = False
    price_overview: _Price
    release_date: _Release = _Release()


class _Details(BaseModel):
    success: bool
    data: _App


class SteamStore:
    """Raises DownloadError where the store does not answer. An odd answer is only no price."""

    def __init__(self, url: str) -> None:
        self._url = url.rstrip("/")
        self._transfer = Transfer(_MAX_BYTES, DEADLINE_SECONDS, {host_of(url)})

    def search(self, title: str) -> list[Listing]:
        try:
            return _Listings.model_validate_json(self._get("storesearch/", term=title)).items
        except ValidationError:
            return []

    def price(self, app_id: int, today: date) -> StorePrice | None:
        answer = self._get("appdetails", appids=str(app_id))
        try:
            details = TypeAdapter(dict[str, _Details]).validate_json(answer).values()
        except ValidationError:
            return None
        # The answer's key may differ from the id that was asked for.
        app = next((d.data for d in details if d.success and d.data.steam_appid == app_id), None)
        if not app or app.type != "game" or app.is_free or app.release_date.coming_soon:
            return None
        price = app.price_overview
        if price.currency != "IDR" or price.final < 100:
            return None
        return StorePrice(
            game=unmarked(app.name),
            url=_PAGE.format(app_id),
            rupiah=price.final // 100,
            usual=price.initial // 100,
            discount=price.discount_percent if price.final < price.initial else 0,
            read_on=today,
        )

    def _get(self, route: str, **query: str) -> bytes:
        asked = urlencode({**query, "cc": "ID", "l": "english"})
        return self._transfer.get(f"{self._url}/api/{route}?{asked}").body
