"""Names that are codes or numbers, such as `Van 7` and `INV-2041`, and the noun that they show."""

import re
from functools import lru_cache

from modeling.english import senses
from modeling.writing.evidence import Clue

_CODE = re.compile(r"(?:[A-Z][a-z]+ #?(?=\d{3}|[A-Z]))?(?:[A-Z]+[ _-]?|#)?\d[\dA-Z./-]+")
_LETTERS_OF_A_CODE = re.compile(r"([A-Z]{3})[ _-]?\d")
_NUMBERED_NAME = re.compile(r"([A-Za-z]+) (?:[A-Z]{1,3} |No\. ?)?(?:\S*\d\S*|[A-Z])(?: ([a-z]+))?")


def is_a_code(name: str) -> bool:
    return bool(_CODE.fullmatch(name))


@lru_cache(maxsize=8192)
def noun_in_name(name: str) -> str | None:
    """`Van 7` is a van, and `Flat 5B lease` a lease."""
    match = _NUMBERED_NAME.fullmatch(name)
    noun = (match[2] or match[1]).lower() if match else None
    return noun if noun in senses.NUMBERED else None


def own_noun(name: str, clues: list[Clue]) -> str | None:
    """The one in its name. `INV-2041` is an invoice too, if it has an `invoice date`."""
    if not (letters := _LETTERS_OF_A_CODE.match(name)):
        return noun_in_name(name)
    fits = re.compile(".*".join(letters[1].lower())).match
    heads = (clue.key.split()[0] for clue in clues)
    return next((word for word in heads if word in senses.NUMBERED and fits(word)), None)
