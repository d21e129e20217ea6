"""The words before the noun of an opening: "a 1999 American black-and-white" film."""

import re
from itertools import starmap

from modeling.english import names, nouns
from modeling.english.clauses import Word, listed
from modeling.kg import classes
from modeling.writing.addresses import is_placing
from modeling.writing.attributes import with_attributes
from modeling.writing.facts import Fact, Item
from modeling.writing.kinds import SAID_OF_PRODUCTIONS, Kinds, is_countable

_ONGOING = frozenset({"periodical", "software", "website"})
_MOST_MODIFIERS = 5
_HOW_OWNED = re.compile(r"(privately held|publicly traded|[a-z]+-owned|nonprofit|defunct) ")
_FEATURE = re.compile(
    r"\{subject\} (?:was made in (black and white)"
    r"|is (Grade \S+ listed|Catholic|Lutheran|Anglican))"
)
_IN_A_LANGUAGE = frozenset({"film", "series", "periodical", "website"})
_DIALECTS = ("Brazilian Portuguese", "Canadian French", "Swiss German")
_OF_A_COUNTRY = frozenset({"work", "food", "band", "organisation"})


def modifiers_of(kinds: Kinds, heads: list[Word], model: list[Word]) -> list[Word]:
    """A year, a nationality and genres, as in "a 1999 American comedy-drama film"."""
    if kinds.verbatim or kinds.is_gloss(heads[0]) or not is_countable(heads[0].text):
        return model
    found, words = kinds.profile.classes, []
    if "athlete" in found and not kinds.profile.has_ended and any(map(_ends_a_career, kinds.facts)):
        words.append(Word("former"))
    released = kinds.items("release")
    if (
        "work" in found
        and found.isdisjoint(_ONGOING)
        and [len(item.value.text) for item in released] == [4]
    ):
        words.append(kinds.take(released[0]))
    first, _, rest = heads[0].text.partition(" ")
    stated = [
        names.demonym(item.value.text) for item in kinds.items("nationality", "origin", "country")
    ]
    if rest and stated == [first] and (adjectives := _nationalities(kinds)):
        heads[0] = heads[0]._replace(text=rest)
        words += adjectives
    elif not any(names.demonym(word) for head in heads for word in head.text.split()):
        words += _nationalities(kinds)
    words += _features(kinds, words, heads)
    genres = kinds.items("genre") if found & {"work", "band"} else []
    is_one_noun = len({nouns.head(head.text) for head in heads}) == 1
    if is_one_noun and len(genres) + len(heads) <= 3 and all(map(_can_modify, genres)):
        styles = [kinds.take(item) for item in genres]
        if found & {"music", "band"}:
            styles = [style._replace(text=re.sub(" music$", "", style.text)) for style in styles]
        words += _with_and(styles)
    if words and (held := _HOW_OWNED.match(heads[0].text)):
        words.insert(0, Word(held[1], heads[0].marks))
        heads[0] = heads[0]._replace(text=heads[0].text[held.end() :])
    return words + model if heads[1:] else with_attributes(words + model, kinds, heads)


def _features(kinds: Kinds, before: list[Word], heads: list[Word]) -> list[Word]:
    """ "Hindi-language", "black-and-white" and "Grade II listed", as far as there is room."""
    words = [kinds.take(item, f"{item.value.text}-language") for item in _language(kinds)]
    room = _MOST_MODIFIERS - len(before) - len(words) - len(kinds.items("genre"))
    room -= sum(head.text.count(" ") for head in heads)
    for fact in (fact for fact in kinds.facts if fact.is_simple and room > 0):
        (item,) = fact.items
        feature = _FEATURE.fullmatch(fact.frame.wording)
        if feature and fact.frame.source == "written" and kinds.profile.nature != "person":
            words.append(kinds.take(item, feature[2] or "-".join(feature[1].split())))
    return words


def _language(kinds: Kinds) -> list[Item]:
    items = kinds.items("language")
    if kinds.profile.classes.isdisjoint(_IN_A_LANGUAGE):
        items = [item for item in items if item.label in SAID_OF_PRODUCTIONS]
    is_one_word = len(items) == 1 and re.fullmatch(r"[A-Z]\w+", items[0].value.text)
    return items if is_one_word else []


def _nationalities(kinds: Kinds) -> list[Word]:
    found = kinds.profile.classes
    if kinds.profile.nature == "person":
        items = kinds.items("nationality")
    else:
        items = kinds.items("origin") if found & _OF_A_COUNTRY else []
        # The country of a painting or a shop is where it is, and belongs to its address.
        is_placed = any(is_placing(fact) and fact.role != "country" for fact in kinds.facts)
        is_national = found & {"work", "organisation", "award"} and not found & {
            "place",
            "artifact",
        }
        items = items or (kinds.items("country") if is_national and not is_placed else [])
    adjectives = [kinds.mined.demonym(item.value.text) for item in items]
    if len(set(adjectives)) > 2 or not all(adjectives):
        return []
    # Not "a German German-language film", nor "the Dutch Press is a Dutch publisher".
    echoes = [item.value.text for item in _language(kinds)]
    echoes += kinds.profile.name.split() if "organisation" in found else []
    is_a_dialect = any(f"{each} {echo}" in _DIALECTS for each in adjectives for echo in echoes)
    if is_a_dialect or any(str(adjective).split()[-1] in echoes for adjective in adjectives):
        return []
    words: dict[str, Word] = {}
    for word in starmap(kinds.take, zip(items, adjectives, strict=True)):
        first = words.setdefault(word.text, word)
        words[word.text] = first._replace(marks=tuple({*first.marks, *word.marks}))
    return _with_and(list(words.values()))


def _ends_a_career(fact: Fact) -> bool:
    time = fact.items[0].value.time
    return fact.frame.leading_words == "active until" and time is not None and not time.is_future


def _with_and(words: list[Word]) -> list[Word]:
    return [token for token in listed([[word] for word in words]) if isinstance(token, Word)]


def _can_modify(item: Item) -> bool:
    text = item.value.text
    is_short = re.fullmatch(r"[\w-]+(?: [a-z-]+)?", text)
    return bool(is_short) and not nouns.is_plural(text) and "work" not in classes.of_type(text)
