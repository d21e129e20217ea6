"""What a graph shows of each entity: its classes, and whether it is a person, or is no more."""

import re
from collections import Counter, defaultdict
from dataclasses import dataclass
from functools import cached_property, lru_cache

from modeling.english import names, nouns
from modeling.kg import classes
from modeling.kg.graph import Graph, Triple
from modeling.kg.names import predicate_key, predicate_phrase, without_qualifier
from modeling.masking.entity_types import GENDERS, Nature
from modeling.patterns.phrasebook import Phrasebook, Situation
from modeling.writing import codes, endings, evidence
from modeling.writing.articles import as_common_subject
from modeling.writing.evidence import Clue, values_of
from modeling.writing.retelling import may_be_retold, may_stand_alone, retold

_FAMILY_NAME_FIRST = re.compile(
    r"([A-Z][\w'’-]+), ((?!(?:Jr|Sr|Inc|Ltd|Esq)\b)[A-Z](?:[^\W\dA-Z]+|\.)(?: ?[A-Z]\.)*)"
)
_NEIGHBOURS = ("follows", "preceded by", "followed by", "previous work", "subsequent work")
_CREDITS = ("author", "cast member", "composer", "director", "performer", "publisher")
"""With one of these, `Room 237` is the title of a work."""
_NUMBERED_PERSON = re.compile(r"(Patient|Student|Employee) \S*\d")
_CONTEMPORARY = re.compile(
    r"spouse|married(?: to)?|husband|wife|father|mother|parent|sibling|(?:son|daughter|child) of"
)
_SIDES = ("team", "college", "former team", "draft team")
_IN_A_ROW = frozenset({"song", "episode"})
"""What follows such a work is one too."""
_SINGULAR_CLASSES = frozenset({"person", "work", "product", "company", "event", "structure"})


@dataclass
class EntityProfile:
    term: str
    name: str
    """As it is first written."""
    classes: frozenset[str]
    labels: frozenset[str]
    """Its classes and the names of its types, which a frame's conditions may ask for."""
    nature: Nature = "unknown"
    gender: str | None = None
    family_name: str | None = None
    """If the graph gives one that opens or ends the name."""
    later_name: str | None = None
    """Without the code that follows it at first."""
    has_ended: bool = False
    is_called_off: bool = False
    plural: bool = False
    takes_the: bool | None = None
    """Where the mined phrasebook or a trained model's draft knows better than the rules."""
    noun: str | None = None
    """The word in "the film", once the text has said that it is one."""

    @property
    def is_he_or_she(self) -> bool:
        is_animate = self.nature == "person" or "domestic animal" in self.classes
        return is_animate and self.gender is not None

    @property
    def has_pronoun(self) -> bool:
        return self.nature == "thing" or self.is_he_or_she


class Profiles(dict[str, EntityProfile]):
    """By term, each worked out when it is first asked for."""

    def __init__(self, graph: Graph, phrasebook: Phrasebook, verbatim: bool) -> None:
        self.graph, self.phrasebook, self.verbatim = graph, phrasebook, verbatim
        self.outgoing: dict[str, list[Clue]] = defaultdict(list)
        self._shown: dict[str, set[str]] = defaultdict(set)
        self.retold: dict[Triple, str] = {}
        """The predicates that some triples are worded as, in place of their own."""
        for triple in graph.triples:
            subject, predicate, value = triple
            if plainer := self._retold(triple) or self._without_own_noun(triple):
                predicate = self.retold[triple] = plainer
            known = phrasebook.property(predicate)
            entry = known or phrasebook.measure(predicate)
            is_impersonal = entry is not None and entry.impersonal
            clue = Clue(predicate_key(predicate), known, graph.entity(value).name, is_impersonal)
            self.outgoing[subject].append(clue)
            if shown := known and (
                known.object or ("place" if known.theme == "location" else None)
            ):
                self._shown[value].add(shown)
        for subject, predicate, value in graph.triples:
            kind = graph.entity(subject).type
            if kind and predicate_key(predicate) == "has part" and "work" in classes.of_type(kind):
                self._shown[value].add("work")
            if predicate_key(predicate) in _SIDES and "athlete" in classes.of_type(kind or ""):
                is_nicknamed = nouns.is_plural(graph.entity(value).name.split()[-1])
                self._shown[value].update(["sports team"] * is_nicknamed)
            if predicate_key(predicate) in _NEIGHBOURS:
                kinds = [kind or "", *values_of(self.outgoing[subject], "type")]
                if any(clue.key in ("author", "director") for clue in self.outgoing[subject]):
                    self._shown[value].add("work")
                self._shown[value].update(*(classes.of_type(each) & _IN_A_ROW for each in kinds))

    @cached_property
    def _long_dead(self) -> set[str]:
        """The spouses, parents and siblings of those who were born too long ago."""
        return {
            value
            for subject, predicate, value in self.graph.triples
            if _CONTEMPORARY.fullmatch(predicate_key(predicate))
            and endings.was_born_long_ago(self.outgoing[subject])
        }

    @cached_property
    def _bare_names(self) -> Counter[str]:
        return Counter(_without_class(self.graph.entity(term).name)[0] for term in self.graph.terms)

    def _retold(self, triple: Triple) -> str | None:
        key = predicate_key(triple.predicate)
        if not may_be_retold(key) or self.verbatim or not self.phrasebook.written:
            return None
        subject, value = self.graph.entity(triple.subject), self.graph.entity(triple.object).name
        plainer = retold(subject, key, value)
        frames = self.phrasebook.frames(triple.predicate, Situation(value=value)) if plainer else ()
        return None if frames and frames[0].source == "user" else plainer

    def _without_own_noun(self, triple: Triple) -> str | None:
        """An invoice's `invoice total` is its `total`."""
        book = self.phrasebook
        if self.verbatim or book.property(triple.predicate):
            return None
        noun, _, rest = predicate_key(triple.predicate).partition(" ")
        if not (rest and book.property(rest) and may_stand_alone(rest)):
            return None
        is_own = noun in self._own_nouns(triple.subject)
        return rest if is_own and not book.own_variants(triple.predicate) else None

    def _own_nouns(self, term: str) -> set[str]:
        entity = self.graph.entity(term)
        kinds = [entity.type or "", codes.noun_in_name(entity.name) or "", *self._types[term]]
        return {predicate_key(kind).rpartition(" ")[2] for kind in kinds}

    @cached_property
    def _types(self) -> dict[str, list[str]]:
        types = defaultdict(list)
        for subject, predicate, value in self.graph.triples:
            if (known := self.phrasebook.property(predicate)) and known.role == "type":
                types[subject].append(self.graph.entity(value).name)
        return types

    def __missing__(self, term: str) -> EntityProfile:
        profile = self[term] = self._worked_out(term)
        attested = self.phrasebook.mined.articles.get(profile.name)
        # A person or a work may only share the name that Wikipedia links to.
        if attested is not None and profile.classes.isdisjoint(("person", "work")):
            profile.takes_the = attested
        return profile

    def _worked_out(self, term: str) -> EntityProfile:
        entity, clues = self.graph.entity(term), self.outgoing.get(term, [])
        name = " ".join(entity.name.split())
        bare, bracketed = _without_class(name)
        if bracketed and self._bare_names[bare] == 1 and not self.verbatim:
            name = bare
        is_person = "person" in self._shown.get(term, ()) or "person" in classes.of_type(
            entity.type or ""
        )
        inverted = _FAMILY_NAME_FIRST.fullmatch(name) if is_person and not self.verbatim else None
        # "Mara, Joe" may be two people.
        if inverted and (clues or entity.type or not names.is_given_name(inverted[1])):
            name = f"{inverted[2]} {inverted[1]}"
        if not (clues or bracketed or entity.gender or entity.ended):
            return _value_profile(term, name, entity.type, frozenset(self._shown.get(term, ())))
        code = name if codes.is_a_code(name) and not self.verbatim else None
        name = (code and self._given_name(clues)) or name
        types = [*filter(None, [entity.type, bracketed]), *values_of(clues, "type")]
        found = _classes(entity.name, types, clues, frozenset(self._shown.get(term, ())))
        is_a_title = any(clue.known and clue.known.label in _CREDITS for clue in clues)
        is_open = not (types or is_a_title or "person" in found)
        noun = codes.own_noun(name, clues) if is_open else None
        found = found or classes.of_type(noun or "")
        labels = found.union(map(predicate_key, types), filter(None, [noun]))
        profile = EntityProfile(term, name, found, labels, noun=noun)
        if noun is None and (own := codes.noun_in_name(name)) in labels:
            profile.noun = own
        stated = {GENDERS.get(value.lower()) for value in values_of(clues, "gender")}
        profile.gender = entity.gender or (stated.pop() if len(stated) == 1 else None)
        profile.labels |= {profile.gender} if profile.gender else set()
        if found:
            profile.nature = "person" if "person" in found else "thing"
        else:
            profile.nature = evidence.nature_of(name, types, clues, bool(profile.gender))
        if profile.noun and name.endswith(f" {profile.noun}"):
            profile.takes_the = True
        profile.labels |= {profile.nature} - {"unknown"}
        profile.family_name = _family_name(name, clues)
        profile.has_ended = entity.ended or endings.has_ended(name, found, types, clues)
        profile.has_ended |= profile.nature == "person" and term in self._long_dead
        profile.is_called_off = "event" in found and endings.is_called_off(clues, "cancel|postpone")
        is_made = not found and any(clue.theme in ("maker", "production") for clue in clues)
        profile.plural = _is_plural(name, found, is_made)
        if clues and not self.verbatim and (common := as_common_subject(name, found, types)):
            profile.name, profile.takes_the = common, True
        if code and code != name:
            profile.family_name = profile.family_name or names.short_name(name)
            profile.name, profile.later_name = f"{name} ({code})", name
        return profile

    def _given_name(self, clues: list[Clue]) -> str | None:
        """What is known by a code goes by its name, if it has just one."""
        given = [c for c in clues if c.role == "name" and c.key in ("name", "full name")]
        is_sure = len(given) == 1 < len(clues) and not self.phrasebook.own_variants(given[0].key)
        fits = is_sure and re.fullmatch(r"[A-Z][^(),:]{2,40}", given[0].value)
        return given[0].value if fits else None

    @cached_property
    def is_cased(self) -> bool:
        """Whether some kind is in lower case, so that a capital marks a name."""
        clues = (clue for own in self.outgoing.values() for clue in own)
        return any(
            c.role in ("type", "genre", "occupation") and c.value[0].islower() for c in clues
        )

    def keeps_case(self, term: str, words: str) -> bool:
        """A program called `ledger` is not `Ledger`."""
        return self.verbatim or (words == self[term].name and "software" in self[term].classes)


def _value_profile(
    term: str, name: str, kind: str | None, as_value: frozenset[str]
) -> EntityProfile:
    """Of an entity with no facts of its own, as most are."""
    found = _value_classes(
        name if name[0].isupper() and names.is_country(name) else "", kind, as_value
    )
    nature: Nature = "person" if "person" in found else "thing" if found else "unknown"
    labels = found | {predicate_key(kind)} if kind else found
    return EntityProfile(
        term, name, found, labels, nature, plural=bool(found) and _is_plural(name, found)
    )


@lru_cache(maxsize=4096)
def _value_classes(country: str, kind: str | None, as_value: frozenset[str]) -> frozenset[str]:
    return _classes(country, [kind] if kind else [], [], as_value)


def _classes(
    name: str, types: list[str], clues: list[Clue], as_value: frozenset[str]
) -> frozenset[str]:
    """`as_value` has the classes that the predicates which lead to it expect."""
    telling = clues if types or not clues else evidence.telling_clues(name, clues)
    found = classes.of_subject(types, (clue.known.label for clue in telling if clue.known))
    if not types and (numbered := _NUMBERED_PERSON.match(name)):
        return classes.of_type(numbered[1])
    # Only a film is a "drama film", and a footballer is a kind of person.
    genres = [c for c in map(classes.of_type, values_of(clues, "genre")) if "film" in c]
    if genres and found <= {"work"} and not values_of(clues, "gender"):
        found = genres[0]
    if "person" in found and not types and evidence.is_an_animal(clues):
        return frozenset()
    if "person" in found and evidence.is_a_business(clues):
        return classes.of_type("business")
    if "person" in found and not types and evidence.is_a_body(name):
        return classes.of_type("organisation")
    is_edition = any(re.fullmatch(rf"\d{{4}} {re.escape(kind)}", name) for kind in types)
    if not found and (is_edition or not types) and evidence.is_an_event(telling, is_edition):
        return classes.of_type("event")
    if not found and not types and clues and names.is_a_street_address(name):
        return classes.of_type("dwelling")
    if not found and evidence.is_software(clues):
        return classes.of_type("software")
    if "person" in found:
        jobs = map(classes.of_type, values_of(clues, "occupation"))
        return found.union(*(job for job in jobs if "person" in job))
    shown = sorted(map(classes.lineage, as_value), key=lambda line: (len(line), line))
    if not found and shown and len({line[-1] for line in shown}) == 1:
        # Sources put cuisines and regions where a country belongs.
        found = frozenset(shown[-1]) - {"country"}
    if not types and found <= {"place", "organisation"}:
        named = evidence.classes_by_name(name, clues)
        found = named if named >= found and (clues or "country" in named) else found
    return found


def _family_name(name: str, clues: list[Clue]) -> str | None:
    """One that opens or ends the name, or the two that end a Spanish one."""
    if not (given := values_of(clues, "family name")):
        return None
    words = name.split()
    if words[2:] and {*words[-2:]} <= {*given}:
        return " ".join(words[-2:])
    return next((each for each in given if words[1:] and each in (words[0], words[-1])), None)


@lru_cache(maxsize=8192)
def _is_plural(name: str, found: frozenset[str], is_made: bool = False) -> bool:
    """A title such as "The Birds" is one thing, so a name counts only where nothing was made."""
    if "sports team" in found and nouns.is_plural(name.split()[-1].lower()):
        return names.takes_article(name, found)  # "the Seattle Seahawks are"
    if not found.isdisjoint(_SINGULAR_CLASSES) or is_made:
        return False
    return nouns.is_plural(name) if re.fullmatch("[a-z ]+", name) else names.is_plural_name(name)


@lru_cache(maxsize=16_384)
def _without_class(name: str) -> tuple[str, str]:
    """`Mercury (planet)` is `Mercury`, a `planet`. Other brackets identify it, and stay."""
    bare = without_qualifier(name)
    kind = re.sub(r"^\d{4} ", "", name[len(bare) + 2 : -1])
    is_noun = kind[-1:].islower() and not re.search(r"[\d,]| (?:of|in|for) ", kind)
    found = classes.of_type(kind) if is_noun and kind.split()[-1][0].islower() else frozenset()
    is_class = "work" in found if bare[:1].isdigit() else bool(found)
    return (bare, predicate_phrase(kind)) if is_class else (name, "")
