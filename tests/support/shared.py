"""Real test data, which lives beside the checkout and is never copied into it."""

from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]
DATA = ROOT.parent / "shared" / "data"


def shared(name):
    """Call it inside a test or fixture: it skips where the data is absent."""
    if not (DATA / name).exists():
        pytest.skip(f"{name} is not in ../shared/data")
    return DATA / name
