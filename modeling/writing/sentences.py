"""Packing points into sentences that are neither choppy nor run on."""

from dataclasses import replace

from modeling.english.clauses import COMMA, Clause, Reference, Sentence, Word
from modeling.english.realiser import reduced, relative_tokens
from modeling.writing.entities import Profiles
from modeling.writing.points import Point

_MOST_WORDS = 26
_MOST_WORDS_ACROSS_THEMES = 20
_SHORT = 8
APART = ("end", "contact", "reference")
"""Themes that share no sentence with another."""


def packed(points: list[Point], profiles: Profiles) -> list[list[Point]]:
    """Consecutive points, a list for each sentence."""
    groups: list[list[Point]] = []
    for number, point in enumerate(points):
        following = points[number + 1 : number + 2]
        is_nameless = profiles.verbatim or not profiles[point.subject].has_pronoun
        # With no pronoun, "S's P" cannot follow a verb, and "whose" serves once.
        is_stranded = is_nameless and groups and point.shape != groups[-1][-1].shape
        if is_stranded and len(groups) == 1 == len(groups[0]) and profiles.graph.plan is None:
            is_stranded = not all(
                each.length <= _SHORT and each.shape != "sentence" for each in (point, *groups[0])
            )
        if groups and not is_stranded and _joins(groups[-1], point, following, len(points)):
            groups[-1].append(point)
        else:
            groups.append([point])
    return groups


def _joins(group: list[Point], point: Point, following: list[Point], total: int) -> bool:
    last, points = group[-1], [*group, point]
    shapes = [each.shape for each in points]
    if point.subject != last.subject or "sentence" in shapes or len(points) > 3 or _is_closed(last):
        return False
    if len(points) == 3 and (shapes[0] != "verb" or shapes[1] != "verb"):
        return False
    length, conjunctions = sum(each.length for each in points), sum(map(_conjunctions, points))
    if conjunctions > 3 - len(points) + (length < 16):
        return False
    if point.theme == last.theme:
        # Four points are two and two.
        leaves_one = len(points) == 3 and following and following[0].theme == point.theme
        return length <= _MOST_WORDS and not leaves_one
    themes = {each.theme for each in points}
    if not themes.isdisjoint(APART) and not (themes == {"origin", "end"} or total <= 3):
        return False
    starts_theme = following and following[0].theme == point.theme and total > 3
    fits = length <= (_MOST_WORDS if total <= 3 else _MOST_WORDS_ACROSS_THEMES)
    return fits and (len(points) == 2 or not following) and not starts_theme


def _conjunctions(point: Point) -> int:
    return sum(isinstance(token, Word) and token.text in ("and", "or") for token in point.tokens)


def _is_closed(point: Point) -> bool:
    """After a relative clause or a quotation, "and" would seem to carry that on."""
    items = (item for fact in point.facts for item in fact.items)
    return any(item.has_clause or item.value.kind == "text" for item in items)


def with_whose(points: list[Point]) -> Sentence | None:
    """ "Turing, whose advisor was Church, was born in London", from one noun and some verbs."""
    owned = [point for point in points if point.shape == "noun"]
    verbs = [point for point in points if point.shape == "verb"]
    if len(owned) != 1 or not verbs or _is_closed(owned[0]):
        return None
    (clause,) = sentence_of(verbs).clauses
    subject = [*clause.subject, COMMA, *relative_tokens(owned[0].clause, "whose"), COMMA]
    return Sentence([replace(clause, subject=subject)])


def sentence_of(points: list[Point]) -> Sentence:
    """Neighbouring verb phrases share their subject."""
    clauses: list[Clause] = []
    for point in points:
        clause = point.clause
        is_verb = (
            point.shape == "verb" and clauses and clauses[-1].subject == [Reference(point.subject)]
        )
        if is_verb:
            clauses[-1] = replace(clauses[-1], phrases=[*clauses[-1].phrases, *clause.phrases])
        else:
            clauses.append(clause)
    return Sentence(clauses)


def with_birth_first(groups: list[list[Point]]) -> Sentence | None:
    """ "Born in Warsaw, Curie received ...", from the first one or two groups, which it takes."""
    first = groups[0][0]
    if first.shape != "verb" or not all(str(f.role).startswith("birth") for f in first.facts):
        return None
    rest = groups[0][1:] or (groups[1] if groups[1:] else [])
    opener = reduced(first.clause.phrases[0])
    if not opener or _is_closed(first) or not rest or rest[0].shape != "verb":
        return None
    if first.length + sum(point.length for point in rest) > _MOST_WORDS + 4:
        return None
    del groups[: 1 if groups[0][1:] else 2]
    return replace(sentence_of(rest), opener=opener)
