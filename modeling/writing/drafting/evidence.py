"""The wordings that training texts used for each predicate, with the setting of each use."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from functools import lru_cache
from typing import NamedTuple, NotRequired, TypedDict

from modeling.english.values import read_value
from modeling.english.words import FUNCTION_WORDS, PREPOSITIONS
from modeling.kg.graph import Graph
from modeling.masking.template import WORD, Ref, Template
from modeling.writing.drafting.claims import Form, Parse, Phrase, form_of
from modeling.writing.drafting.outline import Outline, PlannedEdge
from modeling.writing.drafting.parsing.sentences import parse

_SLOT = re.compile(r"\{([^{}|]*?)(subject|object)\}")
_CHOICE = re.compile(r"\{([^{}|]*)\|[^{}]*\}")
_OPTIONAL = re.compile(r"\[[^\[\]]*\]")
_LINK_OPENING = re.compile(r"^(?:(?:,|and|which|who|that|it|also|\() )+")
_LEAST_USES = 2
_USES_OF_A_SUBJECT = 5


class Sample(NamedTuple):
    outline: Outline
    template: Template
    category: str


class Uses(TypedDict):
    count: int
    subjects: NotRequired[int]
    """How many different ones it was said of."""
    kinds: list[str]
    """Of its values. Empty where they were not recorded, as are `domains`."""
    domains: list[str]
    """The categories of the pairs that used it."""


Evidence = dict[str, dict[str, Uses]]
"""By predicate, and then by wording."""


def subjects_of(uses: Uses) -> int:
    """A guess, where they were not counted, as in format 1."""
    return uses.get("subjects", uses["count"] // _USES_OF_A_SUBJECT)


@lru_cache(maxsize=16_384)
def value_kind(name: str) -> str:
    """`time`, `figure` or `name`. A code that is mostly digits is a figure."""
    kind = read_value(name).kind
    if kind in ("date", "year"):
        return "time"
    is_code = sum(map(str.isdigit, name)) > sum(map(str.isalpha, name))
    return "figure" if is_code or kind in ("number", "quantity") else "name"


def parse_draft(template: Template, graph: Graph) -> Parse | None:
    return parse(template, lambda term: value_kind(graph.entity(term).name))


def phrases_of(outline: Outline, template: Template) -> Iterator[tuple[PlannedEdge, Phrase, bool]]:
    """How a training text says its edges, and whether it says each of the triple's object.

    They come from the sentences that parse, and in those from the claims that fit just one triple.
    """
    edges = defaultdict(list)
    for edge in outline.edges:
        edges[edge.triple.subject, edge.triple.object].append((edge, False))
        edges[edge.triple.object, edge.triple.subject].append((edge, True))
    for sentence in _sentences(template, outline.graph):
        for claim in sentence.claims:
            fits = [(p, e) for head, p, _ in claim.readings for e in edges[head, claim.value]]
            if len(fits) == 1 and (phrase := fits[0][0]):
                yield fits[0][1][0], phrase, fits[0][1][1]


def learn_evidence(samples: Iterable[Sample]) -> Evidence:
    found: dict[str, dict[str, list[tuple[str, ...]]]] = defaultdict(lambda: defaultdict(list))
    for outline, template, category in samples:
        for edge, phrase, is_reversed in phrases_of(outline, template):
            kind = value_kind(outline.graph.entity(edge.triple.object).name)
            ends = ("object", "subject") if is_reversed else ("subject", "object")
            found[edge.relation][phrase.wording(*ends)].append(
                (kind, category, edge.triple.subject)
            )
    return {
        relation: {
            wording: Uses(
                count=len(uses),
                subjects=len({subject for _, _, subject in uses}),
                kinds=sorted({kind for kind, _, _ in uses}),
                domains=sorted({domain for _, domain, _ in uses}),
            )
            for wording, uses in sorted(wordings.items())
            if len(uses) >= _LEAST_USES or len(wordings) < 20
        }
        for relation, wordings in sorted(found.items())
    }


def merged(old: Evidence, new: Evidence) -> Evidence:
    both = {relation: dict(wordings) for relation, wordings in old.items()}
    for relation, wordings in new.items():
        for wording, uses in wordings.items():
            before = both.setdefault(relation, {}).get(wording)
            both[relation][wording] = (before and Uses(
                count=before["count"] + uses["count"],
                subjects=max(subjects_of(before), subjects_of(uses)),
                kinds=sorted({*before["kinds"], *uses["kinds"]}),
                domains=sorted({*before["domains"], *uses["domains"]}),
            )) or uses  # fmt: skip
    return both


def evidence_from_links(links: Mapping[str, Mapping[str, int]], domains: list[str]) -> Evidence:
    """Format 1 kept a direction and the last four words, without articles, before each value."""
    evidence: Evidence = {}
    for relation, counts in links.items():
        for link, count in counts.items():
            words = _LINK_OPENING.sub("", f"{link[2:]} ").strip()
            words = re.sub(r"^(?:where|whose|its) ", "'s ", words)
            said = set(words.split())
            if "~" in said or (said <= FUNCTION_WORDS and said.isdisjoint(PREPOSITIONS)):
                continue
            first, second = ("subject", "object") if link[0] == ">" else ("object", "subject")
            wording = f"{{{first}}} {words} {{{second}}}".replace("} 's", "}'s")
            if count >= _LEAST_USES and words.split()[0] not in PREPOSITIONS:
                uses = Uses(count=count, kinds=[], domains=domains)
                before = evidence.setdefault(relation, {}).setdefault(wording, uses)
                before["count"] += count * (before is not uses)
    return evidence


@lru_cache(maxsize=32_768)
def read_wording(wording: str, kind: str, units: frozenset[str]) -> tuple[Form, Phrase] | None:
    """A wording of the phrasebook or of the evidence, parsed as a draft would be."""
    text = _CHOICE.sub(r"\1", _OPTIONAL.sub("", wording))
    template: Template = []
    for number, part in enumerate(_SLOT.split(text)):
        if number % 3 == 0:
            template += WORD.findall(part.lower())
        elif number % 3 == 1:
            style = part.strip()
            template += [style] * (style in ("a", "an"))
        else:
            template.append(Ref(part, style == "adjective"))
    found = parse([*template, "."], lambda end: kind if end == "object" else "name", fragments=True)
    if not found or len(found.claims) != 1 or found.kinds:
        return None
    head, phrase, _ = found.claims[0].readings[0]
    if not phrase:
        return None
    form = form_of(phrase, kind == "time" and head == "subject", units)
    return form if head == "subject" else form.swapped, phrase


def _sentences(template: Template, graph: Graph) -> Iterator[Parse]:
    if whole := parse_draft(template, graph):
        yield whole
        return
    ends = [at + 1 for at, token in enumerate(template) if token == "."]
    if ends[1:]:
        parts = (template[start:end] for start, end in zip([0, *ends], ends, strict=False))
        yield from filter(None, (parse_draft(part, graph) for part in parts))
