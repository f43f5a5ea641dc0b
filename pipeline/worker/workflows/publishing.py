"""Carries a delivery forward, one request a step."""

import time

from dbos import DBOS

from pipeline.newsroom import current
from pipeline.publishing import courier


# A repeated step starts again from the delivery's row, so it never repeats a publishing request.
@DBOS.step(name="advance_delivery", retries_allowed=True, max_attempts=4, interval_seconds=0.5)
def advance(delivery_id: int, owner: str) -> bool:
    wait = courier.advance(current(), delivery_id, owner)
    if wait:
        time.sleep(wait)
    return wait is not None


@DBOS.workflow(name="deliver")
def deliver(delivery_id: int) -> None:
    while advance(delivery_id, str(DBOS.workflow_id)):
        pass
