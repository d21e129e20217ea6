"""How often `factscribe check` accepts right and wrong texts.

    python -m benchmarks.check DATA [--tuning] [--most N] [--cache FILE] [--errors]

The reported sets are the WebNLG 2020 challenge's rated texts and Rel2Text's dev pairs. Choose
thresholds with --tuning alone, which reads Rel2Text's training pairs and WebNLG's dev pairs.
With --cache, the model is asked each question once over all runs.
"""

import argparse
import gzip
import json
import random
import time
from collections import Counter
from collections.abc import Collection, Iterator
from pathlib import Path
from statistics import mean

from modeling.evaluation.checking.checker import Checker
from modeling.evaluation.checking.claims import Claims
from modeling.evaluation.checking.nli import Answer, NliModel, Question
from modeling.evaluation.checking.verdicts import FAULTS, Verdict
from modeling.evaluation.settings import NLI_MODEL
from modeling.kg.graph import Graph, Triple
from modeling.kg.readers import read_pairs

TUNING_TRIPLES, TUNING_TEXTS = 200, 120
Pairs = list[tuple[Graph, str]]


class CachedModel(NliModel):
    def __init__(self, name: str, cache: Path) -> None:
        super().__init__(name)
        cache.touch()
        rows = map(json.loads, cache.read_text("utf-8").splitlines())
        self._known = {tuple(asked): Answer(*answer) for by, asked, answer in rows if by == name}
        self._cache = cache

    def answers(self, questions: Collection[Question]) -> dict[Question, Answer]:
        new = super().answers([question for question in questions if question not in self._known])
        with self._cache.open("a", encoding="utf-8") as stream:
            stream.writelines(json.dumps([self.name, *item]) + "\n" for item in new.items())
        self._known |= new
        return {question: self._known[question] for question in questions}


def checker_with(name: str = NLI_MODEL, cache: Path | None = None) -> Checker:
    return Checker(CachedModel(name, cache) if cache else NliModel(name), Claims(None))


def reported_sets(data: Path) -> Iterator[tuple[str, Pairs]]:
    with gzip.open(data / "webnlg/ratings-2020-seen.jsonl.gz") as lines:
        rated = [
            (_rating(row), Graph.of(row["triples"]), row["text"]) for row in map(json.loads, lines)
        ]
    yield "rated above 95", [(graph, text) for rating, graph, text in rated if rating > 95]
    yield "rated under 60", [(graph, text) for rating, graph, text in rated if rating < 60]
    yield from _both_ways("Rel2Text dev", _pairs(data / "open-pairs/rel2text-dev.jsonl.gz"))


def tuning_sets(data: Path) -> Iterator[tuple[str, Pairs]]:
    chance = random.Random(0)
    singles = chance.sample(_pairs(data / "open-pairs/rel2text-train.jsonl.gz"), TUNING_TRIPLES)
    yield from _both_ways("Rel2Text train", singles)
    dev = _pairs(data / "webnlg/webnlg_challenge_2017/dev")
    texts = chance.sample(dev, TUNING_TEXTS)
    yield "WebNLG dev", texts
    known = sorted({triple for graph, _ in dev for triple in graph.triples})
    for mutation in (
        _with_unsaid_fact,
        _with_other_value,
        _with_other_predicate,
        _with_other_owner,
    ):
        changed = ((mutation(graph, known, chance), graph, text) for graph, text in texts)
        name = f"WebNLG dev{mutation.__name__.replace('_', ' ')}"
        yield name, [(new, text) for new, old, text in changed if new and new != old]


def _with_unsaid_fact(graph: Graph, known: list[Triple], chance: random.Random) -> Graph | None:
    subjects = graph.by_subject()
    unsaid = [t for t in known if t.subject in subjects and t.object not in graph.terms]
    return Graph.of([*graph.triples, chance.choice(unsaid)]) if unsaid else None


def _with_other_value(graph: Graph, known: list[Triple], chance: random.Random) -> Graph | None:
    old = chance.choice(graph.triples)
    values = [o for _, p, o in known if p == old.predicate and o not in graph.terms]
    return _replaced(graph, old, object=chance.choice(values)) if values else None


def _with_other_predicate(graph: Graph, known: list[Triple], chance: random.Random) -> Graph | None:
    old = chance.choice(graph.triples)
    others = [p for s, p, o in known if s == old.subject and o != old.object and p != old.predicate]
    return _replaced(graph, old, predicate=chance.choice(others)) if others else None


def _with_other_owner(graph: Graph, known: list[Triple], chance: random.Random) -> Graph | None:
    old = chance.choice(graph.triples)
    owners = [s for s in graph.by_subject() if s != old.object and (s, *old[1:]) not in known]
    return _replaced(graph, old, subject=chance.choice(owners)) if owners else None


def _replaced(graph: Graph, old: Triple, **parts: str) -> Graph:
    return Graph.of(old._replace(**parts) if triple == old else triple for triple in graph.triples)


def _rating(row: dict) -> float:
    criteria = ("Correctness", "DataCoverage")
    return min(mean(rating[name] for rating in row["ratings"]) for name in criteria)


def _pairs(source: Path) -> Pairs:
    return [(pair.graph, pair.text) for pair in read_pairs(source)]


def _both_ways(name: str, pairs: Pairs) -> Iterator[tuple[str, Pairs]]:
    yield name, pairs
    turned = [(Graph.of((o, p, s) for s, p, o in graph.triples), text) for graph, text in pairs]
    yield f"{name}, reversed", turned


def _summary(verdicts: list[Verdict]) -> str:
    kinds = (*FAULTS, "extra_names", "extra_numbers")
    faults = Counter(kind for verdict in verdicts for kind in kinds if getattr(verdict, kind))
    accepted = sum(verdict.faithful for verdict in verdicts)
    share = accepted / len(verdicts)
    return f"{accepted} of {len(verdicts)} accepted ({share:.1%}); texts with {dict(faults)}"


def main() -> None:
    arguments = argparse.ArgumentParser(description=__doc__)
    arguments.add_argument("data", type=Path)
    arguments.add_argument("--tuning", action="store_true")
    arguments.add_argument("--most", type=int, help="a random sample of a larger set")
    arguments.add_argument("--cache", type=Path)
    arguments.add_argument("--errors", action="store_true", help="print each refused text")
    arguments.add_argument("--nli-model", default=NLI_MODEL)
    options = arguments.parse_args()
    checker = checker_with(options.nli_model, options.cache)
    for title, pairs in (tuning_sets if options.tuning else reported_sets)(options.data):
        started = time.process_time()
        verdicts = checker.check(random.Random(0).sample(pairs, len(pairs))[: options.most])
        print(f"{title}: {_summary(verdicts)}; {time.process_time() - started:.0f} CPU s")
        for verdict in verdicts if options.errors else ():
            if not verdict.faithful:
                print(f"  {verdict.text}", *verdict.problems(), sep="\n    ")


if __name__ == "__main__":
    main()
