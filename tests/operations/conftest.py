from tests.support.app import start_app  # noqa: F401
from tests.support.line import claude, sites, stack  # noqa: F401
