"""The playground: triples in, and each model's text with its plan."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated

from fastapi import APIRouter, Form, HTTPException, Response

from modeling.errors import FactscribeError
from modeling.generation import Generation
from modeling.kg.graph import Graph
from modeling.kg.readers import ReadOptions
from orchestration.web.drawing import Drawing, draw_across, draw_down
from orchestration.web.inputs import records_in
from orchestration.web.site import Site, ThisSite

MOST_TRIPLES = 100
EXAMPLES = {
    "Astronaut": """\
Sally Ride | birth place | Los Angeles
Sally Ride | alma mater | Stanford University
Sally Ride | mission | STS-7
STS-7 | operator | NASA""",
    "Airport": """\
Bergen Airport | city served | Bergen
Bergen Airport | operating organisation | Avinor
Bergen Airport | location | Flesland
Flesland | is part of | Vestland""",
    "Dish": """\
Goulash | country | Hungary
Goulash | ingredient | Paprika
Goulash | ingredient | Beef
Hungary | currency | Hungarian forint""",
    "Building": """\
Sydney Opera House | architect | Jørn Utzon
Sydney Opera House | location | Sydney
Sydney Opera House | completion date | 1973
Jørn Utzon | birth place | Copenhagen""",
    "Your own domain": """\
Pump P-204 | manufacturer | Norrvik
Pump P-204 | installed in | Boiler Room 2
Pump P-204 | last inspection date | 2024-03-18""",
}

router = APIRouter()


@dataclass(frozen=True)
class Result:
    model: str
    graph: Graph
    generation: Generation

    def rank(self, term: str) -> int | None:
        plan = self.generation.plan
        return plan.index(term) + 1 if term in plan else None

    def drawings(self) -> tuple[Drawing, Drawing]:
        arguments = self.graph, self.generation.plan
        return draw_across(*arguments), draw_down(*arguments)


@router.get("/")
def show(site: ThisSite) -> Response:
    return _playground(site, EXAMPLES["Astronaut"], "", "")


@router.post("/")
def generate(
    site: ThisSite,
    triples: Annotated[str, Form()] = "",
    example: Annotated[str, Form()] = "",
    model: Annotated[str, Form()] = "",
    compare: Annotated[str, Form()] = "",
) -> Response:
    return _playground(site, EXAMPLES.get(example, triples), model, compare)


def _playground(site: Site, triples: str, model: str, compare: str) -> Response:
    names = site.models.names()
    model = model or names[0]
    chosen = list(dict.fromkeys(filter(None, (model, compare))))
    status, problem, results, notices = 200, None, [], set()
    try:
        results = _results(site, triples, chosen)
        notices = {site.models.generator(name).notice for name in chosen} - {None}
    except FactscribeError as error:
        status, problem = 422, str(error)
    except HTTPException as error:
        status, problem = error.status_code, error.detail
    return site.page(
        "playground.html",
        status,
        triples=triples,
        examples=EXAMPLES,
        most_triples=MOST_TRIPLES,
        names=names,
        model=model,
        compare=compare,
        problem=problem,
        notices=notices,
        results=results,
    )


def _results(site: Site, triples: str, models: Sequence[str]) -> list[list[Result]]:
    """For each graph, a result from each model."""
    graphs = [record.graph for record in records_in(triples.encode(), ReadOptions(), MOST_TRIPLES)]
    generated = [site.models.generator(model).generate(graphs) for model in models]
    return [
        [Result(model, graph, texts[place]) for model, texts in zip(models, generated, strict=True)]
        for place, graph in enumerate(graphs)
    ]
