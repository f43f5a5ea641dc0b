"""A chore that keeps failing leaves no queue to grow, so it needs an alarm of its own."""

from datetime import datetime, timedelta

from sqlalchemy.orm import Session

from core.messages import Message, msg
from pipeline.newsroom import Newsroom
from pipeline.notices import notify
from pipeline.store import key_values
from pipeline.store.database import lock

_OPTION = "failing-chores"  # for each list of chores, those that fail and since when


def record(room: Newsroom, chore_list: str, failed: list[str]) -> None:
    """After each turn. Those that are left out have recovered."""
    with room.db.write() as session:
        lock(session, _OPTION)
        lists = key_values.get(session, _OPTION, {})
        before = lists.get(chore_list, {})
        if failed or before:
            since = {name: before.get(name, room.now().isoformat()) for name in failed}
            key_values.put(session, _OPTION, lists | {chore_list: since})
            for key, problem in problems(room, session).items():
                notify(room, session, key, problem, link="/health")


def problems(room: Newsroom, session: Session) -> dict[str, Message]:
    """By the key of each one's notice."""
    stalled = room.now() - timedelta(minutes=room.environment.stall_minutes)
    return {
        f"chore:{name}:{since}": msg(
            "The background job {name} keeps failing. Look for it in the log.", name=name
        )
        for failing in key_values.get(session, _OPTION, {}).values()
        for name, since in failing.items()
        if datetime.fromisoformat(since) <= stalled
    }
