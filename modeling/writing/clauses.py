"""A light reading of a template's clauses: what links two mentions, and whom a clause is about."""

import re

from modeling.english.verbs import has_form
from modeling.english.words import (
    ARTICLES,
    BE,
    FUNCTION_WORDS,
    HAVE,
    LIGHT_PREPOSITIONS,
    RELATIVES,
    THING_PRONOUNS,
)
from modeling.masking.normalise import looks_like_demonym
from modeling.masking.template import SENTENCE_ENDS, Ref, Template
from modeling.writing.outline import COPIES, VERB, Copy, Edge, Outline

_LINK_WORDS = 4
_IS = r"(?:also )?(?:is|was|are|were|being|includes?)(?: also)?"
_VALUES = r"O(?:(?: (?:,|and) O)* (?:, )?and O)?"
# The ways to state a copied predicate P of a subject S. Where S is not in the frame, the clause
# has to be about it. Articles are left out.
_NOUN_FRAMES = [
    re.compile(frame)
    for frame in (
        rf"P (?:of|for) S {_IS} {_VALUES}",
        rf"(?:S 's|its|their|whose|where|and|[,;.]) P {_IS} {_VALUES}",
        rf"(?:has|have|had|having|with) P (?:of )?{_VALUES}(?! {_IS})",
        rf"(?:has|have|had|with) [^.SO]* (?:and|,) P of {_VALUES}(?! {_IS})",
        rf"(?:has|have|had|with) {_VALUES} as (?:its |their )?P(?! (?:of|for) X)",
        rf"{_VALUES} (?:, )?(?:which |who )?(?:{_IS} )?(?:both )?P (?:of|for) S",
        rf"(?:and|where|[,;.]) {_VALUES} {_IS} (?:S 's|its|their) P",
    )
]
_VERB_FRAME = re.compile(rf"(?:S|it|which|who|that|and|,) (?:also )?P {_VALUES}(?! {_IS})")
_COUNTRY_VALUED = ("country", "nationality", "citizenship")
_JOINS = (",", "and", "also", ";")


class Clauses:
    def __init__(self, outline: Outline, template: Template) -> None:
        self.template, self.graph = template, outline.graph
        self.subjects = {edge.triple.subject for edge in outline.edges}
        self.mentions = {
            i: token.term for i, token in enumerate(template) if isinstance(token, Ref)
        }
        self.first = {term: index for index, term in reversed(self.mentions.items())}
        self._links: dict[int, tuple[int | None, list[str]]] = {}

    def link(self, edge: Edge) -> str:
        """The words that lead up to an edge's later end, marked with its direction."""
        index = self._arrival(edge)
        words = self.words_before(index)[1][-_LINK_WORDS:]
        before = self.template[index - 1]
        if before in ("a", "an") or before in BE:
            # "is an American" must not vouch for "is a France", nor "is Italian" for "is Italy".
            words += ["a"] * (before not in BE) + ["~"] * self._is_demonym(index)
        return " ".join([">" if edge.subject <= edge.object else "<", *words])

    def words_around(self, run: tuple[Edge, ...]) -> list[str]:
        """The words that can be saying a run of edges: those next to any mention of its values."""
        ends = {self.mentions[self._arrival(edge)] for edge in run}
        own = ends | {term for edge in run for term in (edge.triple.subject, edge.triple.object)}
        words: list[str] = []
        for index in (index for index, term in self.mentions.items() if term in ends):
            for positions in (reversed(range(index)), range(index, len(self.template))):
                for position in positions:
                    token = self.template[position]
                    if token in SENTENCE_ENDS or (isinstance(token, Ref) and token.term not in own):
                        break
                    words += [token] if isinstance(token, str) else []
        return words

    def ties_ends(self, edge: Edge) -> bool:
        """Whether the clause that brings in an edge's later end is about its other end."""
        index = self._arrival(edge)
        other = edge.triple.subject if edge.subject <= edge.object else edge.triple.object
        following = next((i for i in self.mentions if i > index), None)
        if following and self.mentions[following] == other:
            # "O is the leader of S", where S had been named before.
            previous, words = self.words_before(following)
            if previous == index and words[-1:] in (["of"], ["in"], ["for"]):
                return True
        return other in self.owners(index)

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
                if copy.is_verb:
                    return subject in self.doers(index + 1)
                return "S" in match[0].split() or subject in self.owners(index + 1)
        return False

    def owners(self, index: int) -> set[str]:
        """The entities that the clause leading up to `index` can be read as being about."""
        previous, words = self.words_before(index)
        if previous is None:
            return self._carried_topic(index)
        mention = {self.mentions[previous]}
        joined = "and" in words or ";" in words
        opening = _opening(words)
        if opening in THING_PRONOUNS:
            return self._topic(index)
        if opening == "'s":
            return mention
        if opening in RELATIVES and not joined:
            # In "Paris, France, where", either is meant.
            before, between = self.words_before(previous)
            return mention | (
                {self.mentions[before]} if before is not None and between == [","] else set()
            )
        if joined:
            return self.owners(previous) | self._topic(index)
        if not opens_with_verb(words[:1]):
            return mention | self.owners(previous) | self._topic(index)
        return mention | (self._topic(index) if self._qualifies_subject(previous) else set())

    def misplaces(self, edge: Edge) -> bool:
        """Whether an edge is plainly said of something else, and not just left unclear."""
        if edge.closes or edge.object < edge.subject or self.ties_ends(edge):
            return False
        previous, words = self.words_before(self._arrival(edge))
        if _opening(words) in ("it", "its", "'s", "which", "who", "whose", "that"):
            return True
        return previous is not None and "and" not in words and opens_with_verb(words[:1])

    def misnames(self, edge: Edge) -> bool:
        """Whether the subject is called what it is not: "is a Peru", or "is a Jazz genre"."""
        index = self.first[edge.triple.object]
        lead, after = self.template[max(index - 2, 0) : index], self.template[index + 1 :][:1]
        if len(lead) < 2 or lead[0] not in BE or lead[1] not in ("a", "an"):
            return False
        if edge.relation not in _COUNTRY_VALUED:
            return after == [edge.relation] and edge.subject < edge.object
        is_bare = not after or after[0] in FUNCTION_WORDS
        return is_bare and not self._is_demonym(index)

    def _is_demonym(self, index: int) -> bool:
        term = self.mentions[index]
        return self.template[index] != Ref(term) or looks_like_demonym(self.graph.entity(term).name)

    def _qualifies_subject(self, index: int) -> bool:
        """Whether a mention is like `Paris` in "S in Paris was built": no verb has come yet."""
        before = self.template[self._sentence_start(index) : index]
        words = {word for word in before if isinstance(word, str)}
        return bool(self._in_sentence(index)) and words.isdisjoint(BE | HAVE | {VERB})

    def doers(self, index: int) -> set[str]:
        """The grammatical subject of the verb leading up to `index`, if it is an entity."""
        previous, words = self.words_before(index)
        rest = [word for word in words if word not in _JOINS]
        if rest[:1] in (["it"], ["they"]):
            return self._topic(index)
        if previous is None:
            return set()
        if rest[:1] in (["which"], ["who"], ["that"]):
            return {self.mentions[previous]}
        if words[:1] == rest[:1] and opens_with_verb(rest):
            owned = self.words_before(previous)[1][-1:] in (["of"], ["for"])
            return set() if owned else {self.mentions[previous]}
        if not rest or rest[0] in LIGHT_PREPOSITIONS or opens_with_verb(rest):
            return self.doers(previous) | self._main_subject(index)
        return set()

    def words_before(self, index: int) -> tuple[int | None, list[str]]:
        """The previous mention in the sentence, and the words since it but for articles."""
        if index not in self._links:
            start = self.link_start(index)
            words = [str(word) for word in self.template[start:index] if word not in ARTICLES]
            self._links[index] = start - 1 if start - 1 in self.mentions else None, words
        return self._links[index]

    def link_start(self, index: int) -> int:
        while (
            index
            and index - 1 not in self.mentions
            and self.template[index - 1] not in SENTENCE_ENDS
        ):
            index -= 1
        return index

    def _arrival(self, edge: Edge) -> int:
        return max(self.first[edge.triple.subject], self.first[edge.triple.object])

    def _in_sentence(self, index: int) -> list[int]:
        start = self._sentence_start(index)
        return [position for position in self.mentions if start <= position < index]

    def _main_subject(self, index: int) -> set[str]:
        first = self._in_sentence(index)[0]
        words = self.words_before(first)[1]
        if words[:1] in (["it"], ["they"]):
            return self._carried_topic(index)
        return set() if words or self.template[first + 1] == "'s" else {self.mentions[first]}

    def _topic(self, index: int) -> set[str]:
        """What a sentence is about: a subject that opens it or follows "of", or the last topic."""
        for position in self._in_sentence(index):
            previous, words = self.words_before(position)
            if THING_PRONOUNS.intersection(words):
                break
            leads = (previous is None and not words) or words[-1:] in (["of"], ["for"])
            if leads and self.mentions[position] in self.subjects:
                return {self.mentions[position]}
        opening = (self.mentions[position] for position in self._in_sentence(index))
        first_subject = {next((term for term in opening if term in self.subjects), "")}
        return self._carried_topic(index) or first_subject - {""}

    def _carried_topic(self, index: int) -> set[str]:
        start = self._sentence_start(index)
        return self._topic(start - 1) if start else set()

    def _sentence_start(self, index: int) -> int:
        while index and self.template[index - 1] not in SENTENCE_ENDS:
            index -= 1
        return index


def _opening(words: list[str]) -> str:
    """The first word of the last clause among these words."""
    start = max((n for n, word in enumerate(words) if word in ("and", ";")), default=0)
    return next((word for word in words[start:] if word not in _JOINS), "")


def opens_with_verb(words: list[str]) -> bool:
    if (
        not words
        or words[0] in THING_PRONOUNS
        or words[0] in LIGHT_PREPOSITIONS
        or words[0] == "'s"
    ):
        return False
    if words[0] in BE or words[0] in HAVE or words[0] in (VERB, "can"):
        return True
    # "leaders are" opens with a noun, "found in" with a participle, and "serves" with neither.
    is_regular = words[0].endswith(("s", "ed")) and words[0] not in COPIES
    return is_regular and has_form(words[0], "third", "past", guess=True) and BE.isdisjoint(words)
