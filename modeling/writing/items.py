"""Reading a statement's value and its qualifiers."""

import re
from functools import lru_cache

from modeling.english import names, nouns, senses
from modeling.english.dates import Time, any_time, approximate
from modeling.english.values import Value, as_common_noun, in_sentence_case, read_value
from modeling.kg import classes
from modeling.kg.graph import Statement
from modeling.kg.names import predicate_key
from modeling.kg.properties import Property
from modeling.patterns.qualifiers import qualifier_key
from modeling.writing.articles import is_in_title_case
from modeling.writing.entities import Profiles
from modeling.writing.facts import Aspect, Item

_DATED_ROLES = ("birth date", "death date", "start", "release", "end", "event start", "event end")
_PLACES = re.compile(r"locat|address|place|cit(?:y|ies)|office|venue|site|headquarter")
_FLAGS = frozenset(
    """active archived cancelled churned deleted disabled discontinued enabled floodlit furnished
    vegan vegetarian verified""".split()
)
_PERFORMERS = ("artist", "band", "by artist", "performer")
_SEVERAL_PEOPLE = ("cast", "crew", "attendees", "children", "guests", "members", "players")
_SUFFIX = re.compile(r"(?:[JS]r|Esq|Inc|Ltd|LLC|Ph\.?D|[IVX]+|[A-Z]\.?[A-Z])\.?")
_NO_END = re.compile(r"(?i)present|now|current|ongoing|today|incumbent|9999\b.*")
_DATE_WORDS = re.compile(
    r"(?<!per )\b(?:date|year|century|time)$|^(?:date|year) of |ed(?: in| on)?$"
)


def read_item(
    statement: Statement, mark: int, known: Property | None, profiles: Profiles
) -> tuple[Item, Aspect]:
    """Some qualifiers become part of the value, and some say when the statement held."""
    (_, predicate, term), qualifiers = statement
    label = predicate_key(known.label if known else predicate)
    item = Item(term, _value(term, label, known, profiles), (mark,), label=label)
    if "," in item.value.text and not profiles.verbatim and _lists_values(predicate, known, item):
        item.value = item.value._replace(text=" and ".join(item.value.text.rsplit(", ", 1)))
        item.is_list = True
    if not qualifiers:
        return item, "plain"
    flags = set()
    for name, text in sorted(qualifiers):
        key, kind = qualifier_key(name), read_value(text).kind
        is_time = key in ("start", "end", "time")
        if key in ("ended", "current", "circa") and kind in ("true", "false"):
            flags.add((key, kind))
        elif key in ("unit", "currency") and item.value.kind in ("number", "year"):
            item.value = _measured(item.value.text, text, profiles.verbatim)
        elif key == "share" and kind == "number":
            item.qualifiers.setdefault("bare share", []).append(text)
        elif key in ("fiscal year", "financial year") and kind == "year":
            item.times["time"] = Time(f"{key} {text}", f"in {key} {text}", (int(text), 0, 0))
        elif key == "end" and _NO_END.fullmatch(text):
            continue
        elif is_time and key not in item.times and (time := any_time(text)):
            item.times[key] = _as_given(time, text) if profiles.verbatim else time
        else:
            item.qualifiers.setdefault(predicate_key(name) if is_time else key, []).append(text)
    if ("circa", "true") in flags:
        time = item.value.time and approximate(item.value.time)
        item.value = Value(item.value.kind, time.text if time else f"about {item.value.text}", time)
    begun = [key for key, time in item.times.items() if not time.is_future]
    if flags & {("ended", "true"), ("current", "false")} or set(begun) - {"start"}:
        return item, "ended"
    return item, "since" if begun == list(item.times) == ["start"] else "plain"


def _lists_values(predicate: str, known: Property | None, item: Item) -> bool:
    """`colors` = `black, teal`. Under `locations` or `authors`, a comma may lie inside one name."""
    parts = item.value.text.split(", ")
    are_people = known and known.object == "person" and all(map(names.is_given_name, parts))
    if parts[1:] and are_people and nouns.head(predicate_key(predicate)) in _SEVERAL_PEOPLE:
        return True
    if item.value.kind not in ("name", "common") or not nouns.is_plural(predicate_key(predicate)):
        return False
    if not parts[1:] or any(re.search(r"\b(?:and|or)\b|[&(]| .* .* ", part) for part in parts):
        return False
    if (known and known.object == "place") or _PLACES.search(item.label):
        return False
    names_people = nouns.singular(nouns.head(predicate_key(predicate))) in senses.ROLES
    if names_people and len(parts) % 2 == 0 and not all(" " in part for part in parts):
        return False  # "Smith, John, Jones, Mary" may be two people.
    if _SUFFIX.fullmatch(parts[1]) and not _SUFFIX.fullmatch(parts[0]):
        return False
    if parts[2:] or parts[1][0].islower() or re.search("language|countr", item.label):
        return True
    # A place or a title may hold one comma, whereas a sheet capitalises any word.
    return bool(known and (known.value == "common" or known.label == "hops"))


def _value(term: str, label: str, known: Property | None, profiles: Profiles) -> Value:
    given = " ".join(profiles.graph.entity(term).name.split())
    expected = _expected(given, label, known)
    value = read_value(given, expected)
    if given in ("Y", "N") and expected != "code" and senses.LETTERED.isdisjoint(label.split()):
        value = Value("true" if given == "Y" else "false", given)
    if given in ("0", "1") and _is_a_flag(label):
        value = Value("true" if given == "1" else "false", given)
    # "Yes" is also a band, and a title may look like a sentence or a measure.
    looks_like_title = given[0].isupper() and not given.isupper() and known and known.object
    if (given == "Yes" and label in _PERFORMERS) or (given == "No" and label.endswith("symbol")):
        value = Value("name", given)
    is_entity = term in profiles.outgoing or looks_like_title
    if is_entity and value.kind not in ("common", "date", "year", "number"):
        value = Value("name", given)
    if profiles.verbatim:
        return Value(value.kind, given, value.time and _as_given(value.time, given))
    if value.kind not in ("name", "common"):
        return value
    name = profiles[term].name
    if name[-1] == "." and name[-4:-1].isdigit():
        name = name[:-1]
    if "language" in label or (known and known.object == "language"):
        name = re.sub(r"^([A-Z][\w-]+) (?:language|people)$", r"\1", name)
    # A sheet's capitals mean nothing, and Wikidata's do.
    if known and known.ids and profiles.is_cased:
        return Value(value.kind, name)
    is_kind = label == "type" or (known and known.role == "occupation")
    if (
        known
        and known.role == "occupation"
        and "/" in name
        and all(map(_is_a_job, name.split("/")))
    ):
        return Value("common", name.lower().replace("/", " and "))
    if is_kind and name.count(" ") < 3 and not re.search(r"-class| of | for ", name):
        name, expected = in_sentence_case(name), "common"
    is_grade = name.lower() in senses.QUALITIES and nouns.head(label) in senses.GRADED
    if (expected == "common" or (is_grade and not known)) and term not in profiles.outgoing:
        name = as_common_noun(in_sentence_case(name) if is_in_title_case(name) else name)
        return Value("common" if name[0].islower() else "name", name)
    return Value(value.kind, name)


def _is_a_job(word: str) -> bool:
    return word.isalpha() and (word.lower() in senses.ROLES or "person" in classes.of_type(word))


def _is_a_flag(label: str) -> bool:
    """`is active` and `churned` are, whereas `injured` may count people."""
    return label.startswith(("is ", "was ")) or label.endswith(" flag") or label in _FLAGS


@lru_cache(maxsize=8192)
def _expected(given: str, label: str, known: Property | None) -> str | None:
    if known and (known.value or known.role in _DATED_ROLES):
        return known.value or "date"
    is_count = label.endswith(("ed", "time")) and given.isdigit()
    return "date" if _DATE_WORDS.search(label) and not is_count else None


def _as_given(time: Time, text: str) -> Time:
    preposition = time.when.removesuffix(time.text)
    return Time(text, f"{preposition if len(preposition) < 4 else 'in '}{text}", time.order)


def _measured(figure: str, unit: str, verbatim: bool) -> Value:
    spelled = read_value(f"{figure} ({unit})", "amount")
    is_read = spelled.kind == "quantity" and not verbatim
    return spelled if is_read else Value("quantity", f"{figure} {unit}")
