"""Points the `dagster` command at Factscribe's definitions when it is given no others.

`dagster asset materialize` reads no configuration file to find definitions, so `factscribe.pth`
calls this as that program starts. It adds to the arguments rather than to the environment, which
other Dagster commands would inherit. It also has Dagster's web server serve the reports.
"""

import logging
import os
import re
import sys
import tomllib
import warnings
from collections.abc import Mapping
from pathlib import Path
from types import TracebackType
from typing import Any

_TARGET_FLAGS = (
    *("-f", "--python-file", "-m", "--module-name", "--package-name", "--autoload-defs"),
    *("-w", "--workspace", "--empty-workspace", "--grpc"),
)
_TARGET_VARIABLES = ("PYTHON_FILE", "MODULE_NAME", "PACKAGE_NAME", "WORKSPACE")
_WEB_SERVER = ("dagster-webserver", "dagster_webserver")
INSTANCE_SETTINGS: dict[str, Any] = {
    "telemetry": {"enabled": False},
    "nux": {"enabled": False},
    "run_monitoring": {"enabled": True},
    "run_retries": {"enabled": True},
    "concurrency": {"pools": {"granularity": "run", "default_limit": 1}},
    "python_logs": {"python_log_level": "INFO"},
}
"""As in the repository's dagster.yaml."""
_RUN_PREFIX = re.compile(r"^__\w+ - [0-9a-f-]{36} - (?:\d+ - )?")
_FAILURE = re.compile(r"\n\ndagster\..*?\bFailure: (.*?)\n\nStack Trace:.*", re.DOTALL)


class _PlainRecord(logging.LogRecord):
    """Dagster's console buries the cause of bad input under its own stack, and has no option."""

    def getMessage(self) -> str:
        return _FAILURE.sub(r"\n\1", _RUN_PREFIX.sub("", super().getMessage()))


def _plain_exit(kind: type[BaseException], error: BaseException, at: TracebackType | None) -> None:
    """A mistyped `--select` is the user's slip, and Dagster's stack adds nothing to its message."""
    if kind.__name__ == "DagsterInvalidSubsetError":
        print(f"Error: {error}", file=sys.stderr)
    else:
        sys.__excepthook__(kind, error, at)


def supply_definitions() -> None:
    os.environ.setdefault("DAGSTER_DISABLE_TELEMETRY", "1")
    if any(Path(word).stem in _WEB_SERVER for word in sys.orig_argv[1:3]):
        from orchestration.report_pages import add_to_dagster

        add_to_dagster()
    elif needs_definitions(sys.argv[1:]):
        _supply_instance_settings()
        sys.argv += ["--module-name", "orchestration.definitions"]
        # Dagster imports from this folder first. In the user's own, an assets.py would hide ours.
        sys.argv += ["--working-directory", str(Path(__file__).parent.parent)]
        warnings.filterwarnings("ignore", "Function `.*_command` is superseded")
        logging.setLogRecordFactory(_PlainRecord)
        sys.excepthook = _plain_exit


def _supply_instance_settings() -> None:
    """Outside a clone there is no dagster.yaml. Whatever the user's own sets is left as it is."""
    from dagster._core.instance import config

    load = config.load_yaml_from_globs
    setattr(config, load.__name__, lambda *globs: with_instance_settings(load(*globs) or {}))


def with_instance_settings(own: Mapping[Any, Any]) -> dict[str, Any]:
    # Dagster refuses `concurrency` beside its older ways to set a limit.
    older = own.keys() & {"run_queue", "run_coordinator"}
    ours = {k: v for k, v in INSTANCE_SETTINGS.items() if not (older and k == "concurrency")}
    return {**ours, **own}


def needs_definitions(arguments: list[str]) -> bool:
    if any(argument.startswith(_TARGET_FLAGS) for argument in arguments):
        return False
    if any(v.startswith("DAGSTER_") and v.upper().endswith(_TARGET_VARIABLES) for v in os.environ):
        return False
    if arguments[:1] == ["dev"]:
        return not _folder_has_workspace()
    return arguments[:2] in (["asset", "materialize"], ["asset", "list"])


def _folder_has_workspace() -> bool:
    project = Path("pyproject.toml")
    tools = tomllib.loads(project.read_text("utf-8")).get("tool", {}) if project.exists() else {}
    return Path("workspace.yaml").exists() or "dagster" in tools or "dg" in tools
