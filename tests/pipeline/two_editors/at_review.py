"""An editor at a draft. They act on the page as it was last drawn, which may be out of date."""

from dataclasses import dataclass
from datetime import timedelta

from core.contracts.base import CAPTION_OF, PLATFORM_OF, Part, Platform
from core.messages import WartaError
from pipeline.desk import (
    approvals,
    card_edits,
    draft_edits,
    drafts,
    published,
    review,
    round_ups,
    slide_edits,
)
from tests.pipeline.publishing.conftest import IG
from tests.pipeline.two_editors.ledger import Consent, Story
from tests.pipeline.two_editors.world import STORY, World, place_of


@dataclass
class AtReview:
    """A method raises WartaError where the desk refuses, and then notes no consent."""

    name: str
    title: str
    world: World
    story: Story

    def __post_init__(self):
        self.room, self.id = self.world.room, self.world.drafts[self.title]
        self.format = self.world.formats[self.title]
        self.look()

    def look(self):
        self.view = drafts.view(self.room, self.id)
        self.plans = approvals.plan(self.room, self.id)

    def tick_story(self):
        self.plans[STORY] = approvals.story_plan(self.room, self.id)

    def type(self, part, thread):
        base, content = self.view.revision, self.view.content
        if part is Part.RESEARCH and self.format == "own post":  # it has no facts
            part = Part.IMAGE
        if part in PLATFORM_OF and self.format == "round-up":
            told = content.caption(PLATFORM_OF[part]).partition("\n\n")[2]
            text = f"{self.title} {self.world.word()}.\n\n{told}"
        elif part in PLATFORM_OF:
            text = self.world.caption(self.title, thread)
        else:
            text = f"Kabar {self.world.word()}"
        self.story.typed[text] = part
        self.story.refused.add((self.name, part))
        if part is Part.IMAGE:
            card_edits.save_text(
                self.room, self.id, "alt_text", text, base, self.name, slide=content.image.id
            )
        elif part is Part.RESEARCH:
            story_id = min(content.briefs, default=None)
            draft_edits.save_fact(
                self.room, self.id, "via", 0, text, base, self.name, story_id=story_id
            )
        else:
            saved = draft_edits.save_caption(
                self.room, self.id, PLATFORM_OF[part], text, base, self.name
            )
            if saved.refusal:
                raise WartaError(saved.refusal)
        self.story.refused.remove((self.name, part))
        self.story.withdraw()

    def move_last_slide(self):
        slide = self.view.content.pictures[-1].id
        self._change(lambda: slide_edits.move(self.room, self.id, slide, 1, self.name))

    def choose_version(self, conflict, use_kept):
        self._change(
            lambda: draft_edits.resolve_conflict(
                self.room, conflict.id, self.name, use_kept=use_kept
            )
        )
        if use_kept or conflict.author == self.name:
            self.story.refused.discard((conflict.author, conflict.part))

    def restore(self, text):
        part = self.story.typed[text]
        rows = drafts.history(self.room, self.id)
        row = next(row for row in rows if row.part == part and text in row.after)
        if row.kept_id:
            self._change(
                lambda: draft_edits.resolve_conflict(
                    self.room, row.kept_id, self.name, use_kept=True
                )
            )
            self.story.refused.discard((row.author, part))
        else:
            self._change(
                lambda: draft_edits.restore(self.room, self.id, row.number, part, self.name)
            )
        self.look()
        content = self.view.content
        boxes = (
            content.caption(Platform.X),
            content.caption(Platform.INSTAGRAM),
            content.image.spec.alt_text,
            *(story.brief.via for story in round_ups.stories_of(self.room, self.id)),
        )
        assert text in boxes, f"not restored: {text}"

    def rerun(self, platform):
        part, seen = CAPTION_OF[platform], self.view.seen
        draft_edits.rerun(self.room, self.id, part, self.name, replace_edits=True, seen=seen)
        self.story.withdraw()

    def reject(self, platform):
        parts, seen = [CAPTION_OF[platform]], self.view.seen
        review.reject(self.room, self.id, parts, "Kurang jelas.", self.name, seen=seen)
        self.story.withdraw()
        self.story.slots[platform].rejected.add(self.view.content.caption(platform))

    def override(self, rejections_too):
        for blocker in review.blockers_of(self.room, self.id, list(Platform), self.name):
            rejection = "rejected" in blocker.key
            if blocker.overridable and (rejections_too or not rejection):
                review.override(self.room, self.id, self.view.revision, blocker.key, self.name)
                if rejection:
                    platform = PLATFORM_OF[blocker.part]
                    self.story.slots[platform].rejected.discard(self.view.content.caption(platform))

    def approve(self, platforms, minutes):
        when = self.world.now + timedelta(minutes=minutes)
        story = self.plans.get(STORY)
        started = approvals.approve(
            self.room,
            self.id,
            self.view.revision,
            self.name,
            [platform for platform in platforms if self.plans[platform].sends],
            when if minutes else None,
            shown={platform: self.plans[platform].fingerprint for platform in Platform},
            story=bool(story and story.sends),
            shown_story=story and story.fingerprint,
        )
        for place in self._places_of(started):
            plan, slot = self.plans[place], self.story.slots[place]
            posts = self.view.deliveries
            if place != STORY and not any(each.live for each in posts if each.platform is place):
                self._was_settled(place)  # half a thread is finished as it is
            pictures = plan.parcel.pictures
            slot.consent = Consent(
                handle=None if plan.to_outbox else plan.account_name.removeprefix("@"),
                parts=plan.parcel.parts,
                files=tuple(plan.jpeg or drafts.file(self.room, each.jpeg) for each in pictures),
                alt_texts=tuple(each.alt_text for each in pictures),
                not_before=when,
            )

    def _places_of(self, started):
        """The desk names the platform alone, which for a Story is the feed post's."""
        if IG not in started:
            return started
        entry = published.entry(self.room, self.id)
        latest = {place_of(each): each.id for each in (*entry.posts, entry.story) if each}
        made = sorted(latest.keys() & {IG, STORY}, key=latest.get)[-started.count(IG) :]
        return [*(platform for platform in started if platform is not IG), *made]

    def _was_settled(self, platform):
        caption, rejected = self.view.content.caption(platform), self.story.slots[platform].rejected
        assert caption not in rejected, f"approved though it was rejected: {caption}"
        conflict = (self.name, CAPTION_OF[platform])
        assert conflict not in self.story.refused, f"approved over an open conflict: {conflict}"

    def _change(self, act):
        """For an act that changes nothing where the draft has that text already."""
        before = drafts.view(self.room, self.id).content
        act()
        if drafts.view(self.room, self.id).content != before:
            self.story.withdraw()
