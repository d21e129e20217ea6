"""The way back from a template to cased, spaced text with names in it."""

from collections import Counter
from collections.abc import Container
from typing import NamedTuple

from modeling.english.names import surname, takes_article
from modeling.english.nouns import indefinite_article
from modeling.english.verbs import has_form
from modeling.english.words import ARTICLES, BE, FUNCTION_WORDS, HAVE, LIGHT_PREPOSITIONS
from modeling.kg.graph import Graph
from modeling.masking.entity_types import gender_of, nature_of
from modeling.masking.lexicon import Lexicon, context_of
from modeling.masking.surface import natural_form
from modeling.masking.template import CLINGING, GLUE, SENTENCE_ENDS, Ref, Template

_OPENS_NOUN_PHRASE = LIGHT_PREPOSITIONS | BE | HAVE | SENTENCE_ENDS | {",", ";", "and", "where"}
_PRONOUNS = {"female": ("she", "her"), "male": ("he", "his"), "thing": ("it", "its")}


class Piece(NamedTuple):
    text: str
    term: str | None = None
    """The entity that the piece stands for."""


_INDEFINITE = (Piece("a"), Piece("an"))


def realise(
    graph: Graph, template: Template, lexicon: Lexicon, verbatim: bool = False
) -> tuple[str, list[tuple[int, int, str]]]:
    """The text, and the start, end and term of each mention in it."""
    pieces = _Referrer(graph, lexicon, verbatim).pieces(template)
    text, mentions = "", []
    before = Piece(".")
    for index, piece in enumerate(pieces):
        word = piece.text
        if piece == Piece(GLUE):
            before = piece
            continue
        if piece in _INDEFINITE and (after := pieces[index + 1 : index + 2]):
            # Before "of" or a comma it is a letter, as in "vitamin a".
            is_article = after[0].term or after[0].text not in FUNCTION_WORDS | {GLUE}
            word = indefinite_article(after[0].text) if is_article else word
        if not before.term and before.text in SENTENCE_ENDS and _may_capitalise(piece, verbatim):
            word = word[0].upper() + word[1:]
        joined = before in (Piece(GLUE), Piece("(")) or (not piece.term and word in CLINGING)
        if piece == Piece(".") and text[-1:] in SENTENCE_ENDS:
            word = ""
        text += " " if text and not joined else ""
        if piece.term:
            mentions.append((len(text), len(text) + len(word), piece.term))
        text += word
        before = piece
    return text, mentions


def _may_capitalise(piece: Piece, verbatim: bool) -> bool:
    """`aspirin` may open a sentence as `Aspirin`, but `iPhone` and `mp3.com` stay as they are."""
    first = piece.text.split()[0]
    plain = first.isalpha() and first.islower() and first.isascii()
    return not piece.term or (plain and not verbatim)


class _Referrer:
    """Chooses the words for each mention: a name, a short name or a pronoun, and its article."""

    def __init__(self, graph: Graph, lexicon: Lexicon, verbatim: bool) -> None:
        self.lexicon, self.verbatim = lexicon, verbatim
        self.given = {term: " ".join(graph.entity(term).name.split()) for term in graph.terms}
        subjects = graph.by_subject()
        self.names = self.given if verbatim else _unambiguous(self.given, subjects)
        self.taken = Counter(name.casefold() for name in self.names.values())
        self.last_words = Counter(name.split()[-1] for name in self.names.values())
        self.natures = {term: nature_of(facts, term) for term, facts in subjects.items()}
        self.genders = {term: gender_of(facts, term) for term, facts in subjects.items()}
        self.named: set[str] = set()
        self.topic: str | None = None
        self.has_topic = self.has_rival = False

    def pieces(self, template: Template) -> list[Piece]:
        pieces: list[Piece] = []
        padded: Template = [".", *template, "."]
        skip_possessive = False
        for before, token, after in zip(padded, template, padded[2:], strict=False):
            if not isinstance(token, Ref):
                pieces += [] if skip_possessive else [Piece(token)]
                skip_possessive = False
                self.has_topic &= token not in SENTENCE_ENDS
                continue
            if pronoun := self._pronoun(token.term, before, after):
                pieces.append(Piece(pronoun, token.term))
                skip_possessive = after == "'s"
            else:
                name = self._name(token, before)
                if before in ARTICLES and self._refuses_article(token.term, name, before, after):
                    pieces.pop()
                elif _lacks_article(name, before, after):
                    pieces.append(Piece("the"))
                pieces.append(Piece(name, token.term))
            self._note(token.term)
        return pieces

    def _note(self, term: str) -> None:
        """A sentence's topic is the first subject that it names. Other subjects are its rivals."""
        self.named.add(term)
        if term in self.natures and not self.has_topic:
            self.topic, self.has_topic, self.has_rival = term, True, False
        elif term in self.natures and term != self.topic:
            self.has_rival = True

    def _refuses_article(self, term: str, name: str, article: str | Ref, after: str | Ref) -> bool:
        if name.startswith(("The ", "A ", "An ")) or (term == self.topic and name.islower()):
            return True
        if after not in FUNCTION_WORDS or takes_article(name) or term not in self.natures:
            return False
        is_one_proper_noun = name.isalpha() and name.istitle()
        return self.natures[term] == "person" or (article == "the" and is_one_proper_noun)

    def _pronoun(self, term: str, before: str | Ref, after: str | Ref) -> str | None:
        """Only for the topic at the start of a clause, and only if nothing else could be meant."""
        if self.verbatim or term != self.topic or self.has_rival or isinstance(after, Ref):
            return None
        if (before not in SENTENCE_ENDS and before != "and") or after in (",", "and", "(", "."):
            return None
        nature = self.natures[term]
        forms = _PRONOUNS.get((nature == "person" and self.genders[term]) or nature)
        plural = after in ("are", "were", "have") or self._is_plain_verb(after)
        return forms[after == "'s"] if forms and not plural else None

    @staticmethod
    def _is_plain_verb(word: str) -> bool:
        return word not in FUNCTION_WORDS and not has_form(word, "third", "past", guess=True)

    def _name(self, ref: Ref, before: str | Ref) -> str:
        name = self.names[ref.term]
        if self.verbatim:
            return name
        is_repeat = ref.term in self.named
        if is_repeat and (short := self._short_name(ref.term)):
            return short
        given = self.given[ref.term]
        alias = self.lexicon.alias(given, context_of(ref.adjective, is_repeat, before))
        if alias and (alias.casefold() == name.casefold() or alias.casefold() not in self.taken):
            return alias
        return name

    def _short_name(self, term: str) -> str | None:
        short = surname(self.names[term]) if self.natures.get(term) == "person" else None
        return short if short and self.last_words[short] == 1 else None


def _unambiguous(given: dict[str, str], subjects: Container[str]) -> dict[str, str]:
    """Natural forms, except where they would make two entities one."""
    natural = {term: natural_form(name, term in subjects) for term, name in given.items()}
    counts = Counter(natural.values())
    return {
        term: name if counts[name] == 1 or not given[term].endswith(")") else given[term]
        for term, name in natural.items()
    }


def _lacks_article(name: str, before: str | Ref, after: str | Ref) -> bool:
    if not takes_article(name) or isinstance(before, Ref):
        return False
    if before == "," and after in (",", "."):
        return False  # London, United Kingdom.
    is_modifier = before not in SENTENCE_ENDS and isinstance(after, str) and after.isalpha()
    return before in _OPENS_NOUN_PHRASE and not (is_modifier and after not in FUNCTION_WORDS)
