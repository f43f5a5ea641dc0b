"""What the model stand-ins share: a script for each agent, and a good reply when it is empty."""

import json
import re
import threading
from collections import defaultdict, deque
from dataclasses import dataclass

from tests.standins.model_replies import agent_of, good_reply
from tests.standins.server import Reply, Request, StandIn

HANG = "hang"  # answers only after release()
DROP = "drop"  # closes the connection


@dataclass
class Says:
    """A reply's raw text, and why it stopped: "done", "cut_off", "refused" or "invalid"."""

    text: str
    stop: str = "done"


PROSE = Says("Tentu! Berikut caption untuk berita ini.")
MISSING_FIELD = Says("{}")
CUT_OFF = Says('{"caption": "Kabar dari', "cut_off")
REFUSAL = Says("I can't help with that.", "refused")


@dataclass
class Call:
    agent: str
    model: str
    system: str
    user: str
    schema: dict
    request: Request

    def text(self, name):
        """The fenced block of that name, or ""."""
        return self.blocks.get(name, "")

    def json(self, name):
        return json.loads(self.blocks[name])

    @property
    def blocks(self):
        return dict(re.findall(r'<data name="([^"]*)">\n(.*?)\n</data>', self.user, re.DOTALL))


class ModelStandIn(StandIn):
    """A scripted reply is a Says, a dict of fields that replace the good reply's, an HTTP Reply,
    HANG, DROP, None for a good reply, or a function of the Call that returns one of those.
    """

    def __init__(self, delay=0.0):
        super().__init__()
        self.delay = delay
        self.most_at_once = 0
        self._at_once = 0
        self._calls = []
        self._queued = defaultdict(deque)
        self._standing = {}
        self._released = threading.Event()
        self._lock = threading.Lock()

    def script(self, agent, *replies):
        """The agent's next replies, in order."""
        self._queued[agent].extend(replies)

    def always(self, agent, reply):
        """Every reply once the script is used up. The agent "*" stands for all of them."""
        self._standing[agent] = reply

    def release(self):
        """Lets hanging calls answer, now and later."""
        self._released.set()

    def calls(self, agent=None):
        return [call for call in self._calls if agent in (None, call.agent)]

    def respond(self, request, model, system, user, schema):
        """Returns a Says for the subclass to wrap, or the HTTP answer itself."""
        call = Call(agent_of(schema), model, system, user, schema, request)
        with self._lock:
            self._calls.append(call)
            self._at_once += 1
            self.most_at_once = max(self.most_at_once, self._at_once)
            queued = self._queued[call.agent]
            standing = self._standing.get(call.agent, self._standing.get("*"))
            reply = queued.popleft() if queued else standing
        try:
            self.closing.wait(self.delay)
            return self._play(reply(call) if callable(reply) else reply, call)
        finally:
            with self._lock:
                self._at_once -= 1

    def _play(self, reply, call):
        if reply == HANG:
            while not self._released.is_set() and not self.closing.wait(0.05):
                pass
            reply = None
        if reply == DROP:
            return None
        if isinstance(reply, Says | Reply):
            return reply
        return Says(json.dumps(good_reply(call) | (reply or {}), ensure_ascii=False))
