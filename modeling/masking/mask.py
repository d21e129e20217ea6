"""From a text and its mentions to the masked forms that the corpus and the decoder learn from."""

from collections.abc import Iterator
from dataclasses import dataclass

from modeling.english.units import EVERYDAY_UNITS
from modeling.english.words import ARTICLES, BE, LIGHT_PREPOSITIONS
from modeling.kg.graph import Graph
from modeling.kg.names import fold, predicate_key
from modeling.masking.entity_types import entity_id, kind_of, nature_of
from modeling.masking.matching import Match
from modeling.masking.normalise import is_demonym
from modeling.masking.template import SENTENCE_ENDS, WORD, Ref, Tag, Template, sentence_plan

_PRONOUN_ENDS = SENTENCE_ENDS | LIGHT_PREPOSITIONS | BE | ARTICLES | {",", "and"}


@dataclass(frozen=True)
class MaskedText:
    tokens: list[list[str]]
    masked_tokens: list[list[str]]
    """With global ids for mentions."""
    mention_order: tuple[tuple[str, ...], ...]
    template: list[str]
    """With local ids for mentions."""
    mentions: list[str]
    """What each local id replaced; empty for a pronoun."""
    all_found: bool


def mask_text(graph: Graph, text: str, matches: list[Match]) -> MaskedText:
    pieces = list(_pieces(graph, text, matches))
    tokens: list[list[str]] = [[]]
    masked_tokens: list[list[str]] = [[]]
    for token, written in pieces:
        tokens[-1] += WORD.findall(written)
        is_mention = isinstance(token, Ref)
        masked_tokens[-1].append(
            entity_id(graph.entity(token.term).name) if isinstance(token, Ref) else written
        )
        if not is_mention and token in SENTENCE_ENDS:
            tokens.append([])
            masked_tokens.append([])
    pieces = _resolve_pronouns(graph, _drop_unstated_units(graph, pieces))
    template: Template = [token for token, _ in pieces]
    order = sentence_plan(template)
    position = {term: index for index, term in enumerate(t for terms in order for t in terms)}
    return MaskedText(
        tokens=[sentence for sentence in tokens if sentence],
        masked_tokens=[sentence for sentence in masked_tokens if sentence],
        mention_order=order,
        template=[
            str(Tag(position[token.term], token.adjective)) if isinstance(token, Ref) else token
            for token in template
        ],
        mentions=[written for token, written in pieces if isinstance(token, Ref)],
        all_found=len(position) == len(graph.terms),
    )


_Piece = tuple[str | Ref, str]


def _pieces(graph: Graph, text: str, matches: list[Match]) -> Iterator[_Piece]:
    done = 0
    for start, end, term, _ in matches:
        yield from _words(text[done:start])
        written = text[start:end]
        yield Ref(term, is_demonym(written, graph.entity(term).name)), written
        done = end
    yield from _words(text[done:])


def _words(text: str) -> Iterator[_Piece]:
    return ((word.replace("’", "'"), word) for word in WORD.findall(text))


def _drop_unstated_units(graph: Graph, pieces: list[_Piece]) -> list[_Piece]:
    """Writers add `metres` to a bare number. A decoder that learned to would be inventing."""
    stated = {
        EVERYDAY_UNITS.get(word)
        for triple in graph.triples
        for word in WORD.findall(predicate_key(triple.predicate))
    }
    kept: list[_Piece] = []
    for token, written in pieces:
        unit = EVERYDAY_UNITS.get(fold(token)) if isinstance(token, str) else None
        before = kept[-1][0] if kept else ""
        after_value = isinstance(before, Ref) and kind_of(graph.entity(before.term).name) != "name"
        if not (unit and after_value and unit not in stated):
            kept.append((token, written))
    return kept


def _resolve_pronouns(graph: Graph, pieces: list[_Piece]) -> list[_Piece]:
    """Turn `he` and `her` into mentions, so that no model learns to guess a gender."""
    subjects = {triple.subject for triple in graph.triples}
    natures = {term: nature_of(graph, term) for term in graph.terms}
    resolved: list[_Piece] = []
    for index, (token, written) in enumerate(pieces):
        said = [ref.term for ref, _ in resolved if isinstance(ref, Ref)]
        people = [term for term in reversed(said) if natures[term] == "person"] or [
            term for term in reversed(said) if natures[term] == "unknown" and term in subjects
        ]
        word = token.lower() if isinstance(token, str) else ""
        if word not in ("he", "she", "him", "his", "her") or not people:
            resolved.append((token, written))
            continue
        resolved.append((Ref(people[0]), ""))
        following = pieces[index + 1][0] if index + 1 < len(pieces) else "."
        if word == "his" or (word == "her" and following not in _PRONOUN_ENDS):
            resolved.append(("'s", "'s"))
    return resolved
