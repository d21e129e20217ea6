"""What the learned planner sees when it picks the next entity, or ends a sentence.

A feature is a string, `kind|value|...`. The kind says how strongly its weight is held to zero.
"""

import re
from collections.abc import Mapping, Sequence
from functools import lru_cache

from modeling.masking.entity_types import kind_of
from modeling.planning.layout import Layout
from modeling.planning.structural import topic

PENALTIES = {"shape": 1.0, "word": 6.0, "type": 10.0, "phrase": 3.0, "entity": 6.0}
_ORDER_GAPS = (0.0, 0.5, 1.5)


def penalty(feature: str) -> float:
    return PENALTIES[feature.partition("|")[0]]


class Features:
    def __init__(self, layout: Layout, scores: Mapping[str, float]) -> None:
        """`scores` are TransR's scalars by global id, in standard deviations."""
        self.layout = layout
        vertices = layout.vertices
        self.parents = [{edge.subject for edge in edges} for edges in layout.incoming]
        self.children = [{e.object for e in layout.outgoing[v]} - {v} for v in vertices]
        self.below = [self._descendants(vertex) for vertex in vertices]
        self.gids = [layout.gid(vertex) for vertex in vertices]
        self.scores = [scores.get(gid) for gid in self.gids]
        self.kinds = [_kind(name) for name in layout.names]
        self.types = [layout.graph.entity(term).type for term in layout.terms]
        self.phrases = [self._phrase(vertex) for vertex in vertices]
        self.words = [_words(phrase) for phrase in self.phrases]
        self.shapes = [
            f"{min(len(self.parents[v]), 2)}{min(len(self.below[v]), 3)}" for v in vertices
        ]

    def _descendants(self, vertex: int) -> set[int]:
        found, waiting = {vertex}, [vertex]
        while waiting:
            new = self.children[waiting.pop()] - found
            found |= new
            waiting += new
        return found - {vertex}

    def _phrase(self, vertex: int) -> str:
        """The predicate that leads to the vertex; nothing for a root."""
        return min((edge.phrase for edge in self.layout.incoming[vertex]), default="")

    def _relation(self, a: int, b: int) -> str:
        if b in self.children[a]:
            return "parent"
        if a in self.children[b]:
            return "child"
        if self.parents[a] & self.parents[b]:
            return "sibling"
        if self.children[a] & self.children[b]:
            return "partner"
        if b in self.below[a]:
            return "above"
        return "below" if a in self.below[b] else "apart"

    def opening(self, v: int) -> list[str]:
        """`v` is the first entity of the text."""
        size = min(len(self.gids), 5)
        found = [
            f"shape|open|{self.shapes[v]}|{size}",
            f"shape|open|{self.kinds[v]}|{bool(self.parents[v])}",
            f"shape|open children|{min(len(self.children[v]), 4)}|{bool(self.parents[v])}",
            f"phrase|open|{self.phrases[v]}",
            f"phrase|open|{self.phrases[v]}|{size == 2}",
            f"entity|open|{self.gids[v]}",
            *(f"word|open|{word}" for word in self.words[v]),
            *(f"phrase|open subject|{edge.phrase}" for edge in self.layout.outgoing[v]),
        ]
        return found + ([f"type|open|{self.types[v]}"] if self.types[v] else [])

    def precedence(self, a: int, b: int) -> list[str]:
        """`a` comes somewhere before `b`."""
        relation = self._relation(a, b)
        found = [
            f"shape|before|{relation}|{self.shapes[a]}|{self.shapes[b]}",
            f"shape|before|{relation}|{self.kinds[a]}|{self.kinds[b]}",
            f"phrase|before|{self.phrases[a]}|{self.phrases[b]}",
            f"phrase|early|{relation}|{self.phrases[a]}",
            f"phrase|late|{relation}|{self.phrases[b]}",
        ]
        if relation == "sibling":
            found.append(f"shape|topics|{topic(self.phrases[a])}|{topic(self.phrases[b])}")
            found += [f"word|early|{word}" for word in self.words[a]]
            found += [f"word|late|{word}" for word in self.words[b]]
            if self.phrases[a] == self.phrases[b]:
                found.append(f"entity|before|{self.gids[a]}|{self.gids[b]}")
        if self.layout.names[a] in self.layout.names[b]:
            found.append(f"shape|inside later name|{relation}")
        if self.layout.names[b] in self.layout.names[a]:
            found.append(f"shape|holds later name|{relation}")
        if self.types[a] and self.types[b]:
            found.append(f"type|before|{self.types[a]}|{self.types[b]}")
        first, second = self.scores[a], self.scores[b]
        if first is not None and second is not None:
            found.append(f"shape|transr|{sum(second - first > gap for gap in _ORDER_GAPS)}")
        return found

    def succession(self, a: int, b: int) -> list[str]:
        """`b` comes right after `a`."""
        relation = self._relation(a, b)
        shared = bool(set(self.words[a]) & set(self.words[b]))
        same = self.phrases[a] == self.phrases[b]
        return [
            f"shape|next|{relation}|{self.shapes[a]}|{self.shapes[b]}",
            f"shape|next|{relation}|{same}|{shared}",
            f"shape|next|{relation}|{self.kinds[a]}|{self.kinds[b]}",
            f"shape|next topic|{relation}|{topic(self.phrases[a])}|{topic(self.phrases[b])}",
            f"phrase|next|{self.phrases[a]}|{self.phrases[b]}",
            f"phrase|after|{relation}|{self.phrases[a]}",
            f"phrase|reached|{relation}|{self.phrases[b]}",
        ]

    def progress(self, said: Sequence[int], v: int) -> list[str]:
        """How `v` is tied to what is said so far, and what it would leave unfinished."""
        done, last = set(said), said[-1]
        tie = "parent" if self.parents[v] & done else "child" if self.children[v] & done else "none"
        unfinished = next((u for u in reversed(said) if self.children[u] - done), None)
        depth_first = unfinished in self.parents[v]
        step, left = min(len(said), 3), min(len(self.gids) - len(said), 4)
        return [
            f"shape|tie|{tie}|{depth_first}|{self._relation(last, v)}|{step}",
            f"shape|left|{tie}|{left}|{min(len(self.below[v] - done), 3)}",
            f"shape|parents|{bool(self.parents[v] - done)}|{tie}|{step}",
            f"phrase|step|{step}|{self.phrases[v]}",
        ]

    def sentence_break(self, order: Sequence[int], start: int, place: int) -> list[str]:
        """A sentence that began at `start` ends before `order[place]`."""
        last, v = order[place - 1], order[place]
        relation = self._relation(last, v)
        length, left = min(place - max(start, 1), 4), min(len(order) - place, 4)
        nearby = bool((self.parents[v] | self.children[v]) & set(order[start:place]))
        return [
            f"shape|length|{length}|{left}|{start == 0}",
            f"shape|relation|{relation}|{nearby}|{length}",
            f"shape|shapes|{relation}|{self.shapes[last]}|{self.shapes[v]}",
            f"shape|same|{self.phrases[last] == self.phrases[v]}",
            f"shape|topics|{topic(self.phrases[last])}|{topic(self.phrases[v])}",
            f"phrase|starts|{self.phrases[v]}",
            f"phrase|ends|{self.phrases[last]}",
            f"phrase|between|{self.phrases[last]}|{self.phrases[v]}",
            *(f"word|starts|{word}" for word in self.words[v]),
        ]


def _kind(name: str) -> str:
    if (kind := kind_of(name)) != "name":
        return kind
    if re.search(r"\d", name):
        return "code"
    return "place" if ", " in name else "name"


@lru_cache(maxsize=4096)
def _words(phrase: str) -> tuple[str, ...]:
    return tuple(dict.fromkeys(re.findall(r"\w+", phrase.lower())))
