"""An edge on its way to being a fact, and the reasons for which it may not become one."""

from typing import NamedTuple

from modeling.kg.readers.records import NodeQualifiers

# Reasons that leave a list shorter than it is, so that a text must say "including".
OVER_THE_CAP = "over the cap"
UNLABELLED = "unlabelled"
UNNAMED = "unnamed"
LONG_LITERAL = "long literal"
UNCERTAIN = "uncertain"
MARKUP = "markup"
OUTRANKED = "outranked"
URL = "URL"
TRUNCATED = "truncated"
CUTTING = frozenset(
    (OVER_THE_CAP, UNLABELLED, UNNAMED, LONG_LITERAL, UNCERTAIN, MARKUP, OUTRANKED, URL, TRUNCATED)
)

# Reasons that `--keep-all` overrides.
IDENTIFIER = "identifier"
SECRET = "secret"
SAME_AS = "sameAs"
COORDINATES = "coordinates"
HOUSEKEEPING = "housekeeping"
TRIVIA = "trivia"
OPTIONAL = frozenset((IDENTIFIER, SECRET, URL, SAME_AS, COORDINATES, HOUSEKEEPING))

DETAIL = "detail"
EXCLUDED = "excluded"
IMPLIED = "implied"
NO_VALUE = "no value"
OTHER_LANGUAGE = "other language"
QUALIFIER = "qualifier"
SUPERSEDED = "superseded"


class Claim(NamedTuple):
    path: tuple[str, ...]
    """The predicates that lead from the subject to the value. A mapping's rules match these."""
    value: str
    qualifiers: NodeQualifiers = ()
    words: str = ""
    """The predicate to say, where it is not the path's own."""
    left_out: str = ""
    order: int = 0
    """Its place among the predicate's values, where the source has an order."""
    importance: float | None = None
    """Where the source knows better than the vocabulary."""

    def without(self, reason: str) -> "Claim":
        return self._replace(left_out=reason)
