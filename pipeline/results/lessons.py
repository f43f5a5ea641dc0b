"""What results have shown so far. It is worked out in the background, so pages only look it up."""

from core.contracts.base import Platform
from core.contracts.results import Metric
from core.results import learning
from pipeline.newsroom import Newsroom
from pipeline.results import history
from pipeline.store import key_values

MOST_POSTS = 3000  # on each platform


def learn_hourly(room: Newsroom) -> None:
    hour = f"{room.now():%Y-%m-%d %H}"
    with room.db.read() as session:
        if key_values.get(session, "lessons-hour") == hour:
            return
    learn(room)
    with room.db.write() as session:
        key_values.put(session, "lessons-hour", hour)


def learn(room: Newsroom) -> None:
    preferences, since = room.preferences(), room.now() - learning.REMEMBERED_FOR
    with room.db.read() as session:
        posts = [
            post
            for platform in Platform
            for post in history.newest(
                session, platform, Metric.VIEWS, since, MOST_POSTS, preferences.zone
            )
        ]
    lessons = learning.learn(posts, preferences.slots)
    with room.db.write() as session:
        key_values.put(session, "lessons", lessons.model_dump(mode="json"))
