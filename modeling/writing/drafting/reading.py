"""Reading a draft back: it is used only if it claims exactly its statements, and nothing else."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import combinations
from typing import NamedTuple

from modeling.english import names, nouns
from modeling.english.words import FUNCTION_WORDS, is_adjective
from modeling.kg import classes
from modeling.masking.template import Ref, Template
from modeling.writing.addresses import size_of
from modeling.writing.drafting.claims import (
    Claim,
    Form,
    Parse,
    Phrase,
    Reading,
    form_of,
    root,
    without_labels,
)
from modeling.writing.drafting.evidence import parse_draft, value_kind
from modeling.writing.drafting.learned_frames import is_placing, own_roots, units_of
from modeling.writing.drafting.naming import may_be_plural
from modeling.writing.drafting.senses import Usable, Wanted
from modeling.writing.entities import Profiles

_INSIDE = [
    Form((), words, ())
    for words in (("be", "in"), ("be", "located", "in"), ("be", "from"), ("come", "from"))
] + [Form(("part",), ("be",), (), is_swapped=True)]
"""A predicate that can be said so can also be said by a comma, as in "Lima, Peru"."""


class Match(NamedTuple):
    claim: Claim
    wanted: Wanted
    usable: Usable
    reading: Reading


class ReadBack(NamedTuple):
    template: Template
    parse: Parse
    matches: list[Match]
    """For its claims in order, as far as each matches a statement of its own."""

    @property
    def is_matched(self) -> bool:
        return len(self.matches) == len(self.parse.claims)


class DraftReader:
    """Reads drafts of one group of statements. Mending and cutting often arrive at the same one."""

    def __init__(self, wanted: Sequence[Wanted], profiles: Profiles) -> None:
        self.wanted, self.profiles = wanted, profiles
        self._by_ends: dict[tuple[str, str], list[Wanted]] = defaultdict(list)
        for each in wanted:
            self._by_ends[each.triple.subject, each.triple.object].append(each)
        self._read: dict[tuple[str | Ref, ...], ReadBack | None] = {}
        self._frames: dict[tuple[Phrase, Wanted, bool], Usable | None] = {}

    def read_back(self, template: Template, whole: bool = True) -> ReadBack | None:
        """Unless it must be `whole`, a draft may leave some of the statements unsaid."""
        read = self.matched(template)
        is_enough = read and (not whole or len(read.matches) == len(self.wanted))
        return read if read and is_enough and _is_sound(read, self.wanted, self.profiles) else None

    def matched(self, template: Template) -> ReadBack | None:
        if (key := tuple(template)) not in self._read:
            self._read[key] = self._matched(template)
        return self._read[key]

    def _matched(self, template: Template) -> ReadBack | None:
        parse = parse_draft(template, self.profiles.graph)
        if not parse or not parse.claims:
            return None
        matches: dict[Claim, Match] = {}
        said: set[Wanted] = set()
        for claim in parse.claims:
            if not (match := self._match(claim, said, matches)):
                break
            matches[claim] = match
            said.add(match.wanted)
        return ReadBack(template, parse, list(matches.values()))

    def _match(self, claim: Claim, said: set[Wanted], before: dict[Claim, Match]) -> Match | None:
        for reading in claim.readings:
            head, phrase, within = reading
            for wanted in self._by_ends.get((head, claim.value), ()):
                if wanted in said:
                    continue
                if phrase:
                    usable = self.frame_for(phrase, wanted, False)
                else:
                    usable = _as_place(wanted, before[within] if within else None, self.profiles)
                if usable:
                    return Match(claim, wanted, usable, reading)
            for wanted in self._by_ends.get((claim.value, head), ()):
                if (
                    phrase
                    and wanted not in said
                    and (usable := self.frame_for(phrase, wanted, True))
                ):
                    return Match(claim, wanted, usable, reading)
        return None

    def frame_for(self, phrase: Phrase, wanted: Wanted, is_reversed: bool) -> Usable | None:
        if (key := (phrase, wanted, is_reversed)) not in self._frames:
            self._frames[key] = _frame_for(*key, self.profiles)
        return self._frames[key]


def _is_sound(read: ReadBack, wanted: Sequence[Wanted], profiles: Profiles) -> bool:
    """Whether every claim matches, and the text says nothing more and can be read no other way."""
    template, parse, matches = read
    ends = {term for match in matches for term in match.wanted.triple[::2]}
    return (
        read.is_matched
        and all(token.term in ends for token in template if isinstance(token, Ref))
        and all(_is_called(term, words, wanted, profiles) for term, words in parse.kinds)
        and all(_agrees(match, profiles) for match in matches)
        and not any(_has_one_for_many(match, read, profiles) for match in matches)
        and not any(_could_trade(*pair, profiles) for pair in combinations(matches, 2))
    )


def _frame_for(
    phrase: Phrase, wanted: Wanted, is_reversed: bool, profiles: Profiles
) -> Usable | None:
    name = profiles.graph.entity(wanted.triple.object).name
    is_time = value_kind(name) == "time" and not is_reversed
    form = form_of(phrase, is_time, units_of(wanted.relation))
    if phrase.is_adjective and (is_reversed or profiles.verbatim or not names.demonym(name)):
        return None
    if not units_of(wanted.relation).isdisjoint(form.noun) and wanted.unit:
        return None  # "its length in feet is 90 feet"
    is_people = names.demonym(name) and not names.is_country(name)
    wants_adjective = form.words[-1] == "from" or wanted.fact.frame.object_style == "adjective"
    if is_people and name.endswith("s") and wants_adjective and not phrase.is_adjective:
        return None  # "is from the Americans"
    is_count = wanted.fact.items[0].value.kind == "number" and not wanted.unit
    if (
        is_count
        and len(form.all_words) == 1
        and root(form.words[0]) not in own_roots(wanted.relation)
    ):
        return None  # "won 20"
    is_kind = form.words in (("be", "a"), ("be",)) and not form.noun
    if is_kind and (names.is_country(name) or (form.words[1:] and nouns.is_plural(name.lower()))):
        return None  # "is a Norway", or "is an Americans"
    if is_kind and not (is_reversed or _may_be_one(name, wanted, profiles)):
        return None
    for each in without_labels(form, own_roots(wanted.relation)):
        if usable := wanted.frames.get(each.swapped if is_reversed else each):
            return usable
    return None


def _may_be_one(kind: str, wanted: Wanted, profiles: Profiles) -> bool:
    """A dish is the "dessert" that its `course` names, but no "meal structure"."""
    found, own = classes.of_type(kind), profiles[wanted.triple.subject].classes
    if not found or wanted.fact.frame.wording == "{subject} is {a object}":
        return True
    return not found.isdisjoint(own) if own else "place" not in found


def _as_place(wanted: Wanted, inner: Match | None, profiles: Profiles) -> Usable | None:
    """`inner` put the same subject in the place that comes before this one."""
    if not is_placing(wanted.relation) or profiles[wanted.triple.subject].nature == "person":
        return None
    if wanted.relation == "country" and not _is_in_a_country(wanted, profiles):
        return None
    if inner:
        narrower, wider = (size_of(each.fact.items[0], profiles) for each in (inner.wanted, wanted))
        is_own = inner.wanted.triple.subject == wanted.triple.subject
        if not (is_own and is_placing(inner.wanted.relation) and narrower < wider):
            return None
    return next(filter(None, map(wanted.frames.get, _INSIDE)), None)


def _is_in_a_country(wanted: Wanted, profiles: Profiles) -> bool:
    return names.is_country(profiles.graph.entity(wanted.triple.object).name)


def _has_one_for_many(match: Match, read: ReadBack, profiles: Profiles) -> bool:
    """ "The leaders of X are Y"."""
    claim, phrase = match.claim, match.reading.phrase
    if not phrase or not phrase.has_plural_noun or phrase.words[1:]:
        return False
    is_listed = sum(other.verb_at == claim.verb_at for other in read.parse.claims) > 1
    is_own_number = nouns.is_plural(match.wanted.relation)
    return not (is_listed or is_own_number or may_be_plural(profiles[claim.value]))


def _agrees(match: Match, profiles: Profiles) -> bool:
    """Not "Salt are ingredients of X", which no change of its verb would mend."""
    subjects, phrase = match.claim.agrees_with, match.reading.phrase
    if len(subjects) != 1 or not phrase or phrase.words[0] not in ("are", "were"):
        return True
    has_plural = any(
        nouns.is_plural(word) for word in phrase.words[1:] if word not in FUNCTION_WORDS
    )
    return not has_plural or "one" in phrase.words or may_be_plural(profiles[subjects[0]])


def _is_called(
    term: str, words: tuple[str, ...], wanted: Sequence[Wanted], profiles: Profiles
) -> bool:
    """Whether "the book X" is known to be one, from the graph or from training texts about it."""
    found = classes.of_type(" ".join(words))
    if len(words) == 1 and found and found <= profiles[term].classes:
        return True
    own = [each.words for each in wanted if each.triple.subject == term]
    return any(root(words[-1]) in each for each in own) and all(
        any(root(word) in each for each in own) and (word == "comic" or not is_adjective(word))
        for word in words
    )


def _could_trade(one: Match, other: Match, profiles: Profiles) -> bool:
    """Whether the text reads as well with two predicates exchanged, and so as another graph."""
    first, second = one.wanted, other.wanted
    if first.triple.subject != second.triple.subject or own_roots(first.relation) == own_roots(
        second.relation
    ):
        return False
    if first.fact.known and first.fact.known is second.fact.known:
        return False
    values = [profiles.graph.entity(each.triple.object).name for each in (first, second)]
    if value_kind(values[0]) != value_kind(values[1]):
        return False
    is_told = any(
        w.relation == "country" and _is_in_a_country(w, profiles) for w in (first, second)
    )
    if is_told and not all(map(names.is_country, values)):
        return False
    return all(
        phrase and _frame_for(phrase, wanted, match.reading.head != wanted.triple.subject, profiles)
        for match, wanted in ((one, second), (other, first))
        for phrase in [match.reading.phrase]
    )
