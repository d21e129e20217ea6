"""What training texts taught about predicates: the words that each one licenses."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field, fields, replace
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from modeling.english.words import ARTICLES, FUNCTION_WORDS, stem
from modeling.kg.names import global_id
from modeling.masking.template import WORD, Template
from modeling.writing.clauses import Clauses
from modeling.writing.outline import Edge, Outline

_ALIGNMENT_ROUNDS = 5
_LICENCE_SHARE = 0.02
_TOPIC_SHARE = 0.005
_CUE_SHARE = 0.05
_TACIT_SHARE = 0.15
_BORROWED_SHARE = 0.15
_LEAST_TEXTS = 3
_FEW_TEXTS = 20
_MODIFIERS = frozenset(map(stem, ["former", "previous", "not", "non", "no", "never"]))


class Sample(NamedTuple):
    outline: Outline
    template: Template
    category: str


@dataclass(frozen=True)
class Relations:
    texts: dict[str, int] = field(default_factory=dict)
    """How many training texts said each predicate."""
    words: dict[str, dict[str, float]] = field(default_factory=dict)
    """For a predicate, the words aligned to it, with the share of its texts that used each."""
    links: dict[str, dict[str, int]] = field(default_factory=dict)
    """For a predicate, how often each run of words stood between its ends, with its direction."""
    tacit_links: dict[str, list[str]] = field(default_factory=dict)
    """The links that often say a predicate without a word for it, as in `Paris, France`."""
    topic_words: dict[str, list[str]] = field(default_factory=dict)
    """Words such as `dish` that belong to a category and to none of its predicates."""
    topics: dict[str, str] = field(default_factory=dict)
    """The category of each subject in training."""

    def covers(self, relation: str) -> bool:
        return self.texts.get(relation, 0) >= _LEAST_TEXTS

    def licensed_words(self, outline: Outline) -> set[str]:
        """All that a text may use beside function words. This keeps other relations out of it."""
        words: set[str] = set()
        copied = {edge for copy in outline.copies for edge in copy.edges}
        for edge in outline.edges:
            if edge not in copied:
                words.update(self.words.get(edge.relation, ()), edge.relation.split())
                topic = self.topics.get(_subject_id(outline, edge))
                words.update(self.topic_words.get(topic, ()) if topic is not None else ())
        return words

    def miscasts(self, outline: Outline, template: Template) -> bool:
        """Whether a text calls something "a dish" with no subject that is known to be of that kind.

        A predicate that only one category used licenses that category's nouns along with its own.
        """
        stated = {word for edge in outline.edges for word in _own_stems(edge.relation)}
        own = {self.topics.get(_subject_id(outline, edge)) for edge in outline.edges}
        nouns = {word for before, word in pairwise(template) if before in ARTICLES}
        for topic, words in self.topic_words.items():
            nouns.difference_update(words if topic in own else ())
        foreign = (
            word for words in self.topic_words.values() for word in nouns.intersection(words)
        )
        return any(stem(str(word)) not in stated for word in foreign)

    def is_cued(self, edge: Edge, words: list[str]) -> bool:
        """Whether some of these words show that the edge's predicate was said."""
        if not self.covers(edge.relation):
            return has_own_words(edge, words)
        own, said = _own_stems(edge.relation), _stems(words)
        if not own & _MODIFIERS <= said:
            return False
        aligned = self.words[edge.relation]
        least = max(_CUE_SHARE, min(0.5, _LEAST_TEXTS / self.texts[edge.relation]))
        return bool(own & said) or any(aligned.get(word, 0) >= least for word in words)

    def is_thin(self, edge: Edge) -> bool:
        return self.texts[edge.relation] <= _FEW_TEXTS

    def attests(self, edge: Edge, link: str) -> bool:
        """Whether training joined this predicate's ends by this link, and mostly this way round."""
        uses = self.links[edge.relation].get(link, 0)
        enough = 1 if self.is_thin(edge) else 2
        return uses >= enough and not self.reverses(edge, link)

    def reverses(self, edge: Edge, link: str) -> bool:
        uses = self.links[edge.relation]
        mirrored = ("<" if link[0] == ">" else ">") + link[1:]
        return uses.get(mirrored, 0) > 2 * uses.get(link, 0)

    def extended(self, newer: "Relations") -> "Relations":
        merged = {f.name: getattr(self, f.name) | getattr(newer, f.name) for f in fields(self)}
        for relation in self.texts.keys() & newer.texts.keys():
            merged["texts"][relation] += self.texts[relation]
            merged["words"][relation] = self.words[relation] | newer.words[relation]
            tacit = (each.tacit_links.get(relation, ()) for each in (self, newer))
            merged["tacit_links"][relation] = sorted(set().union(*tacit))
            merged["links"][relation] = dict(
                Counter(self.links[relation]) + Counter(newer.links[relation])
            )
        return Relations(**merged)


def has_own_words(edge: Edge, words: list[str]) -> bool:
    """Whether these words hold at least half of the predicate's own."""
    own = _own_stems(edge.relation)
    return 2 * len(own & _stems(words)) >= max(len(own), 1)


def learn_relations(samples: Sequence[Sample]) -> Relations:
    texts: Counter[str] = Counter()
    links: dict[str, Counter[str]] = defaultdict(Counter)
    topics = {}
    bags = []
    for outline, template, category in samples:
        relations = sorted({edge.relation for edge in outline.edges})
        texts.update(relations)
        clauses = Clauses(outline, template)
        for edge in outline.edges:
            links[edge.relation][clauses.link(edge)] += 1
            topics[_subject_id(outline, edge)] = category
        content = {token for token in template if isinstance(token, str)} - FUNCTION_WORDS
        bags.append(([*relations, _topic_key(category)], sorted(content)))
    aligned = _align(bags)
    sizes = Counter(sample.category for sample in samples)
    topic_words = {
        category: list(_frequent(aligned[_topic_key(category)], size, _TOPIC_SHARE))
        for category, size in sizes.items()
    }
    words = {name: _frequent(aligned[name], size, _LICENCE_SHARE) for name, size in texts.items()}
    learned = Relations(
        texts=dict(texts),
        words=_without_borrowed(words, set().union(*topic_words.values())),
        links={relation: dict(found) for relation, found in links.items()},
        topic_words=topic_words,
        topics=topics,
    )
    return replace(learned, tacit_links=_tacit_links(samples, learned))


def _tacit_links(samples: Sequence[Sample], relations: Relations) -> dict[str, list[str]]:
    uncued: dict[str, Counter[str]] = {relation: Counter() for relation in relations.texts}
    for outline, template, _ in samples:
        clauses = Clauses(outline, template)
        for run in outline.runs():
            if not relations.is_cued(run[0], clauses.words_around(run)):
                uncued[run[0].relation][clauses.link(run[0])] += 1
    return {
        relation: [
            link
            for link, uses in sorted(links.items())
            # A bare "and" would make the value one more of some other predicate's.
            if uses >= _LEAST_TEXTS and link.split()[1:] not in (["and"], [",", "and"])
        ]
        for relation, links in uncued.items()
        if links.total() >= _TACIT_SHARE * relations.texts[relation]
    }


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


@lru_cache(maxsize=4096)
def _own_stems(relation: str) -> frozenset[str]:
    return frozenset(_stems(WORD.findall(relation)))


def _stems(words: list[str]) -> set[str]:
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


def _subject_id(outline: Outline, edge: Edge) -> str:
    return global_id(outline.graph.entity(edge.triple.subject).name)
