"""From a laptop to a phone, as docs/phone.md tells it, behind a real TLS proxy."""

import httpx
import pytest
from playwright.sync_api import expect

from core.contracts.base import Platform
from pipeline.desk import access, address_check, drafts, published, sources
from tests.pages.drafting import box, saved, stop_saving_at_pauses, type_first
from tests.scenes.editor import ASHEN_TIDE, expect_posted, feed, make_drafts, panel, story
from tests.standins.instagram import fields_of
from tests.support import caddy
from tests.support.browser import approve, button, go, overflowing, press, settle
from tests.support.door import OWNER
from tests.support.seeding import seed


@pytest.fixture
def proxy(app, tmp_path):
    with caddy.in_front_of(app.port, tmp_path / "caddy") as running:
        yield running


def test_from_a_laptop_to_a_phone(
    make_room, sites, instagram, accounts, app, proxy, arrive, warta, monkeypatch
):
    address, authority = proxy
    sign_in = {"sign_in": "invitation", "desk_url": address, "owners": OWNER}
    environment = {f"WARTA_{name.upper()}": value for name, value in sign_in.items()}
    room = make_room(**sign_in)
    sources.add(room, feed(sites, "PixelWire", ASHEN_TIDE), OWNER)
    [untrusted] = address_check.run(room, address, OWNER)
    assert "cannot be trusted" in str(untrusted.message)
    monkeypatch.setenv("SSL_CERT_FILE", str(authority))  # for the desk and Instagram's stand-in

    app.start(**accounts, **environment)
    link = warta.json("invite", OWNER, **environment)["url"]
    phone = arrive(link, phone=True)
    press(button(phone, "Sign in on this device"))
    settle(phone)
    go(phone, "sources")
    press(button(phone, "Fetch news"))
    press(phone.get_by_role("link", name="Pick stories"))
    draft = make_drafts(phone, room, story(phone, "Ashen Tide"))
    approve(phone)
    expect_posted(phone)
    [post] = instagram.posts
    assert post.image == drafts.file(room, draft.content.pictures[0].jpeg)
    [container] = [each for each in instagram.requests if instagram.route(each) == "container"]
    assert fields_of(container)["image_url"].startswith(f"{address}/cards/")
    assert {each.approver for each in published.entry(room, draft.id).deliveries} == {OWNER}
    picture = phone.locator('img[src*="/media/"]').first.evaluate("image => image.src")
    assert phone.request.get(picture).status == 200
    assert httpx.get(picture).status_code == 401
    # A phone asks for these with no cookie.
    manifest = phone.locator('link[rel="manifest"]').evaluate("link => link.href")
    for icon in httpx.get(manifest).json()["icons"]:
        assert httpx.get(address + icon["src"]).headers["content-type"] == "image/png"

    phone.goto("/settings?section=phone")
    press(button(phone, "Test the address"))
    expect(panel(phone, "The desk's address").locator(".w-good")).to_have_count(3)
    press(phone.get_by_role("tab", name="People"))
    press(button(phone, "Make an invitation"))
    expect(phone.get_by_alt_text("The invitation as a QR code")).to_be_visible()
    second_link = panel(phone, "Invite a device").locator(".w-copy p").inner_text()
    assert overflowing(phone) == []

    # A home-screen app has no address bar, so it takes a pasted link.
    waiting = seed(room, title="Another story")
    before = saved(room, waiting).caption(Platform.X)
    other = arrive(f"{address}/captions?draft={waiting}")

    def paste(link):
        other.get_by_label("Invitation link").fill(link)
        press(button(other, "Sign in on this device"))

    paste(link)
    expect(other.get_by_role("alert")).to_contain_text("has been used")
    paste(second_link)
    settle(other)
    expect(phone.get_by_alt_text("The invitation as a QR code")).to_have_count(0)
    stop_saving_at_pauses(other)
    type_first(other, "X caption", "Akhirnya! ")

    row = panel(phone, "Signed-in devices").locator('[class*="st-key-access-"]')
    press(button(row.filter(has_not_text="This device"), "Revoke"))
    press(button(phone, "Revoke now").locator("visible=true"))
    expect(other.get_by_role("heading", name="You are signed out")).to_be_visible()
    expect(other.locator("#unsaved textarea")).to_have_value(f"Akhirnya! {before}")
    assert other.request.get(picture).status == 401
    assert saved(room, waiting).caption(Platform.X) == before
    paste(access.invite(room, OWNER, None).url)
    expect(other.locator(".w-box-status").first).to_contain_text("Saved")
    assert saved(room, waiting).caption(Platform.X) == f"Akhirnya! {before}"

    # The same holds for an own post, whose boxes are named after the browser that began it.
    other.goto("/compose")
    box(other, "X caption").fill("Kuis")
    other.wait_for_url("**/compose?draft=*")
    expect(other.locator(".w-box-status").first).to_contain_text("Saved")
    stop_saving_at_pauses(other)
    type_first(other, "X caption", "Ikut ")
    other.reload()
    expect(box(other, "X caption")).to_have_value("Ikut Kuis")
    expect(other.get_by_text("is also here")).to_have_count(0)

    logs = app.log() + "".join(file.read_text() for file in room.home.glob("logs/*"))
    assert link.partition("#")[2] not in logs
    assert "Traceback" not in logs
