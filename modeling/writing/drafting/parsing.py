"""A deterministic parser for drafts. It knows English, and nothing of the graph's predicates.

It decides whose fact each phrase states as a reader would: a relative clause or a participle
belongs to the entity just named, a verb after "and" to the nearest open clause, and a pronoun to
the last subject. Every word must find a place, or there is no parse.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from modeling.english import nouns, verbs
from modeling.english.words import ARTICLES, AUXILIARIES, BE, PREPOSITIONS
from modeling.kg import classes
from modeling.masking.template import SENTENCE_ENDS, Ref
from modeling.writing.drafting.claims import (
    ORDER_ADVERBS,
    Claim,
    Parse,
    Phrase,
    Pointer,
    Reading,
    Words,
)

_JOINTS = frozenset({",", "and", ";", "(", ")", "while"})
_RELATIVES = frozenset({"which", "who", "that"})
_BREAKS = _JOINTS | _RELATIVES | SENTENCE_ENDS | {"where", "whose"}
_PRONOUNS = ("it", "they")
_POSSESSIVES = ("its", "their")
_LINKING = AUXILIARIES | {"include", "includes", "included"}
_NEVER_FINITE = frozenset({"located", "based", "situated", "found", "made", "abbreviated"})
_PLURAL_VERBS = ("are", "were", "have")


class _NoParse(Exception):
    pass


@dataclass
class _Clause:
    subjects: Words
    noun: Words = ()
    """Where the subject is "the noun of" an entity."""
    noun_at: range = range(0)
    words: Words = ()
    """Its last verb phrase. It has none while its verb is still to come."""
    place: str | None = None
    """The entity that "where" refers to."""
    needs_place: bool = False
    subject_end: int = 0


def parse(
    template: Sequence[str | Ref], kind_of: Callable[[str], str], fragments: bool = False
) -> Parse | None:
    """`kind_of` a term is `name`, `time` or `figure`. With `fragments`, a verb may be missing."""
    parser = _Parser(template, kind_of, fragments)
    try:
        while parser.at < len(template):
            parser.sentence()
    except _NoParse:
        return None
    return parser.parse


class _Parser:
    def __init__(
        self, template: Sequence[str | Ref], kind_of: Callable[[str], str], fragments: bool
    ) -> None:
        self.tokens, self.kind_of, self.fragments = [*template, ".", "."], kind_of, fragments
        self.at, self.parse = 0, Parse()
        self.topic: str | None = None
        self.clauses: list[_Clause] = []
        """The main clause, and then each open clause inside it."""
        self.last = ""
        """The entity that a modifier would describe."""
        self.run: list[Claim] = []
        """The last claim, after those of the places before it."""

    def sentence(self) -> None:
        self.clauses, self.run = [], []
        self._open_clause()
        brackets: list[tuple[int, str]] = []
        while True:
            joint: list[str | Ref] = []
            while (word := self.tokens[self.at]) in _JOINTS or (joint and word == "also"):
                joint.append(word)
                self.at += 1
                if word == "(":
                    brackets.append((len(self.clauses), self.last))
                elif word == ")":
                    _require(brackets)
                    depth, self.last = brackets.pop()
                    self._close(depth)
            if word in SENTENCE_ENDS:
                break
            _require(len(set(joint)) == len(joint))
            self._continue(joint)
        _require(not brackets and joint in ([], [")"]))
        if not self.fragments:
            self._close(0)
        self.at += 1

    def _continue(self, joint: list[str | Ref]) -> None:
        word, is_added = self.tokens[self.at], not {"and", ";", "while"}.isdisjoint(joint)
        follows_name = self.tokens[self.at - 1] == Ref(self.last)
        if word in ("which", "who", "whose", "where") and follows_name:
            self.parse.pauses[self.at] = True
        if word in _RELATIVES or word == "whose":
            _require(not is_added)
            self.at += 1
            start, noun = self.at, self._until(_LINKING) if word == "whose" else ()
            self.clauses.append(_Clause((self.last,), noun, range(start, self.at)))
            self._finite(self.clauses[-1])
        elif word == "where":
            _require(not is_added)
            self.at += 1
            self._open_clause(self.last, needs_place=True)
        elif self._is_finite(self.at, is_added):
            self._finite(self._clause_for_verb(joint))
        elif joint and self._owns_which():
            start, noun = self.at, self._until(_BREAKS)[:-1]
            self.at += 1
            self.clauses.append(_Clause((self.last,), noun, range(start, self.at)))
            self._finite(self.clauses[-1])
        elif joint and self._starts_clause(is_added):
            _require(is_added or self._another_follows())
            place = self.clauses[-1].place if ";" not in joint else None
            before = self.clauses[-1]
            self._close(len(self.clauses) - 1 if place else 0)
            self._open_clause(place, before=before)
        elif isinstance(self.tokens[self._past_article(self.at)], Ref) and not self._is_kind():
            self._another_value(joint)
        elif is_added:
            self._elided()
        else:
            self._modifier(joint)

    # Subjects

    def _open_clause(
        self, place: str | None = None, needs_place: bool = False, before: _Clause | None = None
    ) -> None:
        clause = self._subject(place, before)
        clause.place, clause.needs_place, clause.subject_end = place, needs_place, self.at
        if clause.noun and clause.subjects == (place,):
            clause.needs_place = False
        if not self.clauses:
            self.topic = clause.subjects[0] if len(clause.subjects) == 1 else None
        self.clauses.append(clause)
        self.last, self.run = clause.subjects[-1], []

    def _subject(self, place: str | None, before: _Clause | None) -> _Clause:
        start, word = self.at, self.tokens[self.at]
        if word in _PRONOUNS or word in _POSSESSIVES:
            self.at += 1
            return self._pointing(self.topic, start, owns=word in _POSSESSIVES)
        if self._is_anaphor():
            self.at += 2
            return self._pointing(self.topic, start, self._skip("'s"))
        words = self._until(_LINKING | _BREAKS)
        noun_at = range(start, self.at)
        if not isinstance(self.tokens[self.at], Ref):
            _require(words[1:] and words[0] in ("the", "one"))
            shares = before and before.noun and before.subjects[0]
            # After "the first runway of X", "the runway name" is that runway's, and not X's.
            is_part = before and words[2:] and before.noun[2:] and before.noun[-1] == words[1]
            _require(not is_part)
            if "its" not in words and (owner := place or shares):
                return _Clause((owner,), words, noun_at)
            _require(self.topic and (words[0] == "the" or "its" in words))
            if words[0] == "the":
                self.at = start + 1
                return self._pointing(self.topic, start, owns=True)
            self.parse.pointers[start + 2] = Pointer(
                str(self.topic), "possessive", self.at, words[3:]
            )
            return _Clause((str(self.topic),), words, noun_at)
        label = words[:-1] if words[-1:] == ("the",) else words
        name_at = self.at - (len(words) - len(label))
        term = self._name()
        if label and label[-1] in ("of", "in", "for", "at", "to"):
            _require(
                label[2:] if label[0] in ("the", "one", "a", "an") else nouns.is_mass(label[0])
            )
            self.parse.pointers[name_at] = Pointer(term, "name", self.at)
            return _Clause((term,), label[:-1], noun_at)
        if label:
            _require(label[0] == "the" and label[1:])
            self.parse.kinds.append((term, label[1:]))
            self.parse.pointers[name_at] = Pointer(term, "name", self.at)
            return _Clause((term,))
        terms = [term]
        while self._lists_subjects(self.at):
            self.at = self._past_article(self.at + 1)
            terms.append(self._name())
        return _Clause(tuple(terms)) if terms[1:] else self._pointing(term, start, self._skip("'s"))

    def _pointing(self, term: str | None, start: int, owns: bool) -> _Clause:
        noun_start = self.at
        noun = self._until(_LINKING | _BREAKS) if owns else ()
        _require(term and bool(noun) == owns)
        case = "possessive" if owns else "subject"
        self.parse.pointers[start] = Pointer(str(term), case, self.at, noun)  # type: ignore[arg-type]
        return _Clause((str(term),), noun, range(noun_start, self.at))

    def _clause_for_verb(self, joint: list[str | Ref]) -> _Clause:
        waiting = [n for n, clause in enumerate(self.clauses) if not clause.words]
        if waiting and "and" not in joint:
            self._close(waiting[-1] + 1)
            between = range(self.clauses[-1].subject_end, self.at - len(joint))
            is_set_off = any(self.tokens[at] == "," or at in self.parse.pauses for at in between)
            self.parse.pauses[self.at - joint.count("also")] = is_set_off and ")" not in joint
        else:
            _require(joint and self.clauses[-1].words)
            if "," in joint or self.clauses[-1].place:
                self._close(1)
            # After "its name is Y", a second verb would be said of the name.
            _require(not self.clauses[-1].noun or self.clauses[-1].words[1:])
        return self.clauses[-1]

    def _close(self, depth: int) -> None:
        _require(all(clause.words and not clause.needs_place for clause in self.clauses[depth:]))
        del self.clauses[depth:]

    # Verb phrases

    def _finite(self, clause: _Clause) -> None:
        word = self.tokens[self.at]
        adverb = (str(word),) if word in ORDER_ADVERBS and self._is_verb(self.at + 1) else ()
        self.at += len(adverb)
        self._skip("also")
        start = self.at
        _require(self._is_verb(start))
        verb, *rest = self._until(_BREAKS)
        clause.words = words = (verb, *adverb, *rest)
        if words[0] in BE and words[1:2] in (("a",), ("an",)) and not clause.noun:
            cut = next((n for n, w in enumerate(words) if n > 2 and _is_participle(w)), None)
            is_whole = not isinstance(self.tokens[self.at], Ref) and not clause.place
            if (cut or is_whole) and PREPOSITIONS.isdisjoint(words[:cut]):
                self.parse.kinds += [(term, words[2:cut]) for term in clause.subjects]
                self.last, self.run = clause.subjects[0], []
                if not cut:
                    return
                words = (words[0], *words[cut:])
        if isinstance(self.tokens[self.at], Ref):
            claims = self._claim(start, [(h, [words]) for h in clause.subjects], clause.noun)
        else:
            claims = self._stranded(clause, start, words)
        for claim in claims:
            claim.verb_at, claim.agrees_with = start, () if clause.noun else clause.subjects
            claim.span, claim.noun_at = [*claim.span, *clause.noun_at], clause.noun_at

    def _stranded(self, clause: _Clause, start: int, words: Words) -> list[Claim]:
        """ "where X was born", or "where X is the leader"."""
        _require(clause.place and not clause.noun and words[1:])
        clause.needs_place = False
        phrase = Phrase((), words if words[-1] in PREPOSITIONS else (*words, "in"))
        claims = [
            Claim([Reading(head, phrase)], str(clause.place), None, [*range(start, self.at)])
            for head in clause.subjects
        ]
        self.parse.claims += claims
        self.last, self.run = "", []
        return claims

    def _elided(self) -> None:
        """After "and": "is made by X and sold by Y", or "has a capital X and a leader Y"."""
        start, words, clause = self.at, self._until(_BREAKS), self.clauses[-1]
        _require(words and not clause.noun and self.run)
        before = self.run[0].readings[0]
        if not clause.words:  # "X, made by Y and sold by Z, is"
            _require(before.phrase)
        said = clause.words or (before.phrase.words if before.phrase else ())
        joint = next((n for n, word in enumerate(said) if word in PREPOSITIONS), 0)
        ways = [(said[0], *words), (*said[: joint + 1], *words), (*said[:joint], *words)]
        ways = [way for way in ways if way != words]
        if _is_participle(words[0]):
            ways = ways[: said[0] in BE] + [words] * verbs.has_form(words[0], "past", guess=True)
        self._claim(start, [(head, [*dict.fromkeys(ways)]) for head in clause.subjects])

    def _modifier(self, joint: list[str | Ref]) -> None:
        """ ", born in Y", "containing Y", "with a length of Y", "on Y" or ", in Y"."""
        start, words = self.at, self._until(_BREAKS)
        _require(words and self.last and isinstance(value := self.tokens[self.at], Ref))
        assert isinstance(value, Ref)
        before = self.run[0].readings[0] if self.run else None
        bare = tuple(word for word in words if word not in ARTICLES)
        is_named = self.kind_of(self.last) == "name"
        if bare in (("in",), ("of",)) and is_named and self.kind_of(value.term) == "name":
            self._wider_place(start)
            return
        if words[0] == "with":
            phrase = ("has", *words[1:])
        elif verbs.is_gerund(words[0]) and (verb := verbs.analyse(words[0])):
            phrase = (verbs.inflect(verb.lemma, "third"), *words[1:])
        else:
            _require(joint or words[0] in PREPOSITIONS or _is_participle(words[0]))
            phrase = ("is", *words)
        _require(is_named or (before and not (before.phrase and before.phrase.noun)))
        head = self.last if is_named or not before else before.head
        ways = [(head, phrase)]
        if before and before.phrase and words[0] in PREPOSITIONS and not before.phrase.noun:
            said = before.phrase.words
            end = next((n for n, word in enumerate(said) if word in PREPOSITIONS), len(said))
            ways.append((before.head, (*said[:end], *words)))
            if words[0] != "with" and (not is_named or self.kind_of(value.term) != "name"):
                del ways[0]
        run, is_repeat = self.run, ways[0][1] != phrase
        (claim,) = self._claim(start, [(ways[0][0], [ways[0][1]])])
        first = claim.readings[0].phrase
        assert first
        claim.readings = [
            Reading(head, first._replace(words=way, is_reduced=way == ("is", *words)))
            for head, way in ways
        ]
        if is_repeat and self.kind_of(value.term) != "name":
            self.run = run[:1]

    def _another_value(self, joint: list[str | Ref]) -> None:
        if "and" not in joint and not self._list_goes_on():
            _require(joint in ([","], ["("]) and self.last)
            self._wider_place(self.at)
            return
        _require(len(self.run) == 1 and all(r.phrase for r in self.run[0].readings))
        before, start = self.run[0], self.at
        self.at = self._past_article(self.at)
        value_at, value = self.at, self._name()
        tail_at, tail = self._tail(value)
        readings = [
            Reading(head, phrase._replace(tail=tail))
            for head, phrase, _ in before.readings
            if phrase
        ]
        noun = readings[0].phrase.noun if readings[0].phrase else ()
        is_open = before.verb_at and str(self.tokens[before.verb_at]).startswith("include")
        _require(not noun or is_open or nouns.is_plural(" ".join(w for w in noun if w != "the")))
        span = [*before.span, *range(start, self.at)]
        span = [at for at in span if at != before.value_at]
        claim = replace(
            before, readings=readings, value=value, value_at=value_at, span=span, tail_at=tail_at
        )
        self.parse.claims.append(claim)
        self.last, self.run = value, [claim]

    def _wider_place(self, start: int) -> None:
        """ "Lima, Peru" puts Lima in Peru, and also whatever was just put in Lima."""
        self.at = self._past_article(self.at)
        value_at, value = self.at, self._name()
        readings = [Reading(self.last, None)]
        readings += [Reading(r.head, None, claim) for claim in self.run for r in claim.readings]
        claim = Claim([*dict.fromkeys(readings)], value, value_at, [*range(start, self.at)])
        self.parse.claims.append(claim)
        self.last, self.run = value, [*self.run, claim]

    def _claim(
        self, start: int, heads: list[tuple[str, list[Words]]], noun: Words = ()
    ) -> list[Claim]:
        """From the value on, with a claim for each head and a reading for each of its wordings."""
        if self.tokens[self.at + 1] == "'s" and isinstance(owned := self.tokens[self.at + 2], Ref):
            owner_at, owner = self.at, self._name()
            reading = Reading(owned.term, Phrase((), ("is", "of")))
            self.parse.claims.append(Claim([reading], owner, owner_at, [owner_at, self.at]))
            self.at += 1
        value_at, token = self.at, self.tokens[self.at]
        _require(isinstance(token, Ref))
        assert isinstance(token, Ref)
        self.at += 1
        tail_at, tail = self._tail(token.term)
        claims = []
        for head, ways in heads:
            _require(ways)
            readings = [Reading(head, Phrase(noun, way, tail, token.adjective)) for way in ways]
            claims.append(Claim(readings, token.term, value_at, [*range(start, self.at)], tail_at))
        self.parse.claims += claims
        head, (words, *_) = heads[0]
        # In "X is a pilot who was born in Y", it is X who was born.
        is_kind = not noun and words[0] in BE and words[1:] in (("a",), ("an",))
        self.last, self.run = head if is_kind else token.term, claims if not claims[1:] else []
        return claims

    def _tail(self, value: str) -> tuple[range, Words]:
        """The words after a value that belong to its phrase, such as "floors"."""
        start = end = self.at
        is_waiting = any(not clause.words for clause in self.clauses)
        while isinstance(word := self.tokens[end], str) and word not in _BREAKS:
            is_counted = end == start and self.kind_of(value) != "name" and word not in AUXILIARIES
            if not is_counted and (_is_participle(word) or (is_waiting and self._is_verb(end))):
                break
            end += 1
        if isinstance(self.tokens[end], Ref):
            links = (n for n in range(start, end) if self._opens_modifier(str(self.tokens[n])))
            end = next(links, start)
        self.at = end
        return range(start, end), tuple(map(str, self.tokens[start:end]))

    # Looking ahead

    def _is_verb(self, at: int) -> bool:
        word = self.tokens[at]
        return isinstance(word, str) and word not in _BREAKS and _may_be_finite(word)

    def _is_finite(self, at: int, is_added: bool) -> bool:
        """A past that may be a participle is finite only where a subject is waiting for one."""
        at += self.tokens[at] in ("also", *ORDER_ADVERBS) and self._is_verb(at + 1)
        word, following = self.tokens[at : at + 2]
        if not self._is_verb(at) or word in AUXILIARIES:
            return word in AUXILIARIES
        if _is_participle(str(word)):
            is_passive = following == "by" or word in _NEVER_FINITE
            is_wanted = not is_added and any(not clause.words for clause in self.clauses)
            return not is_passive and (is_wanted or self.tokens[at - 1] in ORDER_ADVERBS)
        is_noun = following == "of" and word not in ("consists", "consist", "comprises")
        is_base = not verbs.has_form(str(word), "third", "past", guess=True)
        lemma_is_noun = is_base and self.clauses[-1].words and verbs.is_mostly_noun(str(word))
        return not (is_noun or lemma_is_noun)

    def _starts_clause(self, is_added: bool) -> bool:
        word, at = self.tokens[self.at], self.at
        if any(not clause.words for clause in self.clauses) and not self.clauses[-1].place:
            return False
        if word in _PRONOUNS or word in _POSSESSIVES or self._is_anaphor():
            return True
        while isinstance(token := self.tokens[at], str) and token not in _BREAKS:
            if token in _LINKING:
                return word in ("the", "one")
            at += 1
        if not isinstance(token, Ref) or (at > self.at and word not in ("the", "one")):
            return False
        following = self.tokens[at + 1]
        if following in AUXILIARIES or following == "'s" or self._lists_subjects(at + 1):
            return True
        is_named = self.kind_of(token.term) == "name" and not _is_participle(str(following))
        return is_named and self._is_verb(at + 1) and self.tokens[at + 2] not in _BREAKS

    def _another_follows(self) -> bool:
        """Whether a clause after a bare comma is one of a series."""
        rest = self.tokens[self.at :]
        return "and" in rest[: next(n for n, token in enumerate(rest) if token in SENTENCE_ENDS)]

    def _lists_subjects(self, at: int) -> bool:
        """Whether "and B are" or ", B and C are" comes next."""
        while self.tokens[at] in (",", "and"):
            is_last, at = self.tokens[at] == "and", self._past_article(at + 1)
            if not isinstance(self.tokens[at], Ref):
                return False
            at += 1
            if is_last:
                word = str(self.tokens[at])
                return word in _PLURAL_VERBS or (self._is_verb(at) and not self.clauses)
        return False

    def _list_goes_on(self) -> bool:
        """Whether "B, C and D" comes next, where D is no subject."""
        at = self._past_article(self.at) + 1
        while (joint := self.tokens[at]) in (",", "and"):
            is_last = joint == "and" or self.tokens[at + 1] == "and"
            at = self._past_article(at + 1 + (joint == "," and is_last))
            if not isinstance(self.tokens[at], Ref):
                return False
            at += 1
            if is_last:
                return self.tokens[at] not in AUXILIARIES and self.tokens[at] != "'s"
        return False

    def _is_kind(self) -> bool:
        """Whether "a pilot" comes next, after a subject."""
        return self.tokens[self.at] in ("a", "an") and not self.run

    def _is_anaphor(self) -> bool:
        """ "the airport is located in Y", but not "the airport is Y"."""
        article, noun, verb, value, following = [*self.tokens[self.at : self.at + 5], *"..."][:5]
        if article != "the" or not isinstance(noun, str) or not _names_a_thing(noun):
            return False
        if verb in BE and (isinstance(value, Ref) or value in ARTICLES):
            return isinstance(value, Ref) and following not in _BREAKS
        is_verb = self._is_verb(self.at + 2) and not _is_participle(str(verb))
        return verb == "'s" or (is_verb and value != "of" and value not in BE)

    def _owns_which(self) -> bool:
        at = self.at
        while isinstance(word := self.tokens[at], str) and word not in _BREAKS | AUXILIARIES:
            at += 1
        return word == "which" and self.tokens[at - 1] == "of" and self.tokens[self.at] == "the"

    @staticmethod
    def _opens_modifier(word: str) -> bool:
        return word in PREPOSITIONS or verbs.is_gerund(word)

    def _past_article(self, at: int) -> int:
        return at + (self.tokens[at] in ARTICLES)

    # Moving on

    def _until(self, ends: frozenset[str]) -> Words:
        """The words up to one of `ends`, an entity, or the end of the sentence."""
        start = self.at
        while isinstance(word := self.tokens[self.at], str) and word not in ends:
            _require(word not in SENTENCE_ENDS and word not in _PRONOUNS)
            self.at += 1
        return tuple(map(str, self.tokens[start : self.at]))

    def _name(self) -> str:
        token = self.tokens[self.at]
        if not isinstance(token, Ref) or token.adjective:
            raise _NoParse
        self.at += 1
        return token.term

    def _skip(self, word: str) -> bool:
        found = self.tokens[self.at] == word
        self.at += found
        return found


def _require(condition: object) -> None:
    if not condition:
        raise _NoParse


def _is_participle(word: str) -> bool:
    return word == "born" or verbs.is_only_participle(word)


def _may_be_finite(word: str) -> bool:
    if word in PREPOSITIONS or word in _POSSESSIVES:
        return False
    return word in AUXILIARIES or verbs.has_form(word, "base", "third", "past", guess=True)


def _names_a_thing(noun: str) -> bool:
    found = classes.of_type(noun)
    return bool(found) and "person" not in found and not nouns.is_plural(noun)
