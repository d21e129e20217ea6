"""What the stages of `make bench` share: running a program, and a row of the table."""

import json
import os
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple

import psutil

from benchmarks.peers.clock import counts_cpu_time

PEERS = Path(__file__).parent / "peers"
FACTSCRIBE = Path(sys.executable).with_name("factscribe")


class Bench(NamedTuple):
    peers: Path
    """The Python that has the peers."""
    work: Path
    device: str
    cores: int


class Cost(NamedTuple):
    cpu_seconds: float
    wall_seconds: float
    megabytes: float
    """The peak of the sum over its processes, with shared pages divided among them."""

    @property
    def seconds(self) -> float:
        return self.cpu_seconds if counts_cpu_time() else self.wall_seconds


class Row(NamedTuple):
    stage: str
    peer: str
    ours: str
    theirs: str
    result: str
    target: str
    met: bool | None
    """None for a row that only gives context."""
    megabytes: tuple[float, ...] = ()
    limit: str = ""


class Run:
    """A finished command."""

    def __init__(self, *command: object) -> None:
        self.started = time.time()
        self._memory = [(self.started, 0.0)]
        with tempfile.TemporaryFile() as out, tempfile.TemporaryFile() as log:
            child = subprocess.Popen(list(map(str, command)), stdout=out, stderr=log)
            ended = threading.Event()
            threading.Thread(target=self._watch, args=(child.pid, ended), daemon=True).start()
            _, child.returncode, usage = os.wait4(child.pid, 0)
            self.cost = self.until(usage.ru_utime + usage.ru_stime, time.time())
            ended.set()
            out.seek(0), log.seek(0)
            self.output = out.read().decode()
            if child.returncode:
                sys.exit(f"{command} failed:\n{log.read().decode(errors='replace')[-2000:]}")

    @classmethod
    def of(cls, function: Callable[..., Any], *arguments: object) -> "Run":
        """A function in a process of its own. Its arguments arrive as text."""
        return cls.named(f"{function.__module__}:{function.__name__}", *arguments)

    @classmethod
    def named(cls, name: str, *arguments: object) -> "Run":
        code = "import json, pkgutil, sys; call = pkgutil.resolve_name(sys.argv[1]); "
        return cls(
            sys.executable, "-c", code + "print(json.dumps(call(*sys.argv[2:])))", name, *arguments
        )

    @cached_property
    def result(self) -> Any:
        return json.loads(self.output.splitlines()[-1])

    @property
    def rate(self) -> float:
        return self.result["count"] / self.result["seconds"]

    def until(self, cpu_seconds: float, moment: float) -> Cost:
        peak = max(megabytes for sampled, megabytes in self._memory if sampled <= moment)
        return Cost(cpu_seconds, moment - self.started, peak)

    def _watch(self, pid: int, ended: threading.Event) -> None:
        while not ended.wait(0.25):
            self._memory.append((time.time(), _megabytes(pid)))


def _megabytes(pid: int) -> float:
    with suppress(psutil.Error):
        tree = [parent := psutil.Process(pid), *parent.children(recursive=True)]
        usage = (process.memory_full_info() for process in tree)
        return sum(getattr(memory, "pss", memory.rss) for memory in usage) / 1e6
    return 0


def rate_row(stage: str, peer: str, unit: str, ours: Run, theirs: Run, target: float | None) -> Row:
    """Of two runs that each report a count and its seconds. Ours reports its share of the limit."""
    ratio = ours.rate / theirs.rate
    return Row(
        stage,
        peer,
        *(f"{run.rate:,.{int(run.rate < 100)}f} {unit}/s" for run in (ours, theirs)),
        f"{ratio:,.{int(ratio < 100)}f} times as fast",
        f"{target} times" if target else "",
        ratio >= target if target else None,
        (ours.cost.megabytes, theirs.cost.megabytes),
        f"{ours.result['share_of_limit']:.0%} of the matrix-product rate",
    )


def folder_of(asset: str) -> str:
    from orchestration.environment import profile_name, versions_of

    return versions_of(profile_name()).current_folder(asset)


def webnlg_entries() -> list:
    from modeling.evaluation.entries import held_out_entries

    return [e for e in held_out_entries(folder_of("text_pairs"))[1] if e.subset != "gkb"]


def write_lines(path: Path, lines: Any) -> Path:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text("".join(f"{line}\n" for line in lines), encoding="utf-8")
    return path
