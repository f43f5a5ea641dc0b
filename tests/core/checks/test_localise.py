from datetime import UTC, datetime
from zoneinfo import ZoneInfo

import pytest

from core.contracts.base import Status
from core.facts.localise import localise
from core.facts.status import status_of
from tests.core.checks.stories import against_brief, brief, errors

PUBLISHED = datetime(2026, 12, 20, 17, tzinfo=UTC)
WORDINGS = [
    ("February 11, 2027, 6 p.m. PT", "12 Februari 2027 pukul 09.00 WIB"),
    ("6 p.m. PT on July 8, 2027", "9 Juli 2027 pukul 08.00 WIB"),
    ("March 14 at 6pm PT", "15 Maret pukul 08.00 WIB"),
    ("December 31, 2026 at 9pm ET", "1 Januari 2027 pukul 09.00 WIB"),
    ("Friday at 9pm ET", "Sabtu pukul 09.00 WIB"),
    ("July 8 at 6pm Central European Summer Time", "8 Juli pukul 23.00 WIB"),
    ("11am BST", "pukul 17.00 WIB"),
    ("6pm PT", "pukul 09.00 WIB (keesokan harinya)"),
    ("February 11, 2027", "11 Februari 2027"),
    ("August 21-23", "21–23 Agustus"),
    ("this fall", "musim gugur (sekitar September–November)"),
    ("1.5 million", "1,5 juta"),
    ("two billion", "2 miliar"),
    ("$1.2 trillion", "US$1,2 triliun"),
    ("12,500", "12.500"),
    ("$29.99", "US$29,99"),
    ("$1,299.50", "US$1.299,50"),
    ("CAD $79.99", "C$79,99"),
    ("$89 SGD", "S$89"),
    ("HK$300", "HK$300"),
    ("IDR 249,000", "Rp249.000"),
    ("up to 70%", "hingga 70%"),
]


def values(text, language="id", zone="Asia/Jakarta", published=PUBLISHED):
    found = localise(text, language=language, zone=ZoneInfo(zone), published=published)
    assert all(words in text for words in found)
    return list(found.values())


@pytest.mark.parametrize(("words", "value"), WORDINGS)
def test_a_value_is_written_for_the_caption_and_passes_the_checks(words, value):
    source = f"Ashen Tide is down for {words} and that is that."
    assert values(source) == [value]
    caption = f"Catat untuk Ashen Tide: {value}. Sumber: Studio Kabut"
    assert errors(against_brief(caption, brief(source))) == []


def test_english_and_other_zones():
    text = "It is out February 11, 2027 at 6 p.m. PT for $29.99."
    assert values(text, "en", "Europe/London") == ["February 12, 2027 at 02:00 GMT", "US$29.99"]


def test_tomorrow_counts_from_publication():
    assert values("It airs tomorrow at 6pm PT.") == ["22 Desember pukul 09.00 WIB"]


@pytest.mark.parametrize("end", ["midnight PT", "12am PT May 4"])
def test_a_range_that_passes_midnight_ends_on_the_next_day(end):
    assert values(f"It is down May 3, 10pm to {end}.") == [
        "4 Mei pukul 12.00 WIB",
        "4 Mei pukul 14.00 WIB",
    ]


def test_nothing_is_guessed():
    assert values("It is out May 3 at 6 p.m. in each region.") == ["3 Mei"]
    assert values("It airs at 6pm PT.", published=None) == []
    assert values("Diablo 4 and Cyberpunk 2077 run in 4K on PS5 with patch 1.2.") == []


@pytest.mark.parametrize(
    ("text", "status"),
    [
        ("Studio Kabut has announced Ashen Tide.", Status.OFFICIAL),
        ("Studio Kabut confirms the rumoured sequel.", Status.OFFICIAL),
        ("Ashen Tide is out now.\nIt is big. It is long. A film is rumoured.", Status.OFFICIAL),
        ("Announced in May, Ashen Tide reportedly costs $70.", Status.REPORT),
        ("Studio Kabut goes to court\nA new leak is the cause.", Status.REPORT),
        ("Man who leaked Ashen Tide is charged with a felony.", Status.REPORT),
        ("Ashen Tide arrives.\nAfter a year of leaks and rumours, it is out now.", Status.OFFICIAL),
        ("Ashen Tide launches in May.\nIts price has not been confirmed.", Status.REPORT),
        ("Ashen Tide will launch in May, and could be huge.", Status.OFFICIAL),
        ("There is no denying it: Ashen Tide is out now.", Status.OFFICIAL),
        ("Ashen Tide could slip, following rumours that it is in trouble.", Status.RUMOUR),
        ("Ashen Tide 2 has leaked.", Status.RUMOUR),
        ("Ashen Tide 2 is reportedly close.\nA leaker claims it is done.", Status.RUMOUR),
        ("Ashen Tide 2 belum dikonfirmasi.", Status.RUMOUR),
        ("Studio Kabut denies the closure rumours.", Status.DENIED),
        ("Studio Kabut membantah kabar itu.", Status.DENIED),
    ],
)
def test_status(text, status):
    assert status_of(text) is status
