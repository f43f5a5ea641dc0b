"""What later reports change, on a desk full of real news."""

import pytest

from core.contracts.base import Platform
from core.contracts.drafts import DraftState
from core.contracts.stories import Novelty
from core.messages import WartaError
from pipeline.desk import approvals, drafts, follow_ups, review, runs, stories
from pipeline.news import screening
from pipeline.spending.metered_writer import writer_for
from tests.standins.claude import error
from tests.standins.model_replies import _screening
from tests.support.line import drain, prefer
from tests.support.news import card, draft, item, material, screen

CASTING = (
    "Marcus Vale cast as Captain Rourke in Ironhollow series",
    "Marcus Vale will play Captain Rourke in the Ironhollow series, according to a report.",
)
NOT_PLAYING = (
    "Marcus Vale says he is not playing Captain Rourke",
    "The actor told a podcast that the Ironhollow series went another way.",
)
LAUNCH = (
    "Starlit Harbor launches April 9 for $19.99",
    "Farming sim Starlit Harbor will launch on April 9 for PC at $19.99, Bluefin announced.",
)
LAUNCH_AGAIN = (
    "Starlit Harbor launches on April 9",
    "Bluefin announced that its farming sim will launch for PC on April 9.",
)
LATER_DATE = (
    "Starlit Harbor now launches April 30",
    "Bluefin needs three more weeks for its farming sim.",
)
DENIALS = [
    (CASTING, NOT_PLAYING),
    (
        ("Oakline denies that it is making Gravemarch 2", "The studio calls the leak false."),
        ("Oakline announces Gravemarch 2", "The studio is making the sequel for PC."),
    ),
    (
        ("Skyforge Legends is ending in March", "The card battler's servers close on March 3."),
        ("No, Skyforge Legends isn't ending after all", "The notice was about the old launcher."),
    ),
    (
        ("Brightmoor Games to quit consoles", "Its head said it will make only mobile games."),
        ("Brightmoor Games boss calls it a misunderstanding", "He meant one team on consoles."),
    ),
    (
        ("Pinewick used AI voices in Hollow Lantern", "A report claims that AI voiced the cast."),
        ("Pinewick says it never used AI in Hollow Lantern", "Actors recorded every line."),
    ),
    (
        ("Kairos dikabarkan pindah ke Garuda Prime", "Ia akan bergabung dengan tim itu."),
        ("Kairos buka suara", "Ia menegaskan dirinya tidak akan pindah ke Garuda Prime."),
    ),
]
NO_CHANGES = [
    (LAUNCH, ("Starlit Harbor will not be delayed, Bluefin says", LAUNCH[1])),
    (
        ("Mossgate is out now for $19.99", "Fernlight's puzzle game Mossgate costs $19.99."),
        ("Mossgate is out now, with a US$100,000 donation", "Fernlight's puzzle game aids trees."),
    ),
    (
        ("Leak: Voidrunner 3 in development", "An insider claims Kestrel is making Voidrunner 3."),
        ("New leak confirms Voidrunner 3 is likely in development", "Kestrel is making it."),
    ),
    (
        ("Ravenhold beta starts on September 4", "Stonewright's open beta is for PC."),
        ("Ravenhold launches in November", "Stonewright's open beta starts on September 4 on PC."),
    ),
    (
        ("Thornvale Online launch hit by server issues", "Players faced queues and errors."),
        ("Thornvale Online server issues denied players access", "Queues hit the launch."),
    ),
]


def ours(room, clock, *texts, state=DraftState.PUBLISHED):
    story_ids = screen(room, *(item(room, *each, whole=True) for each in texts))
    draft_ids = [draft(room, story_id, state) for story_id in story_ids]
    clock.advance(hours=3)
    return story_ids, draft_ids


def arrives(room, texts, writer=None):
    return screen(room, item(room, *texts, whole=True), writer=writer)[0]


def holds(room, story_id, since):
    with room.db.read() as session:
        return screening.superseded(session, story_id, since)


def test_a_denial_in_ordinary_words_is_near_the_top_and_holds_the_post(full_room, clock):
    room, approved = full_room, full_room.now()
    story_ids, draft_ids = ours(room, clock, *(a for a, _ in DENIALS), state=DraftState.SCHEDULED)
    later = screen(room, *(item(room, *denial) for _, denial in DENIALS))
    top = {each.id: each for each in stories.board(room, limit=10).cards}
    for story_id, draft_id, denial in zip(story_ids, draft_ids, later, strict=True):
        assert (top[denial].novelty, top[denial].earlier.id) == (Novelty.FOLLOW_UP, draft_id)
        assert "may contradict" in str(holds(room, story_id, approved))
        assert material(room, denial).follows is None
    assert NOT_PLAYING[0] in str(top[later[0]].changes[0])


@pytest.mark.parametrize("state", [DraftState.READY, DraftState.PUBLISHED])
def test_tempting_words_change_nothing(full_room, clock, state):
    room, drafted = full_room, full_room.now()
    story_ids, _ = ours(room, clock, *(first for first, _ in NO_CHANGES), state=state)
    later = screen(room, *(item(room, *rehash) for _, rehash in NO_CHANGES))
    assert [holds(room, story_id, drafted) for story_id in story_ids] == [None] * len(NO_CHANGES)
    assert not any(card(room, story_id).changes for story_id in later)


def test_what_follows_a_discarded_draft_gets_a_card(full_room, clock):
    room = full_room
    (discarded,), _ = ours(room, clock, LAUNCH, state=DraftState.DISCARDED)
    demo = ("Starlit Harbor gets a free demo before it launches April 9", LAUNCH[1])
    cards = [card(room, arrives(room, each)) for each in (LAUNCH_AGAIN, demo, LATER_DATE)]
    assert [each.novelty for each in cards] == [Novelty.DUPLICATE, Novelty.NEW, Novelty.FOLLOW_UP]
    assert all(
        each.id != discarded and each.listed_under is stories.StoryFilter.OPEN for each in cards
    )


@pytest.mark.parametrize("together", [False, True])
def test_a_denial_is_not_hidden_in_a_story_that_has_no_draft(full_room, together):
    room = full_room
    raws = item(room, *CASTING, hours_old=2), item(room, *NOT_PLAYING)
    claim, denial = screen(room, *raws) if together else (screen(room, raw)[0] for raw in raws)
    assert claim != denial
    assert NOT_PLAYING[0] in str(card(room, claim).changes[0])
    assert claim not in screening.top_stories(room, 999)


def test_a_change_that_we_have_posted_is_no_follow_up_again(full_room, clock):
    room = full_room
    ours(room, clock, LAUNCH)
    update = draft(room, arrives(room, LATER_DATE))
    echo = card(room, arrives(room, ("Starlit Harbor moves to April 30", LATER_DATE[1])))
    assert (echo.novelty, echo.earlier.id) == (Novelty.DUPLICATE, update)


@pytest.mark.parametrize("established", [False, True])
def test_only_an_editors_word_makes_a_doubt_an_update(room, clock, established):
    (first,) = runs.draft_stories(room, [arrives(room, LAUNCH)], "editor")
    drain(room)
    approvals.approve(room, first, drafts.view(room, first).revision, "editor", list(Platform))
    clock.advance(hours=3)
    later = arrives(room, LATER_DATE)
    if established:
        follow_ups.establish(room, later, "editor")
    (draft_id,) = runs.draft_stories(room, [later], "editor")
    drain(room)
    content = drafts.view(room, draft_id).content
    assert [content.caption(p).startswith("UPDATE:") for p in Platform] == [established] * 2
    with pytest.raises(WartaError, match="was drafted"):
        follow_ups.dismiss(room, later, "second editor")


def test_a_doubt_blocks_our_draft_until_an_editor_calls_it_the_same_news(room, clock):
    (draft_id,) = runs.draft_stories(room, [arrives(room, LAUNCH)], "editor")
    drain(room)
    clock.advance(hours=1)
    later = arrives(room, LATER_DATE)

    def blocked():
        found = review.blockers_of(room, draft_id, list(Platform))
        return any(LATER_DATE[0] in str(each.message) for each in found)

    assert blocked()
    follow_ups.dismiss(room, later, "editor")
    assert not blocked() and card(room, later).novelty is Novelty.DUPLICATE
    follow_ups.establish(room, later, "editor")
    assert blocked()


@pytest.fixture
def judged(make_full_room, claude):
    """A desk, and a way to have its model answer, by headline, with a relation and a quotation."""
    room = make_full_room(**claude.settings)

    def answering(answers):
        def reply(call):
            if not call.text("comparisons"):
                return _screening(call)
            cases = [case for each in call.json("comparisons") for case in each["later"].items()]
            said = [(number, answers.get(later["title"])) for number, later in cases]
            given = [{"case": n, "relation": a[0], "quote": a[1]} for n, a in said if a]
            return {"judgements": given}

        claude.always("screening", reply)
        return writer_for(room, "screening")

    return room, answering


def test_one_call_judges_every_later_report(judged, claude, clock):
    room, answering = judged
    (casting, _), _ = ours(room, clock, CASTING, LAUNCH)
    quiet = ("Marcus Vale on the Ironhollow series", "Someone else is Captain Rourke, he smiled.")
    sequel = ("Starlit Harbor launches April 9 as a board game", LAUNCH_AGAIN[1])
    writer = answering(
        {
            quiet[0]: ("denial", "someone else is Captain Rourke"),
            LATER_DATE[0]: ("same", LATER_DATE[0]),
            sequel[0]: ("other", sequel[0]),
        }
    )
    later = screen(
        room, *(item(room, *each) for each in (quiet, LATER_DATE, sequel)), writer=writer
    )
    found = [card(room, each).novelty for each in later]
    assert found == [Novelty.FOLLOW_UP, Novelty.DUPLICATE, Novelty.NEW]
    update = material(room, later[0])
    assert (update.follows, str(update.changes[0])) == (casting, f"Denied: “{quiet[1]}”")
    assert sum(bool(call.text("comparisons")) for call in claude.calls("screening")) == 1


@pytest.mark.parametrize("trouble", ["invented", "from ours", "left out", "down", "cap"])
def test_without_a_found_quotation_wording_decides(judged, claude, clock, trouble):
    room, answering = judged
    ours(room, clock, CASTING, LAUNCH)
    quote = CASTING[0] if trouble == "from ours" else "Words that nobody wrote"
    wrong = {NOT_PLAYING[0]: ("same", quote), LAUNCH_AGAIN[0]: ("denial", quote)}
    writer = answering({} if trouble == "left out" else wrong)
    if trouble == "down":
        claude.always("screening", error(401, "Invalid API key."))
    if trouble == "cap":
        prefer(room, daily_cap=0.0001)
    raws = item(room, *NOT_PLAYING), item(room, *LAUNCH_AGAIN)
    denial, rehash = (card(room, each) for each in screen(room, *raws, writer=writer))
    assert "may contradict" in str(denial.changes[0]) and not denial.established
    assert rehash.novelty is Novelty.DUPLICATE
    assert bool(claude.calls("screening")) is (trouble != "cap")


def test_proof_of_a_doubt_that_was_waved_through_holds_the_post_again(judged, clock):
    room, answering = judged
    (casting,), _ = ours(room, clock, CASTING, state=DraftState.SCHEDULED)
    doubt = arrives(room, NOT_PLAYING)
    clock.advance(hours=1)
    approved_again = room.now()
    again = ("Marcus Vale says he is not playing Captain Rourke in Ironhollow", NOT_PLAYING[1])
    assert arrives(room, again, answering({again[0]: ("denial", again[0])})) == doubt
    assert str(holds(room, casting, approved_again)) == f"Denied: “{again[0]}”"
