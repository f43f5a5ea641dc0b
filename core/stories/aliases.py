"""The short names that players use, spelt out, so that "GTA VI" meets "Grand Theft Auto 6"."""

import re

# Matched in this letter case, or in capitals: "WoW" is a game and "wow" is not.
ALIASES = {
    "AC": "Assassin's Creed", "BF": "Battlefield", "BG": "Baldur's Gate",
    "BotW": "Breath of the Wild", "CDPR": "CD Projekt Red", "Civ": "Civilization",
    "CoD": "Call of Duty", "CS": "Counter-Strike", "D&D": "Dungeons & Dragons",
    "DbD": "Dead by Daylight", "DMC": "Devil May Cry", "DQ": "Dragon Quest",
    "EA": "Electronic Arts", "EGS": "Epic Games Store", "ESO": "Elder Scrolls Online",
    "FF": "Final Fantasy", "FNAF": "Five Nights at Freddy's", "FromSoft": "FromSoftware",
    "GoW": "God of War", "GOTY": "Game of the Year", "GT": "Gran Turismo",
    "GTA": "Grand Theft Auto", "HoK": "Honor of Kings", "HSR": "Honkai Star Rail",
    "KCD": "Kingdom Come Deliverance", "KH": "Kingdom Hearts",
    "KOTOR": "Knights of the Old Republic", "LoL": "League of Legends", "LotR": "Lord of the Rings",
    "MGS": "Metal Gear Solid", "MH": "Monster Hunter", "MK": "Mortal Kombat",
    "MLBB": "Mobile Legends", "MTG": "Magic: The Gathering", "MW": "Modern Warfare",
    "NFS": "Need for Speed", "NMS": "No Man's Sky", "OSRS": "Old School RuneScape",
    "OW": "Overwatch", "PoE": "Path of Exile", "PS": "PlayStation", "PSN": "PlayStation Network",
    "R6": "Rainbow Six", "RDR": "Red Dead Redemption", "RE": "Resident Evil",
    "SF": "Street Fighter", "TES": "Elder Scrolls", "TF": "Team Fortress",
    "TFT": "Teamfight Tactics", "TGA": "The Game Awards", "TLoU": "The Last of Us",
    "TMNT": "Teenage Mutant Ninja Turtles", "TotK": "Tears of the Kingdom", "WB": "Warner Bros",
    "WoW": "World of Warcraft", "WuWa": "Wuthering Waves", "ZZZ": "Zenless Zone Zero",
}  # fmt: skip
_NOT_GAMES = ("D&D", "LotR", "MTG", "TMNT", "WB")
# Series whose films and shows are still gaming news.
GAMES = {name for short, name in ALIASES.items() if short not in _NOT_GAMES} | {
    "Borderlands", "Castlevania", "Cyberpunk", "Death Stranding", "Diablo", "Elden Ring", "Fallout",
    "Fortnite", "Free Fire", "Genshin", "Halo", "Mario", "Mass Effect", "Minecraft", "Pokemon",
    "Pokémon", "Roblox", "Sega", "Silent Hill", "Sonic", "Tomb Raider", "Uncharted", "Valorant",
    "Witcher", "Zelda",
}  # fmt: skip
_SPELT_OUT = ALIASES | {short.upper(): name for short, name in ALIASES.items()}

# I and X are left alone: they are far more often a pronoun, a console or a platform.
_ROMAN = {
    "II": 2, "III": 3, "IV": 4, "V": 5, "VI": 6, "VII": 7, "VIII": 8, "IX": 9,
    "XI": 11, "XII": 12, "XIII": 13, "XIV": 14, "XV": 15, "XVI": 16, "XVII": 17,
}  # fmt: skip
_NUMERAL = "|".join(_ROMAN)
_SHORT = re.compile(rf"\b({'|'.join(map(re.escape, _SPELT_OUT))})(\d{{1,2}}|{_NUMERAL})?\b")
_SEQUEL = re.compile(rf"(?<=\w )({_NUMERAL})\b")


def spell_out(text: str) -> str:
    text = _SHORT.sub(lambda short: f"{_SPELT_OUT[short[1]]} {short[2] or ''}".rstrip(), text)
    return _SEQUEL.sub(lambda numeral: str(_ROMAN[numeral[1]]), text)
