"""A page with its facts and sentences, joined from the parts of three tables."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any

import pyarrow as pa
import pyarrow.compute as pc

from modeling.kg import classes
from modeling.storage import files
from pipelines import articles, infobox_triples, masked_corpus
from pipelines.mining.splits import split_of
from pipelines.mining.values import Mention, Sentence
from pipelines.parts import part_name
from pipelines.wikitext.facts import InfoboxFact
from pipelines.wikitext.leftovers import has_leftovers

MAX_WORDS = 60
_WHOLE_SENTENCE_ENDS = (".", '."', ".)", ".”", "!")
_PAGES_AT_ONCE = 200


@dataclass(frozen=True)
class Sources:
    """The folders of the assets. Their parts of one name hold the same pages."""

    articles: str
    facts: str
    corpus: str


@dataclass(frozen=True)
class Page:
    page_id: int
    revision_id: int
    title: str
    subject_names: list[str]
    infobox: str
    subject_type: str
    facts: list[InfoboxFact]
    sentences: list[Sentence]
    lead: int
    """How many of the sentences are in the first paragraph."""

    @property
    def split(self) -> str:
        return split_of(self.title, self.infobox)

    @property
    def is_person(self) -> bool:
        born = any(fact.predicate in ("birth date", "birth place") for fact in self.facts)
        return born or "person" in classes.of_type(self.subject_type)


class SourcePart:
    """One part of `articles`, with the parts of the same name."""

    def __init__(self, sources: Sources, location: str) -> None:
        self._sources, self._location = sources, location
        self.name = part_name(location)
        self.facts: dict[int, list[dict[str, Any]]] = {}
        for row in infobox_triples.TABLE.read_part(self._twin(sources.facts)).to_pylist():
            self.facts.setdefault(row["page_id"], []).append(row)

    def articles(self, columns: list[str]) -> Iterator[pa.RecordBatch]:
        return articles.TABLE.part_batches(self._location, columns, _PAGES_AT_ONCE)

    def pages(self, counts: Counter[str]) -> Iterator[Page]:
        """Those that have facts."""
        columns = ["page_id", "start", "end", "mentions", "lost_content"]
        corpus = masked_corpus.TABLE.read_part(self._twin(self._sources.corpus), columns)
        for batch in self.articles(["page_id", "revision_id", "title", "subject_names", "text"]):
            pages = [page for page in batch.to_pylist() if page["page_id"] in self.facts]
            ids = pa.array([page["page_id"] for page in pages], pa.int64())
            sentences = defaultdict(list)
            for row in corpus.filter(pc.is_in(corpus["page_id"], ids)).to_pylist():
                sentences[row["page_id"]].append(row)
            for page in pages:
                yield _page(page, self.facts[page["page_id"]], sentences[page["page_id"]], counts)

    def _twin(self, folder: str) -> str:
        return files.join(folder, f"part-{self.name}.parquet")


def _page(
    article: dict[str, Any],
    facts: list[dict[str, Any]],
    rows: list[dict[str, Any]],
    counts: Counter[str],
) -> Page:
    text = article.pop("text")
    lead_end, lead, sentences = len(text.partition("\n")[0]), 0, []
    counts.update(pages=1, sentences=len(rows))
    for row in rows:
        if fault := _fault(text[row["start"] : row["end"]], row["lost_content"]):
            counts[fault] += 1
        else:
            sentences.append(_sentence(text, row))
            lead += row["start"] < lead_end
    return Page(
        **article,
        infobox=facts[0]["infobox"],
        subject_type=facts[0]["subject_type"] or "",
        facts=list(map(infobox_triples.fact_of, facts)),
        sentences=sentences,
        lead=lead,
    )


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
