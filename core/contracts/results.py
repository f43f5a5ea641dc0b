"""What came of a post."""

from pydantic import AwareDatetime

from core.contracts.base import Contract


class Figures(Contract):
    """Totals since it was posted. None is unknown, which is not the same as 0."""

    views: int | None = None
    likes: int | None = None
    comments: int | None = None
    shares: int | None = None

    @property
    def any_known(self) -> bool:
        return self != Figures()


class Counted(Contract):
    """A platform's answer about one post."""

    figures: Figures
    posted_at: AwareDatetime  # by our clock


class OwnPost(Contract):
    """A post whose figures are asked for."""

    id: str
    user_id: str  # of the account that it is on
    is_story: bool = False
    own_replies: int = 0  # the thread's second post and corrections, which no reader wrote
