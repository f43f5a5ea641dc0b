"""The sources that a new desk starts with."""

from connectors.sources import steam
from connectors.sources.addresses import YOUTUBE_FEED
from core.contracts.items import ListedSource, Tier

_PRESS = {
    "Destructoid": "https://www.destructoid.com/feed/",
    "Esportsnesia": "https://esportsnesia.com/feed/",
    "Eurogamer": "https://www.eurogamer.net/feed",
    "Gamebrott": "https://gamebrott.com/feed/",
    "GamesIndustry.biz": "https://www.gamesindustry.biz/feed",
    "GameSpot": "https://www.gamespot.com/feeds/mashup/",
    "GamesRadar+": "https://www.gamesradar.com/rss/",
    "GameStation": "https://gamestation.co.id/feed/",
    "Gematsu": "https://www.gematsu.com/feed",
    "Hybrid": "https://hybrid.co.id/feed/",
    "IGN": "https://feeds.feedburner.com/ign/games-all",
    "IGN Southeast Asia": "https://sea.ign.com/feed.xml",
    "Insider Gaming": "https://insider-gaming.com/feed/",
    "Jagat Play": "https://jagatplay.com/feed/",
    "Kincir": "https://kincir.com/feed/",
    "Kotaku": "https://kotaku.com/rss",
    "Nintendo Life": "https://www.nintendolife.com/feeds/latest",
    "ONE Esports Indonesia": "https://www.oneesports.id/feed/",
    "PC Gamer": "https://www.pcgamer.com/rss/",
    "PCGamesN": "https://www.pcgamesn.com/mainrss.xml",
    "Polygon": "https://www.polygon.com/rss/index.xml",
    "Pure Xbox": "https://www.purexbox.com/feeds/latest",
    "Push Square": "https://www.pushsquare.com/feeds/latest",
    "RevivalTV": "https://revivaltv.id/feed/",
    "Rock Paper Shotgun": "https://www.rockpapershotgun.com/feed",
    "Siliconera": "https://www.siliconera.com/feed/",
    "VGC": "https://www.videogameschronicle.com/feed/",
}
_OFFICIAL = {
    "PlayStation Blog": "https://blog.playstation.com/feed/",
    "Xbox Wire": "https://news.xbox.com/en-us/feed/",
}
_CHANNELS = {
    "Dota 2": "UCTQKT5QqO3h7y32G8VzuySQ",
    "Nintendo of America": "UCGIY_O-8vW4rfX98KlMkvRg",
    "PlayStation": "UC-2Y8dQb0S6DtpxNgAKoJKA",
    "Riot Games": "UCJEGvSZnQ1pkVfHO8s5G8hA",
    "Rockstar Games": "UC6VcWc1rAoWdBCM0JxrRQ3A",
    "The Game Awards": "UCqDS7KWjAPKv-7ZSlro9OiQ",
    "VALORANT": "UC8CX0LD98EDXl4UYX1MDCXg",
    "Xbox": "UCjBp_7RuDBUYbd1LegWEJ8g",
}
_STEAM_APPS = {
    "Apex Legends": 1172470,
    "Counter-Strike 2": 730,
    "Dota 2": 570,
    "Helldivers 2": 553850,
    "Marvel Rivals": 2767030,
    "PUBG: Battlegrounds": 578080,
}

STARTERS = [
    ListedSource(name=name, address=form.format(value), tier=tier)
    for group, form, tier in (
        (_PRESS, "{}", Tier.PRESS),
        (_OFFICIAL, "{}", Tier.OFFICIAL),
        (_CHANNELS, YOUTUBE_FEED, Tier.OFFICIAL),
        (_STEAM_APPS, steam.NEWS_URL, Tier.OFFICIAL),
    )
    for name, value in group.items()
]
