"""Cutting a sentence down to the words that state facts in the phrasebook's frames."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from modeling.english import nouns
from modeling.english.words import in_a_row
from modeling.kg import properties
from pipelines.mining.clauses import Clause, Phrase
from pipelines.mining.frames import frame_key
from pipelines.mining.tokens import Claim, Token
from pipelines.mining.wordings import Pattern, Reading, echoes, nominal_heads, phrase_readings

_IS_A = Pattern("", "be", False, "{a object}")
_MODIFIER_ROLES = {"nationality": "name", "genre": "name", "release": "date"}
"""The facts that "a 1999 French comedy film" states by the place of their values alone."""
_PER_PHRASE_PASSED = 0.9


class KnownFrame(NamedTuple):
    score: float
    is_past: bool
    rank: int = 0
    """Of two predicates with one value and one frame, the commoner has the lower."""


Frames = Mapping[str, KnownFrame]
"""By key."""


class Stated(NamedTuple):
    claim: Claim
    confidence: float
    frame: str = ""
    end: int = 0
    """Where its value ends in the sentence."""


@dataclass
class Kept:
    """What is left of a clause."""

    clause: Clause
    words: list[str] = field(default_factory=list)
    stated: list[Stated] = field(default_factory=list)
    is_past: bool = False
    has_nominal: bool = False

    @property
    def finite_verb(self) -> str:
        clause = self.clause
        return Pattern("", clause.lemma, clause.is_passive, "").verb(self.is_past)


def cut_clauses(clauses: list[Clause], subject_type: str, frames: Frames) -> list[Kept]:
    said: set[tuple[str, str]] = set()
    kept = [_cut(clause, subject_type, frames, said) for clause in clauses]
    # "is a film" alone would teach nothing, and every lead has it.
    has_value = any(stated.end for each in kept for stated in each.stated)
    return [each for each in kept if each.stated and has_value]


def predicate_text(kept: list[Kept]) -> str:
    """All that follows the subject."""
    groups: list[list[str]] = []
    for previous, each in zip([None, *kept], kept, strict=False):
        verb, words = each.finite_verb, " ".join(each.words)
        if previous and _is_twin(previous, each):  # "written and directed by"
            first = groups[-1].pop().removesuffix(f" {words}")
            groups[-1].append(f"{first} and {verb.partition(' ')[2]} {words}")
        elif (
            previous
            and each.clause.is_reduced
            and any(k.has_nominal for k in kept[: kept.index(each)])
        ):
            joint = "" if previous.has_nominal else "and "
            groups[-1].append(f"{joint}{each.clause.written[-1]} {words}")
        elif previous and _shares_helper(previous, each):
            groups.append([f"{verb.partition(' ')[2]} {words}"])
        else:
            groups.append([f"{verb} {words}"])
    return in_a_row([" ".join(group) for group in groups])


def _is_twin(previous: Kept, each: Kept) -> bool:
    return previous.words == each.words and previous.clause.is_passive and each.clause.is_passive


def _shares_helper(previous: Kept, each: Kept) -> bool:
    both_passive = previous.clause.is_passive and each.clause.is_passive
    return both_passive and previous.is_past == each.is_past and not each.clause.is_reduced


def _cut(clause: Clause, subject_type: str, frames: Frames, said: set[tuple[str, str]]) -> Kept:
    kept = Kept(clause, is_past=bool(clause.is_past))
    if clause.nominal and not clause.owner:
        _cut_nominal(kept, subject_type, frames, said)
    for phrase in clause.phrases:
        _cut_phrase(kept, phrase, frames, said)
    return kept


def _cut_phrase(kept: Kept, phrase: Phrase, frames: Frames, said: set[tuple[str, str]]) -> None:
    matches: dict[Token, tuple[Reading, Stated]] = {}
    for reading in phrase_readings(kept.clause, phrase):
        if reading.token not in matches and (stated := _stated(reading, frames, said)):
            matches[reading.token] = reading, stated
    if not matches:
        return
    first, stated = next(iter(matches.values()))
    # A later phrase may only add a preposition and its object to what the clause has.
    if kept.words and (not first.words or len(first.pattern.rest.split()) != 2):
        return
    if kept.clause.is_past is None and not kept.words:
        kept.is_past = frames[stated.frame].is_past
    chosen = {
        token: each for token, (reading, each) in matches.items() if reading.words == first.words
    }
    # Places without an "and" hold one another: "in Troy, Ohio".
    is_list = phrase.is_list or first.pattern.rest.split()[0] not in ("in", "at", "from", "within")
    names = [token.text for token in chosen]
    kept.words += [*first.words, in_a_row(names) if is_list else ", ".join(names), *phrase.tail]
    kept.stated += chosen.values()
    said.update(each.claim[:2] for each in chosen.values())


def _stated(reading: Reading, frames: Frames, said: set[tuple[str, str]]) -> Stated | None:
    """The best of the facts that the token's value and the frame agree on."""
    claims = (
        c for c in reading.token.claims if not reading.needs or echoes(reading.needs, c.predicate)
    )
    keyed = {frame_key(claim.predicate, reading.pattern): claim for claim in claims}
    if not (known := sorted(keyed.keys() & frames.keys(), key=lambda key: frames[key].rank)):
        return None
    claim = keyed[known[0]]
    # Its value is the fact's, so even a frame that often has another is likely to be right here.
    confidence = (1 + frames[known[0]].score) / 2 * (1 if reading.is_direct else _PER_PHRASE_PASSED)
    return None if claim[:2] in said else Stated(claim, confidence, known[0], reading.token.end)


def _cut_nominal(kept: Kept, subject_type: str, frames: Frames, said: set[tuple[str, str]]) -> None:
    """ "a French singer and actor", of the words that are values, or are the subject's type."""
    clause, heads, stated = kept.clause, [], []
    for token in nominal_heads(clause):
        if found := _stated(Reading(_IS_A, token, clause.is_past, True), frames, said):
            heads.append(token.text)
            stated.append(found)
    written = " ".join(token.text for token in clause.nominal)
    if not heads and subject_type and written.endswith(f" {subject_type}") and "," not in written:
        heads, stated = [subject_type], [Stated(Claim("type", subject_type, None), 1.0)]
    if not heads:
        return
    modifiers = list(_modifiers(clause.nominal, heads[0]))
    noun = " ".join([*(text for text, _ in modifiers), in_a_row(heads)])
    kept.words += [nouns.indefinite_article(noun), noun]
    kept.stated += [*(each for _, each in modifiers), *stated]
    kept.has_nominal = True
    said.update(each.claim[:2] for each in kept.stated)


def _modifiers(nominal: list[Token], head: str) -> Iterator[tuple[str, Stated]]:
    for token in nominal:
        if token.text in (",", head):
            return
        for claim in token.claims:
            known = properties.lookup(claim.predicate)
            if (
                known
                and _MODIFIER_ROLES.get(known.role or "") == token.kind
                and head not in token.text
            ):
                yield token.text, Stated(claim, 1.0, end=token.end)
                break
