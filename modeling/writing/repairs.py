"""Naming the subject again where a draft leaves the reader to guess it."""

from modeling.masking.template import Ref, Template
from modeling.masking.words import BE
from modeling.writing.clauses import Clauses, opens_with_verb
from modeling.writing.outline import COPIES, Outline


def with_clear_subjects(outline: Outline, template: Template) -> Template:
    for edge in outline.edges:
        clauses = Clauses(outline, template)
        index = clauses.first.get(edge.triple.object, 0)
        if edge.subject >= edge.object or edge.closes or not index:
            continue
        subject = Ref(edge.triple.subject)
        previous, words = clauses.words_before(index)
        start = clauses.link_start(index)
        while template[start] in (",", "and"):
            start, words = start + 1, words[1:]
        if previous is not None and template[start - 1] != "and":
            continue
        if template[start] == "the" and len(words) == 2 and words[0] in COPIES and words[1] in BE:
            # "The birth date is O", of which entity?
            is_clear = clauses.owners(index) & clauses.subjects == {subject.term}
            if previous is None or not is_clear:
                template = [*template[:start], subject, "'s", *template[start + 1 :]]
        elif (
            previous is not None
            and opens_with_verb(words)
            and subject.term not in clauses.doers(index)
        ):
            # "The birth date is X and was a crew member of O."
            is_participle = words[0].endswith("ed")
            template = (
                template if is_participle else [*template[:start], subject, *template[start:]]
            )
    return template
