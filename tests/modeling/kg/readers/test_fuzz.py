"""Damaged files are read or refused, never a crash. FACTSCRIBE_TEST_FUZZ_RUNS sets how many."""

import contextlib
import logging
import os
import random

from modeling.errors import FactscribeError
from modeling.kg.readers import ReadOptions, read_records

RUNS = int(os.environ.get("FACTSCRIBE_TEST_FUZZ_RUNS", "100"))
TRIPLES = [("Ada Lovelace", "birthPlace", "Zürich"), ("Zürich", "founded", "10/12/1815")]
RICH = {
    "rich.jsonl": b'{"id": 1, "triples": [["a", "rdfs:label", "A"], {"s": "a", "p": "b", "o": 2}],'
    b' "plan": [["A"], [2]], "types": {"a": "T"}, "genders": {"a": "f"}, "text": ["x"]}\n' * 2,
    "rich.csv": b'title\ngraph;s;p;o;text\n1;a;b;"c;d";t\n2;e;f;g;u\n1;a;h;i;t\n',
    "cells.csv": b'triples,plan\n"[[""a"",""b"",""c""]]","[""c"",""a""]"\n"a|b|c\nc|d|e",\n',
    "apoc.csv": b"_id,_labels,name,s:int[],_start,_end,_type\n0,:P,A,1;2\n1,:C,B\n,,,3,0,1,X\n",
    "cypher.csv": b'a,r,b\n"(:P {name: A,s: [1]})",[:X {since: 1}],(:C {name: B})\n',
    "kgtk.tsv": b"id\tnode1\tlabel\tnode2\ne\ta\tb\t^1984-01-00T00:00:00Z/9\n\te\tP1\t+1.5Q2\n",
    "wide.csv": b'id,name,tags,boss_id,end date\n1,A,"[""x""]",2,2001-01-01\n2,B,x; y,,-\n',
    "records.json": b'{"data": [{"name": "A", "o": [{"price": 1, "unit": "g"}], "d": {"w": [2]}}]}',
    "links.json": b'{"nodes": [{"id": 1, "name": "A"}], "links": [{"source": 1, "target": 1}]}',
    "apoc.json": b'{"type": "node", "id": "0", "labels": ["P"], "properties": {"name": "A"}}\n'
    b'{"type": "relationship", "label": "X", "start": {"id": "0"}, "end": {"id": "0"}}\n',
    "g.graphml": b'<graphml><key id="k" for="node" attr.name="name"/><graph><node id="a">'
    b'<data key="k">A</data></node><edge source="a" target="a" label="X"/></graph></graphml>',
    "rich.ttl": b"@prefix : <http://e.org/> . @prefix wdt: <http://www.wikidata.org/prop/direct/> ."
    b' :a a :T ; :list (1 2.0 :b) ; :in [ :city "X"@en, "Y"@de ; :up [ :n true ] ] ;'
    b' wdt:P569 "-0043-03-15T00:00:00Z"^^<http://www.w3.org/2001/XMLSchema#dateTime> .'
    b' :b :m "\\u00e9" .',
}
SPLINTERS = [
    *(bytes([byte]) for byte in b"\"'{}[]<>|,;:\\\n\r\t\0\xff @#&_.-"),
    *(b"null", b"[]", b"{}", b'""', b"1e999", b"\\ud800", b"\\U00110000", b"&x;", b"\xef\xbb\xbf"),
    *(b"[" * 2_000, b"(" * 2_000, b"<a>" * 500, b"9" * 5_000, b'"' + b" " * 5_000),
]
OPTIONS = [
    ReadOptions(),
    ReadOptions(depth=2, max_facts=3),
    ReadOptions(one_graph=True, keep_all=True, dates="dmy"),
    ReadOptions(about=("a",), mapping="wikidata"),
    ReadOptions(subject_column="subject"),
]


def damaged(data, dice):
    for _ in range(dice.randint(1, 3)):
        start = dice.randrange(len(data) + 1)
        end = start + dice.choice([0, 0, 1, 1, 5, 30, len(data)])
        copied = data[dice.randrange(len(data) + 1) :][:20]
        data = data[:start] + dice.choice([b"", copied, *dice.sample(SPLINTERS, 3)]) + data[end:]
    return data


def test_damaged_files_never_crash_a_reader(writers, tmp_path, caplog):
    # rdflib logs the lone surrogates that it meets, and pytest's workers cannot pass those on.
    caplog.set_level(logging.CRITICAL)
    samples = {f"plain.{extension}": write(TRIPLES) for extension, write in writers.items()} | RICH
    outcomes = set()
    for name, sample in samples.items():
        for run in range(RUNS):
            dice = random.Random(f"{name} {run}")
            # Without its extension, a file also exercises the guess at its format.
            path = tmp_path / (name if run % 4 else "unnamed")
            path.write_bytes(damaged(sample, dice))
            with contextlib.suppress(FactscribeError):
                for record in read_records(path, OPTIONS[0] if run % 2 else dice.choice(OPTIONS)):
                    outcomes.add(type(record).__name__)
                    for triple in record.graph.triples if hasattr(record, "graph") else ():
                        assert all(part.encode() and "\n" not in part for part in triple)
    assert outcomes == {"Record", "Invalid"}
