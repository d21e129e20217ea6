"""A light reading of a template's clauses: what links two mentions, and whom a clause is about."""

import re

from modeling.masking.template import SENTENCE_ENDS, Ref, Template
from modeling.masking.words import ARTICLES, PREPOSITIONS, RELATIVES, THING_PRONOUNS
from modeling.writing.outline import COPIES, Copy, Edge, Outline

_LINK_WORDS = 4
_IS = r"(?:also )?(?:is|was|are|were|being|includes?)(?: also)?"
_VALUES = r"O(?: (?:, |and |, and )O)*"
# The ways to state a copied predicate P of a subject S. Where S is not in the frame, the clause
# has to be about it. Articles are left out.
_NOUN_FRAMES = [
    re.compile(frame)
    for frame in (
        rf"P (?:of|for) S {_IS} {_VALUES}",
        rf"(?:S 's|its|their|whose|where|and|[,;.]) P {_IS} {_VALUES}",
        rf"(?:has|have|had|having|with|and|,) P (?:of )?{_VALUES}(?! {_IS})",
        rf"(?:has|have|had|with) {_VALUES} as (?:its |their )?P(?! (?:of|for) X)",
        rf"{_VALUES} (?:, )?(?:which |who )?(?:{_IS} )?(?:both )?P (?:of|for) S",
        rf"(?:and|where|[,;.]) {_VALUES} {_IS} (?:S 's|its|their) P",
    )
]
_VERB_FRAME = re.compile(rf"(?:S|it|which|who|that|and|,) (?:also )?P {_VALUES}(?! {_IS})")


class Clauses:
    def __init__(self, outline: Outline, template: Template) -> None:
        self.template = template
        self.subjects = {edge.triple.subject for edge in outline.edges}
        self.first: dict[str, int] = {}
        for index, token in enumerate(template):
            if isinstance(token, Ref):
                self.first.setdefault(token.term, index)

    def link(self, edge: Edge) -> str:
        """The words that lead up to an edge's later end, marked with its direction."""
        forward = edge.subject <= edge.object
        index = self.first[edge.triple.object if forward else edge.triple.subject]
        words = self._words_before(index)[1]
        return " ".join([">" if forward else "<", *words[-_LINK_WORDS:]])

    def ties_ends(self, edge: Edge) -> bool:
        """Whether the clause that brings in an edge's later end is about its other end."""
        subject, _, value = edge.triple
        if edge.subject <= edge.object:
            return subject in self.owners(self.first[value])
        index = self.first[subject]
        return Ref(value) in self.template[self._sentence_start(index) : index] or (
            value in self.owners(index)
        )

    def states(self, copy: Copy, index: int) -> bool:
        """Whether the copy token at `index` sits in a frame that says its triples."""
        subject = copy.edges[0].triple.subject
        values = {edge.triple.object for edge in copy.edges}

        def symbol(position: int, token: str | Ref) -> str:
            if isinstance(token, Ref):
                return "O" if token.term in values else "S" if token.term == subject else "X"
            return "P" if position == index else "Q" if token in COPIES else token

        kept = (item for item in enumerate(self.template) if item[1] not in ARTICLES)
        text = " ".join([".", *(symbol(*item) for item in kept)])
        for frame in [_VERB_FRAME] if copy.is_verb else _NOUN_FRAMES:
            match = frame.search(text)
            if match and match[0].split().count("O") == len(values):
                return "S" in match[0].split() or subject in self.owners(index)
        return False

    def owners(self, index: int) -> set[str]:
        """The entities that the clause around `index` can be read as being about."""
        previous, words = self._words_before(index)
        if previous is None:
            return self._topic(index)
        mention = self.template[previous]
        assert isinstance(mention, Ref)
        opening = next((word for word in words if word != ","), ",")
        if opening in RELATIVES or opening == "'s":
            return {mention.term}
        if opening == "and" or opening in THING_PRONOUNS:
            return self.owners(previous) | self._topic(index)
        if opening in PREPOSITIONS or words[:1] in ([], [","]):
            return {mention.term} | self.owners(previous) | self._topic(index)
        return {mention.term}

    def _topic(self, index: int) -> set[str]:
        """The first subject named in the sentence, unless it carries on from the one before."""
        start = self._sentence_start(index)
        for token in self.template[start:index]:
            if token in THING_PRONOUNS:
                break
            if isinstance(token, Ref) and token.term in self.subjects:
                return {token.term}
        return self._topic(start - 1) if start else set()

    def _words_before(self, index: int) -> tuple[int | None, list[str]]:
        """The previous mention in the sentence, and the words since it but for articles."""
        words: list[str] = []
        for position in reversed(range(self._sentence_start(index), index)):
            token = self.template[position]
            if isinstance(token, Ref):
                return position, words
            if token not in ARTICLES:
                words.insert(0, token)
        return None, words

    def _sentence_start(self, index: int) -> int:
        while index and self.template[index - 1] not in SENTENCE_ENDS:
            index -= 1
        return index
