"""Finds the official Indonesian price of the game that a story is about. It asks no model."""

from datetime import date

from connectors.sources.steam import app_of
from connectors.steam_store import SteamStore
from core.contracts.research import ResearchBrief, StorePrice
from core.prices.titles import is_part_of, is_same_title, titles_in

MAX_TITLES = 3


def run(brief: ResearchBrief, store: SteamStore, today: date) -> StorePrice | None:
    lead = brief.sources[0]
    if own_page := app_of(lead):
        return store.price(own_page, today)
    matches = [
        (listing.id, title)
        for title in titles_in(lead.title, lead.text)[:MAX_TITLES]
        for listings in [store.search(title)]
        if not any(is_part_of(title, other.name, lead.title) for other in listings)
        for listing in listings
        if is_same_title(listing.name, title)
    ]
    if len(set(matches)) != 1:  # two games in the headline, or two entries of one name
        return None
    app_id, title = matches[0]
    price = store.price(app_id, today)
    return price if price and is_same_title(price.game, title) else None
