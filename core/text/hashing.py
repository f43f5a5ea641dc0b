"""One way to name content by its hash."""

import hashlib

from pydantic_core import to_json


def digest(*values: object) -> str:
    return hashlib.sha256(to_json(values, bytes_mode="base64")).hexdigest()
