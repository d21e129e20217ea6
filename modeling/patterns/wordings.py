"""The user's own wording for predicates, from a TOML file."""

import re
import tomllib
from collections.abc import Mapping
from os import PathLike, fspath

from modeling.errors import FactscribeError
from modeling.kg.names import predicate_key
from modeling.storage import files

SUBJECT = "{subject}"
OBJECT = "{object}"
_EXAMPLE = 'birthPlace = "{subject} was born in {object}"'
_SLOT = re.compile(r"\{\s*([^{}]*?)\s*\}")

Wordings = Mapping[str, str]
"""A sentence with `{subject}` and `{object}` in it, by `predicate_key` of the predicate."""


def read_wordings(path: str | PathLike[str]) -> Wordings:
    location = fspath(path)
    try:
        entries = tomllib.loads(files.read_bytes(location).decode("utf-8-sig"))
    except OSError as error:
        raise FactscribeError(f"cannot read the wordings in {location}: {error}") from error
    except UnicodeDecodeError as error:
        raise FactscribeError(f"{location} is not UTF-8 text: save it as UTF-8") from error
    except tomllib.TOMLDecodeError as error:
        raise FactscribeError(
            f"{location} is not TOML: {error}.\nWrite lines such as {_EXAMPLE}, with straight "
            "quotes, and quote a predicate that holds spaces or punctuation."
        ) from error
    if not entries:
        raise FactscribeError(f"{location} holds no wording: write lines such as {_EXAMPLE}")
    wordings: dict[str, str] = {}
    for predicate, entry in entries.items():
        wording = _checked(entry, f"{location}: the wording of {predicate!r}")
        if wordings.setdefault(predicate_key(predicate), wording) != wording:
            raise FactscribeError(
                f"{location} has two wordings for {predicate_key(predicate)!r}: keep one"
            )
    return wordings


def _checked(entry: object, where: str) -> str:
    if not isinstance(entry, str):
        raise FactscribeError(
            f"{where} is not a text: write lines such as {_EXAMPLE}, under no [heading], "
            "and quote a predicate that holds a dot"
        )
    wording = _SLOT.sub(lambda slot: f"{{{slot[1].lower()}}}", " ".join(entry.split()))
    if re.search(r"[{}]", wording.replace(SUBJECT, "").replace(OBJECT, "")):
        raise FactscribeError(f"{where} has braces other than {SUBJECT} and {OBJECT}")
    for slot in (SUBJECT, OBJECT):
        if slot not in wording:
            raise FactscribeError(f"{where} lacks {slot}")
    return wording
