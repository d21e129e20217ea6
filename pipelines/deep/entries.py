"""A graph as a file gives it, and the compaction of each name into one node."""

import random
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from modeling.errors import FactscribeError
from modeling.kg.deep import DeepGraph, Dependency, Lemma
from modeling.kg.readers.options import ReadOptions
from modeling.kg.readers.source import open_source

MAX_NODES = 400
ROOT = 0
COMPACTED = "name=compacted"
"""The feature of a node that several words were merged into."""


class Arc(NamedTuple):
    head: int
    child: int
    label: str
    offset: int | None = None
    """For a part of its head's name: where it stands, the head being at 0."""


@dataclass
class ParsedSentence:
    where: str
    words: dict[int, Lemma] = field(default_factory=dict)
    arcs: list[Arc] = field(default_factory=list)
    text: str = ""

    def add(self, where: str, head: str, child: str, label: str, word: Lemma | None) -> None:
        """Without a word, the arc gives a node another parent."""
        if not (head.isdecimal() and child.isdecimal() and int(child) != ROOT):
            raise FactscribeError(f"{where}: {child!r:.40} and {head!r:.40} are not node numbers")
        if word and int(child) in self.words:
            raise FactscribeError(f"{where}: node {child} is given twice")
        if len(self.words) >= MAX_NODES or len(self.arcs) >= 2 * MAX_NODES:
            raise FactscribeError(f"{self.where}: a graph may have at most {MAX_NODES} nodes")
        self.arcs.append(Arc(int(head), int(child), label))
        if word:
            self.words[int(child)] = word

    def check(self) -> None:
        if not self.words:
            raise FactscribeError(f"{self.where}: the graph has no nodes")
        if absent := {end for arc in self.arcs for end in arc[:2]} - {ROOT, *self.words}:
            raise FactscribeError(f"{self.where}: the graph has no node {min(absent)}")


def numbered_lines(location: str) -> Iterator[tuple[str, str]]:
    """Each line's place, for messages, and its text without the blanks around it."""
    with open_source(location, ReadOptions()) as source:
        for number, line in enumerate(source.lines(), 1):
            try:
                line.encode()
            except UnicodeError as error:
                raise FactscribeError(f"{source.at(number)} is not UTF-8") from error
            yield source.at(number), line.strip()


def compacted(entry: ParsedSentence) -> DeepGraph:
    """A name's parts merge into their head, which takes over their other edges."""
    parts = defaultdict(list)
    owner = {number: number for number in entry.words}
    for arc in entry.arcs:
        is_part = arc.offset is not None and arc.head != ROOT
        if is_part and owner[arc.child] == arc.child != owner[arc.head]:
            parts[arc.head].append((arc.offset, arc.child))
            owner = {n: owner[arc.head] if own == arc.child else own for n, own in owner.items()}

    def name(number: int) -> str:
        words = [(offset, name(part)) for offset, part in parts[number]]
        return " ".join(text for _, text in sorted([*words, (0, entry.words[number].text)]))

    kept = [number for number in entry.words if owner[number] == number]
    # Nothing may be learned from the order of a file's lines, which can be the sentence's.
    random.Random(str(entry.words)).shuffle(kept)
    roots = {owner[arc.child] for arc in entry.arcs if arc.head == ROOT}
    kept.sort(key=lambda number: number not in roots)
    place = {number: kept.index(own) for number, own in owner.items()}
    edges = {
        Dependency(place[arc.head], place[arc.child], arc.label)
        for arc in entry.arcs
        if arc.head != ROOT and place[arc.head] != place[arc.child]
    }
    nodes = (
        Lemma(name(n), (*entry.words[n].features, COMPACTED)) if parts[n] else entry.words[n]
        for n in kept
    )
    return DeepGraph(tuple(nodes), tuple(sorted(edges)))
