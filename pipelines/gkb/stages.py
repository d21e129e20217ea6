"""The steps of the GKB job. The facts of linked pages lie in other parts, and meet in scratch."""

import json
import re
from collections import Counter
from collections.abc import Collection, Iterator
from typing import Any

import pyarrow as pa
import pyarrow.compute as pc

from modeling.english import names, nouns
from modeling.kg import classes
from modeling.kg.names import without_qualifier
from modeling.storage import files
from modeling.storage.schemas import FRAMES
from modeling.storage.tables import Table
from pipelines import infobox_triples
from pipelines.gkb.cut import Frames, Kept, KnownFrame, Stated, cut_clauses, predicate_text
from pipelines.mining.clauses import read_clauses
from pipelines.mining.landmarks import LANDMARK_INFOBOXES
from pipelines.mining.pages import Page, SourcePart, Sources
from pipelines.mining.splits import PAGES, PAGES_FOLDER, split_of
from pipelines.mining.tokens import Claim, Outline, outlines, tokens_of
from pipelines.mining.values import Sentence, find_value
from pipelines.parts import part_name
from pipelines.wikitext import keys
from pipelines.wikitext.facts import InfoboxFact
from pipelines.wikitext.templates import template_name

_NAMED, _REFERRED_TO = 1.0, 0.95
_PRESENT = re.compile(r"\{subject\} (?!was )\w+s |.* is ")
_RELATIVE = re.compile(r",? (which|who) ")
_CONTAINING = ("is part of", "location", "country", "state", "region", "province", "county")

_CANDIDATES = Table(pa.schema([("candidate", pa.string()), ("target", pa.string())]))
_WANTED = Table(pa.schema([("target", pa.string())]))


def read_frames(phrasebook: str) -> Frames:
    rows = sorted(FRAMES.rows(phrasebook), key=lambda row: row["count"])
    return {
        row["key"]: KnownFrame(row["score"], not _PRESENT.match(row["frame"]), -row["count"])
        for row in rows
    }


def align_pages(
    part: str,
    *,
    sources: Sources,
    frames: Frames,
    out: str,
    scratch: str,
    infoboxes: Collection[str],
    min_confidence: float,
) -> dict[str, int]:
    """Make the pairs of one part of `articles`, from each page's own facts."""
    topic = {template_name(name)[0].removeprefix("infobox ") for name in infoboxes}
    counts = Counter(topic_pages=0)
    candidates, splits = [], []
    for page in SourcePart(sources, part).pages(counts):
        # Other topics' held-out pages are listed too, since the phrasebook has left them out.
        splits.append({"page_id": page.page_id, "title": page.title, "split": page.split})
        if topic and page.infobox not in topic:
            continue
        counts["topic_pages"] += 1
        for sentence, outline in outlines(page):
            if not (pair := _pair(page, sentence, outline, frames)):
                continue
            if pair["confidence"] < min_confidence:
                counts["dropped_low_confidence"] += 1
                continue
            pair["is_scored"] = bool(topic) or page.infobox in LANDMARK_INFOBOXES
            candidates.append({"candidate": json.dumps(pair), "target": pair["target"]})
    PAGES.write(files.join(out, PAGES_FOLDER), splits, part_name(part))
    counts["candidates"] = _CANDIDATES.write(
        files.join(scratch, "candidates"), candidates, part_name(part)
    )
    return counts


def _pair(
    page: Page, sentence: Sentence, outline: Outline, frames: Frames
) -> dict[str, Any] | None:
    if not any(token.claims for token in outline.fronted + outline.rest):
        return None
    if not (kept := cut_clauses(read_clauses(outline, page.is_person), page.subject_type, frames)):
        return None
    stated = [each for clause in kept for each in clause.stated]
    certainty = _NAMED if outline.reference == "name" else _REFERRED_TO
    text, last = f"{_subject(page, kept[0])} {predicate_text(kept)}", stated[-1]
    # The linked page's facts may follow, if the text still ends with its name.
    is_open = text.endswith(last.claim.term) and last.claim.target != page.title
    return {
        **{column: getattr(page, column) for column in ("page_id", "revision_id", "title")},
        "triples": [_triple(page.title, each) for each in stated],
        "text": text,
        "sentence": sentence.text,
        "split": page.split,
        "subject_type": page.subject_type or None,
        "confidence": round(certainty * min(each.confidence for each in stated), 3),
        "frames": sorted({each.frame for each in stated} - {""}),
        "target": last.claim.target if is_open else None,
        "rest": sentence.text[last.end :],
    }


def _subject(page: Page, first: Kept) -> str:
    """Its name in place of any pronoun, so that the text stands alone."""
    name = without_qualifier(page.title)
    first_sentence = page.sentences[0].text
    has_article = first_sentence.startswith(f"The {name}") or (
        not first_sentence.startswith(name)
        and not page.is_person
        and names.takes_article(name, classes.of_type(page.subject_type))
    )
    owner = f"'s {nouns.singular(' '.join(first.clause.owner))}" if first.clause.owner else ""
    return f"{'The ' * has_article}{name}{owner}"


def _triple(subject: str, stated: Stated) -> dict[str, str]:
    return {"subject": subject, "predicate": stated.claim.predicate, "object": stated.claim.term}


def want_facts(scratch: str) -> None:
    """List the pages that the candidates' last objects link to."""
    targets = _CANDIDATES.read(files.join(scratch, "candidates"), ["target"])["target"]
    _WANTED.write(
        files.join(scratch, "wanted"), pa.table({"target": pc.unique(targets).drop_null()})
    )


def gather_linked_facts(part: str, *, scratch: str) -> None:
    wanted = _WANTED.read(files.join(scratch, "wanted"))["target"].combine_chunks()
    facts = infobox_triples.TABLE.read_part(part)
    linked = facts.filter(pc.is_in(facts["subject"], wanted))
    infobox_triples.TABLE.write(files.join(scratch, "facts"), linked, part_name(part))


def with_second_hops(scratch: str, frames: Frames) -> Iterator[dict[str, Any]]:
    """The finished pairs, in the order of the dump."""
    linked: dict[str, list[InfoboxFact]] = {}
    for row in infobox_triples.TABLE.rows(files.join(scratch, "facts")):
        if split_of(row["subject"], row["infobox"]) == "train":
            linked.setdefault(row["subject"], []).append(infobox_triples.fact_of(row))
    for row in _CANDIDATES.rows(files.join(scratch, "candidates")):
        pair = json.loads(row["candidate"])
        last, rest = pair["triples"][-1], Sentence(pair["rest"], [])
        words, stated = "", list[Stated]()
        if facts := linked.get(pair["target"]):
            is_place = (
                keys.has_kind(last["predicate"], "places") or last["predicate"] in _CONTAINING
            )
            words, stated = _relative(rest, facts, frames)
            if is_place and not stated and "," not in last["object"]:
                words, stated = _wider_place(rest, facts)
        pair["triples"] += [_triple(last["object"], each) for each in stated]
        pair["frames"] = sorted({*pair["frames"], *(each.frame for each in stated)} - {""})
        text = pair["text"] + words
        yield pair | {"text": text.removesuffix(".") + ".", "coverage": 1.0}


def _relative(rest: Sentence, facts: list[InfoboxFact], frames: Frames) -> tuple[str, list[Stated]]:
    """ ", which was founded in 1900"."""
    if not (opening := _RELATIVE.match(rest.text)):
        return "", []
    (tokens,) = tokens_of(rest, facts, [(opening.end(), len(rest.text))])
    clauses = read_clauses(Outline([], tokens, "pronoun"), is_person=opening[1] == "who")
    kept = cut_clauses(clauses[:1], "", frames)
    return (f", {opening[1]} {predicate_text(kept)}", kept[0].stated) if kept else ("", [])


def _wider_place(rest: Sentence, facts: list[InfoboxFact]) -> tuple[str, list[Stated]]:
    """ ", Kent", after "in Canterbury"."""
    for fact in (fact for fact in facts if fact.predicate in _CONTAINING):
        for found in find_value(fact, rest):
            if rest.text[: found.start] == ", " and rest.text[found.end] in ",.":
                return rest.text[: found.end], [
                    Stated(Claim(fact.predicate, found.term, None), 1.0)
                ]
    return "", []
