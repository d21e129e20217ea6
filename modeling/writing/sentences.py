"""Packing points into sentences that are neither choppy nor run on."""

from dataclasses import replace
from itertools import pairwise

from modeling.english.clauses import COMMA, Clause, Reference, Sentence
from modeling.english.realiser import is_passive, reduced, relative_tokens, shares_verb
from modeling.kg.properties import THEMES
from modeling.writing.points import Point

APART = ("end", "contact", "reference")
"""Themes that seldom share a sentence with another."""
_MOST_POINTS = 4
_EASY_WORDS, _MOST_WORDS = 18, 32
_SHORT = 8


def packed(points: list[Point], has_pronoun: bool) -> list[list[Point]]:
    """One subject's points, cut into the sentences that cost a reader least."""
    best: list[tuple[float, list[list[Point]]]] = [(0.0, [])]
    for end in range(1, len(points) + 1):
        options = []
        for start in range(max(end - _MOST_POINTS, 0), end):
            group, (cost, groups) = points[start:end], best[start]
            if start + 1 == end or _can_join(group, has_pronoun, is_first=start == 0):
                options.append((cost + _cost(group, has_pronoun), [*groups, group]))
        best.append(min(options, key=lambda option: option[0]))
    return best[-1][1]


def _can_join(group: list[Point], has_pronoun: bool, is_first: bool) -> bool:
    shapes = [point.shape for point in group]
    said = sorted(group, key=lambda point: point.shape != "verb")
    if "sentence" in shapes or any(point.is_closed for point in said[:-1]):
        return False
    if sum(point.length for point in group) > _MOST_WORDS:
        return False
    if len(set(shapes)) == 1:
        return shapes[0] == "verb" or len(group) <= 3
    if has_pronoun:
        return len(group) <= 3 and shapes.count("noun") == 1
    # With no pronoun, "S's P" cannot follow a verb, and "whose" serves once.
    is_short = said[-1].length <= _SHORT and not said[-1].is_closed
    return is_first and len(group) <= 3 and shapes.count("noun") == 1 and is_short


def _cost(group: list[Point], has_pronoun: bool) -> float:
    """A sentence costs 1, or more where it repeats a name. The weights were set by reading."""
    cost = 1.0 if has_pronoun else 1.4
    length = sum(point.length for point in group)
    if len(group) == 1:
        return cost + 0.3 * (length < 6)
    cost += 0.1 * max(length - _EASY_WORDS, 0)
    verbs = 1
    for left, right in pairwise(group):
        distance = abs(THEMES.index(left.theme) - THEMES.index(right.theme))
        themes = {left.theme, right.theme}
        is_odd = distance and themes & set(APART) and themes != {"origin", "end"}
        cost += 1.3 if is_odd else min(0.35 + 0.04 * distance, 0.7) if distance else 0
        are_verbs = left.shape == right.shape == "verb"
        verbs += not (are_verbs and shares_verb(left.clause.phrases[0], right.clause.phrases[0]))
        cost += 0.25 * (left.shape != right.shape) + 0.1 * (left.shape == right.shape == "noun")
    lists = sum(point.words.count("and") + point.words.count("or") for point in group)
    nouns = sum(point.shape == "noun" for point in group)
    crowding = 0.15 * (verbs - 1) ** 2 + 0.2 * (len(group) - 2) + 0.7 * (nouns > 2)
    return cost + crowding + 0.3 * lists * (len(group) - 1) + 0.5 * (lists > 1)


def sentence_of(points: list[Point]) -> Sentence:
    """Neighbouring verb phrases share their subject."""
    clauses: list[Clause] = []
    for point in points:
        if point.shape == "verb" and clauses and clauses[-1].subject == [Reference(point.subject)]:
            clauses[-1] = replace(clauses[-1], phrases=clauses[-1].phrases + point.clause.phrases)
        else:
            clauses.append(point.clause)
    return Sentence(clauses)


def with_verbs_first(points: list[Point], has_pronoun: bool) -> Sentence:
    """With no pronoun, a noun goes inside: "Turing, whose advisor was Church, was born in ..."."""
    verbs = [point for point in points if point.shape == "verb"]
    others = [point for point in points if point.shape != "verb"]
    if has_pronoun or not (verbs and others):
        return sentence_of(verbs + others)
    (clause,) = sentence_of(verbs).clauses
    subject = [*clause.subject, COMMA, *relative_tokens(others[0].clause, "whose"), COMMA]
    return Sentence([replace(clause, subject=subject)])


def with_origin_first(points: list[Point], has_pronoun: bool) -> Sentence | None:
    """ "Born in Warsaw, Curie received ...". The points that it uses are taken from the list."""
    if len(points) < 2:
        return None
    first, rest = points[0], packed(points[1:], has_pronoun)[0]
    if first.shape != "verb" or first.theme != "origin" or first.is_closed:
        return None
    opener = reduced(phrase) if is_passive(phrase := first.clause.phrases[0]) else None
    if not opener or any(point.shape != "verb" or point.theme in APART for point in rest):
        return None
    if first.length + sum(point.length for point in rest) > _MOST_WORDS - 4:
        return None
    del points[: 1 + len(rest)]
    return replace(sentence_of(rest), opener=opener)
