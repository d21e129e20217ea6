"""The plan of a whole text: subject by subject, each with its opening and its other sentences."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from modeling.english.clauses import (
    COMMA,
    PAUSE,
    Clause,
    Reference,
    Sentence,
    Token,
    VerbPhrase,
    Word,
    listed,
)
from modeling.english.realiser import relative_tokens
from modeling.english.words import DETERMINERS
from modeling.patterns.frames import Slot
from modeling.writing.entities import Profiles
from modeling.writing.facts import Fact, Item
from modeling.writing.implied import Implied, drop_implied
from modeling.writing.opening import open_with
from modeling.writing.points import (
    Point,
    in_reading_order,
    is_placing,
    place_after,
    point_of,
    points_of,
    with_places_chained,
)
from modeling.writing.sentences import APART, packed, sentence_of, with_birth_first, with_whose

_MOST_WORDS_OF_A_RELATIVE_CLAUSE = 14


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
        self.waiting: dict[str, list[Fact]] = defaultdict(list)
        for fact in facts:
            self.waiting[fact.subject].append(fact)
        for subject, own in self.waiting.items():
            kept = own if profiles.verbatim else drop_implied(own, profiles[subject], self.implied)
            self.waiting[subject] = in_reading_order(kept, profiles)
        self.named: set[str] = set()

    def sentences(self) -> Iterator[PlannedSentence]:
        """Depth first: what a subject's sentences name is described before the next subject."""
        for root in self._roots():
            stack = [root]
            while stack:
                subject = stack.pop()
                if subject not in self.waiting:
                    continue
                facts = self.waiting.pop(subject)
                values = [item.term for fact in facts for item in fact.items]
                if shared := self._with_other_subjects(subject, facts):
                    yield shared
                else:
                    yield from self._section(subject, facts)
                stack += reversed([*values, *(t for t in self.reached if t not in values)])

    def _roots(self) -> list[str]:
        self.reached: list[str] = []
        objects = {
            i.term
            for fs in self.waiting.values()
            for f in fs
            for i in f.items
            if i.term != f.subject
        }

        def precedence(term: str) -> tuple[object, ...]:
            facts = self.waiting[term]
            said = [
                (fact.frame.wording, [item.value.text for item in fact.items]) for fact in facts
            ]
            size = sum(len(fact.items) for fact in facts)
            return (
                term != self.profiles.graph.topic,
                term in objects,
                -size,
                self.profiles[term].name,
                said,
                term,
            )

        return sorted(self.waiting, key=precedence) if len(self.waiting) > 1 else list(self.waiting)

    def _section(self, subject: str, facts: list[Fact]) -> Iterator[PlannedSentence]:
        profile, is_root = self.profiles[subject], subject not in self.named
        is_root &= self.profiles.graph.topic in (None, subject)
        self.named.add(subject)
        self.reached = []
        needs_pronoun = subject in self.unsaid_genders
        opening = open_with(facts, profile, self.profiles, is_root, needs_pronoun)
        facts = with_places_chained(opening.facts if opening else facts, self.profiles)
        for fact in facts:
            self._add_asides(fact, with_clause=True)
        points = points_of(facts, self.profiles)
        if not opening:
            _put_a_verb_first(points)
        if needs_pronoun and len(points) + bool(opening) < 2:
            only = opening.sentence(points) if opening else sentence_of(points)
            yield PlannedSentence(self._with_gender(subject, only), subject, "identity")
            return
        if opening:
            yield PlannedSentence(opening.sentence(points), subject, "identity")
        first = points[:1] if needs_pronoun and not opening else []
        groups = [first] * len(first) + packed(points[len(first) :], self.profiles)
        if opening and groups and (sentence := with_birth_first(groups)):
            yield PlannedSentence(sentence, subject, "origin")
        for group in groups:
            yield PlannedSentence(
                self._sentence(group, is_root and len(points) == 1 and not opening),
                subject,
                group[0].theme,
            )

    def _sentence(self, points: list[Point], is_alone: bool) -> Sentence:
        """A lone fact may take its frame's own order: "Lima is the capital of Peru"."""
        fact = points[0].facts[0]
        if (
            is_alone
            and fact.frame.order == "object first"
            and fact.is_simple
            and not fact.items[0].aside
            and len(points[0].facts) == 1
        ):
            return Sentence([object_first(points[0])])
        is_nameless = self.profiles.verbatim or not self.profiles[fact.subject].has_pronoun
        return (is_nameless and with_whose(points)) or sentence_of(
            sorted(points, key=lambda point: point.shape != "verb")
        )

    def _with_gender(self, subject: str, only: Sentence) -> Sentence:
        """Where there is too little to say for a pronoun, the gender is said outright."""
        profile = self.profiles[subject]
        clause = only.clauses[0] if only.clauses else Clause([], [])
        is_own = clause.subject[:1] == [Reference(subject)] and bool(clause.phrases)
        words = clause.phrases[0].complement if is_own and clause.phrases[0].verb == "be" else []
        if words and isinstance(words[0], Word) and words[0].text.split()[0] in ("a", "an"):
            rest = words[0]._replace(text=words[0].text.partition(" ")[2])
            adjective = Reference(subject, "gender", Word(str(profile.gender)))
            words[:1] = [Word("a"), adjective, *[rest] * bool(rest.text)]
            return only
        noun = Reference(subject, "gender", Word("man" if profile.gender == "male" else "woman"))
        phrase = VerbPhrase("be", "past" if profile.has_ended else "present", [Word("a"), noun])
        if is_own:
            phrase.complement += relative_tokens(clause, "who")
            return Sentence([Clause(clause.subject, [phrase])])
        return Sentence([Clause([Reference(subject)], [phrase]), *only.clauses])

    def _add_asides(self, fact: Fact, with_clause: bool) -> None:
        """Say at once the little that there is to say of a value that ends its clause."""
        fresh = [item for item in fact.items if item.term not in self.named]
        self.named.update(item.term for item in fact.items)
        ends_clause = fact.frame.shape != "inverse" and Slot("object") in fact.frame.parts[-1:]
        if not (fact.is_simple and fresh and ends_clause) or fresh[0].term not in self.waiting:
            return
        (item,) = fresh
        if item.aside or item.term in self.unsaid_genders or item.term == self.profiles.graph.topic:
            return
        if not self._add_place(item) and with_clause:
            self._add_clause(item)

    def _add_place(self, item: Item) -> bool:
        """ "London, England"."""
        own = self.waiting[item.term]
        wider = [fact for fact in own if fact.role == "country" or is_placing(fact)]
        profile = self.profiles[item.term]
        is_place = "place" in profile.classes or (
            not profile.classes and len(own) == 1 and wider and is_placing(wider[0])
        )
        if (
            not is_place
            or len(wider) != 1
            or not wider[0].is_simple
            or wider[0].items[0].term in self.named
        ):
            return False
        if wider[0].items[0].value.text in item.value.text or wider[0].frame.source == "user":
            return False
        own.remove(wider[0])
        if not own:
            del self.waiting[item.term]
        self._add_asides(wider[0], with_clause=False)
        self.reached.append(wider[0].items[0].term)
        item.aside = place_after(wider[0].items[0], self.profiles)
        return True

    def _add_clause(self, item: Item) -> None:
        own, profile = self.waiting[item.term], self.profiles[item.term]
        shapes = {fact.frame.shape for fact in own}
        pronoun = {"person": "who", "thing": "which"}.get(profile.nature)
        if not (shapes == {"verb"} and pronoun and len(own) <= 2) and (
            shapes != {"noun"} or own[1:]
        ):
            return
        trial = points_of(own, self.profiles)
        if sum(point.length for point in trial) > _MOST_WORDS_OF_A_RELATIVE_CLAUSE:
            return
        del self.waiting[item.term]
        own = with_places_chained(own, self.profiles)
        for fact in own:
            self._add_asides(fact, with_clause=False)
            self.reached += [value.term for value in fact.items]
        (clause,) = sentence_of(points_of(own, self.profiles)).clauses
        words = relative_tokens(clause, str(pronoun))
        item.aside, item.has_clause = [COMMA, *words, PAUSE], True

    def _with_other_subjects(self, subject: str, facts: list[Fact]) -> PlannedSentence | None:
        """ "A and B acted in C", where that is all that there is to say of each."""
        if len(facts) != 1 or facts[0].frame.shape != "verb" or not (key := _sameness(facts[0])):
            return None
        if subject in self.named:
            return None
        ended = self.profiles[subject].has_ended
        others = [
            (term, own[0])
            for term, own in self.waiting.items()
            if len(own) == 1
            and term not in self.named
            and _sameness(own[0]) == key
            and self.profiles[term].has_ended == ended
            and term not in self.unsaid_genders
        ]
        fact, is_cut = (
            facts[0],
            facts[0].is_cut and facts[0].items[0].term == self.profiles.graph.topic,
        )
        if not others and not is_cut:
            return None
        alike = sorted(
            [(subject, fact), *others], key=lambda each: (self.profiles[each[0]].name, each[0])
        )
        for term, _ in others:
            del self.waiting[term]
        self.named.update(term for term, _ in alike)
        items = [
            replace(item, marks=tuple(m for _, each in alike for m in each.items[number].marks))
            for number, item in enumerate(fact.items)
        ]
        shared = replace(fact, items=items, is_cut=fact.is_cut and not is_cut)
        self._add_asides(shared, with_clause=True)
        point = point_of(shared, self.profiles)
        subjects = listed([[Reference(term, "name")] for term, _ in alike])
        subjects += [COMMA, Word("among others"), PAUSE] if is_cut else []
        plural = len(alike) > 1 or point.clause.plural
        return PlannedSentence(
            Sentence([Clause(subjects, point.clause.phrases, plural)]), subject, point.theme
        )


def _put_a_verb_first(points: list[Point]) -> None:
    """A subject is best brought in by name, and not as "the P of S"."""
    verbs = (p for p in points if p.shape == "verb" and p.theme not in (*APART, "status"))
    if first := next(verbs, None):
        points.sort(key=lambda point: point is not first)


def _sameness(fact: Fact) -> tuple[object, ...] | None:
    """None for a frame such as "is a member of", which would need its noun in the plural."""
    words = {word for part in fact.frame.parts if isinstance(part, str) for word in part.split()}
    if not words.isdisjoint(DETERMINERS) or fact.frame.object_style or fact.frame.tense == "fixed":
        return None
    if any(item.is_qualified or item.value.is_figure for item in fact.items):
        return None
    return fact.frame.wording, fact.aspect, *(item.term for item in fact.items)


def object_first(point: Point) -> Clause:
    """ "Lima is the capital of Peru", from a noun frame's point."""
    (owner,), (phrase,) = point.clause.subject, point.clause.phrases
    assert isinstance(owner, Reference) and owner.owns
    marks = owner.owns.marks
    words: list[Token] = [Word(f"the {owner.owns.text} of", marks), Reference(owner.term, "object")]
    return Clause(phrase.complement, [replace(phrase, complement=words)], point.clause.plural)
