"""Checking a draft against its outline, triple by triple."""

import re
from collections import Counter
from itertools import groupby, pairwise

from modeling.english.words import FUNCTION_WORDS
from modeling.generation import TripleCheck, Wording
from modeling.masking.template import SENTENCE_ENDS, Ref, Template
from modeling.writing.clauses import Clauses
from modeling.writing.outline import COPIES, Edge, Outline
from modeling.writing.relations import Relations

_LONGEST_LOOP = 4


def most_mentions(outline: Outline) -> list[int]:
    """Each entity may be named once for each triple that it is in, and a subject once more."""
    limits = Counter(place for edge in outline.edges for place in (edge.subject, edge.object))
    limits.update({edge.subject for edge in outline.edges})
    return [limits[place] for place in range(len(outline.order))]


def check_triples(outline: Outline, template: Template, relations: Relations) -> list[TripleCheck]:
    clauses = Clauses(outline, template)
    copy_places = [index for index, token in enumerate(template) if token in COPIES]
    copied = {
        edge: clauses.states(copy, index)
        for copy, index in zip(outline.copies, copy_places, strict=False)
        for edge in copy.edges
    }
    checks = []
    for run in outline.runs():
        for edge in run:
            named = edge.triple.subject in clauses.first, edge.triple.object in clauses.first
            verdict: tuple[Wording, bool] = "unverified", False
            if edge in copied:
                verdict = "own words", copied[edge]
            elif all(term in clauses.first for e in run for term in e.triple[::2]):
                verdict = _worded(edge, run, outline, clauses, relations)
            checks.append(TripleCheck(edge.triple, *named, *verdict))
    return checks


def _worded(
    edge: Edge, run: tuple[Edge, ...], outline: Outline, clauses: Clauses, relations: Relations
) -> tuple[Wording, bool]:
    """How a predicate that was not copied is known to be said, and whether its direction is."""
    if clauses.misnames(edge):
        return "unverified", False
    cued = relations.is_cued(edge, clauses.words_around(run))
    if not relations.covers(edge.relation):
        return "own words" if cued else "unverified", False
    link = clauses.link(edge)
    placed = relations.attests(edge, link) and clauses.ties_ends(edge)
    if clauses.misplaces(edge) or (relations.reverses(edge, link) and re.search(r"\w", link)):
        return "unverified", False
    # Only a link that training used can show which end is which when the subject comes last, or
    # vouch for a predicate that few texts taught.
    is_reversed = edge.object < edge.subject
    if not edge.closes and (is_reversed or relations.is_thin(edge)) and not placed:
        return "unverified", False
    if is_reversed and not edge.closes and _runs_on(edge, link, outline):
        return "unverified", False
    tacit = clauses.link(run[0]) in relations.tacit_links.get(edge.relation, ())
    if cued or (
        tacit and clauses.ties_ends(edge) and _owns_link(edge, outline, clauses, relations)
    ):
        return "learned", placed
    return "unverified", False


def is_sound(outline: Outline, template: Template, checks: list[TripleCheck]) -> bool:
    """Every entity is named and every relation accounted for, with no loop or empty sentence."""
    copied = {edge for copy in outline.copies for edge in copy.edges}
    for edge, check in zip(outline.edges, checks, strict=True):
        if check.wording == "unverified" or (edge in copied and not check.direction_verified):
            return False
    return (
        not _has_loop(template)
        and ("it", "'s") not in pairwise(template)
        and template.count("(") == template.count(")")
        and _idle_sentences(template) <= sum(edge.closes for edge in outline.edges) // 2
    )


def _runs_on(edge: Edge, link: str, outline: Outline) -> bool:
    """A second subject tacked on to a value, as in "A was born in Rome, B"."""
    words = [word for word in link.split()[1:] if word.isalpha()]
    shared = any(e.object == edge.object and e.due < edge.due for e in outline.edges)
    return not words or (shared and FUNCTION_WORDS.isdisjoint(words))


def _owns_link(edge: Edge, outline: Outline, clauses: Clauses, relations: Relations) -> bool:
    """A link that has no word for its predicate cannot be busy saying another one."""
    others = [other for other in outline.edges if other.relation != edge.relation]
    if edge.subject == edge.object or any(other.due == edge.due for other in others):
        return False
    previous, words = clauses.words_before(clauses.first[outline.order[edge.due]])
    if previous is None:
        # "The leader of S is O" does not also put the last topic in S.
        return not any(o.subject == edge.due and relations.is_cued(o, words) for o in others)
    # "The industry of S is Energy, France" does not put S in France.
    values = {e.triple.object for copy in outline.copies for e in copy.edges}
    before = clauses.mentions[previous]
    return words != [","] or before in edge.triple[::2] or before not in values


def _sentences(template: Template) -> list[Template]:
    runs = groupby(template, lambda token: token in SENTENCE_ENDS)
    return [list(tokens) for is_end, tokens in runs if not is_end]


def _idle_sentences(template: Template) -> int:
    """Sentences that bring in no entity, or just one at the very start."""
    idle = 0
    named: set[str] = set()
    for sentence in _sentences(template):
        before = max(len(named), 1)
        named.update(token.term for token in sentence if isinstance(token, Ref))
        idle += len(named) <= before
    return idle


def _has_loop(template: Template) -> bool:
    return any(
        template[start : start + size] == template[start + size : start + 2 * size]
        for size in range(1, _LONGEST_LOOP + 1)
        for start in range(len(template) - 2 * size + 1)
    )
