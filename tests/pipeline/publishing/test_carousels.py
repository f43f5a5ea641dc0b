"""Several pictures: all of them, in order, once, and no upload repeated without need."""

import threading

import pytest

from pipeline.desk import approvals, delivery_actions
from pipeline.store import deliveries, ledger
from tests.pipeline.publishing.conftest import IG, Desk, X
from tests.standins.instagram import graph_error
from tests.standins.platform import DROP
from tests.standins.server import Reply
from tests.standins.x import problem
from tests.support.seeding import (
    ALT_TEXT,
    CAPTION,
    THREAD,
    jpeg,
    seed,
    slide_alt_text,
    slide_files,
)

SLIDES = slide_files(4)
FILES = (jpeg(), *SLIDES)
ALT_TEXTS = (ALT_TEXT, *map(slide_alt_text, range(4)))


def made(ig, kind):
    return sum(container.kind == kind for container in ig.containers.values())


def spent(desk, draft):
    with desk.room.db.read() as session:
        return sum(c.dollars for c in ledger.of_draft(session, draft) if c.purpose == "x_post")


def retry(desk, draft, platform):
    delivery_actions.send(desk.room, desk.sent(draft, platform).id, "Ana")
    desk.work()


def test_instagram_gets_every_slide_and_x_the_first_four(desk, x, ig):
    labelled = {"x": f"{THREAD}\nIlustrasi AI", "ig": f"{CAPTION}\nIlustrasi AI"}
    draft = seed(desk.room, slides=SLIDES, ai_art=True, **labelled)
    price = approvals.plan(desk.room, draft)[X].price
    desk.approve(draft)
    desk.work()
    [carousel], [first, second] = ig.posts, x.posts
    assert (carousel.images, carousel.alt_texts) == (FILES, ALT_TEXTS)
    assert (carousel.text, carousel.ai) == (labelled["ig"], True)
    assert (first.images, first.alt_texts, second.images) == (FILES[:4], ALT_TEXTS[:4], ())
    assert price == pytest.approx(2 * 0.015 + 4 * 0.005) == spent(desk, draft)


def test_the_slides_are_uploaded_and_asked_after_side_by_side(desk, x, ig):
    def together(standin, route, count):
        """None of the route's first requests is answered until all of them have come."""
        serve, barrier = getattr(standin, route), threading.Barrier(count, timeout=20)

        def met(request):
            if standin.calls[route] <= count:
                barrier.wait()
            return serve(request)

        setattr(standin, route, met)

    for each in ((x, "upload", 4), (x, "alt_text", 4), (ig, "container", 5), (ig, "status", 5)):
        together(*each)
    desk.publish(slides=SLIDES)
    assert (ig.posts[0].images, x.posts[0].images) == (FILES, FILES[:4])
    assert (ig.calls["container"], ig.calls["status"], x.calls["upload"]) == (6, 6, 4)


def test_each_slide_has_its_own_address_while_the_approval_stands(desk):
    draft = seed(desk.room, slides=SLIDES)
    desk.approve(draft, IG)
    sent = desk.sent(draft, IG)

    def served(names):
        with desk.room.db.read() as session:
            return tuple(deliveries.approved_card(session, name) for name in names)

    assert served(sent.card_names) == FILES
    assert served([f"{sent.card_name}-2", sent.card_name + "0" * 24, ""]) == (None,) * 3
    delivery_actions.cancel(desk.room, sent.id, "Ana")
    assert served(sent.card_names) == (None,) * 5


def test_a_refused_slide_is_named_and_a_retry_uploads_only_that(desk, x, ig):
    ig.fail("container", graph_error(9004, 2207052), after=2)
    x.fail("upload", problem(403), after=1)
    draft = desk.publish(slides=SLIDES)
    assert [str(desk.sent(draft, p).error)[:6] for p in (X, IG)] == ["Slide "] * 2
    assert x.posts == ig.posts == []
    retry(desk, draft, X)
    retry(desk, draft, IG)
    assert [post.images for post in (*x.posts, *ig.posts)] == [FILES[:4], FILES]
    assert (made(ig, "SLIDE"), x.calls["upload"]) == (5, 4 + 1)


def test_a_slide_that_instagram_cannot_process_is_the_only_one_made_again(desk, ig):
    ig.fail("status", Reply({"status_code": "ERROR", "status": "Error: 2207005"}), after=3)
    draft = desk.publish(IG, slides=SLIDES)
    assert desk.sent(draft, IG).state == "failed"
    retry(desk, draft, IG)
    assert ([post.images for post in ig.posts], made(ig, "SLIDE")) == ([FILES], 5 + 1)


def test_an_alt_text_that_is_set_is_paid_for_once(desk, x):
    x.fail("alt_text", problem(403), after=2)
    draft = desk.publish(X, slides=SLIDES)
    retry(desk, draft, X)
    assert (x.posts[0].alt_texts, x.calls["alt_text"]) == (ALT_TEXTS[:4], 4 + 1)
    assert spent(desk, draft) == pytest.approx(0.015 + 4 * 0.005)


@pytest.mark.parametrize(
    ("steps", "kind"),
    [(1, "SLIDE"), (2, "SLIDE"), (4, "SLIDE"), (3, "CAROUSEL"), (4, "CAROUSEL")],
)
def test_an_expired_container_is_replaced_and_the_others_are_kept(desk, ig, steps, kind):
    desk.approve(seed(desk.room, slides=SLIDES), IG)
    for _ in range(steps):
        desk.step()
    ig.expire_latest_upload(kind)
    desk.work()
    assert [post.images for post in ig.posts] == [FILES]
    assert made(ig, "SLIDE") == 5 + (kind == "SLIDE")


@pytest.mark.parametrize(("steps", "uploads"), [(1, 4 + 1), (2, 4 + 4)])
def test_a_picture_that_x_has_dropped_is_uploaded_again(desk, x, steps, uploads):
    desk.approve(seed(desk.room, slides=SLIDES), X)
    for _ in range(steps):
        desk.step()
    x.expire_latest_upload()
    desk.work()
    assert [(post.images, post.alt_texts) for post in x.posts] == [(FILES[:4], ALT_TEXTS[:4])]
    assert x.calls["upload"] == uploads


@pytest.mark.parametrize("stored", [True, False])
def test_lost_answers_double_nothing(desk, ig, stored):
    ig.fail("container", DROP, stored=stored, after=1)
    ig.fail("container", DROP, stored=stored, after=4)  # the carousel itself
    ig.fail("publish", DROP, stored=stored)
    draft = desk.publish(IG, slides=SLIDES)
    assert [post.images for post in ig.posts] == [FILES]
    assert desk.sent(draft, IG).progress.post_ids == [ig.posts[0].id]
    assert (made(ig, "SLIDE"), made(ig, "CAROUSEL")) == (5 + stored, 1 + stored)


def test_the_outbox_gets_every_file_in_order_with_its_alt_text(make_room, clock):
    desk = Desk(make_room(), clock)
    slides = slide_files(9)
    draft = desk.publish(slides=slides, story=True)
    name, outbox = f"draft-{draft}-revision-1", desk.room.home / "outbox"

    def files(pattern):
        return tuple(path.read_bytes() for path in sorted(outbox.glob(f"{name}-{pattern}")))

    assert files("instagram-??.jpg") == (jpeg(), *slides)
    assert files("x-*.jpg") == FILES[:4]
    assert files("x-*.alt.txt") == tuple(text.encode() for text in ALT_TEXTS[:4])
    assert files("instagram.txt") == (CAPTION.encode(),)
    assert files("instagram-story*") == (approvals.story_plan(desk.room, draft).jpeg,)
