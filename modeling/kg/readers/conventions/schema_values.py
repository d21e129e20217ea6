"""schema.org's values: enumerations, codes, and the nodes that stand for one value."""

import re
from itertools import groupby
from typing import NamedTuple

from modeling.english.literals import WEEKDAYS
from modeling.english.names import demonym
from modeling.english.words import in_a_row
from modeling.kg.names import predicate_phrase
from modeling.kg.readers import nodes, well_known
from modeling.kg.readers.claims import Claim
from modeling.kg.readers.literal_values import plain_number, without_html
from modeling.kg.readers.naming import Names
from modeling.kg.readers.nodes import LITERAL, SCHEMA
from modeling.kg.readers.store import TripleStore

_MEMBER = re.compile(
    r"(?:https?://(?:[\w-]+\.)?schema\.org/|schema:|https?://purl\.org/goodrelations/v1#)(\w+)/?"
)
_ENUMERATED = re.compile(
    r".*(Status|Condition|Format|Mode|Diet|Category|Type)|availability|dayOfWeek"
)
_BARE_MEMBER = re.compile(
    r"[A-Z][a-z]*([A-Z][a-z]+)+|[A-Z]+(_[A-Z]+)+|CONTRACTOR|TEMPORARY|INTERN|VOLUNTEER|Paperback|Hardcover|Discontinued"
)
_MEMBERS = {
    "EventMovedOnline": "moved online",
    "OfflineEventAttendanceMode": "in person",
    "MixedEventAttendanceMode": "in person and online",
    "EBook": "e-book",
    "PreOrder": "pre-order",
    "PreSale": "pre-sale",
    "InStoreOnly": "in store only",
    "LimitedAvailability": "limited",
    "GlutenFreeDiet": "gluten-free diet",
    "LowFatDiet": "low-fat diet",
    "LowSaltDiet": "low-salt diet",
    "LowCalorieDiet": "low-calorie diet",
    "LowLactoseDiet": "low-lactose diet",
    "HinduDiet": "Hindu diet",
    "StudioAlbum": "studio album",
    "LiveAlbum": "live album",
    "AlbumRelease": "album",
    "EPRelease": "EP",
    "FULL_TIME": "full-time",
    "PART_TIME": "part-time",
}
_DAY = "Mo|Tu|We|Th|Fr|Sa|Su"
_HOURS = re.compile(rf"((?:(?:{_DAY})[a-z]*[-, ]*)+)(?:(\d\d?:\d\d) ?- ?(\d\d?:\d\d))?")
_INVERTED = re.compile(
    r"([A-Z][\w'-]+), (?!(?:Jr|Sr|I+|Inc|Ltd|LL[CP]|Co|Ph|M\.?D|Esq)\b|PhD)"
    r"([A-Z][a-z]+(?: [A-Z]\.)*|[A-Z]\.(?: ?[A-Z]\.)*)"
    r"(?: \([^()]*\))?(?:, (?:\d{4}-\d*|Ph\.D))?\.?"
)
_COMMON_WORDS = frozenset("cash on delivery credit debit card cards bank transfer gift".split())
_BRANDS = ("Visa", "Mastercard", "Maestro", "Amex", "Discover", "Klarna", "Bitcoin", "Paypal")
_TERMS = ("/Thing", "/DefinedTerm", "/CategoryCode")
_ADDRESS_PARTS = ("streetAddress", "addressLocality", "addressRegion", "addressCountry")


def member_words(text: str, predicate: str) -> str | None:
    """`https://schema.org/EventCancelled` under `eventStatus` is "cancelled"."""
    match = _MEMBER.fullmatch(text)
    is_bare = _ENUMERATED.fullmatch(predicate) and _BARE_MEMBER.fullmatch(text)
    if not (member := match[1] if match else text if is_bare else None):
        return None
    if member in _MEMBERS or member in WEEKDAYS:
        return _MEMBERS.get(member, member)
    own = predicate_phrase(predicate).split()
    words = predicate_phrase(
        member.lower() if member.isupper() and len(member) > 4 else member
    ).split()
    rest = " ".join(word for word in words if word not in own or word == "diet")
    return rest.upper() if len(rest) == 1 else rest if len(rest) > 2 else " ".join(words)


def as_spoken(name: str) -> str:
    """A catalogue's "Carlyle, Allyson" is "Allyson Carlyle"."""
    match = _INVERTED.fullmatch(name)
    return f"{match[2]} {match[1]}" if match else name


def as_common(text: str) -> str:
    """`Credit Card` is a common noun, and `PayPal`, `Visa` or `French` a name."""
    words = text.split()
    is_common = all(word.lower() in _COMMON_WORDS for word in words) or (
        text[1:] == text[1:].lower() and not text.startswith(_BRANDS)
    )
    return text.lower() if words and is_common and not demonym(words[0]) else text


def as_rate(text: str, name: str) -> str:
    is_rate = name in ("interestRate", "annualPercentageRate")
    return f"{text}%" if is_rate and re.fullmatch(r"[\d.]+( to [\d.]+)?", text) else text


class OpeningPeriod(NamedTuple):
    days: list[str]
    opens: str
    closes: str


def opening_hours(periods: list[OpeningPeriod]) -> str:
    """Such as "Monday to Friday from 9:00 to 17:00". Days without hours say too little."""
    days: dict[str, list[str]] = {}
    for day in WEEKDAYS:
        times = {(_clock(p.opens), _clock(p.closes)) for p in periods if day in p.days and all(p)}
        if spans := [_span(*each) for each in sorted(times, key=lambda t: t[0].zfill(5))]:
            days.setdefault(" and ".join(spans), []).append(day)
    parts = [f"{_days(each)} {hours}" for hours, each in days.items()]
    return ", and ".join(filter(None, (", ".join(parts[:-1]), *parts[-1:])))


def _written_period(text: str) -> OpeningPeriod | None:
    """From `Mo-Fr 09:00-17:00`."""
    if not (match := _HOURS.fullmatch(text.strip())):
        return None
    short = [day[:2] for day in WEEKDAYS]
    days: list[str] = []
    for first, last in re.findall(rf"({_DAY})[a-z]*(?: ?- ?({_DAY}))?", match[1]):
        start = short.index(first)
        days += [
            WEEKDAYS[(start + n) % 7] for n in range((short.index(last or first) - start) % 7 + 1)
        ]
    return OpeningPeriod(days, match[2] or "", match[3] or "")


def _days(days: list[str]) -> str:
    places = sorted({WEEKDAYS.index(day) for day in days})
    runs = [
        [WEEKDAYS[p] for _, p in run]
        for _, run in groupby(enumerate(places), lambda e: e[1] - e[0])
    ]
    spans = [span for run in runs for span in ([f"{run[0]} to {run[-1]}"] if len(run) > 2 else run)]
    listed = in_a_row(spans)
    return "every day" if len(places) == 7 else listed


def _clock(time: str) -> str:
    return re.sub(r"^0?(\d+:\d\d).*", r"\1", time)


def _span(opens: str, closes: str) -> str:
    is_whole_day = opens == "0:00" and closes in ("23:59", "24:00")
    return "for 24 hours" if is_whole_day else f"from {opens} to {closes}"


class Values:
    def __init__(self, store: TripleStore, names: Names) -> None:
        self._store, self._names = store, names

    def nodes(self, node: str, *properties: str) -> list[str]:
        return [v for name in properties for v in self._store.objects(node, SCHEMA + name)]

    def text(self, node: str, *properties: str) -> str:
        """The words for the first value of the first of these properties that has any."""
        words = (self.words(value, name) for name in properties for value in self.nodes(node, name))
        return next(filter(None, words), "")

    def words(self, value: str, name: str) -> str:
        """For a value of the property `name`."""
        text = (self._names.name(value) or "") if value[0] != nodes.IRI else value[1:]
        if member := member_words(text, name):
            return f"{member}s" if name in ("audience", "medicalAudience") else member
        if value[0] != LITERAL:
            text = self._names.name(value) or ""
        if name.endswith(("Language", "language")) and re.fullmatch(r"[A-Za-z]{2}([-_]\w+)?", text):
            return well_known.table("languages").get(text[:2].lower(), text)
        if re.search("Country|^country|^areaServed|Region$", name) and name != "addressRegion":
            return well_known.table("countries").get(text, text)
        if name in ("audienceType", "touristType") and text.replace("-", " ").istitle():
            return text if demonym(text.partition(" ")[0]) else text.lower()
        return (
            as_spoken(without_html(text))
            if name == "author" and value[0] == LITERAL
            else without_html(text)
        )

    def is_typed(self, node: str) -> bool:
        """Whether it is known to be more than a term."""
        return any(not kind.endswith(_TERMS) for kind in self._store.types.get(node, ()))

    def mark_as_venue(self, value: str, place: str) -> None:
        """A named place that has a street address is no town, whatever its type fails to say."""
        kinds = [kind for kind in self._store.types.get(place, ()) if kind != SCHEMA + "Place"]
        self._store.types[value] = tuple(kinds) or (nodes.PLAIN + "venue",)

    def address(self, node: str, parts: tuple[str, ...] = _ADDRESS_PARTS) -> str:
        """A postal code and its like are for the postman, and are not said."""
        if node[0] == LITERAL:
            return self.words(node, "address")
        return ", ".join(
            dict.fromkeys(filter(None, (self.text(node, part).strip(", ") for part in parts)))
        )

    def amount(self, node: str, *properties: str) -> str:
        """A number or a range, with its unit or currency. Nothing where the unit is unknown."""
        inner = next((v for v in self.nodes(node, *properties) if v[0] != LITERAL), None)
        source = inner or node
        low = self.text(source, "minValue", "lowPrice", "minPrice")
        high = self.text(source, "maxValue", "highPrice", "maxPrice")
        number = self.text(source, "value", *properties) or (low if low == high else "")
        if number.lower() in ("n/a", "null", "none", "tba", "tbd"):
            return ""
        if not number:
            low, high = (
                f"{int(n):,}" if n.isdecimal() and 3 < len(n) < 16 else n for n in (low, high)
            )
            number = (
                f"{low} to {high}"
                if low and high
                else f"at least {low}"
                if low
                else f"up to {high}"
            )
            if not (low or high):
                return ""
        unit = self.unit(source) if self.nodes(source, "unitCode", "unitText") else self.unit(node)
        if unit is None:
            return ""
        if currency := self.text(node, "currency", "priceCurrency"):
            per = f" per {unit.removesuffix('s')}" if unit else ""
            number = re.sub(r"(\.\d)\b", r"\g<1>0", number.lstrip("$£€¥"))
            return f"{number} {currency}{per}"
        return f"{number}%" if unit == "%" else f"{plain_number(number)} {unit}".strip()

    def unit(self, node: str) -> str | None:
        code, text = self.text(node, "unitCode"), self.text(node, "unitText")
        if code in well_known.table("unit_codes"):
            return well_known.table("unit_codes")[code]
        if text in ("HOUR", "DAY", "WEEK", "MONTH", "YEAR"):
            return text.lower() + "s"
        return text or (None if code else "")

    def opening_period(self, node: str) -> OpeningPeriod | None:
        if node[0] == LITERAL:
            return _written_period(self.words(node, "openingHours"))
        days = [self.words(value, "dayOfWeek") for value in self.nodes(node, "dayOfWeek")]
        opens, closes = self.text(node, "opens"), self.text(node, "closes")
        is_seasonal = self.nodes(node, "validFrom", "validThrough")
        if not days or not set(days) <= set(WEEKDAYS) or is_seasonal or opens == closes:
            return None
        return OpeningPeriod(days, opens, closes)


def property_of(claim: Claim) -> str:
    """Its predicate, without schema.org's namespace."""
    return claim.path[0].removeprefix(SCHEMA)
