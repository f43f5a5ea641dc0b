from datetime import time

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from core.messages import WartaError
from core.text import typed_values


@pytest.mark.parametrize(
    "text",
    [
        "Mobile Legends\nWarhammer 40,000\ne-sports",
        "Mobile Legends, Warhammer 40,000,e-sports,",
        "Mobile Legends; Warhammer 40,000\te-sports; mobile legends",
        "- Mobile Legends\r\n\r\n• Warhammer 40,000\r\n3. e-sports\r\n",
        "\"Mobile Legends\", “Warhammer 40,000”, 'e-sports'",
    ],
)
def test_a_list_reads_the_same_however_it_is_typed(text):
    assert typed_values.read_list(text) == ["Mobile Legends", "Warhammer 40,000", "e-sports"]


@given(st.text('ab1 ,;.-\n"', max_size=30))
@example(";- 1")
def test_saving_a_list_again_does_not_change_it(text):
    entries = typed_values.read_list(text)
    assert typed_values.read_list(typed_values.write_list(entries)) == entries


@pytest.mark.parametrize("mark", ["=", " = ", ": ", " -> ", " → ", " => ", "\t", " - ", ", ", ";"])
def test_a_glossary_takes_any_usual_separator(mark):
    text = f"- early access{mark}akses awal\r\n\r\npre-order{mark}“prapesan”"
    assert typed_values.read_glossary(text) == {
        "early access": "akses awal",
        "pre-order": "prapesan",
    }


def test_a_term_keeps_its_own_punctuation():
    glossary = {"Honkai: Star Rail": "HSR", "buff, nerf": "naik - turun"}
    assert typed_values.read_glossary(typed_values.write_glossary(glossary)) == glossary


@pytest.mark.parametrize("text", ["season", "season =", "a: b: c", "a = b\nA = c"])
def test_an_unclear_glossary_line_is_refused(text):
    with pytest.raises(WartaError):
        typed_values.read_glossary(text)


@pytest.mark.parametrize(
    "text",
    ["07:00, 12:00, 19:30", "19.30\n7\n12.00\n07.00", "7 am; 12 PM; 7:30 p.m.", "0700 12 1930"],
)
def test_slots_read_the_same_however_they_are_typed(text):
    assert typed_values.read_times(text) == [time(7), time(12), time(19, 30)]


@pytest.mark.parametrize("word", ["24:00", "7:60", "13pm", "noon", "PST"])
def test_what_is_no_time_is_named(word):
    with pytest.raises(WartaError, match=word):
        typed_values.read_times(f"07:00 {word}")


@pytest.mark.parametrize("line", ["m = 0.1 / 5", "m: $0,1/$5", "m\t0.10\t5", "m, 0.1, 5"])
def test_prices(line):
    assert typed_values.read_prices(line) == {"m": (0.1, 5)}


@pytest.mark.parametrize("text", ["warta", " @warta ", "https://www.instagram.com/warta/?hl=id"])
def test_handles(text):
    assert typed_values.read_handle(text) == "warta"


def test_email_addresses_as_a_mail_program_lists_them():
    text = "Desk <Desk@example.org>; b@example.org c@example.org"
    assert typed_values.read_emails(text) == ["desk@example.org", "b@example.org", "c@example.org"]


def test_example_captions_keep_their_paragraphs():
    examples = ["One.\n\nSumber: A", "Two - and more."]
    assert typed_values.read_examples(typed_values.write_examples(examples)) == examples
