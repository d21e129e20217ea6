"""Creating a study, from a page or from the command line."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass

from assets.store.versions import Versions
from modeling.errors import FactscribeError
from modeling.generator import Generator
from modeling.kg.graph import Graph, Triple
from modeling.kg.pair_rows import pair_from_row
from modeling.ratings.study import Candidate, Item, Study, draw
from modeling.storage.schemas import TEXT_PAIRS
from orchestration.registry.studies import Studies
from orchestration.web.labels import in_brackets, readable
from orchestration.web.queue import PAIRS
from pipelines.gkb_review import REJECTED, Decision

# Compiled, as pydantic would give a string to an engine with another idea of a letter.
NAME = re.compile(r"^\w[\w .-]{0,59}$")
MOST = {"size": 1000, "raters": 100}


@dataclass(frozen=True)
class Design:
    name: str
    models: Sequence[str]
    size: int
    raters: int
    seed: int

    def __post_init__(self) -> None:
        if not NAME.fullmatch(self.name):
            raise FactscribeError(
                "a study's name is up to 60 letters, digits, spaces, dots and hyphens, "
                f"and starts with a letter or digit: got {self.name!r:.80}"
            )
        if not self.models or len(set(self.models)) < len(self.models):
            raise FactscribeError("a study needs at least one model, and each only once")
        for setting, most in MOST.items():
            if not 1 <= (value := getattr(self, setting)) <= most:
                raise FactscribeError(f"{setting} must be from 1 to {most:,}, not {value}")
        if not 0 <= self.seed < 2**63:
            raise FactscribeError(f"seed must be from 0 to 2^63 - 1, not {self.seed}")


def held_out_graphs(versions: Versions, decisions: Mapping[str, Decision]) -> Iterator[Candidate]:
    """The test graphs, as review has left them by now: `text_pairs` may be older than that."""
    folder = versions.current_folder("text_pairs", "or use `factscribe studies create --graphs`")
    pairs = (pair_from_row(row) for row in TEXT_PAIRS.rows(folder) if row["split"] == "test")
    reviewed = _reviewed_graphs(versions, decisions)
    graphs = (
        (reviewed.get(pair.text, pair.graph) if pair.subset == "gkb" else pair.graph, pair.subset)
        for pair in pairs
    )
    return (Candidate(graph, subset or "all") for graph, subset in graphs if graph.triples)


def _reviewed_graphs(versions: Versions, decisions: Mapping[str, Decision]) -> dict[str, Graph]:
    """What is left of each decided pair, by its text, which is unique in GKB."""
    queue, graphs = PAIRS.queue(versions), {}
    for pair in queue.rows(decisions) if queue else ():
        verdict, dropped = decisions[pair["key"]]
        triples = [] if verdict == REJECTED else [Triple(**triple) for triple in pair["triples"]]
        graphs[pair["text"]] = Graph(tuple(triple for triple in triples if triple not in dropped))
    return graphs


def create_study(
    studies: Studies,
    design: Design,
    candidates: Iterator[Candidate],
    load: Callable[[str], Generator],
) -> Study:
    """The texts are stored with the study, which therefore outlives its models."""
    studies.require_new(design.name)
    drawn = draw(candidates, design.size, design.seed)
    graphs = [candidate.graph for candidate in drawn]
    generated = {model: load(model).generate(graphs) for model in design.models}
    items = [
        Item(_readable(graph), subset, {model: of[at].text for model, of in generated.items()})
        for at, (graph, subset) in enumerate(drawn)
    ]
    study = Study(design.name, design.seed, design.models, items)
    studies.create(study, design.raters)
    return study


def _readable(graph: Graph) -> list[list[str]]:
    """A rater who is not shown a qualifier would take it for an invention."""
    named = ((readable(graph, triple), qualifiers) for triple, qualifiers in graph.statements)
    return [[s, p, o + in_brackets(qualifiers)] for (s, p, o), qualifiers in named]
