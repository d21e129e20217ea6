"""What a graph shows of each entity: its classes, and whether it is a person, or is no more."""

import re
from collections import Counter, defaultdict
from dataclasses import dataclass
from datetime import date
from functools import lru_cache

from modeling.english import names, nouns
from modeling.english.dates import read_time
from modeling.english.values import read_value
from modeling.kg import classes
from modeling.kg.graph import Graph, Triple
from modeling.kg.names import predicate_key, without_qualifier
from modeling.kg.properties import Property
from modeling.masking.entity_types import GENDERS, Nature, nature_of
from modeling.patterns.phrasebook import Phrasebook

_ENDING_ROLES = ("death date", "death place", "death", "end", "ended")
_ENDING_WORDS = re.compile(
    r"(?:(?:date|place|year|cause) of )?(?:death|died|dissolved|dissolution|demolished|defunct)"
    r"(?: (?:date|place|year|cause|in|on|at))?"
)
_FORMER = re.compile(
    r"(?i)(?:former|defunct|(?:historical|ancient) (?:\w+ )?(?:country|state|region))\b"
)
_VANISHED_STATE = re.compile(r"(?i)^ancient |\bdynasty$|(?:roman|byzantine|yuan|mughal) empire$")
_LONGEST_LIFE = 120
_SINGULAR_CLASSES = frozenset({"person", "work", "product", "company", "event", "structure"})
_PERSONAL_NAME = re.compile(r"(?:[A-Z]\. ?)+[A-Z][a-z]|(?:Dr|Mr|Mrs|Ms|Prof)\.? ")
_PERSONAL_WORDS = re.compile(
    r"\b(?:e-?mail|salary|hired?|job|age|reports|department|skills?|phone)\b"
)
_MEASURES = re.compile(r"\b(?:area|period|capacity|volume|speed|cost|mass|ground)\b")


@dataclass
class Profile:
    term: str
    name: str
    """As it is first written."""
    classes: frozenset[str]
    labels: frozenset[str]
    """Its classes and the names of its types, which a frame's conditions may ask for."""
    nature: Nature = "unknown"
    gender: str | None = None
    has_ended: bool = False
    plural: bool = False
    noun: str | None = None
    """The word in "the film", once the text has said that it is one."""


class Profiles(dict[str, Profile]):
    """By term, each worked out when it is first asked for."""

    def __init__(self, graph: Graph, phrasebook: Phrasebook, verbatim: bool) -> None:
        self.graph, self.phrasebook, self.verbatim = graph, phrasebook, verbatim
        self.outgoing: dict[str, list[Triple]] = defaultdict(list)
        self.shown: dict[str, set[str]] = defaultdict(set)
        for triple in graph.triples:
            self.outgoing[triple.subject].append(triple)
            if (known := phrasebook.property(triple.predicate)) and known.object:
                self.shown[triple.object].add(known.object)
        bare = (_without_class(graph.entity(term).name)[0] for term in graph.terms)
        self.namesakes = Counter(bare)

    def __missing__(self, term: str) -> Profile:
        entity, triples = self.graph.entity(term), self.outgoing.get(term, [])
        facts = [(t, self.phrasebook.property(t.predicate)) for t in triples]
        given = " ".join(entity.name.split())
        bare, bracketed = _without_class(given)
        types = [*filter(None, [entity.type, bracketed]), *self._values(facts, "type")]
        found = self._classes(term, types, facts)
        name = bare if self.namesakes[bare] == 1 and not self.verbatim else given
        profile = Profile(term, name, found, found.union(map(predicate_key, types)))
        if triples or entity.gender or found:
            stated = {GENDERS.get(value.lower()) for value in self._values(facts, "gender")}
            profile.gender = entity.gender or (stated.pop() if len(stated) == 1 else None)
            profile.nature = self._nature(profile, facts)
            profile.has_ended = self._has_ended(profile, types, facts)
            profile.plural = _is_plural(profile, facts)
        self[term] = profile
        return profile

    def _values(self, facts: list[tuple[Triple, Property | None]], *roles: str) -> list[str]:
        triples = (triple for triple, known in facts if known and known.role in roles)
        return [self.graph.entity(triple.object).name for triple in triples]

    def _classes(
        self, term: str, types: list[str], facts: list[tuple[Triple, Property | None]]
    ) -> frozenset[str]:
        found = classes.of_subject(types, (t.predicate for t, known in facts if known))
        # "Drama film" is a genre that only a film has, and a footballer is a kind of person.
        for role, top in (("genre", "work"), ("occupation", "person")):
            shown = [c for c in map(classes.of_type, self._values(facts, role)) if top in c]
            is_film = top == "work" and not found and any("film" in c for c in shown)
            if (top == "person" and top in found) or (is_film and len(facts) > 1):
                found = found.union(*shown)
        if not found and len(shown_as := self.shown.get(term, ())) == 1:
            found = frozenset(classes.lineage(*shown_as))
        if (
            found <= {"place"}
            and names.is_country(self.graph.entity(term).name)
            and (found or not facts or any(k and k.theme == "government" for _, k in facts))
        ):
            found = frozenset(classes.lineage("country"))
        return found

    def _nature(self, profile: Profile, facts: list[tuple[Triple, Property | None]]) -> Nature:
        if profile.classes:
            return "person" if "person" in profile.classes else "thing"
        if _PERSONAL_NAME.match(profile.name):
            return "person" if profile.gender else "unknown"
        # Somebody's "area" is a field of work, so a measure counts only with a figure.
        evidence = tuple(
            triple
            for triple, _ in facts
            if not _MEASURES.search(predicate_key(triple.predicate))
            or read_value(self.graph.entity(triple.object).name).is_figure
        )
        nature = nature_of(Graph(evidence, self.graph.details), profile.term)
        if nature == "thing" and any(
            _PERSONAL_WORDS.search(predicate_key(t.predicate)) for t, _ in facts
        ):
            return "thing" if re.search(r"\d", profile.name) else "unknown"
        return nature

    def _has_ended(
        self, profile: Profile, types: list[str], facts: list[tuple[Triple, Property | None]]
    ) -> bool:
        if classes.is_past(profile.classes) or self.graph.entity(profile.term).ended:
            return True
        if profile.nature != "person" and any(map(_FORMER.match, types)):
            return True
        today = date.today().timetuple()[:3]
        for triple, known in facts:
            role, value = known and known.role, self.graph.entity(triple.object).name
            time = read_time(value, True) if any(map(str.isdigit, value)) else None
            if role in _ENDING_ROLES or _ENDING_WORDS.fullmatch(predicate_key(triple.predicate)):
                if read_value(value).kind != "false" and not (time and time.order > today):
                    return True
            elif role == "birth date" and time and time.order[0] < today[0] - _LONGEST_LIFE:
                return "fictional character" not in profile.classes
            elif role == "nationality" and _VANISHED_STATE.search(value):
                return True
        is_event = "event" in profile.classes
        dates = self._values(facts, "event end") or self._values(facts, "event start")
        times = [read_time(value, True) for value in dates] if is_event else []
        return bool(times) and all(time and (0, 0, 0) < time.order < today for time in times)


def _is_plural(profile: Profile, facts: list[tuple[Triple, Property | None]]) -> bool:
    """A title such as "The Birds" is one thing, so a name counts only where nothing was made."""
    if not profile.classes.isdisjoint(_SINGULAR_CLASSES):
        return False
    if not profile.classes and any(known and known.theme == "maker" for _, known in facts):
        return False
    is_common = re.fullmatch("[a-z ]+", profile.name)
    return nouns.is_plural(profile.name) if is_common else names.is_plural_name(profile.name)


@lru_cache(maxsize=16_384)
def _without_class(name: str) -> tuple[str, str]:
    """`Mercury (planet)` is `Mercury`, a `planet`. Other brackets identify it, and stay."""
    bare = without_qualifier(name)
    kind = re.sub(r"^\d{4} ", "", name[len(bare) + 2 : -1])
    is_noun = kind[-1:].islower() and not re.search(r"[\d,]| (?:of|in|for) ", kind + bare[:1])
    is_class = is_noun and kind.split()[-1].islower() and classes.of_type(kind)
    return (bare, kind) if is_class else (name, "")
