"""The noun phrase that says what a thing is: "a 1999 American science fiction film"."""

import re
from itertools import starmap

from modeling.english import names, nouns
from modeling.english.clauses import Token, Word, listed
from modeling.english.words import PREPOSITIONS, is_adjective
from modeling.kg import classes
from modeling.writing.addresses import is_placing, is_taking_place
from modeling.writing.articles import in_lower_case, indefinite
from modeling.writing.entities import Profile, Profiles
from modeling.writing.facts import Fact, Item
from modeling.writing.implied import has_more_to_open_with
from modeling.writing.narrowing import HUMAN, is_in_name, is_narrower

_MOST_NOUNS = 4
_NO_TYPE = HUMAN | {"thing", "agent", "entity", "item", "resource"}
_NEXT_TO_ITS_NOUN = ("drama", "documentary", "short", "television", "feature", "video", "studio")
_ONE_OF_ITS_KIND = re.compile(r"(?:capital|first|second|third|last|only|\w+est|most|\d+\w\w) ")
_SAYS_A_KIND = re.compile(r"\b(?:title|type|form|category|class|position|kind|role)\b")
_ONGOING = frozenset({"periodical", "software", "website"})
_BYGONE = re.compile(r"^(?:historical|former) (?=(?:\w+ )?(?:country|state|region)\b)")
_PLAINER = {
    "church building": "church",
    "human settlement": "settlement",
    "fictional human": "fictional character",
    "television series episode": "television episode",
    "television series season": "television season",
    "version, edition or translation": "edition",
    "version, edition, or translation": "edition",
    "business enterprise": "business",
}
"""Wikidata's names for kinds that people call otherwise."""
_SAID_OF_PRODUCTIONS = ("cast member", "original language of film or tv show", "film editor")
_MOST_MODIFIERS = 5
_HOW_OWNED = re.compile(r"(privately held|publicly traded|[a-z]+-owned|nonprofit|defunct) ")
_FEATURE = re.compile(
    r"\{subject\} (?:was made in (black and white)"
    r"|is (Grade \S+ listed|Catholic|Lutheran|Anglican))"
)
_IN_A_LANGUAGE = frozenset({"film", "series", "periodical", "website"})
_OF_A_COUNTRY = frozenset({"work", "food", "band", "organisation"})


class Kinds:
    """Takes from one subject's facts the values that can stand in that phrase."""

    def __init__(self, facts: list[Fact], profile: Profile, profiles: Profiles) -> None:
        self.facts, self.profile, self.verbatim = facts, profile, profiles.verbatim
        self.mined = profiles.phrasebook.mined
        self.entity = profiles.graph.entity(profile.term)
        self.taken: set[int] = set()

    def items(self, *roles: str) -> list[Item]:
        """Those that are not yet taken, and need no words but their own."""
        facts = [f for role in roles for f in self.facts if f.role == role and f.aspect == "plain"]
        items = (item for fact in facts for item in fact.items)
        return [item for item in items if not item.is_qualified and item.marks[0] not in self.taken]

    def take(self, item: Item, text: str | None = None) -> Word:
        self.taken.update(item.marks)
        text = text or (item.value.text if self.verbatim else in_lower_case(item.value.text))
        return Word(text, item.marks, item.term)

    def nouns(self, is_root: bool) -> list[Word]:
        """Its types, a person's occupations, and genres such as "drama film"."""
        is_person = self.profile.nature == "person"
        items = self.items("type")
        if is_person:
            # In a staff list, somebody's "type" may be "Permanent".
            items = [i for i in items if "person" in classes.of_type(i.value.text)]
            items += self.items("occupation")
        if "work" in self.profile.classes:
            genres = (item for item in self.items("genre") if item.value.text.count(" ") < 4)
            items += [item for item in genres if "work" in classes.of_type(item.value.text)]
        items = sorted(filter(_is_noun, items), key=lambda item: _has_tail(item.value.text))
        words = [self.take(item, self._plainer(item)) for item in items[:_MOST_NOUNS]]
        if not is_root:
            return words
        own = in_lower_case(self.entity.type or "")
        is_said = any(own.lower() == w.text.lower() or is_narrower(w.text, own) for w in words)
        is_said |= bool(own) and self._goes_without_saying(own)
        is_stated = words and (is_person or any(fact.role == "type" for fact in self.facts))
        if own and own.lower() not in _NO_TYPE and not is_said and not is_stated:
            words.append(Word(own))
        if is_said and not words:
            self.profile.noun = classes.noun_of(
                classes.of_type(self.profile.name) or self.profile.classes
            )
            return []
        is_staged = any(item.label in _SAID_OF_PRODUCTIONS for f in self.facts for item in f.items)
        if (
            is_staged
            and not (words or self.entity.description)
            and self.items("origin", "language")
        ):
            words = [Word("production")]
        words = words or [Word(gloss) for gloss in [_gloss(self.entity.description)] if gloss]
        if self.profile.has_ended and not self.verbatim:
            # The past tense says that it is no more.
            words = [word._replace(text=_BYGONE.sub("", word.text)) for word in words]
        return list(map(self._with_repeats, words))

    def _plainer(self, kind: Item) -> str | None:
        return None if self.verbatim else _PLAINER.get(kind.value.text)

    def _goes_without_saying(self, kind: str) -> bool:
        """A battle is a military conflict, and what takes place is an event."""
        name = self.profile.name
        if not self.facts or name.lower().removeprefix("the ") == kind.lower():
            return bool(self.facts)
        if "event" in self.profile.classes:
            takes_place = any(map(is_taking_place, self.facts))
            return takes_place and (kind.endswith("event") or is_in_name(kind, name))
        return is_in_name(kind, name) and not has_more_to_open_with(self.facts)

    def _with_repeats(self, noun: Word) -> Word:
        """A `title` or a `form` that is the very noun needs no sentence of its own."""
        for fact in (fact for fact in self.facts if fact.is_plain):
            for item in (item for item in fact.items if _SAYS_A_KIND.search(item.label)):
                is_same = item.value.text.lower() == noun.text.lower() and noun.term in (
                    None,
                    item.term,
                )
                if is_same and item.marks[0] not in self.taken:
                    noun = Word(noun.text, noun.marks + self.take(item).marks, item.term)
        return noun

    def modifiers(self, heads: list[Word]) -> list[Word]:
        """A year, a nationality and genres, as in "a 1999 American comedy-drama film"."""
        is_gloss = not heads[0].marks and heads[0].text == _gloss(self.entity.description)
        if self.verbatim or is_gloss or not indefinite(heads[0].text):
            return []
        found, words = self.profile.classes, []
        if (
            "athlete" in found
            and not self.profile.has_ended
            and any(map(_ends_a_career, self.facts))
        ):
            words.append(Word("former"))
        released = self.items("release")
        if (
            "work" in found
            and found.isdisjoint(_ONGOING)
            and [len(item.value.text) for item in released] == [4]
        ):
            words.append(self.take(released[0]))
        first, _, rest = heads[0].text.partition(" ")
        stated = [
            names.demonym(item.value.text)
            for item in self.items("nationality", "origin", "country")
        ]
        if rest and stated == [first] and (adjectives := self._nationalities()):
            heads[0] = heads[0]._replace(text=rest)
            words += adjectives
        elif not any(names.demonym(word) for head in heads for word in head.text.split()):
            words += self._nationalities()
        words += self._features(words, heads)
        genres = self.items("genre") if found & {"work", "band"} else []
        is_one_noun = len({nouns.head(head.text) for head in heads}) == 1
        if is_one_noun and len(genres) + len(heads) <= 3 and all(map(_can_modify, genres)):
            styles = [self.take(item) for item in genres]
            if found & {"music", "band"}:
                styles = [
                    style._replace(text=re.sub(" music$", "", style.text)) for style in styles
                ]
            words += _with_and(styles)
        if words and (held := _HOW_OWNED.match(heads[0].text)):
            words.insert(0, Word(held[1], heads[0].marks))
            heads[0] = heads[0]._replace(text=heads[0].text[held.end() :])
        return words

    def _features(self, before: list[Word], heads: list[Word]) -> list[Word]:
        """ "Hindi-language", "black-and-white" and "Grade II listed", as far as there is room."""
        words = [self.take(item, f"{item.value.text}-language") for item in self._language()]
        room = _MOST_MODIFIERS - len(before) - len(words) - len(self.items("genre"))
        room -= sum(head.text.count(" ") for head in heads)
        for fact in (fact for fact in self.facts if fact.is_simple and room > 0):
            (item,) = fact.items
            feature = _FEATURE.fullmatch(fact.frame.wording)
            if feature and fact.frame.source == "written" and self.profile.nature != "person":
                words.append(self.take(item, feature[2] or "-".join(feature[1].split())))
        return words

    def _language(self) -> list[Item]:
        items = self.items("language")
        if self.profile.classes.isdisjoint(_IN_A_LANGUAGE):
            items = [item for item in items if item.label in _SAID_OF_PRODUCTIONS]
        is_one_word = len(items) == 1 and re.fullmatch("[A-Z][a-z]+", items[0].value.text)
        return items if is_one_word else []

    def _nationalities(self) -> list[Word]:
        found = self.profile.classes
        if self.profile.nature == "person":
            items = self.items("nationality")
        else:
            items = self.items("origin") if found & _OF_A_COUNTRY else []
            # The country of a painting or a shop is where it is, and belongs to its address.
            is_placed = any(is_placing(fact) and fact.role != "country" for fact in self.facts)
            is_national = found & {"work", "organisation", "award"} and not found & {
                "place",
                "artifact",
            }
            items = items or (self.items("country") if is_national and not is_placed else [])
        adjectives = [self.mined.demonym(item.value.text) for item in items]
        if len(set(adjectives)) > 2 or not all(adjectives):
            return []
        # Not "a German German-language film", nor "the Dutch Press is a Dutch publisher".
        echoes = [item.value.text for item in self._language()]
        echoes += self.profile.name.split() if "organisation" in found else []
        if not set(adjectives).isdisjoint(echoes):
            return []
        words: dict[str, Word] = {}
        for word in starmap(self.take, zip(items, adjectives, strict=True)):
            first = words.setdefault(word.text, word)
            words[word.text] = first._replace(marks=tuple({*first.marks, *word.marks}))
        return _with_and(list(words.values()))


def noun_phrase(modifiers: list[Word], heads: list[Word]) -> list[Token]:
    """Kinds of one work share their noun: "a silent comedy film"."""
    noun = heads[0].text.rpartition(" ")[2]
    parts = [[head] for head in heads]
    if "work" in classes.of_type(noun) and all(head.text.endswith(f" {noun}") for head in heads):
        *others, last = sorted(heads, key=_closeness)
        parts = [[*(each._replace(text=each.text[: -len(noun) - 1]) for each in others), last]]
    elif " " in heads[0].text:
        # "a Chinese dynasty and state", "an association football manager and player".
        shared = heads[0].text.removesuffix(noun)
        if all(head.text.startswith(shared) for head in heads) and not _has_tail(shared):
            parts[1:] = [[head._replace(text=head.text.removeprefix(shared))] for head in heads[1:]]
    phrases: list[list[Word]] = []
    has_article = False
    for part in parts:
        words = part if phrases else [*modifiers, *part]
        article = indefinite(part[-1].text) and nouns.indefinite_article(words[0].text)
        if _ONE_OF_ITS_KIND.match(part[0].text) and not part[0].marks:
            article = "the"
        is_shared = has_article and not _has_tail(part[-1].text)
        phrases.append(
            [Word(article, part[0].marks), *words] if article and not is_shared else words
        )
        has_article = bool(article)
    return listed(phrases)


def _ends_a_career(fact: Fact) -> bool:
    time = fact.items[0].value.time
    return fact.frame.leading_words == "active until" and time is not None and not time.is_future


def _closeness(head: Word) -> int:
    """Adjectives stand before nouns: "a silent comedy short film"."""
    modifier = head.text.split()[0]
    if modifier in _NEXT_TO_ITS_NOUN:
        return 2 + _NEXT_TO_ITS_NOUN.index(modifier)
    return 0 if is_adjective(modifier) or modifier.endswith(("ed", "ent")) else 1


def _with_and(words: list[Word]) -> list[Word]:
    return [token for token in listed([[word] for word in words]) if isinstance(token, Word)]


def _has_tail(noun: str) -> bool:
    return not PREPOSITIONS.isdisjoint(noun.split())


def _is_noun(item: Item) -> bool:
    text = item.value.text
    is_quality = " " not in text and not indefinite(text) and not classes.of_type(text)
    return item.value.kind in ("name", "common") and not is_quality


def _can_modify(item: Item) -> bool:
    text = item.value.text
    is_short = re.fullmatch(r"[\w-]+(?: [a-z-]+)?", text)
    return bool(is_short) and not nouns.is_plural(text) and "work" not in classes.of_type(text)


def _gloss(description: str | None) -> str | None:
    """A source's short description, if it can follow "is"."""
    text = re.sub(r" ?\([^()]*\d[^()]*\)$", "", description or "").strip()
    fits = 0 < len(text.split()) <= 14 and not re.search(r"[.;:]|\b(?:is|was|are)\b", text)
    return text if fits and "Wikimedia" not in text else None
