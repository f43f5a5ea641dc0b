"""Room on the disk that holds the data folder."""

from core.messages import Message, msg
from pipeline.newsroom import Newsroom
from pipeline.notices import notify
from pipeline.store.data_folder import free_megabytes

LOW_MEGABYTES = 200


def problem(room: Newsroom) -> Message | None:
    if (free := free_megabytes(room.home)) >= LOW_MEGABYTES:
        return None
    return msg(
        "The disk has only {free} MB free. Free some room: on a full disk nothing is saved or"
        " posted.",
        free=free,
    )


def warn_when_low(room: Newsroom) -> None:
    """Once a day, and early, since a full disk cannot queue a notice."""
    if low := problem(room):
        with room.db.write() as session:
            notify(room, session, f"disk:{room.now().date()}", low, link="/health")
