"""Random infobox facts, mined frames or GKB pairs for a labeller, and the share that are right.

    python -m benchmarks.wikipedia_samples facts INFOBOX_TRIPLES --dump DUMP --seed N > sample.jsonl
    python -m benchmarks.wikipedia_samples frames PHRASEBOOK --seed N > sample.jsonl
    python -m benchmarks.wikipedia_samples pairs GKB_DATASET --seed N > sample.jsonl
    python -m benchmarks.wikipedia_samples score benchmarks/labels/infobox_facts.jsonl

`benchmarks/labels/README.md` has the rubrics.
"""

import argparse
import bz2
import json
import random
import re
from pathlib import Path
from typing import Any

import mwparserfromhell
from lxml import etree

from pipelines import gkb_dataset, infobox_triples, phrasebook

_NOISE = re.compile(r"<ref[^>]*/>|<ref.*?</ref>|<!--.*?-->", re.DOTALL)

Rows = list[dict[str, Any]]


def facts(folder: str, chance: random.Random, dump: Path) -> Rows:
    drawn = chance.sample(list(infobox_triples.TABLE.rows(folder)), 300)
    page_ids, wikitext = {fact["page_id"] for fact in drawn}, {}
    with bz2.open(dump) as xml:
        for _, page in etree.iterparse(xml, tag="{*}page", huge_tree=True):
            if (page_id := int(page.findtext("{*}id"))) in page_ids:
                wikitext[page_id] = _first_box(page.findtext("{*}revision/{*}text"))
            page.clear()
    return [fact | {"wikitext": wikitext[fact["page_id"]]} for fact in drawn]


def _first_box(page: str) -> str:
    """Its filled fields, without their references."""
    page = _NOISE.sub("", page)
    templates = mwparserfromhell.parse(page, skip_style_tags=True).filter_templates(False)
    box = next((t for t in templates if "box" in t.name.lower() and t.params[2:]), None)
    if not box:
        return page[:4000]
    fields = (f"{p.name.strip()}={p.value.strip()}" for p in box.params if p.value.strip())
    return " | ".join([box.name.strip(), *fields])


def first_frames(folder: str, chance: random.Random) -> Rows:
    first = {row["predicate"]: row for row in reversed(list(phrasebook.TABLE.rows(folder)))}
    shown = ("predicate", "frame", "subject_type", "kind", "example", "title")
    return [{name: row[name] for name in shown} for row in chance.sample([*first.values()], 200)]


def pairs(folder: str, chance: random.Random) -> Rows:
    return chance.sample(list(gkb_dataset.TABLE.rows(folder, ["page_id", "triples", "text"])), 200)


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("what", choices=("facts", "frames", "pairs", "score"))
    parser.add_argument("path")
    parser.add_argument("--dump", type=Path)
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    if options.what == "score":
        lines = Path(options.path).read_text("utf-8").splitlines()
        right = sum(json.loads(line)["right"] for line in lines)
        print(f"{right} of {len(lines)} are right: {right / len(lines):.1%}")
        return
    given = options.path, random.Random(options.seed)
    if options.what == "facts":
        rows = facts(*given, options.dump or parser.error("facts need --dump"))
    else:
        rows = first_frames(*given) if options.what == "frames" else pairs(*given)
    for n, row in enumerate(rows, 1):
        print(json.dumps({"n": n} | {k: v for k, v in row.items() if v}, ensure_ascii=False))


if __name__ == "__main__":
    main()
