"""Keeps what a person typed when it cannot go into the draft, until they give it up."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from sqlalchemy.orm import Session

from core.contracts.base import Part
from core.messages import Message, WartaError
from core.text.erasures import SLIP, erased
from core.text.typed_values import read_text
from pipeline.newsroom import Newsroom
from pipeline.store import drafts, reviews
from pipeline.store.reviews import KeptText

MAX_TEXT_CHARACTERS = 50_000


class Kept(WartaError):
    """The text was refused, and is stored beside the draft."""


@dataclass(frozen=True)
class Typed:
    draft_id: int
    part: Part
    field: str  # as in `KeptText`
    text: str
    base: int
    author: str
    typist: str = ""  # where the author's name is not enough to tell people apart

    @property
    def owner(self) -> str:
        return self.typist or self.author


@contextmanager
def keeping(room: Newsroom, typed: Typed) -> Iterator[None]:
    """The block saves the text. If it refuses, the text is kept and `Kept` is raised."""
    text = read_text(typed.text, MAX_TEXT_CHARACTERS)
    try:
        yield
    except WartaError as refused:
        with room.db.write() as session:
            drafts.get(session, typed.draft_id, lock=True)
            _keep(room, session, typed, text, refused.message)
        raise Kept(refused.message) from refused
    with room.db.read() as session:
        if _earlier_try(session, typed) is None:
            return
    with room.db.write() as session:
        drafts.get(session, typed.draft_id, lock=True)
        if kept := _earlier_try(session, typed):
            kept.resolved, kept.used = True, not erased(kept.text, text)


def _keep(room: Newsroom, session: Session, typed: Typed, text: str, reason: Message) -> None:
    def new_row() -> KeptText:
        row = KeptText(
            draft_id=typed.draft_id,
            part=typed.part,
            field=typed.field,
            author=typed.author,
            typist=typed.owner,
            base=typed.base,
        )
        session.add(row)
        return row

    # The open row keeps its id, so that a tap which carries more typing still finds it.
    kept = _earlier_try(session, typed)
    if kept and erased(kept.text, text) > SLIP:
        past = new_row()
        past.text, past.at, past.reason, past.resolved = kept.text, kept.at, kept.reason, True
    kept = kept or new_row()
    kept.text, kept.at, kept.reason, kept.passed_over_by = text, room.now(), reason, None


def _earlier_try(session: Session, typed: Typed) -> KeptText | None:
    """A caption typed over another revision, perhaps in another tab, is a conflict of its own."""
    return next(
        (
            kept
            for kept in reviews.kept_texts(session, typed.draft_id)
            if (kept.part, kept.field, kept.typist) == (typed.part, typed.field, typed.owner)
            and (typed.field or kept.base == typed.base)
        ),
        None,
    )
