"""Telling which of a text's unexplained words are names."""

import re
from collections.abc import Callable, Iterable, Iterator

from modeling.english import units, verbs, words
from modeling.english.names import demonym
from modeling.evaluation.additions import WORD, opens_sentence
from modeling.kg.graph import Graph
from modeling.kg.names import fold
from modeling.masking.normalise import looks_like_demonym

_GRAMMAR = (
    words.FUNCTION_WORDS
    | words.DETERMINERS
    | words.PREPOSITIONS
    | words.CONJUNCTIONS
    | words.PERSONAL_PRONOUNS
    | words.NUMBER_WORDS
    | set(
        """we you i our these those another other such what if because although though whereas when
        however meanwhile moreover furthermore nevertheless nonetheless therefore thus hence besides
        instead likewise overall today here then next yet so""".split()
    )
)
_COMMON_NOUNS = frozenset(
    """mr mrs ms dr sir prof professor president vice prime minister mayor lord governor senator
    king queen chancellor chairman chief executive officer director general captain commander
    ceo tv dvd cd pc id""".split()
)
"""Titles and abbreviations, which have capitals and name nothing by themselves."""
_WITHIN_A_NAME = re.compile(r"[ -]| (?:[A-Z]\.|of|of the|de|van|von|&) ")
_SHARED_LETTERS = 4

_Run = list[re.Match[str]]


def extra_names(
    unexplained: Iterable[re.Match[str]],
    graph: Graph,
    is_usually_capitalised: Callable[[str], bool],
) -> list[str]:
    """One ordinary word with a capital, such as "Dessert", is no name. Several in a row are."""
    given = [graph.entity(term).name for term in graph.terms]
    names = []
    for run in _runs(filter(_may_be_a_name, unexplained)):
        name = run[0].string[run[0].start() : run[-1].end()]
        is_name = (run[1:] or is_usually_capitalised(name)) and not _COMMON_NOUNS.issuperset(
            word[0].lower() for word in run
        )
        if is_name and not any(_is_a_form_of(name, known) for known in given):
            names.append(name)
    return list(dict.fromkeys(names))


def _may_be_a_name(word: re.Match[str]) -> bool:
    lower = word[0].lower()
    if word[0].islower() or lower in _GRAMMAR or units.is_unit(word[0]):
        return False
    if opens_sentence(word):
        return not (words.is_adverb(lower) or verbs.is_participle(lower) or verbs.is_gerund(lower))
    return True


def _runs(found: Iterable[re.Match[str]]) -> Iterator[_Run]:
    run: _Run = []
    for word in found:
        if run and not _WITHIN_A_NAME.fullmatch(word.string, run[-1].end(), word.start()):
            yield run
            run = []
        run.append(word)
    if run:
        yield run


def _is_a_form_of(name: str, known: str) -> bool:
    """`USA` for `United States`, `Texan` for `Texas`, `Wilson` for `JamesWilson`."""
    if (adjective := demonym(name)) and adjective in map(demonym, [known, *re.split(",? ", known)]):
        return True
    starts = {word[:_SHARED_LETTERS] for word in WORD.findall(fold(known))}
    if looks_like_demonym(name) and fold(name)[:_SHARED_LETTERS] in starts and not adjective:
        return True
    return len(name) > _SHARED_LETTERS and bool(re.search(rf"{re.escape(name)}(?![a-z])", known))
