"""`masked_pairs`: every pair with its entities found in its text (GCP paper, section 3.2)."""

import logging
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import asdict, dataclass, replace
from functools import partial
from itertools import islice
from typing import Any

from modeling.errors import FactscribeError
from modeling.kg.graph import Graph, Pair
from modeling.kg.names import predicate_phrase
from modeling.kg.pair_rows import pair_from_row, pair_to_row
from modeling.masking.aliases import learn_aliases
from modeling.masking.entity_types import entity_id, kind_of
from modeling.masking.mask import mask_text
from modeling.masking.matching import find_mentions
from modeling.masking.parsing import load_parser
from modeling.storage import tables
from modeling.storage.schemas import MASKED_PAIRS, TEXT_PAIRS
from pipelines.entity_catalog import Catalog
from pipelines.runner import RunnerSettings, start_job

TABLE = MASKED_PAIRS
CODE_VERSION = 1
_SHARD_ROWS = 4000
_WORST_SHOWN = 5

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class MaskingSettings:
    parser: str = "en_core_web_sm"
    """The spaCy model for parse-tree matching, by name or path; empty for none."""


def build(
    pairs: str, catalog: str | None, out: str, settings: MaskingSettings, runner: RunnerSettings
) -> dict[str, Any]:
    parser = settings.parser if settings.parser and load_parser(settings.parser) else ""
    slices = (
        (part, start)
        for part in tables.parts(pairs)
        for start in range(0, TEXT_PAIRS.read_part(part, ["split"]).num_rows, _SHARD_ROWS)
    )
    training = (pair_from_row(row) for row in TEXT_PAIRS.rows(pairs) if row["split"] == "train")
    aliases = learn_aliases(training)
    mask = partial(_mask_shard, out=out, catalog=catalog, aliases=aliases, parser=parser)
    with start_job(out, runner) as job:
        job.map(mask, list(enumerate(slices)))
    return {**_summary(out), "aliases": len(aliases), "parser": parser or "none"}


def _mask_shard(
    shard: tuple[int, tuple[str, int]],
    out: str,
    catalog: str | None,
    aliases: Mapping[str, Sequence[str]],
    parser: str,
) -> int:
    number, (part, start) = shard
    known = Catalog.open(catalog) if catalog else None
    parse = load_parser(parser) if parser else None
    rows = []
    for row in TEXT_PAIRS.read_part(part).slice(start, _SHARD_ROWS).to_pylist():
        pair = _with_types(pair_from_row(row), known) if known else pair_from_row(row)
        graph = pair.graph
        spellings = {
            name: [*aliases.get(name, ()), *(known.acronyms_of(name) if known else ())]
            for name in (graph.entity(term).name for term in graph.terms)
        }
        masked = mask_text(graph, pair.text, find_mentions(graph, pair.text, spellings, parse))
        rows.append(
            pair_to_row(pair, row["licence"])
            | asdict(masked)
            | {"masked_triples": _in_global_ids(graph)}
        )
    return TABLE.write(out, rows, number)


def _with_types(pair: Pair, catalog: Catalog) -> Pair:
    details = dict(pair.graph.details)
    for term in pair.graph.terms:
        entity = pair.graph.entity(term)
        untyped = not entity.type and kind_of(entity.name) == "name"
        if untyped and (found := catalog.type_of(entity.name)):
            details[term] = replace(entity, type=found)
    return replace(pair, graph=replace(pair.graph, details=details))


def _in_global_ids(graph: Graph) -> list[dict[str, str]]:
    return [
        {
            "subject": entity_id(graph.entity(s).name),
            "predicate": predicate_phrase(p),
            "object": entity_id(graph.entity(o).name),
        }
        for s, p, o in graph.triples
    ]


def _summary(out: str) -> dict[str, Any]:
    rows = TABLE.read(out, ["triples", "text", "split", "mention_order", "all_found"]).to_pylist()
    training = [row for row in rows if row["split"] == "train"]
    found = sum(row["all_found"] for row in training)
    worst = list(islice(_worst_first(training), _WORST_SHOWN))
    report = f"All entities were found in {found:,} of {len(training):,} training pairs."
    if not found:
        raise FactscribeError(
            f"{report} Texts must name what their triples do. {''.join(worst[:1])}"
        )
    log.info("\n  ".join([f"{report} The worst:" if worst else report, *worst]))
    return {"rows": len(rows), "training_pairs": len(training), "all_found": found, "worst": worst}


def _worst_first(rows: list[dict[str, Any]]) -> Iterable[str]:
    def missing(row: dict[str, Any]) -> list[str]:
        terms = {triple[role] for triple in row["triples"] for role in ("subject", "object")}
        return sorted(terms.difference(*row["mention_order"]))

    incomplete = (row for row in rows if not row["all_found"])
    for row in sorted(incomplete, key=lambda row: -len(missing(row))):
        yield f"{row['text']!r} lacks {', '.join(missing(row))}"
