"""Masking precision and recall against the dev annotations of Enriched WebNLG.

    python benchmarks/masking.py DATA [--errors N]

A mention is right when it overlaps an annotated reference to the same entity, of any kind but a
pronoun. Recall is over the references annotated as names. Each annotation is claimed once.
"""

import argparse
import random
import re
import tarfile
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple
from xml.etree import ElementTree

from modeling.kg.graph import Graph
from modeling.kg.readers import read_pairs
from modeling.masking.aliases import learn_aliases
from modeling.masking.matching import find_mentions
from modeling.masking.parsing import load_parser


class Annotation(NamedTuple):
    term: str
    kind: str
    words: str
    start: int
    end: int


def annotated_texts(data: Path) -> Iterator[tuple[Graph, str, list[Annotation]]]:
    with tarfile.open(data / "webnlg/enriched-webnlg-v1.6-en.tar.xz") as archive:
        for member in archive:
            if "/dev/" in member.name and (file := archive.extractfile(member)):
                for entry in ElementTree.parse(file).iter("entry"):
                    graph = Graph.of((t.text or "").split(" | ") for t in entry.iter("mtriple"))
                    for lex in entry.iter("lex"):
                        text = lex.findtext("text") or ""
                        if annotations := list(_locate(lex, text)):
                            yield graph, text, annotations


def _locate(lex: ElementTree.Element, text: str) -> Iterator[Annotation]:
    """References come tokenised and in order, without offsets. One not in the text is a miss."""
    position = 0
    for reference in lex.iter("reference"):
        words = reference.text or ""
        pattern = r"\W*".join(re.findall(r"\w+", words))
        found = re.compile(rf"\b{pattern}", re.IGNORECASE).search(text, position)
        start, end = found.span() if found else (-1, -1)
        position = max(position, end)
        yield Annotation(reference.attrib["entity"], reference.attrib["type"], words, start, end)


def main() -> None:
    arguments = argparse.ArgumentParser(description=__doc__)
    arguments.add_argument("data", type=Path)
    arguments.add_argument("--errors", type=int, default=0, help="show this many of each kind")
    options = arguments.parse_args()
    pairs = read_pairs(str(options.data / "webnlg/webnlg_challenge_2017"))
    aliases = learn_aliases(pair for pair in pairs if pair.split == "train")
    parser = load_parser("en_core_web_sm")
    wrong, missed, mentions, names = [], [], 0, 0
    for graph, text, annotations in annotated_texts(options.data):
        unclaimed = [a for a in annotations if a.kind != "pronoun"]
        names += sum(a.kind == "name" for a in unclaimed)
        for start, end, term, _ in find_mentions(graph, text, aliases, parser):
            mentions += 1
            same = [a for a in unclaimed if a.term == term and a.start < end and start < a.end]
            if same:
                unclaimed.remove(same[0])
            else:
                wrong.append(f"wrong: {text[start:end]!r} for {term} in {text!r}")
        missed += [
            f"missed: {a.words!r} for {a.term} in {text!r}" for a in unclaimed if a.kind == "name"
        ]
    for errors in (wrong, missed):
        for error in random.Random(0).sample(errors, min(options.errors, len(errors))):
            print(error)
    print(f"precision {1 - len(wrong) / mentions:.2%} of {mentions:,} mentions")
    print(f"recall {1 - len(missed) / names:.2%} of {names:,} names")


if __name__ == "__main__":
    main()
