"""`factscribe studies`."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Annotated

import typer

from modeling.errors import FactscribeError
from orchestration.environment import profile_name, registry_location, versions_of
from orchestration.registry.catalogue import SqlRegistry

if TYPE_CHECKING:
    from orchestration.registry.studies import Studies

_Address = Annotated[str, typer.Option(metavar="URL", help="The server, as raters reach it.")]
_LOCAL = "http://127.0.0.1:8000"

app = typer.Typer(help="Create rating studies, and list their raters' links.")


@app.command()
def create(
    name: str,
    model: Annotated[list[str], typer.Option(metavar="DIR|NAME", help="Rate it. Repeatable.")],
    size: Annotated[int, typer.Option(help="Graphs to draw.")] = 200,
    raters: Annotated[int, typer.Option(help="Links to make.")] = 10,
    seed: Annotated[int, typer.Option(help="Of the draw.")] = 1,
    graphs: Annotated[
        str | None, typer.Option(metavar="FILE", help="Draw from here, not from the test pairs.")
    ] = None,
    address: _Address = _LOCAL,
) -> None:
    """Draw graphs of more than two triples, store each model's texts, and print raters' links."""
    from modeling import Generator
    from modeling.kg.readers import read_graphs
    from modeling.ratings.study import Candidate
    from orchestration.cli.printing import tell
    from orchestration.models import resolve_model
    from orchestration.web.design import Design, create_study, held_out_graphs

    design = Design(name, model, size, raters, seed)
    folders = {given: resolve_model(given) for given in model}
    candidates = (
        (Candidate(graph, "all") for graph in read_graphs(graphs))
        if graphs
        else held_out_graphs(versions_of(profile_name()), _registry().decisions())
    )
    with _stored() as stored:
        study = create_study(stored, design, candidates, lambda m: Generator.load(folders[m]))
    tell(f"{name} has {len(study.items):,} graphs. Send each rater one link:")
    links(name, address)


@app.command()
def links(name: str, address: _Address = _LOCAL) -> None:
    """Print each rater's progress and link."""
    if _registry().is_unmade:
        raise FactscribeError(f"there is no study named {name!r:.80}")
    with _stored() as stored:
        for rater in stored.raters(name):
            progress = f"{len(stored.rated_items(rater))}/{rater.size}"
            link = "revoked" if rater.revoked else f"{address.rstrip('/')}/rate/{rater.secret}"
            print(rater.name, progress, link, sep="\t")


@app.command("list")
def list_studies() -> None:
    """Print each study's name, size and models."""
    if _registry().is_unmade:
        return
    with _stored() as stored:
        for study in stored.summaries():
            print(study.name, f"{study.size} graphs", ", ".join(study.models), sep="\t")


def _registry() -> SqlRegistry:
    return SqlRegistry(registry_location())


@contextmanager
def _stored() -> Iterator["Studies"]:
    from orchestration.registry.studies import Studies

    registry = _registry()
    with registry.plain_errors():
        yield Studies(registry.engine)
