import io
import shutil

import httpx
from PIL import Image

from tests.support.browser import FLAGS, settle


def test_chromium_would_install_the_desk(chromium, start_app, tmp_path):
    app = start_app()
    # A browser installs nothing from a private window, which is what other tests get.
    with chromium.browser_type.launch_persistent_context(
        tmp_path / "profile",
        executable_path=shutil.which("chromium") or shutil.which("chromium-browser"),
        args=FLAGS,
    ) as profile:
        page = profile.new_page()
        page.goto(f"{app.url}/review")
        settle(page)
        apple = page.locator('link[rel="apple-touch-icon"]').get_attribute("href")
        browser = profile.new_cdp_session(page)
        manifest = browser.send("Page.getAppManifest")
        assert manifest["errors"] == []
        assert browser.send("Page.getInstallabilityErrors") == {"installabilityErrors": []}
        assert page.evaluate("navigator.serviceWorker.getRegistrations()") == []

    with httpx.Client(base_url=app.url, trust_env=False) as client:
        icons = client.get(manifest["url"]).json()["icons"]
        for icon in [*icons, {"src": apple, "sizes": "180x180"}]:
            width, height = Image.open(io.BytesIO(client.get(icon["src"]).content)).size
            assert f"{width}x{height}" == icon["sizes"]
    assert "maskable" in {icon["purpose"] for icon in icons}
