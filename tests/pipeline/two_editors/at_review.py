"""An editor at a draft. They act on the page as it was last drawn, which may be out of date."""

from dataclasses import dataclass
from datetime import timedelta

from core.contracts.base import CAPTION_OF, PLATFORM_OF, Part, Platform
from core.messages import WartaError
from pipeline.desk import approvals, card_edits, draft_edits, drafts, review
from tests.pipeline.two_editors.ledger import Consent, Story
from tests.pipeline.two_editors.world import World


@dataclass
class AtReview:
    """A method raises WartaError where the desk refuses, and then notes no consent."""

    name: str
    title: str
    world: World
    story: Story

    def __post_init__(self):
        self.room, self.id = self.world.room, self.world.drafts[self.title]
        self.look()

    def look(self):
        self.view = drafts.view(self.room, self.id)
        self.plans = approvals.plan(self.room, self.id)

    def type(self, part, thread):
        base = self.view.revision
        if part in PLATFORM_OF:
            text = self.world.caption(self.title, thread)
        else:
            text = f"Kabar {self.world.word()}"
        self.story.typed[text] = part
        self.story.refused.add((self.name, part))
        if part is Part.IMAGE:
            card_edits.save_text(self.room, self.id, "alt_text", text, base, self.name)
        elif part is Part.RESEARCH:
            draft_edits.save_fact(self.room, self.id, "via", 0, text, base, self.name)
        else:
            saved = draft_edits.save_caption(
                self.room, self.id, PLATFORM_OF[part], text, base, self.name
            )
            if saved.refusal:
                raise WartaError(saved.refusal)
        self.story.refused.remove((self.name, part))
        self.story.withdraw()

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
        content, via = self.view.content, self.view.brief.via
        boxes = (
            content.caption(Platform.X),
            content.caption(Platform.INSTAGRAM),
            content.image.spec.alt_text,
            via,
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
        started = approvals.approve(
            self.room,
            self.id,
            self.view.revision,
            self.name,
            [platform for platform in platforms if self.plans[platform].sends],
            when if minutes else None,
            shown={platform: plan.fingerprint for platform, plan in self.plans.items()},
        )
        for platform in started:
            plan, slot = self.plans[platform], self.story.slots[platform]
            if not any(each.live for each in self.view.deliveries if each.platform is platform):
                self._was_settled(platform)  # half a thread is finished as it is
            slot.consent = Consent(
                handle=None if plan.to_outbox else plan.account_name.removeprefix("@"),
                parts=plan.parcel.parts,
                card=plan.parcel.card and drafts.file(self.room, plan.parcel.card),
                alt_text="".join(picture.alt_text for picture in plan.parcel.pictures),
                not_before=when,
            )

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
