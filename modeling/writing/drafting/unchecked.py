"""The papers' systems, which write whatever they draft. Their checks refuse nothing."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from modeling.generation import Generation, Mention, TripleCheck
from modeling.kg.graph import Graph, Triple
from modeling.masking.lexicon import Lexicon
from modeling.masking.realise import realise
from modeling.masking.template import GLUE, Ref, Template, sentence_plan
from modeling.writing.drafting.composer import Accepted, Composer
from modeling.writing.drafting.outline import Draft, Outline
from modeling.writing.drafting.reading import DraftReader
from modeling.writing.drafting.senses import Wanted
from modeling.writing.entities import Profiles


class Unchecked(NamedTuple):
    outline: Outline
    template: Template
    score: float


def drafts_of(
    composer: Composer, graphs: Sequence[Graph], verbatim: bool
) -> list[list[list[Unchecked]]]:
    """For each group of each graph, its drafts by their log-probability for a token."""

    def ranked(_: int, outline: Outline, drafts: list[Draft]) -> Accepted[Unchecked]:
        found = (Unchecked(outline, template, p / (len(template) + 1)) for template, p in drafts)
        return sorted(found, key=lambda each: -each.score), ()

    return composer.search([[graph] for graph in graphs], verbatim, ranked)


def versions_of(
    composer: Composer, profiles: Profiles, groups: list[list[Unchecked]]
) -> Iterator[Generation]:
    wanted = {each.triple: each for each in composer.senses.all_of(profiles)}
    for rank in range(max(map(len, groups))):
        drafts = [own[min(rank, len(own) - 1)] for own in groups]
        yield _realised(drafts, wanted, profiles, composer.learned.lexicon)


def _realised(
    drafts: list[Unchecked], wanted: dict[Triple, Wanted], profiles: Profiles, lexicon: Lexicon
) -> Generation:
    """A group's triples are verified only if the whole of its draft reads back."""
    graph = profiles.graph
    template: Template = []
    verified: set[Triple] = set()
    for outline, tokens, _ in drafts:
        own = (word for edge in outline.edges for word in edge.reading.words.split())
        capitals = lexicon.capitalised | {word.lower(): word for word in own if word.isupper()}
        for token in tokens:
            word = capitals.get(token, token) if isinstance(token, str) else token
            template += [GLUE, word, GLUE] if token in ("-", "/") else [word]
        if DraftReader([wanted[t] for t in outline.graph.triples], profiles).read_back(tokens):
            verified.update(outline.graph.triples)
    text, mentions = realise(graph, template, lexicon, profiles.verbatim)
    named = {token.term for token in template if isinstance(token, Ref)}
    sentences = sentence_plan(template)
    return Generation(
        text=text,
        plan=tuple(term for sentence in sentences for term in sentence),
        fallback=False,
        sentence_plan=sentences,
        checks=tuple(
            TripleCheck(
                triple,
                triple.subject in named,
                triple.object in named,
                "learned" if triple in verified else "unverified",
                triple in verified,
            )
            for triple in graph.triples
        ),
        mentions=tuple(Mention(*mention) for mention in mentions),
    )
