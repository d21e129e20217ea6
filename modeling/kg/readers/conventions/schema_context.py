"""schema.org's facts whose sense depends on their subject's type or its other facts."""

import re
from collections import Counter

from modeling.kg.readers import claims as reasons
from modeling.kg.readers.claims import Claim
from modeling.kg.readers.conventions.schema_values import Values
from modeling.kg.readers.nodes import LITERAL, SCHEMA, literal

_COUNTED = {"numTracks": "track", "numberOfItems": "itemListElement"}
_LOCAL_TIMES = ("startDate", "endDate", "doorTime", "pickupTime", "dropoffTime")
_OFFSET = re.compile(r"(?<=\d\d:\d\d)[-+](?!00:?00)\d\d:?\d\d$")
_NOT_WRITTEN = re.compile(r"VideoGame|Software|Application|(Video|Audio|Image)Object|TVSe|Podcast")
"""The `author` of these made them, and need not have written anything."""
_ADDRESS = ("streetAddress", "addressLocality", "addressRegion", "addressCountry", "postalCode")


def in_context(subject: str, kinds: str, claims: list[Claim], values: Values) -> list[Claim]:
    said = Counter(_name(claim) for claim in claims if not claim.left_out)
    places = values.nodes(subject, "location", "pickupLocation")
    # Where a thing has an address, a reader takes its times to be that place's.
    is_somewhere = any(values.nodes(place, "address") for place in places)

    def judged(claim: Claim) -> Claim:
        name = _name(claim)
        text = values.words(claim.value, name) if claim.value[0] == LITERAL else ""
        if name in _COUNTED and text == str(said[_COUNTED[name]]):
            return claim.without(reasons.IMPLIED)
        if name in _LOCAL_TIMES and is_somewhere and _OFFSET.search(text):
            return claim._replace(value=literal(_OFFSET.sub("", text)))
        if name == "author" and _NOT_WRITTEN.search(kinds):
            return claim._replace(words="creator")
        if name == "duration" and "Object" in kinds and re.fullmatch(r"P\d+M", text):
            return claim.without(reasons.UNCERTAIN)  # It says months, and must mean minutes.
        if said["artMedium"] == said["artworkSurface"] == 1:
            if name == "artMedium":
                surface = values.text(subject, "artworkSurface")
                return claim._replace(value=literal(f"{text} on {surface}")) if text else claim
            if name == "artworkSurface":
                return claim.without(reasons.IMPLIED)
        return claim

    return _with_own_address(subject, [c if c.left_out else judged(c) for c in claims], values)


def _with_own_address(subject: str, claims: list[Claim], values: Values) -> list[Claim]:
    """Pages put an address's parts on the thing itself too."""
    parts = [claim for claim in claims if _name(claim) in _ADDRESS and not claim.left_out]
    if len(parts) < 2 or not (address := values.address(subject)):
        return claims
    words = "address" if values.nodes(subject, "streetAddress") else "located in"
    whole = parts[0]._replace(value=literal(address), words=words)
    rest = [claim.without(reasons.IMPLIED) for claim in parts[1:]]
    return [whole, *rest, *(claim for claim in claims if claim not in parts)]


def _name(claim: Claim) -> str:
    return claim.path[0].removeprefix(SCHEMA)
