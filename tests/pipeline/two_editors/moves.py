"""All that can happen to the desk, with how likely it is and when it is open."""

from collections.abc import Callable
from dataclasses import dataclass

from core.contracts.base import CAPTION_OF
from pipeline.desk import pause, settings
from tests.pipeline.publishing.conftest import IG, X
from tests.pipeline.two_editors import choices as any_of
from tests.pipeline.two_editors.world import OWNER, TITLES, Fault
from tests.standins.local_model import error
from tests.support import line

MOVES = {}
_EDITOR = {"by": any_of.editors, "stale": any_of.seldom}


@dataclass(frozen=True)
class Move:
    act: Callable
    weight: int
    is_open: Callable  # of a story's row on Published, and of what the ledger has on it
    arguments: dict[str, list]


def move(weight, is_open=lambda entry, story: True, **arguments):
    def register(act):
        MOVES[act.__name__] = Move(act, weight, is_open, arguments)
        return act

    return register


def _unposted(entry, _):
    return sum(post.state == "posted" for post in entry.posts) < 2


def _written_by_agents(entry, story):
    return entry.kind != "own" and _unposted(entry, story)


def _approvable(entry, _):
    return sum(p.state in ("posted", "scheduled", "queued", "unknown") for p in entry.posts) < 2


def _live(entry, _):
    return entry.live_on


def _buttons(entry, _=None):
    buttons = {}
    for sent in entry.deliveries:
        names = [action.value for action in sorted(sent.actions)]
        for name in names + ["mark_unseen"] * ("mark_live" in names):
            buttons[name, f"{sent.platform} {sent.kind} {sent.id}, shown as {sent.state}"] = sent
    return buttons


def _tasks(entry, _=None):
    return [task for task in entry.tasks if not task.done_by]


@move(6, seconds=any_of.waits, platform=any_of.platforms, fault=any_of.faults)
def time_passes(desk, _, seconds, platform, fault):
    desk.world.script(platform, fault)
    line.drain(desk.world.room)
    desk.work(seconds)


@move(3, lambda entry, _: entry.live_on and TITLES[-1] not in entry.title, thread=any_of.yes_or_no)
def add_story(desk, _, thread):
    if len(desk.record) < len(TITLES):
        desk.add_story(thread)


@move(4, _unposted, **_EDITOR, part=any_of.parts, thread=any_of.yes_or_no)
def edit(desk, title, by, stale, part, thread):
    desk.at_review(by, title, stale).type(part, thread)


@move(1, lambda entry, story: story.has_slides and _unposted(entry, story), **_EDITOR)
def move_slide(desk, title, by, stale):
    desk.at_review(by, title, stale).move_last_slide()


@move(3, lambda _, story: story.refused, **_EDITOR, use_kept=any_of.seldom)
def choose_version(desk, title, by, stale, use_kept):
    editor = desk.at_review(by, title, stale)
    for conflict in editor.view.conflicts[:1]:
        editor.choose_version(conflict, use_kept)


@move(2, lambda entry, story: story.typed and _unposted(entry, story), by=any_of.editors)
def restore(desk, title, by):
    editor = desk.at_review(by, title, stale=True)
    editor.restore(desk.choose(editor.story.typed))


@move(1, _written_by_agents, **_EDITOR, platform=any_of.platforms)
def rerun(desk, title, by, stale, platform):
    desk.at_review(by, title, stale).rerun(platform)


@move(1, _written_by_agents, **_EDITOR, platform=any_of.platforms, redo_fails=any_of.seldom)
def reject(desk, title, by, stale, platform, redo_fails):
    desk.at_review(by, title, stale).reject(platform)
    if redo_fails:
        desk.world.model.script(CAPTION_OF[platform].value, error(400, "Bad request."))


@move(
    9,
    _approvable,
    **_EDITOR,
    to=any_of.some_platforms,
    minutes=any_of.delays,
    insists=any_of.seldom,
    story=any_of.often,
    fault=any_of.faults,
    other_fault=any_of.faults,
)
def approve(desk, title, by, stale, to, minutes, insists, story, fault, other_fault):
    editor = desk.at_review(by, title, stale)
    if not stale:
        editor.override(rejections_too=insists)
        if story:
            editor.tick_story()
    editor.approve(to, minutes)
    for platform, each in zip(to, (fault, other_fault), strict=False):
        desk.world.script(platform, each)


@move(
    1, lambda entry, _: entry.live_on, by=any_of.editors, minutes=any_of.delays, fault=any_of.faults
)
def add_instagram_story(desk, title, by, minutes, fault):
    editor = desk.at_review(by, title, stale=False)
    editor.tick_story()
    editor.approve((), minutes)
    desk.world.script(IG, fault)


@move(12, _buttons, by=any_of.editors, stale=any_of.yes_or_no, fault=any_of.faults)
def press(desk, title, by, stale, fault):
    editor = desk.at_published(by, title, stale, _buttons)
    buttons = _buttons(editor.entry)
    button = desk.choose([*buttons, *(each for each in buttons if each[0] == "send")])
    name, sent = button[0], buttons[button]
    getattr(editor, name)(sent)
    desk.reached[name] += 1
    if name == "send":
        desk.world.script(sent.platform, fault)


@move(2, _live, **_EDITOR, fault=any_of.faults)
def correct(desk, title, by, stale, fault):
    desk.at_published(by, title, stale, _live).correct()
    desk.world.script(X, fault)


@move(2, _live, **_EDITOR, off=any_of.some_platforms, notice=any_of.seldom, refused=any_of.seldom)
def take_down(desk, title, by, stale, off, notice, refused):
    desk.at_published(by, title, stale, _live).take_down(off, notice)
    if refused:
        desk.world.script(off[0], Fault("delete", "refusal"))


@move(2, _tasks, **_EDITOR)
def finish_task(desk, title, by, stale):
    editor = desk.at_published(by, title, stale, _tasks)
    tasks = {task.id: task for task in _tasks(editor.entry)}
    editor.finish_task(tasks[desk.choose(tasks)])


@move(3, on=any_of.some_platforms, handle=any_of.handles)
def switch_account(desk, _, on, handle):
    for platform in on:
        desk.world.connect(platform, handle)


@move(2, name=any_of.settings)
def change_setting(desk, _, name):
    room, ledger = desk.world.room, desk.ledger
    if name == "pause" or ledger.paused:
        (pause.resume if ledger.paused else pause.pause)(room, OWNER)
        ledger.paused = not ledger.paused
        return
    value = getattr(room.preferences(), name)
    changed = value + 0.01 if name == "x_post_price" else not value
    settings.save(room, OWNER, {name: changed}, {name: value})
