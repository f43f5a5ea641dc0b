"""What editors decide, and how stories are ranked for them."""

from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import pytest

from connectors.sources.sample import sample_items
from core.contracts.items import Tier
from core.contracts.stories import Choice, Profile
from core.messages import WartaError
from core.preferences import Preferences
from core.stories.rank import rank
from pipeline.desk import stories, story_edits, thumbnails
from pipeline.desk.stories import StoryFilter
from pipeline.news import screening
from pipeline.store import key_values
from tests.support.news import ASHEN, LEAK, card, draft, item, material, screen, store, stories_of
from tests.support.rooms import on_both_databases, wait_for

DELAY = "Dustcaller delayed by its developer"
LAYOFFS = "Nimbus Works announces layoffs at its game studio"


def listed(room, listed_under=StoryFilter.OPEN, search=""):
    return [each.id for each in stories.board(room, listed_under, search).cards]


def reasons(room, story):
    return list(map(str, card(room, story).reasons))


def prefer(room, **preferences):
    with room.db.write() as session:
        key_values.put(session, "preferences", preferences)


@pytest.mark.parametrize(
    ("better", "reason"),
    [
        ({"tier": Tier.OFFICIAL}, "Official source"),
        ({"engagement": 5000}, "5000 community responses"),
        ({"hours_old": 1}, "Under three hours old"),
    ],
)
def test_each_signal_lifts_a_story_and_says_so(room, better, reason):
    plain = item(room, "Frostline 1.1 patch announced", hours_old=9)
    lifted = item(room, "Frostline 1.2 patch announced", **{"hours_old": 9} | better)
    low, high = screen(room, plain, lifted)
    assert listed(room) == [high, low]
    assert reason in reasons(room, high)


def test_more_outlets_outrank_one(room):
    lone, story, *_ = screen(room, item(room, DELAY), *(item(room, *a, hours_old=6) for a in ASHEN))
    assert listed(room) == [story, lone]
    assert "3 independent outlets" in reasons(room, story)


def test_a_story_that_may_be_a_column_stands_below_older_plain_news():
    def ranked(newsiness, outlets, hours):
        profile = Profile(newsiness=newsiness, outlets=outlets)
        return rank(profile, "", timedelta(hours=hours), Preferences())

    doubtful, plain = ranked(0.65, ["A", "B"], 1), ranked(0.97, ["A"], 24)
    assert doubtful.score < plain.score
    assert (doubtful.filtered, str(doubtful.reasons[-1])) == (None, "May not be news")


def test_boosted_and_muted_topics_apply_at_once(room):
    delay, layoffs = screen(room, item(room, DELAY), item(room, LAYOFFS, hours_old=9))
    prefer(room, boosted_topics=["LAYOFFS"], muted_topics=["dust", "c++ (x"])
    assert listed(room) == [layoffs, delay]
    prefer(room, muted_topics=[" dustcaller "])
    assert listed(room, StoryFilter.FILTERED) == [delay]
    assert reasons(room, delay)[0] == "Muted topic: dustcaller"


@pytest.mark.parametrize("days_ahead", [None, 400])
def test_a_missing_or_future_date_counts_from_first_sight(room, clock, days_ahead):
    published = days_ahead and room.now() + timedelta(days=days_ahead)
    (odd,) = screen(room, item(room, DELAY, published=published))
    assert "Under three hours old" in reasons(room, odd)
    clock.advance(days=3)
    (fresh,) = screen(room, item(room, LAYOFFS))
    assert listed(room) == [fresh, odd]
    assert "Over two days old" in reasons(room, odd)


@pytest.mark.parametrize("mark", ["adult", "pinned"])
def test_adult_and_pinned_posts_are_filtered_and_can_be_recovered(room, mark):
    (story,) = screen(room, item(room, DELAY, **{mark: True}))
    assert (listed(room, StoryFilter.FILTERED), screening.top_stories(room, 5)) == ([story], [])
    story_edits.recover(room, story, "editor")
    assert listed(room) == screening.top_stories(room, 5) == [story]


@on_both_databases
def test_a_pasted_link_tops_the_list_even_when_a_feed_brought_it_first(room):
    old, unseen = (
        item(room, "Frostline review", hours_old=200),
        item(room, "How to fish", hours_old=200),
    )
    screen(room, old, *(item(room, *each) for each in ASHEN))
    ids = store(room, old, unseen)
    with room.db.write() as session:
        screening.mark_pasted(session, ids, room.now())
    screen(room)
    assert set(listed(room)[:2]) == set(stories_of(room, ids))


@on_both_databases
def test_pick_skip_and_draft(room):
    a, b, c = screen(room, item(room, DELAY), item(room, LAYOFFS), item(room, "Frostline review"))
    story_edits.choose(room, a, Choice.SKIPPED, "editor")
    story_edits.choose(room, c, Choice.PICKED, "editor")
    assert (listed(room, StoryFilter.SKIPPED), screening.top_stories(room, 5)) == ([a], [b])
    (draft_id,) = story_edits.draft_picked(room, "editor")
    assert card(room, c).draft.id == draft_id
    assert story_edits.draft_picked(room, "editor") == []


@on_both_databases
def test_a_split_and_a_merge_stick(room):
    raws = [item(room, *ASHEN[0]), item(room, *ASHEN[1]), item(room, DELAY), item(room, LAYOFFS)]
    ashen, _, delay, layoffs = screen(room, *raws)
    own = story_edits.split(room, ashen, stories.reports(room, ashen)[1].item_id, "editor")
    assert story_edits.merge(room, delay, layoffs, "editor") == layoffs
    (later,) = screen(room, item(room, *ASHEN[2]), again=True)
    assert later in (ashen, own)
    assert set(listed(room)) == {ashen, own, layoffs}
    assert len(material(room, layoffs).articles) == 2


def test_a_merge_keeps_the_draft_and_the_edits(room):
    a, b, c = screen(room, item(room, DELAY), item(room, LAYOFFS), item(room, *LEAK))
    draft(room, a)
    story_edits.edit(room, b, "summary", "Our own words.", card(room, b).summary_version, "editor")
    assert story_edits.merge(room, a, b, "editor") == a
    assert material(room, a).summary == "Our own words."
    draft(room, c)
    with pytest.raises(WartaError, match="Both stories have drafts"):
        story_edits.merge(room, a, c, "editor")
    with pytest.raises(WartaError, match="merged or removed"):
        story_edits.choose(room, b, Choice.PICKED, "editor")


def test_an_edit_outlives_new_reports_and_refuses_a_stale_save(room):
    (story,) = screen(room, item(room, *ASHEN[2]))
    version = card(room, story).title_version
    story_edits.edit(room, story, "title", "Ashen Tide punya tanggal rilis", version, "one")
    with pytest.raises(WartaError, match="changed while you typed"):
        story_edits.edit(room, story, "title", "Something else", version, "another")
    screen(room, item(room, *ASHEN[0], tier=Tier.OFFICIAL), again=True)
    assert material(room, story).title == "Ashen Tide punya tanggal rilis"
    assert material(room, story).summary == ASHEN[0][1]


@on_both_databases
def test_search_finds_words_on_any_shelf_and_ignores_signs(room):
    deal, delay = screen(room, item(room, "Moonlit Orchard is 60% off"), item(room, DELAY))
    assert listed(room, search="orchard  MOONLIT") == listed(room, search="60%") == [deal]
    assert listed(room, search="dustcaller\0") == [delay]
    assert listed(room, search="_ '; --") == []


@on_both_databases
def test_two_workers_at_once_make_each_story_once(make_room, tmp_path, database_url):
    # On Postgres, workers need not share a folder.
    rooms = [make_room(), make_room(**{"home": tmp_path / "other"} if database_url else {})]
    ids = store(rooms[0], *(item(rooms[0], *each) for each in [*ASHEN, LEAK]))
    with ThreadPoolExecutor() as pool:
        results = list(pool.map(lambda room: screening.screen_new(room, None, print), rooms))
    assert sorted(result.items for result in results) == [0, 4]
    assert set(listed(rooms[0])) == set(stories_of(rooms[0], ids))


def test_thumbnails_arrive_in_the_background_and_a_broken_one_is_left_out(room):
    art = next(url for raw in sample_items(room.now()) for url in raw.image_urls)
    wait_for(lambda: not thumbnails.are_coming(room, [art, "not an address", None]))
    assert thumbnails.ready(room, art).startswith("data:image/jpeg;base64,/9j/")
    assert thumbnails.ready(room, "not an address") is None
