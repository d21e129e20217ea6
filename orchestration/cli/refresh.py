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
) -> None:
    """Delete the old versions that nothing needs, as each refresh does."""
    from rich.filesize import decimal

    from orchestration.registry import retention

    watch = _watch()
    pruned = retention.prune(watch.ledger.registry, watch.versions, watch.profile, dry_run=dry_run)
    if not pruned:
        print("Nothing to prune.")
        return
    print_table((asset, fingerprint, decimal(size)) for asset, fingerprint, size in pruned)
    total = decimal(sum(version.bytes for version in pruned))
    print(f"\n{total} {'would be' if dry_run else 'were'} freed.")


def _reopen(*, accept: bool) -> None:
    from orchestration.refresh.ledger import dump_name

    entry = _watch().ledger.reopen(accept=accept)
    print(f"The daemon will refresh from {dump_name(entry)} within a minute.")


def _watch() -> "Watch":
    from orchestration.refresh.watching import Watch

    return Watch.of(profile_name())
