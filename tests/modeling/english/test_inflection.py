import pytest

from modeling.english import nouns, units, verbs
from modeling.english.words import is_adjective, is_adverb


def table(text):
    return [[cell.strip() for cell in row.split("|")] for row in text.strip().splitlines()]


VERBS = """
own      | owns      | owned     | owned      | owning
carry    | carries   | carried   | carried    | carrying
star     | stars     | starred   | starred    | starring
prefer   | prefers   | preferred | preferred  | preferring
offer    | offers    | offered   | offered    | offering
die      | dies      | died      | died       | dying
go       | goes      | went      | gone       | going
write    | writes    | wrote     | written    | writing
co-write | co-writes | co-wrote  | co-written | co-writing
oversee  | oversees  | oversaw   | overseen   | overseeing
have     | has       | had       | had        | having
be       | is        | was       | been       | being
mimic    | mimics    | mimicked  | mimicked   | mimicking
"""


@pytest.mark.parametrize("row", table(VERBS), ids=lambda row: row[0])
def test_verbs_are_inflected_and_analysed(row):
    for form, word in zip(("base", "third", "past", "participle", "gerund"), row, strict=True):
        assert verbs.inflect(row[0], form) == word
        assert verbs.analyse(word).lemma == row[0]
        assert form in verbs.analyse(word).forms


@pytest.mark.parametrize(
    ("word", "known", "guessed"),
    [
        ("founded", "found", "found"),
        ("found", "find", "find"),
        ("travelled", "travel", "travel"),
        ("canceled", "cancel", "cancel"),
        ("glycosylates", None, "glycosylate"),
        ("vulcanized", None, "vulcanize"),
        ("gentrified", None, "gentrify"),
        ("blogged", None, "blog"),
        ("speed", None, None),
        ("status", None, None),
        ("capital", None, None),
    ],
)
def test_an_unknown_verb_is_only_guessed_on_request(word, known, guessed):
    found = [verbs.analyse(word, guess) for guess in (False, True)]
    assert [verb and verb.lemma for verb in found] == [known, guessed]


def test_a_modal_has_a_past_and_no_third_person():
    assert [verbs.inflect("can", form) for form in ("third", "past")] == ["can", "could"]


NOUNS = """
hero             | heroes
photo            | photos
shelf            | shelves
child            | children
chairman         | chairmen
human            | humans
monarch          | monarchs
branch           | branches
status           | statuses
house            | houses
movie            | movies
city             | cities
analysis         | analyses
alias            | aliases
taxon            | taxa
characteristic   | characteristics
URL              | URLs
head of state    | heads of state
editor-in-chief  | editors-in-chief
runner-up        | runners-up
attorney general | attorneys general
award received   | awards received
author or editor | authors or editors
Prime Minister   | Prime Ministers
"""


@pytest.mark.parametrize(("one", "many"), table(NOUNS))
def test_nouns_change_number(one, many):
    assert (nouns.plural(one), nouns.plural(many), nouns.singular(many)) == (many, many, one)
    assert (nouns.is_plural(one), nouns.is_plural(many)) == (False, True)


@pytest.mark.parametrize(
    ("noun", "is_mass", "has_plural"),
    [
        ("equipment", True, False),
        ("sports equipment", True, False),
        ("software", True, False),
        ("physics", True, False),
        ("tuberculosis", True, False),
        ("swimming", True, False),
        ("aircraft", False, True),
        ("series", False, True),
        ("headquarters", False, True),
        ("столица", False, False),
    ],
)
def test_some_nouns_never_change(noun, is_mass, has_plural):
    assert (nouns.plural(noun), nouns.singular(noun), nouns.is_plural(noun)) == (noun, noun, False)
    assert (nouns.is_mass(noun), nouns.has_plural(noun)) == (is_mass, has_plural)


@pytest.mark.parametrize(
    "phrase",
    """an apple, a European, a university, an uninhabited island, an umbrella, a Ukrainian, an hour,
    a house, an heir, a one-way street, an onion, an FBI agent, a NASA probe, a UNESCO site,
    an MP, a US state, an X-ray, an S-type asteroid, an 8th, an 11th, an 18th-century, a 110 m race,
    an 1890s, a 1990s, an mRNA, an éclair, an HTTPS address""".split(","),
)
def test_indefinite_articles(phrase):
    article, following = phrase.strip().split(" ", 1)
    assert nouns.indefinite_article(following) == article


def test_units_keep_their_case_and_change_number():
    assert [units.spelling(word) for word in ("Mb", "MB", "mb", "kwh", "Metres", "floors")] == [
        *("Mb", "MB", "MB", "kWh", "metres", None)
    ]
    pairs = {"square metre": "square metres", "foot per second": "feet per second", "km": "km"}
    assert {units.singular(many): units.plural(one) for one, many in pairs.items()} == pairs
    texts = ("kg/m3", "litres per hour", "square miles", "square", "pound cake")
    assert list(map(units.is_unit, texts)) == [True, True, True, False, False]


def test_endings_do_not_mislead():
    assert list(filter(is_adverb, "formerly family assembly weekly also".split())) == [
        *("formerly", "also")
    ]
    assert list(filter(is_adjective, "public topic active archive gluten-free".split())) == [
        *("public", "active", "gluten-free")
    ]
