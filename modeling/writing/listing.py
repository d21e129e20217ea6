"""The wordings that some graphs get, as a file that the user can edit and give back."""

import json
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace

from modeling.kg import classes
from modeling.kg.graph import Entity, Graph, Statement
from modeling.kg.names import predicate_key
from modeling.kg.properties import Variant
from modeling.patterns.frames import SOURCE_NAMES, Frame
from modeling.patterns.phrasebook import Phrasebook
from modeling.writing.entities import Profiles
from modeling.writing.gathering import BEST, fact_of
from modeling.writing.writer import Writer

_HEADER = """\
# Change any wording below, and give this file to `factscribe generate --wordings`.
# {subject} and {object} stand for a triple's two ends. A wording that you delete stays as it is.
"""


@dataclass
class _Usage:
    """One frame of a predicate, and the conditions under which it was chosen."""

    frame: Frame
    sample: Graph
    conditions: Counter[tuple[str, ...]] = field(default_factory=Counter)


def wordings_file(graphs: Iterable[Graph], phrasebook: Phrasebook) -> str:
    spellings: dict[str, str] = {}
    usages: dict[str, dict[str, _Usage]] = defaultdict(dict)
    for graph in graphs:
        profiles = Profiles(replace(graph, topic=None), phrasebook, verbatim=False)
        profiles.retold.clear()  # The file has each predicate's own wordings.
        for statement in graph.statements:
            subject, predicate, _ = statement.triple
            fact = fact_of(statement, 0, profiles, BEST)
            frame, value = fact.frames[0], fact.items[0].value
            key = predicate_key(spellings.setdefault(predicate_key(predicate), predicate))
            if frame.wording not in usages[key]:
                usages[key][frame.wording] = _Usage(frame, _alone(statement, graph))
            kind = "number" if value.kind == "year" else value.kind
            narrowest = max(
                map(classes.lineage, sorted(profiles[subject].classes)), key=len, default=()
            )
            is_valueless = frame.object_style is None and kind not in ("true", "false")
            usages[key][frame.wording].conditions[
                (f"= {value.text}",) if is_valueless else (kind, *narrowest[:1])
            ] += 1
    entries = (
        line
        for key, own in usages.items()
        for line in _entry(spellings[key], [*own.values()], phrasebook)
    )
    return "\n".join([_HEADER.rstrip(), *entries, ""])


def _alone(statement: Statement, graph: Graph) -> Graph:
    names = {term: Entity(graph.entity(term).name) for term in statement.triple[::2]}
    return Graph.of_statements([statement], details=names)


def _entry(predicate: str, usages: list[_Usage], phrasebook: Phrasebook) -> Iterator[str]:
    """The commonest wording is the plain one, and the others say when they apply."""
    usages.sort(key=lambda usage: (usage.frame.object_style is None, -usage.conditions.total()))
    taken: set[tuple[str, ...]] = set()
    yield ""
    for number, usage in enumerate(usages):
        wording, name = usage.frame.wording, _toml(predicate)
        if number == 0 and usage.frame.object_style is not None:
            keys = [f"{name}.say" if usages[1:] else name]
        else:
            own = dict.fromkeys(c[:1] if c[0] in ("true", "false") else c for c in usage.conditions)
            keys = [f"{name}.when.{_toml('+'.join(c))}" for c in own if c not in taken]
        taken.update(usage.conditions)
        forced = Phrasebook({predicate_key(predicate): (Variant((), (wording,)),)}, written=False)
        sample = " ".join(Writer(forced).write(usage.sample).text.split())
        source = phrasebook.source_of(predicate, usage.frame)
        if keys:
            yield f"# {SOURCE_NAMES[source]}: {''.join(filter(str.isprintable, sample))}"
            yield from (f"{key} = {_toml(wording)}" for key in keys)


def _toml(text: str) -> str:
    return json.dumps(text, ensure_ascii=False)
