"""What a change does to a draft, and what state a draft is in."""

from collections.abc import Collection, Sequence

from core.card.labels import without_ai_label
from core.contracts.base import CAPTION_OF, CARD_MADE_FOR, PLATFORM_OF, Part, Platform
from core.contracts.drafts import Card, DraftContent, DraftState
from core.contracts.images import CardSpec
from core.contracts.publishing import DeliveryState
from core.own_posts.sponsorship import without_label

MADE_FROM = {**dict.fromkeys(PLATFORM_OF, Part.RESEARCH), Part.IMAGE: CAPTION_OF[CARD_MADE_FOR]}
# The card counts as Instagram's: it can be mended for Instagram after X has posted.
SENT_TO: dict[Part, set[Platform]] = {
    Part.RESEARCH: set(),
    **{part: {platform} for part, platform in PLATFORM_OF.items()},
    Part.IMAGE: {CARD_MADE_FOR},
}
_FIELDS = {Part.RESEARCH: "research", Part.IMAGE: "pictures"}


def value_of(content: DraftContent, part: Part) -> object:
    if part in PLATFORM_OF:
        return content.caption(PLATFORM_OF[part])
    return getattr(content, _FIELDS[part])


def with_value(content: DraftContent, part: Part, value: object) -> DraftContent:
    if part in PLATFORM_OF:
        captions = {**content.captions, PLATFORM_OF[part]: value}
        return content.model_copy(update={"captions": captions})
    return content.model_copy(update={_FIELDS[part]: value})


def made_after(part: Part) -> set[Part]:
    """The parts that are made from this one, and those that are made from them."""
    direct = {later for later, earlier in MADE_FROM.items() if earlier is part}
    return direct.union(*map(made_after, direct))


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


def stood_together(later: Part, content: DraftContent, past: Sequence[DraftContent]) -> bool:
    """Whether the part, as it is now, was ever up to date beside its source as that is now."""
    pair = later, MADE_FROM[later]
    return any(
        later not in then.outdated
        and all(_wording(then, part) == _wording(content, part) for part in pair)
        for then in past
    )


def is_unchanged(part: Part, content: DraftContent, earlier: DraftContent) -> bool:
    """Drawing the same card again is no change, and nor are spaces or the label for AI art."""
    if part is Part.IMAGE:
        return looks(content.pictures) == looks(earlier.pictures)
    return _wording(content, part) == _wording(earlier, part)


def looks(pictures: Sequence[Card]) -> list[tuple[CardSpec, str | None]]:
    """What the pictures show, whichever files they were drawn into."""
    return [(card.spec, card.art) for card in pictures]


def _wording(content: DraftContent, part: Part) -> object:
    if part in PLATFORM_OF:
        return without_ai_label(content.caption(PLATFORM_OF[part])).split()
    if part is Part.IMAGE:
        return content.image and content.image.spec.headline
    return content.research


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
    own: bool = False,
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
    complete = all(map(content.caption, Platform)) and bool(content.image)
    if own:  # its writer may mean it for one platform alone
        complete = any(without_label(caption).strip() for caption in content.captions.values())
    return DraftState.READY if complete else DraftState.DRAFT
