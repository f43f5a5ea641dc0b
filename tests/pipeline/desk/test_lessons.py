"""Results feed Screening and Schedule."""

from datetime import timedelta

from core.contracts.base import Platform
from pipeline.desk import approvals, results, stories
from pipeline.results import lessons
from tests.support.news import item, screen
from tests.support.results import add_history
from tests.support.rooms import on_both_databases
from tests.support.seeding import prefer, seed


@on_both_databases
def test_a_topic_that_does_well_ranks_higher_until_an_owner_turns_that_off(room):
    add_history(room, days=20)
    liked, plain = screen(
        room,
        item(room, "Ashen Tide announces a sequel", "The studio said so today.", hours_old=2),
        item(room, "Palworld adds a desert island", "The studio named it today.", hours_old=1),
    )

    def cards():
        return {card.id: card for card in stories.on_every_shelf(room)}

    before = cards()

    def gains():
        return [round(cards()[id].score - before[id].score, 2) for id in (liked, plain)]

    assert results.better_slot(room) is None
    lessons.learn_hourly(room)
    assert 0.02 <= gains()[0] <= 0.05 and gains()[1] == 0
    assert "Does well for you: Ashen Tide" in str(cards()[liked].reasons[-1])

    slot, _edge = results.better_slot(room)
    assert slot.astimezone(room.preferences().zone).hour == 19
    assert room.now() < slot <= room.now() + timedelta(days=1)
    prefer(room, learn_from_results=False)
    assert gains() == [0, 0] and results.better_slot(room) is None

    prefer(room, learn_from_results=True)
    approvals.approve(room, seed(room), 1, "Ana", [Platform.X], slot)
    assert results.better_slot(room) is None  # the next one is too far off for news
