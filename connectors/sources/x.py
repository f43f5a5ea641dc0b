"""X searches, accounts and single posts, through tweepy."""

from collections.abc import Callable, Iterator
from datetime import datetime
from functools import partial
from threading import Semaphore
from typing import Any

from connectors.billing import XMeter, XUse
from connectors.http import DownloadError
from connectors.platforms import x_replies
from connectors.platforms.tokens import TokenProvider
from connectors.platforms.x_replies import Json
from connectors.sources.addresses import path_of, query_of, short_name
from connectors.sources.failures import failed, http_status
from connectors.sources.x_posts import read_posts
from core.contracts.items import FetchResult, RawItem, Target
from core.messages import WartaError, msg
from core.settings import Connections

PAGE_SIZE = 20
# So that one busy source cannot spend the day's money in a fetch. The rest is left as a gap.
PAGES_A_FETCH = 5
MOST_GAPS = 100
# Each read reserves a full page's price, so many at once would meet the cap with little spent.
_at_once = Semaphore(3)

_FIELDS = {
    "post.fields": "created_at,entities,note_post,public_metrics,possibly_sensitive,attachments",
    "expansions": "author_id,attachments.media_keys,referenced_posts",
    "media.fields": "url,preview_image_url",
}


def read_x(
    target: Target,
    connections: Connections,
    tokens: TokenProvider | None,
    meter: XMeter,
    now: datetime,
) -> FetchResult:
    if tokens is None:
        raise WartaError(msg("X is not connected. Connect it in Settings, or paste the text."))
    handle = "" if query_of(target.address, "q") else path_of(target.address)[0]
    items: dict[str, RawItem] = {}
    outcome = FetchResult()
    with _at_once:
        source = _Source(connections, tokens, meter, dict(target.cursor))
        try:
            for page in source.pages(target.address):
                items |= {item.url: item for item in read_posts(page, now, handle).items}
        except WartaError as error:
            outcome = failed(_explained(error), now)
    return outcome.model_copy(
        update={
            "items": list(items.values()),
            "title": short_name(target.address),
            "cursor": source.cursor,
            "unchanged": not items and "since_id" in source.cursor,
        }
    )


class _Source:
    """`cursor` holds an account's id, so that it is paid for once, the newest post seen, and the
    gaps: stretches of older posts that are still unread, each as "after:before"."""

    def __init__(
        self, connections: Connections, tokens: TokenProvider, meter: XMeter, cursor: dict[str, str]
    ) -> None:
        # Slow to import, and most desks read no X.
        from connectors.sources.tweepy_internals import XClient

        self.cursor, self._tokens, self._meter = cursor, tokens, meter
        self._client, self._token = XClient(connections), tokens.token()
        self._pages_left = PAGES_A_FETCH

    def pages(self, address: str) -> Iterator[Json]:
        path = path_of(address)
        if query := query_of(address, "q"):
            search = partial(self._posts, "/2/tweets/search/recent", authors=PAGE_SIZE, query=query)
            yield from self._unread(search, "next_token")
        elif path[1:2] == ["status"] and path[2:] and path[2].isdecimal():
            yield self._posts("/2/tweets", authors=1, ids=path[2])
        elif len(path) > 1 or not path[0]:
            raise WartaError(msg("This is no X account, search or post. Check the address."))
        else:
            route = f"/2/users/{self._user_id(path[0])}/tweets"
            timeline = partial(self._posts, route, authors=1, exclude="replies")
            yield from self._unread(timeline, "pagination_token")

    def _unread(self, read: Callable[..., Json], token_name: str) -> Iterator[Json]:
        """What is new comes first, and then the gaps."""
        stretch = partial(self._stretch, read, token_name)
        older = self._gaps
        try:
            yield from stretch(self.cursor.get("since_id"), None)
        except WartaError as error:
            if http_status(error) != 400 or "since_id" not in self.cursor:
                raise
            yield from stretch(None, None)  # search refuses an id that is over a week old
        for gap in older:
            try:
                yield from stretch(*gap.split(":"))
            except WartaError as error:
                if http_status(error) != 400:
                    raise
                self._replace_gap(gap, None)

    def _stretch(
        self, read: Callable[..., Json], token_name: str, after: str | None, before: str | None
    ) -> Iterator[Json]:
        """The cursor moves only once a page has been taken, so a failure skips nothing."""
        query = {"max_results": PAGE_SIZE, "since_id": after, "until_id": before}
        while self._pages_left:
            self._pages_left -= 1
            page = read(**query)
            yield page
            meta, ids = page.get("meta", {}), [post["id"] for post in page.get("data", [])]
            if before is None and ids:
                self.cursor["since_id"] = meta.get("newest_id") or max(ids, key=int)
            # A source's first read takes one page, and not its whole past.
            token = after and meta.get("next_token")
            gap, before = f"{after}:{before}", min(ids, key=int, default=before)
            self._replace_gap(gap, f"{after}:{before}" if token and before else None)
            if not token:
                return
            query[token_name] = token

    @property
    def _gaps(self) -> list[str]:
        return self.cursor.get("gaps", "").split()

    def _replace_gap(self, old: str, new: str | None) -> None:
        others = [gap for gap in self._gaps if gap != old]
        self.cursor["gaps"] = " ".join(([new, *others] if new else others)[:MOST_GAPS])

    def _user_id(self, name: str) -> str:
        if "user_id" not in self.cursor:
            with self._meter(XUse(users_read=1)) as use:
                user = self._ask(f"/2/users/by/username/{name}", {}).get("data")
                use.users_read = int(bool(user))
            if not user:
                raise WartaError(
                    msg("X has no such account or post, or hides it. Check the address.")
                )
            self.cursor["user_id"] = str(user["id"])
        return self.cursor["user_id"]

    def _posts(self, route: str, authors: int, **query: Any) -> Json:
        with self._meter(x_replies.most_use(query.get("max_results", 1), authors=authors)) as use:
            page = self._ask(route, query | _FIELDS)
            x_replies.note_use(use, page)
        return page

    def _ask(self, route: str, query: Json) -> Json:
        try:
            page = self._client.get(route, query, self._token)
        except WartaError as error:
            if http_status(error) != 401:
                raise
            self._token = self._tokens.refresh(self._token)
            page = self._client.get(route, query, self._token)
        return dict(x_replies.without_nulls(page))


def _explained(error: WartaError) -> WartaError:
    answer = error.answer if isinstance(error, DownloadError) else None
    if answer is None:
        return error
    reasons = {
        400: msg("X did not accept this search or name. Check its spelling."),
        401: msg("X refused the token. Connect X again in Settings."),
        403: msg("X does not let this app read it. Check the app in X's developer console."),
    }
    reason = x_replies.billing_block(answer.status, answer.body) or reasons.get(answer.status)
    return WartaError(reason) if reason else error
