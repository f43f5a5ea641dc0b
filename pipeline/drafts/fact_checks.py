"""Gets a verdict on each statement that lacks one: after a hand edit, and before an approval."""

import secrets
import threading
import time
from collections.abc import Collection, Mapping
from dataclasses import dataclass, replace
from datetime import timedelta

from sqlalchemy.orm import Session

from agents import fact_check
from core.checks import CheckContext, card_texts
from core.checks.verdicts import unjudged
from core.contracts.base import PLATFORM_OF, Part
from core.contracts.checks import CheckResult, FactCheckRequest, Judgement, Statement
from core.contracts.drafts import DraftContent
from core.contracts.models import Attempt
from core.messages import Message, WartaError, msg
from core.round_ups.context import RoundUpContext
from pipeline.drafts.blockers import UNCHECKED
from pipeline.drafts.checks import check_context, check_parts, has_fact_checker
from pipeline.drafts.side_by_side import side_by_side
from pipeline.newsroom import Newsroom
from pipeline.spending import metered_writer
from pipeline.store import drafts, reviews, verdicts
from pipeline.store.attempts import AgentAttempt

WAIT_SECONDS = 8
_POLL_SECONDS = 0.1
_GIVEN_UP_AFTER = timedelta(minutes=2)  # whoever was asking may have been killed


@dataclass(frozen=True)
class CheckedDraft:
    """A draft as it stood at one moment, checked."""

    room: Newsroom
    draft_id: int
    content: DraftContent
    context: CheckContext
    results: dict[Part, CheckResult]

    def statements(self, parts: Collection[Part] = tuple(Part)) -> list[Statement]:
        results = [result for part, result in self.results.items() if part in parts]
        return [statement for result in results for statement in result.statements]

    def by_source(self) -> dict[int | None, "CheckedDraft"]:
        """A round-up divides into its stories, by id, and under None the words of no story.

        A model is shown one of these at a time, so it never has another story's articles.
        """
        whole = self.context
        if not isinstance(whole, RoundUpContext):
            return {None: self}
        return {story_id: self._share(whole, story_id) for story_id in (None, *whole.stories)}

    def _share(self, whole: RoundUpContext, story_id: int | None) -> "CheckedDraft":
        captions = {p: whole.told_in(text, story_id) for p, text in self.content.captions.items()}
        pictures = [card for card in self.content.pictures if whole.story_on(card.spec) == story_id]
        results = {
            part: CheckResult(
                length=result.length,
                findings=[each for each in result.findings if each.story_id == story_id],
                statements=[each for each in result.statements if each.story_id == story_id],
            )
            for part, result in self.results.items()
        }
        content = self.content.model_copy(update={"captions": captions, "pictures": pictures})
        return replace(self, content=content, context=whole.of_story(story_id), results=results)

    def request(self, statements: Collection[Statement]) -> FactCheckRequest:
        posts = {
            f"{platform.label} caption": self.content.caption(platform)
            for part, platform in PLATFORM_OF.items()
            if any(each in statements for each in self.statements([part]))
        }
        if any(each in statements for each in self.statements([Part.IMAGE])):
            for number, card in enumerate(self.content.pictures, 1):
                name = f"slide {number}" if self.content.is_carousel else "card"
                posts[name] = "\n".join(card_texts(card.spec))
        return FactCheckRequest.of(statements, posts, self.context.preferences)

    def mark_asked(self, session: Session, texts: Collection[str]) -> None:
        drafts.get(session, self.draft_id, lock=True)
        verdicts.ask(session, self.draft_id, self.context.source_hash, texts, self.room.now())

    def being_asked(self, session: Session) -> set[str]:
        since = self.room.now() - _GIVEN_UP_AFTER
        return verdicts.being_asked(session, self.draft_id, self.context.source_hash, since)

    def record(self, session: Session, said: Mapping[str, Judgement]) -> None:
        drafts.get(session, self.draft_id, lock=True)
        verdicts.answer(session, self.draft_id, self.context.source_hash, said, self.room.now())

    def record_failure(self, session: Session, texts: Collection[str], cause: Message) -> None:
        self.record(session, dict.fromkeys(texts, unjudged(cause)))


def read(room: Newsroom, draft_id: int) -> CheckedDraft:
    with room.db.read() as session:
        draft = drafts.get(session, draft_id)
        content, context = drafts.content(session, draft), check_context(room, session, draft)
    return CheckedDraft(room, draft_id, content, context, check_parts(content, context))


def check_after_pause(room: Newsroom, draft_id: int, revision: int) -> None:
    """If the typing has gone on, the later edit's own check will do."""
    with room.db.read() as session:
        later = drafts.history(session, draft_id, after=revision)
    if has_fact_checker(room) and not any(each.by_hand for each in later):
        shares = read(room, draft_id).by_source()
        side_by_side(lambda each: _ask(shares[each], _claim(shares[each])), shares)


def settle(room: Newsroom, draft_id: int, revision: int) -> None:
    """Waits a few seconds for the verdicts that are lacking. Any that still is gets a failure."""
    with room.db.read() as session:
        moved_on = drafts.get(session, draft_id).revision != revision
        confirmed = UNCHECKED in reviews.overriders(session, draft_id, revision)
    if moved_on or confirmed or not has_fact_checker(room):
        return
    shares = read(room, draft_id).by_source()
    side_by_side(lambda each: _settle(shares[each]), shares)


def _settle(reading: CheckedDraft) -> None:
    room = reading.room
    if not (lacking := {each.text for each in reading.statements() if each.verdict == "unchecked"}):
        return
    # Not through the queues: the command line has no workers yet, and a queue may be full.
    threading.Thread(target=_ask, args=(reading, _claim(reading)), daemon=True).start()
    deadline = time.monotonic() + WAIT_SECONDS
    while lacking and time.monotonic() < deadline:
        time.sleep(_POLL_SECONDS)
        with room.db.read() as session:
            lacking &= reading.being_asked(session)
    if lacking:
        with room.db.write() as session:
            reading.record_failure(session, lacking, msg("The model has not answered yet."))


def _claim(reading: CheckedDraft) -> list[Statement]:
    room, draft_id, source = reading.room, reading.draft_id, reading.context.source_hash
    with room.db.write() as session:
        drafts.get(session, draft_id, lock=True)
        taken = reading.being_asked(session)
        known = verdicts.judgements(session, draft_id, source)
        taken |= {text for text, judgement in known.items() if not judgement.failure}
        ours = [each for each in reading.statements() if not (each.settled or each.text in taken)]
        reading.mark_asked(session, {each.text for each in ours})
    return ours


def _ask(reading: CheckedDraft, statements: list[Statement]) -> None:
    if not statements:
        return
    room, request = reading.room, reading.request(statements)

    def log_attempt(attempt: Attempt) -> None:
        with room.db.write() as session:
            session.add(AgentAttempt(at=room.now(), draft_id=reading.draft_id, **dict(attempt)))

    # A second try must not be answered from the cache with the reply that failed.
    salt = secrets.token_hex(8) if any(each.failure for each in statements) else ""
    try:
        writer = metered_writer.writer_for(room, "editor", salt, reading.draft_id)
        said = fact_check.run(request, reading.context, writer, log_attempt) if writer else {}
    except WartaError as error:
        said = dict.fromkeys(request.statements, unjudged(error.message))
    with room.db.write() as session:
        reading.record(session, said)
