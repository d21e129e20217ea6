import socket
import threading
from contextlib import ExitStack, contextmanager

import pytest
import uvicorn
from fastapi.testclient import TestClient

from assets.store.versions import Manifest, Recipe
from modeling.kg.graph import Graph, Pair
from modeling.kg.pair_rows import pair_to_row
from modeling.storage.schemas import TEXT_PAIRS
from orchestration.environment import registry_location, versions_of
from orchestration.web.access import Access
from orchestration.web.app import create_app
from orchestration.web.models import OfferedModels
from orchestration.web.site import Site
from pipelines import gkb_dataset

MARKUP = "<img src=x onerror=alert(1)>"
HALLS = {"Oak Hall": 0.9, MARKUP: 0.7, "Elm Hall": 0.8}


def facts(hall):
    return Graph.of(
        [(hall, "location", "Bath"), (hall, "architect", "Ann Lee"), ("Bath", "country", "England")]
    )


def store(asset, table, rows):
    versions, recipe = versions_of("sample"), Recipe(asset, 1)
    table.write(versions.folder(recipe), rows)
    versions.finish(Manifest(recipe, "2026-01-01T00:00:00+00:00", {}, {}))
    versions.point_to(recipe)


@pytest.fixture
def markup():
    return MARKUP


@pytest.fixture
def empty_home(tmp_path, monkeypatch):
    monkeypatch.setenv("FACTSCRIBE_HOME", str(tmp_path / "home"))
    return tmp_path / "home"


@pytest.fixture
def small_home(empty_home):
    """Three GKB pairs, keyed by their confidence, and the same graphs as test pairs. No model."""
    pairs = [
        Pair(facts(hall), f"{hall} is in Bath, England.", "test", subset="seen") for hall in HALLS
    ]
    rows = [pair_to_row(pair, "") for pair in pairs]
    store("text_pairs", TEXT_PAIRS, rows)
    aligned = (
        {**row, "title": hall, "confidence": confidence, "key": f"k{confidence}"}
        for row, (hall, confidence) in zip(rows, HALLS.items(), strict=True)
    )
    store("gkb_dataset", gkb_dataset.TABLE, aligned)
    return empty_home


@pytest.fixture
def trained(sample_model, tmp_path):
    """The sample's model, in a folder named `trained`."""
    (tmp_path / "trained").symlink_to(sample_model)
    return str(tmp_path / "trained")


def app_with(*models, **access):
    site = Site(versions_of("sample"), registry_location(), OfferedModels(models), Access(**access))
    return create_app(site)


@pytest.fixture
def connect():
    """A client of a new app on the current home."""
    return lambda *models, **access: TestClient(
        app_with(*models, **access), "http://127.0.0.1:8000"
    )


@contextmanager
def running(app):
    server = uvicorn.Server(uvicorn.Config(app, log_config=None, ws="none"))
    with socket.create_server(("127.0.0.1", 0)) as listener:
        thread = threading.Thread(target=server.run, args=([listener],))
        thread.start()
        try:
            yield f"http://127.0.0.1:{listener.getsockname()[1]}"
        finally:
            server.should_exit = True
            thread.join()


@pytest.fixture
def serve():
    """The address of a new server on the current home."""
    with ExitStack() as servers:
        yield lambda *models, **access: servers.enter_context(running(app_with(*models, **access)))
