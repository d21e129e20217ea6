import pytest

from modeling.english.dates import read_time
from modeling.english.values import read_value


@pytest.mark.parametrize(
    ("given", "when"),
    [
        ("1815-12-10", "on December 10, 1815"),
        ("1891-04", "in April 1891"),
        ("March 1891", "in March 1891"),
        ("950", "in 950"),
        ("0950-03-02", "on March 2, 950"),
        ("450 B.C.", "in 450 BC"),
        ("-450", "in 450 BCE"),
        ("-0043-03-15", "on March 15, 44 BCE"),
        ("0044-03-15 BCE", "on March 15, 44 BCE"),
        ("AD 79", "in AD 79"),
        ("-13798000000", "in 13.798 billion BCE"),
        ("circa 1500", "around 1500"),
        ("c. 1900–10", "around 1900–1910"),
        ("1500-1510", "between 1500 and 1510"),
        ("before 1900", "before 1900"),
        ("Spring 1891", "in spring 1891"),
        ("1891 (as Elm Ltd)", "in 1891 (as Elm Ltd)"),
        ("1990s", "in the 1990s"),
        ("late 5th century BCE", "in the late 5th century BCE"),
        ("1950-03-04+02:00", "on March 4, 1950"),
        ("1902-06-14T00:00:00Z", "on June 14, 1902"),
        ("2020-01-02T19:30:00-05:00", "on January 2, 2020, at 7:30 p.m. UTC−5"),
        ("2020-01-02 00:05", "on January 2, 2020, at 12:05 a.m."),
        ("2023-02-29", None),
        ("01/02/2024", None),
        ("123456", None),
    ],
)
def test_a_date_keeps_its_precision(given, when):
    time = read_time(given, surely=True)
    assert (time and time.when) == when


@pytest.mark.parametrize(
    ("given", "expected", "kind", "text"),
    [
        ("1987", None, "year", "1987"),
        ("1987", "amount", "number", "1,987"),
        ("90210", None, "number", "90210"),
        ("1250000.0", "amount", "number", "1,250,000"),
        ("1.25E7", "amount", "number", "12,500,000"),
        ("007", "amount", "number", "007"),
        ("mailto:al@e.org", "code", "address", "al@e.org"),
        ("1,65", "amount", "number", "1,65"),
        ("2020-01", "code", "name", "2020-01"),
        ("1.7 (litres)", None, "quantity", "1.7 litres"),
        ("180 centimetre", None, "quantity", "180 centimetres"),
        ("1 years", None, "quantity", "1 year"),
        ("80 Mb", None, "quantity", "80 Mb"),
        ("$12000.50", None, "quantity", "$12,000.50"),
        ("15%", None, "quantity", "15%"),
        ("P1DT12H", None, "quantity", "1 day and 12 hours"),
        ("12 Angry Men", None, "name", "12 Angry Men"),
        ("FALSE", None, "false", "FALSE"),
        ("mailto:a@example.org", None, "address", "a@example.org"),
        ("It boils water fast.", None, "text", "It boils water fast."),
    ],
)
def test_a_value_has_a_kind_and_a_spelling(given, expected, kind, text):
    assert read_value(given, expected)[:2] == (kind, text)


@pytest.mark.parametrize(
    ("given", "said"), [("1,2", "1,2"), ("1.239,99", "1.239,99"), ("1.2E+00", "1.2")]
)
def test_a_number_may_be_spelled_as_a_spreadsheet_saves_it(given, said):
    assert read_value(given, "amount")[:2] == ("number", said)
