"""From a predicate as a graph spells it to its plain words and the unit that it names."""

import re

from modeling.kg.names import predicate_phrase
from modeling.patterns.lexicon import UNITS

# An address, a prefix such as `dbo:`, a path such as `/people/person/`, or a class such as `Lake/`.
_NAMESPACE = re.compile(
    r"^(?:\w+://\S*[/#]|[a-z]\w*:(?=\w)|/(?:\w+/)+|(?:[a-z_]+\.){2,}|[A-Z][a-z]\w*/(?=[a-z]{4}))"
)
_BRACKETED = re.compile(r"[\s_]*[(\[](?P<in>in[\s_])?(?P<inside>[^()\[\]]+)[)\]]")
_UNIT_PREFIXES = ("square", "cubic", "sq")


def split_predicate(predicate: str, numeric: bool) -> tuple[list[str], str]:
    """`length_(in_metres)` is `(["length"], "metres")`, and so is `lengthMetres` if `numeric`."""
    text = _NAMESPACE.sub("", predicate.strip()).replace("(s)", "") or predicate
    text, unit = _without_bracketed_unit(text)
    words = [part for word in _phrase(text).split() for part in _alternatives(word)]
    if numeric and not unit:
        words, unit = _without_final_unit(words)
    return words or [predicate.strip()], unit


def _phrase(text: str) -> str:
    # In `birth-place` the hyphen is a separator; in `co-founder` it belongs to the word.
    if re.fullmatch(r"[a-z]+(?:-[a-z]+)+", text) and not re.match(r"(?:co|e|ex|non|re|sub)-", text):
        text = text.replace("-", " ")
    return predicate_phrase(text)


def _alternatives(word: str) -> list[str]:
    """`author/editor` is `author or editor`; `price/kg` is `price per kg`."""
    first, *others = word.split("/")
    if word in UNITS or word == "and/or" or not all(len(part) > 1 for part in (first, *others)):
        return [word] if word != "/" else ["or"]
    return [first, *(w for part in others for w in ("per" if part in UNITS else "or", part))]


def _without_bracketed_unit(text: str) -> tuple[str, str]:
    for match in _BRACKETED.finditer(text):
        unit = match["inside"].replace("_", " ").strip()
        rest = text[: match.start()] + text[match.end() :]
        if rest and any(word in UNITS for word in re.split(r"[\s/]", unit.lower())):
            return (text, "") if unit.startswith("per ") else (rest, unit)
    return text, ""


def _without_final_unit(words: list[str]) -> tuple[list[str], str]:
    if len(words) < 2 or words[-1].lower() not in UNITS:
        return words, ""
    start = len(words) - (2 if words[-2] in _UNIT_PREFIXES else 1)
    rest = words[: start - 1] if words[start - 1] == "in" else words[:start]
    # `number of days` and `price per kg` need their last word.
    if not rest or rest[-1] in ("of", "per", "active", "total", "num"):
        return words, ""
    return rest, " ".join(words[start:])
