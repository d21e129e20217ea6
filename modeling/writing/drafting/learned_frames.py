"""Which of the wordings in training texts can be trusted as frames, and in what sense.

Crowd workers reverse predicates, drop the word that tells one from its neighbour, and say one fact
for another. A wording is kept only where the evidence and the phrasebook rule all three out.
"""

import re
from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property, lru_cache

from modeling.english import verbs
from modeling.english.units import EVERYDAY_UNITS
from modeling.english.words import AUXILIARIES, FUNCTION_WORDS, MODALS, NEGATIONS, PREPOSITIONS
from modeling.kg import properties
from modeling.kg.properties import Property
from modeling.masking.template import WORD
from modeling.patterns.derived import derive
from modeling.writing.drafting.claims import Form, Phrase, root
from modeling.writing.drafting.evidence import read_wording, subjects_of
from modeling.writing.drafting.relations import Relations

_ENOUGH = ((2, 0.2), (3, 0.05), (15, 0.0))
"""Uses of a wording, with the share of its predicate's uses that they must be."""
_PLENTY_OF_USES = 5
_LEAST_SHARE_OF_A_BARE_FORM = 0.15
_SHARE_OF_A_USUAL_VERB = 0.4
_SUBJECTS_FOR_ADDED_WORDS = 3
_MOST_REVERSED = 0.25
_MOST_REVERSED_IN_ALL = 0.1
_OWNER_LEAD = 4
"""A predicate that uses a wording so many times as often as another owns it."""
_PLACING = re.compile(
    r"(?:is )?(?:part of|(?:location |administrative )?(?:location|address|city|town|municipality"
    r"|district|county|arrondissement|state|province|region|country))"
)
_IDLE = FUNCTION_WORDS | PREPOSITIONS
_FILLERS = frozenset(map(root, "name number type code total".split()))
_MODIFIERS = NEGATIONS | {"former", "previous", "non", "first", "last", "official", "main"}
ASIDES = frozenset(
    """popular popularly traditional traditionally famous typical typically well nice only mainly
    mostly commonly often usually currently current now once still formerly former previous
    previously originally all many some another same""".split()
)
"""Words that claim more than a triple does, unless they are its predicate's."""
_GENDERED = frozenset("son daughter wife husband mother father brother sister man woman".split())
_UNFOUNDED = (
    ASIDES
    | _GENDERED
    | _MODIFIERS
    | EVERYDAY_UNITS.keys()
    | (MODALS - {"can"})
    | {"it", "'s", "there", "this", "below", "-", ":"}
)

Lookup = Callable[[str], Property | None]


@dataclass
class LearnedFrame:
    wording: str = ""
    """The commonest spelling of its form."""
    count: int = 0
    subjects: int = 0
    tenses: dict[str, int] = field(default_factory=lambda: defaultdict(int))
    kinds: set[str] = field(default_factory=set)
    domains: set[str] = field(default_factory=set)


def is_placing(relation: str) -> bool:
    """Whether its value may be a place that holds its subject."""
    return bool(_PLACING.fullmatch(relation))


@lru_cache(maxsize=4096)
def units_of(relation: str) -> frozenset[str]:
    """Every spelling of the units that a predicate names."""
    units = {EVERYDAY_UNITS.get(word) for word in WORD.findall(relation)}
    return frozenset(spelling for spelling, unit in EVERYDAY_UNITS.items() if unit in units)


@lru_cache(maxsize=4096)
def own_roots(relation: str) -> frozenset[str]:
    words = set(WORD.findall(relation)) - units_of(relation)
    roots = _roots(tuple(words))
    return roots - _FILLERS or roots


@lru_cache(maxsize=16_384)
def content_of(form: Form) -> frozenset[str]:
    return _roots(tuple(w for w in form.all_words if w not in ("be", "have")))


def tense_of(phrase: Phrase) -> str | None:
    if phrase.is_reduced:
        return None
    is_past = verbs.has_form(phrase.words[0], "past", guess=True)
    return "past" if is_past and not verbs.has_form(phrase.words[0], "base") else "present"


@lru_cache(maxsize=4096)
def written_forms(known: Property | None, relation: str, kind: str) -> frozenset[Form]:
    """Those of a predicate's written entry, for any subject."""
    wordings = (
        (wording for variant in known.variants for wording in variant.wordings) if known else ()
    )
    found = (read_wording(each, kind, units_of(relation)) for each in wordings)
    return frozenset(read[0] for read in found if read)


class LearnedFrames:
    def __init__(self, relations: Relations) -> None:
        self.relations = relations
        self.of = lru_cache(maxsize=None)(self._trusted)

    @cached_property
    def _used(self) -> dict[str, dict[Form, LearnedFrame]]:
        return {relation: self._forms(relation) for relation in self.relations.wordings}

    @cached_property
    def domains(self) -> dict[str, frozenset[str]]:
        """For a predicate, the categories of the pairs that had it."""
        return {
            relation: frozenset(domain for uses in wordings.values() for domain in uses["domains"])
            for relation, wordings in self.relations.wordings.items()
        }

    @cached_property
    def _users(self) -> dict[Form, dict[str, float]]:
        """For a form, the share of each predicate's uses that it has, where they are plenty."""
        users: dict[Form, dict[str, float]] = defaultdict(dict)
        for relation, frames in self._used.items():
            total = sum(frame.count for frame in frames.values())
            for form, frame in frames.items():
                if frame.count >= _PLENTY_OF_USES:
                    users[form][relation] = frame.count / total
        return users

    def _forms(self, relation: str) -> dict[Form, LearnedFrame]:
        frames: dict[Form, LearnedFrame] = defaultdict(LearnedFrame)
        wordings = self.relations.wordings[relation]
        for wording, uses in sorted(wordings.items(), key=lambda item: -item[1]["count"]):
            is_dated = uses["kinds"] == ["time"] or re.search(r"\b(?:date|year)\b", relation)
            if read := read_wording(wording, "time" if is_dated else "name", units_of(relation)):
                frame, tense = frames[read[0]], tense_of(read[1])
                if not frame.wording or (tense and not frame.tenses):
                    frame.wording = wording
                frame.count += uses["count"]
                frame.subjects = max(frame.subjects, subjects_of(uses))
                frame.kinds.update(uses["kinds"] or ["time"] * bool(is_dated))
                frame.domains.update(uses["domains"])
                if tense:
                    frame.tenses[tense] += uses["count"]
        return dict(frames)

    def _trusted(self, relation: str, written: bool) -> dict[Form, LearnedFrame]:
        """`written` is whether the shipped vocabularies may be consulted."""
        lookup: Lookup = properties.lookup if written else lambda _: None
        known = lookup(relation)
        used = self._used.get(relation, {})
        total = sum(frame.count for frame in used.values())
        book = _book_forms(relation, known)
        pivots = {form.pivot for form in book}
        if (relation, True) not in pivots:
            pivots.add((relation, False))  # The value is its `higher`, whatever the word's class.
        book_words = {word for form in book for word in form.all_words} | set(relation.split())
        neighbours = {
            form for part in _parts_of(relation) for form in _book_forms(part, lookup(part))
        }
        neighbours = {form for form in neighbours if not own_roots(relation) <= content_of(form)}

        def is_reversed(form: Form) -> bool:
            pivot = form.pivot
            is_turned = pivot is not None and (pivot[0], not pivot[1]) in pivots - {pivot}
            return form not in book and (form.swapped in book or is_turned)

        reversed_uses = sum(frame.count for form, frame in used.items() if is_reversed(form))
        is_disputed = reversed_uses > _MOST_REVERSED_IN_ALL * total

        def is_sound(form: Form, frame: LearnedFrame) -> bool:
            if form in book:
                return True
            mirror, share = used.get(form.swapped), frame.count / total
            if not any(frame.count >= uses and share >= least for uses, least in _ENOUGH):
                return False
            if is_reversed(form) or (mirror and mirror.count > _MOST_REVERSED * frame.count):
                return False
            if (is_disputed and form.pivot not in pivots - {None}) or form in neighbours:
                return False
            if not (
                content_of(form) or is_placing(relation) or share >= _LEAST_SHARE_OF_A_BARE_FORM
            ):
                return False
            words = set(form.all_words) - book_words
            if not (words.isdisjoint(_UNFOUNDED) and _is_well_formed(form)):
                return False
            added = content_of(form) - _roots(tuple(book_words))
            return _is_attested(added, form, frame, share) and self._tells_it_apart(
                relation, form, share, lookup
            )

        return {form: frame for form, frame in used.items() if is_sound(form, frame)}

    def _tells_it_apart(self, relation: str, form: Form, share: float, lookup: Lookup) -> bool:
        """ "The leader of" does not say `leader party`, nor "was born in" `nationality`."""
        own, said = own_roots(relation), content_of(form)
        needed = (
            word for word in WORD.findall(relation) if word in _MODIFIERS or word[0].isdigit()
        )
        if not set(needed) <= set(form.all_words):
            return False
        if own <= said:
            narrower = (other for other in self._used if own < own_roots(other) <= said)
            return all(_are_kin(relation, other, lookup) for other in narrower)
        for other in self._used if own & said else ():
            if own_roots(other) == own & said and not _are_kin(relation, other, lookup):
                return False
        rivals = self._users.get(form, {}).items()
        wider = (other for other, _ in rivals if own_roots(other) < own)
        if any(
            said.isdisjoint(own - own_roots(other)) and not _are_kin(relation, other, lookup)
            for other in wider
        ):
            return False
        return all(
            _are_kin(relation, other, lookup) or s <= _OWNER_LEAD * share for other, s in rivals
        )


@lru_cache(maxsize=4096)
def _book_forms(relation: str, known: Property | None) -> frozenset[Form]:
    book = {*written_forms(known, relation, "name"), *written_forms(known, relation, "time")}
    for kind, name in (("name", "name"), ("time", "date"), ("figure", "number")):
        derived = (read_wording(w, kind, units_of(relation)) for w in derive(relation, name))
        book.update(read[0] for read in derived if read)
    return frozenset(book)


def _parts_of(relation: str) -> list[str]:
    """The wider predicates inside it: `length` in `runway length`, `rank` in `rank in class`."""
    words = relation.partition(" (")[0].partition(" in ")[0].split()
    ends = (" ".join(words[start:]) for start in range(len(words)))
    is_noun = PREPOSITIONS.isdisjoint(words) and not verbs.is_only_participle(words[-1])
    return [end for end in ends if is_noun and own_roots(end) != own_roots(relation)]


def _is_attested(added: frozenset[str], form: Form, frame: LearnedFrame, share: float) -> bool:
    """Words that a wording adds may be true of one subject alone, as "its national anthem" is."""
    verb = _roots(form.words[:2] if form.words[0] in ("be", "can", "have") else form.words[:1])
    if added <= verb:
        return not added or frame.subjects > 1 or share >= _SHARE_OF_A_USUAL_VERB
    return frame.subjects >= _SUBJECTS_FOR_ADDED_WORDS


def _is_well_formed(form: Form) -> bool:
    """Not a worker's slip or the parser's, as in "is lead by", "was died" or "leaders are"."""
    verb, *rest = form.words
    if not AUXILIARIES.isdisjoint([*rest, *form.tail]) or form.words[:2] == ("use", "to"):
        return False
    if verb == "be" and rest[1:] == ["by"]:
        return verbs.is_participle(rest[0])
    return verb != "be" or not rest or root(rest[0]) != root("die")


def _are_kin(relation: str, other: str, lookup: Lookup) -> bool:
    known = lookup(relation)
    is_same = own_roots(relation) == own_roots(other) or (known and known is lookup(other))
    return bool(is_same) or (is_placing(relation) and is_placing(other))


@lru_cache(maxsize=16_384)
def _roots(words: tuple[str, ...]) -> frozenset[str]:
    return frozenset(root(word) for word in words if word.isalnum() and word not in _IDLE)
