"""Reading the clauses that a sentence says of its subject, without a parser.

A clause is a verb and its phrases. The reading stops wherever the sentence may turn to something
else, so it misses much, and is seldom wrong.
"""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from modeling.english import nouns as english_nouns
from modeling.english import verbs
from modeling.english.words import (
    ARTICLES,
    BE,
    DETERMINERS,
    HAVE,
    PREPOSITIONS,
    RELATIVES,
    is_adverb,
    set_of,
)
from modeling.kg import classes
from pipelines.mining.tokens import Outline, Token

# Leaving one of these out leaves the clause true.
_IDLE_ADVERBS = set_of(
    """also first then later now currently officially originally best well soon still subsequently
    eventually finally primarily mainly mostly widely commonly both perhaps most professionally
    jointly posthumously formally successfully initially popularly chiefly all"""
)
_HEDGES = set_of("about approximately around roughly")
_CLAUSE_WORDS = RELATIVES | set_of(
    "when while whilst although though because but or not no never if whom than so ; : — – ."
)
_DOUBTS = set_of("former formerly proposed planned fictional defunct future possible nearly almost")
# After "was born in Troy and", these are the same subject's deeds, and those its fates.
_INTRANSITIVE = set_of(
    "open close run last flow lie stand remain become premiere air peak debut sell"
)
_PASSIVE_OF_PEOPLE = set_of(
    "raise educate bury bear bring base inter know train name elect appoint"
)
_LOCATIVE = set_of("in at on near within by from")
_HELPERS = BE | HAVE
_OPENS_VERB = _HELPERS | _IDLE_ADVERBS
_OPENS_OBJECT = PREPOSITIONS | ARTICLES
_ENDS_NOUNS = PREPOSITIONS | _CLAUSE_WORDS | _HELPERS | {",", "and"}
_NOT_GERUNDS = PREPOSITIONS | {"including", "following"}
_OTHER_DETERMINERS = DETERMINERS - ARTICLES
_LONGEST_LINK = 8


class Way(NamedTuple):
    """The words that join a verb to a phrase's objects."""

    link: tuple[str, ...]
    is_direct: bool
    """No phrase between them was passed over."""


@dataclass
class Phrase:
    ways: list[Way]
    objects: list[Token]
    article: str = ""
    descriptor: tuple[str, ...] = ()
    """`family`, in "in the family Felidae"."""
    tail: tuple[str, ...] = ()
    """`style`, in "in the Gothic style"."""
    is_list: bool = False


@dataclass
class Clause:
    lemma: str
    is_passive: bool
    is_past: bool | None
    """None for a bare participle."""
    written: tuple[str, ...]
    owner: tuple[str, ...] = ()
    """`capital`, in "Its capital is"."""
    phrases: list[Phrase] = field(default_factory=list)
    nominal: list[Token] = field(default_factory=list)
    """The words in "is a French film", from the article on."""
    is_reduced: bool = False
    """It hangs on the noun before it, as in "a film directed by"."""


def read_clauses(outline: Outline, is_person: bool) -> list[Clause]:
    fronted, rest = outline.fronted, outline.rest
    owner: tuple[str, ...] = ()
    if outline.reference in ("possessive", "implied"):
        length = next((at for at, t in enumerate(rest[:4]) if t.word in _HELPERS), 0)
        owner, rest = tuple(token.word for token in rest[:length]), rest[length:]
        owner = owner[1:] if owner[:1] in (("current",), ("present",), ("incumbent",)) else owner
        if not owner or not all(word.isalpha() and word not in PREPOSITIONS for word in owner):
            return []
    opening = _Reader(fronted[:-1], is_person).clauses(reduced=True) if not owner else []
    if not owner and (verb := _after_apposition(rest)):
        opening += _Reader(rest[1 : verb - 1], is_person).clauses(reduced=True)
        rest = rest[verb:]
    # "In 1990, it opened" is "It opened in 1990".
    when = fronted[:2] if len(fronted) == 3 and fronted[1].kind == "date" else []
    clauses = _Reader(rest, is_person, when).clauses(reduced=False)
    for clause in clauses:
        clause.owner = owner
    return opening + (clauses[:1] if owner else clauses)


def _after_apposition(tokens: list[Token]) -> int:
    """Past ", also known as Bo," or "OBE", to the verb."""
    if not tokens or (tokens[0].word not in (",", "or") and tokens[0].kind != "name"):
        return 0
    for at, token in enumerate(tokens[:25]):
        if token.word in RELATIVES:
            break
        if token.word in ("is", "was", "are", "were") and (at == 1 or tokens[0].word):
            return at
        if at > 2 and tokens[at - 1].word == "," and token.word in ("stars", "has", "lies"):
            return at
    return len(tokens)


class _Reader:
    def __init__(self, tokens: list[Token], is_person: bool, when: list[Token] | None = None):
        self._tokens, self._at = list(tokens), 0
        self._is_person, self._when = is_person, when or []

    def clauses(self, reduced: bool) -> list[Clause]:
        found: list[Clause] = []
        clause = self._verb(None, reduced)
        while clause:
            found.append(clause)
            if self._word() == "and" and not clause.phrases:  # "written and directed by"
                self._at += 1
                if twin := self._verb(clause, clause.is_reduced):
                    self._phrases(twin)
                    clause.phrases = twin.phrases
                    found.append(clause := twin)
            else:
                self._phrases(clause)
            clause = self._next_clause(found)
        return found

    def _word(self, ahead: int = 0) -> str:
        at = self._at + ahead
        return self._tokens[at].word if at < len(self._tokens) else "."

    def _next_clause(self, before: list[Clause]) -> Clause | None:
        """A participle or a relative is the subject's only after "is a NOUN" and its like."""
        last = before[-1]
        describes = bool(last.nominal) or (last.is_reduced and any(c.nominal for c in before))
        has_comma = self._word() == ","
        self._at += has_comma
        if self._word() == "and":
            self._at += 1
            return self._verb(last, last.is_reduced and last.is_past is None)
        if self._word() in ("that", "who", "which") and last.nominal and not last.phrases[1:]:
            self._at += 1
            return self._verb(None, reduced=False)
        if describes:
            return self._verb(None, reduced=True)
        return self._verb(last, reduced=False) if has_comma and last.is_passive else None

    def _verb(self, previous: Clause | None, reduced: bool) -> Clause | None:
        helpers = []
        while (word := self._word()) in _OPENS_VERB:
            self._at += 1
            helpers += [word] * (word not in _IDLE_ADVERBS)
        form = (
            verbs.analyse(word, guess=word.endswith("ed"))
            if word.isalpha() or "-" in word
            else None
        )
        is_participle = bool(form and "participle" in form.forms)
        if helpers and helpers[0] not in ("be", "been", "being", "having"):
            is_past = helpers[0] in ("was", "were", "had")
            if form and is_participle and word not in _DOUBTS:
                self._at += 1
                is_passive = helpers[-1] in BE
                is_past |= helpers[0] in HAVE and not is_passive
                return Clause(form.lemma, is_passive, is_past, (*helpers, word))
            is_state = not (is_adverb(word) or verbs.is_gerund(word))
            lemma = "be" if helpers[-1] in BE else "have"
            return Clause(lemma, False, is_past, tuple(helpers)) if is_state else None
        if helpers or not form or form.lemma in ("do", "will", "would", "can", "could", "may"):
            return None
        self._at += 1
        if "gerund" in form.forms:
            is_verb = reduced and word not in _NOT_GERUNDS
            return Clause(form.lemma, False, None, (word,), is_reduced=True) if is_verb else None
        is_only_participle = is_participle and "past" not in form.forms and "base" not in form.forms
        if is_only_participle or (
            is_participle and self._is_passive(form.lemma, previous, reduced)
        ):
            inherited = None if reduced or not previous else previous.is_past
            return Clause(form.lemma, True, inherited, (word,), is_reduced=reduced)
        if form.forms.isdisjoint(("past", "third")) or (reduced and not previous):
            return None
        return Clause(form.lemma, False, "past" in form.forms, (word,))

    def _is_passive(self, lemma: str, previous: Clause | None, reduced: bool) -> bool:
        if self._word() not in PREPOSITIONS and self._word() not in ("and", "up"):
            return False
        if self._word() == "by" and (previous or reduced):
            return True
        if not previous or not (previous.is_passive or reduced):
            return reduced
        return lemma in _PASSIVE_OF_PEOPLE if self._is_person else lemma not in _INTRANSITIVE

    def _phrases(self, clause: Clause) -> None:
        base: tuple[str, ...] | None = ()
        if self._word() in ("up", "out"):
            base, self._at = (self._word(),), self._at + 1
        if self._word() not in PREPOSITIONS or self._word() in _HEDGES:
            base = self._object(clause, base or ())
        passed: tuple[str, ...] | None = ()
        while preposition := self._preposition():
            nouns, phrase = self._noun_phrase()
            if not nouns:
                break
            if base is not None and phrase:
                phrase.ways = list(self._ways(clause, base, passed, preposition))
                clause.phrases.append(phrase)
            is_literal = passed == () and not any(token.claims for token in nouns)
            passed = (*preposition, *(token.text for token in nouns)) if is_literal else None

    def _ways(
        self,
        clause: Clause,
        base: tuple[str, ...],
        passed: tuple[str, ...] | None,
        preposition: tuple[str, ...],
    ) -> Iterator[Way]:
        if clause.nominal and preposition[0] in _LOCATIVE:  # "is a village in" says "is in".
            yield Way(preposition, True)
            return
        if passed is not None and len(link := base + passed + preposition) <= _LONGEST_LINK:
            yield Way(link, True)
        if passed != () and preposition != ("of",) and not clause.nominal:
            yield Way(base + preposition, False)

    def _object(self, clause: Clause, particle: tuple[str, ...]) -> tuple[str, ...] | None:
        """The words that every later phrase needs before it, or None if they cannot be kept."""
        nouns, phrase = self._noun_phrase()
        words = tuple(token.word for token in nouns)
        if not _DOUBTS.isdisjoint(words):
            self._at = len(self._tokens)
            return None
        if (
            clause.lemma == "be"
            and words[:1]
            and words[0] in ARTICLES
            and not (phrase and words[0] == "the")
        ):
            clause.nominal = nouns + self._further_nouns()
            if not words[-1] or is_adverb(words[-1]) or len(clause.nominal) > len(nouns):
                return ("",)
            # Without its adjectives, "the first episode" is "an episode".
            return (
                words
                if len(words) == 2
                else (english_nouns.indefinite_article(words[-1]), words[-1])
            )
        if phrase:
            phrase.ways = [Way(particle, True)]
            clause.phrases.append(phrase)
        is_plain = all(words) and len(words) <= 4 and _OTHER_DETERMINERS.isdisjoint(words)
        return particle + words if is_plain else None

    def _further_nouns(self) -> list[Token]:
        """The rest of "a singer, songwriter and actor"."""
        found: list[Token] = []
        while self._word() in (",", "and"):
            start = self._at
            self._at += 1 + (self._word(1) == "and")
            word = self._word()
            is_verb = word in _OPENS_VERB or verbs.has_form(
                word, "past", "third", "participle", "gerund", guess=word.endswith("ed")
            )
            nouns = [] if is_verb or word in DETERMINERS else self._nouns()
            if not nouns:
                self._at = start
                break
            found += [Token(","), *nouns]
        return found

    def _preposition(self) -> tuple[str, ...]:
        if self._word() == "," and self._word(1) in ("in", "on", "at"):
            self._at += 1
        if self._word() not in PREPOSITIONS and self._when:
            self._tokens[self._at : self._at], self._when = self._when, []
        word = self._word()
        # "to" before a verb, and "after" before anything, open another clause.
        is_infinitive = word == "to" and verbs.has_form(self._word(1), "base")
        is_named = self._at and self._word(-1) == "named"
        opens_clause = word in ("after", "before", "until", "since", "despite", "without", "unlike")
        if word not in PREPOSITIONS or is_infinitive or (opens_clause and not is_named):
            return ()
        self._at += 1
        return (word,)

    def _nouns(self) -> list[Token]:
        start = self._at
        while self._at < len(self._tokens) and not self._ends_nouns(self._tokens[start : self._at]):
            self._at += 1
        return self._tokens[start : self._at]

    def _ends_nouns(self, before: list[Token]) -> bool:
        word = self._word()
        if not word or (word in _HEDGES and not before):
            return False
        if word in _ENDS_NOUNS:
            return True
        if not before or before[-1].word in DETERMINERS:
            return False
        if word in DETERMINERS or word in ("he", "she", "it", "they"):
            return True
        ahead = int(word in _IDLE_ADVERBS)
        word, following = self._word(ahead), self._word(ahead + 1)
        if verbs.is_participle(word):
            return following in PREPOSITIONS or following == "and"
        return verbs.is_gerund(word) and (following in _OPENS_OBJECT or not following)

    def _noun_phrase(self) -> tuple[list[Token], Phrase | None]:
        """Its tokens, and the phrase if it has a name, date or number for its object."""
        nouns = self._nouns()
        words = [token.word for token in nouns]
        # "the town of Troy" is Troy.
        if (
            self._word() == "of"
            and words[1:]
            and all(words)
            and "place" in classes.of_type(words[-1])
        ):
            self._at += 1
            nouns += [Token("of"), *self._nouns()]
        places = [at for at, token in enumerate(nouns) if token.kind != "word"]
        if not places or "'s" in words or not _DOUBTS.isdisjoint(words):
            return nouns, None
        before, tail = nouns[: places[-1]], tuple(token.word for token in nouns[places[-1] + 1 :])
        if tail and (is_adverb(tail[0]) or not tail[0].isalpha()):
            tail = ()
        article = words[0] if words[0] in ARTICLES else ""
        descriptor = tuple(token.word for token in before[bool(article) :])
        if len(tail) > 2 or (descriptor and (tail or article in ("a", "an"))):
            return nouns, None
        phrase = Phrase([], [nouns[places[-1]]], article, descriptor, tail)
        if not tail:
            self._further_objects(phrase)
        return nouns, phrase

    def _further_objects(self, phrase: Phrase) -> None:
        """The rest of "Ann, Bo and Cy", or of "Troy, Ohio"."""
        while self._word() in (",", "and") and not phrase.is_list:
            start, joints = self._at, (self._word(), self._word(1))
            self._at += 1 + (joints[1] == "and")
            self._at += self._word() == "the"
            nouns = self._nouns()
            is_subject = self._word() in _HELPERS
            if len(nouns) != 1 or nouns[0].kind != phrase.objects[0].kind or is_subject:
                self._at = start
                return
            phrase.objects += nouns
            phrase.is_list = "and" in joints
