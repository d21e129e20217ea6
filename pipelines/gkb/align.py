"""Which of a page's facts a sentence states, and how sure that is."""

import re
from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple

from modeling.kg.names import fold
from pipelines.gkb.relations import relation_of
from pipelines.gkb.values import Found, Mention, find_value
from pipelines.wikitext.facts import InfoboxFact

_NAMED, _REFERRED_TO = 1.0, 0.6
_PER_DIVERSION, _PER_WORD = 0.6, 0.995

_OPENING = (
    r"(?:(?P<fronted>(?:[A-Z][a-z]+ed|Built|At|With|In|On|Today)\b[^;]{0,120}?), )?"
    r"(?:[Tt]he (?:former )?)?"
)
_BEFORE_SUBJECT = re.compile(_OPENING)
_AFTER_SUBJECT = re.compile(
    r"(?:(?:,| or| in| at| near) [^;]{1,160}?)?,? (?:also |now |\w+ly )?"
    r"(?:is|was|are|were|has|had|lies|stands|sits|rises|runs|flows|covers|serves|spans|crosses"
    r"|carries|occupies|marks|(?<!, )[a-z]+ed)\b"
)
_ASIDE = re.compile(r" ?\((?:[^()]|\([^()]*\))*\)")
_REFERENCE = re.compile(rf"{_OPENING}(?:\b[Ii]t|\b(?:[Ss]h|[Hh])e|(?<=[Tt]he )[a-z]+)\b")
# After these, the sentence may have turned to something other than its subject.
_DIVERSION = re.compile(
    r"[;:—]| – |\b(?:who|whose|where|when|while|whilst|after|before|until|although|though|but"
    r"|because|not|replac\w+|site of|named for|(?:one|two|three|\w+) other|than"
    r"|includ\w+|contain\w+|houses|featur\w+|of which"
    r"|(?:and|with) (?:its|the|a|an) [a-z]+ (?:is|was|were|are|\w+ed))\b"
)
_WORD = re.compile(r"\w+(?:[.,'’]\w+)*")
_FUNCTION_WORDS = frozenset(
    re.findall(
        r"\w+",
        "a an the is was are were be been has had have it its in on at of to by for from with and "
        "as that which within also located situated",
    )
)
_NEXT_PLACE = re.compile(r"(?:, [A-Z][^,]{1,30}){0,3}(?:,? in|,) (?:the )?")
_RELATIVE = re.compile(r",? (?:\(|(?:which|who|that) (?:is |was )?)?")


class Statement(NamedTuple):
    subject: str
    predicate: str
    value: Found
    target: str | None
    confidence: float
    cue: tuple[int, int]


class Sentence(NamedTuple):
    text: str
    mentions: list[Mention]

    def find(self, fact: InfoboxFact, gids: Mapping[str, str]) -> Iterator[Found]:
        gid, common = gids.get(fact.target or ""), relation_of(fact.predicate).common
        return find_value(fact, gid, self.text, self.mentions, common=common)


class Subject(NamedTuple):
    start: int
    end: int
    confidence: float


def find_subject(sentence: Sentence, names: Iterable[str], gid: str) -> Subject | None:
    """Where the page's topic is the subject of the main clause. Other sentences state nothing."""
    text = sentence.text
    spans = [(m.start, m.end) for m in sentence.mentions if m.gid == gid]
    spans += [(at, at + len(name)) for name in names if (at := text.find(name)) >= 0]
    for start, end in sorted(spans, key=lambda span: (span[0], -span[1])):
        if _BEFORE_SUBJECT.fullmatch(text, 0, start) and _verb_follows(text, end):
            return Subject(start, end, _NAMED)
    if (reference := _REFERENCE.match(text)) and _verb_follows(text, reference.end()):
        return Subject(max(reference.end("fronted"), 0), reference.end(), _REFERRED_TO)
    return None


def _verb_follows(text: str, end: int) -> bool:
    return _AFTER_SUBJECT.match(_ASIDE.sub("", text[end:])) is not None


def _subject_term(sentence: Sentence, subject: Subject, title: str) -> str:
    """The page's title, unless the sentence uses a name that the title does not hold."""
    written = sentence.text[subject.start : subject.end]
    holds = set(_WORD.findall(fold(written))) - {"the"} <= set(_WORD.findall(fold(title)))
    return title if holds or subject.confidence < _NAMED else written


def first_hop(
    sentence: Sentence,
    subject: Subject,
    title: str,
    facts: Iterable[InfoboxFact],
    gids: Mapping[str, str],
) -> Iterator[Statement]:
    term = _subject_term(sentence, subject, title)
    for fact in facts:
        relation = relation_of(fact.predicate)
        for found in sentence.find(fact, gids):
            is_apart = found.start >= subject.end or found.end <= subject.start
            if is_apart and (cue := relation.cue(sentence.text, found.start, found.end)):
                between = sentence.text[subject.end if cue[1] > subject.end else 0 : cue[0]]
                confidence = subject.confidence * relation.weight * _attachment(between)
                yield Statement(term, fact.predicate, found, fact.target, confidence, cue)


def _attachment(between: str) -> float:
    """How likely it is that what follows these words is still said of the subject."""
    between = _ASIDE.sub("", between).partition("(")[0]
    return _PER_DIVERSION ** len(_DIVERSION.findall(between)) * _PER_WORD ** between.count(" ")


def second_hop(
    sentence: Sentence, first: Statement, facts: Iterable[InfoboxFact], gids: Mapping[str, str]
) -> Iterator[Statement]:
    """The facts of a statement's object that the sentence states right after naming it."""
    for fact in facts:
        confidence = first.confidence * relation_of(fact.predicate).weight
        for found in sentence.find(fact, gids):
            if cue := _cue_after(sentence.text, first, fact.predicate, found):
                yield Statement(
                    first.value.term, fact.predicate, found, fact.target, confidence, cue
                )


def _cue_after(text: str, first: Statement, predicate: str, found: Found) -> tuple[int, int] | None:
    relation, end = relation_of(predicate), first.value.end
    if relation.nests and relation_of(first.predicate).nests:
        return (found.start, found.end) if _NEXT_PLACE.fullmatch(text, end, found.start) else None
    cue = relation.cue(text, found.start, found.end)
    return cue if cue and _RELATIVE.fullmatch(text, end, cue[0]) else None


def strongest(statements: Iterable[Statement], min_confidence: float) -> list[Statement]:
    """In text order. A stretch of text gives a subject one triple, and a triple counts once."""
    kept: list[Statement] = []
    for new in sorted(statements, key=_rank):
        if new.confidence >= min_confidence and not any(_repeats(new, old) for old in kept):
            kept.append(new)
    return sorted(kept, key=lambda statement: statement.value.start)


def _rank(statement: Statement) -> tuple[float, int, bool]:
    value = statement.value
    return (
        -round(statement.confidence, 1),
        value.start - value.end,
        statement.predicate == "location",
    )


def _repeats(new: Statement, old: Statement) -> bool:
    overlaps = new.value.start < old.value.end and old.value.start < new.value.end
    same = (new.predicate, new.value.term) == (old.predicate, old.value.term)
    return new.subject == old.subject and (overlaps or same)


def coverage(text: str, subject: Subject, statements: list[Statement]) -> float:
    """The share of the sentence's content words that name an entity or state a relation."""
    spans = [subject[:2], *(statement.value[:2] for statement in statements)]
    cues = [statement.cue for statement in statements]
    words = [word for word in _WORD.finditer(text) if word[0].lower() not in _FUNCTION_WORDS]

    def is_covered(word: re.Match[str]) -> bool:
        # Names and figures within a cue are further facts, which no triple holds.
        within = spans + cues if word[0].islower() or not word.start() else spans
        return any(start <= word.start() < end for start, end in within)

    return sum(map(is_covered, words)) / max(len(words), 1)
