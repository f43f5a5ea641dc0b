"""Corrections and takedown notices: posted by Warta where it can, and otherwise left as a task."""

from sqlalchemy.orm import Session

from core.contracts.publishing import DeliveryKind, DeliveryState, Parcel, TaskKind
from core.messages import Message, msg
from core.platforms.table import RULES
from pipeline.newsroom import Newsroom
from pipeline.publishing import belonging, dispatch
from pipeline.store import deliveries, manual_tasks
from pipeline.store.delivery_tables import Approval, Delivery
from pipeline.store.drafts import Draft
from pipeline.store.manual_tasks import ManualTask

_FOR_STORY = msg(
    "A Story cannot be edited. If it shows the mistake, take it down, or post this correction as"
    " a new Story in the Instagram app."
)


def can_reply(post: Delivery) -> bool:
    return _can_post(post) and post.progress.post_ids[0] is not None


class Amendments:
    """Adds to one live post, under its draft's lock. The same text is never added twice."""

    def __init__(self, room: Newsroom, session: Session, draft: Draft, post: Delivery) -> None:
        self.room, self.session, self.draft, self.post = room, session, draft, post

    def correction(self, text: str, by: str) -> Delivery | ManualTask | None:
        """A delivery that it returns is still to be released."""
        if can_reply(self.post):
            return self._add(DeliveryKind.CORRECTION, text, by, self.post.progress.post_ids[0])
        if self.post.kind is DeliveryKind.STORY:
            lapsed = self.post.has_lapsed(self.room.now())
            return None if lapsed else self._ask_for(TaskKind.CORRECTION, _FOR_STORY, text, by)
        instruction = msg(
            "Add this correction to the post in the {platform} app. If the card is wrong, take"
            " the post down, mend the card and approve it again.",
            platform=self.post.platform.label,
        )
        return self._ask_for(TaskKind.CORRECTION, instruction, text, by)

    def notice(self, text: str, by: str) -> Delivery | ManualTask | None:
        """A delivery that it returns is still to be released."""
        if _can_post(self.post):
            return self._add(DeliveryKind.TAKEDOWN_NOTICE, text, by, None)
        name = self.post.platform.label
        instruction = msg("Post this notice in the {platform} app.", platform=name)
        return self._ask_for(TaskKind.NOTICE, instruction, text, by)

    def _add(self, kind: DeliveryKind, text: str, by: str, reply_to: str | None) -> Delivery | None:
        draft, post = self.draft, self.post
        parts = RULES[post.platform].split(text, self.room.preferences())
        parcel = Parcel(parts=parts, reply_to=reply_to)
        later = (d for d in deliveries.of_draft(self.session, draft.id) if d.id > post.id)
        if any(d.parcel == parcel and d.state is not DeliveryState.CANCELLED for d in later):
            return None
        approval = Approval(
            draft_id=draft.id, revision=draft.revision, approver=by, created_at=self.room.now()
        )
        account = belonging.account_of(self.session, post)
        return dispatch.add(
            self.session, draft, approval, post.platform, parcel, kind=kind, account=account
        )

    def _ask_for(
        self, kind: TaskKind, instruction: Message, text: str, by: str
    ) -> ManualTask | None:
        if any(task.text == text for task in manual_tasks.of_delivery(self.session, self.post.id)):
            return None
        task = ManualTask.about(self.post, kind, instruction, by, self.room.now(), text)
        self.session.add(task)
        return task


def _can_post(post: Delivery) -> bool:
    return RULES[post.platform].takes_text_posts and not post.to_outbox
