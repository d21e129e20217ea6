"""Aliases that no spelling rule finds, such as `American`, learned from training texts."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable

from modeling.english.words import FUNCTION_WORDS
from modeling.kg.graph import Graph, Pair
from modeling.kg.names import fold, predicate_phrase
from modeling.masking.entity_types import kind_of
from modeling.masking.matching import Match, find_mentions

_CAPITALISED_RUN = re.compile(r"(?<=[a-z,] )[A-Z][\w.]*\w(?: [A-Z]\w+)*")
_LEAST_COUNT = 3
_LEAST_SHARE = 0.4


def learn_aliases(pairs: Iterable[Pair]) -> dict[str, list[str]]:
    """A spare name that keeps turning up when one entity is missing is an alias of it."""
    spare_counts: Counter[str] = Counter()
    together: Counter[tuple[str, str]] = Counter()
    graphs: dict[tuple[str, str], set[object]] = defaultdict(set)
    for pair in pairs:
        graph, text = pair.graph, pair.text
        matches = find_mentions(graph, text)
        found = {match.term for match in matches}
        missing = [graph.entity(term).name for term in graph.terms if term not in found]
        for spare in _spare_names(graph, text, matches):
            spare_counts[spare] += 1
            for name in missing:
                if kind_of(name) == "name":
                    together[name, spare] += 1
                    graphs[name, spare].add(graph.triples)
    aliases = defaultdict(list)
    for (name, spare), count in sorted(together.items()):
        recurs = count >= _LEAST_COUNT and len(graphs[name, spare]) > 1
        if recurs and count >= _LEAST_SHARE * spare_counts[spare]:
            aliases[name].append(spare)
    return dict(aliases)


def _spare_names(graph: Graph, text: str, matches: list[Match]) -> set[str]:
    for start, end, _, _ in matches:
        text = text[:start] + "~" * (end - start) + text[end:]
    ordinary = FUNCTION_WORDS.union(
        *(fold(predicate_phrase(p)).split() for _, p, _ in graph.triples)
    )
    return {run for run in _CAPITALISED_RUN.findall(text) if ordinary.isdisjoint(fold(run).split())}
