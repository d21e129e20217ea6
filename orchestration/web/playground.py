"""The playground: triples in, and each model's text with the words that state each fact."""

from collections import Counter
from dataclasses import dataclass, field
from pathlib import Path
from typing import Annotated

from fastapi import APIRouter, Query, Response
from pydantic import BaseModel
from starlette.datastructures import UploadFile

from modeling.errors import FactscribeError
from modeling.generator import Generator
from modeling.kg.readers import ReadOptions, Record
from modeling.kg.readers.claims import OVER_THE_CAP
from modeling.kg.readers.options import FORMATS
from modeling.kg.readers.records import MAX_TRIPLES
from orchestration.web.explanation import Explanation
from orchestration.web.forms import Fault, InputReading, SentForm, fields_of, uploads_in
from orchestration.web.guard import MAX_BODY_BYTES, MAX_UPLOAD_BYTES
from orchestration.web.mending import Mend, has_entries, mended
from orchestration.web.site import Site, ThisSite

EXAMPLES = {
    "A film": ("film.txt", {}),
    "A Wikidata person": ("person.ttl", {}),
    "A product sheet": ("products.csv", {"subject_column": "name"}),
    "A property graph with dates": ("edges.csv", {}),
}
_GRAPHS_A_PAGE, _MOST_NAMES = 10, 5000

router = APIRouter()


class Fields(BaseModel):
    """The page's form. The options are named after the command's flags."""

    triples: str = ""
    model: str = ""
    compare: str = ""
    wordings: str = ""
    about: str = ""
    type: str = ""
    subject_column: str = ""
    group_by: str = ""
    input_format: str = ""
    encoding: str = ""
    no_header: bool = False
    dates: str = ""
    depth: int | None = None
    max_facts: int | None = None
    keep_all: bool = False
    skip_invalid: bool = False

    def options(self, is_pasted: bool) -> ReadOptions:
        return ReadOptions(
            format=self.input_format or None,
            encoding="utf-8-sig" if is_pasted else self.encoding or "utf-8-sig",
            group_by=self.group_by or None,
            subject_column=self.subject_column or None,
            no_header=self.no_header,
            dates=self.dates or "auto",
            about=(self.about,) if self.about.strip() else (),
            types=(self.type,) if self.type.strip() else (),
            depth=self.depth,
            max_facts=self.max_facts,
            keep_all=self.keep_all,
        )


class Requests(BaseModel):
    """What the form's buttons ask for."""

    example: str = ""
    say_all: str = ""
    """`capped` lifts the cap too, which is not done needlessly: it regroups the facts."""
    predicate: str = ""
    value: str = ""
    old_wording: str = ""
    new_wording: str = ""


@dataclass
class Overview:
    """One page of the graphs, and what there is to know of all of them."""

    start: int = 0
    records: list[Record] = field(default_factory=list)
    total: int = 0
    names: dict[str, None] = field(default_factory=dict)
    left_out: Counter[str] = field(default_factory=Counter)


@router.get("/")
def show(site: ThisSite) -> Response:
    return _playground(site, _example(next(iter(EXAMPLES)), Fields()), [], 0)


@router.post("/")
def generate(site: ThisSite, form: SentForm, start: Annotated[int, Query(ge=0)] = 0) -> Response:
    fields, asked = fields_of(form, Fields), fields_of(form, Requests)
    fields.wordings = fields.wordings.replace("\r\n", "\n")
    if asked.example in EXAMPLES:
        return _playground(site, _example(asked.example, fields), [], 0)
    if asked.say_all:
        fields.keep_all = True
        fields.max_facts = MAX_TRIPLES if asked.say_all == "capped" else fields.max_facts
    if asked.predicate and asked.new_wording != asked.old_wording:
        mend = Mend(asked.predicate, asked.value, asked.old_wording, asked.new_wording)
        fields.wordings = mended(fields.wordings, mend)
    return _playground(site, fields, uploads_in(form), start)


def _example(name: str, before: Fields) -> Fields:
    file, options = EXAMPLES[name]
    triples = (Path(__file__).parent / "examples" / file).read_text("utf-8").rstrip()
    kept = before.model_dump(include={"model", "compare", "wordings"})
    return Fields.model_validate({**kept, **options, "triples": triples})


def _playground(site: Site, fields: Fields, uploads: list[UploadFile], start: int) -> Response:
    names = site.models.names()
    chosen = dict.fromkeys(filter(None, (fields.model or names[0], fields.compare)))
    overview, fault, generators, results = Overview(), None, {}, []
    at_fault, reading = ("wordings", fields.wordings), None
    try:
        generators = {name: _generator(site, name, fields.wordings) for name in chosen}
        at_fault = "triples", "" if uploads else fields.triples
        options = fields.options(is_pasted=not uploads)
        reading = InputReading(fields.triples, uploads, options, fields.skip_invalid)
        overview = _overview(reading, start)
        results = _explained(overview.records, generators)
    except FactscribeError as error:
        fault = Fault.of(error, *at_fault)
    return site.page(
        "playground.html",
        422 if fault else 200,
        form=fields,
        fault=fault,
        overview=overview,
        warnings=reading.warnings if reading else [],
        is_capped=OVER_THE_CAP in overview.left_out,
        results=results,
        notices={generator.notice for generator in generators.values()} - {None},
        names=names,
        examples=EXAMPLES,
        formats=FORMATS,
        graphs_a_page=_GRAPHS_A_PAGE,
        most={"pasted": MAX_BODY_BYTES, "uploaded": MAX_UPLOAD_BYTES, "facts": MAX_TRIPLES},
    )


def _generator(site: Site, name: str, wordings: str) -> Generator:
    generator = site.models.generator(name)
    return generator.with_wordings(wordings) if has_entries(wordings) else generator


def _overview(reading: InputReading, start: int) -> Overview:
    """It reads to the end, where a later error or the readers' warnings may lie."""
    overview = Overview(start)
    for overview.total, record in enumerate(reading, 1):
        if start < overview.total <= start + _GRAPHS_A_PAGE:
            overview.records.append(record)
        if len(overview.names) < _MOST_NAMES:
            graph = record.graph
            overview.names[graph.entity(graph.topic or graph.triples[0].subject).name] = None
        overview.left_out.update(record.left_out)
    return _overview(reading, 0) if start and not overview.records else overview


def _explained(records: list[Record], generators: dict[str, Generator]) -> list[list[Explanation]]:
    """For each graph, a result from each model."""
    graphs = [record.graph for record in records]
    texts = {name: generator.generate(graphs) for name, generator in generators.items()}
    return [
        [Explanation(name, record, texts[name][place]) for name in generators]
        for place, record in enumerate(records)
    ]
