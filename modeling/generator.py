"""Triples in, text out."""

import os
import random
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import islice
from typing import TYPE_CHECKING, Any

from modeling.errors import FactscribeError
from modeling.generation import Generation, Mention
from modeling.kg.graph import Graph
from modeling.patterns.phrasebook import Phrasebook
from modeling.patterns.wordings import parse_wordings, read_wordings
from modeling.writing.gathering import Variation
from modeling.writing.listing import wordings_file
from modeling.writing.writer import Writer

if TYPE_CHECKING:
    from modeling.writing.composer import Choices, Composer
    from modeling.writing.passages import Passage

PATTERNS = "patterns"
_GRAPHS_AT_ONCE = 1024
_MOST_VARIATIONS = 12

Graphs = Iterable[Graph | Iterable[Sequence[object]]] | str | os.PathLike[str]


class Generator:
    """Words knowledge graphs in English. It keeps no state between calls, so threads can share it.

    >>> generator = Generator.load("patterns")
    >>> generator.generate([[("Ada Lovelace", "birth place", "London")]])[0].text
    'Ada Lovelace was born in London.'
    """

    def __init__(
        self, composer: "Composer | None" = None, phrasebook: Phrasebook | None = None
    ) -> None:
        """Without a trained model's `composer`, the writer does it all."""
        self._composer, self._writer = composer, Writer(phrasebook or Phrasebook())

    @classmethod
    def load(
        cls, model: str | os.PathLike[str], *, wordings: str | os.PathLike[str] | None = None
    ) -> "Generator":
        """Open a model folder, or `"patterns"`. `wordings` is a file of your own sentences."""
        phrasebook = Phrasebook(read_wordings(wordings) if wordings else {})
        if model == PATTERNS:
            return cls(None, phrasebook)
        from modeling.model_folder import Model

        return cls(Model.load(os.fspath(model)).composer(), phrasebook)

    def with_wordings(self, text: str) -> "Generator":
        """The same model, with the wordings that a file of this text would give."""
        own = parse_wordings(text, "the wordings")
        return Generator(self._composer, replace(self._writer.phrasebook, user=own))

    def wordings_for(self, graphs: Graphs) -> str:
        """The text of a wordings file that has the wording of each predicate in these graphs."""
        return wordings_file(_as_graphs(graphs, verbatim=False), self._writer.phrasebook)

    @property
    def licence(self) -> str:
        """The licence of the training data. The patterns have none."""
        return self._composer.learned.licence if self._composer else ""

    @property
    def notice(self) -> str | None:
        """What to tell the user once, if the model is only a demonstration."""
        if not self._composer or not self._composer.learned.is_demonstration:
            return None
        return (
            "This model is a demonstration, trained on a few hundred sample pairs. "
            "The README says how to train a real one."
        )

    def generate(
        self,
        graphs: Graphs,
        *,
        verbatim: bool = False,
        strict: bool = False,
        candidates: int = 1,
        seed: int | None = None,
    ) -> list[Generation]:
        """One result for each graph, in order.

        `graphs` holds lists of (subject, predicate, object) or `Graph`s, or is a file's path or an
        `rdflib.Graph`. `verbatim` writes every name and value as given. `strict` uses a pattern
        wherever a relation's wording or direction cannot be verified. `candidates` asks for up to
        that many texts, and `seed` picks among the good ones instead of taking the best.
        """
        return list(
            self.stream(graphs, verbatim=verbatim, strict=strict, candidates=candidates, seed=seed)
        )

    def stream(
        self,
        graphs: Graphs,
        *,
        verbatim: bool = False,
        strict: bool = False,
        candidates: int = 1,
        seed: int | None = None,
    ) -> Iterator[Generation]:
        """As `generate`, holding only a batch of graphs in memory."""
        if candidates < 1:
            raise FactscribeError(f"candidates must be 1 or more, not {candidates}")
        source, best_only = _as_graphs(graphs, verbatim), candidates == 1 and seed is None
        while batch := list(islice(source, _GRAPHS_AT_ONCE)):
            if not self._composer:
                yield from (self._written(graph, verbatim, candidates, seed) for graph in batch)
                continue
            composed = self._composer.compose(batch, verbatim, strict, best_only)
            own_variants = self._writer.phrasebook.own_variants
            for graph, groups in zip(batch, composed, strict=True):
                is_worded = any(own_variants(triple.predicate) for triple in graph.triples)
                if is_worded or graph.qualifiers or not all(groups):
                    written = self._written(graph, verbatim, candidates, seed)
                    yield replace(written, fallback=not all(groups))
                    continue
                ranked = groups if seed is None else [_shuffled(group, seed) for group in groups]
                yield self._best(graph, ranked, verbatim, candidates)

    def _written(self, graph: Graph, verbatim: bool, count: int, seed: int | None) -> Generation:
        best = self._writer.write(graph, verbatim, Variation(0, seed))
        if count == 1:
            return best
        ranks = range(1, min(count, _MOST_VARIATIONS))
        others = (self._writer.write(graph, verbatim, Variation(n, seed)).text for n in ranks)
        return replace(best, alternatives=tuple(dict.fromkeys([best.text, *others]))[1:])

    def _best(
        self, graph: Graph, groups: "list[Choices]", verbatim: bool, count: int
    ) -> Generation:
        texts: dict[str, Generation] = {}
        for rank in range(max(map(len, groups))):
            passages = [choices[min(rank, len(choices) - 1)] for choices in groups]
            generation = self._realised(graph, passages, verbatim)
            texts.setdefault(generation.text, generation)
            if len(texts) == count:
                break
        best, *others = texts
        return replace(texts[best], alternatives=tuple(others))

    def _realised(self, graph: Graph, passages: "list[Passage]", verbatim: bool) -> Generation:
        from modeling.masking.realise import realise
        from modeling.masking.template import sentence_plan

        assert self._composer
        template = [token for passage in passages for token in passage.template]
        text, mentions = realise(graph, template, self._composer.learned.lexicon, verbatim)
        checks = {check.triple: check for passage in passages for check in passage.checks}
        sentences = sentence_plan(template)
        return Generation(
            text=text,
            plan=tuple(term for sentence in sentences for term in sentence),
            fallback=False,
            sentence_plan=sentences,
            checks=tuple(checks[triple] for triple in graph.triples),
            mentions=tuple(Mention(*mention) for mention in mentions),
        )


def _as_graphs(source: Any, verbatim: bool) -> Iterator[Graph]:
    if isinstance(source, str | os.PathLike) or hasattr(source, "namespace_manager"):
        from modeling.kg.readers import ReadOptions, read_graphs

        return iter(read_graphs(source, ReadOptions(dates="keep") if verbatim else ReadOptions()))
    return map(Graph.of, source)


def _shuffled(choices: "Choices", seed: int) -> "Choices":
    """A sample without replacement by score, which does not depend on the other graphs."""
    chance = random.Random(
        f"{seed} {[token for token in choices[0].template if isinstance(token, str)]}"
    )
    best = choices[0].score
    return sorted(choices, key=lambda p: chance.expovariate(1) * 2 ** min(best - p.score, 60))
