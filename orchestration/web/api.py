"""The JSON API."""

from typing import Annotated, Any, NamedTuple

from anyio import to_thread
from fastapi import APIRouter, Query, Request, Response
from fastapi.exceptions import RequestValidationError
from pydantic import BaseModel, ConfigDict, Field, ValidationError

from modeling.generation import Generation
from modeling.kg.readers import ReadOptions, Record
from modeling.kg.readers.fields import named_fields
from modeling.kg.readers.records import MAX_TERM_CHARACTERS, MAX_TRIPLES
from orchestration.output_formats import json_line
from orchestration.web.guard import MAX_BODY_BYTES
from orchestration.web.inputs import records_in
from orchestration.web.request_keys import json_values, require_known_keys
from orchestration.web.site import ThisSite

_JSON, _JSON_LINES = "application/json", "application/x-ndjson"

router = APIRouter(prefix="/api")


class Options(BaseModel):
    model_config = ConfigDict(extra="forbid")

    model: str | None = Field(None, description="A name from /api/models. Default: the first.")
    verbatim: bool = Field(False, description="Keep names, dates and units as given.")
    strict: bool = Field(False, description="Use a pattern for any unverified relation.")
    candidates: int = Field(
        1, ge=1, le=10, description="Up to this many texts a graph, at most 10."
    )
    seed: int | None = Field(None, description="Vary the wording, repeatably.")


class Problem(BaseModel):
    detail: str = Field(description="The cause.")


class Health(BaseModel):
    status: str


class ModelList(BaseModel):
    default: str
    models: list[str]


def _list_of(items: dict[str, Any], **more: Any) -> dict[str, Any]:
    return {"type": "array", "items": items, **more}


_TEXT = {"type": "string"}
_BY_TERM = {"type": "object", "additionalProperties": _TEXT}
_GRAPH = {
    "type": "object",
    "required": ["triples"],
    "properties": {
        "triples": _list_of(
            _list_of(_TEXT, minItems=3, maxItems=3),
            description="Each a subject, a predicate and an object.",
        ),
        "id": {**_TEXT, "description": "Repeated in the answer."},
        "types": {**_BY_TERM, "description": "By term, such as person or city."},
        "genders": {**_BY_TERM, "description": "By term: female or male."},
        "plan": _list_of(_list_of(_TEXT), description="Your own order of terms, by sentence."),
    },
}
_BATCH = {"type": "object", "required": ["graphs"], "properties": {"graphs": _list_of(_GRAPH)}}
_BODY = {
    "required": True,
    "content": {
        _JSON: {
            "schema": {"anyOf": [_GRAPH, _list_of(_GRAPH), _BATCH]},
            "example": {"triples": [["Ada Lovelace", "birth place", "London"]]},
        },
        _JSON_LINES: {"schema": _TEXT},
    },
}
_LIMITS = (
    f"The body is over {MAX_BODY_BYTES:,} bytes, or its graphs total over {MAX_TRIPLES:,} triples."
)
_MALFORMED = (
    "The body or an option is malformed, the model is unknown, one graph is over "
    f"{MAX_TRIPLES:,} triples, or a term is over {MAX_TERM_CHARACTERS:,} characters."
)


@router.post(
    "/generate",
    response_model=Generation | list[Generation],
    response_description="What `factscribe generate --format jsonl` prints for each graph.",
    responses={
        401: {"model": Problem, "description": "The server has a token, and it was not sent."},
        413: {"model": Problem, "description": _LIMITS},
        422: {"model": Problem, "description": _MALFORMED},
    },
    openapi_extra={"requestBody": _BODY},
)
async def generate(request: Request, site: ThisSite, options: Annotated[Options, Query()]) -> Any:
    """Put triples into words. One graph is answered by one object. A list of graphs, bare or under
    `graphs`, is answered by a list in the same order, and JSON Lines by JSON Lines. The options may
    also stand in the body, beside `triples` or `graphs`.
    """
    is_lines = request.headers.get("content-type", "").startswith(
        (_JSON_LINES, "application/jsonl")
    )
    asked = await to_thread.run_sync(_read, await request.body(), is_lines, options)
    generations = await site.batcher.generate(
        await to_thread.run_sync(site.models.generator, asked.options.model),
        [record.graph for record in asked.records],
        **asked.options.model_dump(exclude={"model"}),
    )
    rows = list(map(json_line, asked.records, generations))
    if asked.is_list:
        return Response(f"[{', '.join(rows)}]\n", media_type=_JSON)
    is_one = len(rows) == 1 and not is_lines
    return Response("\n".join([*rows, ""]), media_type=_JSON if is_one else _JSON_LINES)


@router.get("/models", response_description="Their names.")
def models(site: ThisSite) -> ModelList:
    """The models that a request may name."""
    names = site.models.names()
    return ModelList(default=names[0], models=names)


@router.get("/health", response_description='`{"status": "ok"}`')
async def health() -> Health:
    """Whether the server is up. It needs no token."""
    return Health(status="ok")


class _Asked(NamedTuple):
    records: list[Record]
    options: Options
    is_list: bool


def _read(body: bytes, is_lines: bool, options: Options) -> _Asked:
    values = json_values(body)
    document = values[0] if len(values) == 1 and not is_lines else None
    is_list = isinstance(document, list)
    if isinstance(document, dict):
        options, is_list = _with_those_in(document, options), "graphs" in named_fields(document)
    require_known_keys(values, Options.model_fields, in_top=isinstance(document, dict))
    dates = "keep" if options.verbatim else "auto"
    reading = ReadOptions("jsonl" if is_lines else "json", dates=dates)
    return _Asked(records_in(body, reading, MAX_TRIPLES), options, is_list)


def _with_those_in(document: dict[str, Any], options: Options) -> Options:
    given = {name: document[name] for name in Options.model_fields if name in document}
    try:
        return Options(**options.model_dump() | given)
    except ValidationError as error:
        raise RequestValidationError(error.errors()) from None
