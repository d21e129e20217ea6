"""Telling an article about a person, and the one word that prose calls them by."""

import re
from collections.abc import Mapping
from typing import Any

from modeling.kg.names import without_qualifier

_BIRTH_FIELD = re.compile(
    r"birth[ _]?(?:date|place)|date[ _]?of[ _]?birth|born|lived", re.IGNORECASE
)
_LIFE_DATES = re.compile(r"(?!The )[^(\n]{3,80}\([^()\n]*(?:\bborn\b|\d{4} ?[–-][^()\n]*\d{4}\))")
_SUFFIX = re.compile(r",.*| (?:[JS]r\.?|[IVX]+)$")


def short_name(article: Mapping[str, Any]) -> str | None:
    """`Cameron` for David Cameron and `Mao` for Mao Zedong, by what the article uses most."""
    words = _SUFFIX.sub("", without_qualifier(article["title"])).split()
    if len(words) < 2 or "of" in words or not _is_person(article):
        return None
    name = max(words[-1], words[0], key=article["text"].count)
    return name if name[0].isupper() and not name.endswith(".") else None


def _is_person(article: Mapping[str, Any]) -> bool:
    fields = (f["name"] for box in article["infoboxes"] if box["is_main"] for f in box["fields"])
    return bool(_LIFE_DATES.match(article["text"][:400])) or any(
        map(_BIRTH_FIELD.fullmatch, fields)
    )
