"""The first sentence of a description, which says what the thing is."""

import re
from dataclasses import dataclass
from itertools import dropwhile, takewhile

from modeling.english import names, nouns
from modeling.english.clauses import (
    AND,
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
    listed,
)
from modeling.english.realiser import (
    coordinated,
    first_word,
    is_passive,
    predicate_tokens,
    reduced,
    shares_verb,
)
from modeling.english.words import ARTICLES, DETERMINERS, PREPOSITIONS
from modeling.kg import classes
from modeling.writing.addresses import is_placing
from modeling.writing.articles import indefinite
from modeling.writing.entities import Profile, Profiles
from modeling.writing.facts import Fact
from modeling.writing.kinds import Kinds, noun_phrase
from modeling.writing.points import Point
from modeling.writing.sentences import APART

_MOST_WORDS = 28
_MOST_PHRASES = 2
_MOST_NAMES = 3
_VAGUE = ("piece", "type", "kind", "form", "sort", "part", "unit", "item", "entity")
_LOOKAHEAD = 2
_BARE_WORDS = 4
_SUPPORTS = ("canvas", "panel", "paper", "wood", "cardboard", "copper", "board", "linen", "vellum")
_MEDIA = re.compile(r"(?:art )?medium|materials?|made from material")
_PREMISES = frozenset({"restaurant", "hotel", "museum", "school"})


@dataclass
class Opening:
    profile: Profile
    subject: list[Token]
    noun_phrase: list[Token]
    facts: list[Fact]
    """Those that it leaves to be said."""

    @property
    def terms(self) -> list[str]:
        return [token.term for token in self.noun_phrase if token.term]

    @property
    def words(self) -> list[str]:
        return [
            w for token in self.noun_phrase if isinstance(token, Word) for w in token.text.split()
        ]

    def sentence(self, points: list[Point]) -> Sentence:
        """Takes from `points` where the thing is and who made it, or else what it does."""
        is_person = self.profile.nature == "person"
        more = [] if is_person else self._phrases(points)
        if capital := _capital(points, self.profile, len(self.words) + len(more)):
            more += [*[COMMA] * bool(more or not PREPOSITIONS.isdisjoint(self.words)), *capital]
        clause = [] if more else self._relative_clause(points)
        more = more or clause or ([] if is_person else self._any_phrase(points))
        verbs = [point.facts[0].frame.verb for point in points]
        if verbs == ["be"] and not (capital or clause or is_person):
            more += self._second_noun(points, len(more))
        marks = tuple(mark for token in self.noun_phrase for mark in token.marks)
        tense: Tense = "past" if self.profile.has_ended else "present"
        phrase = VerbPhrase("be", tense, [*self.noun_phrase, *more], marks)
        return Sentence([Clause(self.subject, [phrase], self.profile.plural)])

    def _second_noun(self, points: list[Point], length: int) -> list[Token]:
        """ "is a city in Ghana and the birthplace of ...", if that is all that is left."""
        (point,), tense = points, "past" if self.profile.has_ended else "present"
        phrase = point.clause.phrases[0] if point.shape == "verb" else None
        if (
            not phrase
            or (phrase.tense, phrase.adverb) != (tense, "")
            or first_word(phrase) not in ARTICLES
        ):
            return []
        if length > 5 or point.conjunctions or "and" in self.words:
            return []
        points.clear()
        return [AND, *phrase.complement]

    def _phrases(self, points: list[Point]) -> list[Token]:
        """ "in Leeds, founded by A and owned by B"."""
        room, has_tail = _MOST_WORDS - len(self.words), not PREPOSITIONS.isdisjoint(self.words)
        place: list[Token] = []
        phrases: list[list[Token]] = []
        for point in sorted(points, key=lambda point: not _is_medium(point.facts[0], self.profile)):
            tokens = self._reduced(point, is_last=len(points) == 1)
            if not tokens or point.length > room:
                continue
            is_bare = isinstance(tokens[0], Word) and tokens[0].text.split()[0] in PREPOSITIONS
            if has_tail if is_bare else len(phrases) == _MOST_PHRASES:
                continue
            if is_bare:
                place, has_tail = tokens, True
            else:
                phrases.append(tokens)
            points.remove(point)
            room -= point.length
        return [*place, *[COMMA] * bool(phrases and has_tail), *coordinated(phrases)]

    def _any_phrase(self, points: list[Point]) -> list[Token]:
        """A bare "is a film" goes on "written by A and produced by B", or "on the Suigun Line"."""
        if len(self.words) > _BARE_WORDS or not PREPOSITIONS.isdisjoint(self.words):
            return []
        phrases: list[list[Token]] = []
        for point in takewhile(_can_follow_a_noun, points[:_MOST_PHRASES]):
            (phrase,) = point.clause.phrases
            if not (tokens := reduced(phrase)) or (phrases and not is_passive(phrase)):
                break
            phrases.append(tokens)
            points.remove(point)
            if not is_passive(phrase) or point.theme != "production":
                break
        return coordinated(phrases)

    def _relative_clause(self, points: list[Point]) -> list[Token]:
        """A bare "is a festival" goes on "that took place in ...", with what shares the verb."""
        start = next(
            (n for n, point in enumerate(points[:_LOOKAHEAD]) if self._leads_on(point)), None
        )
        if start is None:
            return []
        # "Born in Oslo" needs a verb to lean on, and a price is no part of what a thing is.
        others = [
            point
            for point in points[start + 1 :]
            if point.shape == "verb" and point.theme not in APART
        ]
        is_born = any(str(point.facts[0].role).startswith("birth") for point in points[:start])
        is_needed = is_born and not others
        if is_needed or (points[start].theme == "commerce" and points[1:]):
            return []
        run = points.pop(start).clause.phrases[:]
        for point in points[start:]:
            if point.shape != "verb" or not shares_verb(run[-1], point.clause.phrases[0]):
                break
            run += points.pop(start).clause.phrases
        pronoun = Word("who" if self.profile.nature == "person" else "that", run[0].marks)
        return [pronoun, *predicate_tokens(run, self.profile.plural)]

    def _leads_on(self, point: Point) -> bool:
        is_short = point.length + len(self.words) <= _MOST_WORDS and not point.is_closed
        if point.shape != "verb" or not is_short or point.theme in (*APART, "status", "name"):
            return False
        if self.profile.nature == "person":
            # It saves a name, where there is no pronoun. A birth has an opening of its own.
            is_one_of_many = self.words[0] in ("a", "an")
            return is_one_of_many and not self.profile.has_pronoun and point.theme != "origin"
        is_clear = PREPOSITIONS.isdisjoint(set(self.words) - {"of"}) and len(self.words) <= 7
        return is_clear and point.clause.phrases[0].verb not in ("be", "have")

    def _reduced(self, point: Point, is_last: bool) -> list[Token] | None:
        """A passive that would otherwise be the whole of a second sentence belongs here too."""
        fits = all(f.is_plain and len(f.items) <= _MOST_NAMES for f in point.facts)
        if point.shape == "sentence" or not fits or point.is_closed:
            return None
        fact, (phrase,) = point.facts[0], point.clause.phrases
        if _is_medium(fact, self.profile):
            return _medium(phrase)
        if fact.role == "origin" and "work" in self.profile.classes:
            return phrase.complement if first_word(phrase) == "from" else None
        if point.shape != "verb":
            return None
        if first_word(phrase) == "about" and point.theme == "content":
            return phrase.complement
        is_based = first_word(phrase) == "based" and _PREMISES.isdisjoint(self.profile.classes)
        is_based &= not fact.items[0].label.startswith("locat")
        if fact.role == "industry" or (is_placing(fact) and phrase.verb != "take" and not is_based):
            # "operates in the steel industry" and "is located in Peru" need only their "in".
            first, *rest = phrase.complement
            lead = re.search(r"\b(?:in|at)\b.*", first.text) if isinstance(first, Word) else None
            return [Word(lead[0], phrase.marks), *rest] if lead else None
        if phrase.verb != "be":
            is_credit = point.theme == "maker" and first_word(phrase) not in DETERMINERS
            return reduced(phrase) if is_credit else None
        is_alone = is_last and is_passive(phrase) and point.theme not in (*APART, "status")
        tokens = reduced(phrase) if is_alone or point.theme in ("maker", "location") else None
        if tokens and isinstance(first := tokens[0], Word) and self.words[-1:] == ["painting"]:
            return [first._replace(text=first.text.replace("painted", "created")), *tokens[1:]]
        return tokens


def open_with(
    facts: list[Fact], profile: Profile, profiles: Profiles, is_root: bool, keep_one: bool
) -> Opening | None:
    """None if nothing says what the subject is. `keep_one` leaves a fact for a second sentence."""
    kinds = Kinds(facts, profile, profiles)
    if not (heads := kinds.nouns(is_root)):
        return None
    media = [item.value.text for fact in facts if _is_medium(fact, profile) for item in fact.items]
    if not heads[0].marks and len(media) == 1 and any(heads[0].text in medium for medium in media):
        heads[0] = Word("work")  # Not "a watercolor in watercolor on paper".
    if not profiles.verbatim:
        heads[-1] = _with_country_in_address(heads[-1], facts)
    subject = [Reference(profile.term), *_life_dates(kinds)]
    modifiers = kinds.modifiers(heads)
    if keep_one and all(mark in kinds.taken for fact in facts for mark in fact.marks):
        kept, modifiers = ([heads.pop()], modifiers) if heads[1:] else (modifiers, [])
        kinds.taken -= {mark for word in kept for mark in word.marks}
    for fact in facts:
        left = [item for item in fact.items if item.marks[0] not in kinds.taken]
        fact.is_further, fact.items = len(left) < len(fact.items), left
    if not profile.plural and (profile.nature == "thing" or "person" in profile.classes):
        profile.noun = _short_noun(profile, [nouns.head(head.text) for head in heads])
    return Opening(profile, subject, noun_phrase(modifiers, heads), [f for f in facts if f.items])


def _with_country_in_address(kind: Word, facts: list[Fact]) -> Word:
    """A "commune of France" that lies in Calvados is "a commune in Calvados, France"."""
    match = re.fullmatch(r"([a-z ]+?) (?:of|in) (?:the )?([A-Z].*)", kind.text)
    places = [fact for fact in facts if is_placing(fact)]
    if not match or "country" in classes.of_type(match[1]) or not names.is_country(match[2]):
        return kind
    if not places or not all(fact.is_simple for fact in places):
        return kind
    items = [fact.items[0] for fact in places]
    if not any(names.demonym(item.value.text) == names.demonym(match[2]) for item in items):
        if items[1:] or "," in items[0].value.text:
            return kind
        items[0].aside = [COMMA, Word(match[2], kind.marks), PAUSE]
    return kind._replace(text=match[1])


def _short_noun(profile: Profile, heads: list[str]) -> str | None:
    """The word in "the film". The Duchy of Savoy is "the duchy", and no state is "the monarchy"."""
    if "settlement" in profile.classes:
        heads.sort(key=lambda head: "settlement" not in classes.of_type(head))
    elif "country" in profile.classes:
        named = nouns.head(profile.name.lower())
        is_form = "country" in classes.of_type(named) and named != "dynasty"
        heads = [named if is_form else "state" if heads[0] == "state" else "country"]
    head = heads[0]
    if profile.nature == "person":
        is_all = not heads[1:] and head.islower() and "person" in classes.of_type(head)
        return head if is_all else None
    is_plain = head.isalpha() and head.islower() and indefinite(head) and head not in _VAGUE
    return head if is_plain else classes.noun_of(profile.classes)


def _can_follow_a_noun(point: Point) -> bool:
    is_said_early = point.theme in ("origin", "production", "content", "relations", "location")
    is_short = point.length <= _MOST_WORDS // 2 and not point.is_closed
    if point.shape != "verb" or not (is_said_early and is_short):
        return False
    (phrase,) = point.clause.phrases
    return phrase.verb == "be" and (is_passive(phrase) or first_word(phrase) in ("on", "about"))


def _capital(points: list[Point], profile: Profile, length: int) -> list[Token]:
    """ "with its capital at Turin", which is taken from `points`."""
    for point in points:
        fact, fits = point.facts[0], length + point.length <= _MOST_WORDS and not point.is_closed
        is_alone = point.shape == "noun" and fact.is_simple and not point.facts[1:]
        if fact.role == "capital" and is_alone and fits:
            points.remove(point)
            (phrase,) = point.clause.phrases
            words = f"with {'their' if profile.plural else 'its'} capital at"
            return [Word(words, phrase.marks), *phrase.complement]
    return []


def _medium(phrase: VerbPhrase) -> list[Token]:
    """ "in oil paint on canvas"."""
    tokens = list(dropwhile(lambda token: not token.term, phrase.complement))
    values = [token for token in tokens if isinstance(token, Word) and token.term]
    supports = [value for value in values if value.text.split()[-1] in _SUPPORTS]
    if len(supports) != 1 or " on " in supports[0].text:
        return [Word("in", phrase.marks), *tokens]
    media = listed([[value] for value in values if value not in supports])
    return [*[Word("in", phrase.marks)] * bool(media), *media, Word("on", phrase.marks), *supports]


def _is_medium(fact: Fact, profile: Profile) -> bool:
    is_material = _MEDIA.fullmatch(fact.items[0].label) and fact.frame.source == "written"
    return bool(is_material) and "artwork" in profile.classes and fact.is_plain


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
