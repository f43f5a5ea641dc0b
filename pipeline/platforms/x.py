"""What Warta does on X."""

from datetime import datetime

from agents import upload_x
from connectors.platforms import x_results
from connectors.platforms.x import XClient
from core.contracts.base import Platform
from core.contracts.publishing import LivePost, UploadRequest, UploadResult
from core.contracts.results import Counted, OwnPost
from core.messages import Message, WartaError, msg
from pipeline.newsroom import Newsroom
from pipeline.platforms import records, x_tokens
from pipeline.platforms.effects import Effects, Owner, is_renewal_due
from pipeline.spending import metered_x
from pipeline.store.accounts import FROM_PAGE
from pipeline.store.identities import Identity


class XEffects(Effects):
    refusal = staticmethod(x_tokens.refusal)

    def owner(self, room: Newsroom, asked: Identity) -> Owner:
        # Nothing is settled or taken down until Warta knows whose token it has.
        user = _client(room, asked.credential, refusable=False).me()
        return Owner(user.id, user.username, user.premium)

    def probe(self, room: Newsroom, owner: Owner) -> Message:
        records.note(room, Platform.X, tested_at=room.now())
        if room.preferences().x_premium and not owner.premium:
            raise WartaError(
                msg(
                    "@{name} has no Premium, so X would refuse long posts. Turn X Premium off"
                    " under Publishing.",
                    name=owner.username,
                )
            )
        return msg("X answers for @{name}.", name=owner.username)

    def renew(self, room: Newsroom) -> None:
        """An unused refresh token lapses after about six months."""
        account = records.record(room, Platform.X)
        if account and account.origin == FROM_PAGE and is_renewal_due(account, room.now()):
            x_tokens.StoredTokens(room).token()

    def step(
        self, room: Newsroom, request: UploadRequest, credential: str | None, draft_id: int
    ) -> UploadResult:
        # A spent cap must not stop an approved post, the look for one, or a takedown.
        return upload_x.run(request, _client(room, credential, refusable=False, draft_id=draft_id))

    def posts_since(self, room: Newsroom, credential: str, since: datetime) -> list[LivePost]:
        return _client(room, credential, refusable=True).posts_since(since)

    def results(self, room: Newsroom, credential: str, post: OwnPost) -> Counted | None:
        return x_results.count(_client(room, credential, refusable=True), post)

    def results_permission(self, room: Newsroom) -> Message:
        return msg(
            "X does not let Warta read the results of your posts. That takes the permissions"
            " tweet.read and users.read. Connect X again in Settings, and allow them."
        )


def _client(
    room: Newsroom, credential: str | None, *, refusable: bool, draft_id: int | None = None
) -> XClient:
    """Its calls count against the spending caps, which stop them only if they are `refusable`."""
    given, tokens = room.environment, x_tokens.provider(room, credential)
    if tokens is None:
        raise records.disconnected(room, Platform.X)
    meter = metered_x.meter(room, refusable=refusable, draft_id=draft_id)
    return XClient(given.x_api_url, tokens, given.platform_timeout_seconds, room.now, meter)
