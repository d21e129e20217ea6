"""From any source to graphs that are ready to be put into words."""

import os
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from modeling.errors import FactscribeError
from modeling.kg.graph import Graph, Statement, Triple
from modeling.kg.readers import nodes
from modeling.kg.readers.claims import HOUSEKEEPING
from modeling.kg.readers.dates import Respeller
from modeling.kg.readers.fields import terms_by_spelling
from modeling.kg.readers.formats import read_items
from modeling.kg.readers.mapping import load_mapping
from modeling.kg.readers.omissions import Omissions
from modeling.kg.readers.options import ReadOptions
from modeling.kg.readers.predicates import is_about_wiki
from modeling.kg.readers.records import Document, Invalid, Item, NodeDetails, Record, attempt
from modeling.kg.readers.source import source_name
from modeling.kg.readers.spoiled_values import require_unspoiled
from modeling.kg.readers.store import TripleStore

if TYPE_CHECKING:
    from modeling.kg.readers.describe import Describer

_DEFAULTS = ReadOptions()


def read_graphs(source: Any, options: ReadOptions = _DEFAULTS) -> Iterator[Graph]:
    """The graphs in a file, a list of files, standard input (`-`), bytes or an `rdflib.Graph`."""
    for record in read_records(source, options):
        if isinstance(record, Invalid):
            raise FactscribeError(str(record))
        yield record.graph


def read_records(source: Any, options: ReadOptions = _DEFAULTS) -> Iterator[Record | Invalid]:
    """As `read_graphs`, with each graph's origin, and going on after a bad record."""
    given = source if isinstance(source, list | tuple) else [source]
    if given and all(isinstance(each, str | bytes | os.PathLike) for each in given):
        locations = list(map(os.fspath, given))
        name = source_name(locations[0]) + (", ..." if locations[1:] else "")
        return _Reading(name, options).records(read_items(locations, options))
    from modeling.kg.readers import rdf

    if not rdf.is_rdflib_graph(source):
        raise FactscribeError(f"expected a path or an rdflib.Graph: got {source!r:.80}")
    return _Reading("the RDF graph", options).records(rdf.graph_statements(source))


class _Reading:
    """One pass over one source."""

    def __init__(self, name: str, options: ReadOptions) -> None:
        self._name, self._options = name, options
        self._rules = load_mapping(options.mapping)
        self._glossary = self._read_glossary() if options.labels else None
        self._omissions = Omissions()
        self._dates = Respeller(options.dates)

    def records(self, items: Iterable[Item]) -> Iterator[Record | Invalid]:
        found = False
        for record in self._gather(items):
            found = True
            yield (
                attempt(record.where, self._tidied, record)
                if isinstance(record, Record)
                else record
            )
        self._omissions.report(self._name)
        if not found:
            raise FactscribeError(f"{self._name} holds no triples that can be said")

    def _gather(self, items: Iterable[Item]) -> Iterator[Record | Invalid]:
        """Graphs pass through one at a time. Loose statements wait for the end of the input."""
        merging = self._options.describes or self._options.one_graph
        base = TripleStore(self._rules, self._glossary)
        options = self._options
        joins_documents = (
            options.about or options.types or options.each_subject or options.one_graph
        )
        is_listed = False
        for item in items:
            if isinstance(item, Document):
                # A document alone is about its main entities. One of another kind joins the rest.
                if not joins_documents and item.is_schema_org:
                    yield from self._described(item)
                else:
                    base.add(item)
            elif not isinstance(item, Record | Invalid):
                base.add(item)
                is_listed |= isinstance(item, NodeDetails) and (item.is_listed or item.is_row)
            elif isinstance(item, Invalid):
                yield replace(item, is_graph=False) if merging else item
            elif merging:
                base.add_graph(item.graph)
            else:
                self._omissions.counts.update(item.left_out)
                yield attempt(item.where, self._named, item)
        if is_listed and not self._options.one_graph:
            self._options = replace(self._options, each_subject=True)
        if base.subjects():
            yield from self._describer(base).records()
        self._omissions.counts.update(sum(base.left_out.values(), Counter[str]()))

    def _describer(self, base: TripleStore, where: str = "") -> "Describer":
        from modeling.kg.readers.describe import Describer  # Whole graphs start faster without.

        base.finish()
        return Describer(base, where or self._name, self._options, self._omissions)

    def _described(self, document: Document) -> Iterator[Record]:
        base = TripleStore(self._rules, self._glossary)
        base.add(document)
        return self._describer(base, document.where).of_document(document.top)

    def _named(self, record: Record) -> Record:
        """Labels and mappings apply to a graph of IRIs, in whatever format it came."""
        graph = record.graph
        has_iris = any(nodes.written_iri(triple.predicate) for triple in graph.triples)
        if not (has_iris or self._glossary or self._options.mapping):
            return record if self._options.keep_all else self._without_wiki_pages(record)
        base = TripleStore(self._rules, self._glossary)
        base.add_graph(graph)
        whole = self._describer(base).whole()
        return replace(
            record,
            graph=replace(whole.graph, plan=graph.plan),
            left_out=Counter(record.left_out) + Counter(whole.left_out),
        )

    def _without_wiki_pages(self, record: Record) -> Record:
        """Wikidata's facts, by their labels, come with the categories that its editors keep."""
        graph = record.graph
        kept = tuple(triple for triple in graph.triples if not is_about_wiki(triple.predicate))
        if len(kept) in (0, len(graph.triples)) or graph.plan:
            return record
        left_out = Counter({HOUSEKEEPING: len(graph.triples) - len(kept)})
        self._omissions.counts.update(left_out)
        left_out.update(record.left_out)
        return replace(record, graph=replace(graph, triples=kept), left_out=left_out)

    def _read_glossary(self) -> TripleStore:
        glossary = TripleStore(self._rules)
        for location in self._options.labels:
            for item in read_items(location, ReadOptions(encoding=self._options.encoding)):
                if isinstance(item, Invalid):
                    raise FactscribeError(str(item))
                if isinstance(item, Record):
                    glossary.add_graph(item.graph)
                else:
                    glossary.add(item)
        glossary.finish()
        return glossary

    def _tidied(self, record: Record) -> Record:
        """With dates in one spelling, and the values and the user's plan checked."""
        graph = record.graph
        if not record.iri:  # RDF has not been through a spreadsheet.
            require_unspoiled(graph, check_dates=self._options.dates != "keep")
        plan = _checked_plan(graph)
        iso = self._dates.iso_spellings(record)
        if not (iso or plan):
            return record
        respelled = Graph.of_statements(
            Statement(Triple(s, p, iso.get(o, o)), tuple((k, iso.get(v, v)) for k, v in qualifiers))
            for (s, p, o), qualifiers in graph.statements
        )
        details = {term: entity for term, entity in graph.details.items() if term not in iso}
        plan = plan and tuple(tuple(iso.get(term, term) for term in terms) for terms in plan)
        graph = replace(graph, triples=respelled.triples, qualifiers=respelled.qualifiers)
        return replace(record, graph=replace(graph, details=details, plan=plan))


def _checked_plan(graph: Graph) -> tuple[tuple[str, ...], ...] | None:
    if not graph.plan:
        return None
    terms = terms_by_spelling(graph)
    plan = tuple(tuple(terms.get(written, written) for written in part) for part in graph.plan)
    replace(graph, plan=plan).check_plan()
    return plan
