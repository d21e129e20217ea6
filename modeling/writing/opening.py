"""The first sentence of a description, which says what the thing is."""

import re
from dataclasses import dataclass

from modeling.english import names, nouns
from modeling.english.clauses import (
    COMMA,
    GLUE,
    PAUSE,
    Clause,
    Reference,
    Sentence,
    Tense,
    Token,
    VerbPhrase,
    Word,
)
from modeling.english.values import quoted
from modeling.kg import classes
from modeling.kg.graph import Graph
from modeling.kg.names import predicate_key
from modeling.writing.addresses import is_placing
from modeling.writing.attributes import model_words, with_attributes
from modeling.writing.codes import is_a_code
from modeling.writing.entities import EntityProfile, Profiles
from modeling.writing.facts import Fact
from modeling.writing.kinds import Kinds, is_countable, noun_phrase
from modeling.writing.modifiers import modifiers_of
from modeling.writing.points import Point
from modeling.writing.tails import Tail, is_medium

_SAY_A_KIND = ("type", "occupation", "genre", "origin", "language")
_VAGUE = "piece type kind form sort part unit item entity prix noir opening isolate".split()
_TITLES = ("title", "summary", "abstract", "subject", "subject line")


@dataclass
class Opening:
    profile: EntityProfile
    subject: list[Token]
    noun_phrase: list[Token]
    facts: list[Fact]
    """Those that it leaves to be said."""

    @property
    def terms(self) -> list[str]:
        return [token.term for token in self.noun_phrase if token.term]

    def sentence(self, points: list[Point]) -> Sentence:
        """What it says is taken from `points`."""
        texts = [token.text for token in self.noun_phrase if isinstance(token, Word)]
        more = Tail(self.profile, " ".join(texts).split()).tokens(points)
        marks = tuple(mark for token in self.noun_phrase for mark in token.marks)
        is_former = any(text.startswith("former ") for text in texts)
        is_gone = self.profile.has_ended and not (is_former and "place" in self.profile.classes)
        tense: Tense = "past" if is_gone else "present"
        phrase = VerbPhrase("be", tense, [*self.noun_phrase, *more], marks)
        return Sentence([Clause(self.subject, [phrase], self.profile.plural)])


def has_opening(graph: Graph, subject: str) -> bool:
    """Whether the writer says what it is, from something that is no triple."""
    entity = graph.entity(subject)
    return bool(entity.type or entity.description)


def open_with(
    facts: list[Fact], profile: EntityProfile, profiles: Profiles, is_root: bool, keep_one: bool
) -> Opening | None:
    """None if nothing says what the subject is. `keep_one` leaves a fact for a second sentence."""
    says_a_kind = any(f.role in _SAY_A_KIND or f.items[0].label == "model" for f in facts)
    if not (says_a_kind or has_opening(profiles.graph, profile.term)):
        return None
    kinds = Kinds(facts, profile, profiles)
    heads, model = kinds.nouns(is_root), model_words(kinds)
    if not heads:
        if not model:
            return None
        model = with_attributes(model[:-1], kinds, model[-1:]) + model[-1:]
        article = Word(nouns.indefinite_article(model[0].text), model[-1].marks)
        return Opening(profile, [Reference(profile.term)], [article, *model], kinds.left())
    media = [item.value.text for fact in facts if is_medium(fact, profile) for item in fact.items]
    if not heads[0].marks and len(media) == 1 and any(heads[0].text in medium for medium in media):
        heads[0] = Word("work")  # Not "a watercolor in watercolor on paper".
    first, _, rest = heads[0].text.partition(" ")
    if rest == "painting" and any(medium.startswith(f"{first} ") for medium in media):
        heads[0] = heads[0]._replace(text=rest)  # Not "an oil painting in oil on canvas".
    if not profiles.verbatim:
        heads[-1] = _with_country_in_address(heads[-1], facts)
    subject = [Reference(profile.term), *_life_dates(kinds), *_title_of_a_code(kinds)]
    modifiers = modifiers_of(kinds, heads, model)
    if keep_one and all(mark in kinds.taken for fact in facts for mark in fact.marks):
        kept, modifiers = ([heads.pop()], modifiers) if heads[1:] else (modifiers, [])
        kinds.taken -= {mark for word in kept for mark in word.marks}
    if not profile.plural and (profile.nature == "thing" or "person" in profile.classes):
        profile.noun = _short_noun(profile, [nouns.head(head.text) for head in heads])
    return Opening(profile, subject, noun_phrase(modifiers, heads), kinds.left())


def _with_country_in_address(kind: Word, facts: list[Fact]) -> Word:
    """A "commune of France" that lies in Calvados is "a commune in Calvados, France"."""
    match = re.fullmatch(r"([a-z ]+?) (?:of|in) (?:the )?([A-Z].*)", kind.text)
    places = [fact for fact in facts if is_placing(fact)]
    if not match or "country" in classes.of_type(match[1]) or not names.is_country(match[2]):
        return kind
    if not places or not all(fact.is_simple for fact in places):
        return kind
    items = [fact.items[0] for fact in places]
    if not any(names.is_country(item.value.text) for item in items):
        if items[1:] or "," in items[0].value.text:
            return kind
        items[0].aside = [COMMA, Word(match[2], kind.marks), PAUSE]
    elif all(item.value.text != match[2] for item in items):
        return kind
    return kind._replace(text=match[1])


def _short_noun(profile: EntityProfile, heads: list[str]) -> str | None:
    """The word in "the film". The Duchy of Savoy is "the duchy", and no state is "the monarchy"."""
    if "settlement" in profile.classes:
        heads.sort(key=lambda head: "settlement" not in classes.of_type(head))
    elif "country" in profile.classes:
        named = nouns.head(profile.name.lower())
        is_form = "country" in classes.of_type(named) and named != "dynasty"
        heads = [named if is_form else "state" if heads[0] == "state" else "country"]
    head = heads[0]
    if profile.nature == "person":
        # A manager's games were played as a player.
        is_safe = not (heads[1:] and "athlete" in profile.classes)
        return head if is_safe and head.islower() and "person" in classes.of_type(head) else None
    is_plain = head.isalpha() and head.islower() and is_countable(head) and head not in _VAGUE
    return head if is_plain else classes.noun_of(profile.classes)


def _title_of_a_code(kinds: Kinds) -> list[Token]:
    """ "BIO 214 (Marine Ecology)"."""
    if kinds.verbatim or kinds.profile.nature == "person" or not is_a_code(kinds.profile.name):
        return []
    titles = [fact for fact in kinds.facts if predicate_key(fact.predicate) in _TITLES]
    if len(titles) != 1 or not titles[0].is_simple or titles[0].frame.source == "user":
        return []
    (item,) = titles[0].items
    text = item.value.text
    if item.marks[0] in kinds.taken or text.count(" ") > 11 or "(" in text:
        return []
    is_name = item.value.kind == "name" and not re.search(r" [a-z]{4}", text)
    return [Word("("), kinds.take(item, text if is_name else quoted(text)), Word(")")]


def _life_dates(kinds: Kinds) -> list[Token]:
    """ "(1867–1934)", or "(born May 4, 1970)"."""
    born, died = kinds.items("birth date"), kinds.items("death date")
    given = [i for f in kinds.facts if f.role in ("birth date", "death date") for i in f.items]
    times = [item.value.time for item in born + died]
    if born[1:] or died[1:] or not given or len(given) > len(times) or not all(times):
        return []
    first, *last = (kinds.take(i, i.value.time and i.value.time.brief) for i in born + died)
    if not last:
        return [Word("("), Word("born" if born else "died", first.marks), first, Word(")")]
    glue = [] if re.search(r"[ -]", first.text + last[0].text) else [GLUE]
    return [Word("("), first, *glue, Word("–"), *glue, *last, Word(")")]
