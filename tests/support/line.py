"""Made-up news, and ways to send it down the line: in this process, or through the command."""

import json
import os
import subprocess
import sys
from datetime import UTC, datetime
from itertools import product

from core.contracts.items import FetchOrder
from core.contracts.work import UNDER_WAY
from core.preferences import Preferences
from pipeline.desk import runs
from pipeline.store import key_values, tasks
from pipeline.worker.workflows.tasks import perform
from tests.standins.sites import article, entry, rss
from tests.support.shared import ROOT

_SYLLABLES = ("Vel", "Mor", "Tan", "Quil", "Bry", "Oss", "Hal", "Zen", "Dro", "Kip", "Lum", "Fex")
_NAMES = [first + second.lower() for first, second in product(_SYLLABLES, repeat=2)]


def made_up_story(number):
    """A title and paragraphs whose names and figures no other story has."""
    lap = number // len(_NAMES)
    # Later stories are no longer than earlier ones, or memory would follow the text's length.
    word = _NAMES[number * 7 % len(_NAMES)] + (_NAMES[lap].lower() if lap else "")
    game, studio = f"{word}ia {word}heim", f"{word}son Games"
    return f"{studio} announces {game}", [
        f"{studio} has announced {game} for PC and PS5.",
        f"{game} costs ${10 + number}.99 and has {200 + number} quests.",
        f"The studio says that {game} has been in development for four years.",
    ]


def feed_of(sites, count, *, first=0, path="/feed"):
    entries = []
    for number in range(first, first + count):
        title, paragraphs = made_up_story(number)
        link = sites.serve(f"/story/{number}", article(title, *paragraphs), "text/html")
        entries.append(entry(title, link, " ".join(paragraphs), published=datetime.now(UTC)))
    return sites.serve(path, rss(*entries))


def step(room, stage=None):
    """Performs the oldest waiting task here and now, with no workers. Returns its stage."""
    with room.db.read() as session:
        waiting = [t for t in tasks.in_states(session, UNDER_WAY) if stage in (None, t.stage)]
    if not waiting:
        return None
    perform(room, waiting[0].id, waiting[0].workflow_id)
    return waiting[0].stage


def drain(room):
    return list(iter(lambda: step(room), None))


def begin(room, sites, count=1, **feed):
    order = FetchOrder(addresses=[feed_of(sites, count, **feed)])
    return runs.fetch(room, order, "editor", draft_top=count)


def drafted(room, sites, count=1, **feed):
    run_id = begin(room, sites, count, **feed)
    drain(room)
    return runs.drafted(room, run_id)


def prefer(room, **changes):
    merged = Preferences.model_validate({**room.preferences().model_dump(), **changes})
    with room.db.write() as session:
        key_values.put(session, "preferences", merged.model_dump(mode="json"))


def _command(arguments, environment):
    given = {name: str(value) for name, value in environment.items() if value is not None}
    return {
        "args": [sys.executable, "-m", "warta", *map(str, arguments)],
        "env": {**os.environ, "PYTHONPATH": str(ROOT), **given},
    }


def warta(*arguments, **environment):
    return subprocess.run(**_command(arguments, environment), capture_output=True, text=True)


def warta_json(*arguments, **environment):
    done = warta(*arguments, "--json", **environment)
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)


def spawn(stack, *arguments, output=None, **environment):
    """Starts the command; `stack` kills it."""
    process = subprocess.Popen(**_command(arguments, environment), stdout=output, stderr=output)
    stack.callback(process.wait)
    stack.callback(process.kill)
    return process
