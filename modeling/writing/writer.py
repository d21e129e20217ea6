"""The writer: a graph in, a text and its checks out, with no network."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from modeling.english.clauses import BREAK, Marks, Token, Word
from modeling.english.realiser import sentence_tokens
from modeling.english.spelling import Spelled, spell
from modeling.generation import Generation, Mention, TripleCheck
from modeling.kg.graph import Graph, Statement, Triple
from modeling.patterns.frames import Frame
from modeling.patterns.phrasebook import Phrasebook
from modeling.writing.description import Description, PlannedSentence
from modeling.writing.entities import Profiles
from modeling.writing.gathering import BEST, Variation, fact_of, gather
from modeling.writing.implied import PRONOUN, Implied
from modeling.writing.planned import planned_sentences
from modeling.writing.referring import Referrer

_PARAGRAPH_WORDS = 55


@dataclass(frozen=True)
class Writer:
    phrasebook: Phrasebook = field(default_factory=Phrasebook)

    def write(
        self, graph: Graph, verbatim: bool = False, variation: Variation = BEST
    ) -> Generation:
        statements = graph.statements
        unsaid: frozenset[str] = frozenset()
        while True:
            profiles = Profiles(graph, self.phrasebook, verbatim)
            if graph.plan:
                implied: Implied = {}
                sentences = planned_sentences(statements, profiles, variation)
                facts = [fact_of(each, n, profiles, variation) for n, each in enumerate(statements)]
            else:
                facts = gather(statements, profiles, variation)
                description = None
            frames = {mark: fact.frame for fact in facts for mark in fact.marks}
            if not graph.plan:
                description = Description(facts, profiles, unsaid)
                implied, sentences = description.implied, description.sentences()
            referrer = Referrer(profiles, _genders(statements, implied))
            spelled = spell(referrer.words(_paragraphs(sentences)), profiles.keeps_case)
            if referrer.genders.keys() <= unsaid:
                return _generation(graph, statements, spelled, frames, implied, self.phrasebook)
            unsaid |= referrer.genders.keys()


def _genders(statements: list[Statement], implied: Implied) -> dict[str, Marks]:
    genders: dict[str, Marks] = defaultdict(tuple)
    for mark, (rule, _) in implied.items():
        if rule == PRONOUN:
            genders[statements[mark].triple.subject] += (mark,)
    return genders


def _paragraphs(sentences: Iterable[PlannedSentence]) -> Iterator[Token]:
    """A long text breaks where its subject or theme changes, if enough follows."""
    planned = list(sentences)
    tokens = [sentence_tokens(each.sentence) for each in planned]
    if len(planned) < 5:
        yield from (token for own in tokens for token in own)
        return
    lengths = [
        sum(t.text.count(" ") + 1 if isinstance(t, Word) else 2 for t in own if t[0][1:])
        for own in tokens
    ]
    written, left = 0, sum(lengths)
    for number, own in enumerate(tokens):
        turns = planned[number][1:] != planned[number - 1][1:]
        if turns and written >= _PARAGRAPH_WORDS and left >= _PARAGRAPH_WORDS * 2 // 3:
            written = 0
            yield BREAK
        written, left = written + lengths[number], left - lengths[number]
        yield from own


def _generation(
    graph: Graph,
    statements: list[Statement],
    spelled: Spelled,
    frames: dict[int, Frame],
    implied: Implied,
    phrasebook: Phrasebook,
) -> Generation:
    first: dict[str, tuple[int, int]] = {}
    for start, end, term in spelled.mentions:
        first.setdefault(term, (start, end))
    marks: dict[Triple, list[int]] = defaultdict(list)
    for mark, statement in enumerate(statements):
        marks[statement.triple].append(mark)

    def spans_of(mark: int) -> list[tuple[int, int]]:
        if mark in spelled.spans or mark not in implied:
            return spelled.spans.get(mark, [])
        others = implied[mark][1]
        return spans_of(others[0]) if others else [first[statements[mark].triple.subject]]

    checks = []
    for triple, own in marks.items():
        spans = tuple(sorted({span for mark in own for span in spans_of(mark)}))
        named = triple.subject in first, triple.object in first
        frame = frames[own[0]]
        if all(mark in implied for mark in own):
            checks.append(
                TripleCheck(triple, *named, "implied", True, spans, implied_by=implied[own[0]][0])
            )
        else:
            checks.append(
                TripleCheck(
                    triple,
                    *named,
                    "pattern",
                    True,
                    spans,
                    phrasebook.source_of(triple.predicate, frame),
                    frame.wording,
                )
            )
    # An implied value has its place in the plan where the words that imply it stand.
    for check in checks:
        if check.spans:
            first.setdefault(check.triple.object, (check.spans[0][1] - 1, len(spelled.text)))
    plan: dict[int, list[str]] = defaultdict(list)
    for term in sorted(first, key=lambda term: (first[term], term)):
        plan[bisect_right(spelled.sentence_ends, first[term][0])].append(term)
    sentences = tuple(map(tuple, plan.values()))
    return Generation(
        text=spelled.text,
        plan=tuple(term for sentence in sentences for term in sentence),
        fallback=False,
        sentence_plan=sentences,
        checks=tuple(checks),
        mentions=tuple(Mention(*mention) for mention in spelled.mentions),
    )
