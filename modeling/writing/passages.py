"""Passages: the checked wordings of one group of triples, from drafts or from patterns."""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from modeling.generation import TripleCheck
from modeling.kg.graph import Graph
from modeling.kg.literals import parse_quantity
from modeling.masking.template import Ref, Template
from modeling.patterns.nouns import in_plural
from modeling.patterns.wordings import Wordings
from modeling.patterns.writer import write
from modeling.planning.plan import Plan
from modeling.writing.checks import check_triples, is_sound
from modeling.writing.knowledge import Knowledge
from modeling.writing.outline import COPIES, NOUNS, Draft, Outline

TUNE = dict(plans=3, length=0.0, plan=1.0, unverified=1.0, breaks=False, norm=0.0)


class Passage(NamedTuple):
    template: Template
    checks: list[TripleCheck]
    score: float = 0.0
    fallback: bool = False


def outlines_for(graph: Graph, knowledge: Knowledge, count: int) -> list[Outline]:
    """The likeliest plans, each marked with the predicates that it has to copy."""
    plans = [Plan(graph.plan)] if graph.plan else knowledge.planner.plans(graph, count)
    sets_breaks = len(graph.plan) > 1 if graph.plan else TUNE["breaks"]
    outlines = [replace(Outline.of(graph, plan), sets_breaks=sets_breaks) for plan in plans]
    if not knowledge.guarantee:
        return outlines[:1]
    covers = knowledge.relations.covers
    return [replace(o, copies=o.copies_of(lambda edge: not covers(edge))) for o in outlines]


def passages_from(
    outline: Outline, drafts: list[Draft], knowledge: Knowledge, strict: bool
) -> Iterator[Passage]:
    """The drafts that pass their checks."""
    for template, log_probability in drafts:
        checks = check_triples(outline, template, knowledge.relations)
        unverified = sum(not check.direction_verified for check in checks)
        if not knowledge.guarantee and not strict:
            score = log_probability / (len(template) + 1)
        elif is_sound(outline, template, checks) and not (strict and unverified):
            score = (
                log_probability
                + TUNE["length"] * len(template)
                + TUNE["plan"] * outline.plan.score
                - TUNE["unverified"] * unverified
            )
        else:
            continue
        yield Passage(_filled(template, outline, knowledge), checks, score)


def pattern_passage(
    graph: Graph, knowledge: Knowledge, wordings: Wordings, fallback: bool
) -> Passage:
    plan = Plan(graph.plan) if graph.plan else knowledge.planner.plans(graph)[0]
    template = write(graph, plan, wordings)
    named = {token.term for token in template if isinstance(token, Ref)}
    checks = [
        TripleCheck(triple, triple.subject in named, triple.object in named, "pattern", True)
        for triple in graph.triples
    ]
    return Passage(template, checks, fallback=fallback)


def _filled(template: Template, outline: Outline, knowledge: Knowledge) -> Template:
    """Restore capitals, and put in the words and units of the copied predicates."""
    copies = iter(outline.copies)
    units = {
        edge.triple.object: edge.reading.unit
        for copy in outline.copies
        for edge in copy.edges
        if not _has_unit(outline.graph.entity(edge.triple.object).name)
    }
    filled: Template = []
    for token in template:
        if isinstance(token, Ref):
            filled += [token, *units.pop(token.term, "").split()]
        elif token in COPIES:
            words = next(copies).edges[0].reading.words.split()
            filled += (in_plural(words) if token == NOUNS else None) or words
        else:
            filled.append(knowledge.lexicon.capitalised.get(token, token))
    return filled


def _has_unit(name: str) -> bool:
    quantity = parse_quantity(name)
    return bool(quantity and quantity.unit)
