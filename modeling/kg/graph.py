"""The records that flow through everything: triples, entities, graphs and pairs."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property, lru_cache
from typing import Any, NamedTuple

from modeling.errors import FactscribeError
from modeling.kg.names import display_name

SPLITS = ("train", "dev", "test")


class Triple(NamedTuple):
    subject: str
    predicate: str
    object: str


Qualifiers = tuple[tuple[str, str], ...]
"""Keys and values, such as `("start", "2005")`. A key comes once for each of its values."""


class Statement(NamedTuple):
    """A triple as it was stated once. A second marriage to one spouse is a second statement."""

    triple: Triple
    qualifiers: Qualifiers = ()


@dataclass(frozen=True)
class Entity:
    """What is known of a subject or object beyond the term that stands for it in triples."""

    name: str
    type: str | None = None
    gender: str | None = None
    """`female` or `male`, only where the input says so."""
    description: str | None = None
    """A short gloss from the source, such as Wikidata's "English writer and humorist"."""
    ended: bool = False
    """The source shows that it has died or ceased, whether or not a triple says so."""

    @property
    def is_detailed(self) -> bool:
        """Whether anything but its name is known."""
        return bool(self.type or self.gender or self.description or self.ended)


@dataclass(frozen=True)
class Graph:
    triples: tuple[Triple, ...]
    details: Mapping[str, Entity] = field(default_factory=dict)
    """By term. A term without an entry is named by its own spelling."""
    plan: tuple[tuple[str, ...], ...] | None = None
    """The user's own plan: terms in order of first mention, a tuple for each sentence."""
    qualifiers: Mapping[Triple, tuple[Qualifiers, ...]] = field(default_factory=dict)
    """For a triple that has any, the qualifiers of each time that it was stated."""
    topic: str | None = None
    """The term that the graph describes, where it was chosen to describe one."""
    cut_lists: frozenset[tuple[str, str]] = frozenset()
    """Each term and predicate that has more facts than the graph holds. The term is their subject,
    or the topic where that is their object."""

    @classmethod
    def of(cls, triples: "Graph | Iterable[Sequence[object] | Mapping[str, object]]") -> "Graph":
        """Check bare triples, and drop repeated ones. A fourth item holds a triple's qualifiers."""
        if isinstance(triples, Graph):
            triples.check_plan()
            if nameless := [term for term, e in triples.details.items() if not e.name.strip()]:
                raise FactscribeError(f"the entity {nameless[0]!r:.80} has an empty name")
            return (
                triples
                if triples._is_clean()
                else replace(triples, triples=cls.of(triples.triples).triples)
            )
        if not isinstance(triples, Iterable) or _lacks_a_level(triples):
            raise FactscribeError(
                f"a graph is a list of triples, so one graph of one triple is [[(s, p, o)]]: "
                f"got the graph {triples!r:.80}"
            )
        graph = cls.of_statements(map(checked_statement, triples))
        if not graph.triples:
            raise FactscribeError("a graph needs at least one triple")
        return graph

    @classmethod
    def of_statements(cls, statements: Iterable[Statement], **fields: Any) -> "Graph":
        """`fields` are the graph's other fields. Repeated statements are dropped."""
        stated: dict[Triple, dict[Qualifiers, None]] = defaultdict(dict)
        for triple, qualifiers in statements:
            stated[triple][qualifiers] = None
        qualified = {triple: tuple(each) for triple, each in stated.items() if any(each)}
        return cls(tuple(stated), qualifiers=qualified, **fields)

    @property
    def statements(self) -> list[Statement]:
        return [
            Statement(triple, qualifiers)
            for triple in self.triples
            for qualifiers in self.qualifiers.get(triple, ((),))
        ]

    @cached_property
    def terms(self) -> tuple[str, ...]:
        """Subjects and objects, in input order."""
        return tuple(dict.fromkeys(term for s, _, o in self.triples for term in (s, o)))

    def by_subject(self) -> dict[str, "Graph"]:
        """Each subject's own triples."""
        groups = defaultdict(list)
        for triple in self.triples:
            groups[triple.subject].append(triple)
        return {subject: Graph(tuple(own), self.details) for subject, own in groups.items()}

    def _is_clean(self) -> bool:
        """As a reader leaves it, so that checking it again would change nothing."""
        are_triples = isinstance(self.triples, tuple) and set(map(type, self.triples)) == {Triple}
        parts = [part for triple in self.triples for part in triple] if are_triples else [""]
        are_texts = (
            set(map(type, parts)) == {str} and all(parts) and list(map(str.strip, parts)) == parts
        )
        return are_texts and len(set(self.triples)) == len(self.triples)

    def check_plan(self) -> None:
        """A plan of the user's must name each term once."""
        uses = Counter(term for sentence in self.plan or () for term in sentence)
        terms = dict.fromkeys(self.terms if self.plan else ())
        for term in [*uses, *terms]:
            if term not in terms:
                raise FactscribeError(f"the plan names {term!r:.80}, which is in no triple")
            if uses[term] != 1:
                raise FactscribeError(
                    f"the plan must name {term!r:.80} once, not {uses[term]} times"
                )

    def entity(self, term: str) -> Entity:
        return self.details.get(term) or _bare_entity(term)


@dataclass(frozen=True)
class Pair:
    """A graph and one text that states it."""

    graph: Graph
    text: str
    split: str = "train"
    entry: str = ""
    """Shared by the pairs that are references for the same graph."""
    category: str = ""
    subset: str = ""
    """The report's column for a test pair: `seen`, `unseen`, `gkb`, or empty."""


@lru_cache(maxsize=16_384)
def _bare_entity(term: str) -> Entity:
    return Entity(display_name(term))


def _lacks_a_level(graph: object) -> bool:
    """A term or a triple, where a graph belongs."""
    is_triple = isinstance(graph, list | tuple) and len(graph) == 3 and isinstance(graph[0], str)
    return is_triple or isinstance(graph, str)


def checked_statement(parts: Sequence[object] | Mapping[str, object]) -> Statement:
    """From `(s, p, o)`, `(s, p, o, qualifiers)`, or a mapping with those four keys."""
    if isinstance(parts, Mapping) and parts.keys() - {"qualifiers"} == set(Triple._fields):
        parts = [*(parts[key] for key in Triple._fields), parts.get("qualifiers") or {}]
    if isinstance(parts, list | tuple) and len(parts) == 4 and isinstance(parts[3], Mapping):
        return Statement(_checked_triple(parts[:3]), _checked_qualifiers(parts[3]))
    return Statement(_checked_triple(parts))


def _checked_qualifiers(given: Mapping[object, object]) -> Qualifiers:
    """An empty value is no qualifier, and a list is several."""
    pairs = []
    for key, values in given.items():
        for value in values if isinstance(values, list | tuple) else [values]:
            if isinstance(value, list | tuple | Mapping) or not str(key).strip():
                raise FactscribeError(
                    f"the qualifier {key!r:.80} needs a name, and a value or a list of values"
                )
            if value is not None and str(value).strip():
                pairs.append((str(key).strip(), str(value).strip()))
    return tuple(dict.fromkeys(pairs))


def _checked_triple(parts: object) -> Triple:
    if not isinstance(parts, list | tuple) or len(parts) != 3:
        raise FactscribeError(
            f"a triple is a subject, a predicate and an object: got {parts!r:.80}"
        )
    for role, part in zip(Triple._fields, parts, strict=True):
        if part is None or isinstance(part, list | tuple | dict) or not str(part).strip():
            raise FactscribeError(f"the {role} of {parts!r:.80} is empty or not a single value")
    return Triple(*(str(part).strip() for part in parts))
