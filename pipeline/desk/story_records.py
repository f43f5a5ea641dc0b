"""Stories as the command line gives them. Scripts rely on these keys."""

from core.contracts.base import Contract
from core.contracts.stories import Kind, Novelty
from core.stories.profile import in_order
from pipeline.desk import stories
from pipeline.newsroom import Newsroom
from pipeline.store import item_features


class StoryRecord(Contract):
    id: int
    title: str
    urls: list[str]
    kind: Kind
    novelty: Novelty
    changes: list[str]
    draft_id: int | None
    earlier_draft_id: int | None  # of the story that it repeats or follows up


def every_record(room: Newsroom) -> list[StoryRecord]:
    cards = stories.on_every_shelf(room)
    with room.db.read() as session:
        reports = item_features.of_stories(session, (card.id for card in cards))
    return [
        StoryRecord(
            id=card.id,
            title=card.title,
            urls=[report.raw.url for report in in_order(reports[card.id])],
            kind=card.profile.kind,
            novelty=card.novelty,
            changes=[str(change) for change in card.changes],
            draft_id=card.draft.id if card.draft else None,
            earlier_draft_id=card.earlier.id if card.earlier else None,
        )
        for card in cards
    ]
