"""The writer: a graph in, a text and its checks out, with no network."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field

from modeling.english.clauses import BREAK, Marks, Token, Word
from modeling.english.realiser import sentence_tokens
from modeling.english.spelling import spell
from modeling.generation import Generation
from modeling.kg.graph import Graph, Statement
from modeling.patterns.phrasebook import Phrasebook
from modeling.writing.description import Description, PlannedSentence
from modeling.writing.drafted import Passage, with_passages
from modeling.writing.entities import Profiles
from modeling.writing.gathering import BEST, Variation, gather
from modeling.writing.implied import PRONOUN, Implied
from modeling.writing.planned import planned_sentences
from modeling.writing.referring import Referrer
from modeling.writing.reporting import reported

_PARAGRAPH_WORDS = 55


@dataclass(frozen=True)
class Writer:
    phrasebook: Phrasebook = field(default_factory=Phrasebook)

    def write(
        self,
        graph: Graph,
        verbatim: bool = False,
        variation: Variation = BEST,
        passages: Sequence[Passage] = (),
        known: Profiles | None = None,
    ) -> Generation:
        """A gender is left to a pronoun. Where none came, the text is planned again to need one.

        `known` saves working the graph's profiles out again. Writing changes them.
        """
        statements = graph.statements
        drafted = {mark: frame for each in passages for mark, frame in each.frames.items()}
        unsaid: frozenset[str] = frozenset()
        while True:
            profiles = (
                Profiles(graph, self.phrasebook, verbatim) if known is None or unsaid else known
            )
            for term, naming in (item for each in passages[::-1] for item in each.namings.items()):
                profiles[term] = naming.applied(profiles[term])
            facts = gather(statements, profiles, variation, drafted.keys())
            frames = {mark: fact.frame for fact in facts for mark in fact.marks}
            if graph.plan and not passages:
                implied: Implied = {}
                sentences = planned_sentences(statements, profiles, variation)
            else:
                description = Description(facts, profiles, unsaid)
                implied, sentences = description.implied, description.sentences()
            if passages:
                sentences = with_passages(sentences, passages, graph)
            referrer = Referrer(profiles, _genders(statements, implied))
            spelled = spell(referrer.words(_paragraphs(sentences)), profiles.keeps_case)
            if referrer.genders.keys() <= unsaid:
                return reported(statements, spelled, frames, drafted, implied, self.phrasebook)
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
