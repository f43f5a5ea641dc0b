"""From the editor's decision to the post."""

from enum import StrEnum
from typing import Literal

from pydantic import AwareDatetime, computed_field

from core.contracts.base import Contract, Platform
from core.messages import Message


class ValidationResult(Contract):
    """The editor's decision at the gate."""

    caption_x_approved: bool
    caption_ig_approved: bool
    image_approved: bool
    status: Literal["ACC", "REJECT"]
    reviewer_note: str = ""


class DeliveryState(StrEnum):
    SCHEDULED = "scheduled"
    QUEUED = "queued"
    SENDING = "sending"
    POSTED = "posted"
    FAILED = "failed"
    UNKNOWN = "unknown"
    HELD = "held"
    OUTBOX = "outbox"
    CANCELLED = "cancelled"
    RETRACTED = "retracted"


class DeliveryKind(StrEnum):
    POST = "post"
    STORY = "story"  # on Instagram: one tall picture with no caption, shown for a day
    CORRECTION = "correction"
    TAKEDOWN_NOTICE = "takedown_notice"


# What an approval on Review sends. The other kinds amend these.
FROM_REVIEW = (DeliveryKind.POST, DeliveryKind.STORY)


class Action(StrEnum):
    """What an editor can do to one delivery."""

    SEND = "send"  # retry a failure, release a hold, or answer "send it" to a doubt
    RESCHEDULE = "reschedule"
    CANCEL = "cancel"
    MARK_LIVE = "mark_live"  # "it is live", or "I posted it by hand"
    UNMARK = "unmark"
    LEAVE_OUT = "leave_out"  # accept that a post which Warta cancelled will not be approved again
    DELETE_AGAIN = "delete_again"  # retry a takedown that was refused


class Standing(Contract):
    """What a page said of a delivery. A button means something else once this has changed."""

    state: DeliveryState
    parts_posted: int


class EventKind(StrEnum):
    """What can happen to one delivery."""

    APPROVED = "approved"
    SCHEDULED = "scheduled"
    RELEASED = "released"  # a person said to send it now
    HELD = "held"
    FAILED = "failed"
    UNSURE = "unsure"
    CANCELLED = "cancelled"
    OUTBOX = "outbox"
    PART_POSTED = "part_posted"
    POSTED = "posted"
    MARKED = "marked"
    UNMARKED = "unmarked"
    CORRECTION_APPROVED = "correction_approved"
    CORRECTED = "corrected"
    TAKEDOWN_ASKED = "takedown_asked"
    TAKEDOWN_REFUSED = "takedown_refused"
    TAKEN_DOWN = "taken_down"
    NOTICE_POSTED = "notice_posted"  # by hand; one that Warta posts is a delivery of its own


class TaskKind(StrEnum):
    """What an editor may have to do in the platform's own app."""

    CORRECTION = "correction"
    NOTICE = "notice"
    DELETION = "deletion"


class Picture(Contract):
    jpeg: str  # blob hash
    alt_text: str = ""
    ai_art: bool = False


class Parcel(Contract):
    """Exactly what one platform is sent. It is frozen at approval."""

    parts: list[str]  # a thread's posts, or the one caption, which is empty for a Story
    pictures: list[Picture] = []
    reply_to: str | None = None  # the post that a correction answers

    @property
    def text(self) -> str:
        return "\n\n".join(self.parts)

    @property
    def card(self) -> str | None:
        """The first picture's file, which stands for the post."""
        return self.pictures[0].jpeg if self.pictures else None


class Upload(Contract):
    id: str  # X's media id, or Instagram's container
    at: AwareDatetime
    ready: bool = False  # the alt text is set, or the container is finished


class Progress(Contract):
    """What the platform has given back so far."""

    uploads: list[Upload | None] = []  # in the order of the parcel's pictures; None is still to do
    carousel: Upload | None = None  # the container that holds the uploads, where there are several
    post_ids: list[str | None] = []  # one a live part; None where the id is not known
    deleted: int = 0  # how many of them a takedown has dealt with, from the end

    @property
    def live_parts(self) -> list[int]:
        """Their positions. A takedown has to pass over a part whose id is not known."""
        untouched = len(self.post_ids) - self.deleted
        return [n for n, id in enumerate(self.post_ids) if n < untouched or id is None]

    @property
    def next_to_delete(self) -> int | None:
        """From the end, so that the first post, which people link to, marks what is left."""
        return next((n for n in reversed(self.live_parts) if self.post_ids[n]), None)


class UnknownOutcome(Contract):
    """A publishing request whose outcome is not known, and what has been learnt since."""

    cause: Message
    quiet_until: AwareDatetime  # until then, the post may still show up
    first_empty_read: AwareDatetime | None = None
    failed_reads: int = 0
    handed_over: bool = False  # the editor decides, so nothing is resent unasked
    waived: bool = False  # the editor has said to send it all the same


class BeforeMark(Contract):
    """A delivery as it stood when a person marked it as posted, for undoing that."""

    state: DeliveryState
    revision: int  # the draft's
    error: Message | None = None
    progress: Progress = Progress()
    post_url: str | None = None
    doubt: UnknownOutcome | None = None
    withdrawn: bool = False


class DueCorrection(Contract):
    """Approved while it was not known whether the post is live. It applies if so."""

    text: str
    by: str


class Step(StrEnum):
    UPLOAD = "upload"
    PREPARE = "prepare"
    ASSEMBLE = "assemble"
    PUBLISH = "publish"
    LOOK = "look"
    LINK = "link"
    DELETE = "delete"


class UploadRequest(Contract):
    platform: Platform
    kind: DeliveryKind
    step: Step
    parcel: Parcel
    progress: Progress
    now: AwareDatetime
    sending_at: AwareDatetime | None = None  # when the next part was first sent, if it was
    read_from: AwareDatetime | None = None  # how far back to look for it on the account
    taken: frozenset[str] = frozenset()  # ids of posts that belong to other deliveries
    has_twin: bool = False  # a post with this text may be another delivery's all the same
    live_by: AwareDatetime | None = None  # when it was known to be live, if it is
    # Of the pictures that are to be uploaded, by their place in the parcel
    jpegs: dict[int, bytes] = {}
    image_urls: dict[int, str] = {}


UploadOutcome = Literal["posted", "failed", "unknown", "advanced", "absent", "waiting"]


class UploadResult(Contract):
    """Of one step. `advanced`: it succeeded and published nothing. `absent`: a complete read
    did not show the post. `waiting`: nothing happened, and a later try may succeed."""

    platform: Platform
    outcome: UploadOutcome
    progress: Progress
    post_url: str | None = None
    error: Message | None = None
    resendable: bool = True  # False: the platform would only refuse it again
    reset_seconds: float | None = None  # the platform's own word on how long to wait
    limited: bool = False  # a rate limit or quota, not a fault

    @computed_field  # type: ignore[prop-decorator]
    @property
    def success(self) -> bool:
        return self.outcome == "posted"


class LivePost(Contract):
    """A post as the account shows it."""

    id: str
    text: str  # as it was written, so far as the platform's rewriting can be undone
    created_at: AwareDatetime  # by our clock
    url: str | None
    parent: str | None = None
