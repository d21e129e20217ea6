"""Frames from spaCy's dependency parse, for the sentences that the plain reading left open."""

import json
from collections.abc import Iterator
from functools import cache
from typing import Any

from modeling.english import verbs
from modeling.english.words import BE, NEGATIONS
from modeling.storage import files
from pipelines.mining.clauses import Clause, Phrase, Way
from pipelines.mining.sightings import OPEN, SIGHTINGS, rows_of
from pipelines.mining.tokens import Claim, Token
from pipelines.mining.wordings import Reading, phrase_readings
from pipelines.parts import part_name

# The parser reads a short, ordinary name far better than a long or foreign one, and sooner.
_SUBJECT = "Smith"
_STAND_INS = {"name": "Boston", "date": "1990", "number": "20", "quantity": "20"}
_WORDS_AFTER = 3


def parse_part(part: str, parser: str, scratch: str) -> dict[str, int]:
    from spacy.tokens import Doc

    pipeline, rows = _load(parser), OPEN.read_part(part).to_pylist()
    sentences = [_tokens(row["outline"]) for row in rows]
    docs = (Doc(pipeline.vocab, [_stand_in(t) for t in tokens]) for tokens, _ in sentences)
    sightings = [
        sighting
        for row, (tokens, subject), doc in zip(
            rows, sentences, pipeline.pipe(docs, batch_size=64), strict=True
        )
        for sighting in rows_of(_readings(doc, tokens, subject, row["predicates"]), row, True)
    ]
    found = SIGHTINGS.write(files.join(scratch, "parsed"), sightings, part_name(part))
    return {"parsed_sentences": len(rows), "parsed_alignments": found}


@cache
def _load(name: str) -> Any:
    import spacy

    return spacy.load(name, exclude=["ner", "lemmatizer", "tagger", "attribute_ruler"])


def _tokens(outline: str) -> tuple[list[Token], int]:
    """Up to a little after the last value, and the place of the subject among them."""
    fronted, rest = (
        [Token(text, kind, tuple(Claim(*c) for c in claims)) for text, kind, claims, _ in side]
        for side in json.loads(outline)[:2]
    )
    last = max((at for at, token in enumerate(rest) if token.claims), default=0)
    return [*fronted, Token(_SUBJECT), *rest[: last + 1 + _WORDS_AFTER]], len(fronted)


def _stand_in(token: Token) -> str:
    return token.word or (token.text if token.text.islower() else _STAND_INS[token.kind])


def _readings(doc: Any, tokens: list[Token], subject: int, wanted: list[str]) -> Iterator[Reading]:
    for node, token in zip(doc, tokens, strict=True):
        if not any(claim.predicate in wanted for claim in token.claims):
            continue
        while node.dep_ == "conj" and tokens[node.head.i].kind == token.kind:
            node = node.head
        verb, link = _path_to_verb(node, tokens)
        if verb is not None and _is_said_of(verb, subject) and (clause := _clause(verb)):
            article = next((word.text for word in node.lefts if word.dep_ == "det"), "")
            yield from phrase_readings(clause, Phrase([Way(link, True)], [token], article))


def _path_to_verb(node: Any, tokens: list[Token]) -> tuple[Any, tuple[str, ...]]:
    """Straight, by a preposition, or by a noun and its preposition: "has a population of"."""
    if node.dep_ == "dobj":
        return node.head, ()
    if node.dep_ != "pobj" or node.head.dep_ not in ("prep", "agent", "dative"):
        return None, ()
    link, above = (node.head.text,), node.head.head
    if above.dep_ in ("dobj", "attr") and tokens[above.i].word:
        words = (
            word.text for word in above.lefts if word.dep_ in ("det", "poss", "compound", "amod")
        )
        return above.head, (*words, above.text, *link)
    has_object = any(word.dep_ in ("dobj", "attr", "oprd", "acomp") for word in above.children)
    particle = tuple(word.text for word in above.rights if word.dep_ == "prt")
    return (None, ()) if has_object else (above, particle + link)


def _is_said_of(verb: Any, subject: int) -> bool:
    own = [word for word in verb.children if word.dep_ in ("nsubj", "nsubjpass")]
    if own and own[0].text not in ("who", "which", "that", "he", "she"):
        return bool(own[0].i == subject)
    if verb.dep_ in ("acl", "relcl"):
        noun = verb.head
        return bool(noun.i == subject or (noun.dep_ == "attr" and _is_said_of(noun.head, subject)))
    return verb.dep_ in ("conj", "advcl") and _is_said_of(verb.head, subject)


def _clause(verb: Any) -> Clause | None:
    """None for what is denied, or only may be."""
    form = verbs.analyse(verb.text, guess=verb.text.endswith("ed"))
    helpers = {word.text for word in verb.children if word.dep_ in ("aux", "auxpass", "neg")}
    if not form or not helpers.isdisjoint(NEGATIONS) or helpers - BE - {"has", "have", "had"}:
        return None
    has_agent = any(word.dep_ == "agent" for word in verb.children)
    is_passive = "participle" in form.forms and bool(
        helpers & BE or has_agent or verb.dep_ == "acl"
    )
    has_subject = any(word.dep_ == "nsubj" for word in verb.children)
    if not is_passive and "participle" in form.forms and not (has_subject and "past" in form.forms):
        return None  # "and raised in Troy" may be either voice.
    is_past = bool(helpers & {"was", "were", "had"}) if helpers & BE else None
    if not is_passive and "gerund" not in form.forms:
        is_past = form.forms.isdisjoint(("third", "base"))
    return Clause(form.lemma, is_passive, is_past, ())
