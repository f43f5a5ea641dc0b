from datetime import UTC, datetime, time, timedelta
from zoneinfo import ZoneInfo

import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.messages import WartaError, msg
from core.publishing import reconciliation
from core.publishing.events import announced_event
from core.publishing.matching import resembles, same_text
from core.publishing.timing import next_free_slot, staleness

NOW = datetime(2027, 2, 10, 12, tzinfo=UTC)
WIB = ZoneInfo("Asia/Jakarta")


@pytest.mark.parametrize(
    ("sent", "shown", "same"),
    [
        ("Ada di itch.io sekarang", "Ada di http://itch.io sekarang", True),
        ("Ada di itch.io, gratis", "Ada di https://t.co/Ab1, gratis https://t.co/media", True),
        ("https://a.com/x", "https://t.co/Ab1", True),
        ("Poke\u0301mon  rilis\r\n\r\nbesok ", "Pokémon rilis\n\nbesok", True),
        ("Bagian dua", "@PixelWire Bagian dua", True),
        ("Baca https://a.com/1", "Baca https://a.com/2", False),
        ("Patch 6.1 rilis", "Patch 6.2 rilis", False),
        ("Patch 6.1 rilis hari ini juga", "Patch 6.1 rilis https://t.co/media", False),
        ("Harga (a+)*", "Harga aaa", False),
    ],
)
def test_text_is_matched_as_platforms_return_it(sent, shown, same):
    assert same_text(sent, shown) is same


@given(st.text(min_size=1).filter(str.split))
def test_any_text_matches_itself(text):
    assert same_text(text, text)


def test_a_post_cut_short_resembles_the_whole():
    whole = " ".join(f"kata{number}" for number in range(100))
    assert resembles(whole, f"{whole[:270]}… https://t.co/Ab1")
    assert not resembles(whole, "Kabar yang lain sama sekali")


def test_thirty_minutes_is_the_last_moment():
    def verdict(**late):
        now = NOW + timedelta(**late)
        return staleness(now, due_at=NOW, late_minutes=30, event_at=None, superseded=None)

    assert verdict(minutes=30) is None
    assert "late" in str(verdict(minutes=30, seconds=1))


@pytest.mark.parametrize(
    ("first", "second", "absent"),
    [(0, 60, False), (0, 599, False), (0, 600, True), (590, 600, False), (None, 9999, False)],
)
def test_absence_takes_two_reads_and_the_silence(first, second, absent):
    unsure = reconciliation.begin(msg("Lost."), NOW, scale=1)
    if first is not None:
        unsure = reconciliation.after_empty_read(unsure, NOW + timedelta(seconds=first))
    assert reconciliation.is_absent(unsure, NOW + timedelta(seconds=second), 1) is absent


def test_slots_skip_what_is_past_or_taken():
    taken = {datetime(2027, 2, 10, 21, tzinfo=WIB)}
    slot = next_free_slot(NOW, [time(21), time(19), time(7)], WIB, taken)
    assert slot == datetime(2027, 2, 11, 7, tzinfo=WIB)
    with pytest.raises(WartaError, match="No posting times"):
        next_free_slot(NOW, [], WIB, taken)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Rilis 12 Februari 2027 pukul 09.00 WIB.", datetime(2027, 2, 12, 9, tzinfo=WIB)),
        ("Diumumkan 1 Februari, rilis 12 Februari.", datetime(2027, 2, 13, tzinfo=WIB)),
        ("Rilis musim gugur 2027.", None),
    ],
)
def test_the_announced_event_is_read_from_the_caption(text, expected):
    assert announced_event(text, NOW, WIB) == expected
