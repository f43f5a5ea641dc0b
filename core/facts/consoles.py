"""Consoles, systems and shops, under all their spellings."""

import re
from dataclasses import dataclass

from core.facts.words import Mention

_PS = r"(?:PlayStation ?|PS ?)"
_SERIES = r"(?:Xbox Series|(?-i:Series))"
# Name: (spellings, the wider names that it vouches for). Longer spellings come first.
_PLATFORMS: dict[str, tuple[str, str]] = {
    "PS5 Pro": (rf"{_PS}5 Pro", "PS5, PlayStation"),
    "PS4 Pro": (rf"{_PS}4 Pro", "PS4, PlayStation"),
    **{f"PS{n}": (rf"{_PS}{n}(?![.,][0-9])", "PlayStation") for n in range(2, 7)},
    "PS1": (rf"{_PS}(?:1|One)|PSX", "PlayStation"),
    "PS VR2": (rf"{_PS}VR ?2", "PS VR, VR, PlayStation"),
    "PS VR": (rf"{_PS}VR", "VR, PlayStation"),
    "PS Vita": (rf"{_PS}Vita|(?-i:Vita)", "PlayStation"),
    "PSP": (rf"PSP|{_PS}Portable", "PlayStation"),
    "PS Plus": (rf"{_PS}Plus", "PlayStation"),
    "PlayStation": (r"PlayStation(?: Network)?|PSN|(?-i:PS)", ""),
    "Xbox Series X|S": (
        rf"{_SERIES} (?:X ?(?:[|/&]|and|dan) ?(?:Series )?S|S ?[|/] ?X)",
        "Xbox Series X, Xbox Series S, Xbox Series, Xbox",
    ),
    "Xbox Series X": (rf"{_SERIES} X|XSX", "Xbox Series, Xbox"),
    "Xbox Series S": (rf"{_SERIES} S", "Xbox Series, Xbox"),
    "Xbox Series": ("Xbox Series", "Xbox Series X, Xbox Series S, Xbox"),
    "Xbox One": ("Xbox One(?: [XS])?", "Xbox"),
    "Xbox 360": ("Xbox 360", "Xbox"),
    "Game Pass": ("Game ?Pass", "Xbox"),
    "Xbox": ("Xbox", ""),
    "Switch 2": ("(?:Nintendo )?Switch ?2(?![.,][0-9])|NS2", "Nintendo"),
    "Switch Lite": ("(?:Nintendo )?Switch Lite", "Switch, Nintendo"),
    "Switch OLED": ("(?:Nintendo )?Switch OLED", "Switch, Nintendo"),
    "Switch": ("(?:Nintendo Switch|(?-i:Switch|SWITCH))(?: 1)?", "Nintendo"),
    "Wii U": ("Wii U", "Nintendo"),
    "Wii": ("Wii", "Nintendo"),
    "3DS": ("3DS", "Nintendo"),
    "GameCube": ("GameCube", "Nintendo"),
    "N64": ("N64|Nintendo 64", "Nintendo"),
    "SNES": ("SNES|Super Nintendo", "Nintendo"),
    "NES": ("NES|Famicom", "Nintendo"),
    "Dreamcast": ("Dreamcast", ""),
    "GBA": ("GBA|Game Boy Advance", "Nintendo"),
    "Nintendo": ("Nintendo", ""),
    "Steam Deck": ("Steam Deck", "Steam, PC"),
    "Steam": ("(?-i:Steam|STEAM)", "PC"),
    "Epic Games Store": ("Epic (?:Games )?Store|EGS", "PC"),
    "GOG": ("GOG", "PC"),
    "Windows": ("(?-i:Windows)", "PC"),
    "Linux": ("Linux|SteamOS", "PC"),
    "Mac": ("macOS|MacBook|(?-i:Mac)", ""),
    "PC": ("PCs?|computers?|komputer", ""),
    "iOS": ("iOS|iPhones?|iPads?|App Store", "mobile"),
    "Android": ("(?-i:Android)|Google Play|Play Store", "mobile"),
    "mobile": ("mobile|(?:smart)?phones?|ponsel|seluler", ""),
    "Meta Quest": ("(?:Meta|Oculus) Quest", "VR"),
    "VR": ("VR|virtual reality", ""),
}
_NAMES = list(_PLATFORMS)
_PATTERN = re.compile(
    r"\b(?=[acdefgiklmnopsvwx3])(?:"
    + "|".join(f"({spellings})" for spellings, _ in _PLATFORMS.values())
    + r")(?:(?<=\d)s)?\b",
    re.IGNORECASE,
)
_NEXT_MODEL = re.compile(r"(?:/| (?:and|&|dan) )([2-6])\b(?![.,][0-9]| ?[a-z%])")


@dataclass(frozen=True)
class System(Mention):
    name: str

    @property
    def models(self) -> list[str]:
        """What it claims: "Series X|S" is two consoles, which a source may name apart."""
        return ["Xbox Series X", "Xbox Series S"] if self.name.endswith("X|S") else [self.name]

    @property
    def vouches_for(self) -> list[str]:
        return [self.name, *filter(None, _PLATFORMS[self.name][1].split(", "))]


def find_systems(text: str) -> list[System]:
    systems = []
    for found in _PATTERN.finditer(text):
        name = _NAMES[(found.lastindex or 1) - 1]
        systems.append(System(*found.span(), name))
        model = _NEXT_MODEL.match(text, found.end())  # "PS4/5"
        if model and re.fullmatch("PS[1-6]", name):
            systems.append(System(*model.span(1), f"PS{model[1]}"))
    return systems
