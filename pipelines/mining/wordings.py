"""From a clause and one of its phrases to a frame, in the language of wordings."""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from modeling.english import nouns, verbs
from modeling.english.words import (
    ARTICLES,
    FUNCTION_WORDS,
    PERSONAL_PRONOUNS,
    PREPOSITIONS,
    THING_PRONOUNS,
    is_adjective,
    set_of,
)
from modeling.kg import classes
from pipelines.mining.clauses import Clause, Phrase
from pipelines.mining.tokens import Token

_SMALL_WORDS = FUNCTION_WORDS | PREPOSITIONS

# A frame with one of these says something of its subject that the fact does not.
_UNFIT = (
    PERSONAL_PRONOUNS
    | THING_PRONOUNS
    | set_of(
        """son daughter wife husband brother sister father mother widow man woman this these
        other another several many some same new only second third
        last one two three a's"""
    )
)

# "is a member of" says how two things stand. "is a village of" also says what the subject is.
_RELATIONS = set_of(
    """member part alumnus student recipient winner resident native citizen child home tributary
    subsidiary division affiliate episode sequel manufacturer producer moon coach manager head
    owner founder capital seat successor adaptation"""
)
_IDLE = _RELATIONS | {"place", "total", "appearance", "long", "tall", "high", "wide", "deep", "old"}

# These tell how a state began or ended, which its fact does not: "was traded to" for `team`.
_STEPS = set_of(
    """join leave sign trade transfer move return select choose commit enter enrol enroll enlist
    graduate start begin become form found establish raise port adapt premiere debut advance
    appoint elect declare add assume give describe cite"""
)

# Words of a predicate that a frame's shape, tense or value says for it.
_UNSAID = """date year num number count total current name location place body agency authority ship
    company team site country city area race cause unit actor contractor primary"""


class Pattern(NamedTuple):
    """A frame without its tense."""

    owner: str
    lemma: str
    is_passive: bool
    rest: str

    def wording(self, is_past: bool = False) -> str:
        subject = f"{{subject}}'s {self.owner}" if self.owner else "{subject}"
        return f"{subject} {self.verb(is_past)} {self.rest}"

    def verb(self, is_past: bool) -> str:
        form = "past" if is_past else "third"
        if self.is_passive:
            participle = "born" if self.lemma == "bear" else verbs.inflect(self.lemma, "participle")
            return f"{verbs.inflect('be', form)} {participle}"
        return verbs.inflect(self.lemma, form)


class Reading(NamedTuple):
    """One way to take a phrase as a frame for one of its objects."""

    pattern: Pattern
    token: Token
    is_past: bool | None
    is_direct: bool
    words: tuple[str, ...] = ()
    """As written between the verb and the object."""
    needs: str = ""
    """Words that must be the predicate's own."""


def readings(clause: Clause) -> Iterator[Reading]:
    for phrase in clause.phrases:
        yield from phrase_readings(clause, phrase)
    if not clause.owner:
        for token in nominal_heads(clause):
            yield Reading(Pattern("", "be", False, "{a object}"), token, clause.is_past, True)


def nominal_heads(clause: Clause) -> list[Token]:
    """The values in "is an English singer and actor" that are nouns of their own."""
    tokens = clause.nominal
    last = (at for at in range(len(tokens)) if at + 1 == len(tokens) or tokens[at + 1].text == ",")
    heads = (tokens[at] for at in last if tokens[at].claims and tokens[0].word != "the")
    return [head for head in heads if head is tokens[-1] or not _is_quality(head)]


def _is_quality(token: Token) -> bool:
    """As in "a private, coeducational college", or "a pop and jazz singer"."""
    if any(claim.predicate == "genre" for claim in token.claims):
        return True
    return not classes.of_type(token.text) and is_adjective(token.text.lower().split()[-1])


def phrase_readings(clause: Clause, phrase: Phrase) -> Iterator[Reading]:
    """The fullest first."""
    article = (phrase.article,) if phrase.article else ()
    described = [phrase.descriptor] if phrase.descriptor and all(phrase.descriptor) else []
    owner = nouns.singular(" ".join(clause.owner)) if clause.owner else ""
    for link, is_direct in phrase.ways:
        if "" in link or not _UNFIT.isdisjoint((*link, *phrase.tail)):
            continue
        for descriptor in (*(described if link != ("by",) else ()), ()):
            for token in phrase.objects:
                rest = _rest(link, descriptor, phrase, token.kind)
                pattern = Pattern(owner, clause.lemma, clause.is_passive, rest)
                shown = article if descriptor or not phrase.descriptor else ()
                words = (*link, *shown, *descriptor)
                yield Reading(
                    pattern, token, clause.is_past, is_direct, words, " ".join(descriptor)
                )


def _rest(link: tuple[str, ...], descriptor: tuple[str, ...], phrase: Phrase, kind: str) -> str:
    if kind == "date" and link[-1:] == ("on",):  # The writer chooses by the date's precision.
        link = (*link[:-1], "in")
    slot = "{a object}" if phrase.article in ("a", "an") else "{object}"
    article = ("the",) if phrase.article == "the" and (descriptor or phrase.tail) else ()
    return " ".join((*link, *article, *descriptor, slot, *phrase.tail))


def is_fit(kind: str, pattern: Pattern, predicate: str, is_common: bool) -> bool:
    """Whether it is whole, and can say no more than the fact, however often it was seen."""
    words = pattern.rest.split()
    if _says_more(kind, pattern, predicate) or _says_less(pattern, predicate):
        return False
    if pattern.owner and not only_echoes(pattern.owner, predicate):
        return False  # "'s father was born in"
    if pattern.owner and not _is_noun(pattern.owner.split()):
        return False
    if (
        pattern.lemma == "have"
        and words[-2:] == ["of", "{object}"]
        and not _is_noun(words[words[0] in ARTICLES : -2] or ["of"])
    ):
        return False
    if kind == "name" and (
        "between" in words or (pattern.lemma == "have" and words[1:] and words[0] == "{object}")
    ):
        return False  # "has {object} children" needs a number, and "between" a second value.
    is_copula = pattern.lemma == "be" and not pattern.is_passive
    if kind == "date" and words[-2:] != ["in", "{object}"] and not (pattern.owner and is_copula):
        return False  # "ran from"
    is_roundabout = sum(word in PREPOSITIONS for word in words) > 1 or not pattern.rest.islower()
    if is_roundabout and not only_echoes(pattern.rest, predicate):
        return False  # "was released in Japan by"
    if is_copula and not pattern.owner:
        says_kind = words[0] in ARTICLES and not echoes(words[1], predicate)
        if words == ["{object}"] or (says_kind and words[1] not in _RELATIONS):
            return False  # "is a moth of the {object} family"
    if is_common:
        return True
    # One or two sentences may be misread or mistyped, unless their shape is the commonest.
    if pattern.owner:
        return words == ["{object}"] or (pattern.is_passive and words[0] == "by")
    if pattern.is_passive:
        return len(words) == 2 and words[0] in PREPOSITIONS
    if pattern.lemma in ("be", "have"):
        if words[0] in ARTICLES and is_copula and words[1] == nouns.singular(predicate):
            return False  # "is the subgenus of" is `subgenus` turned round.
        has_no_article = pattern.lemma == "have" and (
            kind in ("number", "quantity") or "by" in words
        )
        return (
            "{a" not in words
            and "{object}" in words[-2:]
            and (has_no_article or not ARTICLES.isdisjoint(words))
        )
    # The predicate is itself the verb, as `carries` is.
    return kind == "date" or (words == ["{object}"] and verbs.has_form(predicate, "third", "past"))


def _says_more(kind: str, pattern: Pattern, predicate: str) -> bool:
    """By its verb, or by a noun of its own, as in "played college football at"."""
    is_step = pattern.lemma in _STEPS and not echoes(pattern.verb(is_past=True), predicate)
    if pattern.lemma.startswith("co-") or (is_step and kind != "date"):
        return True
    own = (word for word in pattern.rest.split() if nouns.singular(word) not in _IDLE)
    return not _stems(" ".join(own)) <= _stems(predicate)


def _says_less(pattern: Pattern, predicate: str) -> bool:
    """ "was designed by" is not `obverse designer`, nor "'s influence is" `influenced`."""
    has_noun = pattern.owner or (pattern.lemma == "be" and not pattern.is_passive)
    if has_noun and (verbs.is_only_participle(predicate) or verbs.is_gerund(predicate)):
        return True
    wording = pattern.wording()
    return only_echoes(wording, predicate) and not says_just(wording, predicate)


def _is_noun(words: list[str]) -> bool:
    return _SMALL_WORDS.isdisjoint(words) and not is_adjective(words[-1])


@lru_cache(maxsize=65_536)
def echoes(words: str, predicate: str) -> bool:
    """Whether they hold a word of the predicate, as "was directed by" does for `director`."""
    return not _stems(words).isdisjoint(_stems(predicate))


def only_echoes(words: str, predicate: str) -> bool:
    """Whether they say nothing that the predicate does not."""
    return frozenset() < _stems(words) - {"total"} <= _stems(predicate)


def says_just(words: str, predicate: str) -> bool:
    """Nor anything less: "was directed by" does not say `artistic director`."""
    return only_echoes(words, predicate) and _stems(predicate) <= _stems(f"{words} {_UNSAID}")


@lru_cache(maxsize=65_536)
def _stems(words: str) -> frozenset[str]:
    content = (
        w for w in words.lower().split() if w not in _SMALL_WORDS and "{" not in w and "}" not in w
    )
    return frozenset(map(_stem, content))


def _stem(word: str) -> str:
    lemma = form.lemma if (form := verbs.analyse(word)) else word
    lemma = {"bear": "birth", "die": "death", "marry": "spouse"}.get(lemma, lemma)
    for ending in ("ations", "ation", "ers", "ors", "er", "or", "ing", "ion", "ed", "s", "e"):
        if lemma.endswith(ending) and len(lemma) - len(ending) >= 3:
            lemma = lemma.removesuffix(ending)
            break
    return (lemma[:-1] if lemma[-2:] == lemma[-1:] * 2 else lemma)[:6]
