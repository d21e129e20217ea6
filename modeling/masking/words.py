"""The closed classes of English words that masking, checking and realising share."""


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


ARTICLES = _words("a an the")
PREPOSITIONS = _words("of in on at to by for from with as into within under")
BE = _words("is are was were be been being")
HAVE = _words("has have had having")
RELATIVES = _words("which who that whose where")
THING_PRONOUNS = _words("it its they their them")
PERSONAL_PRONOUNS = _words("he she him his her hers himself herself")
FUNCTION_WORDS = (
    ARTICLES
    | PREPOSITIONS
    | BE
    | HAVE
    | RELATIVES
    | THING_PRONOUNS
    | _words("and also both while there this one 's , . ;")
)
NEGATIONS = _words("not never no neither nor isn't wasn't doesn't")
NUMBER_WORDS = _words(
    """zero two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen
    sixteen seventeen eighteen nineteen twenty thirty forty fifty sixty seventy eighty ninety
    hundred thousand million billion dozen twice first second third fourth fifth sixth seventh
    eighth ninth tenth"""
)


def stem(word: str) -> str:
    """Enough of a word to tell that `discovered` says `discoverer`."""
    return word.removesuffix("s").removesuffix("ed").removesuffix("e")[:5]


_UNIT_SPELLINGS = (
    "metre metres meter meters m",
    "kilometre kilometres kilometer kilometers km kms km2",
    "centimetre centimetres centimeter centimeters cm",
    "millimetre millimetres millimeter millimeters mm",
    "foot feet ft",
    "inch inches",
    "mile miles",
    "acre acres",
    "hectare hectares",
    "square sq squared",
    "gram grams g",
    "kilogram kilograms kg kgs",
    "pound pounds lb lbs £",
    "tonne tonnes ton tons",
    "litre litres liter liters",
    "seconds secs",
    "minute minutes min mins",
    "hour hours hrs",
    "days",
    "degree degrees °",
    "kelvin kelvins",
    "dollar dollars $",
    "euro euros €",
    "percent %",
    "calorie calories kcal",
)
UNITS = {spelling: row.split()[0] for row in _UNIT_SPELLINGS for spelling in row.split()}
"""Each spelling of a unit, with the unit that it stands for."""
