"""The steps of the GKB job. The facts of linked pages lie in other parts, and meet in scratch."""

import json
from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Mapping
from typing import Any, NamedTuple

import pyarrow as pa
import pyarrow.compute as pc

from modeling.kg.names import without_qualifier
from modeling.storage import files
from modeling.storage.tables import Table
from pipelines import articles, masked_corpus
from pipelines.catalog.catalog import Catalog
from pipelines.gkb import align
from pipelines.gkb.align import Sentence, Statement, Subject
from pipelines.gkb.splits import PAGES, PAGES_FOLDER, split_of
from pipelines.gkb.values import Found, Mention
from pipelines.parts import part_name
from pipelines.wikitext.facts import InfoboxFact, infobox_facts
from pipelines.wikitext.leftovers import has_leftovers
from pipelines.wikitext.templates import template_name

MAX_WORDS = 60
_WHOLE_SENTENCE_ENDS = (".", '."', ".)", ".”", "!")

_CANDIDATES = Table(pa.schema([("candidate", pa.string()), ("linked_pages", pa.list_(pa.int64()))]))
_WANTED = Table(pa.schema([("page_id", pa.int64())]))
_FACTS = Table(pa.schema([("page_id", pa.int64()), ("facts", pa.string()), ("gids", pa.string())]))


class _Candidate(NamedTuple):
    """A sentence with its first-hop statements."""

    page: dict[str, Any]
    sentence: Sentence
    subject: Subject
    statements: list[Statement]
    linked_pages: list[int | None]
    """The page of each statement's object."""

    @classmethod
    def loads(cls, record: str) -> "_Candidate":
        page, (text, mentions), subject, statements, linked_pages = json.loads(record)
        sentence = Sentence(text, [Mention(*mention) for mention in mentions])
        restored = [Statement(s, p, Found(*value), *rest) for s, p, value, *rest in statements]
        return cls(page, sentence, Subject(*subject), restored, linked_pages)


def align_pages(
    part: str,
    *,
    corpus: str,
    catalog: str,
    out: str,
    scratch: str,
    infoboxes: Collection[str],
    min_confidence: float,
) -> dict[str, int]:
    """Find the first-hop statements in one part of `articles`."""
    name = part_name(part)
    pages = _topic_pages(part, infoboxes)
    if not pages:
        return {"pages": 0}
    sentences = _sentence_rows(files.join(corpus, f"part-{name}.parquet"), pages)
    counts = Counter(pages=len(pages))
    candidates = [
        {"candidate": json.dumps(candidate), "linked_pages": candidate.linked_pages}
        for page in pages
        for candidate in _candidates(
            page, sentences[page["page_id"]], Catalog.open(catalog), min_confidence, counts
        )
    ]
    splits = ({**page, "split": split_of(page["title"])} for page in pages)
    PAGES.write(files.join(out, PAGES_FOLDER), splits, name)
    counts["candidates"] = _CANDIDATES.write(files.join(scratch, "candidates"), candidates, name)
    return counts


def _topic_pages(part: str, infoboxes: Collection[str]) -> list[dict[str, Any]]:
    names = {template_name(name)[0].removeprefix("infobox ") for name in infoboxes}
    columns = ["page_id", "revision_id", "title", "text", "subject_names", "infoboxes"]
    table = articles.TABLE.read_part(part, columns)
    boxes = table["infoboxes"].combine_chunks()
    chosen = pc.is_in(pc.struct_field(boxes.flatten(), "name"), pa.array(sorted(names)))
    pages = table.take(pc.unique(pc.list_parent_indices(boxes).filter(chosen))).to_pylist()
    for page in pages:
        page["is_subject"] = page["infoboxes"][0]["name"] in names
        page["infoboxes"] = [box for box in page["infoboxes"] if box["name"] in names]
    # A later infobox describes something else, such as a town's church.
    return [page for page in pages if page.pop("is_subject")]


def _sentence_rows(part: str, pages: list[dict[str, Any]]) -> Mapping[int, list[dict[str, Any]]]:
    columns = ["page_id", "start", "end", "mentions", "lost_content"]
    table = masked_corpus.TABLE.read_part(part, columns)
    wanted = pc.is_in(table["page_id"], pa.array([page["page_id"] for page in pages]))
    rows = defaultdict(list)
    for row in table.filter(wanted).to_pylist():
        rows[row["page_id"]].append(row)
    return rows


def _candidates(
    page: dict[str, Any],
    rows: list[dict[str, Any]],
    catalog: Catalog,
    min_confidence: float,
    counts: Counter[str],
) -> Iterator[_Candidate]:
    title = page["title"]
    facts, gids = _facts(page, catalog)
    names = {without_qualifier(title), title.partition(",")[0], *page["subject_names"][:1]}
    source = {column: page[column] for column in ("page_id", "revision_id", "title")}
    gid = catalog.resolve(title)
    for row in rows:
        sentence = _sentence(page["text"], row)
        counts["sentences"] += 1
        if fault := _fault(sentence.text, row["lost_content"]):
            counts[fault] += 1
        elif subject := align.find_subject(sentence, names, gid):
            found = list(align.first_hop(sentence, subject, title, facts, gids))
            if statements := align.strongest(found, min_confidence):
                linked = [catalog.page_of(s.target) if s.target else None for s in statements]
                yield _Candidate(source, sentence, subject, statements, linked)
            elif found:
                counts["dropped_low_confidence"] += 1


def _facts(page: Mapping[str, Any], catalog: Catalog) -> tuple[list[InfoboxFact], dict[str, str]]:
    facts = list(dict.fromkeys(infobox_facts(page["infoboxes"])))
    return facts, catalog.resolve_all({fact.target for fact in facts if fact.target})


def _sentence(text: str, row: Mapping[str, Any]) -> Sentence:
    at = row["start"]
    spans = [
        Mention(m["start"] - at, m["end"] - at, m["gid"], m["linked"]) for m in row["mentions"]
    ]
    return Sentence(text[at : row["end"]], spans)


def _fault(text: str, lost_content: bool) -> str | None:
    if lost_content:
        return "dropped_lost_content"
    if text.count(" ") >= MAX_WORDS or len(text) > 10 * MAX_WORDS:
        return "dropped_too_long"
    is_whole = text.endswith(_WHOLE_SENTENCE_ENDS) and text.count("(") == text.count(")")
    return None if is_whole and not has_leftovers(text) else "dropped_malformed"


def want_facts(scratch: str) -> None:
    """List the pages that the candidates' objects link to."""
    linked = _CANDIDATES.read(files.join(scratch, "candidates"), ["linked_pages"])["linked_pages"]
    ids = pc.unique(pc.list_flatten(linked)).drop_null()
    _WANTED.write(files.join(scratch, "wanted"), pa.table({"page_id": ids}))


def gather_linked_facts(part: str, *, catalog: str, scratch: str) -> None:
    wanted = _WANTED.read(files.join(scratch, "wanted"))["page_id"].combine_chunks()
    table = articles.TABLE.read_part(part, ["page_id", "infoboxes"])
    rows = []
    for page in table.filter(pc.is_in(table["page_id"], wanted)).to_pylist():
        facts, gids = _facts({"infoboxes": page["infoboxes"][:1]}, Catalog.open(catalog))
        rows.append({**page, "facts": json.dumps(facts), "gids": json.dumps(gids)})
    if rows:
        _FACTS.write(files.join(scratch, "facts"), rows, part_name(part))


def with_second_hops(scratch: str, min_confidence: float) -> Iterator[dict[str, Any]]:
    """The finished pairs, in the order of the dump."""
    linked = {row["page_id"]: row for row in _FACTS.rows(files.join(scratch, "facts"))}
    for row in _CANDIDATES.rows(files.join(scratch, "candidates")):
        page, sentence, subject, first_hops, pages = _Candidate.loads(row["candidate"])
        found = list(first_hops)
        for first, page_id in zip(first_hops, pages, strict=True):
            if page_id != page["page_id"] and (other := linked.get(page_id)):
                facts = (InfoboxFact(*fact) for fact in json.loads(other["facts"]))
                found += align.second_hop(sentence, first, facts, json.loads(other["gids"]))
        statements = align.strongest(found, min_confidence)
        yield {
            **page,
            "triples": [
                {"subject": s.subject, "predicate": s.predicate, "object": s.value.term}
                for s in statements
            ],
            "text": sentence.text,
            "split": split_of(page["title"]),
            "confidence": round(min(s.confidence for s in statements), 3),
            "coverage": round(align.coverage(sentence.text, subject, statements), 3),
        }
