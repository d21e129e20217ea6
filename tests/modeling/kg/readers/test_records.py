"""Tables and JSON with a record for each entity."""

import json

import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from modeling.errors import FactscribeError
from modeling.kg.readers import read_graphs


def values(graph):
    return sorted((predicate, value) for _, predicate, value in graph)


@pytest.mark.parametrize(
    ("header", "row", "name"),
    [
        ("id,Name,born", "1,Ada,1815", "Ada"),
        ("Country,City name,Population", "UK,Leeds,5", "Leeds"),
        ("Employee,Title,Office", "Ada,Clerk,Leeds", "Ada"),
        ("Salary,Title,Employee", "900,Clerk,Ada", "Ada"),
        ("Author,Title,Year", "Austen,Emma,1815", "Emma"),
        ("SKU,Product,Brand name", "K-1,Mug,Acme", "Mug"),
        ("first_name,last_name,born", "Ada,King,1815", "Ada King"),
        ("country,capital,currency", "France,Paris,euro", "France"),
        ("countryLabel,capitalLabel,currencyLabel", "France,Paris,euro", "France"),
        ("Album,Label,Year", "Blue,Reprise,1971", "Blue"),
        ("Stock,2026\n\nname,size,colour", "Mug,2,red", "Mug"),
    ],
)
def test_a_plain_column_of_names_needs_no_option(triples, header, row, name):
    [graph] = triples("a.csv", f"{header}\n{row}\n")
    assert {subject for subject, _, _ in graph} == {name}


def test_the_column_that_was_taken_is_named(triples, caplog):
    table = "| name | size |\n|---|---|\n| Mug | 2 |\n| Jug | 2 |\n"
    assert triples("a.md", table) == [[("Mug", "size", "2")], [("Jug", "size", "2")]]
    assert "by its 'name'" in caplog.text


@pytest.mark.parametrize(
    ("column", "cell", "said"),
    [
        ("skills", '["C", "Go"]', ["C", "Go"]),
        ("skills", "['C', 'Go']", ["C", "Go"]),
        ("skills", "{C,Go}", ["C", "Go"]),
        ("skill", "C; Go", ["C", "Go"]),
        ("skills", "C (89, 99), and Go", ["C (89, 99)", "Go"]),
        ("office", "Austin, Texas", ["Austin, Texas"]),
        ("offices", "Austin, Texas", ["Austin, Texas"]),
        ("cast", "Ann Wu, Al de Witt", ["Al de Witt", "Ann Wu"]),
        ("author", "Le Guin, Ursula", ["Le Guin, Ursula"]),
        ("author", "Martin King, Jr.", ["Martin King, Jr."]),
        ("country", "Ghana, Peru", ["Ghana", "Peru"]),
        ("country", "Korea, Republic of", ["Korea, Republic of"]),
        ("genre", "Crime, Drama", ["Crime", "Drama"]),
        ("edited", "2014-12-20T21:17:56.891000Z", []),
        ("created", "2014-12-20", ["2014-12-20"]),
        ("sales", "1,200", ["1,200"]),
        ("motto", "Work; rest", ["Work; rest"]),
        ("notes", "<p>Oak &amp; <b>ash</b></p>", ["Oak & ash"]),
        ("dependencies", '{"chars": "1.1"}', ["chars"]),
        ("remote", "Yes", ["true"]),
        ("remote", "N", ["false"]),
        ("is_remote", "0", ["false"]),
        ("born", "1984.0", ["1984"]),
        ("symbol", "Na", ["Na"]),
        ("address", "12 High St,\nLeeds\nLS1 4AB", ["12 High St, Leeds, LS1 4AB"]),
        ("summary", "A maker of fine widgets and ga...", []),
        ("film", "When Harry Met Sally...", ["When Harry Met Sally..."]),
        *(("born", null, []) for null in ("null", "None", "NA", "n.a.", "-", "<NA>", "NaT", "[]")),
    ],
)
def test_what_a_cell_holds(triples, column, cell, said):
    quoted = cell.replace('"', '""')
    [graph] = triples("a.csv", f'name,size,{column}\nAda,2,"{quoted}"\n')
    assert sorted(value for _, predicate, value in graph if predicate == column) == said


def test_na_among_other_codes_is_a_code(triples):
    found = triples("a.csv", "name,region\na,NA\nb,EU\nc,NO\n")
    assert [graph[0][2] for graph in found] == ["NA", "EU", "NO"]


def test_rows_of_one_name_are_one_entity_only_on_evidence(records):
    with_ids = "Staff ID,Name,job\nE1,Al,cook\nE2,Al,clerk\nE1,Al,driver\n"
    found = records("a.csv", with_ids, subject_column="Name")
    assert [(record.id, len(record.graph.triples)) for record in found] == [("E1", 2), ("E2", 1)]
    later = "Name,Manager ID,job,Employee No.\nAl,7,cook,1\nAl,7,clerk,2\n"
    assert [record.id for record in records("a.csv", later, subject_column="name")] == ["1", "2"]
    without = "Name,job\nAl,cook\nAl,clerk\n"
    assert len(records("a.csv", without, subject_column="Name")) == 1
    assert len(records("a.csv", without)) == 2


def test_an_id_names_a_row_of_the_table_that_it_belongs_to(saved):
    staff = "id,name,manager_id,team_id,desk_id\n1,Ann,,2,2\n2,Bo,1,1,1\n"
    files = [saved("staff.csv", staff), saved("teams.csv", "id,name\n1,Sales\n2,Legal\n")]
    ann, bo = read_graphs(files)
    assert values(ann.triples) == [("team", "Legal")]
    assert values(bo.triples) == [("manager", "Ann"), ("team", "Sales")]


def test_only_staff_who_have_left_are_in_the_past(records):
    table = (
        "Employee,Gender,Title,End date\nAl,F,cook,2001-09-30\nBo,M,cook,2999-01-01\nCy,,cook,\n"
    )
    entities = [r.graph.entity(r.graph.triples[0].subject) for r in records("a.csv", table)]
    assert [(e.gender, e.ended) for e in entities] == [
        ("female", True),
        ("male", False),
        (None, False),
    ]


def test_the_gender_of_goods_is_not_their_own(records):
    [shoe] = records("a.csv", "name,gender,price\nRunner,F,40\n")
    assert shoe.graph.entity("Runner").gender is None
    assert ("Runner", "audience", "women") in shoe.graph.triples


MUG = {
    "sku": "K-1",
    "name": "Mug",
    "notes": None,
    "colours": ["red", "blue"],
    "maker": {"name": "Acme"},
    "dimensions": {"height": "9 cm"},
    "offers": [{"price": 40, "currency": "USD"}, {"price": 5900, "currency": "JPY"}],
}


@pytest.mark.parametrize(
    "content",
    [json.dumps([MUG]), json.dumps(MUG) + "\n", json.dumps({"total": 1, "items": [MUG]}, indent=1)],
    ids=range(3),
)
def test_json_records_keep_nested_values_together(records, content):
    [record] = records("a.json", content)
    said = {(p, o, qualifiers) for (_, p, o), qualifiers in record.graph.statements}
    assert record.id == "K-1"
    assert said == {
        ("colours", "red", ()),
        ("colours", "blue", ()),
        ("maker", "Acme", ()),
        ("height", "9 cm", ()),
        ("price", "40", (("currency", "USD"),)),
        ("price", "5900", (("currency", "JPY"),)),
    }


def test_json_records_may_differ_in_their_keys(triples):
    lines = '{"firm": "Fern", "born": 1850}\n{"Firm": "Alder", "founder": "Mira"}\n'
    found = triples("a.jsonl", lines, subject_column="firm")
    assert found == [[("Fern", "born", "1850")], [("Alder", "founder", "Mira")]]
    assert "--subject-column" in triples("a.jsonl", lines)[0]
    with pytest.raises(FactscribeError, match="no column 'mill'"):
        triples("a.jsonl", lines, subject_column="mill")


def test_a_folder_of_parquet_parts_is_one_input(tmp_path):
    for number, name in enumerate(["Mug", "Jug"]):
        table = pa.table({"name": [name], "colours": [["red"]]})
        pq.write_table(table, tmp_path / f"part-{number}.parquet")
    (tmp_path / "_manifest.json").write_text("{}")
    assert [graph.triples for graph in read_graphs(tmp_path)] == [
        (("Mug", "colours", "red"),),
        (("Jug", "colours", "red"),),
    ]


def test_one_date_in_a_column_shows_how_to_read_the_others(triples):
    found = triples("a.csv", "name,opened\na,01/02/2024\nb,25/12/2023\n")
    assert [graph[0][2] for graph in found] == ["2024-02-01", "2023-12-25"]


def test_a_row_of_totals_is_no_entity(triples, caplog):
    found = triples("a.csv", "company,staff,city\nTotal,5,Paris\nAcme,2,York\nTotal,7,\n")
    assert [graph[0][0] for graph in found] == ["Total", "Acme"]
    assert "line 4: passing over a row of totals" in caplog.text


@pytest.mark.parametrize(
    ("header", "row", "said"),
    [
        ("Prize,Prize year", "Turing Award,1974", [("Turing Award", (("time", "1974"),))]),
        ("Price,Currency", "40,USD", [("40", (("currency", "USD"),))]),
        ("Rating,Votes", "8.3,577", [("8.3", (("rating count", "577"),))]),
        ("Prize,Prize year", "A; B,1974", [("1974", ()), ("A", ()), ("B", ())]),
        ("Model,Model year", "Civic,2019", [("2019", ()), ("Civic", ())]),
        ("Capital,Currency", "Lima,sol", [("Lima", ()), ("sol", ())]),
    ],
)
def test_a_column_qualifies_another_only_where_that_is_plain(records, header, row, said):
    [record] = records("a.csv", f"name,{header}\nAda,{row}\n")
    assert sorted((triple.object, pairs) for triple, pairs in record.graph.statements) == said


@pytest.mark.parametrize(
    ("header", "row", "kind"),
    [
        ("Director,Runtime (min)", "Al Wu,90", "film"),
        ("Director,Runtime (min),Episodes", "Al Wu,90,6", None),
        ("Director,Revenue", "Al Wu,90", None),
        ("Artist,Medium,Classification", "Al Wu,Ink on paper,Drawings", "drawing"),
        ("Artist,Medium,Classification", "Al Wu,Etching,Intaglio prints", "etching"),
    ],
)
def test_the_columns_may_show_what_a_row_is(records, header, row, kind):
    [record] = records("a.csv", f"Title,{header}\nHeat,{row}\n")
    assert record.graph.entity("Heat").type == kind


def test_a_work_does_not_have_its_artists_nationality_or_gender(records):
    table = "Title,Artist,Nationality,Gender,Medium\nNight,Al Wu,Dutch,Male,Oil\n"
    [record] = records("a.csv", table)
    assert values(record.graph.triples) == [("Artist", "Al Wu"), ("Medium", "Oil")]
    assert record.graph.entity("Night").gender is None
    assert record.left_out == {"detail": 2}


@pytest.mark.parametrize("between", [",\n", "\n,"])
def test_a_list_of_records_may_break_its_lines_anywhere(triples, between):
    members = between.join(f'{{"name": "{name}", "founded": 1850.0}}' for name in ("Ash", "Elm"))
    assert triples("a.json", f'{{"firms": [{members}]}}') == [
        [(name, "founded", "1850")] for name in ("Ash", "Elm")
    ]


def test_a_product_beside_its_sku_is_the_name_in_any_column(triples):
    [graph] = triples("a.csv", "Price,Weight,Colour,Product,SKU\n5,2,red,Kettle,K1\n")
    assert {subject for subject, _, _ in graph} == {"Kettle"}
