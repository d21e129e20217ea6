"""The shapes of the API's answers, for its OpenAPI description."""

from dataclasses import dataclass, field
from typing import Any

from pydantic import BaseModel, ConfigDict, TypeAdapter

from modeling.generation import Generation
from modeling.kg.graph import Triple

_DESCRIBED = ConfigDict(use_attribute_docstrings=True, extra="forbid")


class _Answer(BaseModel):
    model_config = _DESCRIBED


class Problem(_Answer):
    detail: str
    """The cause."""


class Health(_Answer):
    status: str
    """Always `ok`."""


class ModelList(_Answer):
    default: str
    """The one that is used when a request names none."""
    models: list[str]
    """Every name that a request may give."""


def _describe_inherited_fields(schema: dict[str, Any]) -> None:
    """pydantic reads a dataclass's own docstrings, but not its parent's."""
    parent = TypeAdapter(list[Generation], config=_DESCRIBED).json_schema()["$defs"]["Generation"]
    for name, described in parent["properties"].items():
        schema["properties"][name]["description"] = described.get("description", "")


@dataclass(frozen=True)
class Generated(Generation):
    """The text for one graph."""

    __pydantic_config__ = _DESCRIBED | ConfigDict(json_schema_extra=_describe_inherited_fields)

    id: str = ""
    """The graph's own, if it has one."""
    iri: str = ""
    """Of the entity described, if it has one."""
    left_out: dict[str, int] = field(default_factory=dict)
    """How many facts are not said, by reason. It is absent if none are and there is no `iri`."""


class FaultyFact(_Answer):
    triple: Triple
    """The subject, predicate and object."""
    qualifiers: dict[str, str | list[str]]
    """If there are any, the text states the triple, and only these are at fault."""
    claim: str
    """The sentence that the text was tested against."""


class Checked(_Answer):
    """The verdict on one text."""

    id: str = ""
    """The graph's own, if it has one."""
    faithful: bool
    """The text states every fact, and adds no name or number."""
    text: str
    """The text that was checked."""
    missing: list[FaultyFact]
    """Facts that it does not state."""
    reversed: list[FaultyFact]
    """Facts that it states the wrong way round."""
    contradicted: list[FaultyFact]
    """Facts that it denies."""
    extra_names: list[str]
    """Names that it has and the triples lack."""
    extra_numbers: list[str]
    """Numbers and dates that it has and the triples lack."""
