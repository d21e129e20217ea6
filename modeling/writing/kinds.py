"""The nouns that say what a thing is: "a science fiction film", "a poet and judge"."""

import re

from modeling.english import nouns, senses
from modeling.english.clauses import Token, Word, listed
from modeling.english.words import PREPOSITIONS, is_adjective
from modeling.kg import classes
from modeling.kg.names import predicate_key
from modeling.writing.addresses import is_taking_place
from modeling.writing.articles import in_lower_case, indefinite
from modeling.writing.entities import EntityProfile, Profiles
from modeling.writing.facts import Fact, Item
from modeling.writing.implied import has_more_to_open_with
from modeling.writing.narrowing import HUMAN, is_in_name, is_narrower

_MOST_NOUNS = 4
_NO_TYPE = HUMAN | {"thing", "agent", "entity", "item", "resource"}
_MERE_EVENTS = ("event", "societal event", "sports event", "sporting event", "social event")
_NEXT_TO_ITS_NOUN = tuple(
    "action comedy drama documentary short television feature video studio railway".split()
)
_ONE_OF_ITS_KIND = re.compile(r"(?:capital|first|second|third|last|only|\w+est|most|\d+\w\w) ")
_SAYS_A_KIND = re.compile(r"\b(?:title|type|form|category|class|position|kind|role)\b")
_BYGONE = re.compile(r"^(?:historical|former) (?=(?:\w+ )?(?:country|state|region)\b)")
_PLAINER = {
    "human": "person",
    "music album": "album",
    "musical work/composition": "musical work",
    "tv series": "television series",
    "tv episode": "television episode",
    "natural place": "natural feature",
    "olympics": "Olympic event",
    "screening event": "screening",
    "type of chemical entity": "chemical",
    "church building": "church",
    "human settlement": "settlement",
    "fictional human": "fictional character",
    "television series episode": "television episode",
    "television series season": "television season",
    "version, edition or translation": "edition",
    "version, edition, or translation": "edition",
    "business enterprise": "business",
}
"""Wikidata's and schema.org's names for kinds that people call otherwise."""
SAID_OF_PRODUCTIONS = ("cast member", "original language of film or tv show", "film editor")


class Kinds:
    """Takes from one subject's facts the values that can stand in that phrase."""

    def __init__(self, facts: list[Fact], profile: EntityProfile, profiles: Profiles) -> None:
        self.facts, self.profile, self.verbatim = facts, profile, profiles.verbatim
        self.mined = profiles.phrasebook.mined
        self.entity = profiles.graph.entity(profile.term)
        self.described = profiles.outgoing.keys()
        """The terms that have facts of their own."""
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

    def left(self) -> list[Fact]:
        """The facts, without the values that were taken."""
        for fact in self.facts:
            left = [item for item in fact.items if item.marks[0] not in self.taken]
            fact.is_further, fact.items = len(left) < len(fact.items), left
        return [fact for fact in self.facts if fact.items]

    def nouns(self, is_root: bool) -> list[Word]:
        """Its types, a person's occupations, and genres such as "drama film"."""
        is_person = self.profile.nature == "person"
        items = self.items("type")
        if is_person:
            # In a staff list, somebody's "type" may be "Permanent".
            items = [i for i in items if "person" in classes.of_type(i.value.text)]
            items += self.items("occupation")
        if "work" in self.profile.classes:
            genres = (item for item in self.items("genre") if item.value.text.count(" ") < 5)
            items += [item for item in genres if "work" in classes.of_type(item.value.text)]
        items = sorted(filter(_is_noun, items), key=_place_among_nouns)
        words = [self.take(item, self._plainer(item)) for item in items[:_MOST_NOUNS]]
        if not is_root:
            return words
        own = in_lower_case(self.entity.type or "")
        is_said = any(own.lower() == w.text.lower() or is_narrower(w.text, own) for w in words)
        is_said |= bool(own) and self._goes_without_saying(own)
        is_stated = words and (is_person or any(fact.role == "type" for fact in self.facts))
        if own and own.lower() not in _NO_TYPE and not is_said and not is_stated:
            words.append(Word(own if self.verbatim else _PLAINER.get(own, own)))
        if is_said and not words:
            self.profile.noun = classes.noun_of(
                classes.of_type(self.profile.name) or self.profile.classes
            )
            return []
        # A book has an "original language" too.
        staging = (f for f in self.facts if predicate_key(f.predicate) != "original language")
        is_staged = any(item.label in SAID_OF_PRODUCTIONS for f in staging for item in f.items)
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

    def is_gloss(self, head: Word) -> bool:
        """Whether it is the source's own description."""
        return not head.marks and head.text == _gloss(self.entity.description)

    def _plainer(self, kind: Item) -> str | None:
        text = kind.value.text
        if self.verbatim:
            return None
        if (
            (key := predicate_key(text)) in _PLAINER
            or self.profile.plural
            or not nouns.is_plural(text)
        ):
            return _PLAINER.get(key)
        lowered = in_lower_case(text)
        return nouns.singular(lowered) if lowered.islower() else f"one of the {text}"

    def _goes_without_saying(self, kind: str) -> bool:
        """A battle is a military conflict, and what takes place is an event."""
        name = self.profile.name
        if not self.facts or name.lower().removeprefix("the ") == kind.lower():
            return bool(self.facts)
        if "event" in self.profile.classes:
            takes_place = any(is_taking_place(f) or f.role == "event start" for f in self.facts)
            return takes_place and (kind in _MERE_EVENTS or is_in_name(kind, name))
        is_vague = kind in ("organisation", "organization") or not has_more_to_open_with(self.facts)
        return is_vague and is_in_name(kind, name)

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


def noun_phrase(modifiers: list[Word], heads: list[Word]) -> list[Token]:
    """Kinds of one work share their noun: "a silent comedy film"."""
    noun = heads[0].text.rpartition(" ")[2]
    parts = [[head] for head in heads]
    # "a war film" and "a film based on a novel".
    tailed = [head for head in heads[1:][-1:] if head.text.startswith(f"{noun} ")]
    others = heads[: len(heads) - len(tailed)]
    is_one = "work" in classes.of_type(noun) or noun in ("school", "station", "museum", "bridge")
    if is_one and all(head.text.endswith(f" {noun}") for head in others):
        *others, last = sorted(others, key=_closeness) + tailed
        parts = [[*(each._replace(text=each.text[: -len(noun) - 1]) for each in others), last]]
    elif " " in heads[0].text:
        # "a Chinese dynasty and state", "an association football manager and player".
        shared = heads[0].text.removesuffix(noun)
        if all(head.text.startswith(shared) for head in heads) and not _has_tail(shared):
            parts[1:] = [[head._replace(text=head.text.removeprefix(shared))] for head in heads[1:]]
    phrases: list[list[Word]] = []
    has_article = False
    for part in parts:
        words = part if phrases else sorted([*modifiers, *part], key=lambda w: w.text != "lost")
        article = nouns.indefinite_article(words[0].text) if is_countable(part[-1].text) else ""
        if _ONE_OF_ITS_KIND.match(part[0].text) and not part[0].marks:
            article = "the"
        is_shared = has_article and not _has_tail(part[-1].text)
        phrases.append(
            [Word(article, part[0].marks), *words] if article and not is_shared else words
        )
        has_article = bool(article)
    return listed(phrases)


def is_countable(kind: str) -> bool:
    """What has a name of its own is "a red wine" or "a paper"."""
    return kind.rpartition(" ")[2] in senses.SORTS or bool(indefinite(kind))


def _closeness(head: Word) -> int:
    """Adjectives stand before nouns: "a silent comedy short film"."""
    modifier = head.text.split()[0]
    if modifier in _NEXT_TO_ITS_NOUN:
        return 2 + _NEXT_TO_ITS_NOUN.index(modifier)
    if modifier == "lost":
        return -1
    if modifier.endswith(("'s", "s'")):
        return 0
    return 0 if is_adjective(modifier) or modifier.endswith(("ed", "ent")) else 1


def _place_among_nouns(kind: Item) -> tuple[bool, bool]:
    """What a thing is comes before its standing: "a villa and heritage monument"."""
    return _has_tail(kind.value.text), kind.value.text.endswith((" monument", "brand"))


def _has_tail(noun: str) -> bool:
    return not PREPOSITIONS.isdisjoint(noun.split())


def _is_noun(item: Item) -> bool:
    text = item.value.text
    is_quality = " " not in text and not is_countable(text) and not classes.of_type(text)
    return item.value.kind in ("name", "common") and (not is_quality or nouns.is_plural(text))


def _gloss(description: str | None) -> str | None:
    """A source's short description, if it can follow "is"."""
    text = re.sub(r" ?\([^()]*\d[^()]*\)$", "", description or "").strip()
    fits = 0 < len(text.split()) <= 14 and not re.search(r"[.;:]|\b(?:is|was|are)\b", text)
    return text if fits and "Wikimedia" not in text else None
