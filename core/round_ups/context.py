"""What a round-up is checked against, and how its texts divide among its stories."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Self

from core.checks import CheckContext, card_texts
from core.checks.source import Document
from core.contracts.checks import Judgement
from core.contracts.images import CardSpec
from core.credit import CREDIT
from core.facts.words import Mention
from core.preferences import Preferences
from core.round_ups.ties import Subject, story_of
from core.round_ups.wording import fixed_phrases
from core.text.sentences import paragraph_spans

_ABOUT = "This post is the outlet's selection of recent gaming news. It only lists its subjects."


@dataclass(frozen=True)
class Paragraph(Mention):
    text: str
    story_id: int | None  # None for the opener, and for any other that tells no one story


@dataclass(frozen=True)
class RoundUpContext(CheckContext):
    """Its own documents serve the words that belong to no story. They hold names, and no fact."""

    stories: Mapping[int, CheckContext] = field(default_factory=dict)

    @classmethod
    def of_stories(cls, stories: Mapping[int, CheckContext], preferences: Preferences) -> Self:
        # A closing slide's line that is only an outlet's name states nothing either.
        outlets = [each.outlet for story in stories.values() for each in story.documents]
        fixed = [*fixed_phrases(), preferences.outlet_name, *filter(None, outlets)]
        titles = [title for story in stories.values() for title in Subject.of(story).titles]
        given = (Document(name, given=True) for name in dict.fromkeys([*fixed, *titles]))
        return cls(
            (Document(_ABOUT, preferences.outlet_name), *given),
            preferences,
            judgements=dict.fromkeys(fixed, Judgement(verdict="no_claim")),
            stories=stories,
        )

    @cached_property
    def subjects(self) -> dict[int, Subject]:
        return {story_id: Subject.of(context) for story_id, context in self.stories.items()}

    def of_story(self, story_id: int | None) -> CheckContext:
        return self.stories.get(story_id or 0, self)

    def paragraphs(self, caption: str) -> list[Paragraph]:
        return [
            Paragraph(start, end, caption[start:end], story_of(caption[start:end], self.subjects))
            for start, end in paragraph_spans(caption)
        ]

    def told_in(self, caption: str, story_id: int | None, *, credited: bool = False) -> str:
        """`credited` leaves out an opener or aside that only mentions the story."""
        texts = (each.text for each in self.paragraphs(caption) if each.story_id == story_id)
        return "\n\n".join(text for text in texts if CREDIT.search(text) or not credited)

    def story_on(self, spec: CardSpec) -> int | None:
        """A slide that an editor added is tied by its words, as a paragraph is."""
        if spec.story_id or spec.kind == "closing":
            return spec.story_id if spec.story_id in self.stories else None
        return story_of("\n".join(card_texts(spec)), self.subjects)
