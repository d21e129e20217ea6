"""Finding a graph's entities in a text: exact, then n-gram, then parse-tree matching."""

import re
from collections.abc import Iterator, Mapping, Sequence
from itertools import accumulate, pairwise
from typing import NamedTuple

from modeling.english.literals import parse_date, parse_quantity
from modeling.kg.graph import Graph
from modeling.masking import normalise
from modeling.masking.ngrams import partial_spans
from modeling.masking.normalise import Word
from modeling.masking.parsing import Parser

EXACT = 1.01
_ALIAS = 0.8
_ENOUGH_OF_A_NAME = 0.45
_ENOUGH_OF_A_PROPER_NAME = 0.2


class Match(NamedTuple):
    start: int
    end: int
    term: str
    share: float
    """How much of the name the span gives, or `EXACT`."""

    def overlaps(self, other: "Match") -> bool:
        return self.start < other.end and other.start < self.end


def find_mentions(
    graph: Graph,
    text: str,
    aliases: Mapping[str, Sequence[str]] | None = None,
    parser: Parser | None = None,
) -> list[Match]:
    """Mentions from left to right, none overlapping. `aliases` gives other spellings by name."""
    words = normalise.words_of(text)
    candidates = []
    for term in graph.terms:
        name = graph.entity(term).name
        spans = _spans(text, words, name, (aliases or {}).get(name, ()))
        candidates += [Match(start, end, term, share) for start, end, share in spans]
    candidates.sort(key=lambda match: (-_strength(match), match.start, match.term))
    chosen = _choose(candidates, text)
    for term in graph.terms:
        if all(match.term != term for match in chosen):
            chosen = _make_room(term, chosen, candidates)
    # Parsing is slow, so it is kept for the texts that need it.
    if parser and (claims := _open_claims(chosen, candidates, text)):
        chosen = _widen_to_phrases(chosen, claims, parser(text))
    return [_with_closing_marks(m, text, graph.entity(m.term).name) for m in sorted(chosen)]


def mention_order(graph: Graph, text: str) -> tuple[str, ...]:
    """The terms that a text mentions, in order of first mention."""
    return tuple(dict.fromkeys(match.term for match in find_mentions(graph, text)))


def _spans(
    text: str, words: list[Word], name: str, aliases: Sequence[str]
) -> Iterator[tuple[int, int, float]]:
    if date := parse_date(name):
        yield from ((*span, EXACT) for span in normalise.date_spans(text, date))
        return
    if quantity := parse_quantity(name):
        yield from ((*span, EXACT) for span in normalise.quantity_spans(text, quantity))
        return
    yield from ((*span, EXACT) for span in _exact_spans(words, normalise.squash(name)))
    for alias in aliases:
        yield from (
            (start, end, _ALIAS)
            for start, end in _exact_spans(words, normalise.squash(alias))
            if not text[start].islower()
        )
    for acronym in normalise.initials(name):
        yield from (
            (start, end, _ALIAS)
            for start, end in _exact_spans(words, acronym)
            if text[start:end].isupper()
        )
    yield from partial_spans(text, words, name)


def _exact_spans(words: list[Word], squashed: str) -> Iterator[tuple[int, int]]:
    """Whole words that spell `squashed`, wherever the spaces and punctuation fall."""
    letters = "".join(word.folded for word in words)
    if not squashed or squashed not in letters:
        return
    edges = accumulate((len(word.folded) for word in words), initial=0)
    word_at = {offset: index for index, offset in enumerate(edges)}
    for found in re.finditer(f"(?={re.escape(squashed)})", letters):
        first, after = word_at.get(found.start()), word_at.get(found.start() + len(squashed))
        if first is not None and after:
            yield words[first].start, words[after - 1].end


def _strength(match: Match) -> float:
    # Most of a long name beats the whole of a short name inside it.
    return (match.end - match.start) * match.share**2


def _choose(candidates: list[Match], text: str) -> list[Match]:
    chosen: list[Match] = []
    for match in candidates:
        if any(match.overlaps(other) for other in chosen):
            continue
        is_repeat = any(other.term == match.term for other in chosen)
        if _stands_alone(match, text):
            enough = _ENOUGH_OF_A_PROPER_NAME
        else:
            enough = 0.65 if is_repeat else _ENOUGH_OF_A_NAME
        if match.share >= enough and not (is_repeat and _is_stray(match, text)):
            chosen.append(match)
    return chosen


def _stands_alone(match: Match, text: str) -> bool:
    """A capitalised span that is not a piece of some longer name."""
    return (
        text[match.start].isupper()
        and match.end - match.start > 2
        and not re.search(r"\b(?!The |In |At )[A-Z]\w*[ -]$", text[: match.start])
        and not re.match(r"[ -][A-Z]", text[match.end :])
    )


def _is_stray(match: Match, text: str) -> bool:
    return match.share < 0.65 and text[match.start : match.end].isdigit()


def _make_room(term: str, chosen: list[Match], candidates: list[Match]) -> list[Match]:
    """Give an unfound entity a span that another can spare: `Texas` in `Abilene, Texas`."""
    for wanted in candidates:
        if wanted.term != term or wanted.share < _ENOUGH_OF_A_NAME:
            continue
        kept = [match for match in chosen if not match.overlaps(wanted)] + [wanted]
        for loser in (match for match in chosen if match.overlaps(wanted)):
            remainders = (
                match
                for match in candidates
                if match.term == loser.term
                and match.overlaps(loser)
                and match.share >= _ENOUGH_OF_A_NAME
                and not any(match.overlaps(other) for other in kept)
            )
            if remainder := next(remainders, None):
                kept.append(remainder)
            elif loser.share > wanted.share + 0.3 or (
                loser.share == EXACT and loser.end - loser.start > wanted.end - wanted.start
            ):
                break
        else:
            if {match.term for match in kept} > {match.term for match in chosen}:
                return kept
    return chosen


def _open_claims(chosen: list[Match], candidates: list[Match], text: str) -> list[Match]:
    """What cheaper matching left open: pieces of a missing name, and names with words inside."""
    found = {match.term for match in chosen}
    pieces = sorted(match for match in candidates if match.share < _ALIAS)
    interrupted = [
        left._replace(end=right.end)
        for left, right in pairwise(pieces)
        if left.term == right.term
        and re.fullmatch(r"(?: [A-Z]\w+)+ ", text[left.end : right.start])
    ]
    return interrupted + [match for match in candidates if match.term not in found]


def _widen_to_phrases(
    chosen: list[Match], claims: list[Match], phrases: list[tuple[int, int]]
) -> list[Match]:
    """A noun phrase goes to the first entity that claims part of it, if it holds no other."""
    for start, end in phrases:
        inside = (claim for claim in claims if start <= claim.start and claim.end <= end)
        if claim := next(inside, None):
            phrase = claim._replace(start=start, end=end)
            covered = [match for match in chosen if match.overlaps(phrase)]
            if all(match.term == phrase.term for match in covered):
                chosen = [match for match in chosen if match not in covered] + [phrase]
    return chosen


def _with_closing_marks(match: Match, text: str, name: str) -> Match:
    """Take in a bracket that the span opened, and the full stop of `F.C.` inside a sentence."""
    span, rest = text[match.start : match.end], text[match.end :]
    abbreviated = name.endswith(".") or (re.search(r"\.\w$", span) and not span[-1].isdigit())
    if (span.count("(") > span.count(")") and rest.startswith(")")) or (
        abbreviated and re.match(r"\.(?:[.,'’]| +[a-z(])", rest)
    ):
        return match._replace(end=match.end + 1)
    return match
