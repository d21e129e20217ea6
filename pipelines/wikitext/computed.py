"""Templates whose wording takes more than filling a pattern."""

import re
from collections.abc import Callable, Mapping
from itertools import takewhile
from typing import NamedTuple

from modeling.english.literals import MONTHS
from pipelines.wikitext.marks import BREAK, ITEM, LOWERED, PRONUNCIATION, RAISED, link

Arguments = dict[str, str]

_AMOUNT = re.compile(r"[-−+]?[\d.,][\d.,+/⁄e-]*")
_RANGE_WORDS = {
    **{word: f" {word} " for word in ("to", "and", "or", "by", "±")},
    **dict.fromkeys(("-", "–", "&ndash;"), "–"),
    "x": " by ",
    "×": " × ",
    "+/-": " ± ",
    ",": ", ",
}
_SCALES = {"e3": "thousand", "e6": "million", "e9": "billion", "e12": "trillion"}
_INDIAN_SCALES = {
    "k": "thousand",
    "m": "million",
    "b": "billion",
    "t": "trillion",
    "l": "lakh",
    "c": "crore",
    "lc": "lakh crore",
}
_CURRENCY_SIGNS = {"USD": "US$", "US": "US$", "EUR": "€", "GBP": "£", "JPY": "¥", "INR": "₹"}
# These show the conversion alone, or half of the measure, or put words inside it.
_PARTIAL_DISPLAYS = re.compile(r"out.*|number|2|unit.*|u2|preunit|table.*")
_MOST_ARGUMENTS = 16
_YES = ("on", "y", "yes", "1", "true")


class Call(NamedTuple):
    """One use of a template. Empty arguments are absent."""

    name: str
    arguments: Arguments
    units: Mapping[str, list[str]]
    languages: Mapping[str, str]
    countries: Mapping[str, str]
    understood: set[str]
    """The arguments that have been asked for."""

    def get(self, *keys: str) -> str:
        self.understood.update(keys)
        return next((self.arguments[key] for key in keys if key in self.arguments), "")

    def says(self, key: str) -> bool:
        return self.get(key).lower() in _YES

    @property
    def positional(self) -> list[str]:
        return [self.get(key) for key in self.arguments if key.isdecimal()]


def measure(call: Call) -> str | None:
    """The measure as its author gave it. Its conversion says nothing new, and is left out."""
    words, measures = call.positional[:_MOST_ARGUMENTS], []
    if _PARTIAL_DISPLAYS.fullmatch(call.get("disp")) or call.get("adj") == "pre":
        return None
    middle = ""
    if call.get("adj") == "mid" and (texts := [w for w in words[2:] if not _AMOUNT.fullmatch(w)]):
        is_text = texts[-1] not in call.units or len(texts) > 1
        middle = "" if not is_text else texts[-1] if texts[-1][0] == "-" else f" {texts[-1]}"
    while len(words) > 1 and _AMOUNT.fullmatch(words[0]):
        amount, words = _grouped(words[0]), words[1:]
        while len(words) > 2 and (joint := _RANGE_WORDS.get(words[0].removesuffix("(-)"))):
            amount, words = amount + joint + _grouped(words[1]), words[2:]
        measures.append(_with_unit(call, amount, words[0]))
        words = words[1:]
    return " ".join(measures) + middle if measures else None


def named_measure(call: Call) -> str | None:
    """`{{km to mi|77}}` and `{{unit km|77}}`."""
    unit = call.name.removeprefix("unit ").partition(" to ")[0]
    amount = call.get("1", "num")
    return _with_unit(call, _grouped(amount), unit) if amount and unit in call.units else None


def height(call: Call) -> str | None:
    """And weight."""
    amounts = {
        "m": call.get("m", "metres", "meters"),
        "ft": call.get("ft", "feet", "foot"),
        "in": call.get("in", "inch", "inches"),
    } | {unit: call.get(unit) for unit in ("cm", "kg", "st", "lb")}
    return " ".join(f"{amount} {unit}" for unit, amount in amounts.items() if amount) or None


def duration(call: Call) -> str | None:
    hours, minutes, seconds = call.get("h", "1"), call.get("m", "2"), call.get("s", "3")
    if not (minutes and seconds):
        return None
    return f"{hours}:{minutes:0>2}:{seconds:0>2}" if hours else f"{minutes}:{seconds:0>2}"


def money(call: Call) -> str | None:
    """`{{currency|400|EUR}}`."""
    amount, code = _grouped(call.get("1", "amount")), call.get("2", "code").upper() or "USD"
    return (amount and _CURRENCY_SIGNS.get(code, f"{code} ") + amount) or None


def rupees(call: Call) -> str | None:
    """`{{INRConvert|500|c}}`. A third argument rounds the conversion."""
    amount, scale, _ = (call.get(key) for key in "123")
    if not amount or (scale and scale not in _INDIAN_SCALES):
        return None
    return f"₹{_grouped(amount)} {_INDIAN_SCALES.get(scale, '')}".strip()


def index(call: Call) -> str | None:
    """`10{{sup|6}}` and `log{{sub|2}}`."""
    text = call.get("1")
    if not re.fullmatch(r"[-−+]?\d+", text):
        return text or None
    return text.translate(RAISED if call.name == "sup" else LOWERED)


def country(call: Call) -> str | None:
    """`{{flag|NZL}}` and `{{flag|New Zealand|name=Aotearoa}}`."""
    name = call.countries.get(call.get("1").upper(), call.get("1"))
    return link(name, call.get("name") or name) if name else None


def marriage(call: Call) -> str | None:
    """`Ann Orla (m. 1950–1960)`."""
    years = [year for key in "23" for year in re.findall(r"\d{4}", call.get(key))[:1]]
    has_ended = bool(call.get("end", "reason"))
    if not years or not call.get("2") or (has_ended and len(years) < 2):
        return call.get("1") + " (former)" * has_ended or None
    return f"{call.get('1')} (m. {'–'.join(years)})"


def _with_unit(call: Call, amount: str, code: str) -> str:
    if scaled := re.fullmatch(r"(e\d+)(.+)", code):
        amount, code = f"{amount} {_SCALES.get(scaled[1], scaled[1])}", scaled[2]
    singular, plural, symbol = call.units.get(code, [code] * 3)
    if call.name == "cvt" or call.get("abbr") in (*_YES, "in"):
        return f"{amount} {symbol}"
    is_adjective = call.says("adj") or call.says("sing") or call.get("adj") == "mid"
    unit = singular if is_adjective or amount == "1" else plural
    if call.get("sp") == "us":
        unit = unit.replace("metre", "meter").replace("litre", "liter")
    return f"{amount}-{unit.replace(' ', '-')}" if is_adjective else f"{amount} {unit}"


def _grouped(number: str) -> str:
    found = re.fullmatch(r"([-−]?)([1-9]\d{3,20})(\.\d+)?", number)
    return f"{found[1]}{int(found[2]):,}{found[3] or ''}" if found else number.replace("+", " ")


def number(call: Call) -> str | None:
    return _grouped(call.get("1")) or None


def value(call: Call) -> str | None:
    """`{{val|1.5|0.2|e=3|u=kg}}`."""
    error, below = call.get("2"), call.get("3").lstrip("-−")
    if below:
        error = f" +{error.lstrip('+')} −{below}"
    elif error and not error.startswith("("):
        error = f" ± {error}"
    parts = [
        call.get("1") + error,
        call.get("e") and f"× 10{call.get('e').translate(RAISED)}",
        call.get("u", "ul") + (call.get("up", "upl") and f"/{call.get('up', 'upl')}"),
    ]
    return " ".join(filter(None, parts)) or None


def date(call: Call) -> str | None:
    """Year, month and day; or a date already in words."""
    call.understood.update("456789")  # A time of day, or the date from which an age is counted.
    year, month, day = call.get("1", "year"), call.get("2", "month"), call.get("3", "day")
    if re.fullmatch(r"0?[1-9]|1[0-2]", month):
        month = MONTHS[int(month) - 1]
    elif month not in MONTHS:
        return year or None
    if not day.isdecimal():
        return f"{month} {year}"
    day, order = day.lstrip("0"), call.get("df").lower()
    day_first = order != "us" if call.name in ("as of", "asof") else order in _YES
    return f"{day} {month} {year}" if day_first else f"{month} {day}, {year}"


def as_of(call: Call) -> str | None:
    if not (when := date(call)) or call.get("alt"):
        return call.get("alt") or None
    opening = "Since" if call.says("since") else "As of"
    words = ["" if call.says("bare") else opening.lower() if call.get("lc") else opening]
    return " ".join(filter(None, [*words, call.get("pre"), when])) + call.get("post")


def coordinates(call: Call) -> str | None:
    if call.get("display") in ("title", "t"):
        return ""
    parts = list(takewhile(re.compile(r"[-\d.]+|[NSEW]").fullmatch, call.positional))
    if len(parts) == 2:
        return f"{parts[0]}°, {parts[1]}°"
    text, signs = "", iter("°′″")
    for part in parts:
        if part.isalpha():
            text, signs = f"{text}{part} ", iter("°′″")
        else:
            text += part + next(signs, "")
    return text.strip() or None


def foreign(call: Call) -> str | None:
    """`{{lang-de|Köln}}` and `{{langx|de|Köln}}` are `German: Köln`."""
    words = call.positional or [call.get("text")]
    code, *words = words if call.name == "langx" else [call.name.partition("-")[2], *words]
    language = call.languages.get(code.partition("-")[0])
    text = ", ".join(filter(None, words))
    return (f"{language}: {text}" if language and text else text) or None


def glossed(call: Call) -> str | None:
    """`{{nihongo|Tokyo Tower|東京タワー|Tōkyō tawā}}`."""
    name, *others = call.positional or [""]
    return (f"{name} ({', '.join(others)})" if others else name) or None


def ship(call: Call) -> str | None:
    """`{{HMS|Bristol|1910|2}}` and `{{ship|HMS|Bristol|1910|2}}`. The last says what is shown."""
    if call.name == "ship":
        prefix, name, number, shown = (call.get(key) for key in "1234")
    else:
        prefix, name, number, shown = call.name.upper(), *(call.get(key) for key in "123")
    title = f"{prefix} {name} ({number})" if number else f"{prefix} {name}"
    labels = {"1": number, "2": name, "3": title.removeprefix(prefix), "6": f"{prefix} {name}"}
    return link(title.strip(), (labels.get(shown) or title).strip()) if name else None


def ship_class(call: Call) -> str | None:
    name, kind, shown = (call.get(key) for key in "123")
    label = {"4": f"{name} class", "5": name}.get(shown, f"{name}-class {kind}")
    return link(f"{name}-class {kind}", label) if name else None


def interlanguage(call: Call) -> str | None:
    """The English title comes first, or in older pages after a language code."""
    title = call.get("2" if re.fullmatch("[a-z]{2,3}", call.get("1")) else "1")
    return link(title, call.get("lt") or title) if title else None


def phonetic(call: Call) -> str | None:
    """`{{IPA|/a/}}` is a word of its sentence; `{{IPA|de|ˈaːlə}}` is a name's pronunciation."""
    return PRONUNCIATION if call.get("2") else call.get("1") or None


def items(call: Call) -> str:
    return BREAK.join(call.positional).replace("\n", " ").replace(ITEM, BREAK)


FUNCTIONS: dict[str, Callable[[Call], str | None]] = {
    "joined": lambda call: "".join(call.positional),
    "spaced": lambda call: " ".join(call.positional),
    "pronunciation": lambda _: PRONUNCIATION,
    "accidental": lambda call: {"sharp": "♯", "flat": "♭", "natural": "♮"}.get(call.get("1")),
    **{
        function.__name__: function
        for function in (
            *(measure, named_measure, height, number, value, date, as_of, coordinates),
            *(foreign, glossed, ship, ship_class, interlanguage, phonetic, items),
            *(duration, money, rupees, index, country, marriage),
        )
    },
}
