"""The writer that needs no model."""

import json
import re
from functools import partial

import pytest

from agents import image
from core.builtin_writer.hashtags import hashtags
from core.builtin_writer.prose import whole_headline
from core.card import Brand
from core.checks import CheckContext, check_headline
from core.contracts.base import Platform
from core.contracts.images import Art, ImageRequest
from core.contracts.items import Tier
from core.preferences import Preferences
from core.text.sentences import split_sentences
from tests.support.articles import (
    ANNOUNCEMENT,
    DATE,
    DENIAL,
    LEAK,
    PREFERENCES,
    PRICE,
    article,
    brief_of,
    caption_of,
    checker,
)
from tests.support.shared import shared

on_both_platforms = pytest.mark.parametrize("platform", Platform)


def written(story, platform=Platform.X, **wishes):
    return caption_of(brief_of(story), platform, **wishes).text


def test_every_real_news_story_gets_captions_that_pass_in_whole_sentences():
    items = map(json.loads, shared("stories.jsonl").read_text("utf-8").splitlines())
    news = [item for item in items if item["kind"] in ("news", "rumour")]
    stories = {}
    for item in news:
        source = article(item["title"], item["summary"], item["outlet"], resolved=False)
        stories.setdefault(item["story"], []).append(source.model_copy(update={"url": item["url"]}))
    assert len(news) > 150

    for sources in stories.values():
        brief = brief_of(*sources)
        source_text = " ".join(" ".join(f"{each.title} {each.text}".split()) for each in sources)
        for platform in Platform:
            text = caption_of(brief, platform).text
            assert not checker(brief, platform)(text).errors, text
            body = text.partition("\n\nSource: ")[0]
            assert not re.search(r"(?:…|\.\.\.)(?!\s?\w)|Read (more|the full)|appeared first", body)
            body = re.sub(r"^(RUMOR|REPORT|DENIED): | Local time: .*? WIB[^.]*\.", "", body)
            body = re.sub(rf"^{re.escape(brief.sources[0].outlet)}: “(.*)”", r"\1", body)
            for sentence in split_sentences(body):
                assert sentence.rstrip("\"'”’)")[-1] in ".!?", text
                assert sentence.rstrip(".") in source_text or "not been officially" in sentence


def test_a_caption_has_a_hook_details_local_time_credit_and_hashtags_and_says_who_made_it():
    caption = caption_of(brief_of(ANNOUNCEMENT), Platform.INSTAGRAM)
    assert caption.text.startswith(f"{DATE} Local time: February 12, 2027 at 09.00 WIB.\n\n")
    assert caption.text.endswith(
        "Source: PixelWire\n#AshenTide #PS5 #NintendoSwitch2 #PCGaming #GamingNews"
    )
    assert "built-in writer" in str(caption.notes[0])


@pytest.mark.parametrize(
    ("headline", "lede", "kept"),
    [
        ("Ashen Tide Delayed To May", "Studio Kabut has delayed Ashen Tide to May 3.", "lede"),
        ("Kabut Says Ashen Tide Sold Well", "The studio says its game has sold well.", "headline"),
        ("Ashen Tide Gets A Photo Mode", "Ashen Tide is a sailing game from Kabut.", "both"),
        ("Rina Sari Joins Ashen Tide", "Rina Sari is rumoured to join Ashen Tide in May.", "both"),
        ("Ashen Tide Won't Run On PS4", "Kabut has shown Ashen Tide running on PS4 Pro.", "both"),
        ("Is Ashen Tide Coming To PS5?", "Kabut will bring Ashen Tide to PS5 in May.", "lede"),
    ],
)
def test_the_news_is_told_once_and_never_lost(headline, lede, kept):
    text = written(article(headline, lede))
    assert (headline in text, lede in text) == (kept != "lede", kept != "headline")


def test_a_hedge_in_passing_makes_no_report():
    text = "Ashen Tide has a new patch on PS5, and it seems that fans are pleased."
    assert "REPORT" not in written(article("Ashen Tide is patched", text))


def test_a_rumour_is_called_unconfirmed_once():
    story = article(LEAK.title, f"{LEAK.text} Studio Kabut has not confirmed Lantern Keep 2.")
    assert written(story).count("confirmed") == 1


def test_x_tells_more_than_instagram():
    assert len(written(ANNOUNCEMENT, Platform.X)) > len(written(ANNOUNCEMENT, Platform.INSTAGRAM))


@on_both_platforms
def test_status_leads(platform):
    assert written(LEAK, platform).startswith("RUMOR: A leaker claims")
    assert "not been officially confirmed" in written(LEAK, platform)
    assert written(DENIAL, platform, follow_up=True).startswith("UPDATE: Studio Kabut denies")


@on_both_platforms
def test_a_denial_at_the_end_of_a_post_survives_every_cut(platform):
    post = article(
        "Word is that Studio Kabut is closing",
        "Word is that Studio Kabut is closing. Many players have asked about Ashen Tide this week. "
        "Its Steam page went offline on Monday. We can tell you that it is not true.",
        "Studio Kabut",
    )
    first = written(post, platform)
    for text in (first, written(post, platform, previous=first, instruction="shorter")):
        assert text.startswith("DENIED: ")
        assert "Studio Kabut: “We can tell you that it is not true.”" in text


def test_a_studios_own_we_is_quoted_so_that_it_never_becomes_the_outlets():
    words = "We are launching Ashen Tide on Steam on March 3, 2027."
    post = article("Ashen Tide has a date", words, "Studio Kabut", Tier.OFFICIAL)
    assert f"Studio Kabut: “{words}”" in written(post)


def test_a_headline_in_the_first_person_is_quoted_too():
    story = article("[Leak] Ashen Tide 2 has leaked and I love it", "")
    assert written(story).startswith("RUMOR: PixelWire: “Ashen Tide 2 has leaked and I love it.”")


@on_both_platforms
def test_a_quoted_post_passes_the_checks_and_tags_nobody(platform):
    brief = brief_of(article("We are bringing #AshenTide to PS5 with @Kabut in May", "", "@rina"))
    text = caption_of(brief, platform).text
    assert text.startswith("rina: “We are bringing #AshenTide to PS5 with Kabut in May.”")
    assert "Source: rina" in text
    for caption in (text, text.replace("Kabut", "@Kabut")):
        assert not checker(brief, platform)(caption).errors


def test_a_relayed_report_credits_both():
    story = article(
        "Studio Kabut is reportedly for sale",
        "Studio Kabut is reportedly looking for a buyer, according to a report from Ledger Daily.",
    )
    assert written(story).startswith("REPORT: ")
    assert "Source: Ledger Daily via PixelWire" in written(story)


def test_an_indonesian_source_gets_indonesian_labels_and_loses_its_dateline():
    story = article(
        "Bocoran: Lantern Keep 2 Bakal Hadir di Android",
        "Jakarta (WARTA) - Menurut bocoran, Lantern Keep 2 akan rilis di Android pada 2028. "
        "Baca juga: Lima game terbaik bulan ini.",
    )
    assert written(story).split("\n\n") == [
        "RUMOR: Menurut bocoran, Lantern Keep 2 akan rilis di Android pada 2028.",
        "Kabar ini belum dikonfirmasi.",
        "Sumber: PixelWire\n#LanternKeep2",
    ]


@pytest.mark.parametrize(
    "junk",
    [
        "The post Ashen Tide gets a release date appeared first on PixelWire.",
        "Read more...",
        "Continue Reading at PixelWire",
        "The studio also said that Ashen Tide will get…",
        "The studio also said that Ashen Tide will get [...]",
        "The studio also said that Ashen Tide will get a Steam",
        'The studio said: "Ashen Tide is our biggest game on Steam so far.',
        "Image: Studio Kabut via PixelWire.",
        "Learn more about the islands of Ashen Tide and the ships that you can sail there.",
        '"Thank you to everyone for all of your energy," the team writes.',
        "Check out the new Ashen Tide trailer below.",
        "I think Ashen Tide is the best game that Studio Kabut has made.",
        "Will you be playing Ashen Tide on PS5 in 2027?",
        "Sign up to our newsletter for more Ashen Tide news in 2027.",
        "Spoilers ahead. The captain of Ashen Tide dies at the end of the second island.",
        "I love it. However, Ashen Tide will lack that mode on PS5.",
    ],
)
def test_boilerplate_and_cut_off_text_stay_out(junk):
    title = ANNOUNCEMENT.title
    assert written(article(title, f"{DATE} {junk}")) == written(article(title, DATE))


@pytest.mark.parametrize(
    ("title", "headline"),
    [
        (
            "Ashen Tide was nearly cancelled, its director says: 'We had two…",
            "Ashen Tide was nearly cancelled, its director says",
        ),
        ("Ashen Tide is a sailing game made by former…", ""),
        ("Ashen Tide will be free for everyone, but only if…", ""),
        ("Ashen Tide was cancelled just months after its…", ""),
        ("Ashen Tide | Launch Trailer", "Ashen Tide | Launch Trailer"),
        ("[Satire] Ashen Tide sets sail", "[Satire] Ashen Tide sets sail"),
        ("Ashen Tide sets sail…at last", "Ashen Tide sets sail…at last"),
        ("Video: Ashen Tide sets sail | PixelWire", "Ashen Tide sets sail"),
    ],
)
def test_a_headline_is_used_only_as_far_as_it_is_whole(title, headline):
    assert whole_headline(title) == headline


@on_both_platforms
def test_reruns_give_other_takes_down_to_the_hook_alone(platform):
    first = written(ANNOUNCEMENT, platform)
    again = written(ANNOUNCEMENT, platform, previous=first)
    shorter = written(ANNOUNCEMENT, platform, previous=first, instruction="Lebih singkat")
    assert again.split("\n")[0] != first.split("\n")[0]
    assert len(shorter) < 0.85 * len(first)
    assert len(written(ANNOUNCEMENT, platform, previous=shorter, instruction="longer")) > len(
        shorter
    )


def test_a_wish_that_cannot_be_met_is_explained():
    brief = brief_of(article("Ashen Tide is out now", ""))
    first = caption_of(brief, Platform.X).text
    again = caption_of(brief, Platform.X, previous=first, instruction="funnier")
    assert again.text == first
    assert "understands only" in str(again.notes[1]) and "no other caption" in str(again.notes[2])


def test_a_sentence_with_a_banned_phrase_is_left_out():
    assert PRICE in written(ANNOUNCEMENT)
    assert PRICE not in written(ANNOUNCEMENT, preferences=Preferences(banned_phrases=["wishlists"]))


@pytest.mark.parametrize(
    ("headline", "body", "tags"),
    [
        (
            "Lantern Keep 2 Gets A Big Patch",
            "A patch for Lantern Keep 2 is on PS5.",
            "#LanternKeep2 #PS5",
        ),
        ("A patch for Miller's Gate 3 arrives", "", "#MillersGate3"),
        ("Kabut Games delays Ashen Tide", "", "#AshenTide #KabutGames"),
        (
            "Another Sailor's Tale is out",
            "We sail Another Sailor's Tale.",
            "#AnotherSailorsTale",
        ),
        ("'It looks like Lantern Keep': Fans praise Ashen Tide", "", "#AshenTide"),
        ("A patch for Ashen Tide I-III Remastered", "", "#AshenTide"),
        ("A city of ASCII has new NPCs", "", ""),
        ("Ashen Tide Won’t Run At 60fps", "", ""),
        ("Every Player Wants This Huge Feature", "", ""),
        ("Ōkamé's Remake Arrives Next Friday", "", "#Okame"),
        ("Fans sail into Isle of the Drowned before Black Friday", "", "#IsleOfTheDrowned"),
    ],
)
def test_hashtags_are_names_that_the_story_is_about(headline, body, tags):
    assert " ".join(hashtags(headline, [body])) == tags


def test_the_card_takes_the_title_over_a_copied_lede_but_never_over_an_editors_words():
    story = article("Ashen Tide delayed to May", "Studio Kabut has delayed Ashen Tide to May 3.")
    context = CheckContext.of_brief(brief_of(story), PREFERENCES)

    def headline(caption):
        request = ImageRequest(
            news_ref_title=story.title, caption=caption, status="official", art=Art()
        )
        check = partial(check_headline, context=context)
        return image.run(request, Brand.of(PREFERENCES), None, check, None, None).spec.headline

    assert headline(written(story, Platform.INSTAGRAM)) == story.title
    assert headline("Ashen Tide mundur ke 3 Mei. Sabar, ya.") == "Ashen Tide mundur ke 3 Mei"
