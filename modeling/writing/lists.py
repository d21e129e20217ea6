"""Many values of a copied predicate: the decoder says one, and the rest are put in beside it.

Training texts seldom list a predicate's values in its own words, so a decoder cannot learn to.
"""

from collections import Counter, defaultdict
from collections.abc import Callable
from dataclasses import replace

from modeling.english.nouns import has_plural
from modeling.kg.graph import Graph, Triple
from modeling.kg.names import predicate_key
from modeling.masking.template import Ref, Template
from modeling.writing.clauses import Clauses
from modeling.writing.outline import COPIES, NOUNS, Outline

_PLURAL: dict[str | Ref, str] = {"is": "are", "was": "were", "includes": "include"}


def fold_lists(
    graph: Graph, is_copied: Callable[[str], bool]
) -> tuple[Graph, dict[Triple, list[Triple]]]:
    """The graph with one triple for each list, and the list that each such triple stands for."""
    uses = Counter(term for subject, _, value in graph.triples for term in (subject, value))
    groups = defaultdict(list)
    for triple in sorted(graph.triples, key=lambda t: (graph.entity(t.object).name, t)):
        relation = predicate_key(triple.predicate)
        if uses[triple.object] == 1 and is_copied(relation) and not graph.plan:
            groups[triple.subject, relation].append(triple)
    lists = {triples[0]: triples for triples in groups.values() if len(triples) > 1}
    folded = {triple for triples in lists.values() for triple in triples[1:]}
    return replace(graph, triples=tuple(t for t in graph.triples if t not in folded)), lists


def unfold_lists(template: Template, outline: Outline) -> Template:
    """Each list in the place of its first value, with its noun and verb in the plural."""
    slots: list[Template] = [[token] for token in template]
    first = Clauses(outline, template).first
    copy_places = (index for index, token in enumerate(template) if token in COPIES)
    for copy, noun in zip(outline.copies, copy_places, strict=True):
        for edge in (edge for edge in copy.edges if edge.triple in outline.lists):
            value = first[edge.triple.object]
            *others, last = (Ref(triple.object) for triple in outline.lists[edge.triple])
            slots[value] = [*(token for ref in others for token in (",", ref)), "and", last][1:]
            plural = not copy.is_verb and has_plural(edge.reading.words)
            for index in (value - 1, noun - 1) if plural else (value - 1,):
                slots[index] = [] if template[index] in ("a", "an") else slots[index]
            if plural:
                slots[noun] = [NOUNS]
                for index in range(min(noun, value), max(noun, value)):
                    word = template[index]
                    slots[index] = [_PLURAL[word]] if word in _PLURAL else slots[index]
    return [token for slot in slots for token in slot]
