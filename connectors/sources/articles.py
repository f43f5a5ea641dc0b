"""One article, from all its pages or from text that an editor pasted."""

from collections.abc import Collection
from datetime import UTC, datetime

from connectors.http import Transfer
from connectors.sources.addresses import link_address
from connectors.sources.article_page import PageText, load_page, onward_address, read_page
from connectors.sources.clutter import without_pointers
from connectors.sources.markup import Element, decoded
from connectors.sources.paging import Pager, pager_of, remove_pager
from connectors.sources.text import opening, paragraphs, picture_urls
from core.contracts.items import PastedText, RawItem, SourceKind
from core.messages import Message, WartaError, msg
from core.text.hashing import digest
from core.text.urls import site_of

MAX_BYTES = 5 * 2**20
DEADLINE_SECONDS = 15
MAX_PAGES = 12
MIN_CHARACTERS = 100
MAX_PASTED_CHARACTERS = 100_000

_UNREADABLE = msg("No article could be read on that page. Paste its text instead.")


class PartlyRead(WartaError):
    """A later page could not be had. `item` holds the pages before it."""

    def __init__(self, message: Message, item: RawItem) -> None:
        super().__init__(message)
        self.item = item


def read_article(url: str, trusted_hosts: Collection[str]) -> RawItem:
    """Raises WartaError where the page cannot be had or holds no article."""
    transfer = Transfer(MAX_BYTES, DEADLINE_SECONDS, trusted_hosts)
    return article_of(*_download(transfer, url), datetime.now(UTC), transfer)


def article_of(page: Element | None, url: str, now: datetime, transfer: Transfer | None) -> RawItem:
    """`transfer` fetches the other pages, within what is left of its limits. A file has none."""
    if transfer and page is not None and (onward := onward_address(page, url)):
        page, url = _download(transfer, onward)
    first, pager = _read(page, url, url, 1)
    for _ in range(MAX_PAGES):  # the link may have been copied on a later page
        if not (transfer and pager.earlier):
            break
        page, url = _download(transfer, pager.earlier)
        first, pager = _read(page, url, url, 1)
    pages = [first]
    problem = _add_other_pages(pages, pager, transfer) if transfer and first.text else None
    # Sites repeat a standfirst or a byline on every page.
    seen: list[str] = []
    for each in pages:
        seen += [line for line in each.text.split("\n\n") if line not in seen]
    text = "\n\n".join(seen)
    if len(text) < MIN_CHARACTERS:
        raise WartaError(_UNREADABLE)
    item = RawItem(
        source=SourceKind.GAMING_NEWS,
        title=first.title or opening(text),
        content=text,
        url=first.url or f"page:{digest(text)[:16]}",
        published=first.published,
        scraped_at=now,
        outlet=first.outlet,
        image_urls=picture_urls(url for each in pages for url in each.pictures),
        links=list(dict.fromkeys(link for each in pages for link in each.links)),
        video=next((each.video for each in pages if each.video), ""),
        whole=problem is None,
    )
    if problem:
        raise PartlyRead(
            msg(
                "Page {number} of the article could not be read, and the rest may change the "
                "story. Read it yourself, or paste the whole text. {cause}",
                number=len(pages) + 1,
                cause=problem,
            ),
            item,
        )
    return item


def _add_other_pages(pages: list[PageText], pager: Pager, transfer: Transfer) -> Message | None:
    """Returns what kept it from the last page, if anything did."""
    first, problem = pages[0], None
    if pager.all:
        try:
            whole, _ = _read(*_download(transfer, pager.all), first.url, 1)
        except WartaError as error:
            problem = error.message
        else:
            if len(whole.text) > len(first.text):
                pages.append(whole)
                return None
    visited = {first.url}
    while (link := pager.next) and link.url not in visited:
        if len(pages) == MAX_PAGES:
            return msg("Warta reads at most {limit} pages.", limit=MAX_PAGES)
        visited.add(link.url)
        try:
            page, pager = _read(*_download(transfer, link.url), first.url, len(pages) + 1)
        except WartaError as error:
            return error.message
        if page.text and not link.is_sure and page.title != first.title:
            break  # the next story
        if not page.text or page.text == first.text:
            return msg("That page shows none of the article.")
        pages.append(page)
        problem = None
    return problem


def _download(transfer: Transfer, url: str) -> tuple[Element | None, str]:
    answer = transfer.get(url)
    return load_page(decoded(answer.body, answer.headers.get("content-type"))), answer.url


def _read(page: Element | None, url: str, first_url: str, number: int) -> tuple[PageText, Pager]:
    if page is None:
        raise WartaError(_UNREADABLE)
    pager = pager_of(page, url, first_url, number)
    remove_pager(pager)
    return read_page(page, url), pager


def pasted_item(pasted: PastedText, now: datetime) -> RawItem:
    if len(pasted.text) > MAX_PASTED_CHARACTERS:
        raise WartaError(
            msg(
                "The text is longer than {limit} characters. Paste only the article.",
                limit=MAX_PASTED_CHARACTERS,
            )
        )
    text = without_pointers(paragraphs(pasted.text))
    if not text:
        raise WartaError(msg("The text is empty. Paste the article's text."))
    url = link_address(pasted.url) if pasted.url.strip() else None
    outlet = opening(pasted.outlet) or site_of(url or "")
    if not outlet:
        raise WartaError(msg("Every post credits its source. Name the outlet, or give its link."))
    return RawItem(
        source=SourceKind.OTHER,
        title=opening(pasted.title) or opening(text),
        content=text,
        url=url or f"pasted:{digest(text)[:16]}",
        published=None,
        scraped_at=now,
        outlet=outlet,
        whole=True,
    )
