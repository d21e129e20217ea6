"""Graphs of Nobel laureates, where a prize is a node with a category and a year."""

import re

from modeling.kg.readers import claims as reasons
from modeling.kg.readers import nodes
from modeling.kg.readers.claims import Claim
from modeling.kg.readers.conventions.base import Conventions, qualifier
from modeling.kg.readers.literal_values import without_html
from modeling.kg.readers.naming import Names
from modeling.kg.readers.nodes import DBO, FOAF, SCHEMA
from modeling.kg.readers.store import TripleStore, is_foreign

_NOBEL = "<http://data.nobelprize.org/terms/"
_AWARD, _LAUREATE = _NOBEL + "laureateAward", _NOBEL + "laureate"
_CATEGORY = _NOBEL + "category", DBO + "category"
_YEAR = _NOBEL + "year", DBO + "year"
_MOTIVATION = _NOBEL + "motivation", DBO + "comment"
_COUNTRY = SCHEMA + "containedInPlace", DBO + "country"
_PRIZES = {
    "peace": "Nobel Peace Prize",
    "econom": "Nobel Memorial Prize in Economic Sciences",
    "medicine": "Nobel Prize in Physiology or Medicine",
    "physics": "Nobel Prize in Physics",
    "chemistry": "Nobel Prize in Chemistry",
    "literature": "Nobel Prize in Literature",
}
_RENAMED = re.compile(r"(.*) \((?:now )(.*)\)")


class Nobel(Conventions):
    def __init__(self, store: TripleStore, names: Names) -> None:
        super().__init__(store, names)
        for laureate in list(store.subjects()):
            for prize in store.objects(laureate, _AWARD):
                if laureate not in store.objects(prize, _LAUREATE):
                    store.link(prize, _LAUREATE, laureate)

    def is_about_entities(self) -> bool:
        return True

    def is_part(self, node: str) -> bool:
        """A name like "Prussia (now Poland)" is a note on a birthplace, and no country."""
        is_country = DBO + "Country" in self.store.types.get(node, ())
        return is_country and "(" in (self.names.name(node) or "")

    def _prize(self, node: str) -> str | None:
        category = self.text(node, *_CATEGORY).lower()
        return next((prize for word, prize in _PRIZES.items() if word in category), None)

    def name(self, node: str, found: str | None) -> str | None:
        if (year := self.text(node, *_YEAR)) and (prize := self._prize(node)):
            return f"{year} {prize}"
        return found and re.sub(r", née .*", "", found)

    def type_name(self, node: str, found: str | None) -> str | None:
        if self.first(node, _AWARD):
            return (
                "organization"
                if DBO + "Organisation" in self.store.types.get(node, ())
                else "Nobel laureate"
            )
        return None if self._prize(node) else found

    def rewrite(self, subject: str, claims: list[Claim]) -> list[Claim]:
        return [self._rewritten(subject, claim) for claim in claims]

    def _rewritten(self, subject: str, claim: Claim) -> Claim:
        predicate, value = claim.path[0], claim.value
        if predicate == _AWARD and (prize := self._prize(value)):
            qualifiers = qualifier("time", self.text(value, *_YEAR))
            for other in self.store.objects(value, _LAUREATE):
                qualifiers += qualifier(
                    "together with", (other != subject and self.names.name(other)) or ""
                )
            qualifiers += qualifier("motivation", self._motivation(value))
            return claim._replace(value=nodes.PLAIN + prize, qualifiers=qualifiers)
        if predicate in (*_CATEGORY, *_YEAR) and self._prize(subject):
            return claim.without(reasons.IMPLIED)
        if predicate in _MOTIVATION:
            said = self._motivation(subject)
            return (
                claim._replace(value=nodes.literal(said)) if said else claim.without(reasons.DETAIL)
            )
        if predicate == FOAF + "gender" and not self.names.as_gender(value):
            return claim.without(reasons.IMPLIED)
        if predicate in (FOAF + "givenName", FOAF + "familyName", DBO + "name"):
            return claim.without(reasons.IMPLIED)
        if predicate == DBO + "deathPlace" and not self.first(subject, DBO + "deathDate"):
            return claim.without(reasons.UNCERTAIN)  # Some of the living have one.
        if predicate in _COUNTRY:
            return self._country(subject, claim)
        return claim

    def _country(self, place: str, claim: Claim) -> Claim:
        """A town is given the country of each birth there. Only today's is where it is."""

        def today(country: str) -> str:
            return _RENAMED.sub(r"\2", self.names.name(country) or "")

        best = max(
            self.store.objects(place, claim.path[0]),
            key=lambda c: ("(now " in (self.names.name(c) or ""), self.store.degree(c)),
        )
        if claim.value != best:
            return claim.without(reasons.SUPERSEDED)
        return (
            claim
            if today(best) == self.names.name(best)
            else claim._replace(value=nodes.literal(today(best)))
        )

    def _motivation(self, prize: str) -> str:
        """Nothing where the prize was shared for several things: they do not say who did which."""
        given = {
            self.names.name(value) or ""
            for predicate in _MOTIVATION
            for value in self.store.objects(prize, predicate)
            if not is_foreign(value)
        }
        return without_html(given.pop()).strip('" ') if len(given) == 1 else ""
