import io

from PIL import Image
from playwright.sync_api import expect

from core.contracts.base import Platform
from pipeline.accounts import account_status
from pipeline.desk import pause, settings
from tests.support import fonts
from tests.support.browser import button, go, overflowing, press, settle

SECTIONS = "Outlet News Models Publishing Spend People"


def section(page, name):
    press(page.get_by_role("tab", name=name))
    expect(page.locator('[role="tabpanel"] [class*="st-key-panel-"]:visible').first).to_be_visible()
    settle(page)


def panel(page, name):
    return page.locator(f".st-key-panel-{name}")


def field(page, name):
    return page.locator(f".st-key-setting-{name} :is(input, textarea)")


def save(page, name):
    press(page.locator(f".st-key-save-{name} button:visible"))


def test_an_owner_sets_up_on_a_phone_and_no_secret_comes_back(
    room, x, instagram, chat, start_app, visit
):
    app = start_app(
        WARTA_X_API_URL=x.url,
        WARTA_X_AUTHORIZE_URL=x.authorize_url,
        WARTA_INSTAGRAM_API_URL=instagram.url,
    )
    page = visit(app, phone=True)
    received = []
    page.on("websocket", lambda socket: socket.on("framereceived", lambda f: received.append(f)))

    expect(page.get_by_role("heading", name="Welcome to Warta")).to_be_visible()
    assert not overflowing(page)
    press(page.locator(".st-key-row-notices").get_by_role("link", name="Set up"))
    expect(field(page, "notice_urls")).to_be_visible()
    expect(field(page, "x_client_id")).to_have_count(0)  # a section is drawn when it is opened

    section(page, "Accounts")
    field(page, "x_client_id").fill("the-app")
    field(page, "x_client_secret").fill("client-hush")
    save(page, "x-app")
    press(page.get_by_role("link", name="Connect X"))
    expect(panel(page, "x")).to_contain_text("X is connected.")
    expect(panel(page, "x")).to_contain_text(f"Posts go to @{x.username}.")
    settle(page)
    press(button(panel(page, "x"), "Test connection"))
    expect(panel(page, "x")).to_contain_text(f"X answers for @{x.username}.")

    token = page.get_by_label("Access token", exact=True)
    token.fill("half")
    press(button(page, "Connect Instagram"))
    expect(panel(page, "instagram")).to_contain_text("Instagram refused this token")
    expect(token).to_have_value("half")
    token.fill(instagram.token)
    press(button(page, "Connect Instagram"))
    expect(panel(page, "instagram")).to_contain_text("The test image was downloaded")

    section(page, "Notices")
    field(page, "notice_urls").fill(chat.address())
    save(page, "notices")
    expect(field(page, "notice_urls")).to_have_value("")
    press(button(page, "Send a test notice"))
    expect(panel(page, "notices")).to_contain_text("took the test notice")
    assert chat.messages()[0].endswith(f"{app.url}/")

    section(page, "Voice")
    field(page, "banned_phrases").fill("mari kita selami, <b>wow</b>")
    field(page, "glossary").fill("**season**")
    for name in SECTIONS.split():
        section(page, name)
        assert not overflowing(page), name
    section(page, "Voice")
    save(page, "voice")
    expect(panel(page, "voice")).to_contain_text("Write “**season**” as one term")
    expect(field(page, "banned_phrases")).to_have_value("mari kita selami, <b>wow</b>")

    settings.save(room, "editor", {"voice_notes": "From another tab"}, {})
    field(page, "glossary").fill("season: musim")
    save(page, "voice")
    expect(field(page, "glossary")).to_have_value("season = musim")
    saved = room.preferences()
    assert saved.banned_phrases == ["mari kita selami", "<b>wow</b>"]
    assert saved.voice_notes == "From another tab"

    section(page, "Outlet")
    preview = panel(page, "card").get_by_alt_text("Card preview")
    before = preview.get_attribute("src")
    Image.new("RGB", (300, 100), "gold").save(logo := io.BytesIO(), "PNG")
    file = {"name": "LOGO.PNG", "mimeType": "image/png", "buffer": logo.getvalue()}
    page.locator("input[type=file]").first.set_input_files(file)
    expect(preview).not_to_have_attribute("src", before)
    settle(page)
    file = {"name": "Own.WOFF2", "mimeType": "font/woff2", "buffer": fonts.WIDE}
    page.locator("input[type=file]").last.set_input_files(file)
    expect(button(page, "Remove the font")).to_be_visible()

    press(button(page, "Pause all"))
    expect(page.get_by_text("Publishing is paused")).to_be_visible()
    assert pause.status(room).by == "editor"
    press(button(page, "Resume publishing"))
    expect(button(page, "Pause all")).to_be_visible()

    section(page, "Accounts")
    press(button(panel(page, "x"), "Disconnect"))
    press(button(page, "Disconnect X"))
    expect(panel(page, "x")).to_contain_text("Approved posts go to the outbox.")
    assert not account_status.is_set_up(room, Platform.X)

    shown = page.content()
    for name in ("health", "published"):
        go(page, name)
        shown += page.content()
    expect(page.get_by_role("link", name="Go to Review")).to_be_visible()
    assert any(x.username.encode() in frame for frame in received)
    for secret in (*x.issued, *instagram.issued, "client-hush", "hook-secret"):
        assert secret not in shown + app.log()
        assert not any(secret.encode() in frame for frame in received)
    assert not x.posts + instagram.posts


def test_models_are_tested_and_numbers_and_roles_are_read_as_meant(
    room, claude, local_model, painter, sites, start_app, visit
):
    app = start_app(ANTHROPIC_BASE_URL=claude.url, WARTA_IMAGE_API_URL=painter.url)
    page = visit(app, "/settings?section=models", phone=True)
    writer, art = panel(page, "writer"), panel(page, "art")
    field(page, "anthropic_api_key").fill("wrong")
    save(page, "writer")
    expect(writer).to_contain_text("Claude refused the API key")
    field(page, "anthropic_api_key").fill(claude.settings["anthropic_api_key"])
    field(page, "local_model_url").fill(sites.url)
    save(page, "writer")
    expect(writer).to_contain_text("Answered")
    expect(writer).to_contain_text("Needs attention")
    field(page, "local_model_url").fill(local_model.url)
    field(page, "local_model").fill(local_model.settings["local_model"])
    save(page, "writer")
    expect(writer).to_contain_text("Connected")
    painter.key = "another"
    press(art.get_by_role("button", name="Test "))
    expect(art).to_contain_text("Needs attention")
    assert not overflowing(page)

    section(page, "Spend")
    field(page, "daily_cap").fill("7,5")
    save(page, "caps")
    expect(field(page, "daily_cap")).to_have_value("7.50")
    assert (room.preferences().daily_cap, room.preferences().monthly_cap) == (7.5, 100)

    section(page, "People")
    for box in panel(page, "people").locator("textarea").all():
        box.fill("ayu@example.org")
    save(page, "people")
    expect(panel(page, "people")).to_contain_text("ayu@example.org is listed as both")

    go(page, "health")
    expect(page.get_by_role("status").first).to_contain_text("Generated art")
    painter.key = None
    press(page.locator(".st-key-row-art").get_by_role("button", name="Test "))
    expect(page.locator(".w-verdict")).not_to_contain_text("Generated art")
    assert not overflowing(page)


def test_under_another_key_settings_names_what_is_locked(make_room, start_app, visit):
    room = make_room(secret_key="the first key, 0123456789")
    settings.save(room, "editor", {"image_api_key": "art", "reddit_client_secret": "kept"}, {})
    app = start_app(WARTA_SECRET_KEY="another key, 9876543210")
    page = visit(app, "/settings?section=models", phone=True)
    problem = page.locator(".st-key-key-problem")
    expect(problem).to_contain_text("WARTA_IMAGE_API_KEY")
    expect(panel(page, "art")).to_contain_text("This was encrypted with another key.")
    assert not overflowing(page)
    field(page, "image_api_key").fill("new")
    save(page, "images")
    expect(problem).to_contain_text("another key: WARTA_REDDIT_CLIENT_SECRET. Put back")
    assert room.connections().reddit_client_secret.get_secret_value() == "kept"
