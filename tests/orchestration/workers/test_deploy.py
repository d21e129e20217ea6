"""What can be checked of the compose installation without a container engine."""

from pathlib import Path
from urllib.parse import urlsplit

import dagster as dg
import pytest
import yaml

from orchestration.profiles import load_profile
from orchestration.startup import INSTANCE_SETTINGS

DEPLOY = Path(__file__).parents[3] / "deploy"


def test_its_profile_refreshes_and_insists_on_a_gpu():
    profile = load_profile(str(DEPLOY / "profile.toml"))
    assert (profile.device, profile.refresh.sensor) == ("cuda", True)


def test_its_dagster_settings_keep_runs_in_postgresql(postgres, tmp_path, monkeypatch):
    pytest.importorskip("dagster_postgres")
    settings = yaml.safe_load((DEPLOY / "dagster.yaml").read_text())
    here = {"hostname": "127.0.0.1", "port": urlsplit(postgres).port, "db_name": "postgres"}
    settings["storage"]["postgres"]["postgres_db"] |= here
    (tmp_path / "dagster.yaml").write_text(yaml.safe_dump(settings))
    monkeypatch.setenv("POSTGRES_PASSWORD", "unused")

    @dg.asset
    def nothing() -> None: ...

    with dg.DagsterInstance.from_config(str(tmp_path)) as instance:
        run = dg.materialize([nothing], instance=instance).run_id
    with dg.DagsterInstance.from_config(str(tmp_path)) as instance:
        assert instance.get_run_by_id(run).is_success
    assert not list(tmp_path.rglob("*.db"))


def test_its_webserver_and_daemon_share_one_code_server():
    services = yaml.safe_load((DEPLOY / "compose.yaml").read_text())["services"]
    [location] = yaml.safe_load((DEPLOY / "workspace.yaml").read_text())["load_from"]
    server = location["grpc_server"]
    assert f"--port {server['port']} " in services[server["host"]]["command"]
    for name in ("webserver", "daemon"):
        workspace = services[name]["command"].rpartition(" ")[2]
        assert f"./workspace.yaml:{workspace}:ro" in services[name]["volumes"]


@pytest.mark.parametrize("folder", [DEPLOY, DEPLOY.parent], ids=["compose", "clone"])
def test_dagster_has_the_same_settings_everywhere(folder):
    settings = yaml.safe_load((folder / "dagster.yaml").read_text())
    settings.pop("storage", None)
    assert settings == INSTANCE_SETTINGS
