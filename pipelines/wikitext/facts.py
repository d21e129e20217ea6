"""The facts in an article's infobox, with cleaned values and readable predicates."""

import re
from collections.abc import Iterable, Iterator, Mapping
from typing import Any, NamedTuple

from pipelines.wikitext import keys
from pipelines.wikitext.keys import Key
from pipelines.wikitext.values import NUMERAL, Value, field_values, read_period

Box = Mapping[str, Any]
_Fields = Mapping[Key, Mapping[str, Any]]

_BIRTH = frozenset(["birthdate", "dateofbirth", "birthplace", "placeofbirth"])


class InfoboxFact(NamedTuple):
    """A triple whose subject is the article."""

    predicate: str
    value: str
    """As the infobox words it."""
    target: str | None = None
    """The title that the value links to."""
    start: str | None = None
    end: str | None = None
    time: str | None = None
    role: str | None = None


def subject_type(infoboxes: Iterable[Box]) -> tuple[str, bool]:
    """What the article is about, or nothing, and whether that is a person."""
    for box in infoboxes:
        if box["is_main"]:
            stems = {keys.read_key(field["name"]).stem for field in box["fields"]}
            return keys.subject_type(box["name"], has_birth=not _BIRTH.isdisjoint(stems))
    return "", False


def infobox_facts(infoboxes: list[Box]) -> list[InfoboxFact]:
    """The facts in one cell of the `infoboxes` column of `articles`."""
    kind, is_person = subject_type(infoboxes)
    facts: list[InfoboxFact] = []
    for box in (box for box in infoboxes if box["is_main"]):
        fields = {keys.read_key(field["name"]): field for field in box["fields"]}
        texts = {key.stem + key.number: field["text"] for key, field in fields.items()}
        for key in fields:
            if predicate := _labelled(key, texts, keys.predicate_of(key, kind, is_person)):
                facts += _facts(predicate, key, fields, texts)
    return list(dict.fromkeys(facts))


def _labelled(key: Key, texts: Mapping[str, str], own: str) -> str:
    if not (rule := keys.rules()["labelled"].get(key.stem)):
        return own
    label = _companion(rule["by"], key, texts)
    return next((p for pattern, p in rule["predicates"].items() if re.search(pattern, label)), "")


def _companion(names: str, key: Key, texts: Mapping[str, str]) -> str:
    return next(filter(None, map(texts.get, names.replace("#", key.number).split("|"))), "")


def _facts(
    predicate: str, key: Key, fields: _Fields, texts: Mapping[str, str]
) -> Iterator[InfoboxFact]:
    is_later = key.number not in ("", "0", "1") and key.stem not in keys.rules()["labelled"]
    if is_later and keys.has_kind(predicate, "dates"):
        return  # `launch2` dates a relaunch, or one abroad.
    field = fields[key]
    values = list(field_values(field, predicate))
    rule = keys.rules()["companions"].get(key.stem, {})
    companions = {name: _companion(names, key, texts) for name, names in rule.items()}
    # Parallel lists: the third line of `years` dates the third line of `clubs`.
    periods = companions.pop("period", "").splitlines()
    if periods and not len(periods) == len(values) == field["text"].count("\n") + 1:
        return
    for place, value in enumerate(values):
        if not (text := _measured(_in_full(value.text, predicate, texts), predicate, key, fields)):
            continue
        if periods:
            if not (period := read_period(periods[place])):
                continue
            value = _during(value, *period)
        fact = InfoboxFact(predicate, text, *value[1:])
        if predicate == "former team" and fact.start and not fact.end:
            fact = fact._replace(predicate="team")  # `pastteams` lists the present one too.
        yield fact._replace(**_qualifiers(companions))


def _in_full(text: str, predicate: str, texts: Mapping[str, str]) -> str:
    """A taxobox shortens the genus in a species' name. A rank or a code may repeat its key."""
    genus = texts.get("genus", "").lstrip("†")
    if predicate == "species" and genus.isalpha() and text.startswith(f"{genus[0]}. "):
        return genus + text[2:]
    return text.removeprefix(f"{predicate} ") if predicate in ("clade", "ISBN", "ISSN") else text


def _during(value: Value, start: str | None, end: str | None) -> Value:
    return value._replace(time=start) if start == end else value._replace(start=start, end=end)


def _qualifiers(companions: Mapping[str, str]) -> dict[str, Any]:
    found = {}
    for name, text in companions.items():
        values = field_values({"text": text, "links": []}, name if name == "role" else "date")
        if value := next(values, None):
            found[name] = value.text
        elif name != "role" and (year := re.search(r"\d{4}", text)):
            found[name] = year[0]
    return found


def _measured(text: str, predicate: str, key: Key, fields: _Fields) -> str | None:
    """A number with the unit in its key. `height_in` is the rest of `height_ft`."""
    if key.unit == "in" and key._replace(unit="ft") in fields:
        return None
    if not NUMERAL.fullmatch(text) or keys.has_kind(predicate, "dates"):
        return text
    if not key.unit:
        is_count = keys.has_kind(predicate, "numbers") and "density" not in predicate
        return text if is_count or keys.has_kind(predicate, "periods") else None
    inches = fields.get(key._replace(unit="in")) if key.unit == "ft" else None
    rest = f" {inches['text']} in" if inches else ""
    return f"{text}{'' if key.unit == '%' else ' '}{key.unit}{rest}"
