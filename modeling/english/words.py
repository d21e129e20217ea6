"""The closed classes of English words, and telling adjectives and adverbs."""

import re
from collections.abc import Sequence

from modeling.english.lexicon import word_set


def set_of(text: str) -> frozenset[str]:
    return frozenset(text.split())


ARTICLES = set_of("a an the")
DETERMINERS = ARTICLES | set_of("all any both each every her his its no one some their this")
LIGHT_PREPOSITIONS = set_of("of in on at to by for from with as into within under")
"""Those that add so little of their own that a text may use them without being given them."""
PROPER_ADJECTIVES = word_set("words", "proper_adjectives")
PREPOSITIONS = LIGHT_PREPOSITIONS | set_of(
    """aboard about above across after against along alongside amid among amongst around atop before
    behind below beneath beside between beyond despite during inside near off onto opposite outside
    over per since than through throughout toward towards underneath unlike until upon versus via
    without"""
)
PARTICLES = set_of("up out down away back apart together")
CONJUNCTIONS = set_of("and or but nor and/or &")
BE = set_of("is are was were be been being")
HAVE = set_of("has have had having")
DO = set_of("do does did")
MODALS = set_of("can cannot could may might must shall should will would")
AUXILIARIES = MODALS | DO | set_of("is are was were has have had")
"""The finite ones, which take "not" after them."""
RELATIVES = set_of("which who that whose where")
THING_PRONOUNS = set_of("it its they their them")
PERSONAL_PRONOUNS = set_of("he she him his her hers himself herself")
FUNCTION_WORDS = (
    ARTICLES
    | LIGHT_PREPOSITIONS
    | BE
    | HAVE
    | RELATIVES
    | THING_PRONOUNS
    | set_of("and also both while there this one 's , . ;")
)
"""Words that state no fact. Trained models depend on exactly this set."""
NEGATIONS = set_of("not never no neither nor isn't wasn't doesn't")
NUMBER_WORDS = set_of(
    """zero two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen
    sixteen seventeen eighteen nineteen twenty thirty forty fifty sixty seventy eighty ninety
    hundred thousand million billion dozen twice first second third fourth fifth sixth seventh
    eighth ninth tenth"""
)

_ADVERBS = word_set("words", "adverbs")
_NOT_ADVERBS = word_set("words", "not_adverbs")
_ADJECTIVES = word_set("words", "adjectives")
_NOT_ADJECTIVES = word_set("words", "not_adjectives")
_ADJECTIVE_ENDING = re.compile(
    r"\w{2}(?:[ai]ble|ous|ful|less|ive|ical|ic|tural|ional|mental|most|-free|proof)$"
)


def is_adjective(word: str) -> bool:
    by_ending = bool(_ADJECTIVE_ENDING.search(word)) and word not in _NOT_ADJECTIVES
    return by_ending or word in _ADJECTIVES


def is_adverb(word: str) -> bool:
    by_ending = len(word) > 4 and word.endswith("ly") and word.islower()
    return word in _ADVERBS or (by_ending and word not in _NOT_ADVERBS)


def stem(word: str) -> str:
    """Enough of a word to tell that `discovered` says `discoverer`."""
    return word.removesuffix("s").removesuffix("ed").removesuffix("e")[:5]


def in_a_row(items: Sequence[str]) -> str:
    """A, B and C."""
    return " and ".join(filter(None, [", ".join(items[:-1]), items[-1]]))


def with_s(word: str) -> str:
    """A regular plural, or a verb's third person."""
    if word.endswith("y") and word[-2:-1] not in "aeiou":
        return f"{word[:-1]}ies"
    return f"{word}es" if word.endswith(("s", "x", "z", "ch", "sh")) else f"{word}s"
