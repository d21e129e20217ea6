"""What is known of a finished text: its mentions, its plan and a check for each triple."""

from bisect import bisect_right
from collections import defaultdict
from itertools import chain, starmap

from modeling.english.spelling import Span, Spelled
from modeling.generation import Generation, Mention, TripleCheck
from modeling.kg.graph import Statement, Triple
from modeling.patterns.frames import Frame
from modeling.patterns.phrasebook import Phrasebook
from modeling.writing.implied import Implied


def reported(
    statements: list[Statement],
    spelled: Spelled,
    frames: dict[int, Frame],
    drafted: dict[int, Frame],
    implied: Implied,
    phrasebook: Phrasebook,
) -> Generation:
    first = {term: (start, end) for start, end, term in reversed(spelled.mentions)}
    marks: dict[Triple, list[int]] = defaultdict(list)
    for mark, statement in enumerate(statements):
        marks[statement.triple].append(mark)

    def spans_of(mark: int) -> list[Span]:
        if mark in spelled.spans or mark not in implied:
            return spelled.spans.get(mark, [])
        others = implied[mark][1]
        return spans_of(others[0]) if others else [first[statements[mark].triple.subject]]

    def check(triple: Triple, own: list[int]) -> TripleCheck:
        spans = tuple(sorted({span for mark in own for span in spans_of(mark)}))
        named = triple.subject in first, triple.object in first
        if implied and all(mark in implied for mark in own):
            return TripleCheck(
                triple, *named, "implied", True, spans, None, None, implied[own[0]][0]
            )
        if read := drafted.get(own[0]):
            return TripleCheck(triple, *named, "learned", True, spans, read.source, read.wording)
        frame = frames[own[0]]
        source = phrasebook.source_of(triple.predicate, frame)
        return TripleCheck(triple, *named, "pattern", True, spans, source, frame.wording)

    checks = tuple(starmap(check, marks.items()))
    sentences = _sentence_plan(first, checks, spelled)
    return Generation(
        text=spelled.text,
        plan=tuple(chain(*sentences)),
        fallback=False,
        sentence_plan=sentences,
        checks=checks,
        mentions=tuple(starmap(Mention, spelled.mentions)),
    )


def _sentence_plan(
    first: dict[str, Span], checks: tuple[TripleCheck, ...], spelled: Spelled
) -> tuple[tuple[str, ...], ...]:
    """An implied value has its place where the words that imply it end."""
    places = {term: start for term, (start, _) in first.items()}
    for check in checks:
        if check.spans and not check.object_named:
            end = check.spans[0][1] - 1
            places[check.triple.object] = min(places.get(check.triple.object, end), end)
    plan: dict[int, list[str]] = defaultdict(list)
    for place, term in sorted(zip(places.values(), places, strict=True)):
        plan[bisect_right(spelled.sentence_ends, place)].append(term)
    return tuple(map(tuple, plan.values()))
