"""`factscribe path` and `factscribe status`."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, Annotated

import typer

from assets.store.blocked import BlockedDumps
from modeling.errors import FactscribeError
from orchestration.cli.tables import print_table
from orchestration.environment import profile_name, registry_location, versions_of
from orchestration.models import resolve_model
from orchestration.registry import lookup

if TYPE_CHECKING:
    from assets.builder import Builder
    from assets.states import State

_IN_USE = "promoted_model"
_COLUMNS = ("asset", "state", "version", "built (UTC)", "rows", "why")


def path(asset: Annotated[str, typer.Argument(help="Such as gcp_model or articles.")]) -> None:
    """Print the folder of an asset's current version.

    Example: cp -r "$(factscribe path gcp_model)" my-model
    """
    from assets.graph import graph_of
    from assets.profile import Profile

    known = (*graph_of(Profile()), "comparison_report", _IN_USE)
    if asset not in known:
        raise FactscribeError(f"there is no asset {asset!r}: choose from {', '.join(known)}")
    print(
        resolve_model(None)
        if asset == _IN_USE
        else versions_of(profile_name()).current_folder(asset)
    )


def status() -> None:
    """Show what is built, what is stale, and why.

    Example: FACTSCRIBE_PROFILE=cpu factscribe status
    """
    from assets.states import states_of
    from orchestration.experiments import Catalogue
    from orchestration.profiles import builder_for

    builder = builder_for(profile_name())
    states = list(states_of(builder, lambda: Catalogue(builder.profile)))
    print(f"Profile {builder.versions.profile} in {builder.versions.home}\n")
    print_table(map(_row, states), _COLUMNS)
    for note in _notes(builder):
        print(f"\n{note}")
    for problem in sorted({state.problem for state in states} - {""}):
        print(f"\nNot compared with the sources: {problem}")


def _notes(builder: "Builder") -> Iterator[str]:
    dump = builder.versions.current("wikipedia_dump")
    if dump and "dump_date" in dump.metadata:
        yield f"The dump is of {dump.metadata['dump_date']}."
    if blocked := BlockedDumps(builder.versions).awaiting_a_decision():
        yield f"The last refresh was stopped: {blocked}."
    if promoted := lookup.promoted_model(registry_location(), builder.versions.profile):
        yield "`generate` uses the promoted model, {} ({}).".format(*promoted)


def _row(state: "State") -> list[str]:
    asset = f"{state.asset}[{state.partition}]" if state.partition else state.asset
    if not (current := state.current):
        return [asset, state.name, "", "", "", ""]
    built = current.built_at[:16].replace("T", " ")
    rows = f"{current.metadata['rows']:,}" if "rows" in current.metadata else ""
    return [asset, state.name, current.recipe.fingerprint, built, rows, state.why_stale]
