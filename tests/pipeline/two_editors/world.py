"""A real desk among stand-ins, with a clock that moves only when it is told to."""

from collections import Counter
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from itertools import count
from unittest.mock import patch

from core.settings import Connections, Environment
from pipeline.desk import connecting, own_posts, round_ups
from pipeline.newsroom import Newsroom
from pipeline.publishing import courier
from pipeline.store import deliveries
from tests.pipeline.accounts.test_x_tokens import agree
from tests.pipeline.publishing.conftest import IG, CardHost, X
from tests.standins.instagram import InstagramStandIn, graph_error
from tests.standins.local_model import LocalModelStandIn
from tests.standins.platform import DROP
from tests.standins.x import XStandIn, problem
from tests.support import line, news
from tests.support.seeding import CREDIT, FIRST, SECOND, jpeg, seed, slide_files

OWNER = "editor"
HANDLES = ("warta_test", "lain")
TITLES = ("Ashen Tide", "Kapal Merah", "Pulau Sunyi")
FORMATS = ("carousel", "round-up", "own post", "card")
STORY = "Instagram Story"
PLACES = (X, IG, STORY)
_COLOURS = dict(zip(TITLES, ("navy", "maroon", "teal"), strict=True))
_MORE = f"Ini {FIRST.partition(', ')[2]}"
_ROUTES = {
    X: {"send": "post", "upload": "upload", "read": "timeline", "delete": "delete"},
    IG: {"send": "publish", "upload": "container", "read": "media_list", "delete": "delete"},
}
_REPLIES = {
    X: {"5xx": problem(503), "refusal": problem(403), "silence": DROP},
    IG: {"5xx": graph_error(2, status=500), "refusal": graph_error(100), "silence": DROP},
}


@dataclass(frozen=True, repr=False)
class Fault:
    request: str
    answer: str
    stored: bool = False  # the request takes effect all the same
    after: int = 0  # requests that pass first, such as a thread's first post

    def __repr__(self):
        return f"{self.answer} to {self.request} {self.after + 1}{', stored' * self.stored}"


def place_of(sent):
    return STORY if sent.kind == "story" else sent.platform


class Stories:
    """The Instagram stand-in's Stories, to be read as its feed is. No run lasts their 24 hours."""

    def __init__(self, instagram):
        self._instagram, self.posts = instagram, instagram.stories

    @property
    def live(self):
        return self._instagram.live_stories

    def store(self, text, **details):
        return self._instagram.store(text, into=self.posts, **details)


class World:
    def __init__(self, stack, home):
        self.now = datetime(2031, 3, 3, 2, tzinfo=UTC)
        kinds = (XStandIn, InstagramStandIn, LocalModelStandIn, CardHost)
        x, ig, self.model, cards = (stack.enter_context(kind()) for kind in kinds)
        self.platforms = {X: x, IG: ig}
        self.places = {**self.platforms, STORY: Stories(ig)}
        self.accounts = {}
        for platform, standin in self.platforms.items():
            standin.now = lambda: self.now
            both = (standin.owner(standin.token), standin.add_account(HANDLES[1]))
            self.accounts[platform] = {account.username: account for account in both}
        self.accounts[STORY] = self.accounts[IG]
        given = dict(
            home=home,
            x_api_url=x.url,
            x_authorize_url=x.authorize_url,
            x_client_id="app",
            instagram_api_url=ig.url,
            public_url=cards.url,
            **self.model.settings,
        )
        room = Newsroom(Environment(**given), Connections(**given), lambda: self.now)
        self.room = cards.room = room.migrated()
        stack.callback(self.room.close)
        self.drafts = {}  # by title
        self.formats = {}
        self.met = Counter()  # faults that Published does not show
        self._numbers = count(1)
        self._expiring, self._killed = set(), False
        stack.enter_context(patch.object(courier, "_finish", self._unless_killed(courier._finish)))
        for agent in ("caption_x", "caption_ig"):
            self.model.always(agent, lambda call: self._written(call.json("brief")["summary"]))

    def word(self):
        """One that is never used again, and that is too unlike the last to pass for a slip."""
        return "".join("aeioubdkmt"[int(digit)] for digit in str(next(self._numbers))) * 4

    def caption(self, title, thread=False):
        """Every text names its story, so that a post can be traced without asking Warta."""
        opening = f"{title} {self.word()}"
        return f"{opening}. {_MORE}\n\n{SECOND}" if thread else f"{opening}. {CREDIT}"

    def add_story(self, format, thread):
        room, title = self.room, TITLES[len(self.drafts)]
        x, ig, card = self.caption(title, thread), self.caption(title), jpeg(_COLOURS[title])
        if format == "own post":
            draft = own_posts.compose(room, x, [("ours.jpg", card)], OWNER)
        elif format == "round-up":
            told = [
                (title, f"{title} adalah game petualangan laut tentang awak kapal."),
                ("Lembah Biru", "Lembah Biru adalah game bertani di kaki gunung."),
            ]
            items = [news.item(room, *each, whole=True, outlet="Studio Kabut") for each in told]
            draft = round_ups.make(room, news.screen(room, *items), OWNER)
            line.drain(room)
        else:
            slides = slide_files(4 if format == "carousel" else 0)
            draft = seed(room, x, ig, title=title, headline=title, card=card, slides=slides)
        self.drafts[title], self.formats[title] = draft, format
        return title

    def connect(self, platform, handle):
        standin = self.platforms[platform]
        if handle is None:
            connecting.disconnect(self.room, OWNER, platform)
        elif platform is X:
            standin.signing_in = self.accounts[X][handle]
            answer = agree(self.room)
            connecting.finish_x_login(self.room, answer["state"], answer["code"])
        else:
            account = self.accounts[IG][handle]
            connecting.connect_instagram(
                self.room, OWNER, account.token, account.user_id, standin.url
            )

    def handle_of(self, platform, post):
        return next(h for h, a in self.accounts[platform].items() if a.user_id == post.user_id)

    def script(self, platform, fault):
        if fault is None:
            return
        if fault.answer == "expiry":
            self._expiring.add(platform)
            return
        route = _ROUTES[platform][fault.request]
        reply = self._kill if fault.answer == "kill" else _REPLIES[platform][fault.answer]
        self.platforms[platform].fail(route, reply, stored=fault.stored, after=fault.after)

    def worker_steps(self, seconds):
        """Lets that much time pass, and yields after each step that a worker takes in it."""
        end = self.now + timedelta(seconds=seconds)
        for _ in range(500):
            with self.room.db.read() as session:
                due = deliveries.unattended(session, end)
            if not due:
                self.now = end
                return
            self.now = max(self.now, due[0].wake_at)
            self._expire_an_upload(due[0])
            courier.advance(self.room, due[0].id, "worker")
            yield
        raise AssertionError("the deliveries never come to rest")

    def _expire_an_upload(self, delivery):
        if delivery.platform in self._expiring and any(delivery.progress.uploads):
            self._expiring.remove(delivery.platform)
            if delivery.platform is IG and delivery.parcel.pictures[1:]:
                self.met["expired slide"] += 1
                self.platforms[IG].expire_latest_upload("SLIDE")
            else:
                self.platforms[delivery.platform].expire_latest_upload()

    def _kill(self):
        self._killed = True
        return DROP

    def _unless_killed(self, save):
        """As after `kill -9`: the request was made, and nothing of its outcome is saved."""

        def finish(*step):
            killed, self._killed = self._killed, False
            self.met["killed worker"] += killed
            return None if killed else save(*step)

        return finish

    def _written(self, title):
        return {"caption": self.caption(title)}
