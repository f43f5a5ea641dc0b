"""Checks a set-up from end to end."""

from collections.abc import Iterator
from dataclasses import dataclass

from sqlalchemy.orm import Session

from core.contracts.base import Platform
from core.messages import Message, msg
from pipeline.accounts import probes
from pipeline.monitoring import damage, disk, health, models, secret_key
from pipeline.monitoring.connections import State, connections
from pipeline.newsroom import Newsroom
from pipeline.store import data_folder, schema_versions, sources


@dataclass(frozen=True)
class Diagnosis:
    name: str
    state: State
    detail: Message


def examine(room: Newsroom) -> list[Diagnosis]:
    if fault := damage.check(room):  # the other checks would read the damaged data
        return [_disk(room), Diagnosis("database", "broken", fault)]
    return [_disk(room), *_store(room), *_connections(room)]


def _disk(room: Newsroom) -> Diagnosis:
    if low := disk.problem(room):
        return Diagnosis("disk", "broken", low)
    free = data_folder.free_megabytes(room.home)
    return Diagnosis(
        "disk", "ok", msg("{folder} has {free} MB free.", folder=str(room.home), free=free)
    )


def _store(room: Newsroom) -> Iterator[Diagnosis]:
    # A write, so that a read-only database shows here.
    with room.db.write() as session:
        kind = room.db.url.get_backend_name()
        alive = health.live_workers(room, session)
        enabled = [source for source in sources.every(session) if source.enabled]
        key = _key(room, session)
    yield Diagnosis(
        "database", "ok", msg("{kind}, format {it}.", kind=kind, it=schema_versions.latest())
    )
    yield key
    yield Diagnosis("workers", "ok" if alive else "warning", msg("Running: {count}.", count=alive))
    failing = sum(source.error is not None for source in enabled)
    detail = msg("Failing sources: {failing} of {total}.", failing=failing, total=len(enabled))
    yield Diagnosis("sources", "warning" if failing else "ok", detail)


def _key(room: Newsroom, session: Session) -> Diagnosis:
    if lost := secret_key.unreadable(room, session):
        return Diagnosis("key", "broken", lost)
    if weakness := room.vault.weakness:
        return Diagnosis("key", "warning", weakness)
    if not room.db.is_sqlite and not room.environment.secret_key:
        return Diagnosis("key", "warning", msg("Give every machine the same WARTA_SECRET_KEY."))
    return Diagnosis("key", "ok", msg("Stored secrets can be read."))


def _connections(room: Newsroom) -> Iterator[Diagnosis]:
    for each in connections(room):
        if each.name in list(Platform) and each.state in ("ok", "warning"):
            for result in probes.account(room, Platform(each.name)):
                yield Diagnosis(
                    each.name, each.state if result.passed else "broken", result.message
                )
        elif each.models and each.state != "broken":
            for model in each.models:
                yield _model(room, each.name, model)
        else:
            yield Diagnosis(each.name, each.state, each.detail)


def _model(room: Newsroom, check: str, model: models.ModelState) -> Diagnosis:
    if model.test_price and model.called_at and not model.error:  # no picture is bought for nothing
        day = model.called_at.astimezone(room.preferences().zone).date().isoformat()
        detail = msg("{model} answered its last call, on {date}.", model=model.name, date=day)
        return Diagnosis(check, "ok", detail)
    result = models.test(room, model)
    return Diagnosis(check, "ok" if result.passed else "broken", result.message)
