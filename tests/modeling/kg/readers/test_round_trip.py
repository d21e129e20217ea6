"""The same graph is read, and said, the same in every format."""

import io
import sys

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from modeling import Generator
from modeling.kg.names import predicate_phrase
from modeling.kg.readers import read_graphs

WORDS = st.text("abcXYZéßЖ東'\"&<>,;.#%\\/-", min_size=1, max_size=6).map("N{}".format)
NAMES = st.lists(WORDS, min_size=1, max_size=3).map(" ".join)
VALUES = NAMES | st.sampled_from(["007", "1.50", "1815-12-10", "-3", "45.97 (square metres)"])
PREDICATES = st.sampled_from(["birthPlace", "owner", "located_in", "height", "isPartOf", "café"])
ADA = [("Ada Lovelace", "birthPlace", "London"), ("London", "country", "England")]


@st.composite
def connected_graphs(draw):
    subjects, triples = [draw(NAMES)], []
    for _ in range(draw(st.integers(1, 6))):
        value = draw(VALUES | st.sampled_from(subjects))
        triples.append((draw(st.sampled_from(subjects)), draw(PREDICATES), value))
        if value.startswith("N"):
            subjects.append(value)
    return triples


def facts(graph):
    name = lambda term: graph.entity(term).name  # noqa: E731
    return {(name(s), predicate_phrase(p), name(o)) for s, p, o in graph.triples}


@pytest.fixture(scope="module")
def generator():
    return Generator.load("patterns")


@settings(max_examples=30)
@given(triples=connected_graphs())
def test_every_format_gives_the_same_facts_and_text(
    triples, writers, as_rdflib, generator, tmp_path_factory
):
    folder = tmp_path_factory.mktemp("formats")
    sources = [as_rdflib(triples)]
    for extension, write in writers.items():
        sources.append(folder / f"graph.{extension}")
        sources[-1].write_bytes(write(triples))
    [expected] = generator.generate([triples])
    for source in sources:
        [graph] = read_graphs(source)
        assert facts(graph) == {(s, predicate_phrase(p), o) for s, p, o in triples}, source
        assert generator.generate([graph])[0].text == expected.text, source


def test_standard_input_tells_every_format_by_its_content(writers, monkeypatch):
    for extension, write in writers.items():
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(write(ADA))))
        [graph] = read_graphs("-")
        assert set(graph.triples) == set(ADA), extension
