"""Random infobox facts, mined frames and GKB pairs, for a labeller to judge.

    python benchmarks/wikipedia_samples.py DUMP INFOBOX_TRIPLES PHRASEBOOK GKB_DATASET OUT [--seed N]

It writes `facts.jsonl`, `frames.jsonl` and `pairs.jsonl` in OUT. `labels/README.md` has the rubric.
"""

import argparse
import bz2
import json
import random
import re
from pathlib import Path

import mwparserfromhell
from lxml import etree

from pipelines import gkb_dataset, infobox_triples, phrasebook

_NOISE = re.compile(r"<ref[^>]*/>|<ref.*?</ref>|<!--.*?-->", re.DOTALL)


def infobox_wikitext(dump: Path, page_ids: set[int]) -> dict[int, str]:
    """The filled fields of each page's first box, without their references."""
    found = {}
    for _, page in etree.iterparse(bz2.open(dump), tag="{*}page", huge_tree=True):
        if (page_id := int(page.findtext("{*}id"))) in page_ids:
            lead = _NOISE.sub("", page.findtext("{*}revision/{*}text")).partition("\n==")[0]
            templates = mwparserfromhell.parse(lead, skip_style_tags=True).filter_templates(False)
            box = next((t for t in templates if "box" in t.name.lower() and t.params[2:]), None)
            fields = (
                (f"{p.name.strip()}={p.value.strip()}" for p in box.params if p.value.strip())
                if box
                else ()
            )
            found[page_id] = " | ".join([box.name.strip(), *fields]) if box else lead[:4000]
        page.clear()
    return found


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    for name in ("dump", "facts", "frames", "pairs", "out"):
        parser.add_argument(name)
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    chance = random.Random(options.seed)
    facts = chance.sample(list(infobox_triples.TABLE.rows(options.facts)), 300)
    wikitext = infobox_wikitext(Path(options.dump), {fact["page_id"] for fact in facts})
    first = {row["predicate"]: row for row in reversed(list(phrasebook.TABLE.rows(options.frames)))}
    pairs = gkb_dataset.TABLE.rows(options.pairs, ["key", "page_id", "triples", "text"])
    samples = {
        "facts": [fact | {"wikitext": wikitext[fact["page_id"]]} for fact in facts],
        "frames": chance.sample(list(first.values()), 200),
        "pairs": chance.sample(list(pairs), 200),
    }
    for name, rows in samples.items():
        given = ({"n": n, **{k: v for k, v in row.items() if v}} for n, row in enumerate(rows, 1))
        lines = (json.dumps(row, ensure_ascii=False) + "\n" for row in given)
        (Path(options.out) / f"{name}.jsonl").write_text("".join(lines), encoding="utf-8")


if __name__ == "__main__":
    main()
