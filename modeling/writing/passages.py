"""Passages: the checked wordings of one group of triples, from drafts."""

from dataclasses import replace
from typing import NamedTuple

from modeling.english.literals import has_unit
from modeling.english.nouns import plural
from modeling.generation import TripleCheck
from modeling.masking.template import GLUE, Ref, Template
from modeling.writing.checks import check_triples, is_sound
from modeling.writing.learned_data import LearnedData
from modeling.writing.lists import unfold_lists
from modeling.writing.outline import COPIES, NOUNS, Draft, Outline
from modeling.writing.repairs import repaired
from modeling.writing.wordlist import forbidden_words

# In nats, against a draft's log-probability. Both were chosen on dev data.
_TOKEN_REWARD = 0.2
_UNVERIFIED_COST = 1.5


class Passage(NamedTuple):
    template: Template
    checks: list[TripleCheck]
    score: float = 0.0


def passages_from(
    outline: Outline,
    drafts: list[Draft],
    learned: LearnedData,
    strict: bool,
    best_only: bool = False,
) -> list[Passage]:
    """The drafts that pass their checks, best first. `best_only` checks none that cannot win."""
    if not learned.guarantee and not strict:
        passages = [_unchecked(outline, draft, learned) for draft in drafts]
        return sorted(passages, key=lambda passage: -passage.score)
    # Learned wordings come out too short, and copied ones too long.
    reward = 0 if outline.copies else _TOKEN_REWARD
    rewarded = [(draft, log_probability + reward * len(draft)) for draft, log_probability in drafts]
    passages = []
    for draft, score in sorted(rewarded, key=lambda entry: -entry[1]):
        if best_only and any(passage.score >= score for passage in passages):
            break
        template = repaired(outline, draft)
        checks = check_triples(outline, template, learned.relations)
        unverified = sum(not check.direction_verified for check in checks)
        if (strict and unverified) or not _is_faithful(outline, template, checks, learned):
            continue
        whole = [
            replace(c, triple=t) for c in checks for t in outline.lists.get(c.triple, [c.triple])
        ]
        filled = _filled(unfold_lists(template, outline), outline, learned)
        passages.append(Passage(filled, whole, score - _UNVERIFIED_COST * unverified))
    return sorted(passages, key=lambda passage: -passage.score)


def _unchecked(outline: Outline, draft: Draft, learned: LearnedData) -> Passage:
    """As the papers do: its checks are reported, and refuse nothing."""
    template, log_probability = draft
    checks = check_triples(outline, template, learned.relations)
    filled = _filled(template, outline, learned)
    return Passage(filled, checks, log_probability / (len(template) + 1))


def _is_faithful(
    outline: Outline, template: Template, checks: list[TripleCheck], learned: LearnedData
) -> bool:
    words = (token for token in template if isinstance(token, str))
    return (
        is_sound(outline, template, checks)
        and not forbidden_words(words, outline, learned.lexicon)
        and not learned.relations.miscasts(outline, template)
    )


def _filled(template: Template, outline: Outline, learned: LearnedData) -> Template:
    """Restore capitals, and put in the words and units of the copied predicates."""
    copies = iter(outline.copies)
    units = {
        triple.object: edge.reading.unit
        for copy in outline.copies
        for edge in copy.edges
        for triple in outline.lists.get(edge.triple, [edge.triple])
        if not has_unit(outline.graph.entity(triple.object).name)
    }
    own = (word for edge in outline.edges for word in edge.reading.words.split())
    capitalised = {word.lower(): word for word in own if word.isupper()}
    filled: Template = []
    for token in template:
        if isinstance(token, Ref):
            filled += [token, *units.pop(token.term, "").split()]
        elif token in ("-", "/"):
            filled += [GLUE, token, GLUE]
        elif token in COPIES:
            words = next(copies).edges[0].reading.words
            filled += (plural(words) if token == NOUNS else words).split()
        else:
            filled.append(capitalised.get(token) or learned.lexicon.capitalised.get(token, token))
    return filled
