"""`factscribe refresh` and `factscribe prune`."""

from typing import TYPE_CHECKING, Annotated

import typer

from orchestration.cli.tables import print_table
from orchestration.environment import profile_name

if TYPE_CHECKING:
    from orchestration.refresh.watching import Watch

app = typer.Typer()

_COLUMNS = ("dump", "state", "since (UTC)", "runs", "outcome")


@app.callback(invoke_without_command=True)
def _refreshes(context: typer.Context) -> None:
    """List this profile's refreshes, or go on with one that has stopped."""
    if context.invoked_subcommand:
        return
    rows = [
        (e.dump_date, e.state, f"{e.changed_at:%F %R}", e.attempt, e.outcome)
        for e in _watch().ledger.entries()
    ]
    if rows:
        print_table(rows, _COLUMNS)
    else:
        print("No refreshes yet: set `sensor = true` under [refresh], and run `dagster dev`")


@app.command()
def accept() -> None:
    """Go on with the refresh that was stopped for its smaller corpus."""
    _reopen(accept=True)


@app.command()
def retry() -> None:
    """Try the refresh that failed again."""
    _reopen(accept=False)


def prune(
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Only say what would go.")] = False,
    experiments: Annotated[
        bool, typer.Option("--experiments", help="Give up the experiments that are stale, too.")
    ] = False,
) -> None:
    """Delete the old versions that nothing needs, as each refresh does."""
    from rich.filesize import decimal

    from orchestration.registry import retention

    watch = _watch()
    stale = _stale_experiments() if experiments else []
    pruned = retention.prune(
        watch.ledger.registry, watch.versions, watch.profile, experiments=stale, dry_run=dry_run
    )
    if not pruned:
        print("Nothing to prune.")
        return
    print_table((asset, fingerprint, decimal(size)) for asset, fingerprint, size in pruned)
    total = decimal(sum(version.bytes for version in pruned))
    print(f"\n{total} {'would be' if dry_run else 'were'} freed.")


def _stale_experiments() -> list[str]:
    """Those that a comparison would no longer show, or that are no longer defined."""
    from assets.trials import tried_experiments
    from orchestration.experiments import Catalogue
    from orchestration.profiles import builder_for

    builder = builder_for(profile_name())
    catalogue = Catalogue(builder.profile)
    return [
        name
        for name in tried_experiments(builder.versions)
        if name not in catalogue.names or not catalogue.built_trials(name, builder)
    ]


def _reopen(*, accept: bool) -> None:
    from orchestration.refresh.staging import Staging
    from orchestration.registry.refreshes import dump_name

    watch = _watch()
    entry = watch.ledger.reopen(accept=accept)
    if accept:
        Staging(watch.ledger, watch.versions, entry).unblock()
    print(f"The daemon will refresh from {dump_name(entry)} within a minute.")


def _watch() -> "Watch":
    from orchestration.refresh.watching import Watch

    return Watch.of(profile_name())
