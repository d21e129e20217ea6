"""Triples in, text out."""

import os
import random
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import islice
from typing import TYPE_CHECKING, Any, TypeVar

from modeling.errors import FactscribeError
from modeling.garbage import collector_paused
from modeling.generation import Generation
from modeling.kg.graph import Graph
from modeling.patterns.mined import Mined
from modeling.patterns.phrasebook import Phrasebook
from modeling.patterns.wordings import parse_wordings, read_wordings
from modeling.writing.drafted import Passage
from modeling.writing.entities import Profiles
from modeling.writing.gathering import Variation
from modeling.writing.listing import wordings_file
from modeling.writing.writer import Writer

if TYPE_CHECKING:
    from modeling.writing.drafting.composer import Composer
    from modeling.writing.drafting.unchecked import Unchecked

PATTERNS = "patterns"
_GRAPHS_AT_ONCE = 1024
_MOST_VARIATIONS = 12

Graphs = Iterable[Graph | Iterable[Sequence[object]]] | str | os.PathLike[str]
_Scored = TypeVar("_Scored", Passage, "Unchecked")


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
        cls,
        model: str | os.PathLike[str],
        *,
        wordings: str | os.PathLike[str] | None = None,
        phrasebook: str | os.PathLike[str] | Mined | None = None,
    ) -> "Generator":
        """Open a model folder, or `"patterns"`. `wordings` is a file of your own sentences.

        `phrasebook` is the folder of the asset of that name, in place of any that the model has.
        """
        own = read_wordings(wordings) if wordings else {}
        if not (phrasebook is None or isinstance(phrasebook, Mined)):
            phrasebook = Mined.of_asset(os.fspath(phrasebook))
        if model == PATTERNS:
            return cls(None, Phrasebook(own, mined=phrasebook or Mined()))
        from modeling.model_folder import Model

        loaded = Model.load(os.fspath(model), phrasebook)
        return cls(loaded.composer(), Phrasebook(own, mined=loaded.mined))

    def with_wordings(self, text: str) -> "Generator":
        """The same model, with the wordings that a file of this text would give."""
        own = parse_wordings(text, "the wordings")
        return Generator(self._composer, replace(self._writer.phrasebook, user=own))

    def wordings_for(self, graphs: Graphs) -> str:
        """The text of a wordings file that has the wording of each predicate in these graphs."""
        return wordings_file(self._read(graphs, verbatim=False), self._writer.phrasebook)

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
        `rdflib.Graph`. `verbatim` writes every name and value as given. `strict` accepts only the
        phrasebook's frames, and none that a model learned from its pairs. `candidates` asks for
        up to that many texts, and `seed` picks among the good ones instead of taking the best.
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
        source, composer = self._read(graphs, verbatim), self._composer
        best_only = candidates == 1 and seed is None
        while batch := list(islice(source, _GRAPHS_AT_ONCE)):
            if not composer:
                yield from (
                    _with_alternatives(self._versions(graph, [], verbatim, seed), candidates)
                    for graph in batch
                )
                continue
            # A full collection visits all of torch's objects, and a batch would set off several.
            with collector_paused():
                if composer.learned.guarantee or strict:
                    versions = self._read_back(composer, batch, verbatim, strict, best_only, seed)
                else:
                    versions = self._unchecked(composer, batch, verbatim, seed)
                results = [_with_alternatives(each, candidates) for each in versions]
            yield from results

    def _read(self, source: Any, verbatim: bool) -> Iterator[Graph]:
        if isinstance(source, str | os.PathLike) or hasattr(source, "namespace_manager"):
            from modeling.kg.readers import ReadOptions, read_graphs

            importance = self._writer.phrasebook.mined.importance
            options = ReadOptions(dates="keep" if verbatim else "auto", importance=importance)
            return iter(read_graphs(source, options))
        return map(Graph.of, source)

    def _read_back(
        self,
        composer: "Composer",
        graphs: list[Graph],
        verbatim: bool,
        strict: bool,
        best_only: bool,
        seed: int | None,
    ) -> Iterator[Iterator[Generation]]:
        profiles = [Profiles(graph, self._writer.phrasebook, verbatim) for graph in graphs]
        composed = composer.compose(profiles, verbatim, strict, best_only)
        for known, (groups, has_failed) in zip(profiles, composed, strict=True):
            versions = self._versions(known.graph, groups, verbatim, seed, known)
            yield (replace(each, fallback=True) for each in versions) if has_failed else versions

    def _versions(
        self,
        graph: Graph,
        groups: list[list[Passage]],
        verbatim: bool,
        seed: int | None,
        known: Profiles | None = None,
    ) -> Iterator[Generation]:
        """Texts for one graph, best first. Some may be the same."""
        groups = [_shuffled(choices, seed) for choices in groups]
        for rank in range(_MOST_VARIATIONS):
            passages = [choices[rank % len(choices)] for choices in groups]
            yield self._writer.write(graph, verbatim, Variation(rank, seed), passages, known)
            known = None

    def _unchecked(
        self, composer: "Composer", graphs: list[Graph], verbatim: bool, seed: int | None
    ) -> Iterator[Iterator[Generation]]:
        from modeling.writing.drafting.unchecked import drafts_of, versions_of

        book = self._writer.phrasebook
        for graph, groups in zip(graphs, drafts_of(composer, graphs, verbatim), strict=True):
            is_worded = any(book.own_variants(triple.predicate) for triple in graph.triples)
            if is_worded or graph.qualifiers or not all(groups):
                yield self._versions(graph, [], verbatim, seed)
            else:
                ranked = [_shuffled(choices, seed) for choices in groups]
                yield versions_of(composer, Profiles(graph, book, verbatim), ranked)


def _with_alternatives(versions: Iterator[Generation], count: int) -> Generation:
    best = next(versions)
    texts = {best.text: None}
    for version in islice(versions, 2 * count - 2):
        texts.setdefault(version.text)
        if len(texts) == count:
            break
    return replace(best, alternatives=tuple(texts)[1:]) if count > 1 else best


def mined_phrasebook(
    model: str | os.PathLike[str], phrasebook: str | os.PathLike[str] | None = None
) -> Mined:
    """The one that is named, or else the model's own."""
    if phrasebook is not None:
        return Mined.of_asset(os.fspath(phrasebook))
    return Mined() if model == PATTERNS else Mined.of_model(os.fspath(model))


def _shuffled(choices: list[_Scored], seed: int | None) -> list[_Scored]:
    """A sample without replacement by score, which does not depend on the other graphs."""
    if seed is None:
        return choices
    best = choices[0].score
    chance = random.Random(f"{seed} {best:.2f}")
    return sorted(choices, key=lambda p: chance.expovariate(1) * 2 ** min(best - p.score, 60))
