"""X searches, accounts and single posts, through tweepy."""

import logging
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from pydantic import SecretStr

from connectors.platforms.tokens import TokenProvider
from connectors.sources.addresses import path_of, query_of, short_name
from connectors.sources.failures import failed, http_status
from connectors.sources.x_posts import Json, read_posts
from core.contracts.items import Reading, Target
from core.messages import WartaError, msg
from core.settings import Settings

POSTS_A_READ = 20
USER_READS = 2  # looking up an account costs as much as this many posts
# Each post can bring the one that it reposts or quotes.
MOST_READS = 2 * POSTS_A_READ + USER_READS

_FIELDS = {
    "tweet_fields": "created_at,entities,note_tweet,public_metrics,possibly_sensitive,author_id",
    "expansions": (
        "author_id,attachments.media_keys,referenced_tweets.id,referenced_tweets.id.author_id"
    ),
    "media_fields": "url,preview_image_url",
}

logging.getLogger("tweepy").setLevel(logging.INFO)  # its debug log prints the token


@dataclass(frozen=True)
class SettingsToken:
    """For reading with no newsroom open, where nothing can renew a token."""

    secret: SecretStr

    def token(self) -> str:
        return self.secret.get_secret_value()

    def refresh(self, rejected: str) -> str:
        raise WartaError(msg("X refused the token. Set a new one in WARTA_X_ACCESS_TOKEN."))


def read_x(
    target: Target, settings: Settings, tokens: TokenProvider | None, now: datetime
) -> Reading:
    import tweepy  # slow to import, and most desks read no X

    from connectors.sources.sdk_session import sdk_session

    if tokens is None:
        raise WartaError(msg("X is not connected. Connect it in Settings, or paste the text."))
    client = tweepy.Client(tokens.token(), return_type=dict)
    # tweepy has no time-out and a fixed host; the session supplies both.
    hosts = dict.fromkeys(("https://api.twitter.com", "https://api.x.com"), settings.x_api_url)
    client.session = sdk_session(settings.source_deadline_seconds, hosts)
    cursor = dict(target.cursor)
    try:
        try:
            reply = _ask(client, target.address, cursor)
        except WartaError as error:
            if http_status(error) == 401:
                client.bearer_token = tokens.refresh(client.bearer_token)
            elif http_status(error) == 400 and "since_id" in cursor:
                del cursor["since_id"]  # search refuses one that is over a week old
            else:
                raise
            reply = _ask(client, target.address, cursor)
        handle = "" if query_of(target.address, "q") else path_of(target.address)[0]
        reading = read_posts(reply, now, handle)
        if newest := reply.get("meta", {}).get("newest_id"):
            cursor["since_id"] = str(newest)
    except WartaError as error:
        reading = failed(_explained(error), now)
    looked_up = "user_id" in cursor.keys() - target.cursor.keys()
    return reading.model_copy(
        update={
            "title": short_name(target.address),
            "cursor": cursor,
            "unchanged": not reading.items and "since_id" in cursor,
            "billed_reads": reading.billed_reads + USER_READS * looked_up,
        }
    )


def _ask(client: Any, address: str, cursor: dict[str, str]) -> Json:
    """Notes an account's id in `cursor`, so that it is paid for once."""
    path = path_of(address)
    page = {"max_results": POSTS_A_READ, "since_id": cursor.get("since_id"), **_FIELDS}
    if query := query_of(address, "q"):
        return dict(client.search_recent_tweets(query, **page))
    if path[1:2] == ["status"] and path[2:] and path[2].isdecimal():
        return dict(client.get_tweets([path[2]], **_FIELDS))
    if len(path) > 1 or not path[0]:
        raise WartaError(msg("This is no X account, search or post. Check the address."))
    if "user_id" not in cursor:
        user = client.get_user(username=path[0])
        if "data" not in user:
            raise WartaError(msg("X has no such account or post, or hides it. Check the address."))
        cursor["user_id"] = str(user["data"]["id"])
    return dict(client.get_users_tweets(cursor["user_id"], exclude="replies", **page))


def _explained(error: WartaError) -> WartaError:
    reasons = {
        400: msg("X did not accept this search or name. Check its spelling."),
        401: msg("X refused the token. Connect X again in Settings."),
        402: msg("The X account has no credit left. Add credit in X's developer console."),
    }
    status = http_status(error)
    return WartaError(reasons[status]) if status in reasons else error
