"""schema.org's facts that the subject's name or another fact says, or that a reader assumes."""

import re

from modeling.kg import classes
from modeling.kg.names import fold
from modeling.kg.readers import claims as reasons
from modeling.kg.readers.claims import Claim
from modeling.kg.readers.conventions.schema_values import property_of
from modeling.kg.readers.naming import Names

_ASSUMED = {
    "event": ("scheduled", "in person", "in stock"),
    "software": ("in stock",),
    "product": ("new",),
}
_OFTEN_IN_THE_NAME = frozenset(
    """about workFeatured workPerformed workPresented exampleOfWork recordingOf isBasedOn readBy
    partOfSeries performer announcementLocation location broadcastOfEvent fundedItem seasonNumber
    episodeNumber color size variableMeasured temporalCoverage legislationType superEvent
    datePublished""".split()
)
_ADDS_NOTHING_TO = {
    "location": "address",
    "provider": "publisher",
    "broadcastDisplayName": "broadcastAffiliateOf",
    "additionalProperty": "category",
}
"""Where both have the same value."""


def without_repeats(subject: str, claims: list[Claim], names: Names) -> list[Claim]:
    kinds = classes.of_type(names.type_name(subject) or "")
    assumed = {value for kind in kinds for value in _ASSUMED.get(kind, ())}
    own = _words(names.name(subject) or "")
    texts: dict[str, list[str]] = {}
    for claim in claims:
        if not claim.left_out:
            texts.setdefault(property_of(claim), []).append(names.name(claim.value) or "")
    in_name = {
        name
        for name, values in texts.items()
        if name in _OFTEN_IN_THE_NAME and all(_is_within(_words(text), own) for text in values)
    }

    def is_implied(claim: Claim) -> bool:
        name, text = property_of(claim), names.name(claim.value) or ""
        if name == "provider" and "work" not in kinds:
            return False  # Only a work's publisher is sure to be said.
        if name == "alternateName":
            return len(own) > 2 and len(own - _words(text)) <= 1 and len(_words(text) & own) > 1
        return (
            name in in_name
            or (text in assumed and (name == "offers" or name.startswith(("event", "item"))))
            or text in texts.get(_ADDS_NOTHING_TO.get(name, ""), ())
        )

    return [c.without(reasons.IMPLIED) if not c.left_out and is_implied(c) else c for c in claims]


def _is_within(words: set[str], name: set[str]) -> bool:
    """A long title may have one word more, such as a year."""
    return bool(words) and len(words - name) <= (len(words) > 4)


def _words(text: str) -> set[str]:
    return set(re.findall(r"[^\W_]+", fold(text)))
