"""The facts that are still to be said, and those that fit into another subject's sentence."""

import re
from collections import defaultdict
from dataclasses import replace

from modeling.english.clauses import COMMA, PAUSE, Clause, Reference, Sentence, Word, listed
from modeling.english.realiser import relative_tokens
from modeling.english.words import DETERMINERS
from modeling.patterns.frames import Frame, Slot, parse_frame
from modeling.writing.addresses import is_placing, place_after, with_addresses
from modeling.writing.articles import in_general
from modeling.writing.entities import Profiles
from modeling.writing.facts import Fact, Item
from modeling.writing.merging import as_one, points_of
from modeling.writing.phrases import in_plural
from modeling.writing.points import point_of
from modeling.writing.sentences import sentence_of

_MOST_WORDS_OF_A_RELATIVE_CLAUSE = 14
_IS_A = "{subject} is {a object}"
_RELATIVES = {"person": "who", "thing": "which"}


class Backlog:
    """The subjects in `apart` need sentences of their own."""

    def __init__(
        self, facts: dict[str, list[Fact]], profiles: Profiles, apart: frozenset[str]
    ) -> None:
        self.facts, self.profiles, self.apart = facts, profiles, apart
        self.named: dict[str, None] = {}
        """In the order in which the text comes to them."""
        self._alike: dict[object, list[str]] = defaultdict(list)
        for term, own in facts.items():
            if term not in apart and (key := self._sameness(own)):
                self._alike[key].append(term)

    def add_asides(self, fact: Fact, with_clause: bool = True) -> None:
        """Say at once the little that there is to say of a value that ends its clause."""
        item = fact.items[0]
        is_new = item.term not in self.named and item.term not in self.apart
        self.named.update(dict.fromkeys(each.term for each in fact.items))
        ends_clause = fact.frame.shape != "inverse" and Slot("object") in fact.frame.parts[-1:]
        fits = is_new and ends_clause and fact.is_simple and not item.aside
        if fits and self.facts.get(item.term) and not self._add_place(item) and with_clause:
            self._add_clause(item)

    def _add_place(self, item: Item) -> bool:
        """ "London, England"."""
        own, classes = self.facts[item.term], self.profiles[item.term].classes
        wider = [fact for fact in own if fact.role == "country" or is_placing(fact)]
        if "place" not in classes or len(wider) != 1 or not wider[0].is_simple:
            return False
        (place,) = wider[0].items
        if place.term in self.named or place.value.text in item.value.text:
            return False
        own.remove(wider[0])
        self.add_asides(wider[0], with_clause=False)
        item.aside = place_after(place, self.profiles)
        return True

    def _add_clause(self, item: Item) -> None:
        own, pronoun = self.facts[item.term], _RELATIVES.get(self.profiles[item.term].nature, "")
        shapes = [fact.frame.shape for fact in own]
        if shapes != ["noun"] and not (pronoun and shapes in (["verb"], ["verb", "verb"])):
            return
        if sum(point_of(f, self.profiles).length for f in own) > _MOST_WORDS_OF_A_RELATIVE_CLAUSE:
            return
        own = with_addresses(self.facts.pop(item.term), self.profiles)
        for fact in own:
            self.add_asides(fact, with_clause=False)
        (clause,) = sentence_of(points_of(own, self.profiles)).clauses
        words = relative_tokens(clause, pronoun)
        if [fact.role for fact in own] in (["type"], ["occupation"]) and own[0].is_plain:
            (phrase,) = clause.phrases
            words = phrase.complement if (phrase.verb, phrase.tense) == ("be", "present") else words
        item.aside, item.has_clause = [COMMA, *words, PAUSE], True

    def shared_sentence(self, subject: str) -> Sentence | None:
        """ "A and B acted in C", where that is all that there is to say of each."""
        alike = self._alike.get(self._sameness(self.facts[subject]), [])
        terms = [term for term in alike if self.facts.get(term) and term not in self.named]
        if subject not in terms:
            return None
        fact = self.facts[subject][0]
        has_others = fact.is_cut and fact.items[0].term == self.profiles.graph.topic
        if not terms[1:] and not has_others:
            return None
        terms.sort(key=lambda term: (self.profiles[term].name, term))
        self.named.update(dict.fromkeys(terms))
        shared = as_one([self.facts.pop(term)[0] for term in terms])
        shared = replace(shared, is_cut=fact.is_cut and not has_others)
        self.add_asides(shared)
        frame = shared.frame
        if terms[1:] and _is_one_of_many(frame):
            shared.frame = replace(frame, parts=(in_plural(str(frame.parts[0])), *frame.parts[1:]))
        elif terms[1:] and frame.wording == _IS_A:
            shared.frame = parse_frame("{subject} is {plural object}", frame.source)
        clause = point_of(shared, self.profiles).clause
        subjects = listed([[Reference(term, "name")] for term in terms])
        subjects += [COMMA, Word("among others"), PAUSE] if has_others else []
        return Sentence([Clause(subjects, clause.phrases, bool(terms[1:]) or clause.plural)])

    def _sameness(self, facts: list[Fact]) -> tuple[object, ...] | None:
        """None for a frame such as "is the mayor of", which several cannot share."""
        if len(facts) != 1 or facts[0].frame.shape != "verb" or facts[0].frame.tense == "fixed":
            return None
        (fact,) = facts
        words = {
            word for part in fact.frame.parts if isinstance(part, str) for word in part.split()
        }
        is_singular = not words.isdisjoint(DETERMINERS) and not _is_one_of_many(fact.frame)
        kinds = [item.value.text for item in fact.items if fact.frame.wording == _IS_A]
        has_plural = bool(kinds) and all(
            kind.islower() and in_general(kind) != kind for kind in kinds
        )
        if is_singular or (fact.frame.object_style and not has_plural):
            return None
        if any(item.is_qualified or item.value.is_figure for item in fact.items):
            return None
        has_ended = self.profiles[fact.subject].has_ended
        return fact.frame.wording, fact.aspect, has_ended, *(item.term for item in fact.items)


def _is_one_of_many(frame: Frame) -> bool:
    """Such as "is a citizen of", which becomes "are citizens of"."""
    return frame.verb == "be" and bool(re.fullmatch(r"an? \w+ of", frame.leading_words or ""))
