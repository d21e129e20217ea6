import shutil
import sys
import sysconfig
import tomllib
import zipfile
from pathlib import Path

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

ROOT = Path(__file__).parent.parent
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text())
PIP = (sys.executable, "-m", "pip", "--disable-pip-version-check")


@pytest.fixture(scope="module")
def wheel(run, tmp_path_factory):
    folder = tmp_path_factory.mktemp("wheel")
    result = run(*PIP, "wheel", "--no-deps", "--no-index", "--no-build-isolation", ROOT, cwd=folder)
    assert result.returncode == 0, result.stderr
    return next(folder.glob("*.whl"))


def test_the_wheel_holds_every_file_of_the_packages(wheel):
    packages = PROJECT["tool"]["hatch"]["build"]["targets"]["wheel"]["packages"]
    paths = (path for package in packages for path in (ROOT / package).rglob("*.*"))
    wanted = {path.relative_to(ROOT).as_posix() for path in paths if path.suffix != ".pyc"}
    assert wanted <= set(zipfile.ZipFile(wheel).namelist())


def test_every_dependency_has_a_tested_version_that_meets_its_floor():
    lines = (ROOT / "constraints.txt").read_text().splitlines()
    pins = dict(line.split("==") for line in lines if not line.startswith("#"))
    extras = PROJECT["project"]["optional-dependencies"].values()
    for text in (text for group in (PROJECT["project"]["dependencies"], *extras) for text in group):
        if (requirement := Requirement(text)).name != "factscribe":
            assert pins[canonicalize_name(requirement.name)] in requirement.specifier


def test_the_installed_wheel_runs_the_job_outside_the_checkout(run, wheel, home, tmp_path):
    venv = tmp_path / "venv"
    run(sys.executable, "-m", "venv", "--without-pip", venv)
    python = venv / "bin/python"
    assert (
        run(*PIP, "--python", python, "install", "--no-deps", "--no-index", wheel).returncode == 0
    )
    # A path in a .pth file lends the dependencies, but not the link to the checkout beside them.
    [site] = venv.glob("lib/*/site-packages")
    (site / "dependencies.pth").write_text(sysconfig.get_path("purelib"))
    shutil.rmtree(home / "assets/articles")
    (tmp_path / "assets.py").write_text("raise SystemExit('not the package')")

    dagster = (python, shutil.which("dagster"))
    result = run(
        *dagster, "asset", "materialize", "--select", "gcp_model", cwd=tmp_path, PYTHONPATH=""
    )
    assert result.returncode == 0, result.stderr
    assert "articles was built" in result.stderr
    assert "gcp_model is unchanged" in result.stderr
    [manifest] = home.glob("assets/wikipedia_dump/*/_manifest.json")
    assert str(site) in manifest.read_text()
