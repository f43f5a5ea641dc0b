from datetime import UTC, date, datetime

from pipeline.desk import health
from pipeline.store.ledger import Charge
from tests.support.rooms import on_both_databases

pytestmark = on_both_databases


def test_the_past_week_is_summed_by_the_outlets_day(room, clock):
    clock.set(datetime(2026, 3, 10, 5, tzinfo=UTC))
    days_and_hours = [(2, 16), (2, 17), (9, 16), (9, 17), (10, 4)]  # 17.00 UTC is midnight in WIB
    with room.db.write() as session:
        for day, hour in days_and_hours:
            at = datetime(2026, 3, day, hour, tzinfo=UTC)
            session.add(
                Charge(at=at, purpose="research", dollars=0.25, input_tokens=9, output_tokens=2)
            )
    assert list(health.week_spend(room).items()) == [
        (date(2026, 3, 10), (2, 18, 4, 0.5)),
        (date(2026, 3, 9), (1, 9, 2, 0.25)),
        (date(2026, 3, 3), (1, 9, 2, 0.25)),
    ]
