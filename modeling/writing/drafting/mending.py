"""Mending a draft at its first claim that does not read back: in other words, or of another owner.

A mended draft is a new draft, and is read back like any other.
"""

from collections.abc import Iterator, Sequence
from itertools import islice

from modeling.english import names, verbs
from modeling.english.words import ARTICLES, BE, RELATIVES
from modeling.masking.template import SENTENCE_ENDS, Ref, Template
from modeling.writing.drafting.claims import Claim, Phrase
from modeling.writing.drafting.reading import DraftReader, ReadBack
from modeling.writing.drafting.senses import Wanted

_LEADING_IN = RELATIVES | ARTICLES | {",", "and", "also", ";", "while", "of"}
_FRAMES_TRIED = 3


def mended(read: ReadBack, reader: DraftReader) -> ReadBack | None:
    """A draft in which more of the claims match."""
    claim = read.parse.claims[len(read.matches)]
    said = [match.wanted for match in read.matches]
    head = claim.readings[0].head
    meant = [w for w in reader.wanted if w.triple.object == claim.value and w not in said]
    if not meant or claim.value_at is None:
        return None
    own = next((each for each in meant if each.triple.subject == head), meant[0])
    tried = map(reader.matched, _versions(read, claim, own, reader))
    return next((new for new in tried if new and len(new.matches) > len(said)), None)


def _versions(read: ReadBack, claim: Claim, own: Wanted, reader: DraftReader) -> Iterator[Template]:
    """The least change comes first."""
    template, at, owner = read.template, claim.value_at or 0, Ref(own.triple.subject)
    head, drafted, _ = claim.readings[0]
    if drafted and _wants_adjective(drafted, own):
        yield [*template[:at], Ref(claim.value, adjective=True), *template[at + 1 :]]
    continues_list = any(match.wanted.relation == own.relation for match in read.matches[-1:])
    if not drafted and template[at - 1] == "," and continues_list:
        yield [*template[: at - 1], "and", *template[at:]]
    rest = template[claim.tail_at.stop if claim.tail_at else at + 1 :]
    before, phrases = _before(read, claim), _phrases(claim, own, reader)
    is_alone = sum(other.verb_at == claim.verb_at for other in read.parse.claims) == 1
    if drafted and claim.verb_at and head == owner.term and is_alone:
        lead, noun_at = template[: claim.verb_at], claim.noun_at
        for phrase in (each for each in phrases if bool(each.noun) == bool(drafted.noun)):
            if drafted.noun:
                start = noun_at.start + (drafted.noun[0] == "the")
                lead = template[: claim.verb_at]
                lead[start : noun_at.start + len(drafted.noun)] = _bare(phrase.noun)
            yield [*lead, *phrase.spoken, Ref(claim.value), *phrase.tail, *rest]
    is_open = bool(before) and before[-1] not in SENTENCE_ENDS
    for phrase in phrases:
        said: Template = [*phrase.spoken, Ref(claim.value), *phrase.tail, *rest]
        subject: Template = ["the", *_bare(phrase.noun), "of", owner] if phrase.noun else [owner]
        if is_open and not phrase.noun:
            yield [*before, "and", *said]
            yield [*before, ",", "and", *said]
        yield [*before, *["."] * is_open, *subject, *said]


def _before(read: ReadBack, claim: Claim) -> Template:
    """What comes before the claim, its subject and the words that join them on."""
    shared = _shared(read, claim)
    start = min(at for at in claim.span if at not in shared)
    subjects = (at for at, each in read.parse.pointers.items() if each.end == claim.verb_at)
    start = min([start, *subjects]) if claim.verb_at not in shared else start
    while start and read.template[start - 1] in _LEADING_IN:
        start -= 1
    return read.template[:start]


def _shared(read: ReadBack, claim: Claim) -> set[int]:
    """A list's later values have the words of its first."""
    return {at for match in read.matches for at in match.claim.span} - {claim.value_at}


def _phrases(claim: Claim, wanted: Wanted, reader: DraftReader) -> list[Phrase]:
    """The draft's own, if only its owner was wrong. Then the frames that training used most."""
    drafted = (reading.phrase for reading in claim.readings if reading.phrase)
    kept = [phrase for phrase in drafted if reader.frame_for(phrase, wanted, False)]
    usable = sorted(wanted.frames.values(), key=lambda each: -each.uses)
    others = (e.phrase for e in usable if e.opens_with_subject and e.is_spelled_out)
    fitting = (p for p in (*kept, *others) if not p.is_adjective and _is_finite(p.words[0]))
    return list(islice(fitting, _FRAMES_TRIED))


def _bare(noun: Sequence[str]) -> list[str]:
    return [word for word in noun if word not in ARTICLES]


def _wants_adjective(phrase: Phrase, wanted: Wanted) -> bool:
    """ "is a Norway national"."""
    has_article = phrase.words[0] in BE and phrase.words[1:] in (("a",), ("an",))
    is_country = names.is_country(wanted.fact.items[0].value.text)
    return has_article and not phrase.is_adjective and is_country


def _is_finite(word: str) -> bool:
    return word in BE or verbs.has_form(word, "third", "past", guess=True)
