"""The choices that a user has in reading a file."""

from collections.abc import Callable, Collection
from dataclasses import dataclass

from modeling.errors import FactscribeError
from modeling.kg.readers.records import MAX_TRIPLES

FORMATS = (
    *("jsonl", "json", "csv", "tsv", "xlsx", "parquet", "lines", "webnlg", "graphml"),
    *("ntriples", "nquads", "turtle", "trig", "rdfxml", "jsonld", "sparql-json", "sparql-xml"),
    "wikidata",
)


@dataclass(frozen=True)
class ReadOptions:
    format: str | None = None
    """One of `FORMATS`. By default the file's name and first lines decide."""
    encoding: str = "utf-8-sig"
    group_by: str | None = None
    """The column whose value groups a table's rows into graphs."""
    subject_column: str | None = None
    """For a table with a row for each entity: its other columns are the predicates."""
    dates: str = "auto"
    """How to read `01/02/2024`: `dmy` or `mdy`; `auto` where only one fits; `keep` reads none."""
    labels: tuple[str, ...] = ()
    """Further files, read for their labels and types alone."""
    mapping: str | None = None
    """A mapping file, or the name of a shipped one, such as `wikidata`."""
    about: tuple[str, ...] = ()
    types: tuple[str, ...] = ()
    each_subject: bool = False
    one_graph: bool = False
    depth: int | None = None
    max_facts: int | None = None
    keep_all: bool = False
    """Say identifiers, URLs, `sameAs` links and long literals too."""
    no_header: bool = False
    """A table's first row is a triple like the others."""
    importance: Callable[[str, str | None], float | None] | None = None
    """For a predicate and a subject's type: from 1 (trivia) to 9 (it defines the thing), or None.
    It ranks the predicates that the written vocabulary does not know."""

    def __post_init__(self) -> None:
        _require_choice("the input format", self.format or "json", FORMATS)
        _require_choice("--dates", self.dates, ("auto", "dmy", "mdy", "keep"))
        try:
            " ".encode(self.encoding)
        except (LookupError, ValueError) as error:
            raise FactscribeError(f"{self.encoding!r} is not an encoding") from error
        for name, value in (("--depth", self.depth), ("--max-facts", self.max_facts)):
            if value is not None and not 1 <= value <= MAX_TRIPLES:
                raise FactscribeError(f"{name} must be from 1 to {MAX_TRIPLES}: got {value}")
        if self.no_header and self.subject_column:
            raise FactscribeError("--subject-column needs a header, so not --no-header")
        if self.one_graph and self.describes:
            raise FactscribeError("--one-graph does not go with options that describe subjects")

    @property
    def describes(self) -> bool:
        """Whether the user asks for descriptions of subjects, whatever the input's shape."""
        return any((self.about, self.types, self.each_subject, self.depth, self.max_facts))


def _require_choice(name: str, value: str, choices: Collection[str]) -> None:
    if value not in choices:
        raise FactscribeError(f"{name} must be one of {', '.join(choices)}: got {value!r}")
