"""Creates and upgrades the tables."""

import importlib
import pkgutil

import pipeline.store
from pipeline.store.base import Table
from pipeline.store.database import Database


def upgrade(db: Database) -> None:
    for module in pkgutil.iter_modules(pipeline.store.__path__, "pipeline.store."):
        importlib.import_module(module.name)
    Table.metadata.create_all(db.engine)
