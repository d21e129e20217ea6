"""schema.org: what a page is about, and nested nodes as one fact each."""

import re
from collections import Counter
from collections.abc import Iterator

from modeling.kg import classes, properties
from modeling.kg.readers import claims as reasons
from modeling.kg.readers import nodes
from modeling.kg.readers.claims import Claim
from modeling.kg.readers.conventions.base import Conventions, qualifier
from modeling.kg.readers.conventions.schema_actions import action_claims
from modeling.kg.readers.conventions.schema_values import Values, opening_hours
from modeling.kg.readers.literal_values import without_html
from modeling.kg.readers.naming import Names
from modeling.kg.readers.nodes import BLANK, IRI, LITERAL, SCHEMA, literal
from modeling.kg.readers.store import TripleStore

_AGENT_OF = SCHEMA + "agentOf"
_FURNITURE = re.compile(
    r"(Web|Item|Profile|About|Collection|MedicalWeb|FAQ|QA)Page|WebSite|BreadcrumbList|ImageObject"
    r"|SiteNavigationElement|WP\w+"
)
_LINK = re.compile(
    r"\.{0,2}/\S*|#\S+|\S+\.(?i:html?|php|pdf|jpe?g|png|gif|svg|webp|mp[34])(\?\S*)?|_:\S+"
)
_CODE = re.compile(r"(?!schema:)[a-z]\w+:[A-Za-z]\S+")
_PERIOD = re.compile(r"(\d{4})[-\dT:Z+]*/(?:(\d{4})[-\dT:Z+]*|\.\.|)")
_OPENING_HOURS = SCHEMA + "openingHours", SCHEMA + "openingHoursSpecification"
_LARGEST_VALUE = 200
"""A node with more facts than this is a thing in its own right."""
_DAYS = ("datePublished", "dateCreated", "dateModified", "datePosted", "uploadDate")
"""Software stamps these with a time that means nothing to a reader."""
_WELL_DESCRIBED = 5
_CONDITIONS = (
    "eligibleQuantity eligibleCustomerType eligibleTransactionVolume validForMemberTier priceType "
    "priceComponentType businessFunction billingDuration billingIncrement"
).split()
"""A price under one of these is not simply the price."""
_OFFER_SAYS = ("availability", "itemCondition", "seller")
_LISTS = ("itemListElement", "item")
_STANDS_FOR = ("audienceType", "credentialCategory", "addressCountry", "codeValue", "flightNumber")
"""A node with no name goes by one of these."""
_SETTLED = {"scheduled", "in person"}
"""What a reader assumes of an event."""


class SchemaOrg(Conventions):
    def __init__(self, store: TripleStore, names: Names) -> None:
        super().__init__(store, names)
        self._values = Values(store, names)
        self._actions: dict[str, str] = {}
        for node in list(store.subjects()):
            if self._is_done(node):
                self._actions[node] = self._values.nodes(node, "agent")[0]
                store.link(self._actions[node], _AGENT_OF, node)

    def _kinds(self, node: str) -> list[str]:
        return [
            k.removeprefix(SCHEMA) for k in self.store.types.get(node, ()) if k.startswith(SCHEMA)
        ]

    def _action(self, node: str) -> str:
        """Its type, if that is an action with a wording."""
        return next(
            (
                k
                for k in self._kinds(node)
                if k.endswith("Action") and k != "Action" and properties.lookup(k)
            ),
            "",
        )

    def _is_done(self, node: str) -> bool:
        """An action that has an agent and no other status is one that took place."""
        if not self._action(node):
            return False
        status = "".join(self._values.nodes(node, "actionStatus"))
        return bool(self._values.nodes(node, "agent")) and (not status or "Completed" in status)

    def is_part(self, node: str) -> bool:
        return node in self._actions

    def name(self, node: str, found: str | None) -> str | None:
        if not found or node[0] not in (IRI, BLANK):
            return found
        if label := self.names.label(node):
            return without_html(found) if found == label else found
        # A node's `@id` is the address of a page, or a fragment such as `#product`.
        is_address = (
            node.startswith("<file:///")
            or "#" in node
            or not re.search("[A-Z_]", nodes.local_name(node))
        )
        return None if self._kinds(node) and is_address else found

    def main_entities(self, top: list[str]) -> list[str]:
        found = [
            self._actions.get(inner, inner)
            for node in top
            for inner in self._values.nodes(node, "mainEntity") or [node]
            if inner[0] != LITERAL
        ]
        inner = {value for node in self.store.subjects() for _, value in self.store.edges(node)}
        # A graph lists the author and the publisher at its top too, with little to say of them.
        found = [
            node
            for node in found
            if node not in inner or node not in top or self._is_well_described(node)
        ] or found
        things = [n for n in found if not any(map(_FURNITURE.fullmatch, self._kinds(n)))]
        return things or found[:1]

    def _is_well_described(self, node: str) -> bool:
        return bool(self.names.label(node)) and self.store.degree(node) >= _WELL_DESCRIBED

    def rewrite(self, subject: str, claims: list[Claim]) -> list[Claim]:
        rewritten: list[Claim] = []
        claims = self._with_hours_joined(claims)
        for order, claim in enumerate(claims):
            text = self.names.name(claim.value) if claim.value[0] == LITERAL else None
            if text and _CODE.fullmatch(text):
                claim = claim.without(reasons.IDENTIFIER)
            is_open = claim.path[0].startswith(SCHEMA) and not (claim.words or claim.left_out)
            rewritten += (
                self._rewritten(subject, claim._replace(order=order)) if is_open else [claim]
            )
        if "event" in classes.of_type(self.names.type_name(subject) or ""):
            on_sale = literal("in stock")
            rewritten = [c.without(reasons.IMPLIED) if c.value == on_sale else c for c in rewritten]
        addresses = {c.value for c in rewritten if c.path[0] == SCHEMA + "address"}
        rewritten = [
            c.without(reasons.IMPLIED)
            if c.path[0] == SCHEMA + "location" and c.value in addresses
            else c
            for c in rewritten
        ]
        return _without_clashes(rewritten)

    def _with_hours_joined(self, claims: list[Claim]) -> list[Claim]:
        """Days that have the same hours are said together."""
        given = [c for c in claims if c.path[0] in _OPENING_HOURS]
        if not given:
            return claims
        periods = [self._values.opening_period(claim.value) for claim in given]
        said = opening_hours([period for period in periods if period])
        unsaid = [
            c.without(reasons.UNCERTAIN) if c.value[0] != LITERAL else c
            for c, p in zip(given, periods, strict=True)
            if not p
        ]
        if not said and not unsaid:
            unsaid = [claim.without(reasons.DETAIL) for claim in given]
        joined = [given[0]._replace(value=literal(text), words="opening hours") for text in said]
        implied = [given[0].without(reasons.IMPLIED)] * (len(given) - len(unsaid) - len(joined))
        return [*(c for c in claims if c not in given), *joined, *unsaid, *implied]

    def _rewritten(self, subject: str, claim: Claim, depth: int = 0) -> list[Claim]:
        name, value = claim.path[0].removeprefix(SCHEMA), claim.value
        if claim.path[0] == _AGENT_OF:
            return action_claims(
                value, self._action(value), list(self.store.edges(value)), self._values
            )
        if value[0] == LITERAL or value.startswith((SCHEMA, "<https://schema.org/")):
            return [self._literal(subject, name, claim)]
        if not self.store.degree(value):
            is_page = value.startswith("<file:///") and "#" in value and not self.names.label(value)
            return [claim.without(reasons.URL) if is_page else claim]
        if self.store.degree(value) > _LARGEST_VALUE:
            return [claim]
        return list(self._nested(name, claim, depth)) or [claim.without(reasons.DETAIL)]

    def _literal(self, subject: str, name: str, claim: Claim) -> Claim:
        values = self._values
        text = values.words(claim.value, name)
        if _LINK.fullmatch(text):
            return claim.without(reasons.URL)
        if name in ("interestRate", "annualPercentageRate") and re.fullmatch(r"[\d.]+", text):
            text += "%"
        if period := _PERIOD.fullmatch(text):
            text = (
                f"{period[1]}–{period[2]}"
                if period[2] and period[2] != period[1]
                else period[1]
                if period[2]
                else f"from {period[1]}"
            )
        if name in ("priceCurrency", "currency", "salaryCurrency", "unitCode", "unitText"):
            return claim.without(reasons.IMPLIED)
        if name.startswith("event") and text in _SETTLED:
            return claim.without(reasons.IMPLIED)
        if name in ("description", "text", "articleBody", "reviewBody", "abstract", "caption"):
            claim = claim._replace(importance=1)  # A seller's or an author's words, and no fact.
        if name in _DAYS and re.match(r"\d{4}-\d\d-\d\d[T ]", text):
            text = text[:10]
        if re.fullmatch(r"T(\d+[HMS])+", text):
            text = f"P{text}"
        if name in ("price", "value", "amount"):
            text = values.amount(subject, name)
        elif name == "baseSalary" and (currency := values.text(subject, "salaryCurrency")):
            text = f"{text} {currency}"
        elif re.fullmatch(r"[A-Z][a-z]+(_[A-Za-z]+)+", text):
            text = text.replace("_", " ")
        is_unchanged = claim.value[0] == LITERAL and text == self.names.name(claim.value)
        return claim if is_unchanged else claim._replace(value=literal(text))

    def _nested(self, name: str, claim: Claim, depth: int) -> Iterator[Claim]:
        values, node = self._values, claim.value
        own = {p.removeprefix(SCHEMA) for p, _ in self.store.edges(node)}
        label = self.names.label(node)
        kinds = " ".join(self._kinds(node))
        if label and values.text(node, "value").lower() == "false" and name != "additionalProperty":
            yield claim.without(reasons.NO_VALUE)  # An amenity that the place does not have.
        elif name == "isPartOf" and any(map(_FURNITURE.fullmatch, self._kinds(node))):
            yield claim.without(reasons.HOUSEKEEPING)
        elif "Role" in kinds and name in own and depth < 3:
            yield from self._role(name, claim, depth)
        elif name == "offers" or (name == "priceSpecification" and not label):
            yield from self._offer(claim, node)
        elif "itemOffered" in own:
            yield from (claim._replace(value=item) for item in values.nodes(node, "itemOffered"))
        elif "ratingValue" in own:
            yield self._rating(claim)
        elif "PropertyValue" in kinds and label and "value" in own and name != "identifier":
            if name == "recipeIngredient":
                yield claim._replace(value=literal(f"{values.amount(node)} {label}"))
            else:
                importance = None if name == "additionalProperty" else 1
                yield claim._replace(
                    value=literal(values.amount(node)), words=label, importance=importance
                )
        elif own & {"value", "minValue", "maxValue", "price"} and ("Value" in kinds or not label):
            yield claim._replace(value=literal(values.amount(node, "value", "price")))
        elif own & {"streetAddress", "addressLocality", "addressRegion"}:
            yield self._address(claim, node)
        elif "latitude" in own and not label:
            yield claim.without(reasons.COORDINATES)
        elif "ContactPoint" in kinds or name == "contactPoint":
            yield from self._contact(claim)
        elif not own.isdisjoint(_LISTS) and (not label or "ListItem" in kinds) and depth < 3:
            for place, member in enumerate(values.nodes(node, *_LISTS)):
                inner = claim._replace(value=member, order=claim.order + place)
                yield from self._rewritten(node, inner, depth + 1)
        elif "address" in own and (not label or name.lower().endswith(("location", "at"))):
            yield self._place(claim, label)
        elif not label and (
            text := values.text(node, *_STANDS_FOR, *["text"] * ("Answer" in kinds))
        ):
            yield claim._replace(value=literal(text))
        elif label or not kinds:
            yield claim
        else:  # Its facts can only be said as "x y of z", so they are kept for those who ask.
            yield claim._replace(importance=0)

    def _role(self, name: str, claim: Claim, depth: int) -> Iterator[Claim]:
        node, text = claim.value, self._values.text
        qualifiers = (
            qualifier("role", text(node, "roleName", "namedPosition"))
            + qualifier("character role", text(node, "characterName"))
            + qualifier("start", text(node, "startDate"))
            + qualifier("end", text(node, "endDate"))
        )
        for value in self._values.nodes(node, name):
            yield from self._rewritten(
                node, claim._replace(value=value, qualifiers=qualifiers), depth + 1
            )

    def _offer(self, claim: Claim, offer: str) -> Iterator[Claim]:
        values = self._values
        for node in (offer, *values.nodes(offer, "priceSpecification")):
            if not (price := values.amount(node, "price")):
                continue
            conditions = [
                v
                for v in values.nodes(offer, *_CONDITIONS) + values.nodes(node, *_CONDITIONS)
                if not v.endswith("Sell")
            ]
            per = [values.amount(v) for v in values.nodes(node, "referenceQuantity")]
            if conditions or not all(per):
                yield claim._replace(words="price offered", left_out=reasons.DETAIL)
            elif per and " per " not in price:
                price += " per " + re.sub(r"^1 (.*?)s?$", r"\1", per[0])
                yield claim._replace(value=literal(price), words="price")
            else:
                yield claim._replace(value=literal(price), words="price")
        for name in _OFFER_SAYS:
            if text := values.text(offer, name):
                yield claim._replace(value=literal(text), words=name)

    def _rating(self, claim: Claim) -> Claim:
        """A scale that is not given is taken to be out of 5, as schema.org defines it."""
        node, text = claim.value, self._values.text
        rating = text(node, "ratingValue")
        if re.fullmatch(r"\d{1,3}\.\d{3,}", rating):
            rating = f"{float(rating):.1f}"
        is_on_usual_scale = re.fullmatch(r"[0-4]([.,]\d+)?|5([.,]0+)?", rating)
        best = text(node, "bestRating") or ("5" if is_on_usual_scale else "")
        counts = qualifier("review count", text(node, "reviewCount"))
        qualifiers = qualifier("out of", best) + (
            counts or qualifier("rating count", text(node, "ratingCount"))
        )
        words = "star rating" if claim.path[0] == SCHEMA + "starRating" else "rating"
        return claim._replace(value=literal(rating), qualifiers=qualifiers, words=words)

    def _address(self, claim: Claim, node: str) -> Claim:
        is_town = claim.path[0] == SCHEMA + "address" and not self._values.nodes(
            node, "streetAddress"
        )
        return claim._replace(
            value=nodes.PLAIN + self._values.address(node), words="location" if is_town else ""
        )

    def _place(self, claim: Claim, label: str | None) -> Claim:
        address = self._values.nodes(claim.value, "address")[0]
        if not label:
            whole = self._values.address(address)
            return (
                claim._replace(value=nodes.PLAIN + whole)
                if whole
                else claim.without(reasons.UNNAMED)
            )
        town = self._values.text(address, "addressLocality")
        if not town or town in label:
            return claim
        return claim._replace(value=nodes.PLAIN + f"{without_html(label)}, {town}")

    def _contact(self, claim: Claim) -> Iterator[Claim]:
        purpose = self._values.text(claim.value, "contactType")
        for name in ("telephone", "email"):
            if text := self._values.text(claim.value, name):
                said = f"{text} ({purpose})" if purpose else text
                yield claim._replace(value=literal(said), words=name)


def _without_clashes(claims: list[Claim]) -> list[Claim]:
    """What holds of one offer and not of another cannot be said of the product."""
    offers = {claim.order for claim in claims if claim.path[0] == SCHEMA + "offers"}
    if len(offers) < 2:
        return claims
    uses = Counter((claim.words, claim.value) for claim in claims)
    return [
        c.without(reasons.DETAIL)
        if c.words in _OFFER_SAYS and uses[c.words, c.value] < len(offers)
        else c
        for c in claims
    ]
