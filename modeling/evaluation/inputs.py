"""Reading a file of outputs, and the references that go with it."""

import json
import re
from collections.abc import Sequence
from pathlib import Path

from modeling.errors import FactscribeError
from modeling.evaluation.entries import Entry, Output, entries_of
from modeling.generation import Mention
from modeling.kg.readers import read_pairs
from modeling.kg.readers.fields import SPLIT_SPELLINGS
from modeling.kg.readers.headers import is_header
from modeling.kg.readers.source import HEADER_WITHIN

_REFERENCE_FILE = re.compile(r"(.*)reference(\d+)(?:\.lex|\.txt)?")
# Tokenised outputs write `1 , 533 . 5`. Joining it changes no token, and lets its value be read.
_SPLIT_NUMBER = re.compile(r"(?<=\d) ([.-](?= \d)|,(?= \d{3}\b)) ")
# The challenge's files for the whole test set, which lists its seen entries first.
_OFFICIAL_PREFIX, _OFFICIAL_ENTRIES, _OFFICIAL_SEEN = "gold-all-cat-", 1862, 971


def read_aligned(
    data: bytes, name: str, *references: Path, split: str | None = None
) -> tuple[list[Output], list[Entry]]:
    """Outputs, a line each, and the entries that they answer.

    The number of lines picks among the references' splits, unless `split` names one.
    """
    outputs, written = read_outputs(data, name)
    choices, sources = _entries_by_split(references), " and ".join(map(str, references))
    if split is not None:
        if (split := SPLIT_SPELLINGS.get(split.lower(), split)) not in choices:
            raise FactscribeError(f"{sources} has no {split} split")
        choices = {split: choices[split]}
    if fitting := [each for each in choices.values() if written <= len(each) <= len(outputs)]:
        entries = max(fitting, key=lambda each: _shared_words(outputs, each))
        return outputs[: len(entries)], entries
    sizes = ", ".join(f"{len(entries):,} in {part}" for part, entries in choices.items())
    raise FactscribeError(
        f"{name} has {written:,} lines, which is not one for each entry of {sources} ({sizes})"
    )


def _shared_words(outputs: Sequence[Output], entries: Sequence[Entry]) -> int:
    """It tells which split was answered, where dev and test have the same size."""
    return sum(
        len({*output.text.lower().split()} & {*entry.references[0].lower().split()})
        for output, entry in zip(outputs, entries, strict=False)
    )


def _lines(data: bytes, name: object) -> list[str]:
    if b"\n" in data.rstrip():  # Then a carriage return ends no line.
        data = b"\n".join(line.rstrip(b"\r") for line in data.split(b"\n")).replace(b"\r", b" ")
    try:
        # Bytes split at real line ends only, not at a form feed or U+2028 inside a text.
        return [line.decode("utf-8-sig") for line in data.splitlines()]
    except UnicodeDecodeError as error:
        raise FactscribeError(f"{name} is not UTF-8 text: save it as UTF-8") from error


def _last_written(lines: list[str]) -> int:
    return max((number for number, line in enumerate(lines, 1) if line.strip()), default=0)


def read_outputs(data: bytes, name: str) -> tuple[list[Output], int]:
    """The outputs, and how many there are at least: blank lines at the end may be padding."""
    lines = _lines(data, name)
    written = {number: line for number, line in enumerate(lines, 1) if line.strip()}
    if not written:
        raise FactscribeError(f"{name} holds no outputs")
    if re.match(r'\s*\{\s*"', written[min(written)]):
        rows = [_json_output(line, f"{name}, line {number}") for number, line in written.items()]
        return rows, len(rows)
    return [Output(_SPLIT_NUMBER.sub(r"\1", line)) for line in lines], max(written)


def _json_output(line: str, place: str) -> Output:
    try:
        row = json.loads(line)
        return Output(
            str.rstrip(row["text"]),
            tuple(map(str, row.get("plan") or ())),
            row.get("fallback"),
            tuple(
                Mention(int(m["start"]), int(m["end"]), m["term"]) for m in row.get("mentions", ())
            ),
        )
    except (ValueError, KeyError, TypeError, RecursionError) as error:
        raise FactscribeError(f'{place} is not an output row such as {{"text": "..."}}') from error


def _entries_by_split(sources: Sequence[Path]) -> dict[str, list[Entry]]:
    paths: list[Path] = []
    for source in sources:
        if not source.exists():
            raise FactscribeError(f"the references {source} do not exist")
        if not (plain := _reference_files(source)) and len(sources) > 1:
            raise FactscribeError(
                f"{source} holds pairs, so it must be the only --references: "
                "only text files with a line for each entry can be combined"
            )
        paths += plain
    if paths:
        return {"all": _parallel_entries(paths)}
    pairs = read_pairs(str(sources[0]))
    splits = {
        split: entries_of(pair for pair in pairs if pair.split == split)
        for split in ("test", "dev", "train")
    }
    return {"all": entries_of(pairs)} | {name: found for name, found in splits.items() if found}


def _reference_files(source: Path) -> list[Path]:
    """Plain files with a reference a line: this one, or the numbered set in this folder."""
    if not source.is_dir():
        return [source] if _is_plain(source) else []
    sets: dict[str, dict[int, Path]] = {}
    for path in source.iterdir():
        if match := _REFERENCE_FILE.fullmatch(path.name):
            sets.setdefault(match[1], {})[int(match[2])] = path
    if len(sets) > 1 and _OFFICIAL_PREFIX not in sets:
        raise FactscribeError(f"{source} holds several sets of reference files: keep one a folder")
    chosen = sets.get(_OFFICIAL_PREFIX) or next(iter(sets.values()), {})
    return [path for _, path in sorted(chosen.items())]


def _is_plain(path: Path) -> bool:
    if path.suffix.lower() == ".tsv":
        top = _lines(path.read_bytes(), path)[:HEADER_WITHIN]
        return not any(is_header(re.split("[\t,;]", line.replace('"', ""))) for line in top)
    return path.suffix.lower() in (".lex", ".txt", ".ref", "")


def _parallel_entries(paths: list[Path]) -> list[Entry]:
    columns = [_lines(path.read_bytes(), path) for path in paths]
    count = max(map(_last_written, columns))
    if not count:
        raise FactscribeError(f"{paths[0]} holds no references")
    for path, lines in zip(paths, columns, strict=True):
        if len(lines) < count:
            raise FactscribeError(f"{path} has {len(lines):,} lines, and its fellows {count:,}")
    official = paths[0].name.startswith(_OFFICIAL_PREFIX) and count == _OFFICIAL_ENTRIES
    entries = []
    for row in range(count):
        references = tuple(r for lines in columns for r in lines[row].split("\t") if r.strip())
        if not references:
            raise FactscribeError(f"{paths[0]}, line {row + 1}: the entry has no reference")
        subset = ("seen" if row < _OFFICIAL_SEEN else "unseen") if official else ""
        entries.append(Entry(references, subset=subset))
    return entries
