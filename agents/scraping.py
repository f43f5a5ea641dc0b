"""The scraping agent: reads every source, side by side."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor, as_completed

from connectors.sources.addresses import short_name
from core.contracts.items import Reading, Scraped, ScrapeRequest, SourceFailure, Target

# Reading is nearly all waiting, and this lets the starter sources go in one wave.
AT_ONCE = 48


def run(
    request: ScrapeRequest,
    read: Callable[[Target], Reading],
    on_read: Callable[[Target, Reading], None],
) -> Scraped:
    """`on_read` is called in this thread as each source ends, so a slow one holds back none."""
    failures = {}
    with ThreadPoolExecutor(AT_ONCE, thread_name_prefix="source") as pool:
        pending = {pool.submit(read, target): place for place, target in enumerate(request.targets)}
        for done in as_completed(pending):
            place = pending.pop(done)
            target, reading = request.targets[place], done.result()
            on_read(target, reading)
            if reading.error:
                name = target.name or short_name(target.address)
                failures[place] = SourceFailure(
                    source_id=target.source_id, name=name, message=reading.error
                )
    return Scraped(failures=[failures[place] for place in sorted(failures)])
