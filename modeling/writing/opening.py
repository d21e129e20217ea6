"""The first sentence of a description, which says what the thing is."""

import re
from dataclasses import dataclass

from modeling.english import names, nouns
from modeling.english.clauses import (
    COMMA,
    GLUE,
    Clause,
    Marks,
    Reference,
    Sentence,
    Tense,
    Token,
    VerbPhrase,
    Word,
    listed,
)
from modeling.english.realiser import coordinated, first_word, is_passive, reduced
from modeling.english.words import DETERMINERS, PREPOSITIONS, is_adjective
from modeling.kg import classes
from modeling.writing.entities import Profile, Profiles
from modeling.writing.facts import Fact, Item
from modeling.writing.implied import HUMAN, is_narrower
from modeling.writing.mentions import in_lower_case, indefinite
from modeling.writing.points import Point, is_placing

_MOST_NOUNS = 4
_MOST_WORDS = 30
_MOST_PHRASES = 2
_PREMISES = frozenset({"restaurant", "hotel", "museum", "school"})
_NO_TYPE = HUMAN | {"thing", "agent", "entity", "item", "resource"}
_NEXT_TO_ITS_NOUN = ("short", "television", "documentary", "feature", "drama", "video", "studio")
_DEFINITE = re.compile(r"(?:capital|first|second|third|last|only|\w+est|most|\d+(?:st|nd|rd|th)) ")


@dataclass
class Opening:
    """`facts` are those that it leaves to later sentences."""

    profile: Profile
    subject: list[Token]
    noun_phrase: list[Token]
    marks: Marks
    facts: list[Fact]

    def sentence(self, points: list[Point]) -> Sentence:
        """Takes from `points` where the thing is and who made it."""
        tokens = list(self.noun_phrase)
        room = _MOST_WORDS - sum(t.text.count(" ") + 1 for t in tokens if isinstance(t, Word))
        has_tail = any(
            isinstance(t, Word) and not PREPOSITIONS.isdisjoint(t.text.split()) for t in tokens
        )
        placed: list[list[Token]] = []
        made: list[list[Token]] = []
        for point in list(points):
            words = self._reduced(point, is_last=len(points) == 1 and not made)
            if not words or point.length > room:
                continue
            is_bare = isinstance(words[0], Word) and words[0].text.split()[0] in PREPOSITIONS
            if is_bare and not (has_tail or placed):
                placed.append(words)
            elif not is_bare and len(made) < _MOST_PHRASES:
                made.append(words)
            else:
                continue
            points.remove(point)
            room -= point.length
        tokens += [token for words in placed for token in words]
        tokens += [COMMA] if made and (placed or has_tail) else []
        phrase = VerbPhrase("be", self.tense, [*tokens, *coordinated(made)], self.marks)
        return Sentence([Clause(self.subject, [phrase], self.profile.plural)])

    @property
    def tense(self) -> Tense:
        return "past" if self.profile.has_ended else "present"

    def _reduced(self, point: Point, is_last: bool) -> list[Token] | None:
        """A passive that would otherwise be the whole of a second sentence belongs here too."""
        fact = point.facts[0]
        belongs = point.theme in ("maker", "location") or fact.role == "industry"
        belongs |= (
            is_last
            and point.shape == "verb"
            and is_passive(point.clause.phrases[0])
            and point.theme not in ("end", "status", "reference")
        )
        belongs &= all(len(each.items) <= 3 for each in point.facts)
        if not belongs or point.shape != "verb" or self.profile.nature == "person":
            return None
        if fact.aspect != "plain" or fact.is_cut or any(i.is_qualified for i in fact.items):
            return None
        phrase = point.clause.phrases[0]
        is_based = first_word(phrase) == "based" and _PREMISES.isdisjoint(self.profile.classes)
        if fact.role == "industry" or (is_placing(fact) and not is_based):
            # "operates in the steel industry" and "is located in Peru" need only their "in".
            first, *rest = phrase.complement
            lead = re.search(r"\b(?:in|at)\b.*", first.text) if isinstance(first, Word) else None
            return [Word(lead[0], phrase.marks), *rest] if lead else None
        is_active = phrase.verb != "be"
        if is_active and (point.theme != "maker" or first_word(phrase) in DETERMINERS):
            return None
        return reduced(phrase)


def open_with(
    facts: list[Fact], profile: Profile, profiles: Profiles, is_root: bool, keep_one: bool
) -> Opening | None:
    """None if nothing says what the subject is. `keep_one` leaves a fact for a second sentence."""
    builder = _Builder(facts, profile, profiles)
    kinds = builder.kinds(is_root)
    if not kinds:
        return None
    dates = builder.life_dates()
    modifiers = builder.modifiers(kinds)
    if keep_one and not builder.remaining():
        if modifiers:
            builder.taken -= {mark for word in modifiers for mark in word.marks}
            modifiers = []
        elif len(kinds) > 1 and kinds[-1].marks:
            builder.taken -= set(kinds.pop().marks)
    head = nouns.head(kinds[0].text)
    if profile.nature == "thing" and not profile.plural and head.isalpha() and head.islower():
        is_countable = indefinite(head) and classes.of_type(head)
        profile.noun = head if is_countable else classes.noun_of(profile.classes)
    marks = tuple(mark for kind in kinds for mark in kind.marks)
    subject: list[Token] = [Reference(profile.term), *dates]
    return Opening(profile, subject, _noun_phrase(modifiers, kinds), marks, builder.remaining(True))


class _Builder:
    def __init__(self, facts: list[Fact], profile: Profile, profiles: Profiles) -> None:
        self.facts, self.profile, self.verbatim = facts, profile, profiles.verbatim
        self.entity = profiles.graph.entity(profile.term)
        self.taken: set[int] = set()

    def items(self, *roles: str) -> list[Item]:
        """Those that need no words but their own."""
        facts = [f for role in roles for f in self.facts if f.role == role and f.aspect == "plain"]
        items = (item for fact in facts for item in fact.items)
        return [
            i for i in items if not i.is_qualified and not i.aside and i.marks[0] not in self.taken
        ]

    def take(self, item: Item, text: str | None = None) -> Word:
        self.taken.update(item.marks)
        return Word(text or item.value.text, item.marks, item.term)

    def remaining(self, finally_: bool = False) -> list[Fact]:
        left = [(f, [i for i in f.items if i.marks[0] not in self.taken]) for f in self.facts]
        for fact, items in left if finally_ else ():
            fact.is_further = len(items) < len(fact.items)
            fact.items = items
        return [fact for fact, items in left if items]

    def kinds(self, is_root: bool) -> list[Word]:
        """The nouns: its types, a person's occupations, and genres such as "drama film"."""
        is_person = self.profile.nature == "person"
        items = [i for i in self.items("type", *["occupation"] * is_person) if _is_noun(i)]
        if is_person and any(f.role == "occupation" for f in self.facts):
            typed = self.items("type")
            items = [
                i for i in items if i not in typed or "person" in classes.of_type(i.value.text)
            ]
        if "work" in self.profile.classes:
            genres = [i for i in self.items("genre") if "work" in classes.of_type(i.value.text)]
            items += [
                item for item in genres if _is_noun(item) and len(item.value.text.split()) <= 4
            ]
        items.sort(key=lambda item: not PREPOSITIONS.isdisjoint(item.value.text.split()))
        kinds = [
            self.take(i, i.value.text if self.verbatim else in_lower_case(i.value.text))
            for i in items[:_MOST_NOUNS]
        ]
        own = in_lower_case(self.entity.type) if self.entity.type and is_root else ""
        is_said = any(own.lower() == k.text.lower() or is_narrower(k.text, own) for k in kinds)
        is_stated = any(fact.role == "type" for fact in self.facts)
        if (
            own
            and own.lower() not in _NO_TYPE
            and not (is_said or is_stated or (is_person and kinds))
        ):
            kinds.append(Word(own))
        if not kinds and is_root and (gloss := _gloss(self.entity.description)):
            kinds.append(Word(gloss))
        return kinds

    def life_dates(self) -> list[Token]:
        born, died = (self.items(role) for role in ("birth date", "death date"))
        dated = [f for f in self.facts if f.role in ("birth date", "death date")]
        single = len(born) <= 1 >= len(died) and len(born) + len(died) == len(dated)
        if not single or not dated or not all(item.value.time for item in born + died):
            return []
        words = [self.take(item, item.value.time and item.value.time.brief) for item in born + died]
        if len(words) == 1:
            inside = [Word("born" if born else "died", words[0].marks), words[0]]
        else:
            is_spaced = any(" " in word.text or "-" in word.text for word in words)
            inside = [words[0], *([Word("–")] if is_spaced else [GLUE, Word("–"), GLUE]), words[1]]
        return [Word("("), *inside, Word(")")]

    def modifiers(self, kinds: list[Word]) -> list[Word]:
        """A year, a nationality and genres, as in "a 1999 American comedy-drama film"."""
        first = kinds[0].text
        if self.verbatim or not (kinds[0].marks or self.entity.type) or not indefinite(first):
            return []
        words: list[Word] = []
        is_work = "work" in self.profile.classes
        released = self.items("release")
        if is_work and len(released) == 1 and re.fullmatch(r"\d{4}", released[0].value.text):
            words.append(self.take(released[0]))
        if not any(names.demonym(word) for kind in kinds for word in kind.text.split()):
            words += self._nationalities()
        genres = self.items("genre") if is_work or "band" in self.profile.classes else []
        short = all(re.fullmatch(r"[\w-]+(?: [a-z-]+)?", item.value.text) for item in genres)
        if (
            short
            and len(genres) + len(kinds) <= 3
            and len({nouns.head(k.text) for k in kinds}) == 1
        ):
            plain = [
                i
                for i in genres
                if not classes.of_type(i.value.text) & {"work"}
                and not nouns.is_plural(i.value.text)
            ]
            fitting = [i for i in plain if i.value.kind == "common" or " " not in i.value.text]
            words += _and([self.take(item, in_lower_case(item.value.text)) for item in fitting])
        return words

    def _nationalities(self) -> list[Word]:
        found = self.profile.classes
        is_placed = any(is_placing(fact) and fact.role != "country" for fact in self.facts)
        is_national = "work" in found or (
            "organisation" in found and "place" not in found and not is_placed
        )
        roles = (
            ["nationality"]
            if self.profile.nature == "person"
            else ["origin"] * bool(found & {"work", "food", "band", "organisation"})
        )
        items = self.items(*roles) or (
            self.items("country") if is_national and "artwork" not in found else []
        )
        adjectives = [names.demonym(item.value.text) for item in items]
        if not 0 < len(items) <= 2 or not all(adjectives) or len(set(adjectives)) < len(items):
            return []
        return _and(
            [self.take(item, adjective) for item, adjective in zip(items, adjectives, strict=True)]
        )


def _and(words: list[Word]) -> list[Word]:
    return [token for token in listed([[word] for word in words]) if isinstance(token, Word)]


def _is_noun(item: Item) -> bool:
    text = item.value.text
    is_quality = " " not in text and not indefinite(text) and not classes.of_type(text)
    return item.value.kind in ("name", "common") and not is_quality


def _gloss(description: str | None) -> str | None:
    """A source's short description, if it can follow "is"."""
    text = re.sub(r" ?\([^()]*\d[^()]*\)$", "", description or "").strip()
    fits = 0 < len(text.split()) <= 14 and not re.search(r"[.;:]|\b(?:is|was|are)\b", text)
    return text if fits and "Wikimedia" not in text else None


def _noun_phrase(modifiers: list[Word], kinds: list[Word]) -> list[Token]:
    """Nouns with one head share it: "a silent comedy film"."""
    head = kinds[0].text.rpartition(" ")[2]
    shares = "work" in classes.of_type(head) and all(k.text.endswith(f" {head}") for k in kinds)
    if len(kinds) > 1 and shares:
        kinds = sorted(kinds, key=lambda kind: _closeness(kind.text.split()[0]))
        parts = [
            [
                *(kind._replace(text=kind.text.removesuffix(f" {head}")) for kind in kinds[:-1]),
                kinds[-1],
            ]
        ]
    else:
        parts = [[kind] for kind in kinds]
    tokens: list[list[Token]] = []
    has_article = False
    for part in parts:
        words = [*([] if tokens else modifiers), *part]
        article = indefinite(part[-1].text)
        article = (
            "the"
            if _DEFINITE.match(part[0].text) and not part[0].marks
            else article and nouns.indefinite_article(words[0].text)
        )
        is_shared = has_article and article and PREPOSITIONS.isdisjoint(part[-1].text.split())
        tokens.append(
            [Word(article, part[0].marks), *words] if article and not is_shared else list(words)
        )
        has_article = bool(article)
    return listed(tokens)


def _closeness(modifier: str) -> int:
    """Adjectives stand before nouns: "a silent comedy short film"."""
    if modifier in _NEXT_TO_ITS_NOUN:
        return 2 + (modifier != "drama")
    return 0 if is_adjective(modifier) or modifier.endswith(("ed", "ent")) else 1
