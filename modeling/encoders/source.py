"""An outline as an encoder sees it: tokens for vertices and edges, and the traversal."""

from collections.abc import Container, Mapping
from dataclasses import dataclass, replace
from typing import NamedTuple

from modeling.encoders.settings import NetworkSettings
from modeling.encoders.vocabulary import PADDING, UNKNOWN_TYPE
from modeling.kg.names import UNKNOWN_ID, fold, without_qualifier
from modeling.masking.entity_types import entity_id, has_definite_shape, kind_of, nature_of
from modeling.masking.surface import natural_form
from modeling.masking.template import WORD, Tag
from modeling.planning.layout import Layout
from modeling.planning.traversal import traverse
from modeling.writing.drafting.outline import Outline, PlannedEdge

PAPER_SLOTS = 3
PREDICATE_WORDS = 6
NAME_WORDS = 10
_NO_PREDICATE = "<null>"


class Vertex(NamedTuple):
    """The slots of Eq. 5. The paper has the first three."""

    local_id: str
    global_id: str
    type: str
    shape: str
    nature: str
    last_word: str

    def anonymous(self) -> "Vertex":
        """The same entity as it would look had training never met it."""
        is_name = self.shape.startswith("[name")
        return self._replace(global_id=UNKNOWN_ID, type=UNKNOWN_TYPE) if is_name else self


class State(NamedTuple):
    """One step of the Graph-LSTM: a vertex, reached along an edge or as a root."""

    vertex: int
    edge: PlannedEdge | None
    parent: int
    """The state that this one continues, or -1."""
    depth: int

    @property
    def due(self) -> int:
        return self.edge.due if self.edge else self.vertex


@dataclass(frozen=True)
class SourceGraph:
    outline: Outline
    vertices: tuple[Vertex, ...]
    states: tuple[State, ...]
    """In the order in which the text is to say them."""
    edges: tuple[PlannedEdge, ...]
    """In the order in which a sequence encoder reads them."""
    names: tuple[tuple[str, ...], ...] = ()
    """Without masking, each vertex's words, which are read in place of its slots."""

    @classmethod
    def of(
        cls, outline: Outline, types: Mapping[str, str], settings: NetworkSettings
    ) -> "SourceGraph":
        vertices = tuple(_vertex(outline, place, types) for place in range(len(outline.order)))
        edges, graph = outline.edges, outline.graph
        if settings.tags == "input":
            edges = tuple(sorted(edges, key=lambda edge: graph.triples.index(edge.triple)))
        names = () if settings.masked else [_words(graph.entity(t).name) for t in outline.order]
        return cls(outline, vertices, _states(outline), edges, tuple(names))

    @property
    def places(self) -> range:
        return range(len(self.vertices))

    def entity_tokens(self, place: int, slots: int = PAPER_SLOTS) -> tuple[str, ...]:
        return self.names[place] if self.names else self.vertices[place][:slots]

    def entity_words(self, place: int) -> tuple[str, ...]:
        """What a text writes for the entity."""
        return self.entity_tokens(place, slots=1)

    def predicate_tokens(self, edge: PlannedEdge | None) -> tuple[str, ...]:
        if edge is None:
            return (_NO_PREDICATE,)
        return tuple(WORD.findall(edge.relation)[:PREDICATE_WORDS]) or (_NO_PREDICATE,)

    def tokens(self) -> list[str]:
        tokens: list[str] = []
        for entity in self.names or [{*vertex, *vertex.anonymous()} for vertex in self.vertices]:
            tokens += entity
        return tokens + [token for s in self.states for token in self.predicate_tokens(s.edge)]

    def words(self) -> list[tuple[str, ...]]:
        return [self.entity_words(state.vertex) for state in self.states]

    def as_known(self, known: Container[str]) -> "SourceGraph":
        """With a stand-in for each global id and type that the vocabulary lacks."""
        if all(vertex.global_id in known and vertex.type in known for vertex in self.vertices):
            return self
        vertices = (
            vertex._replace(
                global_id=vertex.global_id if vertex.global_id in known else UNKNOWN_ID,
                type=vertex.type if vertex.type in known else vertex.anonymous().type,
            )
            for vertex in self.vertices
        )
        return replace(self, vertices=tuple(vertices))


def _words(name: str) -> tuple[str, ...]:
    return tuple(WORD.findall(natural_form(name).lower())[:NAME_WORDS]) or (name,)


def _vertex(outline: Outline, place: int, types: Mapping[str, str]) -> Vertex:
    term = outline.order[place]
    entity = outline.graph.entity(term)
    kind, gid = kind_of(entity.name), entity_id(entity.name)
    words = WORD.findall(without_qualifier(entity.name)) or [entity.name]
    if kind != "name":
        has_unit = entity.name.endswith(")")
        return Vertex(str(Tag(place)), gid, f"[{kind}]", f"[{kind}]", f"[unit {has_unit}]", PADDING)
    return Vertex(
        str(Tag(place)),
        gid,
        f"[{(entity.type or types.get(gid) or kind).lower()}]",
        f"[name {_shape(entity.name)}]",
        f"[{nature_of(outline.graph, term)}]",
        fold(words[-1]),
    )


def _shape(name: str) -> str:
    if has_definite_shape(name):
        return "with article"
    if name[0].islower() or not name[0].isalpha():
        return "uncapitalised" if name[0].islower() else "code"
    words = without_qualifier(name).split()
    return "word" if len(words) == 1 else "phrase" if words[-1].islower() else "proper"


def _states(outline: Outline) -> tuple[State, ...]:
    """Section 3.4.3, with ties broken by the plan: a state for each edge and each root."""
    layout = Layout(outline.graph)
    place = {layout.vertex[term]: position for position, term in enumerate(outline.order)}
    states: list[State] = []
    latest: dict[int, int] = {}
    for vertex in map(place.__getitem__, traverse(layout, place.__getitem__)):
        if vertex not in latest:
            latest[vertex] = len(states)
            states.append(State(vertex, None, -1, 0))
        parent = latest[vertex]
        for edge in outline.edges:
            if edge.subject == vertex:
                latest[edge.object] = len(states)
                states.append(State(edge.object, edge, parent, states[parent].depth + 1))

    def when(index: int) -> tuple[int, int]:
        edge = states[index].edge
        return states[index].due, outline.edges.index(edge) if edge else len(outline.edges)

    ordered = sorted(range(len(states)), key=when)
    moved = {-1: -1} | {old: new for new, old in enumerate(ordered)}
    return tuple(states[old]._replace(parent=moved[states[old].parent]) for old in ordered)
