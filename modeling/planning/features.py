"""What the learned planner sees when it picks the next entity, or ends a sentence.

A feature is a string, `kind|value|...`. The kind says how strongly its weight is held to zero:
`shape` features carry over to any domain, and the others refine them where training has evidence.
"""

import re
from bisect import bisect_left
from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache

from modeling.masking.entity_types import kind_of
from modeling.planning.layout import Layout
from modeling.planning.structural import topic

PENALTIES = {
    "shape": 15.0,
    "phrase": 10.0,
    "context": 20.0,
    "entity": 15.0,
    "word": 30.0,
    "type": 30.0,
}
_ORDER_GAPS = (-1.0, -0.3, 0.0, 0.3, 1.0)
MAX_TERMS = 16
"""The search takes cubic time, and no training text is this long: larger graphs go by structure."""
# Looking a word up is several times as fast as formatting it.
_TRUTH = ("False", "True")
_UP_TO_THREE = [str(min(count, 3)) for count in range(MAX_TERMS + 1)]


def penalty(feature: str) -> float:
    return PENALTIES[feature.partition("|")[0]]


class Features:
    def __init__(self, layout: Layout, scores: Mapping[str, float]) -> None:
        """`scores` are TransR's scalars by global id, in standard deviations."""
        self.layout = layout
        vertices = layout.vertices
        self.parents = [{edge.subject for edge in edges} for edges in layout.incoming]
        self.children = [{edge.object for edge in layout.outgoing[v]} - {v} for v in vertices]
        self.below = [self._descendants(v) for v in vertices]
        self.relation = [[self._relation(a, b) for b in vertices] for a in vertices]
        self.shapes = [
            f"{min(len(self.parents[v]), 2)}{min(len(self.below[v]), 3)}" for v in vertices
        ]
        self.names = layout.names
        self.kinds = [_kind(name) for name in self.names]
        self.types = [layout.graph.entity(term).type for term in layout.terms]
        self.scores = [scores.get(layout.gid(v)) for v in vertices]
        self.phrases = [min((e.phrase for e in edges), default="") for edges in layout.incoming]
        """The predicate that leads to each vertex; nothing for a root."""
        self.words = [_words(phrase) for phrase in self.phrases]
        self.topics = [topic(phrase) for phrase in self.phrases]

    def _descendants(self, vertex: int) -> set[int]:
        found, waiting = {vertex}, [vertex]
        while waiting:
            new = self.children[waiting.pop()] - found
            found |= new
            waiting += new
        return found - {vertex}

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
        size, is_object, phrase = min(len(self.names), 5), bool(self.parents[v]), self.phrases[v]
        others = [u for u in self.layout.vertices if u != v]
        found = [
            f"shape|open|{self.shapes[v]}|{size}",
            f"shape|open|{self.kinds[v]}|{is_object}",
            f"shape|open children|{min(len(self.children[v]), 4)}|{is_object}",
            f"phrase|open|{phrase}",
            f"phrase|open|{phrase}|{size == 2}",
            f"entity|open|{self.names[v]}",
            f"entity|open|{self.names[v]}|{phrase}",
            *[f"word|open|{word}" for word in self.words[v]],
            *[f"phrase|open subject|{edge.phrase}" for edge in self.layout.outgoing[v]],
            *[f"shape|open before|{self.relation[v][u]}|{self.shapes[v]}" for u in others],
            *[f"context|open before|{phrase}|{self.phrases[u]}" for u in others],
        ]
        return found + ([f"type|open|{self.types[v]}"] if self.types[v] else [])

    def precedence(self, a: int, b: int) -> list[str]:
        """`a` comes somewhere before `b`."""
        relation = self.relation[a][b]
        found = [
            f"shape|before|{relation}|{self.shapes[a]}|{self.shapes[b]}",
            f"shape|before|{relation}|{self.kinds[a]}|{self.kinds[b]}",
            f"phrase|before|{self.phrases[a]}|{self.phrases[b]}",
            f"phrase|early|{relation}|{self.phrases[a]}",
            f"phrase|late|{relation}|{self.phrases[b]}",
            f"entity|before|{self.names[a]}|{self.names[b]}",
        ]
        if relation == "sibling":
            found.append(f"shape|topics|{self.topics[a]}|{self.topics[b]}")
            found += [f"word|early|{word}" for word in self.words[a]]
            found += [f"word|late|{word}" for word in self.words[b]]
            if self.phrases[a] == self.phrases[b]:
                found.append(f"phrase|listed|{self.names[a]}|{self.names[b]}")
        if self.names[a] in self.names[b]:
            found.append(f"shape|inside later name|{relation}")
        if self.names[b] in self.names[a]:
            found.append(f"shape|holds later name|{relation}")
        if self.types[a] and self.types[b]:
            found.append(f"type|before|{self.types[a]}|{self.types[b]}")
        first, second = self.scores[a], self.scores[b]
        if first is not None and second is not None:
            found.append(f"shape|transr|{bisect_left(_ORDER_GAPS, second - first)}")
        return found

    def succession(self, a: int, b: int) -> list[str]:
        """`b` comes right after `a`."""
        relation = self.relation[a][b]
        is_same = self.phrases[a] == self.phrases[b]
        shared = not set(self.words[a]).isdisjoint(self.words[b])
        return [
            f"shape|next|{relation}|{self.shapes[a]}|{self.shapes[b]}",
            f"shape|next|{relation}|{_TRUTH[is_same]}|{_TRUTH[shared]}",
            f"shape|next|{relation}|{self.kinds[a]}|{self.kinds[b]}",
            f"shape|next topic|{relation}|{self.topics[a]}|{self.topics[b]}",
            f"phrase|next|{self.phrases[a]}|{self.phrases[b]}",
            f"phrase|after|{relation}|{self.phrases[a]}",
            f"phrase|reached|{relation}|{self.phrases[b]}",
            f"entity|next|{self.names[a]}|{self.names[b]}",
            f"entity|reached|{relation}|{self.names[b]}",
        ]

    def progress(self, said: Sequence[int], left: Sequence[int]) -> Iterator[list[str]]:
        """For each vertex `left`: how it is tied to what is said, and what it leaves to be said."""
        done, last, phrases = set(said), said[-1], self.phrases
        unfinished = next((u for u in reversed(said) if not self.children[u] <= done), None)
        step, remaining, from_last = str(min(len(said), 3)), min(len(left), 4), self.relation[last]
        earlier = [f"context|said|{phrases[u]}|" for u in said[:-1]]
        if earlier:
            from_before = self.relation[said[-2]]
            moves, goes_on = f"shape|moves|{from_before[last]}", str(unfinished == last)
            earlier.append(f"context|run|{phrases[said[-2]]}|{phrases[last]}|")
        for v in left:
            parents, phrase, under = self.parents[v], phrases[v], len(self.below[v] - done)
            tie = "parent" if parents & done else "child" if self.children[v] & done else "none"
            found = [
                f"shape|tie|{tie}|{_TRUTH[unfinished in parents]}|{from_last[v]}|{step}",
                f"shape|left|{tie}|{remaining}|{_UP_TO_THREE[under]}",
                f"shape|parents|{_TRUTH[not parents <= done]}|{tie}|{step}",
                f"phrase|step|{step}|{phrase}",
                f"context|closing|{phrase}|{_UP_TO_THREE[len(left) - under]}",
            ]
            if earlier:
                found += [context + phrase for context in earlier]
                found.append(f"{moves}|{from_last[v]}|{from_before[v]}|{goes_on}")
            yield found

    def sentence_break(self, order: Sequence[int], start: int, place: int) -> list[str]:
        """A sentence that began at `start` ends before `order[place]`."""
        last, v = order[place - 1], order[place]
        length, left = min(place - max(start, 1), 4), min(len(order) - place, 4)
        nearby = not (self.parents[v] | self.children[v]).isdisjoint(order[start:place])
        return [
            f"shape|length|{length}|{left}|{start == 0}",
            f"shape|relation|{self.relation[last][v]}|{nearby}|{length}",
        ]

    def boundary(self, last: int, v: int) -> list[str]:
        """A sentence ends between these two, wherever it began."""
        return [
            f"shape|shapes|{self.relation[last][v]}|{self.shapes[last]}|{self.shapes[v]}",
            f"shape|same|{self.phrases[last] == self.phrases[v]}",
            f"shape|topics|{self.topics[last]}|{self.topics[v]}",
            f"phrase|starts|{self.phrases[v]}",
            f"phrase|ends|{self.phrases[last]}",
            f"phrase|between|{self.phrases[last]}|{self.phrases[v]}",
            *[f"word|starts|{word}" for word in self.words[v]],
        ]


@lru_cache(maxsize=16_384)
def _kind(name: str) -> str:
    if (kind := kind_of(name)) != "name":
        return kind
    if re.search(r"\d", name):
        return "code"
    return "place" if ", " in name else "name"


@lru_cache(maxsize=4096)
def _words(phrase: str) -> tuple[str, ...]:
    return tuple(dict.fromkeys(re.findall(r"\w+", phrase.lower())))
