"""Stages, and what a task at one is asked to do."""

from enum import StrEnum

from pydantic import AwareDatetime

from core.contracts.base import Contract, Part
from core.contracts.items import FetchOrder


class TaskState(StrEnum):
    QUEUED = "queued"
    RUNNING = "running"
    PAUSED = "paused"
    DONE = "done"
    FAILED = "failed"
    ABORTED = "aborted"


UNDER_WAY = (TaskState.QUEUED, TaskState.RUNNING)
OPEN_STATES = (*UNDER_WAY, TaskState.PAUSED)


class TaskOrder(Contract):
    salt: str = ""  # set by a rerun or a retry: it takes the task past the cache

    # Scraping and screening
    fetch: FetchOrder | None = None
    again: bool = False  # screens the recent items anew
    draft_top: int = 0
    round_up: bool = False  # the top stories make one draft together
    item_ids: list[int] | None = None  # the top stories are chosen among these

    # Drafting. The tasks that follow from one request share its time and revision, so that
    # none of them overwrites what a person has typed or approved since.
    asked_at: AwareDatetime | None = None
    base_revision: int = 1
    then: frozenset[Part] = frozenset()  # the parts to make once this one is done
    instruction: str = ""  # from a person: "shorter", or a rejection's note
    feedback: str = ""  # from the editor agent
    only: dict[int, str] | None = None  # the round-up's stories to redo, each with its feedback
    round: int = 1
    caption: Part | None = None  # the one that the editor agent reads, or the card
    together: bool = False  # the card and its caption are both new, and are read in one call
    generate_art: bool | None = None  # None keeps the art that the card has
    slide: int = 0  # the picture that the art is for
    carousel: bool = False  # a single card is to get slides
