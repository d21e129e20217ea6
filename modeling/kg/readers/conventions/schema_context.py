"""schema.org's facts whose sense depends on their subject's type or its other facts."""

import re
from collections import Counter

from modeling.kg.readers import claims as reasons
from modeling.kg.readers.claims import Claim
from modeling.kg.readers.conventions.base import qualifier
from modeling.kg.readers.conventions.schema_names import as_topic
from modeling.kg.readers.conventions.schema_values import Values, property_of
from modeling.kg.readers.nodes import LITERAL, literal

_COUNTED = {"numTracks": "track", "numberOfItems": "itemListElement"}
_LOCAL_TIMES = ("startDate", "endDate", "doorTime", "pickupTime", "dropoffTime")
_OFFSET = re.compile(r"(?<=\d\d:\d\d)[-+](?!00:?00)\d\d:?\d\d$")
_NOT_WRITTEN = re.compile(r"VideoGame|Software|Application|(Video|Audio|Image)Object|TVSe|Podcast")
"""The `author` of these made them, and need not have written anything."""
_OF_AN_OPEN_INVOICE = ("paymentDueDate", "totalPaymentDue", "minimumPaymentDue")
_MEASURES = ("weight", "height", "width", "depth", "amount", "annualPercentageRate", "interestRate")
_MINOR_BESIDE = {
    "numberOfRooms": "numberOfBedrooms",
    "itemReviewed": "claimReviewed",
    "reviewRating": "claimReviewed",
    "touristType": "startDate",
    "expires": "datePosted",
    "certificationStatus": "expires",
    "translator": "gamePlatform",
}
_FREE_TEXT = frozenset(
    """educationRequirements experienceRequirements qualifications responsibilities skills
    incentiveCompensation specialCommitments""".split()
)
_BOOKED = (
    ("reservationFor", "startTime", "reservation at"),
    ("pickupLocation", "pickupTime", "pickup location"),
)
"""A place, its time, and the words for the two."""
_ADDRESS = ("streetAddress", "addressLocality", "addressRegion", "addressCountry", "postalCode")


def in_context(subject: str, kinds: str, claims: list[Claim], values: Values) -> list[Claim]:
    said = Counter(property_of(claim) for claim in claims if not claim.left_out)
    places = values.nodes(subject, "location", "pickupLocation")
    # Where a thing has an address, a reader takes its times to be that place's.
    is_somewhere = any(values.nodes(place, "address") for place in places)

    days = {values.text(subject, side)[:10] for side in ("startDate", "endDate")}
    fees = {values.text(offer, "category") for offer in values.nodes(subject, "offers")}
    has_price = any(claim.words == "price" and not claim.left_out for claim in claims)
    is_paid = values.text(subject, "paymentStatus") == "complete"

    def judged(claim: Claim) -> Claim:
        name = property_of(claim)
        text = values.words(claim.value, name) if claim.value[0] == LITERAL else ""
        if name in _COUNTED and text == str(said[_COUNTED[name]]):
            return claim.without(reasons.IMPLIED)
        if name in ("startDate", "endDate") and len(days) == 2 and all(days) and "T" in text:
            return claim._replace(value=literal(text[:10]))  # An event of days needs no hours.
        if name in _OF_AN_OPEN_INVOICE and is_paid:
            return claim.without(reasons.SUPERSEDED)
        if name == "paymentStatus" and text == "due" and said["paymentDueDate"]:
            return claim.without(reasons.IMPLIED)
        if name in _MEASURES and said[name] > 1:  # What tells them apart is lost.
            return claim.without(reasons.UNCERTAIN)
        if claim.words == "price" and len(fees) > 1 and "Event" not in kinds:
            return claim.without(reasons.DETAIL)  # They are for different things, and no choice.
        if name in _MINOR_BESIDE and said[_MINOR_BESIDE[name]]:
            return claim._replace(importance=1)
        if name == "expires" and said["validFrom"]:
            return claim._replace(words="valid through")
        if name == "isAccessibleForFree" and text == "false" and has_price:
            return claim.without(reasons.IMPLIED)
        if name == "publishedOn":
            return claim._replace(words="broadcast on")
        if name == "isLiveBroadcast" and text == "false":
            return claim._replace(importance=1)
        if name in _LOCAL_TIMES and is_somewhere and _OFFSET.search(text):
            return claim._replace(value=literal(_OFFSET.sub("", text)))
        if name == "author" and _NOT_WRITTEN.search(kinds):
            return claim._replace(words="creator")
        if name == "duration" and "Object" in kinds and re.fullmatch(r"P\d+M", text):
            return claim.without(reasons.UNCERTAIN)  # It says months, and must mean minutes.
        if name == "artMedium" and values.text(subject, "artform").lower() == "installation":
            return claim._replace(importance=1)  # It lists objects, and no medium.
        if said["artMedium"] == said["artworkSurface"] == 1:
            if name == "artMedium":
                surface = values.text(subject, "artworkSurface")
                return claim._replace(value=literal(f"{text} on {surface}")) if text else claim
            if name == "artworkSurface":
                return claim.without(reasons.IMPLIED)
        return claim

    claims = [claim if claim.left_out else judged(claim) for claim in claims]
    claims = _with_topics(_with_prose_last(claims, values), values)
    claims = _as_booking(kinds, claims, values) if "Reservation" in kinds else claims
    return _with_own_address(subject, claims, values)


def _with_prose_last(claims: list[Claim], values: Values) -> list[Claim]:
    """A job's duties are often the page's own sentences, and no facts."""
    texts = (
        (property_of(c), values.words(c.value, "")) for c in claims if property_of(c) in _FREE_TEXT
    )
    wordy = {name for name, text in texts if text.count(" ") > 5 or text.endswith(".")}
    return [
        claim._replace(importance=1) if property_of(claim) in wordy else claim for claim in claims
    ]


def _with_topics(claims: list[Claim], values: Values) -> list[Claim]:
    """Several bare words with capitals are a page's tags, which read badly after "about"."""
    topics, are_tags = [], False
    for claim in (
        claim for claim in claims if property_of(claim) == "about" and not claim.left_out
    ):
        text = values.words(claim.value, "about")
        if not text or values.is_typed(claim.value):
            topics.append(claim)
        elif not (topic := as_topic(text)):
            topics.append(claim.without(reasons.HOUSEKEEPING))
        else:
            topics.append(claim if topic == text else claim._replace(value=literal(topic)))
            are_tags |= topic.istitle() and " " not in topic
    if are_tags and topics[1:]:
        topics = [claim._replace(importance=1) for claim in topics]
    return [claim for claim in claims if property_of(claim) != "about" or claim.left_out] + topics


def _as_booking(kinds: str, claims: list[Claim], values: Values) -> list[Claim]:
    """A reservation's time is said with its place: "is at Wagamama on April 10"."""
    for place, time, words in _BOOKED:
        places, times = (
            [c for c in claims if property_of(c) == name and not c.left_out]
            for name in (place, time)
        )
        if len(places) == 1 and (words != "reservation at" or re.search("Food|Lodging", kinds)):
            times = [c for c in times if re.match(r"\d{4}-", values.words(c.value, time))]
            when = qualifier("booked for", values.words(times[0].value, time) if times else "")
            rest = [c.without(reasons.IMPLIED) if c in times[:1] else c for c in claims]
            claims = [c._replace(words=words, qualifiers=when) if c in places else c for c in rest]
    return claims


def _with_own_address(subject: str, claims: list[Claim], values: Values) -> list[Claim]:
    """Pages put an address's parts on the thing itself too."""
    parts = [claim for claim in claims if property_of(claim) in _ADDRESS and not claim.left_out]
    if len(parts) < 2 or not (address := values.address(subject)):
        return claims
    words = "address" if values.nodes(subject, "streetAddress") else "located in"
    whole = parts[0]._replace(value=literal(address), words=words)
    rest = [claim.without(reasons.IMPLIED) for claim in parts[1:]]
    return [whole, *rest, *(claim for claim in claims if claim not in parts)]
