"""What follows the noun of an opening: "in Leeds, founded by A", or "that makes steel"."""

import re
from dataclasses import dataclass
from itertools import dropwhile, takewhile

from modeling.english.clauses import (
    AND,
    COMMA,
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
    with_counts_first,
)
from modeling.english.words import ARTICLES, DETERMINERS, PREPOSITIONS, stem
from modeling.writing.addresses import is_placing
from modeling.writing.entities import EntityProfile
from modeling.writing.facts import Fact
from modeling.writing.pairs import is_a_route
from modeling.writing.points import Point
from modeling.writing.sentences import APART

_MOST_WORDS = 28
_MOST_PHRASES = 2
_MOST_NAMES = 3
_LOOKAHEAD = 2
_BARE_WORDS = 4
_SUPPORTS = ("canvas", "panel", "paper", "wood", "cardboard", "copper", "board", "linen", "vellum")
_MEDIA = re.compile(r"(?:art )?medium|materials?|made from material")
_ECHOES = {"painting": ("painted", "created"), "composition": ("composed", "written")}
"""Nouns, each with a verb that would echo it and one that does not."""
_SAID_EARLY = ("origin", "production", "content", "relations", "location", "career")
_PREMISES = frozenset({"restaurant", "hotel", "museum", "school"})


@dataclass(frozen=True)
class Tail:
    profile: EntityProfile
    words: list[str]
    """Those of the noun phrase."""

    @property
    def _is_plural(self) -> bool:
        """The Seahawks are "a team that plays"."""
        return self.profile.plural and self.words[0] not in ("a", "an")

    def tokens(self, points: list[Point]) -> list[Token]:
        """Takes from `points` where the thing is and who made it, or else what it does."""
        is_person = self.profile.nature == "person"
        more = [] if is_person else self._phrases(points)
        if capital := _capital(points, self.profile, len(self.words) + len(more)):
            more += [*[COMMA] * bool(more or not PREPOSITIONS.isdisjoint(self.words)), *capital]
        clause = [] if more else self._relative_clause(points)
        more = more or clause or ([] if is_person else self._any_phrase(points))
        verbs = [point.facts[0].frame.verb for point in points]
        if (verbs == ["be"] or not more) and not (capital or clause or is_person):
            more += self._second_noun(points, len(more))
        return more or self._later_phrase(points)

    def _later_phrase(self, points: list[Point]) -> list[Token]:
        """Sooner than a bare "is a server": "with 32 cores", or whatever else can follow."""
        if len(self.words) > _BARE_WORDS or not PREPOSITIONS.isdisjoint(self.words):
            return []
        tense = "past" if self.profile.has_ended else "present"
        fitting = [p for p in points if _can_follow_at_all(p) and not self._echoes(p)]
        had = [p for p in fitting if _is_had(p.clause.phrases[0], tense)][:_MOST_PHRASES]
        for point in fitting:
            (phrase,) = point.clause.phrases
            if point in had:
                points[:] = [other for other in points if other not in had]
                phrases = with_counts_first([each.clause.phrases[0] for each in had])
                return [Word("with", phrase.marks), *coordinated([p.complement for p in phrases])]
            if self.profile.nature == "person":
                continue
            is_bare = first_word(phrase) in PREPOSITIONS and phrase.tense == tense
            if (is_passive(phrase) or is_bare) and phrase.verb == "be" and reduced(phrase):
                points.remove(point)
                return phrase.complement
            if self._leads_on(point):
                points.remove(point)
                words = predicate_tokens([phrase], self._is_plural)
                return [Word("that", phrase.marks), *words]
        return []

    def _is_its_own_verb(self, first: Token) -> bool:
        """Not "a quilt quilted by"."""
        return isinstance(first, Word) and first.text.startswith(f"{self.words[-1]}ed ")

    def _echoes(self, point: Point) -> bool:
        """Not "a release released by"."""
        return stem(first_word(point.clause.phrases[0])) == stem(self.words[-1])

    def _second_noun(self, points: list[Point], length: int) -> list[Token]:
        """ "is a city in Ghana and the birthplace of ...", if little else would follow."""
        point = next(
            (p for p in points[:_LOOKAHEAD] if p.facts[0].frame.verb == "be" and p.shape == "verb"),
            None,
        )
        tense = "past" if self.profile.has_ended else "present"
        if not point:
            return []
        phrase = point.clause.phrases[0]
        if (phrase.tense, phrase.adverb) != (tense, "") or first_word(phrase) not in ARTICLES:
            return []
        if length > 5 or point.conjunctions or "and" in self.words:
            return []
        points.remove(point)
        return [AND, *phrase.complement]

    def _phrases(self, points: list[Point]) -> list[Token]:
        """ "in Leeds, founded by A and owned by B"."""
        room, has_tail = _MOST_WORDS - len(self.words), not PREPOSITIONS.isdisjoint(self.words)
        place: list[Token] = []
        phrases: list[list[Token]] = []
        for point in sorted(points, key=lambda point: not is_medium(point.facts[0], self.profile)):
            tokens = self._reduced(point, is_last=len(points) == 1)
            if not tokens or point.length > room or self._is_its_own_verb(tokens[0]):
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
        return [pronoun, *predicate_tokens(run, self._is_plural)]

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
        if is_medium(fact, self.profile):
            return _medium(phrase)
        if fact.role == "origin" and "work" in self.profile.classes:
            return phrase.complement if first_word(phrase) == "from" else None
        if point.shape != "verb":
            return None
        if first_word(phrase) == "about" and point.theme == "content":
            is_short = not fact.items[1:] or all(i.value.kind == "common" for i in fact.items)
            return phrase.complement if is_short else None
        is_based = first_word(phrase) == "based" and _PREMISES.isdisjoint(self.profile.classes)
        is_based &= not fact.items[0].label.startswith("locat")
        if fact.role == "industry" or (is_placing(fact) and phrase.verb != "take" and not is_based):
            # "operates in the steel industry" and "is located in Peru" need only their "in".
            first, *rest = phrase.complement
            lead = re.search(r"\b(?:in|at)\b.*", first.text) if isinstance(first, Word) else None
            return [Word(lead[0], phrase.marks), *rest] if lead else None
        if is_a_route(fact):
            return phrase.complement
        if phrase.verb != "be":
            is_credit = point.theme == "maker" and first_word(phrase) not in DETERMINERS
            return reduced(phrase) if is_credit else None
        is_alone = (
            is_last
            and fact.items[0].label != "color"
            and is_passive(phrase)
            and point.theme not in (*APART, "status")
        )
        tokens = reduced(phrase) if is_alone or point.theme in ("maker", "location") else None
        if tokens and isinstance(first := tokens[0], Word) and self.words[-1] in _ECHOES:
            return [first._replace(text=first.text.replace(*_ECHOES[self.words[-1]])), *tokens[1:]]
        return tokens


def _can_follow_a_noun(point: Point) -> bool:
    is_said_early = point.theme in _SAID_EARLY
    is_short = point.length <= _MOST_WORDS // 2 and not point.is_closed
    if point.shape != "verb" or not (is_said_early and is_short):
        return False
    (phrase,) = point.clause.phrases
    return phrase.verb == "be" and (
        is_passive(phrase) or first_word(phrase) in ("on", "about", "active")
    )


def _can_follow_at_all(point: Point) -> bool:
    is_short = point.length <= _MOST_WORDS // 2 and not (point.is_closed or point.conjunctions)
    is_worth_it = point.theme not in (*APART, "status", "name") and not point.is_trivial
    is_plain = all(fact.is_plain for fact in point.facts)
    is_plain &= point.facts[0].frame.leading_words not in ("followed by", "preceded by")
    return point.shape == "verb" and is_short and is_worth_it and is_plain


def _is_had(phrase: VerbPhrase, tense: str) -> bool:
    return (phrase.verb, phrase.tense, phrase.adverb) == ("have", tense, "")


def _capital(points: list[Point], profile: EntityProfile, length: int) -> list[Token]:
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


def is_medium(fact: Fact, profile: EntityProfile) -> bool:
    is_material = _MEDIA.fullmatch(fact.items[0].label) and fact.frame.source == "written"
    return bool(is_material) and "artwork" in profile.classes and fact.is_plain
