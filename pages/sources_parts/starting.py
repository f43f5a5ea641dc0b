"""Starts a fetch from a button."""

from core.contracts.items import FetchOrder
from pages import kit
from pipeline.desk import runs


def start(order: FetchOrder) -> None:
    kit.attempt(lambda: runs.fetch(kit.room(), order, kit.who()))
