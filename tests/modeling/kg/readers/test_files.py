"""JSON, lines, tables and WebNLG XML, as people save them."""

import gc
import gzip
import io
import itertools
import json
import os
import threading
import tracemalloc

import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from modeling.errors import FactscribeError
from modeling.kg.graph import Entity
from modeling.kg.pair_rows import pair_from_row, pair_to_row
from modeling.kg.readers import ReadOptions, read_graphs, read_pairs
from modeling.storage.schemas import TEXT_PAIRS

ADA = [("Ada", "birth place", "Zürich, CH"), ("Ada", "birth date", "1815-12-25")]
CSV = 'subject,predicate,object\nAda,birth place,"Zürich, CH"\nAda,birth date,1815-12-25\n'
LINES = "Ada | birth place | Zürich, CH\nAda | birth date | 1815-12-25\n"
JSON = json.dumps({"triples": ADA})
ROWS = [dict(zip(("subject", "predicate", "object"), triple, strict=True)) for triple in ADA]
OTHER = '{"triples": [["a", "b", "c"]]}'


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("bom.csv", "\ufeff" + CSV),
        ("crlf.csv", CSV.replace("\n", "\r\n")),
        ("cr.csv", CSV.replace("\n", "\r")),
        ("semicolons.csv", "sep=;\n" + CSV.replace(",", ";").replace("; CH", ", CH")),
        ("header.csv", CSV.replace("subject,predicate,object", " Head , RELATION,Tail ")),
        ("spaces.csv", CSV.replace("Ada,", " Ada\xa0, ")),
        ("empty rows.csv", CSV.replace("\nAda", "\n,,\n\nAda")),
        ("title.csv", "People of note\nExported today, by me\n\n" + CSV),
        ("margins.csv", "".join(f",{line},,\n" for line in CSV.splitlines())),
        ("twice.csv", CSV + CSV),
        ("decomposed.csv", CSV.replace("ü", "u\u0308")),
        ("headless.tsv", LINES.replace(" | ", "\t")),
        ("A.CSV.gz", gzip.compress(CSV.encode(), mtime=0)),
        ("title.txt", "People\nSubject | Predicate | Object\n" + LINES.replace("\n", " |\n")),
        ("order.txt", "object|subject|predicate\n" + "".join(f"{o}|{s}|{p}\n" for s, p, o in ADA)),
        ("tight.txt", LINES.replace(" | ", "|")),
        ("comment.txt", "# People\n\nsubject | predicate | object\n" + LINES + "\n \n"),
        (
            "table.md",
            "| subject | predicate | object |\n|---|---|---|\n"
            + "".join(f"| {line} |\n" for line in LINES.splitlines()),
        ),
        ("bom.jsonl", "\ufeff\r\n" + JSON.replace("triples", "Triples") + "\r\n\r\n"),
        ("indented.jsonl", json.dumps({"triples": ADA}, indent=2)),
        ("bare.json", json.dumps(ADA, indent=2)),
        ("bare.jsonl", json.dumps(ADA)),
        ("rows.json", json.dumps(ROWS)),
        ("rows.jsonl", "\n".join(map(json.dumps, ROWS))),
        ("wrapped.json", json.dumps({"graphs": [{"triples": ROWS}]})),
        ("strings.json", json.dumps({"triples": LINES.splitlines()})),
        ("cell.csv", f'id,triples\n1,"{LINES}"\n'),
    ],
    ids=itertools.count(),
)
def test_a_file_as_saved_reads_as_the_clean_one(triples, name, content):
    assert triples(name, content) == [ADA]


@pytest.mark.parametrize(
    "date",
    [
        "25/12/1815",
        "12/25/1815",
        "25.12.1815",
        "1815/12/25",
        "25-Dec-1815",
        "December 25th, 1815",
        "1815-12-25 00:00:00",
    ],
)
def test_other_spellings_of_a_date(triples, date):
    assert triples("a.csv", CSV.replace("1815-12-25", f'"{date}"')) == [ADA]


def test_an_ambiguous_date_is_not_guessed(triples, caplog):
    content = "\nAda | born | 01/02/2024"
    assert triples("a.txt", content) == [[("Ada", "born", "01/02/2024")]]
    assert "a.txt, line 2: 01/02/2024" in caplog.text
    assert "--dates dmy or mdy" in caplog.text
    assert triples("a.txt", content, dates="dmy") == [[("Ada", "born", "2024-02-01")]]
    assert triples("a.txt", content, dates="mdy") == [[("Ada", "born", "2024-01-02")]]


def test_another_encoding_is_named_or_given(triples):
    assert "line 2: is not UTF-8" in triples("a.csv", CSV.encode("cp1252"))[0]
    assert "such as cp1252" in triples("a.csv", CSV.encode("cp1252"))[0]
    assert triples("a.csv", CSV.encode("cp1252"), encoding="cp1252") == [ADA]
    assert triples("a.txt", LINES.encode("utf-16"), encoding="utf-16") == [ADA]


@pytest.mark.parametrize("name", ["#1 Hits", "[Untitled]", "<b>", "{x}"])
def test_a_name_may_start_like_another_format(triples, caplog, name):
    assert triples("piped", f"{name} | artist | Ada") == [[(name, "artist", "Ada")]]
    assert not caplog.text


def test_json_numbers_stay_as_written(triples):
    found = triples("a.jsonl", '{"triples": [["a", "b", 1.50], ["a", "c", true]]}')
    assert found == [[("a", "b", "1.50"), ("a", "c", "true")]]


@pytest.mark.parametrize(
    ("bad", "cause"),
    [
        ('{"triples": [["a", "b"', "not valid JSON"),
        ('{"triples": [["a", "b"]]}', "a subject, a predicate and an object"),
        ('{"triples": [["a", "b", null]]}', "the object"),
        ('{"triples": [["a", "b", NaN]]}', "the object"),
        ('{"triples": [["a", "b", "\\ud800"]]}', "not UTF-8"),
        ('{"triples": [{"s": 1, "p": 2, "o": 3, "qualifiers": 4}]}', '"qualifiers" must map'),
        ('{"triples": [[1, 2, 3, {"end": {"year": 4}}]]}', "expected a single value"),
        ('{"triples": []}', "at least one triple"),
        ('{"tripels": []}', "tripels"),
        ('{"triples": [], "triples": []}', "appears twice"),
        ('{"triples": [["a", "b", "c"]], "plan": ["a"]}', "name 'c' once, not 0"),
        ('{"triples": [["a", "b", "c"]], "plan": ["a", "c", "a"]}', "name 'a' once, not 2"),
        ('{"triples": [["a", "b", "c"]], "plan": ["a", "c", "d"]}', "'d', which is in no triple"),
        ('{"triples": [["a", "b", "c"]], "types": {"d": "T"}}', "'d', which is in no triple"),
        ("[" * 100_000, "nested more than 64"),
        ("[" * 70 + "]" * 70, "nested more than 64"),
        (json.dumps({"triples": [["a", "b", "c" * 3_000_000]]}), "at most 1,000,000 characters"),
        (json.dumps({"triples": [["a", "b", "c" * 6_000]]}), "at most 5,000 characters"),
        (json.dumps({"triples": [["a", "b", n] for n in range(1_001)]}), "at most 1,000 triples"),
    ],
    ids=itertools.count(),
)
def test_a_bad_record_is_located_and_reading_goes_on(triples, bad, cause):
    before, refused, after = triples("a.jsonl", f"{JSON}\n\n{bad}\n{OTHER}\n")
    assert (before, after) == (ADA, [("a", "b", "c")])
    assert "a.jsonl, line 3: " in refused
    assert cause in refused


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.txt", "a | b | c\nd | e\n", "line 2: expected subject | predicate | object"),
        ("a.json", f'[\n{JSON},\n{{"triples": 3}}\n]', 'line 3: "triples" must be a list'),
        ("a.json", f"[\n{JSON},\n{JSON}", "not closed"),
        ("a.csv", CSV.replace('"', ""), "line 2: more cells than the header"),
        (
            "a.csv",
            CSV.replace('CH"', "CH") + "Ada,job,poet\n",
            "line 2: a quotation mark is not closed",
        ),
        ("a.csv", CSV + "Ada,age,#N/A\n", "line 4: a cell holds the spreadsheet error"),
        ("a.csv", "id,s,p,o,text\n1,a,b,c,#REF!\n", "line 2: a cell holds the spreadsheet error"),
        ("a.csv", "triples,text\na|b|c,#REF!\n", "line 2: a cell holds the spreadsheet error"),
        ("a.csv", "graph,s,p,o\nNULL,a,b,c\n", "line 2: the column that groups rows"),
        ("a.tsv", 'triples\ttypes\na|b|c\t{"a": "T", "a": "U"}\n', "line 2: in the cell types"),
        ("a.json", json.dumps([ROWS[0], ROWS[1] | {"graph": 2}]), 'first triple has no "graph"'),
        ("a.nt", '<e:a> <e:b> "c\x01" .\n', "line 1: holds the control character"),
        ("a.ttl", '<e:a> <e:b> "c\\u0001" .\n', "holds the control character"),
        ("a.txt", "a | b | c|note\n", "line 1: expected subject | predicate | object"),
        ("a.csv", "graph,subject,object\ng,a,b\n", "no header with the columns"),
        ("a.jsonl", f"{json.dumps(ROWS[0])}\n{OTHER}", "line 2: expected a subject"),
        ("piped", f"oops\n{OTHER}", "line 1: not valid JSON"),
        ("a.csv", "who,did,what\nAda,wrote,Notes\n", "line 1: 'who, did, what' may be a header"),
        ("piped", "Ada was born in London.\n", "line 1: this is a sentence"),
        ("piped", "Ada, a poet, was born in London.\n", "line 1: this is a sentence"),
        ("piped", "Ada,born;1815\n", "line 1: its columns are separated in different ways"),
        ("a.csv", CSV + "Ada;born;1815\n", "line 4: semicolons separate the cells here"),
        ("piped", "ex:Ada ex:born ex:London .\n", "line 1: not valid Turtle"),
        (
            "piped",
            '{"triples": [\n[1, 2, 3],\n{"s": 1, "p": 2, "o": 3}\n,[1]\n]}',
            "line 4: a triple",
        ),
        ("a.json", '{"graphs": [{"id": 1,\n"triples": [[1, 2, 3],\n[1]]}]}', "line 3: a triple"),
        ("a.json", "[\n[1, 2, 3],\n[1 2]\n", "line 3: not valid JSON: Expecting ','"),
        ("a.csv", CSV + "Ada,age,NaN\n", "line 4: the object"),
        ("a.csv", CSV + "Ada,age\n", "line 4: the object"),
        ("a.csv", "who,born,died,where\nAda,1815,1852,London\n", "--subject-column"),
        ("a.csv", "subject,predicate,object,Object\na,b,c,d\n", "two columns"),
        ("a.csv", "subject,predicate,object\n", "holds no triples"),
        ("a.csv", CSV.encode("utf-16"), "--encoding utf-16"),
        ("a.jsonl", "", "holds no triples"),
        ("a.xlsx", CSV, "not a readable xlsx"),
        ("a.xls", CSV, "save this spreadsheet as xlsx"),
        ("a.parquet", CSV, "not a readable Parquet"),
        ("a.jsonl.gz", gzip.compress(JSON.encode(), mtime=0)[:-9], "cannot be read"),
        ("a.xml", "<html><p/></html>", "its root is <html>"),
        ("a.xml", "<benchmark>\n<entries>\n<entry>", "line 3: not complete"),
    ],
    ids=itertools.count(),
)
def test_a_bad_file_is_refused_with_its_name_and_the_cause(saved, name, content, message):
    with pytest.raises(FactscribeError) as refusal:
        list(read_graphs(saved(name, content)))
    assert name in str(refusal.value)
    assert message in str(refusal.value)


def test_a_graph_carries_its_plan_types_and_genders(records):
    graph = {"id": 7, "triples": [["Ada_King", "born", "25/12/1815"], ["Ada_King", "job", "poet"]]}
    graph |= {"types": {"Ada King": "person"}, "genders": {"Ada_King": "Female"}}
    plans = ["poet", "Ada King", "25/12/1815"], [["poet", "Ada_King"], ["25/12/1815"]]
    flat, cut = records("a.json", json.dumps([graph | {"plan": plan} for plan in plans]))
    assert flat.id == "7"
    assert flat.graph.entity("Ada_King") == Entity("Ada King", "person", "female")
    assert flat.graph.plan == (("poet", "Ada_King", "1815-12-25"),)
    assert cut.graph.plan == (("poet", "Ada_King"), ("1815-12-25",))


def test_a_triple_carries_its_qualifiers_in_graphs_and_pairs(records, saved, tmp_path):
    job = {"subject": "Ada", "predicate": "employer", "object": "Acme"}
    qualifiers = {"start": "25/12/2005", "role": ["clerk", " cook"], "end": None}
    triples = [job | {"Qualifiers": qualifiers}, [*job.values(), {"start": 2020}], ["a", "b", "c"]]
    content = json.dumps({"triples": triples, "text": "t"})
    [record] = records("a.jsonl", content)
    first, second = (
        (("start", "2005-12-25"), ("role", "clerk"), ("role", "cook")),
        ("start", "2020"),
    )
    assert record.graph.qualifiers == {tuple(job.values()): (first, (second,))}
    [pair] = read_pairs(saved("a.jsonl", content))
    assert pair.graph.statements[1].qualifiers == (second,)
    TEXT_PAIRS.write(str(tmp_path / "stored"), [pair_to_row(pair, "")])
    assert list(map(pair_from_row, TEXT_PAIRS.rows(str(tmp_path / "stored")))) == [pair]


def test_a_named_pipe_reads_as_a_file(tmp_path):
    os.mkfifo(pipe := tmp_path / "pipe")
    threading.Thread(target=pipe.write_text, args=(CSV,), daemon=True).start()
    assert [list(graph.triples) for graph in read_graphs(pipe)] == [ADA]


def test_the_spellings_of_a_split_are_one_split(saved):
    table = "s,p,o,text,split\na,b,c,t,Dev\na,d,e,t,dev\na,f,g,t,validation\n"
    assert [pair.split for pair in read_pairs(saved("a.csv", table))] == ["dev"]


def test_rows_of_a_group_need_not_be_adjacent(records, triples):
    table = "case,subject,predicate,object\nz,a,b,c\ny,d,e,f\nx,k,l,\nz,g,h,i\nx,m,n,o\n"
    first, second, bad = triples("a.csv", table, group_by="Case")
    assert (first, second) == ([("a", "b", "c"), ("g", "h", "i")], [("d", "e", "f")])
    assert "line 4: the object" in bad
    assert [r.id for r in records("a.csv", table.replace("case", "Graph ID"))[:2]] == ["z", "y"]


@pytest.mark.parametrize(
    "table",
    ["id,s,p,o,text,split\n1,a,b,c,NULL,N/A\n", "triples,text,split,plan\na|b|c,NULL,N/A,NaN\n"],
    ids=range(2),
)
def test_a_missing_value_is_an_empty_cell_in_any_column(records, table):
    [record] = records("a.csv", table)
    assert (record.texts, record.split, record.graph.plan) == ((), "", None)


@pytest.mark.parametrize(("local", "name"), [("%C3%A9", "é"), ("%E9", "%E9"), ("%01", "%01")])
def test_only_escapes_that_stand_for_text_are_undone(triples, local, name):
    assert triples("a.nt", f'<http://e.org/{local}> <e:b> "c" .\n') == [[(name, "b", "c")]]


def test_a_table_with_a_row_for_each_entity(triples):
    table = "HomeIndex\nprice;Name;colour\n5;Mug;red\n5;Jug;\n"
    assert triples("a.csv", table, subject_column="name") == [
        [("Mug", "price", "5"), ("Mug", "colour", "red")],
        [("Jug", "price", "5")],
    ]


@pytest.mark.parametrize(
    "header",
    [
        "from,type,to",
        "Source,Label,Target",
        "node1,label,node2",
        "a.name,type(r),b.name",
        "src,rel,dst",
    ],
)
def test_the_headers_that_tools_write_are_no_facts(triples, header):
    assert triples("a.csv", f"{header}\nAda,wrote,Notes\n") == [[("Ada", "wrote", "Notes")]]


def test_three_columns_are_triples_only_on_evidence_or_when_told(triples):
    rows = [("Ada", "born", "1815"), ("Paris", "capital of", "France")]
    assert triples("a.csv", "\n".join(map(",".join, rows))) == [[row] for row in rows]
    with pytest.raises(FactscribeError, match=r"--subject-column.*--no-header"):
        triples("a.csv", "fruit,colour,taste\nlime,green,sour\n")
    assert len(triples("a.csv", "fruit,colour,taste\nlime,green,sour\n", no_header=True)) == 2


@pytest.mark.parametrize("rest", ["", 'Bo,job,"poet"\n', "Bo,height,5'10\"\n"])
def test_an_unclosed_quotation_mark_swallows_no_row(triples, rest):
    refused, *graphs = triples("a.csv", f'{CSV[:25]}Ada,city,"London\nAl,born,1815\n{rest}')
    assert "line 2: a quotation mark is not closed" in refused
    assert (graphs[0], len(graphs)) == ([("Al", "born", "1815")], 1 + bool(rest))


def test_a_quoted_cell_may_hold_line_breaks(triples):
    table = f'{CSV[:25]}Ada,home,"1 High St,\nYork, UK"\n'
    assert triples("a.csv", table) == [[("Ada", "home", "1 High St, York, UK")]]


def test_parquet_with_a_graph_in_each_row(triples):
    out = io.BytesIO()
    pq.write_table(pa.table({"triples": [ROWS, ROWS[:1]]}), out)
    assert triples("a.parquet", out.getvalue()) == [ADA, ADA[:1]]


@pytest.mark.parametrize(
    ("name", "start", "graph"),
    [
        ("a.jsonl", "", '{{"triples": [["a{0}", "b", "c"]]}}\n'),
        ("a.txt", "", "a{0} | b | c\n\n"),
        ("a.csv", "graph,subject,predicate,object\n", "{0},a{0},b,c\n"),
    ],
)
def test_line_based_input_is_never_held_in_memory(saved, name, start, graph):
    content = start + "".join(graph.format(f"{number:0500}") for number in range(1_500))
    path = saved(name, content)
    list(read_graphs(saved(f"warm-{name}", start + graph.format(0))))
    tracemalloc.start()
    try:
        graphs = read_graphs(path)
        assert sum(1 for _ in itertools.islice(graphs, 1_499)) == 1_499
        gc.collect()
        held, _ = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert held < len(content) / 3


@pytest.mark.parametrize(
    "options",
    [{"format": "yaml"}, {"encoding": "rot13"}, {"depth": 0}, {"one_graph": True, "about": ("a",)}],
)
def test_bad_options_are_refused(options):
    with pytest.raises(FactscribeError):
        ReadOptions(**options)
