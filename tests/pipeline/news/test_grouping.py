"""Pairs that must, and must not, become one story, with nothing else in the store to go by."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.contracts.items import Tier
from core.contracts.stories import Kind
from core.stories.aliases import spell_out
from core.stories.grouping import group
from core.stories.news_item import NewsItem
from core.stories.pairs import Pair
from pipeline.desk import stories
from pipeline.news.embedding_model import load_meaning
from pipeline.news.screen_file import screen_items
from tests.support.news import ASHEN, MODEL, REWRITE, card, item, material, screen

ONE_STORY = [
    ("GTA 6 delayed to November", "Grand Theft Auto VI pushed back to November"),
    ("FF7 Rebirth sells 5 million copies", "Final Fantasy VII Rebirth sales pass 5m"),
    ("CoD: MW4 beta starts August 21", "Call of Duty: Modern Warfare 4 beta begins on August 21"),
    ("Frostline patch 1.2 adds New Game Plus", "New Game Plus comes to Frostline in update 1.2"),
    ("Nimbus Works lays off 120 staff", "120 jobs cut in layoffs at Nimbus Works"),
    ("Pokémon Ranger remake announced for Switch 2", "Switch 2 is getting a Pokemon Ranger remake"),
]
TWO_STORIES = [
    ("Genshin Impact 6.1 launches", "Genshin Impact 6.2 launches"),
    ("Neon Ojek Season 2 starts today", "Neon Ojek Season 3 starts today"),
    ("Starwake 2 announced for PC", "Starwake III announced for PC"),
    ("Frostline v1.2.1 patch notes", "Frostline v1.2.2 patch notes"),
    ("Frostline review", "Frostline patch fixes lost saves"),
    ("Review: Frostline is a cold delight", "Frostline is getting a patch"),
    ("Studio X is closing", "Studio X denies closure"),
    ("Dustcaller sells 2 million copies", "Dustcaller movie announced by Netflix"),
    ("Hollow Lantern director leaves the studio", "Hollow Lantern gets a photo mode in new patch"),
    ("Dustcaller delayed to November", "Frostline delayed to November"),
    ("Ashen Tide announced for PS5 and Xbox", "Paper Kites announced for PS5 and Xbox"),
]


def count_stories(room, titles, model):
    return len(screen_items([item(room, title) for title in titles], load_meaning(model)))


@pytest.mark.parametrize("model", ["none", MODEL])
def test_two_headlines_alone(room, model):
    assert [titles for titles in ONE_STORY if count_stories(room, titles, model) != 1] == []
    assert [titles for titles in TWO_STORIES if count_stories(room, titles, model) != 2] == []


def test_a_review_and_the_news_of_its_patch_stay_apart(either_room):
    room, game = either_room, "Frostline, the mountain survival game from Nimbus Works,"
    review = item(room, "Frostline review: a cold climb", f"{game} is let down by lost saves.")
    patch = item(room, "Frostline patch fixes lost saves", f"{game} has a fix for lost saves.")
    assert len(set(screen(room, review, patch))) == 2


def test_new_reports_join_a_story_and_its_id_stays(either_room):
    (first,) = screen(either_room, item(either_room, *ASHEN[0]))
    later = [item(either_room, *each) for each in ASHEN[1:]]
    assert screen(either_room, *later) == [first, first]
    assert len(card(either_room, first).profile.outlets) == 3


@pytest.mark.parametrize(("chances", "joins"), [((0.5, 0.3), True), ((0.6, 0.05), False)])
def test_a_report_joins_a_story_on_its_average_chance(room, chances, joins):
    told = [NewsItem(number, item(room, "Told"), room.now(), story=7) for number in range(2)]
    new = NewsItem(2, item(room, "New"), room.now())
    pairs = [Pair(report, new, chance) for report, chance in zip(told, chances, strict=True)]
    assert (group([*told, new], pairs)[new] == 7) is joins


def test_a_report_a_week_later_starts_a_story(room, clock):
    first = screen(room, item(room, *ASHEN[0]))
    clock.advance(days=7)
    assert screen(room, item(room, *ASHEN[1])) != first


def test_daily_puzzle_answers_stay_apart_at_the_bottom(either_room):
    room, text = either_room, "Stuck on today's Wordle? Here is a hint, and the answer."
    ids = screen(
        room,
        item(room, "Wordle today: hint and answer #872", text, hours_old=24, outlet="Daily"),
        item(room, "Wordle today: hint and answer #873", text, outlet="Daily"),
        item(room, "NYT Connections answers for March 3", "All four groups."),
        item(room, "Deal: Moonlit Orchard is 60% off", "Save big.", hours_old=70),
    )
    assert len(set(ids)) == 4
    listed = stories.board(room, stories.StoryFilter.FILTERED).cards
    assert [each.id for each in listed] == [ids[3], *sorted(ids[:3])]


@pytest.mark.parametrize("cited", ["the report", "its source", None])
def test_an_indonesian_rewrite_joins_the_report_when_they_share_a_link(room, cited):
    source = "https://kabut.example/news/date"
    english = item(room, *ASHEN[0], links=[source])
    links = {"the report": [english.url + "?utm_source=kabar"], "its source": [source], None: []}
    story, other = screen(room, english, item(room, *REWRITE, links=links[cited]))
    assert (story == other) is bool(cited)
    assert card(room, story).listed_under is stories.StoryFilter.OPEN


def test_a_shared_shop_link_does_not_join_different_news(either_room):
    room, shop = either_room, ["https://store.example/app/12"]
    a = item(room, "Dustcaller sells 2 million copies", "It took a month.", links=shop)
    b = item(
        room, "Dustcaller composer wins an award", "The prize was given in London.", links=shop
    )
    assert len(set(screen(room, a, b))) == 2


def test_a_bare_link_post_joins_its_target_but_is_no_second_outlet(room):
    article = item(room, *ASHEN[0])
    post = item(room, "It's happening!", links=[article.url], tier=Tier.COMMUNITY, engagement=900)
    story, other = screen(room, article, post)
    assert story == other
    assert card(room, story).profile.outlets == [article.outlet]
    assert card(room, story).profile.engagement == 900


def test_a_doubled_steam_announcement_is_one_story_with_the_full_text(either_room):
    room, full = either_room, "We have rebuilt the harbour map and fixed forty bugs. " * 8
    same = {"outlet": "Frostline", "tier": Tier.OFFICIAL}
    stub = item(room, "The Harbour Update", "Read the notes.", **same)
    story, other = screen(room, item(room, "The Harbour Update", full, **same), stub)
    assert story == other
    assert material(room, story).articles[0].text == full


def test_patches_under_one_standing_headline_stay_apart(room):
    same = {"outlet": "Frostline", "tier": Tier.OFFICIAL}
    first = item(room, "Frostline Update Released", "Fixed a crash on ice.", hours_old=50, **same)
    second = item(room, "Frostline Update Released", "Added new hats for winter.", **same)
    assert len(set(screen(room, first, second))) == 2


def test_sample_news_never_joins_real_news(room):
    assert len(set(screen(room, item(room, *ASHEN[0]), item(room, *ASHEN[0], sample=True)))) == 2


@pytest.mark.parametrize("model", ["none", MODEL])
def test_kinds(room, model):
    expected = {
        "Studio X is closing": Kind.NEWS,
        "Genshin Impact 6.1 launches": Kind.NEWS,
        "Penjaga Candi resmi rilis di PC dan PS5 pada bulan Mei": Kind.NEWS,
        "Hakim MK dan KH Salim bertemu di Jakarta pada hari ini": Kind.OFFTOPIC,
        "Rumour: Starwake 2 leak points to co-op": Kind.RUMOUR,
        "Frostline review: a cold climb": Kind.REVIEW,
        "How to find all shrine keys in Hollow Lantern": Kind.GUIDE,
        "This gaming mouse is 40% off at Amazon": Kind.DEAL,
        "Netflix thriller movie casts its lead actor": Kind.OFFTOPIC,
    }
    meaning = load_meaning(model)
    assert {t: screen_items([item(room, t)], meaning)[0].kind for t in expected} == expected


def test_short_names_are_spelt_out_but_ordinary_words_are_not():
    assert (
        spell_out("FFXIV, BG3 and WoW") == "Final Fantasy 14, Baldur's Gate 3 and World of Warcraft"
    )
    assert spell_out("wow, I like cod on Series X") == "wow, I like cod on Series X"


def test_any_text_is_listed_once_with_a_score_in_range(room):
    texts = st.text(max_size=60) | st.sampled_from([title for title, _ in ASHEN])

    @given(st.lists(st.tuples(texts, texts), max_size=6))
    def check(rows):
        raws = [item(room, *row) for row in rows]
        listed = screen_items(raws, None)
        assert sorted(url for each in listed for url in each.urls) == sorted(r.url for r in raws)
        assert all(0 <= each.quality_score <= 1 for each in listed)

    check()
