"""What a change does to a draft, and what state a draft is in."""

from collections.abc import Collection, Sequence

from core.contracts.base import Platform
from core.contracts.drafts import DraftContent, DraftState, Part
from core.contracts.publishing import DeliveryState

MADE_FROM = {
    Part.CAPTION_X: Part.RESEARCH,
    Part.CAPTION_IG: Part.RESEARCH,
    Part.IMAGE: Part.CAPTION_IG,
}
# The card counts as Instagram's: it can be mended for Instagram after X has posted.
SENT_TO: dict[Part, set[Platform]] = {
    Part.RESEARCH: set(),
    Part.CAPTION_X: {Platform.X},
    Part.CAPTION_IG: {Platform.INSTAGRAM},
    Part.IMAGE: {Platform.INSTAGRAM},
}


def value_of(content: DraftContent, part: Part) -> object:
    return getattr(content, part.value)


def marked(content: DraftContent, part: Part, *, by_hand: bool, remade: bool) -> DraftContent:
    """Notes that `part` has changed. Touching up a caption does not date the card made from it."""
    outdated = content.outdated - {part}
    if remade or part is Part.RESEARCH:
        outdated |= {
            later for later, earlier in MADE_FROM.items()
            if earlier is part and value_of(content, later)
        }  # fmt: skip
    hand_edited = content.hand_edited | {part} if by_hand else content.hand_edited - {part}
    return content.model_copy(update={"outdated": outdated, "hand_edited": hand_edited})


def in_step_with(part: Part, content: DraftContent, past: Sequence[DraftContent]) -> set[Part]:
    """The parts made from `part` that once stood beside this very value of it, not outdated."""
    return {
        later
        for then in past
        if value_of(then, part) == value_of(content, part)
        for later, earlier in MADE_FROM.items()
        if earlier is part
        and later not in then.outdated
        and value_of(then, later) == value_of(content, later)
    }


# The first that any delivery is in decides.
_STATE_OF_DELIVERIES = {
    DeliveryState.SENDING: DraftState.UPLOADING,
    DeliveryState.QUEUED: DraftState.UPLOADING,
    DeliveryState.UNKNOWN: DraftState.UNKNOWN,
    DeliveryState.HELD: DraftState.HELD,
    DeliveryState.FAILED: DraftState.FAILED,
    DeliveryState.SCHEDULED: DraftState.SCHEDULED,
    DeliveryState.POSTED: DraftState.PUBLISHED,
    DeliveryState.RETRACTED: DraftState.RETRACTED,
    DeliveryState.OUTBOX: DraftState.OUTBOX,
}


def state_of(
    content: DraftContent,
    deliveries: Collection[DeliveryState],
    *,
    partly_posted: bool,
    half_owed: bool,
    working: bool,
    rejected: bool,
    discarded: bool,
) -> DraftState:
    """`half_owed`: one platform's post is not on its way, and nobody has given it up."""
    state = next((_STATE_OF_DELIVERIES[s] for s in _STATE_OF_DELIVERIES if s in deliveries), None)
    live = partly_posted or DeliveryState.POSTED in deliveries
    if state in (DraftState.FAILED, DraftState.HELD, None) or (
        half_owed and state is DraftState.PUBLISHED
    ):
        if live:
            return DraftState.PUBLISHED if discarded else DraftState.PARTLY_PUBLISHED
        if discarded:
            return DraftState.DISCARDED
    if state:
        return state
    if working:
        return DraftState.REJECTED if rejected else DraftState.DRAFT
    complete = content.caption_x and content.caption_ig and content.image
    return DraftState.READY if complete else DraftState.DRAFT
