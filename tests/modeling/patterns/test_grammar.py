import pytest
from hypothesis import given
from hypothesis import strategies as st

from modeling.patterns.grammar import object_kind, read_predicate

READINGS = """
orbital_period            | number  | the orbital period of S is O
author                    | name    | the author of S is O
host                      | name    | the host of S is O
hasCapital                | name    | the capital of S is O
relatedTopic              | name    | the related topic of S is O
operating system          | name    | the operating system of S is O
place of birth            | name    | the place of birth of S is O
colors                    | name    | the color of S is O
series                    | name    | the series of S is O
areaTotal                 | number  | the total area of S is O
pages                     | year    | the number of pages of S is O
championships             | year    | the championship of S is O
visits                    | number  | the number of visits of S is O
num_employees             | number  | the number of employees of S is O
author/editor             | name    | the author or editor of S is O
half-life                 | name    | the half-life of S is O
isbn                      | name    | the ISBN of S is O
столица                   | name    | the столица of S is O
isActive                  | boolean | the active status of S is O
IS_A                      | name    | the type of S is O
dbo:birthPlace            | name    | the birth place of S is O
length_(in_metres)        | number  | the length of S is O metres
battery_capacity_mAh      | year    | the battery capacity of S is O mAh
priceUsd                  | number  | the price of S is O USD
number of days            | number  | the number of days of S is O
population (2020)         | number  | the population (2020) of S is O
treats                    | name    | S treats O
hosts                     | name    | S hosts O
weighs                    | year    | S weighs O
expires                   | year    | S expires in O
belongTo                  | name    | S belongs to O
starring                  | name    | S stars O
http://schema.org/worksFor| name    | S works for O
ACTED_IN                  | name    | S acted in O
knowsLanguage             | name    | S knows the language O
shares border with        | name    | S shares a border with O
takes_place_in            | name    | S takes place in O
may_be_treated_by         | name    | S may be treated by O
does_not_contain          | name    | S does not contain O
influenced                | name    | S influenced O
influencedBy              | name    | S was influenced by O
located                   | name    | S is located in O
located in time zone      | name    | S is located in the time zone O
discovered                | date    | S was discovered on O
founded                   | year    | S was founded in O
scored                    | year    | S scored O
died                      | year    | S died in O
created_at                | date    | S was created on O
datePublished             | date    | S was published on O
firstAired                | date    | S first aired on O
formerly_known_as         | name    | S was formerly known as O
award received            | name    | S received the award O
medical condition treated | name    | S treats the medical condition O
added to the Red List     | year    | S was added to the Red List in O
isPartOf                  | name    | S is part of O
part-of                   | name    | S is part of O
capitalOf                 | name    | S is the capital of O
instance of               | name    | S is an instance of O
first owner of            | name    | S is the first owner of O
member of sports team     | name    | S is a member of the sports team O
cure_for                  | name    | S is a cure for O
compatible_with           | name    | S is compatible with O
sameAs                    | name    | S is the same as O
north_of                  | name    | S is north of O
near                      | name    | S is near O
musicBy                   | name    | S has music by O
lyrics by                 | name    | S has lyrics by O
opposite of               | name    | S is the opposite of O
pH                        | number  | the pH of S is O
hasIngredient             | name    | S has the ingredient O
has part(s)               | name    | S has the part O
hasWonPrize               | name    | S has won the prize O
dimensions                | name    | S has the dimensions O
earnings                  | number  | S has earnings of O
"""


@pytest.mark.parametrize("row", READINGS.strip().splitlines(), ids=lambda row: row[:26].strip())
def test_readings(row):
    predicate, kind, expected = (cell.strip() for cell in row.split("|"))
    reading = read_predicate(predicate, kind)
    frame = "the {} of S is O {}" if expected.startswith("the ") else "S {} O {}"
    assert frame.format(reading.words, reading.unit).strip() == expected


def test_object_kinds():
    names = ["1815-12-10", "1815", "18.5", "True", "Ada"]
    assert list(map(object_kind, names)) == ["date", "year", "number", "boolean", "name"]


AWKWARD = "has is was the of by in first not born used parts date kg total co - / _ ( ) (s) (m) a:"


@given(
    st.text(min_size=1) | st.lists(st.sampled_from(AWKWARD.split()), min_size=1).map(" ".join),
    st.sampled_from(["name", "date", "year", "number", "boolean"]),
)
def test_any_predicate_has_a_reading(predicate, kind):
    assert read_predicate(predicate, kind).words.strip() or not predicate.strip()
