import pytest

from core.contracts.base import CAPTION_OF, Part, Platform
from core.draft_rules import with_value
from pipeline.desk import approvals
from pipeline.drafts.revisions import revise
from pipeline.publishing import courier
from pipeline.store import blobs, deliveries, drafts
from pipeline.store.delivery_tables import Delivery
from pipeline.store.notice_log import Notice
from tests.standins.instagram import InstagramStandIn
from tests.standins.server import Reply, StandIn
from tests.standins.x import XStandIn
from tests.support.seeding import seed

X, IG = Platform.X, Platform.INSTAGRAM


class CardHost(StandIn):
    """Stands where the card port does when no workers are running."""

    room = None

    def answer(self, request):
        name = request.path.removeprefix("/cards/").removesuffix(".jpg")
        with self.room.db.read() as session:
            card = deliveries.approved_card(session, name)
        return Reply(card) if card else Reply(status=404)


class Desk:
    """Plays the editor, and a worker that moves the clock where a real one would wait."""

    def __init__(self, room, clock):
        self.room, self.clock = room, clock

    def approve(self, draft_id, *platforms, when=None, story=False):
        revision = self.draft(draft_id).revision
        return approvals.approve(
            self.room, draft_id, revision, "Ana", platforms or (X, IG), when, story=story
        )

    def publish(self, *platforms, story=False, **draft):
        draft_id = seed(self.room, **draft)
        self.approve(draft_id, *platforms, story=story)
        self.work()
        return draft_id

    def step(self):
        """One step of each delivery that is due. Says whether there was any."""
        with self.room.db.read() as session:
            due = deliveries.unattended(session, self.room.now())
        for delivery in due:
            courier.advance(self.room, delivery.id, "worker")
        return bool(due)

    def work(self, until=lambda: False):
        for _ in range(200):
            if until():
                return
            if self.step():
                continue
            with self.room.db.read() as session:
                everything = session.query(Delivery).all()
            waits = [d.owned_until or d.wake_at for d in everything if d.under_way(self.room.now())]
            if not waits:
                return
            self.clock.set(min(waits))
        pytest.fail("the deliveries never settled")

    def draft(self, draft_id):
        with self.room.db.read() as session:
            return drafts.get(session, draft_id)

    def sent(self, draft_id, platform=X):
        with self.room.db.read() as session:
            return next(d for d in deliveries.current(session, draft_id) if d.platform is platform)

    def story(self, draft_id):
        with self.room.db.read() as session:
            return deliveries.current_story(session, draft_id)

    def edit(self, draft_id, platform, text):
        self._revise(draft_id, CAPTION_OF[platform], lambda *_: text)

    def change_card(self, draft_id, jpeg):
        def card(session, content):
            stored = blobs.put(session, jpeg, self.clock())
            return [content.image.model_copy(update={"jpeg": stored})]

        self._revise(draft_id, Part.IMAGE, card)

    def _revise(self, draft_id, part, value):
        with self.room.db.write() as session:
            draft = drafts.get(session, draft_id, lock=True)
            content = drafts.content(session, draft)
            content = with_value(content, part, value(session, content))
            revise(self.room, session, draft, part, content, author="Bo", by_hand=True)

    def notices(self):
        with self.room.db.read() as session:
            told = session.query(Notice).order_by(Notice.id)
            return [str(n.message) for n in told if n.key.startswith(("delivery:", "overtaken:"))]


@pytest.fixture
def x(clock):
    with XStandIn() as standin:
        standin.now = lambda: clock() + standin.clock_error
        yield standin


@pytest.fixture
def ig(clock):
    with InstagramStandIn() as standin:
        standin.now = clock
        yield standin


@pytest.fixture
def card_host():
    with CardHost() as host:
        yield host


@pytest.fixture
def room(make_room, x, ig, card_host):
    card_host.room = make_room(**x.settings, **ig.settings, public_url=card_host.url)
    return card_host.room


@pytest.fixture
def desk(room, clock):
    return Desk(room, clock)
