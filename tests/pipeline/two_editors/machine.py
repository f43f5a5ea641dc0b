"""Makes one move after another, and checks every promise after each."""

from itertools import cycle, islice

from core.messages import WartaError
from pipeline.desk import published
from tests.pipeline.publishing.conftest import IG
from tests.pipeline.two_editors import choices, promises
from tests.pipeline.two_editors.at_published import AtPublished
from tests.pipeline.two_editors.at_review import AtReview
from tests.pipeline.two_editors.ledger import Ledger, Story
from tests.pipeline.two_editors.moves import MOVES
from tests.pipeline.two_editors.world import FORMATS, HANDLES


class TwoEditors:
    def __init__(self, world, random, reached, first_format):
        self.world, self.random, self.reached = world, random, reached
        self.notes = []  # the moves so far, in words
        self._formats = islice(cycle(FORMATS), first_format, None)
        self.ledger = Ledger()
        self.record = {}  # what Published would show now, by title
        self._reviews, self._records = {}, {}  # each editor's open pages, by (editor, title)

    def run(self, moves):
        self._open_the_desk()
        for _ in range(moves):
            self._move()
            self._check()
        for handle in HANDLES:  # what is still in doubt may yet go wrong
            self.notes.append(f"At the end, @{handle} is connected for 25 minutes.")
            for platform in self.world.platforms:
                self.world.connect(platform, handle)
            self.work(1500)
            self._check()
        self.reached.update(self.world.met)

    def choose(self, options):
        chosen = self.random.choice(list(options))
        self.notes.append(f"    chooses {chosen}")
        return chosen

    def work(self, seconds, steps=None):
        for _ in islice(self.world.worker_steps(seconds), steps):
            self._check_the_accounts()

    def add_story(self, thread):
        title = self.world.add_story(format := next(self._formats), thread)
        self.notes.append(f"{title} is a new {format}.")
        story = self.ledger.stories[title] = Story(has_slides=format in ("carousel", "round-up"))
        self._read_the_record()
        for by in choices.editors:
            self._reviews[by, title] = AtReview(by, title, self.world, story)
            entry = self.record[title]
            self._records[by, title] = AtPublished(by, title, self.world, self.ledger, entry)

    def at_review(self, by, title, stale):
        editor = self._reviews[by, title]
        if not stale:
            editor.look()
        return editor

    def at_published(self, by, title, stale, offers):
        """An old page serves only if it offers what the editor wants to do."""
        editor = self._records[by, title]
        if not (stale and offers(editor.entry, None)):
            editor.entry = self.record[title]
        return editor

    def _open_the_desk(self):
        pick = self.random.choice
        lag, deletes = pick(choices.lags), pick(choices.yes_or_no)
        self.notes.append(f"Posts are listed after {lag} s. Instagram can delete: {deletes}.")
        self.world.platforms[IG].facebook_login = deletes
        for platform, standin in self.world.platforms.items():
            standin.lag = lambda: lag
            self.world.connect(platform, HANDLES[0])
        self.add_story(thread=pick(choices.yes_or_no))

    def _move(self):
        pick = self.random.choice
        weights = {
            (name, title): move.weight
            for name, move in MOVES.items()
            for title, entry in self.record.items()
            if move.is_open(entry, self.ledger.stories[title])
        }
        [(name, title)] = self.random.choices(list(weights), list(weights.values()))
        arguments = {key: pick(values) for key, values in MOVES[name].arguments.items()}
        self.notes.append(
            f"{name} ({title}): " + ", ".join(f"{k}={v}" for k, v in arguments.items())
        )
        try:
            MOVES[name].act(self, title, **arguments)
            self.reached[name] += 1
        except WartaError as refusal:
            self.notes.append(f"    refused: {refusal}")
            self.reached[f"{name}, refused"] += 1
        if (steps := pick(choices.work)) is not None:
            self.notes.append(f"    the worker takes at most {steps} steps")
        self.work(1, steps)

    def _check(self):
        self.reached["checks"] += 1
        self._check_the_accounts()
        promises.every_typed_text_is_kept(self.world, self.ledger)
        self._read_the_record()
        promises.the_record_is_true(self.world, self.ledger, self.record)
        promises.no_approval_is_dropped(self.ledger, self.record)

    def _check_the_accounts(self):
        promises.only_what_was_approved_goes_out(self.world, self.ledger)
        promises.nothing_is_live_twice(self.world, self.ledger)

    def _read_the_record(self):
        room, drafts = self.world.room, self.world.drafts
        before, self.record = self.record, {t: published.entry(room, drafts[t]) for t in drafts}
        promises.the_record_only_grows(before, self.record)
        self.reached.note(before, self.record)
