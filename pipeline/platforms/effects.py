"""What Warta must be able to do on each platform.

A call that is given a credential uses no other, even if the account is switched meanwhile.
"""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from datetime import datetime, timedelta

from core.contracts.publishing import LivePost, UploadRequest, UploadResult
from core.contracts.results import Counted, OwnPost
from core.messages import Message
from pipeline.newsroom import Newsroom
from pipeline.store.accounts import Account
from pipeline.store.identities import Identity

DAY = timedelta(days=1)
RENEW_AFTER = timedelta(days=7)  # early, so that a laptop may stay shut for weeks


@dataclass(frozen=True)
class Owner:
    user_id: str | None
    username: str
    premium: bool = False


class Effects(ABC):
    """Each failure is a WartaError."""

    token_lapses = False  # unless it is renewed in time, so editors are told of its end

    @abstractmethod
    def owner(self, room: Newsroom, asked: Identity) -> Owner:
        """Asks whose the token is."""

    @abstractmethod
    def probe(self, room: Newsroom, owner: Owner) -> Message:
        """The rest of a connection's test. It notes `tested_at` once the token has passed."""

    @abstractmethod
    def renew(self, room: Newsroom) -> None:
        """A periodic job."""

    @abstractmethod
    def step(
        self, room: Newsroom, request: UploadRequest, credential: str | None, draft_id: int
    ) -> UploadResult: ...

    @abstractmethod
    def posts_since(self, room: Newsroom, credential: str, since: datetime) -> list[LivePost]: ...

    @abstractmethod
    def results(self, room: Newsroom, credential: str, post: OwnPost) -> Counted | None:
        """None where the platform shows no such post, or keeps its figures back."""

    @abstractmethod
    def results_permission(self, room: Newsroom) -> Message:
        """Which permission `results` needs, and how to grant it."""

    @abstractmethod
    def refusal(self, origin: str) -> Message:
        """What to do about a refused token."""

    def stories_since(self, room: Newsroom, credential: str, since: datetime) -> list[LivePost]:
        return []

    def downloader(self, room: Newsroom) -> str | None:
        """The address of the API, if it downloads pictures from one of ours."""
        return None

    def open_token(self, room: Newsroom, account: Account) -> None:
        """Raises WrongKey."""
        if account.access_token:
            room.vault.open(account.access_token)


def is_renewal_due(account: Account, now: datetime) -> bool:
    if account.refused_at or (account.renewal_tried_at and now - account.renewal_tried_at < DAY):
        return False
    # A pasted token is of unknown age. Instagram renews it from a day old, and says when it ends.
    unsure = account.expires_at is None or account.renewal_tried_at is None
    return now - account.issued_at >= (DAY if unsure else RENEW_AFTER)
