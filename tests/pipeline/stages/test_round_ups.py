"""Several stories in one post, each held to its own sources."""

import pytest

from core.contracts.base import CAPTION_OF, Part, Platform, Stage, Status
from core.contracts.drafts import DraftState
from core.contracts.items import FetchOrder
from core.contracts.stories import Choice, Novelty
from core.messages import WartaError
from pipeline.desk import (
    approvals,
    card_edits,
    draft_edits,
    drafts,
    review,
    round_ups,
    runs,
    story_edits,
)
from pipeline.desk.stories import StoryFilter
from pipeline.drafts import fact_checks
from pipeline.news import screening
from pipeline.publishing.parcels import parcel_of
from pipeline.store import drafts as stored
from tests.standins import model
from tests.support import news
from tests.support.line import drain, feed_of, prefer
from tests.support.rooms import on_both_databases

SALES = (
    "Frostline passes 3 million copies sold",
    "Glacier Forge has announced that Frostline has sold 3 million copies on PC. "
    "The survival game Frostline left early access in March.",
)
X, IG = Platform


def screened(room, *told, **fields):
    told = told or (news.ASHEN[0], SALES, news.LEAK)
    return news.screen(room, *(news.item(room, *each, whole=True, **fields) for each in told))


def made(room, story_ids=None):
    draft = round_ups.make(room, story_ids or screened(room), "editor")
    drain(room)
    return drafts.view(room, draft)


def posts(room, view, platform=X):
    with room.db.read() as session:
        return parcel_of(room, session, stored.get(session, view.id), platform).parts


def blockers(room, view):
    return [str(each.message) for each in review.blockers_of(room, view.id, list(Platform))]


def faults(room, view, *paragraphs, platform=X):
    """Saves the paragraphs as the caption, and gives the codes of its errors."""
    revision = drafts.view(room, view.id).revision
    draft_edits.save_caption(room, view.id, platform, "\n\n".join(paragraphs), revision, "editor")
    return {each.code for each in drafts.view(room, view.id).checks[CAPTION_OF[platform]].errors}


@pytest.fixture
def model_room(make_room, claude):
    return make_room(**claude.settings)


@on_both_databases
def test_a_round_up_is_one_thread_and_one_carousel(room):
    view = made(room)
    assert (view.state, blockers(room, view)) == (DraftState.READY, [])
    opener, *told = posts(room, view)
    assert opener.startswith("3 ") and told[2].startswith("RUMOR:")
    briefs = [story.brief for story in round_ups.stories_of(room, view.id)]
    cover, *slides, closing = (card.spec for card in view.content.pictures)
    assert cover.headline.startswith("3 ") and closing.kind == "closing"
    assert [slide.story_id for slide in slides] == view.story_ids
    for brief, post, slide in zip(briefs, told, slides, strict=True):
        assert post.endswith(brief.originator) and slide.body.endswith(brief.originator)
        assert slide.status is brief.status
    assert round_ups.make(room, view.story_ids[::-1], "a colleague") == view.id


def test_each_paragraph_answers_to_its_own_story_however_it_is_edited(room):
    view = made(room)
    opener, ashen, sales, leak = posts(room, view)
    credit = ashen.splitlines()[-1]
    assert not faults(room, view, opener, leak, ashen, sales)
    assert not faults(room, view, opener, f"1. {sales}", f"2. {ashen}", f"3. {leak}")
    assert not faults(
        room, view, "Tiga kabar: Ashen Tide, Frostline.", ashen, sales, leak, "Pilih mana?"
    )

    borrowed = f"Ashen Tide has sold 3 million copies on PC.\n{credit}"
    assert "unsupported_number" in faults(room, view, opener, borrowed, sales, leak)
    assert "unsupported_number" in faults(
        room, view, opener, ashen, "It sold 3 million.", sales, leak
    )
    assert "unsupported_number" in faults(
        room, view, f"{opener} 3 million sold!", ashen, sales, leak
    )
    assert faults(room, view, opener, ashen, sales.replace("Frostline", "Ashen Tide"), leak)
    assert faults(room, view, opener, f"{ashen}\n{sales}", leak, platform=IG)

    flat = f"Starwake 2 is in development with four-player co-op.\n{leak.splitlines()[-1]}"
    assert "lost_status" in faults(room, view, f"RUMOR: {opener}", ashen, sales, flat)
    assert "lost_status" in faults(
        room, view, "Ashen Tide dan Starwake 2 hadir!", ashen, sales, leak
    )
    assert "missing_attribution" in faults(
        room, view, opener, ashen.removesuffix(credit), sales, leak
    )
    assert faults(room, view, opener, ashen, leak) == {"untold", "wrong_count"}
    assert "post_2_too_long" in faults(
        room, view, opener, f"{'Ashen Tide! ' * 25}{ashen}", sales, leak
    )


def test_wartas_words_on_the_slides_are_the_outlets_whatever_the_sources_language(room):
    cover, first, *_, closing = (card.spec for card in made(room).content.pictures)
    assert (cover.headline, cover.category) == ("3 Berita Game Pilihan", "Rangkuman")
    assert (first.category, closing.headline) == ("Rilis", "Sumber")
    assert "Sumber: " in first.body


def test_an_overlong_paragraph_is_named_and_the_posts_are_not_miscounted(room):
    view = made(room)
    opener, first, *rest = posts(room, view)
    found = faults(room, view, opener, "Wah. " * 500 + first, *rest)
    assert "post_2_too_long" in found and "too_long" not in found


def test_a_slide_answers_to_its_own_story(room):
    view = made(room)
    cover, ashen, *_ = view.content.pictures
    card_edits.put_text(
        room, view.id, "body", "It has sold 3 million copies.", view.revision, "editor", ashen.id
    )
    card_edits.put_text(
        room, view.id, "headline", "7 Berita Game", view.revision, "editor", cover.id
    )
    errors = drafts.view(room, view.id).checks[Part.IMAGE].errors
    assert {(0, "wrong_count"), (1, "unsupported_number")} <= {(e.slide, e.code) for e in errors}


def test_facts_are_edited_by_story(room):
    view = made(room)
    ashen = view.story_ids[0]
    draft_edits.save_fact(
        room, view.id, "status", 0, "rumour", view.revision, "editor", story_id=ashen
    )
    first, second, _ = round_ups.stories_of(room, view.id)
    assert first.brief.status is Status.RUMOUR is not second.brief.status
    assert any("Ashen Tide" in each and "RUMOR:" in each for each in blockers(room, view))
    with pytest.raises(WartaError):
        draft_edits.save_fact(
            room, view.id, "status", 0, "denied", view.revision, "b", story_id=ashen
        )
    assert drafts.history(room, view.id)[0].part is Part.RESEARCH


def test_a_story_that_is_left_out_takes_only_its_own_words(room):
    view = made(room)
    ashen, sales, leak = posts(room, view)[1:]
    faults(room, view, "3 kabar hari ini", leak, sales, ashen)
    for _ in range(2):
        round_ups.remove_story(room, view.id, view.story_ids[1], "editor")
    now = drafts.view(room, view.id)
    assert (posts(room, now), blockers(room, now)) == (["2 kabar hari ini", leak, ashen], [])
    assert now.content.image.spec.headline.startswith("2 ")
    assert now.content.pictures[1:3] == [view.content.pictures[1], view.content.pictures[3]]
    assert news.card(room, view.story_ids[1]).listed_under is StoryFilter.OPEN
    with pytest.raises(WartaError, match="needs two stories"):
        round_ups.remove_story(room, view.id, view.story_ids[0], "editor")
    for part in (Part.RESEARCH, Part.IMAGE):
        draft_edits.restore(room, view.id, view.revision, part, "editor")
    assert any("no longer in this round-up" in each for each in blockers(room, now))


@pytest.mark.parametrize("setting", ["x_premium", "x_one_post"])
def test_x_gets_one_post_where_the_outlet_wants_one(room, setting):
    prefer(room, **{setting: True})
    view = made(room)
    [post] = posts(room, view)
    assert blockers(room, view) == []
    assert post.count("Source:") == 3 if setting == "x_premium" else len(post) <= 280


def test_one_story_or_nine_are_refused_and_stay_picked(room):
    [only] = screened(room, SALES)
    story_edits.choose(room, only, Choice.PICKED, "editor")
    with pytest.raises(WartaError, match="2 to 8 stories, not 1"):
        round_ups.make_of_picked(room, "editor")
    with pytest.raises(WartaError, match="not 9"):
        runs.fetch_round_up(room, FetchOrder(sample=True), "editor", 9)
    assert news.card(room, only).picked and not drafts.recent(room)


def test_a_run_of_eight_fits_both_platforms(room, sites):
    order = FetchOrder(addresses=[feed_of(sites, 8)])
    run_id = runs.fetch_round_up(room, order, "editor", 8)
    drain(room)
    [view] = (drafts.view(room, each) for each in runs.drafted(room, run_id))
    assert (len(posts(room, view)), len(view.content.pictures), blockers(room, view)) == (9, 10, [])


@on_both_databases
def test_its_stories_count_as_ours(room, clock):
    ashen, sales, leak = story_ids = screened(room)
    own = news.draft(room, ashen, DraftState.READY)
    view = made(room, story_ids)
    assert news.card(room, leak).draft.id == view.id and news.card(room, ashen).draft.id == own
    with pytest.raises(WartaError, match="Both stories have drafts"):
        story_edits.merge(room, sales, leak, "editor")
    assert runs.draft_stories(room, [sales], "editor") != [view.id]
    with room.db.write() as session:
        stored.get(session, view.id).state = DraftState.PUBLISHED
    clock.advance(days=5)
    [rehash] = screened(room, news.REHASH)
    assert news.card(room, rehash).novelty is Novelty.DUPLICATE
    [denial] = screened(room, news.DENIAL)
    assert news.card(room, denial).earlier.id == view.id
    assert any("denies" in each for each in blockers(room, view))
    with room.db.read() as session:  # which is what holds a scheduled post
        assert screening.overtaking(session, stored.get(session, view.id), view.saved_at)

    clock.advance(hours=1)
    recap = made(room, [ashen, leak])
    assert any("denies" in each for each in blockers(room, recap))
    for each in (view, recap):
        review.discard(room, each.id, "editor")
    clock.advance(days=400)
    screening.forget(room, room.now())
    assert news.card(room, leak).draft is None and drafts.view(room, view.id).checks


def test_a_second_round_up_repeats_no_post_unnoticed(make_room, x, clock):
    room = make_room(**x.settings)
    ashen, sales, leak = screened(room)
    first = made(room, [ashen, sales])
    approvals.approve(room, first.id, first.revision, "editor", [X])
    clock.advance(hours=5)
    second = made(room, [leak, sales])
    assert posts(room, first)[0] != posts(room, second)[0]
    [repeat] = blockers(room, second)
    assert "posted or scheduled before" in repeat and "Frostline" in repeat


def test_each_stage_reruns_and_keeps_every_story(room):
    view = made(room)
    for part in Part:
        draft_edits.rerun(room, view.id, part, "editor")
        drain(room)
    now = drafts.view(room, view.id)
    assert not any(each.error for each in now.work) and blockers(room, now) == []
    assert [card.spec.story_id for card in now.content.pictures[1:-1]] == view.story_ids
    assert len(posts(room, now)) == 4 and now.content.caption(X) != view.content.caption(X)


def test_a_paragraph_takes_no_scrap_from_past_a_sentence_that_does_not_fit(room):
    long = f"Its makers thanked {'the players, the modders, ' * 8}and the testers of Frostline."
    told = SALES[0], f"{SALES[1].partition('. ')[0]}. {long} The target is a steady 60."
    view = made(room, screened(room, told, news.LEAK))
    assert "steady 60" not in view.content.caption(X)


def test_one_sample_story_makes_the_whole_a_sample(room):
    assert made(room, screened(room, SALES) + screened(room, news.LEAK, sample=True)).sample


def test_a_model_is_never_shown_two_stories_together(model_room, claude):
    view = made(model_room)
    assert blockers(model_room, view) == []
    assert {report.verdict for report in view.reports.values()} == {"PASS"}
    assert not any(check.unchecked for check in view.checks.values())
    opener, *told = posts(model_room, view)
    faults(model_room, view, opener, *(f"{post}".replace(".\n", " now.\n", 1) for post in told))
    fact_checks.settle(model_room, view.id, view.revision + 1)
    assert not drafts.view(model_room, view.id).checks[Part.CAPTION_X].unchecked
    for call in claude.calls():
        assert sum(game in call.user for game in ("Ashen", "Frostline", "Starwake")) == 1


def test_the_editor_agent_sends_back_only_the_weak_paragraph(model_room, claude):
    def judge(call):
        asked = [each for each in claude.calls() if "Name the studio." in each.user]
        weak = "Frostline" in call.text("caption") and "one X" in " ".join(call.system.split())
        return {"hook": 5, "feedback": "Name the studio."} if weak and not asked else None

    claude.always("editor", judge)
    view = made(model_room)
    rewrites = [call for call in claude.calls() if call.text("copy editor's feedback")]
    assert [(call.agent, "Frostline" in call.user) for call in rewrites] == [("caption_x", True)]
    assert (len(posts(model_room, view)), blockers(model_room, view)) == (4, [])


@pytest.mark.parametrize("action", [round_ups.research_again, round_ups.remove_story])
def test_a_story_whose_research_fails_is_retried_or_left_out(model_room, claude, action):
    claude.always("research", lambda call: model.PROSE if "Frostline" in call.user else None)
    view = made(model_room)
    [failed] = view.work
    assert failed.stage is Stage.RESEARCH and SALES[0] in str(failed.error)
    claude.always("research", None)
    calls = len(claude.calls())
    action(model_room, view.id, view.story_ids[1], "editor")
    drain(model_room)
    now = drafts.view(model_room, view.id)
    assert (now.state, blockers(model_room, now)) == (DraftState.READY, [])
    assert not any(each.error for each in now.work)
    assert all("Frostline" in c.user for c in claude.calls()[calls:] if c.agent == "research")


@pytest.mark.parametrize("one_post", [False, True])
def test_a_round_up_ends_with_the_fixed_hashtags(room, one_post):
    prefer(room, fixed_hashtags=["#Warta", "#Gim"], x_one_post=one_post)
    view = made(room)
    assert blockers(room, view) == []
    assert [posts(room, view, each)[-1].endswith("#Warta #Gim") for each in Platform] == [True] * 2
