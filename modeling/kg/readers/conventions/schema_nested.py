"""schema.org's nested nodes, such as offers, ratings and addresses, as one fact each."""

import re
from collections import Counter
from collections.abc import Iterator

from modeling.kg.readers import claims as reasons
from modeling.kg.readers.claims import Claim
from modeling.kg.readers.conventions.base import qualifier
from modeling.kg.readers.conventions.schema_values import (
    Values,
    as_rate,
    opening_hours,
    property_of,
)
from modeling.kg.readers.nodes import LITERAL, PLAIN, SCHEMA, literal

_CONDITIONS = (
    "eligibleQuantity eligibleCustomerType eligibleTransactionVolume validForMemberTier priceType "
    "priceComponentType businessFunction billingDuration billingIncrement"
).split()
"""A price under one of these is not simply the price."""
_OFFER_SAYS = ("availability", "itemCondition", "seller")
_NAMED_VALUES = ("additionalProperty", "exifData", "recipeIngredient")
_OPENING_HOURS = SCHEMA + "openingHours", SCHEMA + "openingHoursSpecification"
_STANDS_FOR = ("audienceType", "credentialCategory", "addressCountry", "codeValue", "flightNumber")
"""A node with no name goes by one of these."""
SAID = frozenset(
    """price lowPrice highPrice minPrice maxPrice priceCurrency priceSpecification referenceQuantity
    itemOffered ratingValue bestRating reviewCount ratingCount value minValue maxValue currency
    unitCode unitText address streetAddress addressLocality addressRegion telephone email
    contactType text""".split()
).union(_OFFER_SAYS, _STANDS_FOR)
"""The properties of a nested node that its fact is made of. Any other is counted as a detail."""


class NestedNodes:
    def __init__(self, values: Values) -> None:
        self._values = values

    def claims(
        self, claim: Claim, owner: str, own: set[str], kinds: str, label: str | None
    ) -> Iterator[Claim]:
        """For a claim whose subject has the types `owner`, and whose value has the properties
        `own`, the types `kinds` and this name."""
        values, node, name = self._values, claim.value, property_of(claim)
        if label and values.text(node, "value").lower() == "false" and name != "additionalProperty":
            yield claim.without(reasons.NO_VALUE)  # An amenity that the place does not have.
        elif name == "offers" or (name == "priceSpecification" and not label):
            yield from self._offer(claim)
        elif "itemOffered" in own:
            yield from (claim._replace(value=item) for item in values.nodes(node, "itemOffered"))
        elif "ratingValue" in own:
            yield self._rating(claim)
        elif "PropertyValue" in kinds and label:
            yield self._property(claim, name, label) if name in _NAMED_VALUES else claim
        elif own & {"value", "minValue", "maxValue", "price"} and (
            "Value" in kinds or "Amount" in kinds or not label
        ):
            yield _saying(claim, as_rate(values.amount(node, "value", "price"), name))
        elif own & {"streetAddress", "addressLocality", "addressRegion"}:
            is_town = name == "address" and "streetAddress" not in own
            is_own = name == "location" and "streetAddress" in own and "Event" not in owner
            words = "location" if is_town else "address" if is_own else ""
            yield _at(claim._replace(words=words), values.address(node))
        elif "latitude" in own and not label:
            yield claim.without(reasons.COORDINATES)
        elif "ContactPoint" in kinds or name == "contactPoint":
            yield from self._contact(claim)
        elif "address" in own and (not label or name.lower().endswith(("location", "at"))):
            yield self._place(claim, label)
        elif label or not (kinds or own.intersection(_STANDS_FOR)):
            yield claim
        elif (
            text := values.text(node, "text")
            if "Answer" in kinds
            else values.text(node, *_STANDS_FOR)
        ):
            yield _saying(claim, text)
        else:  # Its facts can only be said as "x y of z", so they are kept for those who ask.
            yield claim._replace(importance=0)

    def _offer(self, claim: Claim) -> Iterator[Claim]:
        values, offer = self._values, claim.value
        for node in (offer, *values.nodes(offer, "priceSpecification")):
            if not (price := values.amount(node, "price")):
                continue
            conditions = values.nodes(offer, *_CONDITIONS) + values.nodes(node, *_CONDITIONS)
            per = [values.amount(quantity) for quantity in values.nodes(node, "referenceQuantity")]
            if not all(per) or not all(condition.endswith("Sell") for condition in conditions):
                yield claim.without(reasons.DETAIL)
                continue
            if per and " per " not in price:
                price += " per " + re.sub(r"^1 (.*?)s?$", r"\1", per[0])
            yield _saying(claim, price, "price")
        is_lent = any(each.endswith("LeaseOut") for each in values.nodes(offer, "businessFunction"))
        for name in () if is_lent else _OFFER_SAYS:
            if text := values.text(offer, name):
                yield _saying(claim, text, name)

    def _rating(self, claim: Claim) -> Claim:
        """A scale that is not given is taken to be out of 5, as schema.org defines it."""
        node, text = claim.value, self._values.text
        rating = text(node, "ratingValue")
        if re.fullmatch(r"\d{1,3}\.\d{3,}", rating):
            rating = f"{float(rating):.1f}"
        is_on_usual_scale = re.fullmatch(r"[0-4]([.,]\d+)?|5([.,]0+)?", rating)
        best = text(node, "bestRating") or ("5" if is_on_usual_scale else "")
        scale = qualifier("out of", best if best[:1].isdigit() else "")
        reviews = qualifier("review count", text(node, "reviewCount"))
        ratings = qualifier("rating count", text(node, "ratingCount"))
        if claim.path[0] == SCHEMA + "starRating":
            return _saying(claim, rating, "star rating")
        words = "rating given" if claim.path[0] == SCHEMA + "reviewRating" else "rating"
        return _saying(claim._replace(qualifiers=scale + (reviews or ratings)), rating, words)

    def _property(self, claim: Claim, name: str, label: str) -> Claim:
        amount = self._values.amount(claim.value)
        if name == "recipeIngredient":
            return _saying(claim, f"{amount} {label}")
        importance = None if name == "additionalProperty" else 1
        return _saying(claim._replace(importance=importance), amount, label)

    def _place(self, claim: Claim, label: str | None) -> Claim:
        """A named place is said with its town, and any other by its whole address."""
        address = self._values.nodes(claim.value, "address")[0]
        if not label:
            return _at(claim, self._values.address(address))
        town = self._values.text(address, "addressLocality")
        venue = _at(claim, f"{label}, {town}") if town and town not in label else claim
        if self._values.nodes(address, "streetAddress"):
            self._values.mark_as_venue(venue.value, claim.value)
        return venue

    def _contact(self, claim: Claim) -> Iterator[Claim]:
        purpose = self._values.text(claim.value, "contactType")
        for name in ("telephone", "email"):
            if text := self._values.text(claim.value, name):
                yield _saying(claim, f"{text} ({purpose.lower()})" if purpose else text, name)

    def with_hours_joined(self, claims: list[Claim]) -> list[Claim]:
        """Days that have the same opening hours are said together."""
        given = [claim for claim in claims if claim.path[0] in _OPENING_HOURS]
        if not given:
            return claims
        periods = {claim: self._values.opening_period(claim.value) for claim in given}
        said = opening_hours([period for period in periods.values() if period])
        hours = [_saying(given[0], said, "opening hours")] if said else []
        for claim, period in periods.items():
            if not period:  # Hours in free text stay as they are. A season's are not said.
                hours.append(
                    claim if claim.value[0] == LITERAL else claim.without(reasons.UNCERTAIN)
                )
        rest = given[0].without(reasons.IMPLIED if said else reasons.DETAIL)
        hours += [rest] * (len(given) - len(hours))
        return [claim for claim in claims if claim.path[0] not in _OPENING_HOURS] + hours


def without_clashes(claims: list[Claim]) -> list[Claim]:
    """What holds of one offer and not of another cannot be said of the product."""
    offers = {claim.order for claim in claims if claim.path[0] == SCHEMA + "offers"}
    if len(offers) < 2:
        return claims
    uses = Counter((claim.words, claim.value) for claim in claims)
    partial = {
        pair for pair, count in uses.items() if pair[0] in _OFFER_SAYS and count < len(offers)
    }
    return [c.without(reasons.DETAIL) if (c.words, c.value) in partial else c for c in claims]


def _saying(claim: Claim, text: str, words: str = "") -> Claim:
    return claim._replace(value=literal(text), words=words)


def _at(claim: Claim, place: str) -> Claim:
    return claim._replace(value=PLAIN + place) if place else claim.without(reasons.UNNAMED)
