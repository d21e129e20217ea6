"""Templates whose wording takes more than filling a pattern."""

import re
from collections.abc import Callable, Mapping
from itertools import takewhile
from typing import NamedTuple

from modeling.kg.literals import MONTHS
from pipelines.wikitext.marks import BREAK, ITEM, PRONUNCIATION, RAISED, link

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
_MOST_ARGUMENTS = 16
_YES = ("on", "y", "yes", "1", "true")


class Call(NamedTuple):
    """One use of a template. Empty arguments are absent."""

    name: str
    arguments: Arguments
    units: Mapping[str, list[str]]
    languages: Mapping[str, str]

    def get(self, *keys: str) -> str:
        return next((self.arguments[key] for key in keys if key in self.arguments), "")

    def says(self, key: str) -> bool:
        return self.get(key).lower() in _YES

    @property
    def positional(self) -> list[str]:
        return [value for key, value in self.arguments.items() if key.isdecimal()]


def measure(call: Call) -> str | None:
    """The measure as its author gave it. Its conversion says nothing new, and is left out."""
    words, measures = call.positional[:_MOST_ARGUMENTS], []
    while len(words) > 1 and _AMOUNT.fullmatch(words[0]):
        amount, words = _grouped(words[0]), words[1:]
        while len(words) > 2 and (joint := _RANGE_WORDS.get(words[0].removesuffix("(-)"))):
            amount, words = amount + joint + _grouped(words[1]), words[2:]
        measures.append(_with_unit(call, amount, words[0]))
        words = words[1:]
    return " ".join(measures) or None


def named_measure(call: Call) -> str | None:
    """`{{km to mi|77}}` and `{{unit km|77}}`."""
    unit = call.name.removeprefix("unit ").partition(" to ")[0]
    amount = call.get("1", "num")
    return _with_unit(call, _grouped(amount), unit) if amount and unit in call.units else None


def height(call: Call) -> str | None:
    units = ("m", "cm", "ft", "in")
    return " ".join(f"{call.get(unit)} {unit}" for unit in units if call.get(unit)) or None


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
    error = call.get("2")
    parts = [
        call.get("1") + (error if error.startswith("(") else error and f" ± {error}"),
        call.get("e") and f"× 10{call.get('e').translate(RAISED)}",
        call.get("u", "ul") + (call.get("up", "upl") and f"/{call.get('up', 'upl')}"),
    ]
    return " ".join(filter(None, parts)) or None


def date(call: Call) -> str | None:
    """Year, month and day; or a date already in words."""
    year, month, day = (call.get(key) for key in "123")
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
    if call.get("alt") or not (when := date(call)):
        return call.get("alt") or None
    opening = "Since" if call.says("since") else "As of"
    return when if call.says("bare") else f"{opening.lower() if call.get('lc') else opening} {when}"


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
    "pronunciation": lambda _: PRONUNCIATION,
    "accidental": lambda call: {"sharp": "♯", "flat": "♭", "natural": "♮"}.get(call.get("1")),
    **{
        function.__name__: function
        for function in (
            *(measure, named_measure, height, number, value, date, as_of, coordinates),
            *(foreign, glossed, ship, ship_class, interlanguage, phonetic, items),
        )
    },
}
