from playwright.sync_api import expect

from connectors.platforms.x_login import Grant
from pipeline.desk import drafts
from pipeline.platforms import x_tokens
from tests.support.browser import button, overflowing, press, settle
from tests.support.seeding import SOURCE_URL, prefer, seed


def test_what_changed_behind_the_preview_is_redrawn_and_confirmed(room, start_app, visit, x):
    def connect(account):
        grant = Grant(account.token, None, 7200)
        x_tokens.store(room, grant, user_id=account.user_id, username=account.username)

    draft, first, second = seed(room), x.add_account("pertama"), x.add_account("kedua")
    page = visit(start_app(WARTA_X_API_URL=x.url), f"/review?draft={draft}")
    bar, preview = page.locator(".st-key-action-bar"), page.locator(".st-key-preview-x")
    expect(bar).to_contain_text("To the outbox, not posted: X, Instagram.")

    press(button(page, "Schedule"))
    expect(page.locator(".st-key-schedule-slot button:visible")).to_be_visible()
    connect(first)
    press(page.locator(".st-key-schedule-slot button:visible"))
    expect(button(page, "Confirm & schedule")).to_be_visible()
    expect(bar).to_contain_text("X: to @pertama.")
    press(button(bar, "Cancel"))
    expect(button(page, "Approve & publish")).to_be_enabled()
    settle(page)

    prefer(room, x_source_link=True)
    press(button(page, "Approve & publish"))
    expect(button(page, "Confirm & publish")).to_be_visible()
    expect(preview).to_contain_text(SOURCE_URL)
    settle(page)

    connect(second)
    press(button(page, "Confirm & publish"))
    expect(bar).to_contain_text("X: to @kedua.")
    expect(preview).to_contain_text("@kedua")
    settle(page)
    assert (drafts.view(room, draft).deliveries, overflowing(page)) == ([], [])

    press(button(page, "Confirm & publish"))
    expect(bar.get_by_text("View post")).to_be_visible()
    assert x.texts == x.texts_of(second)
    assert SOURCE_URL in x.texts[-1]
