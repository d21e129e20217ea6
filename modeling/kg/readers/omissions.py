"""The account of what reading a knowledge graph left unsaid."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field

from modeling.kg.readers.nodes import WD, local_name
from modeling.kg.readers.records import log

_EXAMPLES = 10


@dataclass
class Omissions:
    counts: Counter[str] = field(default_factory=Counter)
    unlabelled: dict[str, None] = field(default_factory=dict)
    idle_rules: list[str] | None = None
    """The rules of the user's mapping that have matched nothing so far."""

    def count(self, left_out: Mapping[str, int]) -> None:
        for reason, count in left_out.items():
            self.counts[reason] += count

    def note_unlabelled(self, iri: str) -> None:
        if len(self.unlabelled) < _EXAMPLES:
            self.unlabelled[iri] = None

    def note_idle(self, rules: list[str]) -> None:
        self.idle_rules = [r for r in rules if self.idle_rules is None or r in self.idle_rules]

    def report(self, name: str) -> None:
        if self.counts:
            log.warning("%s: left out facts%s", name, listed(self.counts))
        if self.unlabelled:
            examples = ", ".join(map(_short, self.unlabelled))
            hint = "see --labels"
            if any(iri.startswith(WD) for iri in self.unlabelled):
                hint += ". Wikidata's Turtle of an entity has the labels that its JSON lacks"
            log.warning("%s: no label for %.200s; %s", name, examples, hint)
        for rule in self.idle_rules or ():
            log.warning("%s: the mapping's rule %s matches nothing", name, rule)


def _short(iri: str) -> str:
    """`Q42`, or `artist/17`."""
    return (
        local_name(iri) if iri.startswith(WD) else "/".join(iri[1:].rsplit("/", 2)[1:]) or iri[1:]
    )


def listed(left_out: Mapping[str, int]) -> str:
    counts = ", ".join(f"{reason}: {count:,}" for reason, count in Counter(left_out).most_common())
    return f" ({counts})" if counts else ""
