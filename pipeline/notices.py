"""Tells the editors' chat what needs them."""

import secrets
from datetime import timedelta

from sqlalchemy.orm import Session

from connectors import chat
from core.messages import Message, WartaError
from core.text.hashing import digest
from core.text.urls import host_of, is_loopback
from pipeline.newsroom import Newsroom
from pipeline.store import notice_log
from pipeline.store.notice_log import Notice, NoticeState
from pipeline.store.vault import WrongKey

RETRY_SECONDS = (30, 120, 600, 1800, 7200)
# Retention forgets a key after 31 days at the soonest. What is older than this must not be
# raised again, unless its key starts with LASTING.
REMEMBERED_FOR = timedelta(days=30)
LASTING = "account:"


def notify(
    room: Newsroom,
    session: Session,
    key: str,
    message: Message,
    *,
    draft_id: int | None = None,
    link: str | None = None,
) -> None:
    """Sends once a `key`, and only if `session` commits. `link` is a URL or a path on the desk."""
    if draft_id is not None:
        link = f"/review?draft={draft_id}"
    state = NoticeState.WAITING if room.connections(session).notice_urls else NoticeState.OFF
    notice_id = notice_log.add(session, key, message, link, state, room.now())
    if notice_id is not None and state is NoticeState.WAITING:
        enqueue(room, session, notice_id, attempt=0)


def deliver(room: Newsroom, notice_id: int, attempt: int) -> None:
    """One round. A destination that has the notice is left out of the later ones."""
    with room.db.read() as session:
        notice = session.get(Notice, notice_id)
    if notice is None or notice.state is not NoticeState.WAITING:
        return
    error = None
    try:
        urls = destinations(room)
    except WrongKey as wrong:
        urls, error = [], wrong.message
    for url in urls:
        if digest(url) in notice.reached:
            continue
        try:
            send(room, url, notice.message, notice.link)
        except WartaError as failure:
            error = failure.message
            continue
        with room.db.write() as session:
            notice = session.get_one(Notice, notice_id)
            notice.reached = [*notice.reached, digest(url)]
    with room.db.write() as session:
        notice = session.get_one(Notice, notice_id)
        notice.tried_at, notice.error = room.now(), error
        if error is None:
            notice.state = NoticeState.SENT
        elif attempt < len(RETRY_SECONDS):
            enqueue(room, session, notice_id, attempt + 1)
        else:
            notice.state = NoticeState.FAILED


def destinations(room: Newsroom) -> list[str]:
    urls = room.connections().notice_urls
    return chat.destinations(urls.get_secret_value()) if urls else []


def send(room: Newsroom, url: str, message: Message, link: str | None) -> None:
    if link and link.startswith("/"):
        link = room.environment.desk_url.rstrip("/") + link
    chat.send(url, message.render(room.preferences().language), link)


def workflow_prefix(notice_id: int) -> str:
    return f"notice-{notice_id}-"


def enqueue(room: Newsroom, session: Session, notice_id: int, attempt: int) -> None:
    wait: float = RETRY_SECONDS[attempt - 1] if attempt else 0
    scale = room.environment.publishing_time_scale
    if wait and scale != 1 and all(is_loopback(host_of(url)) for url in destinations(room)):
        wait *= scale
    room.jobs.enqueue(
        session,
        "send_notice",
        notice_id,
        attempt,
        queue="chores",
        key=workflow_prefix(notice_id) + secrets.token_hex(4),
        delay_seconds=wait,
    )
