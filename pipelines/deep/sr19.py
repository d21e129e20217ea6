"""The 2019 Surface Realisation task: a T2 file of graphs, and the UD file with their sentences."""

import re
from collections.abc import Iterator
from itertools import groupby

from modeling.errors import FactscribeError
from modeling.kg.deep import Lemma
from pipelines.deep.entries import ParsedSentence, numbered_lines

NAME_CLASSES = ("pos=PROPN", "pos=NUM", "pos=X")
_GIVES_AWAY_ORDER = re.compile(r"(original_id|id\d+)=")
_OFFSET = re.compile(r"lin=([+-]?\d{1,3})")
_TEXT = re.compile(r"#\s*text\s*=\s*(.+)")
_COLUMNS = 8

Block = list[tuple[str, str]]


def read_sr19(graphs: str, sentences: str) -> list[ParsedSentence]:
    entries = [_entry(block) for block in _blocks(graphs)]
    texts = [_text(block) for block in _blocks(sentences)]
    if len(entries) != len(texts):
        raise FactscribeError(
            f"{graphs} has {len(entries):,} graphs, but {sentences} has {len(texts):,} sentences"
        )
    for entry, text in zip(entries, texts, strict=True):
        entry.text = text
    return entries


def _blocks(location: str) -> Iterator[Block]:
    runs = groupby(numbered_lines(location), lambda line: bool(line[1]))
    return (list(lines) for has_text, lines in runs if has_text)


def _text(block: Block) -> str:
    for _, line in block:
        if found := _TEXT.fullmatch(line):
            return found[1]
    raise FactscribeError(f"{block[0][0]}: the sentence has no `# text =` line")


def _entry(block: Block) -> ParsedSentence:
    entry = ParsedSentence(block[0][0])
    for where, line in block:
        if line.startswith("#"):
            continue
        if len(columns := [column.strip() for column in line.split("\t")]) < _COLUMNS:
            raise FactscribeError(f"{where}: a node needs {_COLUMNS} columns, separated by tabs")
        number, lemma, _, word_class, _, given, head, label = columns[:_COLUMNS]
        features = sorted(
            f for f in given.split("|") if f != "_" and not _GIVES_AWAY_ORDER.match(f)
        )
        word = Lemma("" if lemma == "_" else lemma, (f"pos={word_class}", *features))
        entry.add(where, head, number, label, word)
    entry.check()
    _mark_names(entry)
    return entry


def _mark_names(entry: ParsedSentence) -> None:
    """NAME also joins `set out` and `member state`. Those inflect, so they stay apart."""
    for head, word in entry.words.items():
        offsets = {
            place: _offset(entry.words[arc.child])
            for place, arc in enumerate(entry.arcs)
            if arc.head == head and arc.label == "NAME"
        }
        parts = [(offset, entry.words[entry.arcs[at].child]) for at, offset in offsets.items()]
        ordered = [part for _, part in sorted([*parts, (0, word)])]
        if all(end.features[0] in NAME_CLASSES for end in (ordered[0], ordered[-1])):
            for place, offset in offsets.items():
                entry.arcs[place] = entry.arcs[place]._replace(offset=offset)


def _offset(word: Lemma) -> int:
    return next((int(found[1]) for f in word.features if (found := _OFFSET.fullmatch(f))), 1)
