"""What can be said of one subject, and why the rest cannot."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from functools import cache, lru_cache, partial
from itertools import islice
from typing import NamedTuple

from modeling.kg.graph import Qualifiers
from modeling.kg.names import predicate_key, predicate_phrase
from modeling.kg.readers import nodes, wikibase
from modeling.kg.readers.mapping import MAX_PATH_STEPS, first_match
from modeling.kg.readers.nodes import BLANK, IRI, LITERAL, PLAIN, PREFIXES
from modeling.kg.readers.omissions import Omissions
from modeling.kg.readers.records import MAX_TERM_CHARACTERS, MAX_TRIPLES, clean
from modeling.kg.readers.store import TripleStore, language_rank

MAX_LITERAL_CHARACTERS = 200
OVER_THE_CAP = "over the cap"
UNLABELLED = "unlabelled"

_RDF = IRI + PREFIXES["rdf"]
_DBPEDIA_UNITS = "http://dbpedia.org/datatype/"
# The members of a list or a bag, and the value of a structure, stand in for it.
_MEMBER = re.compile(re.escape(_RDF) + r"(first|rest|value|_\d+)")
_SAME_AS = re.compile(r"same as|(exact|close) match")
_IDENTIFIER = re.compile(r"identifier|(.* )?(id|uuid|guid|sha1sum)")
_LINK = re.compile(
    r"(.* )?(url|uri|homepage|website)|see also|depiction|image|logo|thumbnail"
    r"|(is )?primary topic( of)?"
)
_ADDRESS = re.compile(r"(https?|ftp)://\S+|mailto:\S+|www\.\S+")
_PAGE = re.compile(
    r"<(mailto:|tel:|\w+://[^/]*/?$|.*(\?\w+=|\.(?i:html?|php|pdf|jpe?g|png|gif|svg|tiff?|ogg|webm)$))"
)


class SayableFact(NamedTuple):
    predicate: str
    node: str
    name: str
    rank: tuple[int, int]
    """The predicate's: its place in the mapping's `include`, then how common it is."""
    qualifiers: tuple[Qualifiers, ...]


class _Predicate(NamedTuple):
    term: str
    rank: tuple[int, int]
    left_out: str | None
    wanted: bool
    """The mapping names it, so nothing of it is skipped."""


class FactFinder:
    def __init__(self, base: TripleStore, keep_all: bool, omissions: Omissions) -> None:
        self._base = base
        self._omissions = omissions
        self._keep_all = keep_all
        self._predicate = cache(self._judge_predicate)
        self._precisions = lru_cache(maxsize=64)(partial(wikibase.precisions, base))
        self._path_starts = {path[:n] for path in base.mapping.paths for n in range(1, len(path))}

    def of(self, subject: str, plain_too: bool = True) -> tuple[list[SayableFact], Counter[str]]:
        """`plain_too` skips identifiers and addresses in plain tables as well as in RDF."""
        found: dict[tuple[str, str], SayableFact] = {}
        left_out: Counter[str] = Counter()
        for path, node in self._follow(subject, (), {subject}, left_out):
            predicate = self._predicate(path)
            skipping = not (self._keep_all or predicate.wanted) and (plain_too or path[0][0] == IRI)
            name = self._value(subject, path[0], node)
            if reason := self._reason(predicate, node, name, skipping):
                left_out[reason] += 1
            elif name:
                key = predicate.term, name if node[0] == LITERAL else node
                if key not in found or _language(node) < _language(found[key].node):
                    qualifiers = self._qualifiers((subject, path[0], node))
                    found[key] = SayableFact(predicate.term, node, name, predicate.rank, qualifiers)
        return _in_one_language(list(found.values()), left_out), left_out

    def _qualifiers(self, triple: tuple[str, str, str]) -> tuple[Qualifiers, ...]:
        return tuple(
            tuple((self._term(key) or "", self._base.name(value) or "") for key, value in pairs)
            for pairs in self._base.qualifiers.get(triple, [()])
        )

    def waypoints(self) -> set[str]:
        """The nodes whose facts are said of the subjects that lead to them."""
        base = self._base
        steps: Iterable[tuple[str, tuple[str, ...]]] = ((s, ()) for s in base.subjects())
        found: set[str] = set()
        for _ in range(MAX_PATH_STEPS):
            steps = {
                (value, (*path, predicate))
                for node, path in steps
                for predicate, value in base.edges(node)
                if value[0] == BLANK or self._path_starts
                if value != node and self._is_waypoint((*path, predicate), value)
            }
            found.update(node for node, _ in steps)
            steps = {(node, path) for node, path in steps if self._mapped(path, self._path_starts)}
        return found

    def _is_waypoint(self, path: tuple[str, ...], node: str) -> bool:
        """An unnamed node on the way to a value: a blank one, or one that a mapped path crosses."""
        if node[0] == LITERAL or not self._base.degree(node) or self._base.label(node):
            return False
        return node[0] == BLANK or self._mapped(path, self._path_starts) is not None

    def _follow(
        self, node: str, path: tuple[str, ...], seen: set[str], left_out: Counter[str]
    ) -> Iterator[tuple[tuple[str, ...], str]]:
        """Each value with the predicates that lead to it. A list is walked, not recursed into."""
        waiting = [node]
        for current in waiting:
            limit = MAX_TRIPLES if path else None
            if limit and self._base.degree(current) > limit:
                left_out[OVER_THE_CAP] += self._base.degree(current) - limit
            for predicate, value in islice(self._base.edges(current), limit):
                is_member = path and _MEMBER.fullmatch(predicate)
                longer = path if is_member else (*path, predicate)
                if not self._is_waypoint(longer, value) or len(longer) >= MAX_PATH_STEPS:
                    if value != _RDF + "nil":
                        yield longer, value
                elif value not in seen:
                    seen.add(value)
                    if is_member:
                        waiting.append(value)
                    else:
                        yield from self._follow(value, longer, seen, left_out)

    def _mapped(
        self, path: tuple[str, ...], patterns: Iterable[tuple[str, ...]]
    ) -> tuple[str, ...] | None:
        for pattern in patterns:
            if len(pattern) == len(path) and all(
                first_match((step,), predicate, self._term(predicate) or "") is not None
                for step, predicate in zip(pattern, path, strict=True)
            ):
                return pattern
        return None

    def _term(self, predicate: str) -> str | None:
        if label := self._base.label(predicate):
            return label
        if predicate[0] == PLAIN:
            return predicate[1:]
        return self._base.name(predicate) and clean(nodes.local_name(predicate))

    def _judge_predicate(self, path: tuple[str, ...]) -> _Predicate:
        mapping = self._base.mapping
        first = path[0]
        place = first_match(mapping.include, first, self._term(first) or "")
        rank = len(mapping.include) if place is None else place, -self._base.predicate_uses[first]
        if mapped := self._mapped(path, mapping.paths):
            return _Predicate(mapping.paths[mapped], rank, None, True)
        wanted = place is not None and not mapping.include[place].endswith("*")
        terms = [self._renamed(step) for step in path]
        phrase = predicate_key(terms[-1] or "")
        if _SAME_AS.fullmatch(phrase) and not wanted:
            return _Predicate(terms[-1] or "", rank, "sameAs", False)
        excluded = any(
            first_match(mapping.exclude, step, self._term(step) or "") is not None
            for step in path[wanted:]
        )
        if excluded or (mapping.include and place is None):
            return _Predicate("", rank, "excluded", False)
        if not all(terms):
            self._omissions.note_unlabelled(self._base.twin(path[terms.index(None)]))
            return _Predicate("", rank, UNLABELLED, False)
        identifies = _IDENTIFIER.fullmatch(phrase) or wikibase.is_identifier(self._base, first)
        reason = "identifier" if identifies else "URL" if _LINK.fullmatch(phrase) else None
        return _Predicate(_joined([term for term in terms if term]), rank, reason, wanted)

    def _renamed(self, predicate: str) -> str | None:
        term, rename = self._term(predicate), self._base.mapping.rename
        return rename.get(predicate) or rename.get(predicate_key(term or "")) or term or None

    def _value(self, subject: str, predicate: str, node: str) -> str | None:
        """The words for an object; None where there are none."""
        name = self._base.name(node)
        if node[0] == IRI:
            return clean(node[1:]) if self._is_address(predicate, node) else name
        if name and node.startswith(LITERAL + _DBPEDIA_UNITS):
            unit = nodes.literal_parts(node)[0].removeprefix(_DBPEDIA_UNITS)
            return f"{name} ({predicate_phrase(unit)})"
        if not (name and self._base.mapping.padded_dates):
            return name
        if timestamp := wikibase.TIMESTAMP.fullmatch(name):
            return wikibase.unpadded_date(timestamp, self._precisions(subject, predicate).get(name))
        return name.removeprefix("+") if node.startswith('"decimal"') else name

    def _is_address(self, predicate: str, iri: str) -> bool:
        """Whether an IRI is a page or a file, rather than a thing with a name."""
        if self._base.degree(iri) or self._base.label(iri) or nodes.DBPEDIA_RESOURCE in iri:
            return False
        return bool(_PAGE.match(iri)) or self._predicate((predicate,)).left_out in ("URL", "sameAs")

    def _reason(
        self, predicate: _Predicate, node: str, name: str | None, skipping: bool
    ) -> str | None:
        if predicate.left_out and (skipping or not predicate.term):
            return predicate.left_out
        if not name:
            if node[0] == IRI:
                self._omissions.note_unlabelled(node)
            return {IRI: UNLABELLED, BLANK: "unnamed"}.get(node[0], "no value")
        if len(name) > (MAX_LITERAL_CHARACTERS if skipping else MAX_TERM_CHARACTERS):
            return "long literal"
        return "URL" if skipping and _ADDRESS.fullmatch(name) else None


def _joined(terms: list[str]) -> str:
    """`address` then `addressLocality` is `address locality`."""
    if len(terms) == 1:
        return terms[0]
    said = " ".join(map(predicate_phrase, terms)).split()
    return " ".join(reversed(dict.fromkeys(reversed(said))))


def _language(node: str) -> tuple[bool, str]:
    """Least for English and for whatever has no language."""
    if node.startswith('"@') and language_rank(tag := nodes.literal_parts(node)[0]) > 3:
        return True, tag
    return False, ""


def _in_one_language(facts: list[SayableFact], left_out: Counter[str]) -> list[SayableFact]:
    """A predicate's translations are dropped; with no English among them, one language stays."""
    if not any(fact.node.startswith('"@') for fact in facts):
        return facts
    best: dict[str, tuple[bool, str]] = {}
    for fact in facts:
        best[fact.predicate] = min(_language(fact.node), best.get(fact.predicate, (True, "~")))
    kept = [fact for fact in facts if _language(fact.node) == best[fact.predicate]]
    if dropped := len(facts) - len(kept):
        left_out["other language"] += dropped
    return kept
