"""The documented rules by which a name or value may be written otherwise than it was given."""

import re

from modeling.kg.literals import MONTHS, parse_date, parse_quantity
from modeling.kg.names import without_qualifier
from modeling.masking.words import UNITS

_LONGEST_QUALIFIED_NAME = 8
_PLAIN_PERSONAL_NAME = re.compile(r"(?:[^\W\d_]+\.? ){1,2}([^\W\d_]{3,}(?:-[^\W\d_]+)?)")


def natural_form(name: str) -> str:
    """A date in words, a unit out of its brackets, or a name without its qualifier."""
    if (date := parse_date(name)) and date.year >= 1000:
        day = f" {date.day}," if date.day else ""
        return f"{MONTHS[date.month - 1]}{day} {date.year}"
    if quantity := parse_quantity(name):
        return f"{quantity.number} {_unit_in_words(quantity.unit)}".strip()
    bare = without_qualifier(name)
    qualifier = name[len(bare) + 2 : -1]
    if qualifier in UNITS and re.search(r"\d", bare):
        return f"{bare} {qualifier}"
    # Brackets with a figure in them, or at the end of running text, hold a fact.
    has_figure = re.search(r"\d", re.sub(r"^\d{4} (?=\w)", "", qualifier))
    return name if has_figure or len(bare.split()) > _LONGEST_QUALIFIED_NAME else bare


def surname(name: str) -> str | None:
    """The short second mention of a person with a plain name of two or three words."""
    match = _PLAIN_PERSONAL_NAME.fullmatch(name)
    return match[1] if match and name.istitle() and match[1] not in ("Junior", "Senior") else None


def indefinite_article(following: str) -> str:
    word = re.split(r"[\s-]", following)[0]
    if word.isupper() and word[0].isalpha() and len(word) <= 4:
        return "an" if word[0] in "AEFHILMNORSX" else "a"
    vowel_sound = r"[aio](?!ne\b)|e(?!u)|u(?!ni|s[eau]|ti|k|r[aou])|hono|hour|heir|8|1[18]\b"
    return "an" if re.match(vowel_sound, word.lower()) else "a"


def _unit_in_words(unit: str) -> str:
    """`kilometrePerSeconds` is spaced out; symbols such as `kWh` are left alone."""
    return re.sub(r"(?<=[a-z]{3})[A-Z](?=[a-z]{2})", lambda match: f" {match[0].lower()}", unit)
