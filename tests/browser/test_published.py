import csv
import io
from datetime import timedelta

import pytest
from playwright.sync_api import expect

from core.contracts.base import Platform
from pipeline.desk import approvals, drafts, published
from tests.publishing.seeding import CAPTION, SINGLE, seed
from tests.standins.instagram import InstagramStandIn, graph_error
from tests.standins.x import XStandIn, problem
from tests.support.browser import button, go, overflowing, press
from tests.support.rooms import wait_for

HEADLINE = "=1+1 <img src=http://outside.test/a.png> **bold** ![i](http://outside.test/b.png)"


@pytest.fixture
def outside():
    with XStandIn() as x, InstagramStandIn() as instagram:
        yield x, instagram


def approve(room, draft_id, when=None):
    revision = drafts.view(room, draft_id).revision
    approvals.approve(room, draft_id, revision, "editor", list(Platform), when)
    wait_for(lambda: approvals.settled(room, draft_id))


def entry(page, section, draft_id):
    return page.locator(f".st-key-panel-{section}-{draft_id}")


def test_an_editor_settles_corrects_and_takes_down_on_a_phone(make_room, outside, start_app, visit):
    x, instagram = outside
    given = x.settings | instagram.settings
    room = make_room(**given)
    half, unsure, later = (
        seed(room, f"{word}! {SINGLE}", f"{word}! {CAPTION}") for word in ("wah", "nah", "hore")
    )
    app = start_app(
        WARTA_PUBLISHING_TIME_SCALE=0.01, **{f"WARTA_{k.upper()}": v for k, v in given.items()}
    )
    instagram.fail("container", graph_error(9004, 2207052))
    approve(room, half)
    x.fail("post", problem(504))
    x.fail("timeline", problem(403), times=100)
    approve(room, unsure)
    x.mend()
    approve(room, later, room.now() + timedelta(days=2))
    page = visit(app, phone=True)
    expect(page.get_by_text("Posts that need attention: 2")).to_be_visible()
    assert not overflowing(page)
    go(page, "published")
    assert not overflowing(page)
    dialog = page.get_by_role("dialog")

    expect(entry(page, "problems", half)).to_contain_text("could not download the card")
    on_x = list(x.texts)
    press(button(entry(page, "problems", half), "Retry"))
    expect(entry(page, "history", half).get_by_role("link", name="View post")).to_have_count(2)
    assert (x.texts, len(instagram.live)) == (on_x, 2)

    press(button(entry(page, "problems", unsure), "It is live"))
    dialog.get_by_role("textbox").fill("not a link")
    press(button(dialog, "Yes, it is live"))
    expect(dialog).to_contain_text("That is not a link")
    page.keyboard.press("Escape")
    press(button(entry(page, "problems", unsure), "Send it"))
    expect(entry(page, "history", unsure).get_by_role("link", name="View post")).to_have_count(2)

    press(button(entry(page, "coming", later), "Reschedule"))
    dialog.get_by_role("spinbutton", name="hour").press_sequentially("0845")
    press(button(dialog, "Schedule"))
    expect(entry(page, "coming", later).get_by_text("08.45 WIB")).to_have_count(2)
    press(button(entry(page, "coming", later), "Cancel"))
    expect(entry(page, "history", later).get_by_text("Cancelled", exact=True)).to_have_count(2)

    press(button(entry(page, "history", half), "Correct"))
    dialog.get_by_label("What was wrong").fill("The price was given as $5.")
    dialog.get_by_label("What is right").fill("It is $6.")
    press(button(dialog, "Preview the correction"))
    expect(dialog).to_contain_text("RALAT")
    dialog.get_by_label("What is right").fill("It is $7.")
    press(button(dialog, "Approve the correction"))
    expect(dialog).to_contain_text("The text has changed")
    press(button(dialog, "Approve the correction"))
    [reply] = wait_for(lambda: [post for post in x.live if "RALAT" in post.text])
    assert "It is $7." in reply.text
    expect(entry(page, "problems", half)).to_contain_text("To do by hand")
    press(button(entry(page, "problems", half), "I have done it"))

    instagram.facebook_login = True
    press(button(entry(page, "history", half), "Take down"))
    dialog.get_by_label("Reason").fill("The studio denied it")
    press(button(dialog, "Take it down"))
    expect(dialog).to_contain_text("Tick the box")
    press(dialog.get_by_text("This cannot be undone"))
    press(button(dialog, "Take it down"))
    expect(entry(page, "history", half).get_by_text("Retracted", exact=True)).to_have_count(4)
    assert x.texts == published.entry(room, unsure).deliveries[0].parcel.parts
    assert len(instagram.live) == 1


def test_the_outbox_search_and_export_keep_a_headline_as_text(room, start_app, visit):
    other, marked_up = seed(room), seed(room, title=HEADLINE)
    page = visit(start_app())
    expect(page.locator(".st-key-next-up")).to_contain_text("**bold**")
    go(page, "published")
    expect(page.get_by_role("link", name="Go to Review")).to_be_visible()
    for draft_id in (other, marked_up):
        approve(room, draft_id)
    page.reload()

    newest, view = entry(page, "history", marked_up), drafts.view(room, marked_up)
    expect(newest.get_by_role("heading")).to_have_text(HEADLINE)
    expect(page.locator(".w-day")).to_contain_text(HEADLINE)
    expect(newest).not_to_contain_text("Posted")
    expect(newest.get_by_test_id("stCode").last).to_contain_text(view.content.caption_ig)
    with page.expect_download() as card:
        button(newest, "Download the card").click()
    assert card.value.path().read_bytes() == drafts.file(room, view.content.image.jpeg)

    page.get_by_label("Search the history").fill("BOLD")
    button(page, "Search").click()
    expect(entry(page, "history", other)).to_have_count(0)
    with page.expect_download() as export:
        button(page, "Export CSV").click()
    rows = csv.DictReader(io.StringIO(export.value.path().read_text("utf-8-sig")))
    assert [row["title"] for row in rows] == [f"'{HEADLINE}"] * 2
