"""Values that only look like what they are not, or that a spreadsheet has spoiled."""

import pytest

TRIPLES = "subject,predicate,object"


def objects(graphs):
    return [value for graph in graphs for _, _, value in graph]


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.txt", "Al | birth date | 31048", "birth date holds 31048 for 'Al'"),
        ("a.csv", f"{TRIPLES}\nAl,founded,31048.5", "founded holds 31048.5 for 'Al'"),
        ("a.csv", "from,type,to,until\nAl,OWNS,Bo,41957", "until holds 41957 for 'Al'"),
        ("a.csv", "Employee,Title,End date\nAl,cook,41957", "End date holds 41957 for 'Al'"),
        ("a.jsonl", '{"triples": [["Al", "owns", "Bo", {"until": 41957}]]}', "until holds 41957"),
        ("a.csv", "name,phone\nAl,4.47911E+11", "last digits a spreadsheet has lost"),
        ("a.csv", f"{TRIPLES}\nAl,born,########", "line 2: a cell holds the spreadsheet error"),
    ],
)
def test_a_value_that_a_spreadsheet_spoiled_is_a_bad_record(triples, name, content, cause):
    [refused] = triples(name, content)
    assert cause in refused


def test_such_figures_are_said_where_they_are_amounts_or_dates_are_kept(triples):
    lines = "Al | employees | 31048\nAl | sales to date | 41957\nAl | revenue | 4.47911E+11"
    assert objects(triples("a.txt", lines)) == ["31048", "41957", "4.47911E+11"]
    assert objects(triples("a.txt", "Al | date | 58849", dates="keep")) == ["58849"]


@pytest.mark.parametrize(
    ("written", "read"),
    [
        ("１．６５ m", "1.65 m"),
        ("１８１５／１２／２５", "1815-12-25"),
        ("١٨٨٩", "1889"),
        ("第３新東京市", "第３新東京市"),
    ],
)
def test_other_digits_become_plain_except_in_a_name_of_another_script(triples, written, read):
    assert objects(triples("a.txt", f"Al | has | {written}")) == [read]


@pytest.mark.parametrize(
    ("header", "date", "read"),
    [
        ("name,founded", "2000-01-01T00:00:00Z", "2000-01-01T00:00:00Z"),
        ("name,founded", "+1815-01-01T00:00:00Z", "1815"),
        ("itemLabel,founded", "1815-01-01T00:00:00Z", "1815"),
    ],
)
def test_only_wikidatas_timestamps_are_taken_to_be_padded(triples, header, date, read):
    assert objects(triples("a.csv", f"{header}\nAcme,{date}")) == [read]


def test_other_rows_show_whether_days_come_first(records, triples):
    table = f"{TRIPLES}\nAcme,founded,01/02/2024\nBolt,founded,25/12/2023"
    assert objects(triples("a.csv", table)) == ["2024-02-01", "2023-12-25"]
    [record] = records("a.csv", f"{TRIPLES},since,until\nAl,owns,Bo,01/02/2015,04/25/2019")
    assert record.graph.statements[0].qualifiers == (
        ("since", "2015-01-02"),
        ("until", "2019-04-25"),
    )


def test_a_version_is_no_date(triples):
    table = "name,version\nAsh,1.2.2024\nElm,25.3.2021"
    assert objects(triples("a.csv", table)) == ["1.2.2024", "25.3.2021"]


@pytest.mark.parametrize(("other", "shares"), [(51, ["0.5%", "51%"]), (0.25, ["50%", "25%"])])
def test_other_rows_show_whether_a_share_is_a_fraction(records, other, shares):
    found = records("a.csv", f"{TRIPLES},share\nAl,owns,Bo,0.5\nCy,owns,Di,{other}")
    assert [record.graph.statements[0].qualifiers[0][1] for record in found] == shares


def test_staff_have_left_whatever_the_century(records):
    found = records("a.csv", "Employee,End date\nAl,30/09/19\nBo,30-Sep-99\nCy,30/09/60")
    assert [r.graph.entity(r.graph.triples[0].subject).ended for r in found] == [True, True, False]


@pytest.mark.parametrize(
    ("revenues", "kept"),
    [("380 210 237", True), ("380 210 590", False), ("-300 380 80", False)],
)
def test_a_row_that_can_be_no_sum_is_an_entity_called_total(triples, revenues, kept):
    rows = map(",".join, zip(("Shell", "BP", "Total"), revenues.split(), strict=True))
    found = triples("a.csv", "\n".join(["company,revenue", *rows]))
    assert (found[-1][0].subject == "Total") == kept


def test_secrets_are_said_only_on_request(records):
    table = "name,city,password_hash,API key\nAl,York,2b12,sk1"
    [record] = records("a.csv", table)
    assert (record.graph.triples, record.left_out) == ((("Al", "city", "York"),), {"secret": 2})
    assert len(records("a.csv", table, keep_all=True)[0].graph.triples) == 3
