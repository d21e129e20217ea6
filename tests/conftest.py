import os
import re
import shutil
import subprocess
import sysconfig
from pathlib import Path

import pytest
from filelock import FileLock
from hypothesis import settings

from assets.store.versions import Versions

os.environ["DAGSTER_DISABLE_TELEMETRY"] = "1"
os.environ.setdefault("OMP_NUM_THREADS", "1")  # Or training would choose, and round differently.
for variable in [name for name in os.environ if re.match("FACTSCRIBE_(?!TEST_)", name)]:
    del os.environ[variable]
os.environ.pop("DAGSTER_HOME", None)
os.environ["PATH"] = os.pathsep.join([sysconfig.get_path("scripts"), os.environ["PATH"]])

settings.register_profile("seeded", derandomize=True, max_examples=50, deadline=None, database=None)
settings.load_profile("seeded")

# No test cuts the power, and some write thousands of files.
os.fsync = lambda _: None

# The first builds the sample, while the other workers take files that do without it.
SLOWEST_FIRST = """
    orchestration/test_definitions modeling/training/test_train pipelines/test_clusters
    modeling/training/test_contract pipelines/cooccurrence/ modeling/evaluation/test_meteor
    orchestration/workers/ orchestration/refresh/ orchestration/experiments/ orchestration/web/
    test_kills test_guide test_packaging assets/test_materialize modeling/deep/
""".split()


def pytest_collection_modifyitems(items):
    """A slow file that started last would leave the other workers idle."""

    def place(item):
        found = (n for n, name in enumerate(SLOWEST_FIRST) if f"tests/{name}" in item.nodeid)
        return next(found, len(SLOWEST_FIRST))

    items.sort(key=place)


def pytest_addoption(parser):
    parser.addoption(
        "--forbid-skips", action="store_true", help="fail any skipped test but those that need CUDA"
    )


def _forbid_skip(report, config):
    unwanted = report.skipped and not hasattr(report, "wasxfail")
    if unwanted and config.getoption("--forbid-skips") and "CUDA" not in report.longrepr[2]:
        report.outcome = "failed"
        report.longrepr = f"{report.longrepr[2]} (and --forbid-skips is set)"
    return report


@pytest.hookimpl(wrapper=True, tryfirst=True)
def pytest_runtest_makereport(item):
    return _forbid_skip((yield), item.config)


@pytest.hookimpl(wrapper=True)
def pytest_make_collect_report(collector):
    return _forbid_skip((yield), collector.config)


@pytest.fixture(scope="session")
def real_data():
    """The folder of real WebNLG and Wikipedia data."""
    if not (folder := os.environ.get("FACTSCRIBE_TEST_DATA")):
        pytest.skip("FACTSCRIBE_TEST_DATA is not set")
    return Path(folder).resolve()


@pytest.fixture(scope="session")
def run():
    """Run a command as a user would. Other keywords are environment variables."""

    def run(*command, input="", cwd=None, **variables):
        return subprocess.run(
            [str(word) for word in command],
            input=input,
            cwd=cwd,
            env=os.environ | {name: str(value) for name, value in variables.items()},
            capture_output=True,
            text=True,
            timeout=900,
        )

    return run


@pytest.fixture(scope="session")
def sample_home(tmp_path_factory, run):
    """A home, for reading only, that one newcomer's command built in an empty folder.

    All workers share it. Set FACTSCRIBE_TEST_SAMPLE to a folder to keep it between sessions.
    """
    base = tmp_path_factory.getbasetemp()
    shared = base.parent if "PYTEST_XDIST_WORKER" in os.environ else base
    folder = Path(os.environ.get("FACTSCRIBE_TEST_SAMPLE") or shared / "sample").resolve()
    folder.mkdir(exist_ok=True)
    with FileLock(folder / "lock"):
        if not (shared / "built").exists():
            result = run("dagster", "asset", "materialize", "--select", "gcp_model", cwd=folder)
            assert result.returncode == 0, result.stderr[-5000:]
            (shared / "built").touch()
    return folder / ".factscribe"


@pytest.fixture(scope="session")
def sample_model(sample_home):
    return Versions(str(sample_home), "sample").current_folder("gcp_model")


@pytest.fixture(scope="session")
def nli_model():
    """The name of the smallest one that judges plain cases well."""
    name = "cross-encoder/nli-deberta-v3-xsmall"
    hub = pytest.importorskip("huggingface_hub", reason="the nli extra is not installed")
    try:
        hub.hf_hub_download(name, "config.json")
    except OSError:
        pytest.skip("the model hub cannot be reached")
    return name


@pytest.fixture(scope="session")
def checker(nli_model):
    from modeling import Checker

    return Checker.load(nli_model)


@pytest.fixture(scope="session")
def own_encoder(pytestconfig):
    """The source of a user's encoder, as the manual gives it."""
    page = (pytestconfig.rootpath / "docs/experiments.md").read_text("utf-8")
    [source] = re.findall(r"```python\n([^`]*class Bag[^`]*)```", page)
    return source


@pytest.fixture
def home(sample_home, tmp_path, monkeypatch):
    """A copy of the built sample that a test may change, set as FACTSCRIBE_HOME."""
    copy = shutil.copytree(sample_home, tmp_path / "home")
    monkeypatch.setenv("FACTSCRIBE_HOME", str(copy))
    return copy


@pytest.fixture(scope="module")
def browser():
    """Headless Chromium that can reach only this machine."""
    if not (chromium := shutil.which("chromium")):
        pytest.skip("chromium is not on the PATH")
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(
            executable_path=chromium,
            args=[
                "--host-resolver-rules=MAP rate.test 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"
            ],
        )
        yield browser
        browser.close()


@pytest.fixture
def page(browser):
    page = browser.new_page(viewport={"width": 1600, "height": 900})
    yield page
    page.close()
