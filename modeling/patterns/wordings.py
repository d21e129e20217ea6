"""The user's own wordings for predicates, from a TOML file."""

import re
import tomllib
import unicodedata
from os import PathLike, fspath

from modeling.errors import FactscribeError
from modeling.kg.names import predicate_key
from modeling.kg.properties import Variant, variants_of
from modeling.patterns.frames import parse_frame, slots_of
from modeling.patterns.phrasebook import Wordings
from modeling.patterns.qualifiers import qualifier_key

_EXAMPLE = 'birthPlace = "{subject} was born in {object}"'
_SLOT = re.compile(r"\{\s*([^{}]*?)\s*\}")
_STYLE = re.compile(r"(?:(?:an?|the|adjective|quoted|amount) )?")


def read_wordings(path: str | PathLike[str]) -> Wordings:
    from modeling.storage import files

    location = fspath(path)
    try:
        text = files.read_bytes(location).decode("utf-8-sig")
    except OSError as error:
        raise FactscribeError(f"cannot read the wordings in {location}: {error}") from error
    except UnicodeDecodeError as error:
        raise FactscribeError(f"{location} is not UTF-8 text: save it as UTF-8") from error
    return parse_wordings(text, location)


def parse_wordings(text: str, location: str) -> Wordings:
    try:
        entries = tomllib.loads(unicodedata.normalize("NFC", text))
    except tomllib.TOMLDecodeError as error:
        raise FactscribeError(
            f"{location} is not TOML: {error}.\nWrite lines such as {_EXAMPLE}, with straight "
            "quotes, and quote a predicate that holds spaces or punctuation."
        ) from error
    if not entries:
        raise FactscribeError(f"{location} holds no wording: write lines such as {_EXAMPLE}")
    wordings: dict[str, tuple[Variant, ...]] = {}
    for predicate, entry in entries.items():
        variants = _variants(entry, f"{location}: the wording of {predicate!r}")
        if wordings.setdefault(predicate_key(predicate), variants) != variants:
            raise FactscribeError(
                f"{location} has two wordings for {predicate_key(predicate)!r}: keep one"
            )
    return wordings


def _variants(entry: object, where: str) -> tuple[Variant, ...]:
    table = entry if isinstance(entry, dict) else {"say": entry}
    when = table.get("when", {})
    texts = [*when.values(), table.get("say", "")] if isinstance(when, dict) else [None]
    if not table or table.keys() - {"say", "when"} or not all(map(_is_wording, texts)):
        raise FactscribeError(
            f"{where} is not a text: write lines such as {_EXAMPLE}, and quote a predicate that "
            "holds a dot. Under a predicate's [heading] stand only `say` and `when.CONDITION`, so "
            "put plain lines above the first heading"
        )
    variants = []
    for given, wordings in variants_of(table):
        conditions = tuple(map(_condition, given))
        if not all(conditions):
            raise FactscribeError(f"{where} has an empty condition")
        names_value = any(name in ("true", "false") or name[0] == "=" for name in conditions)
        checked = tuple(_checked(wording, names_value, where) for wording in wordings)
        variants.append(Variant(conditions, checked))
    return tuple(variants)


def _is_wording(value: object) -> bool:
    texts = value if isinstance(value, list) and value else [value]
    return all(isinstance(text, str) for text in texts)


def _condition(text: str) -> str:
    if text.lower().startswith("with "):
        return f"with {qualifier_key(text[5:])}"
    return text if text.startswith("=") else predicate_key(text)


def _checked(text: str, names_value: bool, where: str) -> str:
    wording = _SLOT.sub(lambda slot: f"{{{_slot(slot[1])}}}", " ".join(text.split()))
    if re.search(r"[{}]", _SLOT.sub(lambda slot: "" if slot[1] else "{", wording)):
        raise FactscribeError(f"{where} has a brace that opens or closes no slot")
    slots = {slot.name for slot in slots_of(parse_frame(wording, "user").parts)}
    for name in ["subject"] if names_value else ["subject", "object"]:
        if f"{{{name}}}" not in wording and name not in slots:
            raise FactscribeError(f"{where} lacks {{{name}}}")
    return wording


def _slot(inside: str) -> str:
    if "|" in inside:
        return inside
    style = ((match := _STYLE.match(inside.lower())) and match[0]) or ""
    return style + qualifier_key(inside[len(style) :])
