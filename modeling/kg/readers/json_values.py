"""Decoding JSON: numbers as written, no key twice, and a limit on nesting."""

import json
import re
from collections import Counter
from collections.abc import Sequence
from itertools import chain
from typing import Any

from modeling.errors import FactscribeError
from modeling.kg.readers.records import MAX_NESTING, TOO_DEEP, require_text
from modeling.kg.readers.source import InputFile

_PUNCTUATION = re.compile(r"[\s,:]*")
_STRING = re.compile(r'"(?:[^"\\]|\\.)*+"')


def _unique_keys(members: list[tuple[str, Any]]) -> dict[str, Any]:
    if len(found := dict(members)) < len(members):
        [(key, _)] = Counter(key for key, _ in members).most_common(1)
        raise FactscribeError(f"the key {key!r:.80} appears twice in one object")
    return found


# Numbers stay as they are written: 1.50 is not 1.5.
_DECODER = json.JSONDecoder(
    parse_float=str, parse_int=str, object_pairs_hook=_unique_keys, strict=False
)


def load_json(source: InputFile) -> Any:
    try:
        return decode(text := source.text(), len(text) - len(text.lstrip()), whole=True)[0]
    except ValueError as error:
        raise fatal(source, error) from error


def decode(text: str, start: int, whole: bool = False) -> tuple[Any, int]:
    """The value at `start`, and where it ends. With `whole`, nothing may follow it."""
    try:
        value, end = _DECODER.raw_decode(text, start)
    except RecursionError as error:
        raise FactscribeError(TOO_DEEP) from error
    except json.JSONDecodeError as error:
        require_text(text[error.pos : error.pos + 2])
        raise
    if whole and text[end:].strip(", \t\n"):
        raise json.JSONDecodeError("Extra data", text, end)
    level = [value]
    for _ in range(MAX_NESTING + 1):
        nested = (
            v.values() if isinstance(v, dict) else v for v in level if isinstance(v, list | dict)
        )
        if not (level := list(chain.from_iterable(nested))):
            return value, end
    raise FactscribeError(TOO_DEEP)


def position_of(text: str, start: int, path: Sequence[str | int]) -> int:
    """Where the value starts that these keys and places lead to, in valid JSON."""

    def after(position: int) -> int:
        gap = _PUNCTUATION.match(text, position)
        return gap.end() if gap else position

    for step in path:
        if text[start] not in "[{":
            break
        start, place = after(start + 1), 0
        while True:
            key: object = place
            if isinstance(step, str):
                key, end = _DECODER.raw_decode(text, start)
                start = after(end)
            if key == step:
                break
            start, place = after(_DECODER.raw_decode(text, start)[1]), place + 1
    return start


def cause_of(error: ValueError) -> str:
    if isinstance(error, json.JSONDecodeError):
        return f"not valid JSON: {error.msg.removesuffix(' at')} at column {error.colno}"
    return str(error)


def fatal(source: InputFile, error: ValueError) -> FactscribeError:
    where = source.at(error.lineno) if isinstance(error, json.JSONDecodeError) else source.name
    return FactscribeError(f"{where}: {cause_of(error)}")


def is_one_to_a_line(lines: Sequence[str]) -> bool:
    """Whether a file that starts so has a value on each line. One line may be bad, or cut off."""

    def is_whole(line: str) -> bool:
        bare = _STRING.sub("", line).strip(" \t\ufeff,")
        opened = bare.count("{") + bare.count("[")
        return bare.startswith(("{", "[")) and opened == bare.count("}") + bare.count("]")

    if len(lines) < 2 or is_whole(lines[0]):
        return len(lines) > 1
    # After a bad first line, nothing closes what it opened.
    return all(line.startswith('{"') and is_whole(line) for line in lines[1:3]) and not any(
        line.rstrip().endswith(",") for line in lines[:2]
    )
