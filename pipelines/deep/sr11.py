"""The 2011 Surface Realisation task's `.hfg` files: `sentId=`, a graph, and then its sentence."""

import re
from collections.abc import Sequence

from modeling.errors import FactscribeError
from modeling.kg.deep import Lemma
from pipelines.deep.entries import ParsedSentence, numbered_lines

_START = "sentid="
_NAME_PART = re.compile(r"NAME_(\d{1,3})")
_BEFORE_THE_HEAD = -1000


def read_sr11(graphs: str, sentence_files: Sequence[str]) -> list[ParsedSentence]:
    """A file without sentences takes them, by position, from the file that has as many."""
    entries = _entries(graphs)
    if entries and not any(entry.text for entry in entries):
        texts = _sentences_for(graphs, len(entries), sentence_files)
        for entry, text in zip(entries, texts, strict=True):
            entry.text = text
    for entry in entries:
        entry.check()
        if not entry.text:
            raise FactscribeError(f"{entry.where}: a blank line and the sentence must follow")
        _mark_names(entry)
    return entries


def _entries(location: str) -> list[ParsedSentence]:
    entries: list[ParsedSentence] = []
    in_graph = False
    for where, line in numbered_lines(location):
        if line.lower().startswith(_START):
            entries.append(ParsedSentence(where))
            in_graph = True
        elif not line:
            in_graph = in_graph and not entries[-1].arcs
        elif in_graph:
            if len(fields := line.split()) < 3:
                raise FactscribeError(f"{where} is not `LABEL ID HEAD_ID [LEMMA [FEATURE ...]]`")
            label, child, head, *rest = fields
            word = Lemma(rest[0], tuple(sorted(rest[1:]))) if rest else None
            entries[-1].add(where, head, child, label, word)
        elif entries and not entries[-1].text:
            entries[-1].text = line
        else:
            raise FactscribeError(f"{where}: expected a `sentId=` line")
    return entries


def _sentences_for(graphs: str, count: int, locations: Sequence[str]) -> list[str]:
    read = (
        [line for _, line in numbered_lines(file) if line and not line.lower().startswith(_START)]
        for file in locations
    )
    if len(fitting := [texts for texts in read if len(texts) == count]) != 1:
        raise FactscribeError(
            f"{graphs} has no sentences, so the folder needs one file named like "
            f"SRTESTB_sents.txt with {count:,} of them, and has {len(fitting)}"
        )
    return fitting[0]


def _mark_names(entry: ParsedSentence) -> None:
    """A name's head is its last word. Its lemmas have lost their capitals."""
    for place, arc in enumerate(entry.arcs):
        if (part := _NAME_PART.fullmatch(arc.label)) and arc.head in entry.words:
            entry.arcs[place] = arc._replace(offset=_BEFORE_THE_HEAD + int(part[1]))
            for number in (arc.head, arc.child):
                word = entry.words[number]
                entry.words[number] = word._replace(text=word.text[0].upper() + word.text[1:])
