"""Hands work to the durable queues, in the same transaction as the rows that call for it."""

import logging
from collections.abc import Callable
from functools import partial

from dbos import DBOSClient, DBOSPortableJSONSerializer, EnqueueOptions
from sqlalchemy.orm import Session

from core.contracts.base import Stage
from pipeline.store.database import Database, after_commit
from pipeline.store.dbos_internals import queues_with_waiting_work

# Pinned: under another version, DBOS would leave unfinished workflows waiting for ever.
APP_VERSION = "1"
QUEUES = (*(stage.value for stage in Stage), "chores")

# Finding no handler, DBOS would print its errors past our log file and its filter for secrets.
logging.getLogger("dbos").addHandler(logging.NullHandler())


class Jobs:
    def __init__(self, db: Database) -> None:
        self._db = db
        self.client = DBOSClient(
            system_database_engine=db.engine, serializer=DBOSPortableJSONSerializer(), lazy=True
        )
        # Set while this process runs workers, so that they need not wait for their next poll.
        self.wake: Callable[[str], None] | None = None

    def enqueue(
        self,
        session: Session,
        workflow: str,
        *arguments: int | str,
        queue: str,
        key: str,
        delay_seconds: float = 0,
    ) -> None:
        """A `key` that was used before starts nothing, so a retry needs a new one."""
        if queue not in QUEUES:  # DBOS would let it wait without a word
            raise ValueError(f"no queue is named {queue}")
        options = EnqueueOptions(
            workflow_name=workflow, queue_name=queue, workflow_id=key, app_version=APP_VERSION
        )
        if delay_seconds > 0:
            options["delay_seconds"] = delay_seconds
        self.client.enqueue_in_transaction(session, options, *arguments)
        if self.wake:
            after_commit(session, partial(self.wake, queue))

    def waiting_queues(self) -> set[str]:
        return queues_with_waiting_work(self._db).intersection(QUEUES)
