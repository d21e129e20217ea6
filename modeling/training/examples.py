"""Training examples from the rows of `masked_pairs`, and their variation from epoch to epoch."""

import random
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from modeling.encoders.source import SourceGraph
from modeling.encoders.vocabulary import MAX_ENTITIES, PADDING
from modeling.english.words import FUNCTION_WORDS
from modeling.kg.graph import Graph
from modeling.kg.pair_rows import pair_from_row
from modeling.masking.entity_types import kind_of
from modeling.masking.lexicon import (
    Lexicon,
    Use,
    capitalised_words,
    context_of,
    types_by_id,
    usual_aliases,
)
from modeling.masking.template import SENTENCE_ENDS, WORD, Ref, Tag, Template, from_tags
from modeling.planning.plan import Plan
from modeling.training.settings import ModelSettings
from modeling.writing.drafting.outline import Outline
from modeling.writing.drafting.wordlist import is_claim, stated_words

Row = Mapping[str, Any]
_QUOTES = frozenset("\"'`“”‘’")
_UNKNOWN_WORDS = 0.6
"""The share of an anonymous entity's words that are hidden too."""


@dataclass(frozen=True)
class Example:
    source: SourceGraph
    template: Template
    category: str = ""
    words: tuple[str, ...] = ()
    """Without masking, the text as it was written."""

    @property
    def names_every_entity(self) -> bool:
        named = {token.term for token in self.template if isinstance(token, Ref)}
        return len(named) == len(self.source.vertices)

    def target(self) -> list[str]:
        if self.words:
            return list(self.words)
        order = self.source.outline.order
        return [
            str(Tag(order.index(token.term), token.adjective)) if isinstance(token, Ref) else token
            for token in self.template
        ]

    def varied(self, anonymise: float, chance: random.Random) -> "Example":
        """Users' entities are mostly new, so some training ones pretend to be."""
        anonymous = chance.random() < anonymise
        if self.words:
            return self._with_unknown_names(1 if anonymous else anonymise / 3, chance)
        vertices = []
        for vertex in self.source.vertices:
            if anonymous or chance.random() < anonymise / 3:
                vertex = vertex.anonymous()
                if vertex.last_word != PADDING and chance.random() < _UNKNOWN_WORDS:
                    vertex = vertex._replace(last_word="<unk>")
            vertices.append(vertex)
        outline = replace(self.source.outline, sets_breaks=chance.random() < 0.5)
        source = replace(self.source, outline=outline, vertices=tuple(vertices))
        return replace(self, source=source)

    def _with_unknown_names(self, share: float, chance: random.Random) -> "Example":
        """Training names are nearly all in the vocabulary, so they would never teach copying."""
        hidden = {
            word
            for name in self.source.names
            if chance.random() < share
            for word in name
            if word.isalnum() and word not in FUNCTION_WORDS and chance.random() < _UNKNOWN_WORDS
        }

        def respelt(words: tuple[str, ...]) -> tuple[str, ...]:
            return tuple(f"<new {word}>" if word in hidden else word for word in words)

        source = replace(self.source, names=tuple(map(respelt, self.source.names)))
        return replace(self, source=source, words=respelt(self.words))


def learn_lexicon(rows: Sequence[Row]) -> Lexicon:
    inner_words = (
        token
        for row in rows
        for before, token in zip([".", *row["template"]], row["template"], strict=False)
        if before not in SENTENCE_ENDS and not Tag.parse(token)
    )
    typed = ((d["name"], d["type"]) for row in rows for d in row["details"] if d["type"])
    uses = (use for row in rows for use in _uses(row))
    return Lexicon(usual_aliases(uses), types_by_id(typed), capitalised_words(inner_words))


def make_examples(
    rows: Sequence[Row], lexicon: Lexicon, settings: ModelSettings
) -> tuple[list[Example], Counter[str]]:
    """The examples, and how many rows were left out for each reason."""
    examples = []
    dropped: Counter[str] = Counter()
    for row in rows:
        graph = pair_from_row(row).graph
        if len(graph.terms) > MAX_ENTITIES:
            dropped[f"more than {MAX_ENTITIES} entities"] += 1
            continue
        plan = plan_of(graph, row)
        template = _template(row, plan.order)
        outline = Outline.of(graph, plan if settings.tags == "plan" else Plan((graph.terms,)))
        if settings.guarantee and (fault := _fault(row, outline, template, lexicon)):
            dropped[fault] += 1
            continue
        words = () if settings.masked else WORD.findall(row["text"].lower())
        example = example_of(outline, template, lexicon, settings)
        examples.append(replace(example, category=row["category"], words=tuple(words)))
    return examples, dropped


def example_of(
    outline: Outline, template: Template, lexicon: Lexicon, settings: ModelSettings
) -> Example:
    return Example(SourceGraph.of(outline, lexicon.types, settings), template)


def plan_of(graph: Graph, row: Row) -> Plan:
    """The text's own order of mention. Entities that were not found in it come last."""
    sentences = [tuple(sentence) for sentence in row["mention_order"]]
    unfound = tuple(term for term in graph.terms if not any(term in s for s in sentences))
    return Plan((*sentences, unfound) if unfound else tuple(sentences))


def _template(row: Row, order: Sequence[str]) -> Template:
    template: Template = []
    for token in from_tags(row["template"], order):
        if token not in _QUOTES and not (token == "." and template[-1:] == ["."]):
            template.append(token.lower() if isinstance(token, str) else token)
    return template if template and template[-1] in SENTENCE_ENDS else [*template, "."]


def _fault(row: Row, outline: Outline, template: Template, lexicon: Lexicon) -> str | None:
    """A decoder learns to drop and invent facts from texts that do."""
    if not row["all_found"]:
        return "an entity was not found in the text"
    stated = stated_words(outline)
    words = (token for token in template if isinstance(token, str))
    if any(is_claim(word, lexicon) and word not in stated for word in words):
        return "the text has a name, number, unit or gender that the triples lack"
    mentions = Counter(token.term for token in template if isinstance(token, Ref))
    limits = zip(outline.order, outline.most_mentions(), strict=True)
    if any(mentions[term] > limit for term, limit in limits):
        return "a value is repeated or scattered"
    return None


def _uses(row: Row) -> Iterator[Use]:
    graph = pair_from_row(row).graph
    order = [term for sentence in row["mention_order"] for term in sentence]
    forms = iter(row["mentions"])
    named = set()
    for before, token in zip([".", *row["template"]], row["template"], strict=False):
        if not (tag := Tag.parse(token)):
            continue
        name, written = graph.entity(order[tag.position]).name, next(forms)
        if written and kind_of(name) == "name":
            yield Use(
                name, written, context_of(tag.adjective, tag.position in named, before.lower())
            )
        named.add(tag.position)
