"""`factscribe path` and `factscribe status`."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, Annotated

import typer

from modeling.errors import FactscribeError
from orchestration.cli.tables import print_table
from orchestration.environment import profile_name, registry_location, versions_of
from orchestration.models import resolve_model
from orchestration.registry import lookup

if TYPE_CHECKING:
    from assets.builder import Builder

_IN_USE = "promoted_model"
_COLUMNS = ("asset", "state", "version", "built (UTC)", "rows", "why")


def path(asset: Annotated[str, typer.Argument(help="Such as gcp_model or articles.")]) -> None:
    """Print the folder of an asset's current version.

    Example: cp -r "$(factscribe path gcp_model)" my-model
    """
    from assets.graph import STAGES

    known = (*STAGES, "comparison_report", _IN_USE)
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
    from assets.graph import lineage_of
    from orchestration.profiles import builder_for

    builder = builder_for(profile_name())
    problems: set[str] = set()
    needed = lineage_of("evaluation_report", builder.profile)
    rows = [_row(builder, asset, problems) for asset in needed]
    print(f"Profile {builder.versions.profile} in {builder.versions.home}\n")
    print_table(rows, _COLUMNS)
    for note in _notes(builder):
        print(f"\n{note}")
    for problem in sorted(problems):
        print(f"\nNot compared with the sources: {problem}")


def _notes(builder: "Builder") -> Iterator[str]:
    dump = builder.versions.current("wikipedia_dump")
    if dump and "dump_date" in dump.metadata:
        yield f"The dump is of {dump.metadata['dump_date']}."
    if promoted := lookup.promoted_model(registry_location(), builder.versions.profile):
        yield "`generate` uses the promoted model, {} ({}).".format(*promoted)


def _row(builder: "Builder", asset: str, problems: set[str]) -> list[str]:
    current = builder.versions.current(asset)
    try:
        builder.recipe(asset)
    except FactscribeError as error:
        problems.add(str(error))
        state, why = "built", ""
    else:
        why = "; ".join(builder.why_outdated(asset))
        state = "stale" if why else "fresh"
    if not current:
        return [asset, "missing", "", "", "", ""]
    built = current.built_at[:16].replace("T", " ")
    rows = f"{current.metadata['rows']:,}" if "rows" in current.metadata else ""
    return [asset, state, current.recipe.fingerprint, built, rows, why]
