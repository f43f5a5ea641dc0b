"""What the result of a step means for its delivery."""

from datetime import timedelta

import structlog
from sqlalchemy.orm import Session

from core.contracts.publishing import (
    DeliveryKind,
    DeliveryState,
    EventKind,
    Progress,
    Step,
    UnknownOutcome,
    UploadRequest,
    UploadResult,
)
from core.messages import Message, WartaError, msg
from core.platforms.table import RULES
from core.publishing import reconciliation, uploads
from core.publishing.steps import LINK_SECONDS, SETBACK_SECONDS, limit_seconds
from pipeline.accounts import account_status
from pipeline.newsroom import Newsroom
from pipeline.notices import notify
from pipeline.publishing import dispatch, loose_ends, story_order, takedowns
from pipeline.publishing.amendments import Amendments
from pipeline.publishing.parcels import price_of
from pipeline.store import deliveries
from pipeline.store.delivery_tables import Delivery
from pipeline.store.drafts import Draft

log = structlog.get_logger()


class Outcomes:
    """Changes one delivery, under its draft's lock. `wake_at` says when its next step is due."""

    def __init__(self, room: Newsroom, session: Session, draft: Draft, delivery: Delivery) -> None:
        self.room, self.session, self.draft, self.delivery = room, session, draft, delivery
        self.now = room.now()
        self.scale = account_status.time_scale(room, delivery.platform)

    def record(self, request: UploadRequest, result: UploadResult) -> None:
        self.delivery.changed_at = self.now
        if request.step is Step.PREPARE and self.delivery.charge:
            # Each alt text has been counted as a call of its own, and is never refunded.
            rest = uploads.unprepared(request.parcel, result.progress)
            self.delivery.charge.dollars = price_of(self.room, self.delivery.platform, rest)
        if request.step is Step.LINK:
            self._linked(result)
        elif result.success:
            self.posted(result.progress, result.post_url)
        else:
            self.delivery.progress = result.progress
            if request.step is Step.LOOK:
                self._not_found(request, result)
            elif request.step is Step.DELETE:
                self._deleted(result)
            else:
                self._not_posted(result)
        failed = self.delivery.state is DeliveryState.FAILED
        if failed and request.step is Step.PREPARE and not self.delivery.sending_at:
            # What did not finish may be stuck for good, so a retry makes it anew.
            self.delivery.progress = (
                uploads.without_container(request.parcel, result.progress)
                if request.progress.carousel
                else uploads.without_stuck(result.progress)
            )

    def record_late(self, request: UploadRequest, result: UploadResult) -> bool:
        """The delivery changed hands meanwhile. Only word that a part is live still counts."""
        if not result.success or request.step is Step.LINK:
            return False
        delivery, index = self.delivery, len(request.progress.post_ids)
        if delivery.parts_posted == index:
            self.posted(result.progress, result.post_url)
            return True
        delivery.before_mark = None  # the platform has borne the mark out
        known, found = delivery.progress.post_ids[index], result.progress.post_ids[index]
        if known and found and known != found:
            log.error("a part is live twice", delivery=delivery.id, posts=[known, found])
        return False

    def posted(self, progress: Progress, post_url: str | None, *, by: str | None = None) -> None:
        """`by` is the person who says so, where the platform did not."""
        delivery = self.delivery
        delivery.progress, delivery.post_url, delivery.before_mark = progress, post_url, None
        whole = delivery.parts_posted >= len(delivery.parcel.parts)
        if by:
            delivery.log(EventKind.MARKED, self.now, by, text=post_url or "")
        else:
            delivery.log(EventKind.POSTED if whole else EventKind.PART_POSTED, self.now)
        self._apply_due_corrections()
        # Its text was frozen all along, and half a thread is worse than a whole one.
        delivery.withdrawn = delivery.resent = False
        delivery.setbacks, delivery.doubt = 0, None
        if not whole:
            delivery.sending_at = None
            self._queue()
            return
        delivery.move(DeliveryState.POSTED, self.now)
        if delivery.kind is DeliveryKind.CORRECTION and not by:  # a mark may yet be undone
            self._log_on_corrected_post()
        story_order.after_feed_post(self.room, self.session, delivery)
        if (
            post_url is None
            and RULES[delivery.platform].publishes_container
            and delivery.sending_at
        ):
            # A Story is known only by being the one new Story, so it must have had time to show.
            unnamed = delivery.kind is DeliveryKind.STORY and progress.post_ids[0] is None
            delivery.wake_at = self.now + reconciliation.SILENCE * (self.scale if unnamed else 0)

    def doubt(self, cause: Message) -> None:
        self.check(reconciliation.begin(cause, self.now, self.scale))

    def check(self, doubt: UnknownOutcome) -> None:
        checking = msg("{cause} Warta is checking whether it was posted.", cause=doubt.cause)
        self.delivery.move(DeliveryState.UNKNOWN, self.now, checking)
        self.delivery.doubt, self.delivery.wake_at = doubt, self.now

    def await_account(self, reason: Message) -> None:
        """Its own account is not connected. What is known of the post stays as it is."""
        delivery = self.delivery
        if delivery.state is DeliveryState.UNKNOWN:
            delivery.move(DeliveryState.UNKNOWN, self.now, reason)
            self._tell(msg("Not sure on {platform}: {title}. {reason}", **self._about(reason)))
        elif delivery.retracted_by:
            delivery.turn += 1
            self._still_live(reason)
        elif delivery.state is not DeliveryState.POSTED:  # that lacks only its link
            self.hold(reason)
        delivery.wake_at, delivery.awaits_account = None, True

    def hold(self, reason: Message) -> None:
        self.delivery.move(DeliveryState.HELD, self.now, reason)
        self._tell(msg("Held on {platform}: {title}. {reason}", **self._about(reason)))

    def fail(self, reason: Message) -> None:
        self.delivery.move(DeliveryState.FAILED, self.now, reason)
        self._tell(msg("Failed on {platform}: {title}. {reason}", **self._about(reason)))

    def more_to_delete(self) -> bool:
        """Where there is not, the takedown ends here, or is handed to a person."""
        progress = self.delivery.progress
        lapsed = self.delivery.has_lapsed(self.now)
        if progress.next_to_delete is not None and not lapsed:
            return True
        if lapsed or not progress.live_parts:
            takedowns.finish(self.session, self.delivery, self.now)
        elif len(progress.post_ids) > 1:
            self._still_live(msg("It has no link to the posts of the thread that are left."))
        else:
            self._still_live(msg("Warta does not know the post's address."))
        return False

    def _still_live(self, cause: Message) -> None:
        reason = takedowns.hand_over(self.session, self.delivery, self.now, cause)
        self._tell(msg("Still on {platform}: {title}. {reason}", **self._about(reason)))

    def _apply_due_corrections(self) -> None:
        room, session, draft = self.room, self.session, self.draft
        for due in self.delivery.corrections_due or ():
            made = Amendments(room, session, draft, self.delivery).correction(due.text, due.by)
            if isinstance(made, Delivery):
                try:
                    dispatch.release(room, session, made)
                except WartaError as error:  # the post must go on record all the same
                    Outcomes(room, session, draft, made).fail(error.message)
            elif made:
                about = self._about(made.instruction)
                told = msg("Live on {platform} without its correction: {title}. {reason}", **about)
                self._tell(told)
        self.delivery.corrections_due = None

    def _log_on_corrected_post(self) -> None:
        reply = self.delivery
        for post in deliveries.of_draft(self.session, self.draft.id):
            if reply.parcel.reply_to in post.progress.post_ids:
                by = reply.approval.approver
                post.log(EventKind.CORRECTED, self.now, by, text=reply.parcel.text)

    def _not_posted(self, result: UploadResult) -> None:
        if result.error is None:
            self._queue()
        elif result.outcome == "unknown":
            self.doubt(result.error)
            self.delivery.resent |= not result.resendable
        elif result.outcome == "failed":
            self.fail(result.error)
        elif (wait := self._setback(result)) is None:
            self.fail(msg("{cause} Warta gave up after five minutes. Retry.", cause=result.error))
        else:
            self._queue(result.error)
            # Past this it would be held anyway, and the editor should hear of that in time.
            late = timedelta(minutes=self.room.preferences().late_minutes, seconds=1)
            self.delivery.wake_at = min(self.now + wait, self.delivery.due_at + late)

    def _not_found(self, request: UploadRequest, result: UploadResult) -> None:
        delivery, doubt = self.delivery, self.delivery.doubt
        assert doubt is not None
        if doubt.handed_over:
            delivery.setbacks += 1
            watching = delivery.setbacks < reconciliation.WATCH_READS
            delivery.wake_at = (
                self.now + reconciliation.WATCH_EVERY * self.scale if watching else None
            )
        elif result.error is not None:
            self._unreadable(result, result.error)
        elif not reconciliation.is_absent(doubt, request.now, self.scale):
            delivery.doubt = reconciliation.after_empty_read(doubt, self.now)
            delivery.wake_at = reconciliation.next_read(delivery.doubt, self.now, self.scale)
        elif delivery.resent:
            delivery.doubt = None
            self.fail(msg("{cause} The account does not show the post.", cause=doubt.cause))
        else:
            delivery.resent, delivery.doubt = True, None
            self._queue()

    def _unreadable(self, result: UploadResult, cause: Message) -> None:
        delivery, doubt = self.delivery, self.delivery.doubt
        assert doubt is not None
        failed = doubt.failed_reads
        if result.outcome == "waiting" and failed < len(reconciliation.FAILED_READ_SECONDS):
            delivery.doubt = doubt.model_copy(update={"failed_reads": failed + 1})
            wait = timedelta(seconds=reconciliation.FAILED_READ_SECONDS[failed]) * self.scale
            delivery.wake_at = self.now + (self._until_reset(result, failed) or wait)
            return
        reason = msg(
            "{cause} Warta cannot tell whether it was posted: {why} Look at the account, then"
            " say whether it is live.",
            cause=doubt.cause,
            why=cause,
        )
        delivery.move(DeliveryState.UNKNOWN, self.now, reason)
        delivery.doubt = doubt.model_copy(update={"handed_over": True})
        delivery.setbacks, delivery.wake_at = 0, self.now + reconciliation.WATCH_EVERY * self.scale
        self._tell(msg("Not sure on {platform}: {title}. {reason}", **self._about(reason)))

    def _linked(self, result: UploadResult) -> None:
        delivery = self.delivery
        delivery.progress, delivery.post_url = result.progress, result.post_url
        delivery.wake_at = None
        if result.post_url:
            delivery.before_mark = None  # the platform has borne the mark out
        if result.post_url is None and delivery.setbacks < len(LINK_SECONDS):
            wait = timedelta(seconds=LINK_SECONDS[delivery.setbacks]) * self.scale
            delivery.wake_at = self.now + wait
            delivery.setbacks += 1

    def _deleted(self, result: UploadResult) -> None:
        if result.error is None:
            self.more_to_delete()
        elif result.outcome == "waiting" and (wait := self._setback(result)) is not None:
            self.delivery.wake_at, self.delivery.error = self.now + wait, result.error
        else:
            self._still_live(result.error)

    def _setback(self, result: UploadResult) -> timedelta | None:
        """How long to wait, or None when it is time to give up. A limit is always waited out."""
        count = self.delivery.setbacks
        self.delivery.setbacks += 1
        if wait := self._until_reset(result, count):
            return wait
        if count >= len(SETBACK_SECONDS):
            return None
        return timedelta(seconds=SETBACK_SECONDS[count]) * self.scale

    def _until_reset(self, result: UploadResult, count: int) -> timedelta | None:
        if result.reset_seconds is not None:  # the platform's own time is not ours to scale
            return timedelta(seconds=result.reset_seconds + SETBACK_SECONDS[0] * self.scale)
        return timedelta(seconds=limit_seconds(count)) * self.scale if result.limited else None

    def _queue(self, waiting_for: Message | None = None) -> None:
        self.delivery.move(DeliveryState.QUEUED, self.now, waiting_for)
        self.delivery.wake_at = self.now

    def _about(self, reason: Message) -> dict[str, str | Message]:
        platform, reason = self.delivery.destination, loose_ends.explain(self.delivery, reason)
        return {"platform": platform, "title": self.draft.title, "reason": reason}

    def _tell(self, message: Message) -> None:
        key = f"delivery:{self.delivery.id}:{self.delivery.turn}"
        notify(self.room, self.session, key, message, draft_id=self.draft.id)
