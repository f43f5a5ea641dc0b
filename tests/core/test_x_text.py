import pytest
import yaml
from hypothesis import given
from hypothesis import strategies as st

from core.platforms.x_text import find_urls, split_thread, weighted_length
from core.text.sentences import split_sentences
from tests.support.shared import shared

LINK = "https://news.example.com/" + "a" * 95


def conformance(name):
    return yaml.safe_load(shared(f"twitter-text/{name}.yml").read_text("utf-8"))["tests"]


def test_length_agrees_with_the_conformance_cases():
    groups = conformance("validate")
    # The first group is from before X counted an emoji sequence as two. Where the later
    # group repeats one of its texts, the later figure holds.
    expected = {
        case["text"]: case["expected"]["weightedLength"]
        for group in (
            "WeightedTweetsCounterTest",
            "WeightedTweetsWithDiscountedEmojiCounterTest",
            "UnicodeDirectionalMarkerCounterTest",
        )
        for case in groups[group]
    }
    assert len(expected) > 25
    assert {text: weighted_length(text) for text in expected} == expected


def test_links_agree_with_the_conformance_cases():
    groups = conformance("extract")
    cases = [case for name in groups if "urls" in name for case in groups[name]]
    assert len(cases) > 100
    for case in cases:
        urls = [url if isinstance(url, str) else url["url"] for url in case["expected"]]
        assert find_urls(case["text"]) == urls, case["description"]


@pytest.mark.parametrize(
    ("text", "length"),
    [
        ("🎮" * 140, 280),
        ("🎮" * 141, 282),
        ("a" * 256 + " " + LINK, 280),
        ("Battle.net", 23),
        ("itch.io", 23),
        ("rilis.Game", 23),
        ("Dr.Stone", 8),
        ("pukul 09.00", 11),
        ("…•™", 6),
        ("©", 1),
        ("🇮🇩", 2),
        ("❤️", 2),
    ],
)
def test_length(text, length):
    assert weighted_length(text) == length


def test_a_thread_breaks_between_paragraphs_before_sentences():
    first = "Satu kalimat pembuka. " * 8
    second = "Lanjutan ceritanya. " * 8
    assert split_thread(f"{first}\n\n{second}", premium=False) == [first.strip(), second.strip()]


def test_a_long_paragraph_breaks_between_sentences():
    posts = split_thread("Rilis 12 Feb. 2027 pukul 09.00 WIB di PC. " * 10, premium=False)
    assert [post.count("Rilis") for post in posts] == [6, 4]
    assert all(post.endswith("di PC.") for post in posts)


def test_the_link_goes_last_and_alone_where_it_does_not_fit():
    assert split_thread("Halo.", premium=False, link=LINK) == [f"Halo.\n{LINK}"]
    assert split_thread("a" * 270, premium=False, link=LINK) == ["a" * 270, LINK]
    assert split_thread(f"Baca {LINK}", premium=False, link=LINK) == [f"Baca {LINK}"]


def test_premium_is_one_post():
    text = "Kalimat panjang. " * 50
    assert split_thread(text, premium=True) == [text.strip()]


PIECES = [
    "kata ",
    "Akhir. ",
    "\n",
    "\n\n",
    " ",
    "\x1c",
    "👨‍👩‍👧‍👦",
    "語" * 90,
    "itch.io ",
    LINK,
    "\u0301" * 150,
]


@given(st.lists(st.sampled_from(PIECES) | st.text(max_size=8), max_size=25).map("".join))
def test_a_thread_fits_and_loses_nothing(text):
    posts = split_thread(text, premium=False)
    assert all(post.strip() and weighted_length(post) <= 280 for post in posts)
    assert "".join("".join(posts).split()) == "".join(text.split())


@pytest.mark.parametrize(
    "sentences",
    [
        ["It lands Feb. 11 at 6 p.m. PT for $29.99.", "Dr. Mario returns!"],
        ["Super Smash Bros. Ultimate is out in the U.S.", "The rest must wait."],
        ['"It is done."', "George R. R. Martin agrees.", "It is on Series X.", "Fans cheer."],
        ["Harganya Rp249.000.", "Seru! 🎮", "Kamu ikut?", "iOS menyusul."],
    ],
)
def test_sentences(sentences):
    assert split_sentences(" ".join(sentences)) == sentences


def test_a_thread_does_not_end_on_the_credit_alone():
    hook, detail, credit = "a" * 169 + ".", "B" * 99 + ".", "Sumber: PixelWire"
    posts = split_thread(f"{hook}\n\n{detail}\n\n{credit}", premium=False)
    assert posts == [hook, f"{detail}\n\n{credit}"]


def test_a_thread_takes_as_few_posts_as_its_sentences_allow():
    paragraph = "Kalimat ini panjangnya empat puluh dua ya. " * 4
    posts = split_thread("\n\n".join([paragraph.strip()] * 3), premium=False)
    assert [post.count("Kalimat") for post in posts] == [6, 6]


def test_a_post_never_ends_on_the_number_of_a_lists_next_item():
    items = [f"{number}. {'Judul ' * 14}Game." for number in range(1, 7)]
    posts = split_thread("\n".join(items), premium=False)
    assert all(post.endswith("Game.") for post in posts)
