"""A text that follows the user's own plan: its order of first mentions, and its sentences."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from itertools import groupby

from modeling.kg.graph import Statement, Triple
from modeling.planning.plan import triples_by_sentence
from modeling.writing.description import PlannedSentence
from modeling.writing.entities import Profiles
from modeling.writing.facts import Fact
from modeling.writing.gathering import Variation, fact_of, turned
from modeling.writing.points import Point, point_of, value_first
from modeling.writing.sentences import packed, sentence_of


def planned_sentences(
    statements: list[Statement], profiles: Profiles, variation: Variation
) -> Iterator[PlannedSentence]:
    """A plan of one sentence is taken as an order alone."""
    plan = profiles.graph.plan or ()
    position = {term: place for place, term in enumerate(t for terms in plan for t in terms)}
    marks: dict[Triple, list[int]] = defaultdict(list)
    for mark, statement in enumerate(statements):
        marks[statement.triple].append(mark)
    named: set[str] = set()
    for triples in triples_by_sentence(profiles.graph, plan):
        facts: list[Fact] = []
        flipped: set[Fact] = set()
        for triple in triples:
            subject, _, value = triple
            for mark in marks[triple]:
                fact = fact_of(statements[mark], mark, profiles, variation)
                if named.isdisjoint((subject, value)):
                    fact = _in_order(fact, position[value] < position[subject], profiles, flipped)
                named.update((subject, value))
                if facts and _continues(facts[-1], fact) and facts[-1] not in flipped:
                    facts[-1].items += fact.items
                else:
                    facts.append(fact)
        points = [_point(fact, fact in flipped, profiles) for fact in facts]
        runs = groupby(points, lambda point: point.subject)
        groups = [group for _, own in runs for group in packed(list(own), has_pronoun=True)]
        for group in groups if len(plan) == 1 else [points]:
            yield PlannedSentence(sentence_of(group), group[0].subject, group[0].theme)


def _in_order(fact: Fact, is_flipped: bool, profiles: Profiles, flipped: set[Fact]) -> Fact:
    """Of two new entities, the one that the plan has first must open the clause."""
    if is_flipped == (fact.frame.shape == "inverse") or fact.frame.shape == "sentence":
        return fact
    if fact.frame.shape != "noun" and (other_way := turned(fact, profiles)) and is_flipped:
        return other_way
    wanted = ("noun", "inverse") if is_flipped else ("verb", "noun")
    frames = [fact.frame] if fact.frame.source == "user" else fact.frames
    frame = next((frame for frame in frames if frame.shape in wanted), fact.frame)
    fact = replace(fact, frame=frame)
    if is_flipped and frame.shape == "noun" and frame.verb == "be" and fact.is_simple:
        flipped.add(fact)
    return fact


def _continues(fact: Fact, new: Fact) -> bool:
    same = (fact.subject, fact.frame, fact.aspect) == (new.subject, new.frame, new.aspect)
    return same and fact.frame.object_style is not None


def _point(fact: Fact, is_flipped: bool, profiles: Profiles) -> Point:
    point = point_of(fact, profiles)
    return value_first(point) if is_flipped else point
