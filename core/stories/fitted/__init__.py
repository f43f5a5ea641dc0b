"""Numbers fitted on labelled news by `python -m bench.screening_fit`."""

import json
from functools import cache
from importlib.resources import files
from typing import Any


@cache
def fitted(name: str) -> Any:
    return json.loads((files(__name__) / f"{name}.json").read_bytes())
