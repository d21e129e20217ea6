"""The JSON API."""

import json
from collections.abc import Collection
from typing import Annotated, Any, NamedTuple

from anyio import to_thread
from fastapi import APIRouter, HTTPException, Query, Request, Response, Security
from fastapi.exceptions import RequestValidationError
from fastapi.security import HTTPBearer
from pydantic import BaseModel, ConfigDict, Field, ValidationError

from modeling.errors import FactscribeError
from modeling.kg.graph import Triple
from modeling.kg.readers import Invalid, ReadOptions, Record, read_records
from modeling.kg.readers.fields import named_fields
from modeling.kg.readers.records import MAX_TERM_CHARACTERS, MAX_TRIPLES
from orchestration.output_formats import json_line
from orchestration.web.answers import Checked, Generated, Health, ModelList, Problem
from orchestration.web.checking import MOST_FACTS, verdicts_on
from orchestration.web.guard import MAX_BODY_BYTES
from orchestration.web.request_keys import json_values, require_known_keys
from orchestration.web.site import ThisSite

_JSON, _JSON_LINES = "application/json", "application/x-ndjson"

router = APIRouter(prefix="/api")


class NoOptions(BaseModel):
    model_config = ConfigDict(extra="forbid")


class Options(NoOptions):
    model: str | None = Field(None, description="A name from /api/models. Default: the first.")
    verbatim: bool = Field(False, description="Keep names, dates and units as given.")
    strict: bool = Field(False, description="Use no wording learned from training pairs.")
    candidates: int = Field(
        1, ge=1, le=10, description="Up to this many texts a graph, at most 10."
    )
    seed: int | None = Field(None, description="Vary the wording, repeatably.")


def _list_of(items: dict[str, Any], **more: Any) -> dict[str, Any]:
    return {"type": "array", "items": items, **more}


_TEXT = {"type": "string"}
_BY_TERM = {"type": "object", "additionalProperties": _TEXT}
_TRIPLE = {
    "anyOf": [
        _list_of(_TEXT, minItems=3, maxItems=3),
        {
            "type": "object",
            "required": Triple._fields,
            "properties": {**dict.fromkeys(Triple._fields, _TEXT), "qualifiers": _BY_TERM},
        },
    ]
}
_GRAPH_KEYS = {
    "triples": _list_of(
        _TRIPLE,
        description="Each a subject, a predicate and an object. As an object with those keys, "
        'it may have `qualifiers` too, such as `{"start": "2005"}`.',
    ),
    "id": {**_TEXT, "description": "Repeated in the answer."},
    "types": {**_BY_TERM, "description": "By term, such as person or city."},
    "genders": {**_BY_TERM, "description": "By term: female or male."},
}
_PLAN = _list_of(_list_of(_TEXT), description="Your own order of terms, by sentence.")
_TO_CHECK = {**_TEXT, "description": "The text to check."}
_MALFORMED = (
    "The body or an option is malformed, a key or the model is unknown, one graph is over "
    f"{MAX_TRIPLES:,} triples, or a term is over {MAX_TERM_CHARACTERS:,} characters."
)
_NO_TOKEN = {"model": Problem, "description": "The server has a token, and it was not sent."}
# The guard checks the token. This only describes it.
_BEARER = [Security(HTTPBearer(auto_error=False, description="The server's token, if it has one."))]


def _body(example: dict[str, Any], **keys: dict[str, Any]) -> dict[str, Any]:
    graph = {"type": "object", "required": list(example), "properties": _GRAPH_KEYS | keys}
    batch = {"type": "object", "required": ["graphs"], "properties": {"graphs": _list_of(graph)}}
    content = {
        _JSON: {"schema": {"anyOf": [graph, _list_of(graph), batch]}, "example": example},
        _JSON_LINES: {"schema": _TEXT},
    }
    return {"requestBody": {"required": True, "content": content}}


def _refusals(most_triples: int) -> dict[int | str, dict[str, Any]]:
    limits = f"The body is over {MAX_BODY_BYTES:,} bytes, or has over {most_triples:,} triples."
    return {
        401: _NO_TOKEN,
        413: {"model": Problem, "description": limits},
        422: {"model": Problem, "description": _MALFORMED},
    }


@router.post(
    "/generate",
    dependencies=_BEARER,
    response_model=Generated | list[Generated],
    response_description="What `factscribe generate --format jsonl` prints for each graph.",
    responses=_refusals(MAX_TRIPLES),
    openapi_extra=_body({"triples": [["Ada Lovelace", "birth place", "London"]]}, plan=_PLAN),
)
async def generate(request: Request, site: ThisSite, options: Annotated[Options, Query()]) -> Any:
    """Put triples into words. One graph is answered by one object. A list of graphs, bare or under
    `graphs`, is answered by a list in the same order, and JSON Lines by JSON Lines. The options may
    also stand at the top of a body that is one object, but not in the graphs of a list.
    """
    body = await _Body.of(request, Options.model_fields)
    options = _with_those_in(body.top, options)
    records = await to_thread.run_sync(body.records, "keep" if options.verbatim else "auto")
    generations = await site.batcher.generate(
        await to_thread.run_sync(site.models.generator, options.model),
        [record.graph for record in records],
        **options.model_dump(exclude={"model"}),
    )
    return body.answer(list(map(json_line, records, generations)))


@router.post(
    "/check",
    dependencies=_BEARER,
    response_model=Checked | list[Checked],
    response_description="What `factscribe check` finds in each text, faithful or not.",
    responses=_refusals(MOST_FACTS)
    | {503: {"model": Problem, "description": "The `nli` extra is not installed."}},
    openapi_extra=_body(
        {"triples": [["Acme", "owns", "Bolt"]], "text": "Acme is owned by Bolt."}, text=_TO_CHECK
    ),
)
async def check(request: Request, site: ThisSite, _: Annotated[NoOptions, Query()]) -> Any:
    """Judge whether texts say their triples, whoever wrote them. It takes graphs in the same three
    shapes as `/api/generate`, each with its `text`. The first request loads the model.
    """
    body = await _Body.of(request, ())
    records = await to_thread.run_sync(body.records, "auto")
    for number, record in enumerate(records, 1):
        if len(record.texts) != 1:
            raise FactscribeError(f'graph {number} needs one "text" to check')
    verdicts = await verdicts_on(site, [(record.graph, record.texts[0]) for record in records])
    rows = (
        ({"id": record.id} if record.id else {}) | verdict.to_json()
        for record, verdict in zip(records, verdicts, strict=True)
    )
    return body.answer([json.dumps(row, ensure_ascii=False) for row in rows])


@router.get(
    "/models", dependencies=_BEARER, response_description="Their names.", responses={401: _NO_TOKEN}
)
def models(site: ThisSite) -> ModelList:
    """The models that a request may name."""
    names = site.models.names()
    return ModelList(default=names[0], models=names)


@router.get("/health", response_description='`{"status": "ok"}`')
async def health() -> Health:
    """Whether the server is up. It needs no token."""
    return Health(status="ok")


class _Body(NamedTuple):
    """Graphs in one of three shapes, which the answer takes too."""

    content: bytes
    is_lines: bool
    is_list: bool
    top: dict[str, Any]
    """Its keys, if it is one object."""

    @classmethod
    async def of(cls, request: Request, options: Collection[str]) -> "_Body":
        kind, content = request.headers.get("content-type", ""), await request.body()
        is_lines = kind.startswith((_JSON_LINES, "application/jsonl"))
        values = await to_thread.run_sync(json_values, content)
        document = values[0] if len(values) == 1 and not is_lines else None
        top = document if isinstance(document, dict) else {}
        await to_thread.run_sync(require_known_keys, values, options, bool(top))
        is_list = isinstance(document, list) or "graphs" in named_fields(top)
        return cls(content, is_lines, is_list, top)

    def records(self, dates: str) -> list[Record]:
        records, triples = [], 0
        options = ReadOptions("jsonl" if self.is_lines else "json", dates=dates)
        for record in read_records(self.content, options):
            if isinstance(record, Invalid):
                raise FactscribeError(str(record))
            records.append(record)
            if (triples := triples + len(record.graph.triples)) > MAX_TRIPLES:
                raise HTTPException(413, f"a request may have at most {MAX_TRIPLES:,} triples")
        return records

    def answer(self, rows: list[str]) -> Response:
        if self.is_list:
            return Response(f"[{', '.join(rows)}]\n", media_type=_JSON)
        is_one = len(rows) == 1 and not self.is_lines
        return Response("\n".join([*rows, ""]), media_type=_JSON if is_one else _JSON_LINES)


def _with_those_in(document: dict[str, Any], options: Options) -> Options:
    given = {name: document[name] for name in Options.model_fields if name in document}
    try:
        return Options(**options.model_dump() | given)
    except ValidationError as error:
        raise RequestValidationError(error.errors()) from None
