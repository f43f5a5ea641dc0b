import pytest

from connectors.writers.claude import ClaudeWriter
from tests.standins.claude import KEY


@pytest.fixture
def writer(claude):
    return ClaudeWriter("claude-sonnet-5-6", api_key=KEY, base_url=claude.url)


@pytest.fixture
def attempts():
    return []
