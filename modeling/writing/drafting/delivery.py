"""A draft that has been read back, in the writer's words for names, values, tense and number."""

from collections import defaultdict
from collections.abc import Iterator
from copy import copy

from modeling.english import nouns, units, verbs
from modeling.english.clauses import GLUE, PAUSE, Marks, Reference, Token, Word
from modeling.english.values import as_common_noun
from modeling.english.words import ARTICLES, BE, FUNCTION_WORDS, MODALS, PREPOSITIONS
from modeling.masking.lexicon import Lexicon
from modeling.masking.template import SENTENCE_ENDS, Ref
from modeling.writing.drafted import Passage
from modeling.writing.drafting.claims import Pointer
from modeling.writing.drafting.learned_frames import units_of
from modeling.writing.drafting.naming import may_be_plural, namings
from modeling.writing.drafting.reading import Match, ReadBack
from modeling.writing.entities import Profiles
from modeling.writing.facts import Item
from modeling.writing.mentions import name_words, value_tokens
from modeling.writing.tenses import tense_of

_RELATIVES = {"person": "who", "thing": "which"}
_STATES = frozenset({"located", "based", "situated"})
_BE = {"present": ("is", "are"), "past": ("was", "were")}


def passage_of(read: ReadBack, profiles: Profiles, lexicon: Lexicon, score: float) -> Passage:
    return _Delivery(read, profiles, lexicon).passage(score)


class _Delivery:
    def __init__(self, read: ReadBack, profiles: Profiles, lexicon: Lexicon) -> None:
        template = self.template = read.template
        self.read, self.capitals = read, {**lexicon.capitalised, **_own_capitals(read)}
        is_whole = len(read.matches) == len(profiles.graph.triples)
        self.namings, self.given = namings(template, profiles, lexicon, is_whole), profiles
        self.profiles = copy(profiles)
        self.profiles.update({t: each.applied(profiles[t]) for t, each in self.namings.items()})
        self.marks: dict[int, Marks] = defaultdict(tuple)
        self.as_value = {m.wanted.triple.object: m for m in read.matches}
        self.subjects = {m.wanted.triple.subject for m in read.matches}
        for match in read.matches:
            for at in match.claim.span:
                self.marks[at] += (match.wanted.mark,)
        self.slots: list[list[Token]] = [self._word(at) for at in range(len(template))]

    def passage(self, score: float) -> Passage:
        by_place = {match.claim.value_at: match for match in self.read.matches}
        for match in self.read.matches:
            self._set_verb(match)
        pointed = {
            at for start, p in self.read.parse.pointers.items() for at in range(start, p.end)
        }
        for at, token in enumerate(self.template):
            if isinstance(token, Ref) and at not in pointed:
                self._set_name(at, token, by_place.get(at))
        for start, pointer in self.read.parse.pointers.items():
            self._set_pointer(start, pointer)
        for at, is_wanted in self.read.parse.pauses.items():
            if self.template[at - 1] == ",":
                self.slots[at - 1] = []
            self.slots[at][:0] = [PAUSE] * is_wanted
        sentences: list[list[Token]] = [[]]
        breaks = set(self._breaks())
        for at, (token, slot) in enumerate(zip(self.template, self.slots, strict=True)):
            if token in SENTENCE_ENDS or at in breaks:
                sentences.append([])
            elif not (token == "," and at + 1 in breaks):
                sentences[-1] += slot
        frames = {match.wanted.mark: match.usable.frame for match in self.read.matches}
        return Passage(sentences[:-1], frames, self.namings, score)

    def _breaks(self) -> Iterator[int]:
        """After "the capital of X is Y and", "it" could be Y. So X opens a sentence of its own."""
        owner = None
        for at, token in enumerate(self.template):
            pointer = self.read.parse.pointers.get(at)
            if token in SENTENCE_ENDS:
                owner = None
            elif pointer and pointer.case == "name":
                owner = pointer.term
            elif pointer and pointer.term == owner and self.template[at - 1] in (",", "and"):
                owner = None
                yield at - 1

    def _word(self, at: int) -> list[Token]:
        token = self.template[at]
        if isinstance(token, Ref):
            return []
        word = Word(self.capitals.get(token, token), self.marks[at])
        return [GLUE, word, GLUE] if token in ("-", "/") else [word]

    def _set_verb(self, match: Match) -> None:
        claim, fact = match.claim, match.wanted.fact
        if claim.verb_at is None:
            return
        word, following = self.template[claim.verb_at : claim.verb_at + 2]
        verb = verbs.analyse(str(word), guess=True)
        is_perfect = verb and verb.lemma == "have" and verbs.is_only_participle(str(following))
        if not verb or word in MODALS or is_perfect:
            return
        tense = "past" if "past" in verb.forms and "base" not in verb.forms else "present"
        if fact.role == "status":
            tense = "present"
        elif fact.frame.tense != "past" and tense_of(fact, self.profiles) == "past":
            tense = "past"
        elif fact.frame.source == "written" and fact.frame.tense != "past" and _is_a_state(match):
            tense = "present"  # "was in Peru" would say that it no longer is.
        elif tense not in match.usable.tenses:
            tense = min(match.usable.tenses & _BE.keys(), default=tense)
        is_plural = word in ("are", "were") or (word not in BE and "base" in verb.forms)
        if (phrase := match.reading.phrase) and phrase.noun:
            is_plural = phrase.has_plural_noun
        if terms := claim.agrees_with:
            profile = self.profiles[terms[0]]
            as_drafted = is_plural and terms[0] not in self.subjects and may_be_plural(profile)
            is_plural = bool(terms[1:]) or profile.plural or as_drafted
            if self.template[claim.verb_at - 1] in _RELATIVES.values():
                relative = _RELATIVES.get(profile.nature, str(self.template[claim.verb_at - 1]))
                self.slots[claim.verb_at - 1] = [Word(relative)]
        form = "past" if tense == "past" else "base" if is_plural else "third"
        text = _BE[tense][is_plural] if word in BE else verbs.inflect(verb.lemma, form)
        self.slots[claim.verb_at] = [Word(text, self.marks[claim.verb_at])]

    def _set_name(self, at: int, ref: Ref, match: Match | None) -> None:
        before = self.template[at - 1] if at else None
        tail = list(match.claim.tail_at) if match else []
        marks, own = self.marks[at], self.as_value.get(ref.term)
        if match and match.wanted.triple.object == ref.term:
            own = match
            tail = self._without_unit(tail, match)
        if tail and self.profiles[ref.term].name.lower().endswith(f" {self.template[tail[0]]}"):
            self.slots[tail.pop(0)] = []  # "the Premier League league"
        is_modifier = bool(tail) and not self._is_counted(own) and self.template[tail[0]] != "to"
        is_apposed = match is not None and not match.reading.phrase and before in (",", "(")
        if before in ARTICLES and not (is_modifier or ref.adjective):
            self.slots[at - 1] = []
        may_add_the = not (is_modifier or is_apposed or self._follows_label(at))
        if ref.term in self.subjects and not (ref.adjective or own is match) and may_add_the:
            self.slots[at] = [Reference(ref.term, "name", None, marks)]
        elif own:
            self.slots[at] = self._value(at, own, own is match, is_modifier, may_add_the)
        else:
            profile = self.profiles[ref.term]
            verbatim = self.profiles.verbatim
            self.slots[at] = [*name_words(profile.name, profile, marks, verbatim, may_add_the)]
        if (
            before in ("a", "an")
            and self.slots[at - 1]
            and isinstance(w := self.slots[at][0], Word)
        ):
            self.slots[at - 1] = [Word(nouns.indefinite_article(w.text), marks)]

    def _value(
        self, at: int, match: Match, is_stated: bool, is_modifier: bool, may_add_the: bool
    ) -> list[Token]:
        wanted, token = match.wanted, self.template[at]
        before, (item,) = self.template[at - 1], wanted.fact.items
        marks = self.marks[at] or item.marks
        value = item.value
        if value.text == self.given[item.term].name:
            value = value._replace(text=self.profiles[item.term].name)
        elif item.term in self.namings:
            may_add_the = False  # "the French language" is "French".
        if wanted.fact.role == "status" and not self.profiles.verbatim:
            value = value._replace(text=as_common_noun(value.text))
        style = match.usable.frame.object_style or ""
        if isinstance(token, Ref) and token.adjective:
            style = "adjective"
        elif before in ("a", "an") and not is_modifier:
            style = "a"
        elif style in ("a", "adjective") or is_modifier:
            style = ""
        if value.kind == "number" and (wanted.unit or match.claim.tail_at):
            style = "amount"
        tokens = value_tokens(Item(item.term, value, marks), style, self.profiles, may_add_the)
        if value.time and is_stated and before in ("in", "on") and not match.claim.tail_at:
            self.slots[at - 1] = []
            preposition = value.time.when.removesuffix(value.time.text).strip()
            tokens = [Word(preposition, marks)] * bool(preposition) + tokens
        if wanted.unit and value.kind != "quantity":
            unit = units.singular(wanted.unit) if value.text == "1" else units.plural(wanted.unit)
            tokens.append(Word(unit, marks))
        following = self.template[at + 1]
        runs_on = is_modifier or following == "and" or following in PREPOSITIONS
        return [token for token in tokens if not (runs_on and token == PAUSE)]

    def _without_unit(self, tail: list[int], match: Match) -> list[int]:
        """The value is given its predicate's unit, whether or not the draft had it."""
        own = units_of(match.wanted.relation) if match.wanted.unit else frozenset()
        for at in tail:
            self.slots[at] = [] if self.template[at] in own else self.slots[at]
        return [at for at in tail if self.slots[at]]

    def _follows_label(self, at: int) -> bool:
        """ "the architect X" and "the comic character X" take no second article."""
        words = [str(word) for word in self.template[max(at - 3, 0) : at]]
        while words and words[-1].isalpha() and words[-1] not in ARTICLES:
            if not _could_be_noun(words.pop()):
                return False
        return bool(words) and words[-1] == "the" and self.template[at - 1] != "the"

    @staticmethod
    def _is_counted(match: Match | None) -> bool:
        return match is not None and match.wanted.fact.items[0].value.kind in ("number", "quantity")

    def _set_pointer(self, start: int, pointer: Pointer) -> None:
        term, case, end, noun = pointer
        name_at = next((n for n in range(start, end) if isinstance(self.template[n], Ref)), None)
        if name_at is not None and (term not in self.subjects or self._follows_label(name_at)):
            self._set_name(name_at, Ref(term), None)
            return
        owns = None
        if noun:
            text = " ".join(self.capitals.get(word, word) for word in noun)
            owns = Word(text.replace(" 's", "'s").replace(" - ", "-"), self.marks[end - 1])
        self.slots[start:end] = [[] for _ in range(start, end)]
        self.slots[start] = [Reference(term, case, owns, (), "possessive")]


def _is_a_state(match: Match) -> bool:
    phrase = match.reading.phrase
    if not phrase or phrase.words[0] not in BE | {"has", "have", "had"}:
        return False
    return not any(verbs.is_participle(word) and word not in _STATES for word in phrase.words[1:])


def _own_capitals(read: ReadBack) -> dict[str, str]:
    """The words of a name inside a predicate, as in `added to the National Register`."""
    predicates = (match.wanted.triple.predicate.split() for match in read.matches)
    mixed = (
        words for words in predicates if "the" in words or any(w.islower() and w[3:] for w in words)
    )
    return {word.lower(): word for words in mixed for word in words[1:] if word.istitle()}


def _could_be_noun(word: str) -> bool:
    is_verb = verbs.has_form(word, "third", "past", "gerund") and not nouns.is_plural(word)
    return word not in FUNCTION_WORDS and word not in PREPOSITIONS and not is_verb
