"""Kill runs with SIGKILL at random moments, and compare each rerun with an undisturbed run.

python -m benchmarks.kills [--kills 20] [--seed 0]

Each trial starts from a home that has an older version of one asset, and runs the real command for
it. The moment is drawn from the time that the undisturbed run took between the asset's first file
and its manifest, as an earlier kill leaves nothing behind. Every asset has a turn before any has a
second, and TransR three. Equal tables and weights mean that whatever is built from them is
equal too.
"""

import argparse
import os
import random
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple
from unittest import mock

import dagster as dg
import psutil

from assets.graph import lineage_of, stored_as
from assets.materialize import dagster_assets
from assets.store.versions import MANIFEST
from modeling.storage.inventory import verify
from orchestration.profiles import builder_for, load_profile

# The sample in several shards, with the least training that has several checkpoints.
PROFILE = """
extends = "sample"
device = "cpu"
runner = { workers = %d }
articles = { shard_bytes = 8000 }
masking = { parser = "" }
embeddings = { steps = 1500 }
model = { embedding_size = 16, hidden_size = 32, epochs = 4, dev_graphs = 2 }
"""
SHARDED = ("articles", "entity_catalog", "masked_corpus", "unreviewed_gkb_dataset")
_TRANSR = "transr_embeddings"
# TransR saves by the clock, which this training would not outlast.
_CHECKPOINTING_OFTEN = """
import runpy
from modeling.embeddings import fitting
fitting._CHECKPOINT_SECONDS = 0.05
runpy.run_module("dagster", run_name="__main__")
"""
_COMPARED = (".parquet", ".safetensors", ".sqlite", ".txt")
_DEADLINE_SECONDS = 900


class Trial(NamedTuple):
    asset: str
    workers: int
    left: str
    """What the killed run left in the version's folder."""
    faults: list[str]


class Bench:
    def __init__(self, folder: Path, profile: str = PROFILE) -> None:
        self.undisturbed, self.home = folder / "undisturbed", folder / "disturbed"
        self._folder, self._profile = folder, profile
        self._file = str(folder / "kills.toml")

    def trials(self, assets: Sequence[str], count: int, chance: random.Random) -> Iterator[Trial]:
        windows = {asset: self._time_undisturbed(asset) for asset in assets}
        turns = chance.sample(assets, len(assets)) + [_TRANSR] * 2 * (_TRANSR in assets)
        turns += [a for _ in range(count) for a in chance.sample(assets, len(assets))]
        for number, asset in enumerate(turns[:count]):
            workers = 2 if asset in SHARDED and asset not in turns[:number] else 1
            yield self._trial(asset, chance.uniform(0, windows[asset]), workers)

    def _time_undisturbed(self, asset: str) -> float:
        with self._using(self.undisturbed), ThreadPoolExecutor(1) as pool:
            folder = Path(builder_for(self._file).folder(asset))
            shutil.rmtree(folder, ignore_errors=True)
            over = False
            began = pool.submit(_wait_for, lambda: over or folder.exists())
            try:
                self._materialize(asset)
            finally:
                over = True
        return max(0.0, (folder / MANIFEST).stat().st_mtime - began.result())

    def _trial(self, asset: str, moment: float, workers: int) -> Trial:
        shutil.rmtree(self.home, ignore_errors=True)
        shutil.copytree(self.undisturbed, self.home)
        with self._using(self.home, workers):
            builder = builder_for(self._file)
            folder = Path(builder.folder(asset))
            _make_older(builder, asset)
            faults = self._kill(asset, folder, moment)
        left = _describe(folder)
        verify(builder.versions.current_folder(asset))  # The last good version still reads.
        with self._using(self.home):
            self._materialize(asset)
        if builder.versions.current_folder(asset) != str(folder):
            faults.append("the new version is not current")
        expected = self.undisturbed / folder.relative_to(self.home)
        return Trial(asset, workers, left, [*faults, *differences(folder, expected)])

    def _kill(self, asset: str, folder: Path, moment: float) -> list[str]:
        """Only the driver is killed. Its children have to notice."""
        command = ["dagster", "asset", "materialize", "--select", asset]
        if asset == _TRANSR:
            target = ["--module-name", "orchestration.definitions"]
            command = [sys.executable, "-c", _CHECKPOINTING_OFTEN, *command[1:], *target]
        with open(self._folder / "killed.log", "w+") as log:
            run = subprocess.Popen(command, cwd=self._folder, stdout=log, stderr=log)
            try:
                _wait_for(lambda: folder.exists() or run.poll() is not None)
                if run.returncode is not None:
                    raise RuntimeError(Path(log.name).read_text())
                time.sleep(moment)
                driver = psutil.Process(run.pid)
                driver.suspend()
                children = driver.children(recursive=True)
                addresses = _listening([driver, *children])
            finally:
                run.kill()
                run.wait()
        _wait_for(lambda: not any(map(_is_running, children)))
        return [f"it listened on {address}" for address in addresses - {"127.0.0.1", "::1"}]

    def _materialize(self, asset: str) -> None:
        builder = builder_for(self._file)
        dg.materialize(
            dagster_assets(builder.profile),
            selection=[asset],
            resources={"profile": builder},
            run_config={"loggers": {"console": {"config": {"log_level": "ERROR"}}}},
        )

    def _using(self, home: Path, workers: int = 1):
        Path(self._file).write_text(self._profile % workers)
        variables = {"FACTSCRIBE_HOME": str(home), "FACTSCRIBE_PROFILE": self._file}
        kept = {k: v for k, v in os.environ.items() if not k.startswith("FACTSCRIBE_")}
        variables["DAGSTER_HOME"] = str(self._folder)
        return mock.patch.dict(os.environ, kept | variables, clear=True)


def differences(folder: Path, expected: Path) -> list[str]:
    """JSON and HTML files hold timings, so only their names are compared."""
    found, wanted = ({p.relative_to(f) for p in f.rglob("*")} for f in (folder, expected))
    faults = [f"{name} is {'left over' if name in found else 'missing'}" for name in found ^ wanted]
    for name in found & wanted:
        compared = name.suffix in _COMPARED
        if compared and (folder / name).read_bytes() != (expected / name).read_bytes():
            faults.append(f"{name} differs")
    return sorted(faults)


def _make_older(builder, asset: str) -> None:
    """Turn the asset's version into one that an earlier release built."""
    manifest = builder.finished(asset)
    older = replace(manifest, recipe=replace(manifest.recipe, code_version=0))
    os.rename(builder.folder(asset), builder.versions.folder(older.recipe))
    builder.versions.finish(older)
    builder.versions.point_to(older.recipe, asset)


def _describe(folder: Path) -> str:
    names = [str(path.relative_to(folder)) for path in folder.rglob("*") if path.is_file()]
    if MANIFEST in names:
        return "a finished version"
    whole = [name for name in names if not name.endswith(".partial")]
    counts = {
        "files": len(whole),
        "finished tasks": sum(name.startswith("_scratch/done") for name in whole),
        "checkpoints": sum("checkpoint" in name for name in whole),
        "half-written": len(names) - len(whole),
    }
    return ", ".join(f"{kind}: {count}" for kind, count in counts.items() if count) or "no files"


def _listening(processes: list[psutil.Process]) -> set[str]:
    addresses = set()
    for process in processes:
        with suppress(psutil.NoSuchProcess):
            addresses |= {s.laddr.ip for s in process.net_connections() if s.status == "LISTEN"}
    return {address.removeprefix("::ffff:") for address in addresses}


def _is_running(process: psutil.Process) -> bool:
    with suppress(psutil.NoSuchProcess):
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
    return False


def _wait_for(condition) -> float:
    deadline = time.monotonic() + _DEADLINE_SECONDS
    while not condition():
        if time.monotonic() > deadline:
            raise TimeoutError
        time.sleep(0.005)
    return time.time()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--kills", type=int, default=20)
    parser.add_argument("--seed", type=int, default=0)
    arguments = parser.parse_args()
    # With no review, an asset is the same version as its unreviewed form, which builds it.
    builders: dict[str, str] = {}
    for asset in lineage_of("evaluation_report", load_profile("sample")):
        builders.setdefault(stored_as(asset), asset)
    assets = list(builders.values())
    sound = 0
    print("| Asset | Workers | The kill left | The rerun |\n| --- | --- | --- | --- |", flush=True)
    with tempfile.TemporaryDirectory() as folder:
        chance = random.Random(arguments.seed)
        for trial in Bench(Path(folder)).trials(assets, arguments.kills, chance):
            sound += not trial.faults
            outcome = "; ".join(trial.faults) or "equal"
            print(f"| {trial.asset} | {trial.workers} | {trial.left} | {outcome} |", flush=True)
    print(f"\n{sound} of {arguments.kills} reruns equal the undisturbed run")
    raise SystemExit(sound != arguments.kills)


if __name__ == "__main__":
    main()
