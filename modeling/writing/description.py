"""The plan of a whole text: subject by subject, each with its opening and its other sentences."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from modeling.english.clauses import Sentence
from modeling.patterns.frames import parse_frame
from modeling.writing.addresses import is_taking_place, with_addresses
from modeling.writing.backlog import Backlog
from modeling.writing.entities import Profiles
from modeling.writing.facts import Fact
from modeling.writing.genders import with_gender
from modeling.writing.implied import Implied, drop_implied
from modeling.writing.merging import points_of
from modeling.writing.opening import open_with
from modeling.writing.points import Point, value_first
from modeling.writing.sentences import (
    APART,
    packed,
    sentence_of,
    with_origin_first,
    with_place_inside,
    with_verbs_first,
)
from modeling.writing.themes import in_reading_order


class PlannedSentence(NamedTuple):
    sentence: Sentence
    subject: str
    theme: str


class Description:
    """`unsaid_genders` are the subjects for which a first try found no place for a pronoun."""

    def __init__(
        self, facts: list[Fact], profiles: Profiles, unsaid_genders: frozenset[str] = frozenset()
    ) -> None:
        self.profiles, self.unsaid_genders = profiles, unsaid_genders
        self.implied: Implied = {}
        by_subject: dict[str, list[Fact]] = defaultdict(list)
        for fact in facts:
            by_subject[fact.subject].append(fact)
        if (topic := profiles.graph.topic) in profiles.graph.terms and profiles.graph.entity(
            topic
        ).type:
            by_subject.setdefault(topic, [])
        for subject, own in by_subject.items():
            kept = own if profiles.verbatim else drop_implied(own, profiles[subject], self.implied)
            by_subject[subject] = in_reading_order(kept, profiles)
        self.backlog = Backlog(dict(by_subject), profiles, unsaid_genders)

    def sentences(self) -> Iterator[PlannedSentence]:
        """Depth first: what a subject's sentences name is described before the next subject."""
        backlog = self.backlog
        stack = self._roots()[::-1]
        while stack:
            subject, known = stack.pop(), len(backlog.named)
            # A subject whose facts are all implied still has to be named, with its gender.
            is_empty = subject in self.unsaid_genders or subject not in backlog.named
            if subject not in backlog.facts or not (backlog.facts[subject] or is_empty):
                continue
            if shared := backlog.shared_sentence(subject):
                yield PlannedSentence(shared, subject, "other")
            else:
                yield from self._section(subject, backlog.facts.pop(subject))
            stack += islice(reversed(backlog.named), len(backlog.named) - known)

    def _roots(self) -> list[str]:
        """Every subject: the topic, then those that nothing leads to, the best described first."""
        facts = self.backlog.facts
        values = {
            i.term for own in facts.values() for f in own for i in f.items if i.term != f.subject
        }

        def precedence(term: str) -> tuple[object, ...]:
            said = [(f.frame.wording, [item.value.text for item in f.items]) for f in facts[term]]
            size = sum(len(texts) for _, texts in said)
            is_topic = term == self.profiles.graph.topic
            return not is_topic, term in values, -size, self.profiles[term].name, said, term

        return sorted(facts, key=precedence) if len(facts) > 1 else list(facts)

    def _section(self, subject: str, facts: list[Fact]) -> Iterator[PlannedSentence]:
        profiles, profile = self.profiles, self.profiles[subject]
        is_root = subject not in self.backlog.named and profiles.graph.topic in (None, subject)
        self.backlog.named[subject] = None
        needs_pronoun = subject in self.unsaid_genders
        opening = open_with(facts, profile, profiles, is_root, keep_one=needs_pronoun)
        facts = with_addresses(opening.facts if opening else facts, profiles)
        self.backlog.named.update(dict.fromkeys(opening.terms if opening else ()))
        if profiles.graph.cut_lists:
            _say_cuts_once(facts)
        for fact in facts:
            self.backlog.add_asides(fact)
        if not opening and is_root and profile.has_ended and not profile.plural:
            _word_capital_as_verb(facts)
        points = points_of(facts, profiles)
        first = opening.sentence(points) if opening else None
        has_pronoun = profile.has_pronoun and not profiles.verbatim
        if not first and is_root and not needs_pronoun:
            first = with_place_inside(points, has_pronoun)
        if not first:
            _put_a_verb_first(points)
            if needs_pronoun or (is_root and _is_said_value_first(points)):
                first = sentence_of([p if needs_pronoun else value_first(p) for p in points[:1]])
                del points[:1]
        if first:
            is_all = needs_pronoun and not points
            yield PlannedSentence(
                with_gender(profile, first) if is_all else first, subject, "identity"
            )
        if opening and (second := with_origin_first(points, has_pronoun)):
            yield PlannedSentence(second, subject, "origin")
        if not has_pronoun and not profiles.verbatim:
            # Verbs that stand together share one mention of the name.
            points.sort(key=lambda point: (point.theme in APART, point.shape != "verb"))
        for group in packed(points, has_pronoun):
            yield PlannedSentence(with_verbs_first(group, has_pronoun), subject, group[0].theme)


def _say_cuts_once(facts: list[Fact]) -> None:
    """Where a predicate's values make several facts, the last says that there are others."""
    last = {(fact.predicate, fact.is_turned): fact for fact in facts}
    for fact in facts:
        is_told = fact.frame.shape == "verb" and last[fact.predicate, fact.is_turned] is not fact
        fact.is_cut &= not is_told


def _word_capital_as_verb(facts: list[Fact]) -> None:
    """A former state that is given no opening is brought in by its capital."""
    for fact in facts:
        if fact.role == "capital" and fact.is_simple and fact.frame.source == "written":
            fact.frame = parse_frame("{subject} has its capital at {object}", "written")


def _put_a_verb_first(points: list[Point]) -> None:
    """A subject is best brought in by name, and not as "the P of S"."""
    verbs = [p for p in points if p.shape == "verb" and p.theme not in (*APART, "status")]
    verbs.sort(key=lambda point: point.is_trivial or point.is_a_flag)
    takes_place = (p for p in points if p.shape == "verb" and is_taking_place(p.facts[0]))
    if first := next(takes_place, None) or next(iter(verbs), None):
        points.sort(key=lambda point: point is not first)


def _is_said_value_first(points: list[Point]) -> bool:
    """A lone fact takes its frame's own order, which may be "Lima is the capital of Peru"."""
    if [len(point.facts) for point in points] != [1]:
        return False
    (fact,) = points[0].facts
    return fact.frame.order == "object first" and fact.is_simple and not fact.items[0].aside
