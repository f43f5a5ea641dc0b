"""A desk that holds two days of real news. Much that passes on an empty desk fails on this one."""

import shutil
from contextlib import closing
from datetime import UTC, datetime

import pytest
from filelock import FileLock

from core.settings import Connections, Environment
from pipeline.news.screen_file import read_items
from pipeline.newsroom import Newsroom
from tests.support.news import MODEL, screen
from tests.support.shared import shared


@pytest.fixture(scope="session")
def screened_desks(tmp_path_factory, worker_id, new_desks):
    """Screening takes seconds, so it is done once a model for all workers, and copied."""
    own = tmp_path_factory.getbasetemp()
    of_this_run = own if worker_id == "master" else own.parent

    def screened(model):
        now, home = datetime.now(UTC), tmp_path_factory.mktemp("full")
        raws = read_items(shared("stories.jsonl"), now)
        age = now - max(raw.published for raw in raws)
        fresh = [raw.model_copy(update={"published": raw.published + age}) for raw in raws]
        shutil.copy(new_desks("sqlite"), home)
        settings = Environment(home=home, database_url=None, embedding_model=model)
        with closing(Newsroom(settings, Connections()).migrated()) as room:
            screen(room, *fresh)
        return home / "warta.db"

    def template(model):
        path = of_this_run / f"{model.replace('/', '-')}.db"
        with FileLock(f"{path}.lock"):
            if not path.exists():
                screened(model).rename(path)
        return path

    return template


@pytest.fixture
def make_full_room(make_room, screened_desks):
    """As `make_room`, on SQLite. Give `home` for a second desk in one test."""

    def make(embedding_model="none", **given):
        home = Environment(**given).home
        home.mkdir(mode=0o700, parents=True, exist_ok=True)
        shutil.copy(screened_desks(embedding_model), home / "warta.db")
        return make_room(embedding_model=embedding_model, **given)

    return make


@pytest.fixture(params=["none", MODEL], ids=["words", "meaning"])
def full_room(request, make_full_room):
    """A full desk without the embedding model, and one with it."""
    return make_full_room(request.param)
