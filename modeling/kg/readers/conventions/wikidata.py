"""Wikidata's statements: their ranks, qualifiers, units, precision and calendars."""

import re
from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from modeling.kg import classes, properties
from modeling.kg.readers import claims as reasons
from modeling.kg.readers import nodes, well_known, wikibase
from modeling.kg.readers.claims import Claim
from modeling.kg.readers.conventions.base import Conventions, qualifier
from modeling.kg.readers.nodes import BLANK, IRI, LITERAL, PLAIN, WD, WDT
from modeling.kg.readers.records import NodeQualifiers
from modeling.kg.readers.wikibase import CLAIM, NO_VALUE, ONTOLOGY, QUALIFIER, RANK, SOME_VALUE

_PROPERTY = re.compile(re.escape(CLAIM) + r"(direct/|direct-normalized/)?(P\d+)")
_TIMESTAMP = re.compile(r"([-+]?\d+)-(\d\d)-(\d\d)T.*")
_SCAFFOLDING = re.compile(
    r"<https?://(www\.wikidata\.org/(entity/statement|reference|value|prop|wiki)/"
    r"|[\w.-]*\.(wik(i\w+|tionary)|mediawiki)\.org/(wiki/|$))"
)
_VALUE_TYPES = {ONTOLOGY + kind + "Value" for kind in ("Time", "Quantity", "Globecoordinate")}
_PROJECT_PAGE = re.compile(
    r"(Category|Template|Portal|Wikipedia|Module|Help|Commons):\S|WikiProject "
)
_LIFE_DATES = re.compile(r"\s*\((?:[bd]\.|born|died|c\.|fl\.|\d)[^()]*\d\)$")
_UNKNOWN = ("<http://www.wikidata.org/.well-known/genid/", BLANK)

_START, _END, _TIME = "P580", "P582", "P585"
_SAID = {
    _START: "start",
    _END: "end",
    _TIME: "time",
    "P453": "character role",
    "P4633": "character role",
    "P1686": "for work",
    "P512": "academic degree",
    "P812": "academic major",
    "P642": "of",
    "P39": "role",
    "P2868": "role",
    "P291": "place of publication",
}
"""The qualifiers that are worth saying."""
_HEDGES = ("P1480", "P5102")
"""Sourcing circumstances and nature of statement: "circa", "hypothesis", "disputed"."""
_CIRCA = {WD + "Q5727902", WD + "Q60070514", WD + "Q21097017", WD + "Q37113960"}
_BOUNDS = ("P1319", "P1326", "P8554", "P8555")
_DISPUTED_BY = "P1310"
_RESTRICTIONS = ("P518", "P5168", "P1001", "P1011", "P3005")
"""Without one of these, such as "applies to part", a statement claims too much."""
_MOST_TERMS = 2
"""An office that was held more often than this is said without its dates."""
_HISTORY = ("career", "education", "family", "honours", "works")
"""Themes in which what has ended is still worth saying beside what is current."""


class _Statement(NamedTuple):
    value: str
    rank: str
    qualifiers: dict[str, list[str]]

    @property
    def has_ended(self) -> bool:
        return any(value != NO_VALUE for value in self.qualifiers.get(_END, ()))

    @property
    def hedges(self) -> set[str]:
        return {value for key in _HEDGES for value in self.qualifiers.get(key, ())}

    @property
    def is_doubtful(self) -> bool:
        keys = self.qualifiers.keys()
        return bool(self.hedges - _CIRCA) or not keys.isdisjoint((_DISPUTED_BY, *_RESTRICTIONS))


class Wikidata(Conventions):
    def is_part(self, node: str) -> bool:
        types = self.store.types.get(node, ())
        return bool(_SCAFFOLDING.match(node)) or any(kind in _VALUE_TYPES for kind in types)

    def is_about_entities(self) -> bool:
        return any(p.startswith(CLAIM + "P") for p in self.store.predicates())

    def name(self, node: str, found: str | None) -> str | None:
        if not node.startswith(WD):
            return found
        if found and self.store.label(node, foreign_too=False):
            return found
        return well_known.item_label(node.removeprefix(WD)) or found

    def type_name(self, node: str, found: str | None) -> str | None:
        """Of the types that still hold: one that the name does not say, a known one, the oldest."""
        if not node.startswith(WD) or not found:
            return found
        statements = self._statements(node).get("P31")
        kinds = (
            [s.value for s in _best(statements) if not s.has_ended]
            if statements
            else self.store.types[node]
        )
        own = (self.names.name(node) or "").lower()
        ranked = [
            (
                classes.is_past(of := classes.of_type(name)),
                name.lower() in own,
                not of,
                len(kind),
                kind,
                name,
            )
            for kind in kinds
            if (name := self.names.words_of_type(kind))
        ]
        return min(ranked)[-1] if ranked else None

    def description(self, node: str, found: str | None) -> str | None:
        return _LIFE_DATES.sub("", found) if found and node.startswith(WD) else found

    def rewrite(self, subject: str, claims: list[Claim]) -> list[Claim]:
        full = self._statements(subject)
        rewritten = []
        for claim in claims:
            if not (match := _PROPERTY.fullmatch(claim.path[0])):
                rewritten.append(claim)
            elif match[1] == "direct/" and match[2] not in full:
                rewritten.append(self._valued(claim))
        kind = self.names.type_name(subject)
        for identifier, statements in full.items():
            for claim in self._presentable(subject, list(self._claims(identifier, statements))):
                if identifier == "P31" and not claim.left_out:
                    claim = self._further_type(claim, kind)
                rewritten.append(claim)
        if "P31" not in full and subject.startswith(WD):
            others = (Claim((WDT + "P31",), value) for value in self.store.types.get(subject, ()))
            rewritten += [c for c in others if not self._further_type(c, kind).left_out]
        return rewritten

    def _presentable(self, subject: str, claims: list[Claim]) -> list[Claim]:
        """One property's claims, without the lists of terms and the scraps that read badly."""
        live = [claim for claim in claims if not claim.left_out]
        known = live and properties.lookup(nodes.local_name(live[0].path[0]))
        is_occupation = known and known.role == "occupation"
        unnamed = sum(claim.value[0] == IRI and not self.names.name(claim.value) for claim in live)
        if unnamed and is_occupation and subject in self.store.descriptions:
            # The description says what they were better than those that happen to have a name.
            return [c.without(reasons.UNLABELLED) if c in live else c for c in claims]
        terms: dict[str, list[Claim]] = defaultdict(list)
        for claim in live:
            terms[claim.value].append(claim)
        kept = [claim for claim in claims if claim.left_out]
        for stated in terms.values():
            if is_occupation or len(stated) > _MOST_TERMS:
                keys = [{key[1:] for key, _ in claim.qualifiers} for claim in stated]
                is_over = all(each & {"end", "ended"} for each in keys)
                kept += [claim.without(reasons.DETAIL) for claim in stated[1:]]
                stated = [stated[0]._replace(qualifiers=qualifier("ended", "true" * is_over))]
            is_scrap = (
                unnamed
                and 2 * unnamed >= len(live)
                and not (known and known.role not in (None, "genre"))
            )
            kept += [claim._replace(importance=2) if is_scrap else claim for claim in stated]
        return kept

    def _further_type(self, claim: Claim, said: str | None) -> Claim:
        """Beside the one that the entity carries, a type is said if it shows an end."""
        name = self.names.words_of_type(claim.value)
        if name and name != said and (not said or classes.is_past(classes.of_type(name))):
            return claim
        return claim.without(reasons.IMPLIED if name == said else reasons.DETAIL)

    def _statements(self, subject: str) -> dict[str, list[_Statement]]:
        found: dict[str, list[_Statement]] = defaultdict(list)
        for predicate, node in self.store.edges(subject):
            if predicate.startswith(CLAIM + "P"):
                identifier = predicate.removeprefix(CLAIM)
                stated = self.store.qualifiers.get((subject, predicate, node))
                found[identifier] += (
                    [_statement(node, pairs) for pairs in stated]
                    if stated
                    else self._in_rdf(identifier, node)
                )
        return {identifier: statements for identifier, statements in found.items() if statements}

    def _in_rdf(self, identifier: str, node: str) -> list[_Statement]:
        """Nothing where the file leaves the statement's own triples out."""
        edges = list(self.store.edges(node))
        full = {p: [v for q, v in edges if q == p] for p, _ in edges if "/value/" in p}
        values = [self._full_value(v) for v in full.get(f"{CLAIM}statement/value/{identifier}", ())]
        values += [v for p, v in edges if p == f"{CLAIM}statement/{identifier}"]
        types = self.store.types.get(node, ())
        values += [NO_VALUE for kind in types if kind == f"{CLAIM}novalue/{identifier}"]
        pairs = [edge for edge in edges if edge[0] == RANK]
        for predicate, value in edges:
            if predicate.startswith(QUALIFIER + "P"):
                exact = full.get(predicate.replace(QUALIFIER, QUALIFIER + "value/"), ())
                known = [v for v in map(self._full_value, exact) if v]
                pairs += [(predicate, v) for v in known or [value]]
        return [_statement(main, tuple(dict.fromkeys(pairs))) for main in filter(None, values)][:1]

    def _full_value(self, node: str) -> str | None:
        def part(name: str) -> str:
            found = self.first(node, ONTOLOGY + name) or ""
            return nodes.literal_parts(found)[1] if found.startswith(LITERAL) else found

        try:
            if (stamp := _TIMESTAMP.fullmatch(part("timeValue"))) and part("timePrecision"):
                julian = part("timeCalendarModel") == wikibase.JULIAN
                year, month, day = map(int, stamp.groups())
                return wikibase.rdf_time(year, month, day, int(part("timePrecision")), julian)
            if part("quantityAmount"):
                return wikibase.quantity(
                    part("quantityAmount"), part("quantityUnit") or WD + "Q199"
                )
        except (ValueError, ArithmeticError):  # The simple value serves in its place.
            pass
        return None

    def _claims(self, identifier: str, statements: list[_Statement]) -> Iterator[Claim]:
        known = properties.lookup(identifier)
        best = _best(statements)
        is_history = known and known.theme in _HISTORY
        if not is_history:
            best = [statement for statement in best if not statement.has_ended] or best
        latest = _latest([s for s in best if s.value[0] == LITERAL and not s.is_doubtful], known)
        in_order = sorted(statements, key=lambda s: (s not in best, s.has_ended))
        for order, statement in enumerate(in_order):
            claim = self._valued(Claim((WDT + identifier,), statement.value, order=order))
            is_thing = statement.value[0] == IRI
            if statement.rank == "Deprecated":
                claim = claim.without(reasons.SUPERSEDED)
            elif statement not in best and not (is_history and is_thing):
                is_list = is_thing and not statement.has_ended and not (known and known.role)
                claim = claim.without(reasons.OUTRANKED if is_list else reasons.SUPERSEDED)
            elif latest and statement.value[0] == LITERAL and statement is not latest:
                claim = claim.without(reasons.SUPERSEDED)
            if claim.left_out:
                yield claim
            else:
                yield from self._qualified(claim, statement)

    def _valued(self, claim: Claim) -> Claim:
        """With a quantity's unit, or the reason that the value cannot be said."""
        value = claim.value
        if value == NO_VALUE:
            return claim.without(reasons.NO_VALUE)
        if value.startswith(_UNKNOWN):
            return claim._replace(value=SOME_VALUE, left_out=reasons.UNNAMED)
        if value[0] == IRI:
            if not value.startswith(WD) and not self.store.label(value):
                return claim.without(reasons.URL)
            if _PROJECT_PAGE.match(self.names.name(value) or ""):
                return claim.without(reasons.HOUSEKEEPING)
            is_foreign = self.store.label(value) and not self.store.label(value, foreign_too=False)
            unreadable = is_foreign and not re.search("[A-Za-z]", self.names.name(value) or "")
            return claim.without(reasons.UNLABELLED) if unreadable else claim
        if value[0] != LITERAL:
            return claim
        datatype, text = nodes.literal_parts(value)
        if datatype == wikibase.IDENTIFIER:
            return claim.without(reasons.IDENTIFIER)
        if datatype == wikibase.JULIAN_TIME:
            return claim._replace(qualifiers=claim.qualifiers + qualifier("calendar", "Julian"))
        if datatype.endswith("wktLiteral"):
            return claim.without(reasons.COORDINATES)
        if not (IRI + datatype).startswith(WD):
            return claim
        unit = well_known.table("units").get(datatype.rpartition("/")[2])
        if unit := unit or self.names.label(IRI + datatype):
            return claim._replace(
                value=nodes.literal(f"{text}%" if unit == "%" else f"{text} {unit}")
            )
        return claim._replace(value=IRI + datatype, left_out=reasons.UNLABELLED)

    def _qualified(self, claim: Claim, statement: _Statement) -> Iterator[Claim]:
        given = statement.qualifiers
        if statement.is_doubtful:
            yield claim.without(reasons.UNCERTAIN)
            return
        said: NodeQualifiers = claim.qualifiers
        if claim.value[0] == LITERAL and (statement.hedges or any(key in given for key in _BOUNDS)):
            said += qualifier("circa", "true")
        for key in sorted(given):
            for value in sorted(given[key]):
                pairs = self._qualifier(key, value)
                said += pairs
                if not pairs and key not in _HEDGES:
                    yield claim.without(reasons.QUALIFIER)
        yield claim._replace(qualifiers=said)

    def _qualifier(self, key: str, value: str) -> NodeQualifiers:
        if key == _END and value.startswith(_UNKNOWN) and value != NO_VALUE:
            return qualifier("ended", "true")
        valued = self._valued(Claim((), value))
        if key not in _SAID or valued.left_out or not self.names.name(valued.value):
            return ()
        return ((PLAIN + _SAID[key], valued.value),)


def _statement(value: str, pairs: NodeQualifiers) -> _Statement:
    qualifiers = defaultdict(list)
    for key, node in pairs:
        qualifiers[key.removeprefix(QUALIFIER)].append(node)
    rank = qualifiers.pop(RANK, ["Normal"])[0].removeprefix(ONTOLOGY).removesuffix("Rank")
    return _Statement(value, rank, qualifiers)


def _best(statements: list[_Statement]) -> list[_Statement]:
    preferred = [statement for statement in statements if statement.rank == "Preferred"]
    return preferred or [statement for statement in statements if statement.rank == "Normal"]


def _latest(statements: list[_Statement], known: properties.Property | None) -> _Statement | None:
    """Of figures for several years the last, and of several releases the first."""
    if known and known.role == "release" and statements:
        return min(statements, key=lambda s: (nodes.literal_parts(s.value)[1] + "~").rjust(5, "0"))
    dated = [s for s in statements if s.qualifiers.get(_TIME, [BLANK])[0][0] == LITERAL]
    return max(
        dated, key=lambda s: nodes.literal_parts(s.qualifiers[_TIME][0])[1].zfill(4), default=None
    )
