"""One round of sending a notice."""

from dbos import DBOS

from pipeline import notices
from pipeline.newsroom import current


@DBOS.workflow(name="send_notice")
def send_notice(notice_id: int, attempt: int) -> None:
    _deliver(notice_id, attempt)


@DBOS.step(name="deliver_notice", retries_allowed=True)
def _deliver(notice_id: int, attempt: int) -> None:
    notices.deliver(current(), notice_id, attempt)
