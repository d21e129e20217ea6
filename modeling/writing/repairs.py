"""Mending a draft where it leaves the reader to guess a subject, or strings clauses on `and`."""

from itertools import pairwise

from modeling.english.verbs import is_participle
from modeling.english.words import BE, FUNCTION_WORDS
from modeling.masking.template import SENTENCE_ENDS, Ref, Template
from modeling.writing.clauses import Clauses, opens_with_verb
from modeling.writing.outline import COPIES, Edge, Outline


def repaired(outline: Outline, template: Template) -> Template:
    clauses = Clauses(outline, template)
    for edge in outline.edges:
        if edge.subject < edge.object and not edge.closes:
            template = _with_clear_subject(edge, clauses)
            clauses = clauses if template is clauses.template else Clauses(outline, template)
    return _with_commas(outline, clauses)


def _with_clear_subject(edge: Edge, clauses: Clauses) -> Template:
    template, subject = clauses.template, Ref(edge.triple.subject)
    index = clauses.first.get(edge.triple.object, 0)
    previous, words = clauses.words_before(index)
    start = clauses.link_start(index)
    while words[:1] in ([","], ["and"]):
        start, words = start + 1, words[1:]
    if not words or (previous is not None and template[start - 1] != "and"):
        return template
    # "The birth date is O", of which entity?
    is_bare = template[start] == "the" and len(words) == 2 and words[0] in COPIES and words[1] in BE
    if is_bare and (previous is None or clauses.owners(index) & clauses.subjects != {subject.term}):
        return [*template[:start], subject, "'s", *template[start + 1 :]]
    # "The birth date is X and was a crew member of O."
    is_finite = opens_with_verb(words) and not is_participle(words[0])
    if previous is not None and is_finite and subject.term not in clauses.doers(index):
        return [*template[:start], subject, *template[start:]]
    return template


def _with_commas(outline: Outline, clauses: Clauses) -> Template:
    """`A and B and C` is `A, B and C` where all are like clauses about one subject."""
    template = list(clauses.template)

    def joint(edge: Edge) -> tuple[int, str] | None:
        index = clauses.first.get(edge.triple.object, 0)
        start, words = clauses.link_start(index), clauses.words_before(index)[1]
        if edge.subject >= edge.object or words[:1] != ["and"]:
            return None
        content = [word for word in words[1:] if word not in FUNCTION_WORDS]
        kind = "verb" if opens_with_verb(words[1:]) else "noun" if content else "value"
        return start, kind

    for left, right in pairwise(outline.edges):
        first, second = joint(left), joint(right)
        if not first or not second or first[1] != second[1] or left.subject != right.subject:
            continue
        if SENTENCE_ENDS.isdisjoint(template[first[0] : second[0]]):
            template[first[0]] = ","
    return template
