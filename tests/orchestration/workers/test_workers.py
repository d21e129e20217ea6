"""Runs on a real broker with a CPU worker and a GPU worker, all on this machine's loopback."""

import json
import os
import shutil
import socket
import subprocess
import time
from contextlib import ExitStack, nullcontext

import dagster as dg
import psutil
import pytest

from assets.materialize import dagster_assets
from modeling.errors import FactscribeError
from orchestration.profiles import builder_for, load_profile
from orchestration.workers import VARIABLE
from orchestration.workers.executors import executor_for_environment

pytest.importorskip("dagster_celery")

from orchestration.workers.broker import SURROUNDINGS, connect, survey
from orchestration.workers.queued import _add_surroundings
from orchestration.workers.readiness import ready_workers

PROFILE = """
extends = "sample"
[runner]
workers = 1
[graph]
pre = false
[embeddings]
steps = 5
"""


def wait_for(condition):
    deadline = time.monotonic() + 600
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.2)


class Cluster(ExitStack):
    def __init__(self, folder):
        super().__init__()
        self.folder, self.processes = folder, {}
        with socket.socket() as free:
            free.bind(("127.0.0.1", 0))
            self.port = free.getsockname()[1]
        self.url = f"redis://127.0.0.1:{self.port}"

    def start(self, name, *command, **variables):
        if name in self.processes and self.processes[name].poll() is None:
            return
        with open(self.folder / f"{name}.log", "a") as log:
            process = subprocess.Popen(
                command, cwd=self.folder, stdout=log, stderr=log, env=os.environ | variables
            )
        self.processes[name] = process
        self.callback(process.wait)
        self.callback(process.kill)

    def serve(self, *queues):
        # A worker's own settings must not count, and no machine's GPU either.
        own = {
            "FACTSCRIBE_HOME": "other",
            "FACTSCRIBE_PROFILE": "paper",
            "CUDA_VISIBLE_DEVICES": "",
        }
        for queue in queues:
            self.start(queue, "factscribe", "worker", queue, **{VARIABLE: self.url}, **own)
        for queue in queues:
            wait_for(lambda queue=queue: self._is_ready(queue))

    def _is_ready(self, queue):
        log = (self.folder / f"{queue}.log").read_text()
        assert self.processes[queue].poll() is None, log
        return f"{self.name(queue)} ready" in log

    def name(self, queue):
        return f"{queue}-{self.processes[queue].pid}@{socket.gethostname()}"


@pytest.fixture(scope="module")
def broker(tmp_path_factory):
    if not (server := shutil.which("redis-server") or shutil.which("valkey-server")):
        pytest.skip("redis-server is not on the PATH")
    with Cluster(tmp_path_factory.mktemp("cluster")) as cluster:
        options = ("--bind", "127.0.0.1", "--port", str(cluster.port), "--save", "")
        cluster.start("broker", server, *options)
        wait_for(lambda: "Ready to accept" in (cluster.folder / "broker.log").read_text())
        yield cluster


@pytest.fixture
def cluster(broker, monkeypatch):
    monkeypatch.setenv(VARIABLE, broker.url)
    return broker


@pytest.fixture
def materialize(home, tmp_path, monkeypatch):
    """Starts the command in a folder with the user's profile, named by a relative path."""
    (tmp_path / "mine.toml").write_text(PROFILE)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("FACTSCRIBE_PROFILE", "mine.toml")
    monkeypatch.setenv("DAGSTER_HOME", str(tmp_path))
    shutil.copytree(home / "profiles/sample", home / "profiles/mine.toml")

    def start(selection, *options):
        command = ["dagster", "asset", "materialize", "--select", selection, *options]
        return subprocess.Popen(
            command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True
        )

    return start


@pytest.fixture(scope="module")
def tls(broker):
    """The port of a second server, and its certificate, which is its own and for `localhost`."""
    if not shutil.which("openssl"):
        pytest.skip("openssl is not on the PATH")
    key, certificate = broker.folder / "key.pem", broker.folder / "certificate.pem"
    make = (
        "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=localhost"
    )
    names = ("-addext", "subjectAltName=DNS:localhost", "-keyout", key, "-out", certificate)
    subprocess.run([*make.split(), *names], check=True, capture_output=True)
    port = Cluster(broker.folder).port
    broker.start(
        "tls",
        *(broker.processes["broker"].args[0], "--bind", "127.0.0.1", "--port", "0", "--save", ""),
        *("--tls-port", str(port), "--tls-auth-clients", "no"),
        *("--tls-cert-file", certificate, "--tls-key-file", key),
    )
    wait_for(lambda: "Ready to accept" in (broker.folder / "tls.log").read_text())
    return port, certificate


@pytest.mark.parametrize(
    ("url", "is_trusted"),
    [
        ("rediss://localhost:{port}?ssl_ca_certs={certificate}", True),
        ("rediss://localhost:{port}", False),
        ("rediss://127.0.0.1:{port}?ssl_ca_certs={certificate}", False),
        ("rediss://127.0.0.1:{port}?ssl_cert_reqs=none", True),
    ],
)
def test_the_broker_and_the_results_verify_a_certificate(tls, monkeypatch, url, is_trusted):
    monkeypatch.setenv(VARIABLE, url.format(port=tls[0], certificate=tls[1]))
    with connect() as app, app.connection() as connection:
        for reach in (
            lambda: connection.channel().client.ping(),
            lambda: app.backend.client.ping(),
        ):
            with (
                nullcontext()
                if is_trusted
                else pytest.raises(Exception, match="CERTIFICATE_VERIFY")
            ):
                assert reach()


def test_a_message_carries_no_secret_that_a_step_does_not_need(cluster, tmp_path, monkeypatch):
    for name in ("TOKEN", "WEBHOOK", "PROFILE", "HOME"):
        monkeypatch.setenv(f"FACTSCRIBE_{name}", str(tmp_path))
    _add_surroundings(headers := {})
    assert set(headers[SURROUNDINGS]["variables"]) == {"FACTSCRIBE_PROFILE", "FACTSCRIBE_HOME"}


def test_training_runs_on_the_gpu_worker_and_the_rest_on_the_other(cluster, materialize):
    cluster.serve("cpu", "gpu")
    run = materialize("word_entity_graph,transr_embeddings")
    output, _ = run.communicate(timeout=600)
    assert run.returncode == 0, output
    with dg.DagsterInstance.get() as instance:
        [record] = instance.get_runs()
        events = instance.all_logs(record.run_id, of_type=dg.DagsterEventType.ENGINE_EVENT)
    metadata = {e.step_key: e.dagster_event.engine_event_data.metadata for e in events}
    ran_on = {step: found["Celery worker"].value for step, found in metadata.items() if step}
    assert ran_on == {
        "word_entity_graph": cluster.name("cpu"),
        "transr_embeddings": cluster.name("gpu"),
    }
    assert f"{cluster.name('gpu')} has no CUDA device, so it will train on its CPU" in output
    assert builder_for("mine.toml").why_outdated("transr_embeddings") == []
    assert not (cluster.folder / "other").exists()


def test_a_remote_step_names_the_selection_that_builds_its_inputs(cluster, materialize):
    cluster.serve("gpu")
    run = materialize("transr_embeddings")
    output, _ = run.communicate(timeout=600)
    assert run.returncode == 1
    assert "transr_embeddings needs word_entity_graph" in output
    assert "run `dagster asset materialize --select '*transr_embeddings'`" in output
    assert "Stack Trace" not in output
    assert builder_for("mine.toml").finished("word_entity_graph") is None


@pytest.mark.parametrize(
    ("scheme", "device", "cause"),
    [
        # Each process has a memory of its own, as each host has a disk.
        ("memory:/", "cpu", "worker gpu-.* cannot see the home"),
        ("", "cuda", "the device is cuda, but worker gpu-.* has 0 CUDA devices"),
    ],
)
def test_a_worker_that_would_fail_stops_the_run_first(cluster, tmp_path, scheme, device, cause):
    cluster.serve("gpu")
    with pytest.raises(FactscribeError, match=cause):
        ready_workers({"gpu"}, device, {f"{scheme}{tmp_path}": "the home"}, [], "run")
    assert not list(tmp_path.iterdir())


def test_a_worker_without_the_runs_parser_stops_it_first(cluster, tmp_path, monkeypatch):
    cluster.serve("gpu")
    (tmp_path / "en_parser.py").touch()
    monkeypatch.syspath_prepend(tmp_path)
    assert ready_workers({"gpu"}, "auto", {}, [], "run", ["json", "absent"])
    with pytest.raises(FactscribeError, match=r"only one of worker gpu-.* has en_parser"):
        ready_workers({"gpu"}, "auto", {}, [], "run", ["en_parser"])


def test_a_lost_worker_fails_its_run_and_is_missed_by_the_next(cluster, materialize):
    cluster.serve("cpu")
    builder, worker = builder_for("mine.toml"), cluster.processes["cpu"]
    impatient = json.dumps({"execution": {"config": {"patience": 9.0}}})
    with builder.versions.building(builder.recipe("word_entity_graph")), connect() as app:
        run = materialize("word_entity_graph", "--config-json", impatient)
        wait_for(lambda: any(found.tasks for found in survey(app, [], 0.5)))
        [step] = psutil.Process(worker.pid).children()
        worker.kill()
        output, _ = run.communicate(timeout=600)
        wait_for(lambda: not step.is_running() or step.status() == psutil.STATUS_ZOMBIE)
    assert run.returncode == 1
    assert "word_entity_graph was lost" in output
    assert "Stack Trace" not in output
    with pytest.raises(FactscribeError, match=r"no worker serves the cpu queue.*worker cpu"):
        ready_workers({"cpu"}, "auto", {}, [], "run")


def test_an_absent_broker_is_named_without_its_password(monkeypatch):
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        address = f"127.0.0.1:{closed.getsockname()[1]}"
        monkeypatch.setenv(VARIABLE, f"redis://:secret@{address}")
        with pytest.raises(FactscribeError, match=f"cannot reach the broker at {address}") as error:
            ready_workers({"cpu"}, "auto", {}, [], "run")
    assert "secret" not in str(error.value)


def test_every_asset_that_trains_and_no_other_is_on_the_gpu_queue():
    from orchestration.definitions import defs

    queues = {asset.op.name: asset.op.tags.get("dagster-celery/queue") for asset in defs.assets}
    trains = ("transr_embeddings", "gcp_model", "experiment_models")
    assert {name: queue for name, queue in queues.items() if queue} == dict.fromkeys(trains, "gpu")


def test_the_default_needs_no_service_and_a_mistake_is_named(monkeypatch):
    assert executor_for_environment() is dg.in_process_executor
    monkeypatch.setenv(VARIABLE, "localhost:6379")
    with pytest.raises(FactscribeError, match=f"{VARIABLE} must be redis://"):
        executor_for_environment()


@pytest.mark.parametrize(
    ("device", "on_gpus"), [("auto", {"transr_embeddings", "gcp_model"}), ("cpu", set())]
)
def test_kubernetes_pods_that_train_ask_for_a_gpu(monkeypatch, device, on_gpus):
    jobs = pytest.importorskip("dagster_k8s.job")
    monkeypatch.setenv(VARIABLE, "kubernetes")
    assert executor_for_environment().name == "k8s"
    limits = {}
    for asset in dagster_assets(load_profile("sample", {"device": device})):
        job = jobs.construct_dagster_k8s_job(
            jobs.DagsterK8sJobConfig("factscribe"),
            ["dagster"],
            "step",
            jobs.get_user_defined_k8s_config(asset.op.tags),
        )
        [container] = job.spec.template.spec.containers
        limits[asset.key.to_user_string()] = container.resources and container.resources.limits
    assert {name for name, asked in limits.items() if asked == {"nvidia.com/gpu": "1"}} == on_gpus
