"""Five days at the desk, from the feeds to the accounts."""

from datetime import time, timedelta

import numpy as np
import pytest
from playwright.sync_api import expect
from sqlalchemy import update

from core.contracts.base import Platform, Status
from core.contracts.publishing import DeliveryState
from pipeline.desk import drafts, sources, today
from pipeline.store.delivery_tables import Delivery
from tests.pages.drafting import box, confirm_if_asked, saved, stop_saving_at_pauses, type_first
from tests.scenes.editor import (
    ASHEN_TIDE,
    as_sent,
    drafted_by_app,
    expect_posted,
    feed,
    finished,
    make_drafts,
    panel,
    rerun,
    story,
    tap_twice,
    under_review,
)
from tests.standins.instagram import graph_error
from tests.standins.painter import KEY, PainterStandIn
from tests.standins.sites import article
from tests.standins.x import problem
from tests.support.art import AWKWARD, SUBJECT, opened
from tests.support.articles import PRICE
from tests.support.browser import approve, button, go, overflowing, press, see_post, settle
from tests.support.line import made_up_story, prefer
from tests.support.news import ASHEN, DENIAL, LEAK, REHASH
from tests.support.rooms import wait_for


def test_morning_phone(room, sites, x, instagram, accounts, app, visit):
    other_title, other_text = made_up_story(1)
    for address in (
        feed(sites, "PixelWire", ASHEN_TIDE, (other_title, *other_text)),
        feed(sites, "Respawn Ledger", ASHEN[0]),
        feed(sites, "Clutch Gazette", ASHEN[1]),
        feed(sites, "Broken"),
    ):
        sources.add(room, address, "editor")
    sites.fail("/Broken/feed", 503)
    page = visit(app.start(**accounts), "/sources", phone=True)

    press(button(page, "Fetch news"))
    expect(panel(page, "Broken")).to_contain_text("HTTP 503")
    press(page.get_by_role("link", name="Pick stories"))
    expect(story(page, "Ashen Tide")).to_contain_text("3 independent outlets")

    draft = make_drafts(page, room, story(page, "Ashen Tide"))
    on_x, on_instagram = (page.locator(f".st-key-preview-{name}") for name in Platform)
    for preview in (on_x, on_instagram):
        expect(preview).to_contain_text("09.00 WIB")
        expect(preview).to_contain_text("1,5 juta")
    assert overflowing(page) == []
    press(button(page, "See Instagram"))
    expect(on_instagram).to_be_in_viewport()
    expect(button(page, "Approve & publish")).to_be_in_viewport(ratio=1)
    for target in page.locator(".st-key-action-bar button:visible, .st-key-bar a").all():
        assert min(target.bounding_box()[side] for side in ("width", "height")) >= 43.5
    see_post(page, "X")
    press(on_x.get_by_text("US$29,99"))
    expect(page.locator(".w-evidence")).to_contain_text(PRICE)

    stop_saving_at_pauses(page)
    type_first(page, "X caption", "Akhirnya! ")
    press(button(page, "Approve & publish"))
    expect(on_x).to_contain_text("Akhirnya!")
    assert drafts.view(room, draft.id).deliveries == []
    tap_twice(button(page, "Confirm & publish"))
    expect_posted(page)
    assert as_sent(x.texts) == ["Akhirnya!", *draft.content.caption(Platform.X).split()]
    assert instagram.texts == [draft.content.caption(Platform.INSTAGRAM)]
    shown = page.request.get(on_instagram.locator("img").get_attribute("src")).body()
    assert instagram.posts[0].image == shown == drafts.file(room, draft.content.image.jpeg)
    expect(box(page, "X caption")).not_to_be_editable()

    go(page, "screening")
    page.evaluate("window.taps = 0, addEventListener('pointerdown', () => window.taps++, true)")
    posted = len(x.posts)
    second = make_drafts(page, room, story(page, other_title))
    approve(page)
    expect_posted(page)
    assert page.evaluate("window.taps") == 4
    assert as_sent(x.texts[posted:]) == second.content.caption(Platform.X).split()
    assert instagram.texts[1:] == [second.content.caption(Platform.INSTAGRAM)]


def test_rumour(room, sites, x, instagram, accounts, app, visit):
    aside = "The leaker says that Starwake 2 may launch on PS5 in 2028."
    link = sites.serve("/leak", article(*LEAK, aside, outlet="Leak Harbour"))
    for outlet in ("PixelWire", "Respawn Ledger"):
        sources.add(room, feed(sites, outlet), "editor")
    page = visit(app.start(**accounts), "/sources")
    bar = page.locator(".st-key-action-bar")

    press(button(page, "Paste a link"))
    box(page, "Article link").fill(link)
    press(button(page, "Read the article"))
    expect(page.locator(".st-key-pasted-story")).to_contain_text("Rumour")
    press(button(page, "Draft it now"))
    written = under_review(page, room).content
    assert written.caption(Platform.X).startswith("RUMOR:") and written.caption(
        Platform.INSTAGRAM
    ).startswith("RUMOR:")
    assert written.image.spec.status is Status.RUMOUR

    box(page, "Instagram caption").fill(
        "Nimbus Works sedang membuat Starwake 2, dengan co-op empat pemain.\n\n"
        "Sumber: Leak Harbour\n#Starwake #NimbusWorks #Game #Koop #Sekuel #Berita"
    )
    for reason in ("This is a rumour", "but the caption states", "There are 6 hashtags"):
        expect(bar).to_contain_text(reason)
    expect(button(page, "Approve & publish")).to_be_disabled()

    press(page.get_by_text("History", exact=True))
    revisions = page.locator('[class*="st-key-revision-"]')
    expect(revisions.first.locator("del").first).to_contain_text("RUMOR:")
    press(button(revisions, "Restore"))
    expect(box(page, "Instagram caption")).to_have_value(written.caption(Platform.INSTAGRAM))
    approve(page)
    expect_posted(page)
    assert (as_sent(x.texts), instagram.texts) == (
        written.caption(Platform.X).split(),
        [written.caption(Platform.INSTAGRAM)],
    )

    feed(sites, "PixelWire", REHASH)
    feed(sites, "Respawn Ledger", DENIAL)
    go(page, "sources")
    press(button(page, "Fetch news"))
    expect(page.get_by_text("2 new")).to_be_visible()
    press(page.get_by_role("link", name="Pick stories"))
    for (title, _), badges in ((REHASH, ["Duplicate"]), (DENIAL, ["Follow-up", "Denied"])):
        for badge in badges:
            expect(story(page, title).get_by_text(badge, exact=True)).to_be_visible()
        for name, platform in (("X", x), ("Instagram", instagram)):
            ours = story(page, title).get_by_role("link", name=name, exact=True)
            assert platform.posts[0].id in ours.get_attribute("href")


def test_reruns(room, sites, claude, accounts, app, visit):
    with PainterStandIn() as painter:
        app.start(**accounts, WARTA_IMAGE_API_URL=painter.url, WARTA_IMAGE_API_KEY=KEY)
        draft = drafted_by_app(room, feed(sites, "PixelWire", ASHEN_TIDE))
        page = visit(app, f"/captions?draft={draft.id}")

        type_first(page, "X caption", "Akhirnya! ")
        box(page, "Summary").fill("Ashen Tide sets sail")
        expect(page.get_by_text("Outdated")).to_have_count(2)
        earlier = len(claude.calls())
        rerun(page, "Instagram caption", "lebih singkat")
        expect(box(page, "Instagram caption")).not_to_have_value(
            draft.content.caption(Platform.INSTAGRAM)
        )
        wait_for(lambda: finished(room, draft.id))
        # The hand edit's own fact-check may come at any time.
        writer, editor = (call for call in claude.calls()[earlier:] if call.agent != "fact_check")
        assert (writer.agent, editor.agent) == ("caption_ig", "editor")
        assert "lebih singkat" in writer.user and "Ashen Tide sets sail" in writer.user
        page.reload()
        expect(box(page, "X caption")).to_have_value(
            f"Akhirnya! {draft.content.caption(Platform.X)}"
        )
        press(page.locator(".st-key-panel-instagram summary"))
        expect(page.locator(".st-key-panel-instagram").get_by_text("Platform fit")).to_be_visible()
        go(page, "image")
        expect(page.get_by_text("Outdated: the Instagram caption has changed")).to_be_visible()

        press(page.get_by_text("Upload a picture"))
        white = {"name": "white.png", "mimeType": "image/png", "buffer": AWKWARD["white"]()}
        with page.expect_response(lambda response: "upload_file" in response.url):
            page.locator("input[type=file]").set_input_files(white)
        press(button(page, "Put it on the card"))
        expect(page.get_by_text("Art needs a credit")).to_be_visible()
        page.get_by_label("Who made or published it").fill("Studio Kabut")
        press(button(page, "Put it on the card"))
        expect(page.get_by_label("Art credit")).to_have_value("Studio Kabut")

        card = opened(drafts.file(room, drafts.view(room, draft.id).content.image.jpeg))
        rows, columns = np.nonzero(np.abs(np.asarray(card, int) - SUBJECT).max(axis=2) < 30)
        assert np.ptp(columns) == pytest.approx(np.ptp(rows), abs=3)

        press(page.get_by_text("Profile grid crop"))
        preview = page.locator(".st-key-card-preview img")
        expect(preview).to_have_js_property("naturalWidth", 1012)
        grid = opened(page.request.get(preview.get_attribute("src")).body())
        # White letters, clear of both edges, on a grey that gives them at least 4.5:1.
        band = np.asarray(grid.convert("L"))[1080:1180]
        letters = np.nonzero(band > 240)[1]
        assert letters.size > 3000 and 50 < letters.min() < letters.max() < 1012 - 50
        assert np.percentile(band[band < 200], 90) < 118

        generate = button(page, "Generate AI art (US$0.05)")
        expect(generate).to_be_enabled()
        wait_for(lambda: finished(room, draft.id))
        prefer(room, daily_cap=today.day(room).spent)
        press(button(page, "Use no art"))
        expect(generate).to_be_disabled()
        expect(page.get_by_text("Raise the cap in Settings")).to_be_visible()
        settle(page)
        with page.expect_download() as download:
            press(button(page, "Download"))
        fallback = saved(room, draft.id).image
        assert (fallback.art, painter.requests) == (None, [])
        assert download.value.path().read_bytes() == drafts.file(room, fallback.jpeg)


def test_half_published(room, sites, x, instagram, accounts, app, visit):
    app.start(**accounts)
    draft = drafted_by_app(room, feed(sites, "PixelWire", ASHEN_TIDE))
    page = visit(app, "/review")
    on_x, on_instagram = (page.locator(f".st-key-preview-{name}") for name in Platform)
    expect(on_instagram).to_be_visible()
    left, right = on_x.bounding_box(), on_instagram.bounding_box()
    assert left["y"] == right["y"] and left["x"] + left["width"] <= right["x"]

    x.fail("post", problem(403, "You are not permitted to perform this action."), after=1)
    instagram.fail("container", graph_error(9004, 2207052))
    approve(page)
    expect(page.locator(".st-key-draft-state")).to_have_text("Partly published")
    assert (len(x.posts), instagram.posts) == (1, [])

    page.goto("about:blank")
    app.restart()
    page.goto("/published")
    pinned = panel(page, draft.title, "problems")
    expect(pinned).to_contain_text("Partly published")
    expect(pinned).to_contain_text("could not download the card")
    press(button(pinned, "Retry"))
    whole = panel(page, draft.title, "history")
    expect(whole.get_by_text("Posted", exact=True)).to_have_count(2)
    thread = list(x.posts)
    assert as_sent(x.texts) == draft.content.caption(Platform.X).split()
    assert [post.parent for post in thread] == [None, *(post.id for post in thread[:-1])]
    assert instagram.texts == [draft.content.caption(Platform.INSTAGRAM)]

    dialog = page.get_by_role("dialog")
    press(button(whole, "Correct"))
    dialog.get_by_label("What was wrong").fill("Harganya ditulis US$29,99.")
    dialog.get_by_label("What is right").fill("Harganya US$42,99.")
    press(button(dialog, "Preview the correction"))
    expect(dialog).to_contain_text("RALAT")
    dialog.get_by_label("What is right").fill("Harganya US$24,99.")
    press(button(dialog, "Approve the correction"))
    expect(dialog).to_contain_text("The text has changed")
    press(button(dialog, "Approve the correction"))
    expect(pinned).to_contain_text("To do by hand")
    [reply] = wait_for(lambda: x.posts[len(thread) :])
    assert reply.text.startswith("RALAT") and "US$24,99" in reply.text
    assert reply.parent in {post.id for post in thread}
    expect(pinned.locator('[class*="st-key-task-"]')).to_contain_text(reply.text)
    assert len(instagram.posts) == 1
    press(button(pinned, "I have done it"))
    expect(whole).to_contain_text("Done by hand on Instagram")


def test_colleagues(room, sites, x, instagram, accounts, app, visit):
    prefer(room, slots=[time(19)])
    app.start(**accounts, WARTA_CHORE_SECONDS=2)
    draft = drafted_by_app(room, feed(sites, "PixelWire", ASHEN_TIDE))
    caption = draft.content.caption(Platform.X)
    ours, theirs = (visit(app, f"/review?draft={draft.id}") for _ in range(2))

    def schedule(page):
        press(button(page, "Schedule"))
        press(page.get_by_role("button", name="Next free slot"))
        due = page.locator('[class*="st-key-result-"]').filter(has_text="19.00 WIB")
        confirm_if_asked(page, "Confirm & schedule", due)
        expect(due).to_have_count(2)

    expect(ours.get_by_text("Another editor is also here")).to_be_visible()
    stop_saving_at_pauses(ours)  # ours is the later save
    type_first(ours, "X caption", "Wa")
    type_first(theirs, "X caption", "Akhirnya! ")
    expect(ours.locator(".st-key-preview-x")).to_contain_text("Akhirnya!")
    ours.keyboard.type("h! ")  # their save has redrawn our page in the middle of our word
    press(ours.get_by_role("heading", level=1))
    for page, word in ((ours, "Wah!"), (theirs, "Akhirnya!")):
        expect(page.locator('[class*="st-key-conflict-"] ins')).to_have_text(["Akhirnya!", "Wah!"])
        expect(box(page, "X caption")).to_have_value(f"{word} {caption}")
    press(button(ours, "Use mine"))
    expect(box(theirs, "X caption")).to_have_value(f"Wah! {caption}")
    expect(ours.get_by_text("Two versions")).to_have_count(0)
    kept = [revision.after for revision in drafts.history(room, draft.id)[:2]]
    assert kept == [f"Wah! {caption}", f"Akhirnya! {caption}"]

    schedule(ours)
    type_first(theirs, "X caption", "Hore! ")
    for page in (ours, theirs):
        expect(page.locator(".st-key-action-bar")).to_contain_text("its approval was withdrawn")

    theirs.close()
    schedule(ours)
    ours.goto("about:blank")
    app.stop()
    due_at = room.now() - timedelta(hours=2)
    with room.db.write() as session:
        scheduled = update(Delivery).where(Delivery.state == DeliveryState.SCHEDULED)
        assert session.execute(scheduled.values(due_at=due_at, wake_at=due_at)).rowcount == 2
    app.start()

    ours.goto("/published")
    held = panel(ours, draft.title, "problems")
    expect(held.get_by_text("Held", exact=True)).to_have_count(3)  # the story and both posts
    expect(held).to_contain_text("more than 30 minutes late")
    go(ours, "health")
    expect(ours.locator(".w-verdict")).to_contain_text(draft.title)
    expect(ours.locator(".w-verdict")).to_contain_text("more than 30 minutes late")
    assert x.posts == instagram.posts == []
