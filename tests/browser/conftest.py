from tests.support.app import start_app  # noqa: F401
from tests.support.browser import chromium, visit  # noqa: F401
