"""New stories against what we have drafted and posted."""

import shutil
from datetime import timedelta

import pytest

from core.contracts.base import Status
from core.contracts.drafts import DraftState
from core.contracts.stories import Novelty
from core.stories.features import NEIGHBOURS
from core.stories.pairs import weigh
from pipeline.desk import stories, story_edits
from pipeline.news import placing, screening
from tests.support.line import made_up_story
from tests.support.news import (  # fmt: skip
    ASHEN,
    DENIAL,
    LEAK,
    MODEL,
    REHASH,
    card,
    draft,
    item,
    screen,
    store,
    stories_of,
)
from tests.support.rooms import on_both_databases

MAY_CONTRADICT = f"A report may contradict the story: “{DENIAL[0]}”"


def posted(room, clock, *texts, **fields):
    (story,) = screen(room, item(room, *texts, **fields))
    draft_id = draft(room, story)
    clock.advance(hours=5)
    return story, draft_id


def superseded(room, story, since):
    with room.db.read() as session:
        return screening.superseded(session, story, since)


def test_a_rehash_is_a_duplicate_and_a_denial_a_follow_up(either_room, clock):
    room = either_room
    ours, draft_id = posted(room, clock, *LEAK)
    before = room.now()
    rehash, denial = screen(room, item(room, *REHASH), item(room, *DENIAL))

    assert card(room, rehash).novelty is Novelty.DUPLICATE
    assert card(room, denial).novelty is Novelty.FOLLOW_UP
    assert card(room, denial).profile.status is Status.DENIED
    assert card(room, rehash).earlier.id == card(room, denial).earlier.id == draft_id
    assert [each.id for each in stories.board(room).cards] == [denial, rehash]
    assert rehash not in screening.top_stories(room, 9)
    assert str(superseded(room, ours, before)) == MAY_CONTRADICT
    assert superseded(room, ours, room.now()) is None


def test_a_denial_in_a_bare_headline_is_never_hidden(either_room, clock):
    _, draft_id = posted(either_room, clock, "Studio X is closing")
    (denial,) = screen(either_room, item(either_room, "Studio X denies closure"))
    assert card(either_room, denial).novelty is Novelty.FOLLOW_UP
    assert card(either_room, denial).listed_under is stories.StoryFilter.OPEN
    assert card(either_room, denial).earlier.id == draft_id


@on_both_databases
def test_later_rehashes_and_denials_join_the_first_ones(room, clock):
    posted(room, clock, *LEAK)
    first = screen(room, item(room, *REHASH), item(room, *DENIAL))
    second = screen(room, item(room, *LEAK), item(room, "Starwake 2 leak denied by Nimbus Works"))
    assert first == second


@pytest.mark.parametrize(
    ("first", "later", "change"),
    [
        (
            ASHEN[0],
            (
                "Ashen Tide moves to April 8",
                "Studio Kabut now plans to launch it on PC and PS5 then.",
            ),
            "change the story: “Ashen Tide moves to April 8”",
        ),
        (
            ASHEN[0],
            ("Ashen Tide will cost $39.99 at launch", "Studio Kabut's RPG is out February 11."),
            "change the story: “Ashen Tide will cost $39.99 at launch”",
        ),
        (
            LEAK,
            (
                "Nimbus Works confirms Starwake 2",
                "The sequel was announced with four-player co-op.",
            ),
            "confirm the story: “Nimbus Works confirms Starwake 2”",
        ),
    ],
)
def test_a_follow_up_shows_what_changed(either_room, clock, first, later, change):
    posted(either_room, clock, *first)
    clock.advance(days=10)
    (story,) = screen(either_room, item(either_room, *later))
    assert card(either_room, story).novelty is Novelty.FOLLOW_UP
    assert list(map(str, card(either_room, story).changes)) == [f"A report may {change}"]


def test_sharing_a_game_is_not_enough(either_room, clock):
    posted(either_room, clock, *ASHEN[0])
    other = ("Ashen Tide composer wins an award", "The soundtrack took the prize on March 2.")
    (story,) = screen(either_room, item(either_room, *other))
    assert card(either_room, story).novelty is Novelty.NEW


@pytest.mark.parametrize(("days", "novelty"), [(28, Novelty.DUPLICATE), (31, Novelty.NEW)])
def test_memory_lasts_thirty_days(room, clock, days, novelty):
    posted(room, clock, *ASHEN[0])
    clock.advance(days=days)
    (story,) = screen(room, item(room, *ASHEN[1]))
    assert card(room, story).novelty is novelty


@pytest.fixture(scope="module")
def months():
    """For each embedding model: the desk's folder, and the id of our draft on it."""
    return {}


@pytest.fixture(params=["none", MODEL], ids=["words", "meaning"])
def busy_month(request, months, make_room, clock, tmp_path):
    """Our story on the leak, then more drafts than are weighed, all too old to be context.
    It is made once, and copied."""
    model = request.param
    if model not in months:
        room = make_room(home=tmp_path / "first", embedding_model=model)
        _, draft_id = posted(room, clock, *LEAK, url="https://wire.example/starwake")
        told = map(made_up_story, range(120))
        others = [item(room, title, " ".join(text)) for title, text in told]
        for story in set(screen(room, *others)):
            draft(room, story)
        room.close()
        months[model] = room.home, draft_id
    home, draft_id = months[model]
    clock.offset = timedelta(days=10, hours=5)
    copy = shutil.copytree(home, tmp_path / "month")
    return make_room(home=copy, embedding_model=model), draft_id


@pytest.mark.parametrize(
    ("texts", "links", "novelty"),
    [
        (REHASH, [], Novelty.DUPLICATE),
        (DENIAL, [], Novelty.FOLLOW_UP),
        (["Well, look at this"], ["https://wire.example/starwake"], Novelty.DUPLICATE),
    ],
    ids=["rehash", "denial", "link"],
)
def test_ours_is_found_among_many_drafts_and_few_are_weighed(
    busy_month, monkeypatch, texts, links, novelty
):
    room, draft_id = busy_month
    sizes = []
    monkeypatch.setattr(placing, "weigh", lambda some: sizes.append(len(some)) or weigh(some))
    (story,) = screen(room, item(room, *texts, links=links))
    assert card(room, story).novelty is novelty
    assert card(room, story).earlier.id == draft_id
    assert sizes[0] <= 1 + NEIGHBOURS * placing.REPORTS_REMEMBERED


def test_a_recent_duplicate_leads_back_to_ours_when_the_quick_pass_misses(room, clock, monkeypatch):
    _, draft_id = posted(room, clock, *LEAK)
    clock.advance(days=10)
    screen(room, item(room, *REHASH))
    monkeypatch.setattr(placing, "recall", lambda new, drafted: set())
    (denial,) = screen(room, item(room, *DENIAL))
    assert card(room, denial).earlier.id == draft_id


def test_reports_join_a_draft_that_is_not_yet_out(room):
    (story,) = screen(room, item(room, *ASHEN[0]))
    draft(room, story, DraftState.READY)
    assert screen(room, item(room, *ASHEN[1])) == [story]


def test_a_changed_headline_and_url_join_the_posted_story(either_room, clock):
    ours, _ = posted(either_room, clock, *ASHEN[0], outlet="PixelWire")
    changed = item(
        either_room, "Set sail soon in Kabut's Ashen Tide", ASHEN[0][1], outlet="PixelWire"
    )
    assert screen(either_room, changed) == [ours]
    assert screening.top_stories(either_room, 9) == [ours]


@on_both_databases
def test_an_article_rewritten_into_a_denial_holds_our_post(room, clock):
    first = item(room, *LEAK)
    (ours,) = screen(room, first)
    draft(room, ours, DraftState.SCHEDULED)
    approved = room.now()
    assert screen(room, first.model_copy(update={"title": DENIAL[0], "content": DENIAL[1]})) == [
        ours
    ]
    assert card(room, ours).title == DENIAL[0]
    assert str(superseded(room, ours, approved)) == MAY_CONTRADICT


def test_a_claim_denied_before_we_drafted_it_says_so_and_is_not_drafted_unasked(room):
    claim, denial = screen(room, item(room, *LEAK, hours_old=3), item(room, *DENIAL))
    assert list(map(str, card(room, claim).changes)) == [MAY_CONTRADICT]
    assert card(room, denial).novelty is Novelty.NEW
    assert screening.top_stories(room, 9) == [denial]


def test_an_editor_overrules_a_duplicate(room, clock):
    posted(room, clock, *LEAK)
    (rehash,) = screen(room, item(room, *REHASH))
    story_edits.overrule(room, rehash, "editor")
    screen(room, again=True)
    assert card(room, rehash).novelty is Novelty.NEW
    assert rehash in screening.top_stories(room, 9)


@on_both_databases
def test_forgetting_spares_drafts_and_recent_news(room, clock):
    ours, _ = posted(room, clock, *LEAK)
    screen(room, item(room, *ASHEN[0]), item(room, *ASHEN[1]))
    clock.advance(days=100)
    fresh = store(room, item(room, "Dustcaller delayed", hours_old=24 * 200))
    screen(room)
    screening.forget(room, room.now() - timedelta(days=90))
    left = {
        each.id
        for listed_under in stories.StoryFilter
        for each in stories.board(room, listed_under).cards
    }
    assert left == {ours, *stories_of(room, fresh)}
