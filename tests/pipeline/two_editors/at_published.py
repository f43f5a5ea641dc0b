"""An editor at Published, and in the platforms' own apps. Their page may be out of date too."""

from dataclasses import dataclass
from datetime import timedelta

from core.messages import WartaError
from pipeline.desk import corrections, delivery_actions, published
from tests.pipeline.publishing.conftest import IG, X
from tests.pipeline.two_editors.ledger import Consent, Ledger
from tests.pipeline.two_editors.promises import posts_of
from tests.pipeline.two_editors.world import HANDLES, STORY, World, place_of

_LINKS = {
    X: "https://x.com/i/web/status/{}",
    IG: "https://www.instagram.com/p/{}/",
    STORY: "https://www.instagram.com/stories/warta_test/{}/",
}


@dataclass
class AtPublished:
    """A method raises WartaError where the desk refuses, and then notes no consent."""

    name: str
    title: str
    world: World
    ledger: Ledger
    entry: published.Entry

    def __post_init__(self):
        self.room, self.slots = self.world.room, self.ledger.stories[self.title].slots

    def send(self, sent):
        delivery_actions.send(self.room, sent.id, self.name, seen=sent.standing)
        self._answer_doubt(sent)
        self._release(sent, self.world.now)

    def reschedule(self, sent):
        when = self.world.now + timedelta(minutes=5)
        delivery_actions.reschedule(self.room, sent.id, when, self.name, seen=sent.standing)
        self._release(sent, when)

    def cancel(self, sent):
        delivery_actions.cancel(self.room, sent.id, self.name, seen=sent.standing)
        self._answer_doubt(sent)
        self._consent(sent).stopped = True

    def leave_out(self, sent):
        delivery_actions.leave_out(self.room, sent.id, self.name, seen=sent.standing)

    def delete_again(self, sent):
        delivery_actions.delete_again(self.room, sent.id, self.name, seen=sent.standing)

    def mark_live(self, sent):
        """They post by hand whatever is not there yet, and give the link."""
        wanted = sent.parcel.parts[: sent.parts_posted + 1 if sent.state == "unknown" else None]
        thread, made, parent = [], [], sent.parcel.reply_to
        for text in wanted:
            if not (post := self._find(sent, text)):
                made.append(post := self._post_by_hand(sent, text, parent))
            thread.append(post)
            parent = post.id
        link = _LINKS[place_of(sent)].format(thread[sent.parts_posted].id)
        try:
            delivery_actions.mark_live(self.room, sent.id, self.name, link, seen=sent.standing)
        except WartaError:
            for post in made:
                post.deleted = True
            raise
        self.ledger.made_by_hand[sent.id] = made
        self._consent(sent).marked = True
        if len(wanted) < len(sent.parcel.parts):  # Warta carries on from there
            self._release(sent, self.world.now)

    def mark_unseen(self, sent):
        """With no link and no look at the account, so it may well be false."""
        delivery_actions.mark_live(self.room, sent.id, self.name, seen=sent.standing)
        if not all(self._find(sent, text) for text in sent.parcel.parts):
            self.slots[place_of(sent)].falsely_marked.add(sent.id)
        self._consent(sent).marked = True

    def unmark(self, sent):
        delivery_actions.unmark(self.room, sent.id, self.name, seen=sent.standing)
        for post in self.ledger.made_by_hand.pop(sent.id, ()):
            post.deleted = True
        self.slots[place_of(sent)].falsely_marked.discard(sent.id)
        self._consent(sent).marked = False

    def correct(self):
        text = f"RALAT {self.title}: {self.world.word()}."
        corrections.correct(self.room, self.entry.draft_id, text, self.name)
        self.ledger.stories[self.title].withdraw()
        self._amend(self.slots, text)

    def take_down(self, platforms, with_notice):
        notice = f"Kami menarik {self.title}: {self.world.word()}." if with_notice else ""
        draft = self.entry.draft_id
        corrections.retract(
            self.room, draft, "Keliru.", self.name, platforms=platforms, notice=notice
        )
        for place in [*platforms, *[STORY] * (IG in platforms)]:
            if consent := self.slots[place].consent:
                consent.stopped = True
        self._amend(platforms, notice)

    def finish_task(self, task):
        """They first delete what the task lists or links to, or else what has no link."""
        entry = published.entry(self.room, self.entry.draft_id)
        if task.kind == "deletion" and task in entry.tasks:
            unlinked = [s for s in entry.deliveries if s.being_taken_down and not s.post_url]
            named = task.text or ("" if task.post_url else "".join(s.parcel.text for s in unlinked))
            place = place_of(next(s for s in entry.deliveries if s.id == task.delivery_id))
            for post in posts_of(self.world, self.ledger, self.title, place):
                post.deleted = post.text in named or post.id in (task.post_url or "")
        elif task.kind == "deletion":
            return  # a colleague has done it
        corrections.finish_task(self.room, task.id, self.name)

    def _amend(self, platforms, text):
        for slot in (self.slots[platform] for platform in platforms):
            if slot.consent and text:
                slot.amendments[text] = slot.consent.handle

    def _consent(self, sent):
        """The ledger follows a correction or a notice only as far as its text and its account."""
        if sent.kind in ("post", "story"):
            return self.slots[place_of(sent)].consent
        return Consent(None, [], (), (), self.world.now)

    def _release(self, sent, when):
        consent = self._consent(sent)
        consent.stopped, consent.not_before = False, when

    def _answer_doubt(self, sent):
        """Only a press on a page that said "Not sure" says that the post is not there."""
        if sent.state == "unknown" and self._find(sent, sent.parcel.parts[sent.parts_posted]):
            self.slots[place_of(sent)].denied = True

    def _find(self, sent, text):
        posts = posts_of(self.world, self.ledger, self.title, place_of(sent))
        own = self._account(sent).user_id
        return next((p for p in reversed(posts) if (p.text, p.user_id) == (text, own)), None)

    def _account(self, sent):
        return self.world.accounts[place_of(sent)][sent.handle or HANDLES[0]]

    def _post_by_hand(self, sent, text, parent):
        standin = self.world.places[place_of(sent)]
        post = standin.store(text, parent=parent, user_id=self._account(sent).user_id)
        self.ledger.accounted_for[place_of(sent), post.id] = self.title
        return post
