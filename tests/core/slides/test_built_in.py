"""Slides without a model, and which stories ask for them."""

from datetime import UTC, datetime
from pathlib import Path

import pytest

from connectors.sources.sample import sample_items
from connectors.sources.text import read_html
from core.builtin_writer.brief import write_brief
from core.contracts.images import CardSpec, Match
from core.contracts.items import Tier
from core.contracts.research import Article, ResearchRequest
from core.messages import WartaError
from core.slides.built_in import write_slides
from core.slides.matches import fixtures_in, results_in
from core.slides.quotations import quotations_in
from core.slides.shapes import shape_of
from core.slides.words import match_line, text_in, with_text

ARTICLES = Path(__file__).parents[3] / "bench" / "claims" / "articles"


def article(title, *paragraphs):
    text = "\n\n".join(paragraphs)
    return Article(title=title, url="https://a.example/", outlet="A", tier=Tier.PRESS, text=text)


def saved(path):
    title, _, text = path.read_text("utf-8").partition("\n")
    return article(title, text)


def slides_of(source, language="en"):
    brief = write_brief(ResearchRequest(title=source.title, articles=[source]), [source])
    return write_slides(
        brief, language, lambda spec: len(spec.body) <= 220 and len(spec.headline) <= 60
    )


def test_wartas_own_headings_are_in_the_outlets_language():
    final = article("Elang win the Nusa Cup final 3-1", "Elang beat Night Owls 3-1 in the final.")
    assert slides_of(final, "id").specs[0].headline == "Hasil"


def test_of_the_sample_news_only_the_list_the_patch_and_the_result_ask_for_slides():
    shapes = [shape_of(article(i.title, i.content)) for i in sample_items(datetime.now(UTC))]
    assert list(filter(None, shapes)) == ["list", "patch", "result"]


@pytest.mark.parametrize("path", sorted(ARTICLES.glob("*.txt")), ids=lambda path: path.stem)
def test_every_word_on_a_slide_is_the_sources_and_no_slide_comes_twice(path):
    source = saved(path)
    specs = slides_of(source).specs
    text = " ".join(source.text.split())
    assert 1 <= len(specs) <= 8 and len({spec.model_dump_json() for spec in specs}) == len(specs)
    for spec in specs:
        assert spec.kind == "quotation" or spec.body.removeprefix("A: “").rstrip(".”") in text
        assert all(m.home in text and m.away in text and m.result in text for m in spec.matches)


def test_a_long_patch_shows_each_section_keeps_a_heros_changes_together_and_says_it_is_partial():
    general = [f"- Tower {n} armour increased from 10 to {20 + n}" for n in range(60)]
    many = [f"- Abel: Skill {n} damage reduced from 90 to 80" for n in range(7)]
    few = ["- Bora: Health reduced from 500 to 450", "- Bora: Armour 5 -> 9"]
    words = slides_of(
        article(
            "Rimba patch 2.0",
            *("[ General ]", *general, "[ Heroes ]", *many, *few),
            *("[ Map ]", "Other details:", "- The bridge is now wider", "- The river is gone"),
        )
    )
    by_heading = {spec.headline: spec.items for spec in words.specs}
    assert list(by_heading) == ["General", "Heroes", "Map"] and len(words.specs) == 8
    assert by_heading["Heroes"] == [line[2:] for line in few]
    assert words.partial


def test_a_patchs_sub_items_stay_under_their_item_and_its_last_lines_are_not_lost():
    markup = (
        "<ul><li>Fixed the ferry's horn</li>"
        "<li>Updated the Harbour map<ul><li><p>Fixed two spawn points</p></li><li>More light</li>"
        "</ul></li><li>Added a new hat</li><li>Many small bugs fixed</li></ul>"
    )
    words = slides_of(article("Rimba update", read_html(markup, "").text))
    assert {spec.headline: spec.items for spec in words.specs} == {
        "Changes": ["Fixed the ferry's horn", "Added a new hat", "Many small bugs fixed"],
        "Updated the Harbour map": ["Fixed two spawn points", "More light"],
    }
    assert not words.partial


def test_long_lines_get_more_slides_and_none_is_dropped():
    lines = [f"Tower {n} now{' fires faster and' * 10} costs {n}0 gold" for n in range(1, 4)]
    words = slides_of(article("Rimba patch 2.0", *(f"- {line}" for line in lines)))
    assert [spec.items for spec in words.specs] == [[line] for line in lines]


def test_deals_are_listed_unless_their_price_needs_a_coupon():
    offers = ["Rimba Tactics for $9.99", "Frostline, now $15", "Ashen Tide for Rp99.000"]
    told = [line for offer in offers for line in (offer, "The price has never been this low.")]
    (spec,) = slides_of(article("Daily Deals", *told, "A pad for $20", "Use code PAD.")).specs
    assert spec.items == offers


def test_a_list_inside_a_story_and_a_studios_own_voice_get_slides_of_their_kind():
    said = "We are proud to bring the fencer Bora to Rimba Tactics on PC this week."
    figures = ["61,000 votes were cast", "Bora won by 11%", "One player voted 813 times"]
    source = article("A new hero arrives", said, "Voting:", *figures)
    specs = slides_of(source.model_copy(update={"tier": Tier.OFFICIAL})).specs
    assert (specs[0].kind, specs[0].speaker, specs[0].body) == ("quotation", "A", said)
    assert (specs[-1].headline, specs[-1].items) == ("Voting", figures)


def test_a_sentence_is_left_out_with_the_one_that_it_leans_on():
    long = f"Director Ana Sari spoke about Ashen Tide{' and its many islands' * 11} on PC."
    told = "Studio Kabut will release Ashen Tide on Xbox during March 2027 for $29.99."
    source = article("Ashen Tide news", told, f"{long} She said that Ashen Tide has 200 quests.")
    assert [spec.body for spec in slides_of(source).specs] == [told]


@pytest.mark.parametrize(
    ("sentence", "matches"),
    [
        ("On Sunday, Team Liquid swept Fnatic 3-0 in Paris.", ["Team Liquid 3-0 Fnatic"]),
        ("ONIC berhasil mengalahkan RRQ Hoshi dengan skor 4-1.", ["ONIC 4-1 RRQ Hoshi"]),
        ("G2 Esports 2-3 T1", ["G2 Esports 2-3 T1"]),
        ("Fnatic face G2 Esports on March 3.", ["Fnatic vs G2 Esports, March 3"]),
        ("Fnatic were beaten by Team Liquid 3-0.", []),
        ("Fnatic lost to the side that beat Team Liquid 3-0.", []),
        ("The coach of Fnatic beat Team Liquid 3-0.", []),
        ("Last year, Fnatic beat Team Liquid 3-0.", []),
        ("If Fnatic beat Team Liquid 3-0, they qualify.", []),
        ("Reportedly, Fnatic beat Team Liquid 3-0 in practice.", []),
        ("They beat Team Liquid 3-0.", []),
    ],
)
def test_a_match_is_read_only_where_the_sentence_leaves_no_doubt(sentence, matches):
    assert [match_line(each) for each in results_in(sentence) + fixtures_in(sentence)] == matches


def test_a_quotation_keeps_what_its_speaker_goes_on_to_say():
    said = '"We have thought hard about a sequel," said director Ana Sari. "It will not happen."'
    (quotation,) = quotations_in(said)
    assert quotation.words == "We have thought hard about a sequel. It will not happen."
    assert quotation.speaker == "Director Ana Sari"
    assert not list(quotations_in('"We have thought hard about a sequel," she said.'))


def test_matches_are_typed_as_they_are_read_out():
    blank = CardSpec(kind="score", headline="", category="", status="official")
    typed = "Team 7 3-1 G2\nRRQ vs ONIC, 12 Februari 19:00\nA vs B"
    spec = with_text(blank, "matches", typed)
    assert spec.matches[0] == Match(home="Team 7", away="G2", result="3-1")
    assert text_in(spec, "matches") == typed
    with pytest.raises(WartaError, match="is not a match"):
        with_text(blank, "matches", "RRQ won")
