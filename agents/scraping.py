"""The scraping agent: reads every source, side by side."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor, wait

from connectors.sources.addresses import short_name
from core.contracts.items import FetchResult, Scraped, ScrapeRequest, SourceFailure, Target
from core.messages import Message

# Reading is nearly all waiting, and this lets the starter sources go in one wave.
AT_ONCE = 48
GATHER_SECONDS = 1


def run(
    request: ScrapeRequest,
    read: Callable[[Target], FetchResult],
    on_read: Callable[[list[tuple[Target, FetchResult]]], None],
) -> Scraped:
    """Each second `on_read` gets whatever has ended, so a slow source holds back none."""
    targets = request.targets
    errors: dict[int, Message] = {}
    with ThreadPoolExecutor(AT_ONCE, thread_name_prefix="source") as pool:
        pending = {pool.submit(read, target): place for place, target in enumerate(targets)}
        while pending:
            if not (done := wait(pending, GATHER_SECONDS).done):
                continue
            ended = {pending.pop(future): future.result() for future in done}
            on_read([(targets[place], ended[place]) for place in sorted(ended)])
            errors |= {place: reading.error for place, reading in ended.items() if reading.error}
    failures = [
        SourceFailure(
            source_id=target.source_id,
            name=target.name or short_name(target.address),
            message=errors[place],
        )
        for place, target in enumerate(targets)
        if place in errors
    ]
    return Scraped(failures=failures)
