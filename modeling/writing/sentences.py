"""Packing points into sentences that are neither choppy nor run on."""

from dataclasses import replace
from itertools import pairwise, starmap, takewhile
from operator import itemgetter
from typing import NamedTuple

from modeling.english.clauses import COMMA, Clause, Reference, Sentence
from modeling.english.realiser import first_word, is_passive, reduced, relative_tokens, shares_verb
from modeling.kg.properties import THEMES
from modeling.writing.addresses import is_placing
from modeling.writing.points import Point, head_noun

APART = ("end", "contact", "reference")
"""Themes that seldom share a sentence with another."""
_MOST_POINTS = 4
_EASY_WORDS, _MOST_WORDS = 18, 32
_SHORT = 8


def packed(points: list[Point], has_pronoun: bool) -> list[list[Point]]:
    """One subject's points, cut into the sentences that cost a reader least."""
    if len(points) < 2:
        return [points] if points else []
    seams = list(starmap(_seam, pairwise(points)))
    best: list[tuple[float, list[list[Point]]]] = [(0.0, [])]
    for end in range(1, len(points) + 1):
        options = []
        for start in range(max(end - _MOST_POINTS, 0), end):
            group, (cost, groups) = points[start:end], best[start]
            if start + 1 == end or _can_join(group, has_pronoun, is_all=len(group) == len(points)):
                cost += _cost(group, seams[start : end - 1], has_pronoun)
                options.append((cost, [*groups, group]))
        best.append(min(options, key=itemgetter(0)))
    return best[-1][1]


def _can_join(group: list[Point], has_pronoun: bool, is_all: bool) -> bool:
    shapes = [point.shape for point in group]
    nouns = shapes.count("noun")
    if "sentence" in shapes or sum([point.length for point in group]) > _MOST_WORDS:
        return False
    *others, last = sorted(group, key=lambda point: point.shape != "verb") if nouns else group
    if any(point.is_closed for point in others) or (nouns and len(group) > 3):
        return False
    if nouns in (0, len(group)):
        return has_pronoun or nouns <= 2
    # With no pronoun, "S's P" cannot follow a verb, and "whose" suits only a short text.
    fits_whose = is_all and last.length <= _SHORT and not last.is_closed
    return nouns == 1 and (has_pronoun or fits_whose)


class _Seam(NamedTuple):
    """Between two points, if they share a sentence."""

    cost: float
    needs_verb: bool


def _seam(left: Point, right: Point) -> _Seam:
    distance = abs(THEMES.index(left.theme) - THEMES.index(right.theme))
    cost = min(0.35 + 0.04 * distance, 0.7) if distance else 0
    if distance and (left.theme in APART or right.theme in APART):
        cost = cost if (left.theme, right.theme) == ("origin", "end") else 1.3
    cost += 0.25 if left.shape != right.shape else 0.1 * (left.shape == "noun")
    if left.shape == right.shape == "noun" and head_noun(left.facts[0]) == head_noun(
        right.facts[0]
    ):
        cost -= 0.5
    are_verbs = left.shape == right.shape == "verb" and not distance
    return _Seam(
        cost, not (are_verbs and shares_verb(left.clause.phrases[0], right.clause.phrases[0]))
    )


def _cost(group: list[Point], seams: list[_Seam], has_pronoun: bool) -> float:
    """A sentence costs 1, or more where it repeats a name. The weights were set by reading."""
    cost = 1.0 if has_pronoun else 1.8
    if not seams:
        return cost + 0.3 * (group[0].length < 6)
    length = lists = nouns = verbs = 0
    for point in group:
        length, lists = length + point.length, lists + point.conjunctions
        nouns += point.shape == "noun"
    for seam in seams:
        cost, verbs = cost + seam.cost, verbs + seam.needs_verb
    crowding = 0.15 * verbs**2 + 0.2 * (len(group) - 2) + 0.7 * (nouns > 2)
    crowding += 0.6 * (nouns == 1 and verbs > 1)  # "A and B, and its C is D" runs on.
    listing = 0.3 * lists * len(seams) + 0.5 * (lists > 1)
    return cost + 0.1 * max(length - _EASY_WORDS, 0) + crowding + listing


def sentence_of(points: list[Point]) -> Sentence:
    """Neighbouring verb phrases share their subject."""
    clauses: list[Clause] = []
    for point in points:
        if point.shape != "sentence" and clauses and _is_same(clauses[-1], point.clause):
            clauses[-1] = replace(clauses[-1], phrases=clauses[-1].phrases + point.clause.phrases)
        else:
            clauses.append(point.clause)
    return Sentence(clauses)


def _is_same(left: Clause, right: Clause) -> bool:
    """Whether both are of one entity, or of one noun of it, such as its chief executive."""
    subjects = [
        [
            (t.term, t.case, t.owns and t.owns.text) if isinstance(t, Reference) else t
            for t in c.subject
        ]
        for c in (left, right)
    ]
    return bool(left.phrases) and subjects[0] == subjects[1]


def with_verbs_first(points: list[Point], has_pronoun: bool) -> Sentence:
    """With no pronoun, a noun goes inside: "Turing, whose advisor was Church, was born in ..."."""
    verbs = [point for point in points if point.shape == "verb"]
    others = [point for point in points if point.shape != "verb"]
    if has_pronoun or not (verbs and others):
        return sentence_of(verbs + others)
    (clause,) = sentence_of(verbs).clauses
    subject = [*clause.subject, COMMA, *relative_tokens(others[0].clause, "whose"), COMMA]
    return Sentence([replace(clause, subject=subject)])


def with_place_inside(points: list[Point], has_pronoun: bool) -> Sentence | None:
    """ "The Thames, in England, is 346 km long". It takes its points from the list."""
    if len(points) < 3 or points[0].shape != "verb" or points[0].is_closed:
        return None
    (phrase,) = points[0].clause.phrases
    is_place = is_placing(points[0].facts[0]) and (phrase.verb, first_word(phrase)) == ("be", "in")
    rest = packed(points[1:], has_pronoun)[0] if is_place and points[0].facts[0].is_plain else []
    if not (rest := list(takewhile(lambda point: point.shape == "verb", rest))):
        return None
    if rest[0].is_trivial:
        return None
    del points[: 1 + len(rest)]
    (clause,) = sentence_of(rest).clauses
    return Sentence([replace(clause, subject=[*clause.subject, COMMA, *phrase.complement, COMMA])])


def with_origin_first(points: list[Point], has_pronoun: bool) -> Sentence | None:
    """ "Born in Warsaw, Curie received ...". The points that it uses are taken from the list."""
    if len(points) < 2:
        return None
    first = points[0]
    if first.shape != "verb" or first.theme != "origin" or first.is_closed:
        return None
    opener = reduced(phrase) if is_passive(phrase := first.clause.phrases[0]) else None
    rest = packed(points[1:], has_pronoun)[0] if opener else []
    rest = list(takewhile(lambda point: point.shape == "verb" and point.theme not in APART, rest))
    if not opener or not rest:
        return None
    if first.length + sum(point.length for point in rest) > _MOST_WORDS + (
        -4 if has_pronoun else 8
    ):
        return None
    del points[: 1 + len(rest)]
    return replace(sentence_of(rest), opener=opener)
