"""Units of measurement: knowing one, its case, and its singular and plural."""

import re

_EVERYDAY = (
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
EVERYDAY_UNITS = {spelling: row.split()[0] for row in _EVERYDAY for spelling in row.split()}
"""Units that texts often spell otherwise than their data does: each spelling, with its unit.

Trained models depend on exactly this set.
"""

EXTENT_SPELLINGS = {
    "square kilometres": r"km[2²]|square[ -]kilomet(?:re|er)s?",
    "square miles": r"sq mi|square[ -]miles?",
    "square metres": r"m[2²]|square[ -]met(?:re|er)s?",
    "square feet": r"sq ft|square[ -]f(?:ee|oo)t",
    "kilometres": r"km|kilomet(?:re|er)s?",
    "metres": r"m|met(?:re|er)s?",
    "miles": r"mi|miles?",
    "feet": r"ft|f(?:ee|oo)t",
    "acres": r"acres?",
    "hectares": r"ha|hectares?",
}
"""Units of area and length, each with a pattern for the ways that prose writes it."""

_NAMES = frozenset(
    """acre amp ampere bar barrel bit byte calorie carat centimeter centimetre century day decade
    decibel degree dollar euro foot franc gallon gigabit gigabyte gigawatt gram hectare hour inch
    joule kelvin kilobyte kilocalorie kilogram kilojoule kilometer kilometre kiloparsec kilowatt
    kilowatt-hour knot light-year liter litre megabit megabyte megaparsec megawatt meter metre
    microgram micrometer micrometre microsecond mile milligram milliliter millilitre millimeter
    millimetre millisecond minute month nanometer nanometre nanosecond newton ohm ounce parsec
    pascal pint pixel pound radian rupee second terabyte ton tonne volt watt week yard
    year""".split()
)
_PLURALS = {name: f"{name}s" for name in _NAMES}
_PLURALS |= {"foot": "feet", "inch": "inches", "century": "centuries"}
_SINGULARS = {many: one for one, many in _PLURALS.items()}
CURRENCIES = frozenset(
    """AED ARS AUD BRL CAD CHF CNY CZK DKK EUR GBP HKD HUF IDR ILS INR JPY KRW MXN NGN NOK NZD PLN
    RUB SAR SEK SGD THB TWD UAH USD ZAR""".split()
)
_SYMBOLS = CURRENCIES | frozenset(
    """Celsius Fahrenheit gigahertz hertz horsepower kilohertz megahertz percent yen yuan % $ £ € °
    °C °F AU bhp bpm cc cm cm2 cm3 cm² cm³ dB dpi fps ft g GB Gb Gbps GHz GiB GW GWh ha hp hrs Hz J
    kB KB kb kbps kcal kg kgs kHz KiB kJ km km/h km/s km2 km² kmh kms kN kPa kph kV kW kWh l L lb
    lbs m m/s m2 m3 m² m³ mA mAh MB Mb Mbps mcg mg MHz mi MiB min mins ml mL mm mmHg MPa mpg mph ms
    mV MW mW MWh nm Nm ns oz Pa ppm psi px rpm sec secs sqft sqkm sqm TB V W Wh yd µg µl µm
    US$ Ah dBA gal gsm IU kt kts kVA lm lux masl mmol NTU ppb ppt qt tbsp tsp""".split()
)
# What a symbol means when its case is lost, as in `size_mb`. The commoner of two comes last.
_BY_LOWER_CASE = {
    s.lower(): s for s in (*sorted(_SYMBOLS), "GB", "MB", "kB", "MW", "nm", "ml", "l")
} | {"m3h": "m³/h", "kmh": "km/h", "yrs": "years", "wks": "weeks", "mths": "months"}
MODIFIERS = frozenset("square cubic sq nautical metric fluid".split())
"""Words that stand before a unit and belong to it."""


def spelling(word: str) -> str | None:
    """A unit in its proper case, or None for any other word. `mb` is `MB`, and `Mb` stays."""
    if word in _SYMBOLS:
        return word
    lower = word.lower()
    return lower if lower in _PLURALS or lower in _SINGULARS else _BY_LOWER_CASE.get(lower)


def is_unit(text: str) -> bool:
    """`km`, `square kilometres`, `kg/m3` or `litres per hour`."""
    words = re.split(r"[\s/]+", text.strip())
    while words[1:] and words[0].lower() in MODIFIERS:
        words = words[1:]
    if not spelling(words[0]):
        return False
    return (
        len(words) == 1 or "/" in text or words[1] in ("per", "squared") or bool(spelling(words[1]))
    )


def singular(unit: str) -> str:
    """As after "1": `square metre`, `foot per second`. A symbol stays as it is."""
    return _with_number(unit, _SINGULARS)


def plural(unit: str) -> str:
    return _with_number(unit, _PLURALS)


def _with_number(unit: str, changed: dict[str, str]) -> str:
    """The last name before any "per" carries the number: `kilowatt hours per year`."""
    counted, per, rest = unit.partition(" per ")
    words = counted.split(" ")
    named = [i for i, word in enumerate(words) if word in _PLURALS or word in _SINGULARS]
    if named:
        words[named[-1]] = changed.get(words[named[-1]], words[named[-1]])
    return " ".join(words) + per + rest


def is_name(word: str) -> bool:
    """`metres` is a unit's name, where `m` is its symbol."""
    return word in _PLURALS or word in _SINGULARS


def in_words(unit: str) -> str:
    """`litresPerHour` is spaced out, and symbols such as `kWh` are left alone."""
    return re.sub(r"(?<=[A-Za-z][a-z]{2})[A-Z](?=[a-z]{2})", lambda m: f" {m[0].lower()}", unit)
