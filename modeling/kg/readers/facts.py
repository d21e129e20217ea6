"""What can be said of one subject, and why the rest cannot."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable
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

_UNQUALIFIED: tuple[Qualifiers, ...] = ((),)
_END = re.compile(r"until|(end|to)[ _]?(date|time|year)?", re.IGNORECASE)
_PLAIN_FIGURE = re.compile(r'"(integer|date|)"([1-9]\d{0,20}|[1-9]\d{3}-(?!00)\d\d-(?!00)\d\d)')
"""The commonest literals, which need no work."""
_SMALL_NODE = 12
_ADDRESS = re.compile(r"(mailto|tel|urn):\S+|www\.\S+")
_TERM = re.compile(r"[a-z]\w+:[A-Z][a-z]+[A-Z]\S+")
"""A vocabulary's term that a page gives as text, such as `gs1:PackagingCode-BOX`."""
_SITE = re.compile(r"<(?:mailto:|tel:|\w+://(?:[^/]*+/?$|commons\.wikimedia\.org/))")
_FILE_TYPES = frozenset(
    "htm html php pdf jpg jpeg png gif svg tif tiff ogg webm wav mp3 mp4".split()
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


class Findings:
    __slots__ = ("cut", "ended", "facts", "gone", "left_out")

    def __init__(self) -> None:
        self.facts: list[SayableFact] = []
        self.left_out: dict[str, int] = defaultdict(int)
        self.cut: set[str] = set()
        """The keys of the lists that have more values than `facts` holds."""
        self.ended = False
        self.gone: tuple[str, ...] = ()
        """The sources of incoming edges that have died or ceased."""

    def add(self, other: "Findings") -> None:
        self.facts += other.facts
        for reason, count in other.left_out.items():
            self.left_out[reason] += count
        self.cut |= other.cut
        self.ended |= other.ended
        self.gone += other.gone

    def copy(self) -> "Findings":
        copied = Findings()
        copied.add(self)
        return copied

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
        self._words = lru_cache(maxsize=32_768)(self._put_in_words)
        self.is_plain = not (self.conventions or store.qualifiers or self.nesting.path_starts)

    def is_part(self, node: str) -> bool:
        if self.nesting.is_part(node):
            return True
        return bool(self.conventions) and any(c.is_part(node) for c in self.conventions)

    def of(self, subject: str, cap: int | None = None) -> Findings:
        """With a cap the subject is being described, so plain tables lose their identifiers and
        addresses as RDF always does, and no nested node gives more values than could be said."""
        found = Findings()
        self._take_claims(subject, self._claims(subject), cap, found)
        _merge_repeats(found)
        return found

    def words(self, node: str, predicate: Predicate, skipping: bool) -> tuple[str, str]:
        """The words for a value, or else the reason that it is left out."""
        # Figures seldom come twice, and would push the names out of the cache.
        if node[0] == LITERAL and (figure := _PLAIN_FIGURE.fullmatch(node)):
            return figure[2], ""
        return self._words(node, predicate.is_rdf, predicate.left_out, skipping)

    def verdict(self, predicate: Predicate, describing: bool) -> tuple[Predicate, bool, str]:
        """With whether identifiers and their like are skipped, and why it is left out, if it is."""
        skipping = (describing or predicate.is_rdf) and not (self._keep_all or predicate.wanted)
        return predicate, skipping, predicate.left_out if skipping or not predicate.term else ""

    def _take_claims(
        self, subject: str, claims: list[Claim], cap: int | None, found: Findings
    ) -> None:
        mapped = self.nesting.path_starts
        nested = [
            claim
            for claim in claims
            if (claim.value[0] == BLANK or (mapped and claim.path[0] in mapped))
            and not (claim.words or claim.left_out)
        ]
        if nested:
            siblings, leading_on = Counter(claim.path for claim in nested), set(nested)
            claims = [claim for claim in claims if claim not in leading_on]
        self._judge(claims, cap is not None, found)
        for claim in nested:
            # A small node may lead back to a blank subject, which is not to be passed through.
            is_small = subject[0] == BLANK and self._store.degree(claim.value) <= _SMALL_NODE
            found.add(self._nested(subject * is_small, claim, siblings[claim.path] > 1, cap))

    def _claims(self, subject: str) -> list[Claim]:
        store = self._store
        found = [
            Claim((predicate,), value, qualifiers)
            for predicate, value in store.edges(subject)
            for qualifiers in store.qualifiers.get((subject, predicate, value), [()])
        ]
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
            ranked: list[tuple[int, int, SayableFact]] = []
            for fact in sorted(found.facts, key=lambda fact: (fact.order, fact.name)):
                turns[fact.predicate.key] += 1
                ranked.append((turns[fact.predicate.key], len(ranked), fact))
            ranked.sort()
            found.facts = [fact for *_, fact in ranked[:limit]]
            for *_, fact in ranked[limit:]:
                found.leave_out(fact.predicate, reasons.OVER_THE_CAP)
        return found

    def _judge(self, claims: Iterable[Claim], describing: bool, found: Findings) -> None:
        for path, node, qualifiers, words, reason, order, importance in claims:
            predicate, skipping, refusal = self.verdict(self.predicates.of(path, words), describing)
            if predicate.role in ENDING_ROLES and reason not in _NOT_EVIDENCE:
                found.ended |= self._shows_an_end(node)
            if reason and not skipping and reason in reasons.OPTIONAL:
                reason = ""
            if refusal and not reason:
                reason = refusal
                if reason == reasons.UNLABELLED:
                    self._note_unlabelled(*path)
            if not reason:
                name, reason = self.words(node, predicate, skipping)
            if reason == reasons.UNCERTAIN and node[0] == LITERAL:
                found.left_out[reason] += 1  # A doubtful figure is no further member of a list.
            elif reason:
                found.leave_out(predicate, reason)
            else:
                said = (self._qualifiers(qualifiers, found),) if qualifiers else _UNQUALIFIED
                found.facts.append(SayableFact(predicate, node, name, said, order, importance))

    def _put_in_words(self, node: str, is_rdf: bool, sort: str, skipping: bool) -> tuple[str, str]:
        """`sort` is the reason for which the value's predicate would be left out."""
        if node[0] == IRI:
            name = clean(node[1:]) if self._is_address(node, sort) else self.names.name(node)
        else:
            name = self._value(node, is_rdf)
        if name and skipping and node[0] == LITERAL and _is_truncated(name):
            return name, reasons.TRUNCATED
        if name:
            return name, _unfit(name, skipping)
        if node[0] != IRI:
            return "", reasons.UNNAMED if node[0] == BLANK else reasons.NO_VALUE
        if self.is_part(node):
            return "", reasons.UNNAMED
        self._omissions.note_unlabelled(node)
        return "", reasons.UNLABELLED

    def _shows_an_end(self, node: str) -> bool:
        """A value that has words is left for the writer to judge: it may be a date to come."""
        return node[0] != LITERAL and not self.names.name(node)

    def _note_unlabelled(self, *path: str) -> None:
        for step in path:
            if not self.predicates.term(step):
                self._omissions.note_unlabelled(self._store.twin(step))

    def _value(self, node: str, is_rdf: bool) -> str | None:
        """The words for an object that is no IRI; None where there are none."""
        padded = self._store.mapping.padded_dates
        if node[-1] == "Z" and (padded or not is_rdf):
            text = nodes.literal_parts(node)[1] if node[0] == LITERAL else node[1:]
            # Any database writes such a timestamp, but only Wikidata gives it a plus sign.
            if (padded or text[0] == "+") and (
                timestamp := literal_values.TIMESTAMP.fullmatch(text)
            ):
                return literal_values.unpadded(timestamp)
        name = self.names.name(node)
        return name.removeprefix("+") if name and padded and node.startswith('"decimal"') else name

    def _is_address(self, iri: str, sort: str) -> bool:
        """Whether an IRI is a page or a file, rather than a thing with a name."""
        if sort not in (reasons.URL, reasons.SAME_AS) and not _is_page(iri):
            return False
        return not (
            self._store.degree(iri) or self._store.label(iri) or nodes.DBPEDIA_RESOURCE in iri
        )

    def _qualifiers(self, pairs: Iterable[tuple[str, str]], found: Findings) -> Qualifiers:
        said = []
        for key, value in pairs:
            term = self.predicates.as_qualifier(key)
            if self._keep_all and not term:
                term = self.predicates.term(key)
            name, reason = (
                self._words(value, key[0] == IRI, "", not self._keep_all) if term else ("", "")
            )
            if term and not reason:
                said.append((term, name))
            else:
                found.left_out[reasons.QUALIFIER] += 1
                if (
                    term and value[0] != LITERAL and _END.fullmatch(term)
                ):  # It must still not be said as current.
                    said.append(("ended", "true"))
        return tuple(dict.fromkeys(said))


def _is_page(iri: str) -> bool:
    if "." in iri[-5:] and iri.rpartition(".")[2].lower() in _FILE_TYPES:
        return True
    return bool(_SITE.match(iri) or ("?" in iri and re.search(r"\?\w+=", iri)))


def _is_truncated(text: str) -> bool:
    """Prose that breaks off. A title such as "When Harry Met Sally..." is whole."""
    return text.endswith(("...", "…")) and text.count(" ") > 3 and text.rpartition(" ")[2].islower()


def _unfit(name: str, skipping: bool) -> str:
    if len(name) > (MAX_LITERAL_CHARACTERS if skipping else MAX_TERM_CHARACTERS):
        return reasons.LONG_LITERAL
    if not skipping:
        return ""
    if len(name) > 1 and not name.strip(".…-–—?_ "):
        return reasons.UNNAMED
    if ":" not in name:
        return reasons.URL if name.startswith("www.") and " " not in name else ""
    if _TERM.fullmatch(name):
        return reasons.IDENTIFIER
    return reasons.URL if "://" in name or _ADDRESS.fullmatch(name) else ""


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
            (fact.name if fact.node[0] in (LITERAL, BLANK) else fact.node),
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
