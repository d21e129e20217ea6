"""Spreadsheets read as their sheets show them."""

import datetime
import io

import openpyxl
import pytest
from openpyxl.styles.numbers import BUILTIN_FORMATS

from modeling.kg.readers.number_formats import shown

MOMENT = datetime.datetime(2020, 3, 1, 14, 30)


@pytest.mark.parametrize(
    ("value", "number_format", "text"),
    [
        (0.1 + 0.2, "General", "0.3"),
        (1200, "General", "1200"),
        (0.07, "0%", "7%"),
        (15, r"0.0\%", "15.0%"),
        (0.16, "0.0%_);(0.0%)", "16.0%"),
        (2.675, "0.00", "2.68"),
        (0.5, "#.##", "0.5"),
        (501, "00000", "00501"),
        (5551234567, "[<=9999999]###-####;(###) ###-####", "(555) 123-4567"),
        (1200, '"$"#,##0.00', "$1,200.00"),
        (-1200, BUILTIN_FORMATS[44], "-$1,200.00"),
        (0, BUILTIN_FORMATS[44], "$0.00"),
        (-5, "0;[Red]0", "-5"),
        (-5, '0" °C"', "-5 °C"),
        (9.5, "#,##0.00\\ [$€-407]", "9.50 €"),
        (14.5, '0.0 "kg"', "14.5 kg"),
        (3, 'General" years"', "3 years"),
        (2_500_000, '0.0,,"M"', "2.5M"),
        (1.5, "# ?/?", "1 1/2"),
        (0, '"Yes";;"No"', "No"),
        (7, ";;;", None),
        ("secret", ";;;", None),
        ("Mug", "@", "Mug"),
        (MOMENT, "d/m/yy", "2020-03-01"),
        (MOMENT, "[$-F800]dddd\\,\\ mmmm\\ dd\\,\\ yyyy", "2020-03-01"),
        (MOMENT, "mmm-yy", "March 2020"),
        (MOMENT, "yyyy", "2020"),
        (MOMENT, "d-mmm", "March 1"),
        (MOMENT, "m/d/yy h:mm", "2020-03-01T14:30"),
        (MOMENT, "h:mm AM/PM", "14:30"),
        (datetime.time(0, 3, 25), "mm:ss", "PT3M25S"),
        (datetime.timedelta(hours=26.5), "[h]:mm", "PT26H30M"),
    ],
)
def test_a_cell_says_what_its_format_shows(value, number_format, text):
    assert shown(value, number_format) == text


def workbook(*rows):
    book = openpyxl.Workbook()
    for row in rows:
        book.active.append(row)
    return book


def content(book):
    book.save(out := io.BytesIO())
    return out.getvalue()


def test_what_is_hidden_is_counted_and_a_merged_cell_is_in_all_its_rows(records, caplog):
    book = workbook(
        ["Kilns"],
        ["id", "name", "maker", "cost", "margin", "price"],
        [1, "Kiln", "Acme", 5, 1, "=D3*2"],
        [2, "Prototype", None, 6, 1],
        [3, "Kiln", None, 7, 1, 20],
    )
    sheet = book.active
    sheet.merge_cells("A1:F1")
    sheet.merge_cells("C3:C5")
    sheet.row_dimensions[4].hidden = sheet.column_dimensions["A"].hidden = True
    sheet.column_dimensions.group("D", "E", hidden=True)
    first, second = records("a.xlsx", content(book))
    assert first.graph.triples == (("Kiln", "maker", "Acme"),)
    assert set(second.graph.triples) == {("Kiln", "maker", "Acme"), ("Kiln", "price", "20")}
    assert first.left_out == {"hidden column": 3, "formula with no saved value": 1}
    assert (first.id, second.id) == ("", "")
    assert "hidden row: 1" in caplog.text
    assert "no saved values (1, from F3 on)" in caplog.text


def test_a_triple_whose_formula_has_no_value_is_a_bad_record(triples):
    book = workbook(["subject", "predicate", "object"], ["Kiln", "price", "=2*3"])
    assert "row 2: the object is in a formula with no saved" in triples("a.xlsx", content(book))[0]


def test_a_header_may_take_two_rows(triples):
    book = workbook(["Name", "Price"], [None, "net", "gross"], ["Mug", 5, 6])
    book.active.merge_cells("A1:A2")
    book.active.merge_cells("B1:C1")
    [graph] = triples("a.xlsx", content(book))
    assert set(graph) == {("Mug", "Price net", "5"), ("Mug", "Price gross", "6")}


def test_edges_on_one_sheet_name_the_nodes_on_another(triples, caplog):
    book = workbook(["Source", "Target", "Label"], [1, 2, "knows"])
    book.create_sheet("Notes").append(["Exported by hand"])
    nodes = book.create_sheet("Nodes")
    for row in (["Id", "Label"], [1, "Ada"], [2, "Bo"]):
        nodes.append(row)
    assert triples("a.xlsx", content(book), about=("Ada",)) == [[("Ada", "knows", "Bo")]]
    assert "passing over the sheet 'Notes'" in caplog.text


def test_a_sheet_of_entities_is_read_if_the_edges_name_them(triples, caplog):
    book = workbook(["Source", "Target", "Label"], ["Ada", "Bo", "knows"])
    people, legend = book.create_sheet("People"), book.create_sheet("Legend")
    people.append(["Name", "Born"]), people.append(["Ada", 1815])
    legend.append(["Name", "Meaning"]), legend.append(["Source", "where an edge starts"])
    [graph] = triples("a.xlsx", content(book), about=("Ada",))
    assert set(graph) == {("Ada", "knows", "Bo"), ("Ada", "Born", "1815")}
    assert "passing over the sheet 'Legend'" in caplog.text


@pytest.mark.parametrize(
    ("header", "row"),
    [
        ("id,subject,predicate,object", "secret,Al,owns,Bo"),
        ("subject_type,subject,predicate,object", "secret,Al,owns,Bo"),
        ("subject_label,subject,predicate,object", "secret,Al,owns,Bo"),
        ("role,node1,label,node2", "secret,Al,owns,Bo"),
        ("id,triples", "secret,Al | owns | Bo"),
        ("name,:ID,born", "secret,p1,1960"),
        (":LABEL,:ID,name,born", "secret,p1,Al,1960"),
    ],
)
def test_a_hidden_column_is_published_from_no_kind_of_table(records, header, row):
    book = workbook(header.split(","), row.split(","))
    book.active.column_dimensions["A"].hidden = True
    [record] = records("a.xlsx", content(book))
    assert record.graph.triples
    assert "secret" not in repr((record.id, record.graph))
