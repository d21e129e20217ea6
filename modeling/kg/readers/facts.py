"""What can be said of one subject, and why the rest cannot."""

import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import lru_cache
from typing import NamedTuple

from modeling.kg.graph import Qualifiers
from modeling.kg.readers import claims as reasons
from modeling.kg.readers import literal_values, nodes
from modeling.kg.readers.claims import Claim
from modeling.kg.readers.conventions import conventions_of
from modeling.kg.readers.naming import Names
from modeling.kg.readers.nesting import Nesting
from modeling.kg.readers.nodes import BLANK, IRI, LITERAL
from modeling.kg.readers.omissions import Omissions
from modeling.kg.readers.predicates import Predicate, Predicates
from modeling.kg.readers.records import MAX_TERM_CHARACTERS, MAX_TRIPLES, clean
from modeling.kg.readers.store import TripleStore, is_foreign

MAX_LITERAL_CHARACTERS = 200
ENDING_ROLES = frozenset(("death date", "death place", "death", "end", "ended"))

_ADDRESS = re.compile(r"(https?|ftp)://\S+|mailto:\S+|www\.\S+")
_HOLDS_ADDRESS = re.compile(r"\bhttps?://")
_PAGE = re.compile(
    r"<(mailto:|tel:|\w+://[^/]*/?$|\w+://commons\.wikimedia\.org/"
    r"|.*(\?\w+=|\.(?i:html?|php|pdf|jpe?g|png|gif|svg|tiff?|ogg|webm|wav|mp[34])$))"
)
_NOT_EVIDENCE = (reasons.NO_VALUE, reasons.SUPERSEDED, reasons.UNCERTAIN)


class SayableFact(NamedTuple):
    predicate: Predicate
    node: str
    name: str
    qualifiers: tuple[Qualifiers, ...] = ((),)
    """For each time that it was stated."""
    order: int = 0
    importance: float | None = None
    is_incoming: bool = False
    """`node` is the subject, and the node that is described is the object."""

    @property
    def list_key(self) -> str:
        """The same for the values that a text lists together."""
        return f"^{self.predicate.key}" if self.is_incoming else self.predicate.key


@dataclass
class Findings:
    facts: list[SayableFact] = field(default_factory=list)
    left_out: Counter[str] = field(default_factory=Counter)
    cut: set[str] = field(default_factory=set)
    """The keys of the predicates that have more values than `facts` holds."""
    ended: bool = False

    def leave_out(self, predicate: Predicate, reason: str) -> None:
        self.left_out[reason] += 1
        if reason in reasons.CUTTING:
            self.cut.add(predicate.key)


class FactFinder:
    def __init__(self, store: TripleStore, keep_all: bool, omissions: Omissions) -> None:
        self._store, self._keep_all, self._omissions = store, keep_all, omissions
        self.names = Names(store)
        self.predicates = Predicates(store, self.names)
        self.nesting = Nesting(store, self.names)
        self.conventions = conventions_of(store, self.names)
        self.names.rules += self.conventions
        # A nested node that many subjects share is read once.
        self._nested = lru_cache(maxsize=1024)(self._read_nested)

    def is_part(self, node: str) -> bool:
        return self.nesting.is_part(node) or any(c.is_part(node) for c in self.conventions)

    def of(self, subject: str, cap: int | None = None) -> Findings:
        """With a cap the subject is being described, so plain tables lose their identifiers and
        addresses as RDF always does, and no nested node gives more values than could be said."""
        found = Findings()
        direct: list[Claim] = []
        nested: list[Claim] = []
        for claim in self._claims(subject):
            is_open = not (claim.words or claim.left_out)
            leads_on = is_open and self.nesting.leads_on(claim.path[0], claim.value)
            (nested if leads_on else direct).append(claim)
        self._judge(direct, cap is not None, found)
        siblings = Counter(claim.path for claim in nested) if nested else {}
        for claim in nested:
            owner = subject if subject[0] == BLANK else ""
            inner = self._nested(owner, claim, siblings[claim.path] > 1, cap)
            found.facts += inner.facts
            found.left_out.update(inner.left_out)
            found.cut |= inner.cut
            found.ended |= inner.ended
        _merge_repeats(found)
        return found

    def _claims(self, subject: str) -> list[Claim]:
        store = self._store
        if store.qualifiers:
            found = [
                Claim((predicate,), value, qualifiers)
                for predicate, value in store.edges(subject)
                for qualifiers in store.qualifiers.get((subject, predicate, value), [()])
            ]
        else:
            found = [Claim((predicate,), value) for predicate, value in store.edges(subject)]
        if not self.conventions:
            return found
        # The user's paths come before what is known of a source.
        own = store.rules.paths.keys() if not store.rules.applies_to else set()
        mapped = [
            c for c in found if own and not own.isdisjoint(self.nesting.paths_from(c.path[0]))
        ]
        found = [claim for claim in found if claim not in mapped]
        for convention in self.conventions:
            found = convention.rewrite(subject, found)
        return found + mapped

    def _read_nested(
        self, owner: str, claim: Claim, has_siblings: bool, cap: int | None
    ) -> Findings:
        found = Findings()
        self._judge(self.nesting.follow(owner, claim, has_siblings), cap is not None, found)
        limit = cap or MAX_TRIPLES + 1
        if len(found.facts) > limit:
            turns = Counter[str]()
            ranked = []
            for fact in sorted(found.facts, key=lambda fact: (fact.order, fact.name)):
                turns[fact.predicate.key] += 1
                ranked.append((turns[fact.predicate.key], len(ranked), fact))
            ranked.sort()
            found.facts = [fact for *_, fact in ranked[:limit]]
            for *_, fact in ranked[limit:]:
                found.leave_out(fact.predicate, reasons.OVER_THE_CAP)
        return found

    def _judge(self, claims: Iterable[Claim], describing: bool, found: Findings) -> None:
        for claim in claims:
            path, node, qualifiers, words, reason, order, importance = claim
            predicate = self.predicates.of(path, words)
            skipping = (describing or predicate.is_rdf) and not (self._keep_all or predicate.wanted)
            if predicate.role in ENDING_ROLES and reason not in _NOT_EVIDENCE:
                found.ended |= self._shows_an_end(node)
            if reason in reasons.OPTIONAL and not skipping:
                reason = ""
            if predicate.left_out and (skipping or not predicate.term):
                if predicate.left_out == reasons.UNLABELLED and not reason:
                    self._note_unlabelled(*path)
                reason = reason or predicate.left_out
            if reason:
                found.leave_out(predicate, reason)
                continue
            name = self._value(predicate, node)
            if name and not (reason := self._unfit(name, skipping)):
                said = self._qualifiers(qualifiers, found) if qualifiers else ()
                found.facts.append(SayableFact(predicate, node, name, (said,), order, importance))
            else:
                if not name and node[0] == IRI:
                    if self.is_part(node):
                        reason = reasons.UNNAMED
                    else:
                        self._omissions.note_unlabelled(node)
                nameless = {IRI: reasons.UNLABELLED, BLANK: reasons.UNNAMED}.get(node[0])
                found.leave_out(predicate, reason or nameless or reasons.NO_VALUE)

    def _shows_an_end(self, node: str) -> bool:
        """A value that has words is left for the writer to judge: it may be a date to come."""
        return node[0] != LITERAL and not self.names.name(node)

    def _note_unlabelled(self, *path: str) -> None:
        for step in path:
            if not self.predicates.term(step):
                self._omissions.note_unlabelled(self._store.twin(step))

    def _value(self, predicate: Predicate, node: str) -> str | None:
        """The words for an object; None where there are none."""
        if node[0] == IRI:
            return clean(node[1:]) if self._is_address(predicate, node) else self.names.name(node)
        padded = self._store.mapping.padded_dates
        # Query results do not say that they come from Wikidata, but its timestamps do.
        if node[-1] == "Z" and (padded or not predicate.is_rdf):
            text = nodes.literal_parts(node)[1] if node[0] == LITERAL else node[1:]
            if timestamp := literal_values.TIMESTAMP.fullmatch(text):
                return literal_values.unpadded(timestamp)
        name = self.names.name(node)
        return name.removeprefix("+") if name and padded and node.startswith('"decimal"') else name

    def _is_address(self, predicate: Predicate, iri: str) -> bool:
        """Whether an IRI is a page or a file, rather than a thing with a name."""
        if self._store.degree(iri) or self._store.label(iri) or nodes.DBPEDIA_RESOURCE in iri:
            return False
        return predicate.left_out in (reasons.URL, reasons.SAME_AS) or bool(_PAGE.match(iri))

    @staticmethod
    def _unfit(name: str, skipping: bool) -> str:
        if len(name) > (MAX_LITERAL_CHARACTERS if skipping else MAX_TERM_CHARACTERS):
            return reasons.LONG_LITERAL
        if skipping and len(name) > 1 and not name.strip(".…-–—?_ "):
            return reasons.UNNAMED
        if skipping and (":" in name or "www." in name):
            return reasons.URL if _ADDRESS.fullmatch(name) or _HOLDS_ADDRESS.search(name) else ""
        return ""

    def _qualifiers(self, pairs: Iterable[tuple[str, str]], found: Findings) -> Qualifiers:
        said = []
        for key, value in pairs:
            term = self.predicates.as_qualifier(key)
            if self._keep_all and not term:
                term = self.predicates.term(key)
            name = term and self._value(self.predicates.of((key,)), value)
            if term and name and not self._unfit(name, not self._keep_all):
                said.append((term, name))
            else:
                found.left_out[reasons.QUALIFIER] += 1
        return tuple(dict.fromkeys(said))


def _merge_repeats(found: Findings) -> None:
    """One fact for each predicate and value, in one language, with all of its qualifiers."""
    if len({fact.predicate.key for fact in found.facts}) == len(found.facts):
        return
    languages: dict[str, str] = {}
    for fact in found.facts:
        key = fact.predicate.key
        languages[key] = min(_language(fact.node), languages.get(key, "~"))
    merged: dict[tuple[str, str], SayableFact] = {}
    for fact in found.facts:
        predicate = fact.predicate
        same = (
            predicate.key if predicate.is_rdf else predicate.term,
            (fact.name if fact.node[0] == LITERAL else fact.node),
        )
        if _language(fact.node) != languages[predicate.key]:
            found.left_out[reasons.OTHER_LANGUAGE] += 1
        elif first := merged.get(same):
            stated = tuple(dict.fromkeys(filter(None, first.qualifiers + fact.qualifiers))) or ((),)
            if len(stated) == len(first.qualifiers):
                found.left_out[reasons.IMPLIED] += 1
            merged[same] = first._replace(qualifiers=stated)
        else:
            merged[same] = fact
    found.facts = list(merged.values())


def _language(node: str) -> str:
    """Least for English and for whatever has no language."""
    return nodes.literal_parts(node)[0] if is_foreign(node) else ""
