"""Sign-in against a real OpenID Connect provider on this machine."""

import httpx
import pytest
from playwright.sync_api import expect

from pipeline.desk import access, published
from tests.standins import oidc
from tests.support.app import free_port
from tests.support.browser import approve, button, settle
from tests.support.door import BY_PROVIDER, EDITOR, OWNER
from tests.support.line import prefer
from tests.support.seeding import seed

PEOPLE = {
    "owner": {"email": "Owner@example.test", "email_verified": True},
    "editor": {"email": "editor@example.test", "email_verified": True},
    "stranger": {"email": "stranger@example.test", "email_verified": True},
    "unverified": {"email": "owner@example.test", "email_verified": False},
    "unsaid": {"email": "editor@example.test"},
}


@pytest.fixture
def app(start_app):
    port = free_port()
    with oidc.provider(f"http://127.0.0.1:{port}", PEOPLE) as environment:
        # Some providers show their issuer with this ending.
        environment["WARTA_OIDC_ISSUER"] += "/.well-known/openid-configuration"
        yield start_app(port=port, WARTA_OWNERS=OWNER, **environment)


def sign_in(page, name, label="Sign in"):
    button(page, label).click()
    page.get_by_role("link", name=name, exact=True).click()


def test_only_members_get_in_and_signing_out_ends_it_everywhere(app, arrive, make_room):
    room = make_room(**BY_PROVIDER, desk_url=app.url)
    prefer(room, members={"Editor@example.test": "editor"})
    seed(room, title="Another story")
    draft_id = seed(room)
    page = arrive(f"{app.url}/published?day=1")
    sign_in(page, "stranger")
    expect(page.get_by_role("alert")).to_contain_text("is not one of this desk's editors")
    for name in ("unverified", "unsaid"):
        sign_in(page, name, "Sign in with another account")
        expect(page.get_by_role("alert")).to_contain_text("does not say")
        assert page.request.get("/media/a.jpg").status == 401
    sign_in(page, "owner", "Sign in with another account")
    expect(page).to_have_url(f"{app.url}/published?day=1")

    second_tab = page.context.new_page()
    second_tab.goto(f"/review?draft={draft_id}")
    settle(second_tab)
    card = second_tab.locator(".st-key-preview-instagram img").first.get_attribute("src")
    old_cookies = {each["name"]: each["value"] for each in page.context.cookies()}
    with httpx.Client(base_url=app.url, cookies=old_cookies, trust_env=False, timeout=60) as copy:
        assert copy.get(card).status_code == 200
        button(page, "Account").click()
        expect(page.get_by_text("Owner", exact=True)).to_be_visible()
        button(page, "Sign out").click()
        for tab in (page, second_tab):
            expect(tab.get_by_role("heading", name="You are signed out")).to_be_visible()
        assert copy.get(card).status_code == 401
    second_tab.close()

    page.goto(access.invite(room, EDITOR, None).url)
    sign_in(page, "unsaid", "Sign in on this device")
    page.wait_for_url(f"{app.url}/")
    page.context.clear_cookies()
    page.goto(f"/review?draft={draft_id}")
    sign_in(page, "unsaid")
    settle(page)
    approve(page)
    assert {d.approver for d in published.entry(room, draft_id).deliveries} == {EDITOR}

    prefer(room, members={})
    expect(page.get_by_role("heading", name="You are signed out")).to_be_visible()
    assert oidc.CLIENT_SECRET not in app.log()
    assert "Traceback" not in app.log()
