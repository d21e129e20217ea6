"""`factscribe experiments`: list, run and find experiments."""

import json
import subprocess
import sys
import sysconfig
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from modeling.errors import FactscribeError
from orchestration.cli.tables import print_table
from orchestration.environment import profile_name
from orchestration.workers import kind_of_workers

if TYPE_CHECKING:
    from assets.builder import Builder
    from orchestration.experiments import Catalogue

app = typer.Typer(help="Run the papers' experiments, and compare them.", no_args_is_help=True)

Names = Annotated[
    list[str] | None,
    typer.Argument(help="Experiments or tables, such as gcp or table2. All of them by default."),
]


@app.command()
def run(
    names: Names = None,
    seeds: Annotated[
        int | None,
        typer.Option(min=1, help="Train each this many times.", show_default="experiments.seeds"),
    ] = None,
    compare: Annotated[bool, typer.Option(help="Build the comparison afterwards.")] = True,
) -> None:
    """Train and test experiments, then compare all that are built. Run it again to resume.

    Example: factscribe experiments run table2 --seeds 3
    """
    builder, catalogue = _open()
    chosen = catalogue.select(names) if names else catalogue.names
    seeds = seeds or builder.profile.experiments.seeds
    failed = []
    for number, name in enumerate(chosen, 1):
        _say(f"[{number}/{len(chosen)}] {name}")
        if not _run_one(name, seeds, catalogue, builder):
            failed.append(name)
    if compare and _materialize("comparison_report"):
        print(f"{builder.versions.current_folder('comparison_report')}/report.html")
    elif compare:
        failed.append("comparison_report")
    if failed:
        raise FactscribeError(f"{', '.join(failed)} failed: the causes are above")


@app.command("list")
def list_experiments(names: Names = None) -> None:
    """Show the tables, their experiments, and how many seeds of each are built.

    Example: factscribe experiments list table5
    """
    builder, catalogue = _open()
    rows, problems = [], set()
    for name in catalogue.select(names) if names else catalogue.names:
        tables = ", ".join(key for key, table in catalogue.tables.items() if name in table.rows)
        try:
            trials = catalogue.built_trials(name, builder)
            shown = trials[0].experiment if trials else catalogue.experiment(name, builder.profile)
            rows.append([name, len(trials), shown.label, tables])
        except FactscribeError as error:
            rows.append([name, "?", "", tables])
            problems.add(str(error))
    print_table(rows, ("experiment", "seeds built", "what", "tables"))
    for problem in sorted(problems):
        print(f"\n? {problem}")


@app.command()
def path(
    name: Annotated[str, typer.Argument(help="An experiment, such as gcp.")],
    seed: Annotated[int, typer.Option(min=1, help="Which of its trainings.")] = 1,
) -> None:
    """Print the folder of an experiment's model.

    Example: factscribe generate facts.txt --model "$(factscribe experiments path gcn)"
    """
    from assets.trials import Trial

    builder, catalogue = _open()
    built = catalogue.built_trials(name, builder)
    experiment = built[0].experiment if built else catalogue.experiment(name, builder.profile)
    trial = Trial(experiment, seed, built[0].base if built else builder)
    if not trial.finished():
        raise FactscribeError(
            f"seed {seed} of {name} is not built: "
            f"run `factscribe experiments run {name} --seeds {seed}`"
        )
    print(trial.model_folder)


def _open() -> tuple["Builder", "Catalogue"]:
    from orchestration.experiments import Catalogue
    from orchestration.profiles import builder_for

    builder = builder_for(profile_name())
    return builder, Catalogue(builder.profile)


def _run_one(name: str, seeds: int, catalogue: "Catalogue", builder: "Builder") -> bool:
    from assets.trials import finished_trials

    with suppress(FactscribeError):  # The run fetches a missing source, or reports the cause.
        if len(finished_trials(catalogue.experiment(name, builder.profile), builder)) >= seeds:
            _say(f"{name} is built already")
            return True
    # A step on a worker does not build its own inputs.
    inputs = _inputs_to_build(name, catalogue, builder) if kind_of_workers() else []
    if inputs and not _materialize(",".join(inputs)):
        return False
    return _materialize("experiment_models", "--partition", name, seeds=seeds)


def _inputs_to_build(name: str, catalogue: "Catalogue", builder: "Builder") -> list[str]:
    """All that it shares with the profile, so that Dagster orders them, unless all are built."""
    from assets.trials import Trial

    inputs = []
    with suppress(FactscribeError):  # The run fetches a missing source, or reports the cause.
        inputs = Trial(catalogue.experiment(name, builder.profile), 1, builder).profile_inputs()
        if all(map(builder.finished, inputs)):
            return []
    return inputs


def _materialize(selection: str, *options: str, seeds: int = 1) -> bool:
    """A process for each run, so that one that is killed for its memory takes no other with it."""
    config = {
        "resources": {"profile": {"config": {"overrides": {"experiments": {"seeds": seeds}}}}},
        "loggers": {"console": {"config": {"log_level": "INFO"}}},
    }
    dagster = str(Path(sysconfig.get_path("scripts"), "dagster"))
    command = [dagster, "asset", "materialize", "--select", selection, *options]
    command += ["--config-json", json.dumps(config)]
    return subprocess.run(command, stdout=sys.stderr).returncode == 0


def _say(message: str) -> None:
    print(message, file=sys.stderr, flush=True)
