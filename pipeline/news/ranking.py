"""Ranks stored stories as of now, and has a language model rate the best of them."""

from collections.abc import Iterable
from datetime import datetime

from agents import screening
from connectors.sources.text import one_line
from core.contracts.models import AttemptLog, Writer
from core.contracts.results import Lessons
from core.contracts.stories import Blurb, Choice, FilteredItem, Novelty, RateRequest
from core.preferences import Preferences
from core.results import topics
from core.stories.profile import in_order
from core.stories.rank import Rank, rank
from pipeline.news.filing import drafts_of
from pipeline.newsroom import Newsroom
from pipeline.store import item_features, key_values, stories
from pipeline.store.stories import Story

SHORTLIST = 20
MAX_SUMMARY_CHARS = 1000


def rank_story(
    story: Story,
    now: datetime,
    preferences: Preferences,
    lessons: Lessons | None = None,
    *,
    rated: bool = True,
) -> Rank:
    return rank(
        story.profile,
        f"{story.title}\n{story.summary}",
        now - story.news_at,
        preferences,
        story.rating if rated else None,
        story.novelty,
        recovered=story.recovered,
        does_well=topics.doing_well(story.title, lessons) if lessons else None,
    )


def ranked(
    room: Newsroom, found: Iterable[Story], *, rated: bool = True
) -> list[tuple[Story, Rank]]:
    """Best first, and real news before the sample."""
    now, preferences = room.now(), room.preferences()
    with room.db.read() as session:
        lessons = key_values.lessons(session)
    ranks = [(story, rank_story(story, now, preferences, lessons, rated=rated)) for story in found]
    return sorted(ranks, key=lambda each: (each[0].sample, -each[1].score, each[0].id))


def candidates(room: Newsroom, found: Iterable[Story], *, rated: bool = True) -> list[Story]:
    """Those that are worth a draft, best first."""
    return [
        story
        for story, its in ranked(room, found, rated=rated)
        if not (
            its.filtered or story.choice is Choice.SKIPPED or story.novelty is Novelty.DUPLICATE
        )
    ]


def filtered_item(story: Story, found: Rank) -> FilteredItem:
    return FilteredItem(
        title=story.title,
        summary=story.summary,
        source=story.profile.source,
        url=story.profile.url,
        quality_score=found.score,
        is_duplicate=story.novelty is Novelty.DUPLICATE,
        story=story.id,
        kind=story.profile.kind,
        reasons=found.reasons,
    )


def rate_shortlist(room: Newsroom, writer: Writer, on_attempt: AttemptLog, *, again: bool) -> None:
    """Each story is rated once, unless `again`. Raises WartaError when the model fails."""
    preferences = room.preferences()
    with room.db.read() as session:
        recent = stories.recent(session)
        drafted = drafts_of(session, (story.id for story in recent))
        # Chosen without the model's scores, or each low one would let in another to pay for.
        best = candidates(room, (story for story in recent if story.id not in drafted), rated=False)
        shortlist = [story for story in best[:SHORTLIST] if again or not story.rating]
        members = item_features.of_stories(session, (story.id for story in shortlist))
    blurbs = {
        story.id: Blurb(
            title=story.title,
            text=" ".join(report.lede for report in in_order(members[story.id])[:2]),
            outlets=story.profile.outlets,
        )
        for story in shortlist
    }
    if not blurbs:
        return
    request = RateRequest(
        stories=blurbs,
        editorial_line=preferences.editorial_line,
        language=preferences.language,
        prompts=preferences.prompts,
    )
    ratings = {rating.story: rating for rating in screening.run(request, writer, on_attempt)}
    with room.db.write() as session:
        stories.lock_stories(session)
        for story in stories.with_ids(session, ratings):
            rating = ratings[story.id]
            summary = one_line(rating.summary)[:MAX_SUMMARY_CHARS] or story.summary
            reason = one_line(rating.reason)[:MAX_SUMMARY_CHARS]
            story.rating = rating.model_copy(update={"summary": summary, "reason": reason})
            if not story.own_summary:
                story.summarise(summary)
