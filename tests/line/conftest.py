from tests.support.line import claude, sites, stack  # noqa: F401
