"""Undoing, regrouping and changing sources, on a desk that is in use."""

import pytest

from core.contracts.drafts import DraftState
from core.contracts.items import Tier
from core.contracts.stories import Choice, Novelty
from core.messages import WartaError
from pipeline.desk import drafts, items, sample, source_edits, sources, stories, story_edits
from pipeline.desk.stories import StoryFilter
from pipeline.news import screening
from tests.standins.sites import BLOCK_PAGE, entry, rss
from tests.support.news import ASHEN, LEAK, REHASH, card, draft, item, material, screen, stories_of
from tests.support.rooms import on_both_databases
from tests.support.sources import fetch


@pytest.fixture
def desk(make_full_room):
    return make_full_room()


def feed(sites, path="/feed"):
    title, text = ASHEN[0]
    return sites.serve(path, rss(entry(title, "https://pixelwire.example/ashen", text)))


def test_undoing_a_skip_brings_back_the_pick_but_not_over_a_colleagues_choice(desk):
    a, b = (each.id for each in stories.board(desk, limit=2).cards)
    story_edits.choose(desk, a, Choice.PICKED, "one")
    skips = [story_edits.skip(desk, story, "one") for story in (a, b)]
    story_edits.choose(desk, b, Choice.PICKED, "another")
    for skip in skips:
        story_edits.undo_skip(desk, skip, "one")
    assert stories.board(desk).picked == [a, b]


def test_a_rehash_split_off_a_duplicate_is_a_duplicate_until_it_is_set_apart(desk):
    (ours,) = screen(desk, item(desk, *LEAK, hours_old=9))
    draft_id = draft(desk, ours)
    duplicate, same = screen(desk, item(desk, *REHASH), item(desk, *REHASH))
    assert duplicate == same
    rehash = stories.reports(desk, duplicate)[1].item_id
    own = story_edits.split(desk, duplicate, rehash, "editor")
    assert (card(desk, own).novelty, card(desk, own).earlier.id) == (Novelty.DUPLICATE, draft_id)
    story_edits.set_apart(desk, own, [rehash], "editor")
    assert (card(desk, own).novelty, card(desk, own).earlier) == (Novelty.NEW, None)


def test_a_merge_never_hides_an_open_story(desk):
    a, b, c, d = (each.id for each in stories.board(desk, limit=4).cards)
    for story in (b, d):
        story_edits.skip(desk, story, "editor")
    assert card(desk, story_edits.merge(desk, a, b, "editor")).listed_under is StoryFilter.OPEN
    assert card(desk, story_edits.merge(desk, d, c, "editor")).listed_under is StoryFilter.OPEN
    (lone,) = screen(desk, item(desk, *LEAK))
    filtered = max(
        stories.board(desk, StoryFilter.FILTERED, limit=99).cards,
        key=lambda c: len(c.profile.outlets),
    )
    assert (
        card(desk, story_edits.merge(desk, lone, filtered.id, "editor")).listed_under
        is StoryFilter.OPEN
    )


def test_stories_follow_a_sources_name_and_tier_with_no_fetch(desk, sites):
    source = sources.add(desk, feed(sites), "editor")
    [item_id] = fetch(desk).new_ids
    screen(desk)
    [story] = stories_of(desk, [item_id])
    items.save_title(desk, item_id, "Ashen Tide berlayar", 0, "editor")
    source_edits.change(desk, source.id, "editor", name="Kabut Newsroom", tier=Tier.OFFICIAL)
    items.restore(desk, item_id, "editor")
    assert card(desk, story).profile.outlets == ["Kabut Newsroom"]
    assert "Official source" in map(str, card(desk, story).reasons)
    assert material(desk, story).articles[0].tier is Tier.OFFICIAL
    assert [each.id for each in stories.board(desk, search="kabut newsroom").cards] == [story]


@on_both_databases
def test_a_source_moves_only_to_a_working_address_and_its_removal_can_be_undone(room, sites):
    source = sources.add(room, feed(sites), "editor", Tier.OFFICIAL)
    fetch(room)
    taken = sources.add(room, sites.serve("/other", rss()), "editor").address
    for address, cause in ((sites.serve("/wall", BLOCK_PAGE), "not a feed"), (taken, "already")):
        with pytest.raises(WartaError, match=cause):
            source_edits.move(room, source.id, address, "editor")
    source_edits.move(room, source.id, feed(sites, "/new") + "?api_key=hunter2hunter2", "editor")
    before = sources.listed(room)
    removed = source_edits.remove(room, source.id, "editor")
    assert len(sources.listed(room)) == 1 and "hunter2" not in repr((removed, before))
    source_edits.put_back(room, removed, "editor")
    assert sources.listed(room) == before
    with pytest.raises(WartaError, match="already"):
        source_edits.put_back(room, removed, "editor")
    assert fetch(room, source_ids=[source.id]).new_ids == [] and len(sites.hits("/new")) == 2
    assert len(items.latest(room, 5, source_id=source.id)) == 1


def test_the_sample_stands_behind_real_news_and_one_step_clears_it(desk):
    real = stories.board(desk, limit=999)
    fetch(desk, sample=True)
    screen(desk)
    mixed = stories.board(desk, limit=999)
    assert mixed.has_sample and not any(each.sample for each in mixed.cards[: real.matching])
    assert not any(card(desk, story).sample for story in screening.top_stories(desk, 1))
    practice = draft(desk, mixed.cards[-1].id, DraftState.READY)
    sample.clear(desk, "editor")
    after = stories.board(desk, limit=999)
    assert not after.has_sample and {c.id for c in after.cards} == {c.id for c in real.cards}
    assert drafts.view(desk, practice).state is DraftState.DISCARDED
    assert after.counts[StoryFilter.FILTERED] == real.counts[StoryFilter.FILTERED]
