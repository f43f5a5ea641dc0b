"""The built-in writer tells what a headline promises, in one language and in the room allowed."""

from functools import partial

import pytest

from agents.shared.card_words import built_in_words
from core.checks import CheckContext, check_headline
from core.contracts.base import Platform
from core.contracts.images import ImageRequest
from core.contracts.items import Tier
from core.platforms.x_text import split_thread
from core.preferences import Preferences
from tests.support.articles import (
    ANNOUNCEMENT,
    LEAK,
    PREFERENCES,
    article,
    brief_of,
    caption_of,
    checker,
)

on_both_platforms = pytest.mark.parametrize("platform", Platform)
GAMES = ["Ashen Tide", "Lantern Keep 2", "Dustcaller", "Paper Harbour"]
BLURB = "Studio Kabut will release this one on PC in May, and it costs $19.99 on Steam."
BACKGROUND = "\n".join(
    f"The Kabut Cup drew {n},000 fans to Jakarta for day {n} of the event, the organiser said."
    for n in range(2, 20)
)


def written(story, platform=Platform.X, preferences=PREFERENCES):
    brief = brief_of(story, preferences=preferences)
    text = caption_of(brief, platform, preferences=preferences).text
    assert not checker(brief, platform, preferences)(text).errors, text
    return text


@on_both_platforms
@pytest.mark.parametrize(
    "body",
    [
        "\n".join(f"{n}. {game}\n{BLURB}" for n, game in enumerate(GAMES, 1)),
        "\n".join(f"{game}\n{BLURB}" for game in GAMES),
        "\n".join(f"- {game}" for game in GAMES),
        "\n".join(["They are:", *GAMES, BLURB]),
        f"{BACKGROUND}\nThe four are {', '.join(GAMES[:3])} and {GAMES[3]}.",
    ],
    ids=["numbered", "headings", "bullets", "introduced", "late sentence"],
)
def test_a_list_story_names_what_is_on_the_list(platform, body):
    story = article("Four games to play in May", f"May is a busy month for players on PC.\n{body}")
    text = written(story, platform)
    assert all(game in text for game in GAMES), text
    statements = checker(brief_of(story), platform)(text).statements
    assert {each.verdict for each in statements} <= {"supported", "no_claim"}, statements


def test_one_of_two_lists_keeps_the_words_that_say_which_it_is():
    coming, leaving = ("\n".join(f"- {game}{part}" for game in GAMES) for part in ("", " Classic"))
    body = f"Coming on May 3:\n{coming}\nLeaving on May 15:\n{leaving}"
    text = written(article("The games that come and go on Game Pass", body))
    assert "Coming on May 3:\n• Ashen Tide\n" in text and "Classic" not in text


def test_a_list_that_is_cut_short_says_so():
    body = "\n".join(f"{n}. Ashen Tide: The Very Long Voyage, Chapter {n}" for n in range(1, 21))
    text = written(article("20 games to play in May", body), Platform.INSTAGRAM)
    assert "Chapter 1\n" in text and "And more." in text


def test_the_headings_of_a_news_story_are_no_list():
    body = "\n".join(f"{heading}\n{BLURB}" for heading in ("Price", "Platforms", "What comes next"))
    assert "•" not in written(article("Kabut Games dates Ashen Tide", body))


@on_both_platforms
@pytest.mark.parametrize("one_post", [False, True])
def test_a_result_has_its_score(platform, one_post):
    dates = "Team Elang won the Kabut Cup, which ran on May 3-5."
    score = "Team Elang beat Team Badai 4-1 in the final."
    story = article("Team Elang wins the Kabut Cup", f"{dates}\n{BACKGROUND}\n{score}")
    assert score in written(story, platform, Preferences(x_one_post=one_post))


def test_a_patch_names_its_game_in_the_caption_and_on_the_card():
    notes = (
        "- Base HP reduced by 10 for all heroes\n- The Minor Update adds 2 maps to Ranked\n- End"
    )
    post = article("Minor Update - 06-04-2026", notes, "Lantern Keep", Tier.OFFICIAL)
    post = post.model_copy(update={"game": "Lantern Keep"})
    caption = written(post, Platform.INSTAGRAM)
    assert caption.startswith("Lantern Keep: Minor Update") and "#LanternKeep" in caption
    assert checker(brief_of(post), Platform.INSTAGRAM)(caption).statements[0].verdict == "supported"

    request = ImageRequest(news_ref_title=post.title, caption=caption, status="official")
    check = partial(check_headline, context=CheckContext.of_brief(brief_of(post), PREFERENCES))
    assert "Lantern Keep" in built_in_words(request, "id", check)[0].headline


@pytest.mark.parametrize(
    ("outlet", "sentence", "local"),
    [
        ("id", "Ashen Tide will launch on May 3 at 6pm PT.", "Local time: May 4 at 08.00 WIB."),
        ("id", "Ashen Tide will launch on Friday at 9pm ET.", "Local time: Saturday at 09.00 WIB."),
        (
            "en",
            "Ashen Tide akan rilis pada 3 Mei 2027 pukul 20.00 JST.",
            "Waktu lokal: 3 Mei 2027 pukul 18:00 WIB.",
        ),
    ],
)
def test_a_local_time_is_in_the_language_of_its_post(outlet, sentence, local):
    story = article("Ashen Tide", sentence)
    assert local in written(story, preferences=Preferences(language=outlet))


@pytest.mark.parametrize("story", [ANNOUNCEMENT, LEAK], ids=["news", "leak"])
@pytest.mark.parametrize("link", [None, "https://pixelwire.example/story"])
def test_one_post_only_holds_with_the_credit_and_the_link(story, link):
    text = written(story, preferences=Preferences(x_one_post=True, x_source_link=bool(link)))
    assert len(split_thread(text, premium=False, link=link)) == 1
