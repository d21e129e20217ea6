"""Choosing the words for each reference to an entity: a name, a pronoun or "the film"."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping

from modeling.english import names
from modeling.english.clauses import BREAK, GLUE, PAUSE, STOP, Marks, Reference, Token, Word
from modeling.english.values import Value
from modeling.english.words import PREPOSITIONS
from modeling.writing.entities import Profile, Profiles
from modeling.writing.mentions import definite, needs_pause

_PRONOUNS = {
    "female": {"subject": "she", "object": "her", "possessive": "her"},
    "male": {"subject": "he", "object": "him", "possessive": "his"},
    "thing": {"subject": "it", "object": "it", "possessive": "its"},
    "things": {"subject": "they", "object": "them", "possessive": "their"},
}
_RELATIVES = {"who": ("person",), "which": ("thing",), "whose": ("person", "thing")}


class Referrer:
    """`genders` has the statements that a subject's first pronoun implies."""

    def __init__(self, profiles: Profiles, genders: Mapping[str, Marks]) -> None:
        self.profiles, self.genders = profiles, dict(genders)
        self.named: set[str] = set()
        self.topic: str | None = None
        """The subject of the last clause."""
        self.in_sentence = self.has_rival = False
        self.pronouns = 0
        """Sentences in a row that opened with one."""
        self.used_noun = False
        self.last: Profile | None = None

    def words(self, tokens: Iterable[Token]) -> Iterator[Word]:
        for token in tokens:
            if isinstance(token, Reference):
                yield from self._reference(token)
                continue
            if token.term:
                self.named.add(token.term)
                self.last = self.profiles[token.term]
            elif token == STOP:
                self.in_sentence = False
            elif token == BREAK:
                self.topic = None
            elif token.text in _RELATIVES and self.topic and self.last:
                # After "..., who was born in Rome", "he" could be either person.
                nature = self.last.nature
                self.has_rival |= nature in ("unknown", self.profiles[self.topic].nature)
            yield token

    def _reference(self, reference: Reference) -> list[Word]:
        term, case, owns, marks, _ = reference
        profile = self.profiles[term]
        if case == "gender" and owns:
            return [owns._replace(marks=self.genders.pop(term, ()))]
        pronoun = self._pronoun(profile, case)
        if pronoun:
            words = [Word(pronoun, marks + self.genders.pop(term, ()), term), *filter(None, [owns])]
        elif owns and self.in_sentence and term == self.topic and not self.has_rival:
            words = [Word("the"), owns]
        else:
            words = self._named(profile, reference)
        if not self.in_sentence:
            self.pronouns = self.pronouns + 1 if pronoun else 0
        if case != "object":
            self.topic, self.has_rival = term if case != "name" else None, False
        self.in_sentence = True
        self.named.add(term)
        return words

    def _pronoun(self, profile: Profile, case: str) -> str | None:
        if self.profiles.verbatim or profile.term != self.topic or self.has_rival or case == "name":
            return None
        if profile.nature == "person":
            kind, most = profile.gender, 2 if self._surname(profile) else 5
        else:
            kind = {"thing": "things" if profile.plural else "thing"}.get(profile.nature)
            most = 1 if profile.noun else 2
        is_due = not self.in_sentence and self.pronouns >= most
        return _PRONOUNS[kind][case] if kind in _PRONOUNS and not is_due else None

    def _named(self, profile: Profile, reference: Reference) -> list[Word]:
        term, case, owns, marks, _ = reference
        text, is_short = profile.name, False
        if term in self.named and not self.profiles.verbatim and case != "name":
            if (
                profile.noun
                and term == self.topic
                and not self.used_noun
                and self._is_only(profile)
            ):
                text, is_short = f"the {profile.noun}", True
            elif short := self._surname(profile):
                text, is_short = short, True
            self.used_noun = is_short
        article = "" if is_short else definite(text, profile.classes)
        name = [*[Word(article)] * bool(article), Word(text, marks, term)]
        has_tail = (
            not self.profiles.verbatim
            and "work" not in profile.classes
            and needs_pause(Value("name", text))
        )
        if case != "possessive":
            return [*name, *[PAUSE] * has_tail]
        is_personal = is_short or profile.nature == "person"
        if owns and _takes_of(reference.order, text, owns.text, is_personal, has_tail):
            return [Word(f"the {owns.text} of", owns.marks), *name, *[PAUSE] * has_tail]
        ending = "'" if text.endswith("s") and (profile.plural or article) else "'s"
        return [*name, GLUE, Word(ending), *filter(None, [owns])]

    def _is_only(self, profile: Profile) -> bool:
        """Whether "the river" could mean nothing else that has been named."""
        others = (self.profiles[term] for term in self.named if term != profile.term)
        title = str(profile.noun).title()
        return not any(
            (other.classes and other.classes == profile.classes)
            or title in other.name.split()[:: len(other.name.split()) - 1 or 1]
            for other in others
        )

    def _surname(self, profile: Profile) -> str | None:
        short = names.surname(profile.name) if profile.nature == "person" else None
        if not short or "fictional character" in profile.classes:
            return None
        graph = self.profiles.graph
        full = (graph.entity(term).name.split() for term in graph.terms)
        return (
            short
            if Counter(short in words and len(words) > 1 for words in full)[True] == 1
            else None
        )


def _takes_of(order: str, name: str, noun: str, is_personal: bool, has_tail: bool) -> bool:
    """Whether to write "the capital of Peru" and not "Peru's capital"."""
    if order in ("of", "possessive"):
        return order == "of"
    if has_tail or not name[-1].isalnum():
        return True
    is_unwieldy = order == "any" or name.count(" ") > 3
    return is_unwieldy and not is_personal and PREPOSITIONS.isdisjoint(noun.split())
