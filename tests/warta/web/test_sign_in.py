"""Sign-in against a real OpenID Connect provider on this machine."""

import httpx
import pytest
from playwright.sync_api import expect

from pipeline.desk import published
from tests.standins import oidc
from tests.support.app import free_port
from tests.support.browser import approve, button, settle
from tests.support.line import prefer
from tests.support.seeding import seed

PEOPLE = {
    "owner": {"email": "Owner@example.test", "email_verified": True},
    "editor": {"email": "editor@example.test", "email_verified": True},
    "stranger": {"email": "stranger@example.test", "email_verified": True},
    "unverified": {"email": "owner@example.test", "email_verified": False},
}


@pytest.fixture
def app(start_app):
    port = free_port()
    with oidc.provider(f"http://127.0.0.1:{port}", PEOPLE) as environment:
        yield start_app(port=port, WARTA_OWNERS="owner@example.test", **environment)


def sign_in(page, name):
    button(page, "Sign in").click()
    page.get_by_role("link", name=name, exact=True).click()
    settle(page)


def come_afresh(page, path):
    """As another person would, but with the scripts still cached."""
    page.context.clear_cookies()
    page.goto(path)
    settle(page)


def test_only_members_get_in_and_they_land_on_the_link_they_followed(app, visit, room):
    with httpx.Client(base_url=app.url, trust_env=False, timeout=60) as nobody:
        for path in ("/review", "/media/a.jpg", "/oauth/x/callback", "/_stcore/metrics"):
            assert nobody.get(path).status_code == 401, path
        forged = {"Cookie": '_streamlit_user={"email": "owner@example.test"}'}
        assert nobody.get("/review", headers=forged).status_code == 401
        assert nobody.get("/healthz").status_code == 200

    page = visit(app, "/settings")
    for name in ("stranger", "unverified"):
        sign_in(page, name)
        expect(page.get_by_text("This account has no access")).to_be_visible()
        assert page.request.get("/media/a.jpg").status == 401
        come_afresh(page, "/published?day=1")

    expect(page.get_by_role("link", name="Review")).to_have_count(0)
    sign_in(page, "owner")
    expect(page).to_have_url(f"{app.url}/published?day=1")
    assert page.request.get("/media/a.jpg").status == 404
    button(page, "Account").click()
    expect(page.get_by_text("Owner", exact=True)).to_be_visible()

    button(page, "Sign out").click()
    expect(page).to_have_url(f"{app.url}/")
    expect(button(page, "Sign in")).to_be_visible()
    assert page.request.get("/media/a.jpg").status == 401

    prefer(room, members={"Editor@example.test": "editor"})
    seed(room, title="Another story")
    draft_id = seed(room)
    come_afresh(page, f"/review?draft={draft_id}")
    sign_in(page, "editor")
    card = page.locator(".st-key-preview-instagram img").get_attribute("src")
    assert page.request.get(card).status == 200
    assert httpx.get(httpx.URL(app.url).join(card), trust_env=False, timeout=60).status_code == 401
    approve(page)
    assert {d.approver for d in published.entry(room, draft_id).deliveries} == {
        "editor@example.test"
    }
    button(page, "Account").click()
    expect(page.get_by_text("Editor", exact=True)).to_be_visible()
    page.keyboard.press("Escape")

    prefer(room, members={})
    expect(page.get_by_text("This account has no access")).to_be_visible()
    assert page.request.get("/media/a.jpg").status == 401
    assert oidc.CLIENT_SECRET not in app.log()
