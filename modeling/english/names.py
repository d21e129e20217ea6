"""Proper names: their article, their number, a person's surname and a country's adjective."""

import re
import unicodedata
from functools import cache, lru_cache

from modeling.english.lexicon import rows, table, word_set
from modeling.english.nouns import is_plural
from modeling.english.words import PROPER_ADJECTIVES

_HEADS = word_set("names", "heads")
_LOWER_HEADS = word_set("names", "lower_heads")
_HEADS_BEFORE_OF = _HEADS | word_set("names", "heads_before_of")
_HEADS_BEFORE_PLACE = word_set("names", "heads_before_place")
_OPENERS = word_set("names", "openers")
_PERIODICAL_HEADS = word_set("names", "periodical_heads")
_INSTITUTION_OPENERS = word_set("names", "institution_openers")
_DEFINITE = frozenset(map(" ".join, rows("names", "definite")))
_BARE = frozenset(map(" ".join, rows("names", "bare")))
_STREET_HEADS = word_set("names", "street_heads")
_PLURAL_HEADS = word_set("names", "plural_heads")
_TITLES = word_set("names", "titles")
_HONORIFICS = word_set("names", "honorifics")
_GIVEN_NAMES = word_set("names", "given_names")
_FAMILY_FIRST = word_set("names", "family_first")
_NEVER_SURNAMES = word_set("names", "never_surnames")

_ROOMS = frozenset(
    "board boiler break conference control dining engine living meeting plant server".split()
)
_EPITHETS = ("Junior", "Senior", "Elder", "Younger", "Great")

_NEVER_DEFINITE = frozenset(
    "person film series book article music artwork game software website".split()
)
_ALWAYS_DEFINITE = frozenset({"river", "award", "scheme"})
# Works that are named by what they are, not by a title: "the Clean Air Act".
_UNTITLED_WORKS = frozenset({"law", "periodical", "artifact"})
_BARE_WATERS = re.compile(
    r"\b(?:Creek|Brook|Run|Burn|Beck|Water|Branch|Fork|Lake|Stream|Loch|Lough|Bay|Harbou?r"
    r"|Sound|Inlet|Pond|Lagoon|Street|Road|Avenue|Route)\b|\d"
)
# "African grey hornbill". Latin names have Latin endings.
_VERNACULAR = re.compile(r"[A-Z][\w-]+(?: [\w-]+)* [a-z-]+(?:[bdfghkptw]|ll|ey|[nrc]ke|[bt]le|ler)")
_BRACKETS = re.compile(r" \([^()]*\)$")
_LINK = re.compile(r" (?:of|for|in|on|at|de|against|to) ")
_DATED = re.compile(r"(?:1[89]|20)\d\d(?:[–-]\d{2,4})? (?:[^\W\d]\S* \S|[a-z])")
_NUMBERED = re.compile(r"\d+(?:st|nd|rd|th) (?!Century|Baron|Earl|Duke|Viscount|Marquess)\S+ \S")
_STATE_OF = re.compile(
    r"(?:(?:federal|federative|islamic|democratic|socialist|people's|united|arab|bolivarian"
    r"|plurinational|hashemite|oriental|grand|independent|federated|co-operative) )*"
    r"(?:republic|kingdom|states?|commonwealth|principality|duchy|sultanate|union) of (?:the )?"
)
_NAME_WORD = re.compile(r"(?:[OD]['’])?[^\W\d_]{2,}(?:-[^\W\d_]+)?")
_OF_A_PLACE = re.compile(r"([A-Z]\w+(?: [A-Z]\w*)?) of [A-Z]")
_WITH_PARTICLE = re.compile(
    r"(?:[A-Z][\w.-]* )+((?:van|von|de|ter|ten|di|da|dos?|del)(?: de[nr]?)? [A-Z][\w-]+)"
)
_SPORTING = re.compile(r"\d|(?:ian|[ce]an|ic|er|wealth|orld|and|outh|Invictus|Goodwill) Games")
_INITIALS = re.compile(r"(?:[^\W\d_]\.)+|[A-Z]")


@lru_cache(maxsize=16_384)
def takes_article(name: str, classes: frozenset[str] = frozenset()) -> bool:
    """`the United States` and `the University of Texas`, but not `Texas` or `Oxford University`.

    `classes` are what the name is known to be of, such as `river` or `film`.
    """
    bare = _BRACKETS.sub("", name).split(",")[0].strip()
    words = bare.split()
    if not words or words[0] in ("A", "An", "a", "an", "the") or "The" in words or bare in _BARE:
        return False
    is_titled = "work" in classes and classes.isdisjoint(_UNTITLED_WORKS)
    if is_titled or not classes.isdisjoint(_NEVER_DEFINITE):
        return False
    if bare in _DEFINITE:
        return "settlement" not in classes or bare == "Bronx"
    if "periodical" in classes and words[1:] and words[-1] in _PERIODICAL_HEADS:
        return True
    if "species" in classes:
        return bool(_VERNACULAR.fullmatch(bare))
    if words[0].endswith(("'s", "’s")) and words[0][:-2] not in ("People", "Women", "Men"):
        return False
    if not classes.isdisjoint(_ALWAYS_DEFINITE) and bare[0].isupper():
        return "award" in classes or not _BARE_WATERS.search(bare)
    if _DATED.match(bare) or _NUMBERED.match(bare):  # "the 2006 Tour de France", "the 5th Army"
        return _STREET_HEADS.isdisjoint(words) and classes.isdisjoint(("celestial", "company"))
    return _has_definite_head(bare, classes)


def is_bare(name: str) -> bool:
    """Whether it is known to take no article, as `Bank of America` does."""
    return name in _BARE


def _has_definite_head(name: str, classes: frozenset[str]) -> bool:
    before, *after = _LINK.split(name, maxsplit=1)
    *modifiers, last = before.split()
    if name[len(before) :].startswith((" of ", " for ")):
        # "trial of Socrates" is no name, but "province of Rome" is.
        return last.title() in _HEADS_BEFORE_OF and not name.islower()
    if "team" in classes and modifiers and not after:
        is_club = last in ("Rovers", "Wanderers", "Rangers", "Athletics")
        return last in _LOWER_HEADS or (is_plural(last) and not is_club)
    if not classes.isdisjoint(("settlement", "band")) or (
        "company" in classes and last not in ("Company", "Inn", "Tavern")
    ):
        return False
    first, *rest = name.split()
    if (first in _OPENERS or first.endswith("-Institut")) and rest:
        return rest[0] not in ("Plate", "Falls", "Forest", "Phoenix")
    if first in _INSTITUTION_OPENERS and not {"University", "School"}.isdisjoint(rest):
        return True
    if last == "Room" and modifiers and modifiers[-1].lower() in _ROOMS:
        return True
    if last == "Games" and "event" not in classes:
        return bool(_SPORTING.search(name))  # Any other is a studio.
    if last in ("Center", "Centre") and modifiers[1:]:
        return True
    if last == "Church" and not PROPER_ADJECTIVES.isdisjoint(modifiers[-1:]):
        return True
    is_a_broadcaster = modifiers[-1:] == ["Broadcasting"] and last in ("Corporation", "System")
    if is_a_broadcaster or last.endswith("museum"):
        return True
    if after and not modifiers:
        return last in _HEADS_BEFORE_PLACE
    return bool(modifiers) and not before.islower() and (last in _HEADS or last in _LOWER_HEADS)


@lru_cache(maxsize=8192)
def is_plural_name(name: str) -> bool:
    """`The Beatles` and `the Alps`. A country is one thing, whatever its name."""
    words = _LINK.split(_BRACKETS.sub("", name))[0].split()
    if not words or is_country(name):
        return False
    opens_with_the = len(words) > 1 and words[0] in ("The", "the")
    return words[-1] in _PLURAL_HEADS or (
        opens_with_the and is_plural(words[-1]) and words[-1] not in ("Times", "Thames", "Nations")
    )


def given_name(name: str) -> str | None:
    """Its first word, if that is a common given name and more of a plain name follows."""
    first, *others = name.split()
    return first if first in _GIVEN_NAMES and 0 < len(others) < 4 else None


def is_a_street_address(name: str) -> bool:
    number, *words = name.split()
    return (
        number[0].isdigit() and len(number) < 5 and bool(words[1:]) and words[-1] in _STREET_HEADS
    )


def is_given_name(word: str) -> bool:
    return word in _GIVEN_NAMES


def is_no_persons(name: str) -> bool:
    return " " in name and name.rpartition(" ")[2] in _NEVER_SURNAMES and not given_name(name)


def has_honorific(name: str) -> bool:
    """`Dr Amara Nwosu`, but not `Dr Pepper`."""
    return bool(re.fullmatch(r"(?:Dr|Mr|Mrs|Ms|Prof)\.?(?: [A-Z][^\W\d][\w'’-]*){2,3}", name))


@lru_cache(maxsize=8192)
def short_name(name: str) -> str | None:
    """A person's second mention: a surname, or "Anna Sibylla" for "Anna Sibylla of Solms"."""
    name = re.sub(r' ["“][^"“”]+["”](?= )|,? (?:Jr|Sr)\.?$|, \d+\w\w Baronet$', "", name)
    if of_place := _OF_A_PLACE.match(name):
        return None if of_place[1].split()[0] in _TITLES else of_place[1]
    if with_particle := _WITH_PARTICLE.fullmatch(name):
        return with_particle[1]
    first, _, rest = name.partition(" ")
    is_korean = first in _FAMILY_FIRST and re.fullmatch("[A-Z][a-z]+-[a-z]+", rest)
    return first if is_korean else surname(name)


@lru_cache(maxsize=16_384)
def surname(name: str) -> str | None:
    """The short second mention of a person, or None unless the name is plainly given name first.

    Particles, regnal numbers, patronymics and names that open with the family's are left whole.
    """
    words = _BRACKETS.sub("", name).split()
    words = words[1:] if words and words[0].rstrip(".") in _HONORIFICS else words
    if not 2 <= len(words) <= 4 or not all(word[0].isupper() for word in words):
        return None
    first, *middle, last = words
    if first in _FAMILY_FIRST or first in _TITLES or last in _EPITHETS:
        return None
    # An unknown middle name may be the first half of a surname, above all in Spanish.
    may_be_double = not name.isascii() or middle[1:] or re.search(r"(?:[aeiou]|ez|[ao]s)$", last)
    if may_be_double and not all(w in _GIVEN_NAMES or _INITIALS.fullmatch(w) for w in middle):
        return None
    if last.isupper() or len(last) < 3 or re.search(r"-[a-z]|dóttir$", last):
        return None
    is_plain = _NAME_WORD.fullmatch(first) or _INITIALS.fullmatch(first)
    return last if is_plain and _NAME_WORD.fullmatch(last) else None


@lru_cache(maxsize=8192)
def demonym(country: str) -> str | None:
    """`French`, for `France`, `French Republic`, `French` and `French people`."""
    key = _key(country)
    return _countries().get(_country_key(key)) or _adjectives().get(key.removesuffix(" people"))


@lru_cache(maxsize=8192)
def is_country(name: str) -> bool:
    return _country_key(_key(name)) in _countries()


def is_historical(name: str) -> bool:
    """Whether it is a state that is no more, such as the Soviet Union."""
    return _key(name) in _historical()


def is_present_country(name: str) -> bool:
    """Under its short name or one that is still its own. The Kingdom of Naples is not."""
    return is_country(name) and not is_historical(name) and not is_long_gone(name)


def is_long_gone(name: str) -> bool:
    """Whether it is a state or a war that nobody alive has known."""
    return _key(name) in _long_gone()


@cache
def _historical() -> frozenset[str]:
    return frozenset(map(_key, table("countries", "historical"))) - {"korea"}


@cache
def _long_gone() -> frozenset[str]:
    return frozenset(_key(" ".join(row)) for row in rows("countries", "long_gone"))


@lru_cache(maxsize=4096)
def _key(name: str) -> str:
    text = name.replace("–", "-").replace("’", "'").replace("&", "and").replace(".", "").strip()
    text = unicodedata.normalize("NFKD", text).lower().removesuffix(" (country)")
    text = "".join(char for char in text if not unicodedata.combining(char))
    return re.sub("^st ", "saint ", text.removeprefix("the "))


def _country_key(key: str) -> str:
    long_form = None if key in _countries() else _STATE_OF.match(key)
    return key[long_form.end() :] if long_form and key != "state of georgia" else key


@cache
def _entries() -> dict[str, str]:
    return table("countries", "present") | table("countries", "historical")


@cache
def _countries() -> dict[str, str]:
    return {_key(name): adjectives.split("/")[0] for name, adjectives in _entries().items()}


@cache
def _adjectives() -> dict[str, str]:
    spellings = [word for entry in _entries().values() for word in entry.split("/") if word]
    return {_key(word): word for word in spellings} | {"americans": "American"}
