"""From a predicate as a graph spells it to its plain words and the unit that it names."""

import re

from modeling.kg.names import predicate_phrase
from modeling.patterns.lexicon import ACRONYMS, PREPOSITIONS, UNITS, is_participle, is_plural

# An address, a prefix such as `dbo:`, a path such as `/people/person/`, or a class such as `Lake/`.
_NAMESPACE = re.compile(
    r"^(?:\w+://\S*[/#]|[a-z]\w*:(?=\w)|/(?:\w+/)+|(?:[a-z_]+\.){2,}|[A-Z][a-z]\w*/(?=[a-z]{4}))"
)
_BRACKETED = re.compile(r"[\s_]?[(\[](?:in[\s_])?([^()\[\]]+)[)\]]")
_MIXED_CASE_UNIT = re.compile(r"(?<=[\s_])(?:[km][AHJW]h?z?|mmHg|[GM]Hz|dB|kB)$")
_UNIT_PREFIXES = ("square", "cubic", "sq")


def split_predicate(predicate: str, numeric: bool) -> tuple[list[str], str]:
    """`length_(in_metres)` is `(["length"], "metres")`, and so is `lengthMetres` if `numeric`."""
    text = _NAMESPACE.sub("", predicate.strip()).replace("(s)", "") or predicate
    text, unit = _without_bracketed_unit(text)
    if numeric and not unit and (match := _MIXED_CASE_UNIT.search(text)):
        text, unit = text[: match.start()], match[0]
    words = [part for word in _words(text) for part in _alternatives(word)]
    if numeric and not unit:
        words, unit = _without_final_unit(words)
    return words or [predicate.strip()], unit


def _words(text: str) -> list[str]:
    if re.fullmatch(r"[a-z][A-Z]+", text):
        return [text]  # `pH`, `mRNA`
    if re.fullmatch(r"[a-z]+(?: \S+)+", text) and not re.search(r"[a-z][A-Z]|_", text):
        words = text.split()  # Typed as prose, so its capitals mark names.
    else:
        words = predicate_phrase(text.lower() if _is_shouted(text) else text).split()
    parts = words[0].split("-") if len(words) == 1 else []
    if all(parts) and (len(parts) > 2 or {"has", "is", *PREPOSITIONS} & set(parts)):
        words = parts  # `part-of`, but not `half-life`
    if words[:1] == ["co"] and words[1:]:
        words = [f"co-{words[1]}", *words[2:]]
    return [word.upper() if word.upper() in ACRONYMS else word for word in words]


def _is_shouted(text: str) -> bool:
    """`ACTED_IN` and `OWNS`, as property graphs spell them, but not `ISBN`."""
    word = text.lower()
    return text.isupper() and (
        len(text) > 4 or "_" in text or is_plural(word) or is_participle(word)
    )


def _alternatives(word: str) -> list[str]:
    """`author/editor` is `author or editor`; `price/kg` is `price per kg`."""
    first, *others = word.split("/")
    if word in UNITS or word == "and/or" or not all(len(part) > 1 for part in (first, *others)):
        return [word] if word != "/" else ["or"]
    return [first, *(w for part in others for w in ("per" if part in UNITS else "or", part))]


def _without_bracketed_unit(text: str) -> tuple[str, str]:
    for match in _BRACKETED.finditer(text):
        unit = match[1].replace("_", " ").strip()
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
    return rest, " ".join([*words[start:-1], UNITS[words[-1].lower()]])
