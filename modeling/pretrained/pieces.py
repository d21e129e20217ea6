"""Outlines and templates in T5's pieces. Its sentinels, which it knows to copy, are the tags."""

from collections.abc import Sequence
from functools import lru_cache

from tokenizers import Tokenizer

from modeling.encoders.vocabulary import END, MAX_ENTITIES, START, Vocabulary
from modeling.errors import FactscribeError
from modeling.masking.surface import natural_form
from modeling.masking.template import SENTENCE_ENDS, WORD, Tag
from modeling.writing.drafting.outline import Outline, PlannedEdge

_SPACE = "▁"
_NAME_WORDS = 4
_PREDICATE_WORDS = 12
_LONGEST_WORD = 30
_ENDINGS = ("", "s", "d", "ed", "ing")


class Pieces:
    def __init__(self, tokenizer: Tokenizer) -> None:
        self.tokenizer = tokenizer
        self._word = lru_cache(maxsize=65_536)(self._split)
        self._special = {
            str(Tag(place, adjective)): f"<extra_id_{place + adjective * MAX_ENTITIES}>"
            for place in range(MAX_ENTITIES)
            for adjective in (False, True)
        }
        if any(tokenizer.token_to_id(sentinel) is None for sentinel in self._special.values()):
            raise FactscribeError(
                "the pretrained model is not of the T5 family: it has no sentinels"
            )

    def ids(self, pieces: Sequence[str]) -> list[int]:
        return [self.tokenizer.token_to_id(self._special.get(p, p)) or 0 for p in pieces]

    def vocabulary_ids(self, vocabulary: Vocabulary) -> list[int]:
        """T5's id for each token of ours. Its decoder starts from the padding piece."""
        ids = self.ids(vocabulary.tokens)
        ids[START], ids[END] = self.ids(["<pad>", "</s>"])
        return ids

    def prompt(self, outline: Outline) -> list[str]:
        """The edges in plan order. A name follows its tag once, as a hint of what it is."""
        words: list[str] = []
        named: set[int] = set()

        def mention(place: int) -> list[str]:
            name = natural_form(outline.graph.entity(outline.order[place]).name)
            hint = [] if place in named else WORD.findall(name)[:_NAME_WORDS]
            named.add(place)
            return [str(Tag(place)), *hint]

        for edge in outline.edges:
            if words:
                breaks = outline.sets_breaks and edge.due in outline.sentence_starts
                words.append("." if breaks else ";")
            predicate = _words_of(edge, outline)[:_PREDICATE_WORDS]
            bar = '"' if edge.relation in outline.quoted else "|"
            words += [*mention(edge.subject), bar, *predicate, bar, *mention(edge.object)]
        return [*self._of_words(words), "</s>"]

    def of_text(self, tokens: Sequence[str]) -> list[str]:
        """A masked text, with capitals where its sentences start."""
        before = [".", *tokens]
        return self._of_words(
            [
                token.capitalize() if last in SENTENCE_ENDS and not Tag.parse(token) else token
                for last, token in zip(before, tokens, strict=False)
            ]
        )

    def of_predicates(self, outline: Outline) -> set[str]:
        """The pieces that the predicates' own words need, with their plain inflections."""
        words = {word for edge in outline.edges for word in _words_of(edge, outline)}
        roots = words | {word.removesuffix("er") for word in words if word.isalpha()}
        return set(self._of_words([root + ending for root in roots for ending in _ENDINGS]))

    def to_tokens(self, pieces: Sequence[str]) -> list[str]:
        text = "".join(f" {piece} " if piece in self._special else piece for piece in pieces)
        return [
            token
            for chunk in text.replace(_SPACE, " ").split()
            for token in ([chunk] if chunk in self._special else WORD.findall(chunk.lower()))
        ]

    def _of_words(self, words: Sequence[str]) -> list[str]:
        return [piece for word in words for piece in self._word(word[:_LONGEST_WORD])]

    def _split(self, word: str) -> list[str]:
        if word in self._special:
            return [word]
        encoding = self.tokenizer.encode(word, add_special_tokens=False)
        pieces = [self.tokenizer.id_to_token(number) or "<unk>" for number in encoding.ids]
        # Punctuation follows its word with no space.
        return pieces[1:] if pieces[:1] == [_SPACE] and not word[0].isalnum() else pieces


def _words_of(edge: PlannedEdge, outline: Outline) -> list[str]:
    own = f"{edge.reading.words} {edge.reading.unit}"
    return WORD.findall(outline.quoted.get(edge.relation, own))
