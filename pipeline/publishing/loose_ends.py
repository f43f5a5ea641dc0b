"""What a draft's posts still need from a person, in words that never hide what is live."""

from collections.abc import Iterable
from dataclasses import dataclass

from core.contracts.publishing import DeliveryKind, DeliveryState, TaskKind
from core.messages import Message, msg
from pipeline.store.delivery_tables import Delivery
from pipeline.store.manual_tasks import ManualTask


@dataclass(frozen=True)
class LooseEnd:
    message: Message
    misleads: bool  # readers still see something that the outlet wants gone or corrected


def of(sent: Iterable[Delivery], tasks: Iterable[ManualTask]) -> list[LooseEnd]:
    """The gravest first."""
    ends = [
        LooseEnd(
            _named(d, explain(d, d.error)), d.being_taken_down or d.kind is DeliveryKind.CORRECTION
        )
        for d in sent
        if d.needs_person and d.error
    ]
    ends += [
        LooseEnd(_about_task(task), task.kind is TaskKind.CORRECTION)
        for task in tasks
        if not task.done_at and task.kind is not TaskKind.DELETION  # its delivery has said so
    ]
    return sorted(ends, key=lambda end: not end.misleads)


def note(delivery: Delivery) -> Message | None:
    """What to say beside its state."""
    return explain(delivery, delivery.error) if delivery.error else _what_is_live(delivery)


def explain(delivery: Delivery, reason: Message) -> Message:
    """`reason` alone would read as if nothing were on the account."""
    live = _what_is_live(delivery)
    return msg("{first} {second}", first=live, second=reason) if live else reason


def _named(delivery: Delivery, problem: Message) -> Message:
    """A Story's trouble must not read as the feed post's."""
    if delivery.kind is not DeliveryKind.STORY:
        return problem
    return msg("{name}: {problem}", name=delivery.destination, problem=problem)


def _what_is_live(delivery: Delivery) -> Message | None:
    """None where the delivery's state says it all."""
    platform = delivery.destination
    count, total = len(delivery.progress.live_parts), len(delivery.parcel.parts)
    if delivery.live and count < total:
        return msg(
            "Part of the thread is live on {platform}: {count} of {total} posts.",
            platform=platform,
            count=count,
            total=total,
        )
    if delivery.being_taken_down:
        if delivery.kind is DeliveryKind.CORRECTION:
            return msg("The correction is still live on {platform}.", platform=platform)
        return msg("The post is still live on {platform}.", platform=platform)
    if delivery.kind is DeliveryKind.CORRECTION and delivery.needs_person:
        return msg("The post is live on {platform}, and needs its correction.", platform=platform)
    if delivery.doubt and delivery.state is not DeliveryState.UNKNOWN:
        return msg("An earlier try may be live on {platform}.", platform=platform)
    return None


def _about_task(task: ManualTask) -> Message:
    name = task.platform.label
    if task.kind is TaskKind.CORRECTION:
        return msg("The post is live on {platform}, and needs its correction.", platform=name)
    return msg("The takedown notice is still to be posted on {platform}.", platform=name)
