"""One small property graph, as each tool exports it."""

import json

import pytest

from modeling.errors import FactscribeError
from modeling.kg.readers import Invalid, ReadOptions, read_graphs, read_records

JOB = ("Mira Holt", "WORKS_FOR", "Fern Works")
QUALIFIERS = {("role", "welder"), ("since", "2019")}
MIRA = {"name": "Mira Holt", "born": 1984}
FERN = {"name": "Fern Works"}
SINCE = {"role": "welder", "since": 2019}
APOC_NODES = [
    {"type": "node", "id": "0", "labels": ["Person"], "properties": MIRA},
    {"type": "node", "id": "1", "labels": ["Company"], "properties": FERN},
]
APOC_EDGE = {"type": "relationship", "id": "0", "label": "WORKS_FOR", "properties": SINCE}
APOC_EDGE |= {"start": {"id": "0", "labels": ["Person"]}, "end": {"id": "1", "labels": ["Company"]}}
BROWSER = {
    "a": {
        "identity": 0,
        "labels": ["Person"],
        "properties": MIRA | {"born": {"low": 1984, "high": 0}},
    },
    "r": {"identity": 0, "start": 0, "end": 1, "type": "WORKS_FOR", "properties": SINCE},
    "b": {"identity": 1, "labels": ["Company"], "properties": FERN},
}
NODES = [{"id": 0, "type": "Person", "x": 3, "y": 4, **MIRA}, {"id": 1, **FERN}]
LINK = {"source": 0, "target": 1, "label": "WORKS_FOR", "weight": 2, **SINCE}
EXPORTS = {
    "neo4j": {
        "edges.csv": ":START_ID(P),role,since:int,:END_ID(C),:TYPE\n1,welder,2019,1,WORKS_FOR\n",
        "people.csv": ":ID(P),name,born:int,pay:IGNORE,:LABEL\n1,Mira Holt,1984,9,Person\n",
        "firms.csv": ":ID(C);name:string;:LABEL\n1;Fern Works;Company\n",
    },
    "neo4j with header files": {
        "edges.csv": "1,welder,2019,1,WORKS_FOR\n",
        "edges_header.csv": ":START_ID(P),role,since:int,:END_ID(C),:TYPE\n",
        "h.csv": ":ID(P),name,born:int,:LABEL\n",
        "part-0": "2,Al Wu,1990,Person\n",
        "part-1": "1,Mira Holt,1984,Person\n",
        "firms.csv": ":ID(C);name:string;:LABEL\n1;Fern Works;Company\n",
    },
    "neptune": {
        "v.csv": "~id,~label,name:String,born:Int\nv1,Person,Mira Holt,1984\n"
        "v2,Company,Fern Works,\n",
        "e.csv": "~id,~from,~to,~label,role:String,since:Int\ne1,v1,v2,WORKS_FOR,welder,2019\n",
    },
    "apoc csv": {
        "all.csv": "_id,_labels,name,born,_start,_end,_type,role,since\n0,:Person,Mira Holt,1984\n"
        "1,:Company,Fern Works\n,,,,0,1,WORKS_FOR,welder,2019\n"
    },
    "apoc lines": {"all.json": "\n".join(map(json.dumps, [*APOC_NODES, APOC_EDGE]))},
    "apoc document": {"all.json": json.dumps({"nodes": APOC_NODES, "rels": [APOC_EDGE]})},
    "apoc in two files": {"n.json": json.dumps(APOC_NODES), "r.json": json.dumps([APOC_EDGE])},
    "browser json": {"records.json": json.dumps([BROWSER], indent=2)},
    "browser csv": {
        "export.csv": 'a,r,b\n"(:Person {born: 1984,name: Mira Holt})",'
        '"[:WORKS_FOR {role: welder,since: 2019}]",(:Company {name: Fern Works})\n'
    },
    "path": {
        "path.tsv": 'p\n(:Company {name: "Fern Works"})<-[:WORKS_FOR {role: "welder", since: 2019}]'
        '-(:Person {name: "Mira Holt", born: 1984})\n'
    },
    "cypher columns": {
        "out.csv": "a.name, a.born, labels(a), type(r), r.role, r.since, b.name\n"
        '"Mira Holt", 1984, [Person], "WORKS_FOR", "welder", 2019, "Fern Works"\n'
    },
    "gephi": {
        "edges.csv": "Source,Target,Type,Id,Label,Weight,role,since\n"
        "0,1,Directed,7,WORKS_FOR,1,welder,2019\n",
        "nodes.csv": "Id,Label,timeset,Class,born,pageranks\n"
        "0,Mira Holt,,Person,1984,0.2\n1,Fern Works\n",
    },
    "node-link": {"g.json": json.dumps({"directed": True, "nodes": NODES, "links": [LINK]})},
    "cytoscape": {
        "g.json": json.dumps(
            {"elements": {"nodes": [{"data": n} for n in NODES], "edges": [{"data": LINK}]}}
        )
    },
    "graphml": {
        "g.xml": """<graphml xmlns="http://graphml.graphdrawing.org/xmlns">
        <key id="d0" for="node" attr.name="name"/><key id="d1" for="edge" attr.name="role">
        <default>welder</default></key><graph edgedefault="directed">
        <edge source="n0" target="n1" label="WORKS_FOR"><data key="since">2019</data></edge>
        <node id="n0" labels=":Person"><data key="d0">Mira Holt</data><data key="born">1984</data>
        </node><node id="n1"><data key="d0">Fern Works</data></node></graph></graphml>"""
    },
    "gexf": {
        "g.gexf": """<gexf><graph><attributes class="node"><attribute id="0" title="born"/>
        <attribute id="1" title="type"/></attributes><nodes><node id="0" label="Mira Holt">
        <attvalues><attvalue for="0" value="1984"/><attvalue for="1" value="Person"/></attvalues>
        </node><node id="1" label="Fern Works"/></nodes><edges>
        <edge source="0" target="1" label="WORKS_FOR"><attvalues>
        <attvalue for="role" value="welder"/>
        <attvalue for="since" value="2019"/></attvalues></edge></edges></graph></gexf>"""
    },
    "kgtk": {
        "claims.tsv": "id\tnode1\tlabel\tnode2\ne1\tN1\tWORKS_FOR\tN2\n"
        "e2\tN1\tborn\t^1984-00-00T00:00:00Z/9\n"
        "\tN1\tlabel\t'Mira Holt'@en\n\tN2\tlabel\t\"Fern Works\"\n\tN1\trdf:type\tPerson\n",
        "qualifiers.tsv": 'node1\tlabel\tnode2\ne1\trole\t"welder"\ne1\tsince\t2019\n',
    },
    "kgtk with a node file": {
        "nodes.tsv": "id\tlabel\ttype\tborn\n"
        "N1\t'Mira Holt'@en|'Mira'@de\tPerson\t^1984-00-00T00:00:00Z/9\nN2\t'Fern Works'@en\t\t\n",
        "edges.tsv": "node1\tlabel\tnode2\trole\tsince\nN1\tWORKS_FOR\tN2\twelder\t2019\n",
    },
    "triple table": {
        "t.csv": "subject,predicate,object,subject_type,role,since,page_id\n"
        "Mira Holt,WORKS_FOR,Fern Works,Person,welder,2019.0,7\nMira Holt,born,1984,,,NULL,7\n"
    },
    "json rows": {
        "t.jsonl": '{"s": "Mira Holt", "p": "born", "o": 1984, "subject type": "Person"}\n'
        + json.dumps(
            dict(zip("spo", JOB, strict=True)) | {"role": "welder", "qualifiers": {"since": 2019}}
        )
    },
}


@pytest.mark.parametrize("tool", EXPORTS)
def test_every_export_gives_the_same_description(saved, tool):
    files = [saved(name, content) for name, content in EXPORTS[tool].items()]
    [graph] = read_graphs(files, ReadOptions(about=("Mira Holt",)))
    assert set(graph.triples) == {JOB, ("Mira Holt", "born", "1984")}
    assert [set(each) for each in graph.qualifiers[JOB]] == [QUALIFIERS]
    assert graph.entity("Mira Holt").type.lower() == "person"


def test_each_node_gets_a_text_with_its_id(saved):
    nodes = "id:ID,name,skills:string[],:LABEL\np1,Al Wu,Go;C,Person\np2,Al Wu,R,Person\n"
    edges = ":START_ID,:END_ID,:TYPE\np1,p2,KNOWS\n"
    first, second = read_records([saved("e.csv", edges), saved("n.csv", nodes)])
    assert (first.id, second.id) == ("p1", "p2")
    assert {o for _, p, o in first.graph.triples if p == "skills"} == {"Go", "C"}


def test_a_node_with_no_name_goes_by_its_label_and_id(triples):
    table = ":ID,orderID,freight,:LABEL\n7,10248,32,Order\n"
    assert triples("a.csv", table) == [[("order 10248", "freight", "32")]]


def test_a_degree_is_layout_only_as_a_number(triples):
    table = ":ID,name,degree,born\n1,Ada,PhD,\n2,Bo,3,1990\n"
    assert triples("a.csv", table) == [[("Ada", "degree", "PhD")], [("Bo", "born", "1990")]]


def test_cypher_nodes_of_one_name_that_differ_stay_apart(triples):
    table = "m.title,m.released\nDune,1984\nDune,2021\n"
    assert [graph[0][2] for graph in triples("a.csv", table)] == ["1984", "2021"]


def test_a_number_is_an_id_only_where_all_its_predicates_values_are(saved):
    edges = "subject,predicate,object\n1,knows,2\n1,children,2\n2,children,5\n"
    files = [saved("e.csv", edges), saved("n.csv", "id,name\n1,Ada\n2,Bo\n")]
    [graph] = read_graphs(files, ReadOptions(about=("Ada",)))
    assert set(graph.triples) == {("Ada", "knows", "Bo"), ("Ada", "children", "2")}


@pytest.mark.parametrize(
    ("column", "cell", "said"),
    [("share", "0.15", "15%"), ("share (%)", "0.5", "0.5%"), ("stake", "51", "51%")],
)
def test_a_share_is_a_percentage_in_a_grouped_table_too(records, column, cell, said):
    [record] = records("a.csv", f"graph,s,p,o,{column},confidence\n1,a,owns,b,{cell},0.9\n")
    assert record.graph.qualifiers == {("a", "owns", "b"): ((("share", said),),)}
    assert record.left_out == {"provenance": 1}


@pytest.mark.parametrize(
    ("files", "message"),
    [
        ([":START_ID,:END_ID,:TYPE\np1,c1,OWNS\n"], "line 2: no node has the ID 'c1'"),
        (["Source,Target,Label\n0,1,owns\n"], "line 2: no node has the ID '1'"),
        (
            ["id,name,a\n1,A,2\n", "id,name,a\n1,B,2\n", "from,to,type\n1,1,x\n"],
            "2 different nodes",
        ),
        ([":ID(M),name,a\n1,A,2\n", ":START_ID(P),:END_ID(M),:TYPE\n1,1,X\n"], "no node has"),
        (["p.name,m.title\nAda,Dune\n"], "type(r)"),
    ],
)
def test_an_edge_is_never_said_with_a_wrong_or_missing_end(saved, files, message):
    found = next(read_records([saved(f"{n}.csv", content) for n, content in enumerate(files)]))
    assert isinstance(found, Invalid)
    assert message in str(found)


def test_a_header_file_with_no_rows_after_it_is_refused(triples):
    with pytest.raises(FactscribeError, match="only a header"):
        triples("movies-header.csv", "id:ID,title\n")


def test_a_node_is_not_named_after_its_contact_or_its_recipient(triples):
    table = (
        ":ID,contactTitle,companyName,shipName,orderID,city,:LABEL\n"
        "1,Buyer,Fern Works,,,York,Supplier\n2,,,Fern Works,77,,Order\n"
    )
    assert [graph[0][0] for graph in triples("a.csv", table)] == ["Fern Works", "order 77"]


def test_a_namesake_is_told_apart_and_the_dead_are_known_at_an_edges_far_end(saved):
    nodes = ":ID,name,died,:LABEL\n1,Al Wu,1990,Person\n2,Al Wu,,Person\n"
    edges = ":START_ID,:END_ID,:TYPE\n1,2,MENTORS\n"
    _, son = read_graphs([saved("n.csv", nodes), saved("e.csv", edges)])
    mentor = son.entity(son.triples[0].subject)
    assert (mentor.name, mentor.ended) == ("another Al Wu", True)


def test_notes_and_nulls_are_no_qualifiers(records):
    [row] = records("a.csv", "subject,predicate,object,Remarks\nAl,owns,Bo,checked\n")
    [line] = records("a.jsonl", '{"triples": [["Al", "owns", "Bo", {"start": "n/a"}]]}')
    assert not row.graph.qualifiers and not line.graph.qualifiers
    assert row.left_out == {"provenance": 1}


def test_an_empty_file_among_several_is_named(saved, caplog):
    files = [saved("nodes.csv", ":ID,name,born\n1,Al,1984\n"), saved("edges.csv", "")]
    assert len(list(read_records(files))) == 1
    assert "edges.csv is empty" in caplog.text
