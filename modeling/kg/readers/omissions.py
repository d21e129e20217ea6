"""The account of what reading a knowledge graph left unsaid."""

from collections import Counter
from dataclasses import dataclass, field

from modeling.kg.readers.nodes import local_name
from modeling.kg.readers.records import log

_EXAMPLES = 10


@dataclass
class Omissions:
    counts: Counter[str] = field(default_factory=Counter)
    unlabelled: list[str] = field(default_factory=list)

    def note_unlabelled(self, iri: str) -> None:
        if len(self.unlabelled) < _EXAMPLES and local_name(iri) not in self.unlabelled:
            self.unlabelled.append(local_name(iri))

    def report(self, name: str) -> None:
        if self.counts:
            log.warning("%s: left out facts%s", name, listed(self.counts))
        if self.unlabelled:
            log.warning("%s: no label for %.200s; see --labels", name, ", ".join(self.unlabelled))


def listed(left_out: Counter[str]) -> str:
    counts = ", ".join(f"{reason}: {count:,}" for reason, count in left_out.most_common())
    return f" ({counts})" if counts else ""
