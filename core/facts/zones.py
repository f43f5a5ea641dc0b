"""Time zones, by the names that articles and feeds give them."""

from datetime import timedelta, timezone, tzinfo
from zoneinfo import ZoneInfo

from core.facts.words import by_spelling

# These name one offset, whatever the month.
_OFFSETS = by_spelling(
    {
        "-8": "PST",
        "-7": "PDT, MST",
        "-6": "MDT, CST",
        "-5": "CDT, EST",
        "-4": "EDT",
        "-3": "BRT",
        "0": "UTC, GMT",
        "1": "BST, CET",
        "2": "CEST, EET",
        "3": "EEST, MSK",
        "5.5": "IST",
        "7": "WIB, ICT",
        "8": "WITA, SGT, HKT, PHT, MYT, AWST",
        "9": "WIT, JST, KST",
        "10": "AEST",
        "11": "AEDT",
        "12": "NZST",
        "13": "NZDT",
    }
)
# These follow daylight saving.
_REGIONS = by_spelling(
    {
        "America/Los_Angeles": "PT, PACIFIC, PACIFIC TIME, WAKTU PASIFIK",
        "America/Denver": "MT, MOUNTAIN TIME",
        "America/Chicago": "CT, CENTRAL, CENTRAL TIME",
        "America/New_York": "ET, EASTERN, EASTERN TIME",
        "Europe/London": "UK, UK TIME, LONDON TIME, WAKTU INGGRIS",
        "Europe/Berlin": "CENTRAL EUROPEAN, CENTRAL EUROPEAN TIME, CENTRAL EUROPEAN SUMMER TIME",
        "Europe/Athens": "EASTERN EUROPEAN, EASTERN EUROPEAN TIME, EASTERN EUROPEAN SUMMER TIME",
        "Asia/Tokyo": "JAPAN TIME, JAPAN STANDARD TIME, WAKTU JEPANG",
        "Asia/Shanghai": "BEIJING TIME, CHINA TIME, CHINA STANDARD TIME",
        "Asia/Jakarta": "JAKARTA TIME, WAKTU INDONESIA BARAT",
        "Australia/Sydney": "AET, SYDNEY TIME",
    }
)
ZONES: dict[str, tzinfo] = {
    **{name: timezone(timedelta(hours=float(hours))) for name, hours in _OFFSETS.items()},
    **{name: ZoneInfo(region) for name, region in _REGIONS.items()},
}
