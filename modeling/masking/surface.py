"""The documented rules by which a name or value may be written otherwise than it was given."""

import re

from modeling.english.literals import MONTHS, parse_date, parse_quantity
from modeling.english.units import EVERYDAY_UNITS, in_words
from modeling.kg.names import without_qualifier

_CLASS_OF_THING = re.compile(
    r"(?i)(?:\b(?:actor|actress|album|architect|asteroid|author|band|book|car|city|comics|company"
    r"|composer|county|country|drug|film|footballer|game|genus|god|group|journal|magazine|moon|music"
    r"|newspaper|novel|painter|painting|planet|play|player|poet|province|publisher|rapper|region"
    r"|river|rocket|series|ship|singer|software|song|state|town|village|writer)|character|ist|ician)$"
)


def natural_form(name: str, is_subject: bool = False) -> str:
    """A date in words, a unit out of its brackets, or a name without its qualifier."""
    if (date := parse_date(name)) and date.year >= 1000:
        day = f" {date.day}," if date.day else ""
        return f"{MONTHS[date.month - 1]}{day} {date.year}"
    bare = without_qualifier(name)
    qualifier = name[len(bare) + 2 : -1]
    if quantity := parse_quantity(name):
        bare, qualifier = quantity
    if not qualifier:
        return name
    if re.search(r"\d", bare) and _is_unit(unit := in_words(qualifier)):
        return f"{bare} {unit}"
    # A value's brackets may be the fact itself, as in "HIV (negative)".
    has_figure = re.search(r"\d", re.sub(r"^\d{4} (?=\w)", "", qualifier))
    is_class = _CLASS_OF_THING.search(qualifier) or (is_subject and qualifier.istitle())
    return bare if is_class and not has_figure else name


def _is_unit(text: str) -> bool:
    """A known unit, a plural such as `knots`, or a symbol such as `kWh` or `km/h`."""
    words = text.lower().split()
    is_symbol = len(text) <= 4 and not re.search("[aeiou]", text) and not text.isupper()
    return (
        any(word in EVERYDAY_UNITS for word in words)
        or bool(re.search(r"[^su]s$|/", text))
        or is_symbol
    )
