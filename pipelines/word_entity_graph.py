"""The `word_entity_graph` job: a core of facts, with the COOC and PRE triples (GCP, Fig. 2)."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import partial
from typing import Any

import pyarrow as pa
import pyarrow.compute as pc

from modeling.errors import FactscribeError
from modeling.kg.graph import Triple
from modeling.kg.names import global_id
from modeling.masking.entity_types import entity_id
from modeling.storage import files
from modeling.storage.schemas import COOC, COUNTED_TRIPLES, MASKED_PAIRS, PRE
from modeling.storage.tables import parts
from pipelines import articles as articles_job
from pipelines.catalog.catalog import Catalog
from pipelines.cooccurrence.counting import Pairs, buckets_for, count_pairs, pair_keys
from pipelines.mining.splits import held_out_titles
from pipelines.parts import footer, input_parts, pack, part_name, summed
from pipelines.runner import RunnerSettings, start_job
from pipelines.wikitext.facts import infobox_facts

CODE_VERSION = 1
TABLE = COUNTED_TRIPLES

# Facts are Python objects here, and an article has about ten.
_ARTICLES_A_TASK = 20_000
_ARTICLES_A_BUCKET = 200_000
_EXAMPLES = 5


@dataclass(frozen=True)
class GraphSettings:
    """Which triples join those of the training pairs."""

    infoboxes: bool = True
    cooc: bool = True
    pre: bool = True


@dataclass(frozen=True)
class _Sources:
    catalog: str
    masked_pairs: str
    gkb: str | None


def build(
    cooc: str,
    pre: str,
    articles: str,
    catalog: str,
    masked_pairs: str,
    gkb: str | None,
    out: str,
    settings: GraphSettings,
    runner: RunnerSettings,
) -> dict[str, Any]:
    article_parts = input_parts(articles) if settings.infoboxes else []
    sizes = [footer(part).num_rows for part in article_parts]
    shards = pack(article_parts, sizes, _ARTICLES_A_TASK) or [[]]
    with start_job(out, runner) as job:
        read = partial(_core_pairs, first=shards[0], sources=_Sources(catalog, masked_pairs, gkb))
        buckets = buckets_for(sum(sizes), _ARTICLES_A_BUCKET)
        core = summed(count_pairs(job, read, shards, partial(_write_core, out=out), buckets))
    counts = {
        "core_triples": core["rows"],
        "cooc_triples": _copy(cooc, out, "cooc") if settings.cooc else 0,
        "pre_triples": _copy(pre, out, "pre") if settings.pre else 0,
    }
    if not any(counts.values()):
        raise FactscribeError(f"the graph is empty: {masked_pairs} has no training triples")
    return {"rows": sum(counts.values()), **counts}


def find_leaks(folder: str, masked_pairs: str, gkb: str | None) -> list[str]:
    """Facts of dev or test pairs, or about held-out pages, that no training pair has."""
    train, held_out = _pair_triples(masked_pairs)
    held_subjects = _held_out_subjects(gkb)
    suspects = pa.array(held_subjects | {triple.subject for triple in held_out}, pa.string())
    leaks = []
    for batch in TABLE.batches(folder, Triple._fields):
        is_core = pc.invert(pc.is_in(batch["predicate"], pa.array([COOC, PRE])))
        for row in batch.filter(pc.and_(is_core, pc.is_in(batch["subject"], suspects))).to_pylist():
            triple = Triple(**row)
            if triple not in train and (triple in held_out or triple.subject in held_subjects):
                leaks.append(f"({', '.join(triple)}) belongs to dev or test, and is in the graph")
    return leaks[:_EXAMPLES]


def _core_pairs(shard: list[str], first: list[str], sources: _Sources) -> Iterator[Pairs]:
    """The first shard brings the training triples, so that a small input is a single task."""
    train, held_out = _pair_triples(sources.masked_pairs)
    facts = (fact for fact in _infobox_triples(shard, sources) if fact not in held_out)
    yield _as_pairs([*facts, *(train if shard == first else ())])


def _pair_triples(masked_pairs: str) -> tuple[set[Triple], set[Triple]]:
    train: set[Triple] = set()
    held_out: set[Triple] = set()
    for row in MASKED_PAIRS.rows(masked_pairs, ["masked_triples", "split"]):
        triples = (Triple(**triple) for triple in row["masked_triples"])
        (train if row["split"] == "train" else held_out).update(triples)
    return train, held_out


def _held_out_subjects(gkb: str | None) -> set[str]:
    return set(map(global_id, held_out_titles(gkb)))


def _infobox_triples(article_parts: list[str], sources: _Sources) -> Iterator[Triple]:
    held_subjects = _held_out_subjects(sources.gkb)
    for part in article_parts:
        for batch in articles_job.TABLE.part_batches(part, ["title", "infoboxes"], 1000):
            facts = [
                (subject, fact)
                for row in batch.to_pylist()
                if (subject := global_id(row["title"])) not in held_subjects
                for fact in infobox_facts(row["infoboxes"])
            ]
            targets = (fact.target for _, fact in facts if fact.target)
            gids = Catalog.open(sources.catalog).resolve_all(targets)
            for subject, fact in facts:
                value = gids[fact.target] if fact.target else entity_id(fact.value)
                yield Triple(subject, fact.predicate, value)


def _as_pairs(triples: Iterable[Triple]) -> Pairs:
    """A triple is counted as its subject and the rest. No phrase or global id holds a tab."""
    halves = []
    for subject, predicate, value in triples:
        # A field named PRE is not the relation of that name.
        halves += [
            subject,
            f"{predicate.lower() if predicate in (COOC, PRE) else predicate}\t{value}",
        ]
    encoded = pa.array(halves, pa.string()).dictionary_encode()
    ids = encoded.indices.to_numpy()
    return Pairs(encoded.dictionary, pair_keys(ids[::2], ids[1::2]))


def _write_core(counts: pa.Table, part: str, out: str) -> dict[str, int]:
    rest = pc.split_pattern(counts["right"], "\t", max_splits=1)
    columns = [counts["left"], pc.list_element(rest, 0), pc.list_element(rest, 1), counts["count"]]
    return {"rows": TABLE.write(out, pa.table(columns, TABLE.schema.names), f"core-{part}")}


def _copy(folder: str, out: str, kind: str) -> int:
    """The parts have the graph's own schema, so their bytes will do."""
    for part in input_parts(folder):
        target = files.join(out, f"part-{kind}-{part_name(part)}.parquet")
        files.write_bytes(target, files.read_bytes(part))
    return sum(footer(part).num_rows for part in parts(folder))
