"""Which account each credential opened. It outlives the credential, as deliveries do.

A credential is one sign-in, one pasted token or one token in the environment, renewals included.
Only a name for it is kept here, never the token.
"""

from sqlalchemy import delete, exists, select, update
from sqlalchemy.orm import Mapped, Session, mapped_column

from core.contracts.base import Platform
from core.settings import Environment
from core.text.hashing import digest
from pipeline.store.base import Table
from pipeline.store.database import upsert
from pipeline.store.delivery_tables import Delivery


class Identity(Table):
    __tablename__ = "identities"

    platform: Mapped[Platform] = mapped_column(primary_key=True)
    credential: Mapped[str] = mapped_column(primary_key=True)
    user_id: Mapped[str | None]  # None until the platform has said
    username: Mapped[str | None]
    # It was in the environment, and nobody has chosen the outbox or another account since.
    expected: Mapped[bool] = mapped_column(default=False)

    def is_same_account(self, other: "Identity") -> bool:
        if self.credential == other.credential:
            return True
        return self.user_id is not None and self.user_id == other.user_id


# Stands for the token in the environment of a desk that has yet to be opened with it.
UNSEEN = "unseen"


def in_environment(given: Environment, platform: Platform) -> Identity | None:
    token, user_id = given.account(platform)
    if token is None:
        return None
    credential = digest(token.get_secret_value(), user_id)
    return Identity(platform=platform, credential=credential, user_id=user_id)


def find(session: Session, platform: Platform, credential: str) -> Identity | None:
    return session.get(Identity, (platform, credential), populate_existing=True)


def keep(session: Session, identity: Identity, **more: bool) -> None:
    """Adds what is known, and forgets nothing."""
    facts = {"user_id": identity.user_id, "username": identity.username, **more}
    key = {"platform": identity.platform, "credential": identity.credential}
    row = key | {name: value for name, value in facts.items() if value}
    insert = upsert(session, Identity).values(row)
    session.execute(insert.on_conflict_do_update(index_elements=list(key), set_=row))


def enrol(session: Session, given: Environment) -> None:
    """Notes the environment's tokens, so that a process started without them can tell."""
    for platform in Platform:
        if identity := in_environment(given, platform):
            keep(session, identity, expected=True)
            if find(session, platform, UNSEEN):
                session.execute(
                    update(Delivery)
                    .where(Delivery.platform == platform, Delivery.credential == UNSEEN)
                    .values(credential=identity.credential)
                )
                session.execute(delete(Identity).filter_by(platform=platform, credential=UNSEEN))


def any_expected(session: Session, platform: Platform) -> bool:
    query = exists().where(Identity.platform == platform, Identity.expected)
    return bool(session.scalar(select(query)))


def expect_none(session: Session, platform: Platform) -> None:
    session.execute(update(Identity).where(Identity.platform == platform).values(expected=False))


def usernames(session: Session, platform: Platform) -> list[str]:
    names = session.scalars(select(Identity.username).where(Identity.platform == platform))
    return [name for name in names if name]
