"""From a clause tree to words in order, with tense and agreement."""

import re
from functools import lru_cache
from itertools import groupby

from modeling.english import verbs
from modeling.english.clauses import (
    COMMA,
    STOP,
    Clause,
    Reference,
    Sentence,
    Token,
    VerbPhrase,
    Word,
    joined,
)
from modeling.english.words import ARTICLES, PREPOSITIONS, is_adjective, is_adverb, set_of

_BE = {"present": ("is", "are"), "past": ("was", "were"), "perfect": ("has been", "have been")}
_TAKE_A_LIST = set_of("accept allow contain include offer require support use")
_PERIOD = re.compile(r"(?:from|since|until|to) .*\d{3}")


def sentence_tokens(sentence: Sentence) -> list[Token]:
    clauses = [[*c.subject, *predicate_tokens(c.phrases, c.plural)] for c in sentence.clauses]
    opener = [*sentence.opener, COMMA] if sentence.opener else []
    return [*opener, *joined(clauses, COMMA, before_last=True), STOP]


def predicate_tokens(phrases: list[VerbPhrase], plural: bool = False) -> list[Token]:
    """Coordinated verb phrases, with a verb that they share said once."""
    runs: list[list[list[Token]]] = []
    phrases = with_counts_first(phrases)
    for number, phrase in enumerate(phrases):
        if number and shares_verb(phrases[number - 1], phrase):
            is_due = phrase.verb != phrases[number - 1].verb
            rest = _without_repeated_preposition(phrase, phrases[number - 1])
            if (
                phrase.verb == "play"
                and not is_due
                and first_word(phrase) != first_word(phrases[number - 1])
            ):
                runs[-1][-1] += rest  # "played for Leeds as a winger"
                continue
            runs[-1].append([Word(f"to {phrase.verb}", phrase.marks)] * is_due + rest)
        else:
            runs.append([[_verb(phrase, plural), *phrase.complement]])
    parts = [coordinated(run) for run in runs]
    return joined(parts, COMMA, before_last=True) if runs and runs[-1][1:] else coordinated(parts)


def with_counts_first(phrases: list[VerbPhrase]) -> list[VerbPhrase]:
    """ "has 3 rooms and a rent of $900", or the rooms would be part of the rent."""
    if not phrases[1:]:
        return phrases
    return [
        phrase
        for has, run in groupby(phrases, lambda each: each.verb == "have")
        for phrase in (sorted(run, key=lambda each: first_word(each) in ARTICLES) if has else run)
    ]


def _without_repeated_preposition(phrase: VerbPhrase, before: VerbPhrase) -> list[Token]:
    """ "belongs to the genus A and the family B"."""
    first, other = (each.complement[0] if each.complement else None for each in (phrase, before))
    if isinstance(first, Word) and isinstance(other, Word) and not first.term:
        words = first.text.split()
        if (
            words[0] in PREPOSITIONS
            and words[1:2] == ["the"]
            and other.text.split()[:2] == words[:2]
        ):
            return [first._replace(text=" ".join(words[1:])), *phrase.complement[1:]]
    return phrase.complement


def shares_verb(left: VerbPhrase, right: VerbPhrase) -> bool:
    """As in "was made by A and sold by B", "has a B and a C", or "is 4 m high and 2 m wide"."""
    if (left.tense, left.adverb) != (right.tense, right.adverb):
        return False
    if left.tense in ("due", "was due"):
        return True
    if left.verb == right.verb == "be" and first_word(right) in ARTICLES and _is_a_bare_noun(left):
        return True
    if first_word(left) == "born" and first_word(right) == "married":
        return False
    if left.verb == right.verb and left.verb in _TAKE_A_LIST:
        return PREPOSITIONS.isdisjoint((first_word(left), first_word(right)))
    if first_word(left) != first_word(right) and _ends_in_a_period(left) and left.verb != "be":
        return False  # Not "worked for A from 1957 and in the field of B".
    opening = _opening(left)
    return left.verb == right.verb and opening is not None and opening == _opening(right)


def _ends_in_a_period(phrase: VerbPhrase) -> bool:
    last = [token.text for token in phrase.complement[-2:] if isinstance(token, Word)]
    return first_word(phrase) in PREPOSITIONS and any(map(_PERIOD.match, last))


def _is_a_bare_noun(phrase: VerbPhrase) -> bool:
    """ "a developer", after which "and a member of" cannot be misread."""
    words = " ".join(t.text if isinstance(t, Word) else "of" for t in phrase.complement).split()
    return words[:1] in (["a"], ["an"]) and PREPOSITIONS.isdisjoint(words)


def _opening(phrase: VerbPhrase) -> str | None:
    """What kind of words follow the verb, if a second lot of the same could do without it."""
    first, word = phrase.complement[0] if phrase.complement else None, first_word(phrase)
    if phrase.verb == "be" and verbs.is_participle(word):
        return "passive"
    if word in PREPOSITIONS and phrase.verb != "be":
        return "preposition"
    words = [token for token in phrase.complement if isinstance(token, Word)]
    texts = [each.text for each in words]
    if phrase.verb == "have" and texts:
        if texts[-1].startswith("as "):
            return "role"
        is_a_state = verbs.is_only_participle(texts[-1].rpartition(" ")[2]) and texts[-1].islower()
        is_done = word in ("no", "to") or verbs.is_only_participle(word)
        return "noun" if texts[0][0].isdigit() or not (is_a_state or is_done) else None
    is_named = any(each.term and not each.text.islower() for each in words)
    if phrase.verb == "be" and word in ("in", "on") and texts[0] == word and is_named:
        return None if texts[3:] else "place"
    if phrase.verb == "be" and len(texts) == 1 and is_adjective(texts[0]) and " " not in texts[0]:
        return "adjective"
    return "noun" if isinstance(first, Word) and first.text[:1].isdigit() else None


def coordinated(parts: list[list[Token]]) -> list[Token]:
    """A comma before "and" shows where an inner list ends."""
    if len(parts) == 1:
        return parts[0]
    inner = (token.text for part in parts[:-1] for token in part if isinstance(token, Word))
    return joined(parts, COMMA, any(text in ("and", "or", ",") for text in inner))


def relative_tokens(clause: Clause, pronoun: str) -> list[Token]:
    """The clause with "who" or "which" for its subject, or "whose" if that is a possessive."""
    subject = clause.subject[0]
    owns = subject.owns if isinstance(subject, Reference) else None
    opening = [Word("whose"), owns] if owns else [Word(pronoun)]
    return [*opening, *predicate_tokens(clause.phrases, clause.plural)]


def reduced(phrase: VerbPhrase) -> list[Token] | None:
    """The phrase as it follows a noun: "directed by A", "in Peru", "featuring B"."""
    first = first_word(phrase)
    if phrase.adverb or phrase.tense not in ("present", "past"):
        return None
    if phrase.verb == "be":
        fits = is_passive(phrase) or first in PREPOSITIONS or is_adjective(first)
        return phrase.complement if fits else None
    if phrase.tense == "past" or phrase.verb in ("have", "do"):
        return None
    return [Word(verbs.inflect(phrase.verb, "gerund"), phrase.marks), *phrase.complement]


def is_passive(phrase: VerbPhrase) -> bool:
    return phrase.verb == "be" and verbs.is_participle(first_word(phrase))


def first_word(phrase: VerbPhrase) -> str:
    """The complement's first word that is no adverb, unless it opens with a value."""
    first = phrase.complement[0] if phrase.complement else None
    if not isinstance(first, Word) or first.term:
        return ""
    return _first_word(first.text)


@lru_cache(maxsize=8192)
def _first_word(text: str) -> str:
    return next((word for word in text.split() if word == "not" or not is_adverb(word)), "")


def _verb(phrase: VerbPhrase, plural: bool) -> Word:
    if phrase.tense == "fixed":
        words = [phrase.verb]
    elif phrase.tense in ("due", "was due"):
        tense = "present" if phrase.tense == "due" else "past"
        return Word(
            f"{_BE[tense][plural]} due to {phrase.adverb} {phrase.verb}".replace("  ", " "),
            phrase.marks,
        )
    elif phrase.verb == "be":
        words = _BE[phrase.tense][plural].split()
    elif phrase.tense == "perfect":
        words = ["have" if plural else "has", verbs.inflect(phrase.verb, "participle")]
    else:
        form = "past" if phrase.tense == "past" else "base" if plural else "third"
        words = [verbs.inflect(phrase.verb, form)]
    follows = phrase.verb == "be" or phrase.tense == "perfect"
    words[follows:follows] = phrase.adverb.split()
    return Word(" ".join(words), phrase.marks, phrase.term)
