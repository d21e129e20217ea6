"""The `factscribe` command. Commands import what they need when they run, to start fast."""

import atexit
import gc
import os
import sys
from typing import Annotated, Any, NoReturn

import typer

from modeling.errors import FactscribeError
from orchestration.cli import (
    assets,
    check,
    experiments,
    generate,
    phrasebook,
    refresh,
    registry,
    score,
    serve,
    studies,
)
from orchestration.workers.command import worker

_OBJECTS_BETWEEN_COLLECTIONS = 50_000
_SETTINGS: dict[str, Any] = {"help_option_names": ["-h", "--help"]}

app = typer.Typer(
    add_completion=False,
    pretty_exceptions_enable=False,
    context_settings=_SETTINGS,
)
app.command()(generate.generate)
app.command()(phrasebook.phrasebook)
app.command()(check.check)
app.command()(score.score)
app.command()(assets.path)
app.command()(assets.status)
app.command()(worker)
app.command()(serve.serve)
app.add_typer(studies.app, name="studies")
app.add_typer(experiments.app, name="experiments")
app.add_typer(registry.app, name="models")
app.add_typer(refresh.app, name="refresh")
app.command()(refresh.prune)


def _show_version(asked: bool) -> None:
    if asked:
        from importlib.metadata import version

        print(f"factscribe {version('factscribe')}")
        raise typer.Exit


@app.callback(invoke_without_command=True)
def _factscribe(
    context: typer.Context,
    version: Annotated[
        bool, typer.Option("--version", callback=_show_version, help="Print the version.")
    ] = False,
) -> None:
    """Turn knowledge-graph triples into English.

    Try: echo 'Ada Lovelace | birth place | London' | factscribe generate -
    """
    if context.invoked_subcommand is None:
        print(context.get_help())


def _without_flag_types(command: Any) -> Any:
    """Typer's help would show `<bool>` beside a flag, as if it took a value."""
    for option in command.get_params(typer.Context(command, **_SETTINGS)):
        if getattr(option, "is_flag", False):
            option.metavar = ""
    for subcommand in getattr(command, "commands", {}).values():
        _without_flag_types(subcommand)
    return command


def main() -> None:
    # Imports make a million objects that are never garbage. Searching them is a fifth of start-up.
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    atexit.register(gc.freeze)
    try:
        command = _without_flag_types(typer.main.get_command(app))
        status = command(prog_name="factscribe", standalone_mode=False)
        sys.stdout.flush()
    except BrokenPipeError:
        # Python flushes again as it exits, and would complain then.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        status = 1
    except typer.TyperException as error:
        _fail(error.format_message(), error.exit_code)
    except FactscribeError as error:
        _fail(str(error))
    except OSError as error:
        is_of_one_file = error.filename and error.strerror and not error.filename2
        _fail(f"{error.filename}: {error.strerror}" if is_of_one_file else str(error))
    sys.exit(status)


def _fail(message: str, status: int = 1) -> NoReturn:
    print(f"factscribe: {message}", file=sys.stderr)
    sys.exit(status)
