"""Choosing the words for each reference to an entity: a name, a pronoun or "the film"."""

import re
import sys
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from functools import cached_property

from modeling.english import names
from modeling.english.clauses import BREAK, GLUE, PAUSE, STOP, Marks, Reference, Token, Word
from modeling.english.words import PREPOSITIONS
from modeling.writing.entities import EntityProfile, Profiles
from modeling.writing.mentions import name_words

_PRONOUNS = {
    "female": {"subject": "she", "object": "her", "possessive": "her"},
    "male": {"subject": "he", "object": "him", "possessive": "his"},
    "thing": {"subject": "it", "object": "it", "possessive": "its"},
    "things": {"subject": "they", "object": "them", "possessive": "their"},
}
_MEMORIAL = re.compile(r" dedicated to |^(?:Portrait|Statue|Bust|Death|Memorial) (?:of|to) ")
_RELATIVES = ("who", "which", "whose")
_MOST_PRONOUNS_FOR_A_LONG_NAME = 4


class Referrer:
    """`genders` has the statements that a subject's first pronoun implies."""

    def __init__(self, profiles: Profiles, genders: Mapping[str, Marks]) -> None:
        self.profiles, self.genders = profiles, dict(genders)
        self.named: set[str] = set()
        self.topic: str | None = None
        """The subject of the last clause."""
        self.last: str | None = None
        """The last term that was named."""
        self.in_sentence = self.has_rival = self.used_noun = False
        self.pronouns = 0
        """Sentences in a row that opened with one."""

    def words(self, tokens: Iterable[Token]) -> Iterator[Word]:
        is_shortened = False
        for token in tokens:
            if isinstance(token, Reference):
                yield from self._reference(token)
                continue
            if is_shortened and token == PAUSE:
                is_shortened = False
                continue
            town = self._town(token) if token.term in self.named else None
            token, is_shortened = token._replace(text=town) if town else token, bool(town)
            if token.term:
                self.named.add(token.term)
                self.last = token.term
            elif token == STOP:
                self.in_sentence = False
            elif token == BREAK:
                self.topic = None
            elif token.text in _RELATIVES and self.topic and self.last and not token.marks:
                # After "..., who was born in Rome", "he" could be either person.
                natures = ("unknown", self.profiles[self.topic].nature)
                self.has_rival |= (
                    self.last != self.topic and self.profiles[self.last].nature in natures
                )
            yield token

    def _town(self, again: Word) -> str | None:
        """ "Paris", once "Paris, France" has been said, if the graph has no other Paris."""
        town, _, wider = again.text.partition(", ")
        is_place = wider and "place" in self.profiles[str(again.term)].classes
        if not is_place or self.profiles.verbatim or not names.is_country(wider):
            return None
        return town if self._towns[town] == 1 else None

    def _reference(self, reference: Reference) -> list[Word]:
        term, case, owns, marks, _ = reference
        if case == "gender" and owns:
            return [owns._replace(marks=self.genders.pop(term, ()))]
        is_clear = term == self.topic and not self.has_rival and case != "name"
        pronoun = self._pronoun(reference) if is_clear else None
        if pronoun:
            words = [Word(pronoun, marks + self.genders.pop(term, ()), term), *filter(None, [owns])]
        elif owns and is_clear and self.in_sentence and not self._could_be_shared(term):
            is_person = self.profiles[term].nature == "person" and not self.profiles.verbatim
            words = [Word("their" if is_person else "the"), owns]
        else:
            words = self._named(reference)
        if not self.in_sentence:
            self.pronouns = self.pronouns + 1 if pronoun else 0
        if case != "object":
            self.topic, self.has_rival = term if case != "name" else None, False
        self.in_sentence, self.last = True, term
        self.named.add(term)
        return words

    def _could_be_shared(self, term: str) -> bool:
        """After "A's father is B", "their mother" would be B's too, and so after a team's name."""
        if self.profiles[term].nature != "person" or self.last in (None, term):
            return False
        last = self.profiles[str(self.last)]
        return last.nature == "person" or bool(
            re.match(r"[A-Z]\S* .*[A-Z]|[A-Z][a-z]+s$", last.name)
        )

    def _pronoun(self, reference: Reference) -> str | None:
        """None where there is none, or where the sentences before have had enough of them."""
        profile, owns = self.profiles[reference.term], reference.owns
        if self.profiles.verbatim or not profile.has_pronoun:
            return None
        most = _MOST_PRONOUNS_FOR_A_LONG_NAME
        if profile.nature == "person":
            kind, most = str(profile.gender), 2 if self._surname(profile) else sys.maxsize
        else:
            kind = "things" if profile.plural else "thing"
            kind = str(profile.gender) if profile.is_he_or_she else kind
            if self._noun(profile) and not (owns and str(profile.noun) in owns.text):
                most = 1
            elif not owns and profile.name.count(" ") < 3:
                most = 2
            if reference.case == "object" and self._noun(profile):
                return None
        return _PRONOUNS[kind][reference.case] if self.in_sentence or self.pronouns < most else None

    def _named(self, reference: Reference) -> list[Word]:
        term, case, owns, marks, order = reference
        profile, short = self.profiles[term], None
        if term in self.named and not self.profiles.verbatim and case != "name":
            is_long_object = case == "object" and profile.name.count(" ") > 1
            noun = self._noun(profile) if term == self.topic or is_long_object else None
            short = self._surname(profile)
            short, self.used_noun = short or noun or self._later_name(profile), bool(noun)
        words = (
            [Word(short, marks, term)]
            if short
            else name_words(profile.name, profile, marks, self.profiles.verbatim)
        )
        if case != "possessive":
            return words
        is_bare = words[-1].term is not None and words[-1].text[-1].isalnum()
        is_unwieldy = (
            not short
            and profile.nature != "person"
            and not (
                profile.nature == "unknown"
                and self.profiles.outgoing[term][2:]
                and profile.name.count(" ") < 2
            )
            and (order == "any" or profile.name.count(" ") > 3)
        )
        if owns and order != "possessive":
            is_simple = PREPOSITIONS.isdisjoint(owns.text.split())
            if (order == "of" and not short) or not is_bare or (is_unwieldy and is_simple):
                return [Word(f"the {owns.text} of", owns.marks), *words]
        is_plural = re.search(r"(?<!s)s$", words[-1].text) and (
            profile.plural or words[0].text.startswith("the")
        )
        return [*words, GLUE, Word("'" if is_plural else "'s"), *filter(None, [owns])]

    def _later_name(self, profile: EntityProfile) -> str | None:
        """Namesakes keep their codes."""
        name = profile.later_name
        return name if name and self._later_names[name] == 1 else None

    @cached_property
    def _later_names(self) -> Counter[str | None]:
        return Counter(self.profiles[term].later_name for term in self.profiles.outgoing)

    @cached_property
    def _towns(self) -> Counter[str]:
        return Counter(self.profiles[term].name.split(",")[0] for term in self.profiles.graph.terms)

    def _noun(self, profile: EntityProfile) -> str | None:
        """ "the river", unless that was last used, or could mean something else that was named."""
        if not profile.noun or (self.used_noun and profile.name.count(" ") < 3):
            return None
        if profile.nature == "person" and (self.used_noun or profile.gender):
            return None
        for other in (self.profiles[term] for term in self.named if term != profile.term):
            words = other.name.split()
            is_one_too = "place" in profile.classes and other.classes == profile.classes
            # Anybody who has been named may be "the painter" too.
            is_one_too |= profile.nature == "person" and other.nature == "person"
            if is_one_too or profile.noun.title() in (words[0], words[-1]):
                return None
        return f"the {profile.noun}"

    def _surname(self, profile: EntityProfile) -> str | None:
        is_person = profile.nature == "person" and "fictional character" not in profile.classes
        if not is_person:
            return None
        short = profile.family_name or names.short_name(profile.name)
        is_unique = short and self._word_counts[short.split()[-1]] == 1
        if is_unique or re.search(r" [IVX]+$", short or ""):
            return short
        # Among relatives, the given name tells them apart.
        if knighted := re.match(r"(?:Sir|Dame) ([A-Z][a-z]+)(?= )", profile.name):
            return knighted[0] if self._word_counts[knighted[1]] == 1 else None
        given = names.given_name(profile.name) if short else None
        return given if given and self._word_counts[given] == 1 else None

    @cached_property
    def _word_counts(self) -> Counter[str]:
        """How many of the longer names that may be people's hold each word."""
        profiles = [self.profiles[term] for term in self.profiles.graph.terms]
        own = {p.later_name for p in profiles}  # The value of a `name` is nobody else.
        others = (p for p in profiles if p.nature != "thing" and p.name not in own)
        given = [p.later_name or p.name for p in others]
        full = (name.replace(",", "").split() for name in given if not _MEMORIAL.search(name))
        return Counter(word for words in full if words[1:] for word in set(words))
