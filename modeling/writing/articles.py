"""The article and the letter case of a name or a noun that the graph gives."""

import re
from functools import lru_cache

from modeling.english import names, nouns, senses, verbs
from modeling.english.words import (
    DETERMINERS,
    FUNCTION_WORDS,
    PROPER_ADJECTIVES,
    is_adjective,
    set_of,
)
from modeling.kg import classes
from modeling.kg.names import predicate_phrase

_NAMED_BY_KIND = frozenset({"organisation", "structure", "country", "region", "event", "award"})
_MAY_BE_ABSTRACT = re.compile(
    r"(?:[aiuy]|io|ine|\w{3}ing|tion|sion|ment|[ae]nce|ship|hood|dom|ide|ure|ge|ss|th|sis|al|system"
    r"|\b(?:love|war|time|life|sex|crime|race|grief|sport|space|peace|abuse|incest|rape|murder|greed"
    r"|fear|hope|power|terror|change|rights?|class|work|trade|play|dance|sound|light|fire|cycle))$"
)
_IN_SENTENCE_CASE = re.compile(r"[A-Za-z][a-z-]+(?: [a-z-]+){1,2}")
_COUNTED_KINDS = frozenset({"company", "person", "place", "product", "work"})
_COMMON_THINGS = frozenset({"product", "artifact"})
_NAMED_THINGS = set_of("concept film food music organisation person place software")
_NAMED_FREELY = frozenset({"work", "person", "band", "settlement", "product"})


@lru_cache(maxsize=16_384)
def definite(name: str, of_classes: frozenset[str], attested: bool | None = None) -> str:
    """`attested` overrules the rules."""
    if attested is not None:
        return "the" * attested
    if "place" in of_classes and "," in name and " of " not in name:
        return ""  # A town such as "Beaver Dam, Wisconsin".
    if re.fullmatch(r"[A-Z][a-z]+ #?\d+", name) and "event" not in of_classes:
        return ""  # "Order 5521"
    is_plain = name.split()[0].lower() not in DETERMINERS and not names.is_bare(name)
    says_its_kind = is_plain and _says_its_kind(name, of_classes)
    return "the" if says_its_kind or names.takes_article(name, of_classes) else ""


def _says_its_kind(name: str, of_classes: frozenset[str]) -> bool:
    """ "flag of Vermont", "2012 Olympics", "Herbarium of Victoria" and "Oslo Oak Desk"."""
    if re.match(r"[a-z][a-z ]* of (?:the )?[A-Z]", name):
        return True
    if re.match(r"\d{4}(?:–\d+)? [A-Z]", name):
        return "event" in (of_classes or classes.of_type(name))
    head, link, _ = name.partition(" of ")
    if link and head.istitle() and "," not in head and of_classes.isdisjoint(_NAMED_FREELY):
        return bool(classes.of_type(head) & _NAMED_BY_KIND)
    *others, last = name.split()
    is_model = "product" in of_classes and bool(others) and bool(indefinite(last.lower()))
    return is_model and "product" in classes.of_type(last) and "'s " not in name


@lru_cache(maxsize=8192)
def indefinite(noun: str) -> str:
    """Nothing before a mass noun, a plural, an adjective or a title such as "Mayor of Oslo"."""
    words, head = noun.split(), nouns.head(noun)
    if words[0].lower() in DETERMINERS or (
        noun[0].isupper()
        and re.search(r" (?:of|for) (?:the )?[A-Z]", noun)
        and words[0] != "Member"
    ):
        return ""
    last = head.lower().rpartition("-")[2]
    is_quality = not classes.of_type(head) and (
        is_adjective(last) or (verbs.is_participle(last) and last.endswith("ed"))
    )
    is_mass = nouns.is_mass(noun) and classes.of_type(noun).isdisjoint(("artwork", "job"))
    if is_quality or is_mass or nouns.is_plural(noun):
        return ""
    return nouns.indefinite_article(noun)


def as_common_subject(name: str, of_classes: frozenset[str], types: list[str]) -> str | None:
    """A row called `Silver teapot` or `Snow leopard` is "the silver teapot", "the snow leopard"."""
    if not _IN_SENTENCE_CASE.fullmatch(name) or not indefinite(name.lower()):
        return None
    first, *others = name.split()
    is_one = classes.of_type(name) & _COMMON_THINGS or any(
        kind.lower().endswith((" object", " item", others[-1])) for kind in types
    )
    is_plain = _is_common(first.lower()) or first.lower() in senses.QUALITIES
    is_english = is_plain or first in PROPER_ADJECTIVES or names.demonym(first)
    is_species = "species" in of_classes and is_english
    if (
        not (is_one or is_species)
        or of_classes & _NAMED_THINGS
        or not FUNCTION_WORDS.isdisjoint(others)
    ):
        return None
    return name.lower() if is_plain else name


def in_general(noun: str) -> str:
    """ "machine tools", for what a firm makes. A noun that takes no "a" stays as it is."""
    is_concrete = re.fullmatch(r"(?:[A-Z][a-z]+ )?[a-z -]+", noun) and not _MAY_BE_ABSTRACT.search(
        noun
    )
    is_countable = is_concrete or classes.of_type(noun) & _COUNTED_KINDS
    is_stuff = classes.of_type(noun) & {"substance", "genre", "concept", "disease"}
    return nouns.plural(noun) if is_countable and indefinite(noun) and not is_stuff else noun


@lru_cache(maxsize=8192)
def in_lower_case(noun: str) -> str:
    """`Senior Engineer` is a common noun. `Chinese dynasty` and `Gasthaus` keep their capitals."""
    noun = (
        predicate_phrase(noun)
        if re.fullmatch(r"(?:[A-Z][a-z]+){2,}", noun) and classes.of_type(noun)
        else noun
    )
    words = noun.split()
    if not words or not classes.of_type(noun) or re.search(r" (?:of|for|in) (?:the )?[A-Z]", noun):
        return noun
    lowered = [
        word.lower() if word.istitle() and _is_common(word.lower()) else word for word in words
    ]
    is_title_case = len(words) > 1 and all(word[0].isupper() for word in words)
    keeps_some = any(word.istitle() and not names.demonym(word) for word in lowered)
    opens_with_name = re.match(r"(?:[A-Z][a-z]+ ){2,}[a-z]", noun) and not names.demonym(words[0])
    return noun if opens_with_name or (is_title_case and keeps_some) else " ".join(lowered)


def without_first_capital(noun: str) -> str:
    """`Electrical license` has its capital only for standing first."""
    first = noun.split()[0].lower()
    is_common = _IN_SENTENCE_CASE.fullmatch(noun) and first.isalpha() and _is_common(first)
    return noun.lower() if is_common else noun


def is_in_title_case(text: str) -> bool:
    """`Full Sun` and `Bank Transfer` are common words with a sheet's capitals."""
    words = text.split()
    is_common = (word.lower() in senses.QUALITIES or _is_common(word.lower()) for word in words)
    return 1 < len(words) < 4 and text.istitle() and all(is_common)


def _is_common(word: str) -> bool:
    if (
        names.demonym(word)
        or names.is_country(word)
        or word.title() in {*PROPER_ADJECTIVES, "Grade"}
    ):
        return False
    by_ending = re.search(r"\w{3}(?:ing|ior|ment|tion|ware|al|ary|ity|ics)$", word)
    is_known = classes.of_type(word) or verbs.analyse(word) or nouns.is_mass(word)
    return bool(is_known or by_ending or is_adjective(word))
