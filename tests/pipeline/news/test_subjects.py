"""A story has one subject, on a full desk: alike wording never joins two, nor a crowd parts one."""

from random import Random

from core.contracts.base import Status
from core.contracts.drafts import DraftState
from core.contracts.stories import Kind, Novelty
from pipeline.desk import stories
from tests.support.news import card, draft, item, screen
from tests.support.showcase import GAMES, coverage

# Each report is a headline, or a headline and its text.
OTHER_SUBJECTS = [
    (
        "Capcom reveals Dino Crisis remake for PS5 and PC",
        "Chrono Trigger Remake launches in September",
    ),
    (
        "Konami announces Suikoden remaster for Switch 2",
        "Konami announces Goemon remaster for Switch 2",
    ),
    ("Paper Kites Delayed To November", "Iron Orchard Delayed To November"),
    ("Dragon Age Sequel Cancelled", "Dragon Quest Sequel Cancelled"),
    ("Sony lays off 900 staff", "Ubisoft lays off 900 staff"),
    ("Nimbus Works delays Frostline to 2028", "Nimbus Works delays Dustcaller to 2028"),
    ("Genshin Impact 6.1 launches", "Genshin Impact 6.2 launches"),
    ("RRQ Hoshi Lolos ke Playoff MPL ID", "Bigetron Alpha Lolos ke Playoff MPL ID"),
    ("EVOS Divine Juara FFWS Usai Tampil Gemilang", "EVOS Glory Juara MSC Usai Tampil Gemilang"),
    (
        ("Server Pendekar Halimun Resmi Ditutup", "Layanan Pendekar Halimun berakhir pada Juni."),
        ("Server Balap Bentor Resmi Ditutup", "Layanan Balap Bentor berakhir pada Juni."),
    ),
]
ONE_SUBJECT = [
    ("RDR 3 announced for next spring", "Red Dead Redemption III announced, out next spring"),
    ("Hollow Lantern: Emberfall Sells 5 Million Copies", "Emberfall sales pass 5 million copies"),
    (
        (
            "Ashen Tide developer lays off 120",
            "Studio Kabut has cut 120 jobs in its first layoffs.",
        ),
        (
            "Studio Kabut lays off 120 staff",
            "The layoffs cut 120 jobs at the Ashen Tide developer.",
        ),
    ),
    (
        ("ONIC Juara M7 Usai Kalahkan Aurora", "ONIC menjadi juara M7 setelah mengalahkan Aurora."),
        ("Tumbangkan Aurora, ONIC raih trofi M7", "ONIC menjuarai M7 usai menang atas Aurora."),
    ),
    ("FF Umumkan Kolaborasi dengan Gundala", "Free Fire resmi berkolaborasi dengan Gundala"),
]


def report(room, told):
    return item(room, told) if isinstance(told, str) else item(room, *told)


def parted(room, pairs):
    """The pairs whose second report, a poll later, did not join the first."""
    polls = [screen(room, *(report(room, pair[side]) for pair in pairs)) for side in (0, 1)]
    return [pair for pair, first, second in zip(pairs, *polls, strict=True) if first != second]


def test_alike_reports_of_different_subjects_are_two_stories(full_room):
    assert parted(full_room, OTHER_SUBJECTS) == OTHER_SUBJECTS


def test_one_subject_under_other_names_is_one_story(full_room):
    assert parted(full_room, ONE_SUBJECT) == []


def test_another_games_date_does_not_follow_up_our_draft(full_room):
    room = full_room
    (ours,) = screen(room, item(room, "Like A Dragon Release Date Set For February 12"))
    draft(room, ours, DraftState.READY)
    (other,) = screen(room, item(room, "Dragon's Dogma 2 Release Date Set For March 22"))
    assert other != ours
    assert card(room, other).novelty is Novelty.NEW


def test_a_round_up_does_not_join_the_games_in_it(full_room):
    titles = (
        "Frostline delayed to November",
        "Frostline and Dustcaller delayed to November",
        "Dustcaller delayed to November",
    )
    first, _, last = screen(full_room, *(item(full_room, title) for title in titles))
    assert first != last


def test_three_hundred_reports_of_one_event_are_one_story_poll_after_poll(make_full_room):
    room = make_full_room()
    raws = coverage(room, 300)
    polls = [screen(room, *raws[start : start + 30]) for start in range(0, 300, 30)]
    assert len({story for poll in polls for story in poll}) == 1


def test_sixty_identical_reports_are_one_story(full_room):
    (told,) = coverage(full_room, 1)
    copies = [item(full_room, told.title, told.content) for _ in range(60)]
    assert len(set(screen(full_room, *copies))) == 1


def test_each_game_of_a_showcase_has_its_own_story(full_room):
    told = [(raw, facts["game"]) for facts in GAMES for raw in coverage(full_room, 20, facts)]
    Random(1).shuffle(told)
    raws, games = zip(*told, strict=True)
    placed = screen(full_room, *raws[:40]) + screen(full_room, *raws[40:])
    assert len(set(placed)) == len(set(zip(placed, games, strict=True))) == len(GAMES)


def test_server_closures_esports_and_adaptations_are_news(full_room):
    news = [
        ("Server Balap Bentor Ditutup Bulan Depan", "Layanannya berakhir pada 31 Maret."),
        ("Layanan Lost Saga Akan Dihentikan", "Para pemain dapat meminta pengembalian dana."),
        "RRQ Hoshi Juara MPL ID Usai Kalahkan ONIC",
        ("Zelda movie delayed to May", "The live-action film will reach theaters later."),
        ("Dustcaller Film Casts Its Lead Actor", "The Netflix movie is based on the 2022 game."),
    ]
    other = [
        ("Server Pusat Data Nasional diserang", "Layanan imigrasi di bandara terganggu."),
        ("Hulu thriller gets a second season", "The show is based on a novel."),
    ]
    placed = screen(full_room, *(report(full_room, told) for told in news + other))
    listed = {each.id for each in stories.board(full_room, limit=999).cards}
    assert [story in listed for story in placed] == [True] * len(news) + [False] * len(other)


def test_a_leak_is_a_rumour_and_a_review_is_not_official(make_full_room):
    room = make_full_room()
    leak = item(room, "Starwake 2 Release Date Leaks", "It will arrive on March 5.")
    review = item(room, "Dravik Talon review: a light mouse", "Announced in May, it is out now.")
    profiles = [card(room, story).profile for story in screen(room, leak, review)]
    assert [(each.kind, each.status) for each in profiles] == [
        (Kind.RUMOUR, Status.RUMOUR),
        (Kind.REVIEW, Status.REPORT),
    ]
