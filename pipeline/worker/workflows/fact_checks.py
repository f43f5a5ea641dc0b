"""Checks the statements that an edit has changed."""

from dbos import DBOS

from pipeline.drafts import fact_checks
from pipeline.newsroom import current


@DBOS.workflow(name="check_facts")
def check_facts(draft_id: int, revision: int) -> None:
    _check(draft_id, revision)


@DBOS.step(name="judge_statements", retries_allowed=True)
def _check(draft_id: int, revision: int) -> None:
    fact_checks.check_after_pause(current(), draft_id, revision)
