import pytest

from modeling.english.names import demonym, is_country, is_plural_name, surname, takes_article

ARTICLES = """
the United States
the Netherlands
the People's Republic of China
the Arrondissement of Antwerp
the President of Malawi
the University of Oslo
the Massachusetts Institute of Technology
the Nobel Prize in Physics
the Academy Award for Best Actor
the Second World War
the Ottoman Empire
the Qing dynasty
the North Sea
the River Thames
the 2014 Indian general election
the 1969 NFL season opener
the 24th Infantry Brigade Group
the Labour Party (UK)
the Orinoco | river
the Palme d'Or | award
the Chicago Bears | team
the Clean Air Act | law work
France
Oxford University
1998 KY26
1900 Market Street
20th Century Fox
Trinity College
Canterbury Cathedral
World War II
Catherine of Aragon
Prince Philip of Greece
The Hague
Star Wars
Halley's Comet
Mill Creek | river
Blackburn Rovers | team
Fall River | settlement
Kingdom of Heaven | film work
Empire of the Sun | work
Duke of York | person
"""


@pytest.mark.parametrize("row", ARTICLES.strip().splitlines())
def test_which_names_take_the(row):
    name, _, classes = row.partition(" | ")
    takes = takes_article(name.removeprefix("the "), frozenset(classes.split()))
    assert takes == name.startswith("the ")


def test_plural_names():
    names = ["The Beatles", "Alps", "United States", "Marshall Islands", "The Times", "Athens"]
    assert list(filter(is_plural_name, names)) == ["The Beatles", "Alps"]


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("Marie Curie", "Curie"),
        ("J. R. R. Tolkien", "Tolkien"),
        ("Sir Isaac Newton", "Newton"),
        ("Martin Luther King", "King"),
        ("Daniel Day-Lewis", "Day-Lewis"),
        ("Eugene O'Neill (playwright)", "O'Neill"),
        ("Ludwig van Beethoven", None),
        ("Robert De Niro", None),
        ("Mario Vargas Llosa", None),
        ("Henry VIII", None),
        ("Queen Victoria", None),
        ("Alexander the Great", None),
        ("Sammy Davis Jr.", None),
        ("Mao Zedong", None),
        ("Ban Ki-moon", None),
        ("Björk Guðmundsdóttir", None),
        ("Plato", None),
    ],
)
def test_a_surname_is_given_only_when_it_is_safe(name, expected):
    assert surname(name) == expected


@pytest.mark.parametrize(
    ("name", "adjective", "country"),
    [
        ("France", "French", True),
        ("the U.S.", "American", True),
        ("Kingdom of the Netherlands", "Dutch", True),
        ("People's Republic of China", "Chinese", True),
        ("Democratic Republic of the Congo", "Congolese", True),
        ("Republic of Korea", "South Korean", True),
        ("Cote d’Ivoire", "Ivorian", True),
        ("Austria–Hungary", "Austro-Hungarian", True),
        ("Soviet Union", "Soviet", True),
        ("Russian Empire", None, True),
        ("Republic of China", None, True),
        ("French people", "French", False),
        ("Argentinian", "Argentinian", False),
        ("State of Georgia", None, False),
        ("Texas", None, False),
    ],
)
def test_countries_and_their_adjectives(name, adjective, country):
    assert (demonym(name), is_country(name)) == (adjective, country)
