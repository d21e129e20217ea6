"""Which statements the network may draft, and the frames by which each may then be read."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from modeling.kg import classes
from modeling.kg.graph import Statement, Triple
from modeling.kg.names import global_id, predicate_key
from modeling.kg.properties import Property
from modeling.patterns.frames import Frame, FrameSource, parse_frame
from modeling.patterns.grammar import object_kind, read_predicate
from modeling.writing.drafting.claims import Form, Phrase, root, without_labels
from modeling.writing.drafting.evidence import read_wording, value_kind
from modeling.writing.drafting.learned_frames import (
    ASIDES,
    LearnedFrame,
    LearnedFrames,
    content_of,
    own_roots,
    tense_of,
    units_of,
    written_forms,
)
from modeling.writing.drafting.relations import Relations
from modeling.writing.entities import Profiles
from modeling.writing.facts import Fact
from modeling.writing.gathering import BEST, fact_of
from modeling.writing.opening import has_opening
from modeling.writing.tenses import tense_of as tense_of_fact

_PLAIN_VALUES = ("name", "common", "date", "year", "number", "quantity")
_WRITERS_ROLES = ("gender", "given name", "family name", "description")
_OPENING_THEMES = ("identity", "maker", "location")
_OPENING_ROLES = ("type", "genre", "occupation", "nationality", "birth date", "death date")
_LEAST_COVERED = 0.65
"""The share of a subject's predicates that training must know, for the network to draft any."""
_TELLING_PREDICATES = 3
"""So many predicates of one category show that a new subject belongs to it."""
_SUBJECTS_TO_RIVAL_A_WRITTEN_FRAME = 3
_USUAL_TENSE = 0.25
_USERS_OWN = ""
"""Pairs with no category are the user's own, and so are the graphs that they will bring."""


class Usable(NamedTuple):
    wording: str
    source: FrameSource
    tenses: frozenset[str]
    """Those in which it may stand while its subject exists."""
    phrase: Phrase
    uses: int = 0
    """In training texts."""
    is_spelled_out: bool = True
    """Format 1 kept its wordings without their articles, so they can be read but not written."""

    @property
    def frame(self) -> Frame:
        return parse_frame(self.wording, self.source)

    @property
    def opens_with_subject(self) -> bool:
        return self.wording.find("subject}") < self.wording.find("object}")


@dataclass(eq=False)
class Wanted:
    """A statement that a draft has to say."""

    mark: int
    triple: Triple
    relation: str
    fact: Fact
    """As the writer would say it."""
    frames: Mapping[Form, Usable]
    unit: str
    """Its predicate's."""
    words: frozenset[str]
    """The roots of all that a draft may say for it."""


class _Setting(NamedTuple):
    """What a graph shows of a subject, in the terms of training."""

    domains: frozenset[str] | None
    """The categories that it could belong to, if it has any predicate with a recorded one."""
    is_known: bool
    """Training had this very subject, or its type."""
    is_likely: bool


class Senses:
    def __init__(self, relations: Relations) -> None:
        self.relations, self.learned = relations, LearnedFrames(relations)
        self._frames = lru_cache(maxsize=8192)(self._frames_of)

    def draftable(self, profiles: Profiles, strict: bool, any_predicate: bool) -> list[Wanted]:
        """`any_predicate` is for a pretrained model, which can be given a frame's words."""
        graph = profiles.graph
        by_subject = defaultdict(list)
        for mark, statement in enumerate(graph.statements):
            by_subject[statement.triple.subject].append((mark, statement))
        if self._is_better_written(profiles):
            return []
        wanted = []
        for subject, own in by_subject.items():
            relations = {predicate_key(statement.triple.predicate) for _, statement in own}
            covered = set(filter(self.relations.covers, relations))
            is_typed = has_opening(graph, subject)
            is_new = len(covered) < _LEAST_COVERED * len(relations)
            if is_new and (is_typed or graph.topic or not any_predicate):
                continue
            setting = self._setting(subject, covered, profiles)
            if (is_typed and not setting.is_known) or setting.domains == frozenset():
                continue
            facts = [
                (mark, statement, fact_of(statement, mark, profiles, BEST))
                for mark, statement in own
                if any_predicate or predicate_key(statement.triple.predicate) in covered
            ]
            free = [each for each in facts if _is_free(each[1], each[2], profiles, is_typed)]
            if is_typed and len(free) == len(own):
                free = sorted(free, key=lambda each: each[1])[1:]  # The opening needs one.
            setting = _Setting(None, False, False) if is_new else setting
            wanted += [self.wanted(*each, setting, strict, profiles) for each in free]
        return wanted

    def _is_better_written(self, profiles: Profiles) -> bool:
        """Whether the graph is of a sort that training did not have, and the vocabularies know."""
        values = {triple.object for triple in profiles.graph.triples}
        subjects = {triple.subject for triple in profiles.graph.triples}
        for subject in subjects - values or subjects:
            clues = profiles.outgoing[subject]
            covered = {clue.key for clue in clues if self.relations.covers(clue.key)}
            setting = self._setting(subject, covered, profiles)
            is_familiar = setting.is_likely or _USERS_OWN in (setting.domains or ())
            if not is_familiar and any(clue.known for clue in clues):
                return True
        return False

    def all_of(self, profiles: Profiles) -> list[Wanted]:
        """Every statement, with every sense that its predicate was learned in."""
        setting = _Setting(None, True, True)
        return [
            self.wanted(mark, each, fact_of(each, mark, profiles, BEST), setting, False, profiles)
            for mark, each in enumerate(profiles.graph.statements)
        ]

    def wanted(
        self,
        mark: int,
        statement: Statement,
        fact: Fact,
        setting: _Setting,
        strict: bool,
        profiles: Profiles,
    ) -> Wanted:
        subject, predicate, value = statement.triple
        relation, name = predicate_key(predicate), profiles.graph.entity(value).name
        kinds = (value_kind(name), *["figure"] * (fact.items[0].value.kind == "year"))
        book = tuple((frame.wording, frame.source) for frame in fact.frames)
        written, sense = profiles.phrasebook.written, None if strict else setting
        frames, words = self._frames(relation, fact.known, written, book, kinds, sense)
        about = self.relations.words_about(profiles.graph.entity(subject).name)
        unit = read_predicate(predicate, object_kind(name)).unit
        words = words if strict else words | _roots_about(tuple(about))
        return Wanted(mark, statement.triple, relation, fact, frames, unit, words)

    def _setting(self, subject: str, covered: set[str], profiles: Profiles) -> _Setting:
        entity = profiles.graph.entity(subject)
        recorded = [found for each in covered if (found := self.learned.domains.get(each))]
        domains = frozenset.intersection(*recorded) if recorded else None
        if entity.type:
            seen = (self.relations.types.get(relation, ()) for relation in covered)
            is_known = all(any(_is_same_type(entity.type, each) for each in own) for own in seen)
            return _Setting(domains, is_known and bool(covered), is_known)
        topic = self.relations.topics.get(global_id(entity.name))
        is_known = topic is not None
        if is_known and not domains:
            return _Setting(None, True, True)
        if domains and topic in domains:
            domains = frozenset({topic})
        return _Setting(domains, is_known, is_known or len(recorded) >= _TELLING_PREDICATES)

    def _frames_of(
        self,
        relation: str,
        known: Property | None,
        written: bool,
        book: tuple[tuple[str, FrameSource], ...],
        kinds: tuple[str, ...],
        setting: _Setting | None,
    ) -> tuple[dict[Form, Usable], frozenset[str]]:
        frames: dict[Form, Usable] = {}
        is_written = any(source == "written" for _, source in book)
        for wording, source in book:
            # A predicate in quotation marks is one that no grammar fits, and is left to the writer.
            if (is_written and source != "written") or "“" in wording:
                continue
            if read := read_wording(wording, kinds[0], units_of(relation)):
                usable = frames.get(read[0]) or Usable(wording, source, frozenset(), read[1])
                frames[read[0]] = usable._replace(tenses=usable.tenses | {str(tense_of(read[1]))})
        plain = own_roots(relation).union(*map(content_of, frames))
        narrow = written_forms(known, relation, kinds[0]) - frames.keys()
        for form, learned in self.learned.of(relation, written).items() if setting else ():
            assert setting
            total = sum(learned.tenses.values())
            tenses = {tense for tense, n in learned.tenses.items() if n >= _USUAL_TENSE * total}
            if is_written and learned.subjects < _SUBJECTS_TO_RIVAL_A_WRITTEN_FRAME:
                continue
            if form in frames:
                tenses |= frames[form].tenses
                frames[form] = frames[form]._replace(tenses=frozenset(tenses), uses=learned.count)
            elif not learned.kinds or not learned.kinds.isdisjoint(kinds):
                # "is in the country of" claims no less than "is in" does.
                bare = [*without_labels(form, own_roots(relation))][-1]
                is_plain = bool(content_of(bare)) and content_of(bare) <= plain
                is_bound = known is not None and (bare in narrow or not content_of(bare))
                if (is_plain and not is_bound) or _has_sense(learned, setting, known, is_bound):
                    read = read_wording(learned.wording, kinds[0], units_of(relation))
                    assert read
                    is_spelled_out = bool(
                        self.relations.wordings[relation][learned.wording]["kinds"]
                    )
                    frames[form] = Usable(
                        learned.wording,
                        "learned",
                        frozenset(tenses),
                        read[1],
                        learned.count,
                        is_spelled_out,
                    )
        words = {root(word) for form in frames for word in (*form.all_words, *units_of(relation))}
        return frames, frozenset(words | own_roots(relation))


@lru_cache(maxsize=1024)
def _roots_about(words: tuple[str, ...]) -> frozenset[str]:
    return frozenset(root(word) for word in words if word not in ASIDES)


def _has_sense(
    frame: LearnedFrame, setting: _Setting, known: Property | None, is_bound: bool
) -> bool:
    """Whether the subject is of the sort that a wording such as "plays for" was learned of."""
    if setting.is_known and setting.is_likely:
        return not (setting.domains and frame.domains) or not frame.domains.isdisjoint(
            setting.domains
        )
    if not frame.domains:
        return known is None
    if not setting.domains or not setting.domains <= frame.domains:
        return False
    is_ambiguous = (
        known is not None and frame.domains != {_USERS_OWN} and _depends_on_subject(known)
    )
    return setting.is_likely or not (is_bound or is_ambiguous)


def _depends_on_subject(known: Property) -> bool:
    names = (name for variant in known.variants for name in variant.conditions)
    return any(name in classes.table() for name in names)


def _is_same_type(kind: str, other: str) -> bool:
    found = classes.of_type(kind)
    return predicate_key(kind) == other or (bool(found) and found == classes.of_type(other))


def _is_free(statement: Statement, fact: Fact, profiles: Profiles, is_typed: bool) -> bool:
    """Whether nothing about it needs the writer."""
    (subject, predicate, value), (item,) = statement.triple, fact.items
    if statement.qualifiers or fact.is_cut or fact.is_turned or subject == value:
        return False
    if statement.triple in profiles.retold:
        return False
    if profiles.phrasebook.own_variants(predicate) or item.value.kind not in _PLAIN_VALUES:
        return False
    is_opening = fact.role in _OPENING_ROLES or (fact.known and fact.known.theme in _OPENING_THEMES)
    if fact.role in _WRITERS_ROLES or (is_typed and is_opening):
        return False
    return tense_of_fact(fact, profiles) not in ("due", "was due")
