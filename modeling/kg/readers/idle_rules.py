"""The rules of a user's mapping that match nothing in a graph, which are usually misspelt."""

from modeling.kg.readers.facts import FactFinder
from modeling.kg.readers.mapping import Mapping, Step, first_match
from modeling.kg.readers.nodes import IRI, PREFIXES, WDT
from modeling.kg.readers.store import TripleStore

_OF_PREDICATES = (
    "include",
    "exclude",
    "rename",
    "incoming",
    "trivia",
    "labels",
    "types",
    "genders",
)


def idle_rules(store: TripleStore, finder: FactFinder) -> list[str]:
    rules = store.rules
    if rules.applies_to or rules == Mapping():
        return []
    predicates = store.predicates()
    predicates |= {
        key for stated in store.qualifiers.values() for pairs in stated for key, _ in pairs
    }
    # Wikidata's JSON has only full statements, to which the rules for `wdt:` apply.
    predicates |= {WDT + p.rpartition("/")[2] for p in predicates if store.twin(p) != p}
    idle = [
        f"{key} {_written(pattern, rules)!r}"
        for key in _OF_PREDICATES
        for pattern in getattr(rules, key)
        if all(finder.predicates.place((pattern,), p) is None for p in predicates)
        and not (key == "rename" and any(first_match((pattern,), t) == 0 for t in store.type_uses))
    ]
    for path in rules.paths:
        if not finder.nesting.is_used(path):
            idle.append(f"paths {' / '.join(_step(step, rules) for step in path)!r}")
    return idle


def _step(step: Step, rules: Mapping) -> str:
    kinds = " | ".join(_written(kind, rules) for kind in step.kinds)
    return _written(step.predicate, rules) + (f" [{kinds}]" if kinds else "")


def _written(pattern: str, rules: Mapping) -> str:
    for prefix, namespace in (PREFIXES | rules.prefixes).items():
        if pattern.startswith(IRI + namespace):
            return f"{prefix}:{pattern.removeprefix(IRI + namespace)}"
    return pattern.removeprefix(IRI)
