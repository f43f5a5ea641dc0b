"""What the X and Instagram stand-ins share: stored posts, delays and scripted faults."""

import itertools
import secrets
import threading
from collections import Counter, defaultdict, deque
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta

from tests.standins.server import Reply, StandIn

DROP = "drop"  # close the connection without a word
HANG = "hang"  # say nothing until the client has given up


@dataclass
class Fault:
    """`reply` is a Reply, DROP, HANG, or a function that is called and returns one of them."""

    reply: object
    stored: bool = False  # the request takes effect first


@dataclass(frozen=True)
class Account:
    user_id: str
    username: str
    token: str


@dataclass
class Post:
    id: str
    text: str
    created_at: datetime
    visible_at: datetime
    parent: str | None = None
    images: tuple = ()  # the files as they were received, in order
    alt_texts: tuple = ()
    ai: bool = False
    deleted: bool = False
    figures: dict | None = None  # what readers did, under the platform's own names
    user_id: str | None = None  # of the account that it is on

    @property
    def image(self):
        return self.images[0] if self.images else None

    @property
    def alt_text(self):
        return self.alt_texts[0] if self.alt_texts else ""


class PlatformStandIn(StandIn):
    """Accepts duplicates, and counts them. It has one account until `add_account` is called."""

    def __init__(self):
        super().__init__()
        self.posts = []
        self.owners = {}  # {token: Account}; any other token is the first account's
        self.delay = 0  # seconds before every answer
        self.lag = lambda: 0  # seconds before a new post shows in the account's list
        self.clock_error = timedelta()
        self.hang_seconds = 60
        self.chance = lambda route: None  # the Fault for a request that has none scripted
        self.calls = Counter()
        self.lock = threading.RLock()
        self._scripts = defaultdict(deque)
        self._ids = itertools.count(1_900_000_000_000_000_001)

        class OwnClock(self._server.RequestHandlerClass):
            def date_time_string(self):
                return super().date_time_string(self.server.standin.now().timestamp())

        self._server.RequestHandlerClass = OwnClock

    def fail(self, route, reply, *, stored=False, after=0, times=1):
        """Lets `after` requests to the route pass, then fails `times` of them."""
        self._scripts[route].extend([None] * after + [Fault(reply, stored)] * times)

    def add_account(self, username):
        user_id = str(int(self.user_id) + 1 + len(set(self.owners.values())))
        account = Account(user_id, username, f"access-{secrets.token_hex(12)}")
        self.owners[account.token] = account
        self.access_tokens.add(account.token)
        self.issued.append(account.token)
        return account

    def owner(self, token):
        return self.owners.get(token) or Account(self.user_id, self.username, self.token)

    def texts_of(self, account):
        """For the first account, pass the stand-in itself."""
        return [post.text for post in self.live if post.user_id == account.user_id]

    def mend(self):
        self._scripts.clear()

    @property
    def live(self):
        return [post for post in self.posts if not post.deleted]

    @property
    def texts(self):
        return [post.text for post in self.live]

    @property
    def duplicates(self):
        return len(self.texts) - len(set(self.texts))

    def now(self):
        return datetime.now(UTC) + self.clock_error

    def new_id(self):
        with self.lock:
            return str(next(self._ids))

    def store(self, text, *, age=timedelta(), into=None, **details):
        with self.lock:
            details.setdefault("user_id", self.user_id)
            created = self.now() - age
            visible = created + timedelta(seconds=self.lag())
            post = Post(self.new_id(), text, created.replace(microsecond=0), visible, **details)
            (self.posts if into is None else into).append(post)
        return post

    def find(self, post_id):
        return next((post for post in self.live if post.id == post_id), None)

    def listed(self, user_id):
        now = self.now()
        return [p for p in reversed(self.live) if p.user_id == user_id and p.visible_at <= now]

    def route(self, request):
        """The route's name, which is also the name of the method that serves it."""
        raise NotImplementedError

    def answer(self, request):
        route = self.route(request)
        if route is None:
            return Reply({"title": "Not Found", "status": 404}, 404)
        with self.lock:
            self.calls[route] += 1
            script = self._scripts[route]
            fault = script.popleft() if script else self.chance(route)
        self.closing.wait(self.delay)
        if fault is None or fault.stored:
            reply = getattr(self, route)(request)
        if fault is not None:
            reply = fault.reply() if callable(fault.reply) else fault.reply
        if reply == HANG:
            self.closing.wait(self.hang_seconds)
        return None if reply in (HANG, DROP) else reply
