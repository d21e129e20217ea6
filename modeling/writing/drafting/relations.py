"""What training texts taught about predicates: their wordings, and the words that suit each."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, fields
from typing import Any

from modeling.english.words import FUNCTION_WORDS, stem
from modeling.kg.names import global_id, predicate_key
from modeling.writing.drafting.evidence import (
    Evidence,
    Sample,
    evidence_from_links,
    learn_evidence,
    merged,
)
from modeling.writing.drafting.outline import Outline, PlannedEdge

_ALIGNMENT_ROUNDS = 5
_LICENCE_SHARE = 0.02
_TOPIC_SHARE = 0.005
_BORROWED_SHARE = 0.15
_LEAST_TEXTS = 3


@dataclass(frozen=True)
class Relations:
    texts: dict[str, int] = field(default_factory=dict)
    """How many training texts said each predicate."""
    words: dict[str, dict[str, float]] = field(default_factory=dict)
    """For a predicate, the words aligned to it, with the share of its texts that used each."""
    topic_words: dict[str, list[str]] = field(default_factory=dict)
    """Words such as `dish` that belong to a category and to none of its predicates."""
    topics: dict[str, str] = field(default_factory=dict)
    """The category of each subject in training."""
    wordings: Evidence = field(default_factory=dict)
    types: dict[str, list[str]] = field(default_factory=dict)
    """For a predicate, the types that the pairs gave its subjects."""

    @classmethod
    def from_json(cls, record: dict[str, Any]) -> "Relations":
        if "links" not in record:
            return cls(**record)
        kept = {name: record[name] for name in ("texts", "words", "topic_words", "topics")}
        domains = list(record["topic_words"])
        return cls(
            **kept, wordings=evidence_from_links(record["links"], domains[:1] * (not domains[1:]))
        )

    def covers(self, relation: str) -> bool:
        return self.texts.get(relation, 0) >= _LEAST_TEXTS

    def licensed_words(self, outline: Outline) -> set[str]:
        """All that a text may use beside function words. This keeps other relations out of it."""
        words: set[str] = set()
        for edge in outline.edges:
            words.update(self.words.get(edge.relation, ()), edge.relation.split())
            words.update(self.words_about(outline.graph.entity(edge.triple.subject).name))
        return words

    def words_about(self, name: str) -> list[str]:
        """Those of its category, for an entity that was a subject in training."""
        topic = self.topics.get(global_id(name))
        return [] if topic is None else self.topic_words.get(topic, [])

    def extended(self, newer: "Relations") -> "Relations":
        both = {f.name: getattr(self, f.name) | getattr(newer, f.name) for f in fields(self)}
        for relation in self.texts.keys() & newer.texts.keys():
            both["texts"][relation] += self.texts[relation]
            both["words"][relation] = self.words[relation] | newer.words[relation]
        for relation in self.types.keys() & newer.types.keys():
            both["types"][relation] = sorted({*self.types[relation], *newer.types[relation]})
        both["wordings"] = merged(self.wordings, newer.wordings)
        return Relations(**both)


def learn_relations(samples: Sequence[Sample]) -> Relations:
    texts: Counter[str] = Counter()
    types: dict[str, set[str]] = defaultdict(set)
    topics = {}
    bags = []
    for outline, template, category in samples:
        relations = sorted({edge.relation for edge in outline.edges})
        texts.update(relations)
        for edge in outline.edges:
            topics[_subject_id(outline, edge)] = category
            if kind := outline.graph.entity(edge.triple.subject).type:
                types[edge.relation].add(predicate_key(kind))
        content = {token for token in template if isinstance(token, str)} - FUNCTION_WORDS
        bags.append(([*relations, _topic_key(category)], sorted(content)))
    aligned = _align(bags)
    sizes = Counter(sample.category for sample in samples)
    topic_words = {
        category: list(_frequent(aligned[_topic_key(category)], size, _TOPIC_SHARE))
        for category, size in sizes.items()
    }
    words = {name: _frequent(aligned[name], size, _LICENCE_SHARE) for name, size in texts.items()}
    return Relations(
        texts=dict(texts),
        words=_without_borrowed(words, set().union(*topic_words.values())),
        topic_words=topic_words,
        topics=topics,
        wordings=learn_evidence(samples),
        types={relation: sorted(kinds) for relation, kinds in types.items()},
    )


def _without_borrowed(
    words: dict[str, dict[str, float]], topic_words: set[str]
) -> dict[str, dict[str, float]]:
    """Drop words that stand near a predicate now and then, but belong to something else.

    `carbohydrates` near `protein` is another predicate's own word. `dish` near `language` is a
    category's, and would make a dish of a film.
    """
    owned: dict[str, float] = defaultdict(float, dict.fromkeys(topic_words, 1.0))
    for relation, shares in words.items():
        for word, share in shares.items():
            if [stem(word)] == list(_stems(relation.split())):
                owned[word] = max(owned[word], share)
    return {
        relation: {w: share for w, share in shares.items() if share >= _BORROWED_SHARE * owned[w]}
        for relation, shares in words.items()
    }


def _stems(words: Iterable[str]) -> set[str]:
    return {stem(word) for word in words if word.isalnum() and word not in FUNCTION_WORDS}


def _align(bags: list[tuple[list[str], list[str]]]) -> dict[str, dict[str, float]]:
    """IBM Model 1: how many uses of each word each cause accounts for."""
    counts: dict[str, dict[str, float]] = defaultdict(lambda: defaultdict(lambda: 1.0))
    uses = Counter(cause for causes, _ in bags for cause in causes)
    for _ in range(_ALIGNMENT_ROUNDS):
        previous, counts = counts, defaultdict(lambda: defaultdict(float))
        for causes, words in bags:
            for word in words:
                weights = [previous[cause][word] / uses[cause] for cause in causes]
                total = sum(weights)
                for cause, weight in zip(causes, weights, strict=True):
                    counts[cause][word] += weight / total
    return counts


def _frequent(counts: dict[str, float], texts: int, least_share: float) -> dict[str, float]:
    least = max(least_share * texts, min(1.2, texts / 4))
    return {word: round(n / texts, 3) for word, n in sorted(counts.items()) if n >= least}


def _topic_key(category: str) -> str:
    return f"Category {category}"  # Relation keys are in lower case.


def _subject_id(outline: Outline, edge: PlannedEdge) -> str:
    return global_id(outline.graph.entity(edge.triple.subject).name)
