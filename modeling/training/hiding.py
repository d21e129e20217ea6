"""Hiding predicates in training texts, which teaches the decoder to copy ones it never met."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from modeling.english import nouns
from modeling.english.verbs import has_form
from modeling.english.words import ARTICLES, BE, HAVE, LIGHT_PREPOSITIONS
from modeling.masking.template import SENTENCE_ENDS, WORD, Ref, Template
from modeling.writing.clauses import Clauses
from modeling.writing.outline import NOUN, NOUNS, VERB, Copy, Edge, Outline

_LONGEST_VERB_PHRASE = 6
_BEFORE_A_VERB = frozenset({"and", "which", "who", "that", "it", ",", "also"})
_FINITE = (BE | HAVE | {"can"}) - {"be", "been", "being", "having"}


class Hiding(NamedTuple):
    """A span of a template that one copy token can stand for."""

    copy: Copy
    start: int
    end: int
    token: str


def possible_hidings(outline: Outline, template: Template) -> list[list[Hiding]]:
    """For each run of edges, the ways to hide its predicate that leave a verifiable frame."""
    first = Clauses(outline, template).first
    found = []
    for run in outline.runs():
        ways = [*_as_noun(run, template), *_as_verb(run, template, first[run[0].triple.object])]
        found.append([way for way in ways if _is_sound(way, outline, template)])
    return [ways for ways in found if ways]


def hide(template: Template, hidings: Sequence[Hiding]) -> tuple[Template, tuple[Copy, ...]]:
    """Apply those of the hidings that come in order, as the decoder will have to copy them."""
    hidden: Template = []
    copies = []
    done = 0
    for copy, start, end, token in hidings:
        if start >= done:
            hidden += [*template[done:start], token]
            copies.append(copy)
            done = end
    return hidden + template[done:], tuple(copies)


def _is_sound(way: Hiding, outline: Outline, template: Template) -> bool:
    hidden, _ = hide(template, [way])
    named = len({token.term for token in template[: way.start] if isinstance(token, Ref)})
    on_time = abs(named - way.copy.due) <= 1
    return on_time and Clauses(outline, hidden).states(way.copy, way.start)


def _as_noun(run: tuple[Edge, ...], template: Template) -> Iterator[Hiding]:
    if run[0].reading.kind != "noun":
        return
    own = WORD.findall(run[0].reading.words.lower())
    is_list = len(run) > 1 and nouns.has_plural(" ".join(own))
    forms = {NOUN: own, NOUNS: nouns.plural(" ".join(own)).split() if is_list else None}
    for token, words in forms.items():
        for start in range(len(template)):
            if words and template[start : start + len(words)] == words:
                yield Hiding(Copy(run, is_verb=False), start, start + len(words), token)


def _as_verb(run: tuple[Edge, ...], template: Template, value_at: int) -> Iterator[Hiding]:
    """The whole verb phrase in front of the value, whatever words the writer chose for it."""
    end = value_at - (template[value_at - 1] in ARTICLES)
    for start in reversed(range(max(end - _LONGEST_VERB_PHRASE, 1), end)):
        word, before = template[start], template[start - 1]
        if isinstance(word, Ref) or word in SENTENCE_ENDS or word in _BEFORE_A_VERB:
            return
        if isinstance(before, Ref) or before in _BEFORE_A_VERB:
            is_finite = word in _FINITE or (word != "its" and has_form(word, "third", guess=True))
            if is_finite and word not in LIGHT_PREPOSITIONS and template[start:end] != ["is"]:
                yield Hiding(Copy(run, is_verb=True), start, end, VERB)
            return
