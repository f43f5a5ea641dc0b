"""Ranks stored stories as of now, and has a language model rate the best of them."""

from collections.abc import Iterable
from datetime import datetime

from agents import screening as agent
from core.contracts.models import AttemptLog, Writer
from core.contracts.stories import Blurb, Choice, FilteredItem, Novelty, RateRequest
from core.messages import msg
from core.preferences import Preferences
from core.stories.profile import in_order
from core.stories.rank import Rank, rank
from pipeline.newsroom import Newsroom
from pipeline.store import readings, stories
from pipeline.store.stories import Story
from pipeline.stories.filing import drafts_of

SHORTLIST = 20
MAX_SUMMARY_CHARS = 1000
DUPLICATE_WEIGHT = 0.2
FOLLOW_UP_LIFT = 0.3


def rank_story(story: Story, now: datetime, preferences: Preferences) -> Rank:
    text = f"{story.title}\n{story.summary}"
    # Being filtered must not hide the denial of something that we posted.
    wanted = story.recovered or story.novelty is Novelty.FOLLOW_UP
    found = rank(story.profile, text, now - story.news_at, preferences, story.rating, wanted=wanted)
    if story.novelty is Novelty.DUPLICATE and not story.profile.pasted:
        return Rank(round(found.score * DUPLICATE_WEIGHT, 4), found.reasons, found.filtered)
    if story.novelty is Novelty.FOLLOW_UP:
        score = round(found.score + (1 - found.score) * FOLLOW_UP_LIFT, 4)
        return Rank(score, [msg("Follows up a story of ours"), *found.reasons], found.filtered)
    return found


def ranked(room: Newsroom, found: Iterable[Story]) -> list[tuple[Story, Rank]]:
    now, preferences = room.now(), room.preferences()
    ranks = [(story, rank_story(story, now, preferences)) for story in found]
    return sorted(ranks, key=lambda each: (-each[1].score, each[0].id))


def is_candidate(story: Story, found: Rank) -> bool:
    return not (
        found.filtered or story.choice is Choice.SKIPPED or story.novelty is Novelty.DUPLICATE
    )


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
    now, preferences = room.now(), room.preferences()
    with room.db.read() as session:
        recent = stories.recent(session)
        drafted = drafts_of(session, (story.id for story in recent))
        session.expunge_all()
        rated = {story.id for story in recent if story.rating and not again}
        for story in recent:
            # Chosen without the model's scores, or each low one would let in another to pay for.
            story.rating = None
        ranks = [(story, rank_story(story, now, preferences)) for story in recent]
        best = sorted(
            (each for each in ranks if is_candidate(*each) and each[0].id not in drafted),
            key=lambda each: (-each[1].score, each[0].id),
        )
        shortlist = [story for story, _ in best[:SHORTLIST] if story.id not in rated]
        members = readings.of_stories(session, (story.id for story in shortlist))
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
    ratings = {rating.story: rating for rating in agent.run(request, writer, on_attempt)}
    with room.db.write() as session:
        stories.lock_stories(session)
        for story in stories.with_ids(session, ratings):
            rating = ratings[story.id]
            summary, reason = (_line(text) for text in (rating.summary, rating.reason))
            summary = summary or story.summary
            story.rating = rating.model_copy(update={"summary": summary, "reason": reason})
            if not story.own_summary:
                story.summarise(summary)


def _line(text: str) -> str:
    return " ".join(text.replace("\0", "").split())[:MAX_SUMMARY_CHARS]
