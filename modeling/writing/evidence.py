"""What a subject's facts and name show of it, where its type is not given."""

import re
from functools import lru_cache
from typing import NamedTuple

from modeling.english import names, nouns, senses, verbs
from modeling.english.dates import Time, any_time
from modeling.english.values import read_value
from modeling.english.words import is_adjective
from modeling.kg import classes
from modeling.kg.names import without_qualifier
from modeling.kg.properties import Property
from modeling.masking.entity_types import SAID_OF_PEOPLE, SAID_OF_THINGS, Nature, could_be_personal

_PERSONAL_NAME = re.compile(r"(?:[A-Z]\. ?)+[A-Z][a-z]+$|(?:Dr|Mr|Mrs|Ms|Prof)\.? ")
_NUMBERED_PERSON = re.compile(r"(?:Customer|Member|Player|User) \S*\d\S*")
_PERSONAL_WORDS = re.compile(
    r"\b(?:e-?mail|salary|hired?|job|age|reports|department|skills?|phone|mobile|manager|role"
    r"|employee|employment|mentors|works|club|personal)\b"
)
_AGENT_NOUN = re.compile(
    r"(?:[eo]r|ist|[ae]nt|[iem]an|ee|ess|eur|ate|ive|ic|ary|ite|al|ple|on|ey)s?$"
)
_ABSTRACT_NOUN = re.compile(r"[a-z]{4,}(?:[st]ion|ment|ship|ology|ics)s?")
_DEALINGS = re.compile(r"(?:owner|cost|^make|^model)$|^(?:tenan|lease|install|provider|supplier)")
_NEEDS_A_FIGURE = re.compile(r"\b(?:area|period|capacity|volume|speed|cost|mass|ground|owner)\b")
_THEMES_OF_THINGS = ("maker", "production", "government", "commerce")
_ROLES_OF_THINGS = ("start", "release", "industry", "origin", "end")
_LABELS_OF_THINGS = re.compile(
    r"mountain range|elevation|located (?!in time)|date of official|historic county|shares border"
)
_DONE_TO_THINGS = re.compile(
    r"\b(?:sourced|metaboli[sz]ed|expressed|contraindicated|stored|hosted|installed|assembled|used"
    r"|sold|shipped|caused|transmitted|operated|maintained|supplied|required)"
    r" (?:by|in|on|at|from|for)$"
    r"|\b(?:contains?|inhibits|side effects?|symptoms?|allergens?|servings|serves|sku|version"
    r"|warranty|expires|shelf life|(?:prep|cook|bake|baking|lead) time|reorder|budget|headcount"
    r"|ects|syllabus|depends on|reads from|writes to|uptime|funding|participants?|speakers?"
    r"|brewed|baked|indicated for|dosage|vendor id|payment terms|duration|calories|abv|recurs)\b"
)
_SAID_OF_EVENTS = re.compile(
    r"venue|headliner|doors open|ticket price|attendance|referee|(?:home|away) team"
    r"|(?:has )?speakers?|(?:event|match|game|race) date|maximum attendee capacity"
    r"|runner up|final score|entry fee|organi[sz]er|number of participants"
)
_SAID_OF_FIRMS = re.compile(
    r"opening hours|price range|payment accepted|(?:number of )?employees|founding date|inception"
    r"|headquarters(?: location)?"
)
_SAID_OF_SOFTWARE = frozenset(
    {"version", "license", "licence", "repository", "maintainer", "maintainers", "depends on"}
)
_NAMED_BY_THEIR_HEAD = frozenset({"place", "organisation"})
_NAMING_OPENER = re.compile(r"(Mount|Lake|Battle(?= of)|Siege(?= of)) |\d{4} .*\b(election)$")
_ALSO_SURNAMES = frozenset(
    "bank bridge castle church hall hill house lake park temple tower".split()
)


class Clue(NamedTuple):
    """One of a subject's triples."""

    key: str
    """The predicate in plain words."""
    known: Property | None
    value: str
    is_impersonal: bool = False

    @property
    def role(self) -> str | None:
        return self.known.role if self.known else None

    @property
    def theme(self) -> str | None:
        return self.known.theme if self.known else None

    @property
    def time(self) -> Time | None:
        return any_time(self.value)


def values_of(clues: list[Clue], *roles: str) -> list[str]:
    return [clue.value for clue in clues if clue.known and clue.known.role in roles]


def classes_by_name(name: str, clues: list[Clue]) -> frozenset[str]:
    """`Aarhus Airport` is an airport, unless its facts suggest the title of a work."""
    if any(clue.role in ("genre", "release") or clue.theme == "production" for clue in clues):
        return frozenset()
    if any(SAID_OF_PEOPLE.fullmatch(clue.key) or clue.role == "gender" for clue in clues):
        return frozenset()
    if names.is_country(name):
        is_sure = (
            " " in name or not clues or any(c.theme in ("government", "content") for c in clues)
        )
        return frozenset(classes.lineage("country") if is_sure else ())
    is_written = any(clue.key in ("author", "writer", "artist", "creator") for clue in clues)
    return _classes_by_head(name, bool(clues), is_written)


@lru_cache(maxsize=8192)
def _classes_by_head(name: str, has_facts: bool, is_written: bool) -> frozenset[str]:
    head = without_qualifier(name).split(",")[0]
    if (opener := _NAMING_OPENER.match(head)) and has_facts and not is_written:
        return classes.of_type("mountain" if opener[1] == "Mount" else opener[1] or opener[2])
    if re.search(r"(?:^| )(?:[AS]\.?)?F\.?C\.?(?: |$)|^[AS]\.[CS]\. ", head):
        return classes.of_type("football club")
    words = head.lower().split()
    if not head[:1].isupper() and not head[:1].isdigit():
        return frozenset()
    found = (
        classes.of_type(head)
        if words[2:] or (words[1:] and words[1] not in _ALSO_SURNAMES)
        else frozenset()
    )
    return (
        found
        if found & _NAMED_BY_THEIR_HEAD and not is_written and not classes.is_past(found)
        else frozenset()
    )


def nature_of(name: str, types: list[str], clues: list[Clue], has_gender: bool) -> Nature:
    """`unknown` where there is no evidence, or where a plug has a gender."""
    if is_an_animal(clues) and not has_gender:
        return "thing"
    if any(SAID_OF_PEOPLE.fullmatch(clue.key) for clue in clues):
        return "person"
    if names.is_no_persons(name) and not has_gender:
        return "thing"
    signs = telling_clues(name, clues)
    is_named_so = names.has_honorific(name) or (names.given_name(name) and names.surname(name))
    if any(clue.is_impersonal for clue in clues) and not (has_gender or is_named_so):
        return "thing"
    is_object = any(not _AGENT_NOUN.search(nouns.head(kind).lower()) for kind in types)
    is_thing = (is_object or any(map(_is_said_of_things, signs))) and not _PERSONAL_NAME.match(name)
    if names.has_honorific(name) and not is_thing:
        return "person"
    if any(c.key == "full name" and names.given_name(c.value) for c in clues) and not is_thing:
        return "person"
    is_personal = any(_PERSONAL_WORDS.search(clue.key) for clue in clues)
    if names.given_name(name) and could_be_personal(name) and clues and not is_thing:
        return "person" if is_personal or names.surname(name) else "unknown"
    if not is_thing and looks_like_a_full_name(name) and sum(map(_is_personal, clues)) > 1:
        return "person"
    if has_gender:
        return "unknown" if is_thing else "person"
    if not could_be_personal(name):
        return "thing"
    if _NUMBERED_PERSON.fullmatch(name):
        return "unknown"
    is_thing |= _is_named_as_a_thing(name) or any(_DONE_TO_THINGS.search(c.key) for c in clues)
    return "thing" if is_thing and not is_personal else "unknown"


def looks_like_a_full_name(name: str) -> bool:
    is_two_words = re.fullmatch(r"[A-Z][^\W\d]+ [A-Z][\w'’-]+", name) and names.surname(name)
    return bool(is_two_words) and not any(map(_is_a_common_word, name.lower().split()))


def telling_clues(name: str, clues: list[Clue]) -> list[Clue]:
    """A person's row may have a rent or a duration, and they are no thing for that."""
    if not (names.given_name(name) and names.surname(name)):
        return clues
    if any(map(_shows_a_person, clues)):
        return list(filter(_shows_a_person, clues))
    return [clue for clue in clues if not _is_dealings(clue)]


def _shows_a_person(clue: Clue) -> bool:
    subject = clue.known.subject if clue.known else None
    return "person" in classes.lineage(subject) if subject else clue.theme == "education"


def _is_dealings(clue: Clue) -> bool:
    is_business = clue.theme in ("commerce", "government") or clue.role == "industry"
    return is_business or bool(_DEALINGS.search(clue.key))


def _is_personal(clue: Clue) -> bool:
    is_of_a_life = clue.theme in ("career", "education", "family")
    return is_of_a_life or bool(_PERSONAL_WORDS.search(clue.key))


def _is_named_as_a_thing(name: str) -> bool:
    """`Forklift Safety Training`, and not `Sandy Hill` or `Wen Ming`."""
    words = name.lower().split()
    if not words[1:] or names.given_name(name) or _PERSONAL_NAME.match(name):
        return False
    kinds = classes.of_type(words[-1])
    if "person" in kinds:
        return False
    if _ABSTRACT_NOUN.fullmatch(words[-1]) or (words[2:] and verbs.is_gerund(words[-1])):
        return True
    known = sum(len(word) > 4 and _is_a_common_word(word) for word in words)
    return known >= 2 or (known == 1 and bool(words[2:]) and bool(kinds))


def _is_a_common_word(word: str) -> bool:
    is_listed = verbs.analyse(word) or nouns.is_mass(word) or is_adjective(word)
    return bool(is_listed or classes.of_type(word) or word in senses.KINDS_OF_VALUE)


def _is_said_of_things(clue: Clue) -> bool:
    """Somebody's "area" is a field of work, so a measure counts only with a figure."""
    if clue.key.endswith(" ascent"):
        return True
    if _NEEDS_A_FIGURE.search(clue.key):
        return read_value(clue.value).is_figure
    if SAID_OF_THINGS.search(f"{clue.key} in") and read_value(clue.value).time:
        return True
    known = clue.theme in _THEMES_OF_THINGS or clue.role in _ROLES_OF_THINGS
    known |= bool(clue.known and _LABELS_OF_THINGS.match(clue.known.label))
    return known or bool(SAID_OF_THINGS.search(clue.key))


def is_a_business(clues: list[Clue]) -> bool:
    """Whether a "dentist" or an "investor" is a firm."""
    if any(SAID_OF_PEOPLE.fullmatch(clue.key) for clue in clues):
        return False
    is_founded = any(clue.time for clue in clues if clue.key in ("founded", "established"))
    return is_founded or any(_SAID_OF_FIRMS.fullmatch(clue.key) for clue in clues)


def is_an_event(clues: list[Clue], has_a_year: bool) -> bool:
    """`has_a_year` is for a name such as "1987 Tour de Suisse"."""
    signs = has_a_year + len({clue.key for clue in clues if _SAID_OF_EVENTS.fullmatch(clue.key)})
    if not signs:
        return False
    is_dated = any(clue.role == "event start" or clue.key == "date" for clue in clues)
    return signs >= 2 - is_dated


def is_an_animal(clues: list[Clue]) -> bool:
    """One that was `born` is no person for that."""
    return any(clue.key in ("breed", "sire", "dam") for clue in clues)


def is_a_body(name: str) -> bool:
    """Whether something that "reports to" somebody is a committee or a department."""
    return bool(
        re.search(r" (?:Committee|Team|Department|Division|Board|Office|Unit|Group)$", name)
    )


def is_software(clues: list[Clue]) -> bool:
    keys = {clue.key for clue in clues}
    is_ported = "developer" in keys and not keys.isdisjoint(("platform", "platforms"))
    return len(keys & _SAID_OF_SOFTWARE) >= 2 or "programming language" in keys or is_ported
