import re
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
from orchestration.web.queue import SHOWN_OF_FRAMES
from orchestration.web.site import Site
from pipelines import gkb_dataset

OWN_SERVER = re.compile(r"(blob:)?http://127\.0\.0\.1:|https://rate\.test:")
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
        Pair(facts(hall), f"{hall} is in Bath, England.", "test", subset="gkb") for hall in HALLS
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
def mined(small_home):
    """Two frames, of which one has a second row for a type of subject."""
    born = {"key": "frame-1", "predicate": "residence", "frame": "{subject} was born in {object}"}
    found = {"key": "frame-2", "predicate": "discoverer", "frame": "{object} found {subject}"}
    source = {"example": "Ann Lee was born in Bath.", "title": "Ann Lee"}
    rows = [(found, 21, 0.9), (born, 28, 0.3), (born, 9, 0.4)]
    store(
        "phrasebook", SHOWN_OF_FRAMES, [f | source | {"count": n, "score": s} for f, n, s in rows]
    )


@pytest.fixture
def trained(sample_model, tmp_path):
    """The sample's model, in a folder named `trained`."""
    (tmp_path / "trained").symlink_to(sample_model)
    return str(tmp_path / "trained")


def app_with(*models, checker=None, **access):
    site = Site(versions_of("sample"), registry_location(), OfferedModels(models), Access(**access))
    if checker:
        vars(site)["checker"] = checker  # As if it had been loaded.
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


SETTLED = """() => new Promise((done) => {
  const check = () => (loading ? setTimeout(check, 20) : done());
  check();
})"""


class Person:
    """Someone at a browser of their own, who waits for each page unless told not to."""

    def __init__(self, page):
        self.page = page

    def settle(self):
        self.page.evaluate(SETTLED)

    def press(self, *keys):
        for key in keys:
            self.page.keyboard.press(key)
            self.settle()

    def click(self, name, within=None):
        (within or self.page).get_by_role("button", name=name).first.click()
        self.settle()

    def follow(self, name, role="link"):
        with self.page.expect_navigation():
            self.page.get_by_role(role, name=name).first.click()
        self.settle()

    def go_back(self):
        self.page.evaluate(
            "new Promise((done) => { addEventListener('popstate', done); history.back(); })"
        )
        self.settle()

    def sign_in(self, token):
        self.page.get_by_label("Token").fill(token)
        self.follow("Sign in", "button")

    def reads(self, selector="main"):
        return self.page.locator(selector).first.inner_text()

    def fits_a_phone(self):
        self.page.set_viewport_size({"width": 360, "height": 700})
        return self.page.evaluate("document.documentElement.scrollWidth") == 360


@pytest.fixture
def arrive(browser):
    """A new person at an address. A script that breaks, or asks another site, fails the test."""
    faults = []

    def arrive(address, on_a_phone=False):
        phone = {"viewport": {"width": 375, "height": 553}, "is_mobile": True, "has_touch": True}
        page = browser.new_page(ignore_https_errors=True, **(phone if on_a_phone else {}))
        pages.callback(page.close)
        page.set_default_timeout(120_000)
        page.on("pageerror", lambda error: faults.append(error))
        page.on("dialog", lambda dialog: faults.append(dialog))
        page.on("console", lambda line: "Security Policy" in line.text and faults.append(line.text))
        page.on("request", lambda asked: OWN_SERVER.match(asked.url) or faults.append(asked.url))
        page.goto(address)
        (person := Person(page)).settle()
        return person

    with ExitStack() as pages:
        yield arrive
    assert faults == []
