"""Searching Screening, the fetched items and Published."""

from core.contracts.stories import Choice
from pipeline.desk import items, published, stories, story_edits
from pipeline.news import screening
from pipeline.store import backups
from pipeline.upkeep import restoring
from tests.pipeline.store.test_formats import unpack
from tests.support.news import ASHEN, card, item, screen
from tests.support.rooms import on_both_databases

WRITTEN = "Pokémon Café: Baldur\u2019s Spider-Man™ patch 1.25 by Bjørn ÖZİL, in ゼルダの伝説"
TYPED = [
    "pokemon", "POKÉMON cafe", "poke\u0301mon", "poke", "baldur's", "baldurs", "Baldur\u2019s",
    "baldur", "spiderman", "spider man", "Spider-Man™", "1.25", "bjorn ozil", "伝説",
    '"pokemon', "pokemon*", "-pokemon", "(pokemon) & !cafe", "pokemon:\0\\",
]  # fmt: skip
NOT_THERE = [
    "okemon", "1.3", "pokemon OR zelda", "search_text:pokemon", "NEAR(pokemon cafe)", "*", '"', "'",
    "%", "_", "x" * 5000,
]  # fmt: skip


def found(room, search, limit=15):
    return [each.id for each in stories.board(room, search=search, limit=limit).cards]


@on_both_databases
def test_spelling_does_not_matter_and_nothing_typed_is_syntax(room):
    # The usual outlet is numbered, and "1.3" would find "Outlet 13".
    written = item(room, WRITTEN, outlet="Wire")
    story, _ = screen(room, written, item(room, "Zelda delayed", "y" * 9000, outlet="Post"))
    assert [typed for typed in TYPED if found(room, typed) != [story]] == []
    assert [typed for typed in NOT_THERE if found(room, typed)] == []
    assert [each.raw.title for each in items.latest(room, 5, "pokemon baldur's")] == [WRITTEN]


def test_on_a_full_desk_every_report_finds_its_story(make_full_room):
    room = make_full_room()
    cards = stories.on_every_shelf(room)
    largest = max(cards, key=lambda each: len(each.profile.outlets))
    for report in stories.reports(room, largest.id):
        assert largest.id in found(room, report.title.replace("\u2019", "'"))
    accented = {each.id for each in cards if "Pokémon" in each.title}
    assert accented and accented <= set(found(room, "pokemon")[: len(accented) + 5])
    first, more = found(room, "the", 45), found(room, "the", 135)
    assert more[:45] == first and len(set(more)) == 135


@on_both_databases
def test_the_index_follows_edits_splits_merges_and_retention(room, clock):
    ashen, _, other = screen(
        room, item(room, *ASHEN[0]), item(room, *ASHEN[1]), item(room, "Dustcaller delayed")
    )
    second = next(r.item_id for r in stories.reports(room, ashen) if r.title == ASHEN[1][0])
    assert found(room, "sailing") == [ashen]
    own = story_edits.split(room, ashen, second, "editor")
    assert found(room, "sailing") == [own]
    story_edits.merge(room, own, other, "editor")
    assert found(room, "sailing") == [other]
    items.save_text(room, second, "It is about rowing.", 0, "editor")
    story_edits.edit(room, ashen, "title", "Berlayar", card(room, ashen).title_version, "editor")
    story_edits.choose(room, ashen, Choice.SKIPPED, "editor")
    assert [found(room, word) for word in ("sailing", "rowing", "berlayar")] == [
        [],
        [other],
        [ashen],
    ]
    clock.advance(days=1)
    screening.forget(room, room.now())
    assert found(room, "rowing") == found(room, "berlayar") == items.latest(room, 5, "rowing") == []


def test_one_much_reported_story_does_not_crowd_out_an_older_one(room, monkeypatch):
    monkeypatch.setattr(stories, "SEARCH_POOL", 2)
    (old,) = screen(room, item(room, "Dustcaller delayed", "Kabut helped."))
    story_edits.edit(room, old, "summary", "Ditunda.", card(room, old).summary_version, "editor")
    screen(room, *(item(room, *ASHEN[0]) for _ in range(5)))
    assert stories.board(room, search="kabut", limit=1).matching == 2


@on_both_databases
def test_the_index_survives_a_backup_and_a_restore_either_way(room, make_room, tmp_path):
    laptop = make_room(home=tmp_path / "laptop", database_url=None)
    screen(laptop, item(laptop, "Frostline patched"))
    (story,) = screen(room, item(room, WRITTEN))
    for source, target in ((room, laptop), (laptop, room)):
        restoring.restore(target, backups.save(source.db, tmp_path, room.now()), replace=True)
        assert (found(target, "pokemon"), found(target, "frostline")) == ([story], [])
    (later,) = screen(room, item(room, "Dustcaller delayed"))
    assert found(room, "dustcaller") == [later]


@on_both_databases
def test_what_the_first_release_stored_can_be_found(make_room, tmp_path):
    room = make_room(secret_key="0001")
    restoring.restore(room, unpack("0001", tmp_path / "backup.db"), replace=False)
    for story in stories.on_every_shelf(room):
        assert story.id in found(room, stories.reports(room, story.id)[-1].title)
    entry = published.history(room).entries[0]
    assert entry in published.history(room, entry.title.upper().replace("E", "É")).entries
    assert published.history(room, "*").entries == []
