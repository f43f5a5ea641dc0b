"""What a brief makes of figures, long articles, old news and a game's own posts."""

from datetime import date

import pytest

from agents import research
from agents.shared.article_text import MAX_CHARACTERS
from core.contracts.base import Platform
from core.contracts.research import ResearchRequest
from tests.support.articles import (
    ANNOUNCEMENT,
    DATE,
    PREFERENCES,
    PRICE,
    article,
    brief_of,
    caption_of,
    checker,
    refusing_site,
)

FILLER = "The studio fixed a small fault in the harbour of the first island.\n"


def claimed(quote, **fields):
    return {"quote": quote, "text": quote, "status": "official", **fields}


def errors(source, caption):
    check = checker(brief_of(article("Ashen Tide news", source)), Platform.X)
    return [each.code for each in check(f"{caption}\nSumber: PixelWire").errors]


@pytest.mark.parametrize(
    ("words", "points"),
    [
        ("heals in a 60m radius", {}),
        ("runs well on the Intel 245K and the 14900K", {}),
        ("runs well on a Radeon 780M", {}),
        ("drains armour over 12 minutes", {}),
        ("took 1,200 hours and two years", {}),
        ("is for Warhammer 40K players", {}),
        ("was 25% slower in August", {}),
        ("is safe from fall damage and unaffected by fall-off", {}),
        ("has 5m players", {"5m players": "5 juta"}),
        ("cost $60m to make", {"$60m": "US$60 juta"}),
        ("drew over 120,000 people", {"120,000 people": "lebih dari 120.000"}),
    ],
)
def test_only_a_sure_and_telling_value_becomes_a_data_point(words, points):
    sentence = f"Studio Kabut says that the new Ashen Tide {words}."
    brief = brief_of(article("Ashen Tide news", sentence))
    assert [each.quote for each in brief.key_findings] == [sentence]
    assert {each.claim: each.value for each in brief.data_points} == points


@pytest.mark.parametrize(
    ("source", "true", "false"),
    [
        ("heals in a 60m radius", "punya radius 60 meter", "punya radius 60 juta"),
        ("runs on the Intel 245K", "jalan di Intel 245K", "jalan di 245 ribu prosesor"),
        ("has sold 5m so far", "terjual 5 juta", "terjual 5 ribu"),
        ("drew 125K viewers", "ditonton 125 ribu orang", "ditonton 125 juta orang"),
    ],
)
def test_a_letter_is_a_thousand_or_a_million_only_where_it_counts(source, true, false):
    assert not errors(f"Ashen Tide {source}.", f"Ashen Tide {true}.")
    assert errors(f"Ashen Tide {source}.", f"Ashen Tide {false}.") == ["unsupported_number"]


def test_a_named_value_keeps_its_unit_and_is_not_called_converted(claude, writer):
    patch = "The aura of Ashen Tide reaches 60m and fades over 12 minutes."
    sale = "Ashen Tide drops from $70 to $50 and its soundtrack costs $5."
    named = [(patch, "60"), (patch, "over 12 minutes"), (sale, "from $70 to $50"), (sale, "$5")]
    points = [claimed(quote, claim="nilai", value=value) for quote, value in named]
    claude.script("research", {"key_findings": [claimed(patch)], "data_points": points})
    brief = brief_of(article("Ashen Tide news", f"{patch} {sale}"), writer=writer)
    caption_of(brief, Platform.X, writer)
    given = claude.calls()[1].json("brief")["data_points"]
    assert {each["value"]: each["converted"] for each in given} == {
        "60m": False,
        "over 12 minutes": False,
        "from $70 to $50": False,
        "US$5": True,
    }


@pytest.mark.parametrize("title", ["Game Pass Adds 8 Games", "Game Pass loses its Top 8 Titles"])
def test_a_headlines_count_may_be_spelt_out(claude, writer, title):
    true, false = (f"{count} game ada di Game Pass." for count in ("Delapan", "Enam"))
    claude.script("research", {"key_findings": [claimed(title, text=true)]})
    brief = brief_of(article(title, "Game Pass has 2 tiers, and both change."), writer=writer)
    assert [each.text for each in brief.key_findings] == [true]
    check = checker(brief, Platform.X)
    assert not check(f"{true}\nSumber: PixelWire").errors
    assert [each.code for each in check(f"{false}\nSumber: PixelWire").errors] == [
        "unsupported_number"
    ]


def test_a_long_article_is_read_to_its_end_beside_short_ones(claude, writer):
    long = article("Ashen Tide patch notes", f"{DATE}\n{FILLER * 400}{PRICE}", "Joypad")
    claude.script("research", {"key_findings": [claimed(PRICE)]})
    brief = brief_of(long, ANNOUNCEMENT, writer=writer)
    assert claude.calls()[0].text("article 1").endswith(PRICE)
    assert brief.sources[0].text == long.text
    assert "Incomplete" not in claude.calls()[0].user and not brief.notes


def test_past_the_limit_the_model_and_the_editor_are_told(claude, writer):
    book = article("Ashen Tide patch notes", f"{DATE}\n{FILLER * 700}", "Joypad")
    brief = brief_of(book, ANNOUNCEMENT, writer=writer)
    assert "Incomplete" in claude.calls()[0].text("article 1")
    assert claude.calls()[0].text("article 2").endswith(ANNOUNCEMENT.text)
    [note] = map(str, brief.notes)
    assert "Joypad" in note and str(MAX_CHARACTERS) in note


@pytest.mark.parametrize(("today", "old"), [(date(2026, 12, 21), False), (date(2028, 1, 5), True)])
def test_the_model_knows_the_day_and_the_editor_hears_of_old_news(claude, writer, today, old):
    request = ResearchRequest.of("A story", [ANNOUNCEMENT], PREFERENCES, today=today)
    brief = research.run(request, refusing_site, writer, [].append)
    assert today.isoformat() in claude.calls()[0].user
    assert any("days old" in str(note) for note in brief.notes) == old


def test_the_models_are_told_that_a_games_page_is_no_speaker(claude, writer):
    post = article("Minor Update", DATE, "Lantern Keep").model_copy(update={"game": "Lantern Keep"})
    caption_of(brief_of(post, writer=writer), Platform.X, writer)
    researcher, caption = claude.calls()
    assert "game's own news page" in researcher.text("article 1")
    assert caption.json("brief")["game"] == "Lantern Keep"


def test_a_finding_that_words_a_name_its_own_way_is_kept(claude, writer):
    quote = "Ashen Tide will launch first in the Netherlands and New Zealand."
    found = claimed(quote, text="Ashen Tide rilis lebih dulu di Negeri Kincir Angin dan Aotearoa.")
    claude.script("research", {"key_findings": [found]})
    assert brief_of(article("Ashen Tide news", quote), writer=writer).key_findings[0].quote == quote


def test_one_mentions_estimate_is_not_put_on_another(claude, writer):
    text = "Ashen Tide costs $30 on Steam. Its soundtrack sells for around $30 on vinyl."
    brief_of(article("Ashen Tide news", text), writer=writer)
    assert claude.calls()[0].json("conversions") == {"$30": "US$30"}
