"""Putting the phrasebook's words into a draft whose structure is right and whose wording is not."""

from collections.abc import Sequence

from modeling.english import names, verbs
from modeling.english.words import ARTICLES, BE
from modeling.masking.template import Ref, Template
from modeling.writing.drafting.claims import Claim, Phrase
from modeling.writing.drafting.evidence import parse_draft
from modeling.writing.drafting.reading import frame_for
from modeling.writing.drafting.senses import Wanted
from modeling.writing.entities import Profiles

_Edit = tuple[range, Sequence[str | Ref]]


def mended(template: Template, wanted: Sequence[Wanted], profiles: Profiles) -> Template | None:
    """None if nothing can be mended. The result is a new draft, and has still to be read back."""
    parse = parse_draft(template, profiles.graph)
    if not parse or len(parse.claims) != len(wanted):
        return None
    by_ends = {(each.triple.subject, each.triple.object): each for each in wanted}
    verbs_at = [claim.verb_at for claim in parse.claims]
    edits: list[_Edit] = []
    for claim in parse.claims:
        head, phrase, _ = claim.readings[0]
        own = by_ends.get((head, claim.value))
        if own and phrase and _wants_adjective(phrase, own) and claim.value_at is not None:
            edits.append((range(claim.value_at, claim.value_at + 1), [Ref(claim.value, True)]))
        elif own and phrase and not frame_for(phrase, own, False, profiles):
            if claim.verb_at is None or verbs_at.count(claim.verb_at) > 1 or phrase.is_adjective:
                return None
            edits += _rewording(claim, phrase, own)
    result = list(template)
    for places, words in sorted(edits, key=lambda edit: -edit[0].start):
        result[places.start : places.stop] = words
    return result if edits else None


def _rewording(claim: Claim, drafted: Phrase, wanted: Wanted) -> list[_Edit]:
    """By the first frame of the same shape: a noun for a noun, or a verb for a verb."""
    if claim.verb_at is None or claim.value_at is None:
        return []
    for _, _, phrase, opens_with_subject in wanted.frames.values():
        fits = opens_with_subject and bool(phrase.noun) == bool(drafted.noun)
        if fits and not (phrase.is_adjective or phrase.is_reduced) and _is_finite(phrase.words[0]):
            article = drafted.noun[:1] if drafted.noun[:1] == ("the",) else ()
            noun = (*article, *(word for word in phrase.noun if word not in ARTICLES))
            stop = claim.noun_at.start + len(drafted.noun)
            return [
                *([(range(claim.noun_at.start, stop), noun)] if drafted.noun else []),
                (range(claim.verb_at, claim.value_at), phrase.words),
                (claim.tail_at, phrase.tail),
            ]
    return []


def _wants_adjective(phrase: Phrase, wanted: Wanted) -> bool:
    """ "is a Norway national"."""
    has_article = phrase.words[0] in BE and phrase.words[1:] in (("a",), ("an",))
    return (
        has_article
        and not phrase.is_adjective
        and names.is_country(wanted.fact.items[0].value.text)
    )


def _is_finite(word: str) -> bool:
    return word in BE or verbs.has_form(word, "third", "past", guess=True)
