"""Does the same work for each of a round-up's stories at once."""

from collections.abc import Callable, Collection
from concurrent.futures import ThreadPoolExecutor
from contextvars import copy_context
from typing import TypeVar

from core.messages import WartaError

Key = TypeVar("Key")
Result = TypeVar("Result")


def side_by_side(
    work: Callable[[Key], Result], keys: Collection[Key]
) -> tuple[dict[Key, Result], dict[Key, WartaError]]:
    """What came of each that worked, and why each of the others failed."""
    with ThreadPoolExecutor(len(keys) or 1) as pool:
        # The context holds what the log says of the task.
        futures = {key: pool.submit(copy_context().run, work, key) for key in keys}
    results, failures = {}, {}
    for key, future in futures.items():
        try:
            results[key] = future.result()
        except WartaError as error:
            failures[key] = error
    return results, failures
