from tests.line.commands import warta  # noqa: F401
