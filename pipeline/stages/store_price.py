"""The last step of research: the game's price on Steam, which a draft can always do without."""

from datetime import timedelta

import structlog
from pydantic import AwareDatetime, BaseModel

from agents import store_price
from connectors.http import DownloadError
from connectors.steam_store import SteamStore
from core.contracts.research import ResearchBrief
from core.prices.official import with_price
from pipeline.stages.work import DraftWork

REST = timedelta(minutes=5)  # so that a dead store keeps one draft waiting, and not each of them
_RESTING = "steam-store-resting"

log = structlog.get_logger()


class _Resting(BaseModel):
    until: AwareDatetime


def priced(work: DraftWork, brief: ResearchBrief) -> ResearchBrief:
    room = work.room
    resting = room.cache.get(_RESTING, _Resting)
    if work.draft.sample or (resting and room.now() < resting.until):
        return brief
    try:
        price = store_price.run(brief, SteamStore(room.environment.steam_store_url), work.today)
    except DownloadError as error:
        log.info("no price from Steam", cause=str(error.message))
        room.cache.put(_RESTING, _Resting(until=room.now() + REST), keep_days=1)
        return brief
    return with_price(brief, price, work.preferences.language) if price else brief
